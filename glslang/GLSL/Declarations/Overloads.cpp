// Finds the overloads that a call or a redeclaration concerns, without going through the others.
#include "glslang/GLSL/Declarations/Declarations.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

constexpr size_t FewOverloads = 8;
// Variadic functions are filed with those that have no parameters.
constexpr uint32_t VariadicKey = 0;

// A conversion changes the scalar type of a primitive and nothing else.
template <class Typed>
uint32_t keyOfShapes(std::span<Typed* const> typed) {
    return overloadKey(typed, [](const Typed* one) -> uint64_t {
        const Type* type = one->type;
        return type->isPrimitive() ? uint64_t{type->size} << 32 | type->columns : type->id;
    });
}

template <class Typed>
uint32_t keyOfTypes(std::span<Typed* const> typed) {
    return overloadKey(typed, [](const Typed* one) { return one->type->id; });
}

template <class Typed>
Function* findWithTypes(const Unit& unit, const ArenaVector<Function*>& overloads,
                        std::span<Typed* const> typed) {
    for (Function* function : unit.overloads.find(overloads, keyOfTypes(typed)))
        if (std::ranges::equal(function->parameters, typed, {}, &Variable::type, &Typed::type))
            return function;
    return nullptr;
}

void fileByShapes(Unit& unit, const ArenaVector<Function*>& overloads, Function* function) {
    const uint32_t key = function->isVariadic ? VariadicKey : keyOfShapes<Variable>(function->parameters);
    unit.overloadsByShapes.add(overloads, key, function);
}

} // namespace

void addOverload(Unit& unit, ArenaVector<Function*>& overloads, Function* function) {
    overloads.push(unit.arena, function);
    unit.overloads.add(overloads, keyOfTypes<Variable>(function->parameters), function);
    if (overloads.size() > FewOverloads + 1)
        fileByShapes(unit, overloads, function);
    else if (overloads.size() > FewOverloads)
        for (Function* one : overloads)
            fileByShapes(unit, overloads, one);
}

Function* findRedeclared(const Unit& unit, const ArenaVector<Function*>& overloads,
                         const Function& function) {
    return findWithTypes<Variable>(unit, overloads, function.parameters);
}

Function* findExactOverload(const Unit& unit, const ArenaVector<Function*>& overloads, Arguments arguments) {
    return findWithTypes(unit, overloads, arguments);
}

std::vector<Function*> likelyOverloads(const Unit& unit, const ArenaVector<Function*>& overloads,
                                       Arguments arguments) {
    if (overloads.size() <= FewOverloads)
        return {overloads.begin(), overloads.end()};
    std::vector<Function*> likely;
    const uint32_t key = keyOfShapes(arguments);
    std::ranges::copy(unit.overloadsByShapes.find(overloads, key), std::back_inserter(likely));
    if (key != VariadicKey)
        std::ranges::copy(unit.overloadsByShapes.find(overloads, VariadicKey), std::back_inserter(likely));
    return likely;
}

} // namespace shale::core::glsl
