// Writes the code of one function, in one walk over its tree. The state is here; each kind of construct has a
// file of free functions, of which this lists the ones that other files call. An `emit` function takes a node
// and evaluates its operands; the others work on what has been evaluated.
#pragma once

#include "SPIRV/GlslangToSpv/Code/Operations.h"
#include "glslang/Support/ScopedValue.h"

namespace shale::core::spirv {

struct FunctionEmitter {
    FunctionEmitter(ModuleEmitter& emitter, FunctionInstance& instance)
        : emitter(emitter), instance(instance), builder(emitter.builder), types(emitter.types),
          plain(emitter) {}

    ModuleEmitter& emitter;
    FunctionInstance& instance;
    Builder& builder;
    TypeEmitter& types;
    const Operations plain; // For arithmetic that is no operation of the source's.
    Id breakTarget = 0;
    Id continueTarget = 0;
    uint32_t constructDepth = 0;
    SmallVector<const Expr*, 16> chain; // The left spines of the binary expressions that are being emitted.
};

// ---- Functions.cpp
void emitFunction(ModuleEmitter& emitter, FunctionInstance& instance);
Id emitCall(FunctionEmitter& fn, const Expr& node);

// ---- Statements.cpp
void emitStatements(FunctionEmitter& fn, const Stmt* first);
void emitStatement(FunctionEmitter& fn, const Stmt* node);
void enterConstruct(FunctionEmitter& fn);
// Goes on in a construct's merge block, which ends at once if nothing branches to it.
void resumeAt(FunctionEmitter& fn, Id merge);

// ---- Expressions.cpp
Id emitValue(FunctionEmitter& fn, Expr* expr);
// The same for a node that is known not to be constant.
Id emitNode(FunctionEmitter& fn, Expr* expr);
void emitForEffects(FunctionEmitter& fn, Expr* expr);
Expr* emitLeadingSteps(FunctionEmitter& fn, const Expr& sequence);
// Called between a node's operands and its own instructions.
Operations beginOperation(FunctionEmitter& fn, const Expr& node);

// ---- Locals.cpp
void emitDeclaration(FunctionEmitter& fn, const Expr& declaration);
Place placeOfVariable(FunctionEmitter& fn, Variable& variable);
Place newLocal(FunctionEmitter& fn, const Variable& variable);
Place newTemporary(FunctionEmitter& fn, const Type* type);
void bindLocal(FunctionEmitter& fn, const Variable& variable, const Place& place);
bool needsMemory(FunctionEmitter& fn, const Variable& variable);

// ---- Places.cpp
Place emitPlace(FunctionEmitter& fn, Expr* expr);
// The same for a node that is known not to be constant.
Place emitPlaceOfNode(FunctionEmitter& fn, Expr* expr);
Id emitArrayLength(FunctionEmitter& fn, const Expr& node);
Place placeOfPart(FunctionEmitter& fn, Place base, uint32_t index);
Place placeOfElement(FunctionEmitter& fn, Place base, Id index);
Place spillToMemory(FunctionEmitter& fn, const Place& value);
void addStep(FunctionEmitter& fn, Place& place, Id index);
Id pointerTo(FunctionEmitter& fn, const Place& place);

// ---- DescriptorArrays.cpp
WordList flattenedSteps(FunctionEmitter& fn, const Place& place);

// ---- Heaps.cpp
Place placeInHeap(FunctionEmitter& fn, const Variable& variable);
Place placeOfHeapMember(FunctionEmitter& fn, Place base, uint32_t index);
Place placeOfHeapElement(FunctionEmitter& fn, Place base, Id index);
Id pointerIntoHeap(FunctionEmitter& fn, const Place& place);
Id loadFromHeap(FunctionEmitter& fn, const Place& place);

// ---- Memory.cpp
Id loadFrom(FunctionEmitter& fn, const Place& place);
void storeTo(FunctionEmitter& fn, const Place& place, Id value);
Id changeForm(FunctionEmitter& fn, Id value, const Type* type, Form from, Form to);
std::vector<uint32_t> memoryOperands(FunctionEmitter& fn, const Place& place, bool writes);
Id scopeConstant(FunctionEmitter& fn, spv::Scope scope);
Id coherenceScope(FunctionEmitter& fn, QualifierSet memory);

// ---- Textures.cpp
Id emitTextureAccess(FunctionEmitter& fn, const Expr& node);
const TexelAddress* emitTexelAddress(FunctionEmitter& fn, const Expr& node);
Id emitSampler(FunctionEmitter& fn, const Expr& combination);
Id joinSampler(FunctionEmitter& fn, Id image, Id sampler);
// The image of a sampled image; any other handle as it is.
Id imageOf(FunctionEmitter& fn, Id handle);
Id readTexel(FunctionEmitter& fn, const TexelAddress& address);
void writeTexel(FunctionEmitter& fn, const TexelAddress& address, Id texel);
Id texelPointer(FunctionEmitter& fn, const TexelAddress& address);

// ---- Instructions.cpp
Id emitBuiltInCall(FunctionEmitter& fn, const Expr& node);
Id emitIntrinsicCall(FunctionEmitter& fn, const Expr& node);

} // namespace shale::core::spirv
