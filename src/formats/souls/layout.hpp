#pragma once

#include <riposte/formats/listing.hpp>

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

namespace riposte::formats::souls {

enum class Storage : std::uint8_t { s8, u8, s16, u16, s32, u32, b32, f32, f64, padding, text, wide_text };

/// No game comes near it. It bounds what a definition can make a new row cost.
inline constexpr std::size_t largest_row = 65'536;

/// Bytes for one number or character.
std::size_t size_of(Storage storage);

/// Where a field lies in a row.
struct Slot {
    Storage storage = Storage::u8;
    std::size_t offset = 0;
    unsigned bit = 0;
    unsigned bits = 0; ///< Zero: not a bit-field.
    std::size_t count = 1;

    [[nodiscard]] bool is_text() const { return storage == Storage::text || storage == Storage::wide_text; }
    [[nodiscard]] bool is_real() const { return storage == Storage::f32 || storage == Storage::f64; }
    [[nodiscard]] std::size_t first_bit() const { return (8 * offset) + bit; }
    [[nodiscard]] std::size_t end_bit() const {
        return first_bit() + (bits != 0 ? bits : 8 * count * size_of(storage));
    }
    [[nodiscard]] bool overlaps(const Slot& other) const {
        return first_bit() < other.end_bit() && other.first_bit() < end_bit();
    }
    /// Definitions differ in the types that they give one field, but not in its place.
    [[nodiscard]] bool starts_with(const Slot& other) const { return first_bit() == other.first_bit(); }
    bool operator==(const Slot&) const = default;
};

constexpr Slot bit(std::size_t offset, unsigned first, unsigned count = 1) {
    return {Storage::u8, offset, first, count};
}

/// An integer's slot as the signed type if it is unsigned, and the other way round.
Slot with_other_sign(Slot slot);

struct Layout {
    struct Field {
        std::string name;
        Slot slot;
    };
    std::vector<Field> fields;
    std::size_t row_size = 0;
    std::vector<double> defaults; ///< One for each field, if the layout comes from a definition.
};

/// A double holds every kind of stored number exactly.
double read_number(std::string_view row, const Slot& slot);

std::string read_text(std::string_view row, const Slot& slot);

/// Whether two rows have the same bits there.
bool same_cell(std::string_view a, std::string_view b, const Slot& slot);

/// False if the value does not fit. Zero leaves a negative zero, and NaN a NaN, with the bits that it has.
bool write_number(std::string& row, const Slot& slot, double value);
/// What fits, for a message: "a whole number from 0 to 255".
std::string range_text(const Slot& slot);

/// As long as a row: the bits that `fields` take up.
std::string mask_of(std::span<const Layout::Field> fields, std::size_t row_size, bool with_padding);

/// Every field but the padding. The layout must fit in the row.
std::vector<Cell> read_cells(std::string_view row, const Layout& layout);

/// Makes the names unique: the second "flag" becomes "flag#2".
template <class Item> void number_repeats(std::vector<Item>& items, std::string Item::* name) {
    std::map<std::string, int> uses;
    for (Item& item : items) {
        if (const int use = ++uses[item.*name]; use > 1) {
            item.*name += "#" + std::to_string(use);
        }
    }
}

/// The name without what `number_repeats` adds.
std::string_view without_repeat(std::string_view name);

} // namespace riposte::formats::souls
