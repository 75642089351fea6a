#pragma once

#include "bullets/contact/workbench.hpp"

#include <map>

namespace riposte {

/// What a condition along that axis sees of a vector.
[[nodiscard]] inline Vec3 counted(Vec3 v, TriggerAxis axis) {
    const auto keep = [&](TriggerAxis its, float value) {
        return axis == TriggerAxis::all || axis == its ? value : 0.0F;
    };
    return {keep(TriggerAxis::x, v.x), keep(TriggerAxis::y, v.y), keep(TriggerAxis::z, v.z)};
}

/// Where the members of a group, or the points of a list, are in this step.
class Shortlist {
public:
    /// Calls `visit(index, position)` for those within `range`, which it may lower, and maybe for others.
    template <class Visit> void visit_near(Vec3 from, const float& range, Visit visit) const {
        visit_nearest(
            tree_.view(), from, range, [](std::uint32_t /*branch*/, Vec3 /*closest*/) { return true; },
            [&](std::uint32_t index) { visit(index, places_[index].min); });
    }
    /// The first that is not gone from this index on, going round.
    [[nodiscard]] std::optional<std::uint32_t> next_present(std::uint32_t index) const {
        const auto found = std::ranges::lower_bound(present_, index);
        return present_.empty() ? std::nullopt
                                : std::optional(found != present_.end() ? *found : present_.front());
    }

private:
    friend class Shortlists;

    std::vector<Box> places_; ///< Points, or empty for a body that is gone.
    std::vector<std::uint32_t> present_;
    BoxTree tree_;
    std::uint64_t round_ = 0; ///< In which it was last gathered.
    bool has_tree_ = false;
};

/// The shortlists that live bullets search: to home on one, or to be triggered near any.
class Shortlists {
public:
    /// Once in a step, before flight.
    void gather(const Workbench& bench);

    /// Of a live kind that picks the nearest or any.
    [[nodiscard]] const Shortlist& for_homing(const Kind& kind) const { return lists_.at(key_of(kind)); }
    /// Of a group that a live kind's condition `on = "target"` names, with only what is `counted` of each
    /// place.
    [[nodiscard]] const Shortlist& for_condition(const Kind::Rule::Condition& condition) const {
        return lists_.at(key_of(condition));
    }

private:
    struct Key {
        DefId group;
        DefId bullet; ///< Without a group: the one whose points they are.
        TriggerAxis axis = TriggerAxis::all;

        auto operator<=>(const Key&) const = default;
    };

    [[nodiscard]] static Key key_of(const Kind& kind) {
        return {kind.homing_group, kind.homing_group == no_def ? kind.def->id : no_def};
    }
    [[nodiscard]] static Key key_of(const Kind::Rule::Condition& condition) {
        return {condition.name, no_def, condition.def->axis};
    }
    void gather(const Workbench& bench, const Kind& kind, Key key, bool needs_tree);

    std::map<Key, Shortlist> lists_;
    std::uint64_t round_ = 0;
};

} // namespace riposte
