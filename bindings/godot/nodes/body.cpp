#include "engine/direct.hpp"
#include "nodes/classes.hpp"
#include "nodes/shapes.hpp"
#include "world/world.hpp"

#include <glm/gtc/quaternion.hpp>

namespace riposte::godot {
namespace {

bool is_near(const Shape& a, const Shape& b) {
    constexpr float rounding = 1.0e-5F;
    return glm::distance(a.a, b.a) + glm::distance(a.b, b.b) + std::abs(a.radius - b.radius) +
               glm::length(a.rotation - b.rotation) <
           rounding;
}

/// An Area, so that collision shapes work under it as they do anywhere.
class Body : public Member {
public:
    using Member::Member;
    static void declare(const Space& space);

    void notify(int what) override {
        if (what == notification::created) {
            self().set("monitoring", false);
            self().set("monitorable", false);
        } else if (what == notification::reset_interpolation) {
            teleport();
        }
        Member::notify(what);
    }

    BodyId body() override {
        if (!id_) {
            before_step();
        }
        return id_;
    }

    void before_step() override {
        BodyDef now = read();
        if (!id_) {
            make(std::move(now));
            return;
        }
        const Pose pose = now.pose;
        change(std::move(now));
        World& world = world_node()->world();
        if (!(std::exchange(teleports_, false) ? world.teleport_body(id_, pose)
                                               : world.move_body(id_, pose))) {
            refuse_place();
        }
    }

    void on_hit(const HitEvent& hit, Signals& signals) override {
        tell_hit(hit.bullet, hit.point, hit.damage.total(), signals);
    }

    void on_strike(const StrikeEvent& strike, Signals& signals) override {
        if (strike.victim == id_ && !strike.bullet) {
            tell_hit({}, strike.point, strike.damage, signals);
        }
    }

    void on_graze(const GrazeEvent& graze, Signals& signals) override {
        if (is_heard_in_step("grazed"_n, graze_is_heard_)) {
            signals.add(*this, "grazed"_n,
                        {number_of(graze.bullet), world_node()->space().point_out(graze.position)});
        }
    }

    void after_step(Signals& /*signals*/) override { hit_is_heard_ = graze_is_heard_ = std::nullopt; }

    void withdraw() override { world_node()->remove(std::exchange(id_, {})); }

    Variant save() override {
        const BodyId id = body();
        if (saved_.is_nil()) {
            const std::span<const std::byte> shapes = std::as_bytes(std::span(def_.shapes));
            saved_ =
                Variant::array(std::to_array<Variant>({number_of(id), def_.team, def_.layers, def_.is_object,
                                                       std::vector(shapes.begin(), shapes.end())}));
        }
        return saved_;
    }

    void restore(const Variant& saved) override {
        if (saved.is_nil()) {
            id_ = {};
            return;
        }
        if (!id_ || !saved.equals(saved_)) {
            id_ = handle_of<BodyId>(saved[0].as<std::int64_t>());
            const auto shapes = saved[4].as<std::vector<std::byte>>();
            note({std::vector<Shape>(shapes.size() / sizeof(Shape)),
                  {},
                  saved[1].as<Team>(),
                  saved[2].as<std::uint32_t>(),
                  saved[3].as<bool>()});
            const std::span<std::byte> room = std::as_writable_bytes(std::span(def_.shapes));
            std::copy_n(shapes.begin(), room.size(), room.begin());
        }
        if (id_) {
            world_node()->claim(id_, *this);
        }
    }

private:
    [[nodiscard]] BodyDef read() const {
        const Space& space = world_node()->space();
        const Transform3 global = frame();
        BodyDef def{.pose = pose_of(global),
                    .team = team_,
                    .layers = static_cast<std::uint32_t>(direct::collider(space.planar).layer(object())),
                    .is_object = is_object_};
        const Transform3 scaling(glm::mat3_cast(glm::conjugate(def.pose.rotation)) * glm::mat3(global));
        for_each_shape(object(), space, [&](const Variant& shape, const Transform3& inner) {
            add_solids(shape, combined(scaling, inner), space, def.shapes);
        });
        if (def.shapes.empty()) { // It keeps its id, and so its spawners and those that home on it.
            def.shapes = {Shape::sphere(Vec3(0.0F), 0.0F)};
            def.layers = 0;
        }
        return def;
    }

