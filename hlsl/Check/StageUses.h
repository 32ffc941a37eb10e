// What function bodies do that depends on the stage. One file may hold shaders of several stages, so it is
// only noted there, and settled when the entry points are wrapped.
#pragma once

#include "glslang/Sema/Sema.h"
#include "hlsl/Entities.h"
#include <unordered_map>

namespace shale::core::hlsl {

struct Checker;

// A geometry shader's Append or RestartStrip for one type of stream. The entry point supplies the body.
struct StreamFunction {
    const Type* stream;
    bool appends;
    Function* function;
};

// A call of EvaluateAttribute* or, without an instruction, of GetAttributeAtVertex.
struct AttributeRead {
    Expr* attribute;
    const Instruction* instruction;
    Function* function;
};

// What a body needs of Vulkan. It counts only if an entry point reaches the body.
struct Need {
    const FunctionInfo* function; // Null outside any.
    SourceLoc loc;
    std::string_view unsupported; // For diag::Unsupported; empty if the need is an extension.
    Name* extension = nullptr;
};

struct StageUses {
    ArenaVector<FunctionInfo*>
        roots; // Called from outside any body: by an entry point's wrapper or an initializer.
    // What aliases ask for, by the type of inline SPIR-V that they name.
    std::unordered_map<const Type*, Attributes> typeRequirements;
    std::vector<ForeignUse> restricted;     // Of intrinsics and keywords that only some stages have.
    std::vector<Variable*> sharedVariables; // Built-in inputs and ray payloads.
    std::vector<StreamFunction> streamFunctions;
    std::vector<ExecutionMode> inlineModes; // From vk::ext_execution_mode.
    std::vector<AttributeRead> attributeReads;
    std::vector<Need> needs;
    // For tracing a pixel shader's attributes: each value that a variable is given whole. Any other write
    // counts as a copy of the variable itself.
    std::vector<std::pair<const Variable*, const Expr*>> copies;
    // The functions through which an expression discards, or ends a ray's shader.
    std::vector<std::pair<StmtKind, Function*>> jumpFunctions;
};

void recordCopy(Checker& checker, const Variable* variable, const Expr* source);
// Notes a use of something that only some stages have, if `use.name` is such a thing.
void checkStage(Checker& checker, const ForeignUse& use);
void noteNeed(Checker& checker, SourceLoc loc, std::string_view unsupported, Name* extension = nullptr);
// The functions that `roots` call, directly or not, and `roots` themselves.
std::vector<const FunctionInfo*> reachedFrom(const Checker& checker, std::span<FunctionInfo* const> roots);
void finishStageUses(Checker& checker);
// The one input variable of that built-in.
Variable* builtInInput(Checker& checker, spv::BuiltIn builtIn, const Type* type, SourceLoc loc,
                       Name* name = nullptr);
// One variable for each type that rays carry or shaders are called with.
Variable* rayVariable(Checker& checker, Storage storage, const Type* type, SourceLoc loc);

} // namespace shale::core::hlsl
