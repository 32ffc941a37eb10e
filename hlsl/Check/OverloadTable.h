// Finds the overloads that a call or a redeclaration concerns, without going through the others.
#pragma once

#include "glslang/Sema/OverloadIndex.h"
#include "glslang/Sema/Sema.h"
#include "hlsl/Entities.h"

namespace shale::core::hlsl {

class OverloadTable {
public:
    explicit OverloadTable(Arena& arena) : arena_(arena), byTypes_(arena), byKinships_(arena) {}

    void add(OverloadSet& set, FunctionInfo& function);
    // The function that was added to the set with exactly these parameter types, or null.
    FunctionInfo* findExact(const OverloadSet& set, std::span<const DeclaredType> parameters) const;
    // Every function of the set that the arguments convert to, and perhaps others.
    std::vector<FunctionInfo*> candidates(const OverloadSet& set, Arguments arguments);

private:
    Arena& arena_;
    OverloadIndex<OverloadSet, FunctionInfo*> byTypes_;
    OverloadIndex<OverloadSet, FunctionInfo*> byKinships_;
};

} // namespace shale::core::hlsl
