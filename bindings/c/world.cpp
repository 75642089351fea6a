// Worlds, their level and bodies, and snapshots.

#include "objects.hpp"

#include <riposte/limits.hpp>

namespace riposte::c {
namespace {

/// What a job throws must not unwind through the host's threads, so it is carried back to the step.
struct Jobs {
    const std::function<void(std::uint32_t)>& job;
    std::once_flag failed;
    std::exception_ptr failure;

    static void run(void* context, std::uint32_t index) {
        Jobs& jobs = *static_cast<Jobs*>(context);
        try {
            jobs.job(index);
        } catch (...) {
            std::call_once(jobs.failed, [&] { jobs.failure = std::current_exception(); });
        }
    }
};

ParallelFor parallel_for(RiposteParallelFor hook, void* user, Callbacks& callbacks) {
    if (hook == nullptr) {
        return {};
    }
    return [hook, user, &callbacks](std::uint32_t count, const std::function<void(std::uint32_t)>& job) {
        Jobs jobs{job};
        callbacks.run([&] { hook(user, count, &Jobs::run, &jobs); });
        if (jobs.failure) {
            std::rethrow_exception(jobs.failure);
        }
    };
}

WorldSettings settings_from(const RiposteWorldSettings& given, Callbacks& callbacks) {
    const WorldSettings usual;
    return {.tick_rate = unless_zero(given.tick_rate, usual.tick_rate),
            .seed = given.seed,
            .capacity = unless_zero(given.capacity, usual.capacity),
            .spawn_budget = unless_zero(given.spawn_budget, usual.spawn_budget),
            .planar = given.planar,
            .level_hook = level_hook(given.level_hook, given.user, callbacks),
            .parallel_for = parallel_for(given.parallel_for, given.user, callbacks),
            .jobs = given.jobs};
}

BodyDef body_from(const RiposteBodyDef& given) {
    BodyDef def{.pose = from_c(given.pose),
                .team = given.team,
                .layers = unless_zero(given.layers, 1U),
                .is_object = given.is_object,
                .aim_point = optional_from_c(given.aim_point),
                .user_data = given.user_data};
    def.shapes = list_from_c(need_array(given.shapes, given.shape_count, "shapes", limits::body_shapes));
    return def;
}

[[noreturn]] void refuse_body(const World& world, RiposteBodyId body, const char* cause) {
    refuse_change("body", body, world.body_pose(id_from<BodyId>(body)).has_value(), cause);
}

template <auto place> void place_body(RiposteWorld* handle, RiposteBodyId body, const RipostePose* pose) {
    World& world = use(handle).world;
    const auto id = id_from<BodyId>(body);
    const RipostePose& given = need(pose, "pose");
    // A copy would cost as much as the rest of this call, so only a rotation that may be all zeros gets one.
    static_assert(sizeof(Pose) == sizeof(RipostePose) &&
                  offsetof(Pose, rotation) == offsetof(RipostePose, rotation) &&
                  offsetof(Quat, w) == offsetof(RiposteQuat, w));
    const bool is_placed = given.rotation.w != 0 ? (world.*place)(id, reinterpret_cast<const Pose&>(given))
                                                 : (world.*place)(id, from_c(given));
    if (!is_placed) [[unlikely]] {
        refuse_body(world, body, "the position is out of range, or the rotation is not of length 1");
    }
}

template <class T> T of_live_body(std::optional<T> value, RiposteBodyId body) {
    if (!value) {
        refuse_stale("body", body);
    }
    return *value;
}

} // namespace

LevelHook level_hook(RiposteLevelHook hook, void* user, Callbacks& callbacks) {
    if (hook == nullptr) {
        return {};
    }
    return [hook, user, &callbacks](std::span<const Sweep> sweeps, std::span<Contact> contacts) {
        constexpr std::size_t batch = 256; // On the stack, because jobs call this concurrently.
        std::array<RiposteSweep, batch> asked;
        std::array<RiposteContact, batch> answers;
        for (std::size_t first = 0; first < sweeps.size(); first += batch) {
            const std::size_t count = std::min(batch, sweeps.size() - first);
            for (std::size_t i = 0; i < count; ++i) {
                asked[i] = to_c(sweeps[first + i]);
                answers[i] = {};
            }
            callbacks.run([&] { hook(user, asked.data(), answers.data(), count); });
            for (std::size_t i = 0; i < count; ++i) {
                if (const RiposteContact& answer = answers[i]; answer.touched) {
                    contacts[first + i] = {.fraction = answer.fraction,
                                           .point = from_c(answer.point),
                                           .normal = from_c(answer.normal),
                                           .depth = answer.depth,
                                           .body = id_from<BodyId>(answer.body),
                                           .part = answer.part,
                                           .material = from_c(answer.material)};
                }
            }
        }
    };
}

} // namespace riposte::c

