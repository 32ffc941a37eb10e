// Decides which functions are inlined, before anything is copied.
#pragma once

#include "SPIRV/Optimize/Passes/Passes.h"

#include <optional>

namespace shale::core::ssa {

struct PlannedFunction {
    bool isInlined = false;
    // It is an entry point, an export, or the operand of an instruction other than a call.
    bool staysAnyway = false;
    // It passes or holds a resource in a way that only inlining makes legal.
    bool mustBeInlined = false;
    // It may end the invocation, which a continue construct may not.
    bool leavesShader = false;
    // It has one caller and no other use, so its blocks can be moved rather than copied.
    bool isUsedOnce = false;
};

// By index in Program::functions. `order` is that of calleesFirst. Nothing if no plan keeps to the limit.
std::optional<std::vector<PlannedFunction>> planInlining(Program& program, std::span<Function* const> order,
                                                         Inlining policy);

} // namespace shale::core::ssa
