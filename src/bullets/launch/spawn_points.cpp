#include "bullets/launch/spawn_points.hpp"

#include "content/variation.hpp"

namespace riposte {

/// One volley of a pattern.
class SpawnPoints::Salvo {
public:
    Salvo(SpawnPoints& points, SpawnPoint& point, const PatternDef& pattern)
        : launcher_(points.launcher_), stage_(points.bench_.stage), pool_(points.bench_.pool),
          spots_(points.spots_), point_(point), pattern_(pattern), serial_(launcher_.next_serial()),
          random_(~stage_.seed, serial_, ~0U), launch_(point.launch) {
        if (pattern.aim.mode != PatternAim::none && pattern.aim.mode != PatternAim::angle) {
            launch_.goal = points.goal_of(point);
            goal_ = position_of(launch_.goal, stage_);
        }
    }

    /// Returns the seconds until the next.
    float fire(CastId anchor, bool in_step, Events& events) {
        const float interval = vary(pattern_.interval, Trait::interval);
        const float count = std::max(vary(static_cast<float>(pattern_.count), Trait::count), 0.0F);
        const FigureSize size{static_cast<std::uint32_t>(std::round(count)),
                              vary(pattern_.radius, Trait::radius)};
        if (launcher_.room(in_step) == 0) {
            launcher_.drop(std::uint64_t{size.count} * pattern_.layers.count);
            return interval;
        }
        const double turned =
            point_.turned + ((static_cast<double>(pattern_.spin) + point_.spin) * point_.next_volley);
        const Vec3 facing = point_.launch.muzzle.direction;
        const FigureFrame spun =
            FigureFrame::along(pattern_.aim.mode == PatternAim::figure ? aim_from(origin()) : facing, stage_)
                .yawed(turned);
        const FigureFrame fixed = FigureFrame::along(stage_.forward(), stage_);
        const double angle = vary(0.0F, Trait::angle);
        kind_of_volley_ = pattern_.pick == BulletPick::in_turn_by_volley
                              ? point_.volleys
                              : draw_index(random_, pattern_.bullets.size());
        lay_out(pattern_, Catalog::Compiled::outline(stage_.catalog, pattern_.id), size, stage_.planar,
                random_, spots_);

        point_.is_anchor = anchor != CastId{} ? 1 : 0;
        PatternPlace placement{.serial = serial_, .wait = {.anchor = anchor, .pattern = pattern_.id}};
        for (std::int32_t layer = 0; layer < pattern_.layers.count && !pattern_.bullets.empty(); ++layer) {
            const double yaw = angle + (static_cast<double>(pattern_.layers.angle_step) * layer);
            const FigureFrame headings = tipped(spun.yawed(yaw));
            const FigureFrame offsets = pattern_.fixed_offsets ? tipped(fixed.yawed(yaw)) : headings;
            for (std::uint32_t i = 0; i < spots_.size(); ++i, ++placement.number) {
                placement.pace =
                    spots_[i].pace * (1.0F + (pattern_.layers.speed_step * static_cast<float>(layer)));
                schedule(i, placement);
                place(stage_.confined(offsets.to_world(spots_[i].offset)),
                      headings.to_world(spots_[i].heading), placement.wait);
                launch_.kind = pick_bullet(i);
                if (Pool::Group* group = pool_.group(launch_.kind)) {
                    launcher_.launch_volley(launch_, *group, in_step, events, &placement);
                }
            }
        }
        return interval;
    }

private:
    float vary(float value, Trait trait) {
        return varied(value, trait, pattern_.variations, random_, random_);
    }
    [[nodiscard]] Vec3 origin() const { return point_.launch.muzzle.position; }

    [[nodiscard]] Vec3 aim_from(Vec3 position) const {
        return goal_ ? unit_or(*goal_ - stage_.confined(position), point_.launch.muzzle.direction)
                     : point_.launch.muzzle.direction;
    }

    [[nodiscard]] FigureFrame tipped(const FigureFrame& frame) const {
        return stage_.planar ? frame : frame.pitched(pattern_.pitch).rolled(pattern_.roll);
    }

    DefId pick_bullet(std::uint32_t index) {
        const std::size_t kinds = pattern_.bullets.size();
        if (kinds == 1) {
            return pattern_.bullets.front().id;
        }
        const std::uint64_t own = pattern_.pick == BulletPick::random ? draw_index(random_, kinds) : index;
        const bool is_own = pattern_.pick == BulletPick::random || pattern_.pick == BulletPick::in_turn;
        return pattern_.bullets[(is_own ? own : kind_of_volley_) % kinds].id;
    }

