// RiposteEmitter2D and RiposteEmitter3D.

#include "effects/effects_node.hpp"
#include "world/world.hpp"

namespace riposte::godot {
namespace {

class Emitter : public Member {
public:
    using Member::Member;
    static void declare(const Space& space);

    void after_step(Signals& /*signals*/) override {
        Effects* effects = playing_in();
        if (effects == nullptr) {
            start();
        } else if (!effects->move(id_, placement())) {
            refuse_place();
        }
    }

    /// Its particles play out.
    void withdraw() override {
        if (Effects* effects = playing_in()) {
            effects->stop(id_);
        }
        id_ = {};
        was_refused_ = false;
    }

private:
    [[nodiscard]] Effects* playing_in() const {
        auto* node = id_ ? of<EffectsNode>(effects_node_) : nullptr;
        Effects* effects = node != nullptr && node->world_node() != nullptr ? &node->effects() : nullptr;
        return effects != nullptr && node->era() == era_ && effects->is_playing(id_) ? effects : nullptr;
    }

    [[nodiscard]] EffectsNode& find_effects_node() const {
        for (const Variant& other :
             self().call("get_tree").call("get_nodes_in_group", EffectsNode::group).items()) {
            if (auto* node = of<EffectsNode>(other); node != nullptr && node->world_node() == world_node()) {
                return *node;
            }
        }
        refuse(path_of(self()) + " has nothing to draw it",
               "add a " + world_node()->space().named("RiposteEffects") + " to its world");
    }

    void start() {
        if (!emitting_ || effect_.empty() || std::exchange(was_refused_, true)) {
            return;
        }
        EffectsNode& node = find_effects_node();
        EffectStart start = node.start_of(effect_);
        last_position_.reset();
        start.placement = placement();
        start.attached = true;
        start.tint = tint_of(tint_);
        id_ = must(node.effects().start(start));
        effects_node_ = node.self();
        era_ = node.era();
        was_refused_ = false;
    }

    [[nodiscard]] Placement placement() {
        const Transform3 global = frame();
        const Vec3 moved = global[3] - std::exchange(last_position_, global[3]).value_or(global[3]);
        const Vec3 velocity = moved / world_node()->world().tick_seconds();
        return {.position = global[3],
                .direction = global[1],
                .velocity = glm::length(velocity) < limits::speed ? velocity : Vec3(0.0F),
                .scale = strength_,
                .emitting = emitting_};
    }

    void restart() {
        withdraw();
        emitting_ = true;
    }

    std::string effect_;
    bool emitting_ = true;
    float strength_ = 1.0F;
    Colour tint_{1.0F};

    Variant effects_node_;
    std::uint32_t era_ = 0;
    EffectId id_;
    std::optional<Vec3> last_position_;
    bool was_refused_ = false; ///< It says why once, and waits for a change.
};

void Emitter::declare(const Space& space) {
    Class<Emitter> type(
        space.named("RiposteEmitter"), space.named("Node"),
        "An effect that follows this node, such as a torch's flames. Its jets point along the node's up. "
        "The world needs a " +
            space.named("RiposteEffects") + " to draw it.",
        space.planar);
    Member::declare(type, space);
    type.property("effect", &Emitter::effect_, {}, "An effect or a particle system, by name or id.",
                  &Emitter::withdraw);
    type.property("emitting", &Emitter::emitting_, {}, "Off, its particles play out.");
    type.property("strength", &Emitter::strength_, Hint::range(0, 1'000, 0.01),
                  "The effect's scale. Its particle types say what that multiplies.");
    type.property("tint", &Emitter::tint_, {}, "Of the particle types that are `tinted`.",
                  &Emitter::withdraw);
    type.method({"restart", "Plays it from the beginning."}, &Emitter::restart);
}

} // namespace

void declare_emitter(const Space& space) {
    Emitter::declare(space);
}

} // namespace riposte::godot
