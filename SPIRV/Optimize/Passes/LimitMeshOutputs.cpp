// A mesh shader may not set more outputs than it declares. Only a constant count is invalid, and folding can
// make one in code that never runs. If it does run, the behaviour is undefined, so the limit will do.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Passes/Passes.h"

#include <algorithm>
#include <array>

namespace shale::core::ssa {
namespace {

// A function that is still called may serve any of the entry points.
uint32_t limitIn(const Program& program, const Function& function, spv::ExecutionMode kind) {
    std::optional<uint32_t> limit;
    for (const Inst* mode : program.executionModes)
        if (mode->operands[1] == word(kind) &&
            (!function.isEntryPoint || mode->operands[0] == function.definition->id))
            limit = std::max(limit.value_or(0), mode->operands[2]);
    return limit.value_or(UINT32_MAX);
}

} // namespace

void limitMeshOutputs(Program& program) {
    constexpr std::array Limits{spv::ExecutionMode::OutputVertices, spv::ExecutionMode::OutputPrimitivesEXT};
    for (const Function& function : program.functions) {
        program.forEachInstruction(function, [&](Inst& inst) {
            if (!inst.is(Op::SetMeshOutputsEXT))
                return;
            for (size_t i = 0; i < Limits.size(); ++i)
                if (const uint32_t limit = limitIn(program, function, Limits[i]);
                    indexValue(program, program.operand(inst, i)) > limit)
                    inst.operands[i] = uintConstant(program, limit).id;
        });
    }
}

} // namespace shale::core::ssa
