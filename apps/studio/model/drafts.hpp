#pragma once

#include "model/document.hpp"

namespace riposte::studio {

/// Keeps a document's unsaved work in a folder, in one file for each set of sources.
class Drafts {
public:
    /// With no folder, nothing is kept.
    explicit Drafts(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Moves time on. True once an edit has gone without a draft for a moment.
    [[nodiscard]] bool is_due(const Document& document, float seconds);
    [[nodiscard]] Result<> keep(const Document& document);
    void discard();
    /// Removes the draft, and keeps no other.
    void give_up();

    /// Where an earlier run may have left a draft for these files.
    [[nodiscard]] std::optional<std::filesystem::path> left_for(const Files& files) const;
    /// Makes such a draft the one that is kept, and later discarded.
    void claim(const std::filesystem::path& file) { kept_ = file; }

private:
    [[nodiscard]] std::filesystem::path file_for(const Files& files) const;

    std::filesystem::path folder_;
    std::filesystem::path kept_;
    std::size_t kept_revision_ = 0;
    float until_due_ = 0.0F;
};

} // namespace riposte::studio
