// Structs with their bases and bit fields, and enums.
#include "hlsl/Check/Structs.h"

#include "glslang/Support/Catalogue/Types.h"
#include "glslang/Support/Limits.h"
#include "hlsl/Check/Attributes.h"
#include "hlsl/Check/BuiltInTypes.h"
#include "hlsl/Check/Counters.h"
#include "hlsl/Check/Literals.h"
#include "hlsl/Check/Names.h"

namespace shale::core::hlsl {

namespace {

void addField(Checker& checker, StructInfo& record, const Declaration& declaration, Field::Kind kind) {
    ArenaVector<Member>& members = record.record->members;
    attachRequirements(checker, record.record->type, declaration.attributes);
    inheritRequirements(checker, record.record->type, declaration.type.type);
    record.fields.push(checker.arena, {.kind = kind, .member = members.size(), .declaration = declaration});
    members.push(checker.arena, {declaration.name, declaration.type.type, declaration.loc, false, 0,
                                 memberQualifiers(checker, declaration)});
}

// As in C, a bit field joins the one before it if their types are the same size and it still fits.
void addBitField(Checker& checker, StructInfo& record, const Declaration& declaration, uint32_t width) {
    const Type* type = declaration.type.type;
    Field field{Field::Kind::BitField, 0, static_cast<uint8_t>(width), 0, declaration};
    const Field* last = record.fields.empty() ? nullptr : &record.fields.back();
    if (!std::exchange(record.isWordClosed, false) && last && last->kind == Field::Kind::BitField &&
        last->bitOffset + last->bitWidth + width <= bitWidth(type->scalar) &&
        bitWidth(last->declaration.type.type->scalar) == bitWidth(type->scalar)) {
        field.member = last->member;
        field.bitOffset = static_cast<uint8_t>(last->bitOffset + last->bitWidth);
        record.fields.push(checker.arena, field);
        return;
    }
    addField(checker, record, declaration, Field::Kind::BitField);
    record.fields.back().bitWidth = field.bitWidth;
    Member& word = record.record->members.back();
    word.name = word.name ? word.name : checker.intern("@padding");
    if (type->scalar == Scalar::Bool)
        word.type = checker.types.scalar(Scalar::Uint);
}

} // namespace

StructInfo* newStruct(Checker& checker, Name* name, SourceLoc loc) {
    StructInfo* info = checker.arena.make<StructInfo>();
    info->record = checker.types.declareStruct(name, loc);
    info->record->hlslInfo = info;
    info->scope = checker.lookup.newScope(Scope::Kind::Struct, name, checker.site.scope);
    info->scope->record = info;
    return info;
}

const Type* typeStandingFor(Checker& checker, Template& pattern) {
    if (!pattern.asArgument) {
        StructInfo* standIn = newStruct(checker, pattern.name, pattern.loc);
        standIn->pattern = &pattern;
        pattern.asArgument = standIn->record->type;
    }
    return pattern.asArgument;
}

void completeType(Checker& checker, const Type* type) {
    type = type->withoutArrays();
    if (type->isStruct() && !infoOf(type).isBegun && infoOf(type).instance && checker.replayer)
        checker.replayer->completeStruct(*infoOf(type).instance);
}

StructInfo* declareStruct(Checker& checker, Name* name, SourceLoc loc, bool isDefinition) {
    const Entity* known = name ? checker.lookup.findInnermost(name) : nullptr;
    if (known && known->is(Entity::Kind::Type) && isUserStruct(known->type.type)) {
        StructInfo& info = infoOf(known->type.type);
        if (!isDefinition || !std::exchange(info.isBegun, true))
            return &info;
    }
    Entity* entity = declareName(checker, name, Entity::Kind::Type, loc);
    StructInfo* info = newStruct(checker, name, loc);
    info->isBegun = isDefinition;
    entity->type.type = info->record->type;
    if (name)
        checker.lookup.bindIn(info->scope, name, entity);
    return info;
}

// The base is the first member, as DXC lays it out.
void addBase(Checker& checker, StructInfo& record, const DeclaredType& base, SourceLoc loc) {
    if (base.type->isInvalid())
        return;
    completeType(checker, base.type);
    if (!isUserStruct(base.type) || !infoOf(base.type).isComplete)
        return checker.report(loc, diag::BadBase, base.type);
    const StructInfo& info = infoOf(base.type);
    if (info.isInterface)
        return;
    if (!record.fields.empty())
        return checker.report(loc, diag::SeveralBases);
    checker.lookup.addImport(record.scope, info.scope);
    addField(checker, record, {.name = info.record->name, .loc = loc, .type = base}, Field::Kind::Base);
}

bool checkObjectHasSize(Checker& checker, const Declaration& declaration) {
    const Type* element = declaration.type.type->withoutArrays();
    completeType(checker, element);
    if (element->isVoid() || (element->isStruct() && !infoOf(element).isComplete)) {
        checker.report(declaration.loc, diag::IncompleteType, element);
        return false;
    }
    return !element->isInvalid();
}

Qualifiers memberQualifiers(Checker& checker, const Declaration& declaration) {
    Qualifiers qualifiers{.precision = declaration.type.precision};
    if (declaration.type.type->withoutArrays()->isMatrix())
        qualifiers.matrixOrder = declaration.type.order;
    qualifiers.flags.set(Qualifier::Precise, declaration.has(Modifier::Precise));
    qualifiers.decorations = decorationsOf(checker, declaration.attributes);
    qualifiers.offset = declaration.packOffset;
    if (const KnownAttribute* offset = findAttribute(declaration.attributes, AttributeKind::Offset))
        qualifiers.offset = offset->integer(0);
    for (const Decoration* entry = qualifiers.decorations; entry; entry = entry->next)
        if (entry->decoration == spv::Decoration::Offset && entry->operands.size() == 1 &&
            entry->operands[0]->isConstant() && isInteger(entry->operands[0]->type->scalar))
            qualifiers.offset = static_cast<int32_t>(entry->operands[0]->constant->asInteger());
    return qualifiers;
}

void declareField(Checker& checker, StructInfo& record, Declaration declaration) {
    const Type*& type = declaration.type.type;
    if (!checkObjectHasSize(checker, declaration))
        type = checker.types.invalid();
    else if (type->isUnsizedArray() || type->is(TypeKind::String))
        type = checker.fail(declaration.loc, diag::BadMemberType, type)->type;
    if (record.record->members.size() >= limits::StructMembers)
        return checker.report(declaration.loc, diag::TooManyMembers, limits::StructMembers);

    int64_t width = 0;
    const bool isPadding = declaration.bitWidth && !declaration.name;
    if (declaration.bitWidth && !type->isInvalid()) {
        width = checkIntegerConstant(checker, declaration.bitWidth, "a bit field's width").value_or(1);
        if (!type->isScalar() || isFloat(type->scalar) || width < (isPadding ? 0 : 1) ||
            width > bitWidth(type->scalar)) {
            checker.report(declaration.loc, diag::BadBitField);
            width = 0;
        }
    }
    if (isPadding && width == 0) {
        record.isWordClosed = true;
        return;
    }
    Entity* entity = declareName(checker, declaration.name, Entity::Kind::Field, declaration.loc);
    entity->owner = &record;
    entity->index = record.fields.size();
    entity->type = declaration.type;
    if (width != 0)
        return addBitField(checker, record, declaration, static_cast<uint32_t>(width));
    addField(checker, record, declaration, Field::Kind::Plain);
    if (hasCounter(type))
        addField(checker, record,
                 {.name = counterName(checker, declaration.name),
                  .loc = declaration.loc,
                  .type = {counterTypeFor(checker, type)}},
                 Field::Kind::Counter);
}

void finishStruct(Checker& checker, StructInfo& record) {
    record.isComplete = true;
    const Type* type = checker.types.finishStruct(record.record);
    if (checker.sema.checkTypeLimits(record.record->loc, type)->isInvalid()) {
        // Nothing may walk into a type that is over the limits.
        for (Member& member : record.record->members)
            member.type = checker.types.invalid();
        for (Field& field : record.fields)
            field.declaration.type.type = checker.types.invalid();
        checker.types.finishStruct(record.record);
    }
    for (const Field& field : record.fields) {
        const Type* element = field.declaration.type.type->withoutArrays();
        record.isIrregular |= field.kind == Field::Kind::BitField || field.kind == Field::Kind::Counter ||
                              (element->isStruct() && infoOf(element).isIrregular);
        if (field.hasValue())
            record.leafCount += leafCount(field.declaration.type.type);
    }
    for (const Member& member : record.record->members) {
        record.partsInAll = std::min(record.partsInAll + partsInAll(member.type), limits::TypeScalars);
        record.packedAlignment = std::max(record.packedAlignment, packedAlignment(member.type));
        record.packedSize = packedOffset(record.packedSize, member.type) + packedSize(member.type);
    }
    record.packedSize = packedOffset(record.packedSize, type);
    record.hasExplicitLayout = hasExplicitLayout(*record.record);
    finishPointersTo(checker, record);
}

DeclaredType declareEnum(Checker& checker, Name* name, SourceLoc loc, const DeclaredType& underlying) {
    DeclaredType type{underlying.type, checker.lookup.newScope(Scope::Kind::Enum, name, checker.site.scope)};
    if (!type.type->isScalar() || isFloat(type.type->scalar)) {
        if (!type.type->isInvalid())
            checker.report(loc, diag::BadEnumType, type.type);
        type.type = checker.types.scalar(Scalar::Int);
    }
    declareName(checker, name, Entity::Kind::Type, loc)->type = type;
    return type;
}

int64_t declareEnumerator(Checker& checker, const DeclaredType& type, bool isScoped, const Token& name,
                          Expr* value, int64_t implied) {
    const int64_t number =
        value ? checkIntegerConstant(checker, value, "an enumerator").value_or(implied) : implied;
    Entity* entity = nullptr;
    if (isScoped) {
        const ScopedValue inside(checker.site,
                                 checker.lookup.siteIn(type.enumeration, checker.site.instance));
        entity = declareName(checker, name.name, Entity::Kind::Constant, name.loc);
    } else {
        entity = declareName(checker, name.name, Entity::Kind::Constant, name.loc);
        checker.lookup.bindIn(type.enumeration, name.name, entity);
    }
    entity->type = type;
    entity->constant =
        checker.sema.makeCast(name.loc, checker.sema.makeInteger(name.loc, Scalar::Int64, number), type.type);
    return number;
}

} // namespace shale::core::hlsl
