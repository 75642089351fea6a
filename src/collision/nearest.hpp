#pragma once

#include "collision/box_tree.hpp"
#include "collision/skin.hpp"

#include <bit>

namespace riposte {

/// Calls `visit(item)` for the items of a tree whose boxes are within `range` of a point, roughly the nearest
/// first, and maybe for others. `visit` lowers `range` as it finds things. A branch is left out unless it
/// `is_wanted(link, closest)`, with the point of its box that is closest.
template <class IsWanted, class Visit>
void visit_nearest(const TreeView& tree, Vec3 from, const float& range, IsWanted is_wanted, Visit visit) {
    const bool is_leaf = (tree.root & link::to_leaf) != 0;
    const BoxNode& node = tree.at(tree.root);
    // Squared distances sort like their bits, whose lowest hold the lane. These loops become vectors.
    constexpr std::int32_t lane_bits = node_width - 1;
    constexpr auto spent = std::bit_cast<std::int32_t>(unlimited);
    std::array<std::int32_t, node_width> ranks{};
    for (std::int32_t lane = 0; lane <= lane_bits; ++lane) {
        float squared = 0.0F;
        for (int axis = 0; axis < 3; ++axis) {
            const float gap = std::max(node.corners[0][axis][lane] - from[axis], 0.0F) +
                              std::max(from[axis] - node.corners[1][axis][lane], 0.0F);
            squared += gap * gap;
        }
        ranks[lane] = (std::bit_cast<std::int32_t>(squared) & ~lane_bits) | lane;
    }
    const float skin = 4.0F * skin_at(from);
    for (;;) {
        std::int32_t least = spent;
        for (const std::int32_t rank : ranks) {
            least = std::min(least, rank);
        }
        const float reach = (range + skin) * 1.0001F;
        if (least == spent || reach < 0.0F || std::bit_cast<float>(least) > reach * reach) {
            return;
        }
        for (std::int32_t& rank : ranks) {
            rank = rank == least ? spent : rank;
        }
        const std::int32_t lane = least & lane_bits;
        if (const std::uint32_t next = node.links[lane]; is_leaf) {
            visit(link::item(next));
        } else if (is_wanted(next, glm::clamp(from, node.corners[0].get(lane), node.corners[1].get(lane)))) {
            visit_nearest({tree.nodes, tree.leaves, nullptr, next}, from, range, is_wanted, visit);
        }
    }
}

} // namespace riposte
