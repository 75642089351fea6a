#pragma once

#include <riposte/sprites.hpp>

#include <vector>

namespace riposte {

/// The sprites of one picture, each with its depth.
class SpriteList {
public:
    /// Where the next sprites and their depths go. A kernel moves them on as it writes.
    struct Cursor {
        Sprite* sprite = nullptr;
        float* depth = nullptr;
    };

    void clear() { size_ = 0; }
    [[nodiscard]] Cursor make_room(std::size_t more);
    void keep_up_to(Cursor end) { size_ = static_cast<std::size_t>(end.sprite - sprites_.data()); }

    [[nodiscard]] std::span<const Sprite> unsorted() const { return {sprites_.data(), size_}; }
    /// Sprites of equal depth keep their order.
    [[nodiscard]] std::span<const Sprite> far_to_near();
    [[nodiscard]] std::size_t bytes() const;

private:
    struct Entry {
        std::uint32_t key;
        std::uint32_t index;
    };

    std::size_t size_ = 0; ///< The vectors only grow, so that nothing is cleared for each picture.
    std::vector<Sprite> sprites_;
    std::vector<float> depths_;
    std::vector<Entry> entries_;
    std::vector<Entry> spare_entries_;
    std::vector<Sprite> sorted_;
};

} // namespace riposte
