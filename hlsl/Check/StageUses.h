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

// An extension or a capability that the source asks for.
struct Requirement {
    Name* extension = nullptr;
    spv::Capability capability = spv::Capability::Absent;

    bool operator==(const Requirement&) const = default;
};

// What a body needs of Vulkan. It counts only if an entry point reaches the body.
struct Need {
    const FunctionInfo* function; // Null outside any.
    SourceLoc loc;
    std::string_view unsupported; // For diag::Unsupported; empty if the need is the requirement.
    Requirement requirement;
};

// A call of vk::ext_execution_mode.
struct InlineMode {
    const FunctionInfo* function; // Null outside any.
    ExecutionMode mode;
};

struct StageUses {
    ArenaVector<FunctionInfo*>
        roots; // Called outside any body: by an entry point's wrapper or an initializer.
    // What the use of a Type or a Variable brings with it.
    std::unordered_map<const void*, std::vector<Requirement>> attached;
    std::vector<ForeignUse> restricted;     // Of intrinsics and keywords that only some stages have.
    std::vector<Variable*> sharedVariables; // Built-in inputs and ray payloads.
    std::vector<StreamFunction> streamFunctions;
    std::vector<InlineMode> inlineModes;
    std::vector<AttributeRead> attributeReads;
    std::vector<Need> needs;
    // The loads that ask for a buffer's status, and whether anything reads a status in the one defined way.
    std::vector<Need> bufferStatuses;
    bool testsResidency = false;
    // For tracing a pixel shader's attributes: each value that a variable is given whole. Any other write
    // counts as a copy of the variable itself.
    std::vector<std::pair<const Variable*, const Expr*>> copies;
    // The functions through which an expression discards, or ends a ray's shader.
    std::vector<std::pair<StmtKind, Function*>> jumpFunctions;
};

void recordCopy(Checker& checker, const Variable* variable, const Expr* source);
// Notes a use of something that only some stages have, if `use.name` is such a thing.
void checkStage(Checker& checker, const ForeignUse& use);
void noteUnsupported(Checker& checker, SourceLoc loc, std::string_view what);
void noteBufferStatus(Checker& checker, SourceLoc loc);
void noteRequirement(Checker& checker, Requirement requirement);
// Those of vk::ext_extension and vk::ext_capability: noted now, or whenever `owner` is used.
void noteRequirements(Checker& checker, const Attributes& attributes);
void attachRequirements(Checker& checker, const void* owner, const Attributes& attributes);
// A struct asks for what its members' types ask for.
void inheritRequirements(Checker& checker, const Type* whole, const Type* member);
void noteUse(Checker& checker, const Variable* variable);
void noteUse(Checker& checker, const Type* type);
// A read, write or query of a texture or buffer of that type.
void noteAccess(Checker& checker, SourceLoc loc, const Type* resource);
// The functions that `roots` call, directly or not, and `roots` themselves.
std::vector<const FunctionInfo*> reachedFrom(const Checker& checker, std::span<FunctionInfo* const> roots);
void finishStageUses(Checker& checker);
// The one input variable of that built-in.
Variable* builtInInput(Checker& checker, spv::BuiltIn builtIn, const Type* type, SourceLoc loc,
                       Name* name = nullptr);
// One variable for each type that rays carry or shaders are called with.
Variable* rayVariable(Checker& checker, Storage storage, const Type* type, SourceLoc loc);

} // namespace shale::core::hlsl
