#include "fighters/fighter_system.hpp"

#include "base/fetch.hpp"
#include "fighters/opponent.hpp"

namespace riposte {
namespace {

/// More outgrow the caches, and are fetched ahead.
constexpr std::size_t most_that_stay_cached = 2000;

} // namespace

const Fighter* FighterSystem::ahead_of(const Fighter& fighter, std::size_t places) const {
    const std::vector<Fighter>& all = roster_.fighters;
    const std::size_t index = &fighter - all.data() + places;
    return all.size() > most_that_stay_cached && index < all.size() ? &all[index] : nullptr;
}

/// A fighter, and the body of one half as far ahead, which has been fetched by now.
void FighterSystem::fetch_ahead_of(const Fighter& fighter, std::size_t places) const {
    if (const Fighter* next = ahead_of(fighter, places)) {
        fetch(next, Fighter::hot_bytes());
        fetch(&roster_.stage.bodies.at(ahead_of(fighter, places / 2)->id.index));
    }
}

void FighterSystem::advance() {
    timeline_.openings.clear();
    for (Fighter& fighter : roster_.fighters) {
        fetch_ahead_of(fighter, 16);
        if (fighter.mind.opponent != no_index && !fighter.is_dead) {
            think(roster_, fighter);
        }
        timeline_.play(fighter);
        if (!fighter.is_dead) {
            recover(fighter);
        }
    }
    timeline_.seize_victims();
    crowd_.part(roster_.fighters);
    if (walker_.walk()) {
        crowd_.hold_back(roster_.fighters);
    }

    swinging_.clear();
    hosted_.clear();
    const std::span<Fighter> all(roster_.fighters);
    for (std::size_t first = 0; first < all.size(); first += mixes_.size()) {
        pose(all.subspan(first, std::min(mixes_.size(), all.size() - first)));
    }
}

/// Time passes before the step's blows land, so that what they start begins with the next step.
void FighterSystem::recover(Fighter& fighter) {
    const float effort = fighter.has_played ? fighter.playing().def->stamina_per_second : 0.0F;
    roster_.combatant(fighter).recover(effort > 0.0F ? 0.0F : fighter.stance.regen, effort);
    if (fighter.condition.vitals.hp <= 0.0F) {
        strikes_.add_death(fighter);
    }
}

/// Each loop is short, so that the processor works on several fighters at once.
void FighterSystem::pose(std::span<Fighter> fighters) {
    std::size_t count = 0;
    for (Fighter& fighter : fighters) {
        Body& body = roster_.body_of(fighter);
        if (!fighter.hosts_poses.empty()) {
            hosted_.push_back(&fighter);
        }
        fighter.is_led = false;
        if (std::exchange(fighter.needs_posing, false) || fighter.has_played) {
            fighter.mix(mixes_[count]);
            mixes_[count++].capsules = body.pose_in_place();
        }
        if (fighter.facing != fighter.facing_before_step) {
            body.state.pose.rotation = rotation_facing(fighter.facing);
            body.state.has_moved = true;
        }
        body.state.has_moved = body.state.has_moved || body.state.pose.position != fighter.position;
        body.state.pose.position = fighter.position;
        if (fighter.has_played && fighter.stance.is_in(WindowType::attack)) {
            swinging_.push_back(&fighter);
        }
    }
    pose_capsules(std::span(mixes_).first(count));
    for (const Fighter& fighter : fighters) {
        roster_.body_of(fighter).step_early();
        if (const Fighter* next = ahead_of(fighter, mixes_.size())) {
            const std::span<const ShapeBlock> blocks = roster_.body_of(*next).blocks();
            fetch(blocks.data(), blocks.size_bytes());
        }
        fetch_ahead_of(fighter, 3 * mixes_.size());
    }
}

void FighterSystem::swing() {
    swings_.sweep(swinging_);
    for (const BladeContact& contact : swings_.contacts) {
        strikes_.add(contact);
    }
    shots_.clear();
    for (const Timeline::Opening& opening : timeline_.openings) {
        carry_out(opening);
    }
}

void FighterSystem::carry_out(const Timeline::Opening& opening) {
    Fighter& fighter = *opening.fighter;
    const TimedWindow& window = *opening.window;
    Mix mix;
    fighter.mix(mix);
    Poser poser(mix);
    const Vec3 point =
        fighter.position +
        turned(window.point ? place_of(*window.point, poser) : fighter.chest(), fighter.facing);
    if (window.type == WindowType::cue) {
        const Window& cue = *window.data.window;
        roster_.events.push_back(
            {FighterEventType::cue, fighter.id, cue.cue.id, window.data.end - cue.start, point});
    } else if (window.type == WindowType::critical) {
        strikes_.add_critical(fighter, window);
    }
    if (opening.bullet != no_def) {
        const Arm& arm = fighter.kit->constitution.stats.arm(opening.move->hand, fighter.is_two_handed);
        const bool is_locked_on = roster_.stage.bodies.find(fighter.input.target) != nullptr;
        constexpr float most_power = 1.0e6F;
        shots_.push_back(
            {.bullet = opening.bullet,
             .muzzle = {point, fighter.facing},
             .owner = fighter.id,
             .target = is_locked_on ? fighter.input.target : BodyId{},
             .side = fighter.definition().side,
             .power = window.type == WindowType::cast ? std::min(arm.spell_power, most_power) : 1.0F,
             .stat = fighter.definition().attributes.intelligence});
    }
}

void FighterSystem::finish(Events& events) {
    for (const HitEvent& hit : events.hits) {
        strikes_.add(hit);
    }
    for (Fighter* fighter : hosted_) {
        for (std::size_t i = 0; i < fighter->hosts_poses.size(); i += 2) {
            fighter->hosts_poses[i] = fighter->hosts_poses[i + 1];
        }
    }
    strikes_.resolve_all(events.strikes);
    events.fighters.assign(roster_.events.begin(), roster_.events.end());
    roster_.events.clear();
}

} // namespace riposte
