// What an instruction does beside giving its result. It is harmless only if the table here says so.
#pragma once

#include "SPIRV/Optimize/Form/Program.h"

#include <array>

namespace shale::core::ssa {

enum class Effect : uint8_t {
    // A function of its operands, which may also run where the source did not run it.
    None,
    // The same, but it must stay under its conditions: it may fault, as a division may, or is costly.
    Guarded,
    // It also depends on which invocations reach it together, as derivatives and subgroup operations do.
    Convergent,
    // It reads something that may change. Like those above, it can go if nothing uses its result.
    Reads,
    // Anything else: stores, calls, barriers, and what the table does not know.
    Any,
};

// Which of an instruction's operands may be pointers.
enum class Pointers : uint8_t { None, First, Any };

// Nearly every pass asks this of every instruction, so the opcodes of SPIR-V itself are looked up in an
// array.
struct OpcodeFacts {
    Effect effect;
    Pointers pointers;
    bool isPerComponent;
    bool isCommutative;
    bool decidesEffect; // Otherwise the operands do.
};
inline constexpr size_t CommonOpcodes = 404;
extern const std::array<OpcodeFacts, CommonOpcodes> commonOpcodeFacts;

Effect effectByOperands(const Program& program, const Inst& inst);

inline Effect effectOf(const Program& program, const Inst& inst) {
    const bool isInTable = word(inst.op) < CommonOpcodes && commonOpcodeFacts[word(inst.op)].decidesEffect;
    return isInTable ? commonOpcodeFacts[word(inst.op)].effect : effectByOperands(program, inst);
}

// Program::forEachOperand, without those that the opcode shows to be no pointers.
template <class Visit>
void forEachPossiblePointer(const Program& program, const Inst& user, Visit&& visit) {
    const Pointers pointers =
        word(user.op) < CommonOpcodes ? commonOpcodeFacts[word(user.op)].pointers : Pointers::Any;
    if (pointers == Pointers::First)
        visit(program.operand(user, 0), 0);
    else if (pointers == Pointers::Any)
        program.forEachOperand(user, visit);
}

inline bool isCommutative(const Inst& inst) {
    return word(inst.op) < CommonOpcodes && commonOpcodeFacts[word(inst.op)].isCommutative;
}

// Beside calls, only extensions and inline SPIR-V name functions.
inline bool mayNameFunction(const Inst& inst) {
    return inst.is(Op::FunctionCall) || word(inst.op) >= CommonOpcodes;
}

// These only describe values to a debugger, and keep nothing alive.
inline bool isDebugRecord(const Inst& inst) {
    return inst.is(Op::DebugDeclare) || inst.is(Op::DebugValue);
}

// Absent unless it is an instruction of GLSL.std.450.
inline spv::GlslStd450 standardOpcodeOf(const Program& program, const Inst& inst) {
    const bool isStandard = inst.is(Op::ExtInst) && inst.operands[0] == program.standardSet;
    return isStandard ? static_cast<spv::GlslStd450>(inst.operands[1]) : spv::GlslStd450::Absent;
}
// Whether component i of its result depends only on component i of each operand that is a vector.
bool worksPerComponent(const Program& program, const Inst& inst);
// The position of an image instruction's Offset operand, or 0.
size_t variableOffsetAt(const Inst& inst);
// Whether it has such an operand where Vulkan, without a device feature, allows only a constant.
bool wantsConstantOffset(const Inst& inst);

} // namespace shale::core::ssa
