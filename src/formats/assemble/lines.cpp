// From a row of the content back to the lines of the TOML files that give it.

#include "formats/assemble/assemble.hpp"

#include <fmt/core.h>

namespace riposte::formats {
namespace {

/// The line that a place such as "clip 'cut', windows[2].end" stands for, if the patch gives that part. Zero
/// if it is of that row but gives no such part.
std::optional<std::size_t> line_in(const Patch& patch, std::string_view place) {
    const auto is_at_start = [](std::string_view text, std::string_view part) {
        return text.starts_with(part) && (text.size() == part.size() ||
                                          std::isalnum(static_cast<unsigned char>(text[part.size()])) == 0);
    };
    const std::size_t name_at = place.find('\'');
    const std::size_t name_end = std::min(place.find("', "), place.size() - 1);
    const bool has_name = name_at < name_end && name_at < place.find(',');
    const bool is_its_row =
        patch.id != no_def ? is_at_start(place, fmt::format("{} {}", patch.table, patch.id))
                           : has_name && place.starts_with(fmt::format("{} ", patch.table)) &&
                                 same_name(place.substr(name_at + 1, name_end - name_at - 1), patch.name);
    if (!is_its_row) {
        return {};
    }
    const std::size_t comma = place.find(", ", has_name ? name_end : 0);
    const std::string_view path = comma != std::string_view::npos ? place.substr(comma + 2) : "";
    std::size_t line = 0;
    for (const auto& [part, its_line] : patch.lines) { // A part follows the one that holds it.
        line = is_at_start(path, part) ? its_line : line;
    }
    return line;
}

} // namespace

Result<Catalog> bake_with_lines(const Sources::State& state, Content content) {
    return bake(std::move(content)).map_error([&](const Problem& problem) {
        std::string origin;
        for (const ContentFile* file : state.all<ContentFile>()) {
            for (const Patch& patch : file->patches) {
                if (const auto line = line_in(patch, problem.place); line && (*line != 0 || origin.empty())) {
                    origin = fmt::format("{}:{}, ", file->name, *line != 0 ? *line : patch.line);
                }
            }
        }
        return within(origin, problem);
    });
}

std::vector<RowOrigin> Sources::origins() const {
    std::vector<RowOrigin> origins;
    for (const ContentFile* file : state_->all<ContentFile>()) {
        for (const Patch& patch : file->patches) {
            origins.push_back({file->name, patch.table, id_of(patch), patch.line, patch.lines});
        }
    }
    return origins;
}

} // namespace riposte::formats
