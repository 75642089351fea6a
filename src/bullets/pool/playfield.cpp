#include "bullets/pool/playfield.hpp"

#include <bit>

namespace riposte {

void Playfield::set_members(DefId group, std::span<const GroupMember> members) {
    if (members.empty()) {
        groups_.erase(group);
        return;
    }
    Group& kept = groups_[group];
    kept.members.resize(members.size());
    std::ranges::transform(members, kept.members.begin(), [](const GroupMember& member) {
        return member.body ? Goal{member.body} : Goal{point_target, member.point};
    });
    kept.sort_bodies();
}

void Playfield::Group::sort_bodies() {
    bodies.resize(members.size());
    std::ranges::transform(members, bodies.begin(), &Goal::body);
    std::ranges::sort(bodies);
}

std::span<const Goal> Playfield::members(DefId group) const {
    const auto found = groups_.find(group);
    return found != groups_.end() ? found->second.members : std::span<const Goal>();
}

bool Playfield::is_member(DefId group, BodyId body) const {
    const auto found = groups_.find(group);
    return found != groups_.end() && std::ranges::binary_search(found->second.bodies, body);
}

std::uint32_t Playfield::group_bit(DefId group) const {
    const auto found = std::ranges::find(changed_groups_, group);
    return found != changed_groups_.end() ? 1U << (found - changed_groups_.begin()) : 0;
}

std::uint32_t Playfield::assign_group_bit(DefId group, std::uint32_t in_use) {
    if (has_unassigned_bits()) {
        changed_groups_.push_back(group);
    } else if (~in_use != 0) {
        changed_groups_[std::countr_one(in_use)] = group;
    }
    return group_bit(group);
}

bool Playfield::is_in_group(const Kind& kind, const Marks& marks, DefId group) const {
    const bool by_definition = std::ranges::find(kind.groups, group) != kind.groups.end();
    return by_definition != (marks.changed_groups != 0 && (marks.changed_groups & group_bit(group)) != 0);
}

void Playfield::set_graze(BodyId body, float distance) {
    if (distance != graze_of(body)) {
        grazers_.resize(std::max<std::size_t>(grazers_.size(), body.index + 1));
        grazers_[body.index] = {body, distance};
        farthest_graze_.reset();
    }
}

void Playfield::measure_grazes(Bodies& bodies) {
    if (!farthest_graze_) {
        bodies.mark_grazers(grazers_.size(),
                            [&](std::size_t index) { return grazers_[index].distance > 0.0F; });
        farthest_graze_ =
            grazers_.empty() ? 0.0F : std::ranges::max(grazers_, {}, &Grazer::distance).distance;
    }
}

float Playfield::graze_of(BodyId body) const {
    return body.index < grazers_.size() && grazers_[body.index].body == body ? grazers_[body.index].distance
                                                                             : 0.0F;
}

void Playfield::set_view(const std::optional<ViewBox>& view, bool planar) {
    view_ = view ? View{{view->min, view->max}, view->margin, view->culls ? 1U : 0U} : View{};
    if (planar) {
        view_.box.min.z = -boundless;
        view_.box.max.z = boundless;
    }
}

bool Playfield::is_in_view(Vec3 point, float margin) const {
    return largest(glm::max(view_.box.min - point, point - view_.box.max)) <= margin;
}

Box Playfield::joined_cull_box(const Kind& kind, bool by_view) const {
    Box box =
        by_view ? view_.box.grown(view_.margin + kind.largest_radius + kind.largest_length) : View{}.box;
    const BulletDef::Cull& own = kind.def->cull;
    for (int axis = 0; axis < 3; ++axis) {
        if (own.size[axis] > 0.0F) {
            box.min[axis] = std::max(box.min[axis], own.centre[axis] - (own.size[axis] / 2.0F));
            box.max[axis] = std::min(box.max[axis], own.centre[axis] + (own.size[axis] / 2.0F));
        }
    }
    return box;
}

} // namespace riposte
