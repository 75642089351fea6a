#pragma once

// Values between C and C++. They are copied member by member, so the C++ structs may change under one ABI.

#include "handles.hpp"

#include <riposte/bullets.hpp>
#include <riposte/sweep.hpp>

#include <algorithm>
#include <vector>

namespace riposte::c {

template <class Enum> constexpr auto number(Enum value) {
    return static_cast<std::underlying_type_t<Enum>>(value);
}

/// `last` is the last that C has a name for.
template <class Enum> Enum choice(std::uint32_t value, Enum last, const char* name) {
    if (value > number(last)) [[unlikely]] {
        refuse_choice(name, value);
    }
    return static_cast<Enum>(value);
}

static_assert(RIPOSTE_NO_DEF == no_def && RIPOSTE_LIQUID_SWAMP == number(Liquid::swamp) &&
              RIPOSTE_SHAPE_BOX == number(Shape::Type::box) && RIPOSTE_SIDE_NPC == number(Side::npc) &&
              RIPOSTE_SURFACE_LIQUID == surface::liquid);

template <class Id> Id id_from(std::uint64_t id) {
    return {RIPOSTE_INDEX(id), static_cast<std::uint32_t>(id >> 32U)};
}
template <class Tag> std::uint64_t to_c(Handle<Tag> id) {
    return id ? (std::uint64_t{id.generation} << 32U) | id.index : 0;
}

inline Vec3 from_c(RiposteVec3 v) {
    return {v.x, v.y, v.z};
}
inline RiposteVec3 to_c(Vec3 v) {
    return {v.x, v.y, v.z};
}

inline Quat from_c(RiposteQuat q) {
    if (q.w == 0 && q.x == 0 && q.y == 0 && q.z == 0) [[unlikely]] {
        return Pose{}.rotation;
    }
    return {q.w, q.x, q.y, q.z};
}
inline RiposteQuat to_c(Quat q) {
    return {q.x, q.y, q.z, q.w};
}

inline Pose from_c(const RipostePose& pose) {
    return {from_c(pose.position), from_c(pose.rotation)};
}
inline RipostePose to_c(const Pose& pose) {
    return {to_c(pose.position), to_c(pose.rotation)};
}

inline Muzzle from_c(const RiposteMuzzle& muzzle) {
    return {from_c(muzzle.position), from_c(muzzle.direction)};
}

inline Shape from_c(const RiposteShape& shape) {
    return {choice(shape.type, Shape::Type::box, "a shape's type"), from_c(shape.a), from_c(shape.b),
            shape.radius, from_c(shape.rotation)};
}
inline RiposteShape to_c(const Shape& shape) {
    return {number(shape.type), to_c(shape.a), to_c(shape.b), shape.radius, to_c(shape.rotation)};
}

inline Material from_c(const RiposteMaterial& material) {
    return {material.id, !material.passes_bodies, !material.passes_weapons, !material.passes_bullets,
            choice(material.liquid, Liquid::swamp, "a material's liquid")};
}
inline RiposteMaterial to_c(const Material& material) {
    return {material.id, !material.blocks_bodies, !material.blocks_weapons, !material.blocks_bullets,
            number(material.liquid)};
}

inline Sweep from_c(const RiposteSweep& sweep) {
    return {from_c(sweep.from), from_c(sweep.to), sweep.radius, from_c(sweep.tail),
            unless_zero(sweep.surfaces, Sweep{}.surfaces)};
}
inline RiposteSweep to_c(const Sweep& sweep) {
    return {to_c(sweep.from), to_c(sweep.to), sweep.radius, to_c(sweep.tail), sweep.surfaces};
}

inline RiposteContact to_c(const Contact& contact) {
    return {static_cast<bool>(contact), contact.fraction, to_c(contact.point),
            to_c(contact.normal),       contact.depth,    to_c(contact.body),
            number(contact.mesh),       contact.part,     to_c(contact.material)};
}

template <class T> std::optional<T> optional_of(const T* value) {
    return value != nullptr ? std::optional(*value) : std::nullopt;
}
template <class T> auto optional_from_c(const T* value) {
    return value != nullptr ? std::optional(from_c(*value)) : std::nullopt;
}

/// `convert` of each item, at the start of `buffer`. That never shrinks, as growing again would clear it.
template <class To, class Items, class Convert>
[[nodiscard]] std::span<To> fill(std::vector<To>& buffer, const Items& items, Convert convert) {
    if (buffer.size() < std::size(items)) [[unlikely]] {
        buffer.resize(std::size(items));
    }
    std::ranges::transform(items, buffer.begin(), convert);
    return {buffer.data(), std::size(items)};
}
template <class To, class Items>
[[nodiscard]] std::span<To> fill_from_c(std::vector<To>& buffer, const Items& items) {
    return fill(buffer, items, [](const auto& item) { return from_c(item); });
}
template <class To, class Items>
[[nodiscard]] std::span<To> fill_to_c(std::vector<To>& buffer, const Items& items) {
    return fill(buffer, items, [](const auto& item) { return to_c(item); });
}

/// `convert` of each item, in a list of its own.
template <class Items, class Convert> [[nodiscard]] auto list_of(const Items& items, Convert convert) {
    std::vector<decltype(convert(*std::begin(items)))> list;
    std::ignore = fill(list, items, convert);
    return list;
}
template <class Items> [[nodiscard]] auto list_from_c(const Items& items) {
    return list_of(items, [](const auto& item) { return from_c(item); });
}

/// Empty if `hook` is null.
[[nodiscard]] LevelHook level_hook(RiposteLevelHook hook, void* user, Callbacks& callbacks);

} // namespace riposte::c
