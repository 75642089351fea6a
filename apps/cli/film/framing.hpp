#pragma once

#include <riposte/render/renderer.hpp>

namespace riposte::cli {

/// Gathers the places where something happened, and finds one camera that sees them all.
class Framing {
public:
    /// A ball that must be in the picture.
    void add(Vec3 centre, float radius) {
        is_flat_ = is_flat_ && centre.z == 0.0F;
        firm_.add({centre, radius});
    }
    /// One of a crowd, whose few strays may be cut off.
    void add_loosely(Vec3 centre, float radius) { loose_.add({centre, radius}); }
    void add_sprites(const SpriteBuffer& buffer);

    /// The way that the action faces, which is best seen from its side.
    void face(Vec3 heading) { heading_ = heading; }

    /// The way to look: from the side of the action's longer axis, or straight at action in the plane z = 0.
    [[nodiscard]] Vec3 best_view() const;
    [[nodiscard]] render::Camera camera(float aspect) const {
        return camera(aspect, best_view(), render::Camera().field_of_view);
    }
    /// `forward` is a unit vector, and not upright.
    [[nodiscard]] render::Camera camera(float aspect, Vec3 forward, float field_of_view) const;
    [[nodiscard]] float lowest() const { return -reach({0.0F, -1.0F, 0.0F}); }

private:
    struct Ball {
        Vec3 centre;
        float radius;
    };
    /// An even sample of bounded size.
    struct Balls {
        std::vector<Ball> kept;
        std::size_t seen = 0;
        std::size_t stride = 1;

        void add(const Ball& ball);
    };

    /// How far the action extends along a direction, times the direction's length.
    [[nodiscard]] float reach(Vec3 direction) const;

    Vec3 heading_{0.0F, 0.0F, 1.0F};
    bool is_flat_ = true; ///< Every firm ball is at z = 0.
    Balls firm_;
    Balls loose_;
};

} // namespace riposte::cli
