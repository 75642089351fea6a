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
    settings.capacity = capacity_for(scene);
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

class CppSubject final : public Subject {
public:
    CppSubject(const Scene& scene, const Mesh& level, WorldSettings settings)
        : stage_(scene, level, std::move(settings)) {}

    void plan(std::span<const Pose> poses, std::span<const Order> orders) override {
        poses_ = poses;
        shots_.clear();
        for (const Order& order : orders) {
            shots_.push_back({.bullet = order.bullet,
                              .muzzle = order.muzzle,
                              .target = order.target ? stage_.bodies[*order.target] : BodyId{}});
        }
    }

    void move_and_fire() override {
        for (std::size_t i = 0; i < poses_.size(); ++i) {
            stage_.world.move_body(stage_.bodies[i], poses_[i]);
        }
        for (const Shot& shot : shots_) {
            if (const Result<Volley> volley = stage_.world.fire(shot); !volley) {
                throw std::runtime_error(volley.error().text());
            }
        }
    }

    std::size_t step() override {
        stage_.world.step();
        return stage_.world.events().hits.size();
    }

    [[nodiscard]] std::uint32_t bullet_count() const override { return stage_.world.bullet_count(); }
    [[nodiscard]] std::uint64_t hash() const override { return stage_.world.hash(); }

    /// A sample of the coming step's casts, in runs, so that peers gain from the pool's order as we do.
    [[nodiscard]] Frame frame(std::uint32_t population) {
        Frame frame{.bodies = {poses_.begin(), poses_.end()}, .live = bullet_count()};
        const std::uint32_t stride = std::max(1U, population / most_casts_in_a_frame);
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

private:
    Stage stage_;
    std::span<const Pose> poses_;
    std::vector<Shot> shots_;
};

/// The game around the world. It works out poses and shots before the clock starts.
class Host {
public:
    Host(const Scene& scene, Subject& subject) : scene_(scene), subject_(subject) {}

    void plan_tick(std::uint32_t population) {
        poses_ = scene_.body_poses(++tick_);
        orders_.clear();
        for (std::uint32_t live = subject_.bullet_count(); live < population; ++live) {
            orders_.push_back(scene_.draw_order(random_));
        }
        subject_.plan(poses_, orders_);
    }

    /// Fills the world over one life, so that ages are mixed, and then runs for two more.
    void warm_up() {
        const auto life = static_cast<std::uint64_t>(scene_.longest_life / tick_seconds);
        for (std::uint64_t tick = 1; tick <= life * 3; ++tick) {
            plan_tick(static_cast<std::uint32_t>(scene_.population * std::min(tick, life) / life));
            subject_.move_and_fire();
            subject_.step();
        }
    }

    [[nodiscard]] std::size_t shots() const { return orders_.size(); }

private:
    const Scene& scene_;
    Subject& subject_;
    Random random_{7};
    std::uint64_t tick_ = 0;
    std::vector<Pose> poses_;
    std::vector<Order> orders_;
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

Measurement run_subject(const Scene& scene, std::unique_ptr<Subject> subject,
                        const std::function<void(std::uint32_t)>& before_step) {
    Host host(scene, *subject);
    host.warm_up();

    Measurement result;
    WorldFigures figures;
    const double ticks = scene.ticks;
    for (std::uint32_t tick = 0; tick < scene.ticks; ++tick) {
        host.plan_tick(scene.population);
        const double host_ns = nanoseconds_of([&] { subject->move_and_fire(); });
        const double live = subject->bullet_count();
        if (before_step) {
            before_step(tick);
        }
        std::size_t hits = 0;
        const double tick_ns = host_ns + nanoseconds_of([&] { hits = subject->step(); });

        result.ns_per_item.add(tick_ns / live);
        result.items += live / ticks;
        result.hits += static_cast<double>(hits) / ticks;
        figures.host_share += host_ns / tick_ns / ticks;
        figures.fired_per_tick += static_cast<double>(host.shots()) / ticks;
    }

    figures.hash = subject->hash();
    const double heap_with_world = test::heap_bytes();
    subject.reset();
    figures.bytes_per_bullet = (heap_with_world - test::heap_bytes()) / result.items;
    result.world = figures;
    return result;
}

Measurement run_riposte(const Scene& scene, const Mesh& level, std::uint32_t threads,
                        std::vector<Frame>* frames) {
    tbb::task_arena arena(static_cast<int>(threads));
    auto subject = std::make_unique<CppSubject>(scene, level, threaded(arena));
    const auto sample = [&, &cpp = *subject](std::uint32_t tick) {
        if (frames != nullptr && tick % ticks_between_frames(scene) == 0) {
            frames->push_back(cpp.frame(scene.population));
        }
    };
    return run_subject(scene, std::move(subject), sample);
}

} // namespace riposte::bench
