#include "bullets/flight/shortlists.hpp"

namespace riposte {

void Shortlists::gather(const Workbench& bench) {
    ++round_;
    for (const Pool::Group* group : bench.pool.live_groups()) {
        const Kind& kind = group->kind;
        if (const HomingPick pick = kind.source->homing.pick; kind.picks && pick <= HomingPick::random) {
            gather(bench, kind, key_of(kind), pick != HomingPick::random);
        }
        if (kind.is_orb) {
            bench.stage.bodies.prepare_search();
        }
        for (const Kind::Rule& rule : kind.triggers) {
            for (const Kind::Rule::Condition& condition : rule.conditions) {
                if (condition.def->on == TriggerOn::target && condition.name != no_def) {
                    gather(bench, kind, key_of(condition), true);
                }
            }
        }
    }
    constexpr std::uint64_t rounds_kept = 3600; // So that one which is soon wanted again has its memory.
    std::erase_if(lists_, [&](const auto& entry) { return round_ - entry.second.round_ > rounds_kept; });
}

void Shortlists::gather(const Workbench& bench, const Kind& kind, Key key, bool needs_tree) {
    Shortlist& list = lists_[key];
    const auto add = [&](const Goal& goal) {
        Box& place = list.places_.emplace_back();
        if (const std::optional<Vec3> at = position_of(goal, bench.stage)) {
            place.add(counted(*at, key.axis));
            list.present_.push_back(static_cast<std::uint32_t>(list.places_.size() - 1));
        }
    };
    if (std::exchange(list.round_, round_) != round_) {
        list.places_.clear();
        list.present_.clear();
        list.has_tree_ = false;
        if (key.group != no_def) {
            std::ranges::for_each(bench.field.members(key.group), add);
        } else {
            std::ranges::for_each(kind.source->homing.points,
                                  [&](Vec3 point) { add({point_target, point}); });
        }
    }
    if (needs_tree && !std::exchange(list.has_tree_, true)) {
        list.tree_.build(list.places_);
    }
}

} // namespace riposte
