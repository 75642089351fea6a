#pragma once

#include "collision/box_tree.hpp"

namespace riposte {

/// A tree of things that a host may change between any two queries. A few changes are patched into it, until
/// the queries have lost more time to the patches than a new tree takes.
class LiveTree {
public:
    void note_moved(std::uint32_t item) {
        if (changed_.size() < boxes_.size() / 4) {
            changed_.push_back(item);
        } else {
            is_past_patching_ = true;
        }
    }
    /// Once for each step. A step for which it was never made ready counts as a refit.
    void note_all_moved() {
        refits_left_ -= is_past_patching_ && refits_left_ > 0 ? 1 : 0;
        is_past_patching_ = true;
    }
    /// It came, went or became another.
    void note_replaced(std::uint32_t item) {
        note_moved(item);
        refits_left_ = 0;
    }
    void note_all_replaced() {
        is_past_patching_ = true;
        refits_left_ = 0;
    }
    [[nodiscard]] bool has_changed() const {
        return is_past_patching_ || !changed_.empty() || tree_.patches() > 0;
    }

    /// Makes it ready for so many queries. `box_of(item)` is empty for one that is gone. True if it was built
    /// anew.
    template <class BoxOf> bool refresh(std::size_t items, std::size_t queries, BoxOf box_of) {
        constexpr std::size_t tests_per_build = 256; // Of one box, in the time that building takes for one.
        tests_lost_ += queries * (tree_.patches() + changed_.size());
        if (is_past_patching_) {
            return fit(items, box_of);
        }
        if (tests_lost_ > tests_per_build * boxes_.size()) {
            refits_left_ = 0; // What has jumped is no longer near its neighbours in the tree.
            return fit(items, box_of);
        }
        for (const std::uint32_t item : changed_) {
            tree_.patch(item, box_of(item));
        }
        changed_.clear();
        return false;
    }

    /// Takes every box afresh. True if the tree was built anew.
    template <class BoxOf> bool fit(std::size_t items, BoxOf box_of) {
        boxes_.resize(items);
        for (std::uint32_t item = 0; item < items; ++item) {
            boxes_[item] = box_of(item);
        }
        changed_.clear();
        is_past_patching_ = false;
        tests_lost_ = 0;
        // Refitting is cheaper, but the tree loosens as things wander from their neighbours.
        constexpr std::uint32_t refits_per_build = 15;
        constexpr float most_looseness = 2.0F; // Many have jumped.
        const bool builds = refits_left_ == 0 || tree_.refit(boxes_) > most_looseness;
        if (builds) {
            tree_.build(boxes_);
        }
        refits_left_ = builds ? refits_per_build : refits_left_ - 1;
        return builds;
    }

    [[nodiscard]] const BoxTree& tree() const { return tree_; }
    /// As of the last `fit`.
    [[nodiscard]] std::span<const Box> boxes() const { return boxes_; }

private:
    BoxTree tree_;
    std::vector<Box> boxes_;
    std::vector<std::uint32_t> changed_;
    bool is_past_patching_ = true;
    std::size_t tests_lost_ = 0;
    std::uint32_t refits_left_ = 0;
};

} // namespace riposte
