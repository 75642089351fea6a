#include "film/framing.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace riposte::cli {

void Framing::Balls::add(const Ball& ball) {
    constexpr std::size_t most = 60'000;
    constexpr float farthest = 150.0F; // From the first. What flies beyond would leave only specks.
    if (seen++ % stride != 0 ||
        !(kept.empty() || distance(ball.centre, kept.front().centre) + ball.radius < farthest)) {
        return;
    }
    kept.push_back(ball);
    if (kept.size() == most) {
        std::erase_if(kept, [index = 0](const Ball&) mutable { return index++ % 3 != 0; });
        stride *= 3;
    }
}

void Framing::add_sprites(const SpriteBuffer& buffer) {
    for (const Sprite& sprite : buffer.sprites) {
        const SpriteFrame& frame = buffer.frames[sprite.frame];
        add_loosely(sprite.position, length(sprite.x_axis) * std::abs(frame.x[1] - frame.x[0]) * 0.4F);
    }
}

float Framing::reach(Vec3 direction) const {
    const auto extent = [&](const Balls& balls, std::size_t strays) {
        std::vector<float> extents;
        extents.reserve(balls.kept.size());
        for (const Ball& ball : balls.kept) {
            extents.push_back(dot(ball.centre, direction) + (ball.radius * length(direction)));
        }
        std::ranges::nth_element(extents, extents.begin() + static_cast<std::ptrdiff_t>(strays),
                                 std::greater());
        return extents.empty() ? -unlimited : extents[strays];
    };
    const float most = std::max(extent(firm_, 0), extent(loose_, loose_.kept.size() / 100));
    return std::isfinite(most) ? most : length(direction);
}

Vec3 Framing::best_view() const {
    if (is_flat_ && !firm_.kept.empty()) {
        return {0.0F, 0.0F, -1.0F};
    }
    const auto width = [&](Vec3 direction) {
        return (reach(direction) + reach(-direction)) * (2 + std::abs(dot(direction, heading_)));
    };
    // A little from behind and from above.
    const bool runs_along_x = width({1, 0, 0}) > width({0, 0, 1});
    return normalize(runs_along_x ? Vec3(0.25F, -0.3F, -1.0F) : Vec3(1.0F, -0.3F, 0.12F));
}

render::Camera Framing::camera(float aspect, Vec3 forward, float field_of_view) const {
    const Vec3 right = normalize(cross(forward, Vec3(0, 1, 0)));
    const Vec3 up = cross(right, forward);

    // Each pair of the view's sides is pushed in until it touches. That gives a place across and a depth.
    render::Camera camera{.field_of_view = field_of_view};
    const auto squeeze = [&](Vec3 across, float slope) {
        const float one = reach(across - forward * slope);
        const float other = reach(-across - forward * slope);
        return std::pair((one - other) / 2, -(one + other) / (2 * slope));
    };
    const float slope = std::tan(glm::radians(camera.field_of_view) / 2) / 1.08F;
    const auto [x, depth_for_width] = squeeze(right, slope * aspect);
    const auto [y, depth_for_height] = squeeze(up, slope);
    const float middle = (reach(forward) - reach(-forward)) / 2;
    const float depth = std::min({depth_for_width, depth_for_height, middle - 1.0F});
    camera.eye = right * x + up * y + forward * depth;
    camera.target = camera.eye + forward * (middle - depth);
    camera.cutaway = -reach(-forward) - depth;
    return camera;
}

} // namespace riposte::cli
