// The hash set behind everything that is unique: names, types, constants, SPIR-V declarations.
#pragma once

#include "glslang/Support/Compiler.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace shale::core {

// For a number that already depends on all of its key.
constexpr uint32_t hashDigest(uint64_t digest) {
    return static_cast<uint32_t>(digest * 0x9E3779B97F4A7C15ULL >> 32);
}

// A text as a number, taken a byte at a time so that the scanner can do it while it scans. The table
// generator mirrors it.
struct TextDigest {
    // Texts that have the same length, up to this one, are equal if their digests are: a digest
    // is the text in base 257, and 257^7 < 2^64.
    static constexpr size_t ExactLength = 7;

    uint64_t value = 0;

    static constexpr TextDigest of(std::string_view text) {
        TextDigest digest;
        for (const char character : text)
            digest.add(character);
        return digest;
    }
    constexpr void add(char character) { value = value * 257 + static_cast<unsigned char>(character); }
    constexpr uint32_t hash() const { return hashDigest(value); }
    bool operator==(const TextDigest&) const = default;
};

constexpr uint32_t hashText(std::string_view text) {
    return TextDigest::of(text).hash();
}

constexpr uint32_t hashCombine(uint32_t hash, uint64_t value) {
    value = (value ^ value >> 32) + hash * 0xD6E8FEB86659FD93ULL;
    return hashDigest(value ^ value >> 29);
}

// Open addressing over small handles (pointers or ids), where Handle{} means "absent". Unlike
// std::unordered_set it looks up by hash and predicate, so no key is built for a hit and no node for a miss.
// A search reads one byte for each slot, so that it stays in the processor's cache even in a large table.
template <class Handle>
class InternTable {
public:
    template <class Matches>
    SHALE_ALWAYS_INLINE Handle find(uint32_t hash, Matches&& matches) const {
        uint32_t slot = 0;
        return mask_ == 0 ? Handle{} : search(hash, matches, slot);
    }

    void insert(uint32_t hash, Handle handle) {
        makeRoom();
        fill(freeSlot(hash), {handle, hash});
    }

    // Both in one search. `make` must not use this table.
    template <class Matches, class Make>
    Handle findOrInsert(uint32_t hash, Matches&& matches, Make&& make) {
        makeRoom();
        uint32_t slot = 0;
        if (const Handle known = search(hash, matches, slot); known != Handle{})
            return known;
        const Handle made = make();
        fill(slot, {made, hash});
        return made;
    }

    // In order of insertion.
    template <class Visit>
    void forEach(Visit&& visit) const {
        for (uint32_t i = 0; i < count_; ++i)
            visit(entries_[i].handle);
    }

private:
    struct Entry {
        Handle handle;
        uint32_t hash;
    };

    enum Tag : uint8_t { Free };

    static Tag tagOf(uint32_t hash) { return static_cast<Tag>(hash >> 24 | 1); }

    // Without a match, `slot` is left at the free one that ended the search.
    template <class Matches>
    SHALE_ALWAYS_INLINE Handle search(uint32_t hash, Matches& matches, uint32_t& slot) const {
        for (slot = hash & mask_; tags_[slot] != Free; slot = (slot + 1) & mask_) {
            if (tags_[slot] != tagOf(hash))
                continue;
            const Handle handle = entries_[positions_[slot]].handle;
            if (matches(handle))
                return handle;
        }
        return {};
    }

    uint32_t freeSlot(uint32_t hash) const {
        uint32_t slot = hash & mask_;
        while (tags_[slot] != Free)
            slot = (slot + 1) & mask_;
        return slot;
    }

    void fill(uint32_t slot, Entry entry) {
        const uint32_t position = count_++;
        tags_[slot] = tagOf(entry.hash);
        positions_[slot] = position;
        entries_[position] = entry;
    }

    void makeRoom() {
        if (count_ == mask_ / 2) [[unlikely]]
            grow();
    }

    SHALE_NOINLINE void grow() {
        const uint32_t slots = mask_ == 0 ? 64 : (mask_ + 1) * 4;
        const auto old = std::exchange(entries_, std::make_unique_for_overwrite<Entry[]>(slots / 2));
        tags_ = std::make_unique<Tag[]>(slots);
        positions_ = std::make_unique_for_overwrite<uint32_t[]>(slots);
        mask_ = slots - 1;
        for (const Entry& entry : std::span(old.get(), std::exchange(count_, 0)))
            fill(freeSlot(entry.hash), entry);
    }

    // By slot: a part of its entry's hash, and where that entry is.
    std::unique_ptr<Tag[]> tags_;
    std::unique_ptr<uint32_t[]> positions_;
    std::unique_ptr<Entry[]> entries_;
    uint32_t count_ = 0;
    uint32_t mask_ = 0;
};

} // namespace shale::core
