#pragma once

#include <cstddef>

/// Past these, input is refused before anything large is allocated.
namespace riposte::limits {

inline constexpr std::size_t file_bytes = std::size_t{512} << 20U; ///< After decompression.
inline constexpr std::size_t archive_depth = 4;
inline constexpr std::size_t table_rows = 1'000'000;
inline constexpr std::size_t live_bullets = 16'000'000;
inline constexpr std::size_t live_particles = 16'000'000;
inline constexpr std::size_t image_side = 16'384;
inline constexpr std::size_t sprite_frames = 1'000'000; ///< Of all sheets together.
inline constexpr std::size_t mesh_triangles = 16'000'000;
inline constexpr std::size_t bodies = 1'000'000;
inline constexpr std::size_t body_shapes = 4'096;
inline constexpr std::size_t bones = 1'024;
inline constexpr std::size_t list_items = 4'096; ///< Windows of a clip, moves of a set and the like.
inline constexpr std::size_t statuses = 16;      ///< Taken by one fighter at a time. More are not taken.
inline constexpr std::size_t pattern_places = 1'000'000; ///< In one volley, layers included.
inline constexpr std::size_t changed_groups = 32;        ///< Names that a world's live bullets join or leave.
inline constexpr float clip_seconds = 120.0F;
inline constexpr float coordinate = 1.0e7F; ///< Metres from the origin, on each axis.
inline constexpr float speed = 1.0e6F;      ///< m/s

} // namespace riposte::limits
