#include "peers/peer.hpp"
#include "support/bullet_physics.hpp"

#include <algorithm>

namespace riposte::bench {
namespace {

class BulletPeer final : public Peer {
public:
    explicit BulletPeer(const Scene& scene) {
        physics_.add_mesh(scene.level);
        physics_.add_bodies(human_shapes(), scene.walkers.size());
    }

    [[nodiscard]] std::string setup() const override { return "convexSweepTest"; }
    void place_bodies(std::span<const Pose> poses) override { physics_.place_bodies(poses); }

    void cast(std::span<const Cast> casts, std::span<float> fractions) override {
        std::ranges::transform(casts, fractions.begin(), [&](const Cast& cast) {
            return physics_.sweep({cast.from, cast.from + cast.motion, cast.radius});
        });
    }

private:
    test::BulletPhysics physics_;
};

} // namespace

std::unique_ptr<Peer> make_bullet(const Scene& scene) {
    return std::make_unique<BulletPeer>(scene);
}

} // namespace riposte::bench
