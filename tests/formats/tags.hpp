#pragma once

// Halo tags made from nothing. Fields are placed by their offsets, not by the reader's tables.

#include "samples.hpp"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <map>

namespace riposte::formats::samples {

/// One structure of a tag.
class Struct {
public:
    explicit Struct(std::size_t size) : fixed_(size, '\0') {}

    Struct& u16(std::size_t offset, int value) { return big(offset, static_cast<std::uint16_t>(value)); }
    Struct& u32(std::size_t offset, std::size_t value) {
        return big(offset, static_cast<std::uint32_t>(value));
    }
    Struct& floats(std::size_t offset, const std::vector<float>& values) {
        for (std::size_t i = 0; i < values.size(); ++i) {
            big(offset + 4 * i, values[i]);
        }
        return *this;
    }
    Struct& text(std::size_t offset, const std::string& value) {
        fixed_.replace(offset, value.size(), value);
        return *this;
    }
    Struct& reference(std::size_t offset, const std::string& code, const std::string& path) {
        tails_[offset] = path + '\0';
        return text(offset, code).u32(offset + 8, path.size());
    }
    Struct& blob(std::size_t offset, const std::string& bytes) {
        tails_[offset] = bytes;
        return u32(offset, bytes.size());
    }
    Struct& block(std::size_t offset, const std::vector<Struct>& elements) {
        tails_[offset] = array(elements);
        return u32(offset, elements.size());
    }
    Struct& constants(std::size_t offset, const std::vector<float>& values) {
        tails_[offset] = Struct(4 * values.size()).floats(0, values).fixed_;
        return u32(offset, values.size());
    }

    /// The file that has this as its root.
    [[nodiscard]] std::string tag(const std::string& code, int version) const {
        const std::string body = array({*this});
        const uLong checksum = ~crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
        return Struct(64).text(0x24, code).u32(0x28, checksum).u16(0x38, version).text(0x3C, "blam").fixed_ +
               body;
    }

private:
    template <class T> Struct& big(std::size_t offset, T value) {
        auto raw = std::bit_cast<std::array<char, sizeof(T)>>(value);
        std::ranges::reverse(raw);
        return text(offset, {raw.begin(), raw.end()});
    }

    static std::string array(const std::vector<Struct>& elements) {
        std::string fixed;
        std::string tails;
        for (const Struct& element : elements) {
            fixed += element.fixed_;
            for (const auto& [offset, tail] : element.tails_) {
                tails += tail;
            }
        }
        return fixed + tails;
    }

    std::string fixed_;
    std::map<std::size_t, std::string> tails_;
};

/// A particle system of one type, with one state of each kind. Tests change what they need.
struct SystemTag {
    Struct root{104};
    Struct type = Struct(128).text(0, "puffs").u16(0x24, 10).floats(0x2C, {1});
    Struct type_state = Struct(192).floats(0x20, {1, 1}).floats(0x34, {1, 1, 1, 1, 1, 1, 1, 1});
    Struct particle_state = Struct(376)
                                .text(0, "puff")
                                .floats(0x20, {1, 1})
                                .floats(0x48, {0.01F, 0.01F})
                                .floats(0x60, {1, 1, 1, 1, 1, 1, 1, 1});

    [[nodiscard]] std::string bytes() const {
        const Struct whole_type = Struct(type).block(0x68, {type_state}).block(0x74, {particle_state});
        return Struct(root).block(0x5C, {whole_type}).tag("pctl", 4);
    }
};

/// One image, and one sequence whose one sprite is all of it.
inline std::string bitmap_tag(int format, int width, int height, const std::string& pixels) {
    const Struct sprite = Struct(32).floats(0x08, {0, 1, 0, 1, 0.5F, 0.5F});
    const Struct image =
        Struct(48).text(0, "bitm").u16(0x04, width).u16(0x06, height).u16(0x08, 1).u16(0x0C, format);
    return Struct(108)
        .u16(0, 3)
        .blob(0x30, pixels)
        .block(0x54, {Struct(64).block(0x34, {sprite})})
        .block(0x60, {image})
        .tag("bitm", 7);
}

} // namespace riposte::formats::samples
