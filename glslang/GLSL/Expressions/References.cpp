// Conversions of buffer references and arithmetic on them (GL_EXT_buffer_reference and its companions).
#include "glslang/AST/Layout.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/Support/Catalogue/Expressions.h"

namespace shale::core::glsl {
namespace {

// An address that was made from a constant gives that constant back.
Expr* castAddress(Unit& unit, SourceLoc loc, Expr* value, const Type* to) {
    Expr* source = value;
    while (source->type->is(TypeKind::Reference)) {
        if (source->op == Op::Convert)
            source = source->operand(0);
        else if (source->is(ExprKind::Conditional) && source->operand(0)->isConstant())
            source = source->operand(source->operand(0)->constant->asBool() ? 1 : 2);
        else
            break;
    }
    return source->isConstant() && source->type == to ? source : unit.sema.makeCast(loc, value, to);
}

// The block's size, rounded up to the reference's alignment; 0 if it has none.
int64_t strideOf(Unit& unit, const Type* reference) {
    const Struct& block = *reference->element->record;
    if (block.members.empty() || reference->element->holds.has(Holds::UnsizedArray))
        return 0;
    const auto alignment = static_cast<uint64_t>(block.qualifiers.align);
    const uint64_t size = LayoutCalculator(unit.arena).unpaddedSize(block, LayoutRules::of(block));
    return static_cast<int64_t>((size + alignment - 1) / alignment * alignment);
}

} // namespace

Expr* tryReferenceArithmetic(Unit& unit, SourceLoc loc, Op op, Expr* left, Expr* right) {
    const auto isOffset = [](const Expr* expr) {
        return expr->type->isScalar() && isInteger(expr->type->scalar);
    };
    const auto isReference = [](const Expr* expr) { return expr->type->is(TypeKind::Reference); };
    const bool isDifference = op == Op::Subtract && isReference(left) && right->type == left->type;
    const bool movesLeft = (op == Op::Add || op == Op::Subtract) && isReference(left) && isOffset(right);
    if (!isDifference && !movesLeft && !(op == Op::Add && isOffset(left) && isReference(right)))
        return nullptr;
    Sema& sema = unit.sema;
    const Type* reference = isReference(left) ? left->type : right->type;
    if (!unit.require(loc, When::ReferenceMath, "arithmetic on a reference"))
        return sema.makeInvalid();
    const int64_t stride = strideOf(unit, reference);
    if (stride == 0)
        return unit.fail(loc, diag::ReferenceWithoutSize, reference);

    const Scalar scalar = isDifference ? Scalar::Int64 : Scalar::Uint64;
    Expr* scale = sema.makeInteger(loc, scalar, stride);
    const auto inBytes = [&](Expr* operand) {
        if (isReference(operand))
            return sema.makeConvert(loc, castAddress(unit, loc, operand, unit.types.scalar(Scalar::Uint64)),
                                    scalar);
        return sema.makeBinary(loc, Op::Multiply, sema.makeConvert(loc, operand, scalar), scale);
    };
    Expr* bytes = sema.makeBinary(loc, op, inBytes(left), inBytes(right));
    return isDifference ? sema.makeBinary(loc, Op::Divide, bytes, scale)
                        : sema.makeCast(loc, bytes, reference);
}

Expr* tryReferenceConversion(Unit& unit, SourceLoc loc, Expr* value, const Type* to) {
    const Type* other = to->is(TypeKind::Reference) ? value->type : to;
    if (other == unit.types.vector(Scalar::Uint, 2))
        unit.require(loc, When::ReferenceFromUvec2, "converting between a reference and 'uvec2'");
    else if (!other->is(TypeKind::Reference) && !other->isScalarOf(Scalar::Uint64))
        return nullptr;
    return castAddress(unit, loc, value, to);
}

} // namespace shale::core::glsl
