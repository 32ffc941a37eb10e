// The hash set behind everything that is unique: names, types, constants, SPIR-V declarations.
#pragma once

#include "glslang/Support/SmallVector.h"

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace shale::core {

inline constexpr uint32_t TextHashSeed = 2166136261U;

// FNV-1a, a byte at a time so that the scanner hashes while it scans. The table generator mirrors it.
constexpr uint32_t hashStep(uint32_t hash, char character) {
    return (hash ^ static_cast<unsigned char>(character)) * 16777619U;
}

constexpr uint32_t hashText(std::string_view text) {
    uint32_t hash = TextHashSeed;
    for (const char character : text)
        hash = hashStep(hash, character);
    return hash;
}

constexpr uint32_t hashCombine(uint32_t hash, uint64_t value) {
    value = (value ^ (value >> 32) ^ (uint64_t{hash} << 7) ^ hash) * 0x9E3779B97F4A7C15ULL + hash;
    return static_cast<uint32_t>(value >> 32) ^ static_cast<uint32_t>(value >> 11);
}

// Open addressing over small handles (pointers or ids), where Handle{} means "absent". Unlike
// std::unordered_set it looks up by hash and predicate, so no key is built for a hit and no node for a miss.
// A slot is one word, so that the slots of a large table still fit in the processor's cache.
template <class Handle>
class InternTable {
public:
    template <class Matches>
    Handle find(uint32_t hash, Matches&& matches) const {
        if (mask_ == 0)
            return {};
        for (uint32_t i = hash & mask_; slots_[i] != 0; i = (i + 1) & mask_) {
            if ((slots_[i] ^ hash) > mask_)
                continue;
            const Handle handle = entries_[(slots_[i] & mask_) - 1].handle;
            if (matches(handle))
                return handle;
        }
        return {};
    }

    void insert(uint32_t hash, Handle handle) {
        if (entries_.size() == mask_ / 2)
            grow();
        entries_.push({handle, hash});
        place(hash, static_cast<uint32_t>(entries_.size()));
    }

    // In order of insertion.
    template <class Visit>
    void forEach(Visit&& visit) const {
        for (const Entry& entry : entries_)
            visit(entry.handle);
    }

private:
    struct Entry {
        Handle handle;
        uint32_t hash;
    };

    void place(uint32_t hash, uint32_t number) {
        uint32_t i = hash & mask_;
        while (slots_[i] != 0)
            i = (i + 1) & mask_;
        slots_[i] = (hash & ~mask_) | number;
    }

    [[gnu::noinline]] void grow() {
        slots_ = std::vector<uint32_t>(slots_.empty() ? 256 : slots_.size() * 4);
        mask_ = static_cast<uint32_t>(slots_.size() - 1);
        for (uint32_t i = 0; i < entries_.size(); ++i)
            place(entries_[i].hash, i + 1);
    }

    // Under the mask, the number of an entry counted from 1; above it, the rest of that entry's hash.
    std::vector<uint32_t> slots_;
    SmallVector<Entry> entries_;
    uint32_t mask_ = 0;
};

} // namespace shale::core
