#include "formats/png.hpp"

#include "formats/bytes.hpp"

#include <riposte/limits.hpp>

#include <fmt/core.h>
#include <stb_image.h>

#include <utility>

namespace riposte::formats {
namespace {

constexpr int channels = 4;

} // namespace

bool is_png(std::string_view bytes) {
    return bytes.starts_with("\x89PNG\r\n\x1A\n");
}

Result<Image> admit_image(std::uint32_t width, std::uint32_t height, std::size_t& bytes_left) {
    if (std::min(width, height) == 0 || std::max(width, height) > limits::image_side) {
        return fail("", fmt::format("an image is {} x {} texels", width, height),
                    fmt::format("keep to between 1 and {} a side", limits::image_side));
    }
    const std::size_t size = std::size_t{channels} * width * height;
    if (size > bytes_left) {
        return fail("", fmt::format("the images unpack to more than {} MiB", limits::file_bytes >> 20U),
                    "use fewer or smaller ones");
    }
    bytes_left -= size;
    return Image{width, height};
}

Result<Image> read_png(std::string_view bytes, std::size_t& bytes_left) {
    constexpr std::size_t size_at = 16;
    if (!is_png(bytes) || !holds(bytes, size_at, 8)) {
        return fail("", "it is not a PNG file", "save the picture as one");
    }
    if (bytes.rfind("IEND\xAE\x42\x60\x82") == std::string_view::npos) { // stb stops before this checksum.
        return damaged("it has no end");
    }
    return admit_image(load<std::uint32_t, std::endian::big>(bytes, size_at),
                       load<std::uint32_t, std::endian::big>(bytes, size_at + 4), bytes_left)
        .and_then([&](Image image) -> Result<Image> {
            int width = 0;
            int height = 0;
            const std::unique_ptr<stbi_uc, void (*)(void*)> texels(
                stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                      static_cast<int>(bytes.size()), &width, &height, nullptr, channels),
                stbi_image_free);
            if (!texels || std::cmp_not_equal(width, image.width) ||
                std::cmp_not_equal(height, image.height)) {
                return damaged("it cannot be decoded");
            }
            image.texels.assign(texels.get(), texels.get() + (std::size_t{channels} * width * height));
            return image;
        });
}

} // namespace riposte::formats
