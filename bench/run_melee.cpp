#include "run_melee.hpp"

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
constexpr float spacing = 6.0F; ///< Between pairs.

/// The built-in knight, but that it neither dies, tires nor staggers: it never stops swinging.
Catalog tireless_knight() {
    formats::Sources sources = test::built_in_pack();
    or_throw(sources.add_bytes("tireless.toml", R"(
        format = 1
        [[fighter]]
        name = "knight"
        hp = 1e6
        stamina = 1e6
        super_armour.amount = 1e6
    )"));
    std::vector<Problem> warnings;
    return or_throw(sources.catalog(warnings));
}

/// A world in its steady state, and the host that plays every fighter in it.
struct Field {
    World world;
    std::vector<BodyId> fighters;
    std::vector<std::uint32_t> starts; ///< The tick of each one's first swing, so that they are out of step.

    Field(const Catalog& catalog, std::uint32_t count) : world(or_throw(World::create(catalog))) {
        const auto columns = static_cast<std::uint32_t>(std::ceil(std::sqrt(count / 2.0)));
        Triangles ground;
        ground.add_grid((2 * columns) + 2, (2 * columns) + 2,
                        [](float u, float v) { return Vec3(v - 2, 0, u - 2) * (spacing / 2); });
        world.add_mesh(ground.build());

        Random random(7);
        const DefId knight = or_throw(catalog.find<FighterDef>("knight"))->id;
        for (std::uint32_t pair = 0; pair < count / 2; ++pair) {
            const Vec3 middle = Vec3(pair % columns, 0, pair / columns) * spacing;
            const Vec3 line = random.level_direction();
            for (const Vec3 facing : {line, -line}) {
                fighters.push_back(or_throw(world.add_fighter({knight, middle - (facing * 0.7F), facing})));
                starts.push_back(random.below(latest_start));
            }
        }
        while (world.tick() < std::uint64_t{2} * latest_start) {
            tick();
        }
    }

    void tick() {
        const std::uint64_t now = world.tick();
        for (std::size_t i = 0; i < fighters.size(); ++i) {
            const Button button = now >= starts[i] ? Button::light : Button::none;
            world.set_input(fighters[i], {.pressed = bit(button), .target = fighters[i ^ 1U]});
        }
        world.step();
    }
};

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
    Field field(catalog_, fighters);
    for (std::uint32_t tick = 0; tick < lead_in; ++tick) {
        field.tick();
    }
    Measurement result{.items = static_cast<double>(fighters)};
    for (std::uint32_t tick = 0; tick < ticks_; ++tick) {
        result.ns_per_item.add(nanoseconds_of([&] { field.tick(); }) / result.items);
        result.hits += static_cast<double>(field.world.events().strikes.size()) / ticks_;
    }
    return result;
}

std::vector<MeleeFrame> Melee::record(std::uint32_t fighters) const {
    Field field(catalog_, fighters);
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
