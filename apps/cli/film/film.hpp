#pragma once

// Draws a run as a contact sheet or an animation.

#include <riposte/effects.hpp>
#include <riposte/render/portrayer.hpp>

#include <cctype>
#include <filesystem>

namespace riposte::cli {

/// A run after one of its steps.
struct Moment {
    float seconds = 0.0F;
    World* world = nullptr; ///< The film shows its level and plays its cues.
    std::span<const render::Actor> actors;
    Effects* effects = nullptr; ///< Of a run that has no world.
    bool is_over =
        false; ///< Nothing is left to happen, so the film may step the world on while effects fade.
};

using Watch = std::function<void(const Moment&)>;
/// Plays a run from its start, the same each time, and calls `Watch` after each step.
using Performance = std::function<Result<>(const Watch&)>;

struct FilmOptions {
    std::filesystem::path file; ///< It must have a `film_type`.
    std::string title;          ///< For a contact sheet.
    std::optional<Mesh> level;  ///< Of a run that has no world. With none, a floor lies below all that moves.
    bool hit_shapes = false;
};

enum class FilmType : std::uint8_t { png, gif, webp };

[[nodiscard]] inline std::optional<FilmType> film_type(const std::filesystem::path& file) {
    constexpr std::array<std::string_view, 3> extensions{".png", ".gif", ".webp"};
    std::string extension = file.extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
    const auto* found = std::ranges::find(extensions, extension);
    return found != extensions.end() ? std::optional(static_cast<FilmType>(found - extensions.begin()))
                                     : std::nullopt;
}

[[nodiscard]] inline bool is_film(const std::filesystem::path& file) {
    return film_type(file).has_value();
}

/// Plays the run twice: to place the camera, and to draw. So no frame is kept.
[[nodiscard]] Result<> film(const FilmOptions& options, const Performance& performance);

} // namespace riposte::cli
