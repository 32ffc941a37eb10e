// Files each overload under the kinships of its parameters, for every number of arguments that it may be
// given.
#include "hlsl/Check/CandidateIndex.h"

#include "hlsl/Check/TypeRules.h"

#include <algorithm>

namespace shale::core::hlsl {

namespace {

// Equal for any two types of which one converts to the other.
uint32_t kinshipOf(const Type* type) {
    if (type->withoutArrays()->isOpaque() || familyOf(type->withoutArrays()) == Family::HeapEntry)
        return 0;
    if (type->isArray())
        return hashCombine(kinshipOf(type->element), type->size);
    if (!type->isStruct())
        return 1;
    for (;;) {
        const StructInfo& info = infoOf(type);
        if (!info.fields.empty() && info.fields[0].kind == Field::Kind::Base && type->part(0)->isStruct())
            type = type->part(0);
        else
            return (info.viewOf ? info.viewOf : type)->id + 2;
    }
}

// An invalid type takes anything, and a struct that is not yet defined may still get a base.
bool hasKinship(const Parameter& parameter) {
    const Type* type = parameter.declaration.type.type;
    return !type->isInvalid() && (!type->isStruct() || infoOf(type).isComplete);
}

} // namespace

std::vector<FunctionInfo*> CandidateIndex::candidates(const OverloadSet& set, Arguments arguments) {
    constexpr size_t FewestWorthIndexing = 32;
    if (set.functions.size() < FewestWorthIndexing)
        return {set.functions.begin(), set.functions.end()};

    Buckets& buckets = sets_[&set];
    for (; buckets.indexed < set.functions.size(); ++buckets.indexed) {
        FunctionInfo* function = set.functions[buckets.indexed];
        if (!std::ranges::all_of(function->parameters, hasKinship))
            break;
        uint32_t key = 0;
        buckets.byKinships[key].push_back(function);
        for (const Parameter& parameter : function->parameters) {
            key = hashCombine(key + 1, kinshipOf(parameter.declaration.type.type));
            buckets.byKinships[key].push_back(function);
        }
    }

    uint32_t key = 0;
    for (const Expr* argument : arguments)
        key = hashCombine(key + 1, kinshipOf(argument->type));
    std::vector<FunctionInfo*> found = buckets.byKinships[key];
    found.insert(found.end(), set.functions.begin() + buckets.indexed, set.functions.end());
    return found;
}

} // namespace shale::core::hlsl
