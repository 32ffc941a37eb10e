// A vector of plain data for the paths that run once for each token, node or instruction.
#pragma once

#include "glslang/Support/Compiler.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace shale::core {

// Unlike std::vector, it holds `Room` items without allocating, extends itself without clearing the new
// items, and keeps growing out of line, where it costs its callers no saved registers.
template <class T, size_t Room = 0>
class SmallVector {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    // Not defaulted, so that value initialization does not clear the room.
    SmallVector() {}
    SmallVector(size_t count, const T& item) { std::uninitialized_fill_n(extend(count), count, item); }
    SmallVector(SmallVector&& other) noexcept {
        if (other.begin_ == other.room()) {
            end_ = std::uninitialized_copy(other.begin_, other.end_, begin_);
        } else {
            begin_ = std::exchange(other.begin_, other.room());
            end_ = other.end_;
            limit_ = std::exchange(other.limit_, other.room() + Room);
        }
        other.end_ = other.begin_;
    }
    SmallVector& operator=(SmallVector&&) = delete;
    ~SmallVector() { release(); }

    // Returns the first of `count` new items, which the caller must set.
    T* extend(size_t count) {
        reserveMore(count);
        return std::exchange(end_, end_ + count);
    }
    void reserveMore(size_t count) {
        if (!hasRoomFor(count)) [[unlikely]]
            grow(count);
    }
    void push(T item) {
        if (isFull()) [[unlikely]]
            grow(1);
        new (end_++) T(item);
    }
    void append(std::span<const T> items) {
        std::uninitialized_copy(items.begin(), items.end(), extend(items.size()));
    }
    // Whether that many more items fit without growing.
    bool hasRoomFor(size_t count) const { return count <= static_cast<size_t>(limit_ - end_); }
    bool isFull() const { return end_ == limit_; }
    T pop() {
        assert(!empty());
        return *--end_;
    }
    void truncate(size_t count) {
        assert(count <= size());
        end_ = begin_ + count;
    }

    T* data() const { return begin_; }
    T& back() const { return (*this)[size() - 1]; }
    T* begin() const { return begin_; }
    T* end() const { return end_; }
    size_t size() const { return static_cast<size_t>(end_ - begin_); }
    bool empty() const { return end_ == begin_; }
    T& operator[](size_t index) const {
        assert(index < size());
        return begin_[index];
    }

private:
    T* room() { return reinterpret_cast<T*>(room_.data()); }

    void release() {
        if (begin_ != room())
            ::operator delete(begin_);
    }

    SHALE_NOINLINE void grow(size_t more) {
        constexpr size_t LeastBytes = 256;
        // Copying touches fresh pages, and capacity that is never used does not.
        constexpr size_t Growth = 4;
        const size_t count = size();
        const size_t capacity =
            std::max({LeastBytes / sizeof(T), count + more, Growth * static_cast<size_t>(limit_ - begin_)});
        T* grown = static_cast<T*>(::operator new(capacity * sizeof(T)));
        std::uninitialized_copy(begin_, end_, grown);
        release();
        begin_ = grown;
        end_ = grown + count;
        limit_ = grown + capacity;
    }

    alignas(T) std::array<std::byte, Room * sizeof(T)> room_;
    T* begin_ = room();
    T* end_ = begin_;
    T* limit_ = begin_ + Room;
};

} // namespace shale::core
