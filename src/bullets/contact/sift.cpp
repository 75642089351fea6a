#include "bullets/contact/sift.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bullets/contact/sift.cpp"
#include <hwy/foreach_target.h>

#include "collision/occupancy-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {
namespace {

/// Flight waits for memory and sifting for arithmetic, so sifting fetches what the next flight needs.
HWY_INLINE void fetch_lane(const Page& page, std::size_t lane) {
    constexpr std::size_t per_line = 64 / sizeof(float);
    if (lane % per_line == 0) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            hwy::Prefetch(&page.positions[0][axis][lane]);
            hwy::Prefetch(&page.positions[1][axis][lane]);
            hwy::Prefetch(&page.velocity[axis][lane]);
        }
        hwy::Prefetch(&page.born[lane]);
        hwy::Prefetch(&page.alarm[lane]);
    }
}

/// Calls `visit(lane, lanes, used)` for each vector of the page.
template <class Visit> HWY_INLINE void for_each_vector(const Page& page, Visit visit) {
    Words lanes = counting_from(0);
    for (std::size_t lane = 0, count = page.count; lane < count; lane += width) {
        visit(lane, lanes, first_lanes(count - lane));
        lanes = lanes + hn::Set(words, width);
    }
}

HWY_INLINE Mask is_lost(const Page& page, std::size_t lane, std::uint32_t tick, const Box& box) {
    Mask lost = first_lanes(0);
    for (int axis = 0; axis < 3; ++axis) {
        const Floats at = load(&page.at(tick)[axis][lane]);
        const Floats speed = load(&page.velocity[axis][lane]);
        lost = hn::Or(lost, hn::Or(hn::And(at < all(box.min[axis]), speed <= zero()),
                                   hn::And(at > all(box.max[axis]), speed >= zero())));
    }
    return lost;
}

} // namespace

void sift_page(const Workbench& bench, const Repellers& repellers, const Page& page, const Page& next_page,
               Siftings& out) {
    const Stage& stage = bench.stage;
    const Kind& kind = *page.kind;
    const std::uint32_t now = stage.clock.now();
    const auto& from = page.at(now);
    const auto& to = page.at(now + 1);
    const float radius = kind.largest_radius + kind.largest_length;
    const Words first = hn::Set(words, page.first_place);
    OccupancyTest::Questions questions; // Filled as far as it is read.
    Siftings lists = out;               // A copy, which the stores below cannot alias.

    const bool meets_level =
        kind.surfaces != 0 && !kind.crawls && (!stage.level.meshes().empty() || stage.level.hook());
    const bool meets_bodies = kind.collides && !stage.bodies.occupancy().is_empty();
    const bool is_mortal = kind.life != forever || kind.has_own_life;
    OccupancyTest bodies(stage.bodies.occupancy().grid(), radius + bench.field.farthest_graze(), questions);
    const Words next_alarm = hn::Set(words, Alarm{now + 1}.packed());
    const Words usual_life = hn::Set(words, kind.life);
    const std::uint32_t* lives = kind.has_own_life ? page.extras->life.data() : nullptr;
    for_each_vector(page, [&](std::size_t lane, Words lanes, Mask used) HWY_ATTR {
        fetch_lane(next_page, lane);
        if (meets_bodies) {
            bodies.add(load(from, lane), load(to, lane), lanes, used);
        }
        if (meets_level) {
            const Ints lateness = hn::BitCast(ints, next_alarm - hn::Load(words, &page.alarm[lane]));
            lists.awake = append(lists.awake, first + lanes,
                                 hn::And(used, hn::RebindMask(floats, lateness > hn::Zero(ints))));
        }
        if (is_mortal) {
            const Words age = hn::Set(words, now + 1) - hn::Load(words, &page.born[lane]);
            const Words life = lives != nullptr ? hn::Load(words, &lives[lane]) : usual_life;
            lists.expired = append(lists.expired, first + lanes, hn::And(used, reached(age, life)));
        }
    });
    lists.near_bodies = bodies.list(lists.near_bodies, first);

    if (kind.collides && repellers.may_repel(kind)) {
        OccupancyTest shields(repellers.occupancy().grid(), radius, questions);
        for_each_vector(page, [&](std::size_t lane, Words lanes, Mask used)
                                  HWY_ATTR { shields.add(load(from, lane), load(to, lane), lanes, used); });
        lists.near_repellers = shields.list(lists.near_repellers, first);
    }
    if (const std::optional<Box> box = bench.field.cull_box(kind)) {
        for_each_vector(page, [&](std::size_t lane, Words lanes, Mask used) HWY_ATTR {
            lists.outside =
                append(lists.outside, first + lanes, hn::And(used, is_lost(page, lane, now + 1, *box)));
        });
    }
    out = lists;
}

} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte {

HWY_EXPORT(sift_page);

void sift(const Workbench& bench, const Repellers& repellers, const Page& page, const Page& next_page,
          Siftings& lists) {
    HWY_DYNAMIC_DISPATCH(sift_page)(bench, repellers, page, next_page, lists);
}

} // namespace riposte
#endif
