#include "world/world.hpp"

namespace riposte::godot {
namespace {

std::string name_among(const std::map<DefId, std::string>& names, DefId id) {
    const auto found = names.find(id);
    return found != names.end() ? found->second : std::to_string(id);
}

void learn_cue(std::map<DefId, std::string>& names, const Ref& cue) {
    if (!cue.name.empty()) {
        names.try_emplace(cue.id, cue.name);
    }
}

} // namespace

void WorldNode::learn_names(const std::optional<std::vector<RowAddress>>& changes) {
    const Catalog& catalog = world_->catalog();
    if (changes) {
        for (const RowAddress& row : *changes) {
            if (const BulletDef* def = row.table == "bullet" ? catalog.bullet(row.id) : nullptr) {
                learn_names_in(*def);
            }
        }
        return;
    }
    cue_names_.clear();
    move_names_.clear();
    for (const BulletDef& def : catalog.content().bullets) {
        learn_names_in(def);
    }
    for (const ClipDef& clip : catalog.base().clips) {
        for (const Window& window : clip.windows) {
            learn_cue(cue_names_, window.cue);
        }
    }
    for (const MoveSetDef& set : catalog.base().move_sets) {
        for (const Move& move : set.moves) {
            move_names_.try_emplace(id_from_name(move.name), move.name);
        }
    }
}

void WorldNode::learn_names_in(const BulletDef& def) {
    const auto learn_group = [&](const std::string& name) {
        if (!name.empty()) {
            groups_.try_emplace(name);
        }
    };
    for (const Ref* cue : {&def.cue.flight, &def.cue.hit, &def.cue.repelled, &def.spawning.cue,
                           &def.spawned.cue, &def.shooting.cue, &def.removal.cue}) {
        learn_cue(cue_names_, *cue);
    }
    learn_group(def.homing.group);
    learn_group(def.bounce.group);
    for (const TriggerRule& rule : def.triggers) {
        for (const TriggerCondition& condition : rule.when) {
            learn_group(condition.group);
        }
    }
}

std::string WorldNode::cue_name(DefId cue) const {
    return name_among(cue_names_, cue);
}

std::string WorldNode::move_name(DefId move) const {
    return name_among(move_names_, move);
}

Variant WorldNode::collider_of(const HitEvent& hit) const {
    const Variant* part = installed_.node_of(hit.mesh, hit.shape);
    const Variant node = part != nullptr ? *part : node_of(hit.victim);
    return node.is_object() ? node : Variant();
}

Variant WorldNode::hits() {
    const std::vector<HitEvent>& events = world().events().hits;
    const auto column = [&](auto value_of) {
        std::vector<decltype(value_of(events.front()))> values(events.size());
        std::ranges::transform(events, values.begin(), value_of);
        return values;
    };
    // Many hits share few colliders, and each Variant costs far more than a number.
    std::vector<Variant> colliders;
    std::map<std::pair<BodyId, const Variant*>, std::int32_t> indices;
    const auto index_of = [&](const HitEvent& hit) {
        const Variant* part = installed_.node_of(hit.mesh, hit.shape);
        const auto [place, is_new] =
            indices.try_emplace({hit.victim, part}, static_cast<std::int32_t>(colliders.size()));
        if (is_new) {
            colliders.push_back(collider_of(hit));
        }
        return place->second;
    };
    const std::vector<std::int32_t> collider_indices = column(index_of);
    return Variant::dictionary(
        {{"bullets", column([](const HitEvent& hit) { return number_of(hit.bullet); })},
         {"positions", space_.points_out(column([](const HitEvent& hit) { return hit.point; }))},
         {"normals", Space{space_.planar}.points_out(column([](const HitEvent& hit) { return hit.normal; }))},
         {"damages", column([](const HitEvent& hit) { return hit.damage.total(); })},
         {"collider_indices", collider_indices},
         {"colliders", Variant::array(colliders)}});
}

void WorldNode::tell_hits(Signals& signals) {
    const bool tells_each = is_heard("bullet_hit"_n);
    for (const HitEvent& hit : world_->events().hits) {
        if (tells_each) {
            signals.add(*this, "bullet_hit"_n,
                        {number_of(hit.bullet), collider_of(hit), space_.point_out(hit.point),
                         space_.direction_out(hit.normal), hit.damage.total()});
        }
        if (Member* member = hit.victim ? member_of(hit.victim) : nullptr) {
            member->on_hit(hit, signals);
        }
    }
    if (is_heard("bullets_hit"_n)) {
        signals.add(*this, "bullets_hit"_n, {hits()});
    }
}

void WorldNode::tell(Signals& signals) {
    const Events& events = world_->events();
    const auto tell_each = [&](const Name& signal, const auto& list, auto tell_one) {
        if (!list.empty() && is_heard(signal)) {
            for (const auto& event : list) {
                tell_one(event, [&](std::initializer_list<Variant> arguments) {
                    signals.add(*this, signal, arguments);
                });
            }
        }
    };
    for (const GrazeEvent& graze : events.grazes) {
        if (Member* member = member_of(graze.body)) {
            member->on_graze(graze, signals);
        }
    }
    if (!events.hits.empty()) {
        tell_hits(signals);
    }
    for (const StrikeEvent& strike : events.strikes) {
        for (const BodyId body : {strike.attacker, strike.victim}) {
            if (Member* member = member_of(body)) {
                member->on_strike(strike, signals);
            }
        }
    }
    for (const FighterEvent& event : events.fighters) {
        if (Member* member = member_of(event.fighter)) {
            member->on_fighter_event(event, signals);
        }
    }
    tell_each("bullet_bounced"_n, events.bounces, [&](const BounceEvent& bounce, auto add) {
        add({number_of(bounce.bullet), space_.point_out(bounce.point), space_.direction_out(bounce.normal)});
    });
    tell_each("bullet_triggered"_n, events.triggers, [&](const TriggerEvent& trigger, auto add) {
        add({number_of(trigger.bullet), space_.point_out(trigger.position), trigger.rule});
    });
    tell_each("bullet_ended"_n, events.ends, [&](const EndEvent& end, auto add) {
        add({number_of(end.bullet), space_.point_out(end.position), end.reason});
    });
    const bool may_repeat = run_ && is_heard("cue"_n);
    if (may_repeat) {
        fresh_.clear();
        fresh_.add(*world_);
    }
    tell_each("cue"_n, may_repeat ? fresh_.events().cues : events.cues, [&](const CueEvent& cue, auto add) {
        add({cue_name(cue.cue), space_.point_out(cue.position), number_of(cue.bullet)});
    });
}

void WorldNode::declare_signals(Class<WorldNode>& type, const Space& space) {
    const Argument bullet{"bullet", type::integer};
    const Argument position{"position", space.vector_type()};
    const Argument normal{"normal", space.vector_type()};
    type.signal("bullet_hit", "A bullet touched a body or a node of the level.",
                {bullet, {"collider", type::object}, position, normal, {"damage", type::real}});
    type.signal("bullets_hit", "Once for a step that had hits, with what `get_hits` gives.",
                {{"hits", type::dictionary}});
    type.signal("bullet_bounced", "Off a body it is a hit as well.", {bullet, position, normal});
    type.signal("bullet_triggered", "One of its triggers was met.",
                {bullet, position, {"rule", type::integer}});
    type.signal("bullet_ended", "`reason` is one of the `END_` constants.",
                {bullet, position, {"reason", type::integer}});
    type.signal("cue", "A bullet asks for a sound or an effect. A rollback does not repeat it.",
                {{"name", type::string}, position, bullet});
    type.signal("bullets_dropped", "The capacity or the budget refused some.", {{"count", type::integer}});
    type.signal("stepped", "After each step's other signals.");
    type.method({"get_hits",
                 "The last step's hits, as packed arrays: `bullets`, `positions`, `normals`, `damages`, and "
                 "`collider_indices` into the nodes in `colliders`.",
                 {},
                 type::dictionary},
                &WorldNode::hits);

    constexpr std::array reasons{"EXPIRED",  "LEVEL",    "WATER",   "SWAMP",  "CHARACTER", "OBJECT",
                                 "REPELLED", "LAUNCHED", "REMOVED", "CULLED", "TRIGGERED"};
    static_assert(reasons.size() == static_cast<std::size_t>(EndReason::triggered) + 1);
    for (const char* const& reason : reasons) {
        type.constant("EndReason", std::string("END_") + reason, &reason - reasons.data(), "");
    }
}

} // namespace riposte::godot
