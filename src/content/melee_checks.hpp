#pragma once

#include <riposte/catalog.hpp>

namespace riposte {

/// The first fault that no single field shows: a name that leads nowhere, or lists and times that disagree.
[[nodiscard]] Result<> check_melee(const Catalog& catalog);

/// Whether its skeleton, weapons and moves fit together. The rest of the catalog must have been checked.
[[nodiscard]] Result<> check_fighter(const Catalog& catalog, const FighterDef& fighter);

} // namespace riposte
