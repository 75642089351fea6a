#pragma once

// The files that the studio was given.

#include <riposte/formats/sources.hpp>

namespace riposte::studio {

/// The first line of a file that the studio wrote, and so may write again.
inline constexpr std::string_view overlay_heading =
    "# Changes made in the Riposte studio, which writes this file anew at each save.\n";

[[nodiscard]] bool is_overlay(const std::filesystem::path& file);
[[nodiscard]] bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

struct Files {
    formats::SourcePaths content;
    std::vector<std::filesystem::path> scenes;
    std::filesystem::path overlay; ///< Where changes are saved. It is read last.

    /// Tells by what the file holds. One that it has already is left where it is.
    void add(const std::filesystem::path& path);
    void add_sources_of_scenes();
    void remove(const std::filesystem::path& path);
    [[nodiscard]] std::vector<std::filesystem::path> all() const;
    /// Changes when one of them does.
    [[nodiscard]] std::size_t stamp() const;
};

} // namespace riposte::studio
