#pragma once

#include "base/transfer.hpp"

#include <cstdint>
#include <vector>

namespace riposte {

/// Records reached by generation-checked handles. `Record::generation` is odd while the record is in use.
template <class Id, class Record> class Slots {
public:
    /// The record keeps whatever its last user left in it.
    Id add() {
        std::uint32_t index = size();
        if (free_.empty()) {
            records_.emplace_back();
        } else {
            index = free_.back();
            free_.pop_back();
        }
        return {index, ++records_[index].generation};
    }

    /// Makes the handle stale. Threads may retire different records at once.
    void retire(std::uint32_t index) { ++records_[index].generation; }
    /// Offers retired records for reuse.
    void recycle(std::span<const std::uint32_t> indices) {
        free_.insert(free_.end(), indices.begin(), indices.end());
    }

    [[nodiscard]] bool contains(Id id) const { return id && id_at(id.index) == id; }
    [[nodiscard]] Id id_at(std::uint32_t index) const {
        const bool used = index < size() && records_[index].generation % 2 == 1;
        return used ? Id{index, records_[index].generation} : Id{};
    }

    Record& operator[](std::uint32_t index) { return records_[index]; }
    const Record& operator[](std::uint32_t index) const { return records_[index]; }
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(records_.size()); }
    [[nodiscard]] std::uint32_t used() const { return size() - static_cast<std::uint32_t>(free_.size()); }

    void transfer(Transfer& transfer) {
        transfer.list(free_);
        if constexpr (std::is_trivially_copyable_v<Record>) {
            transfer.list(records_);
        } else {
            records_.resize(transfer.count(records_.size()));
            for (Record& record : records_) {
                record.transfer(transfer);
            }
        }
    }

private:
    std::vector<Record> records_;
    std::vector<std::uint32_t> free_;
};

} // namespace riposte
