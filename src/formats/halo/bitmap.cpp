#include "formats/halo/bitmap.hpp"

#include "formats/png.hpp"

#include <riposte/limits.hpp>

#include <fmt/core.h>
#include <squish.h>

namespace riposte::formats::halo {
namespace {

/// The bits of a little-endian texel that hold one channel. With none, the channel is full.
struct Channel {
    unsigned shift = 0;
    unsigned bits = 0;

    [[nodiscard]] std::uint8_t of(std::uint32_t texel) const {
        const unsigned most = (1U << bits) - 1;
        return static_cast<std::uint8_t>(bits == 0 ? 255
                                                   : (((texel >> shift) & most) * 255 + most / 2) / most);
    }
};

struct PixelFormat {
    std::int64_t id = 0;
    std::size_t texel_size = 0;
    std::array<Channel, 4> rgba{};
    int compression = 0; ///< As libsquish names it.
};

constexpr std::array<PixelFormat, 12> pixel_formats{{
    {0, 1, {{{}, {}, {}, {0, 8}}}},                // A8
    {1, 1, {{{0, 8}, {0, 8}, {0, 8}, {}}}},        // Y8
    {2, 1, {{{0, 8}, {0, 8}, {0, 8}, {0, 8}}}},    // AY8
    {3, 2, {{{0, 8}, {0, 8}, {0, 8}, {8, 8}}}},    // A8Y8
    {6, 2, {{{11, 5}, {5, 6}, {0, 5}, {}}}},       // R5G6B5
    {8, 2, {{{10, 5}, {5, 5}, {0, 5}, {15, 1}}}},  // A1R5G5B5
    {9, 2, {{{8, 4}, {4, 4}, {0, 4}, {12, 4}}}},   // A4R4G4B4
    {10, 4, {{{16, 8}, {8, 8}, {0, 8}, {}}}},      // X8R8G8B8
    {11, 4, {{{16, 8}, {8, 8}, {0, 8}, {24, 8}}}}, // A8R8G8B8
    {.id = 14, .compression = squish::kDxt1},
    {.id = 15, .compression = squish::kDxt3},
    {.id = 16, .compression = squish::kDxt5},
}};

tl::unexpected<Problem> unsupported(std::int64_t format) {
    constexpr std::int64_t palettised = 17;
    constexpr std::int64_t bc7 = 18;
    std::string name = format == bc7 ? "BC7" : std::to_string(format);
    name = format == palettised ? "P8, whose palette is not in the tag," : name;
    return fail("", fmt::format("its pixel format {} is not supported", name),
                "import the bitmap again as 32-bit colour or DXT");
}

void unpack(const PixelFormat& format, std::string_view stored, std::vector<std::uint8_t>& rgba) {
    auto out = rgba.begin();
    for (std::size_t at = 0; out != rgba.end(); at += format.texel_size) {
        std::uint32_t texel = 0;
        for (std::size_t byte = 0; byte < format.texel_size; ++byte) {
            texel |= std::uint32_t{static_cast<std::uint8_t>(stored[at + byte])} << (8 * byte);
        }
        out =
            std::ranges::transform(format.rgba, out, [&](Channel channel) { return channel.of(texel); }).out;
    }
}

Result<Image> decode(const Element& stored, std::string_view pixels, Image image) {
    constexpr std::int64_t swizzled = 8;
    const auto* format = std::ranges::find(pixel_formats, stored.whole("format"), &PixelFormat::id);
    if (format == pixel_formats.end()) {
        return unsupported(stored.whole("format"));
    }
    if ((stored.whole("flags") & swizzled) != 0) {
        return fail("", "its pixels are swizzled, as on the Xbox", "use the tag of the PC edition");
    }
    const auto width = static_cast<int>(image.width);
    const auto height = static_cast<int>(image.height);
    const std::size_t texels = std::size_t{image.width} * image.height;
    const std::size_t size = format->compression != 0
                                 ? squish::GetStorageRequirements(width, height, format->compression)
                                 : texels * format->texel_size;
    if (!holds(pixels, stored.whole("pixel_offset"), size)) {
        return damaged("an image lies outside its pixels");
    }
    pixels.remove_prefix(stored.whole("pixel_offset"));
    image.texels.resize(texels * format->rgba.size());
    if (format->compression != 0) {
        squish::DecompressImage(image.texels.data(), width, height, pixels.data(), format->compression);
    } else {
        unpack(*format, pixels, image.texels);
    }
    return image;
}

SheetFrame frame_of(const Element& sprite) {
    SheetFrame frame{static_cast<std::int32_t>(sprite.whole("image")), sprite.real("left"),
                     sprite.real("right"), sprite.real("top"), sprite.real("bottom")};
    if (frame.right != frame.left && frame.bottom != frame.top) {
        frame.pivot_x = sprite.real("registration_point", 0) / (frame.right - frame.left);
        frame.pivot_y = sprite.real("registration_point", 1) / (frame.bottom - frame.top);
    }
    return frame;
}

/// A sequence without sprites is a run of whole images.
SheetSequence sequence_of(const Element& stored, std::int64_t images) {
    SheetSequence sequence{.name = stored.text("name")};
    std::ranges::transform(stored.block("sprites"), std::back_inserter(sequence.frames), frame_of);
    if (const std::int64_t first = stored.whole("first_image"); sequence.frames.empty() && first >= 0) {
        const std::int64_t end = std::min(first + stored.whole("image_count"), images);
        for (std::int64_t image = first; image < end; ++image) {
            sequence.frames.push_back({static_cast<std::int32_t>(image)});
        }
    }
    return sequence;
}

} // namespace

Result<SpriteSheetDef> sheet_of(const Element& bitmap) {
    SpriteSheetDef sheet{.stretched_square = true};
    std::size_t bytes_left = limits::file_bytes;
    for (const Element& stored : bitmap.block("images")) {
        const auto side = [&](const char* field) { return static_cast<std::uint32_t>(stored.whole(field)); };
        Result<Image> image =
            admit_image(side("width"), side("height"), bytes_left).and_then([&](Image empty) {
                return decode(stored, bitmap.blob("pixels"), std::move(empty));
            });
        if (!image) {
            return tl::unexpected(image.error());
        }
        sheet.images.push_back(std::move(*image));
    }
    std::size_t frames = 0;
    for (const Element& stored : bitmap.block("sequences")) {
        frames += sheet.sequences.emplace_back(sequence_of(stored, std::ssize(sheet.images))).frames.size();
        if (frames > limits::sprite_frames) {
            return fail("", fmt::format("it has more than {} frames", limits::sprite_frames), "keep fewer");
        }
    }
    return sheet;
}

} // namespace riposte::formats::halo
