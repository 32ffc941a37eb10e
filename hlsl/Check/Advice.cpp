// Gathers the candidates for "did you mean". Sema's Suggestion ranks them.
#include "hlsl/Check/Advice.h"

#include "glslang/Sema/Suggestion.h"
#include "glslang/Support/Catalogue/Names.h"
#include "hlsl/Spelling.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

namespace {

struct Translation {
    char glsl[16];
    char hlsl[32];
};

constexpr Translation Functions[] = {
    {"mix", "lerp"},
    {"fract", "frac"},
    {"mod", "fmod"},
    {"inversesqrt", "rsqrt"},
    {"dFdx", "ddx"},
    {"dFdy", "ddy"},
    {"floatBitsToInt", "asint"},
    {"floatBitsToUint", "asuint"},
    {"intBitsToFloat", "asfloat"},
    {"uintBitsToFloat", "asfloat"},
    {"bitCount", "countbits"},
    {"atomicAdd", "InterlockedAdd"},
    {"barrier", "GroupMemoryBarrierWithGroupSync"},
};

constexpr Translation Vectors[] = {
    {"vec", "float"}, {"ivec", "int"}, {"uvec", "uint"}, {"bvec", "bool"}, {"dvec", "double"},
};

// HLSL's name for one of GLSL's types or functions; empty if `name` is none.
std::string hlslNameOf(std::string_view name) {
    for (const Translation& function : Functions)
        if (name == function.glsl)
            return function.hlsl;
    const NumberedName type(name);
    if (type.number < 2 || type.number > 4)
        return {};
    const std::string size = std::to_string(type.number);
    for (const Translation& vector : Vectors)
        if (type.stem == vector.glsl)
            return vector.hlsl + size;
    return type.stem == "mat" ? "float" + size + 'x' + size : "";
}

// What the source has declared in `scope`, or, if that is null, what is visible.
void offerDeclared(Suggestion& suggestion, Checker& checker, Scope* scope) {
    Lookup& lookup = checker.lookup;
    checker.context.names.forEach([&](Name* name) {
        if (!suggestion.mayBeClose(name->text()))
            return;
        const Entity* entity =
            scope ? lookup.findIn(scope, name, Wanted::Anything) : lookup.find(name, Wanted::Anything);
        // An unknown name is declared as invalid, so that it is reported once.
        if (entity && !(entity->is(Entity::Kind::Constant) && entity->isLeaked))
            suggestion.offer(name->text());
    });
}

template <class Row>
void offerAvailable(Suggestion& suggestion, const Checker& checker, std::span<const Row> rows) {
    for (const Row& row : rows)
        if (checker.environment.holds(row.availability))
            suggestion.offer(nameOf(row));
}

} // namespace

void suggestName(Checker& checker, const NameRef& name, bool isCalled) {
    if (const std::string translation = hlslNameOf(name.name->text()); !translation.empty())
        return checker.report(name.loc, diag::GlslName, name.name, translation);
    if (checker.isInTrial || !isWorthSuggesting(checker.context.diagnostics))
        return;
    Suggestion suggestion(name.name->text());
    offerDeclared(suggestion, checker, name.qualifier);
    offerAvailable(suggestion, checker, allNumberType());
    offerAvailable(suggestion, checker, allObjectType());
    offerAvailable(suggestion, checker, allNamedConstant());
    if (isCalled)
        offerAvailable(suggestion, checker, functionTables().functions);
    suggestion.report(checker.context.diagnostics, name.loc);
}

void suggestMember(Checker& checker, const Type* object, const NameRef& name) {
    if (checker.isInTrial || !isWorthSuggesting(checker.context.diagnostics))
        return;
    Suggestion suggestion(name.name->text());
    if (isUserStruct(object))
        offerDeclared(suggestion, checker, infoOf(object).scope);
    else
        offerAvailable(suggestion, checker, functionTables().functions);
    suggestion.report(checker.context.diagnostics, name.loc);
}

void suggestSystemValue(Checker& checker, SourceLoc loc, std::string_view misspelt) {
    Suggestion suggestion(misspelt);
    for (const SystemValue& row : allSystemValue())
        suggestion.offer(nameOf(row));
    suggestion.report(checker.context.diagnostics, loc);
}

} // namespace shale::core::hlsl
