#pragma once

#include "base/transfer.hpp"

#include <riposte/ids.hpp>

#include <algorithm>
#include <bit>

namespace riposte {

/// Who has been hit by what, and until when. All lists share one open-addressed table, which is plain
/// data and so is saved and hashed as it lies.
class HitLists {
public:
    /// Any number but zero names a list.
    using List = std::uint64_t;

    /// False if the victim is on the list at tick `now`. Otherwise it is put on, until tick `until`.
    bool admit(List list, BodyId victim, std::uint64_t now, std::uint64_t until);

    [[nodiscard]] bool holds(List list, BodyId victim) { return count_ > 0 && find(list, victim).list != 0; }
    void clear() {
        table_.clear();
        count_ = 0;
    }

    [[nodiscard]] bool wants_pruning() const { return count_ >= prune_at_; }

    /// Forgets what has run out and the lists that `is_in_use` does not know. The next pruning is put off
    /// for at least `patience` new entries, which spreads the caller's cost of finding the lists in use.
    template <class IsInUse> void prune(std::uint64_t now, std::uint32_t patience, IsInUse is_in_use) {
        std::uint32_t kept = 0;
        for (Entry& entry : table_) {
            entry.list = entry.list != 0 && entry.until > now && is_in_use(entry.list) ? entry.list : 0;
            kept += entry.list != 0 ? 1 : 0;
        }
        prune_at_ = kept + std::max({kept, patience, least_patience});
        rehash(std::bit_ceil(2 * (std::size_t{prune_at_} + 1)));
    }

    void transfer(Transfer& transfer);

private:
    struct Entry {
        List list = 0;
        BodyId victim;
        std::uint64_t until = 0;
    };
    friend RIPOSTE_MEMBERS(Entry, list, victim, until);
    static constexpr std::uint32_t least_patience = 63;

    Entry& find(List list, BodyId victim);
    void rehash(std::size_t size);

    std::vector<Entry> table_; ///< A power of two long and at most half full.
    std::vector<Entry> old_table_;
    std::uint32_t count_ = 0;
    std::uint32_t prune_at_ = least_patience;
};

} // namespace riposte
