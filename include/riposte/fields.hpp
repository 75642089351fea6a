#pragma once

#include <riposte/character.hpp>
#include <riposte/limits.hpp>
#include <riposte/particles.hpp>
#include <riposte/patterns.hpp>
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

struct Record;
struct RecordType;

using FieldValue =
    std::variant<bool, std::int32_t, float, Choice, Ref, std::string, Vec3, Quat, std::vector<std::int32_t>,
                 std::vector<float>, std::vector<Ref>, std::vector<std::string>, std::vector<Vec3>,
                 std::vector<Quat>, std::vector<Record>>;

/// An item of a list such as a clip's windows: one value for each field of its `RecordType`.
struct Record {
    std::vector<FieldValue> values;
    bool operator==(const Record&) const;
};
inline bool Record::operator==(const Record&) const = default;

struct FieldInfo {
    std::string_view name; ///< The path of the member, such as "homing.stop_distance".
    std::string_view unit;
    double min = 0.0; ///< Bounds a number, or each number of a vector or a list.
    double max = 0.0;
    /// A table's name; "cue", for ids that only the host understands; or "effect", for a status or such
    /// an id.
    std::string_view refers_to;
    std::span<const std::string_view> choices;
    std::string_view help;
    std::size_t most_items = limits::list_items; ///< Of a list.
    const RecordType& (*record)() = nullptr;     ///< Of a list of records.

    /// Refuses a value outside the valid range. The caller knows the place, so the problem has none, or only
    /// the rest of the path into a list of records: "[2].radius".
    [[nodiscard]] Result<> check(const FieldValue& value) const;
};

struct RecordType {
    std::vector<FieldInfo> fields;
    Record usual; ///< The defaults, and so the types.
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
template <> std::span<const Field<PatternDef>> fields();
template <> std::span<const Field<AreaDef>> fields();
template <> std::span<const Field<AttackDef>> fields();
template <> std::span<const Field<ActionDef>> fields();
template <> std::span<const Field<StatusDef>> fields();
template <> std::span<const Field<CurveDef>> fields();
template <> std::span<const Field<GrowthDef>> fields();
template <> std::span<const Field<ReinforcementDef>> fields();
template <> std::span<const Field<KnockbackDef>> fields();
template <> std::span<const Field<SkeletonDef>> fields();
template <> std::span<const Field<ClipDef>> fields();
template <> std::span<const Field<MoveSetDef>> fields();
template <> std::span<const Field<WeaponDef>> fields();
template <> std::span<const Field<ArmourDef>> fields();
template <> std::span<const Field<OpponentDef>> fields();
template <> std::span<const Field<FighterDef>> fields();
template <> std::span<const Field<PointPhysicsDef>> fields();
template <> std::span<const Field<SpriteSheetDef>> fields();
template <> std::span<const Field<ParticleSystemDef>> fields();
template <> std::span<const Field<EffectDef>> fields();
template <> std::span<const Field<Rules>> fields();

} // namespace riposte
