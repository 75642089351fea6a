#include "effects/sprite_list.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace riposte {
namespace {

constexpr std::uint32_t digit_bits = 11;
constexpr std::uint32_t digits = 3;

/// It falls as the depth rises.
std::uint32_t key_of(float depth) {
    const auto bits = std::bit_cast<std::uint32_t>(depth);
    return bits ^ (((bits >> 31U) - 1) >> 1U);
}

std::uint32_t digit_of(std::uint32_t key, std::uint32_t digit) {
    return (key >> (digit * digit_bits)) & ((1U << digit_bits) - 1);
}

template <class T> void grow(std::vector<T>& items, std::size_t size) {
    if (items.size() < size) {
        items.reserve(size + (size / 4));
        items.resize(items.capacity());
    }
}

} // namespace

SpriteList::Cursor SpriteList::make_room(std::size_t more) {
    grow(sprites_, size_ + more);
    grow(depths_, size_ + more);
    return {sprites_.data() + size_, depths_.data() + size_};
}

/// A radix sort of the indices, lowest digit first. Each sprite is then moved once.
std::span<const Sprite> SpriteList::far_to_near() {
    grow(entries_, size_);
    grow(spare_entries_, size_);
    grow(sorted_, size_);
    std::array<std::array<std::uint32_t, 1U << digit_bits>, digits> places{};
    for (std::uint32_t index = 0; index < size_; ++index) {
        const std::uint32_t key = key_of(depths_[index]);
        entries_[index] = {key, index};
        for (std::uint32_t digit = 0; digit < digits; ++digit) {
            ++places[digit][digit_of(key, digit)];
        }
    }
    std::span from(entries_.data(), size_);
    std::span to(spare_entries_.data(), size_);
    for (std::uint32_t digit = 0; digit < digits; ++digit, std::swap(from, to)) {
        auto& place = places[digit];
        std::exclusive_scan(place.begin(), place.end(), place.begin(), 0U);
        for (const Entry entry : from) {
            to[place[digit_of(entry.key, digit)]++] = entry;
        }
    }
    std::ranges::transform(from, sorted_.begin(),
                           [sprites = sprites_.data()](Entry entry) { return sprites[entry.index]; });
    return {sorted_.data(), size_};
}

std::size_t SpriteList::bytes() const {
    return ((sprites_.size() + sorted_.size()) * sizeof(Sprite)) + (depths_.size() * sizeof(float)) +
           ((entries_.size() + spare_entries_.size()) * sizeof(Entry));
}

} // namespace riposte
