#include "fight/fight.hpp"

#include "fight/camera.hpp"
#include "fight/stage.hpp"

#include <glm/gtc/quaternion.hpp>

namespace riposte::cli {
namespace {

using formats::Scene;

Result<> run(Stage& stage, Fight& fight, const PlayOptions& options) {
    std::optional<Camera> camera;
    if (options.with_stills) {
        camera.emplace(stage.world(), fight, stage.bodies());
    }
    for (bool has_ended = false; !has_ended;) {
        if (Result<> stepped = stage.step(); !stepped) {
            return stepped;
        }
        stage.report(fight);
        has_ended = stage.has_ended();
        if (camera) {
            camera->watch();
        }
        if (options.after_tick) {
            options.after_tick({.seconds = stage.now(),
                                .world = &stage.world(),
                                .actors = stage.actors(),
                                .is_over = has_ended && fight.finished});
        }
    }
    fight.stills = camera ? std::move(*camera).finish() : std::vector<Still>();
    return {};
}

} // namespace

const std::string& Fight::name_of(std::size_t actor) const {
    const std::size_t fighters = scene.fighter.size();
    if (actor < fighters) {
        return scene.fighter[actor].name;
    }
    return actor - fighters < scene.body.size() ? scene.body[actor - fighters].name
                                                : scene.emitter[actor - fighters - scene.body.size()].name;
}

Result<Fight> play(Scene scene, Cast cast, const PlayOptions& options) {
    Fight fight{std::move(scene), std::move(cast)};
    return Stage::create(fight).and_then([&](Stage stage) { return run(stage, fight, options); }).map([&] {
        return std::move(fight);
    });
}

std::array<Quad, 6> faces_of(const Scene::Block& block) {
    const glm::mat3 axes = glm::mat3_cast(normalize(block.rotation));
    const auto half = [&](int axis) { return axes[axis % 3] * (block.size[axis % 3] / 2); };
    std::array<Quad, 6> faces{};
    for (int face = 0; face < 6; ++face) {
        const Vec3 middle = block.centre + (face < 3 ? half(face) : -half(face));
        const Vec3 u = half(face + 1);
        const Vec3 v = half(face + 2);
        faces.at(static_cast<std::size_t>(face)) = {middle - u - v, middle + u - v, middle + u + v,
                                                    middle - u + v};
    }
    return faces;
}

Shape shape_of(const Scene::Body& body) {
    return Shape::capsule({0, body.radius, 0}, {0, std::max(body.height - body.radius, body.radius), 0},
                          body.radius);
}

} // namespace riposte::cli
