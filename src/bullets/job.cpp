#include "bullets/job.hpp"

#include "bullets/contact/collide.hpp"
#include "bullets/contact/sift.hpp"
#include "bullets/flight/crawl.hpp"
#include "bullets/flight/follow.hpp"
#include "bullets/flight/pick.hpp"
#include "bullets/resolve/triggers.hpp"

namespace riposte {

void Job::run(std::span<Page* const> pages, const Overview& overview) {
    waiting.clear();
    waiting_incidents.clear();
    while (!pages.empty()) {
        const auto some = pages.first(std::min<std::size_t>(pages.size(), Incidents::most_pages));
        find_incidents(some, overview);
        for (const Page* page : some) { // The last bullets will move into the lanes of those that end.
            for (std::uint32_t index = page->count - bench.incidents.bullets_in(*page); index < page->count;
                 ++index) {
                bench.pool.fetch_record(page->first_place + index);
            }
        }
        for (Page* page : some) {
            resolve(*page);
        }
        pages = pages.subspan(some.size());
    }
}

void Job::find_incidents(std::span<Page* const> pages, const Overview& overview) {
    const auto& [targets, shortlists, repellers] = overview;
    bench.incidents.begin(pages);
    Siftings lists{awake_.data(), near_bodies_.data(), near_repellers_.data(), expired_.data(),
                   outside_.data()};
    for (Page* page : pages) {
        if (page->kind->picks) {
            pick_targets(bench, shortlists, *page);
        }
        fly(*page, bench.stage, targets);
        if (page->extras) {
            tend(*page, shortlists);
        }
        sift(bench, repellers, *page, *pages[std::min<std::size_t>(page->row + 1, pages.size() - 1)], lists);
    }

    for (const Place place : std::span(expired_.data(), lists.expired)) {
        bench.pool.fetch_record(place);
    }
    for (const Place place : std::span(near_bodies_.data(), lists.near_bodies)) {
        bench.pool.lane(place).fetch_allegiance();
    }
    collide_with_level(bench, {awake_.data(), lists.awake});
    collide_with_bodies(bench, {near_bodies_.data(), lists.near_bodies});
    shields_.collide(repellers, {near_repellers_.data(), lists.near_repellers});
    for (const Place place : std::span(expired_.data(), lists.expired)) {
        bench.incidents.add(bench.pool.lane(place), Incident::Type::expiry, at_step_end);
    }
    for (const Place place : std::span(outside_.data(), lists.outside)) {
        bench.incidents.add(bench.pool.lane(place), Incident::Type::cull, at_step_end);
    }
}

/// The features that are too rare for a kernel.
void Job::tend(Page& page, const Shortlists& shortlists) {
    const Kind& kind = *page.kind;
    if (kind.is_carried || kind.is_orb) {
        carry(bench, page);
    }
    if (kind.crawls) {
        crawl(bench, page);
    }
    if (kind.is_orb) {
        seek(bench, page);
    }
    if (kind.is_laser) {
        lasers_.cast(page, outcomes.beams);
    }
    if (!kind.triggers.empty()) {
        watch_rules(bench, shortlists, page);
    }
    if (kind.def->drop.bullet.id != no_def) {
        for (std::uint32_t index = 0; index < page.count; ++index) {
            if (const Lane lane{page, index};
                lane.age(bench.stage.clock.now() + 1) >= lane.rare().next_drop) {
                bench.incidents.add(lane, Incident::Type::drop, at_step_end);
            }
        }
    }
}

void Job::resolve(Page& page) {
    const std::size_t waiting_before = waiting.size();
    bench.incidents.for_each_bullet(page, [&](const Lane& lane, std::span<const Incident> incidents) {
        if (resolver_.needs_lists(lane, incidents)) {
            waiting.push_back({lane.place(), static_cast<std::uint32_t>(waiting_incidents.size()),
                               static_cast<std::uint32_t>(incidents.size())});
            waiting_incidents.insert(waiting_incidents.end(), incidents.begin(), incidents.end());
        } else {
            resolver_.resolve(lane, incidents);
        }
    });
    // Those that wait are known by their places, so their page must not be rearranged yet.
    if (waiting.size() == waiting_before) {
        bench.pool.clear_away_ended(page);
    }
}

} // namespace riposte
