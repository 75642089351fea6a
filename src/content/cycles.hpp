#pragma once

#include <riposte/content.hpp>

namespace riposte {

/// One warning for each link that leads a chain back into itself. `content` is sorted and resolved.
void warn_of_cycles(const Content& content, std::vector<Problem>& warnings);

} // namespace riposte
