#pragma once

#include "bullets/pool/page.hpp"

#include <hwy/cache_control.h>

namespace riposte {

/// The speed of a bullet that the host has stopped, if its velocity is all that holds its direction.
inline constexpr float creep = 4.0e-9F;

/// About a unit axis, to the left as seen from its tip.
[[nodiscard]] inline Vec3 turned_about(Vec3 v, Vec3 axis, Angle angle) {
    const Vec3 flat = across(v, axis);
    return (v - flat) + (flat * angle.cos) + (cross(axis, flat) * angle.sin);
}

/// Off a surface that it is heading into. One that is leaving it goes on.
[[nodiscard]] inline Vec3 reflected(Vec3 v, Vec3 normal) {
    return v - (normal * (2.0F * std::min(dot(v, normal), 0.0F)));
}

/// One bullet, for the code that is not vectorised.
struct Lane {
    Page& page;
    std::uint32_t index;

    [[nodiscard]] const Kind& kind() const { return *page.kind; }
    [[nodiscard]] const BulletDef& def() const { return *page.kind->def; }
    [[nodiscard]] Place place() const { return page.first_place + index; }
    [[nodiscard]] std::uint32_t slot() const { return page.slot[index]; }
    [[nodiscard]] Allegiance& allegiance() const { return page.allegiance[index]; }
    [[nodiscard]] Rare& rare() const { return page.extras->rare[index]; }
    [[nodiscard]] Vec3 position(std::uint32_t tick) const { return page.at(tick).get(index); }
    [[nodiscard]] Vec3 velocity() const { return page.velocity.get(index); }
    [[nodiscard]] std::uint32_t age(std::uint32_t tick) const { return tick - page.born[index]; }
    /// Ticks since its phase began. Only for a kind that is not plain.
    [[nodiscard]] std::uint32_t phase_age(std::uint32_t tick) const {
        return tick - page.extras->since[index];
    }
    [[nodiscard]] Notes& notes() const { return page.script->notes[index]; }
    [[nodiscard]] float scale() const { return kind().scales ? page.script->scale[index] : 1.0F; }
    [[nodiscard]] float radius() const {
        return kind().grows || kind().scales ? page.extras->radius[index] : def().radius;
    }
    [[nodiscard]] std::uint32_t life() const {
        return kind().has_own_life ? page.extras->life[index] : kind().life;
    }

    [[nodiscard]] Vec3 heading() const {
        if (kind().waits || kind().is_laser) {
            return page.script->ahead.get(index);
        }
        if (kind().keeps_heading()) {
            return unit_or(velocity(), page.script->ahead.get(index));
        }
        return unit_or(velocity(), page.extras ? page.extras->heading.get(index) : Vec3(1.0F, 0.0F, 0.0F));
    }
    /// Its heading, turned by its spin.
    [[nodiscard]] Vec3 direction(std::uint32_t tick) const {
        return def().spin == 0.0F ? heading()
                                  : turned_about(heading(), kind().spin_axis,
                                                 Angle::degrees(kind().spin_per_tick * age(tick)));
    }
    /// Without what an equation or a path adds. Of one that waits: the velocity that it will have.
    [[nodiscard]] Vec3 own_velocity() const {
        return kind().keeps_heading() ? page.script->ahead.get(index) * page.script->speed[index]
                                      : velocity();
    }
    void set_own_velocity(Vec3 velocity) const {
        if (kind().keeps_heading()) {
            page.script->ahead.set(index, unit_or(velocity, page.script->ahead.get(index)));
            page.script->speed[index] = kind().is_laser ? 0.0F : length(velocity);
        }
        if (kind().phase == BulletPhase::moving && !kind().is_laser) {
            page.velocity.set(index, velocity);
        }
    }

    [[nodiscard]] Goal goal() const {
        return page.extras ? Goal{{page.extras->target_index[index], page.extras->target_generation[index]},
                                  page.extras->aim_offset.get(index)}
                           : Goal{};
    }
    [[nodiscard]] BodyId target() const { return goal().body == point_target ? BodyId{} : goal().body; }
    void set_goal(const Goal& goal) const {
        if (page.extras) {
            if (goal.body == point_target ||
                page.extras->target_generation[index] == point_target.generation) {
                page.extras->aim_offset.set(index, goal.body == point_target ? goal.point : Vec3(0.0F));
            }
            page.extras->target_index[index] = goal.body.index;
            page.extras->target_generation[index] = goal.body.generation;
        }
    }

    [[nodiscard]] float path(std::uint32_t tick, float dt) const {
        return page.path[index] + unrecorded_path(tick, dt);
    }
    /// Needed after a change of speed or of kind, too.
    void set_path(float metres, std::uint32_t tick, float dt) const {
        page.path[index] = metres - unrecorded_path(tick, dt);
    }

    [[nodiscard]] Vec3 tail(std::uint32_t tick) const {
        return def().length > 0.0F ? direction(tick) * -(def().length * scale()) : Vec3(0.0F);
    }

    /// Adds its step from `tick` to the next.
    void add_step(Sweeps& sweeps, std::uint32_t tick) const {
        const std::uint32_t added = sweeps.add(position(tick), position(tick + 1), radius(), kind().surfaces);
        if (def().length > 0.0F) {
            sweeps.set_tail(added, tail(tick), tail(tick + 1));
        }
    }

    /// Both ends, as it may lie across two cache lines. Unless it is inlined, GCC drops the call as idle.
    [[gnu::always_inline]] void fetch_allegiance() const {
        hwy::Prefetch(&allegiance().owner);
        hwy::Prefetch(&allegiance().is_ghost);
    }

    void mark_ended() const { page.ended[index / 64] |= std::uint64_t{1} << (index % 64); }

private:
    [[nodiscard]] float unrecorded_path(std::uint32_t tick, float dt) const {
        return kind().flies_straight ? length(velocity()) * dt * static_cast<float>(age(tick)) : 0.0F;
    }
};

} // namespace riposte
