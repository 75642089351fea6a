#pragma once

// What bullets and patterns launch, for tools that walk chains.

#include <riposte/patterns.hpp>

#include <string_view>

namespace riposte {

struct ChainLink {
    std::string_view table; ///< "bullet" or "pattern".
    DefId id = no_def;
    std::string field; ///< That names it, such as "triggers[1].fire".
    /// At most how many volleys of that bullet, or starts of that pattern, come of one bullet or one start.
    /// Infinite if they never end, or if only the tick rate bounds them.
    double most = 1.0;
};

/// For rows whose references are resolved. Links to missing rows are left out.
[[nodiscard]] std::vector<ChainLink> links_of(const BulletDef& bullet);
[[nodiscard]] std::vector<ChainLink> links_of(const PatternDef& pattern);

} // namespace riposte
