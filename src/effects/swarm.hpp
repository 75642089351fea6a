#pragma once

// Where particles are kept.

#include "base/columns.hpp"
#include "effects/walker.hpp"

#include <cstring>
#include <memory>
#include <utility>

namespace riposte {

/// Sixteen particles, as columns. It is small so that a system of a few particles wastes little.
struct ParticleBlock {
    static constexpr std::uint32_t lanes = 16;
    using Numbers = Column<float, lanes>;
    using Bits = Column<std::uint32_t, lanes>;

    /// What a particle drew for one state.
    struct Values {
        Numbers scale;
        Numbers animation;
        Numbers rotation; ///< Turns a second.
        Bits colour;      ///< Red in the lowest byte, alpha in the highest.
    };

    ParticleBlock* older = nullptr;
    Numbers left; ///< As in `StateWalker`, but `killed` for a particle that goes in the next update.
    Numbers pace;
    Bits phase;
    Bits key; ///< Of its next random numbers.
    PointColumns<lanes> position;
    PointColumns<lanes> velocity;
    PointColumns<lanes> axis;
    Numbers spin; ///< Turns, from 0 to 1.
    Numbers frame;
    Values old;
    Values next;

    static constexpr float killed = -unlimited;

    [[nodiscard]] StateWalker walker(std::uint32_t lane) const {
        return {{phase[lane]}, left[lane], pace[lane]};
    }
    void set_walker(std::uint32_t lane, const StateWalker& walker) {
        phase[lane] = walker.phase.bits;
        left[lane] = walker.left;
        pace[lane] = walker.pace;
    }

    /// Every member after the first is a whole number of columns of four-byte items.
    void copy_lane(std::uint32_t lane, const ParticleBlock& from, std::uint32_t from_lane) {
        for (std::size_t column = sizeof(Numbers); column < sizeof(ParticleBlock);
             column += sizeof(Numbers)) {
            std::memcpy(reinterpret_cast<char*>(this) + column + (lane * sizeof(float)),
                        reinterpret_cast<const char*>(&from) + column + (from_lane * sizeof(float)),
                        sizeof(float));
        }
    }
};

/// The blocks of all swarms. It grows, and hands out again what it gets back.
class BlockPool {
public:
    std::uint32_t particles = 0; ///< In all swarms.

    [[nodiscard]] ParticleBlock* take() {
        if (free_ == nullptr) {
            for (ParticleBlock& block : *slabs_.emplace_back(std::make_unique<Slab>())) {
                give(&block);
            }
        }
        return std::exchange(free_, free_->older);
    }
    void give(ParticleBlock* block) { block->older = std::exchange(free_, block); }
    [[nodiscard]] std::size_t bytes() const { return slabs_.size() * sizeof(Slab); }

private:
    using Slab = std::array<ParticleBlock, 32>;

    std::vector<std::unique_ptr<Slab>> slabs_;
    ParticleBlock* free_ = nullptr;
};

/// The particles of one type in one system: a list of blocks, all full but the newest.
class Swarm {
public:
    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] ParticleBlock* newest() const { return newest_; }

    /// Returns its lane in the newest block.
    std::uint32_t add(BlockPool& pool) {
        if (size_ % ParticleBlock::lanes == 0) {
            ParticleBlock* block = pool.take();
            block->older = std::exchange(newest_, block);
        }
        ++pool.particles;
        return size_++ % ParticleBlock::lanes;
    }

    /// The last particle takes its place.
    void remove(ParticleBlock& block, std::uint32_t lane, BlockPool& pool) {
        --pool.particles;
        const std::uint32_t last = --size_ % ParticleBlock::lanes;
        if (&block != newest_ || lane != last) {
            block.copy_lane(lane, *newest_, last);
        }
        if (last == 0) {
            drop_newest(pool);
        }
    }

    void clear(BlockPool& pool) {
        pool.particles -= std::exchange(size_, 0);
        while (newest_ != nullptr) {
            drop_newest(pool);
        }
    }

    /// Calls `visit(block, count)`, newest first. It may remove that block's particles, last first.
    template <class Visit> void for_each_block(Visit visit) const {
        std::uint32_t count = ((size_ - 1) % ParticleBlock::lanes) + 1;
        for (ParticleBlock* block = newest_; block != nullptr; count = ParticleBlock::lanes) {
            ParticleBlock* older = block->older;
            visit(*block, count);
            block = older;
        }
    }

private:
    void drop_newest(BlockPool& pool) { pool.give(std::exchange(newest_, newest_->older)); }

    ParticleBlock* newest_ = nullptr;
    std::uint32_t size_ = 0;
};

} // namespace riposte
