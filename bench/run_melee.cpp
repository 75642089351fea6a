#include "run_melee.hpp"

#include "for_c.hpp"
#include "support/pack.hpp"

#include <riposte/world.hpp>

#include <set>

namespace riposte::bench {
namespace {

using test::or_throw;

constexpr std::uint32_t most_frames = 240;
/// Ticks that are played but not counted, so that peers are warm and know which swings have already landed.
constexpr std::uint32_t lead_in = 30;
constexpr std::uint32_t latest_start = 120;
constexpr std::uint32_t until_steady = 2 * latest_start;
constexpr float spacing = 6.0F; ///< Between pairs.

/// The built-in knight, but that it neither dies, tires nor staggers: it never stops swinging.
Catalog tireless_knight() {
    return or_throw(test::read_with_pack(R"(
        [[fighter]]
        name = "knight"
        hp = 1e6
        stamina = 1e6
        super_armour.amount = 1e6
    )"));
}

/// Where the fighters stand, and when they swing.
struct Lineup {
    Triangles ground;
    std::vector<FighterSpawn> spawns;
    std::vector<std::uint32_t> starts; ///< The tick of each one's first swing, so that they are out of step.

    explicit Lineup(std::uint32_t count) {
        const auto columns = static_cast<std::uint32_t>(std::ceil(std::sqrt(count / 2.0)));
        ground.add_grid((2 * columns) + 2, (2 * columns) + 2,
                        [](float u, float v) { return Vec3(v - 2, 0, u - 2) * (spacing / 2); });
        Random random(7);
        for (std::uint32_t pair = 0; pair < count / 2; ++pair) {
            const Vec3 middle = Vec3(pair % columns, 0, pair / columns) * spacing;
            const Vec3 line = random.level_direction();
            for (const Vec3 facing : {line, -line}) {
                spawns.push_back({id_from_name("knight"), middle - (facing * 0.7F), facing});
                starts.push_back(random.below(latest_start));
            }
        }
    }

    [[nodiscard]] Buttons pressed(std::size_t fighter, std::uint64_t tick) const {
        return bit(tick >= starts[fighter] ? Button::light : Button::none);
    }
};

/// A world, and the host that plays every fighter in it. A tick returns how many strikes there were.
struct Field {
    Lineup lineup;
    World world;
    std::vector<BodyId> fighters;

    Field(const Catalog& catalog, std::uint32_t count)
        : lineup(count), world(or_throw(World::create(catalog))) {
        world.add_mesh(lineup.ground.build());
        for (const FighterSpawn& spawn : lineup.spawns) {
            fighters.push_back(or_throw(world.add_fighter(spawn)));
        }
    }

    std::size_t tick() {
        const std::uint64_t now = world.tick();
        for (std::size_t i = 0; i < fighters.size(); ++i) {
            world.set_input(fighters[i], {.pressed = lineup.pressed(i, now), .target = fighters[i ^ 1U]});
        }
        world.step();
        return world.events().strikes.size();
    }
};

/// The same through the C library.
struct CField {
    Lineup lineup;
    test::CWorld world;
    std::vector<RiposteBodyId> fighters;
    std::uint64_t now = 0;

    CField(const Catalog& catalog, std::uint32_t count)
        : lineup(count), world(riposte_world_create, create_catalog(catalog.content()), nullptr) {
        test::ok(riposte_world_add_mesh(world, create_mesh(lineup.ground), nullptr));
        for (const FighterSpawn& spawn : lineup.spawns) {
            const RiposteFighterSpawn given{spawn.fighter, for_c(spawn.position), for_c(spawn.facing)};
            fighters.push_back(test::get<RiposteBodyId>(riposte_fighter_add, world, &given));
        }
    }

    std::size_t tick() {
        for (std::size_t i = 0; i < fighters.size(); ++i) {
            const RiposteInput input{.pressed = lineup.pressed(i, now), .target = fighters[i ^ 1U]};
            test::ok(riposte_fighter_set_input(world, fighters[i], &input));
        }
        ++now;
        test::ok(riposte_world_step(world, nullptr));
        return test::get_all<RiposteStrikeEvent>(riposte_strike_events, world).size();
    }
};

void play(auto& field, std::uint32_t ticks) {
    for (std::uint32_t tick = 0; tick < ticks; ++tick) {
        field.tick();
    }
}

Measurement time_ticks(auto field, std::uint32_t ticks) {
    play(field, until_steady + lead_in);
    Measurement result{.items = static_cast<double>(field.fighters.size())};
    for (std::uint32_t tick = 0; tick < ticks; ++tick) {
        std::size_t strikes = 0;
        result.ns_per_item.add(nanoseconds_of([&] { strikes = field.tick(); }) / result.items);
        result.hits += static_cast<double>(strikes) / ticks;
    }
    return result;
}

/// Turns one fighter's hit shapes into casts: one for each shape and tick, where we sweep in sub-steps.
class Trail {
public:
    void follow(const Figure& figure, const FighterState& state, std::uint32_t fighter, std::uint32_t& swings,
                std::vector<BladeCast>& casts) {
        if (state.clip != std::exchange(clip_, state.clip)) {
            swing_ = ++swings;
            before_.clear();
        }
        if (state.time == std::exchange(time_, state.time)) {
            return; // Hit-stop.
        }
        before_.resize(std::min(before_.size(), figure.hit_shapes.size()));
        for (std::size_t i = 0; i < figure.hit_shapes.size(); ++i) {
            const Shape& now = figure.hit_shapes[i].shape;
            const Shape& before = i < before_.size() ? before_[i].shape : now;
            casts.push_back({now, ((now.a - before.a) + (now.b - before.b)) / 2.0F, fighter, swing_});
        }
        before_ = figure.hit_shapes;
    }

private:
    std::vector<PlacedHitShape> before_;
    DefId clip_ = no_def;
    float time_ = 0.0F;
    std::uint32_t swing_ = 0;
};

Measurement replay(MeleePeer& peer, std::span<const MeleeFrame> frames) {
    Measurement result{.setup = peer.setup(), .items = static_cast<double>(frames.front().fighters)};
    std::set<std::uint32_t> landed;
    std::vector<float> fractions;
    for (std::size_t tick = 0; tick < frames.size(); ++tick) {
        const MeleeFrame& frame = frames[tick];
        peer.prepare(frame);
        fractions.resize(frame.casts.size());
        const double ns = nanoseconds_of([&] {
            peer.move();
            std::ranges::transform(frame.casts, fractions.begin(),
                                   [&](const BladeCast& cast) { return peer.cast(cast); });
        });
        double hits = 0;
        for (std::size_t i = 0; i < fractions.size(); ++i) {
            hits += fractions[i] <= 1.0F && landed.insert(frame.casts[i].swing).second ? 1 : 0;
        }
        if (tick >= lead_in) {
            result.ns_per_item.add(ns / result.items);
            result.hits += hits / static_cast<double>(frames.size() - lead_in);
        }
    }
    return result;
}

} // namespace

Melee::Melee(std::uint32_t ticks) : catalog_(tireless_knight()), ticks_(ticks) {}

Measurement Melee::run(std::uint32_t fighters) const {
    return time_ticks(Field(catalog_, fighters), ticks_);
}

Measurement Melee::run_c(std::uint32_t fighters) const {
    return time_ticks(CField(catalog_, fighters), ticks_);
}

std::vector<MeleeFrame> Melee::record(std::uint32_t fighters) const {
    Field field(catalog_, fighters);
    play(field, until_steady);
    std::vector<MeleeFrame> frames(lead_in + std::min(ticks_, most_frames), {fighters});
    std::vector<Trail> trails(fighters);
    std::uint32_t swings = 0;
    Figure figure;
    for (MeleeFrame& frame : frames) {
        field.tick();
        for (std::uint32_t i = 0; i < fighters; ++i) {
            field.world.figure(field.fighters[i], figure);
            frame.capsules.insert(frame.capsules.end(), figure.capsules.begin(), figure.capsules.end());
            trails[i].follow(figure, field.world.fighter(field.fighters[i]).value(), i, swings, frame.casts);
        }
    }
    return frames;
}

Measurement replay(const MeleeForms& forms, std::span<const MeleeFrame> frames) {
    std::vector<Measurement> by_form;
    for (const auto& form : forms) {
        by_form.push_back(replay(*form, frames));
    }
    return *fastest(by_form);
}

} // namespace riposte::bench
