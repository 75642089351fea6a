#pragma once

#include <riposte/formats/listing.hpp>

#include <cstdint>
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
void number_repeats(std::vector<Cell>& cells);

} // namespace riposte::formats::souls
