// Chunk management for the arena.
#include "glslang/Support/Arena.h"

namespace shale::core {

Arena::~Arena() {
    while (newest_) {
        Chunk* older = newest_->older;
        ::operator delete(newest_);
        newest_ = older;
    }
}

void* Arena::allocateInNewChunk(size_t bytes) {
    constexpr size_t LargestChunk = size_t{4} * 1024 * 1024;
    // A big request gets a chunk of its own, so that the rest of the current one is not wasted.
    const bool alone = bytes > chunkBytes_ / 4;
    const size_t capacity = alone ? bytes : chunkBytes_;
    newest_ = new (::operator new(sizeof(Chunk) + capacity)) Chunk{newest_};
    char* start = reinterpret_cast<char*>(newest_ + 1);
    if (!alone) {
        next_ = start + bytes;
        end_ = start + capacity;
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