    void schedule(std::uint32_t index, PatternPlace& placement) const {
        const PatternDef::Cooldown& cooldown = pattern_.cooldown;
        if (cooldown.next_spawn > 0.0F || cooldown.shoot > 0.0F || cooldown.next_shoot > 0.0F ||
            cooldown.stasis) {
            const Cooldowns times = cooldowns_of(pattern_, index, static_cast<std::uint32_t>(spots_.size()));
            placement.appears_after = stage_.clock.ticks(times.appears);
            placement.wait.launch_age =
                cooldown.stasis ? forever : stage_.clock.ticks(times.launches) - placement.appears_after;
        }
    }

    void place(Vec3 offset, Vec3 heading, Wait& wait) {
        const PatternAim mode = pattern_.aim.mode;
        if (mode == PatternAim::angle) {
            heading = turned_about(stage_.forward(), stage_.yaw_axis(), Angle::degrees(pattern_.aim.angle));
        } else if ((mode == PatternAim::parallel || mode == PatternAim::converge) && goal_) {
            wait.offset = mode == PatternAim::parallel ? offset : Vec3(0.0F);
            heading = wait.aimed = aim_from(origin() + (offset - wait.offset));
        }
        launch_.muzzle = {origin() + offset, stage_.planar && heading.z != 0.0F
                                                 ? unit_or(stage_.confined(heading), stage_.forward())
                                                 : heading};
    }

