// Page faults are a quarter of a large compile's time and more of a small one's.
#include "StandAlone/Heap.h"

#include <atomic>
#include <cstdint>
#include <cstdlib>

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace shale::cli {
namespace {

constexpr uintptr_t HugePage = uintptr_t{2} * 1024 * 1024;
constexpr size_t ProbeBytes = size_t{256} * 1024;
constexpr int Reserve = 32 * HugePage;

} // namespace

void keepFreedMemory() {
    mallopt(M_TOP_PAD, Reserve);
    mallopt(M_MMAP_THRESHOLD, Reserve / 2);
    mallopt(M_TRIM_THRESHOLD, 4 * Reserve);
}

void prepareForLargeInput() {
    static std::atomic_flag isPrepared;
    if (isPrepared.test_and_set())
        return;
    // This has the allocator take its reserve, and shows where the unused part begins. The allocator writes
    // just behind the probe, and what has been touched can no longer become a huge page.
    constexpr size_t Touched = ProbeBytes + 64;
    void* probe = std::malloc(ProbeBytes);
    const auto unused = reinterpret_cast<uintptr_t>(probe);
    const uintptr_t start = (unused + Touched + HugePage - 1) / HugePage * HugePage;
    const auto end = reinterpret_cast<uintptr_t>(sbrk(0));
    if (!probe || end < start || end - start > 2 * Reserve)
        return std::free(probe);
    madvise(reinterpret_cast<void*>(start), end - start, MADV_HUGEPAGE);
    // What lies before the first huge page stays taken and untouched.
    [[maybe_unused]] static void* volatile gap = std::realloc(probe, start - unused + 1);
}

} // namespace shale::cli
#else
void shale::cli::keepFreedMemory() {}
void shale::cli::prepareForLargeInput() {}
#endif
