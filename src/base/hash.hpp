#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace riposte {

/// Pass an earlier result as `seed` to hash several pieces in turn.
[[nodiscard]] std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

} // namespace riposte
