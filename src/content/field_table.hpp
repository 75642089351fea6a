#pragma once

// What the field tables are written with.

#include <riposte/fields.hpp>

#include <type_traits>

namespace riposte::field_table {

/// The unit and valid range of a number, the table behind a reference, or the names of an enum.
constexpr FieldInfo flag() {
    return {};
}
constexpr FieldInfo number(std::string_view unit, double min, double max) {
    return {.unit = unit, .min = min, .max = max};
}
constexpr FieldInfo reference(std::string_view table) {
    return {.refers_to = table};
}
constexpr FieldInfo one_of(std::span<const std::string_view> choices) {
    return {.choices = choices};
}

// Bounds wide enough for any game, and narrow enough that no product of them overflows a float.
inline constexpr double huge = 1.0e6;
inline constexpr double endless = static_cast<double>(unlimited);
inline constexpr FieldInfo seconds = number("s", 0, huge);
inline constexpr FieldInfo metres = number("m", 0, huge);
inline constexpr FieldInfo signed_metres = number("m", -huge, huge);
inline constexpr FieldInfo degrees = number("deg", -huge, huge);

template <class Def, class Access>
constexpr Field<Def> field(std::string_view name, Access /*member*/, FieldInfo info, std::string_view help) {
    using Member = std::remove_cvref_t<std::invoke_result_t<Access, Def&>>;
    info.name = name;
    info.help = help;
    return {info,
            [](const Def& def) -> FieldValue {
                if constexpr (std::is_enum_v<Member>) {
                    return Choice{static_cast<std::uint8_t>(Access{}(def))};
                } else {
                    return Access{}(def);
                }
            },
            [](Def& def, const FieldValue& value) {
                if constexpr (std::is_enum_v<Member>) {
                    Access{}(def) = static_cast<Member>(std::get<Choice>(value).index);
                } else {
                    Access{}(def) = std::get<Member>(value);
                }
            }};
}

} // namespace riposte::field_table

/// One row of the table of `Def`. A macro, so that the member's path is also the field's name.
#define RIPOSTE_FIELD(member, info, help)                                                                    \
    field_table::field<Def>(#member, [](auto& def) -> auto& { return def.member; }, info, help)
