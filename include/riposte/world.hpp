#pragma once

#include <riposte/body.hpp>
#include <riposte/bullets.hpp>
#include <riposte/catalog.hpp>
#include <riposte/events.hpp>
#include <riposte/fighters.hpp>
#include <riposte/mesh.hpp>
#include <riposte/sweep.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>

namespace riposte {

/// Calls `job(i)` for each `i` below `count`, on any threads, and returns when all have finished.
using ParallelFor =
    std::function<void(std::uint32_t count, const std::function<void(std::uint32_t index)>& job)>;

struct WorldSettings {
    float tick_rate = 60.0F; ///< Steps a second, from 1 to 10,000.
    std::uint64_t seed = 0;
    std::uint32_t capacity = 1'000'000;  ///< Live bullets. Memory follows the bullets, not this.
    std::uint32_t spawn_budget = 65'536; ///< Bullets that chains and held triggers may launch in a step.
    bool planar = false;                 ///< All at z = 0, facing +X and turning about Z.
    LevelHook level_hook;
    ParallelFor parallel_for;
    std::uint32_t jobs = 0; ///< Into how many parts `parallel_for` splits a step. Zero: one for each core.
};

struct StepReport {
    std::uint32_t live = 0;
    std::uint32_t spawned = 0; ///< Since the previous step, by the host too.
    std::uint32_t dropped = 0; ///< Spawns refused by the capacity or the budget since the previous step.
    bool is_replayed = false;  ///< This tick was stepped before, and then undone by a restore.
};

/// A world's whole gameplay state, as bytes that can be sent to another machine. They are checked when they
/// are restored. Reuse one to save without allocating.
struct Snapshot {
    std::vector<std::byte> bytes;
    /// Keeps the level's meshes alive. With `bytes` alone, the world must already hold equal meshes.
    std::vector<Mesh> meshes;
};

/// The same state, for rollback within a process. Nothing can change it, so it is copied with no checks.
class Checkpoint {
public:
    /// In bytes.
    [[nodiscard]] std::size_t size() const { return saved_.bytes.size(); }

private:
    friend class World;
    Snapshot saved_;
};

/// A level, bodies, fighters and bullets, stepped at a fixed rate. Use one world from one thread at a time.
/// A call that returns `bool` does nothing and returns false if an id is stale or a number is out of range.
class World {
public:
    [[nodiscard]] static Result<World> create(Catalog catalog, WorldSettings settings = {});
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    [[nodiscard]] const Catalog& catalog() const;
    /// Live bullets go on under the new definition with their id, or are removed if there is none.
    void set_catalog(Catalog catalog);
    /// The bullets, patterns and areas that live bullets, launches to come and the last step's ends have,
    /// sorted. It can lose any row that these do not lead to, and play on as before.
    [[nodiscard]] std::vector<RowAddress> rows_in_use() const;

    MeshId add_mesh(Mesh mesh);
    bool remove_mesh(MeshId id);

    [[nodiscard]] Result<BodyId> add_body(const BodyDef& def);
    /// Gives a body that is no fighter another definition, and keeps its id. It jumps to the new pose.
    Result<> change_body(BodyId id, const BodyDef& def);
    bool remove_body(BodyId id);
    /// Where the body will be at the end of the next step. It is hit anywhere on the way there.
    bool move_body(BodyId id, const Pose& pose);
    /// Like `move_body`, but nothing on the way hits it.
    bool teleport_body(BodyId id, const Pose& pose);
    /// Moves the shapes within the body, for a host that animates. Their number and types must stay.
    bool pose_shapes(BodyId id, std::span<const Shape> shapes);
    [[nodiscard]] std::optional<Pose> body_pose(BodyId id) const;
    [[nodiscard]] std::optional<std::uint64_t> body_user_data(BodyId id) const;

    /// A fighter is a body: `remove_body` removes it, and `move_body` and `teleport_body` place it, upright.
    /// In a world with no level it keeps its height. A planar world has no fighters.
    [[nodiscard]] Result<BodyId> add_fighter(const FighterSpawn& spawn);
    bool set_input(BodyId fighter, const Input& input);
    /// Hands the input to an opponent, or with `no_def` back to the host.
    bool set_opponent(BodyId fighter, DefId opponent);
    /// For a host that animates: every bone in the fighter's frame, as it will be at the end of the next
    /// step. They take the place of the clips' poses until an empty span is given. Timelines play on.
    bool pose_fighter(BodyId fighter, std::span<const Pose> bones);
    /// Each is cut to its range. No HP kills, and some revives.
    bool set_vitals(BodyId fighter, const Vitals& vitals);
    bool add_status(BodyId fighter, DefId status);
    bool remove_status(BodyId fighter, DefId status);
    [[nodiscard]] bool has_status(BodyId fighter, DefId status) const;
    [[nodiscard]] std::optional<FighterState> fighter(BodyId id) const;
    bool figure(BodyId fighter, Figure& figure) const;
    /// The nearest living fighter within `range` that is not of its team, to lock on to.
    [[nodiscard]] BodyId nearest_enemy(BodyId fighter, float range);

