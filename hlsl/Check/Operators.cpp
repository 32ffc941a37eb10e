// Unary, binary and conditional operators. All of them work per component, on matrices too.
#include "hlsl/Check/Operators.h"

#include "glslang/Support/Catalogue/Expressions.h"
#include "hlsl/Check/Assignments.h"
#include "hlsl/Check/Conversions.h"
#include "hlsl/Check/Counters.h"
#include "hlsl/Check/Literals.h"
#include "hlsl/Check/Overloads.h"
#include "hlsl/Check/Structs.h"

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

// The choice is made once, for the buffer and its counter together.
Expr* selectWithCounter(Checker& checker, SourceLoc loc, Expr* condition, Expr* ifTrue, Expr* ifFalse) {
    Steps steps(checker.sema, loc);
    Expr* result = steps.temporary(ifTrue->type);
    result->variable->counter = steps.temporary(counterTypeFor(checker, result->type))->variable;
    const auto choose = [&](Expr* buffer) {
        Expr* store = storeTo(checker, loc, result, convert(checker, buffer, DeclaredType{result->type}));
        return castExplicitly(checker, loc, checker.types.voidType(), store);
    };
    Expr* first = choose(ifTrue);
    steps.add(checker.sema.makeConditional(loc, condition, first, choose(ifFalse)));
    return steps.finish(result);
}

Expr* selectAggregate(Checker& checker, SourceLoc loc, Expr* condition, Expr* ifTrue, Expr* ifFalse,
                      bool isLazy) {
    if (ifTrue->type != ifFalse->type || ifTrue->type->is(TypeKind::String))
        return checker.fail(loc, diag::BadOperands, "?:", ifTrue->type, ifFalse->type);
    condition = checkCondition(checker, condition);
    if (hasCounter(ifTrue->type) &&
        (condition->hasEffects() || ifTrue->hasEffects() || ifFalse->hasEffects()))
        return selectWithCounter(checker, loc, condition, ifTrue, ifFalse);
    if (isLazy || ifTrue->type->isVoid() || ifTrue->type->holds.has(Holds::Opaque) ||
        (!ifTrue->hasEffects() && !ifFalse->hasEffects()))
        return checker.sema.makeConditional(loc, condition, ifTrue, ifFalse);
    Steps steps(checker.sema, loc);
    condition = steps.value(condition);
    ifTrue = steps.value(ifTrue);
    return steps.finish(checker.sema.makeConditional(loc, condition, ifTrue, steps.value(ifFalse)));
}

// '1 << count' has the count's type, though no fewer than 32 bits.
const Type* shiftedType(Checker& checker, const Expr* left, const Expr* count) {
    const bool adapts = checker.hasAdaptingLiterals() && left->isLiteral() &&
                        left->type->scalar == Scalar::Int && left->constant->asInteger() >= 0 &&
                        isInteger(count->type->scalar) && bitWidth(count->type->scalar) >= 32;
    return adapts ? typeBeside(checker, left, count) : left->type;
}

} // namespace

Expr* checkUnary(Checker& checker, SourceLoc loc, TokenKind symbol, Expr* operand) {
    Sema& sema = checker.sema;
    const Type* type = operand->type;
    if (type->isInvalid())
        return operand;
    if (Expr* call = checkOverloadedOperator(checker, loc, punctuationSpelling(symbol), {&operand, 1}))
        return call;
    if (!type->isPrimitive() || (symbol == TokenKind::Tilde && isFloat(type->scalar)))
        return checker.fail(loc, diag::BadOperand, punctuationSpelling(symbol), type);
    if (symbol == TokenKind::Bang)
        return sema.makeUnary(loc, Op::LogicalNot, sema.makeConvert(loc, operand, Scalar::Bool));
    Expr* number = sema.makeConvert(loc, operand, promoted(type->scalar));
    if (symbol == TokenKind::Plus)
        return checker.notes.withType(number, {number->type}); // An enum becomes its integer.
    // Where literals do not adapt, '~' works in the 32 bits of the literal's type.
    if (symbol == TokenKind::Tilde && number->isLiteral() && !checker.hasAdaptingLiterals())
        number = sema.makeConstant(number->loc, number->constant);
    return sema.makeUnary(loc, symbol == TokenKind::Minus ? Op::Negate : Op::BitNot, number);
}

