// Unary, binary and conditional operators. All of them work per component, on matrices too.
#include "glslang/Support/Catalogue/Expressions.h"
#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

namespace {

Op operationOf(TokenKind symbol) {
    switch (symbol) {
    case TokenKind::Plus: return Op::Add;
    case TokenKind::Minus: return Op::Subtract;
    case TokenKind::Star: return Op::Multiply;
    case TokenKind::Slash: return Op::Divide;
    case TokenKind::Percent: return Op::Remainder;
    case TokenKind::ShiftLeft: return Op::ShiftLeft;
    case TokenKind::ShiftRight: return Op::ShiftRight;
    case TokenKind::Amp: return Op::BitAnd;
    case TokenKind::Pipe: return Op::BitOr;
    case TokenKind::Caret: return Op::BitXor;
    case TokenKind::Less: return Op::Less;
    case TokenKind::Greater: return Op::Greater;
    case TokenKind::LessEqual: return Op::LessEqual;
    case TokenKind::GreaterEqual: return Op::GreaterEqual;
    case TokenKind::EqualEqual: return Op::Equal;
    case TokenKind::BangEqual: return Op::NotEqual;
    case TokenKind::AmpAmp: return Op::LogicalAnd;
    default: return Op::LogicalOr;
    }
}

Scalar promoted(Scalar scalar) {
    return scalar == Scalar::Bool ? Scalar::Int : scalar;
}

// The scalar type that an operator computes in, or None if it does not take these.
Scalar operandScalar(Op op, Scalar left, Scalar right) {
    const Scalar common = commonScalar(left, right);
    switch (op) {
    case Op::LogicalAnd:
    case Op::LogicalOr: return Scalar::Bool;
    case Op::Equal:
    case Op::NotEqual: return common;
    case Op::ShiftLeft:
    case Op::ShiftRight: return isFloat(common) ? Scalar::None : promoted(left);
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor: return isFloat(common) ? Scalar::None : common;
    default: return promoted(common);
    }
}

} // namespace

Expr* Checker::checkUnary(SourceLoc loc, TokenKind symbol, Expr* operand) {
    const Type* type = operand->type;
    if (type->isInvalid())
        return operand;
    if (Expr* call = checkOverloadedOperator(loc, punctuationSpelling(symbol), {&operand, 1}))
        return call;
    if (!type->isPrimitive() || (symbol == TokenKind::Tilde && isFloat(type->scalar)))
        return fail(loc, diag::BadOperand, punctuationSpelling(symbol), type);
    if (symbol == TokenKind::Bang)
        return sema.makeUnary(loc, Op::LogicalNot, sema.makeConvert(loc, operand, Scalar::Bool));
    Expr* number = sema.makeConvert(loc, operand, promoted(type->scalar));
    if (symbol == TokenKind::Plus)
        return number;
    // Where literals do not adapt, '~' works in the 32 bits of the literal's type.
    if (symbol == TokenKind::Tilde && number->isLiteral() && !dialect().literalsAdapt)
        number = sema.makeConstant(number->loc, number->constant);
    return sema.makeUnary(loc, symbol == TokenKind::Minus ? Op::Negate : Op::BitNot, number);
}

std::optional<Checker::Operation> Checker::resolveOperation(SourceLoc loc, TokenKind symbol, const Expr* left,
                                                            const Expr* right) {
    const Op op = operationOf(symbol);
    const bool isShift = op == Op::ShiftLeft || op == Op::ShiftRight;
    const Type* first = isShift ? left->type : typeBeside(left, right);
    const Type* second = typeBeside(right, left);
    const bool areNumbers = first->isPrimitive() && second->isPrimitive();
    const Type* shape = areNumbers ? commonShape(types, first, second) : nullptr;
    const Scalar scalar = shape ? operandScalar(op, first->scalar, second->scalar) : Scalar::None;
    if (scalar == Scalar::None) {
        report(loc, diag::BadOperands, punctuationSpelling(symbol), first, second);
        if (areNumbers && op == Op::Multiply && (first->isMatrix() || second->isMatrix()))
            report(loc, diag::UseMul);
        return std::nullopt;
    }
    // A single component stays a scalar beside a vector or matrix, which saves the splat.
    const auto typeFor = [&](const Type* operand, Scalar element) {
        return operand->components() == 1 && shape->components() > 1 ? types.scalar(element)
                                                                     : types.withScalar(shape, element);
    };
    return Operation{op, typeFor(first, scalar),
                     typeFor(second, isShift ? promoted(second->scalar) : scalar)};
}

// HLSL uses only the low bits of a shift's count, where SPIR-V leaves a count beyond the width undefined.
Expr* Checker::convertRight(const Operation& operation, Expr* right) {
    right = convert(right, operation.right);
    if ((operation.op != Op::ShiftLeft && operation.op != Op::ShiftRight) || !dialect().masksShiftCounts)
        return right;
    return sema.makeBinary(
        right->loc, Op::BitAnd, right,
        sema.makeInteger(right->loc, operation.right->scalar, bitWidth(operation.left->scalar) - 1));
}

