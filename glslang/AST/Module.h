// One translation unit, or the merged units of one stage: what a front end hands to linking and emission.
#pragma once

#include "glslang/AST/Decl.h"
#include "glslang/AST/Options.h"

namespace shale::core {

// A stage-wide layout, in SPIR-V's terms. Its capability is added on emission.
struct ExecutionMode {
    spv::ExecutionMode mode = spv::ExecutionMode::Absent;
    SourceLoc loc;
    // Constants. LocalSize may have specialization constants, and is then emitted as the target allows.
    std::span<Expr* const> operands;
    bool usesIds = false;
};

// The emitter adds the modes that follow from the code: a fragment shader's origin if it has none,
// DepthReplacing, StencilRefReplacingEXT, Xfb, and a LocalSize of 1 if there is none.
struct EntryPoint {
    Stage stage = Stage::Vertex;
    Name* name = nullptr;
    Function* function = nullptr; // Takes and returns nothing. Null if this unit does not define it.
    ArenaVector<ExecutionMode> modes;

    const ExecutionMode* findMode(spv::ExecutionMode mode) const;
    // Whether a mode arranges its workgroup in quads.
    bool formsQuads() const;
};

// Something that a stage does not have. It is an error only if it turns out to affect a result of that stage.
struct ForeignUse {
    Name* name = nullptr;
    SourceLoc loc;
    // One of the three is set.
    Expr* expr = nullptr;
    Stmt* statement = nullptr;
    Variable* variable = nullptr;
    // The entry points that lack it. In a library, each such kind has a ForeignUse.
    Stage stage = Stage::Vertex;
    bool formsQuads = false;
    bool lacksQuads = false; // The stage has it, but not with a workgroup of this size.
};

struct Module {
    // For OpSource.
    spv::SourceLanguage language = spv::SourceLanguage::GLSL;
    int version = 0;
    bool isCompatibilityProfile = false;
    ArenaVector<Name*> sourceExtensions;

    // Exactly one, except in an HLSL library.
    ArenaVector<EntryPoint> entryPoints;
    // In order of declaration: variables outside functions, static locals, specialization constants, and the
    // predeclared variables that were used. Plain constants need not be listed.
    ArenaVector<Variable*> globals;
    // Every function with a body, and in GLSL every prototype, which another unit may define.
    ArenaVector<Function*> functions;
    // Assignments that give globals their non-constant initial values, run before the entry point's body.
    StmtList initializers;

    ArenaVector<ForeignUse> foreignUses;

    // Asked for by the source, beyond what the emitter works out from the code.
    ArenaVector<spv::Capability> capabilities;
    ArenaVector<Name*> extensions;

    bool usesVulkanMemoryModel = false;
    bool usesStorageBufferClass = false; // Also before SPIR-V 1.3.
    bool usesReplicatedComposites = false;
    bool usesNvStages = false; // Task and mesh stages, and ray tracing, as NVIDIA's extensions define them.
    bool capturesTransformFeedback = false;
    // HLSL's rule: the module has only the functions, inputs and resources that can affect a result, not all
    // that are declared. It takes legalization to find them, so that runs by default.
    bool keepsOnlyWhatIsUsed = false;
    // HLSL's rule: an 'out' or 'inout' parameter is bound to a groupshared or payload argument, not copied.
    bool bindsSharedArguments = false;
    // HLSL's rule: 'precise' reaches into the functions that a value came from.
    bool preciseCrossesCalls = false;
    // Each resource gets a binding, as its Numbering says, whether or not it is used.
    bool numbersAllResources = false;
    bool trimsAskedCapabilities = false; // See Dialect.
    bool arraysSpanBindings = false;     // An array of resources takes as many bindings as it has elements.

    bool isAllPrecise = false;
    // HLSL's rule: 'discard' demotes the invocation wherever the target can.
    bool discardDemotes = false;
    // HLSL's rule: resources may be held in variables, structs and results, to be resolved by legalization.
    bool allowsResourceValues = false;

    // Set by followCalls, so that a module without any costs no further walk.
    bool mentionsPrecise = false;

    Stage stage() const { return entryPoints[0].stage; }
};

// Whether the outermost array of a stage's input or output counts vertices or primitives, not locations.
bool isPerVertexArrayed(Stage stage, const Qualifiers& qualifiers);

} // namespace shale::core
