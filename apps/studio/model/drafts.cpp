#include "model/drafts.hpp"

#include <riposte/formats/files.hpp>

#include <fmt/core.h>

#include <utility>

namespace riposte::studio {

namespace fs = std::filesystem;

bool Drafts::is_due(const Document& document, float seconds) {
    constexpr float seconds_until_draft = 1.0F;
    const bool is_drafted = document.revision() == kept_revision_ || document.is_in_step();
    until_due_ = is_drafted ? seconds_until_draft : until_due_ - seconds;
    return until_due_ <= 0.0F;
}

fs::path Drafts::file_for(const Files& files) const {
    std::string paths = files.overlay.empty() ? "" : fs::absolute(files.overlay).lexically_normal().string();
    for (const fs::path& source : files.content.sources) {
        paths += '\n' + fs::absolute(source).lexically_normal().string();
    }
    return folder_ / fmt::format("draft-{:08x}.toml", id_from_name(paths));
}

Result<> Drafts::keep(const Document& document) {
    kept_revision_ = document.revision();
    if (folder_.empty() || document.unsaved_fields() == 0) {
        discard();
        return {};
    }
    const fs::path file = file_for(document.files());
    return document.changes()
        .and_then([&](const std::string& text) { return formats::write_file(file, text); })
        .map([&] {
            if (file != kept_) {
                discard();
            }
            kept_ = file;
        });
}

void Drafts::discard() {
    std::error_code gone;
    fs::remove(std::exchange(kept_, {}), gone);
}

void Drafts::give_up() {
    folder_.clear();
    discard();
}

std::optional<fs::path> Drafts::left_for(const Files& files) const {
    const fs::path file = file_for(files);
    return folder_.empty() || file == kept_ ? std::nullopt : std::optional(file);
}

} // namespace riposte::studio
