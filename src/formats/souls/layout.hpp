#pragma once

#include <riposte/formats/listing.hpp>

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

namespace riposte::formats::souls {

enum class Storage : std::uint8_t { s8, u8, s16, u16, s32, u32, b32, f32, f64, padding, text, wide_text };

/// Bytes for one number or character.
std::size_t size_of(Storage storage);

/// Where a field lies in a row.
struct Slot {
    Storage storage = Storage::u8;
    std::size_t offset = 0;
    unsigned bit = 0;
    unsigned bits = 0; ///< Zero: not a bit-field.
    std::size_t count = 1;

    /// Definitions differ in the types that they give one field, but not in its place.
    [[nodiscard]] bool starts_with(const Slot& other) const {
        return offset == other.offset && bit == other.bit;
    }
    bool operator==(const Slot&) const = default;
};

struct Layout {
    struct Field {
        std::string name;
        Slot slot;
    };
    std::vector<Field> fields;
    std::size_t row_size = 0;
};

/// A double holds every kind of stored number exactly.
double read_number(std::string_view row, const Slot& slot);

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

} // namespace riposte::formats::souls
