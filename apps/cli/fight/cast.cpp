#include "fight/cast.hpp"

namespace riposte::cli {
namespace {

using formats::Scene;

/// Imports the rows, and puts their ids in place of their names.
Result<formats::Selection> select(const std::vector<Mention>& mentions, const formats::Sources& sources,
                                  std::vector<Problem>& warnings) {
    std::vector<formats::Wanted> wanted;
    std::map<std::pair<std::string, std::string>, std::size_t> indices;
    for (const Mention& mention : mentions) {
        if (indices.try_emplace({mention.table, *mention.row}, wanted.size()).second) {
            wanted.push_back({mention.table, *mention.row});
        }
    }
    Result<formats::Selection> chosen = sources.select(wanted, warnings);
    for (const Mention& mention : mentions) {
        if (chosen) {
            *mention.row = std::to_string(chosen->ids[indices.at({mention.table, *mention.row})]);
        } else if (Problem& problem = chosen.error();
                   problem.place.empty() &&
                   problem.cause.ends_with(mention.table + " '" + *mention.row + "'")) {
            problem.place = mention.place;
        }
    }
    return chosen;
}

/// Finds a scene's rows in a catalog, and keeps the first failure.
class Finder {
public:
    Finder(const Scene& scene, const Catalog& catalog) : scene_(scene), catalog_(catalog) {}

    /// Null if `name` is empty or wrong.
    template <class Def>
    const Def* row(const std::string& name, std::size_t fighter, std::string_view field) {
        return name.empty() ? nullptr
                            : noted(catalog_.find<Def>(name), scene_.place("fighter", fighter, field))
                                  .value_or(nullptr);
    }
    DefId spell(const std::string& name, std::size_t fighter) {
        return noted(catalog_.find_spell(name), scene_.place("fighter", fighter, "spells"))
            .value_or(ActionDef{})
            .id;
    }
    Cast::Load load(std::size_t index) {
        const Scene::Emitter& emitter = scene_.emitter[index];
        if (emitter.pattern.empty()) {
            return {noted(catalog_.find_bullet(emitter.bullet), scene_.place("emitter", index, "bullet"))
                        .value_or(no_def)};
        }
        const auto pattern =
            noted(catalog_.find<PatternDef>(emitter.pattern), scene_.place("emitter", index, "pattern"));
        return {.pattern = pattern ? (*pattern)->id : no_def};
    }

    Result<> outcome;

private:
    template <class Found> Result<Found> noted(Result<Found> found, const std::string& place) {
        if (!found && outcome) {
            outcome = fail(place, found.error().cause, found.error().fix);
        }
        return found;
    }

    const Scene& scene_;
    const Catalog& catalog_;
};

/// The fighter as its part equips it. If that changes anything, the copy has a name and an id of its own.
FighterDef equipped(const FighterDef& kind, const Scene::Fighter& part, std::size_t index, Finder& find) {
    FighterDef fighter = kind;
    std::string extras;
    const auto mention = [&](DefId id, const std::string& name) {
        extras += (extras.empty() ? " with " : ", ") + (name.empty() ? std::to_string(id) : name);
    };
    if (const auto* weapon = find.row<WeaponDef>(part.weapon, index, "weapon")) {
        // In the left hand if it has moves only for that.
        FighterDef::Held& hand = weapon->left_moves && !weapon->moves ? fighter.left : fighter.right;
        if (hand.weapon.id != weapon->id) {
            hand = {weapon->id, 0, hand.socket};
            mention(weapon->id, weapon->name);
        }
    }
    if (const auto* moves = find.row<MoveSetDef>(part.moves, index, "moves")) {
        fighter.moves = moves->id;
        mention(moves->id, "the moves " + std::to_string(moves->id));
    }
    fighter.spells.resize(part.spells.empty() ? fighter.spells.size() : 0);
    for (const std::string& spell : part.spells) {
        mention(fighter.spells.emplace_back(find.spell(spell, index)).id, "");
    }
    if (!extras.empty()) {
        fighter.name = (kind.name.empty() ? std::to_string(kind.id) : kind.name) + extras;
        fighter.id = id_from_name(fighter.name);
    }
    return fighter;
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

std::vector<Mention> mentions_in(Scene& scene) {
    std::vector<Mention> mentions;
    const auto add = [&](const char* table, std::string& row, const char* list, std::size_t i,
                         const char* field) {
        if (!row.empty()) {
            mentions.push_back({table, &row, scene.place(list, i, field)});
        }
    };
    for (std::size_t i = 0; i < scene.fighter.size(); ++i) {
        Scene::Fighter& part = scene.fighter[i];
        add("fighter", part.kind, "fighter", i, "kind");
        add("weapon", part.weapon, "fighter", i, "weapon");
        add("opponent", part.opponent, "fighter", i, "opponent");
        add("move_set", part.moves, "fighter", i, "moves");
        for (std::string& spell : part.spells) {
            add("spell", spell, "fighter", i, "spells");
        }
    }
    for (std::size_t i = 0; i < scene.emitter.size(); ++i) {
        add("bullet", scene.emitter[i].bullet, "emitter", i, "bullet");
        add("pattern", scene.emitter[i].pattern, "emitter", i, "pattern");
    }
    return mentions;
}

void give_kinds(Scene& scene, const formats::Sources& sources) {
    const std::string usual = sources.row("CharaInitParam", "3000") ? "3000" : "knight";
    for (Scene::Fighter& part : scene.fighter) {
        part.kind = part.kind.empty() ? usual : part.kind;
    }
}

Result<Cast> cast_from(const Scene& scene, const Catalog& catalog) {
    Cast cast{catalog};
    Finder find(scene, catalog);
    std::optional<Content> more;
    for (std::size_t i = 0; i < scene.fighter.size(); ++i) {
        const Scene::Fighter& part = scene.fighter[i];
        const auto* kind = find.row<FighterDef>(part.kind, i, "kind");
        const auto* opponent = find.row<OpponentDef>(part.opponent, i, "opponent");
        if (kind == nullptr) {
            break;
        }
        const FighterDef fighter = equipped(*kind, part, i, find);
        if (fighter.id != kind->id) {
            std::vector<FighterDef>& rows = (more ? *more : more.emplace(catalog.content())).fighters;
            if (std::ranges::count(rows, fighter.id, &FighterDef::id) == 0) {
                rows.push_back(fighter);
            }
        }
        cast.fighters.push_back({kind->id, fighter.id, opponent != nullptr ? opponent->id : no_def});
    }
    for (std::size_t i = 0; i < scene.emitter.size(); ++i) {
        cast.emitters.push_back(find.load(i));
    }
    return find.outcome.and_then([&] { return more ? bake(std::move(*more)) : catalog; })
        .map([&](const Catalog& whole) {
            cast.catalog = whole;
            return std::move(cast);
        });
}

Result<Cast> cast_for(const Scene& scene, const formats::Sources& sources) {
    Scene by_id = scene;
    give_kinds(by_id, sources);
    std::vector<Problem> warnings;
    return select(mentions_in(by_id), sources, warnings).and_then([&](const formats::Selection& chosen) {
        return cast_from(by_id, chosen.catalog).map([&](Cast cast) {
            cast.notes = chosen.notes;
            note_changed_rules(cast);
            cast.warnings = std::move(warnings);
            std::ranges::copy(chosen.catalog.warnings(), std::back_inserter(cast.warnings));
            return cast;
        });
    });
}

} // namespace riposte::cli