Expr* Checker::checkBinary(SourceLoc loc, TokenKind symbol, Expr* left, Expr* right) {
    if (anyInvalid(left, right))
        return sema.makeInvalid();
    if (!left->type->isPrimitive() || !right->type->isPrimitive()) {
        if (Expr* call = checkOverloadedOperator(loc, punctuationSpelling(symbol), std::array{left, right}))
            return call;
        const bool isEquality = symbol == TokenKind::EqualEqual || symbol == TokenKind::BangEqual;
        if (isEquality && left->type == right->type && left->type->isAggregate() &&
            !left->type->holds.has(Holds::Opaque))
            return sema.makeBinary(loc, symbol == TokenKind::EqualEqual ? Op::AllEqual : Op::AnyNotEqual,
                                   left, right);
    }
    // Where literals do not adapt, arithmetic on two that are 'int' wraps at 32 bits.
    if (dialect().literalsAdapt || !left->type->isScalarOf(Scalar::Int) || left->type != right->type)
        if (Expr* literal = sema.tryLiteralBinary(loc, operationOf(symbol), left, right))
            return literal;
    std::optional<Operation> operation = resolveOperation(loc, symbol, left, right);
    if (!operation)
        return sema.makeInvalid();
    if (operation->op == Op::LogicalAnd || operation->op == Op::LogicalOr) {
        // Before HLSL 2021 both sides are always evaluated.
        const bool areScalars = operation->left->isScalar() && operation->right->isScalar();
        if (isHlsl2021() && (operation->left->components() > 1 || operation->right->components() > 1))
            return fail(loc, diag::ShortCircuitNeedsScalars, punctuationSpelling(symbol),
                        operation->op == Op::LogicalAnd ? "and" : "or");
        if (!isHlsl2021() || !areScalars)
            operation->op = operation->op == Op::LogicalAnd ? Op::BitAnd : Op::BitOr;
    }
    return sema.makeBinary(loc, operation->op, convert(left, operation->left),
                           convertRight(*operation, right));
}

Expr* Checker::selectAggregate(SourceLoc loc, Expr* condition, Expr* ifTrue, Expr* ifFalse, bool isLazy) {
    if (ifTrue->type != ifFalse->type || ifTrue->type->is(TypeKind::String))
        return fail(loc, diag::BadOperands, "?:", ifTrue->type, ifFalse->type);
    condition = checkCondition(condition);
    if (isLazy || ifTrue->type->isVoid() || ifTrue->type->holds.has(Holds::Opaque) ||
        (!ifTrue->hasEffects() && !ifFalse->hasEffects()))
        return sema.makeConditional(loc, condition, ifTrue, ifFalse);
    Steps steps(sema, loc);
    condition = steps.value(condition);
    ifTrue = steps.value(ifTrue);
    return steps.finish(sema.makeConditional(loc, condition, ifTrue, steps.value(ifFalse)));
}

Expr* Checker::checkConditional(SourceLoc loc, Expr* condition, Expr* ifTrue, Expr* ifFalse, bool isLazy) {
    if (anyInvalid(condition, ifTrue, ifFalse))
        return sema.makeInvalid();
    if (!ifTrue->type->isPrimitive() || !ifFalse->type->isPrimitive() || !condition->type->isPrimitive())
        return selectAggregate(loc, condition, ifTrue, ifFalse, isLazy);

    const bool isPerComponent = condition->type->components() > 1;
    if (isPerComponent && isLazy)
        return fail(loc, diag::ShortCircuitNeedsScalars, "?:", "select");
    const Type* shape = commonShape(types, ifTrue->type, ifFalse->type);
    if (shape && isPerComponent)
        shape = commonShape(types, shape, condition->type);
    if (!shape)
        return fail(loc, diag::BadOperands, "?:", ifTrue->type, ifFalse->type);

    const DeclaredType first = declaredTypeOf(ifTrue);
    const bool keepsEnum = first.enumeration && first.isSameAs(declaredTypeOf(ifFalse));
    const Type* type = types.withScalar(
        shape, commonScalar(typeBeside(ifTrue, ifFalse)->scalar, typeBeside(ifFalse, ifTrue)->scalar));
    condition = convert(condition,
                        isPerComponent ? types.withScalar(shape, Scalar::Bool) : types.scalar(Scalar::Bool));
    ifTrue = convert(ifTrue, type);
    ifFalse = convert(ifFalse, type);
    Expr* result = isLazy ? sema.makeConditional(loc, condition, ifTrue, ifFalse)
                          : sema.makeSelect(loc, condition, ifTrue, ifFalse);
    return keepsEnum ? withDeclaredType(result, first) : result;
}

Expr* Checker::checkSizeof(SourceLoc loc, const Type* type) {
    if (!checkObjectHasSize({.loc = loc, .type = {type}}))
        return sema.makeInvalid();
    if (type->holds.hasAny({Holds::Opaque, Holds::UnsizedArray}) || type->is(TypeKind::String) ||
        (type->withoutArrays()->is(TypeKind::Intrinsic) && type->withoutArrays()->byteSize == 0))
        return fail(loc, diag::BadOperand, "sizeof", type);
    return sema.makeUint(loc, static_cast<int64_t>(packedSize(type)));
}

} // namespace shale::core::hlsl
