#include "bullets/resolve/triggers.hpp"

namespace riposte {
namespace {

/// Anywhere in its step, so that no bullet is too fast.
bool passes_near(const Lane& lane, std::uint32_t now, Vec3 point, const TriggerCondition& condition) {
    const Vec3 offset = counted(point - lane.position(now), condition.axis);
    const Vec3 step = counted(lane.position(now + 1) - lane.position(now), condition.axis);
    const float share = std::clamp(dot(offset, step) / std::max(dot(step, step), tiny_squared), 0.0F, 1.0F);
    return length(offset - (step * share)) <= condition.distance;
}

bool is_near(const Stage& stage, const Shortlists& shortlists, const Lane& lane,
             const Kind::Rule::Condition& condition) {
    const TriggerCondition& def = *condition.def;
    const std::uint32_t now = stage.clock.now();
    if (def.on == TriggerOn::position || condition.name == no_def) {
        const std::optional<Vec3> point = position_of(
            def.on == TriggerOn::position ? Goal{point_target, def.position} : lane.goal(), stage);
        return point && passes_near(lane, now, *point, def);
    }
    const Vec3 from = counted(lane.position(now), def.axis);
    float range = distance(from, counted(lane.position(now + 1), def.axis)) + def.distance;
    bool is_found = false;
    shortlists.for_condition(condition).visit_near(from, range, [&](std::uint32_t /*index*/, Vec3 point) {
        is_found = is_found || passes_near(lane, now, point, def);
        range = is_found ? -unlimited : range;
    });
    return is_found;
}

bool is_of_place(const Kind::Rule::Condition& condition) {
    return condition.def->on == TriggerOn::position || condition.def->on == TriggerOn::target;
}

/// A rule that waits only for times, collisions and signals sleeps until then.
std::uint32_t next_look(const Lane& lane) {
    const Kind::Rule* rule = present_rule(lane);
    const Notes& notes = lane.notes();
    std::uint32_t due = rule != nullptr && rule->conditions.empty() ? 0 : forever;
    for (std::size_t i = 0; rule != nullptr && i < rule->conditions.size(); ++i) {
        const Kind::Rule::Condition& condition = rule->conditions[i];
        const bool is_open = ((notes.met >> i) & 1U) == 0;
        if (is_open && condition.def->on == TriggerOn::time) {
            due = std::min(due, notes.rule_since + std::min(condition.ticks, forever - notes.rule_since));
        }
        due = is_open && is_of_place(condition) ? 0 : due;
    }
    return due;
}

} // namespace

bool is_rule_met(const Lane& lane) {
    const Kind::Rule* rule = present_rule(lane);
    if (rule == nullptr) {
        return false;
    }
    const std::uint32_t all = (1U << rule->conditions.size()) - 1;
    const std::uint32_t met = lane.notes().met & all;
    return met == all || (met != 0 && rule->def->match != TriggerMatch::all);
}

void leave_rule(const Lane& lane, std::uint32_t age) {
    const Kind::Rule& rule = *present_rule(lane);
    Notes& notes = lane.notes();
    bool jumps = rule.def->then == TriggerThen::go_to;
    if (jumps && rule.def->passes > 0) {
        std::uint16_t& passes = notes.passes[rule.counter];
        jumps = passes + 1 < rule.def->passes;
        passes = jumps ? static_cast<std::uint16_t>(passes + 1) : 0; // An outer loop may come back to it.
    }
    const bool goes_on = rule.def->then == TriggerThen::next || rule.def->then == TriggerThen::go_to;
    notes.rule = jumps ? rule.def->to : notes.rule + 1;
    notes.rule = goes_on ? notes.rule : forever;
    notes.rule_since = age;
    notes.met = 0;
    lane.page.script->rule_due[lane.index] = next_look(lane);
}

void watch_rules(Workbench& bench, const Shortlists& shortlists, Page& page) {
    const std::uint32_t next = bench.stage.clock.now() + 1;
    const auto is_due = [&](std::uint32_t index) {
        return next - page.born[index] >= page.script->rule_due[index];
    };
    std::uint32_t due = 0;
    for (std::uint32_t index = 0; index < page.count; ++index) { // The compiler does this in vectors.
        due += is_due(index) ? 1 : 0;
    }
    for (std::uint32_t index = 0; due > 0; ++index) {
        if (!is_due(index)) {
            continue;
        }
        --due;
        const Lane lane{page, index};
        note_conditions(lane, [&](const Kind::Rule::Condition& condition) {
            return condition.def->on == TriggerOn::time
                       ? lane.age(next) - lane.notes().rule_since >= condition.ticks
                       : is_of_place(condition) && !page.kind->waits &&
                             is_near(bench.stage, shortlists, lane, condition);
        });
        if (is_rule_met(lane)) {
            bench.incidents.add(lane, Incident::Type::trigger, at_step_end);
        } else {
            page.script->rule_due[index] = next_look(lane);
        }
    }
}

} // namespace riposte
