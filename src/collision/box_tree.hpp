#pragma once

#include "base/columns.hpp"
#include "base/geometry.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace riposte {

inline constexpr std::uint32_t node_width = 16;

/// A link names a node, a leaf or an item. Its low byte is free, for a walk to say who follows it.
namespace link {
inline constexpr std::uint32_t to_leaf = 1U << 31U;
constexpr std::uint32_t to(std::size_t index) {
    return static_cast<std::uint32_t>(index) << 8U;
}
constexpr std::uint32_t item(std::uint32_t link) {
    return link >> 8U;
}
constexpr std::uint32_t node(std::uint32_t link) {
    return item(link & ~to_leaf);
}
/// A small number that no other node or leaf has.
constexpr std::size_t place(std::uint32_t link) {
    return (2 * std::size_t{node(link)}) + (link >> 31U);
}
constexpr std::uint32_t follower(std::uint32_t link) {
    return link & 0xFFU;
}
} // namespace link

/// Sixteen boxes, tested at once. Unused lanes hold empty boxes.
struct BoxNode {
    std::array<PointColumns<node_width>, 2> corners; ///< The minima, then the maxima.
    Column<std::uint32_t, node_width> links{};

    BoxNode();
    [[nodiscard]] bool uses(std::size_t lane) const { return corners[0][0][lane] != unlimited; }
    void set(std::size_t lane, const Box& box) {
        corners[0].set(lane, box.min);
        corners[1].set(lane, box.max);
    }
};

/// For a leaf of triangles, the plane of each: a second filter, much tighter than a box on a slope.
struct LeafPlanes {
    PointColumns<node_width> normal{};
    Column<float, node_width> offset{};
};

struct TreeView {
    const BoxNode* nodes = nullptr;
    const BoxNode* leaves = nullptr;
    const LeafPlanes* planes = nullptr; ///< One for each leaf, or null.
    std::uint32_t root = link::to_leaf;

    [[nodiscard]] const BoxNode& at(std::uint32_t branch) const {
        return ((branch & link::to_leaf) != 0 ? leaves : nodes)[link::node(branch)];
    }
};

/// A bounding volume hierarchy, sixteen wide. It only narrows a search: no result depends on its shape.
class BoxTree {
public:
    /// Item `i` has `boxes[i]`. Empty boxes are left out.
    void build(std::span<const Box> boxes);
    /// Keeps the shape and takes new boxes for the same items. Returns how many times as large as when
    /// they were built its leaves now are.
    float refit(std::span<const Box> boxes);
    /// Gives one item, old or new, another box or an empty one. Every search pays a little for each patch,
    /// until `build` or `refit` drops them all.
    void patch(std::uint32_t item, const Box& box);
    [[nodiscard]] std::size_t patches() const { return patches_.count; }
    /// For a tree that will not be built again.
    void shrink();

    [[nodiscard]] TreeView view() const { return {nodes_.data(), leaves_.data(), nullptr, root_}; }
    [[nodiscard]] std::span<const BoxNode> leaves() const { return leaves_; }

private:
    struct Item {
        Box box;
        std::uint32_t index;
    };
    struct Part {
        std::span<Item> items;
        Box bounds;
    };

    /// They lie in further leaves, under further roots that each lead to the one before in their first lane.
    struct Patches {
        std::size_t count = 0;
        std::size_t in_leaves = 0; ///< Those that are not empty.
        // Of the tree as it was built.
        std::size_t nodes = 0;
        std::size_t leaves = 0;
        std::uint32_t root = 0;
    };

    void begin_patches();
    static std::array<Part, 2> split(std::span<Item> items);
    std::uint32_t add_subtree(const Part& whole);
    Box refit_subtree(std::uint32_t root, std::span<const Box> boxes);

    std::vector<BoxNode> nodes_;
    std::vector<BoxNode> leaves_;
    std::uint32_t root_ = link::to_leaf;
    float built_sizes_ = 0.0F; ///< The sum of the leaves' widths, heights and depths.
    float refitted_sizes_ = 0.0F;
    std::vector<Item> items_;
    Patches patches_;
    std::vector<std::uint32_t> lane_of_item_; ///< Counted through all leaves. Only while there are patches.
};

} // namespace riposte