std::optional<Operation> resolveOperation(Checker& checker, SourceLoc loc, TokenKind symbol, const Expr* left,
                                          const Expr* right) {
    const Op op = operationOf(symbol);
    const bool isShift = op == Op::ShiftLeft || op == Op::ShiftRight;
    const Type* first = isShift ? shiftedType(checker, left, right) : typeBeside(checker, left, right);
    const Type* second = typeBeside(checker, right, left);
    const bool areNumbers = first->isPrimitive() && second->isPrimitive();
    const Type* shape = areNumbers ? commonShape(checker.types, first, second) : nullptr;
    const Scalar scalar = shape ? operandScalar(op, first->scalar, second->scalar) : Scalar::None;
    if (scalar == Scalar::None) {
        checker.report(loc, diag::BadOperands, punctuationSpelling(symbol), first, second);
        if (areNumbers && op == Op::Multiply && (first->isMatrix() || second->isMatrix()))
            checker.report(loc, diag::UseMul);
        return std::nullopt;
    }
    // A single component stays a scalar beside a vector or matrix, which saves the splat.
    const auto typeFor = [&](const Type* operand, Scalar element) {
        return operand->components() == 1 && shape->components() > 1
                   ? checker.types.scalar(element)
                   : checker.types.withScalar(shape, element);
    };
    return Operation{op, typeFor(first, scalar),
                     typeFor(second, isShift ? promoted(second->scalar) : scalar)};
}

// HLSL uses only the low bits of a shift's count, where SPIR-V leaves a count beyond the width undefined.
Expr* convertRight(Checker& checker, const Operation& operation, Expr* right) {
    right = convert(checker, right, operation.right);
    if ((operation.op != Op::ShiftLeft && operation.op != Op::ShiftRight) ||
        !checker.dialect().masksShiftCounts)
        return right;
    return checker.sema.makeBinary(
        right->loc, Op::BitAnd, right,
        checker.sema.makeInteger(right->loc, operation.right->scalar, bitWidth(operation.left->scalar) - 1));
}

Expr* checkBinary(Checker& checker, SourceLoc loc, TokenKind symbol, Expr* left, Expr* right) {
    Sema& sema = checker.sema;
    if (anyInvalid(left, right))
        return sema.makeInvalid();
    if (!left->type->isPrimitive() || !right->type->isPrimitive()) {
        if (Expr* call =
                checkOverloadedOperator(checker, loc, punctuationSpelling(symbol), std::array{left, right}))
            return call;
        const bool isEquality = symbol == TokenKind::EqualEqual || symbol == TokenKind::BangEqual;
        if (isEquality && left->type == right->type && left->type->isAggregate() &&
            !left->type->holds.has(Holds::Opaque))
            return sema.makeBinary(loc, symbol == TokenKind::EqualEqual ? Op::AllEqual : Op::AnyNotEqual,
                                   left, right);
    }
    // Where literals do not adapt, arithmetic on two that are 'int' wraps at 32 bits.
    if (checker.hasAdaptingLiterals() || !left->type->isScalarOf(Scalar::Int) || left->type != right->type)
        if (Expr* literal = sema.tryLiteralBinary(loc, operationOf(symbol), left, right))
            return literal;
    std::optional<Operation> operation = resolveOperation(checker, loc, symbol, left, right);
    if (!operation)
        return sema.makeInvalid();
    if (operation->op == Op::LogicalAnd || operation->op == Op::LogicalOr) {
        // Before HLSL 2021 both sides are always evaluated.
        const bool areScalars = operation->left->isScalar() && operation->right->isScalar();
        if (checker.isHlsl2021() && (operation->left->components() > 1 || operation->right->components() > 1))
            return checker.fail(loc, diag::ShortCircuitNeedsScalars, punctuationSpelling(symbol),
                                operation->op == Op::LogicalAnd ? "and" : "or");
        if (!checker.isHlsl2021() || !areScalars)
            operation->op = operation->op == Op::LogicalAnd ? Op::BitAnd : Op::BitOr;
    }
    Expr* result = sema.makeBinary(loc, operation->op, convert(checker, left, operation->left),
                                   convertRight(checker, *operation, right));
    const bool isShift = operation->op == Op::ShiftLeft || operation->op == Op::ShiftRight;
    return withPrecisionOf(checker, result,
                           Arguments(std::array{left, right}).first(isShift && !left->isLiteral() ? 1 : 2));
}

