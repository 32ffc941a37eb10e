// A built-in operation that is one SPIR-V instruction, and how a call's arguments become its operands.
// The table generator writes these; glslang/Builtins/README.md gives the notation.
#pragma once

#include "glslang/Scalar/Scalar.h"
#include "glslang/Support/Flags.h"
#include "glslang/Support/Spirv.h"

#include <array>
#include <cstddef>

namespace shale::core {

enum class InstructionSet : uint8_t {
    Core,
    GlslStd450,
    DebugPrintf,
    DebugBreak,
    AmdShaderBallot,
    AmdTrinaryMinMax,
    AmdExplicitVertexParameter,
    AmdGcnShader,
};

struct InstructionOperand {
    enum class Kind : uint8_t {
        End,
        Argument,     // Argument `value`: its address if it is in `pointerArguments`, else its value.
        Rest,         // The same for every argument from `value` on.
        ArgumentWord, // Constant argument `value`, as a literal.
        Semantics,    // The union of constant arguments `value` and `value` + 1, as a uint constant.
        Word,         // The literal `value`.
        Uint,         // The uint constant `value`.
        DeviceScope,  // The scope of an atomic that names none; the memory model decides it.
        ArgumentType, // The type of argument `value`, which is not evaluated.
        MemoryAccess, // The memory operands for reading through pointer argument `value`, or writing if it is
                      // written.
        ElementPointer // The address of element [argument `value` + 1] of array argument `value`.
    };
    Kind kind = Kind::End;
    uint16_t value = 0;
};

enum class InstructionTrait : uint8_t {
    HasEffects,    // Must happen even if its result is unused.
    SplatsScalars, // Scalar arguments are widened to the widest vector argument.
    ReturnsPair,   // Yields a struct: the call's result, then the written arguments.
    ResultIsOutput // The instruction's result is stored to the written argument; the call is void.
};

struct Instruction {
    static constexpr size_t MaxOperands = 12;

    InstructionSet set = InstructionSet::Core;
    Flags<InstructionTrait, uint8_t> traits;
    uint8_t typedBy = 0;               // The argument whose scalar type picks the opcode.
    std::array<uint16_t, 4> opcodes{}; // For float, signed, unsigned and bool.
    std::array<spv::Capability, 2> capabilities{spv::Capability::Absent, spv::Capability::Absent};
    uint32_t pointerArguments = 0; // A bit for each argument.
    uint32_t writtenArguments = 0;
    std::array<InstructionOperand, MaxOperands> operands{
        InstructionOperand{InstructionOperand::Kind::Rest, 0}};

    uint16_t opcodeFor(Scalar scalar) const {
        if (scalar == Scalar::Bool)
            return opcodes[3];
        if (isInteger(scalar))
            return opcodes[isSignedInteger(scalar) ? 1 : 2];
        return opcodes[0];
    }
    bool takesPointer(size_t argument) const {
        return argument < 32 && (pointerArguments >> argument & 1) != 0;
    }
    bool writes(size_t argument) const { return argument < 32 && (writtenArguments >> argument & 1) != 0; }
};

} // namespace shale::core
