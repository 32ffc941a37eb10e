// Variables and functions.
#pragma once

#include "glslang/AST/Stmt.h"

namespace shale::core {

enum class VariableFlag : uint8_t {
    // Set by Sema. A local without NeedsMemory is emitted as a plain value.
    Used,
    Written,
    NeedsMemory,
    Parameter,
    Temporary,  // Made by the compiler; it has no name and no debug information.
    Alias,      // Stands for the memory that its initializer designated when it was declared.
    Reached,    // Set by followCalls: code that can run names it.
    Foreign,    // It is among Module::foreignUses.
    Dispatched, // Workgroup memory that a task shader declares as its payload.
};

struct Variable {
    Name* name = nullptr;       // Null for a block without an instance name.
    const Type* type = nullptr; // May be replaced when an implicit array size becomes known.
    SourceLoc loc;
    uint32_t id = 0; // Dense, for side tables.
    Flags<VariableFlag, uint16_t> flags;
    // One more than the largest constant index seen, while the variable is an implicitly sized array.
    uint32_t usedLength = 0;
    // For Const and SpecConstant storage, an Alias, and a global with a constant initial value.
    Expr* initializer = nullptr;
    // The same global in an earlier unit of the stage.
    Variable* mergedInto = nullptr;
    // The hidden buffer that holds a structured buffer's counter.
    Variable* counter = nullptr;
    Qualifiers qualifiers;

    bool is(VariableFlag flag) const { return flags.has(flag); }
    Storage storage() const { return qualifiers.storage; }
    Variable* canonical() { return mergedInto ? mergedInto : this; }
};

// What a call to a body-less function emits, from GL_EXT_spirv_intrinsics or vk::ext_instruction.
struct IntrinsicInstruction {
    Name* set = nullptr; // Null for a core instruction.
    uint32_t opcode = 0;
};

// In the order of SPIR-V's FunctionControl values.
enum class Inlining : uint8_t { Default, Always, Never };

enum class Reach : uint8_t {
    None,
    Named, // By a call that a constant condition rules out.
    CanRun,
};

struct Function {
    Name* name = nullptr;
    const Type* returnType = nullptr;
    Qualifiers returnQualifiers;
    std::span<Variable*> parameters;
    BlockStmt* body = nullptr;
    const IntrinsicInstruction* intrinsic = nullptr;
    SourceLoc loc;
    uint32_t id = 0; // Dense, for side tables.
    Inlining inlining = Inlining::Default;
    Reach reach = Reach::None; // Set by followCalls.
    bool isExported = false;   // Emitted with linkage, whether or not anything calls it.
    bool isGenerated = false;  // Made by the compiler, as HLSL's entry-point wrapper is.
    bool isVariadic = false;   // An intrinsic instruction that takes any further arguments.
    // The definition, when this is a prototype whose body is in another unit of the stage.
    Function* mergedInto = nullptr;
    // The hidden global that holds the counter of the structured buffer that the function has just returned.
    Variable* resultCounter = nullptr;

    Function* canonical() { return mergedInto ? mergedInto : this; }
};

} // namespace shale::core
