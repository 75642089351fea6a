#include "objects.hpp"

#include <riposte/limits.hpp>

namespace riposte::c {
namespace {

static_assert(RIPOSTE_BUTTON_LIGHT == bit(Button::light) && RIPOSTE_BUTTON_ITEM == bit(Button::item) &&
              RIPOSTE_WINDOW_CUE == 1 << number(WindowType::cue) &&
              std::extent_v<decltype(RiposteFighterState::build_up)> == ailment_count);

[[noreturn]] void refuse_fighter(const World& world, RiposteBodyId fighter, const char* cause = not_finite) {
    const auto id = id_from<BodyId>(fighter);
    if (world.body_pose(id) && !world.fighter(id)) {
        refuse(RIPOSTE_ERROR_STALE, {"body " + std::to_string(fighter), "it is no fighter"});
    }
    refuse_change("fighter", fighter, world.fighter(id).has_value(), cause);
}

FighterState need_fighter(const World& world, RiposteBodyId fighter) {
    const std::optional<FighterState> state = world.fighter(id_from<BodyId>(fighter));
    if (!state) {
        refuse_fighter(world, fighter);
    }
    return *state;
}

World& world_with_status(RiposteWorld* handle, RiposteBodyId fighter, DefId status) {
    World& world = use(handle).world;
    need_fighter(world, fighter);
    need_row(world.catalog().row<StatusDef>(status), "status", status);
    return world;
}

void need_opponent(const World& world, DefId opponent) {
    if (opponent != no_def) {
        need_row(world.catalog().row<OpponentDef>(opponent), "opponent", opponent);
    }
}

RiposteVitals vitals_for_c(const Vitals& vitals) {
    return {vitals.hp, vitals.fp, vitals.stamina};
}

RiposteFighterState state_for_c(const FighterState& state, RiposteWorld& texts) {
    RiposteFighterState given{.fighter = state.fighter,
                              .pose = to_c(state.pose),
                              .vitals = vitals_for_c(state.vitals),
                              .most = vitals_for_c(state.most),
                              .toughness = state.toughness,
                              .super_armour = state.super_armour,
                              .move = texts.move.assign(state.move).c_str(),
                              .clip = state.clip,
                              .time = state.time,
                              .open_windows = state.open_windows,
                              .hit_stop = state.hit_stop,
                              .buffered = bit(state.buffered),
                              .is_free = state.is_free,
                              .is_two_handed = state.is_two_handed,
                              .is_on_ground = state.is_on_ground,
                              .target = to_c(state.target),
                              .plan = state.plan ? texts.plan.assign(*state.plan).c_str() : nullptr};
    std::ranges::copy(state.build_up, given.build_up);
    return given;
}

RiposteFigure figure_for_c(RiposteWorld::Figure& buffers) {
    const Figure& drawn = buffers.drawn;
    const auto shape_of = [](const PlacedHitShape& placed) { return to_c(placed.shape); };
    return {.bones = fill_to_c(buffers.bones, drawn.bones).data(),
            .bone_count = drawn.bones.size(),
            .capsules = fill_to_c(buffers.capsules, drawn.capsules).data(),
            .capsule_count = drawn.capsules.size(),
            .grips = {to_c(drawn.grips[0]), to_c(drawn.grips[1])},
            .points = {fill_to_c(buffers.points[0], drawn.points[0]).data(),
                       fill_to_c(buffers.points[1], drawn.points[1]).data()},
            .point_counts = {drawn.points[0].size(), drawn.points[1].size()},
            .hit_shapes = fill(buffers.hit_shapes, drawn.hit_shapes, shape_of).data(),
            .hit_shape_count = drawn.hit_shapes.size()};
}

} // namespace
} // namespace riposte::c

using namespace riposte;
using namespace riposte::c;

RiposteStatus riposte_fighter_add(RiposteWorld* world, const RiposteFighterSpawn* spawn,
                                  RiposteBodyId* fighter) {
    return call(__func__, [&] {
        World& in = use(world).world;
        RiposteBodyId& output = need(fighter, "fighter");
        const RiposteFighterSpawn& given = need(spawn, "spawn");
        const DefId opponent = value_or(given.opponent, no_def);
        need_row(in.catalog().row<FighterDef>(given.fighter), "fighter", given.fighter);
        need_opponent(in, opponent);
        output =
            to_c(value_of(in.add_fighter({.fighter = given.fighter,
                                          .position = from_c(given.position),
                                          .facing = unless_zero(from_c(given.facing), FighterSpawn{}.facing),
                                          .team = given.team,
                                          .layers = unless_zero(given.layers, 1U),
                                          .opponent = opponent,
                                          .user_data = given.user_data})));
    });
}

