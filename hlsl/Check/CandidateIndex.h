// Narrows a large set of overloads to those that a call's arguments could convert to, in constant time.
#pragma once

#include "glslang/Sema/Sema.h"
#include "hlsl/Entities.h"

#include <unordered_map>

namespace shale::core::hlsl {

class CandidateIndex {
public:
    // Holds every viable function of the set, and perhaps others.
    std::vector<FunctionInfo*> candidates(const OverloadSet& set, Arguments arguments);

private:
    struct Buckets {
        uint32_t indexed = 0; // How many of the set's functions.
        std::unordered_map<uint32_t, std::vector<FunctionInfo*>> byKinships;
    };

    std::unordered_map<const OverloadSet*, Buckets> sets_;
};

} // namespace shale::core::hlsl
