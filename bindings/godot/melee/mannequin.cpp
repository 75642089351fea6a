#include "melee/mannequin.hpp"

namespace riposte::godot {
namespace {

/// Capsules that are skinned to bones, as one mesh.
class Skin {
public:
    explicit Skin(const Anatomy& anatomy) : anatomy_(anatomy) {}

    /// Its ends are in the bone's frame.
    void add(int bone, Vec3 from, Vec3 to, float radius, Colour colour) {
        const float length = glm::distance(from, to);
        const Vec3 up(0.0F, 1.0F, 0.0F);
        const Quat turn(up, length > 0.0F ? (to - from) / length : up);
        const Pose pose = joined_poses(anatomy_.rest[bone], {(from + to) / 2.0F, turn});
        const Variant arrays = Variant::create("CapsuleMesh", {{"radius", radius},
                                                               {"height", length + (2.0F * radius)},
                                                               {"radial_segments", 12},
                                                               {"rings", 3}})
                                   .call("get_mesh_arrays");
        for (const std::int32_t index : arrays[index_slot].as<std::vector<std::int32_t>>()) {
            indices_.push_back(index + static_cast<std::int32_t>(vertices_.size()));
        }
        for (const Vec3 vertex : arrays[vertex_slot].as<std::vector<Vec3>>()) {
            vertices_.push_back(pose.position + (pose.rotation * vertex));
            bones_.insert(bones_.end(), {bone, 0, 0, 0});
            weights_.insert(weights_.end(), {1.0F, 0.0F, 0.0F, 0.0F});
            colours_.call("push_back"_n, colour);
        }
        for (const Vec3 normal : arrays[normal_slot].as<std::vector<Vec3>>()) {
            normals_.push_back(pose.rotation * normal);
        }
    }

    void put_on(const Variant& skeleton) const {
        if (vertices_.empty()) {
            return;
        }
        constexpr int triangles = 3;
        const Variant none;
        const Variant mesh = Variant::create("ArrayMesh");
        mesh.call(
            "add_surface_from_arrays", triangles,
            Variant::array(std::to_array<Variant>({vertices_, normals_, none, colours_, none, none, none,
                                                   none, none, none, bones_, weights_, indices_})));
        const Variant material = Variant::create(
            "StandardMaterial3D",
            {{"vertex_color_use_as_albedo", true}, {"vertex_color_is_srgb", true}, {"roughness", 0.6}});
        skeleton.call("add_child",
                      Variant::create("MeshInstance3D", {{"mesh", mesh},
                                                         {"material_override", material},
                                                         {"skeleton", Variant::make(type::path, {".."})}}));
    }

private:
    // From `Mesh.ArrayType`.
    static constexpr int vertex_slot = 0;
    static constexpr int normal_slot = 1;
    static constexpr int index_slot = 12;

    const Anatomy& anatomy_;
    std::vector<Vec3> vertices_;
    std::vector<Vec3> normals_;
    Variant colours_ = Variant::make(GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY);
    std::vector<std::int32_t> bones_;
    std::vector<float> weights_;
    std::vector<std::int32_t> indices_;
};

void add_weapon(Skin& skin, const Anatomy& anatomy, const FighterDef::Held& held, float scale,
                const Catalog& catalog) {
    const auto* weapon = catalog.row<WeaponDef>(held.weapon.id);
    weapon =
        weapon != nullptr && weapon->points.empty() ? catalog.row<WeaponDef>(weapon->points_from.id) : weapon;
    const std::vector<Socket>& sockets = anatomy.def.sockets;
    const auto found =
        std::ranges::find_if(sockets, [&](const Socket& one) { return same_name(one.name, held.socket); });
    const Socket socket = found != sockets.end() ? *found : Socket{.bone = held.socket};
    const int bone = anatomy.find(socket.bone);
    if (weapon == nullptr || bone == Anatomy::none) {
        return;
    }
    for (const WeaponPoint& point : weapon->points) {
        skin.add(bone, socket.position, socket.position + (socket.rotation * point.position * scale),
                 0.025F * scale, {0.9F, 0.92F, 0.95F, 1.0F});
    }
}

} // namespace

Variant make_skeleton(const Anatomy& anatomy) {
    Variant skeleton = Variant::create("Skeleton3D", {{"transform", transform_of(about_face)}});
    for (std::size_t i = 0; i < anatomy.parents.size(); ++i) {
        const Bone& bone = anatomy.def.bones[i];
        skeleton.call("add_bone"_n, godot_name(bone.name));
        skeleton.call("set_bone_parent"_n, i, anatomy.parents[i]);
        skeleton.call("set_bone_rest"_n, i, transform_of({bone.position, bone.rotation}));
    }
    skeleton.call("reset_bone_poses");
    return skeleton;
}

Variant make_mannequin(const Anatomy& anatomy, const FighterDef& fighter, const Catalog& catalog) {
    Skin skin(anatomy);
    for (const HurtCapsule& capsule : anatomy.def.capsules) {
        skin.add(anatomy.need(capsule.bone), capsule.from, capsule.to, capsule.radius,
                 {0.72F, 0.58F, 0.42F, 1.0F});
    }
    add_weapon(skin, anatomy, fighter.right, fighter.scale, catalog);
    add_weapon(skin, anatomy, fighter.left, fighter.scale, catalog);
    Variant skeleton = make_skeleton(anatomy);
    skin.put_on(skeleton);
    return skeleton;
}

} // namespace riposte::godot
