// The hash set behind everything that is unique: names, types, constants, SPIR-V declarations.
#pragma once

#include "glslang/Support/SmallVector.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace shale::core {

// A text as a number, taken a byte at a time so that the scanner can do it while it scans. The table
// generator mirrors it.
struct TextDigest {
    // Texts that have the same length, up to this one, are equal if their digests are.
    static constexpr size_t ExactLength = 7;

    uint64_t value = 0;

    static constexpr TextDigest of(std::string_view text) {
        TextDigest digest;
        for (const char character : text)
            digest.add(character);
        return digest;
    }
    constexpr void add(char character) { value = value * 257 + static_cast<unsigned char>(character); }
    constexpr uint32_t hash() const { return static_cast<uint32_t>(value * 0x9E3779B97F4A7C15ULL >> 32); }
    bool operator==(const TextDigest&) const = default;
};

constexpr uint32_t hashText(std::string_view text) {
    return TextDigest::of(text).hash();
}

constexpr uint32_t hashCombine(uint32_t hash, uint64_t value) {
    value = (value ^ (value >> 32) ^ (uint64_t{hash} << 7) ^ hash) * 0x9E3779B97F4A7C15ULL + hash;
    return static_cast<uint32_t>(value >> 32) ^ static_cast<uint32_t>(value >> 11);
}

// Open addressing over small handles (pointers or ids), where Handle{} means "absent". Unlike
// std::unordered_set it looks up by hash and predicate, so no key is built for a hit and no node for a miss.
// A search reads one byte for each slot, so that it stays in the processor's cache even in a large table.
template <class Handle>
class InternTable {
public:
    template <class Matches>
    Handle find(uint32_t hash, Matches&& matches) const {
        if (mask_ == 0)
            return {};
        for (uint32_t i = hash & mask_; tags_[i] != Free; i = (i + 1) & mask_) {
            if (tags_[i] != tagOf(hash))
                continue;
            const Handle handle = entries_[positions_[i]].handle;
            if (matches(handle))
                return handle;
        }
        return {};
    }

    void insert(uint32_t hash, Handle handle) {
        if (entries_.size() == mask_ / 2)
            grow();
        place(hash, static_cast<uint32_t>(entries_.size()));
        entries_.push({handle, hash});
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

    enum Tag : uint8_t { Free };

    static Tag tagOf(uint32_t hash) { return static_cast<Tag>(hash >> 24 | 1); }

    void place(uint32_t hash, uint32_t position) {
        uint32_t i = hash & mask_;
        while (tags_[i] != Free)
            i = (i + 1) & mask_;
        tags_[i] = tagOf(hash);
        positions_[i] = position;
    }

    [[gnu::noinline]] void grow() {
        const uint32_t slots = mask_ == 0 ? 64 : (mask_ + 1) * 4;
        tags_ = std::make_unique<Tag[]>(slots);
        positions_ = std::make_unique_for_overwrite<uint32_t[]>(slots);
        mask_ = slots - 1;
        for (uint32_t i = 0; i < entries_.size(); ++i)
            place(entries_[i].hash, i);
    }

    // By slot: a part of its entry's hash, and where that entry is.
    std::unique_ptr<Tag[]> tags_;
    std::unique_ptr<uint32_t[]> positions_;
    SmallVector<Entry> entries_;
    uint32_t mask_ = 0;
};

} // namespace shale::core
