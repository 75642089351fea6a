#include "peers/peer.hpp"
#include "support/bullet_physics.hpp"
#include "support/bullet_world.hpp"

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

/// As Bullet's manual advises: shared shapes, and a compound's box worked out once after all its children.
class BulletMelee final : public MeleePeer {
public:
    enum class Form : std::uint8_t { objects, compounds, compounds_with_trees };

    BulletMelee(const MeleeFrame& first, Form form) : form_(form), each_(first.capsules_each()) {
        prepare(first);
        std::vector<btCapsuleShape*> shapes;
        for (const Shape& capsule : std::span(first.capsules).first(each_)) {
            shapes.push_back(
                physics_.make_shape<btCapsuleShape>(capsule.radius, glm::distance(capsule.a, capsule.b)));
        }
        for (std::uint32_t fighter = 0; fighter < first.fighters; ++fighter) {
            add(fighter, shapes);
        }
        physics_.broad_phase.optimize();
    }

    [[nodiscard]] std::string setup() const override {
        constexpr std::array names{"an object a capsule", "compounds", "compounds with trees"};
        return std::string("convexSweepTest, ") + names.at(static_cast<std::size_t>(form_));
    }

    void prepare(const MeleeFrame& frame) override {
        frames_.clear();
        for (const Shape& capsule : frame.capsules) {
            frames_.push_back(test::capsule_frame(capsule.a, capsule.b));
        }
    }

    void move() override {
        auto frame = frames_.begin();
        for (btCollisionObject& object : physics_.objects) {
            if (form_ == Form::objects) {
                object.setWorldTransform(*frame++);
            } else {
                auto* compound = static_cast<btCompoundShape*>(object.getCollisionShape());
                for (int child = 0; child < compound->getNumChildShapes(); ++child) {
                    compound->updateChildTransform(child, *frame++, false);
                }
                compound->recalculateLocalAabb();
            }
            physics_.world.updateSingleAabb(&object);
        }
    }

    [[nodiscard]] float cast(const BladeCast& cast) override {
        const Shape& shape = cast.shape;
        return physics_.cast(btCapsuleShape(shape.radius, glm::distance(shape.a, shape.b)),
                             test::capsule_frame(shape.a - cast.motion, shape.b - cast.motion), cast.motion,
                             static_cast<int>(cast.fighter));
    }

private:
    void add(std::uint32_t fighter, std::span<btCapsuleShape* const> shapes) {
        const std::span frames = std::span(frames_).subspan(fighter * each_, each_);
        if (form_ == Form::objects) {
            for (std::size_t i = 0; i < each_; ++i) {
                physics_.add_object(shapes[i], frames[i])->setUserIndex(static_cast<int>(fighter));
            }
            return;
        }
        auto* compound = physics_.make_shape<btCompoundShape>(form_ == Form::compounds_with_trees);
        for (std::size_t i = 0; i < each_; ++i) {
            compound->addChildShape(frames[i], shapes[i]);
        }
        physics_.add_object(compound)->setUserIndex(static_cast<int>(fighter));
    }

    Form form_;
    std::size_t each_;
    test::BulletWorld physics_;
    std::vector<btTransform> frames_;
};

} // namespace

MeleeForms make_bullet_melee(const MeleeFrame& first) {
    using enum BulletMelee::Form;
    MeleeForms forms;
    for (const BulletMelee::Form form : {objects, compounds, compounds_with_trees}) {
        forms.push_back(std::make_unique<BulletMelee>(first, form));
    }
    return forms;
}

std::unique_ptr<Peer> make_bullet(const Scene& scene) {
    return std::make_unique<BulletPeer>(scene);
}

} // namespace riposte::bench
