#pragma once

#include "collision/stage.hpp"
#include "combat/formulas.hpp"

#include <riposte/events.hpp>
#include <riposte/fighters.hpp>

namespace riposte {

/// What all fighters of one definition share.
struct Constitution {
    const FighterDef* def;
    Stats stats;
    std::vector<const StatusDef*> lasting;
    bool has_lasting_drain;

    Constitution(const Catalog& catalog, const FighterDef& fighter);
};

/// A fighter's bars and statuses.
struct Condition {
    struct Status {
        std::uint32_t row = 0; ///< Of the catalog's table.
        std::uint32_t ticks_left = 0;
        std::uint32_t until_drain = 0;
        std::uint32_t is_held = 0; ///< By a window, and not by its own duration.
    };

    Vitals vitals;
    Vitals most;
    float stamina_regen = 0.0F;
    float toughness = 1.0F; ///< A share of whatever size the bar has.
    float super_armour = 0.0F;
    std::uint32_t until_toughness = 0; ///< Ticks until it refills.
    std::uint32_t until_super_armour = 0;
    std::uint16_t status_count = 0;
    bool has_build_up = false;
    bool statuses_changed = false; ///< For the timeline to notice and clear.
    std::array<float, ailment_count> build_up{};
    std::array<Status, limits::statuses> statuses{};
};

/// A condition, with what it takes to read and change it.
class Combatant {
public:
    const Stage& stage;
    const Rules& rules;
    const Constitution& constitution;
    Condition& condition;
    std::vector<FighterEvent>& events;
    BodyId id;
    const Vec3& position;

    /// Fills every bar.
    void refill() const;
    /// Works out the bars' sizes anew.
    void measure() const;
    /// With the statuses that it holds now.
    [[nodiscard]] Stats stats() const;
    [[nodiscard]] bool holds(DefId status) const;
    [[nodiscard]] bool is_in_state(std::int32_t state) const;
    [[nodiscard]] Reaction rewrite(Reaction level) const;

    /// Negative amounts restore, though not the dead.
    void lose(const Vitals& amounts) const;
    void take(const StatusDef& status) const;
    void take(DefId status) const;
    [[nodiscard]] bool shed(DefId status) const;
    /// Makes these the statuses that windows hold.
    void hold(std::span<const StatusDef* const> statuses) const;
    /// After the catalog has changed.
    void reload(const Catalog& old) const;

    /// One tick of time. Stamina changes by `regen_rate` of its regeneration, less `effort`.
    void recover(float regen_rate, float effort) const {
        Condition& now = condition;
        const float gain = (now.stamina_regen * regen_rate * rules.stamina_regen_rate) - effort;
        now.vitals.stamina = std::clamp(now.vitals.stamina + (gain * stage.clock.dt()),
                                        0.0F - rules.stamina_debt, now.most.stamina);
        if (now.until_toughness > 0 && --now.until_toughness == 0) {
            now.toughness = 1.0F;
        }
        if (now.until_super_armour > 0 && --now.until_super_armour == 0) {
            now.super_armour = constitution.def->super_armour.amount;
        }
        if (now.status_count > 0 || now.has_build_up || constitution.has_lasting_drain) {
            age_statuses();
        }
    }

    void report(FighterEventType type, DefId what = no_def, float value = 0.0F) const {
        events.push_back({type, id, what, value, position});
    }

private:
    [[nodiscard]] std::span<Condition::Status> taken() const {
        return std::span(condition.statuses).first(condition.status_count);
    }
    [[nodiscard]] const StatusDef& def_of(const Condition::Status& status) const {
        return stage.catalog.base().statuses[status.row];
    }
    template <class Visit> void for_each_status(Visit visit) const;
    template <class Test> bool remove_if(Test test) const;
    [[nodiscard]] Condition::Status* find(DefId status) const;
    [[nodiscard]] bool builds_up(const StatusDef& status) const;
    void begin(const StatusDef& status, bool is_held) const;
    void drain(const StatusDef& status) const;
    void age_statuses() const;
};

} // namespace riposte
