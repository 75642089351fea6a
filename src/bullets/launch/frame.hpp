#pragma once

#include "collision/stage.hpp"

namespace riposte {

/// The axes of a figure in the world.
struct FigureFrame {
    Vec3 ahead;
    Vec3 left;
    Vec3 up;

    /// Upright, along a unit direction.
    [[nodiscard]] static FigureFrame along(Vec3 direction, const Stage& stage) {
        const Vec3 side = cross(stage.yaw_axis(), stage.levelled(direction, stage.forward()));
        return {direction, side, cross(direction, side)};
    }

    [[nodiscard]] Vec3 to_world(Vec3 local) const {
        return (ahead * local.x) + (left * local.y) + (up * local.z);
    }
    [[nodiscard]] Vec3 to_local(Vec3 v) const { return {dot(v, ahead), dot(v, left), dot(v, up)}; }

    [[nodiscard]] FigureFrame yawed(double degrees) const {
        return turned(&FigureFrame::ahead, &FigureFrame::left, degrees);
    }
    [[nodiscard]] FigureFrame pitched(double degrees) const {
        return turned(&FigureFrame::ahead, &FigureFrame::up, degrees);
    }
    [[nodiscard]] FigureFrame rolled(double degrees) const {
        return turned(&FigureFrame::left, &FigureFrame::up, degrees);
    }

private:
    [[nodiscard]] FigureFrame turned(Vec3 FigureFrame::* from, Vec3 FigureFrame::* toward,
                                     double degrees) const {
        const Angle angle = Angle::degrees(degrees);
        FigureFrame frame = *this;
        frame.*from = (this->*from * angle.cos) + (this->*toward * angle.sin);
        frame.*toward = (this->*toward * angle.cos) - (this->*from * angle.sin);
        return frame;
    }
};

} // namespace riposte
