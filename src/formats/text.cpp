#include "formats/text.hpp"

#include "formats/bytes.hpp"

#include <iconv.h>

namespace riposte::formats {
namespace {

std::size_t unit_size(Encoding encoding) {
    return encoding == Encoding::utf16 ? 2 : 1;
}

/// Opening a converter costs more than decoding a name, so each thread keeps its own.
iconv_t converter(Encoding encoding) {
    constexpr std::array names{"UTF-8", "CP932", "UTF-16LE", "CP1252"};
    thread_local std::array<std::shared_ptr<void>, names.size()> open;
    const auto index = static_cast<std::size_t>(encoding);
    if (!open[index]) {
        open[index] = {iconv_open("UTF-8", names[index]), iconv_close};
    }
    return open[index].get();
}

} // namespace

std::string to_utf8(std::string_view bytes, Encoding encoding) {
    constexpr std::string_view replacement = "\xEF\xBF\xBD";
    std::string text(bytes.size() * replacement.size(), '\0');
    char* in = const_cast<char*>(bytes.data()); // iconv only reads it.
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    while (in_left > 0 && iconv(converter(encoding), &in, &in_left, &out, &out_left) == std::size_t(-1)) {
        const std::size_t skipped = std::min(in_left, unit_size(encoding));
        in += skipped;
        in_left -= skipped;
        out = std::ranges::copy(replacement, out).out;
        out_left -= replacement.size();
    }
    return {text.data(), out};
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
