#pragma once

#include "bullets/pool/page.hpp"

#include <map>
#include <optional>

namespace riposte {

/// What the host has told the bullets about their surroundings: groups, graze distances and the view.
class Playfield {
public:
    struct Member {
        DefId group;
        Goal goal;
    };
    struct Grazer {
        BodyId body;
        float distance;
    };
    struct View {
        Box box{Vec3(-boundless), Vec3(boundless)};
        float margin = 0.0F;
        std::uint32_t culls = 0;
    };

    /// The members have been checked.
    void set_members(DefId group, std::span<const GroupMember> members);
    [[nodiscard]] std::span<const Goal> members(DefId group) const;
    [[nodiscard]] bool is_member(DefId group, BodyId body) const;

    /// The bit of `Marks::changed_groups` that stands for a group, or zero if it has none.
    [[nodiscard]] std::uint32_t group_bit(DefId group) const;
    /// Gives it one that is not `in_use`. Zero if all are.
    std::uint32_t assign_group_bit(DefId group, std::uint32_t in_use);
    [[nodiscard]] bool has_unassigned_bits() const { return changed_groups_.size() < limits::changed_groups; }
    [[nodiscard]] bool is_in_group(const Kind& kind, const Marks& marks, DefId group) const;
    [[nodiscard]] bool may_be_in_group(const Kind& kind, DefId group) const {
        return is_in_group(kind, {}, group) || group_bit(group) != 0;
    }

    void set_graze(BodyId body, float distance);
    [[nodiscard]] float graze_of(BodyId body) const;
    /// Call between a change and `farthest_graze`.
    void measure_grazes(Bodies& bodies);
    [[nodiscard]] float farthest_graze() const { return farthest_graze_.value_or(0.0F); }

    void set_view(const std::optional<ViewBox>& view, bool planar);
    /// Without a view, all is in it.
    [[nodiscard]] bool is_in_view(Vec3 point, float margin) const;
    /// What a kind's bullets are culled outside of, if anything.
    [[nodiscard]] std::optional<Box> cull_box(const Kind& kind) const {
        const bool by_view = view_.culls != 0 && !kind.def->cull.ignores_view && !kind.is_laser;
        return by_view || kind.has_cull_box ? std::optional(joined_cull_box(kind, by_view)) : std::nullopt;
    }

    void transfer(Transfer& transfer);

private:
    struct Group {
        std::vector<Goal> members;
        std::vector<BodyId> bodies; ///< Theirs, sorted.

        void sort_bodies();
    };

    [[nodiscard]] Box joined_cull_box(const Kind& kind, bool by_view) const;
    void transfer_members(Transfer& transfer);
    void transfer_grazers(Transfer& transfer);

    std::map<DefId, Group> groups_;
    std::vector<Member> saved_members_;
    std::vector<DefId> changed_groups_;
    std::vector<Grazer> grazers_; ///< By the index of a body, as far as any has had a distance.
    std::vector<Grazer> saved_grazers_;
    View view_;
    std::optional<float> farthest_graze_;
};

/// Where a goal is now, or nothing if there is none or its body is gone.
[[nodiscard]] inline std::optional<Vec3> position_of(const Goal& goal, const Stage& stage) {
    if (goal.body == point_target) {
        return stage.confined(goal.point);
    }
    const Body* body = stage.bodies.find(goal.body);
    return body != nullptr ? std::optional(stage.confined(body->aim())) : std::nullopt;
}

} // namespace riposte
