#include "formats/csv/cells.hpp"

#include "formats/csv/guard.hpp"
#include "formats/store.hpp"

#include <riposte/content.hpp>

#include <fmt/format.h>

#include <cmath>

namespace riposte::formats::csv {
namespace {

using souls::Slot;
using souls::Storage;

constexpr std::size_t none = std::string_view::npos;

bool is_digits(std::string_view text) {
    return !text.empty() &&
           std::ranges::all_of(text, [](char letter) { return letter >= '0' && letter <= '9'; });
}

std::string quoted(std::string_view cell) {
    constexpr std::size_t longest = 40;
    return fmt::format("'{}{}'", to_utf8(cell.substr(0, longest), Encoding::utf8),
                       cell.size() > longest ? "..." : "");
}

/// Whether the digits are in groups of three with `mark` between them, as in "1,234,567".
bool is_grouped(std::string_view digits, std::string_view mark) {
    digits.remove_prefix(digits.starts_with('-') ? 1 : 0);
    const std::size_t first = digits.find(mark);
    if (first > 3 || !is_digits(digits.substr(0, first)) || digits.front() == '0') {
        return false;
    }
    for (digits.remove_prefix(first); digits.size() >= mark.size() + 3 && digits.starts_with(mark) &&
                                      is_digits(digits.substr(mark.size(), 3));) {
        digits.remove_prefix(mark.size() + 3);
    }
    return digits.empty();
}

/// Its only mark could also part the thousands.
bool is_ambiguous(std::string_view number) {
    constexpr std::size_t mark_and_group = 4;
    const std::size_t mark = number.find_first_of(".,");
    return mark != none && number.size() - mark == mark_and_group &&
           is_grouped(number, number.substr(mark, 1));
}

/// With the ASCII forms of the minus sign, and of the full-width signs that a Japanese keyboard types.
std::string narrowed(std::string_view cell) {
    constexpr std::string_view minus = "\u2212";
    constexpr std::string_view full_width = "\xEF\xBC"; // U+FF01 is '!', and so on in the order of ASCII.
    std::string text;
    while (!cell.empty()) {
        const bool is_wide = cell.starts_with(full_width) && cell.size() >= 3;
        const bool is_minus = cell.starts_with(minus);
        const char letter =
            is_wide ? static_cast<char>(static_cast<unsigned char>(cell[2]) - 0x60) : cell.front();
        text += is_minus ? '-' : letter;
        cell.remove_prefix(is_wide || is_minus ? 3 : 1);
    }
    return text;
}

/// As `from_chars` takes it: no plus, no groups, and a point.
std::string plain_number(std::string_view cell) {
    std::string number(cell.substr(cell.starts_with('+') || cell.starts_with('\'') ? 1 : 0));
    for (const std::string_view mark : {",", ".", " ", "'", "\u00A0", "\u202F", "\u2019"}) {
        std::string decimal_marks = ".,";
        std::erase(decimal_marks, mark.front());
        const std::size_t end = std::min(number.find_first_of(decimal_marks), number.size());
        if (is_grouped(std::string_view(number).substr(0, end), mark) && !is_ambiguous(number)) {
            std::string whole = number.substr(0, end);
            std::erase_if(whole, [&](char letter) { return mark.find(letter) != none; });
            number.replace(0, end, whole);
        }
    }
    std::ranges::replace(number, ',', '.');
    return number;
}

template <class Real> Result<double> parse_real(std::string_view cell, DecimalMark mark, bool is_whole) {
    const std::string narrow = narrowed(trim(cell));
    cell = narrow;
    if (is_ambiguous(cell)) {
        const bool is_decimal =
            cell.find('.') != none ? mark == DecimalMark::point || (mark == DecimalMark::unknown && !is_whole)
                                   : mark == DecimalMark::comma && !is_whole;
        if (!is_decimal) {
            return fail(
                "", fmt::format("the mark in {} could be a decimal mark or part the thousands", quoted(cell)),
                "write thousands without a mark, or add a 0 to the decimals");
        }
    }
    std::optional<Real> value = whole_number<Real>(cell);
    value = value ? value : whole_number<Real>(plain_number(cell));
    if (value) {
        return *value;
    }
    if (same_name(cell, "true") || same_name(cell, "false")) {
        return same_name(cell, "true") ? 1.0 : 0.0;
    }
    if (whole_number<long double>(plain_number(cell))) {
        return fail("", quoted(cell) + " is too large or too small for the field", "use a nearer value");
    }
    return fail("", quoted(cell) + " is not a number",
                "write one such as 2 or 1.5, and give its column a plain number format in a spreadsheet");
}

bool is_array(const Slot& slot) {
    return slot.count != 1 || (slot.storage == Storage::padding && slot.bits == 0);
}

Slot item_of(Slot slot, std::size_t index) {
    slot.offset += index * size_of(slot.storage);
    slot.count = 1;
    return slot;
}

std::vector<std::string_view> items_in(std::string_view list) {
    std::vector<std::string_view> items;
    for (std::size_t start = 1; list.starts_with('[') && list.ends_with(']') && start < list.size();) {
        const std::size_t end = std::min(list.find('|', start), list.size() - 1);
        items.push_back(list.substr(start, end - start));
        start = end + 1;
    }
    return items;
}

std::string number_text(std::string_view row, const Slot& slot) {
    const double value = souls::read_number(row, slot);
    if (!std::isfinite(value)) {
        return std::isnan(value) ? "NaN" : fmt::format("{}Infinity", value < 0 ? "-" : "");
    }
    if (!slot.is_real()) {
        return fmt::to_string(static_cast<std::int64_t>(value));
    }
    return slot.storage == Storage::f32 ? fmt::to_string(static_cast<float>(value)) : fmt::to_string(value);
}

Result<> write_one(std::string& row, const Slot& slot, std::string_view cell, CellStyle style) {
    const Result<double> value = slot.storage == Storage::f32
                                     ? parse_real<float>(cell, style.mark, false)
                                     : parse_number(cell, style.mark, !slot.is_real());
    if (!value) {
        return tl::unexpected(value.error());
    }
    if (std::isnan(*value) && !style.takes_nan && !std::isnan(souls::read_number(row, slot))) {
        return fail("", quoted(cell) + " is not a number", "write one such as 2 or 1.5");
    }
    if (souls::write_number(row, slot, *value) ||
        (style.any_sign && souls::write_number(row, souls::with_other_sign(slot), *value))) {
        return {};
    }
    return fail("", quoted(cell) + " does not fit the field", "use " + souls::range_text(slot));
}

Result<> write_array(std::string& row, const Slot& slot, std::string_view cell, CellStyle style) {
    const std::size_t size = slot.count * size_of(slot.storage);
    if (cell == lost_bytes) {
        return {};
    }
    // A spreadsheet shortens "000000" to "0".
    if (const auto bytes = cell == "0" ? std::string(size, '\0') : parse_bytes(cell, size);
        bytes && bytes->size() == size) {
        row.replace(slot.offset, size, *bytes);
        return {};
    }
    const std::vector<std::string_view> items =
        slot.count == 1 && !cell.starts_with('[') ? std::vector{cell} : items_in(cell);
    if (items.size() != slot.count) {
        return fail("", fmt::format("{} is not a list of {} numbers", quoted(cell), slot.count),
                    "write it as [0|0|0]");
    }
    Result<> written;
    for (std::size_t index = 0; index < items.size() && written; ++index) {
        written = write_one(row, item_of(slot, index), items[index], style);
    }
    return written;
}

Result<> write_text(std::string& row, const Slot& slot, const std::string& text) {
    if (is_worn_form(text, cell_text(row, slot))) {
        return {};
    }
    const std::size_t size = slot.count * size_of(slot.storage);
    std::optional<std::string> bytes =
        from_utf8(text, slot.storage == Storage::text ? Encoding::shift_jis : Encoding::utf16);
    if (!bytes || bytes->size() > size) {
        return fail("", quoted(text) + " does not fit the field",
                    bytes ? fmt::format("use at most {} bytes", size) : "use only characters of Shift-JIS");
    }
    bytes->resize(size);
    row.replace(slot.offset, size, *bytes);
    return {};
}

} // namespace

void MarkCount::note(std::string_view cell) {
    const auto is_mark = [](char letter) { return letter == '.' || letter == ','; };
    if (std::ranges::any_of(cell, is_mark)) {
        cell = trim(cell);
        const std::size_t last = cell.find_last_of(".,");
        if (cell.find(cell[last]) == last && !is_ambiguous(cell) && is_digits(cell.substr(last + 1, 1))) {
            (cell[last] == '.' ? has_point_ : has_comma_) = true;
        }
    }
}

DecimalMark MarkCount::verdict() const {
    if (has_point_ == has_comma_) {
        return DecimalMark::unknown;
    }
    return has_point_ ? DecimalMark::point : DecimalMark::comma;
}

Result<double> parse_number(std::string_view cell, DecimalMark mark, bool is_whole) {
    return parse_real<double>(cell, mark, is_whole);
}

Result<DefId> parse_id(std::string_view cell) {
    const Result<double> id = parse_number(cell, DecimalMark::unknown, true);
    if (id && *id == std::trunc(*id) && *id >= INT32_MIN && *id <= INT32_MAX) {
        return static_cast<DefId>(*id);
    }
    return fail("",
                cell.empty() ? "the row has no ID"
                             : fmt::format("the ID {} is not a whole number of 32 bits", quoted(cell)),
                "give it one such as 3000, or begin the line with # if it is a note");
}

std::optional<std::string> parse_bytes(std::string_view cell, std::size_t count) {
    std::string bytes;
    for (const std::string_view item : items_in(cell)) {
        const std::optional<std::uint8_t> byte = whole_number<std::uint8_t>(item);
        if (!byte) {
            return {};
        }
        bytes += static_cast<char>(*byte);
    }
    // One pair alone is more likely a number.
    const bool is_pairs = bytes.empty() && cell.size() == 2 * count && (count > 1 || cell.starts_with('0'));
    for (std::size_t at = 0; is_pairs && at < cell.size(); at += 2) {
        std::uint8_t byte = 0;
        if (const char* end = cell.data() + at + 2; std::from_chars(&cell[at], end, byte, 16).ptr != end) {
            return {};
        }
        bytes += static_cast<char>(byte);
    }
    return bytes.empty() ? std::nullopt : std::optional(bytes);
}

std::string cell_text(std::string_view row, const Slot& slot) {
    if (slot.is_text()) {
        return souls::read_text(row, slot);
    }
    if (!is_array(slot)) {
        return number_text(row, slot);
    }
    std::string list = "[";
    for (std::size_t index = 0; index < slot.count; ++index) {
        list.append(index > 0 ? "|" : "").append(number_text(row, item_of(slot, index)));
    }
    return list + ']';
}

Result<> write_cell(std::string& row, const Slot& slot, std::string_view cell, CellStyle style) {
    if (trim(cell).empty()) {
        return {};
    }
    if (slot.is_text()) {
        return write_text(row, slot, unguarded(cell));
    }
    return is_array(slot) ? write_array(row, slot, trim(cell), style) : write_one(row, slot, cell, style);
}

} // namespace riposte::formats::csv
