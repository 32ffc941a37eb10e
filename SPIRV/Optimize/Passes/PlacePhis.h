// Where slots need phis: at the iterated dominance frontiers of their stores (Cytron et al., 1991), as far as
// the variable may still be read there.
#pragma once

#include "SPIRV/Optimize/Form/ControlFlow.h"
#include "SPIRV/Optimize/Passes/Slots.h"

namespace shale::core::ssa {

struct PlacedPhi {
    uint32_t block;
    uint32_t slot;
    uint32_t variable;
    Inst* phi = nullptr;
};

// In the order of their blocks. A variable whose phis would pass the limits is marked as not promotable.
std::vector<PlacedPhi> placePhis(const Program& program, const Function& function,
                                 const DominatorTree& dominators, Slots& slots);

} // namespace shale::core::ssa
