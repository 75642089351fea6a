#pragma once

#include "collision/box_tree.hpp"

namespace riposte {

/// Up to sixteen shapes of one body, placed in the world together. A box has its centre at both ends.
struct ShapeBlock {
    using Points = PointColumns<node_width>;
    struct Ends {
        Points a{};
        Points b{};
    };

    Ends local;
    Points thickness{}; ///< How far a shape reaches beyond its ends on each axis.
    Ends start;         ///< In the world, at the start of the last step.
    Ends end;
    BoxNode swept; ///< Around each shape from start to end. It links to the shape's index in the body.

    /// Puts the end at `pose`, and the start at the old end or, if it `jumps`, at the new one.
    /// Grows `bounds` around the first `count` shapes.
    void place(const Pose& pose, bool jumps, std::uint32_t count, Box& bounds);
};

} // namespace riposte
