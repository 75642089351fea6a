#pragma once

#include <malloc.h>

namespace riposte::test {

/// What the C library's allocator has handed out, its own overhead included. A sanitizer bypasses it.
inline double heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

} // namespace riposte::test
