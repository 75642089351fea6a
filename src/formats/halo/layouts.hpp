#pragma once

// Where the fields of Halo's loose tags lie. Reading, listing and importing all go by these tables.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace riposte::formats::halo {

/// The kinds from `reference` on have data after the array that holds them, in the order of the fields.
enum class Kind : std::uint8_t { u16, i16, u32, f32, name, reference, blob, constants, block };

struct Layout;

struct TagField {
    std::string_view name;
    std::size_t offset = 0;
    Kind kind = Kind::f32;
    std::size_t count = 1;            ///< Of floats in a row.
    const Layout* elements = nullptr; ///< Of a block.
};

struct Layout {
    std::size_t size = 0;
    std::vector<TagField> fields;
};

/// A kind of tag.
struct Group {
    std::string_view code; ///< As headers and references give it.
    std::string_view extension;
    std::string_view table; ///< Under which its tags are listed.
    std::uint16_t version = 0;
    const Layout* root = nullptr;
};

inline constexpr std::string_view system_code = "pctl";
inline constexpr std::string_view physics_code = "pphy";
inline constexpr std::string_view bitmap_code = "bitm";
inline constexpr std::string_view effect_code = "effe";

std::span<const Group> groups();
/// Null for a group that is not read.
const Group* group_with_code(std::string_view code);

} // namespace riposte::formats::halo
