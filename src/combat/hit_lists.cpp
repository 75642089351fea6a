#include "combat/hit_lists.hpp"

#include "base/random.hpp"

namespace riposte {

bool HitLists::admit(List list, BodyId victim, std::uint64_t now, std::uint64_t until) {
    if (table_.size() < 2 * (std::size_t{count_} + 1)) {
        rehash(std::max<std::size_t>(2 * table_.size(), 8));
    }
    Entry& entry = find(list, victim);
    if (entry.list != 0 && entry.until > now) {
        return false;
    }
    count_ += entry.list == 0 ? 1 : 0;
    entry = {list, victim, until};
    return true;
}

HitLists::Entry& HitLists::find(List list, BodyId victim) {
    for (std::uint64_t index = scramble(scramble(list) + victim.index);; ++index) {
        Entry& entry = table_[index & (table_.size() - 1)];
        if (entry.list == 0 || (entry.list == list && entry.victim == victim)) {
            return entry;
        }
    }
}

void HitLists::rehash(std::size_t size) {
    old_table_ = table_;
    table_.assign(size, {});
    count_ = 0;
    for (const Entry& entry : old_table_) {
        if (entry.list != 0) {
            find(entry.list, entry.victim) = entry;
            ++count_;
        }
    }
}

void HitLists::transfer(Transfer& transfer) {
    const Transfer::Scope scope(transfer, "hit_lists");
    transfer.list(table_);
    transfer.value(count_, "used");
    transfer.value(prune_at_, "prune_at");
    if (transfer.is_admitting()) {
        const auto empty = static_cast<std::size_t>(std::ranges::count(table_, 0U, &Entry::list));
        transfer.expect(
            std::popcount(table_.size()) <= 1 && empty + count_ == table_.size() && count_ <= empty, "used");
    }
}

} // namespace riposte
