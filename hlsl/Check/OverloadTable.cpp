// A type's kinship is what no implicit conversion changes: all numbers have one, and a struct has that of its
// first base. A function is filed under the kinships of its parameters, once for each number of arguments
// that defaults may let a call give it.
#include "hlsl/Check/OverloadTable.h"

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

uint32_t keyOfTypes(std::span<const DeclaredType> parameters) {
    return overloadKey(parameters, [](const DeclaredType& parameter) { return parameter.type->id; });
}

} // namespace

void OverloadTable::add(OverloadSet& set, FunctionInfo& function) {
    set.functions.push(arena_, &function);
    byTypes_.add(set, keyOfTypes(signatureOf(function.parameters)), &function);
}

FunctionInfo* OverloadTable::findExact(const OverloadSet& set,
                                       std::span<const DeclaredType> parameters) const {
    for (FunctionInfo* function : byTypes_.find(set, keyOfTypes(parameters)))
        if (std::ranges::equal(function->parameters, parameters, &DeclaredType::isSameAs, &Parameter::type))
            return function;
    return nullptr;
}

std::vector<FunctionInfo*> OverloadTable::candidates(const OverloadSet& set, Arguments arguments) {
    constexpr size_t FewestWorthIndexing = 32;
    if (set.functions.size() < FewestWorthIndexing)
        return {set.functions.begin(), set.functions.end()};

    for (; set.indexedFunctions < set.functions.size(); ++set.indexedFunctions) {
        FunctionInfo* function = set.functions[set.indexedFunctions];
        if (!std::ranges::all_of(function->parameters, hasKinship))
            break;
        const auto kinship = [](const Parameter& parameter) { return kinshipOf(parameter.type().type); };
        for (size_t count = 0; count <= function->parameters.size(); ++count)
            byKinships_.add(set, overloadKey(function->parameters.first(count), kinship), function);
    }

    const auto likely = byKinships_.find(
        set, overloadKey(arguments, [](const Expr* argument) { return kinshipOf(argument->type); }));
    std::vector<FunctionInfo*> found(likely.begin(), likely.end());
    found.insert(found.end(), set.functions.begin() + set.indexedFunctions, set.functions.end());
    return found;
}

} // namespace shale::core::hlsl
