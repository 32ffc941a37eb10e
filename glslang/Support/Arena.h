// The memory of one compile: a bump allocator that frees everything at once, and a vector inside it.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>

#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
#endif

namespace shale::core {

// Objects never move and their destructors never run. Exhaustion throws std::bad_alloc.
class Arena {
public:
    Arena() = default;
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena();

    void* allocate(size_t bytes) {
        bytes = (bytes + Alignment - 1) & ~(Alignment - 1);
        if (bytes > static_cast<size_t>(end_ - next_))
            return allocateInNewChunk(bytes);
        void* result = next_;
        next_ += bytes;
        ASAN_UNPOISON_MEMORY_REGION(result, bytes);
        return result;
    }

    // Ends the life of every object, and uses the memory again.
    void rewind() {
        ASAN_POISON_MEMORY_REGION(start_, static_cast<size_t>(next_ - start_));
        next_ = start_;
    }

    template <class T, class... Args>
    T* make(Args&&... args) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= Alignment);
        return new (allocate(sizeof(T))) T{static_cast<Args&&>(args)...};
    }

    template <class T>
    std::span<T> makeArray(size_t count) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= Alignment);
        T* items = static_cast<T*>(allocate(count * sizeof(T)));
        for (size_t i = 0; i < count; ++i)
            new (items + i) T{};
        return {items, count};
    }

    template <class Range>
    auto copy(const Range& range) {
        using T = std::remove_cvref_t<decltype(*std::data(range))>;
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= Alignment);
        const size_t count = std::size(range);
        if (count == 0)
            return std::span<T>();
        void* items = std::memcpy(allocate(count * sizeof(T)), std::data(range), count * sizeof(T));
        return std::span<T>(static_cast<T*>(items), count);
    }

    // The copy is followed by a NUL.
    std::string_view copyText(std::string_view text);

private:
    static constexpr size_t Alignment = 8;
    struct Chunk {
        Chunk* older;
        size_t bytes;
    };

    void* allocateInNewChunk(size_t bytes);

    char* start_ = nullptr;
    char* next_ = nullptr;
    char* end_ = nullptr;
    Chunk* newest_ = nullptr;
    size_t chunkBytes_ = size_t{16} * 1024;
};

// A growable list for arena objects. Trivially copyable, so it fits on a parser stack; copies share storage.
template <class T>
class ArenaVector {
public:
    void push(Arena& arena, const T& item) {
        static_assert(std::is_trivially_copyable_v<T>);
        constexpr size_t FirstCapacity = sizeof(T) > 32 ? 2 : 4;
        if (size_ == 0 || (size_ >= FirstCapacity && (size_ & (size_ - 1)) == 0)) {
            void* grown = arena.allocate((size_ == 0 ? FirstCapacity : 2 * size_) * sizeof(T));
            if (size_ != 0)
                std::memcpy(grown, static_cast<const void*>(items_), size_ * sizeof(T));
            items_ = static_cast<T*>(grown);
        }
        new (items_ + size_++) T(item);
    }

    void pop() { --size_; }

    T* data() const { return items_; }
    T* begin() const { return items_; }
    T* end() const { return items_ + size_; }
    uint32_t size() const { return static_cast<uint32_t>(size_); }
    bool empty() const { return size_ == 0; }
    T& back() const { return (*this)[size_ - 1]; }
    T& operator[](size_t index) const {
        assert(index < size_);
        return items_[index];
    }

private:
    T* items_ = nullptr;
    // The capacity is the next power of two. Two half words here would stall whoever copies a list that has
    // just grown.
    size_t size_ = 0;
};

} // namespace shale::core
