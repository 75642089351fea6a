#pragma once

#include <cstdint>

namespace riposte {

/// The Highway target, such as HWY_AVX2, that the kernels run on now.
[[nodiscard]] std::int64_t dispatched_target();

} // namespace riposte
