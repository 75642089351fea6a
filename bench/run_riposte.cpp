#include "run_riposte.hpp"

#include "support/heap.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace riposte::bench {
namespace {

constexpr std::uint32_t most_casts_in_a_frame = 50'000;
constexpr std::uint32_t most_casts_in_all = 450'000;
constexpr std::uint32_t most_frames = 200;
constexpr std::uint32_t run_length = 256;

World create_world(const Scene& scene, WorldSettings settings) {
    settings.capacity = scene.population * 2; // Chains may overshoot.
    return World::create(bake(scene.content).value(), std::move(settings)).value();
}

WorldSettings threaded(tbb::task_arena& arena) {
    if (arena.max_concurrency() == 1) {
        return {};
    }
    const auto parallel_for = [&arena](std::uint32_t count, const std::function<void(std::uint32_t)>& job) {
        arena.execute([&] { tbb::parallel_for(std::uint32_t{0}, count, job); });
    };
    return {.parallel_for = parallel_for, .jobs = static_cast<std::uint32_t>(arena.max_concurrency())};
}

/// The game around the world. It works out poses and shots before the clock starts.
class Host {
public:
    Host(const Scene& scene, Stage& stage) : scene_(scene), stage_(stage) {}

    void plan_tick(std::uint32_t population) {
        poses_ = scene_.body_poses(stage_.world.tick() + 1);
        shots_.clear();
        for (std::uint32_t live = stage_.world.bullet_count(); live < population; ++live) {
            const Order order = scene_.draw_order(random_);
            shots_.push_back({.bullet = order.bullet,
                              .muzzle = order.muzzle,
                              .target = order.target ? stage_.bodies[*order.target] : BodyId{}});
        }
    }

    void move_and_fire() {
        for (std::size_t i = 0; i < poses_.size(); ++i) {
            stage_.world.move_body(stage_.bodies[i], poses_[i]);
        }
        for (const Shot& shot : shots_) {
            if (const Result<Volley> volley = stage_.world.fire(shot); !volley) {
                throw std::runtime_error(volley.error().text());
            }
        }
    }

    /// Fills the world over one life, so that ages are mixed, and then runs for two more.
    void warm_up() {
        const auto life = static_cast<std::uint64_t>(scene_.longest_life / tick_seconds);
        for (std::uint64_t tick = 1; tick <= life * 3; ++tick) {
            plan_tick(static_cast<std::uint32_t>(scene_.population * std::min(tick, life) / life));
            move_and_fire();
            stage_.world.step();
        }
    }

    /// A sample of the coming step's casts, in runs, so that peers gain from the pool's order as we do.
    [[nodiscard]] Frame frame() const {
        Frame frame{.bodies = poses_, .live = stage_.world.bullet_count()};
        const std::uint32_t stride = std::max(1U, scene_.population / most_casts_in_a_frame);
        std::uint32_t seen = 0;
        for (const BulletBatch& batch : stage_.world.bullets()) {
            for (std::uint32_t i = 0; i < batch.count; ++i) {
                if ((seen++ / run_length) % stride == 0) {
                    frame.casts.push_back(
                        {batch.position[i], batch.velocity[i] * tick_seconds, batch.radius(i)});
                }
            }
        }
        return frame;
    }

    [[nodiscard]] std::size_t shots() const { return shots_.size(); }

private:
    const Scene& scene_;
    Stage& stage_;
    Random random_{7};
    std::vector<Pose> poses_;
    std::vector<Shot> shots_;
};

std::uint32_t ticks_between_frames(const Scene& scene) {
    const std::uint32_t frames =
        std::min(most_frames, most_casts_in_all / std::min(scene.population, most_casts_in_a_frame));
    return (scene.ticks + frames - 1) / frames;
}

} // namespace

Stage::Stage(const Scene& scene, const Mesh& level, WorldSettings settings)
    : world(create_world(scene, std::move(settings))) {
    world.add_mesh(level);
    for (const Pose& pose : scene.body_poses(0)) {
        bodies.push_back(world.add_body({.shapes = human_shapes(), .pose = pose}).value());
    }
}

Measurement run_riposte(const Scene& scene, const Mesh& level, std::uint32_t threads,
                        std::vector<Frame>* frames) {
    tbb::task_arena arena(static_cast<int>(threads));
    auto stage = std::make_unique<Stage>(scene, level, threaded(arena));
    World& world = stage->world;
    Host host(scene, *stage);
    host.warm_up();

    Measurement result;
    WorldFigures figures;
    const double ticks = scene.ticks;
    for (std::uint32_t tick = 0; tick < scene.ticks; ++tick) {
        host.plan_tick(scene.population);
        const double host_ns = nanoseconds_of([&] { host.move_and_fire(); });
        const double live = world.bullet_count();
        if (frames != nullptr && tick % ticks_between_frames(scene) == 0) {
            frames->push_back(host.frame());
        }
        const double tick_ns = host_ns + nanoseconds_of([&] { world.step(); });

        result.ns_per_item.add(tick_ns / live);
        result.items += live / ticks;
        result.hits += static_cast<double>(world.events().hits.size()) / ticks;
        figures.host_share += host_ns / tick_ns / ticks;
        figures.fired_per_tick += static_cast<double>(host.shots()) / ticks;
    }

    figures.hash = world.hash();
    const double heap_with_world = test::heap_bytes();
    stage.reset();
    figures.bytes_per_bullet = (heap_with_world - test::heap_bytes()) / result.items;
    result.world = figures;
    return result;
}

} // namespace riposte::bench
