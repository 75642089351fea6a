#pragma once

// A bullet notes which conditions of its present rule have been met. `Resolver` obeys a rule that is.

#include "bullets/flight/shortlists.hpp"

namespace riposte {

/// Null past its last rule.
[[nodiscard]] inline const Kind::Rule* present_rule(const Lane& lane) {
    const std::vector<Kind::Rule>& rules = lane.kind().triggers;
    return !rules.empty() && lane.notes().rule < rules.size() ? &rules[lane.notes().rule] : nullptr;
}

/// Notes the conditions for which `holds(condition)`, and returns whether there was one.
template <class Holds> bool note_conditions(const Lane& lane, Holds holds) {
    const Kind::Rule* rule = present_rule(lane);
    std::uint32_t met = 0;
    for (std::size_t i = 0; rule != nullptr && i < rule->conditions.size(); ++i) {
        met |= holds(rule->conditions[i]) ? 1U << i : 0;
    }
    if (met != 0) {
        lane.notes().met |= met;
    }
    return met != 0;
}

[[nodiscard]] bool is_rule_met(const Lane& lane);
/// Takes a bullet on from the rule that it has just obeyed.
void leave_rule(const Lane& lane, std::uint32_t age);
/// Checks the times and places of a page's rules after flight, and adds an incident for each that is met.
void watch_rules(Workbench& bench, const Shortlists& shortlists, Page& page);

} // namespace riposte
