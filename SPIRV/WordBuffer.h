// A growing run of words. Unlike std::vector, it makes room for a whole instruction with one test and does
// not clear that room first.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>

namespace shale::core::spirv {

class WordBuffer {
public:
    // Returns the first of `count` new words, which the caller must set.
    uint32_t* extend(size_t count) {
        if (count > capacity_ - size_) [[unlikely]]
            grow(count);
        size_ += count;
        return &words_[size_ - count];
    }
    void truncate(size_t size) { size_ = size; }

    size_t size() const { return size_; }
    const uint32_t& operator[](size_t index) const { return words_[index]; }
    std::span<const uint32_t> all() const { return {words_.get(), size_}; }

private:
    void grow(size_t count) {
        constexpr size_t Least = 256;
        const size_t capacity = std::max({Least, size_ + count, 2 * capacity_});
        auto grown = std::make_unique_for_overwrite<uint32_t[]>(capacity);
        std::copy_n(words_.get(), size_, grown.get());
        words_ = std::move(grown);
        capacity_ = capacity;
    }

    std::unique_ptr<uint32_t[]> words_;
    size_t size_ = 0;
    size_t capacity_ = 0;
};

} // namespace shale::core::spirv