using namespace riposte;
using namespace riposte::c;

RiposteWorld::RiposteWorld(Catalog catalog, const RiposteWorldSettings& settings)
    : world(value_of(World::create(std::move(catalog), settings_from(settings, callbacks)))) {
    if (settings.gathers_fresh_events) {
        fresh.emplace();
    }
}

RiposteStatus riposte_mesh_create(const RiposteMeshDef* def, RiposteMesh** mesh) {
    return create(__func__, mesh, [&] {
        const RiposteMeshDef& given = need(def, "def");
        const std::size_t count =
            need_array(given.indices, given.triangle_count, "triangles", limits::mesh_triangles).size();
        const auto vertices = list_from_c(
            need_array(given.vertices, given.vertex_count, "vertices", 3 * limits::mesh_triangles));
        const auto materials =
            list_from_c(need_array(given.materials, given.material_count, "materials", UINT16_MAX + 1));
        const std::span chosen(given.triangle_materials, given.triangle_materials != nullptr ? count : 0);
        return std::make_unique<RiposteMesh>(
            RiposteMesh{value_of(Mesh::build({vertices, {given.indices, 3 * count}, materials, chosen}))});
    });
}

RiposteStatus riposte_mesh_destroy(RiposteMesh* mesh) {
    return destroy(__func__, mesh);
}

RiposteStatus riposte_world_create(RiposteCatalog* catalog, const RiposteWorldSettings* settings,
                                   RiposteWorld** world) {
    return create(__func__, world, [&] {
        return std::make_unique<RiposteWorld>(use(catalog).catalog, value_or(settings, {}));
    });
}

RiposteStatus riposte_world_destroy(RiposteWorld* world) {
    return destroy(__func__, world);
}

RiposteStatus riposte_world_set_catalog(RiposteWorld* world, RiposteCatalog* catalog) {
    return call(__func__, [&] { use(world).world.set_catalog(use(catalog).catalog); });
}

RiposteStatus riposte_world_step(RiposteWorld* world, RiposteStepReport* report) {
    return call(__func__, [&] {
        RiposteWorld& self = use(world);
        const StepReport step = self.world.step();
        if (self.fresh) {
            if (std::exchange(self.shows_fresh, false)) {
                self.fresh->clear();
            }
            self.fresh->add(self.world);
        }
        give(report, {step.live, step.spawned, step.dropped, step.is_replayed});
    });
}

RiposteStatus riposte_world_state(RiposteWorld* world, RiposteWorldState* state) {
    return call(__func__, [&] {
        const World& of = use(world).world;
        need(state, "state") = {of.tick(), of.tick_seconds(), of.bullet_count(), of.idle()};
    });
}

RiposteStatus riposte_world_add_mesh(RiposteWorld* world, RiposteMesh* mesh, RiposteMeshId* id) {
    return call(__func__, [&] { give(id, number(use(world).world.add_mesh(use(mesh).mesh))); });
}

