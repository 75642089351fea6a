#pragma once

// What a game with rollback needs besides `World::save` and `World::restore`.

#include <riposte/world.hpp>

#include <deque>
#include <set>
#include <string>

namespace riposte {

/// Gathers the events that have not been shown before, so that sounds and effects play once however often a
/// tick is simulated. An event that a corrected input has moved a little in time or space counts as shown.
class FreshEvents {
public:
    /// `memory` is the longest rollback, and `slack` how far an event may move, both in seconds.
    explicit FreshEvents(float memory = 2.0F, float slack = 0.1F) : memory_(memory), slack_(slack) {}

    /// Call after every step, replayed or not. Always give it the same world.
    void add(const World& world);
    /// Of all steps since `clear`.
    [[nodiscard]] const Events& events() const { return events_; }
    void clear();

private:
    struct Shown {
        std::uint64_t gist; ///< Who did what to whom.
        std::uint64_t tick;
        std::uint64_t digest; ///< Of the whole event.

        auto operator<=>(const Shown&) const = default;
    };

    template <class Event>
    void sift(const std::vector<Event>& all, std::vector<Event>& fresh, std::uint64_t slack);

    float memory_;
    float slack_;
    std::uint64_t tick_ = 0;
    std::deque<Shown> shown_;     ///< In the order of their ticks.
    std::multiset<Shown> undone_; ///< By a restore, and not seen again since.
    std::vector<std::size_t> chosen_;
    Events events_;
};

/// Where two runs that should be equal part.
struct Desync {
    std::uint64_t tick = 0;
    std::string field; ///< Such as "fighters[1].input.stick.x", or "settings.seed".
    std::string ours;
    std::string theirs;

    [[nodiscard]] std::string text() const;
};

/// The first tick that both have and at which they differ, with the first field that does. Of several
/// snapshots of one tick the last counts. It needs no meshes.
[[nodiscard]] Result<std::optional<Desync>>
find_desync(const Catalog& catalog, std::span<const Snapshot> ours, std::span<const Snapshot> theirs);

/// Splits the `bytes` of snapshots that were written one after the other.
[[nodiscard]] Result<std::vector<Snapshot>> split_snapshots(std::span<const std::byte> bytes);

} // namespace riposte
