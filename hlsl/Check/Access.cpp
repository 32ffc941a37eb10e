// Members, swizzles and subscripts.
#include "hlsl/Check/Access.h"

#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Names.h"
#include "hlsl/Check/Advice.h"
#include "hlsl/Check/Assignments.h"
#include "hlsl/Check/BuiltInTypes.h"
#include "hlsl/Check/Conversions.h"
#include "hlsl/Check/Names.h"
#include "hlsl/Check/Overloads.h"
#include "hlsl/Check/Splits.h"

namespace shale::core::hlsl {

namespace {

constexpr uint8_t CellsPerRow = 4;

// ".xyz" or ".rgb".
std::optional<Swizzle> readSwizzle(std::string_view text, uint32_t size) {
    if (text.size() > 4)
        return std::nullopt;
    const std::string_view letters = text[0] >= 'w' ? "xyzw" : "rgba";
    Swizzle swizzle{0, {}};
    for (const char letter : text) {
        const auto component = static_cast<uint8_t>(std::ranges::find(letters, letter) - letters.begin());
        if (component >= std::min(size, 4U))
            return std::nullopt;
        swizzle.components[swizzle.count++] = component;
    }
    return swizzle;
}

// "._m00_m11", counted from zero, or "._11_22", counted from one.
std::optional<Swizzle> readCells(std::string_view text, const Type* matrix) {
    Swizzle cells{0, {}};
    while (!text.empty()) {
        const bool isFromZero = text.starts_with("_m");
        const size_t length = isFromZero ? 4 : 3;
        if (text[0] != '_' || text.size() < length || cells.count == 4)
            return std::nullopt;
        const auto row = static_cast<uint32_t>(text[length - 2] - (isFromZero ? '0' : '1'));
        const auto column = static_cast<uint32_t>(text[length - 1] - (isFromZero ? '0' : '1'));
        if (row >= matrix->columns || column >= matrix->size)
            return std::nullopt;
        cells.components[cells.count++] = static_cast<uint8_t>(row * CellsPerRow + column);
        text.remove_prefix(length);
    }
    return cells;
}

Expr* reportNoSuchMember(Checker& checker, const Type* type, const NameRef& name) {
    checker.report(name.loc, diag::NoSuchMember, type, name.name);
    if (isUserStruct(type))
        suggestMember(checker, type, name);
    return checker.sema.makeInvalid();
}

Expr* checkSwizzle(Checker& checker, Expr* base, const NameRef& name) {
    std::optional<Swizzle> swizzle = readSwizzle(name.name->text(), base->type->size);
    if (!swizzle)
        return checker.fail(name.loc, diag::BadSwizzle, name.name, base->type);
    const ExprNote* note = checker.notes.on(base);
    if (swizzle->count == 1 && base->type->isScalar())
        return base;
    if (note && note->kind == ExprNote::Kind::Split && note->base && canSplitFurther(*note->split) &&
        !swizzle->hasRepeats())
        return readSplit(checker, name.loc, swizzleOfLeaf(checker, *note->split, *swizzle), note->base);
    if (!note || note->kind != ExprNote::Kind::MatrixSwizzle)
        return checker.sema.makeSwizzle(name.loc, base, *swizzle);
    for (uint8_t& component : swizzle->components)
        component = note->cells.components[component];
    return makeMatrixSwizzle(checker, name.loc, note->base, *swizzle);
}

Expr* checkIndexValue(Checker& checker, Expr* index, const Type* base) {
    const Type* type = index->type;
    if (!type->isPrimitive() || type->components() != 1)
        return checker.fail(index->loc, diag::BadIndex, type);
    index = checker.sema.makeCast(
        index->loc, index, checker.types.scalar(isInteger(type->scalar) ? type->scalar : Scalar::Uint));
    if (!index->isConstant())
        return index;
    const int64_t value = index->constant->asInteger();
    // A buffer's index is unsigned, and one past its end is no error.
    if (value < 0 && base->isUnsizedArray() && !base->holds.has(Holds::Opaque))
        return checker.sema.makeConvert(index->loc, index, Scalar::Uint);
    if (value >= 0 && (base->isUnsizedArray() || base->sizeExpr || value < base->partCount()))
        return index;
    // Macros and templates lead to 'if (COUNT > 2) sum += items[2];' with a COUNT of 2.
    if (checker.site.isRuledOut)
        return checker.sema.makeZero(index->loc, index->type);
    if (!checker.dialect().toleratesOverruns || !base->isArray() || !base->element->isArray())
        return checker.fail(index->loc, diag::IndexOutOfRange, value, base);
    checker.report(index->loc, diag::RowOutOfRange, value, base);
    return checker.sema.makeZero(index->loc, index->type);
}

Expr* checkRow(Checker& checker, SourceLoc loc, Expr* array, const ExprNote& note, Expr* index) {
    Sema& sema = checker.sema;
    index = sema.makeConvert(loc, checkIndexValue(checker, index, note.rows), Scalar::Uint);
    if (note.base)
        index = sema.makeBinary(
            loc, Op::Add, sema.makeBinary(loc, Op::Multiply, note.base, sema.makeUint(loc, note.rows->size)),
            index);
    if (!note.rows->element->isArray() || index->isInvalid())
        return sema.makeIndex(loc, array, index);
    Expr* row = sema.makeVariable(loc, array->variable);
    ExprNote& inner = checker.notes.add(row, ExprNote::Kind::Rows);
    inner.rows = note.rows->element;
    inner.base = index;
    return row;
}

// Rows of a flattened array of resources, gathered into an array of their own.
Expr* gatherRows(Checker& checker, Expr* rows, ExprNote note) {
    Sema& sema = checker.sema;
    const SourceLoc loc = rows->loc;
    Steps steps(sema, loc);
    if (note.base)
        note.base = steps.value(note.base);
    std::vector<Expr*> elements;
    for (uint32_t i = 0; i < note.rows->size; ++i)
        elements.push_back(asValue(checker, checkRow(checker, loc, sema.makeVariable(loc, rows->variable),
                                                     note, sema.makeUint(loc, i))));
    return anyInvalid(elements) ? sema.makeInvalid()
                                : steps.finish(sema.makeComposite(loc, note.rows, elements));
}

} // namespace

Expr* asValue(Checker& checker, Expr* expr) {
    const ExprNote* note = checker.notes.on(expr);
    constexpr uint64_t MostGathered = 1024;
    if (note && note->kind == ExprNote::Kind::Rows && !note->rows->isUnsizedArray() &&
        leafCount(note->rows) <= MostGathered)
        return gatherRows(checker, expr, *note);
    if (note && (note->kind == ExprNote::Kind::Rows || note->kind == ExprNote::Kind::Vertices))
        return checker.fail(expr->loc, diag::MustBeIndexed);
    if (!expr->type->isStruct() || !infoOf(expr->type).viewOf)
        return expr;
    return checker.sema.makeCast(expr->loc, expr, infoOf(expr->type).viewOf);
}

Expr* partOf(Checker& checker, SourceLoc loc, Expr* base, uint32_t index) {
    const ExprNote* note = checker.notes.on(base);
    if (note && note->kind == ExprNote::Kind::Split && !note->split->parts.empty())
        return readSplit(checker, loc, note->split->parts[index], note->base);
    if (note && note->kind == ExprNote::Kind::Split && note->base && canSplitFurther(*note->split))
        return readSplit(checker, loc, partOfLeaf(checker, *note->split, index), note->base);
    if (note && note->kind == ExprNote::Kind::MatrixSwizzle)
        return makeCell(checker, loc, note->base, note->cells.components[index]);
    return base->isInvalid() ? base : checker.sema.makePart(loc, base, index);
}

Expr* makeField(Checker& checker, SourceLoc loc, Expr* object, const Field& field) {
    Expr* member = partOf(checker, loc, object, field.member);
    if (field.kind == Field::Kind::BitField && !member->isInvalid())
        member = makeBitField(checker, loc, member, field);
    return checker.notes.withType(member, field.declaration.type);
}

// Shifting left and then right extends the sign of a signed field.
Expr* makeBitField(Checker& checker, SourceLoc loc, Expr* word, const Field& field) {
    Sema& sema = checker.sema;
    const Scalar declared = field.declaration.type.type->scalar;
    const Scalar scalar = declared == Scalar::Bool ? Scalar::Uint : declared;
    const unsigned unused = bitWidth(scalar) - field.bitWidth;
    Expr* high = sema.makeBinary(loc, Op::ShiftLeft, sema.makeConvert(loc, word, scalar),
                                 sema.makeUint(loc, unused - field.bitOffset));
    Expr* value = sema.makeBinary(loc, Op::ShiftRight, high, sema.makeUint(loc, unused));
    value = sema.makeConvert(loc, value, declared);
    if (!value->isConstant() && !value->isInvalid()) {
        ExprNote& note = checker.notes.add(value, ExprNote::Kind::BitField);
        note.base = word;
        note.field = checker.arena.make<Field>(field);
    }
    return value;
}

Expr* checkMember(Checker& checker, Expr* base, const NameRef& name) {
    const Type* type = base->type;
    if (type->isInvalid())
        return base;
    if (type->isScalarOrVector())
        return checkSwizzle(checker, base, name);
    if (type->isMatrix()) {
        const std::optional<Swizzle> cells = readCells(name.name->text(), type);
        if (const ExprNote* note = checker.notes.on(base); note && note->kind == ExprNote::Kind::Corner)
            base = note->base;
        return cells ? makeMatrixSwizzle(checker, name.loc, base, *cells)
                     : checker.fail(name.loc, diag::BadSwizzle, name.name, type);
    }
    if (type->isArray() && name.name->text() == "Length" && !type->isUnsizedArray())
        return checker.sema.makeLength(name.loc, base, Scalar::Uint);

    if (!isUserStruct(type))
        return reportNoSuchMember(checker, type, name);
    Entity* entity =
        name.qualifier ? name.entity : checker.lookup.findIn(infoOf(type).scope, name.name, Wanted::Anything);
    const bool isField = entity && entity->is(Entity::Kind::Field);
    if (!entity || (isField && distanceToBase(type, entity->owner->record->type) == Unset))
        return reportNoSuchMember(checker, type, name);
    if (isField)
        return makeField(checker, name.loc, upcast(checker, base, *entity->owner),
                         entity->owner->fields[entity->index]);
    Expr* value = checkName(checker, {.name = name.name, .loc = name.loc, .entity = entity});
    return base->hasEffects() ? checker.sema.makeComma(name.loc, base, value) : value;
}

Expr* makeCell(Checker& checker, SourceLoc loc, Expr* matrix, uint8_t cell) {
    return checker.sema.makePart(loc, checker.sema.makePart(loc, matrix, cell / CellsPerRow),
                                 cell % CellsPerRow);
}

Expr* makeMatrixSwizzle(Checker& checker, SourceLoc loc, Expr* matrix, Swizzle cells) {
    Sema& sema = checker.sema;
    const std::span<const uint8_t> used(cells.components, cells.count);
    const uint32_t row = used[0] / CellsPerRow;
    if (std::ranges::all_of(used, [row](uint8_t cell) { return cell / CellsPerRow == row; })) {
        for (uint8_t& cell : cells.components)
            cell %= CellsPerRow;
        return sema.makeSwizzle(loc, sema.makePart(loc, matrix, row), cells);
    }
    Steps steps(sema, loc);
    Expr* source = matrix->is(ExprKind::Variable) ? matrix : steps.value(matrix);
    std::vector<Expr*> parts;
    for (const uint8_t cell : used)
        parts.push_back(makeCell(checker, loc, source, cell));
    Expr* value =
        steps.finish(sema.makeComposite(loc, checker.types.vector(matrix->type->scalar, cells.count), parts));
    if (!value->isConstant() && !value->isInvalid()) {
        ExprNote& note = checker.notes.add(value, ExprNote::Kind::MatrixSwizzle);
        note.base = matrix;
        note.cells = cells;
    }
    return value;
}

Expr* noteCorner(Checker& checker, Expr* corner, Expr* matrix) {
    if (!corner->isConstant() && !corner->isInvalid())
        checker.notes.add(corner, ExprNote::Kind::Corner).base = matrix;
    return corner;
}

Expr* makeBufferData(Checker& checker, SourceLoc loc, Expr* buffer) {
    return checker.sema.makeMember(loc, checker.sema.makeDereference(loc, buffer), 0);
}

Expr* checkSubscript(Checker& checker, SourceLoc loc, Expr* base, Expr* index) {
    Sema& sema = checker.sema;
    if (anyInvalid(base, index))
        return sema.makeInvalid();
    switch (familyOf(base->type)) {
    case Family::Texture:
    case Family::RWTexture:
    case Family::SampledTexture: return checkTexel(checker, loc, base, index, nullptr);
    case Family::StructuredBuffer:
    case Family::RWStructuredBuffer:
        noteAccess(checker, loc, base->type);
        return checker.notes.withType(checkSubscript(checker, loc, makeBufferData(checker, loc, base), index),
                                      infoOf(base->type->element).arguments[0].type);
    case Family::Heap: return indexHeap(checker, loc, base, index);
    default: break;
    }
    const Type* type = base->type;
    if (Expr* call =
            type->isStruct() ? checkOverloadedOperator(checker, loc, "[]", std::array{base, index}) : nullptr)
        return call;
    if (!type->isArray() && !type->isVector() && !type->isMatrix())
        return checker.fail(loc, diag::NotSubscriptable, type);
    const ExprNote* note = checker.notes.on(base);
    if (note && note->kind == ExprNote::Kind::Rows)
        return checkRow(checker, loc, base, *note, index);
    index = checkIndexValue(checker, index, type);
    if (!note || index->isInvalid())
        return sema.makeIndex(loc, base, index);
    if (note->kind == ExprNote::Kind::Vertices)
        return readSplit(checker, loc, *note->split, index);
    if (note->kind == ExprNote::Kind::Corner)
        return sema.makeCast(loc, sema.makeIndex(loc, note->base, index), type->part(0));
    const DeclaredType element = checker.notes.typeOf(base);
    return checker.notes.withType(
        index->isConstant() ? partOf(checker, loc, base, static_cast<uint32_t>(index->constant->asInteger()))
                            : sema.makeIndex(loc, base, index),
        element);
}

bool isTextureSlice(const Expr* base, const Name* member) {
    const Family family = familyOf(base->type);
    const ImageShape& shape = base->type->image;
    if (family != Family::Texture && family != Family::SampledTexture && family != Family::RWTexture)
        return false;
    if (shape.isMultisampled)
        return member->text() == "sample";
    return member->text() == "mips" && family != Family::RWTexture && shape.dim != spv::Dim::Buffer;
}

Expr* checkTexel(Checker& checker, SourceLoc loc, Expr* texture, Expr* position, Expr* slice) {
    const ImageShape& shape = texture->type->image;
    if (shape.dim == spv::Dim::Cube)
        return checker.fail(loc, diag::NotSubscriptable, texture->type);
    noteAccess(checker, loc, texture->type);
    const auto asIntegers = [&](Expr* value, uint32_t count) {
        const bool isUnsigned = value->type->scalar == Scalar::Uint;
        return convert(checker, value,
                       checker.types.scalarOrVector(isUnsigned ? Scalar::Uint : Scalar::Int, count));
    };
    // The slice is written first, and is the later operand.
    Steps steps(checker.sema, loc);
    if (slice && !slice->isConstant() && (slice->hasEffects() || position->hasEffects())) {
        texture = pinPath(checker, texture, steps);
        slice = steps.value(slice);
    }
    TextureAccess access{Op::Texel};
    access[TextureOperand::Image] = texture;
    access[TextureOperand::Coordinate] = asIntegers(position, coordinateCount(shape));
    slice = slice ? asIntegers(slice, 1) : checker.sema.makeInt(loc, 0);
    if (shape.isMultisampled)
        access[TextureOperand::Sample] = slice;
    else if (!shape.isStorage && shape.dim != spv::Dim::Buffer)
        access[TextureOperand::Lod] = slice;
    return steps.finish(checker.sema.makeTexture(loc, access, elementOf(texture->type)));
}

} // namespace shale::core::hlsl
