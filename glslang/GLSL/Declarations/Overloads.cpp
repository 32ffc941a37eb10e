// Narrows a long list of overloads to those that a call may fit, so that a call with conversions costs no
// more for the others.
#include "glslang/GLSL/Declarations/Declarations.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

constexpr size_t FewOverloads = 8;

// A conversion changes the scalar type of a primitive and nothing else.
template <class Typed>
uint32_t hashOfShapes(const Name* name, std::span<Typed* const> typed) {
    uint32_t hash = name->hash();
    for (const Typed* one : typed) {
        const Type* type = one->type;
        hash = hashCombine(hash, type->isPrimitive() ? uint64_t{type->size} << 32 | type->columns : type->id);
    }
    return hash;
}

OverloadFamily* findFamily(const Unit& unit, uint32_t hash) {
    return unit.overloadFamilies.find(hash,
                                      [hash](const OverloadFamily* family) { return family->hash == hash; });
}

// Variadic functions are filed with those that have no parameters.
void addToFamily(Unit& unit, Function* function) {
    const uint32_t hash = isVariadicFunction(*function)
                              ? function->name->hash()
                              : hashOfShapes<Variable>(function->name, function->parameters);
    OverloadFamily* family = findFamily(unit, hash);
    if (!family) {
        family = unit.arena.make<OverloadFamily>(hash);
        unit.overloadFamilies.insert(hash, family);
    }
    family->functions.push(unit.arena, function);
}

} // namespace

void addOverload(Unit& unit, ArenaVector<Function*>& overloads, Function* function) {
    overloads.push(unit.arena, function);
    unit.overloads.add(&overloads, function);
    if (overloads.size() > FewOverloads + 1)
        addToFamily(unit, function);
    else if (overloads.size() > FewOverloads)
        for (Function* one : overloads)
            addToFamily(unit, one);
}

std::vector<Function*> likelyOverloads(const Unit& unit, std::span<Function* const> overloads,
                                       Arguments arguments) {
    if (overloads.size() <= FewOverloads)
        return {overloads.begin(), overloads.end()};
    const Name* name = overloads[0]->name;
    std::vector<Function*> likely;
    const auto addFamily = [&](uint32_t hash) {
        if (const OverloadFamily* family = findFamily(unit, hash))
            std::ranges::copy_if(family->functions, std::back_inserter(likely),
                                 [name](const Function* one) { return one->name == name; });
    };
    const uint32_t hash = hashOfShapes<Expr>(name, arguments);
    addFamily(hash);
    if (hash != name->hash())
        addFamily(name->hash());
    return likely;
}

} // namespace shale::core::glsl
