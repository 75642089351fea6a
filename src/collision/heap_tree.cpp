#include "collision/heap_tree.hpp"

#include <cstring>
#include <functional>

namespace riposte {
namespace {

using Node = HeapTree::Node;
using Numbers = std::array<float, sizeof(ObstacleRows) / sizeof(float)>;

float number_of(const ObstacleRows& rows, std::size_t index) {
    float number = 0.0F;
    std::memcpy(&number, std::as_bytes(std::span(rows)).data() + (index * sizeof(float)), sizeof(float));
    return number;
}

/// The least and the greatest of each of some shapes' numbers.
struct Spread {
    Numbers least;
    Numbers most;

    Spread(std::span<const Node> shapes, std::size_t stride)
        : least(std::bit_cast<Numbers>(shapes.front().rows)), most(least) {
        for (std::size_t index = 0; index < shapes.size(); index += stride) {
            const auto numbers = std::bit_cast<Numbers>(shapes[index].rows);
            for (std::size_t i = 0; i < numbers.size(); ++i) {
                least[i] = std::min(least[i], numbers[i]);
                most[i] = std::max(most[i], numbers[i]);
            }
        }
    }
    [[nodiscard]] std::size_t widest() const {
        Numbers widths;
        std::ranges::transform(most, least, widths.begin(), std::minus());
        return std::ranges::max_element(widths) - widths.begin();
    }
    [[nodiscard]] ObstacleRows middle() const {
        Numbers between;
        std::ranges::transform(least, most, between.begin(), [](float a, float b) { return (a + b) / 2.0F; });
        return std::bit_cast<ObstacleRows>(between);
    }
};

/// Covers the rounding in a shape that spans so much. A sweep's skin covers that of where it lies.
float margin_of(Vec3 span) {
    return 16.0F * skin_per_metre * largest(span);
}

/// Each point of a moving capsule is a blend of its four ends, so it strays no farther than they do.
void widen_capsule(ObstacleRows& around, std::span<const Node> capsules) {
    for (const Node& capsule : capsules) {
        float squared = 0.0F;
        for (std::size_t end = 0; end < around.size(); ++end) {
            const Vec3 stray = capsule.rows[end].v - around[end].v;
            squared = std::max(squared, dot(stray, stray));
        }
        around[0].w = std::max(around[0].w, capsule.rows[0].w + std::sqrt(squared));
    }
    Box ends;
    std::ranges::for_each(around, [&](const Row& end) { ends.add(end.v); });
    around[0].w += margin_of(ends.size() + around[0].w);
}

void widen_box(ObstacleRows& around, std::span<const Node> boxes) {
    const auto rotation_of = [](const ObstacleRows& rows) { return Quat(rows[3].w, rows[3].v); };
    around[3] = boxes[boxes.size() / 2].rows[3];
    const Quat inward = conjugate(rotation_of(around));
    for (const Node& box : boxes) {
        const Vec3 stray = glm::max(magnitudes(inward * (box.rows[0].v - around[0].v)),
                                    magnitudes(inward * (box.rows[1].v - around[1].v)));
        around[2].v =
            glm::max(around[2].v, stray + turned_extents(box.rows[2].v, inward * rotation_of(box.rows)));
    }
    around[2].v += margin_of(around[2].v + magnitudes(around[1].v - around[0].v));
}

} // namespace

void HeapTree::add_roots() {
    const auto shapes = static_cast<std::uint32_t>(nodes_.size());
    const auto boxes =
        static_cast<std::uint32_t>(shapes - std::ranges::partition(nodes_, &Node::is_box).size());
    add_group({0, boxes});
    add_group({boxes, shapes});
    roots_ = {shapes, static_cast<std::uint32_t>(nodes_.size())};
}

HeapTree::Range HeapTree::open(std::uint32_t group) {
    const Node& node = nodes_[group];
    Range inside{node.first, node.first + node.count};
    if (node.count > node_width) {
        const auto first_child = static_cast<std::uint32_t>(nodes_.size());
        split(inside, node_width);
        inside = {first_child, static_cast<std::uint32_t>(nodes_.size())};
        nodes_[group].first = inside.first;
        nodes_[group].count = inside.end - inside.first;
    }
    return inside;
}

void HeapTree::split(Range members, std::uint32_t parts) {
    const std::span shapes(&nodes_[members.first], members.end - members.first);
    if (parts == 1 || shapes.size() <= node_width) {
        add_group(members);
        return;
    }
    constexpr std::size_t samples = 32;
    const Spread spread(shapes, 1 + (shapes.size() / samples));
    const std::size_t widest = spread.widest();
    const float middle = number_of(spread.middle(), widest);
    const auto above = std::ranges::partition(
        shapes, [&](const Node& shape) { return number_of(shape.rows, widest) < middle; });
    const std::size_t second =
        above.size() < shapes.size() && !above.empty() ? above.size() : shapes.size() / 2;
    const auto cut = static_cast<std::uint32_t>(members.end - second);
    split({members.first, cut}, parts / 2);
    split({cut, members.end}, parts / 2);
}

void HeapTree::add_group(Range members) {
    if (members.first == members.end) {
        return;
    }
    const std::span<const Node> shapes(&nodes_[members.first], members.end - members.first);
    Node group = shapes.front();
    group.first = members.first;
    group.count = members.end - members.first;
    for (const Node& shape : shapes) {
        group.company.add(shape.company);
        std::tie(group.body, group.shape) =
            std::min(std::pair(group.body, group.shape), std::pair(shape.body, shape.shape));
    }
    if (const Spread spread(shapes, 1); spread.least != spread.most) {
        group.is_loose = true;
        group.rows = spread.middle();
        group.is_box ? widen_box(group.rows, shapes) : widen_capsule(group.rows, shapes);
    }
    nodes_.push_back(group);
}

} // namespace riposte
