#include "base/hash.hpp"

#if defined(__GNUC__) && !defined(__clang__) // g++ 12 warns falsely inside its own AVX-512 headers.
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace riposte {

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed) {
    return bytes.empty() ? seed : XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

} // namespace riposte
