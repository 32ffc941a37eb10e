// Page faults are a quarter of a large compile's time and more of a small one's.
#include "StandAlone/Heap.h"

#include <cstdint>
#include <cstdlib>

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace shale::cli {

void tuneHeap() {
    constexpr uintptr_t Kilobyte = 1024;
    constexpr uintptr_t HugePage = 2048 * Kilobyte;
    constexpr int Reserve = 32 * HugePage;
    // One region that is never given back, so that a freed vector's pages serve the next one.
    mallopt(M_TOP_PAD, Reserve);
    mallopt(M_MMAP_THRESHOLD, Reserve / 2);
    mallopt(M_TRIM_THRESHOLD, 4 * Reserve);
    const auto start = reinterpret_cast<uintptr_t>(sbrk(0));
    void* volatile extension = std::malloc(HugePage);
    std::free(extension);

    // An ordinary compile ends before it reaches the huge pages, and so stays small. This is only advice.
    const uintptr_t first = (start + HugePage / 2 + HugePage - 1) / HugePage * HugePage;
    const auto end = reinterpret_cast<uintptr_t>(sbrk(0)) / HugePage * HugePage;
    if (end > first)
        madvise(reinterpret_cast<void*>(first), end - first, MADV_HUGEPAGE);
}

} // namespace shale::cli
#else
void shale::cli::tuneHeap() {}
#endif
