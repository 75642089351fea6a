#include "formats/text.hpp"

#include "formats/bytes.hpp"

#ifdef _WIN32
#include <windows.h>

#include <cstring>
#else
#include <iconv.h>
#endif

namespace riposte::formats {
namespace {

std::size_t unit_size(Encoding encoding) {
    return encoding == Encoding::utf16 ? 2 : 1;
}

// `convert_some` appends one or more characters from the start of `bytes`, and returns how many bytes it
// used.
#ifdef _WIN32
UINT code_page(Encoding encoding) {
    return std::array<UINT, 4>{CP_UTF8, 932, 1200, 1252}[static_cast<std::size_t>(encoding)];
}

/// Empty unless `bytes`, four at most, are whole characters.
std::wstring widened(std::string_view bytes, Encoding from) {
    std::wstring wide(bytes.size(), L'\0');
    const int size = static_cast<int>(bytes.size());
    if (from == Encoding::utf16) {
        std::memcpy(wide.data(), bytes.data(), bytes.size());
        const bool is_whole =
            size == 2 ? (wide[0] & 0xF800) != 0xD800 : size == 4 && IS_SURROGATE_PAIR(wide[0], wide[1]);
        return wide.substr(0, is_whole ? size / 2 : 0);
    }
    wide.resize(
        MultiByteToWideChar(code_page(from), MB_ERR_INVALID_CHARS, bytes.data(), size, wide.data(), size));
    return wide;
}

std::string narrowed(const std::wstring& character, Encoding to) {
    if (to == Encoding::utf16) {
        return {reinterpret_cast<const char*>(character.data()), character.size() * sizeof(wchar_t)};
    }
    std::string bytes(4, '\0');
    bytes.resize(WideCharToMultiByte(code_page(to), 0, character.data(), static_cast<int>(character.size()),
                                     bytes.data(), 4, nullptr, nullptr));
    return bytes;
}

std::size_t convert_some(std::string_view bytes, Encoding from, Encoding to, std::string& result) {
    // Windows does not tell where it failed, so it is given one character at a time.
    for (std::size_t size = 1; size <= std::min<std::size_t>(bytes.size(), 4); ++size) {
        if (const std::wstring character = widened(bytes.substr(0, size), from); !character.empty()) {
            result += narrowed(character, to);
            return size;
        }
    }
    return 0;
}
#else
/// Opening a converter costs more than decoding a name, so each thread keeps its own.
iconv_t converter(Encoding from, Encoding to) {
    constexpr std::array names{"UTF-8", "CP932", "UTF-16LE", "CP1252"};
    thread_local std::array<std::array<std::shared_ptr<void>, names.size()>, names.size()> open;
    const auto source = static_cast<std::size_t>(from);
    const auto target = static_cast<std::size_t>(to);
    if (!open[source][target]) {
        open[source][target] = {iconv_open(names[target], names[source]), iconv_close};
    }
    return open[source][target].get();
}

std::size_t convert_some(std::string_view bytes, Encoding from, Encoding to, std::string& result) {
    bytes = bytes.substr(0, 256);
    std::array<char, 768> converted{};          // No byte becomes more than three.
    char* in = const_cast<char*>(bytes.data()); // iconv only reads it.
    char* out = converted.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = converted.size();
    iconv(converter(from, to), &in, &in_left, &out, &out_left);
    result.append(converted.data(), out);
    return bytes.size() - in_left;
}
#endif

std::string convert(std::string_view bytes, Encoding from, Encoding to, std::string_view replacement) {
    std::string result;
    while (!bytes.empty()) {
        std::size_t used = convert_some(bytes, from, to, result);
        if (used == 0) {
            result += replacement;
            used = std::min(bytes.size(), unit_size(from));
        }
        bytes.remove_prefix(used);
    }
    return result;
}

} // namespace

std::string to_utf8(std::string_view bytes, Encoding encoding) {
    return convert(bytes, encoding, Encoding::utf8, "\uFFFD");
}

std::optional<std::string> from_utf8(std::string_view text, Encoding encoding) {
    std::string bytes = convert(text, Encoding::utf8, encoding, "");
    // The way back also finds a character that the system replaced with a similar one.
    return to_utf8(bytes, encoding) == text ? std::optional(std::move(bytes)) : std::nullopt;
}

std::string_view before_zero(std::string_view bytes, Encoding encoding) {
    if (encoding != Encoding::utf16) {
        return bytes.substr(0, bytes.find('\0'));
    }
    std::size_t size = 0;
    while (load<std::uint16_t>(bytes, size) != 0) {
        size += 2;
    }
    return bytes.substr(0, size);
}

std::optional<std::string_view> name_at(std::string_view bytes, std::uint64_t offset, Encoding encoding) {
    constexpr std::size_t longest = 1024; // Bounds the work when many records point into one long text.
    const std::string_view room = offset < bytes.size() ? bytes.substr(offset, longest) : "";
    const std::string_view name = before_zero(room, encoding);
    return holds(room, name.size(), unit_size(encoding)) ? std::optional(name) : std::nullopt;
}

std::string fixed_text(std::string_view field) {
    return to_utf8(trim(before_zero(field)), Encoding::shift_jis);
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string line_at(std::string_view text, std::size_t offset) {
    return ":" + std::to_string(1 + std::ranges::count(text.substr(0, offset), '\n'));
}

} // namespace riposte::formats
