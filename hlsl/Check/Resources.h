// Uniforms, buffers, textures and the descriptor heaps.
#pragma once

#include "glslang/Sema/Sema.h"
#include "hlsl/Entities.h"

#include <unordered_set>

namespace shale::core::hlsl {

struct Checker;

// One view of a descriptor heap.
struct HeapVariable {
    const Type* element;
    bool isCoherent;
    bool isSamplerHeap;
    Variable* variable;
};

struct Resources {
    bool hasPushConstants = false;
    Variable* globalBlock = nullptr; // Gathers the loose uniforms.
    std::vector<HeapVariable> heaps;
    std::unordered_set<int32_t> specIds;
};

Variable* beginBuffer(Checker& checker, const Declaration& declaration, bool isTextureBuffer);
void finishBuffer(Checker& checker, Variable* block);
Entity declareUniform(Checker& checker, const Declaration& declaration);
// Reports the attribute, if the declaration has it and the dialect minds.
void refuseAttribute(Checker& checker, const Declaration& declaration, AttributeKind kind,
                     std::string_view what);
void finishResources(Checker& checker);

// ---- DescriptorHeaps.cpp
Expr* makeHeap(Checker& checker, SourceLoc loc, bool isSamplerHeap);
Expr* indexHeap(Checker& checker, SourceLoc loc, const Expr* heap, Expr* index);
Expr* readHeap(Checker& checker, Expr* entry, const DeclaredType& resource);
// Gives the heaps the first bindings of set 0 that the source does not name, unless the mapping will number
// them.
void bindHeaps(Checker& checker);

} // namespace shale::core::hlsl
