#pragma once

#include <riposte/particles.hpp>
#include <riposte/result.hpp>

#include <string_view>

namespace riposte::formats {

bool is_png(std::string_view bytes);

/// Takes the size of its texels from `bytes_left`.
Result<Image> read_png(std::string_view bytes, std::size_t& bytes_left);

/// An image of that size without its texels, whose bytes are taken from `bytes_left`. It refuses one that is
/// past the limits.
Result<Image> admit_image(std::uint32_t width, std::uint32_t height, std::size_t& bytes_left);

} // namespace riposte::formats
