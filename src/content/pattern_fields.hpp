#pragma once

#include "content/field_table.hpp"

namespace riposte {

// The records that bullets and patterns hold.
template <> std::span<const Field<Variation>> fields();
template <> std::span<const Field<TriggerCondition>> fields();
template <> std::span<const Field<TriggerRule>> fields();

} // namespace riposte
