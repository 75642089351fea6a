#include "collision/box_tree.hpp"

#include <utility>

namespace riposte {
namespace {

constexpr std::size_t bin_count = 16;
constexpr std::uint32_t no_lane = ~0U;

std::uint32_t& at_growing(std::vector<std::uint32_t>& lanes, std::size_t index) {
    lanes.resize(std::max(lanes.size(), index + 1), no_lane);
    return lanes[index];
}

/// Proportional to the chance that a ray meets the box.
float area(const Box& box) {
    const Vec3 size = box.size();
    return (size.x * size.y) + (size.y * size.z) + (size.z * size.x);
}

float sum_of_sizes(const Box& box) {
    const Vec3 size = box.size();
    return std::max(size.x + size.y + size.z, 0.0F);
}

/// The size at which to stop splitting a node's parts, so that the nodes near the leaves come out full.
std::size_t part_size_for(std::size_t items) {
    constexpr std::size_t usual_fan_out = 10;
    std::size_t size = node_width;
    while (size * usual_fan_out < items) {
        size *= usual_fan_out;
    }
    return size;
}

struct Bin {
    Box bounds;
    std::size_t count = 0;

    void add(const Bin& other) {
        bounds.add(other.bounds);
        count += other.count;
    }
    [[nodiscard]] float cost() const {
        const std::size_t leaves = (count + node_width - 1) / node_width;
        return count == 0 ? unlimited : area(bounds) * static_cast<float>(leaves);
    }
};

/// Where to cut a row of bins, by the surface area heuristic.
struct Cut {
    std::size_t first_right_bin = 0; ///< Zero if every cut leaves a side empty.
    Bin left;
    Bin right;
};

Cut cheapest_cut(const std::array<Bin, bin_count>& bins) {
    std::array<Bin, bin_count> rest = bins;
    for (std::size_t i = bin_count - 1; i > 0; --i) {
        rest[i - 1].add(rest[i]);
    }
    Cut best{0, rest[0], rest[0]};
    float best_cost = unlimited;
    Bin left;
    for (std::size_t i = 1; i < bin_count; ++i) {
        left.add(bins[i - 1]);
        if (const float cost = left.cost() + rest[i].cost(); cost < best_cost) {
            best_cost = cost;
            best = {i, left, rest[i]};
        }
    }
    return best;
}

} // namespace

BoxNode::BoxNode() {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        corners[0][axis].fill(unlimited);
        corners[1][axis].fill(-unlimited);
    }
}

void BoxTree::build(std::span<const Box> boxes) {
    patches_ = {};
    built_sizes_ = 0.0F;
    nodes_.clear();
    leaves_.clear();
    items_.clear();
    Box bounds;
    for (std::uint32_t index = 0; index < boxes.size(); ++index) {
        if (!boxes[index].is_empty()) {
            items_.push_back({boxes[index], index});
            bounds.add(boxes[index]);
        }
    }
    root_ = add_subtree({items_, bounds});
}

float BoxTree::refit(std::span<const Box> boxes) {
    if (const Patches dropped = std::exchange(patches_, {}); dropped.count > 0) {
        nodes_.resize(dropped.nodes);
        leaves_.resize(dropped.leaves);
        root_ = dropped.root;
    }
    refitted_sizes_ = 0.0F;
    refit_subtree(root_, boxes);
    return refitted_sizes_ > built_sizes_ ? refitted_sizes_ / std::max(built_sizes_, tiny_squared) : 1.0F;
}

void BoxTree::begin_patches() {
    patches_ = {.nodes = nodes_.size(), .leaves = leaves_.size(), .root = root_};
    lane_of_item_.clear();
    for (std::uint32_t lane = 0; lane < leaves_.size() * node_width; ++lane) {
        if (const BoxNode& leaf = leaves_[lane / node_width]; leaf.uses(lane % node_width)) {
            at_growing(lane_of_item_, link::item(leaf.links[lane % node_width])) = lane;
        }
    }
}

