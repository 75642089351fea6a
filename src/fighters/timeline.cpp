#include "fighters/timeline.hpp"

#include "content/lookup.hpp"
#include "fighters/opponent.hpp"

namespace riposte {
namespace {

void confine_stick(Vec3& stick) {
    stick.y = 0.0F;
    constexpr float full = 1.00001F; // So that a stick that is held is cut only once.
    if (dot(stick, stick) > full) {
        stick = normalize(stick);
    }
}

/// Keeps the newest press that a window lets in.
void buffer_press(Fighter& fighter) {
    Input& input = fighter.input;
    const Buttons pressed = (input.pressed | (input.held & ~fighter.was_held)) & fighter.kit->pressable;
    fighter.was_held = input.held;
    input.pressed = 0;
    if (pressed == 0) {
        return;
    }
    // Of several in one step, the most defensive.
    for (const Button button :
         {Button::guard, Button::grip, Button::dodge, Button::item, Button::skill, Button::cast, Button::kick,
          Button::jump, Button::heavy, Button::light, Button::sprint}) {
        if ((pressed & bit(button)) != 0 && (acts_of(button) & fighter.stance.buffers) != 0) {
            fighter.press = button;
            fighter.pressed_in_hit_stop = fighter.hit_stop > 0;
            return;
        }
    }
}

void add_to(Stance& stance, const TimedWindow& window, std::uint32_t index) {
    const bool is_first = !stance.is_in(window.type);
    stance.open |= bit(window.type);
    switch (window.type) {
    case WindowType::cancel:
        stance.cancels |= window.acts;
        [[fallthrough]];
    case WindowType::buffer:
        stance.buffers |= window.acts;
        break;
    case WindowType::turn_speed:
        stance.turn = window.turn;
        break;
    case WindowType::guard:
        stance.guard = std::max(stance.guard, window.value);
        break;
    case WindowType::stamina_regen:
        stance.regen = is_first ? window.value : std::min(stance.regen, window.value);
        break;
    case WindowType::knockback:
        stance.knockback = is_first ? window.value : std::min(stance.knockback, window.value);
        break;
    case WindowType::toughness:
        stance.toughness = index;
        break;
    default:
        break;
    }
}

/// How far the knockback carries in one step. It is exact, so the distance is the same at any tick rate.
Vec3 slide(Knockback& push, float dt) {
    const float steady = std::min(push.steady, dt);
    const float slowing = std::min(push.slowing, dt - steady);
    const float time = steady + (slowing * push.braking * (push.slowing - (0.5F * slowing)));
    push.steady -= steady;
    push.slowing -= slowing;
    return push.velocity * time;
}

void show_step(Fighter& fighter, const TimedMove& move, float dt) {
    Playback& playback = fighter.playback;
    const bool walks = move.legs.motion != nullptr && is_pushed(fighter.input.stick);
    if (std::exchange(fighter.move_is_unseen, false) || walks != (playback.now.legs_time >= 0.0F)) {
        playback.before = playback.weight >= 0.5F ? playback.now : playback.before;
        playback.weight = move.clip->blend_in > 0.0F ? 0.0F : 1.0F;
    }
    playback.weight_before_step = playback.weight;
    playback.weight = std::min(playback.weight + move.blend_step, 1.0F);
    playback.now.move = fighter.move;
    playback.now.time = std::min(static_cast<float>(fighter.tick) * dt, move.body.duration());
    if (walks) {
        const float time = std::max(playback.now.legs_time, 0.0F) + dt;
        playback.now.legs_time =
            time < move.legs.duration() ? time : std::min(time - move.legs.duration(), dt);
    } else {
        playback.now.legs_time = -1.0F;
    }
}

} // namespace

void Timeline::play(Fighter& fighter) {
    const bool is_frozen = fighter.hit_stop > 0;
    if (!fighter.is_led) {
        fighter.step = Vec3(0.0F);
        fighter.facing_before_step = fighter.facing;
    }
    confine_stick(fighter.input.stick);
    fighter.move_before_step = fighter.move;
    fighter.open_before_step = fighter.stance.open;
    fighter.taken = 0;
    fighter.has_played = false;
    if (!is_frozen) {
        end_move(fighter);
    }
    if (fighter.tick >= fighter.stance.until || fighter.condition.statuses_changed) {
        take_stance(fighter);
    }
    buffer_press(fighter);
    if (is_frozen) {
        --fighter.hit_stop;
        return;
    }
    if (!fighter.is_dead) {
        choose(fighter);
        turn(fighter);
    }
    const TimedMove& move = fighter.playing();
    if (fighter.tick >= move.length) {
        return; // The dead lie still.
    }
    if (fighter.stance.opens_at == fighter.tick) {
        for (const TimedWindow& window : move.windows) {
            if (window.first == fighter.tick && is_live(fighter, window)) {
                open(fighter, window);
            }
        }
    }

    const float dt = roster_.stage.clock.dt();
    Vec3 step = turned(move.root_steps[fighter.tick], fighter.facing) +
                (fighter.input.stick * (move.def->speed * dt));
    if (fighter.knockback.steady + fighter.knockback.slowing > 0.0F) {
        step += slide(fighter.knockback, dt);
    }
    fighter.step = fighter.is_led ? fighter.step : step;
    ++fighter.tick;
    fighter.has_played = true;
    show_step(fighter, move, dt);
}

void Timeline::end_move(Fighter& fighter) {
    const TimedMove& move = fighter.playing();
    const bool is_spent = move.def->stamina_per_second > 0.0F && fighter.condition.vitals.stamina <= 0.0F;
    if ((fighter.tick < move.length && !is_spent) || (fighter.is_dead && move.def->next.empty())) {
        return;
    }
    if (!is_spent && (move.def->loops || move.next == fighter.move)) {
        fighter.tick = 0;
        fighter.stance.until = 0;
        fighter.struck.clear();
    } else {
        begin(fighter, move.next);
    }
}

void Timeline::begin(Fighter& fighter, std::uint32_t move) {
    fighter.move = move;
    fighter.tick = 0;
    fighter.seized = {};
    fighter.struck.clear();
    fighter.move_is_unseen = true;
    fighter.has_played = false;
    const TimedMove& begun = fighter.playing();
    fighter.is_two_handed = fighter.is_two_handed != begun.def->switches_grip;
    const Combatant self = roster_.combatant(fighter);
    self.lose({.stamina = begun.def->stamina});
    self.report(FighterEventType::move, begun.id);
    take_stance(fighter);
}

void Timeline::take_stance(Fighter& fighter) {
    const TimedMove& move = fighter.playing();
    const std::uint32_t tick = fighter.tick;
    std::array<const StatusDef*, limits::statuses> held{};
    std::size_t held_count = 0;
    for (const TimedWindow& window : move.windows) {
        if (window.type == WindowType::status && window.data.status != nullptr && window.spans(tick) &&
            held_count < held.size() && is_live(fighter, window)) {
            held[held_count++] = window.data.status;
        }
    }
    if (held_count > 0 || fighter.condition.status_count > 0) {
        roster_.combatant(fighter).hold(std::span(held).first(held_count));
    }
    fighter.condition.statuses_changed = false;

    const Acts free = move.def->is_free ? every_act : Acts{0};
    Stance& stance = fighter.stance;
    stance = {.until = forever, .buffers = free, .cancels = free, .turn = fighter.kit->turn};
    for (std::uint32_t i = 0; i < move.windows.size(); ++i) {
        const TimedWindow& window = move.windows[i];
        const std::uint32_t edge = window.first > tick ? window.first : window.last;
        stance.until = std::min(stance.until, edge > tick ? edge : forever);
        if (window.spans(tick) && is_live(fighter, window)) {
            add_to(stance, window, i);
            stance.opens_at = window.first == tick ? tick : stance.opens_at;
        }
    }
    roster_.body_of(fighter).state.is_invulnerable = stance.is_in(WindowType::invulnerable);
}

const TimedMove* Timeline::force(Fighter& fighter, Reaction reaction, Bearing from) {
    const std::uint32_t answer = fighter.kit->answer(reaction, from);
    const bool keeps_guard = reaction >= Reaction::guard_small && reaction <= Reaction::guard_large;
    if (!keeps_guard) {
        drop_plan(roster_, fighter);
        fighter.press = Button::none;
    }
    fighter.knockback = {};
    if (reaction == Reaction::death) {
        fighter.is_dead = true;
        fighter.input = {};
        roster_.body_of(fighter).state.layers = 0;
        roster_.combatant(fighter).report(FighterEventType::died);
    }
    if (answer == no_index && keeps_guard) {
        return nullptr;
    }
    begin(fighter, answer != no_index ? answer : fighter.kit->idle);
    return &fighter.playing();
}

void Timeline::open(Fighter& fighter, const TimedWindow& window) {
    const Combatant self = roster_.combatant(fighter);
    const WindowData& data = window.data;
    const auto pay_and_use = [&](float stamina, float fp, DefId bullet, const StatusDef* status) {
        const bool can_pay = fp <= fighter.condition.vitals.fp;
        self.lose({.fp = can_pay ? fp : 0.0F, .stamina = stamina});
        if (can_pay && status != nullptr) {
            self.take(*status);
        }
        if (can_pay &&
            (bullet != no_def || window.type == WindowType::cue || window.type == WindowType::critical)) {
            openings.push_back({&fighter, &fighter.playing(), &window, bullet});
        }
    };
    const bool keeps_status = window.type == WindowType::status || window.type == WindowType::toughness;
    const std::vector<Ref>& spells = fighter.definition().spells;
    if (window.type == WindowType::cast && fighter.input.spell < spells.size()) {
        const Catalog& catalog = roster_.stage.catalog;
        if (const ActionDef* spell = find_by_id(catalog.base().spells, spells[fighter.input.spell].id)) {
            pay_and_use(data.stamina + spell->stamina, spell->fp, spell->bullet.id,
                        catalog.row<StatusDef>(spell->status.id));
            return;
        }
    }
    pay_and_use(data.stamina, data.fp, data.bullet, keeps_status ? nullptr : data.status);
    if (window.type == WindowType::toughness) {
        fighter.condition.toughness = std::max(fighter.condition.toughness, data.window->floor / 100.0F);
    } else if (window.type == WindowType::ragdoll) {
        self.report(FighterEventType::ragdoll, no_def, data.window->value);
    }
}

void Timeline::turn(Fighter& fighter) {
    const Faces faces = fighter.playing().def->faces;
    if (faces > Faces::stick || fighter.stance.is_in(WindowType::no_turning) || fighter.is_led ||
        fighter.seized) {
        return;
    }
    const Body* target = faces == Faces::target ? roster_.stage.bodies.find(fighter.input.target) : nullptr;
    const Vec3 from = fighter.facing;
    const Vec3 wanted =
        target != nullptr ? target->state.placed.position - fighter.position : fighter.input.stick;
    const float ahead = (wanted.x * from.x) + (wanted.z * from.z);
    const float leftward = (wanted.x * from.z) - (wanted.z * from.x);
    if (std::abs(leftward) <= 1.0e-5F * ahead) {
        return;
    }
    const Vec3 to = heading_or(wanted, from);
    const Angle limit = fighter.stance.turn;
    if (dot(from, to) >= limit.cos) {
        fighter.facing = limit.cos < 1.0F ? to : from;
    } else {
        const float sine = leftward >= 0.0F ? limit.sin : -limit.sin;
        fighter.facing = heading_or(turned({sine, 0.0F, limit.cos}, from), from);
    }
}

} // namespace riposte
