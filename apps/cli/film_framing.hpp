#pragma once

#include <riposte/render/renderer.hpp>

namespace riposte::cli {

/// Gathers the places where something happened, and finds one camera that sees them all.
class Framing {
public:
    /// A ball that must be in the picture.
    void add(Vec3 centre, float radius) { firm_.add({centre, radius}); }
    /// One of a crowd, whose few strays may be cut off.
    void add_loosely(Vec3 centre, float radius) { loose_.add({centre, radius}); }

    /// The way that the action faces, which is best seen from its side.
    void face(Vec3 heading) { heading_ = heading; }

    [[nodiscard]] render::Camera camera(float aspect) const;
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
    Balls firm_;
    Balls loose_;
};

} // namespace riposte::cli
