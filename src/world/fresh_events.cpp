#include "base/hash.hpp"
#include "world/state.hpp"

#include <riposte/rollback.hpp>

namespace riposte {
namespace {

template <class Event, class... Part> std::uint64_t digest_of(const Event& /*kind*/, const Part&... parts) {
    std::uint64_t digest = sizeof(Event);
    ((digest = hash_bytes(std::as_bytes(std::span(&parts, 1)), digest)), ...);
    return digest;
}

// Bullets' ids are left out, because one more shot on a corrected tick changes those of all later ones.
std::uint64_t gist_of(const HitEvent& hit) {
    return digest_of(hit, hit.kind, hit.owner, hit.victim, hit.dodged);
}
std::uint64_t gist_of(const SpawnEvent& spawn) {
    return digest_of(spawn, spawn.kind);
}
std::uint64_t gist_of(const EndEvent& end) {
    return digest_of(end, end.kind, end.reason);
}
/// An effect that follows a bullet has to start again if the bullet's id has changed.
std::uint64_t gist_of(const CueEvent& cue) {
    return digest_of(cue, cue.type, cue.cue, cue.type == CueType::flight ? cue.bullet : BulletId{});
}
std::uint64_t gist_of(const ShooterEffectEvent& effect) {
    return digest_of(effect, effect.shooter, effect.effect);
}
std::uint64_t gist_of(const StrikeEvent& strike) {
    return digest_of(strike, strike.attacker, strike.victim, strike.attack, strike.outcome);
}
std::uint64_t gist_of(const FighterEvent& event) {
    return digest_of(event, event.type, event.fighter, event.id);
}
std::uint64_t gist_of(const TriggerEvent& trigger) {
    return digest_of(trigger, trigger.kind, trigger.rule);
}
/// Sticking, grazing and bouncing.
std::uint64_t gist_of(const auto& event) {
    return digest_of(event, event.kind, event.body);
}

} // namespace

/// Leaves the indices of the fresh ones in `chosen_`. Those that recur exactly are matched first, so that
/// of several alike it is the new one that is left.
template <class Event>
void FreshEvents::sift(const std::vector<Event>& all, std::vector<Event>& fresh, std::uint64_t slack) {
    const std::size_t first = shown_.size();
    chosen_.clear();
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Shown& shown = shown_.emplace_back(Shown{gist_of(all[i]), tick_, digest_of(all[i], all[i])});
        if (const auto same = undone_.find(shown); same != undone_.end()) {
            undone_.erase(same);
        } else {
            chosen_.push_back(i);
        }
    }
    std::erase_if(chosen_, [&](std::size_t i) {
        const std::uint64_t gist = shown_[first + i].gist;
        const auto near = undone_.lower_bound({gist, tick_ - std::min(slack, tick_), 0});
        const bool has_moved = near != undone_.end() && near->gist == gist && near->tick <= tick_ + slack;
        if (has_moved) {
            undone_.erase(near);
        }
        return has_moved;
    });
    for (const std::size_t i : chosen_) {
        fresh.push_back(all[i]);
    }
}

void FreshEvents::add(const World& world) {
    const Clock clock(1.0F / world.tick_seconds());
    tick_ = world.tick();
    for (; !shown_.empty() && shown_.back().tick >= tick_; shown_.pop_back()) {
        undone_.insert(shown_.back());
    }
    const std::uint64_t memory = clock.ticks(memory_ > 0.0F ? memory_ : 0.0F);
    const auto is_forgotten = [&](const Shown& shown) { return shown.tick + memory < tick_; };
    shown_.erase(shown_.begin(), std::ranges::find_if_not(shown_, is_forgotten));
    std::erase_if(undone_, is_forgotten);

    const Events& all = world.events();
    const std::uint64_t slack = clock.ticks(slack_ > 0.0F ? slack_ : 0.0F);
    for_each_list([&](const auto& list, auto& fresh) { sift(list, fresh, slack); }, all, events_);
    sift(all.fighters, events_.fighters, slack);
    sift(all.strikes, events_.strikes, slack);
    for (const std::size_t i : chosen_) {
        events_.damage_steps.push_back(all.damage_steps[i]);
    }
}

void FreshEvents::clear() {
    clear_events(events_);
}

} // namespace riposte
