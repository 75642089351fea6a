#include "formats/assemble/pictures.hpp"

#include "formats/folder.hpp"
#include "formats/png.hpp"

#include <fmt/core.h>

namespace riposte::formats {

Result<> Pictures::load(const ContentFile& file, std::size_t line, SpriteSheetDef& sheet,
                        std::vector<Problem>& warnings) {
    const std::string place = fmt::format("{}:{}", file.name, line);
    sheet.images.clear();
    for (const std::string& name : sheet.files) {
        const Result<Bytes> bytes = find(file, name);
        Result<Image> image = bytes ? read_png(bytes->view, bytes_left_) : Image{};
        if (!image) {
            return tl::unexpected(within(fmt::format("{}, {}", place, name), image.error()));
        }
        if (!bytes) {
            warnings.push_back(
                {place,
                 fmt::format("cannot take '{}', so a plain sprite is drawn: {}", name, bytes.error().cause),
                 "give a path in or under this file's folder", WarningKind::missing_file});
        }
        sheet.images.push_back(std::move(*image));
    }
    return {};
}

Result<Bytes> Pictures::find(const ContentFile& file, std::string name) const {
    std::ranges::replace(name, '\\', '/');
    const auto given =
        state_.pictures.find((std::filesystem::path(file.name).parent_path() / name).lexically_normal());
    return given != state_.pictures.end() ? given->second : Folder{file.folder}.read(name).map(Bytes::own);
}

} // namespace riposte::formats
