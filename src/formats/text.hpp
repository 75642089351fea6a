#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace riposte::formats {

enum class Encoding : std::uint8_t { utf8, shift_jis, utf16, western };

/// Valid UTF-8, with U+FFFD for whatever cannot be decoded.
std::string to_utf8(std::string_view bytes, Encoding encoding);

/// Nothing if the encoding lacks one of its characters.
std::optional<std::string> from_utf8(std::string_view text, Encoding encoding);

/// The bytes before the first zero character, or all of them.
std::string_view before_zero(std::string_view bytes, Encoding encoding = Encoding::utf8);

/// The name that starts at `offset`, undecoded. Nothing if it has no end, or one too far off for a name.
std::optional<std::string_view> name_at(std::string_view bytes, std::uint64_t offset, Encoding encoding);

/// Text in a field of fixed width, as UTF-8 and without its filler.
std::string fixed_text(std::string_view field);

std::string_view trim(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);

/// The place ":3" for an offset in the third line.
std::string line_at(std::string_view text, std::size_t offset);

/// Nothing unless all of `text` is a number that fits.
template <class T> std::optional<T> whole_number(std::string_view text) {
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

} // namespace riposte::formats
