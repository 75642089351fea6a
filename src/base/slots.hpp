#pragma once

#include "base/transfer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

namespace riposte {

/// Records reached by generation-checked handles. `Record::generation` is odd while the record is in use.
template <class Id, class Record> class Slots {
public:
    /// The record keeps whatever its last user left in it.
    Id add() {
        std::uint32_t index = size_;
        if (free_.empty()) {
            resize(size_ + 1);
            (*this)[index].generation = 0;
        } else {
            index = free_.back();
            free_.pop_back();
        }
        return {index, ++(*this)[index].generation};
    }

    /// The record that `add` will reuse after `n` others, or null.
    [[nodiscard]] const Record* upcoming(std::size_t n) const {
        return n < free_.size() ? &(*this)[free_[free_.size() - 1 - n]] : nullptr;
    }

    /// Makes the handle stale. Threads may retire different records at once.
    void retire(std::uint32_t index) { ++(*this)[index].generation; }
    /// Offers retired records for reuse.
    void recycle(std::span<const std::uint32_t> indices) {
        free_.insert(free_.end(), indices.begin(), indices.end());
    }

    [[nodiscard]] bool contains(Id id) const { return id && id_at(id.index) == id; }
    [[nodiscard]] Id id_at(std::uint32_t index) const {
        const bool used = index < size() && (*this)[index].generation % 2 == 1;
        return used ? Id{index, (*this)[index].generation} : Id{};
    }

    Record& operator[](std::uint32_t index) { return (*blocks_[index / block_size])[index % block_size]; }
    const Record& operator[](std::uint32_t index) const {
        return (*blocks_[index / block_size])[index % block_size];
    }
    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] std::uint32_t used() const { return size() - static_cast<std::uint32_t>(free_.size()); }

    void transfer(Transfer& transfer, const char* name = "") {
        resize(transfer.count(size_, name, std::is_trivially_copyable_v<Record> ? sizeof(Record) : 64));
        if constexpr (std::is_trivially_copyable_v<Record>) {
            for (std::uint32_t first = 0; first < size_; first += block_size) {
                const Transfer::Scope scope(transfer, name, first / block_size);
                transfer.array(&(*this)[first], std::min(block_size, size_ - first));
            }
        } else {
            for (std::uint32_t index = 0; index < size_; ++index) {
                const Transfer::Scope scope(transfer, name, index);
                (*this)[index].transfer(transfer);
            }
        }
        const Transfer::Scope scope(transfer, name);
        transfer.list(free_, "free");
        transfer.expect(!transfer.is_admitting() || lists_each_free_record_once(), "free");
    }

private:
    // Blocks, because a vector would copy all records to grow, and keep up to as many again in reserve.
    static constexpr auto block_size = static_cast<std::uint32_t>(std::bit_floor(16'384 / sizeof(Record)));
    using Block = std::array<Record, block_size>;

    [[nodiscard]] bool lists_each_free_record_once() const {
        std::vector<std::uint32_t> listed = free_;
        std::ranges::sort(listed);
        std::size_t next = 0;
        for (std::uint32_t index = 0; index < size_; ++index) {
            if (!id_at(index) && (next == listed.size() || listed[next++] != index)) {
                return false;
            }
        }
        return next == listed.size();
    }

    void resize(std::uint32_t size) {
        while (blocks_.size() * block_size < size) {
            blocks_.push_back(std::make_unique<Block>());
        }
        size_ = size;
    }

    std::vector<std::unique_ptr<Block>> blocks_;
    std::uint32_t size_ = 0;
    std::vector<std::uint32_t> free_;
};

} // namespace riposte
