// A type's kinship is what no implicit conversion changes: all numbers have one, and a struct has that of its
// first base. A function is filed under the kinships of its parameters, once for each number of arguments
// that defaults may let a call give it.
#include "hlsl/Check/OverloadTable.h"

#include "hlsl/Check/TypeRules.h"

#include <algorithm>

namespace shale::core::hlsl {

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

bool hasKinship(const Type* type) {
    return !type->isInvalid() && (!type->isStruct() || infoOf(type).isComplete);
}

namespace {

// A specialization's values have not been converted to the types of the template's parameters.
bool isWrittenAs(const TemplateArgument& written, const TemplateArgument& argument) {
    return written.value && argument.value ? written.value->asInteger() == argument.value->asInteger()
                                           : written.isSameAs(argument);
}

uint32_t keyOfSpecialization(const FunctionInfo& function, TemplateArguments written) {
    const uint32_t key = overloadKey(written, [](const TemplateArgument& argument) -> uint64_t {
        return argument.value ? argument.value->components()[0] : argument.type.type->id;
    });
    return hashCombine(
        key, overloadKey(function.parameters, [](const Parameter& one) { return one.type().type->id; }));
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
        if (!std::ranges::all_of(function->parameters,
                                 [](const Parameter& one) { return hasKinship(one.type().type); }))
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

void OverloadTable::addSpecialization(const OverloadSet& home, FunctionInfo& specialization) {
    specializations_.add(home, keyOfSpecialization(specialization, specialization.arguments),
                         &specialization);
}

// A specialization may leave out the arguments that can be deduced.
FunctionInfo& OverloadTable::specializationOf(const OverloadSet& home, FunctionInfo& instance) const {
    for (size_t count = instance.arguments.size() + 1; count-- > 0;) {
        const TemplateArguments arguments = instance.arguments.first(count);
        FunctionInfo* found = nullptr;
        for (FunctionInfo* candidate : specializations_.find(home, keyOfSpecialization(instance, arguments)))
            if (haveSameParameters(*candidate, instance) &&
                candidate->declaration.type.isSameAs(instance.declaration.type) &&
                std::ranges::equal(candidate->arguments, arguments, isWrittenAs) &&
                (!found || candidate->isDefined))
                found = candidate;
        if (found)
            return *found;
    }
    return instance;
}

} // namespace shale::core::hlsl
