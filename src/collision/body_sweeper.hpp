#pragma once

#include "collision/bodies.hpp"
#include "collision/heap_sweeper.hpp"
#include "collision/tree_walk.hpp"

namespace riposte {

/// Sweeps against bodies, with the working memory of one thread.
class BodySweeper final : HeapSweeper::Obstacles {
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
    /// What the present call was given, and has come to.
    struct Batch {
        std::span<const BodyQuery> queries;
        std::span<const SweepSlice> slices;
        bool moving = false;
        bool has_boxes = false;
        std::size_t enclosed = 0; ///< Of `swept_`.
        std::pair<std::uint32_t, std::uint32_t> last_enclosed{~0U, 0U};
    };

    [[nodiscard]] std::uint64_t version() const override {
        return (2 * bodies_.version()) + (batch_.moving ? 1 : 0);
    }
    [[nodiscard]] std::size_t count() const override { return bodies_.index_count(); }
    [[nodiscard]] std::size_t shape_count() const override { return bodies_.shape_count(); }
    void list_shapes(std::vector<HeapTree::Node>& shapes) const override;
    [[nodiscard]] bool is_wanted(std::uint32_t sweep, const HeapTree::Node& node) const override;
    [[nodiscard]] const SweepSlice* slice_of(std::uint32_t sweep) const override {
        return batch_.slices.empty() ? nullptr : &batch_.slices[sweep];
    }
    [[nodiscard]] bool ranks_by_depth() const override { return true; }
    bool take(const BodyTouch& found) override;

    [[nodiscard]] bool is_wanted(std::uint32_t sweep, std::uint32_t body) const {
        return bodies_.is_wanted(body, batch_.queries[sweep], slice_of(sweep));
    }
    void walk(std::uint32_t first, std::uint32_t end);
    void open(std::uint32_t sweep, std::uint32_t body);
    void pair_with_shapes();
    auto reporter();
    void offer(const Pair& pair, const Touch& touch);
    void keep_first_touch_of_each_body();

    const Bodies& bodies_;
    Batch batch_;
    Rays rays_;
    Movers movers_;
    TreeWalk to_bodies_{rays_};
    TreeWalk to_shapes_{rays_};
    std::array<BoxNode, 32> swept_; ///< Around the shapes of the bodies that `to_shapes_` is to visit.
    PairQueue capsules_{PairType::capsule_capsule};
    PairQueue boxes_{PairType::capsule_box};
    HeapSweeper heap_{*this, rays_, movers_, capsules_, boxes_};
    std::vector<BodyTouch> touches_;
};

} // namespace riposte
