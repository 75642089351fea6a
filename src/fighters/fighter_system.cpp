#include "fighters/fighter_system.hpp"

#include "base/fetch.hpp"
#include "fighters/opponent.hpp"

namespace riposte {
namespace {

constexpr std::ptrdiff_t farthest_ahead = 32;

} // namespace

inline const Fighter* FighterSystem::ahead_of(const Fighter& fighter, std::ptrdiff_t places) const {
    return &fighter < fetches_until_ ? &fighter + places : nullptr;
}

void FighterSystem::advance() {
    are_unsettled_ = false;
    timeline_.openings.clear();
    const std::span<Fighter> all(roster_.fighters);
    fetches_until_ = all.data() + (roster_.stage.bodies.outgrow_caches()
                                       ? std::max(std::ssize(all) - farthest_ahead, std::ptrdiff_t{0})
                                       : 0);
    for (Fighter& fighter : roster_.fighters) {
        if (const Fighter* next = ahead_of(fighter, 16)) {
            fetch(next, Fighter::hot_bytes());
            if (const Body* target = roster_.stage.bodies.peek(ahead_of(fighter, 8)->input.target)) {
                fetch(&target->state.placed.position);
            }
        }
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

    roster_.note_moves();
    swinging_.clear();
    hosted_.clear();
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
        if (fighter.facing != fighter.facing_before_step) {
            body.state.pose.rotation = rotation_facing(fighter.facing);
            body.state.has_moved = true;
        }
        if (std::exchange(fighter.needs_posing, false) || fighter.has_played || body.state.has_moved ||
            body.state.pose.position != fighter.position) {
            body.state.has_moved = true;
            body.state.pose.position = fighter.position;
            fighter.mix(mixes_[count++]);
        }
        if (fighter.has_played && fighter.stance.is_in(WindowType::attack)) {
            swinging_.push_back(&fighter);
        }
    }
    pose_capsules(std::span(mixes_).first(count), posed_);
    std::span<const ShapeEnds> ends = posed_;
    for (const Fighter& fighter : fighters) {
        Body& body = roster_.body_of(fighter);
        const std::size_t blocks = body.state.has_moved ? body.block_count() : 0;
        body.step(ends.first(blocks));
        ends = ends.subspan(blocks);
        if (const Fighter* next = ahead_of(fighter, farthest_ahead)) {
            const Bodies& bodies = roster_.stage.bodies;
            fetch(&bodies.at(next->id.index));
            bodies.at(ahead_of(fighter, farthest_ahead / 2)->id.index).fetch_step();
        }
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
    strikes_.resolve_all(events);
    events.fighters.assign(roster_.events.begin(), roster_.events.end());
    roster_.events.clear();
}

} // namespace riposte
