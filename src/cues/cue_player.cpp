#include "base/geometry.hpp"

#include <riposte/cues.hpp>

#include <utility>

namespace riposte {
namespace {

/// An effect starts this far off what was hit, so that its particles start on the right side of it.
constexpr float clearance = 0.02F;

/// None if there is no such effect, or no room for it.
EffectId start(Effects& effects, DefId effect, const Placement& placement, bool attached) {
    if (effect == no_def) {
        return {};
    }
    return effects.start({.effect = effect, .placement = placement, .attached = attached})
        .value_or(EffectId{});
}

void start_on_surface(Effects& effects, DefId effect, Vec3 point, Vec3 normal) {
    start(effects, effect, {point + (normal * clearance), normal}, false);
}

StrikeCue cue_of(const StrikeEvent& strike) {
    switch (strike.outcome) {
    case Outcome::hit:
        return strike.bullet ? StrikeCue::none : StrikeCue::hit; // A bullet has its own.
    case Outcome::guarded:
        return StrikeCue::guard;
    case Outcome::guard_broken:
        return StrikeCue::guard_broken;
    case Outcome::parried:
        return StrikeCue::parry;
    case Outcome::flicked:
        return StrikeCue::flicked;
    case Outcome::wall:
        return StrikeCue::wall;
    case Outcome::dodged:
        break;
    }
    return StrikeCue::none;
}

Placement on_fighter(const Pose& pose, Vec3 offset) {
    return {to_world(pose, offset), pose.rotation * Vec3(0.0F, 0.0F, 1.0F)};
}

} // namespace

void CuePlayer::learn(const Catalog& catalog) {
    for (const EffectDef& effect : catalog.base().effects) {
        effects_by_cue_.emplace_back(effect.id, effect.id);
        effects_by_cue_.emplace_back(id_from_name(effect.name), effect.id);
        if (effect.plays_on != StrikeCue::none) {
            strike_effects_.push_back(&effect);
        }
    }
    std::ranges::sort(effects_by_cue_);
    has_learnt_ = true;
}

DefId CuePlayer::effect_of(DefId cue) const {
    const auto found =
        std::ranges::lower_bound(effects_by_cue_, std::pair(cue, std::numeric_limits<DefId>::min()));
    return found != effects_by_cue_.end() && found->first == cue ? found->second : no_def;
}

void CuePlayer::start_bullet_cues(const World& world, const Events& events, Effects& effects) {
    for (const CueEvent& cue : events.cues) {
        if (cue.type != CueType::flight) {
            start_on_surface(effects, effect_of(cue.cue), cue.position, cue.direction);
            continue;
        }
        Placement placement{cue.position, cue.direction};
        placement.velocity = world.bullet(cue.bullet).value_or(BulletState{}).velocity;
        if (const EffectId effect = start(effects, effect_of(cue.cue), placement, true)) {
            on_bullets_.push_back({effect, cue.bullet});
        }
    }
}

void CuePlayer::start_window_cues(const World& world, const Events& events, Effects& effects) {
    for (const FighterEvent& event : events.fighters) {
        const auto pose = event.type == FighterEventType::cue ? world.body_pose(event.fighter) : std::nullopt;
        if (!pose) {
            continue;
        }
        const Vec3 offset = to_local(*pose, event.position);
        if (const EffectId effect = start(effects, effect_of(event.id), on_fighter(*pose, offset), true)) {
            on_fighters_.push_back({effect, event.fighter, offset, event.value});
        }
    }
}

void CuePlayer::start_strike_cues(const StrikeEvent& strike, Effects& effects) const {
    const auto start_those = [&](StrikeCue cue, bool by_material) {
        bool found = false;
        for (const EffectDef* effect : strike_effects_) {
            const bool fits = by_material ? std::ranges::count(effect->materials, strike.surface.id) > 0
                                          : effect->materials.empty();
            if (effect->plays_on == cue && fits) {
                start_on_surface(effects, effect->id, strike.point, strike.normal);
                found = true;
            }
        }
        return found;
    };
    const StrikeCue cue = cue_of(strike);
    const bool found = (cue == StrikeCue::wall && start_those(cue, true)) || start_those(cue, false);
    if (!found && (cue == StrikeCue::guard_broken || cue == StrikeCue::flicked)) {
        start_those(StrikeCue::guard, false);
    }
}

void CuePlayer::follow(const World& world, Effects& effects) {
    std::erase_if(on_bullets_, [&](const BulletFollower& follower) {
        const auto bullet = world.bullet(follower.bullet);
        if (bullet && effects.move(follower.effect, {bullet->position, bullet->velocity, bullet->velocity})) {
            return false;
        }
        effects.stop(follower.effect);
        return true;
    });
    for (FighterFollower& follower : on_fighters_) {
        const auto pose = follower.seconds_left > 0.0F ? world.body_pose(follower.fighter) : std::nullopt;
        follower.seconds_left -= world.tick_seconds();
        if (!pose || !effects.move(follower.effect, on_fighter(*pose, follower.offset))) {
            effects.stop(std::exchange(follower.effect, {}));
        }
    }
    std::erase_if(on_fighters_, [](const FighterFollower& follower) { return !follower.effect; });
}

void CuePlayer::play(const World& world, const Events& events, Effects& effects) {
    if (!has_learnt_) {
        learn(effects.catalog());
    }
    start_bullet_cues(world, events, effects);
    start_window_cues(world, events, effects);
    for (const StrikeEvent& strike : events.strikes) {
        start_strike_cues(strike, effects);
    }
    follow(world, effects);
}

} // namespace riposte
