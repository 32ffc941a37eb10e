// First-fit allocation over sorted runs.
#include "glslang/Link/Mapping/Slots.h"

#include <algorithm>

namespace shale::core {

void Slots::reserve(uint64_t first, uint64_t count) {
    uint64_t end = first + count;
    auto next = taken_.upper_bound(first);
    for (; next != taken_.end() && next->first <= end; next = taken_.erase(next))
        end = std::max(end, next->second);
    if (next != taken_.begin() && std::prev(next)->second >= first)
        std::prev(next)->second = std::max(end, std::prev(next)->second);
    else
        taken_.emplace_hint(next, first, end);
}

bool Slots::overlaps(uint64_t first, uint64_t count) const {
    const auto next = taken_.lower_bound(first + count);
    return next != taken_.begin() && std::prev(next)->second > first;
}

uint64_t Slots::allocate(uint64_t from, uint64_t count) {
    auto next = taken_.upper_bound(from);
    if (next != taken_.begin())
        from = std::max(from, std::prev(next)->second);
    for (; next != taken_.end() && next->first < from + count; ++next)
        from = next->second;
    reserve(from, count);
    return from;
}

} // namespace shale::core
