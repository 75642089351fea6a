#pragma once

#include <riposte/definitions.hpp>
#include <riposte/result.hpp>
#include <riposte/rules.hpp>

#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace riposte {

/// A value of an enum: an index into `FieldInfo::choices`.
struct Choice {
    std::uint8_t index = 0;
    bool operator==(const Choice&) const = default;
};

using FieldValue =
    std::variant<bool, std::int32_t, float, Choice, Ref, std::vector<std::int32_t>, std::vector<Ref>>;

struct FieldInfo {
    std::string_view name; ///< The path of the member, such as "homing.stop_distance".
    std::string_view unit;
    double min = 0.0; ///< Bounds a number, or each number of a list.
    double max = 0.0;
    /// A table's name, or "cue" or "effect" for ids that only the host understands.
    std::string_view refers_to;
    std::span<const std::string_view> choices;
    std::string_view help;

    /// Refuses a value outside the valid range. The problem has no place; the caller knows it.
    [[nodiscard]] Result<> check(const FieldValue& value) const;
};

/// One field of a definition. Its default, and so its type, is `get(Def{})`.
template <class Def> struct Field : FieldInfo {
    FieldValue (*get)(const Def&) = nullptr;
    /// `value` must hold the type that `get` returns.
    void (*set)(Def&, const FieldValue& value) = nullptr;
};

/// Every field but `id` and `name`.
template <class Def> std::span<const Field<Def>> fields();
template <> std::span<const Field<BulletDef>> fields();
template <> std::span<const Field<AttackDef>> fields();
template <> std::span<const Field<ActionDef>> fields();
template <> std::span<const Field<Rules>> fields();

} // namespace riposte
