// Structs with their bases and bit fields, and enums.
#include "glslang/Support/Catalogue/Types.h"
#include "glslang/Support/Limits.h"
#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

StructInfo* Checker::newStruct(Name* name, SourceLoc loc) {
    StructInfo* info = arena.make<StructInfo>();
    info->record = types.declareStruct(name, loc);
    info->record->frontEnd = info;
    info->scope = lookup.newScope(Scope::Kind::Struct, name, place.scope);
    info->scope->record = info;
    return info;
}

const Type* Checker::typeStandingFor(Template& pattern) {
    if (!pattern.asArgument) {
        StructInfo* standIn = newStruct(pattern.name, pattern.loc);
        standIn->pattern = &pattern;
        pattern.asArgument = standIn->record->type;
    }
    return pattern.asArgument;
}

StructInfo* Checker::declareStruct(Name* name, SourceLoc loc, bool isDefinition) {
    const Entity* known = name ? lookup.findInnermost(name) : nullptr;
    if (known && known->is(Entity::Kind::Type) && isUserStruct(known->type.type)) {
        StructInfo& info = infoOf(known->type.type);
        if (!isDefinition || !std::exchange(info.isBegun, true))
            return &info;
    }
    Entity* entity = declare(name, Entity::Kind::Type, loc);
    const TemplateArguments arguments = entity->pattern ? place.instance->arguments : TemplateArguments();
    StructInfo* info = newStruct(entity->pattern ? intern(spellTemplateId(name, arguments)) : name, loc);
    info->arguments = arguments;
    info->isBegun = isDefinition;
    entity->type.type = info->record->type;
    if (name)
        lookup.bindIn(info->scope, name, entity);
    return info;
}

// The base is the first member, as DXC lays it out.
void Checker::addBase(StructInfo& record, const DeclaredType& base, SourceLoc loc) {
    if (base.type->isInvalid())
        return;
    if (!isUserStruct(base.type) || !infoOf(base.type).isComplete)
        return report(loc, diag::BadBase, base.type);
    const StructInfo& info = infoOf(base.type);
    if (info.isInterface)
        return;
    if (!record.fields.empty())
        return report(loc, diag::SeveralBases);
    record.scope->imports.push(arena, info.scope);
    addField(record, {.name = info.record->name, .loc = loc, .type = base}, Field::Kind::Base);
}

bool Checker::checkObjectHasSize(const Declaration& declaration) {
    const Type* element = declaration.type.type->withoutArrays();
    if (element->isVoid() || (element->isStruct() && !infoOf(element).isComplete)) {
        report(declaration.loc, diag::IncompleteType, element);
        return false;
    }
    return !element->isInvalid();
}

Qualifiers Checker::memberQualifiers(const Declaration& declaration) {
    Qualifiers qualifiers{.precision = declaration.type.precision};
    if (declaration.type.type->withoutArrays()->isMatrix())
        qualifiers.matrixOrder = declaration.type.order;
    qualifiers.flags.set(Qualifier::Precise, declaration.has(Modifier::Precise));
    qualifiers.decorations = qualifiersOf(declaration).decorations;
    qualifiers.offset = declaration.packOffset;
    if (const KnownAttribute* offset = findAttribute(declaration.attributes, AttributeKind::Offset))
        qualifiers.offset = offset->integer(0);
    return qualifiers;
}

void Checker::addField(StructInfo& record, const Declaration& declaration, Field::Kind kind) {
    ArenaVector<Member>& members = record.record->members;
    record.fields.push(arena, {.kind = kind, .member = members.size(), .declaration = declaration});
    members.push(arena, {declaration.name, declaration.type.type, declaration.loc, false, 0,
                         memberQualifiers(declaration)});
}

// As in C, a bit field joins the one before it if their types are the same size and it still fits.
void Checker::addBitField(StructInfo& record, const Declaration& declaration, uint32_t width) {
    const Type* type = declaration.type.type;
    Field field{Field::Kind::BitField, 0, static_cast<uint8_t>(width), 0, declaration};
    const Field* last = record.fields.empty() ? nullptr : &record.fields.back();
    if (last && last->kind == Field::Kind::BitField &&
        last->bitOffset + last->bitWidth + width <= bitWidth(type->scalar) &&
        bitWidth(last->declaration.type.type->scalar) == bitWidth(type->scalar)) {
        field.member = last->member;
        field.bitOffset = static_cast<uint8_t>(last->bitOffset + last->bitWidth);
        record.fields.push(arena, field);
        return;
    }
    addField(record, declaration, Field::Kind::BitField);
    record.fields.back().bitWidth = field.bitWidth;
}

