#include "support/heap.hpp"
#include "support/range.hpp"
#include "world/battle.hpp"

#include <cstdlib>
#include <new>

namespace {

std::size_t allocations = 0;

void* counted(void* memory) {
    if (memory == nullptr) {
        std::abort();
    }
    ++allocations;
    return memory;
}

} // namespace

// Not inlined, or g++ takes the pairing of `new` with `free` for a mistake.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
[[gnu::noinline]] void* operator new(std::size_t size) {
    return counted(std::malloc(size));
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return counted(std::malloc(size));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace riposte::test {
namespace {

/// Also notices memory that is taken past `operator new`, if it is kept.
template <class Work> bool allocates(Work work) {
    const auto before = std::pair(allocations, heap_bytes());
    work();
    return std::pair(allocations, heap_bytes()) != before;
}

TEST(Memory, AWarmTickAllocatesNothing) {
    Battle battle(150);
    Snapshot snapshot;
    ASSERT_TRUE(allocates([&] { battle.world.save(snapshot); }));
    // The same bout is fought again, so the first rounds find every high-water mark.
    std::vector<Orders> bout(20);
    for (std::size_t tick = 0; tick < bout.size(); ++tick) {
        bout[tick] = battle.orders(tick);
    }
    const auto fight = [&] {
        for (const Orders& orders : bout) {
            battle.obey(orders);
            battle.world.step();
            EXPECT_FALSE(battle.world.bullets().empty());
        }
    };
    for (int round = 0; round < 3; ++round) {
        ASSERT_TRUE(battle.world.restore(snapshot));
        const bool allocated = allocates(fight);
        EXPECT_TRUE(round < 2 || !allocated);
    }
}

TEST(Memory, ASteadyStreamAllocatesNothing) {
    Range range({.life = 0.5F, .emit = {.count = 100, .yaw_step = 3.6F}});
    range.add_wall(5);
    range.add_dummy({0, 0, -4});
    Snapshot snapshot;
    const auto stream = [&] {
        for (int tick = 0; tick < 100; ++tick) {
            range.fire().world.step();
            range.world.save(snapshot);
        }
    };
    stream();
    EXPECT_FALSE(allocates(stream));
}

/// RIPOSTE_SOAK_TICKS=1000000 makes it a soak.
TEST(Memory, StaysFlatThroughALongBattle) {
    const char* wanted = std::getenv("RIPOSTE_SOAK_TICKS");
    const std::uint64_t ticks = wanted != nullptr ? std::stoull(wanted) : 8'000;
    const double empty = heap_bytes();
    Battle battle(1, {.capacity = 300});
    if (heap_bytes() == empty) {
        GTEST_SKIP() << "a sanitizer has replaced the allocator";
    }
    double halfway = 0;
    for (std::uint64_t tick = 0; tick < ticks; ++tick) {
        battle.obey(battle.orders(tick));
        battle.world.step();
        halfway = tick == ticks / 2 ? heap_bytes() - empty : halfway;
    }
    RecordProperty("bytes", std::to_string(halfway) + " then " + std::to_string(heap_bytes() - empty));
    EXPECT_GT(battle.world.bullet_count(), 0U);
    EXPECT_LT(heap_bytes() - empty, halfway * 1.05);
}

TEST(Memory, APlainBulletTakesAtMost96Bytes) {
    const double empty = heap_bytes();
    Range range({.emit = {.count = 1000, .yaw_step = 0.36F}});
    range.add_ground();
    if (heap_bytes() == empty) {
        GTEST_SKIP() << "a sanitizer has replaced the allocator";
    }
    EXPECT_LT(heap_bytes() - empty, 1e6) << "memory should follow the bullets, not the capacity";
    // At several sizes, because a container that has just grown is at its emptiest.
    for (const std::uint32_t bullets : {100'000, 132'000, 200'000, 263'000}) {
        while (range.world.bullet_count() < bullets) {
            range.fire();
        }
        range.run(2);
        EXPECT_LE((heap_bytes() - empty) / bullets, 96) << bullets << " bullets";
    }
}

} // namespace
} // namespace riposte::test
