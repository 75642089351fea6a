#pragma once

#include <cstdint>

namespace riposte {

/// While it lives, this thread rounds to nearest, keeps denormals and traps nothing, whatever the host set.
class StandardFloatMode {
public:
    StandardFloatMode();
    ~StandardFloatMode();
    StandardFloatMode(const StandardFloatMode&) = delete;
    StandardFloatMode& operator=(const StandardFloatMode&) = delete;

private:
    std::uint64_t hosts_;
};

} // namespace riposte
