#pragma once

#include "bullets/job.hpp"
#include "bullets/launch/phases.hpp"
#include "bullets/launch/spawn_points.hpp"
#include "bullets/pool/census.hpp"

namespace riposte {

/// All of a world's bullets. In a step, `advance` comes after the bodies have moved and `finish` after the
/// clock has.
class BulletSystem {
public:
    BulletSystem(Stage& stage, const WorldSettings& settings);

    // Between steps: control.cpp
    Result<Volley> fire(const Shot& shot);
    bool release(CastId cast) { return launcher_.release(cast) || points_.release(cast); }
    bool change_spawn_point(CastId cast, const SpawnPointChange& change);
    [[nodiscard]] bool is_firing(CastId cast);
    bool steer(BulletId id, const Steering& steering);
    bool remove(BulletId id);
    [[nodiscard]] const Pool& pool() const { return pool_; }
    [[nodiscard]] bool idle() const { return pool_.count() == 0 && launcher_.idle() && points_.idle(); }
    /// For use on the calling thread.
    [[nodiscard]] Workbench& bench() { return jobs_.front()->bench; }
    [[nodiscard]] Playfield& field() { return field_; }

    // views.cpp
    [[nodiscard]] std::optional<BulletState> state_of(BulletId id);
    [[nodiscard]] std::span<const BulletBatch> batches();
    [[nodiscard]] std::span<const Beam> beams();

    // reload.cpp
    /// `changes` are the only rows that differ, if that is known.
    void set_catalog(Catalog catalog, const std::optional<std::vector<RowAddress>>& changes);
    [[nodiscard]] std::vector<RowAddress> rows_in_use();

    // Between steps, for many bullets at once: queries.cpp
    [[nodiscard]] std::span<const BulletId> find(const BulletFilter& filter);
    std::uint32_t clear(const BulletFilter& filter);
    std::uint32_t launch(const BulletFilter& filter);
    std::uint32_t signal(DefId name, const BulletFilter& filter);
    bool set_in_group(BulletId id, DefId group, bool is_member);
    [[nodiscard]] bool is_in_group(BulletId id, DefId group) const;

    // In a step: bullet_system.cpp
    /// For this step, before `advance`.
    void add_deflector(const Repeller& deflector) { overview_.repellers.add(deflector); }
    /// Flies, collides and resolves.
    void advance();
    /// Launches what follows from the step.
    StepReport finish();

    [[nodiscard]] Events& events() { return outcomes().events; }
    void transfer(Transfer& transfer);

private:
    /// The first job's list is the step's, so one thread copies nothing.
    Outcomes& outcomes() { return jobs_.front()->outcomes; }
    /// Only of the kinds that are of use.
    template <class IsOfUse> std::span<const BulletId> find(const BulletFilter& filter, IsOfUse is_of_use);
    [[nodiscard]] bool is_usable(const Steering& steering);
    void redirect(const Lane& lane, const Steering& steering);
    Lane turn_into(const Lane& lane, DefId kind);
    void report_removal(const Lane& lane);
    void remove_all(Pool::Group& group);
    /// How far most bullets reach from the middle of their steps.
    [[nodiscard]] float usual_reach() const;
    [[nodiscard]] bool has_bullets_at_rest() const;
    std::size_t run_jobs();
    void resolve_waiting(std::size_t jobs);
    void prune_hit_lists();

    Stage& stage_;
    ParallelFor parallel_for_;
    std::uint32_t most_jobs_;

    Pool pool_;
    Census census_{stage_, pool_};
    Playfield field_;
    HitLists hit_lists_;
    std::vector<std::unique_ptr<Job>> jobs_;
    Launcher launcher_;
    SpawnPoints points_;
    PhaseKeeper phases_;
    Events between_steps_; ///< Only ends, cues and shooter effects.
    std::vector<Beam> beams_;
    std::uint32_t level_additions_seen_ = 0;

    struct Turn {
        float fraction;
        std::uint32_t slot;
        Place place;
        std::span<const Incident> incidents;
    };
    Overview overview_;
    std::vector<Page*> pages_;
    std::vector<std::size_t> first_page_of_job_;
    std::vector<Turn> turns_;
    std::vector<std::uint32_t> lists_in_use_;
    std::vector<BulletBatch> batches_;
    std::vector<BulletId> found_;
    std::vector<Beam> live_beams_;
};

} // namespace riposte