    void note(BodyDef def) {
        def_ = std::move(def);
        saved_ = {};
    }

    void make(BodyDef def) {
        WorldNode& node = *world_node();
        def.user_data = node.next_body_number();
        id_ = must(node.world().add_body(def));
        node.claim(id_, *this);
        note(std::move(def));
        teleports_ = false;
        take_graze();
    }

    /// Gives the body its new parts where it stood, so that it still sweeps its way.
    void change(BodyDef def) {
        World& world = world_node()->world();
        const bool has_same_parts =
            def.team == def_.team && def.layers == def_.layers && def.is_object == def_.is_object &&
            std::ranges::equal(def.shapes, def_.shapes, {}, &Shape::type, &Shape::type);
        if (!has_same_parts) {
            def.pose = world.body_pose(id_).value_or(def.pose);
            def.user_data = world.body_user_data(id_).value_or(0);
            must(world.change_body(id_, def));
            note(std::move(def));
            take_graze();
        } else if (!std::ranges::equal(def.shapes, def_.shapes, is_near)) {
            world.pose_shapes(id_, def.shapes);
            note(std::move(def));
        }
    }

    void take_graze() {
        if (id_) {
            world_node()->world().set_graze(id_, graze_distance_ / world_node()->space().scale);
        }
    }

    void tell_hit(BulletId bullet, Vec3 point, float damage, Signals& signals) {
        if (is_heard_in_step("hit"_n, hit_is_heard_)) {
            signals.add(*this, "hit"_n, {number_of(bullet), world_node()->space().point_out(point), damage});
        }
    }

    void teleport() { teleports_ = true; }

    bool is_heard_in_step(const Name& signal, std::optional<bool>& known) const {
        known = known ? *known : is_heard(signal);
        return *known;
    }

    Team team_ = 0;
    bool is_object_ = false;
    float graze_distance_ = 0.0F;

    BodyId id_;
    BodyDef def_;   ///< What the world was last told.
    Variant saved_; ///< Nil, or what `save` gives for `id_` and `def_`.
    bool teleports_ = false;
    std::optional<bool> hit_is_heard_; ///< In this step, as is the next.
    std::optional<bool> graze_is_heard_;
};

void Body::declare(const Space& space) {
    Class<Body> type(space.named("RiposteBody"), space.named("Area"),
                     "Something that bullets hit. Its collision shapes are its children, and it is on its "
                     "`collision_layer`. It is hit anywhere on its way from one step to the next.",
                     space.planar);
    Member::declare(type, space);
    type.property("team", &Body::team_, Hint::range(0, 65'535, 1),
                  "Bullets spare their own team. 0 is no team.");
    type.property("is_object", &Body::is_object_, {}, "A crate or a moving wall: no bullet seeks it.");
    type.property("graze_distance", &Body::graze_distance_,
                  Hint::range(0, 1.0e6, 0.01, space.planar ? "px" : "m"),
                  "Bullets that pass this near are reported.", &Body::take_graze);
    type.method({"teleport", "Call it after a jump, so that nothing on the way hits."}, &Body::teleport);
    const Argument bullet{"bullet", type::integer};
    const Argument position{"position", space.vector_type()};
    type.signal("hit", "The world's `get_bullet` tells more. From a blade, `bullet` is 0.",
                {bullet, position, {"damage", type::real}});
    type.signal("grazed", "Once for each bullet that comes within `graze_distance`.", {bullet, position});
}

} // namespace

void declare_body(const Space& space) {
    Body::declare(space);
}

} // namespace riposte::godot
