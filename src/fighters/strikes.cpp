#include "fighters/strikes.hpp"

namespace riposte {
namespace {

Defence defence_of(const Fighter& fighter) {
    const Stance& stance = fighter.stance;
    const TimedMove& move = fighter.playing();
    return {.facing = fighter.facing,
            .hand = move.hand,
            .is_two_handed = fighter.is_two_handed,
            .is_invulnerable = stance.is_in(WindowType::invulnerable),
            .is_unstoppable = stance.is_in(WindowType::unstoppable),
            .parries = stance.is_in(WindowType::parry),
            .guards = stance.is_in(WindowType::guard),
            .guard_strength = stance.guard,
            .toughness = stance.toughness != no_index ? &move.windows[stance.toughness].data : nullptr};
}

KnockbackTime times_of(Reaction reaction, const FighterDef& fighter, const Catalog& catalog) {
    if (const auto* table = catalog.row<KnockbackDef>(fighter.knockback.id)) {
        const auto found = std::ranges::find(table->times, reaction, &KnockbackTime::reaction);
        if (found != table->times.end()) {
            return *found;
        }
    }
    return {reaction, catalog.rules().knockback_steady, catalog.rules().knockback_slowing};
}

} // namespace

Strikes::Pending& Strikes::add_swing(Fighter& attacker, const TimedWindow& window, BodyId victim) {
    const Stats stats = roster_.combatant(attacker).stats();
    const Arm& arm = stats.arm(attacker.playing().hand, attacker.is_two_handed);
    Pending& pending = pending_.emplace_back();
    pending.swinger = &attacker;
    pending.weapon = arm.weapon;
    pending.strike.blow = blow_of(*window.data.attack, stats, arm);
    pending.event.attacker = attacker.id;
    pending.event.victim = victim;
    pending.event.attack = window.data.attack->id;
    if (const Fighter* struck = roster_.find(victim)) {
        pending.strike.source = heading_or(attacker.position - struck->position, struck->facing);
    }
    return pending;
}

/// By the very moment of a contact, so that the answer is the same at any tick rate.
bool Strikes::is_within(Fighter& fighter, WindowType type, float time) {
    constexpr float slack = 0.001F;
    return std::ranges::any_of(fighter.playing().windows, [&](const TimedWindow& window) {
        return window.type == type && time >= window.data.window->start - slack &&
               time <= window.data.end + slack && timeline_.is_live(fighter, window);
    });
}

void Strikes::add(const BladeContact& blade) {
    Fighter& attacker = *blade.attacker;
    const Contact& contact = blade.contact;
    if (!contact.body && is_within(attacker, WindowType::no_wall_bounce, blade.clip_time)) {
        return;
    }
    Pending& pending = add_swing(attacker, attacker.playing().windows[blade.window], contact.body);
    pending.window = blade.window;
    pending.depth = contact.depth;
    pending.strike.is_parryable = is_within(attacker, WindowType::parryable, blade.clip_time);
    StrikeEvent& event = pending.event;
    event.time = contact.fraction * roster_.stage.clock.dt();
    event.point = contact.point;
    event.normal = contact.normal;
    event.shape = contact.part;
    event.surface = contact.material;
    event.outcome = contact.body ? Outcome::hit : Outcome::wall;
}

void Strikes::add(const HitEvent& hit) {
    const Fighter* victim = roster_.find(hit.victim);
    if (victim == nullptr) {
        return;
    }
    static const AttackDef harmless;
    const AttackDef* found = roster_.stage.catalog.attack(hit.attack, hit.side);
    const AttackDef& attack = found != nullptr ? *found : harmless;
    const Damage& damage = hit.damage;
    pending_.push_back(
        {.event = {hit.time, hit.point, hit.normal, hit.owner, hit.victim, hit.bullet, hit.attack, hit.shape},
         .strike = {.blow = {.attack = &attack,
                             .power = {damage.physical, damage.magic, damage.fire, damage.lightning,
                                       damage.dark},
                             .physical_class = hit.physical_class,
                             .stamina = damage.stamina,
                             .poise = attack.poise_damage,
                             .knockback = damage.knockback},
                    .source = heading_or(-hit.velocity, heading_or(hit.normal, victim->facing)),
                    .is_bullet = true},
         .bullet = &hit});
}

void Strikes::add_critical(Fighter& attacker, const TimedWindow& window) {
    const Fighter* victim = roster_.find(attacker.seized);
    if (victim == nullptr || victim->is_dead || window.data.attack == nullptr) {
        return;
    }
    Pending& pending = add_swing(attacker, window, victim->id);
    pending.strike.blow = as_critical(pending.strike.blow, *pending.weapon);
    pending.strike.is_critical = true;
    pending.event.critical = attacker.critical;
    pending.event.point = victim->position + victim->chest();
    pending.event.normal = pending.strike.source;
}

/// Whether a swept blade's contact counts. If so, it is remembered.
bool Strikes::admit(const Pending& pending, bool is_dodged) {
    Fighter& swinger = *pending.swinger;
    const Rules& rules = *roster_.rules;
    const auto key_of = [&](std::uint32_t window, bool dodged, BodyId victim) {
        const HitLists::List list =
            (HitLists::List{swinger.id.index + 1} << 32U) | (window << 1U) | (dodged ? 1U : 0U);
        return std::pair(list, dodged || rules.swing_hits_many ? victim : BodyId{});
    };
    Impact& impact = suffer(swinger, Reaction::none, 0.0F);
    for (; impact.struck_listed < swinger.struck.size(); ++impact.struck_listed) {
        const Struck& earlier = swinger.struck[impact.struck_listed];
        const auto [list, victim] = key_of(earlier.window, earlier.dodged != 0, earlier.victim);
        struck_.admit(list, victim, 0, 1);
    }
    const auto has_met = [&](bool dodged) {
        const auto [list, victim] = key_of(pending.window, dodged, pending.event.victim);
        return struck_.holds(list, victim);
    };
    if (has_met(false) || (is_dodged && has_met(true)) || impact.is_stopped) {
        return false;
    }
    swinger.struck.push_back({pending.event.victim, static_cast<std::uint16_t>(pending.window),
                              static_cast<std::uint16_t>(is_dodged && !rules.dodge_spends_swing ? 1 : 0)});
    return true;
}

void Strikes::resolve_all(Events& events) {
    order_.clear();
    for (Pending& pending : pending_) {
        order_.push_back(&pending);
    }
    std::ranges::sort(order_, {}, [](const Pending* pending) {
        const StrikeEvent& event = pending->event;
        // Two shapes of one blade can tie on all else, and the sweeps report them in no fixed order.
        return std::tuple(event.time, event.attacker.index, event.bullet.index, pending->window,
                          -pending->depth, event.victim, event.shape, event.point.x, event.point.y,
                          event.point.z, event.normal.x, event.normal.y, event.normal.z);
    });
    for (Pending* pending : order_) {
        StrikeEvent& event = pending->event;
        Fighter* victim = roster_.find(event.victim);
        if (pending->window != no_index &&
            !admit(*pending, victim != nullptr && victim->stance.is_in(WindowType::invulnerable))) {
            continue;
        }
        DamageSteps& steps = events.damage_steps.emplace_back();
        if (victim != nullptr) {
            steps = land(*pending, *victim);
        } else if (event.victim) {
            event.damage = pending->strike.blow.power.total();
            event.hit_stop = pending->strike.blow.attack->hit_stop;
        }
        if (pending->swinger != nullptr) {
            const Reaction recoil = recoil_from(event.outcome);
            suffer(*pending->swinger, recoil, event.hit_stop).is_stopped = recoil != Reaction::none;
        }
        events.strikes.push_back(event);
    }
    pending_.clear();
    struck_.clear();

    for (Fighter* fighter : affected_) {
        react(*fighter, std::exchange(impacts_[fighter - roster_.fighters.data()], {}));
    }
    affected_.clear();
}

DamageSteps Strikes::land(Pending& pending, Fighter& victim) {
    const Combatant self = roster_.combatant(victim);
    StrikeEvent& event = pending.event;
    const DamageSteps steps = resolve(pending.strike, defence_of(victim), self, event);
    if (event.outcome == Outcome::hit && pending.bullet != nullptr) {
        std::ranges::for_each(pending.bullet->effects, [&](DefId status) { self.take(status); });
    } else if (event.outcome == Outcome::hit) {
        std::ranges::for_each(pending.weapon->on_hit, [&](const Ref& status) { self.take(status.id); });
    }
    event.hp_left = victim.condition.vitals.hp;
    event.reaction = event.hp_left > 0.0F ? event.reaction : Reaction::death;

    Impact& impact = suffer(victim, event.reaction, event.hit_stop);
    if (impact.reaction == event.reaction) {
        const float taken = victim.stance.knockback * victim.definition().knockback_taken / 100.0F;
        impact.from = event.from;
        impact.push = pending.strike.source *
                      (-pending.strike.blow.knockback * (roster_.rules->knockback_is_scaled ? taken : 1.0F));
    }
    return steps;
}

Strikes::Impact& Strikes::suffer(Fighter& fighter, Reaction reaction, float hit_stop) {
    impacts_.resize(roster_.fighters.size());
    Impact& impact = impacts_[&fighter - roster_.fighters.data()];
    if (!std::exchange(impact.is_listed, true)) {
        affected_.push_back(&fighter);
    }
    if (interrupts(reaction) && reaction > impact.reaction) {
        impact.reaction = reaction;
        impact.from = Bearing::any;
        impact.push = Vec3(0.0F);
    }
    const Clock& clock = roster_.stage.clock;
    const auto rounded_down = static_cast<std::uint32_t>((hit_stop * clock.rate()) + 0.001F);
    impact.hit_stop =
        std::max(impact.hit_stop, roster_.rules->hit_stop_rounds_up ? clock.ticks(hit_stop) : rounded_down);
    return impact;
}

void Strikes::react(Fighter& fighter, const Impact& impact) {
    fighter.hit_stop = std::max(fighter.hit_stop, impact.hit_stop);
    if (impact.reaction == Reaction::none || fighter.is_dead) {
        return;
    }
    const TimedMove* forced = timeline_.force(fighter, impact.reaction, impact.from);
    if (impact.push == Vec3(0.0F) ||
        (forced != nullptr && forced->has_root_motion && roster_.rules->root_motion_replaces_knockback)) {
        return;
    }
    const KnockbackTime times = times_of(impact.reaction, fighter.definition(), roster_.stage.catalog);
    constexpr float instant = 1.0e-4F;
    const float slowing = std::max(times.slowing, instant);
    fighter.knockback = {impact.push / (times.steady + (0.5F * slowing)), times.steady, slowing,
                         1.0F / slowing};
}

} // namespace riposte
