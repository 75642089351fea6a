#pragma once

#include "formats/stack/state.hpp"

namespace riposte::formats {

/// Lays the waiting texts over the earlier tables that they change, or makes tables of them.
Result<> apply_texts(Sources::State& state);

} // namespace riposte::formats