    /// The first thing that each sweep touches: the level, or a body where the last step left it.
    /// A sweep with a number out of range touches nothing.
    void sweep(std::span<const Sweep> sweeps, std::span<Contact> contacts, const BodyFilter& filter = {});
    [[nodiscard]] Contact sweep(const Sweep& one, const BodyFilter& filter = {});

    /// Launches the first volley at once. Its bullets first move in the next step.
    Result<Volley> fire(const Shot& shot);
    /// Lets go of a held trigger, or stops a spawn point.
    bool release(CastId cast);
    /// False once it has fired its last volley and none of its bullets waits. With an owner it moves by
    /// itself.
    bool change_spawn_point(CastId cast, const SpawnPointChange& change);
    /// Whether a held trigger or a spawn point has volleys to come.
    [[nodiscard]] bool is_firing(CastId cast) const;
    [[nodiscard]] std::optional<BulletState> bullet(BulletId id) const;
    /// The live bullet with this `BulletId::index`, or none.
    [[nodiscard]] BulletId bullet_at(std::uint32_t index) const;
    bool steer(BulletId id, const Steering& steering);
    /// Ends the bullet without a child. False for one that is queued for removal, too.
    bool remove_bullet(BulletId id);
    [[nodiscard]] std::uint32_t bullet_count() const;
    /// All live bullets, with each kind's batches together. Valid until the next call that changes the world.
    [[nodiscard]] std::span<const BulletBatch> bullets();
    /// The lasers' beams, as the last step cast them. Valid until the next call that changes the world.
    [[nodiscard]] std::span<const Beam> beams() const;
    /// True when no bullet lives and none is waiting to be launched.
    [[nodiscard]] bool idle() const;

    /// Leaves out those that are queued for removal. Valid until the next call with a filter.
    [[nodiscard]] std::span<const BulletId> find_bullets(const BulletFilter& filter = {});
    // Each of these three returns how many bullets it reached.
    /// Like `remove_bullet` for each. Spawn points fire on.
    std::uint32_t clear_bullets(const BulletFilter& filter = {});
    /// Launches those that wait, as in stasis.
    std::uint32_t launch_bullets(const BulletFilter& filter = {});
    /// Tells the bullets whose present rule listens for it, and the spawn points that wait for it. Of the
    /// filter, only the cast, owner, team and area apply to spawn points.
    std::uint32_t signal(DefId name, const BulletFilter& filter = {});

    /// Adds a bullet to a group or takes it out. False past `limits::changed_groups` different groups, too.
    bool set_in_group(BulletId id, DefId group, bool is_member);
    [[nodiscard]] bool is_in_group(BulletId id, DefId group) const;
    /// Replaces the bodies and points of a group, which keep this order. A group of one is a named target.
    bool set_members(DefId group, std::span<const GroupMember> members);
    /// Enemy bullets that pass this near to the body's shapes are reported. Zero turns that off.
    bool set_graze(BodyId body, float distance);
    bool set_view(const std::optional<ViewBox>& view);

    StepReport step();
    /// Of the last step. Valid until the next step or restore.
    [[nodiscard]] const Events& events() const;
    /// Steps taken so far.
    [[nodiscard]] std::uint64_t tick() const;
    [[nodiscard]] float tick_seconds() const;
    [[nodiscard]] bool is_planar() const;

    /// A digest of the state and the last step's events, equal on every instruction set and thread count.
    [[nodiscard]] std::uint64_t hash() const;
    void save(Snapshot& snapshot) const;
    /// Refuses a snapshot of another catalog, other settings or another version, and then changes nothing.
    Result<> restore(const Snapshot& snapshot);
    void save(Checkpoint& checkpoint) const;
    Result<> restore(const Checkpoint& checkpoint);

private:
    friend struct DesyncFinder;
    struct State;
    explicit World(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace riposte