void Checker::declareField(StructInfo& record, Declaration declaration) {
    const Type*& type = declaration.type.type;
    if (!checkObjectHasSize(declaration))
        type = types.invalid();
    else if (type->isUnsizedArray() || type->is(TypeKind::String))
        type = fail(declaration.loc, diag::BadMemberType, type)->type;
    if (record.record->members.size() >= limits::StructMembers)
        return report(declaration.loc, diag::TooManyMembers, limits::StructMembers);

    int64_t width = 0;
    if (declaration.bitWidth && !type->isInvalid()) {
        width = checkIntegerConstant(declaration.bitWidth, "a bit field's width").value_or(1);
        if (!type->isScalar() || !isInteger(type->scalar) || width < 1 || width > bitWidth(type->scalar)) {
            report(declaration.loc, diag::BadBitField);
            width = 0;
        }
    }
    Entity* entity = declare(declaration.name, Entity::Kind::Field, declaration.loc);
    entity->owner = &record;
    entity->index = record.fields.size();
    entity->type = declaration.type;
    if (width != 0)
        return addBitField(record, declaration, static_cast<uint32_t>(width));
    addField(record, declaration, Field::Kind::Plain);
    if (hasCounter(type))
        addField(
            record,
            {.name = counterName(declaration.name), .loc = declaration.loc, .type = {counterTypeFor(type)}},
            Field::Kind::Counter);
}

void Checker::finishStruct(StructInfo& record) {
    record.isComplete = true;
    const Type* type = types.finishStruct(record.record);
    if (sema.checkTypeLimits(record.record->loc, type)->isInvalid()) {
        // Nothing may walk into a type that is over the limits.
        for (Member& member : record.record->members)
            member.type = types.invalid();
        for (Field& field : record.fields)
            field.declaration.type.type = types.invalid();
        types.finishStruct(record.record);
    }
    for (const Field& field : record.fields) {
        const Type* element = field.declaration.type.type->withoutArrays();
        record.isIrregular |= field.kind == Field::Kind::BitField || field.kind == Field::Kind::Counter ||
                              (element->isStruct() && infoOf(element).isIrregular);
        if (field.kind != Field::Kind::Counter)
            record.leafCount += leafCount(field.declaration.type.type);
    }
    for (const Member& member : record.record->members) {
        record.partsInAll = std::min(record.partsInAll + partsInAll(member.type), limits::TypeScalars);
        record.packedAlignment = std::max(record.packedAlignment, packedAlignment(member.type));
        record.packedSize = packedOffset(record.packedSize, member.type) + packedSize(member.type);
    }
    record.packedSize = packedOffset(record.packedSize, type);
    record.hasExplicitLayout = hasExplicitLayout(*record.record);
    finishPointersTo(record);
}

DeclaredType Checker::declareEnum(Name* name, SourceLoc loc, const DeclaredType& underlying) {
    DeclaredType type{underlying.type, lookup.newScope(Scope::Kind::Enum, name, place.scope)};
    if (!type.type->isScalar() || isFloat(type.type->scalar)) {
        if (!type.type->isInvalid())
            report(loc, diag::BadEnumType, type.type);
        type.type = types.scalar(Scalar::Int);
    }
    declare(name, Entity::Kind::Type, loc)->type = type;
    return type;
}

int64_t Checker::declareEnumerator(const DeclaredType& type, bool isScoped, const Token& name, Expr* value,
                                   int64_t implied) {
    const int64_t number = value ? checkIntegerConstant(value, "an enumerator").value_or(implied) : implied;
    Entity* entity = nullptr;
    if (isScoped) {
        const ScopedValue inside(place, lookup.placeIn(type.enumeration, place.instance));
        entity = declare(name.name, Entity::Kind::Constant, name.loc);
    } else {
        entity = declare(name.name, Entity::Kind::Constant, name.loc);
        lookup.bindIn(type.enumeration, name.name, entity);
    }
    entity->type = type;
    entity->constant = sema.makeCast(name.loc, sema.makeInteger(name.loc, Scalar::Int64, number), type.type);
    return number;
}

} // namespace shale::core::hlsl
