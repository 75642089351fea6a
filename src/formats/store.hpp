#pragma once

// The counterparts of `load` and `load_size`.

#include "formats/bytes.hpp"
#include "formats/text.hpp"

namespace riposte::formats {

/// `bytes` must reach past the number.
template <std::endian Order = std::endian::little, class T>
void store(std::string& bytes, std::size_t offset, T value) {
    auto raw = std::bit_cast<std::array<char, sizeof(T)>>(value);
    if constexpr (Order != std::endian::native) {
        std::ranges::reverse(raw);
    }
    bytes.replace(offset, raw.size(), raw.data(), raw.size());
}

inline void store_size(std::string& bytes, std::size_t offset, std::uint64_t size, bool wide) {
    wide ? store(bytes, offset, size) : store(bytes, offset, static_cast<std::uint32_t>(size));
}

} // namespace riposte::formats
