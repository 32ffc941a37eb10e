// Built-in types, arrays and structs (GLSL 4.60, sections 4.1.8 and 4.1.9).
#include "glslang/Support/Catalogue/Types.h"
#include "glslang/GLSL/Advice.h"
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/GLSL/Index/Recording.h"
#include "glslang/GLSL/Statements/Statements.h"
#include "glslang/Support/Catalogue/Names.h"
#include "glslang/Support/Limits.h"

namespace shale::core::glsl {
namespace {

const Type* withSize(Unit& unit, const Type* element, Expr* size) {
    if (!size)
        return unit.types.array(element, Type::Unsized);
    const bool isInt = size->type->isScalar() && isInteger(size->type->scalar);
    const Constant* value = isInt ? unit.sema.defaultValue(size) : nullptr;
    // The default value of a specialized size is only a stand-in.
    if (isInt && size->flags.has(ExprFlag::Specializable))
        return unit.types.array(element,
                                value && value->asInteger() > 0 && value->asInteger() <= INT32_MAX
                                    ? static_cast<uint32_t>(value->asInteger())
                                    : 1,
                                size);
    if (value && value->asInteger() > 0 && value->asInteger() <= INT32_MAX)
        return unit.types.array(element, static_cast<uint32_t>(value->asInteger()));
    if (!size->isInvalid())
        unit.report(size->loc, diag::BadArraySize);
    return unit.types.invalid();
}

} // namespace

const Type* typeFromRecipe(Unit& unit, const TypeRecipe& recipe) {
    TypeTable& types = unit.types;
    switch (recipe.kind) {
    case TypeKind::Scalar: return types.scalar(recipe.scalar);
    case TypeKind::Vector: return types.vector(recipe.scalar, recipe.rows);
    case TypeKind::Matrix: return types.matrix(recipe.scalar, recipe.columns, recipe.rows);
    case TypeKind::Sampler: return types.sampler((recipe.traits & Shadow) != 0);
    case TypeKind::Image:
    case TypeKind::SampledImage: {
        const ImageShape shape{.dim = recipe.dim,
                               .isArrayed = (recipe.traits & Arrayed) != 0,
                               .isMultisampled = (recipe.traits & Multisampled) != 0,
                               .isShadow = (recipe.traits & Shadow) != 0,
                               .isStorage = (recipe.traits & Writable) != 0,
                               .flavour = recipe.flavour};
        const Type* image = types.image(types.vector(recipe.scalar, 4), recipe.scalar, shape);
        return recipe.kind == TypeKind::Image ? image : types.sampledImage(image);
    }
    default: return types.simple(recipe.kind);
    }
}

// The word may have been read ahead, in a scope that has ended since.
const Type* checkTypeName(Unit& unit, SourceLoc loc, const Name* name) {
    ifIndexing(unit, recordName, loc, name);
    const Symbol* symbol = name->symbol;
    return symbol && symbol->kind == Symbol::Kind::Type ? symbol->type
                                                        : unit.fail(loc, diag::UnknownType, name)->type;
}

void reportUnknownType(Unit& unit, SourceLoc loc, Name* name) {
    unit.report(loc, diag::UnknownType, name);
    if (adviseReplacement(unit, loc, name->text()) || suggestName(unit, loc, name, NameKind::Type))
        unit.scopes.declareOuter(Scopes::GlobalDepth, name, Symbol::Kind::Type, {})->type =
            unit.types.invalid();
}

const Type* checkArrayType(Unit& unit, SourceLoc loc, const Type* element, const ArraySizes& sizes) {
    if (sizes.empty() || element->isInvalid())
        return element;
    if (element->isVoid())
        return unit.fail(loc, diag::ArrayOfVoid)->type;
    if (sizes.size() > 1 || element->isArray())
        unit.require(loc, When::ArraysOfArrays, "an array of arrays");
    const Type* type = element;
    for (uint32_t i = sizes.size(); i-- > 0 && !type->isInvalid();)
        type = unit.sema.checkTypeLimits(loc, withSize(unit, type, sizes[i]));
    return type;
}

const Type* checkArrayTypeName(Unit& unit, SourceLoc loc, const Type* element, const ArraySizes& sizes) {
    // ESSL 1.00 has the notation, though it has no array constructors.
    if (!unit.isEs())
        unit.require(loc, When::ArrayValues, "an array size after a type");
    return checkArrayType(unit, loc, element, sizes);
}

bool checkSizesAreGiven(Unit& unit, SourceLoc loc, const Name* name, const Type* type, bool outerMayBeOpen) {
    for (const Type* level = type; level->isArray(); level = level->element) {
        if (level->isUnsizedArray() && !(level == type && outerMayBeOpen)) {
            unit.report(loc, diag::ArrayNeedsSize, name);
            return false;
        }
    }
    return true;
}

MemberList* beginMembers(Unit& unit, SourceLoc loc, Name* name, Specifiers* block) {
    const bool isNested = !unit.frames.empty() && unit.frames.back().kind == Frame::Kind::Members;
    // Only GLSL 1.10 lets one struct be defined in another.
    if (isNested && unit.version() != 110)
        unit.report(loc, diag::NestedStruct);
    if (block && block->findLayout(LayoutKind::BufferReference))
        declareReference(unit, loc, name);
    enterFrame(unit, loc, Frame::Kind::Members, false);
    return unit.arena.make<MemberList>(loc, name, block);
}

MemberList* addMember(Unit& unit, MemberList* list, Specifiers* specifiers, const Declarator& declarator) {
    list->members.push(unit.arena, {specifiers, declarator});
    return list;
}

Member& checkMember(Unit& unit, Struct& record, const MemberDeclaration& declaration) {
    const Specifiers& specifiers = *declaration.specifiers;
    const auto& [loc, name, sizes] = declaration.declarator;
    Member member{.name = name, .type = checkArrayType(unit, loc, specifiers.type, sizes), .loc = loc};
    if (member.type->isVoid())
        member.type = unit.fail(loc, diag::VoidMember, name)->type;
    if (!record.qualifiers.has(Qualifier::Predeclared))
        checkReservedName(unit, loc, name, record.isBlock ? Underscores::Reported : Underscores::Overlooked);
    member.qualifiers = specifiers.qualifiers;
    member.qualifiers.precision = checkPrecision(unit, loc, member.type, specifiers.qualifiers.precision);
    forbidQualifiers(unit, loc, member.qualifiers, ParameterQualifiers | Qualifier::NonUniform, "a member");
    record.members.push(unit.arena, member);
    return record.members.back();
}

const Type* finishMembers(Unit& unit, Struct& record) {
    const Type* type = unit.types.finishStruct(&record);
    ifIndexing(unit, recordMembers, record);
    for (uint32_t i = 0; i < record.members.size(); ++i) {
        const Member& member = record.members[i];
        if (const auto first = static_cast<uint32_t>(unit.types.findMember(&record, member.name));
            first != i) {
            unit.report(member.loc, diag::RepeatedMember, member.name);
            noteDeclaration(unit, record.members[first].loc, member.name);
        }
    }
    if (record.members.empty())
        return unit.fail(record.loc, diag::NoMembers)->type;
    return unit.sema.checkTypeLimits(record.loc, type);
}

const Type* checkStruct(Unit& unit, const MemberList& head, const MemberList& body) {
    leaveFrame(unit);
    Struct* record = unit.types.declareStruct(head.name, head.loc);
    for (const MemberDeclaration& declaration : body.members) {
        Member& member = checkMember(unit, *record, declaration);
        dropHarmlessLayouts(unit, *declaration.specifiers, member.qualifiers, "a member of a struct");
        forbidGlobalQualifiers(unit, *declaration.specifiers, "a member of a struct");
        if (!unit.has(When::Bindless) || !member.type->withoutArrays()->is(TypeKind::Image))
            forbidQualifiers(unit, member.loc, member.qualifiers, MemoryQualifiers, "a member of a struct");
        checkSizesAreGiven(unit, member.loc, member.name, member.type, false);
    }
    const Type* type = finishMembers(unit, *record);
    if (head.name && checkNewName(unit, head.loc, head.name, Underscores::Overlooked))
        unit.scopes.declare(head.name, Symbol::Kind::Type, head.loc)->type = type;
    return type;
}

} // namespace shale::core::glsl