void BoxTree::patch(std::uint32_t item, const Box& box) {
    if (patches_.count == 0) {
        begin_patches();
    }
    ++patches_.count;
    std::uint32_t& home = at_growing(lane_of_item_, item);
    if (const std::uint32_t old = std::exchange(home, no_lane); old != no_lane) {
        leaves_[old / node_width].corners[1].set(old % node_width,
                                                 Vec3(-unlimited)); // Empty, but still used.
    }
    if (box.is_empty()) {
        return;
    }
    const std::size_t lane = patches_.in_leaves % node_width;
    const std::size_t branch = 1 + ((patches_.in_leaves++ / node_width) % (node_width - 1));
    if (lane == 0 && branch == 1) {
        BoxNode& top = nodes_.emplace_back();
        top.set(0, {Vec3(-unlimited), Vec3(unlimited)});
        top.links[0] = std::exchange(root_, link::to(nodes_.size() - 1));
    }
    BoxNode& top = nodes_.back();
    if (lane == 0) {
        top.links[branch] = link::to(leaves_.size()) | link::to_leaf;
        leaves_.emplace_back();
    }
    Box around{top.corners[0].get(branch), top.corners[1].get(branch)};
    around.add(box);
    top.set(branch, around);
    leaves_.back().set(lane, box);
    leaves_.back().links[lane] = link::to(item);
    home = static_cast<std::uint32_t>(((leaves_.size() - 1) * node_width) + lane);
}

void BoxTree::shrink() {
    items_ = std::vector<Item>();
    nodes_.shrink_to_fit();
    leaves_.shrink_to_fit();
}

std::array<BoxTree::Part, 2> BoxTree::split(std::span<Item> items) {
    Box centres;
    for (const Item& item : items) {
        centres.add(item.box.centre());
    }
    const Vec3 size = centres.size();
    int axis = size.z >= size.y ? 2 : 1;
    axis = size.x >= size[axis] ? 0 : axis;
    const float bins_per_metre = (bin_count - 0.5F) / std::max(size[axis], 1.0e-6F);
    const auto bin_of = [&](const Item& item) {
        return static_cast<std::uint32_t>((item.box.centre()[axis] - centres.min[axis]) * bins_per_metre);
    };

    std::array<Bin, bin_count> bins;
    for (const Item& item : items) {
        bins[bin_of(item)].add({item.box, 1});
    }
    const Cut cut = cheapest_cut(bins);
    std::size_t middle = items.size() / 2;
    if (cut.first_right_bin != 0) {
        middle = cut.left.count;
        std::ranges::partition(items, [&](const Item& item) { return bin_of(item) < cut.first_right_bin; });
    }
    return {Part{items.first(middle), cut.left.bounds}, Part{items.subspan(middle), cut.right.bounds}};
}

std::uint32_t BoxTree::add_subtree(const Part& whole) {
    if (whole.items.size() <= node_width) {
        built_sizes_ += sum_of_sizes(whole.bounds);
        BoxNode& leaf = leaves_.emplace_back();
        for (std::size_t lane = 0; lane < whole.items.size(); ++lane) {
            leaf.set(lane, whole.items[lane].box);
            leaf.links[lane] = link::to(whole.items[lane].index);
        }
        return link::to(leaves_.size() - 1) | link::to_leaf;
    }

    std::array<Part, node_width> parts{whole};
    std::size_t count = 1;
    for (const std::size_t enough = part_size_for(whole.items.size()); count < node_width; ++count) {
        Part& fullest =
            *std::ranges::max_element(parts, {}, [](const Part& part) { return part.items.size(); });
        if (fullest.items.size() <= enough) {
            break;
        }
        const auto [left, right] = split(fullest.items);
        fullest = left;
        parts[count] = right;
    }

    const std::size_t index = nodes_.size();
    nodes_.emplace_back();
    for (std::size_t lane = 0; lane < count; ++lane) {
        const std::uint32_t child = add_subtree(parts[lane]);
        nodes_[index].set(lane, parts[lane].bounds);
        nodes_[index].links[lane] = child;
    }
    return link::to(index);
}

Box BoxTree::refit_subtree(std::uint32_t root, std::span<const Box> boxes) {
    const bool is_leaf = (root & link::to_leaf) != 0;
    BoxNode& node = (is_leaf ? leaves_ : nodes_)[link::node(root)];
    Box bounds;
    for (std::size_t lane = 0; lane < node_width && node.uses(lane); ++lane) {
        const std::uint32_t child = node.links[lane];
        const Box box = is_leaf ? boxes[link::item(child)] : refit_subtree(child, boxes);
        node.set(lane, box);
        bounds.add(box);
    }
    refitted_sizes_ += is_leaf ? sum_of_sizes(bounds) : 0.0F;
    return bounds;
}

} // namespace riposte