RiposteStatus riposte_world_remove_mesh(RiposteWorld* world, RiposteMeshId id) {
    return call(__func__, [&] { remove_mesh(use(world).world, id); });
}

RiposteStatus riposte_world_set_members(RiposteWorld* world, const char* group,
                                        const RiposteGroupMember* members, size_t count) {
    return call(__func__, [&] {
        RiposteWorld& self = use(world);
        const std::span listed = fill(self.members, need_array(members, count, "members", limits::bodies),
                                      [](const RiposteGroupMember& one) {
                                          return GroupMember{id_from<BodyId>(one.body), from_c(one.point)};
                                      });
        if (!self.world.set_members(id_from_name(need_text(group, "group")), listed)) {
            refuse(RIPOSTE_ERROR_INVALID, {group, "a member's body is gone, or its point is out of range"});
        }
    });
}

RiposteStatus riposte_world_set_view(RiposteWorld* world, const RiposteViewBox* view) {
    return call(__func__, [&] {
        std::optional<ViewBox> box;
        if (view != nullptr) {
            box = {from_c(view->min), from_c(view->max), value_or(view->margin, ViewBox{}.margin),
                   !view->keeps_bullets};
        }
        if (!use(world).world.set_view(box)) {
            refuse(RIPOSTE_ERROR_INVALID, {"view", "`min` is above `max`, or a number is out of range"});
        }
    });
}

RiposteStatus riposte_world_sweep(RiposteWorld* world, const RiposteSweep* sweeps, RiposteContact* contacts,
                                  size_t count, const RiposteBodyFilter* filter) {
    return call(__func__, [&] {
        RiposteWorld& self = use(world);
        const std::span output = need_array(contacts, count, "contacts");
        const RiposteBodyFilter given = value_or(filter, {});
        const std::span asked = fill_from_c(self.sweeps, need_array(sweeps, count, "sweeps"));
        self.contacts.resize(count);
        self.world.sweep(asked, self.contacts,
                         {~given.ignored_layers, given.spared_team, id_from<BodyId>(given.spared_body)});
        std::ranges::transform(self.contacts, output.begin(), [](const Contact& one) { return to_c(one); });
    });
}

RiposteStatus riposte_world_hash(RiposteWorld* world, uint64_t* hash) {
    return call(__func__, [&] { need(hash, "hash") = use(world).world.hash(); });
}

RiposteStatus riposte_snapshot_create(const void* bytes, size_t size, RiposteSnapshot** snapshot) {
    return create(__func__, snapshot, [&] {
        const auto given = need_array(static_cast<const std::byte*>(bytes), size, "bytes", PTRDIFF_MAX);
        auto made = std::make_unique<RiposteSnapshot>();
        made->snapshot.bytes.assign(given.begin(), given.end());
        return made;
    });
}

RiposteStatus riposte_snapshot_destroy(RiposteSnapshot* snapshot) {
    return destroy(__func__, snapshot);
}

RiposteStatus riposte_snapshot_bytes(RiposteSnapshot* snapshot, const void** bytes, size_t* size) {
    return call(__func__, [&] {
        const std::span saved(use(snapshot).snapshot.bytes);
        std::tie(need(bytes, "bytes"), need(size, "size")) = std::pair(saved.data(), saved.size());
    });
}

RiposteStatus riposte_world_save(RiposteWorld* world, RiposteSnapshot* snapshot) {
    return call(__func__, [&] { use(world).world.save(use(snapshot).snapshot); });
}

RiposteStatus riposte_world_restore(RiposteWorld* world, RiposteSnapshot* snapshot) {
    return call(__func__, [&] { value_of(use(world).world.restore(use(snapshot).snapshot)); });
}

RiposteStatus riposte_checkpoint_create(RiposteCheckpoint** checkpoint) {
    return create(__func__, checkpoint, [] { return std::make_unique<RiposteCheckpoint>(); });
}

