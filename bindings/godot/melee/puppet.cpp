#include "melee/puppet.hpp"

#include "engine/direct.hpp"

#include <riposte/content.hpp>

namespace riposte::godot {
namespace {

constexpr int none = Anatomy::none;
constexpr float millimetre = 0.001F;
const Quat unturned(1.0F, 0.0F, 0.0F, 0.0F);

int find_bone(const Variant& skeleton, const std::string& name) {
    const auto count = skeleton.call("get_bone_count"_n).as<int>();
    int index = skeleton.call("find_bone"_n, name).as<int>();
    for (int i = 0; i < count && index == none; ++i) {
        index = same_name(skeleton.call("get_bone_name"_n, i).as<std::string>(), name) ? i : none;
    }
    return index;
}

} // namespace

Pose blended(const Pose& from, const Pose& to, float share) {
    const Quat near = glm::dot(from.rotation, to.rotation) < 0.0F ? -to.rotation : to.rotation;
    return {glm::mix(from.position, to.position, share),
            glm::normalize((from.rotation * (1.0F - share)) + (near * share))};
}

Transform3 transform_of(const Pose& pose) {
    const glm::mat3 axes = glm::mat3_cast(pose.rotation);
    return {axes[0], axes[1], axes[2], pose.position};
}

std::string godot_name(std::string bone) {
    std::ranges::replace_if(bone, [](char letter) { return letter == ':' || letter == '/'; }, '_');
    return bone;
}

Anatomy::Anatomy(SkeletonDef skeleton, float scale) : def(std::move(skeleton)) {
    for (Bone& bone : def.bones) {
        bone.position *= scale;
        bone.rotation = glm::normalize(bone.rotation);
        const int parent = parents.emplace_back(bone.parent.empty() ? none : find(bone.parent));
        rest.push_back(joined_poses(parent != none ? rest[parent] : Pose{}, {bone.position, bone.rotation}));
    }
    for (Socket& socket : def.sockets) {
        socket.position *= scale;
    }
    for (HurtCapsule& capsule : def.capsules) {
        capsule = {capsule.bone, capsule.from * scale, capsule.to * scale, capsule.radius * scale};
    }
}

int Anatomy::find(std::string_view bone) const {
    const auto found =
        std::ranges::find_if(def.bones, [&](const Bone& one) { return same_name(one.name, bone); });
    return found != def.bones.end() ? static_cast<int>(found - def.bones.begin()) : none;
}

int Anatomy::need(std::string_view bone) const {
    const int index = find(bone);
    if (index == none) {
        std::vector<std::string_view> names(def.bones.size());
        std::ranges::transform(def.bones, names.begin(), &Bone::name);
        refuse("the skeleton '" + def.name + "' has no bone '" + std::string(bone) + "'",
               suggest(bone, names));
    }
    return index;
}

Puppet::Puppet(const Anatomy& anatomy, Variant skeleton, const Variant& names, const Variant& holder)
    : skeleton_(std::move(skeleton)), joint_of_bone_(anatomy.rest.size(), none) {
    std::vector<int> indices;
    indices.reserve(anatomy.def.bones.size());
    for (const Bone& bone : anatomy.def.bones) {
        indices.push_back(find_bone(skeleton_, godot_name(bone.name)));
    }
    for (const Variant& key : names.call("keys").items()) {
        const auto name = names[key].as<std::string>();
        if ((indices[anatomy.need(key.as<std::string>())] = find_bone(skeleton_, name)) == none) {
            refuse("`bone_names` has '" + name + "', but the Skeleton3D has no such bone");
        }
    }
    const Transform3 frame = frame_in(holder);
    root_ = pose_of(frame);
    for (std::size_t bone = 0; bone < indices.size(); ++bone) {
        if (indices[bone] != none) {
            joint_of_bone_[bone] = add_joint(indices[bone], frame);
            joints_[joint_of_bone_[bone]].bone = static_cast<int>(bone);
        }
    }
    if (joints_.empty()) {
        refuse("the Skeleton3D has none of the bones of '" + anatomy.def.name + "', such as '" +
                   anatomy.def.bones.front().name + "'",
               "pair them in `bone_names`");
    }
    face_forward(anatomy);
    align(anatomy);
}

Transform3 Puppet::frame_in(const Variant& holder) const {
    const Pose fighter =
        joined_poses(pose_of(holder.call("get_global_transform"_n).as<Transform3>()), about_face);
    return combined(transform_of(inverted(fighter)),
                    skeleton_.call("get_global_transform"_n).as<Transform3>());
}

int Puppet::add_joint(int index, const Transform3& frame) {
    if (const auto known = std::ranges::find(joints_, index, &Joint::index); known != joints_.end()) {
        return static_cast<int>(known - joints_.begin());
    }
    const auto above = skeleton_.call("get_bone_parent"_n, index).as<int>();
    Joint joint{.index = index, .parent = above != none ? add_joint(above, frame) : none};
    const Transform3 rest = combined(frame, skeleton_.call("get_bone_global_rest"_n, index).as<Transform3>());
    joint.rest = pose_of(rest);
    joint.scale = glm::length(rest[0]);
    joint.parents_scale = joint.parent != none ? joints_[joint.parent].scale : glm::length(frame[0]);
    joint.local =
        joined_poses(inverted(joint.parent != none ? joints_[joint.parent].rest : root_), joint.rest);
    if (!(joint.parents_scale > 0.0F)) {
        refuse("the Skeleton3D or one of its bones has a scale of zero");
    }
    joints_.push_back(joint);
    return static_cast<int>(joints_.size()) - 1;
}

/// An imported model faces +Z and a node -Z, and people may or may not have turned it. If its left is on the
/// fighter's right, it is matched as if it had been turned.
void Puppet::face_forward(const Anatomy& anatomy) {
    float agreement = 0.0F;
    for (const Joint& joint : joints_) {
        agreement += joint.bone != none ? joint.rest.position.x * anatomy.rest[joint.bone].position.x : 0.0F;
    }
    for (Joint& joint : joints_) {
        joint.rest = agreement < 0.0F ? joined_poses(about_face, joint.rest) : joint.rest;
    }
}

/// The way that a limb points at rest in the skeleton and in the fighter, or zeros if it has no one way.
std::pair<Vec3, Vec3> Puppet::directions_of(const Anatomy& anatomy, const Joint& joint) const {
    const Pose& bone = anatomy.rest[joint.bone];
    const auto children = std::ranges::count(anatomy.parents, joint.bone);
    const auto child = std::ranges::find(anatomy.parents, joint.bone) - anatomy.parents.begin();
    if (children == 1 && joint_of_bone_[child] != none) {
        return {joints_[joint_of_bone_[child]].rest.position - joint.rest.position,
                anatomy.rest[child].position - bone.position};
    }
    // Such as a shin, which ends in a foot that the fighter lacks.
    const auto next = skeleton_.call("get_bone_children"_n, joint.index).as<std::vector<std::int32_t>>();
    const auto capsule = std::ranges::find_if(
        anatomy.def.capsules, [&](const HurtCapsule& one) { return anatomy.find(one.bone) == joint.bone; });
    if (children > 1 || next.size() != 1 || capsule == anatomy.def.capsules.end()) {
        return {Vec3(0.0F), Vec3(0.0F)};
    }
    return {joint.rest.rotation * skeleton_.call("get_bone_rest"_n, next[0]).as<Transform3>()[3],
            bone.rotation * (capsule->to - capsule->from)};
}

/// Swings each limb of the skeleton's rest pose, which may be a T, onto the fighter's.
void Puppet::align(const Anatomy& anatomy) {
    std::vector<Quat> swings;
    for (Joint& joint : joints_) {
        if (joint.parent != none) {
            const Joint& parent = joints_[joint.parent];
            joint.bone_above = parent.bone != none ? joint.parent : parent.bone_above;
        }
        Quat& swing = swings.emplace_back(joint.parent != none ? Quat(swings[joint.parent]) : unturned);
        if (joint.bone == none) {
            continue;
        }
        const Pose& bone = anatomy.rest[joint.bone];
        if (const auto [from, to] = directions_of(anatomy, joint);
            glm::length(from) * glm::length(to) > 0.0F) {
            swing = Quat(glm::normalize(swing * from), glm::normalize(to)) * swing;
        }
        joint.twist = glm::conjugate(bone.rotation) * swing * joint.rest.rotation;
        joint.bones_rest = bone.position;
        if (joint.bone_above != none) {
            const Joint& above = joints_[joint.bone_above];
            has_same_lengths_ &= std::abs(glm::distance(joint.rest.position, above.rest.position) -
                                          glm::distance(bone.position, above.bones_rest)) < millimetre;
        } else if (bone.position.y > millimetre) {
            stride_ = joint.rest.position.y / bone.position.y;
        }
    }
}

void Puppet::drive(std::span<const Pose> poses) {
    const Object skeleton = skeleton_.object();
    for (Joint& joint : joints_) {
        const Pose& parent = joint.parent != none ? joints_[joint.parent].posed : root_;
        joint.posed = joined_poses(parent, joint.local);
        if (joint.bone == none) {
            continue;
        }
        const Pose& bone = poses[joint.bone];
        joint.posed.rotation = bone.rotation * joint.twist;
        if (has_same_lengths_) {
            joint.posed.position = bone.position;
        } else if (joint.bone_above == none) {
            joint.posed.position = joint.rest.position + ((bone.position - joint.bones_rest) * stride_);
        }
        const Pose local = joined_poses(inverted(parent), joint.posed);
        direct::set_bone_rotation(skeleton, joint.index, glm::normalize(local.rotation));
        direct::set_bone_position(skeleton, joint.index, local.position / joint.parents_scale);
    }
}

void Puppet::follow(const Anatomy& anatomy, const Variant& holder, std::vector<Pose>& poses) const {
    const Transform3 frame = frame_in(holder);
    const Object skeleton = skeleton_.object();
    poses.resize(anatomy.rest.size());
    for (std::size_t i = 0; i < poses.size(); ++i) {
        if (joint_of_bone_[i] == none) {
            const Bone& bone = anatomy.def.bones[i];
            const int parent = anatomy.parents[i];
            poses[i] = joined_poses(parent != none ? poses[parent] : Pose{}, {bone.position, bone.rotation});
            continue;
        }
        const Joint& joint = joints_[joint_of_bone_[i]];
        poses[i] = pose_of(combined(frame, direct::bone_pose(skeleton, joint.index).columns()));
        poses[i].rotation *= glm::conjugate(joint.twist);
    }
}

} // namespace riposte::godot
