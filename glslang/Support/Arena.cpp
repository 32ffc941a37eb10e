// Chunk management for the arena.
#include "glslang/Support/Arena.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace shale::core {
namespace {

constexpr size_t HugePage = size_t{2} * 1024 * 1024;
constexpr size_t LargestChunk = 4 * HugePage;

#ifdef __linux__

// Page faults would be a quarter of a large compile's time, so large chunks are laid on huge pages.
void* obtainChunk(size_t bytes) {
    if (bytes < HugePage)
        return ::operator new(bytes);
    void* mapped =
        mmap(nullptr, bytes + HugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        throw std::bad_alloc();
    const size_t before = (HugePage - reinterpret_cast<uintptr_t>(mapped) % HugePage) % HugePage;
    char* start = static_cast<char*>(mapped) + before;
    if (before != 0)
        munmap(mapped, before);
    munmap(start + bytes, HugePage - before);
    madvise(start, bytes, MADV_HUGEPAGE);
    return start;
}

void releaseChunk(void* chunk, size_t bytes) {
    if (bytes < HugePage)
        ::operator delete(chunk);
    else
        munmap(chunk, bytes);
}

#else

void* obtainChunk(size_t bytes) {
    return ::operator new(bytes);
}

void releaseChunk(void* chunk, size_t) {
    ::operator delete(chunk);
}

#endif

} // namespace

Arena::~Arena() {
    while (newest_) {
        const Chunk chunk = *newest_;
        ASAN_UNPOISON_MEMORY_REGION(newest_, chunk.bytes);
        releaseChunk(newest_, chunk.bytes);
        newest_ = chunk.older;
    }
}

void* Arena::allocateInNewChunk(size_t bytes) {
    // A big request gets a chunk of its own, so that the rest of the current one is not wasted.
    const bool alone = bytes > chunkBytes_ / 4;
    size_t size = alone ? sizeof(Chunk) + bytes : chunkBytes_;
    if (size > HugePage)
        size = (size + HugePage - 1) / HugePage * HugePage;
    newest_ = new (obtainChunk(size)) Chunk{newest_, size};
    char* start = reinterpret_cast<char*>(newest_ + 1);
    ASAN_POISON_MEMORY_REGION(start + bytes, size - sizeof(Chunk) - bytes);
    if (!alone) {
        start_ = start;
        next_ = start + bytes;
        end_ = start + size - sizeof(Chunk);
        if (chunkBytes_ < LargestChunk)
            chunkBytes_ *= 2;
    }
    return start;
}

std::string_view Arena::copyText(std::string_view text) {
    char* copy = static_cast<char*>(allocate(text.size() + 1));
    text.copy(copy, text.size());
    copy[text.size()] = '\0';
    return {copy, text.size()};
}

} // namespace shale::core
