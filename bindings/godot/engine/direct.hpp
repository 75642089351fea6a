#pragma once

// The engine's methods that are called for each node on each tick. They are bound once, by the hash of their
// signature, which Godot keeps valid in later versions. Nothing checks the object's class.

#include "engine/variant.hpp"

namespace riposte::godot::direct {

class AnyMethod {
public:
    constexpr AnyMethod(const char* class_name, const char* name, GDExtensionInt hash)
        : class_name_(class_name), name_(name), hash_(hash) {}

    /// For arguments or a result that the engine counts references to.
    Variant call(Object object, std::span<const Variant> arguments = {}) const;

protected:
    [[nodiscard]] GDExtensionMethodBindPtr bind() const { return bind_ != nullptr ? bind_ : look_up(); }

private:
    GDExtensionMethodBindPtr look_up() const;

    const char* class_name_;
    const char* name_;
    GDExtensionInt hash_;
    mutable GDExtensionMethodBindPtr bind_ = nullptr;
};

/// Its types have the engine's own bytes.
template <class Out, class... In> class Method : AnyMethod {
public:
    using AnyMethod::AnyMethod;

    Out operator()(Object object, const In&... arguments) const {
        const std::array<const void*, sizeof...(In)> pointers{&arguments...};
        if constexpr (std::is_void_v<Out>) {
            api->object_method_bind_ptrcall(bind(), object, pointers.data(), nullptr);
        } else {
            Out result{};
            api->object_method_bind_ptrcall(bind(), object, pointers.data(), &result);
            return result;
        }
    }
};

using Int = std::int64_t;

inline const Method<void, Int, bool> notify{"Object", "notification", 4023243586};
inline const Method<bool, Name> has_connections{"Object", "has_connections", 2619796661};
inline const AnyMethod emit_signal{"Object", "emit_signal", 4047867050};
inline const Method<bool> can_process{"Node", "can_process", 36873697};
inline const Method<Transform2> transform_2d{"CanvasItem", "get_global_transform", 3814499831};
inline const Method<RowTransform3> transform_3d{"Node3D", "get_global_transform", 3229777777};
inline const Method<void, RowTransform3> set_transform_3d{"Node3D", "set_global_transform", 2952846383};

inline const Method<RowTransform3, Int> bone_pose{"Skeleton3D", "get_bone_global_pose", 1965739696};
inline const Method<void, Int, Vec3> set_bone_position{"Skeleton3D", "set_bone_pose_position", 1530502735};
inline const Method<void, Int, Quat> set_bone_rotation{"Skeleton3D", "set_bone_pose_rotation", 2823819782};

/// What both kinds of CollisionObject have.
struct Collider {
    const char* class_name;
    AnyMethod shape;
    Method<Int> layer{class_name, "get_collision_layer", 3905245786};
    AnyMethod owners{class_name, "get_shape_owners", 969006518};
    Method<bool, Int> is_disabled{class_name, "is_shape_owner_disabled", 1116898809};
    Method<Int, Int> shape_count{class_name, "shape_owner_get_shape_count", 923996154};
};
inline const Collider collider_2d{"CollisionObject2D",
                                  {"CollisionObject2D", "shape_owner_get_shape", 3106725749}};
inline const Collider collider_3d{"CollisionObject3D",
                                  {"CollisionObject3D", "shape_owner_get_shape", 4015519174}};
inline const Method<Transform2, Int> owner_2d{"CollisionObject2D", "shape_owner_get_transform", 3836996910};
inline const Method<RowTransform3, Int> owner_3d{"CollisionObject3D", "shape_owner_get_transform",
                                                 1965739696};

[[nodiscard]] inline const Collider& collider(bool planar) {
    return planar ? collider_2d : collider_3d;
}

/// A shape with a radius. A ball has no height to ask for.
struct Round {
    const char* class_name;
    Method<double> radius{class_name, "get_radius", 1740695150};
    Method<double> height{class_name, "get_height", 1740695150};
};
inline const Round circle{"CircleShape2D"};
inline const Round sphere{"SphereShape3D"};
inline const Round capsule_2d{"CapsuleShape2D"};
inline const Round capsule_3d{"CapsuleShape3D"};
inline const Round cylinder{"CylinderShape3D"};
inline const Method<Vec2> rectangle_size{"RectangleShape2D", "get_size", 3341600327};
inline const Method<Vec3> box_size{"BoxShape3D", "get_size", 3360562783};

} // namespace riposte::godot::direct
