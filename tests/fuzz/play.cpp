#include "fuzz/play.hpp"

#include <riposte/looks.hpp>

#include <cmath>
#include <stdexcept>

namespace riposte::fuzz {
namespace {

constexpr float tick_rate = 12.0F;
constexpr int usual_steps = 24;

bool is_finite(float number) {
    return std::isfinite(number);
}
bool is_finite(const Vec3& v) {
    return is_finite(v.x) && is_finite(v.y) && is_finite(v.z);
}
bool is_finite(const Pose& pose) {
    const Quat& turn = pose.rotation;
    return is_finite(pose.position) && is_finite(Vec3(turn.x, turn.y, turn.z)) && is_finite(turn.w);
}
bool is_finite(const Shape& shape) {
    return is_finite(shape.a) && is_finite(shape.b) && is_finite(shape.radius);
}
bool is_finite(const Vitals& vitals) {
    return is_finite(Vec3(vitals.hp, vitals.fp, vitals.stamina));
}
bool is_finite(const Damage& damage) {
    return std::ranges::all_of(std::bit_cast<std::array<float, sizeof damage / sizeof(float)>>(damage),
                               [](float part) { return is_finite(part); });
}
template <class T> bool is_finite(const std::vector<T>& items) {
    return std::ranges::all_of(items, [](const T& item) { return is_finite(item); });
}

template <class... Values> void require_finite(std::string_view what, const Values&... values) {
    std::size_t good = 0;
    if (!((is_finite(values) && ++good != 0) && ...)) {
        require(false, "value " + std::to_string(good) + " of " + std::string(what) + " is finite");
    }
}

template <class Def> std::span<const Def> first(const std::vector<Def>& rows, std::size_t most) {
    return std::span(rows).first(std::min(rows.size(), most));
}

void check_events(const Events& events) {
    for (const HitEvent& hit : events.hits) {
        require_finite("a hit", hit.time, hit.point, hit.normal, hit.velocity, hit.damage);
    }
    for (const EndEvent& end : events.ends) {
        require_finite("an end", end.time, end.position, end.path);
    }
    for (const CueEvent& cue : events.cues) {
        require_finite("a cue", cue.time, cue.position, cue.direction);
    }
    for (const StrikeEvent& strike : events.strikes) {
        require_finite("a strike", strike.time, strike.point, strike.normal, strike.damage,
                       strike.stamina_damage, strike.poise_damage, strike.hp_left);
    }
}

void check_body(const World& world, BodyId id) {
    require_finite("a body", world.body_pose(id).value_or(Pose{}));
    Figure figure;
    if (const std::optional<FighterState> state = world.fighter(id); state && world.figure(id, figure)) {
        require_finite("a fighter", state->pose, state->vitals, state->most, state->time, state->toughness,
                       state->super_armour, figure.bones, figure.capsules, figure.points[0],
                       figure.points[1]);
    }
}

void play_effects(const Catalog& catalog) {
    Effects effects = make_effects(catalog);
    const Placement place{.position = {0, 0.5F, 0}};
    bool attached = false;
    for (const EffectDef& effect : first(catalog.content().effects, 4)) {
        attached = !attached;
        std::ignore = effects.start({.effect = effect.id, .placement = place, .attached = attached});
    }
    for (const ParticleSystemDef& system : first(catalog.content().particle_systems, 4)) {
        std::ignore = effects.start({.system = system.id, .placement = place});
    }
    for (int step = 0; step < usual_steps / 2 && effects.report().effects != 0; ++step) {
        step_soundly(effects);
    }
}

} // namespace

void require(bool holds, std::string_view promise) {
    if (!holds) {
        throw std::logic_error("broken promise: " + std::string(promise));
    }
}

const Mesh& yard() {
    static const Mesh mesh = [] {
        const std::vector<Vec3> corners{{-90, 0, -90}, {90, 0, -90},    {0, 0, 90},
                                        {-9, -1, 7},   {9, -1, 7},      {0, 20, 7},
                                        {1, 0.2F, -4}, {9, 0.2F, 0.0F}, {1, 0.2F, 4}};
        const std::vector<std::uint32_t> indices{0, 1, 2, 3, 4, 5, 6, 7, 8};
        const std::vector<Material> materials{{}, {.liquid = Liquid::water}};
        const std::vector<std::uint16_t> kinds{0, 0, 1};
        return Mesh::build({corners, indices, materials, kinds}).value();
    }();
    return mesh;
}

World make_world(const Catalog& catalog) {
    World world =
        World::create(catalog, {.tick_rate = tick_rate, .capacity = 96, .spawn_budget = 32}).value();
    world.add_mesh(yard());
    return world;
}

Effects make_effects(const Catalog& catalog) {
    Effects effects = Effects::create(catalog, {.tick_rate = tick_rate, .capacity = 96}).value();
    effects.add_mesh(yard());
    return effects;
}

std::vector<BodyId> populate(World& world, std::span<const DefId> kinds) {
    const Content& content = world.catalog().content();
    std::vector<BodyId> fighters;
    for (const FighterDef& def : content.fighters) {
        if (kinds.empty() ? fighters.size() == 3 : std::ranges::count(kinds, def.id) == 0) {
            continue;
        }
        const auto place = static_cast<float>(fighters.size());
        if (const Result<BodyId> id =
                world.add_fighter({.fighter = def.id,
                                   .position = {0, 0, 1.1F * place},
                                   .facing = {0, 0, fighters.empty() ? 1 : -1},
                                   .opponent = place == 0 ? no_def : def.opponent.id})) {
            fighters.push_back(*id);
        }
    }
    const auto add_post = [&](float z) {
        return world.add_body({{Shape::capsule({0, 0.4F, 0}, {0, 1.4F, 0}, 0.4F)}, {{0, 0, z}}}).value();
    };
    const BodyId shooter = add_post(-2);
    const BodyId target = add_post(4);
    for (const BulletDef& def : first(content.bullets, 4)) {
        std::ignore = world.fire(
            {.bullet = def.id, .muzzle = {{0, 1, -2}}, .owner = shooter, .target = target, .hold = 1.0F});
    }
    for (const PatternDef& def : first(content.patterns, 4)) {
        std::ignore =
            world.fire({.muzzle = {{0, 1, -2}}, .owner = shooter, .target = target, .pattern = def.id});
    }
    return fighters;
}

void step_soundly(World& world, std::span<const BodyId> fighters) {
    world.step();
    check_events(world.events());
    static BulletLooks looks;
    for (const BulletBatch& batch : world.bullets()) {
        looks.fill(world, batch);
        for (std::size_t i = 0; i < batch.count; ++i) {
            require_finite("a bullet", batch.position[i], batch.velocity[i], batch.radius(i),
                           Vec3(looks.direction[0][i], looks.direction[1][i], looks.direction[2][i]),
                           looks.scale[i]);
        }
    }
    for (const Beam& beam : world.beams()) {
        require_finite("a beam", beam.from, beam.to, beam.normal, beam.radius);
    }
    for (const BodyId id : fighters) {
        check_body(world, id);
    }
}

void step_soundly(Effects& effects) {
    effects.step();
    std::vector<Particle> particles;
    effects.read(particles);
    for (const Particle& one : particles) {
        require_finite("a particle", one.position, one.velocity, one.axis, one.spin, one.frame, one.scale,
                       one.progress);
    }
    draw_soundly(effects, {.position = {0, 1, 5}});
}

void draw_soundly(Effects& effects, const Viewpoint& viewpoint) {
    const SpriteBuffer drawn = effects.draw(viewpoint);
    for (const Sprite& sprite : drawn.sprites) {
        require_finite("a sprite", sprite.position, sprite.x_axis, sprite.y_axis);
        require(sprite.frame < drawn.frames.size() && sprite.look < drawn.looks.size(),
                "a sprite's frame and look exist");
    }
}

void play(World& world, std::span<const BodyId> fighters, int steps) {
    constexpr std::array buttons{Button::light, Button::cast, Button::heavy, Button::dodge};
    for (int step = 0; step < steps && !(fighters.empty() && world.idle()); ++step) {
        if (!fighters.empty()) {
            world.set_input(fighters.front(),
                            {.pressed = bit(buttons[step / 6 % buttons.size()]), .target = fighters.back()});
        }
        step_soundly(world, fighters);
    }
    Snapshot snapshot;
    world.save(snapshot);
    const std::uint64_t hash = world.hash();
    world.step();
    const Result<> restored = world.restore(snapshot);
    require(restored.has_value(), restored ? "" : "a world takes its snapshot: " + restored.error().text());
    require(world.hash() == hash, "a snapshot restores the state");
}

void play(const Catalog& catalog, std::span<const DefId> fighters) {
    const Content& content = catalog.content();
    if (!content.bullets.empty() || !content.patterns.empty() || !content.fighters.empty()) {
        World world = make_world(catalog);
        play(world, populate(world, fighters), usual_steps);
    }
    if (!content.effects.empty() || !content.particle_systems.empty()) {
        play_effects(catalog);
    }
}

} // namespace riposte::fuzz
