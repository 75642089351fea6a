#pragma once

#include "bullets/pool/pool.hpp"

#include <map>

namespace riposte {

/// Spares a host that asks about bullets many times between two steps from looking at them all each time.
/// Once it has asked a few times in one way, such as by owner or around a place, they are filed that way.
class Census {
public:
    Census(const Stage& stage, const Pool& pool) : stage_(stage), pool_(pool) {}

    /// Call when bullets have flown or been restored.
    void forget();
    /// Call when some have been fired or steered.
    void note(std::span<const BulletId> ids) {
        if (most_changes_ > 0) {
            changed_.insert(changed_.end(), ids.begin(), ids.end());
            if (changed_.size() > most_changes_) {
                forget();
            }
        }
    }

    /// The places of some bullets, among which are all that pass, maybe twice. Nothing if it is quicker to
    /// look at every bullet. Valid until the next call.
    [[nodiscard]] std::optional<std::span<const Place>> narrow(const BulletFilter& filter);

private:
    enum class By : std::uint8_t { cast, owner, place, area, team };
    /// For `place`, also the power of two that is the size of a cell.
    using Way = std::pair<By, int>;

    /// A hash table of rings. Its first nodes stand for the buckets, and the rest for the indices of ids.
    struct File {
        struct Node {
            std::uint32_t before;
            std::uint32_t after;
        };
        std::uint32_t asked = 0;
        std::uint32_t buckets = 0; ///< None until the bullets are filed.
        std::size_t changes_seen = 0;
        std::vector<Node> nodes;

        [[nodiscard]] std::uint32_t bucket_of(std::uint64_t key) const;
        void take_out(std::uint32_t node);
        void put(std::uint32_t slot, std::uint64_t key);
    };

    [[nodiscard]] static std::optional<Way> way_of(const BulletFilter& filter);
    [[nodiscard]] std::uint64_t key_of(const Lane& lane, Way way) const;
    template <class Visit> void for_each_key(const BulletFilter& filter, Way way, Visit visit) const;
    void update(File& file, Way way);

    const Stage& stage_;
    const Pool& pool_;
    std::map<Way, File> files_;
    std::vector<BulletId> changed_;
    std::size_t most_changes_ = 0; ///< Past these, filing anew is quicker. Zero while nothing is filed.
    std::vector<Place> found_;
};

} // namespace riposte
