#include "collision/tree_walk.hpp"

#include "base/fetch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/tree_walk.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {
namespace {

/// The fractions of a ray between which it may touch something. Only a filter, so Min and Max will do.
struct Span {
    Floats enter;
    Floats leave;

    HWY_INLINE void narrow(Floats from, Floats to) {
        enter = hn::Max(enter, from);
        leave = hn::Min(leave, to);
    }
    [[nodiscard]] HWY_INLINE Mask exists() const { return enter <= leave; }
};

template <int Axis>
HWY_INLINE void clip_to_slab(Span& span, const Rays& rays, std::size_t ray, const BoxNode& node,
                             std::size_t lane) {
    const std::uint32_t backwards = rays.backwards[Axis][ray];
    const Floats first = load(&node.corners[backwards][Axis][lane]);
    const Floats second = load(&node.corners[backwards ^ 1U][Axis][lane]);
    const Floats inverse = all(rays.inverse_step[Axis][ray]);
    span.narrow((first - all(rays.leading[Axis][ray])) * inverse,
                (second - all(rays.trailing[Axis][ray])) * inverse);
}

HWY_INLINE Span span_in_boxes(const Rays& rays, std::size_t ray, const BoxNode& node, std::size_t lane) {
    Span span{zero(), all(rays.end[ray])};
    clip_to_slab<0>(span, rays, ray, node, lane);
    clip_to_slab<1>(span, rays, ray, node, lane);
    clip_to_slab<2>(span, rays, ray, node, lane);
    return span;
}

HWY_INLINE Span span_in_leaf(const Rays& rays, const Probe& probe, std::uint32_t leaf, std::size_t lane) {
    const std::size_t ray = probe.sweep;
    Span span = span_in_boxes(rays, ray, probe.leaves[leaf], lane);
    if (probe.planes != nullptr) {
        const LeafPlanes& planes = probe.planes[leaf];
        const Vectors normal = load(planes.normal, lane);
        const Floats climb = dot(normal, all(rays.step.get(ray)));
        const Floats below = load(&planes.offset[lane]) - dot(normal, all(rays.centre.get(ray)));
        const Floats ahead = hn::Xor(below, hn::And(climb, hn::SignBit(floats)));
        const Floats inverse = all(1.0F) / (hn::Abs(climb) + all(1.0e-30F));
        const Floats radius = all(rays.radius[ray]);
        span.narrow((ahead - radius) * inverse, (ahead + radius) * inverse);
    }
    return span;
}

/// A span treats the sweep as a cube, whose corners meet many triangles that a large sphere does not.
HWY_INLINE Mask is_within_radius(const Rays& rays, std::size_t ray, const BoxNode& node, std::size_t lane,
                                 const Span& span) {
    Floats squared = zero();
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Floats centre = all(rays.centre[axis][ray]);
        const Floats first = all(rays.step[axis][ray]) * span.enter;
        const Floats last = all(rays.step[axis][ray]) * span.leave;
        const Floats below = load(&node.corners[0][axis][lane]) - centre - hn::Max(first, last);
        const Floats above = hn::Min(first, last) - (load(&node.corners[1][axis][lane]) - centre);
        const Floats gap = hn::Max(hn::Max(below, above), zero());
        squared = squared + (gap * gap);
    }
    return squared <= all(rays.radius[ray] * rays.radius[ray]);
}

HWY_INLINE std::uint32_t* follow(std::uint32_t* out, const BoxNode& node, std::size_t lane,
                                 std::uint32_t visit, Mask chosen) {
    return append(out, hn::Or(hn::Load(words, &node.links[lane]), hn::Set(words, link::follower(visit))),
                  chosen);
}

/// Of a mesh.
HWY_INLINE void fetch_leaf(const Probe* probes, std::uint32_t visit) {
    const Probe& probe = probes[link::follower(visit)];
    fetch(&probe.leaves[link::node(visit)].corners);
    fetch(&probe.planes[link::node(visit)]);
}

} // namespace

std::uint32_t* test_nodes(const Rays& rays, const Probe* probes, std::span<const std::uint32_t> visits,
                          std::uint32_t* out) {
    for (const std::uint32_t visit : visits) {
        const Probe& probe = probes[link::follower(visit)];
        const BoxNode& node = probe.nodes[link::item(visit)];
        for (std::size_t lane = 0; lane < node_width; lane += width) {
            out = follow(out, node, lane, visit, span_in_boxes(rays, probe.sweep, node, lane).exists());
        }
    }
    return out;
}

