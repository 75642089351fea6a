#include "combat/combatant.hpp"

#include <tuple>
#include <utility>

namespace riposte {
namespace {

float resistance_to(Ailment ailment, const FighterDef::Resistance& all) {
    return std::array{all.poison, all.toxic, all.bleed, all.curse,
                      all.frost}[static_cast<std::size_t>(ailment)];
}

bool drains_again(const StatusDef* status) {
    return status->drain.interval > 0.0F;
}

/// Counts down a timer, in which zero is off.
bool runs_out(std::uint32_t& ticks) {
    return ticks != 0 && ticks != forever && --ticks == 0;
}

} // namespace

Constitution::Constitution(const Catalog& catalog, const FighterDef& fighter)
    : def(&fighter), stats(stats_of(catalog, fighter)), lasting(lasting_statuses(catalog, fighter)),
      has_lasting_drain(std::ranges::any_of(lasting, drains_again)) {}

template <class Visit> void Combatant::for_each_status(Visit visit) const {
    for (const StatusDef* status : constitution.lasting) {
        visit(*status);
    }
    for (const Condition::Status& status : taken()) {
        visit(def_of(status));
    }
}

template <class Test> bool Combatant::remove_if(Test test) const {
    const auto removed = std::ranges::remove_if(taken(), test);
    if (removed.empty()) {
        return false;
    }
    std::ranges::fill(removed, Condition::Status{});
    condition.status_count -= static_cast<std::uint16_t>(removed.size());
    measure();
    return true;
}

void Combatant::refill() const {
    measure();
    condition.vitals = condition.most;
    condition.super_armour = constitution.def->super_armour.amount;
}

void Combatant::measure() const {
    const Stats now = stats();
    condition.most = {now.max_hp, now.max_fp, now.max_stamina};
    condition.stamina_regen = std::max(now.stamina_regen, 0.0F);
    condition.statuses_changed = true;
    lose({});
}

Stats Combatant::stats() const {
    Stats now = constitution.stats;
    for (const Condition::Status& status : taken()) {
        now.add(def_of(status));
    }
    return now;
}

bool Combatant::holds(DefId status) const {
    bool found = false;
    for_each_status([&](const StatusDef& held) { found = found || held.id == status; });
    return found;
}

bool Combatant::is_in_state(std::int32_t state) const {
    bool found = false;
    for_each_status([&](const StatusDef& held) { found = found || held.state == state; });
    return found;
}

Reaction Combatant::rewrite(Reaction level) const {
    for_each_status([&](const StatusDef& held) { level = rewritten(level, held); });
    return level;
}

void Combatant::lose(const Vitals& amounts) const {
    Vitals& vitals = condition.vitals;
    vitals.hp = vitals.hp > 0.0F ? std::clamp(vitals.hp - amounts.hp, 0.0F, condition.most.hp) : 0.0F;
    vitals.fp = std::clamp(vitals.fp - amounts.fp, 0.0F, condition.most.fp);
    vitals.stamina =
        std::clamp(vitals.stamina - amounts.stamina, 0.0F - rules.stamina_debt, condition.most.stamina);
}

Condition::Status* Combatant::find(DefId status) const {
    const auto all = taken();
    const auto found =
        std::ranges::find(all, status, [&](const Condition::Status& each) { return def_of(each).id; });
    return found != all.end() ? &*found : nullptr;
}

/// Whether the status goes no further than its meter.
bool Combatant::builds_up(const StatusDef& status) const {
    if (status.build_up.amount == 0.0F) {
        return false;
    }
    const Ailment ailment = status.build_up.ailment;
    const bool suffers = std::ranges::any_of(taken(), [&](const Condition::Status& each) {
        return def_of(each).build_up.amount > 0.0F && def_of(each).build_up.ailment == ailment;
    });
    if (suffers) {
        return true;
    }
    float& meter = condition.build_up[static_cast<std::size_t>(ailment)];
    meter += status.build_up.amount;
    condition.has_build_up = true;
    const bool is_full = meter >= resistance_to(ailment, constitution.def->resistance);
    meter = is_full ? 0.0F : meter;
    return !is_full;
}

void Combatant::take(const StatusDef& status) const {
    if (condition.vitals.hp > 0.0F && !builds_up(status)) {
        begin(status, false);
    }
}

void Combatant::take(DefId status) const {
    if (const auto* found = stage.catalog.row<StatusDef>(status)) {
        take(*found);
    }
}

void Combatant::begin(const StatusDef& status, bool is_held) const {
    Condition::Status* slot = find(status.id);
    if (slot == nullptr && condition.status_count == limits::statuses) {
        return;
    }
    if (slot == nullptr) {
        slot = &condition.statuses[condition.status_count++];
    }
    // Even one of no duration stays to the end of the step, which is when it hands on to its next.
    const bool is_endless = is_held || status.duration < 0.0F;
    *slot = {static_cast<std::uint32_t>(&status - stage.catalog.base().statuses.data()),
             is_endless ? forever : std::max(stage.clock.ticks(status.duration), 1U),
             stage.clock.ticks(status.drain.interval), is_held ? 1U : 0U};
    measure();
    if (!is_held) {
        report(FighterEventType::status_began, status.id);
    }
    drain(status);
}

bool Combatant::shed(DefId status) const {
    const bool was_taken =
        remove_if([&](const Condition::Status& each) { return def_of(each).id == status; });
    if (was_taken) {
        report(FighterEventType::status_ended, status);
    }
    return was_taken;
}

void Combatant::hold(std::span<const StatusDef* const> statuses) const {
    remove_if([&](const Condition::Status& each) {
        return each.is_held != 0 && std::ranges::find(statuses, &def_of(each)) == statuses.end();
    });
    for (const StatusDef* status : statuses) {
        if (find(status->id) == nullptr) {
            begin(*status, true);
        }
    }
}

void Combatant::reload(const Catalog& old) const {
    for (Condition::Status& status : taken()) {
        const auto* found = stage.catalog.row<StatusDef>(old.base().statuses[status.row].id);
        status.row = found != nullptr
                         ? static_cast<std::uint32_t>(found - stage.catalog.base().statuses.data())
                         : forever;
    }
    remove_if([](const Condition::Status& each) { return each.row == forever; });
    measure();
    condition.super_armour =
        condition.until_super_armour > 0 ? condition.super_armour : constitution.def->super_armour.amount;
}

void Combatant::drain(const StatusDef& status) const {
    const StatusDef::Drain& drain = status.drain;
    const Vitals amounts{drain.hp + (condition.most.hp * drain.hp_percent / 100.0F), drain.fp, drain.stamina};
    if (condition.vitals.hp > 0.0F && (amounts.hp != 0.0F || amounts.fp != 0.0F || amounts.stamina != 0.0F)) {
        lose(amounts);
        report(FighterEventType::status_drained, status.id, amounts.hp);
    }
}

void Combatant::age_statuses() const {
    if (std::exchange(condition.has_build_up, false)) {
        for (float& meter : condition.build_up) {
            meter = std::max(meter - (rules.build_up_decay * stage.clock.dt()), 0.0F);
            condition.has_build_up = condition.has_build_up || meter > 0.0F;
        }
    }
    for (const StatusDef* status : constitution.lasting) {
        if (drains_again(status) && (stage.clock.tick + 1) % stage.clock.ticks(status->drain.interval) == 0) {
            drain(*status);
        }
    }
    std::array<const StatusDef*, limits::statuses> ended{};
    std::size_t ended_count = 0;
    for (Condition::Status& status : taken()) {
        if (runs_out(status.ticks_left)) {
            ended[ended_count++] = &def_of(status);
        } else if (runs_out(status.until_drain)) {
            status.until_drain = stage.clock.ticks(def_of(status).drain.interval);
            drain(def_of(status));
        }
    }
    for (const StatusDef* status : std::span(ended).first(ended_count)) {
        std::ignore = shed(status->id);
        take(status->next.id);
    }
}

} // namespace riposte
