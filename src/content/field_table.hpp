#pragma once

// What the field tables are written with.

#include <riposte/fields.hpp>

#include <array>
#include <type_traits>

namespace riposte::field_table {

/// The unit and valid range of a number, the table behind a reference, or the names of an enum.
constexpr FieldInfo flag() {
    return {};
}
constexpr FieldInfo number(std::string_view unit, double min, double max) {
    return {.unit = unit, .min = min, .max = max};
}
constexpr FieldInfo text() {
    return {};
}
constexpr FieldInfo rotation() {
    return {};
}
constexpr FieldInfo reference(std::string_view table, std::size_t most_items = limits::list_items) {
    return {.refers_to = table, .most_items = most_items};
}
constexpr FieldInfo at_most(std::size_t items) {
    return {.most_items = items};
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
inline constexpr FieldInfo points = number("", 0, huge);
inline constexpr FieldInfo signed_points = number("", -huge, huge);
inline constexpr FieldInfo percent = number("%", 0, 1.0e5);
inline constexpr FieldInfo rate = number("x", 0, 1000);
inline constexpr FieldInfo share = number("", 0, 1);
inline constexpr FieldInfo list_index = number("", 0, limits::list_items);
inline constexpr FieldInfo half_turn = number("deg", 0, 180);

inline constexpr auto sides = std::to_array<std::string_view>({"player", "npc"});
inline constexpr auto reactions = std::to_array<std::string_view>(
    {"none",        "small",           "middle",      "large",       "blow_away", "push",
     "flatten",     "short_blow_away", "minimum",     "launch",      "blast",     "breath",
     "guard_small", "guard_middle",    "guard_large", "wall",        "flicked",   "poise_break",
     "guard_break", "parried",         "riposted",    "backstabbed", "death"});
inline constexpr auto physical_classes =
    std::to_array<std::string_view>({"none", "slash", "strike", "thrust", "standard"});

template <class Member>
constexpr bool is_list_of_records = !std::is_enum_v<Member> && !std::is_assignable_v<FieldValue&, Member>;

template <class Item> Record record_of(const Item& item) {
    Record record;
    record.values.reserve(fields<Item>().size());
    for (const Field<Item>& field : fields<Item>()) {
        record.values.push_back(field.get(item));
    }
    return record;
}

template <class Item> const RecordType& record_type() {
    static const RecordType type{{fields<Item>().begin(), fields<Item>().end()}, record_of(Item{})};
    return type;
}

template <class Member> FieldValue value_of(const Member& member) {
    if constexpr (std::is_enum_v<Member>) {
        return Choice{static_cast<std::uint8_t>(member)};
    } else if constexpr (is_list_of_records<Member>) {
        std::vector<Record> records;
        records.reserve(member.size());
        for (const auto& item : member) {
            records.push_back(record_of(item));
        }
        return records;
    } else {
        return member;
    }
}

template <class Member> void assign(Member& member, const FieldValue& value) {
    if constexpr (std::is_enum_v<Member>) {
        member = static_cast<Member>(std::get<Choice>(value).index);
    } else if constexpr (is_list_of_records<Member>) {
        member.clear();
        for (const Record& record : std::get<std::vector<Record>>(value)) {
            auto& item = member.emplace_back();
            for (std::size_t i = 0; i < record.values.size(); ++i) {
                fields<typename Member::value_type>()[i].set(item, record.values[i]);
            }
        }
    } else {
        member = std::get<Member>(value);
    }
}

/// A list of records, whose items have a field table of their own.
constexpr FieldInfo records() {
    return {};
}

template <class Def, class Access>
constexpr Field<Def> field(std::string_view name, Access /*member*/, FieldInfo info, std::string_view help) {
    using Member = std::remove_cvref_t<std::invoke_result_t<Access, Def&>>;
    info.name = name;
    info.help = help;
    if constexpr (is_list_of_records<Member>) {
        info.record = &record_type<typename Member::value_type>;
    }
    return {info, [](const Def& def) { return value_of(Access{}(def)); },
            [](Def& def, const FieldValue& value) { assign(Access{}(def), value); }};
}

} // namespace riposte::field_table

/// One row of the table of `Def`. A macro, so that the member's path is also the field's name.
#define RIPOSTE_FIELD(member, info, help)                                                                    \
    field_table::field<Def>(#member, [](auto& def) -> auto& { return def.member; }, info, help)

// NOLINTBEGIN(bugprone-macro-parentheses): a member's path is also its field's name.
#define RIPOSTE_TINT(member, info, help)                                                                     \
    RIPOSTE_FIELD(member.rgb, info, help), RIPOSTE_FIELD(member.alpha, info, "Its alpha.")
// NOLINTEND(bugprone-macro-parentheses)
