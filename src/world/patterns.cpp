// Spawn points, groups and queries, as a host uses them.

#include "base/float_mode.hpp"
#include "world/state.hpp"

namespace riposte {

bool World::change_spawn_point(CastId cast, const SpawnPointChange& change) {
    const StandardFloatMode mode;
    return state_->bullets.change_spawn_point(cast, change);
}

bool World::is_firing(CastId cast) const {
    return state_->bullets.is_firing(cast);
}

std::span<const Beam> World::beams() const {
    return state_->bullets.beams();
}

std::span<const BulletId> World::find_bullets(const BulletFilter& filter) {
    const StandardFloatMode mode;
    return state_->bullets.find(filter);
}

std::uint32_t World::clear_bullets(const BulletFilter& filter) {
    const StandardFloatMode mode;
    return state_->bullets.clear(filter);
}

std::uint32_t World::launch_bullets(const BulletFilter& filter) {
    const StandardFloatMode mode;
    return state_->bullets.launch(filter);
}

std::uint32_t World::signal(DefId name, const BulletFilter& filter) {
    const StandardFloatMode mode;
    return state_->bullets.signal(name, filter);
}

bool World::set_in_group(BulletId id, DefId group, bool is_member) {
    return state_->bullets.set_in_group(id, group, is_member);
}

bool World::is_in_group(BulletId id, DefId group) const {
    return state_->bullets.is_in_group(id, group);
}

bool World::set_members(DefId group, std::span<const GroupMember> members) {
    const bool is_sound =
        group != no_def && members.size() <= limits::bodies &&
        std::ranges::all_of(members, [&](const GroupMember& member) {
            return member.body ? state_->stage.bodies.find(member.body) != nullptr : within(member.point);
        });
    if (is_sound) {
        state_->bullets.field().set_members(group, members);
    }
    return is_sound;
}

bool World::set_graze(BodyId body, float distance) {
    const bool is_sound =
        state_->stage.bodies.find(body) != nullptr && distance >= 0.0F && distance <= 1.0e6F;
    if (is_sound) {
        state_->bullets.field().set_graze(body, distance);
    }
    return is_sound;
}

bool World::set_view(const std::optional<ViewBox>& view) {
    const bool is_sound =
        !view || (within(view->min) && within(view->max) && largest(view->min - view->max) <= 0.0F &&
                  view->margin >= 0.0F && view->margin <= limits::coordinate);
    if (is_sound) {
        state_->bullets.field().set_view(view, state_->stage.planar);
    }
    return is_sound;
}

} // namespace riposte
