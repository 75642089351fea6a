#include "film/film.hpp"

#include "film/framing.hpp"
#include "film/reel.hpp"
#include "level.hpp"
#include "output/terminal.hpp"

#include <riposte/cues.hpp>
#include <riposte/formats/files.hpp>
#include <riposte/render/offscreen.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace riposte::cli {
namespace {

constexpr float frames_a_second = 25.0F;
constexpr float most_frames = 450.0F; // A longer run gets fewer a second.
constexpr int sheet_columns = 3;
constexpr int sheet_cells = 12;
constexpr std::size_t most_highlights = 10'000;
constexpr float longest_afterglow = 2.0F; // Seconds that effects play on once a world's run is over.
constexpr std::uint32_t most_cue_particles = 5'000;

std::vector<Mesh> level_of(const World& world) {
    Snapshot snapshot;
    world.save(snapshot);
    return std::move(snapshot.meshes);
}

Result<Effects> effects_for(const World& world) {
    const float rate = std::clamp(1 / world.tick_seconds(), 1.0F, 10'000.0F);
    return Effects::create(world.catalog(), {.tick_rate = rate, .capacity = most_cue_particles})
        .map([&](Effects effects) {
            for (const Mesh& mesh : level_of(world)) {
                effects.add_mesh(mesh);
            }
            return effects;
        });
}

/// Every moment that `watch` gets has effects: a world's are those of its cues.
Result<> perform(const Performance& performance, const Watch& watch) {
    std::optional<Result<Effects>> effects;
    CuePlayer cues;
    const auto watch_world = [&](Moment moment) {
        moment.effects = &**effects;
        cues.play(*moment.world, *moment.effects);
        moment.effects->step();
        watch(moment);
    };
    const Result<> played = performance([&](Moment moment) {
        if (moment.world == nullptr) {
            watch(moment);
            return;
        }
        if (!effects) {
            effects = effects_for(*moment.world);
        }
        const float end = moment.seconds + (moment.is_over ? longest_afterglow : 0.0F);
        while (effects->has_value()) {
            watch_world(moment);
            if (moment.seconds >= end || (*effects)->report().particles == 0) {
                break;
            }
            moment.world->step();
            moment.seconds += moment.world->tick_seconds();
        }
    });
    return effects && !*effects ? tl::unexpected(effects->error()) : played;
}

/// What the first playing finds out.
class Survey {
public:
    void watch(const Moment& moment) {
        seconds_ = moment.seconds;
        if (moment.world != nullptr) {
            watch_world(*moment.world, moment.actors);
        }
        if (!has_fighters_ && moment.seconds >= next_look_) {
            next_look_ = moment.seconds + (1 / frames_a_second);
            framing_.add_sprites(moment.effects->draw({}, SpriteOrder::unsorted));
        }
    }

    [[nodiscard]] const Framing& framing() const { return framing_; }

    /// When each frame begins, and then when the last ends.
    [[nodiscard]] std::vector<float> animation_times() const {
        const float interval = std::max(1 / frames_a_second, seconds_ / most_frames);
        std::vector<float> times;
        for (int i = 0; i <= static_cast<int>(seconds_ / interval) + 1; ++i) {
            times.push_back(static_cast<float>(i) * interval);
        }
        return times;
    }

    /// Closer together at first, where most happens, and each on a hit if one is near.
    [[nodiscard]] std::vector<float> sheet_times() const {
        const auto bound = [&](int cell) {
            return seconds_ * std::pow(static_cast<float>(cell) / sheet_cells, 1.4F);
        };
        std::vector<float> times;
        for (int cell = 0; cell <= sheet_cells; ++cell) {
            const auto hit = std::ranges::lower_bound(highlights_, bound(cell));
            const bool is_near = hit != highlights_.end() && *hit < std::min(bound(cell + 1), seconds_);
            times.push_back(is_near ? *hit : (bound(cell) + bound(cell + 1)) / 2);
        }
        return times;
    }

private:
    /// Where there are fighters, the picture is about them, and a bullet that misses may leave it.
    void watch_world(World& world, std::span<const render::Actor> actors) {
        for (const render::Actor& actor : actors) {
            if (const std::optional<FighterState> fighter = world.fighter(actor.body)) {
                if (!std::exchange(has_fighters_, true)) {
                    framing_.face(fighter->pose.rotation * Vec3(0, 0, 1));
                }
                framing_.add(fighter->pose.position + Vec3(0.0F, 2.0F, 0.0F), 0.7F); // Room for what hits it.
            }
        }
        render::DrawList list;
        render::Portrayer().portray(world, actors, list);
        for (const render::Solid& solid : list.solids) {
            const Vec3 half = solid.pose.rotation * solid.half_extents;
            framing_.add(solid.pose.position - half, solid.radii.x + 0.15F);
            framing_.add(solid.pose.position + half, solid.radii.x + 0.15F);
        }
        for (const render::Streak& bullet :
             std::span(list.streaks).first(has_fighters_ ? 0 : list.streaks.size())) {
            framing_.add(bullet.to, bullet.radius);
        }
        const Events& events = world.events();
        if ((!events.strikes.empty() || !events.hits.empty()) && highlights_.size() < most_highlights) {
            highlights_.push_back(seconds_ + 0.07F); // Its sparks have spread by then.
        }
    }

    Framing framing_;
    float seconds_ = 0.0F;
    float next_look_ = 0.0F;
    bool has_fighters_ = false;
    std::vector<float> highlights_;
};

struct Plan {
    int width = 0;
    int height = 0;
    std::vector<float> times;
    std::unique_ptr<Reel> reel;
};

Plan plan_for(const FilmOptions& options, const Survey& survey) {
    const FilmType type = *film_type(options.file);
    if (type == FilmType::png) {
        return {512, 288, survey.sheet_times(), contact_sheet(sheet_columns, options.title)};
    }
    constexpr int width = 704;
    constexpr int height = 396;
    return {width, height, survey.animation_times(),
            (type == FilmType::gif ? gif_reel : webp_reel)(width, height)};
}

std::vector<Mesh> scenery(const FilmOptions& options, const Moment& moment, const Framing& framing) {
    if (moment.world != nullptr) {
        return level_of(*moment.world);
    }
    constexpr float reach = 10'000.0F;
    const float y = std::min(framing.lowest(), 0.0F);
    LevelBuilder floor;
    floor.add_strip({0, y, -reach}, {0, y, reach}, reach);
    const Result<Mesh> level = options.level ? *options.level : floor.build();
    return level ? std::vector{*level} : std::vector<Mesh>();
}

Result<std::string> shoot(const FilmOptions& options, const Performance& performance, const Framing& framing,
                          const Plan& plan, const render::Offscreen& screen, render::Renderer& renderer) {
    const render::Camera camera =
        framing.camera(static_cast<float>(plan.width) / static_cast<float>(plan.height));
    Progress progress("drawing", plan.times.size());
    render::Portrayer portrayer;
    auto next = plan.times.begin();
    const auto watch = [&](const Moment& moment) {
        if (moment.world != nullptr) {
            portrayer.watch(*moment.world, moment.actors);
        }
        const auto due = std::upper_bound(next, plan.times.end() - 1, moment.seconds + 1.0e-3F);
        if (due == next) {
            return;
        }
        if (next == plan.times.begin()) {
            renderer.set_level(scenery(options, moment, framing));
        }
        render::DrawList list;
        if (moment.world != nullptr) {
            portrayer.portray(*moment.world, moment.actors, list, options.hit_shapes);
        }
        const SpriteBuffer sprites = moment.effects->draw(camera.viewpoint(plan.height));
        list.lights = render::lights_of(sprites);
        renderer.draw(camera, list, sprites);
        plan.reel->add(screen.read(), moment.seconds, *due - *next);
        next = due;
        progress.advance();
    };
    return perform(performance, watch).and_then([&] { return plan.reel->finish(); });
}

} // namespace

Result<> film(const FilmOptions& options, const Performance& performance) {
    Survey survey;
    return perform(performance, [&](const Moment& moment) { survey.watch(moment); })
        .and_then([&] {
            const Plan plan = plan_for(options, survey);
            return render::Offscreen::create(plan.width, plan.height)
                .and_then([&](const render::Offscreen& screen) {
                    return render::Renderer::create().and_then([&](render::Renderer renderer) {
                        return shoot(options, performance, survey.framing(), plan, screen, renderer);
                    });
                });
        })
        .and_then([&](const std::string& bytes) { return formats::write_file(options.file, bytes); });
}

} // namespace riposte::cli
