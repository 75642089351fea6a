// Out of line, so that the compiler cannot move arithmetic across the change of mode.

#include "base/float_mode.hpp"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace riposte {
namespace {

#if defined(__x86_64__) || defined(_M_X64)
constexpr std::uint64_t standard = 0x1F80;
constexpr std::uint64_t status_flags = 0x3F;

std::uint64_t read_mode() {
    return _mm_getcsr();
}
void write_mode(std::uint64_t mode) {
    _mm_setcsr(static_cast<unsigned>(mode));
}
#elif defined(__aarch64__)
constexpr std::uint64_t standard = 0;
constexpr std::uint64_t status_flags = 0;

std::uint64_t read_mode() {
    std::uint64_t mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
void write_mode(std::uint64_t mode) {
    asm volatile("msr fpcr, %0" : : "r"(mode));
}
#else
#error "Riposte sets the floating-point mode only on x86-64 and ARM64"
#endif

bool is_standard(std::uint64_t mode) {
    return (mode & ~status_flags) == standard;
}

} // namespace

StandardFloatMode::StandardFloatMode() : hosts_(read_mode()) {
    if (!is_standard(hosts_)) {
        write_mode(standard);
    }
}

StandardFloatMode::~StandardFloatMode() {
    if (!is_standard(hosts_)) {
        write_mode(hosts_);
    }
}

} // namespace riposte
