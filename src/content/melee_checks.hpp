#pragma once

#include <riposte/catalog.hpp>

namespace riposte {

/// Appends the faults that no single field shows: names that lead nowhere, or lists and times that disagree.
void check_melee(const Catalog& catalog, std::vector<Problem>& errors);

/// Whether its skeleton, weapons and moves fit together. The rest of the catalog must have been checked.
[[nodiscard]] Result<> check_fighter(const Catalog& catalog, const FighterDef& fighter);

} // namespace riposte
