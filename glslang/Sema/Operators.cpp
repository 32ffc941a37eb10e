// Operators and assignment.
#include "glslang/Sema/Sema.h"

#include <algorithm>

namespace shale::core {
namespace {

const Type* binaryResultType(TypeTable& types, Op op, const Type* left, const Type* right) {
    switch (op) {
    case Op::AllEqual:
    case Op::AnyNotEqual:
    case Op::LogicalAnd:
    case Op::LogicalOr: return types.scalar(Scalar::Bool);
    case Op::Comma: return right;
    case Op::CombineSampler: {
        ImageShape shape = left->image;
        shape.isShadow = right->image.isShadow;
        return types.sampledImage(types.image(left->element, left->scalar, shape));
    }
    case Op::Product:
        if (left->isMatrix())
            return right->isMatrix() ? types.matrix(left->scalar, right->columns, left->size) : left->element;
        return right->isMatrix() ? types.vector(left->scalar, right->columns) : types.scalar(left->scalar);
    default: {
        const bool isComparison = familyOf(op) == OpFamily::Order || familyOf(op) == OpFamily::Equality;
        return types.withScalar(left->isScalar() ? right : left, isComparison ? Scalar::Bool : left->scalar);
    }
    }
}

} // namespace

Expr* Sema::makeUnary(SourceLoc loc, Op op, Expr* operand) {
    if (Expr* literal = tryLiteralUnary(*this, loc, op, operand))
        return literal;
    Expr* node = makeNode(ExprKind::Unary, op, loc, operand->type, operand);
    if (op == Op::NonUniform)
        node->flags.add(ExprFlag::NonUniform);
    return simplify(node);
}

Expr* Sema::makeBinary(SourceLoc loc, Op op, Expr* left, Expr* right) {
    if (anyInvalid(left, right) ||
        ((op == Op::AllEqual || op == Op::AnyNotEqual) && !canExpand(context, loc, left->type)))
        return makeInvalid();
    Expr* node = makeNode(ExprKind::Binary, op, loc, binaryResultType(types, op, left->type, right->type),
                          left, right);
    if (op == Op::ShiftLeft || op == Op::ShiftRight || op == Op::CombineSampler)
        node->precision = left->precision;
    else if (op == Op::Comma)
        node->precision = right->precision;
    return simplify(node);
}

Expr* Sema::makeComma(SourceLoc loc, Expr* left, Expr* right) {
    return makeBinary(loc, Op::Comma, left, right);
}

Expr* Sema::makeConditional(SourceLoc loc, Expr* condition, Expr* ifTrue, Expr* ifFalse) {
    return simplify(
        makeNode(ExprKind::Conditional, Op::None, loc, ifTrue->type, std::array{condition, ifTrue, ifFalse}));
}

Expr* Sema::makeSelect(SourceLoc loc, Expr* condition, Expr* ifTrue, Expr* ifFalse) {
    return simplify(
        makeNode(ExprKind::Select, Op::None, loc, ifTrue->type, std::array{condition, ifTrue, ifFalse}));
}

Expr* Sema::makeSequence(SourceLoc loc, Arguments steps) {
    if (steps.size() == 1)
        return steps[0];
    Expr* node = makeNode(ExprKind::Sequence, Op::None, loc,
                          steps.empty() ? types.voidType() : steps.back()->type, steps);
    if (!steps.empty())
        node->precision = steps.back()->precision;
    return node;
}

Expr* Sema::makeWithPrecision(Expr* value, Precision precision) {
    if (value->isConstant())
        return makeConstant(value->loc, value->constant, precision);
    if (value->flags.has(ExprFlag::Specializable))
        return value;
    Expr* node = makeNode(ExprKind::Sequence, Op::None, value->loc, value->type, value);
    node->precision = precision;
    return node;
}

void Sema::markWritten(Expr* target) {
    Expr* root = accessRoot(target);
    if (root->is(ExprKind::Sequence) && root->operandCount != 0)
        markWritten(root->operands().back());
    else if (root->is(ExprKind::Variable) && root->variable->is(VariableFlag::Alias))
        markWritten(root->variable->initializer);
    else if (root->is(ExprKind::Variable))
        root->variable->flags.add({VariableFlag::Written, VariableFlag::NeedsMemory});
}

Expr* Sema::makeAssign(SourceLoc loc, Expr* target, Expr* value) {
    markWritten(target);
    Expr* node = makeNode(ExprKind::Assign, Op::None, loc, target->type, target, value);
    node->flags.add(ExprFlag::HasEffects);
    assert(meetsPreconditions(context, *node));
    node->precision = target->precision;
    return node;
}

Expr* Sema::makeCompoundAssign(SourceLoc loc, Op op, Expr* target, Expr* value, const Type* operandType) {
    if (anyInvalid(target, value))
        return makeInvalid();
    if (!operandType)
        operandType = target->type;
    if (operandType == target->type &&
        binaryResultType(types, op, target->type, value->type) == target->type) {
        markWritten(target);
        Expr* node = makeNode(ExprKind::Assign, op, loc, target->type, target, value);
        node->flags.add(ExprFlag::HasEffects);
        assert(meetsPreconditions(context, *node));
        return node;
    }
    Steps steps(*this, loc);
    Expr* place = steps.place(target);
    Expr* right = steps.value(value);
    Expr* combined = makeBinary(loc, op, makeCast(loc, place, operandType), right);
    return steps.finish(makeAssign(loc, place, makeCast(loc, combined, target->type)));
}

Expr* Sema::makeIncrement(SourceLoc loc, Op op, Expr* target, bool yieldsOldValue) {
    if (target->isInvalid())
        return target;
    Expr* node = makeCompoundAssign(loc, op, target, makeFilled(loc, types.scalar(target->type->scalar), 1));
    node->flags.set(ExprFlag::YieldsOldValue, yieldsOldValue);
    return node;
}

} // namespace shale::core
