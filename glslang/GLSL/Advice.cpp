// Words the notes of Advice.h. Nothing here runs for a shader without errors.
#include "glslang/GLSL/Advice.h"

#include "glslang/Support/Catalogue/Names.h"

#include "glslang/Sema/Suggestion.h"
#include <algorithm>

namespace shale::core::glsl {
namespace {

struct Replacement {
    char word[20];
    char instead[44];
    bool isForVulkan = false;
};

constexpr Replacement Replacements[] = {
    {"lerp", "mix"},
    {"frac", "fract"},
    {"saturate", "clamp(x, 0.0, 1.0)"},
    {"rsqrt", "inversesqrt"},
    {"ddx", "dFdx"},
    {"ddy", "dFdy"},
    {"atan2", "atan(y, x)"},
    {"fmod", "mod"},
    {"fabs", "abs"},
    {"mul", "a * b"},
    {"tex2D", "texture"},
    {"float2", "vec2"},
    {"float3", "vec3"},
    {"float4", "vec4"},
    {"int2", "ivec2"},
    {"int3", "ivec3"},
    {"int4", "ivec4"},
    {"uint2", "uvec2"},
    {"uint3", "uvec3"},
    {"uint4", "uvec4"},
    {"float2x2", "mat2"},
    {"float3x3", "mat3"},
    {"float4x4", "mat4"},
    {"texture2D", "texture(sampler, coordinate)", true},
    {"textureCube", "texture(sampler, coordinate)", true},
    {"gl_FragColor", "layout(location = 0) out vec4 color;", true},
    {"gl_FragData", "layout(location = 0) out vec4 color[1];", true},
    {"gl_VertexID", "gl_VertexIndex", true},
    {"gl_InstanceID", "gl_InstanceIndex", true},
};

// The names that a misspelt one may stand for.
class Candidates {
public:
    Candidates(Unit& unit, const Name* misspelt) : unit_(unit), suggestion_(misspelt->text()) {}

    void add(Text name) { suggestion_.offer(name); }
    template <class Row>
    void addAvailable(std::span<const Row> rows) {
        for (const Row& row : rows)
            if (suggestion_.mayBeClose(nameOf(row)) && unit_.has(row.availability))
                add(nameOf(row));
    }
    void addDeclared(Symbol::Kind kind) {
        unit_.context.names.forEach([&](const Name* name) {
            if (name->symbol && name->symbol->kind == kind && name->symbol->loc)
                add(name->text());
        });
    }

