#pragma once

#include "collision/box_tree.hpp"

namespace riposte {

/// The two ends of sixteen shapes. A box has its centre at both.
struct ShapeEnds {
    PointColumns<node_width> a{};
    PointColumns<node_width> b{};
};

/// Up to sixteen shapes of one body, placed in the world together.
struct ShapeBlock {
    /// The two take turns to be the start and the end of a step, so that a step writes only one.
    std::array<ShapeEnds, 2> sides;
    /// How far a shape reaches beyond its ends on each axis. Hugely negative in unused lanes.
    PointColumns<node_width> thickness{};

    void place(std::size_t side, const ShapeEnds& local, const Pose& pose);
    /// Grows `bounds` around the shapes. If they `are_round`, only the thickness along x is read.
    void add_bounds(std::size_t side, bool are_round, Box& bounds) const;
    /// Boxes around each shape's way from one side to the other, which link to `first_shape` and on.
    void enclose(std::size_t start, std::size_t end, std::uint32_t first_shape, BoxNode& swept) const;
};

} // namespace riposte
