#include "formats/souls/layout.hpp"

#include "formats/store.hpp"

#include <fmt/core.h>

#include <cmath>

namespace riposte::formats::souls {
namespace {

template <class T> double read_integer(std::string_view row, const Slot& slot) {
    if (slot.bits == 0) {
        return load<T>(row, slot.offset);
    }
    // Shifted to the top and back down, which extends the sign of a signed type.
    using Wide = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
    const std::uint64_t unit = load<std::make_unsigned_t<T>>(row, slot.offset);
    return static_cast<double>(static_cast<Wide>(unit << (64 - slot.bit - slot.bits)) >> (64 - slot.bits));
}

Scalar read_scalar(std::string_view row, const Slot& slot) {
    switch (slot.storage) {
    case Storage::text:
    case Storage::wide_text:
        return read_text(row, slot);
    case Storage::b32:
        return read_number(row, slot) != 0;
    case Storage::f32:
        return load<float>(row, slot.offset);
    case Storage::f64:
        return read_number(row, slot);
    default:
        return static_cast<std::int64_t>(read_number(row, slot));
    }
}

std::vector<Scalar> read_array(std::string_view row, Slot slot) {
    std::vector<Scalar> items;
    for (; items.size() < slot.count; slot.offset += size_of(slot.storage)) {
        items.push_back(read_scalar(row, slot));
    }
    return items;
}

unsigned width_of(const Slot& slot) {
    return slot.bits != 0 ? slot.bits : static_cast<unsigned>(8 * size_of(slot.storage));
}

std::pair<std::int64_t, std::int64_t> integer_range(const Slot& slot) {
    const std::int64_t values = std::int64_t{1} << width_of(slot);
    const bool is_signed =
        slot.storage == Storage::s8 || slot.storage == Storage::s16 || slot.storage == Storage::s32;
    const std::int64_t least = is_signed ? -values / 2 : 0;
    return {least, least + values - 1};
}

bool write_real(std::string& row, const Slot& slot, double value) {
    if (slot.storage == Storage::f32 && std::isfinite(value) &&
        std::abs(value) > std::numeric_limits<float>::max()) {
        return false;
    }
    const double old = read_number(row, slot);
    if (!(std::isnan(old) && std::isnan(value)) && (old != value || std::signbit(value))) {
        slot.storage == Storage::f32 ? store(row, slot.offset, static_cast<float>(value))
                                     : store(row, slot.offset, value);
    }
    return true;
}

} // namespace

std::size_t size_of(Storage storage) {
    constexpr std::array<std::size_t, 12> sizes{1, 1, 2, 2, 4, 4, 4, 4, 8, 1, 1, 2};
    return sizes[static_cast<std::size_t>(storage)];
}

double read_number(std::string_view row, const Slot& slot) {
    switch (slot.storage) {
    case Storage::s8:
        return read_integer<std::int8_t>(row, slot);
    case Storage::s16:
        return read_integer<std::int16_t>(row, slot);
    case Storage::u16:
        return read_integer<std::uint16_t>(row, slot);
    case Storage::s32:
        return read_integer<std::int32_t>(row, slot);
    case Storage::u32:
    case Storage::b32:
        return read_integer<std::uint32_t>(row, slot);
    case Storage::f32:
        return load<float>(row, slot.offset);
    case Storage::f64:
        return load<double>(row, slot.offset);
    default:
        return read_integer<std::uint8_t>(row, slot);
    }
}

Slot with_other_sign(Slot slot) {
    if (slot.storage <= Storage::u32) { // They are listed in pairs.
        slot.storage = static_cast<Storage>(static_cast<unsigned>(slot.storage) ^ 1U);
    }
    return slot;
}

std::string read_text(std::string_view row, const Slot& slot) {
    const Encoding encoding = slot.storage == Storage::text ? Encoding::shift_jis : Encoding::utf16;
    return to_utf8(before_zero(row.substr(slot.offset, slot.count * size_of(slot.storage)), encoding),
                   encoding);
}

bool same_cell(std::string_view a, std::string_view b, const Slot& slot) {
    const std::size_t size = slot.count * size_of(slot.storage);
    return slot.bits != 0 ? read_number(a, slot) == read_number(b, slot)
                          : a.substr(slot.offset, size) == b.substr(slot.offset, size);
}

bool write_number(std::string& row, const Slot& slot, double value) {
    if (slot.is_real()) {
        return write_real(row, slot, value);
    }
    const auto [least, most] = integer_range(slot);
    if (value != std::trunc(value) || value < static_cast<double>(least) ||
        value > static_cast<double>(most)) {
        return false;
    }
    const std::uint64_t mask = ((std::uint64_t{1} << width_of(slot)) - 1) << slot.bit;
    const std::uint64_t bits =
        (static_cast<std::uint64_t>(static_cast<std::int64_t>(value)) << slot.bit) & mask;
    for (std::size_t index = 0; index < size_of(slot.storage); ++index) {
        char& byte = row[slot.offset + index];
        byte = static_cast<char>((static_cast<unsigned char>(byte) & ~(mask >> (8 * index))) |
                                 (bits >> (8 * index)));
    }
    return true;
}

std::string range_text(const Slot& slot) {
    if (slot.is_real()) {
        return "a number that a float holds";
    }
    const auto [least, most] = integer_range(slot);
    return fmt::format("a whole number from {} to {}", least, most);
}

std::string mask_of(std::span<const Layout::Field> fields, std::size_t row_size, bool with_padding) {
    std::string mask(row_size, '\0');
    for (const auto& [name, slot] : fields) {
        const std::size_t end =
            with_padding || slot.storage != Storage::padding ? std::min(slot.end_bit(), 8 * row_size) : 0;
        for (std::size_t at = slot.first_bit(); at < end; ++at) {
            mask[at / 8] = static_cast<char>(mask[at / 8] | (1 << (at % 8)));
        }
    }
    return mask;
}

std::string_view without_repeat(std::string_view name) {
    const std::size_t mark = name.rfind('#');
    return mark != std::string_view::npos && whole_number<unsigned>(name.substr(mark + 1))
               ? name.substr(0, mark)
               : name;
}

std::vector<Cell> read_cells(std::string_view row, const Layout& layout) {
    std::vector<Cell> cells;
    cells.reserve(layout.fields.size());
    for (const auto& [name, slot] : layout.fields) {
        if (slot.storage == Storage::padding) {
            continue;
        }
        Cell& cell = cells.emplace_back();
        cell.field = name;
        if (slot.count == 1 || slot.is_text()) {
            cell.value = read_scalar(row, slot);
        } else {
            cell.value = read_array(row, slot);
        }
    }
    return cells;
}

} // namespace riposte::formats::souls
