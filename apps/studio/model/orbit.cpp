#include "model/orbit.hpp"

#include <glm/trigonometric.hpp>

namespace riposte::studio {
namespace {

constexpr float steepest = 89.0F;
constexpr float close_field = 45.0F;
constexpr float aside = 32.0F; // Degrees, so that the player does not hide the enemy.

Orbit flattened(Orbit orbit) {
    orbit.yaw = 90 * std::round(orbit.yaw / 90);
    orbit.pitch = orbit.view == Orbit::View::top ? steepest : 1.5F;
    orbit.field_of_view = 8.0F;
    return orbit;
}

float yaw_of(Vec3 direction) {
    return glm::degrees(std::atan2(direction.x, direction.z));
}

} // namespace

Orbit Orbit::framing(const Take& take, View view, float aspect) {
    const Vec3 best = take.framing().best_view();
    Orbit orbit{.view = view, .yaw = yaw_of(best), .pitch = glm::degrees(std::asin(-best.y))};
    if (view != View::orbit) {
        orbit = flattened(orbit);
    } else if (!take.fight().scene.planar && !take.fight().cast.emitters.empty() &&
               take.fight().cast.emitters[0].pattern != no_def) {
        orbit.pitch = 50.0F; // Most patterns are level figures.
    }
    const render::Camera camera = take.framing().camera(aspect, orbit.forward(), orbit.field_of_view);
    orbit.centre = camera.target;
    orbit.distance = glm::distance(camera.eye, camera.target) * 1.1F;
    return orbit;
}

Orbit Orbit::on_player(View view) {
    if (view == View::orbit) {
        return {.yaw = aside, .pitch = 16.0F, .distance = 6.0F, .field_of_view = close_field};
    }
    return flattened({.view = view, .yaw = view == View::side ? 90.0F : 0.0F, .distance = 80.0F});
}

Vec3 Orbit::forward() const {
    const float level = std::cos(glm::radians(pitch));
    return {level * std::sin(glm::radians(yaw)), -std::sin(glm::radians(pitch)),
            level * std::cos(glm::radians(yaw))};
}

render::Camera Orbit::camera() const {
    // Behind the player, walls are cut away. From further off they are part of what is looked at.
    const bool is_close = field_of_view == close_field;
    const Vec3 eye = centre - forward() * distance;
    if (!is_close) {
        return {eye, centre, field_of_view};
    }
    constexpr float beyond = 5.0F; // Where a camera looks sets how far it sees.
    return {eye, centre + forward() * beyond, field_of_view, distance - 1.0F};
}

void Orbit::turn(glm::vec2 degrees) {
    yaw -= degrees.x;
    pitch = std::clamp(pitch + degrees.y, -10.0F, steepest);
}

void Orbit::pan(glm::vec2 share) {
    const Viewpoint point = camera().viewpoint(1);
    centre += (point.up * share.y - cross(point.forward, point.up) * share.x) * (point.pixel_size * distance);
}

void Orbit::zoom(float steps) {
    distance = std::clamp(distance * std::pow(0.88F, steps), 1.0F, 2'000.0F);
}

void Orbit::follow(const Take& take, float seconds, bool turns) {

    const World& world = take.stage().world();
    const std::optional<FighterState> player = world.fighter(take.stage().bodies().front());
    const auto share = [&](float rate) { return 1 - std::exp(-rate * seconds); };
    const auto approach = [](auto& value, auto wanted, float part) {
        if (glm::length(wanted - value) > 1.0e-3F) { // It comes to rest, so that nothing is drawn again.
            value += (wanted - value) * part;
        }
    };
    approach(centre, player->pose.position + Vec3(0.0F, 1.3F, 0.0F), share(14.0F));
    if (const std::optional<Pose> enemy = world.body_pose(player->target); enemy && turns) {
        const Vec3 line = enemy->position - player->pose.position;
        const float wanted = yaw_of(line) + (aside * std::min(2.5F / glm::length(line), 1.0F));
        approach(yaw, yaw + std::remainder(wanted - yaw, 360.0F), share(5.0F));
    }
}

std::optional<glm::vec2> Projection::screen(Vec3 point) const {
    const Vec3 line = point - viewpoint.position;
    const float depth = dot(line, viewpoint.forward);
    if (depth < 0.1F) {
        return std::nullopt;
    }
    return middle + glm::vec2(dot(line, cross(viewpoint.forward, viewpoint.up)), -dot(line, viewpoint.up)) /
                        (depth * viewpoint.pixel_size);
}

std::optional<Vec3> Projection::meet(glm::vec2 pixel, Vec3 point, Vec3 normal) const {
    const glm::vec2 offset = (pixel - middle) * viewpoint.pixel_size;
    const Vec3 ray =
        viewpoint.forward + cross(viewpoint.forward, viewpoint.up) * offset.x - viewpoint.up * offset.y;
    const float along = dot(point - viewpoint.position, normal) / dot(ray, normal);
    return along > 0.0F && along < 1.0e4F ? std::optional(viewpoint.position + ray * along) : std::nullopt;
}

} // namespace riposte::studio
