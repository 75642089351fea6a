#include <riposte/looks.hpp>
#include <riposte/render/colors.hpp>
#include <riposte/render/portrayer.hpp>

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

namespace riposte::render {
namespace {

constexpr float trail_seconds = 0.25F;
constexpr float swing_seconds = 0.14F;
constexpr float bubble_radius = 0.4F; // A larger bullet is an area, and must not hide what is in it.
constexpr Rgba steel{0.82F, 0.86F, 0.92F, 1.0F};
constexpr Rgba brass{0.85F, 0.66F, 0.28F, 1.0F};
constexpr Rgba wood{0.45F, 0.3F, 0.18F, 1.0F};
constexpr Rgba shade{0.07F, 0.08F, 0.1F, 1.0F};
constexpr Rgba danger{1.0F, 0.25F, 0.2F, 0.5F};
constexpr Rgba caution{1.0F, 0.85F, 0.15F, 0.6F};
constexpr std::array actor_colors{Rgba{0.3F, 0.55F, 0.95F, 1.0F},  Rgba{0.95F, 0.5F, 0.2F, 1.0F},
                                  Rgba{0.62F, 0.42F, 0.9F, 1.0F},  Rgba{0.4F, 0.72F, 0.42F, 1.0F},
                                  Rgba{0.85F, 0.75F, 0.35F, 1.0F}, Rgba{0.85F, 0.35F, 0.45F, 1.0F}};

Rgba faded(Rgba color, float share) {
    return {Vec3(color), color.a * std::max(share, 0.0F)};
}

float age_of(std::uint64_t tick, const World& world) {
    return static_cast<float>(world.tick() - tick) * world.tick_seconds();
}

Vec3 place(const Pose& frame, Vec3 point) {
    return frame.position + frame.rotation * point;
}

bool has_own_color(const BulletDef& bullet) {
    return bullet.look.colour.rgb != Vec3(1.0F) || !bullet.look.colours.empty();
}

/// The colours and directions of one batch after another.
class Palette {
public:
    void fill(const World& world, const BulletBatch& batch) {
        looks_.fill(world, batch);
        base_ = has_own_color(*batch.def) ? Rgba(1.0F) : color_of(world.catalog(), *batch.def);
    }
    [[nodiscard]] Rgba color(std::size_t i) const {
        return base_ *
               Rgba(looks_.colour[0][i], looks_.colour[1][i], looks_.colour[2][i], looks_.colour[3][i]);
    }
    [[nodiscard]] Vec3 direction(std::size_t i) const {
        return {looks_.direction[0][i], looks_.direction[1][i], looks_.direction[2][i]};
    }
    [[nodiscard]] float scale(std::size_t i) const { return looks_.scale[i]; }

private:
    BulletLooks looks_;
    Rgba base_{1.0F};
};

void add_bullets(World& world, DrawList& list) {
    Palette palette;
    for (const BulletBatch& batch : world.bullets()) {
        palette.fill(world, batch);
        const bool is_area = !has_own_color(*batch.def);
        const float presence = batch.phase == BulletPhase::queued_for_removal ? 0.4F : 1.0F;
        for (std::size_t i = 0; i < batch.count; ++i) {
            const float scale = batch.scales != nullptr ? batch.scales[i] : 1.0F;
            const Vec3 half = palette.direction(i) * (batch.length * scale / 2);
            const float size = batch.length > 0.0F ? 0.0F : batch.def->look.size * palette.scale(i) / 2;
            // A glow looks smaller than it is, and at full strength it burns any colour out to white.
            const float radius = std::max(batch.radius(i), size) * (is_area ? 1.0F : 1.4F);
            const float hollow = is_area ? glm::smoothstep(bubble_radius / 2, bubble_radius, radius) : 0.0F;
            const Rgba color = faded(palette.color(i), presence * (is_area ? 1.0F : 0.8F));
            list.streaks.push_back(
                {batch.position[i] - half, radius, batch.position[i] + half, hollow, color, color});
        }
    }
}

/// Calls `leave(ticks, streak)` with the way that each bullet has just come, and how long that takes to fade.
/// A bullet with a colour of its own leaves only the trail that its look asks for.
void leave_trails(World& world, std::size_t most, const auto& leave) {
    Palette palette;
    for (const BulletBatch& batch : world.bullets()) {
        const BulletDef::Look::Trail& own = batch.def->look.trail;
        const bool has_own = own.time > 0.0F;
        if (most == 0 || (!has_own && has_own_color(*batch.def))) {
            continue;
        }
        palette.fill(world, batch);
        const float ticks = std::ceil((has_own ? own.time : trail_seconds) / world.tick_seconds());
        for (std::size_t i = 0; i < batch.count && most > 0; ++i) {
            if (batch.previous_position[i] != batch.position[i]) {
                const Rgba color = faded(palette.color(i) * Rgba(own.colour.rgb, own.colour.alpha), 0.5F);
                const float usual = has_own ? batch.radius(i) : std::min(batch.radius(i) / 3, 0.04F);
                leave(static_cast<std::uint64_t>(ticks),
                      Streak{batch.previous_position[i], own.width > 0.0F ? own.width / 2 : usual,
                             batch.position[i], 0.0F, faded(color, 1 - (1 / ticks)), color});
                --most;
            }
        }
    }
}

/// One that does not hit yet is a thin, faint line.
void add_beams(const World& world, DrawList& list) {
    for (const Beam& beam : world.beams()) {
        const bool warns = beam.warning > 0.0F;
        const Rgba color =
            faded(color_of(world.catalog(), *world.catalog().bullet(beam.kind)), warns ? 0.45F : 1.0F);
        list.streaks.push_back({beam.from, warns ? 0.0F : beam.radius, beam.to, 0.0F, color, color});
    }
}

/// The ends of a weapon: its points nearest to and farthest from the pommel.
std::array<Vec3, 2> ends_of(const Pose& grip, std::span<const Vec3> points) {
    const Vec3 along = grip.rotation * Vec3(0, 0, 1);
    const auto [butt, tip] = std::ranges::minmax(points, {}, [&](Vec3 point) { return dot(point, along); });
    return {butt, tip};
}

/// A weapon's points tell its form: they lie across the grip of a shield, and on both sides of a staff's.
void add_weapon(const Pose& grip, std::span<const Vec3> points, Rgba color, std::vector<Solid>& solids) {
    if (points.empty()) {
        return;
    }
    const auto add = [&](const Pose& frame, float z, Vec3 half, Vec3 radii, Rgba paint, float shine) {
        solids.push_back({{place(frame, {0, 0, z}), frame.rotation}, half, radii, paint, shine});
    };
    const auto [butt, tip] = ends_of(grip, points);
    const float span = distance(tip, grip.position);
    if (std::abs((inverse(grip.rotation) * (tip - grip.position)).z) < span / 4) {
        add(grip, 0.03F, {}, {span, span, 0.035F}, steel, 0.8F);
        add(grip, 0.04F, {}, {span * 0.86F, span * 0.86F, 0.05F}, Rgba(Vec3(color) * 0.7F, 1.0F), 0.3F);
        add(grip, 0.08F, {}, {0.06F, 0.06F, 0.04F}, brass, 0.8F);
    } else if (distance(butt, grip.position) > 0.3F) {
        solids.push_back(Solid::of(Shape::capsule(butt, tip, 0.022F), wood));
        solids.push_back(Solid::of(Shape::sphere(tip, 0.06F), {0.7F, 1.2F, 1.6F, 1.0F}));
    } else {
        const Pose blade{grip.position, Solid::of(Shape::capsule(grip.position, tip, 0), {}).pose.rotation};
        add(blade, span / 2, {0, 0, span * 0.35F}, {0.018F, 0.05F * span, span * 0.15F}, steel * 1.2F, 1.0F);
        add(blade, 0.08F, {0, 0.1F, 0}, Vec3(0.02F), brass, 0.8F);
        add(blade, -0.03F, {0, 0, 0.08F}, Vec3(0.022F), wood, 0.2F);
    }
}

/// A slit shows which way the head looks.
void add_visor(const SkeletonDef& skeleton, const Figure& figure, std::vector<Solid>& solids) {
    const auto head =
        std::ranges::find(skeleton.capsules, "head", [](const auto& part) { return part.bone; });
    const auto bone = std::ranges::find(skeleton.bones, "head", [](const auto& part) { return part.name; });
    if (head != skeleton.capsules.end() && bone != skeleton.bones.end()) {
        const Shape& skull = figure.capsules[head - skeleton.capsules.begin()];
        const Pose frame{(skull.a + skull.b) / 2.0F, figure.bones[bone - skeleton.bones.begin()].rotation};
        const Vec3 radii = Vec3(0.92F, 0.25F, 0.75F) * skull.radius;
        solids.push_back(
            {{place(frame, {0, 0, skull.radius * 0.4F}), frame.rotation}, {}, radii, shade, 1.0F});
    }
}

void add_fighter(const World& world, BodyId body, const Figure& figure, Rgba color,
                 std::vector<Solid>& solids) {
    const FighterState state = *world.fighter(body);
    for (const Shape& capsule : figure.capsules) {
        solids.push_back(Solid::of(capsule, color));
    }
    const Catalog& catalog = world.catalog();
    add_visor(*catalog.row<SkeletonDef>(catalog.row<FighterDef>(state.fighter)->skeleton.id), figure, solids);
    for (std::size_t hand = 0; hand < figure.grips.size(); ++hand) {
        add_weapon(figure.grips.at(hand), figure.points.at(hand), color, solids);
    }
}

} // namespace

Rgba color_of(const Catalog& catalog, const BulletDef& bullet) {
    if (has_own_color(bullet)) {
        const Vec3 first = bullet.look.colours.empty() ? Vec3(1.0F) : bullet.look.colours.front();
        return {bullet.look.colour.rgb * first, 1.0F};
    }
    const AttackDef* attack = catalog.attack(bullet.hit.attack.id, Side::player);
    const Damage damage = attack != nullptr ? attack->damage : Damage{};
    const std::array<std::pair<float, Rgba>, 5> elements{{{damage.physical, {0.8F, 0.75F, 0.65F, 1.0F}},
                                                          {damage.magic, {0.25F, 0.6F, 1.0F, 1.0F}},
                                                          {damage.fire, {1.0F, 0.42F, 0.1F, 1.0F}},
                                                          {damage.lightning, {1.0F, 0.88F, 0.3F, 1.0F}},
                                                          {damage.dark, {0.65F, 0.3F, 1.0F, 1.0F}}}};
    return std::ranges::max(elements, {}, &std::pair<float, Rgba>::first).second;
}

Rgba actor_color(std::size_t index) {
    return actor_colors.at(index % actor_colors.size());
}

Solid Solid::of(const Shape& shape, Rgba color, const Pose& frame) {
    if (shape.type == Shape::Type::box) {
        return {{place(frame, shape.a), frame.rotation * shape.rotation}, shape.b, Vec3(0.0F), color};
    }
    const Vec3 half = frame.rotation * (shape.b - shape.a) / 2.0F;
    const float reach = length(half);
    return {{place(frame, (shape.a + shape.b) / 2.0F),
             reach > 0.0F ? Quat(Vec3(0, 0, 1), half / reach) : frame.rotation},
            {0, 0, reach},
            Vec3(shape.radius),
            color};
}

void Portrayer::watch(World& world, std::span<const Actor> actors) {
    // A piece of a trail keeps the tick at which it is gone.
    std::erase_if(trails_, [&](const Piece& piece) { return piece.tick <= world.tick(); });
    for (auto& [end, streak] : trails_) {
        const auto left = static_cast<float>(end - world.tick());
        streak.to_color = streak.from_color;
        streak.from_color = faded(streak.from_color, (left - 1) / left);
        streak.radius *= std::sqrt(left / (left + 1));
    }
    leave_trails(world, max_trail_pieces - trails_.size(), [&](std::uint64_t ticks, const Streak& streak) {
        trails_.push_back({world.tick() + ticks, streak});
    });
    Figure figure;
    for (const Actor& actor : actors) {
        if (world.figure(actor.body, figure) && !figure.hit_shapes.empty() && !figure.points[0].empty()) {
            swings_[actor.body].push_back({world.tick(), ends_of(figure.grips[0], figure.points[0])});
        }
    }
    for (auto& [body, strokes] : swings_) {
        std::erase_if(strokes,
                      [&](const Stroke& stroke) { return age_of(stroke.tick, world) > swing_seconds; });
    }
    std::erase_if(swings_, [](const auto& swing) { return swing.second.empty(); });
}

void Portrayer::add_trails(const World& world, DrawList& list) const {
    std::ranges::transform(trails_, std::back_inserter(list.streaks), &Piece::streak);
    const auto edge = [&](const Stroke& stroke) {
        return std::pair(Corner{glm::mix(stroke.blade[0], stroke.blade[1], 0.25F), faded(steel, 0.0F)},
                         Corner{stroke.blade[1], faded(Rgba(1.0F), 0.8F * (1 - (age_of(stroke.tick, world) /
                                                                                swing_seconds)))});
    };
    for (const auto& [body, strokes] : swings_) {
        for (std::size_t i = 1; i < strokes.size(); ++i) {
            const auto [old_root, old_tip] = edge(strokes[i - 1]);
            const auto [root, tip] = edge(strokes[i]);
            list.veils.insert(list.veils.end(), {old_root, old_tip, tip, old_root, tip, root});
        }
    }
}

void Portrayer::portray(World& world, std::span<const Actor> actors, DrawList& list, bool debug) const {
    Figure figure;
    for (std::size_t i = 0; i < actors.size(); ++i) {
        const Rgba color = actor_color(i);
        if (world.figure(actors[i].body, figure)) {
            add_fighter(world, actors[i].body, figure, color, list.solids);
            for (const PlacedHitShape& hit :
                 std::span(figure.hit_shapes).first(debug ? figure.hit_shapes.size() : 0)) {
                list.ghosts.push_back(Solid::of(hit.shape, hit.hits_walls ? caution : danger));
            }
        } else if (const std::optional<Pose> pose = world.body_pose(actors[i].body)) {
            for (const Shape& shape : actors[i].shapes) {
                list.solids.push_back(Solid::of(shape, color, *pose));
            }
        }
    }
    add_trails(world, list);
    add_bullets(world, list);
    add_beams(world, list);
}

std::vector<Light> lights_of(const SpriteBuffer& buffer) {
    constexpr std::size_t most_groups = 32;
    constexpr float group_radius = 1.5F;
    constexpr float brightest = 5.0F;
    const auto power = [](const Light& light) { return length(light.color); };
    std::vector<Light> lights;
    for (const Sprite& sprite : buffer.sprites) {
        const auto [red, green, blue, fade] = sprite.colour;
        const SpriteFrame& frame = buffer.frames[sprite.frame];
        const float area = std::abs((frame.x[1] - frame.x[0]) * (frame.y[1] - frame.y[0])) *
                           dot(sprite.x_axis, sprite.x_axis);
        const Light own{sprite.position,
                        Vec3(red, green, blue) * (area * static_cast<float>(fade) / (255 * 255))};
        if (buffer.looks[sprite.look].state->blend != BlendFunction::add || !(power(own) > 0.0F)) {
            continue;
        }
        const auto group = std::ranges::find_if(lights, [&](const Light& light) {
            return distance(light.position, own.position) < group_radius;
        });
        if (group != lights.end()) {
            *group = {glm::mix(group->position, own.position, power(own) / (power(own) + power(*group))),
                      group->color + own.color};
        } else if (lights.size() < most_groups) {
            lights.push_back(own);
        }
    }
    std::ranges::sort(lights, std::greater(), power);
    for (Light& light : lights) {
        light.color /= 1 + (power(light) / brightest);
    }
    return lights;
}

} // namespace riposte::render
