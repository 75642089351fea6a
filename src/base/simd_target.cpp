#include "base/simd_target.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/simd_target.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

namespace riposte::HWY_NAMESPACE {

std::int64_t compiled_target() {
    return HWY_TARGET;
}

} // namespace riposte::HWY_NAMESPACE

#if HWY_ONCE
namespace riposte {

HWY_EXPORT(compiled_target);

std::int64_t dispatched_target() {
    return HWY_DYNAMIC_DISPATCH(compiled_target)();
}

} // namespace riposte
#endif
