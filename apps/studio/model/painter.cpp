#include "model/painter.hpp"

#include <riposte/render/colors.hpp>

#include <glm/gtc/quaternion.hpp>

#include <numeric>
#include <utility>

namespace riposte::studio {
namespace {

using render::DrawList;
using render::Rgba;

constexpr std::size_t most_spheres = 400;
constexpr int most_exact_runs = 48;
constexpr std::size_t depth_slices = 6;

void add_line(Vec3 from, Vec3 to, Rgba color, DrawList& list) {
    list.streaks.push_back({from, 0.0F, to, 0.0F, color, color});
}

/// The first few flights of each kind that `is_wanted`. Those of a whole pattern would hide it.
std::vector<const cli::Flight*> sample_of(std::span<const cli::Flight> flights, const auto& is_wanted) {
    constexpr std::size_t most_of_a_kind = 24;
    std::map<DefId, std::size_t> counts;
    std::vector<const cli::Flight*> sample;
    for (const cli::Flight& flight : flights.first(std::min(flights.size(), cli::Run::max_tracks))) {
        if (is_wanted(flight) && ++counts[flight.kind] <= most_of_a_kind) {
            sample.push_back(&flight);
        }
    }
    return sample;
}

/// The more there are, the fainter each.
float presence_of(std::size_t paths) {
    return std::clamp(2.4F / std::sqrt(static_cast<float>(paths)), 0.3F, 0.6F);
}

void add_paths(const Take& take, bool has_fighters_in_focus, DrawList& list) {
    const Catalog& catalog = take.fight().cast.catalog;
    const std::vector<const cli::Flight*> sample =
        sample_of(take.flights().flights, [&](const cli::Flight& flight) {
            return !has_fighters_in_focus ||
                   (flight.born <= take.now() && (!flight.end || take.now() < flight.ended + 1.0F));
        });
    for (const cli::Flight* path : sample) {
        const cli::Flight& flight = *path;
        const Rgba color(Vec3(render::color_of(catalog, *catalog.bullet(flight.kind))),
                         presence_of(sample.size()));
        for (std::size_t i = 1; i < flight.track.size(); ++i) {
            add_line(flight.track[i - 1].position, flight.track[i].position, color, list);
        }
    }
}

/// In dashes of about `dash` metres.
void add_ghost(std::span<const cli::Flight> flights, float dash, DrawList& list) {
    constexpr std::size_t most_dashes = 40'000;
    const std::vector<const cli::Flight*> sample =
        sample_of(flights, [](const cli::Flight&) { return true; });
    const Rgba color(0.55F, 0.8F, 1.0F, presence_of(sample.size()) * 0.8F);
    const std::size_t limit = list.streaks.size() + most_dashes;
    for (const cli::Flight* path : sample) {
        const cli::Flight& flight = *path;
        float gone = 0.0F;
        for (std::size_t i = 1; i < flight.track.size(); ++i) {
            const Vec3 from = flight.track[i - 1].position;
            const Vec3 line = flight.track[i].position - from;
            const float span = length(line);
            for (float at = -std::fmod(gone, 2 * dash);
                 at < std::min(span, 400 * dash) && list.streaks.size() < limit; at += 2 * dash) {
                if (at + dash > 0.0F && span > 0.0F) {
                    add_line(from + line * (std::max(at, 0.0F) / span),
                             from + line * (std::min(at + dash, span) / span), color, list);
                }
            }
            gone += span;
        }
    }
}

/// Of the live bullets, and faintly of each flight at its end, where a blast is largest.
void add_radii(Take& take, DrawList& list) {
    const Catalog& catalog = take.fight().cast.catalog;
    const auto add = [&](DefId kind, Vec3 centre, float radius, float presence) {
        if (list.ghosts.size() < most_spheres) {
            list.ghosts.push_back(
                render::Solid::of(Shape::sphere(centre, radius),
                                  {Vec3(render::color_of(catalog, *catalog.bullet(kind))), presence}));
        }
    };
    for (const BulletBatch& batch : take.stage().world().bullets()) {
        for (std::size_t i = 0; i < batch.count; ++i) {
            add(batch.kind, batch.position[i], batch.radius(i), 0.55F);
        }
    }
    for (const cli::Flight& flight : take.flights().flights) {
        if (!flight.track.empty()) {
            add(flight.kind, flight.track.back().position, flight.track.back().radius, 0.2F);
        }
    }
}

/// A fan on the ground: blue over the angle that a guard covers, and yellow over that of a parry.
void add_guard_arc(const Catalog& catalog, const FighterState& state, DrawList& list) {
    constexpr int pieces = 24;
    const bool parries = state.is_in(WindowType::parry);
    if (!parries && !state.is_in(WindowType::guard)) {
        return;
    }
    const FighterDef& def = *catalog.row<FighterDef>(state.fighter);
    const Rules& rules = catalog.rules();
    const float own = stats_of(catalog, def).arm(Hand::left, state.is_two_handed).weapon->guard.angle;
    const float half = parries ? rules.parry_angle : own * (rules.guard_angle_is_half ? 1.0F : 0.5F);
    const Vec3 color = parries ? Vec3(1.0F, 0.82F, 0.25F) : Vec3(0.35F, 0.65F, 1.0F);
    const Vec3 centre = state.pose.position + Vec3(0.0F, 0.02F, 0.0F);
    const auto rim = [&](int piece) {
        const float angle = half * ((2 * static_cast<float>(piece) / pieces) - 1);
        return centre +
               state.pose.rotation * rotation_about({0, 1, 0}, angle) * Vec3(0.0F, 0.0F, def.radius + 0.8F);
    };
    for (int i = 0; i < pieces; ++i) {
        list.veils.insert(list.veils.end(),
                          {{centre, {color, 0.05F}}, {rim(i), {color, 0.45F}}, {rim(i + 1), {color, 0.45F}}});
    }
}

void add_fighters(const Take& take, const Overlays& overlays, DrawList& list) {
    const World& world = take.stage().world();
    Figure figure;
    for (const BodyId body : take.stage().bodies()) {
        const std::optional<FighterState> state = world.fighter(body);
        if (state && overlays.guards) {
            add_guard_arc(world.catalog(), *state, list);
        }
        if (state && overlays.shapes && world.figure(body, figure)) {
            const Rgba color = state->is_in(WindowType::invulnerable) ? Rgba(1.0F, 1.0F, 1.0F, 0.5F)
                                                                      : Rgba(0.3F, 1.0F, 0.5F, 0.4F);
            for (const Shape& capsule : figure.capsules) {
                list.ghosts.push_back(
                    render::Solid::of(Shape::capsule(capsule.a, capsule.b, capsule.radius + 0.012F), color));
            }
        }
    }
}

/// A draw call takes only neighbours that are alike, so sorted sprites could take one each. If there are
/// many, then within each of a few slices of depth, those alike are put together. The calls are then bounded
/// by the looks.
void gather_alike(const SpriteBuffer& buffer, std::vector<Sprite>& sprites) {
    sprites.assign(buffer.sprites.begin(), buffer.sprites.end());
    const auto likeness = [&](const Sprite& sprite) {
        const SpriteLook& look = buffer.looks[sprite.look];
        return std::tuple(look.state->blend, buffer.frames[sprite.frame].image, sprite.look);
    };
    const auto are_unlike = [&](const Sprite& a, const Sprite& b) {
        return likeness(a) != likeness(b) ? 1 : 0;
    };
    if (sprites.empty() || std::transform_reduce(sprites.begin() + 1, sprites.end(), sprites.begin(), 0,
                                                 std::plus(), are_unlike) < most_exact_runs) {
        return;
    }
    const auto bound = [&](std::size_t slice) {
        return sprites.begin() + static_cast<std::ptrdiff_t>(sprites.size() * slice / depth_slices);
    };
    for (std::size_t slice = 0; slice < depth_slices; ++slice) {
        std::ranges::stable_sort(bound(slice), bound(slice + 1), {}, likeness);
    }
}

} // namespace

std::size_t Painter::draw(Take& take, std::span<const cli::Flight> ghost, const Overlays& overlays,
                          const render::Camera& camera, int height) {
    if (std::exchange(effects_serial_, take.effects_serial()) != effects_serial_) {
        renderer_.forget_images();
        renderer_.set_level(take.stage().level());
    }
    const Viewpoint viewpoint = camera.viewpoint(height);
    DrawList list;
    if (overlays.paths) {
        add_ghost(ghost, 7 * viewpoint.pixel_size * distance(camera.eye, camera.target), list);
        add_paths(take, take.fight().scene.emitter.empty(), list);
    }
    if (overlays.radii) {
        add_radii(take, list);
    }
    add_fighters(take, overlays, list);
    take.portrayer().portray(take.stage().world(), take.stage().actors(), list, overlays.shapes);
    SpriteBuffer buffer = take.effects().draw(viewpoint);
    gather_alike(buffer, sprites_);
    buffer.sprites = sprites_;
    list.lights = render::lights_of(buffer);
    return renderer_.draw(camera, list, buffer);
}

} // namespace riposte::studio
