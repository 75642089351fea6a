#pragma once

#include "nodes/space.hpp"

#include <riposte/animation.hpp>

#include <glm/gtc/quaternion.hpp>

namespace riposte::godot {

/// `inner`, given in `outer`, in the frame that `outer` is in.
[[nodiscard]] inline Pose joined_poses(const Pose& outer, const Pose& inner) {
    return {outer.position + (outer.rotation * inner.position), outer.rotation * inner.rotation};
}
[[nodiscard]] inline Pose inverted(const Pose& pose) {
    const Quat back = glm::conjugate(pose.rotation);
    return {back * -pose.position, back};
}
[[nodiscard]] Pose blended(const Pose& from, const Pose& to, float share);
[[nodiscard]] Transform3 transform_of(const Pose& pose);
/// A node faces -Z and a fighter +Z. This turns either's frame into the other's.
inline const Pose about_face{{}, {0.0F, 0.0F, 1.0F, 0.0F}};

/// A bone's name as Godot imports it: "mixamorig:Hips" becomes "mixamorig_Hips".
[[nodiscard]] std::string godot_name(std::string bone);

/// The bones of a definition at a fighter's scale, with each one's parent and its rest in the fighter's
/// frame.
struct Anatomy {
    static constexpr int none = -1;

    Anatomy(SkeletonDef skeleton, float scale);
    /// `none` if there is no such bone.
    [[nodiscard]] int find(std::string_view bone) const;
    [[nodiscard]] int need(std::string_view bone) const;

    SkeletonDef def;
    std::vector<int> parents;
    std::vector<Pose> rest;
};

/// Carries poses between a fighter's bones and a Skeleton3D, whose axes, rest pose and proportions may
/// differ.
class Puppet {
public:
    /// `names` maps a fighter's bone to the skeleton's, where their names differ. `holder` is the fighter's
    /// node.
    Puppet(const Anatomy& anatomy, Variant skeleton, const Variant& names, const Variant& holder);

    [[nodiscard]] const Variant& skeleton() const { return skeleton_; }
    /// Poses are those of all the fighter's bones, in its own frame. The skeleton must still live.
    void drive(std::span<const Pose> poses);
    void follow(const Anatomy& anatomy, const Variant& holder, std::vector<Pose>& poses) const;

private:
    /// A bone of the skeleton that stands for one of the fighter's, or is above one that does.
    struct Joint {
        int index = 0;                  ///< In the Skeleton3D.
        int parent = Anatomy::none;     ///< A joint.
        int bone = Anatomy::none;       ///< The fighter's.
        int bone_above = Anatomy::none; ///< The nearest joint above that has a bone.
        Pose local;                     ///< At rest, in metres, as is the next.
        Pose rest;                      ///< In the fighter's frame.
        float parents_scale = 1.0F;
        float scale = 1.0F;
        Quat twist{1.0F, 0.0F, 0.0F, 0.0F}; ///< From the bone's axes to the joint's.
        Vec3 bones_rest{0.0F};
        Pose posed;
    };

    [[nodiscard]] Transform3 frame_in(const Variant& holder) const;
    int add_joint(int index, const Transform3& frame);
    void face_forward(const Anatomy& anatomy);
    void align(const Anatomy& anatomy);
    [[nodiscard]] std::pair<Vec3, Vec3> directions_of(const Anatomy& anatomy, const Joint& joint) const;

    Variant skeleton_;
    Pose root_;                 ///< The skeleton's node in the fighter's frame.
    std::vector<Joint> joints_; ///< Parents come first.
    std::vector<int> joint_of_bone_;
    bool has_same_lengths_ = true;
    float stride_ = 1.0F; ///< Its height over the fighter's.
};

} // namespace riposte::godot
