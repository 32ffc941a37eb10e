// The instructions of NonSemantic.Shader.DebugInfo.100 that the optimizer has to understand.
#pragma once

#include "SPIRV/Optimize/Form/Program.h"

namespace shale::core::ssa {

enum class DebugOpcode : uint32_t {
    InfoNone = 0,
    GlobalVariable = 18,
    Scope = 23,
    NoScope = 24,
    InlinedAt = 25,
    Declare = 28,
    Value = 29,
    FunctionDefinition = 101,
    Line = 103,
    NoLine = 104,
    Other = UINT32_MAX,
};

// Positions among the operands of an OpExtInst, where the set and the opcode come first.
inline constexpr size_t DebugLineNumberAt = 3;
inline constexpr size_t DebugGlobalVariableAt = 9;

inline DebugOpcode debugOpcodeOf(const Program& program, const Inst& inst) {
    const bool isDebug = inst.is(Op::ExtInst) && inst.operands[0] == program.debugSet;
    return isDebug ? static_cast<DebugOpcode>(inst.operands[1]) : DebugOpcode::Other;
}

} // namespace shale::core::ssa
