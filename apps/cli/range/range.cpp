#include "range/range.hpp"

#include "level.hpp"
#include "range/recorder.hpp"

#include <cmath>

namespace riposte::cli {
namespace {

using namespace range_size;

constexpr Team shooter_team = 1;
constexpr Team dummy_team = 2;
constexpr Vec3 up{0.0F, 1.0F, 0.0F};

Result<Mesh> build_level(const RangeSettings& settings) {
    LevelBuilder level;
    const auto add_floor = [&](float y, Liquid liquid) {
        level.add_strip({0.0F, y, -half_width}, {0.0F, y, settings.ledge.value_or(half_width)}, half_width,
                        {.liquid = liquid});
    };
    if (settings.ground == Ground::solid) {
        add_floor(0.0F, Liquid::none);
    } else if (settings.ground != Ground::none) {
        add_floor(0.0F, settings.ground == Ground::water ? Liquid::water : Liquid::swamp);
        add_floor(-water_depth, Liquid::none);
    }
    if (settings.wall) {
        level.add_strip({0.0F, -water_depth, *settings.wall}, {0.0F, wall_height, *settings.wall},
                        half_width);
    }
    return level.build();
}

BodyDef figure(const Pose& pose, Team team) {
    const Shape capsule =
        Shape::capsule(up * figure_radius, up * (figure_height - figure_radius), figure_radius);
    return {.shapes = {capsule}, .pose = pose, .team = team};
}

Pose dummy_pose(const RangeSettings& settings, float time) {
    return {settings.target.value() + settings.walk * time, rotation_about(up, 180.0F)};
}

/// The muzzles after the first, by turns to its left and its right.
std::vector<Muzzle> more_muzzles(std::uint32_t count) {
    std::vector<Muzzle> muzzles;
    for (std::uint32_t i = 1; i < count; ++i) {
        const std::uint32_t rank = (i + 1) / 2;
        const float x = static_cast<float>(rank) * (i % 2 == 1 ? muzzle_spacing : -muzzle_spacing);
        muzzles.push_back({.position = {x, muzzle_height, 0.0F}});
    }
    return muzzles;
}

/// One run: a world with the shooter and the dummy in it.
class Trial {
public:
    Trial(World& world, const RangeSettings& settings, const Order& order)
        : world_(world), settings_(settings), order_(order),
          recorder_(world, settings.max_bullets, order.with_tracks) {}

    Result<Run> run(const Watch& after_tick) && {
        return add_figures().and_then([&] { return fire(); }).and_then([&] { return fire_back(); }).map([&] {
            step_to_end(after_tick);
            return std::move(recorder_).finish();
        });
    }

private:
    Result<> add_figures() {
        const auto add = [&](BodyId& id, const BodyDef& def) {
            return world_.add_body(def).map([&](BodyId added) {
                id = added;
                actors_.push_back({added, def.shapes});
            });
        };
        Result<> added = add(shooter_, figure({}, shooter_team));
        if (added && settings_.target) {
            // The dummy takes one step before the shot, so that it has a velocity to be led by.
            added = add(dummy_, figure(dummy_pose(settings_, -world_.tick_seconds()), dummy_team));
            walk_dummy(0);
            world_.step();
        }
        return added;
    }

    Result<> fire() {
        const std::vector<Muzzle> muzzles = more_muzzles(settings_.muzzles);
        return recorder_.fire({.bullet = order_.bullet,
                               .muzzle = {.position = up * muzzle_height},
                               .more_muzzles = muzzles,
                               .owner = shooter_,
                               .target = dummy_,
                               .side = order_.side,
                               .hold = settings_.hold,
                               .stat = settings_.stat,
                               .pattern = order_.pattern},
                              false);
    }

    Result<> fire_back() {
        if (order_.incoming == no_def) {
            return {};
        }
        if (!settings_.target || *settings_.target == Vec3(0.0F)) {
            return fail("", "an incoming bullet needs a dummy that stands apart from the shooter",
                        "give another --target");
        }
        return recorder_.fire({.bullet = order_.incoming,
                               .muzzle = {*settings_.target + up * muzzle_height, -*settings_.target},
                               .owner = dummy_,
                               .target = shooter_},
                              true);
    }

    void step_to_end(const Watch& after_tick) {
        const std::uint64_t ticks = settings_.ticks();
        do {
            walk_dummy(recorder_.steps() + 1);
            if (recorder_.steps() + 1 == release_tick()) {
                world_.release(recorder_.cast());
            }
            recorder_.step();
            if (after_tick) {
                const float seconds = static_cast<float>(recorder_.steps()) * world_.tick_seconds();
                after_tick(
                    {.seconds = seconds, .world = &world_, .actors = actors_, .is_over = world_.idle()});
            }
        } while (recorder_.steps() < ticks && !world_.idle());
    }

    /// Only an endless pattern needs to be let go of.
    [[nodiscard]] std::uint64_t release_tick() const {
        constexpr float usual_hold = 3.0F;
        const auto* pattern = world_.catalog().row<PatternDef>(order_.pattern);
        const float hold = settings_.hold > 0.0F ? settings_.hold : usual_hold;
        return pattern != nullptr && pattern->iterations < 0
                   ? std::max(std::llround(double{hold} * settings_.rate), 1LL)
                   : 0;
    }

    void walk_dummy(std::uint64_t tick) {
        if (settings_.target && settings_.walk != Vec3(0.0F)) {
            world_.move_body(dummy_, dummy_pose(settings_, static_cast<float>(tick) * world_.tick_seconds()));
        }
    }

    World& world_;
    const RangeSettings& settings_;
    const Order& order_;
    Recorder recorder_;
    BodyId shooter_;
    BodyId dummy_;
    std::vector<render::Actor> actors_;
};

} // namespace

std::uint64_t RangeSettings::ticks() const {
    return std::max(std::llround(double{seconds} * rate), 1LL);
}

Totals::Totals(const Run& run)
    : spawned(run.flights.size()), dropped(run.dropped), seconds(run.seconds), finished(run.finished),
      hash(run.hash) {
    for (const Flight& flight : run.flights) {
        if (!flight.incoming) {
            hits += flight.hits;
            damage += flight.damage;
        }
    }
}

Totals& Totals::operator+=(const Totals& more) {
    spawned += more.spawned;
    dropped += more.dropped;
    hits += more.hits;
    damage += more.damage;
    seconds = std::max(seconds, more.seconds);
    finished = finished && more.finished;
    hash = fold_hash(hash, more.hash);
    return *this;
}

Result<Range> Range::create(Catalog catalog, const RangeSettings& settings) {
    return build_level(settings).map([&](Mesh level) { return Range(catalog, settings, std::move(level)); });
}

Result<Run> Range::fire(const Order& order, const Watch& after_tick) const {
    const WorldSettings world_settings{.tick_rate = settings_.rate,
                                       .seed = settings_.seed,
                                       .capacity = settings_.max_bullets,
                                       .spawn_budget = settings_.max_bullets};
    return World::create(catalog_, world_settings).and_then([&](World world) {
        world.add_mesh(level_);
        return Trial(world, settings_, order).run(after_tick);
    });
}

} // namespace riposte::cli
