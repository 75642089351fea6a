#pragma once

#include "collision/bodies.hpp"
#include "collision/tree_walk.hpp"

#include <tuple>

namespace riposte {

struct BodyTouch {
    Touch touch;
    std::uint32_t sweep;
    std::uint32_t body;
    std::uint32_t shape;

    [[nodiscard]] auto rank() const { return std::tuple(touch.rank(), body, shape); }
};

struct BodyQuery {
    BodyFilter filter;
    bool wants_all = false; ///< Every body that it touches, not just those up to the first it can hurt.
};

/// For a sweep that is one piece of an arc: the shares of the step between which it happens.
struct SweepSlice {
    float start = 0.0F;
    float end = 1.0F;
    std::uint32_t spared_body = ~0U; ///< One more, by index.
};

/// Sweeps against bodies, with the working memory of one thread.
class BodySweeper {
public:
    explicit BodySweeper(const Bodies& bodies) : bodies_(bodies) {}

    /// The sweeps' touches, in no order, with the bodies `moving` through the last step or standing at its
    /// end. A sweep touches a body at most once, and one that does not want all may still get more than it
    /// wants. With `only_bodies`, each sweep is tried on that one alone. Valid until the next call.
    std::span<const BodyTouch> sweep(const Sweeps& sweeps, std::span<const BodyQuery> queries, bool moving,
                                     std::span<const SweepSlice> slices = {},
                                     std::span<const std::uint32_t> only_bodies = {});

    [[nodiscard]] Contact contact_of(const BodyTouch& found) const {
        Contact contact{.body = {found.body, bodies_.at(found.body).generation}, .part = found.shape};
        found.touch.copy_to(contact);
        return contact;
    }

private:
    void offer(const Pair& pair, const Touch& touch, bool wants_all);
    void keep_first_touch_of_each_body();

    const Bodies& bodies_;
    Rays rays_;
    Movers movers_;
    TreeWalk to_bodies_{rays_};
    TreeWalk to_shapes_{rays_};
    std::array<BoxNode, 32> swept_; ///< Around the shapes of the bodies that `to_shapes_` is to visit.
    PairQueue capsules_{PairType::capsule_capsule};
    PairQueue boxes_{PairType::capsule_box};
    std::vector<BodyTouch> touches_;
};

} // namespace riposte
