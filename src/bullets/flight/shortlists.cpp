#include "bullets/flight/shortlists.hpp"

namespace riposte {

void Shortlists::gather(const Workbench& bench) {
    ++round_;
    for (const Pool::Group* group : bench.pool.live_groups()) {
        const Kind& kind = group->kind;
        if (kind.picks && kind.source->homing.pick < HomingPick::random) {
            gather(bench, kind, key_of(kind));
        }
        if (kind.is_orb) {
            bench.stage.bodies.prepare_search();
        }
        for (const Kind::Rule& rule : kind.triggers) {
            for (const Kind::Rule::Condition& condition : rule.conditions) {
                if (condition.def->on == TriggerOn::target && condition.name != no_def) {
                    gather(bench, kind, key_of(condition));
                }
            }
        }
    }
    constexpr std::uint64_t rounds_kept = 3600; // So that one which is soon wanted again has its memory.
    std::erase_if(lists_, [&](const auto& entry) { return round_ - entry.second.round_ > rounds_kept; });
}

void Shortlists::gather(const Workbench& bench, const Kind& kind, Key key) {
    Shortlist& list = lists_[key];
    if (std::exchange(list.round_, round_) == round_) {
        return;
    }
    const auto add = [&](const Goal& goal) {
        const std::optional<Vec3> at = position_of(goal, bench.stage);
        list.places_.push_back(at ? Box{counted(*at, key.axis), counted(*at, key.axis)} : Box{});
    };
    list.places_.clear();
    if (key.group != no_def) {
        std::ranges::for_each(bench.field.members(key.group), add);
    } else {
        std::ranges::for_each(kind.source->homing.points, [&](Vec3 point) { add({point_target, point}); });
    }
    list.tree_.build(list.places_);
}

} // namespace riposte
