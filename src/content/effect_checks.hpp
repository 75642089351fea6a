#pragma once

#include <riposte/catalog.hpp>

namespace riposte {

/// Refuses images whose size is wrong. Warns of systems that cannot start and of sequences that are missing.
[[nodiscard]] Result<> check_effects(const Content& content, std::vector<Problem>& warnings);

/// Why the system cannot start, if it cannot.
[[nodiscard]] Result<> check_start(const ParticleSystemDef& system);

/// Zero if the sheet has no such sequence.
[[nodiscard]] std::size_t frame_count(const SpriteSheetDef& sheet, std::size_t sequence);

} // namespace riposte
