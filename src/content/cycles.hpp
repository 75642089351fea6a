#pragma once

#include <riposte/content.hpp>

namespace riposte {

/// One warning for each link that leads a chain back into itself. `bullets` is sorted and resolved.
void warn_of_cycles(const std::vector<BulletDef>& bullets, std::vector<Problem>& warnings);

} // namespace riposte