RiposteStatus riposte_checkpoint_destroy(RiposteCheckpoint* checkpoint) {
    return destroy(__func__, checkpoint);
}

RiposteStatus riposte_world_save_checkpoint(RiposteWorld* world, RiposteCheckpoint* checkpoint) {
    return call(__func__, [&] { use(world).world.save(use(checkpoint).checkpoint); });
}

RiposteStatus riposte_world_restore_checkpoint(RiposteWorld* world, RiposteCheckpoint* checkpoint) {
    return call(__func__, [&] { value_of(use(world).world.restore(use(checkpoint).checkpoint)); });
}

RiposteStatus riposte_world_take_fresh_events(RiposteWorld* world) {
    return call(__func__, [&] {
        RiposteWorld& self = use(world);
        if (!self.fresh) {
            refuse(RIPOSTE_ERROR_INVALID,
                   {"world", "it gathers none", "set gathers_fresh_events in its settings"});
        }
        if (std::exchange(self.shows_fresh, true)) {
            self.fresh->clear();
        }
    });
}

RiposteStatus riposte_body_add(RiposteWorld* world, const RiposteBodyDef* def, RiposteBodyId* body) {
    return call(__func__, [&] {
        RiposteBodyId& output = need(body, "body");
        output = to_c(value_of(use(world).world.add_body(body_from(need(def, "def")))));
    });
}

RiposteStatus riposte_body_change(RiposteWorld* world, RiposteBodyId body, const RiposteBodyDef* def) {
    return call(__func__, [&] {
        World& in = use(world).world;
        if (const Result<> changed = in.change_body(id_from<BodyId>(body), body_from(need(def, "def")));
            !changed) {
            refuse_body(in, body, changed.error().text().c_str());
        }
    });
}

RiposteStatus riposte_body_remove(RiposteWorld* world, RiposteBodyId body) {
    return call(__func__, [&] {
        if (!use(world).world.remove_body(id_from<BodyId>(body))) {
            refuse_stale("body", body);
        }
    });
}

RiposteStatus riposte_body_move(RiposteWorld* world, RiposteBodyId body, const RipostePose* pose) {
    return call(__func__, [&] { place_body<&World::move_body>(world, body, pose); });
}

RiposteStatus riposte_body_teleport(RiposteWorld* world, RiposteBodyId body, const RipostePose* pose) {
    return call(__func__, [&] { place_body<&World::teleport_body>(world, body, pose); });
}

RiposteStatus riposte_body_pose_shapes(RiposteWorld* world, RiposteBodyId body, const RiposteShape* shapes,
                                       size_t count) {
    return call(__func__, [&] {
        RiposteWorld& self = use(world);
        const std::span posed =
            fill_from_c(self.shapes, need_array(shapes, count, "shapes", limits::body_shapes));
        if (!self.world.pose_shapes(id_from<BodyId>(body), posed)) {
            refuse_body(self.world, body,
                        "it is a fighter, its shapes differ in number or type, or a number is out of range");
        }
    });
}

RiposteStatus riposte_body_set_graze(RiposteWorld* world, RiposteBodyId body, float distance) {
    return call(__func__, [&] {
        World& in = use(world).world;
        if (!in.set_graze(id_from<BodyId>(body), distance)) {
            refuse_body(in, body, not_finite);
        }
    });
}

RiposteStatus riposte_body_pose(RiposteWorld* world, RiposteBodyId body, RipostePose* pose) {
    return call(__func__, [&] {
        need(pose, "pose") = to_c(of_live_body(use(world).world.body_pose(id_from<BodyId>(body)), body));
    });
}

RiposteStatus riposte_body_user_data(RiposteWorld* world, RiposteBodyId body, uint64_t* user_data) {
    return call(__func__, [&] {
        need(user_data, "user_data") =
            of_live_body(use(world).world.body_user_data(id_from<BodyId>(body)), body);
    });
}
