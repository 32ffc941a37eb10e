// A range of bindings or locations, of which some are taken.
#pragma once

#include <cstdint>
#include <map>

namespace shale::core {

class Slots {
public:
    void reserve(uint64_t first, uint64_t count);
    bool overlaps(uint64_t first, uint64_t count) const;
    // Takes the lowest run of `count` free slots that starts at or after `from`, and returns its start.
    uint64_t allocate(uint64_t from, uint64_t count);

private:
    // From the start of each taken run to its end. Runs that touch are joined, so a search is short.
    std::map<uint64_t, uint64_t> taken_;
};

} // namespace shale::core
