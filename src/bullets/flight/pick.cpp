#include "bullets/flight/pick.hpp"

#include "content/variation.hpp"

#include <numeric>

namespace riposte {
namespace {

using Search = Notes::Search;

class Picker {
public:
    Picker(const Workbench& bench, const Shortlists& shortlists, const Kind& kind)
        : stage_(bench.stage), shortlists_(shortlists), kind_(kind), homing_(kind.source->homing),
          members_(bench.field.members(kind.homing_group)),
          count_(static_cast<std::uint32_t>(kind.homing_group != no_def ? members_.size()
                                                                        : homing_.points.size())) {}

    void tend(const Lane& lane) const {
        Notes& notes = lane.notes();
        const bool is_early =
            homing_.pick == HomingPick::nearest_at_spawn || homing_.pick == HomingPick::nearest_at_launch;
        if (notes.search == Search::over ||
            (!is_early && lane.phase_age(stage_.clock.now()) < kind_.homing_begins)) {
            return;
        }
        if (homing_.pick >= HomingPick::in_turn) {
            tour(lane);
        } else if (notes.search == Search::to_come || homing_.pick == HomingPick::always_nearest) {
            notes.stop = homing_.pick == HomingPick::random ? any(lane) : nearest(lane);
            notes.search = notes.stop < count_ ? Search::found : Search::to_come;
            lane.set_goal(goal(notes.stop));
        } else if (lane.goal().body == point_target) { // The host may have moved it.
            lane.set_goal(goal(notes.stop));
        }
        if (homing_.pick < HomingPick::in_turn && homing_.pick != HomingPick::always_nearest &&
            notes.search == Search::found && has_reached(lane, lane.goal())) {
            give_up(lane);
        }
    }

private:
    [[nodiscard]] Goal goal(std::uint32_t index) const {
        if (index >= count_) {
            return {};
        }
        const Goal found =
            kind_.homing_group != no_def ? members_[index] : Goal{point_target, homing_.points[index]};
        return {found.body, stage_.confined(found.point)};
    }

    [[nodiscard]] Random dice(const Lane& lane) const {
        return {stage_.seed + 1, lane.slot(), lane.page.born[lane.index]};
    }

    /// A body that is gone counts as reached. So does what it would pass in one step.
    [[nodiscard]] bool has_reached(const Lane& lane, const Goal& goal) const {
        const std::optional<Vec3> to = position_of(goal, stage_);
        if (!to || kind_.waits || lane.phase_age(stage_.clock.now()) < kind_.homing_begins) {
            return !to;
        }
        const Vec3 offset = *to - lane.position(stage_.clock.now());
        const Vec3 half_step = lane.velocity() * (stage_.clock.dt() / 2.0F);
        return dot(offset, offset) <= std::max(homing_.reach * homing_.reach, dot(half_step, half_step));
    }

    static void give_up(const Lane& lane) {
        lane.notes().search = Search::over;
        lane.set_goal({});
    }

    [[nodiscard]] std::uint32_t nearest(const Lane& lane) const {
        const Vec3 from = lane.position(stage_.clock.now());
        std::pair best(unlimited, count_);
        float range = unlimited;
        shortlists_.for_homing(kind_).visit_near(from, range, [&](std::uint32_t index, Vec3 to) {
            best = std::min(best, std::pair(dot(to - from, to - from), index));
            range = std::sqrt(best.first);
        });
        return best.second;
    }

    [[nodiscard]] std::uint32_t any(const Lane& lane) const {
        Random random = dice(lane);
        return shortlists_.for_homing(kind_).next_present(draw_index(random, count_)).value_or(count_);
    }

    /// Which member it goes to after so many visits.
    [[nodiscard]] std::uint32_t stop_after(std::uint32_t visits, const Lane& lane) const {
        const std::uint32_t round =
            homing_.list_end == ListEnd::reverse ? std::max(2 * (count_ - 1), 1U) : count_;
        const std::uint32_t in_round = visits < round ? visits : visits % round;
        const std::uint32_t place = in_round < count_ ? in_round : round - in_round;
        if (homing_.pick == HomingPick::in_turn) {
            return place;
        }
        // A stride that shares no factor with the count comes to each once, so the order needs no memory.
        Random random = dice(lane);
        std::uint64_t stride = 1 + draw_index(random, count_);
        while (std::gcd(stride, count_) != 1) {
            ++stride;
        }
        return static_cast<std::uint32_t>((draw_index(random, count_) + (stride * place)) % count_);
    }

    void tour(const Lane& lane) const {
        std::uint32_t& visits = lane.notes().stop;
        if (count_ == 0) {
            lane.set_goal({});
            return;
        }
        Goal next = goal(stop_after(visits, lane));
        if (has_reached(lane, next)) {
            next = goal(stop_after(++visits, lane));
        }
        if (visits >= count_ && homing_.list_end == ListEnd::stop) {
            give_up(lane);
        } else {
            lane.set_goal(next);
        }
    }

    const Stage& stage_;
    const Shortlists& shortlists_;
    const Kind& kind_;
    const BulletDef::Homing& homing_;
    std::span<const Goal> members_;
    std::uint32_t count_;
};

} // namespace

void pick_targets(const Workbench& bench, const Shortlists& shortlists, Page& page) {
    const Picker picker(bench, shortlists, *page.kind);
    for (std::uint32_t index = 0; index < page.count; ++index) {
        picker.tend({page, index});
    }
}

} // namespace riposte
