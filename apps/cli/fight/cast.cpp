#include "fight/cast.hpp"

namespace riposte::cli {
namespace {

using formats::Scene;

/// The rows to import, each with the place in the scene that asked for it.
class WishList {
public:
    static constexpr std::size_t none = SIZE_MAX;

    std::size_t add(const std::string& table, const std::string& row, std::string place) {
        if (row.empty()) {
            return none;
        }
        const auto [entry, is_new] = indices_.try_emplace({table, row}, wanted_.size());
        if (is_new) {
            wanted_.push_back({table, row});
            places_.push_back(std::move(place));
        }
        return entry->second;
    }

    Result<formats::Selection> select(const formats::Sources& sources, std::vector<Problem>& warnings) const {
        return sources.select(wanted_, warnings).map_error([&](Problem problem) {
            for (std::size_t i = 0; i < wanted_.size() && problem.place.empty(); ++i) {
                const bool is_about_it =
                    problem.cause.ends_with(wanted_[i].table + " '" + wanted_[i].row + "'");
                problem.place = is_about_it ? places_[i] : "";
            }
            return problem;
        });
    }

private:
    std::vector<formats::Wanted> wanted_;
    std::vector<std::string> places_;
    std::map<std::pair<std::string, std::string>, std::size_t> indices_;
};

/// Adds a copy of the fighter that holds the weapon: in the left hand if it has moves only for that.
DefId add_armed(Content& content, const Catalog& catalog, DefId fighter, DefId weapon) {
    FighterDef armed = *catalog.row<FighterDef>(fighter);
    const WeaponDef& held = *catalog.row<WeaponDef>(weapon);
    FighterDef::Held& hand = held.left_moves && !held.moves ? armed.left : armed.right;
    if (hand.weapon.id == weapon) {
        return fighter;
    }
    hand = {weapon, 0, hand.socket};
    armed.name = (armed.name.empty() ? std::to_string(fighter) : armed.name) + " with " +
                 (held.name.empty() ? std::to_string(weapon) : held.name);
    armed.id = id_from_name(armed.name);
    if (std::ranges::count(content.fighters, armed.id, &FighterDef::id) == 0) {
        content.fighters.push_back(armed);
    }
    return armed.id;
}

/// A folder may hold a file of rules that its user has forgotten.
void note_changed_rules(Cast& cast) {
    std::string changed;
    for (const Field<Rules>& rule : fields<Rules>()) {
        if (rule.get(cast.catalog.rules()) != rule.get(Rules{})) {
            changed.append(changed.empty() ? "" : ", ").append(rule.name);
        }
    }
    if (!changed.empty()) {
        cast.notes.push_back("rules that differ from the defaults: " + changed);
    }
}

} // namespace

Result<Cast> cast_for(const Scene& scene, const formats::Sources& sources) {
    const std::string usual = sources.row("CharaInitParam", "3000") ? "3000" : "knight";
    WishList list;
    std::vector<std::array<std::size_t, 3>> parts;
    for (std::size_t i = 0; i < scene.fighter.size(); ++i) {
        const Scene::Fighter& part = scene.fighter[i];
        parts.push_back(
            {list.add("fighter", part.kind.empty() ? usual : part.kind, scene.place("fighter", i, "kind")),
             list.add("weapon", part.weapon, scene.place("fighter", i, "weapon")),
             list.add("opponent", part.opponent, scene.place("fighter", i, "opponent"))});
    }
    std::vector<Problem> warnings;
    const Result<formats::Selection> chosen = list.select(sources, warnings);
    if (!chosen) {
        return tl::unexpected(chosen.error());
    }

    Cast cast{chosen->catalog, {}, {}, chosen->notes, std::move(warnings)};
    note_changed_rules(cast);
    std::ranges::copy(cast.catalog.warnings(), std::back_inserter(cast.warnings));
    for (std::size_t i = 0; i < scene.emitter.size(); ++i) {
        const Result<DefId> bullet = cast.catalog.find_bullet(scene.emitter[i].bullet);
        if (!bullet) {
            return fail(scene.place("emitter", i, "bullet"), bullet.error().cause, bullet.error().fix);
        }
        cast.bullets.push_back(*bullet);
    }
    std::optional<Content> more;
    for (const auto [fighter, weapon, opponent] : parts) {
        DefId id = chosen->ids[fighter];
        if (weapon != WishList::none) {
            id = add_armed(more ? *more : more.emplace(cast.catalog.content()), cast.catalog, id,
                           chosen->ids[weapon]);
        }
        cast.fighters.push_back(
            {chosen->ids[fighter], id, opponent != WishList::none ? chosen->ids[opponent] : no_def});
    }
    return (more ? bake(std::move(*more)) : cast.catalog).map([&](const Catalog& catalog) {
        cast.catalog = catalog;
        return std::move(cast);
    });
}

} // namespace riposte::cli
