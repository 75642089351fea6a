#include "bullets/bullet_system.hpp"

#include "base/float_mode.hpp"
#include "bullets/contact/look_ahead.hpp"

#include <thread>

namespace riposte {
namespace {

/// Fewer are done sooner than another thread wakes.
constexpr std::uint32_t least_bullets_per_job = 4096;

std::uint32_t most_jobs(const WorldSettings& settings) {
    if (!settings.parallel_for) {
        return 1;
    }
    return settings.jobs > 0 ? settings.jobs : std::max(std::thread::hardware_concurrency(), 1U);
}

std::vector<std::unique_ptr<Job>> first_job(const Stage& stage, Pool& pool, const Playfield& field,
                                            HitLists& lists) {
    std::vector<std::unique_ptr<Job>> jobs;
    jobs.push_back(std::make_unique<Job>(stage, pool, field, lists));
    return jobs;
}

template <class Event> void hand_over(std::vector<Event>& from, std::vector<Event>& to) {
    if (!from.empty()) {
        to.assign(from.begin(), from.end());
        from.clear();
    }
}

} // namespace

BulletSystem::BulletSystem(Stage& stage, const WorldSettings& settings)
    : stage_(stage), parallel_for_(settings.parallel_for), most_jobs_(most_jobs(settings)), pool_(stage),
      jobs_(first_job(stage, pool_, field_, hit_lists_)), launcher_(bench(), settings),
      points_(bench(), launcher_), phases_(stage, pool_, points_) {}

float BulletSystem::usual_reach() const {
    // The least that covers nearly all: a few huge bullets must not coarsen the grid for the many small.
    float total = 0.0F;
    float most = 0.0F;
    for (const Pool::Group* group : pool_.live_groups()) {
        total += group->kind.usual_reach * static_cast<float>(group->count);
        most = std::max(most, group->kind.usual_reach);
    }
    return std::min(most, 2.0F * total / static_cast<float>(std::max(pool_.count(), 1U)));
}

bool BulletSystem::has_bullets_at_rest() const {
    return std::ranges::any_of(pool_.live_groups(), [](const Pool::Group* group) {
        return group->kind.phase != BulletPhase::moving;
    });
}

void BulletSystem::advance() {
    census_.forget();
    outcomes().clear();
    hand_over(between_steps_.ends, events().ends);
    hand_over(between_steps_.cues, events().cues);
    hand_over(between_steps_.shooter_effects, events().shooter_effects);
    if (std::exchange(level_additions_seen_, stage_.level.additions()) != stage_.level.additions()) {
        wake_all(pool_, stage_.clock.now());
    }
    if (std::ranges::any_of(pool_.live_groups(),
                            [](const Pool::Group* group) { return group->kind.homes; })) {
        overview_.targets.gather(stage_);
    }
    if (points_.has_hosts() || has_bullets_at_rest()) {
        points_.move();
        phases_.attend();
    }
    field_.measure_grazes(stage_.bodies);
    const float reach = usual_reach();
    if (pool_.count() > 0) {
        stage_.bodies.build_occupancy(reach + field_.farthest_graze());
    }
    overview_.shortlists.gather(bench());
    overview_.repellers.gather(stage_, pool_, reach);

    const std::size_t jobs = run_jobs();
    overview_.repellers.clear();
    for (std::size_t index = 1; index < jobs; ++index) {
        outcomes().append(jobs_[index]->outcomes);
        jobs_[index]->outcomes.clear();
    }
    resolve_waiting(jobs);
    pool_.recycle(outcomes().retired_slots);
    pool_.tidy();
    beams_.swap(outcomes().beams);
}

/// Each job takes a run of pages, so their outcomes join into the same order however many there are.
std::size_t BulletSystem::run_jobs() {
    const std::uint32_t jobs = std::clamp(pool_.count() / least_bullets_per_job, 1U, most_jobs_);
    pages_.clear();
    first_page_of_job_.clear();
    std::uint64_t bullets_before = 0;
    for (const Pool::Group* group : pool_.live_groups()) {
        while (first_page_of_job_.size() < jobs) {
            const std::uint64_t first_bullet = first_page_of_job_.size() * pool_.count() / jobs;
            if (first_bullet >= bullets_before + group->count) {
                break;
            }
            first_page_of_job_.push_back(
                pages_.size() + ((first_bullet - bullets_before) * group->pages.size() / group->count));
        }
        pages_.insert(pages_.end(), group->pages.begin(), group->pages.end());
        bullets_before += group->count;
    }
    first_page_of_job_.resize(jobs + 1, pages_.size());
    while (jobs_.size() < jobs) {
        jobs_.push_back(std::make_unique<Job>(stage_, pool_, field_, hit_lists_));
    }

    const auto run = [this](std::uint32_t index) {
        const StandardFloatMode mode;
        const std::size_t first = first_page_of_job_[index];
        jobs_[index]->run(std::span(pages_).subspan(first, first_page_of_job_[index + 1] - first), overview_);
    };
    if (jobs == 1) {
        run(0);
    } else {
        parallel_for_(jobs, run);
    }
    return jobs;
}

/// Bullets that share a hit list are rivals: the first to arrive takes the hit.
void BulletSystem::resolve_waiting(std::size_t jobs) {
    turns_.clear();
    for (const auto& job : std::span(jobs_).first(jobs)) {
        for (const Job::Waiting& waiting : job->waiting) {
            const auto incidents = std::span(job->waiting_incidents).subspan(waiting.first, waiting.count);
            turns_.push_back({incidents.front().contact.fraction, pool_.lane(waiting.place).slot(),
                              waiting.place, incidents});
        }
    }
    std::ranges::sort(turns_, {}, [](const Turn& turn) { return std::pair(turn.fraction, turn.slot); });
    Resolver resolver(bench(), hit_lists_, outcomes());
    for (const Turn& turn : turns_) {
        resolver.resolve(pool_.lane(turn.place), turn.incidents);
    }
    for (const Turn& turn : turns_) {
        pool_.clear_away_ended(pool_.lane(turn.place).page);
    }
}

StepReport BulletSystem::finish() {
    for (const BulletId id : outcomes().to_be_queued) {
        phases_.queue_for_removal(id, stage_.clock.dt(), events());
    }
    if (has_bullets_at_rest()) {
        phases_.finish_step(events());
    }
    launcher_.finish_step(outcomes().launches, events());
    if (!points_.empty() || !outcomes().patterns.empty()) {
        points_.finish_step(outcomes().patterns, events());
    }
    if (hit_lists_.wants_pruning()) {
        prune_hit_lists();
    }
    return launcher_.take_report();
}

void BulletSystem::prune_hit_lists() {
    // A cast's list must outlast its sharers while any bullet or launch of the cast may yet have another.
    lists_in_use_.clear();
    const auto add_cast = [&](const Launch& launch) {
        lists_in_use_.push_back(static_cast<std::uint32_t>(launch.allegiance.cast));
    };
    launcher_.for_each_launch(add_cast);
    points_.for_each_launch(add_cast);
    const auto may_share = [](const Kind& kind) {
        const BulletDef& def = *kind.source;
        return def.hit.shared_list || def.child.bullet.id != no_def || def.drop.bullet.id != no_def ||
               !def.triggers.empty();
    };
    pool_.for_each_page(may_share, [&](const Page& page) {
        for (const Rare& rare : std::span(page.extras->rare).first(page.count)) {
            lists_in_use_.push_back(rare.list);
        }
    });
    std::ranges::sort(lists_in_use_);
    hit_lists_.prune(stage_.clock.tick, static_cast<std::uint32_t>(lists_in_use_.size() / 2),
                     [&](HitLists::List list) {
                         return is_shared_list(list) ? std::ranges::binary_search(lists_in_use_, list)
                                                     : pool_.contains(holder_of(list));
                     });
}

} // namespace riposte
