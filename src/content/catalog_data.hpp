#pragma once

#include "content/compiled.hpp"

#include <mutex>

namespace riposte {

struct Catalog::Data {
    Content content;
    Compiled compiled;
    std::vector<Problem> warnings;
    // Only snapshots need the hash, so a program that just fires does not pay for it.
    mutable std::once_flag hashed;
    mutable std::uint64_t hash = 0;
};

} // namespace riposte
