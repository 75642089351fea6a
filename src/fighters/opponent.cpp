#include "fighters/opponent.hpp"

#include "base/random.hpp"

namespace riposte {
namespace {

using Phase = Mind::Phase;

class Opponent {
public:
    Opponent(Roster& roster, Fighter& fighter)
        : roster_(roster), clock_(roster.stage.clock), fighter_(fighter), mind_(fighter.mind),
          def_(roster.stage.catalog.base().opponents[mind_.opponent]) {}

    void think() {
        const Fighter* enemy = find_enemy();
        fighter_.input = {.target = enemy != nullptr ? enemy->id : BodyId{}};
        const Vec3 toward = enemy != nullptr ? enemy->position - fighter_.position : fighter_.facing;
        if (mind_.phase != Phase::between_plans) {
            go_on();
        }
        if (mind_.phase == Phase::between_plans && mind_.until_plan == 0 && enemy != nullptr) {
            draw_plan(length(toward));
        }
        if (mind_.phase != Phase::between_plans) {
            act(toward);
        } else if (enemy != nullptr && dot(toward, toward) > def_.approach * def_.approach) {
            fighter_.input.stick = heading_or(toward, fighter_.facing);
        }
        mind_.until_plan -= mind_.until_plan > 0 ? 1 : 0;
    }

    void end_plan() {
        const float rest = def_.rest + (def_.rest_random * random(1));
        mind_.phase = Phase::between_plans;
        mind_.until_plan = std::max(mind_.until_plan, clock_.ticks(rest));
    }

private:
    [[nodiscard]] const std::vector<PlanStep>& steps() const { return def_.plans[mind_.plan].steps; }
    [[nodiscard]] float random(std::uint64_t use) const {
        return Random(scramble(roster_.stage.seed) + use, fighter_.id.index, clock_.now()).fraction();
    }

    const Fighter* find_enemy() {
        const Fighter* enemy = roster_.find(fighter_.input.target);
        if (enemy != nullptr && !enemy->is_dead) {
            const Vec3 toward = enemy->position - fighter_.position;
            if (dot(toward, toward) <= def_.sight * def_.sight) {
                return enemy;
            }
        }
        if (mind_.until_search > 0) {
            --mind_.until_search;
            return nullptr;
        }
        enemy = roster_.nearest_enemy(fighter_, def_.sight);
        constexpr float glance = 0.25F; // A search of the whole horizon is too dear for every tick.
        mind_.until_search = enemy == nullptr ? clock_.ticks(glance) : 0;
        return enemy;
    }

    void draw_plan(float range) {
        const auto weight_of = [&](const Plan& plan) {
            return range >= plan.min_range && range <= plan.max_range && !plan.steps.empty() ? plan.weight
                                                                                             : 0.0F;
        };
        float total = 0.0F;
        for (const Plan& plan : def_.plans) {
            total += weight_of(plan);
        }
        if (total == 0.0F) {
            return;
        }
        float left = total * random(0);
        for (std::uint32_t i = 0; i < def_.plans.size() && left >= 0.0F; ++i) {
            mind_.plan = weight_of(def_.plans[i]) > 0.0F ? i : mind_.plan;
            left -= weight_of(def_.plans[i]);
        }
        mind_.until_plan = clock_.ticks(def_.period);
        roster_.combatant(fighter_).report(FighterEventType::plan_began, static_cast<DefId>(mind_.plan));
        begin_step(0);
    }

    void begin_step(std::uint32_t step) {
        mind_.step = step;
        if (step == steps().size()) {
            end_plan();
        } else {
            enter(Phase::pressing, std::max(clock_.ticks(def_.patience), 1U));
        }
    }

    void enter(Phase phase, std::uint32_t ticks) {
        mind_.phase = phase;
        mind_.ticks_left = ticks;
    }

    /// Leaves each phase that is over.
    void go_on() {
        const PlanStep& step = steps()[mind_.step];
        if (mind_.phase == Phase::pressing &&
            (step.button == Button::none || (fighter_.taken & bit(step.button)) != 0)) {
            enter(Phase::holding, std::max(clock_.ticks(step.hold), 1U) - 1); // The press was its first tick.
        }
        if (mind_.phase == Phase::holding && mind_.ticks_left == 0) {
            enter(Phase::waiting, clock_.ticks(step.wait));
        }
        if (mind_.ticks_left == 0) {
            begin_step(mind_.phase == Phase::waiting ? mind_.step + 1
                                                     : static_cast<std::uint32_t>(steps().size()));
        }
    }

    void act(Vec3 toward) {
        const PlanStep& step = steps()[mind_.step];
        --mind_.ticks_left;
        if (mind_.phase == Phase::waiting) {
            return;
        }
        fighter_.input.pressed = mind_.phase == Phase::pressing ? bit(step.button) : Buttons{0};
        fighter_.input.held = bit(step.button);
        if (step.stick != Stick::still && step.stick != Stick::any) {
            const Vec3 ahead = heading_or(toward, fighter_.facing);
            const Vec3 along =
                step.stick == Stick::left || step.stick == Stick::right ? cross(up, ahead) : ahead;
            fighter_.input.stick =
                step.stick == Stick::back || step.stick == Stick::right ? Vec3(0.0F) - along : along;
        }
    }

    Roster& roster_;
    const Clock& clock_;
    Fighter& fighter_;
    Mind& mind_;
    const OpponentDef& def_;
};

} // namespace

void appoint(Roster& roster, Fighter& fighter, const OpponentDef* opponent) {
    fighter.mind = {};
    fighter.input = {};
    if (opponent != nullptr) {
        fighter.mind.opponent =
            static_cast<std::uint32_t>(opponent - roster.stage.catalog.base().opponents.data());
        fighter.mind.until_plan = roster.stage.clock.ticks(opponent->first_after);
    }
}

void think(Roster& roster, Fighter& fighter) {
    Opponent(roster, fighter).think();
}

void drop_plan(Roster& roster, Fighter& fighter) {
    if (fighter.mind.phase != Phase::between_plans) {
        roster.combatant(fighter).report(FighterEventType::plan_dropped,
                                         static_cast<DefId>(fighter.mind.plan));
        Opponent(roster, fighter).end_plan();
    }
}

} // namespace riposte
