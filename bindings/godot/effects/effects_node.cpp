#include "effects/effects_node.hpp"

#include "world/world.hpp"

namespace riposte::godot {
namespace {

/// Far enough that every sprite in a plane or under an orthogonal camera faces the same way.
constexpr float far_away = 1'000.0F;

bool have_same_effects(const Content& a, const Content& b) {
    return a.effects == b.effects && a.particle_systems == b.particle_systems &&
           a.point_physics == b.point_physics;
}

} // namespace

void EffectsNode::notify(int what) {
    if (what == notification::enter_tree) {
        self().call("add_to_group", group);
    }
    Member::notify(what);
}

Effects& EffectsNode::effects() {
    WorldNode& node = world_node() != nullptr ? *world_node() : joined();
    const Catalog& catalog = node.world().catalog();
    const bool is_new = std::exchange(bakes_, node.library().bakes()) != node.library().bakes();
    if (!effects_ || (is_new && !have_same_effects(catalog.base(), effects_->catalog().base()))) {
        create(catalog);
    }
    return *effects_;
}

void EffectsNode::create(const Catalog& catalog) {
    withdraw();
    const auto meet_bodies = [this](std::span<const Sweep> sweeps, std::span<Contact> contacts) {
        std::vector<Sweep> past_the_level(sweeps.begin(), sweeps.end());
        std::ranges::for_each(past_the_level, [](Sweep& sweep) { sweep.surfaces = 0; });
        world_node()->world().sweep(past_the_level, contacts);
    };
    const float tick_rate = std::clamp(1.0F / world_node()->world().tick_seconds(), 1.0F, 10'000.0F);
    effects_ = must(Effects::create(
        catalog, {.tick_rate = tick_rate, .capacity = capacity_, .object_hook = meet_bodies}));
    ++era_;
    take_weather();
    update_level();
}

void EffectsNode::withdraw() {
    effects_.reset();
    starts_.clear();
    cues_ = {};
    level_ = {};
    share_ = 1.0F;
    shown_until_ = 0;
    fresh_.reset();
    collisions_.clear();
    painter_.clear();
}

void EffectsNode::update_level() {
    if (level_.is_behind(world_node()->level())) {
        level_.follow(world_node()->level(), *effects_);
    }
}

void EffectsNode::take_weather() {
    const Space& space = world_node() != nullptr ? world_node()->space() : Space{};
    if (effects_ && !effects_->set_weather({.wind = space.planar ? space.point_in(Vec2(wind_)) : wind_})) {
        refuse("the wind is not finite");
    }
}

void EffectsNode::advance_to(float share) {
    if (!effects_ || share <= share_) {
        return;
    }
    effects_->advance(static_cast<double>(share - std::exchange(share_, share)) *
                      world_node()->world().tick_seconds());
    if (!effects_->collisions().empty() && is_heard("particle_hit"_n)) {
        std::ranges::copy(effects_->collisions(), std::back_inserter(collisions_));
    }
}

void EffectsNode::after_step(Signals& signals) {
    Effects& playing = effects();
    update_level();
    const Space& space = world_node()->space();
    for (const ParticleCollision& hit : std::exchange(collisions_, {})) {
        signals.add(*this, "particle_hit"_n,
                    {number_of(hit.effect), space.point_out(hit.contact.point),
                     space.direction_out(hit.contact.normal)});
    }
    const World& world = world_node()->world();
    last_tick_ = world.tick();
    if (fresh_) {
        fresh_->add(world);
    }
    const bool is_new = last_tick_ > shown_until_;
    if (is_new && plays_cues_) {
        cues_.play(world, fresh_ ? fresh_->events() : world.events(), playing);
    }
    if (fresh_ && (is_new || last_tick_ <= fresh_since_)) {
        fresh_->clear();
    }
    share_ = is_new ? 0.0F : share_;
}

void EffectsNode::restore(const Variant& /*saved*/) {
    shown_until_ = std::max(shown_until_, last_tick_);
    if (!fresh_) {
        fresh_.emplace();
        fresh_since_ = last_tick_;
    }
}

std::optional<Viewpoint> EffectsNode::viewpoint() const {
    const Space& space = world_node()->space();
    const Variant viewport = self().call("get_viewport"_n);
    const auto screen = viewport.call("get_visible_rect"_n).as<Rect>();
    if (space.planar) {
        const auto to_world = self().call("get_canvas_transform"_n).call("affine_inverse"_n).as<Transform2>();
        const Vec3 middle = space.point_in(to_world * Vec3(screen.size / 2.0F, 1.0F));
        return Viewpoint{.position = middle + Vec3(0.0F, 0.0F, far_away),
                         .pixel_size = glm::length(to_world[0]) / space.scale / far_away};
    }
    const Variant camera = viewport.call("get_camera_3d"_n);
    if (!camera.is_object()) {
        return {};
    }
    const auto frame = camera.call("get_camera_transform"_n).as<Transform3>();
    const bool is_orthogonal = camera.call("get_projection"_n).as<int>() == 1;
    const float height = is_orthogonal
                             ? camera.call("get_size"_n).as<float>() / far_away
                             : 2.0F * std::tan(glm::radians(camera.call("get_fov"_n).as<float>()) / 2.0F);
    return Viewpoint{frame[3] + (frame[2] * (is_orthogonal ? far_away : 0.0F)), -frame[2], frame[1],
                     height / std::max(screen.size.y, 1.0F)};
}

void EffectsNode::draw(float blend) {
    if (std::exchange(shown_until_, 0) > world_node()->world().tick()) {
        fresh_.reset(); // It has gone back to stay, as when a game is loaded, so all that follows is new.
    }
    if (!effects_) {
        return;
    }
    advance_to(std::clamp(blend, 0.0F, 1.0F));
    if (self().call("is_visible_in_tree"_n).as<bool>()) {
        const std::optional<Viewpoint> eye = viewpoint();
        painter_.draw(self(), world_node()->space(), eye ? effects_->draw(*eye) : SpriteBuffer{});
    }
}

EffectStart EffectsNode::start_of(const std::string& name) {
    const Catalog& catalog = effects().catalog();
    if (const auto known = starts_.find(name); known != starts_.end()) {
        return known->second;
    }
    const auto effect = catalog.find<EffectDef>(name);
    const auto system = catalog.find<ParticleSystemDef>(name);
    return starts_[name] = effect || !system ? EffectStart{.effect = must(effect)->id}
                                             : EffectStart{.system = (*system)->id};
}

std::int64_t EffectsNode::play(const std::string& name, const Variant& position, const Variant& direction,
                               float scale, Colour tint, std::int64_t seed) {
    EffectStart start = start_of(name);
    const Space& space = world_node()->space();
    start.placement = {
        .position = space.point_in(position), .direction = space.point_in(direction), .scale = scale};
    start.tint = tint_of(tint);
    start.seed = seed >= 0 ? std::optional<std::uint64_t>(seed) : std::nullopt;
    return number_of(must(effects_->start(start)));
}

EffectId EffectsNode::live(std::int64_t effect) {
    if (!is_playing(effect)) {
        refuse("effect " + std::to_string(effect) + " has ended, or was never played here",
               "ask `is_playing` first");
    }
    return handle_of<EffectId>(effect);
}

void EffectsNode::seek(std::int64_t effect, double seconds) {
    if (!effects().seek(live(effect), seconds)) {
        refuse("the age is out of range", "give from 0 to 3600 seconds");
    }
}

Variant EffectsNode::particle_positions(std::int64_t effect) {
    std::vector<Particle> particles;
    effects().read(particles, effect != 0 ? std::optional(live(effect)) : std::nullopt);
    std::vector<Vec3> positions(particles.size());
    std::ranges::transform(particles, positions.begin(), &Particle::position);
    return world_node()->space().points_out(positions);
}

void EffectsNode::declare(const Space& space) {
    Class<EffectsNode> type(
        space.named("RiposteEffects"), space.named("Node"),
        "Plays and draws a world's particle effects: those that its bullets and strikes ask for, "
        "those of emitters, and those that you `play`. They keep the world's time and bounce off "
        "its level. One is enough for a world.",
        space.planar);
    Member::declare(type, space);
    type.property("play_cues", &EffectsNode::plays_cues_, {},
                  "Shows the cues of bullets and clips, and what blades strike.");
    type.property("capacity", &EffectsNode::capacity_, Hint::range(0, limits::live_particles, 1),
                  "Live particles. Further ones are dropped and counted. Setting it ends all effects.",
                  &EffectsNode::withdraw);
    type.add_property(
        "wind", Hint::of(space.vector_type()), space.planar ? "Pixels a second." : "Metres a second.",
        [space](Instance& node) {
            const Vec3 wind = static_cast<EffectsNode&>(node).wind_;
            return space.planar ? Variant(Vec2(wind)) : Variant(wind);
        },
        [space](Instance& node, const Variant& wind) {
            static_cast<EffectsNode&>(node).wind_ =
                space.planar ? Vec3(wind.as<Vec2>(), 0.0F) : wind.as<Vec3>();
            static_cast<EffectsNode&>(node).take_weather();
        });
    const Argument effect{"effect", type::integer};
    const Argument position{"position", space.vector_type()};
    type.method(
        {"play",
         "Starts an effect or a particle system, and returns its id. With a `seed` it is the same each time.",
         {{"name"},
          position,
          {"direction", space.vector_type(), space.direction_out({0.0F, 1.0F, 0.0F})},
          {"scale", {}, 1.0},
          {"tint", {}, Colour(1.0F)},
          {"seed", {}, -1}}},
        &EffectsNode::play);
    type.method({"is_playing", "False once its last particle is gone.", {effect}}, &EffectsNode::is_playing);
    type.method({"remove", "Ends it and its particles at once.", {effect}}, &EffectsNode::remove);
    type.method({"seek", "Plays it again from its seed, up to this age.", {effect, {"seconds"}}},
                &EffectsNode::seek);
    type.method({"clear", "Ends all effects."}, &EffectsNode::withdraw);
    type.method({"get_particle_count", "Of all effects."}, &EffectsNode::particle_count);
    type.method({"get_dropped_count", "Particles that found the `capacity` reached."},
                &EffectsNode::dropped_count);
    type.method({"get_particle_positions",
                 "Global. Of one effect, or with 0 of all.",
                 {{"effect", {}, 0}},
                 space.planar ? type::packed<Vec2> : type::packed<Vec3>},
                &EffectsNode::particle_positions);
    type.signal("particle_hit", "A particle bounced or ended on the level or a body.",
                {effect, position, {"normal", space.vector_type()}});
}

} // namespace riposte::godot
