#pragma once

#include "collision/bodies.hpp"
#include "collision/tree_walk.hpp"

#include <tuple>

namespace riposte {

struct BodyTouch {
    std::uint32_t sweep;
    std::uint32_t body;
    std::uint32_t shape;
    Touch touch;

    [[nodiscard]] auto rank() const { return std::tuple(touch.rank(), body, shape); }
};

struct BodyQuery {
    BodyFilter filter;
    bool wants_all = false; ///< Every body that it touches, not just the first.
};

/// Sweeps against bodies, with the working memory of one thread.
class BodySweeper {
public:
    explicit BodySweeper(const Bodies& bodies) : bodies_(bodies) {}

    /// The touches of at most `batch_size` sweeps, in no order, with the bodies `moving` through the last
    /// step or standing at its end. A sweep touches a body at most once, and one that does not want
    /// all may still get later bodies besides its first. Valid until the next call.
    std::span<const BodyTouch> sweep(std::span<const Sweep> sweeps, std::span<const BodyQuery> queries,
                                     bool moving);

    [[nodiscard]] Contact contact_of(const BodyTouch& found) const {
        Contact contact = found.touch.contact();
        contact.body = bodies_.id_at(found.body);
        contact.part = found.shape;
        return contact;
    }

    /// The nearest character within `range` whose aim point `accept(aim)` wants.
    template <class Accept>
    BodyId nearest_character(Vec3 from, float range, const BodyFilter& filter, Accept accept) {
        std::pair best(range, bodies_.index_count());
        rays_[0] = Ray({.from = from, .to = from, .radius = range});
        to_bodies_.add({rays_.data(), bodies_.tree(), 0, 0});
        to_bodies_.for_each_item([&](const Probe& /*probe*/, std::uint32_t index) {
            const Body& body = bodies_.at(index);
            const Vec3 aim = body.placed_aim();
            const std::pair rank(distance(aim, from) - body.state.girth, index);
            if (rank < best && !body.state.is_object && bodies_.passes(index, filter) && accept(aim)) {
                best = rank;
            }
        });
        return bodies_.id_at(best.second);
    }

private:
    struct Pair {
        std::uint32_t sweep;
        std::uint32_t body;
        std::uint32_t shape;
    };

    void keep_first_touch_of_each_body();

    const Bodies& bodies_;
    std::array<Ray, batch_size> rays_;
    TreeWalk to_bodies_;
    TreeWalk to_shapes_;
    PairQueue<Pair> capsules_{PairType::capsule_capsule};
    PairQueue<Pair> boxes_{PairType::capsule_box};
    std::vector<BodyTouch> touches_;
};

} // namespace riposte