Expr* checkConditional(Checker& checker, SourceLoc loc, Expr* condition, Expr* ifTrue, Expr* ifFalse,
                       bool isLazy) {
    if (anyInvalid(condition, ifTrue, ifFalse))
        return checker.sema.makeInvalid();
    if (!ifTrue->type->isPrimitive() || !ifFalse->type->isPrimitive() || !condition->type->isPrimitive())
        return selectAggregate(checker, loc, condition, ifTrue, ifFalse, isLazy);

    const bool isPerComponent = condition->type->components() > 1;
    if (isPerComponent && isLazy)
        return checker.fail(loc, diag::ShortCircuitNeedsScalars, "?:", "select");
    const Type* shape = commonShape(checker.types, ifTrue->type, ifFalse->type);
    if (shape && isPerComponent)
        shape = commonShape(checker.types, shape, condition->type);
    if (!shape)
        return checker.fail(loc, diag::BadOperands, "?:", ifTrue->type, ifFalse->type);

    const DeclaredType first = checker.notes.typeOf(ifTrue);
    const bool keepsEnum = first.enumeration && first.isSameAs(checker.notes.typeOf(ifFalse));
    const Type* type =
        checker.types.withScalar(shape, commonScalar(typeBeside(checker, ifTrue, ifFalse)->scalar,
                                                     typeBeside(checker, ifFalse, ifTrue)->scalar));
    condition = convert(checker, condition,
                        isPerComponent ? checker.types.withScalar(shape, Scalar::Bool)
                                       : checker.types.scalar(Scalar::Bool));
    const std::array choices{ifTrue, ifFalse};
    // Between literals, the choice is one too.
    const auto convertChoice = [&](Expr* choice) {
        if (choice->isLiteral() && type->isScalarOf(Scalar::Float) &&
            std::ranges::all_of(choices, isLiteralTyped))
            return checker.sema.makeFloatLiteral(
                choice->loc, static_cast<float>(choice->constant->asDouble()), exactValueOf(*choice));
        return convert(checker, choice, type);
    };
    ifTrue = convertChoice(ifTrue);
    ifFalse = convertChoice(ifFalse);
    if (condition->isConstant() && ifTrue->isLiteral() && ifFalse->isLiteral())
        return condition->constant->asBool() ? ifTrue : ifFalse;
    Expr* result = isLazy ? checker.sema.makeConditional(loc, condition, ifTrue, ifFalse)
                          : checker.sema.makeSelect(loc, condition, ifTrue, ifFalse);
    withPrecisionOf(checker, result, choices);
    return keepsEnum ? checker.notes.withType(result, first) : result;
}

Expr* checkSizeof(Checker& checker, SourceLoc loc, const Type* type) {
    if (!checkObjectHasSize(checker, {.loc = loc, .type = {type}}))
        return checker.sema.makeInvalid();
    if (type->holds.hasAny({Holds::Opaque, Holds::UnsizedArray}) || type->is(TypeKind::String) ||
        (type->withoutArrays()->is(TypeKind::Intrinsic) && type->withoutArrays()->byteSize == 0))
        return checker.fail(loc, diag::BadOperand, "sizeof", type);
    return checker.sema.makeUint(loc, static_cast<int64_t>(packedSize(type)));
}

} // namespace shale::core::hlsl
