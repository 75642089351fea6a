#pragma once

// The way back from definitions to tags.

#include "formats/halo/library.hpp"

#include <riposte/content.hpp>

namespace riposte::formats::halo {

/// A tag, and what importing it gave.
template <class Def> struct Original {
    const Tag* tag = nullptr; ///< Null: the tag is new.
    const Def* def = nullptr;
};

/// Only the fields that differ from the original's are written. References must be names. The place of a
/// problem is its field, as ", types[0].radius".
Result<std::string> export_tag(const PointPhysicsDef& def, Original<PointPhysicsDef> original,
                               std::vector<Problem>& warnings);
Result<std::string> export_tag(ParticleSystemDef def, Original<ParticleSystemDef> original,
                               std::vector<Problem>& warnings);

} // namespace riposte::formats::halo
