#include "model/subject.hpp"

#include "output/terminal.hpp"
#include "range/range.hpp"

#include <set>

namespace riposte::studio {
namespace {

using formats::Scene;
using formats::Script;
using Kind = Subject::Kind;

constexpr float longest_shot = 10.0F; // Seconds.
constexpr std::int32_t most_bullets = 20'000;
constexpr float sparring_gap = 1.8F;
constexpr Button preview_button = Button::item;

const Move* move_of(const Tables& tables, const Subject& subject) {
    const auto* set = tables.row<MoveSetDef>(subject.row);
    if (set == nullptr) {
        return nullptr;
    }
    const auto found = std::ranges::find(set->moves, subject.name, &Move::name);
    return found != set->moves.end() ? &*found : nullptr;
}

std::optional<Subject> own_subject(const Tables& tables, RowKey row) {
    const auto* action = tables.row<ActionDef>(row);
    if (row.table == "bullet" || row.table == "pattern" ||
        (action != nullptr && action->bullet.id != no_def)) {
        return Subject{Kind::shot, row};
    }
    if (row.table == "effect" || row.table == "particle_system") {
        return Subject{Kind::effect, row};
    }
    const auto* fighter = tables.row<FighterDef>(row);
    if ((fighter != nullptr && fighter->skeleton) || row.table == "weapon" || row.table == "opponent") {
        return Subject{Kind::duel, row};
    }
    for (const MoveSetDef& set : tables.content().move_sets) {
        for (const Move& move : set.moves) {
            if (row == RowKey{"clip", move.clip.id} || row == RowKey{"move_set", set.id}) {
                return Subject{Kind::move, {"move_set", set.id}, move.name};
            }
        }
    }
    return std::nullopt;
}

void furnish(Scene& scene, const Setup& setup) {
    constexpr std::array liquids{Liquid::none, Liquid::water, Liquid::swamp, Liquid::none};
    scene.ground = setup.floor != Floor::none;
    scene.liquid = liquids.at(static_cast<std::size_t>(setup.floor));
    if (setup.wall) {
        constexpr Vec3 size(8.0F, cli::range_size::wall_height + cli::range_size::water_depth, 0.2F);
        scene.block.push_back(
            {{0.0F, (size.y / 2) - cli::range_size::water_depth, *setup.wall + (size.z / 2)}, size});
    }
}

/// With no ground, plain bodies stand in for the fighters, who would fall.
Scene shot_scene(const Tables& tables, RowKey row, const Setup& setup) {
    Scene scene{.seconds = longest_shot, .capacity = most_bullets};
    furnish(scene, setup);
    const auto add = [&](const char* name, RowKey kind, Vec3 at, Vec3 facing, std::int32_t team,
                         Script does) {
        if (scene.ground && tables.has(kind)) {
            at.y =
                std::min(at.y, 0.0F) - (scene.liquid != Liquid::none ? cli::range_size::water_depth : 0.0F);
            scene.fighter.push_back({.name = name,
                                     .kind = tables.mention_of(kind),
                                     .position = at,
                                     .facing = facing,
                                     .team = team,
                                     .does = does});
        } else {
            scene.body.push_back({.name = name, .position = at, .team = team});
        }
    };
    add("Shooter", {"fighter", id_from_name("sorcerer")}, Vec3(0.0F), {0, 0, 1}, 1, Script::idle);
    if (setup.target) {
        add("Target", *setup.target, setup.target_at, {0, 0, -1}, 2,
            setup.target_does == Script::guard ? Script::guard : Script::idle);
    }
    Scene::Emitter& emitter =
        scene.emitter.emplace_back(Scene::Emitter{.name = "Muzzle",
                                                  .owner = "Shooter",
                                                  .target = setup.target ? "Target" : "",
                                                  .team = 1,
                                                  .hold = setup.hold});
    if (const auto* action = tables.row<ActionDef>(row)) {
        emitter.side = action->side;
        row = {"bullet", action->bullet.id};
    }
    (row.table == "pattern" ? emitter.pattern : emitter.bullet) = std::to_string(row.id);
    return scene;
}

bool leads_to(const Tables& tables, const Ref& first, DefId set) {
    std::set<DefId> seen;
    for (DefId id = first.id; id != set;) {
        const auto* row = tables.row<MoveSetDef>({"move_set", id});
        if (row == nullptr || !seen.insert(id).second) {
            return false;
        }
        id = row->base.id;
    }
    return true;
}

/// The knight if it has the moves, else any fighter that has, else the knight with a weapon that has.
Scene::Fighter performer_of(const Tables& tables, DefId set) {
    const auto holds = [&](const Ref& weapon) {
        const auto* row = tables.row<WeaponDef>({"weapon", weapon.id});
        return row != nullptr &&
               (leads_to(tables, row->moves, set) || leads_to(tables, row->left_moves, set));
    };
    Scene::Fighter part{.kind = "knight", .moves = tables.mention_of({"move_set", set})};
    for (const WeaponDef& weapon : tables.content().weapons) {
        part = holds(weapon.id)
                   ? Scene::Fighter{.kind = "knight", .weapon = tables.mention_of({"weapon", weapon.id})}
                   : part;
    }
    for (const FighterDef& fighter : tables.content().fighters) {
        if (fighter.skeleton && (leads_to(tables, fighter.moves, set) || holds(fighter.right.weapon) ||
                                 holds(fighter.left.weapon))) {
            part = {.kind = tables.mention_of({"fighter", fighter.id})};
            if (same_name(fighter.name, "knight")) {
                break;
            }
        }
    }
    return part;
}

Scene facing(Scene::Fighter first, Scene::Fighter second, float gap, float seconds, const Setup& setup) {
    first.team = 1;
    second.team = 2;
    second.position.z = gap;
    second.facing.z = -1.0F;
    Scene scene{.seconds = seconds, .fighter = {std::move(first), std::move(second)}};
    furnish(scene, {.wall = setup.wall});
    return scene;
}

/// The fighter holds a button that `open_move` makes lead to the move, and keep it there.
Scene move_scene(const Tables& tables, const Subject& subject, const Move& move, const Setup& setup) {
    const auto* clip = tables.row<ClipDef>({"clip", move.clip.id});
    const float duration =
        clip != nullptr ? duration_of(*clip, tables.row<ClipDef>({"clip", clip->poses_from.id})) : 1.0F;
    Scene::Fighter performer = performer_of(tables, subject.row.id);
    performer.name = "Performer";
    float start = 0.2F;
    if (std::ranges::any_of(
            tables.row<MoveSetDef>(subject.row)->transitions, [&](const Transition& transition) {
                return transition.grip == Grip::two_handed && same_name(transition.to, move.name);
            })) {
        performer.input.push_back({.button = Button::grip});
        start = 0.8F;
    }
    performer.input.push_back(
        {.at = start, .hold = std::max(duration - 0.05F, 0.0F), .button = preview_button});
    return facing(performer, {.name = "Partner", .kind = "knight", .does = setup.target_does}, sparring_gap,
                  start + duration + 0.6F, setup);
}

void open_move(Content& content, const Subject& subject) {
    std::vector<Transition>& transitions =
        std::ranges::find(content.move_sets, subject.row.id, &MoveSetDef::id)->transitions;
    transitions.insert(transitions.begin(), {.to = subject.name, .hold = preview_button, .gate = Gate::none});
}

Scene duel_scene(const Tables& tables, RowKey row, const Setup& setup) {
    Scene::Fighter first{.name = tables.label(row), .kind = "knight", .does = Script::fight};
    if (const auto* fighter = tables.row<FighterDef>(row)) {
        first.kind = tables.mention_of(row);
        first.does = fighter->opponent ? Script::fight : Script::idle;
    } else {
        (row.table == "weapon" ? first.weapon : first.opponent) = tables.mention_of(row);
    }
    return facing(first, {.name = "Challenger", .kind = "knight", .does = Script::fight}, 4.0F, 60.0F, setup);
}

std::vector<Scene::Fighter> foes_of(Foe foe) {
    const auto foe_at = [](std::string name, const char* kind, Vec3 at, const char* opponent) {
        return Scene::Fighter{.name = std::move(name),
                              .kind = kind,
                              .position = at,
                              .facing = {0, 0, -1},
                              .team = 2,
                              .does = *opponent == '\0' ? Script::fight : Script::idle,
                              .opponent = opponent};
    };
    constexpr std::array practice{"practice idle", "practice guard", "practice attack", "practice parry"};
    switch (foe) {
    case Foe::hollows:
        return {foe_at("Hollow 1", "hollow", {0, 0, 7}, ""), foe_at("Hollow 2", "hollow", {-4, 0, 9}, ""),
                foe_at("Hollow 3", "hollow", {5, 0, 10}, "")};
    case Foe::boss:
        return {foe_at("Boss", "boss", {0, 0, 9}, "")};
    case Foe::knight:
        return {foe_at("Duellist", "knight", {0, 0, 7}, "")};
    default:
        return {foe_at("Practice target", "knight", {0, 0, sparring_gap},
                       practice.at(static_cast<std::size_t>(foe)))};
    }
}

/// A courtyard with pillars, and a narrow lane along one side where a wide swing meets a wall.
Scene arena_scene(const Tables& tables, const Setup& setup) {
    Scene scene{.seconds = 0.0F, .replay = {.hash = "unknown"}};
    scene.block = {{{0, 1.25F, 13}, {20.6F, 2.5F, 0.6F}},
                   {{0, 1.25F, -7}, {20.6F, 2.5F, 0.6F}},
                   {{10, 1.25F, 3}, {0.6F, 2.5F, 19.4F}},
                   {{-10, 1.25F, 3}, {0.6F, 2.5F, 19.4F}},
                   {{7.6F, 1.25F, 2}, {0.4F, 2.5F, 8}},
                   {{-5, 2, 5}, {1, 4, 1}},
                   {{3.5F, 2, 7}, {1, 4, 1}}};
    Scene::Fighter player{.name = "You",
                          .kind = tables.has(setup.player) ? tables.mention_of(setup.player) : "knight",
                          .team = 1,
                          .controls = {{}}};
    for (const RowKey spell : setup.spells) {
        if (tables.has(spell)) {
            player.spells.push_back(tables.mention_of(spell));
        }
    }
    const auto* kind = tables.row<FighterDef>(setup.player);
    if (kind != nullptr && kind->moves.id == id_from_name("body") && kind->side == Side::player) {
        player.moves = "staff"; // The same moves, and one that casts.
    }
    scene.fighter = foes_of(setup.foe);
    scene.fighter.insert(scene.fighter.begin(), player);
    return scene;
}

Result<Scene> scene_for(const Document& document, const Subject& subject, const Setup& setup) {
    const Tables& tables = document.tables();
    if (subject.kind == Kind::arena) {
        return arena_scene(tables, setup);
    }
    if (const SceneFile* file = scene_of(document, subject)) {
        return file->scene;
    }
    if (const Move* move = move_of(tables, subject)) {
        return move_scene(tables, subject, *move, setup);
    }
    if (!tables.has(subject.row) || subject.kind == Kind::move) {
        return fail("", "what was playing is no longer in the files", "choose something else");
    }
    if (subject.kind == Kind::effect) {
        Scene scene;
        furnish(scene, setup);
        return scene;
    }
    return subject.kind == Kind::shot ? shot_scene(tables, subject.row, setup)
                                      : duel_scene(tables, subject.row, setup);
}

/// An attached effect points ahead, as from a muzzle, and a free one up.
EffectStart start_of(RowKey row, const Setup& setup) {
    return {.effect = row.table == "effect" ? row.id : no_def,
            .system = row.table == "effect" ? no_def : row.id,
            .placement = {.position = {0.0F, setup.attached ? cli::range_size::muzzle_height : 0.5F, 0.0F},
                          .direction = setup.attached ? Vec3(0, 0, 1) : Vec3(0, 1, 0)},
            .attached = setup.attached};
}

} // namespace

std::optional<Subject> subject_for(const Tables& tables, RowKey row) {
    constexpr std::size_t most_tries = 32;
    std::vector<RowKey> rows{row};
    for (std::size_t i = 0; i < std::min(rows.size(), most_tries); ++i) {
        if (std::optional<Subject> subject = own_subject(tables, rows[i])) {
            return subject;
        }
        std::ranges::transform(tables.links_to(rows[i]), std::back_inserter(rows), &Link::row);
    }
    return std::nullopt;
}

RowKey heart_of(const Tables& tables, const Subject& subject) {
    RowKey heart = subject.row;
    if (const auto* action = tables.row<ActionDef>(heart)) {
        heart = {"bullet", action->bullet.id};
    } else if (const Move* move = move_of(tables, subject)) {
        heart = {"clip", move->clip.id};
    }
    return tables.has(heart) ? heart : subject.row;
}

Subject subject_of(const SceneFile& file) {
    return {.kind = Kind::scene, .name = file.path.empty() ? file.name : file.path.string()};
}

const SceneFile* scene_of(const Document& document, const Subject& subject) {
    const std::vector<SceneFile>& scenes = document.library().scenes;
    const auto found = std::ranges::find(scenes, subject, subject_of);
    return found != scenes.end() ? &*found : nullptr;
}

std::string title_of(const Document& document, const Subject& subject) {
    if (const SceneFile* file = scene_of(document, subject)) {
        return cli::printable(file->name);
    }
    if (subject.kind == Kind::arena) {
        return "Arena";
    }
    return subject.name.empty() ? document.tables().label(subject.row) : cli::printable(subject.name);
}

Result<Staging> stage(Document& document, const Subject& subject, const Setup& setup, RowKey inspected) {
    Result<Scene> scene = scene_for(document, subject, setup);
    if (!scene) {
        return tl::unexpected(scene.error());
    }
    if (subject.kind == Kind::scene) {
        cli::give_kinds(*scene, document.library().sources);
    }
    Scene by_id = *scene;
    std::vector<RowKey> roots{subject.row, inspected};
    for (const cli::Mention& mention : cli::mentions_in(by_id)) {
        const Result<RowKey> row = document.provide({mention.table, *mention.row});
        if (!row) {
            return fail(mention.place, row.error().cause, row.error().fix);
        }
        *mention.row = std::to_string(roots.emplace_back(*row).id);
    }
    Content content = document.tables().needed_by(std::move(roots));
    if (subject.kind == Kind::move) {
        open_move(content, subject);
    }
    return bake(std::move(content))
        .and_then([&](const Catalog& catalog) { return cli::cast_from(by_id, catalog); })
        .map([&](cli::Cast cast) {
            return Staging{std::move(*scene), std::move(cast),
                           subject.kind == Kind::effect ? std::optional(start_of(subject.row, setup))
                                                        : std::nullopt};
        });
}

} // namespace riposte::studio
