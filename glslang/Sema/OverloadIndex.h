// Makes a call cost the same however many overloads share its name. A front end files each overload under a
// key that it computes from the parameters, and looks up the key that it computes from a call's arguments.
// Keyed by the types themselves, that finds an exact match. Keyed by what no conversion can change, such as
// a GLSL vector's size, it finds the few overloads that are worth ranking.
#pragma once

#include "glslang/Support/Arena.h"
#include "glslang/Support/InternTable.h"

namespace shale::core {

template <class Range, class KeyOf>
uint32_t overloadKey(const Range& parameters, KeyOf keyOf) {
    uint32_t key = 0;
    for (const auto& parameter : parameters)
        key = hashCombine(key + 1, keyOf(parameter));
    return key;
}

// `Set` is whatever object stands for the overloads of one name.
template <class Set, class Overload>
class OverloadIndex {
public:
    explicit OverloadIndex(Arena& arena) : arena_(arena) {}

    void add(const Set& set, uint32_t key, Overload overload) {
        Bucket* bucket = findBucket(set, key);
        if (!bucket) {
            bucket = arena_.make<Bucket>(&set, key);
            buckets_.insert(hashOf(set, key), bucket);
        }
        bucket->overloads.push(arena_, overload);
    }

    // In the order in which they were added. Keys may collide, so the caller still checks each.
    std::span<const Overload> find(const Set& set, uint32_t key) const {
        const Bucket* bucket = findBucket(set, key);
        return bucket ? std::span<const Overload>(bucket->overloads) : std::span<const Overload>();
    }

private:
    struct Bucket {
        const Set* set;
        uint32_t key;
        ArenaVector<Overload> overloads;
    };

    static uint32_t hashOf(const Set& set, uint32_t key) {
        return hashCombine(key, reinterpret_cast<uintptr_t>(&set));
    }
    Bucket* findBucket(const Set& set, uint32_t key) const {
        return buckets_.find(hashOf(set, key),
                             [&](const Bucket* bucket) { return bucket->set == &set && bucket->key == key; });
    }

    Arena& arena_;
    InternTable<Bucket*> buckets_;
};

} // namespace shale::core
