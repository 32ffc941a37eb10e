// Parts of values: members, elements and swizzles.
#include "glslang/Sema/Sema.h"

#include <algorithm>

namespace shale::core {
namespace {

void recordUsedLength(Expr* array, int64_t index) {
    const auto length = static_cast<uint32_t>(std::clamp<int64_t>(index, 0, INT32_MAX) + 1);
    uint32_t* used = nullptr;
    if (array->is(ExprKind::Variable))
        used = &array->variable->usedLength;
    else if (array->is(ExprKind::Member))
        used = &array->operand(0)->type->record->members[array->index].usedLength;
    if (used)
        *used = std::max(*used, length);
}

} // namespace

Expr* Sema::makeMember(SourceLoc loc, Expr* base, uint32_t index) {
    if (base->isInvalid())
        return base;
    Member& member = base->type->record->members[index];
    member.isUsed = true;
    Expr* node = makeNode(ExprKind::Member, Op::None, loc, member.type, base);
    node->index = static_cast<uint16_t>(index);
    node->precision = member.qualifiers.precision;
    if (member.qualifiers.has(Qualifier::NonUniform))
        node->flags.add(ExprFlag::NonUniform);
    return simplify(node);
}

Expr* Sema::makeIndex(SourceLoc loc, Expr* base, Expr* index) {
    if (anyInvalid(base, index))
        return makeInvalid();
    if (index->isConstant()) {
        if (base->type->isUnsizedArray())
            recordUsedLength(base, index->constant->asInteger());
    } else if (Variable* root = rootVariable(base); root && !base->type->isVector()) {
        // SPIR-V can index an array or matrix by a variable only through a pointer.
        root->flags.add(VariableFlag::NeedsMemory);
    }
    Expr* node = makeNode(ExprKind::Index, Op::None, loc, base->type->element, base, index);
    node->precision = base->precision;
    return simplify(node);
}

Expr* Sema::makePart(SourceLoc loc, Expr* base, uint32_t index) {
    return base->type->isStruct() ? makeMember(loc, base, index) : makeIndex(loc, base, makeInt(loc, index));
}

Expr* Sema::makeSwizzle(SourceLoc loc, Expr* base, Swizzle swizzle) {
    if (base->isInvalid())
        return base;
    Expr* node = makeNode(ExprKind::Swizzle, Op::None, loc,
                          types.scalarOrVector(base->type->scalar, swizzle.count), base);
    node->swizzle = swizzle;
    node->precision = base->precision;
    return simplify(node);
}

Expr* Sema::makeSlice(SourceLoc loc, Expr* base, uint32_t first, uint32_t count) {
    if (base->isInvalid() ||
        (first == 0 && count == base->type->size && (count > 1 || base->type->isScalar())))
        return base;
    if (count <= 4 && first + count <= UINT8_MAX) {
        Swizzle swizzle{static_cast<uint8_t>(count), {}};
        for (uint32_t i = 0; i < count; ++i)
            swizzle.components[i] = static_cast<uint8_t>(first + i);
        return makeSwizzle(loc, base, swizzle);
    }
    Steps steps(*this, loc);
    Expr* whole = steps.value(base);
    std::vector<Expr*> parts;
    for (uint32_t i = 0; i < count; ++i)
        parts.push_back(makePart(loc, whole, first + i));
    return steps.finish(count == 1 ? parts[0]
                                   : makeComposite(loc, types.vector(base->type->scalar, count), parts));
}

Expr* Sema::makeDereference(SourceLoc loc, Expr* referenceOrBuffer) {
    if (referenceOrBuffer->isInvalid())
        return referenceOrBuffer;
    return makeNode(ExprKind::Unary, Op::Dereference, loc, referenceOrBuffer->type->element,
                    referenceOrBuffer);
}

Expr* Sema::makeLength(SourceLoc loc, Expr* operand, Scalar scalar) {
    const Type* type = operand->type;
    if (type->isInvalid())
        return operand;
    if (Expr* size = type->is(TypeKind::CooperativeVector) ? type->operands[0].value : type->sizeExpr)
        return makeConvert(loc, size, scalar);
    if (!type->isUnsizedArray() && !type->isCooperative())
        return makeInteger(loc, scalar, type->partCount());
    // A cooperative matrix's length depends on its type alone, and the driver knows it when it specializes.
    if (type->isCooperative())
        operand = makeZero(loc, type);
    Expr* node = makeNode(ExprKind::Unary, Op::Length, loc,
                          types.scalar(bitWidth(scalar) == 64 ? Scalar::Uint64 : Scalar::Uint), operand);
    node->precision = Precision::High;
    node->flags.set(ExprFlag::Specializable, type->isCooperative());
    return makeConvert(loc, node, scalar);
}

} // namespace shale::core
