// The hash set behind everything that is unique: names, types, constants, SPIR-V declarations.
#pragma once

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
template <class Handle>
class InternTable {
public:
    template <class Matches>
    Handle find(uint32_t hash, Matches&& matches) const {
        if (slots_.empty())
            return {};
        for (size_t i = hash & mask_; slots_[i].handle != Handle{}; i = (i + 1) & mask_)
            if (slots_[i].hash == hash && matches(slots_[i].handle))
                return slots_[i].handle;
        return {};
    }

    void insert(uint32_t hash, Handle handle) {
        if (++count_ * 3 > slots_.size() * 2)
            grow();
        place({handle, hash});
    }

    template <class Visit>
    void forEach(Visit&& visit) const {
        for (const Slot& slot : slots_)
            if (slot.handle != Handle{})
                visit(slot.handle);
    }

private:
    struct Slot {
        Handle handle{};
        uint32_t hash = 0;
    };

    void place(Slot slot) {
        size_t i = slot.hash & mask_;
        while (slots_[i].handle != Handle{})
            i = (i + 1) & mask_;
        slots_[i] = slot;
    }

    void grow() {
        std::vector<Slot> old(slots_.empty() ? 128 : slots_.size() * 2);
        old.swap(slots_);
        mask_ = slots_.size() - 1;
        for (const Slot& slot : old)
            if (slot.handle != Handle{})
                place(slot);
    }

    std::vector<Slot> slots_;
    size_t mask_ = 0;
    size_t count_ = 0;
};

} // namespace shale::core
