// What a careless host gets: a status and a message, and never a crash.

#include "host.hpp"

#include <cmath>
#include <thread>

namespace riposte::test {
namespace {

template <class T>
constexpr bool is_handle = std::is_same_v<T, RiposteContent*> || std::is_same_v<T, RiposteCatalog*> ||
                           std::is_same_v<T, RiposteMesh*> || std::is_same_v<T, RiposteWorld*> ||
                           std::is_same_v<T, RiposteSnapshot*> || std::is_same_v<T, RiposteEffects*> ||
                           std::is_same_v<T, RiposteCheckpoint*> || std::is_same_v<T, RiposteRow>;

struct Objects {
    CContent content = load({});
    CCatalog catalog{riposte_bake, content};
    CMesh mesh = ground();
    CWorld world{riposte_world_create, catalog, nullptr};
    CSnapshot snapshot{riposte_snapshot_create, nullptr, std::size_t{0}};
    CCheckpoint checkpoint{riposte_checkpoint_create};
    CEffects effects{riposte_effects_create, catalog, nullptr};
};

using Handles = std::tuple<RiposteContent*, RiposteCatalog*, RiposteMesh*, RiposteWorld*, RiposteSnapshot*,
                           RiposteCheckpoint*, RiposteEffects*, RiposteRow>;

Handles handles_of(const Objects& all) {
    const auto rules = get<RiposteRow>(riposte_row_find, all.content, "rules", nullptr);
    return {all.content, all.catalog, all.mesh, all.world, all.snapshot, all.checkpoint, all.effects, rules};
}

/// A handle from `handles`; a pointer to zeros or a null one; or zero.
template <class T> T argument(const Handles& handles, bool points) {
    if constexpr (is_handle<T>) {
        return std::get<T>(handles);
    } else if constexpr (std::is_same_v<T, const char*>) {
        return points ? "rules" : nullptr;
    } else if constexpr (std::is_pointer_v<T>) {
        alignas(16) static std::array<char, 1024> zeros;
        zeros = {};
        return points ? static_cast<T>(static_cast<void*>(zeros.data())) : nullptr;
    } else {
        return {};
    }
}

struct Call {
    std::string name;
    bool takes_handle = false;
    bool takes_pointer = false;
    std::function<RiposteStatus(const Handles&, bool points)> run;
};

template <class Returns, class... Parameters>
void add(std::vector<Call>& calls, std::string_view name, Returns (*function)(Parameters...)) {
    if constexpr (std::is_same_v<Returns, RiposteStatus>) {
        calls.push_back({std::string(name), (is_handle<Parameters> || ...),
                         ((std::is_pointer_v<Parameters> && !is_handle<Parameters>) || ...),
                         [function](const Handles& handles, bool points) {
                             return function(argument<Parameters>(handles, points)...);
                         }});
    }
}

std::vector<Call> all_calls() {
    std::vector<Call> calls;
#define RIPOSTE_CALL(name) add(calls, #name, name);
#include "calls.inc"
    return calls;
}

TEST(CMisuse, EveryCallRefusesANullHandle) {
    const std::vector<Call> calls = all_calls();
    ASSERT_GT(calls.size(), 80U);
    for (const Call& call : calls) {
        if (call.name.ends_with("_destroy")) {
            EXPECT_EQ(call.run({}, true), RIPOSTE_OK) << call.name;
        } else if (call.takes_handle) {
            EXPECT_THAT(call.run({}, true), is_refused(RIPOSTE_ERROR_NULL, call.name + ": ")) << call.name;
        }
    }
}

TEST(CMisuse, EveryCallRefusesADestroyedHandleWhoseSlotIsInUseAgain) {
    const Handles destroyed = handles_of(Objects{});
    const Objects successors;
    for (const Call& call : all_calls()) {
        if (call.takes_handle) {
            EXPECT_THAT(call.run(destroyed, true), is_refused(RIPOSTE_ERROR_STALE, "destroyed")) << call.name;
        }
    }
}

TEST(CMisuse, EveryCallRefusesNullPointersUnlessTheyAreOptional) {
    const Objects objects;
    std::vector<std::string> accepted;
    for (const Call& call : all_calls()) {
        if (call.takes_pointer && call.run(handles_of(objects), false) == RIPOSTE_OK) {
            accepted.push_back(call.name);
        }
    }
    EXPECT_THAT(accepted, testing::UnorderedElementsAre("riposte_row_identity", "riposte_world_step",
                                                        "riposte_world_add_mesh", "riposte_world_sweep",
                                                        "riposte_effects_add_mesh", "riposte_world_set_view",
                                                        "riposte_bullets_clear", "riposte_bullets_launch"));
}

TEST(CMisuse, AHandleOfAnotherTypeis_refused) {
    const Objects objects;
    RiposteCatalog* catalog = objects.catalog;
    EXPECT_THAT(riposte_world_step(reinterpret_cast<RiposteWorld*>(catalog), nullptr),
                is_refused(RIPOSTE_ERROR_STALE, "another type"));
}

TEST(CMisuse, StaleIdsAreToldFromBadValues) {
    const CWorld world(riposte_world_create, pack(), nullptr);
    const RiposteBodyId gone = add_ball(world, {});
    ok(riposte_body_remove(world, gone));
    const RiposteBodyId ball = add_ball(world, {});
    const RipostePose fine{};
    const RipostePose nowhere{{NAN, 0, 0}};
    const RiposteInput input{};
    EXPECT_THAT(riposte_body_move(world, gone, &fine), is_refused(RIPOSTE_ERROR_STALE, "gone"));
    EXPECT_THAT(riposte_body_move(world, ball, &nowhere), is_refused(RIPOSTE_ERROR_INVALID, "out of range"));
    EXPECT_THAT(riposte_fighter_set_input(world, ball, &input),
                is_refused(RIPOSTE_ERROR_STALE, "no fighter"));

    RiposteShot shot{.bullet = 123'456, .muzzle = {.direction = {0, 0, 1}}};
    EXPECT_THAT(riposte_fire(world, &shot, nullptr),
                is_refused(RIPOSTE_ERROR_NOT_FOUND, "riposte_catalog_find"));
    shot.bullet = find("bullet", "Wisp Dart");
    const RiposteBulletId bullet = get<RiposteVolley>(riposte_fire, world, &shot).bullets[0];
    const RiposteSteering wild{.velocity = &nowhere.position};
    EXPECT_THAT(riposte_bullet_steer(world, bullet, &wild), is_refused(RIPOSTE_ERROR_INVALID, "finite"));
    ok(riposte_bullet_remove(world, bullet));
    EXPECT_THAT(riposte_bullet_steer(world, bullet, &wild), is_refused(RIPOSTE_ERROR_STALE, "ended"));
    shot.side = 9;
    EXPECT_THAT(riposte_fire(world, &shot, nullptr), is_refused(RIPOSTE_ERROR_INVALID, "side"));
}

TEST(CMisuse, AWrongCountis_refusedBeforeAnythingIsRead) {
    const CWorld world(riposte_world_create, pack(), nullptr);
    const RiposteShape shape{};
    RiposteBodyId body = 5;
    RiposteBodyDef def{.shapes = &shape, .shape_count = SIZE_MAX};
    EXPECT_THAT(riposte_body_add(world, &def, &body), is_refused(RIPOSTE_ERROR_INVALID, "at most 4096"));
    def = {.shape_count = 1};
    EXPECT_THAT(riposte_body_add(world, &def, &body), is_refused(RIPOSTE_ERROR_NULL, "shapes"));
    EXPECT_EQ(body, 5U);
}

TEST(CMisuse, AHookCannotEnterItsWorldAndWhatItThrowsStaysInside) {
    struct Host {
        RiposteWorld* world = nullptr;
        RiposteStatus destroyed = RIPOSTE_OK;
    } host;
    const auto hook = [](void* user, const RiposteSweep*, RiposteContact*, std::size_t) {
        Host& self = *static_cast<Host*>(user);
        self.destroyed = riposte_world_destroy(self.world);
        throw std::bad_alloc();
    };
    const RiposteWorldSettings settings{.level_hook = hook, .user = &host};
    const CWorld world(riposte_world_create, pack(), &settings);
    host.world = world;
    const RiposteSweep sweep{.to = {0, 0, 1}};
    RiposteContact contact;
    EXPECT_THAT(riposte_world_sweep(world, &sweep, &contact, 1, nullptr),
                is_refused(RIPOSTE_ERROR_MEMORY, "memory"));
    EXPECT_EQ(host.destroyed, RIPOSTE_ERROR_BUSY);
    EXPECT_EQ(get<RiposteWorldState>(riposte_world_state, world).tick, 0U);
}

TEST(CMisuse, EachThreadHasItsOwnMessageAndALongOneEndsOnAWholeCharacter) {
    std::string name;
    for (int i = 0; i < 3000; ++i) {
        name += "火";
    }
    RiposteDefId id = 0;
    EXPECT_EQ(riposte_catalog_find(pack(), "bullet", name.c_str(), &id), RIPOSTE_ERROR_NOT_FOUND);
    std::thread([] {
        EXPECT_THAT(riposte_world_step(nullptr, nullptr), is_refused(RIPOSTE_ERROR_NULL, "world"));
    }).join();
    EXPECT_THAT(riposte_error(), testing::EndsWith("火火"));
}

} // namespace
} // namespace riposte::test
