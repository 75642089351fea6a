#include "run_c.hpp"

#include "for_c.hpp"
#include "run_riposte.hpp"

namespace riposte::bench {
namespace {

using test::get;
using test::ok;

test::CWorld create_world(const Scene& scene) {
    const RiposteWorldSettings settings{.capacity = capacity_for(scene)};
    return test::CWorld(riposte_world_create, create_catalog(scene.content), &settings);
}

class CSubject final : public Subject {
public:
    CSubject(const Scene& scene, RiposteMesh* level) : world_(create_world(scene)) {
        ok(riposte_world_add_mesh(world_, level, nullptr));
        std::vector<RiposteShape> shapes;
        for (const Shape& shape : human_shapes()) {
            shapes.push_back({.a = for_c(shape.a), .b = for_c(shape.b), .radius = shape.radius});
        }
        for (const Pose& pose : scene.body_poses(0)) {
            const RiposteBodyDef def{shapes.data(), shapes.size(), for_c(pose)};
            bodies_.push_back(get<RiposteBodyId>(riposte_body_add, world_, &def));
        }
    }

    void plan(std::span<const Pose> poses, std::span<const Order> orders) override {
        poses_.clear();
        std::ranges::transform(poses, std::back_inserter(poses_),
                               [](const Pose& pose) { return for_c(pose); });
        shots_.clear();
        for (const Order& order : orders) {
            shots_.push_back({.bullet = order.bullet,
                              .muzzle = {for_c(order.muzzle.position), for_c(order.muzzle.direction)},
                              .target = order.target ? bodies_[*order.target] : 0});
        }
    }

    void move_and_fire() override {
        for (std::size_t i = 0; i < poses_.size(); ++i) {
            ok(riposte_body_move(world_, bodies_[i], &poses_[i]));
        }
        for (const RiposteShot& shot : shots_) {
            ok(riposte_fire(world_, &shot, nullptr));
        }
    }

    std::size_t step() override {
        ok(riposte_world_step(world_, nullptr));
        const RiposteHitEvent* hits = nullptr;
        std::size_t count = 0;
        ok(riposte_hit_events(world_, &hits, &count));
        return count;
    }

    [[nodiscard]] std::uint32_t bullet_count() const override {
        return get<RiposteWorldState>(riposte_world_state, handle()).bullets;
    }
    [[nodiscard]] std::uint64_t hash() const override {
        return get<std::uint64_t>(riposte_world_hash, handle());
    }

private:
    [[nodiscard]] RiposteWorld* handle() const { return world_; }

    test::CWorld world_;
    std::vector<RiposteBodyId> bodies_;
    std::vector<RipostePose> poses_;
    std::vector<RiposteShot> shots_;
};

} // namespace

Measurement run_c(const Scene& scene) {
    const test::CMesh level = create_mesh(scene.level);
    return run_subject(scene, std::make_unique<CSubject>(scene, level));
}

} // namespace riposte::bench