    Launcher& launcher_;
    const Stage& stage_;
    Pool& pool_;
    std::vector<Spot>& spots_;
    SpawnPoint& point_;
    const PatternDef& pattern_;
    std::uint32_t serial_;
    Random random_;
    Launch launch_;
    std::optional<Vec3> goal_;
    std::uint64_t kind_of_volley_ = 0;
};

Volley SpawnPoints::fire(const Shot& shot, Events& events) {
    const Stage& stage = bench_.stage;
    SpawnPoint point{.launch = launcher_.begin_cast(shot),
                     .spin = shot.spin,
                     .start_after = stage.clock.ticks(shot.start.after),
                     .start_distance = std::min(shot.start.distance, boundless),
                     .start_signal = shot.start.signal,
                     .starts_in_view = static_cast<std::uint8_t>(shot.start.in_view)};
    point.launch.kind = shot.pattern;
    point.wanted = point.launch.muzzle;
    if (const Body* owner = stage.bodies.find(shot.owner)) {
        point.has_owner = point.rides = 1;
        point.wanted = muzzle_on(*owner, point.launch.muzzle);
    }
    if (fire_due(point, point.launch.allegiance.cast, false, events)) {
        keep(hosts_, point);
    }
    return launcher_.end_cast(point.launch.allegiance.cast);
}

SpawnPoint* SpawnPoints::find(CastId cast) {
    const auto found =
        std::ranges::lower_bound(hosts_, launcher_.order_of(cast), {}, [&](const SpawnPoint& point) {
            return launcher_.order_of(point.launch.allegiance.cast);
        });
    return found != hosts_.end() && found->launch.allegiance.cast == cast ? &*found : nullptr;
}

bool SpawnPoints::release(CastId cast) {
    SpawnPoint* point = find(cast);
    return point != nullptr &&
           std::exchange(point->progress, SpawnPoint::Progress::done) != SpawnPoint::Progress::done;
}

bool SpawnPoints::change(CastId cast, const SpawnPointChange& change) {
    SpawnPoint* point = find(cast);
    if (point == nullptr) {
        return false;
    }
    if (change.muzzle) {
        point->wanted = launcher_.usable(*change.muzzle);
        point->rides = 0;
    }
    if (change.target || change.point) {
        point->launch.goal = change.point ? Goal{point_target, *change.point} : Goal{*change.target};
    }
    if (change.spin) {
        const double seconds = point->progress == SpawnPoint::Progress::firing
                                   ? static_cast<double>(point->ticks) / bench_.stage.clock.rate()
                                   : 0.0;
        point->turned += (static_cast<double>(point->spin) - *change.spin) * seconds;
        point->spin = *change.spin;
    }
    point->is_paused = change.paused.value_or(point->is_paused != 0) ? 1 : 0;
    return true;
}

void SpawnPoints::signal(DefId name, const BulletFilter& filter) {
    const auto tell = [&](SpawnPoint& point) {
        if (point.start_signal == name && passes(point.launch.allegiance, point.launch.area, filter)) {
            point.start_signal = no_def;
        }
        return point.start_signal == no_def;
    };
    if (filter.cast != CastId{}) {
        if (SpawnPoint* point = find(filter.cast)) {
            tell(*point);
        }
        return;
    }
    for (; hosts_listed_ < hosts_.size(); ++hosts_listed_) {
        if (const SpawnPoint& point = hosts_[hosts_listed_]; point.start_signal != no_def) {
            listeners_.emplace(std::pair(point.start_signal, point.launch.allegiance.owner), hosts_listed_);
        }
    }
    const auto end = listeners_.upper_bound({name, filter.owner ? filter.owner : BodyId{~0U, ~0U}});
    for (auto next = listeners_.lower_bound({name, filter.owner ? filter.owner : BodyId{}}); next != end;) {
        next = tell(hosts_[next->second]) ? listeners_.erase(next) : std::next(next);
    }
}

void SpawnPoints::forget_listeners() {
    listeners_.clear();
    hosts_listed_ = 0;
}

void SpawnPoints::move() {
    const Stage& stage = bench_.stage;
    for (SpawnPoint& point : hosts_) {
        const Body* owner = stage.bodies.find(point.launch.allegiance.owner);
        if (point.has_owner != 0 && owner == nullptr) {
            point.progress = SpawnPoint::Progress::done;
            point.wanted = point.launch.muzzle;
        }
        const Muzzle next =
            point.rides != 0 && owner != nullptr ? muzzle_from(*owner, point.wanted, stage) : point.wanted;
        point.step = stage.confined(next.position - point.launch.muzzle.position);
        point.launch.muzzle = next;
        point.is_anchor = 0;
    }
}

Goal SpawnPoints::goal_of(const SpawnPoint& point) {
    const Launch& launch = point.launch;
    if (position_of(launch.goal, bench_.stage)) {
        return launch.goal;
    }
    return {bench_.stage.bodies.nearest_character(launch.muzzle.position, limits::coordinate,
                                                  enemies_of(launch.allegiance))};
}

bool SpawnPoints::may_start(const SpawnPoint& point) {
    const Vec3 position = bench_.stage.confined(point.launch.muzzle.position);
    if (point.ticks < point.start_after || point.start_signal != no_def ||
        (point.starts_in_view != 0 && !bench_.field.is_in_view(position, 0.0F))) {
        return false;
    }
    if (point.start_distance == boundless) {
        return true;
    }
    const std::optional<Vec3> goal = position_of(goal_of(point), bench_.stage);
    return goal && distance(*goal, position) <= point.start_distance;
}

bool SpawnPoints::fire_due(SpawnPoint& point, CastId anchor, bool in_step, Events& events) {
    const Stage& stage = bench_.stage;
    const auto* pattern = stage.catalog.row<PatternDef>(point.launch.kind);
    if (point.progress == SpawnPoint::Progress::waiting && point.is_paused == 0 && may_start(point)) {
        point.progress = SpawnPoint::Progress::firing;
        point.ticks = 0;
    }
    // Times are counted from the start, so an interval that is no whole number of ticks does not drift.
    for (std::uint32_t left = most_volleys_a_tick(stage.clock); point.progress != SpawnPoint::Progress::done;
         --left) {
        if (pattern == nullptr ||
            (pattern->iterations >= 0 && std::cmp_greater_equal(point.volleys, pattern->iterations))) {
            point.progress = SpawnPoint::Progress::done;
        } else if (point.progress == SpawnPoint::Progress::waiting || point.is_paused != 0 || left == 0 ||
                   stage.clock.long_ticks(point.next_volley) > point.ticks) {
            return true;
        } else {
            point.next_volley +=
                std::max(Salvo(*this, point, *pattern).fire(anchor, in_step, events), shortest_interval);
            ++point.volleys;
        }
    }
    return point.is_anchor != 0;
}

void SpawnPoints::keep(std::vector<SpawnPoint>& list, const SpawnPoint& point) {
    if (list.size() < launcher_.capacity()) {
        list.push_back(point);
    } else {
        launcher_.drop(1);
    }
}

void SpawnPoints::finish_step(std::span<const Launch> patterns, Events& events) {
    for (auto* list : {&hosts_, &triggered_}) {
        std::size_t kept = 0;
        for (SpawnPoint& point : *list) {
            point.ticks += point.is_paused == 0 ? 1 : 0;
            if (fire_due(point, list == &hosts_ ? point.launch.allegiance.cast : CastId{}, true, events)) {
                (*list)[kept++] = point;
            }
        }
        if (list == &hosts_ && kept < list->size()) {
            forget_listeners();
        }
        list->resize(kept);
    }
    for (const Launch& launch : patterns) {
        if (SpawnPoint point{.launch = launch}; fire_due(point, {}, true, events)) {
            keep(triggered_, point);
        }
    }
}

bool SpawnPoints::idle() const {
    return triggered_.empty() && std::ranges::all_of(hosts_, [](const SpawnPoint& point) {
               return point.progress == SpawnPoint::Progress::done;
           });
}

} // namespace riposte