/// Returns how many of the links lead to leaves.
std::size_t sort_links(std::span<const std::uint32_t> links, std::uint32_t* nodes, std::uint32_t* leaves) {
    const std::uint32_t* first_leaf = leaves;
    for (std::size_t i = 0; i < links.size(); i += width) {
        const Words some = hn::LoadU(words, &links[i]);
        const Mask real = first_lanes(links.size() - i);
        const Mask is_leaf = hn::RebindMask(floats, hn::TestBit(some, hn::Set(words, link::to_leaf)));
        nodes = append(nodes, some, hn::AndNot(is_leaf, real));
        leaves = append(leaves, some, hn::And(is_leaf, real));
    }
    return leaves - first_leaf;
}

std::uint32_t* test_leaves(const Rays& rays, const Probe* probes, std::span<const std::uint32_t> visits,
                           std::uint32_t* out) {
    for (const std::uint32_t visit : visits) {
        const Probe& probe = probes[link::follower(visit)];
        const std::uint32_t leaf = link::node(visit);
        for (std::size_t lane = 0; lane < node_width; lane += width) {
            const Span span = span_in_leaf(rays, probe, leaf, lane);
            const Mask near = is_within_radius(rays, probe.sweep, probe.leaves[leaf], lane, span);
            out = follow(out, probe.leaves[leaf], lane, visit, hn::And(span.exists(), near));
        }
    }
    return out;
}

void enter_leaves(Rays& rays, const Probe* probes, std::span<const std::uint32_t> visits) {
    constexpr std::size_t ahead = 6; // These leaves are far from any that was read of late.
    for (std::size_t i = 0; i < visits.size(); ++i) {
        fetch_leaf(probes, visits[std::min(i + ahead, visits.size() - 1)]);
        const std::uint32_t visit = visits[i];
        const Probe& probe = probes[link::follower(visit)];
        Floats first = all(rays.end[probe.sweep]);
        for (std::size_t lane = 0; lane < node_width; lane += width) {
            const Span span = span_in_leaf(rays, probe, link::node(visit), lane);
            first = pick(span.exists(), hn::Min(first, span.enter), first);
        }
        rays.end[probe.sweep] = hn::GetLane(hn::MinOfLanes(floats, first));
    }
}

} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte {

HWY_EXPORT(test_nodes);
HWY_EXPORT(sort_links);
HWY_EXPORT(test_leaves);
HWY_EXPORT(enter_leaves);

bool TreeWalk::reach_leaves() {
    while (nodes_.size > 0 && leaves_.size < batch_size) {
        const auto visits = nodes_.take_last(batch_size);
        std::uint32_t* first = found_.room_for(visits.size() * node_width);
        const std::span found(first, HWY_DYNAMIC_DISPATCH(test_nodes)(rays_, probes_.data(), visits, first));
        const std::size_t leaves = HWY_DYNAMIC_DISPATCH(sort_links)(found, nodes_.room_for(found.size()),
                                                                    leaves_.room_for(found.size()));
        nodes_.size += found.size() - leaves;
        leaves_.size += leaves;
    }
    return leaves_.size > 0;
}

std::span<const std::uint32_t> TreeWalk::take_leaves() {
    return leaves_.take_last(64); // So few that what is found in some can shorten the rays for the rest.
}

std::span<const std::uint32_t> TreeWalk::open_leaves() {
    const auto visits = take_leaves();
    if (probes_[0].planes != nullptr) { // A mesh's leaves have not been read since the last step.
        for (const std::uint32_t visit : visits) {
            const Probe& probe = probes_[link::follower(visit)];
            fetch(&probe.leaves[link::node(visit)]);
            fetch(&probe.planes[link::node(visit)]);
        }
    }
    std::uint32_t* first = found_.room_for(visits.size() * node_width);
    return {first, HWY_DYNAMIC_DISPATCH(test_leaves)(rays_, probes_.data(), visits, first)};
}

void TreeWalk::end_at_first_item() {
    while (reach_leaves()) {
        HWY_DYNAMIC_DISPATCH(enter_leaves)(rays_, probes_.data(), take_leaves());
    }
    probe_count_ = 0;
}

} // namespace riposte
#endif
