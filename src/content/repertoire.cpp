#include "content/repertoire.hpp"

#include "content/lookup.hpp"
#include "content/names.hpp"

#include <riposte/limits.hpp>

#include <map>

namespace riposte {
namespace {

using IndexByName = std::map<std::string, std::uint32_t>;

std::vector<const MoveSetDef*> sets_of(const Catalog& catalog, const FighterDef& fighter) {
    std::vector<const MoveSetDef*> sets;
    for (const DefId first : {weapon_of(catalog, fighter.right).moves.id,
                              weapon_of(catalog, fighter.left).left_moves.id, fighter.moves.id}) {
        for (const MoveSetDef* set : lineage_of(catalog, first)) {
            std::erase(sets, set);
            sets.push_back(set);
        }
    }
    return sets;
}

WindowData look_up(const Catalog& catalog, const FighterDef& fighter, const WeaponDef& weapon,
                   const Window& window) {
    const ActionDef* behavior = behavior_of(catalog, fighter.behaviors, window.judge);
    behavior = behavior != nullptr ? behavior : behavior_of(catalog, weapon.behaviors, window.judge);
    const auto own_or_judged = [&](const auto& source) {
        return WindowData{.window = &window,
                          .behavior = behavior,
                          .attack = catalog.attack(source.attack.id, fighter.side),
                          .bullet = source.bullet.id,
                          .status = catalog.row<StatusDef>(source.status.id),
                          .stamina = source.stamina};
    };
    WindowData data = behavior != nullptr ? own_or_judged(*behavior) : own_or_judged(window);
    data.fp = behavior != nullptr ? behavior->fp : 0.0F;
    data.stamina *= catalog.rules().weapon_scales_stamina_cost ? weapon.stamina_rate : 1.0F;
    data.stamina = window.type == WindowType::guard ? 0.0F : data.stamina;
    return data;
}

Result<MoveData> look_up(const Catalog& catalog, const FighterDef& fighter, const MoveSetDef& set,
                         const Move& move) {
    const auto* clip = catalog.row<ClipDef>(move.clip.id);
    if (clip == nullptr) {
        return fail(row_place("move_set", set) + ", " + item_place("moves", &move - set.moves.data()) +
                        ".clip",
                    "the move '" + move.name + "' has no clip", "give it the name or the id of one");
    }
    MoveData data{.move = &move,
                  .set = &set,
                  .clip = clip,
                  .duration = duration_of(*clip, catalog.row<ClipDef>(clip->poses_from.id)),
                  .stamina = move.stamina};
    const WeaponDef& weapon = weapon_of(catalog, held_in(hand_of(move, fighter), fighter));
    for (const Window& window : clip->windows) {
        if (window.start <= data.duration) {
            WindowData& added = data.windows.emplace_back(look_up(catalog, fighter, weapon, window));
            added.end = std::min(window.end, data.duration);
            data.stamina += added.stamina;
        }
    }
    return data;
}

void add_links(Repertoire& all, const Transition& transition, std::uint32_t to) {
    for (std::size_t i = 0; i < all.moves.size(); ++i) {
        const Move& move = *all.moves[i].move;
        if (transition.from.empty() || std::ranges::any_of(transition.from, [&](const std::string& name) {
                return same_name(name, move.name) || same_name(name, move.group);
            })) {
            all.links[i].push_back({&transition, to});
        }
    }
}

/// Baking has made sure that every name is in the index.
void connect(Repertoire& all, std::span<const MoveSetDef* const> sets, const IndexByName& index) {
    all.links.resize(all.moves.size());
    for (const MoveSetDef* set : sets) {
        for (const Transition& transition : set->transitions) {
            add_links(all, transition, index.at(fold_name(transition.to)));
        }
        for (const Answer& answer : set->answers) {
            all.answers.push_back({&answer, index.at(fold_name(answer.move))});
        }
    }
    for (std::vector<Repertoire::Link>& links : all.links) {
        std::ranges::stable_partition(
            links, [](const Repertoire::Link& link) { return link.transition->press != Button::none; });
    }
    for (const MoveData& data : all.moves) {
        all.next.push_back(data.move->next.empty() ? all.idle : index.at(fold_name(data.move->next)));
    }
}

void reach(const Repertoire& all, Grip barred, std::uint32_t move, std::vector<bool>& reached) {
    if (reached[move]) {
        return;
    }
    reached[move] = true;
    reach(all, barred, all.next[move], reached);
    for (const Repertoire::Link& link : all.links[move]) {
        if (link.transition->grip != barred) {
            reach(all, barred, link.to, reached);
        }
    }
}

void mark_two_handed(Repertoire& all) {
    std::vector<bool> with_one(all.moves.size());
    std::vector<bool> with_two(all.moves.size());
    reach(all, Grip::two_handed, all.idle, with_one);
    reach(all, Grip::one_handed, all.idle, with_two);
    for (std::size_t i = 0; i < all.moves.size(); ++i) {
        all.moves[i].is_two_handed = with_two[i] && !with_one[i];
    }
}

} // namespace

float duration_of(const ClipDef& clip, const ClipDef* lender) {
    if (clip.duration > 0.0F) {
        return clip.duration;
    }
    float last = lender != nullptr ? duration_of(*lender, nullptr) : 0.0F;
    for (const Window& window : clip.windows) {
        last = std::max(last, window.end <= limits::clip_seconds ? window.end : window.start);
    }
    for (const Track& track : clip.tracks) {
        last = std::max(last, track.times.empty() ? 0.0F : track.times.back());
    }
    return std::max(last, clip.root.times.empty() ? 0.0F : clip.root.times.back());
}

const ActionDef* behavior_of(const Catalog& catalog, std::span<const std::int32_t> blocks,
                             std::int32_t judge) {
    for (const std::int32_t first : judge >= 0 ? blocks : blocks.first(0)) {
        if (const ActionDef* found = find_by_id(catalog.base().behaviors, first + judge)) {
            return found;
        }
    }
    return nullptr;
}

std::vector<const MoveSetDef*> lineage_of(const Catalog& catalog, DefId set) {
    std::vector<const MoveSetDef*> sets;
    for (const auto* next = catalog.row<MoveSetDef>(set);
         next != nullptr && sets.size() <= most_bases + 1 && std::ranges::find(sets, next) == sets.end();
         next = catalog.row<MoveSetDef>(next->base.id)) {
        sets.push_back(next);
    }
    return sets;
}

const WeaponDef& weapon_of(const Catalog& catalog, const FighterDef::Held& held) {
    static const WeaponDef empty_hand;
    const auto* weapon = catalog.row<WeaponDef>(held.weapon.id);
    return weapon != nullptr ? *weapon : empty_hand;
}

Result<Repertoire> Repertoire::of(const Catalog& catalog, const FighterDef& fighter) {
    const std::vector<const MoveSetDef*> sets = sets_of(catalog, fighter);
    Repertoire all;
    IndexByName index;
    for (const MoveSetDef* set : sets) {
        for (const Move& move : set->moves) {
            if (!index.emplace(fold_name(move.name), all.moves.size()).second) {
                continue;
            }
            Result<MoveData> data = look_up(catalog, fighter, *set, move);
            if (!data) {
                return tl::unexpected(data.error());
            }
            all.moves.push_back(std::move(*data));
        }
    }
    if (!index.contains("idle")) {
        return fail(row_place("fighter", fighter) + ", moves",
                    "none of its move sets has a move named 'idle'",
                    "add one: fighters begin in it and return to it");
    }
    all.idle = index.at("idle");
    connect(all, sets, index);
    mark_two_handed(all);
    return all;
}

Result<std::vector<MoveData>> moves_of(const Catalog& catalog, const FighterDef& fighter) {
    return Repertoire::of(catalog, fighter).map([](Repertoire all) { return std::move(all.moves); });
}

} // namespace riposte
