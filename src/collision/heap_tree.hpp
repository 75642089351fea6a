#pragma once

#include "collision/box_tree.hpp"
#include "collision/company.hpp"
#include "collision/narrow_phase.hpp"

namespace riposte {

/// Capsules and boxes, in nested groups of those that are alike. A group is bounded by one more shape
/// of their kind, which fits the better the more crowded they are. Boxes do the opposite.
class HeapTree {
public:
    struct Node {
        ObstacleRows rows;
        Company company;
        std::uint32_t body; ///< With `shape`, the lowest of a group.
        std::uint32_t shape;
        std::uint32_t first = 0; ///< Of a group's members or, once it is split, of its parts.
        std::uint32_t count = 0; ///< Zero for a single shape.
        bool is_box = false;
        bool is_loose = false; ///< Else it is the very shape of each member.

        [[nodiscard]] bool is_group() const { return count > 0; }
    };
    struct Range {
        std::uint32_t first;
        std::uint32_t end;
    };

    /// Put the single shapes in this list, then call `add_roots`.
    [[nodiscard]] std::vector<Node>& begin_anew() {
        nodes_.clear();
        return nodes_;
    }
    void add_roots();
    [[nodiscard]] Range roots() const { return roots_; }
    /// A group is split when it is first opened, so the inside of a heap never is.
    [[nodiscard]] Range open(std::uint32_t group);
    /// Valid until the next `open`.
    [[nodiscard]] const Node& at(std::uint32_t index) const { return nodes_[index]; }

private:
    void split(Range members, std::uint32_t parts);
    void add_group(Range members);

    std::vector<Node> nodes_; ///< The single shapes come first.
    Range roots_{};
};

} // namespace riposte
