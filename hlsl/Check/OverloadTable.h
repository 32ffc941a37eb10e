// Finds the overloads that a call or a redeclaration concerns, without going through the others.
#pragma once

#include "glslang/Sema/OverloadIndex.h"
#include "glslang/Sema/Sema.h"
#include "hlsl/Entities.h"

namespace shale::core::hlsl {

// Equal for any two types of which one converts to the other.
uint32_t kinshipOf(const Type* type);
// An invalid type takes anything, and a struct that is not yet defined may still get a base.
bool hasKinship(const Type* type);

class OverloadTable {
public:
    explicit OverloadTable(Arena& arena)
        : arena_(arena), byTypes_(arena), byKinships_(arena), specializations_(arena) {}

    void add(OverloadSet& set, FunctionInfo& function);
    // The function that was added to the set with exactly these parameter types, or null.
    FunctionInfo* findExact(const OverloadSet& set, std::span<const DeclaredType> parameters) const;
    // Every function of the set that the arguments convert to, and perhaps others.
    std::vector<FunctionInfo*> candidates(const OverloadSet& set, Arguments arguments);

    void addSpecialization(const OverloadSet& home, FunctionInfo& specialization);
    // The explicit specialization that replaces an instance of a function template, or else the instance.
    FunctionInfo& specializationOf(const OverloadSet& home, FunctionInfo& instance) const;

private:
    Arena& arena_;
    OverloadIndex<OverloadSet, FunctionInfo*> byTypes_;
    OverloadIndex<OverloadSet, FunctionInfo*> byKinships_;
    OverloadIndex<OverloadSet, FunctionInfo*> specializations_;
};

} // namespace shale::core::hlsl
