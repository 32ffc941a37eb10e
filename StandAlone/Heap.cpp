// Page faults are a quarter of a large compile's time and more of a small one's.
#include "StandAlone/Heap.h"

#include <cstdint>
#include <cstdlib>

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace shale::cli {
namespace {

constexpr uintptr_t HugePage = uintptr_t{2} * 1024 * 1024;
constexpr int Reserve = 32 * HugePage;

} // namespace

void keepFreedMemory() {
    mallopt(M_TOP_PAD, Reserve);
    mallopt(M_MMAP_THRESHOLD, Reserve / 2);
    mallopt(M_TRIM_THRESHOLD, 4 * Reserve);
}

void prepareForLargeInput() {
    // Has the allocator take its reserve, if it has not yet.
    void* volatile extension = std::malloc(HugePage);
    std::free(extension);
    const auto end = reinterpret_cast<uintptr_t>(sbrk(0)) / HugePage * HugePage;
    if (end > Reserve)
        madvise(reinterpret_cast<void*>(end - Reserve + HugePage), Reserve - HugePage, MADV_HUGEPAGE);
}

} // namespace shale::cli
#else
void shale::cli::keepFreedMemory() {}
void shale::cli::prepareForLargeInput() {}
#endif
