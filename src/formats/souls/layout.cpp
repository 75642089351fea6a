#include "formats/souls/layout.hpp"

#include "formats/bytes.hpp"
#include "formats/text.hpp"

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
    case Storage::wide_text: {
        const Encoding encoding = slot.storage == Storage::text ? Encoding::shift_jis : Encoding::utf16;
        const std::string_view field = row.substr(slot.offset, slot.count * size_of(slot.storage));
        return to_utf8(before_zero(field, encoding), encoding);
    }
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

std::vector<Cell> read_cells(std::string_view row, const Layout& layout) {
    std::vector<Cell> cells;
    cells.reserve(layout.fields.size());
    for (const auto& [name, slot] : layout.fields) {
        if (slot.storage == Storage::padding) {
            continue;
        }
        Cell& cell = cells.emplace_back();
        cell.field = name;
        if (slot.count == 1 || slot.storage == Storage::text || slot.storage == Storage::wide_text) {
            cell.value = read_scalar(row, slot);
        } else {
            cell.value = read_array(row, slot);
        }
    }
    return cells;
}

} // namespace riposte::formats::souls