    Name* suggest(SourceLoc loc) {
        suggestion_.report(unit_.context.diagnostics, loc);
        return suggestion_.closest().empty() ? nullptr : unit_.intern(suggestion_.closest());
    }

private:
    Unit& unit_;
    Suggestion suggestion_;
};

// The members of a block that has an instance name are reached only through it.
bool suggestInstance(Unit& unit, SourceLoc loc, const Name* member) {
    const auto owner = std::ranges::find_if(unit.module.globals, [&](const Variable* global) {
        return global->name && global->type->isBlock() &&
               unit.types.findMember(global->type->record, member) != Unset;
    });
    if (owner != unit.module.globals.end())
        unit.report(loc, diag::DidYouMean,
                    std::string((*owner)->name->text()).append(".").append(member->text()));
    return owner != unit.module.globals.end();
}

Text functionFor(Op comparison) {
    switch (comparison) {
    case Op::Less: return "lessThan";
    case Op::Greater: return "greaterThan";
    case Op::LessEqual: return "lessThanEqual";
    default: return "greaterThanEqual";
    }
}

} // namespace

void advise(Unit& unit, SourceLoc loc, Text advice) {
    unit.report(loc, diag::Advice, advice);
}

void noteDeclaration(Unit& unit, SourceLoc loc, const Name* name) {
    if (loc)
        unit.report(loc, diag::DeclaredHere, name);
}

void adviseDirectives(Unit& unit, SourceLoc loc, const Remedy& remedy) {
    for (const Directive& directive : remedy) {
        if (directive.extension.empty())
            advise(unit, loc, "make " + quoted(describe(directive)) + " the first line");
        else
            unit.report(loc, diag::AddExtension, directive.extension);
    }
}

bool adviseReplacement(Unit& unit, SourceLoc loc, Text word) {
    const auto row = std::ranges::find_if(Replacements, [&](const Replacement& candidate) {
        return word == candidate.word && (!candidate.isForVulkan || unit.isVulkan());
    });
    if (row == std::end(Replacements))
        return false;
    advise(unit, loc, (row->isForVulkan ? "for Vulkan, use " : "in GLSL, write ") + quoted(row->instead));
    return true;
}

Name* suggestName(Unit& unit, SourceLoc loc, const Name* misspelt, NameKind kind) {
    if (!isWorthSuggesting(unit.context.diagnostics) ||
        (kind == NameKind::Value && suggestInstance(unit, loc, misspelt)))
        return nullptr;
    Candidates candidates(unit, misspelt);
    switch (kind) {
    case NameKind::Value:
        candidates.addDeclared(Symbol::Kind::Variable);
        candidates.addDeclared(Symbol::Kind::BlockMember);
        if (misspelt->text().starts_with("gl")) {
            candidates.addAvailable(allBuiltInVariable());
            candidates.addAvailable(allBuiltInMember());
            candidates.addAvailable(allBuiltInConstant());
        }
        break;
    case NameKind::Function:
        candidates.addDeclared(Symbol::Kind::Functions);
        candidates.addAvailable(functionTables().functions);
        [[fallthrough]];
    case NameKind::Type:
        candidates.addDeclared(Symbol::Kind::Type);
        candidates.addAvailable(allTypeName());
        break;
    case NameKind::Layout: candidates.addAvailable(allLayoutName()); break;
    }
    return candidates.suggest(loc);
}

void suggestMember(Unit& unit, SourceLoc loc, const Name* misspelt, const Struct& record) {
    if (!isWorthSuggesting(unit.context.diagnostics))
        return;
    Candidates candidates(unit, misspelt);
    for (const Member& member : record.members)
        candidates.add(member.name->text());
    if (!candidates.suggest(loc) && record.name)
        noteDeclaration(unit, record.loc, record.name);
}

void suggestExtension(Unit& unit, SourceLoc loc, const Name* misspelt) {
    if (!isWorthSuggesting(unit.context.diagnostics))
        return;
    const AvailabilityTables& tables = unit.environment.tables();
    Candidates candidates(unit, misspelt);
    for (const SwitchRow& row : tables.switches)
        if (row.isExtension)
            candidates.add(tables.textOf(row.name));
    candidates.suggest(loc);
}

void adviseOnOperands(Unit& unit, SourceLoc loc, Op op, const Type* left, const Type* right) {
    if (!left->isPrimitive() || !right->isPrimitive())
        return;
    if (op == Op::Modulo && (isFloat(left->scalar) || isFloat(right->scalar)))
        advise(unit, loc, "for floating-point numbers, write 'mod(a, b)'");
    else if (familyOf(op) == OpFamily::Order && left->isVector())
        advise(unit, loc,
               "to compare vectors, write '" + std::string(functionFor(op)) +
                   "(a, b)', inside 'any' or 'all' for a single answer");
    else if (op == Op::Multiply && left->isMatrix() && right->isVector() && left->columns != right->size)
        advise(unit, loc,
               "this matrix multiplies a vector of " + std::to_string(left->columns) + " components");
    else if (left->scalar != right->scalar && left->scalar != Scalar::Bool && right->scalar != Scalar::Bool &&
             familyOf(op) == OpFamily::Arithmetic &&
             (left->isScalar() || right->isScalar() || left->components() == right->components()))
        advise(unit, loc, "convert one side with a constructor, such as 'float(n)', or write '2.0' for '2'");
}

void adviseOnConversion(Unit& unit, SourceLoc loc, const Type* from, const Type* to) {
    if (from->isPrimitive() && to->isPrimitive() &&
        (from->isScalar() || from->components() >= to->components()))
        advise(unit, loc, "to convert it, write '" + unit.context.diagnostics.spell(to) + "(...)'");
}

void adviseOnCondition(Unit& unit, SourceLoc loc, const Type* type) {
    if (type->isScalar())
        advise(unit, loc,
               isFloat(type->scalar) ? "compare it, as in 'x != 0.0'" : "compare it, as in 'x != 0'");
    else if (type->isVector() && type->scalar == Scalar::Bool)
        advise(unit, loc, "write 'any(...)' or 'all(...)'");
}

} // namespace shale::core::glsl