RiposteStatus riposte_fighter_set_input(RiposteWorld* world, RiposteBodyId fighter,
                                        const RiposteInput* input) {
    return call(__func__, [&] {
        World& in = use(world).world;
        const auto& [stick, held, pressed, target, spell] = need(input, "input");
        if (!in.set_input(id_from<BodyId>(fighter),
                          {from_c(stick), held, pressed, id_from<BodyId>(target), spell})) {
            refuse_fighter(in, fighter);
        }
    });
}

RiposteStatus riposte_fighter_set_opponent(RiposteWorld* world, RiposteBodyId fighter,
                                           RiposteDefId opponent) {
    return call(__func__, [&] {
        World& in = use(world).world;
        need_opponent(in, opponent);
        if (!in.set_opponent(id_from<BodyId>(fighter), opponent)) {
            refuse_fighter(in, fighter);
        }
    });
}

RiposteStatus riposte_fighter_pose_bones(RiposteWorld* world, RiposteBodyId fighter, const RipostePose* bones,
                                         size_t count) {
    return call(__func__, [&] {
        RiposteWorld& self = use(world);
        const std::span poses = fill_from_c(self.bones, need_array(bones, count, "bones", limits::bones));
        if (!self.world.pose_fighter(id_from<BodyId>(fighter), poses)) {
            refuse_fighter(self.world, fighter, "it has another number of bones, or a pose is out of range");
        }
    });
}

RiposteStatus riposte_fighter_set_vitals(RiposteWorld* world, RiposteBodyId fighter,
                                         const RiposteVitals* vitals) {
    return call(__func__, [&] {
        World& in = use(world).world;
        const auto [hp, fp, stamina] = need(vitals, "vitals");
        if (!in.set_vitals(id_from<BodyId>(fighter), {hp, fp, stamina})) {
            refuse_fighter(in, fighter);
        }
    });
}

RiposteStatus riposte_fighter_add_status(RiposteWorld* world, RiposteBodyId fighter, RiposteDefId status) {
    return call(__func__, [&] {
        world_with_status(world, fighter, status).add_status(id_from<BodyId>(fighter), status);
    });
}

RiposteStatus riposte_fighter_remove_status(RiposteWorld* world, RiposteBodyId fighter, RiposteDefId status) {
    return call(__func__, [&] {
        world_with_status(world, fighter, status).remove_status(id_from<BodyId>(fighter), status);
    });
}

RiposteStatus riposte_fighter_has_status(RiposteWorld* world, RiposteBodyId fighter, RiposteDefId status,
                                         bool* has) {
    return call(__func__, [&] {
        need(has, "has") =
            world_with_status(world, fighter, status).has_status(id_from<BodyId>(fighter), status);
    });
}

RiposteStatus riposte_fighter_state(RiposteWorld* world, RiposteBodyId fighter, RiposteFighterState* state) {
    return call(__func__, [&] {
        RiposteWorld& self = use(world);
        need(state, "state") = state_for_c(need_fighter(self.world, fighter), self);
    });
}

RiposteStatus riposte_fighter_figure(RiposteWorld* world, RiposteBodyId fighter, RiposteFigure* figure) {
    return call(__func__, [&] {
        RiposteWorld& self = use(world);
        if (!self.world.figure(id_from<BodyId>(fighter), self.figure.drawn)) {
            refuse_fighter(self.world, fighter);
        }
        need(figure, "figure") = figure_for_c(self.figure);
    });
}

RiposteStatus riposte_fighter_nearest_enemy(RiposteWorld* world, RiposteBodyId fighter, float range,
                                            RiposteBodyId* enemy) {
    return call(__func__, [&] {
        World& in = use(world).world;
        need_fighter(in, fighter);
        need(enemy, "enemy") = to_c(in.nearest_enemy(id_from<BodyId>(fighter), range));
    });
}
