// Gathers the candidates for "did you mean". Sema's closestName ranks them.
#include "hlsl/Check/Suggestion.h"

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

} // namespace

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

// A search reads every name there is, and nobody reads the notes of the fiftieth error.
bool Suggestion::isWanted() const {
    constexpr uint32_t MostErrors = 20;
    return checker_.context.diagnostics.errorCount() <= MostErrors;
}

void Suggestion::offer(std::string_view spelling) {
    const size_t length = misspelt_->length;
    const bool mayBeClose = spelling.size() <= length + length / 3 && spelling.size() >= length - length / 3;
    if (mayBeClose && spelling != misspelt_->text())
        offers_.intern(spelling);
}

void Suggestion::offerDeclared(Scope* scope) {
    if (!isWanted())
        return;
    Lookup& lookup = checker_.lookup;
    checker_.context.names.forEach([&](Name* name) {
        const Entity* entity =
            scope ? lookup.findIn(scope, name, Wanted::Anything) : lookup.find(name, Wanted::Anything);
        // An unknown name is declared as invalid, so that it is reported once.
        if (entity && !(entity->is(Entity::Kind::Constant) && entity->isLeaked))
            offer(name->text());
    });
}

template <class Row>
void Suggestion::offerAvailable(std::span<const Row> rows) {
    if (!isWanted())
        return;
    for (const Row& row : rows)
        if (checker_.environment.holds(row.availability))
            offer(nameOf(row));
}

void Suggestion::offerIntrinsics() {
    offerAvailable(functionTables().functions);
}

void Suggestion::offerBuiltInTypesAndConstants() {
    offerAvailable(allNumberType());
    offerAvailable(allObjectType());
    offerAvailable(allNamedConstant());
}

void Suggestion::offerSystemValues() {
    for (const SystemValue& row : allSystemValue())
        offer(nameOf(row));
}

void Suggestion::report(SourceLoc loc) {
    if (const Name* meant = closestName(offers_, misspelt_, [](const Name*) { return true; }))
        checker_.report(loc, diag::DidYouMean, meant->text());
}

} // namespace shale::core::hlsl
