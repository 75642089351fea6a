#pragma once

#include <riposte/result.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace riposte::formats {

/// Part of a file. It keeps the whole alive, so that the members of an archive need no copies.
struct Bytes {
    std::shared_ptr<const void> owner;
    std::string_view view;

    static Bytes own(std::string bytes) {
        const auto held = std::make_shared<const std::string>(std::move(bytes));
        return {held, *held};
    }
    [[nodiscard]] Bytes part(std::size_t offset, std::size_t size) const {
        return {owner, view.substr(offset, size)};
    }
};

inline bool holds(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
    return offset <= bytes.size() && size <= bytes.size() - offset;
}

/// The number at `offset`, or zero if the bytes end before it does.
template <class T, std::endian Order = std::endian::little>
T load(std::string_view bytes, std::size_t offset) {
    std::array<char, sizeof(T)> raw{};
    if (holds(bytes, offset, sizeof(T))) {
        std::copy_n(bytes.begin() + offset, sizeof(T), raw.begin());
    }
    if constexpr (Order != std::endian::native) {
        std::ranges::reverse(raw);
    }
    return std::bit_cast<T>(raw);
}

/// An offset or a size that some files store in 32 bits and others in 64.
inline std::uint64_t load_size(std::string_view bytes, std::size_t offset, bool wide) {
    return wide ? load<std::uint64_t>(bytes, offset) : load<std::uint32_t>(bytes, offset);
}

/// Readers of bytes leave the place empty: only their caller knows the file's name.
inline tl::unexpected<Problem> damaged(const std::string& cause) {
    return fail("", cause, "the file is cut short or damaged, so get a new copy");
}

inline tl::unexpected<Problem> console_file() {
    return fail("", "it is big-endian, as on the older consoles", "use the file of the PC edition");
}

/// Puts `file` before the place of a problem: "spells.toml" and ":3" make "spells.toml:3".
inline Problem within(const std::string& file, Problem problem) {
    problem.place = file + problem.place;
    return problem;
}

} // namespace riposte::formats
