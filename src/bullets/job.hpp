#pragma once

#include "bullets/contact/laser.hpp"
#include "bullets/contact/repel.hpp"
#include "bullets/flight/flight.hpp"
#include "bullets/flight/shortlists.hpp"
#include "bullets/resolve/resolver.hpp"

namespace riposte {

/// What is gathered once in a step, for every job to read.
struct Overview {
    Targets targets;
    Shortlists shortlists;
    Repellers repellers;
};

/// One thread's share of a step. It takes its pages a few at a time through flight, collision and
/// resolution, so that they stay in the cache. It writes only to those pages and to its own lists.
class Job {
public:
    /// A bullet whose incidents must wait for the hit lists.
    struct Waiting {
        Place place;
        std::uint32_t first;
        std::uint32_t count;
    };

    Workbench bench;
    Outcomes outcomes;
    std::vector<Waiting> waiting;
    std::vector<Incident> waiting_incidents;

    Job(const Stage& stage, Pool& pool, const Playfield& field, HitLists& lists)
        : bench(stage, pool, field), resolver_(bench, lists, outcomes) {}

    void run(std::span<Page* const> pages, const Overview& overview);

private:
    using Places = std::array<Place, (Incidents::most_pages * page_size) + node_width>;

    void find_incidents(std::span<Page* const> pages, const Overview& overview);
    void tend(Page& page, const Shortlists& shortlists);
    void resolve(Page& page);

    Resolver resolver_;
    Lasers lasers_{bench};
    RepelSweeper shields_{bench};
    Places awake_;
    Places expired_;
    Places outside_;
    Places near_bodies_;
    Places near_repellers_;
};

} // namespace riposte
