// Operators and assignment (GLSL 4.60, sections 5.8 to 5.10).
#include "glslang/GLSL/Advice.h"
#include "glslang/GLSL/Cooperative/Cooperative.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/GLSL/Statements/Statements.h"
#include "glslang/Support/Catalogue/Expressions.h"

namespace shale::core::glsl {
namespace {

Text spelling(Op op) {
    switch (op) {
    case Op::None:
    case Op::Add: return "+";
    case Op::Negate:
    case Op::Subtract: return "-";
    case Op::LogicalNot: return "!";
    case Op::BitNot: return "~";
    case Op::Multiply: return "*";
    case Op::Divide: return "/";
    case Op::Modulo: return "%";
    case Op::ShiftLeft: return "<<";
    case Op::ShiftRight: return ">>";
    case Op::BitAnd: return "&";
    case Op::BitOr: return "|";
    case Op::BitXor: return "^";
    case Op::Less: return "<";
    case Op::Greater: return ">";
    case Op::LessEqual: return "<=";
    case Op::GreaterEqual: return ">=";
    case Op::AllEqual: return "==";
    case Op::AnyNotEqual: return "!=";
    case Op::LogicalAnd: return "&&";
    case Op::LogicalOr: return "||";
    default: return "^^";
    }
}

bool isNumeric(const Type* type) {
    return (type->isPrimitive() || type->isCooperative()) && type->scalar != Scalar::Bool &&
           !isNarrowFloat(type->scalar);
}

bool isIntegral(const Type* type) {
    return (type->isScalarOrVector() || type->is(TypeKind::CooperativeVector)) && isInteger(type->scalar);
}

bool takesOperand(Op unary, const Type* type) {
    if (unary == Op::LogicalNot)
        return type->isScalarOf(Scalar::Bool);
    return unary == Op::BitNot ? isIntegral(type) : isNumeric(type);
}

bool isShift(Op op) {
    return familyOf(op) == OpFamily::Shift;
}

bool needsIntegers(Op op) {
    return Flags<OpFamily>{OpFamily::Modulus, OpFamily::Shift, OpFamily::Bitwise}.has(familyOf(op));
}

bool haveSameShape(Unit& unit, const Type* left, const Type* right) {
    return unit.types.withScalar(left, right->scalar) == right;
}

// The rules for taking an array or a struct as a whole.
bool checkWholeValue(Unit& unit, SourceLoc loc, Text symbol, const Type* type) {
    if (!type->isAggregate())
        return true;
    if (type->holds.has(Holds::UnsizedArray) || (type->holds.has(Holds::SpecSizedArray) && symbol != "=")) {
        unit.report(loc, diag::WholeArrayOperand, symbol,
                    type->holds.has(Holds::UnsizedArray) ? "without a size"
                                                         : "sized by a specialization constant");
        return false;
    }
    return (!type->holds.has(Holds::Array) ||
            unit.require(loc, When::ArrayValues, quoted(symbol) + " on an array")) &&
           requireArithmetic(unit, loc, type);
}

// How an arithmetic operator applies to two types.
struct Arithmetic {
    Op op = Op::None; // None if it does not.
    Scalar scalar = Scalar::None;
    const Type* result = nullptr;
};

Arithmetic resolveArithmetic(Unit& unit, Op op, const Type* left, const Type* right) {
    if (left->isCooperative() || right->isCooperative()) {
        const Type* result = cooperativeResult(unit, op, left, right);
        return result ? Arithmetic{op, result->scalar, result} : Arithmetic{};
    }
    if (!isNumeric(left) || !isNumeric(right) ||
        (needsIntegers(op) && !(isIntegral(left) && isIntegral(right))))
        return {};
    if (isShift(op))
        return right->isScalar() || haveSameShape(unit, left, right) ? Arithmetic{op, left->scalar, left}
                                                                     : Arithmetic{};
    const Scalar scalar = commonScalar(unit, left->scalar, right->scalar);
    if (scalar == Scalar::None)
        return {};
    if (familyOf(op) == OpFamily::Order)
        return left->isScalar() && right->isScalar() ? Arithmetic{op, scalar, unit.types.scalar(Scalar::Bool)}
                                                     : Arithmetic{};
    if (left->isScalar() || right->isScalar())
        return {op, scalar, unit.types.withScalar(left->isScalar() ? right : left, scalar)};
    if (op == Op::Multiply && (left->isMatrix() || right->isMatrix())) {
        if ((left->isMatrix() ? left->columns : left->size) != right->size)
            return {};
        if (left->isMatrix() && right->isMatrix())
            return {Op::Product, scalar, unit.types.matrix(scalar, right->columns, left->size)};
        return {Op::Product, scalar,
                unit.types.vector(scalar, left->isMatrix() ? left->size : right->columns)};
    }
    return haveSameShape(unit, left, right) ? Arithmetic{op, scalar, unit.types.withScalar(left, scalar)}
                                            : Arithmetic{};
}

bool checkOperatorUse(Unit& unit, SourceLoc loc, Op op, const Expr* left, const Expr* right,
                      Strictness strictness = Strictness::Required) {
    if (needsIntegers(op) && !unit.has(When::Glsl130))
        return unit.require(loc, When::Glsl130, quoted(spelling(op)));
    return requireArithmetic(unit, loc, left->type, strictness) &&
           requireArithmetic(unit, loc, right->type, strictness);
}

// Arithmetic on floats without a suffix keeps the digits of a 'double'. Null for any other operands.
Expr* tryExactArithmetic(Sema& sema, SourceLoc loc, Op op, Expr* left, Expr* right) {
    if (!left->isConstant() || !right->isConstant() || !(left->isLiteral() || right->isLiteral()) ||
        familyOf(op) != OpFamily::Arithmetic)
        return nullptr;
    const auto asLiteral = [&](Expr* operand) {
        return operand->type->isScalarOf(Scalar::Int)
                   ? sema.makeIntegerLiteral(loc, operand->constant->asInteger())
                   : operand;
    };
    return sema.tryLiteralBinary(loc, op, asLiteral(left), asLiteral(right));
}

bool convertToCommonType(Unit& unit, Expr*& left, Expr*& right) {
    if (Expr* converted = tryConvert(unit, right, left->type))
        right = converted;
    else if ((converted = tryConvert(unit, left, right->type)))
        left = converted;
    return left->type == right->type;
}

Expr* checkEquality(Unit& unit, SourceLoc loc, Op op, Expr* left, Expr* right) {
    const Type* leftType = left->type;
    const Type* rightType = right->type;
    const bool holdsHandles =
        leftType->holds.hasAny({Holds::SmallFloat, Holds::Opaque, Holds::Reference, Holds::Cooperative});
    if (holdsHandles || !(leftType->isPrimitive() || leftType->isAggregate()) ||
        leftType->withoutArrays()->isBlock() || !convertToCommonType(unit, left, right))
        return unit.fail(loc, diag::BadOperands, spelling(op), leftType, rightType);
    if (!checkWholeValue(unit, loc, spelling(op), left->type))
        return unit.sema.makeInvalid();
    return unit.sema.makeBinary(loc, op, left, right);
}

bool checkTarget(Unit& unit, SourceLoc loc, Expr* target) {
    checkLoopIndexWrite(unit, loc, target);
    return checkAssignable(unit, loc, target);
}

} // namespace

Expr* checkUnary(Unit& unit, SourceLoc loc, Op op, Expr* operand) {
    operand = checkReadable(unit, loc, operand);
    const Type* type = operand->type;
    if (type->isInvalid())
        return operand;
    if (!takesOperand(op, type))
        return unit.fail(loc, diag::BadOperand, spelling(op), type);
    if (op == Op::BitNot)
        unit.require(loc, When::Glsl130, "'~'");
    requireArithmetic(unit, loc, type);
    if (op != Op::None)
        return unit.sema.makeUnary(loc, op, operand);
    // The result of '+' cannot be assigned.
    return operand->isConstantOrSpecializable()
               ? operand
               : unit.sema.makeComma(loc, unit.sema.makeInt(loc, 0), operand);
}

Expr* checkIncrement(Unit& unit, SourceLoc loc, Op op, Expr* target, bool isPostfix) {
    if (!checkTarget(unit, loc, target) || checkReadable(unit, loc, target)->isInvalid())
        return unit.sema.makeInvalid();
    if (!isNumeric(target->type) || target->type->isCooperative())
        return unit.fail(loc, diag::BadOperand, op == Op::Add ? "++" : "--", target->type);
    requireArithmetic(unit, loc, target->type);
    return unit.sema.makeIncrement(loc, op, target, isPostfix);
}

Expr* checkBinary(Unit& unit, SourceLoc loc, Op op, Expr* left, Expr* right) {
    left = checkReadable(unit, loc, left);
    right = checkReadable(unit, loc, right);
    if (anyInvalid(left, right) || !checkOperatorUse(unit, loc, op, left, right))
        return unit.sema.makeInvalid();
    if (op == Op::AllEqual || op == Op::AnyNotEqual)
        return checkEquality(unit, loc, op, left, right);
    const Arithmetic arithmetic = resolveArithmetic(unit, op, left->type, right->type);
    if (arithmetic.op == Op::None) {
        if (Expr* address = tryReferenceArithmetic(unit, loc, op, left, right))
            return address;
        unit.report(loc, diag::BadOperands, spelling(op), left->type, right->type);
        adviseOnOperands(unit, loc, op, left->type, right->type);
        return unit.sema.makeInvalid();
    }
    Sema& sema = unit.sema;
    if (Expr* exact = tryExactArithmetic(sema, loc, op, left, right))
        return exact;
    return sema.makeBinary(loc, arithmetic.op, sema.makeConvert(loc, left, arithmetic.scalar),
                           isShift(op) ? right : sema.makeConvert(loc, right, arithmetic.scalar));
}

Expr* checkLogical(Unit& unit, SourceLoc loc, Op op, Expr* left, Expr* right) {
    left = checkReadable(unit, loc, left);
    right = checkReadable(unit, loc, right);
    if (!anyInvalid(left, right) && !(left->type->isScalarOf(Scalar::Bool) && right->type == left->type))
        return unit.fail(loc, diag::BadOperands, spelling(op), left->type, right->type);
    return unit.sema.makeBinary(loc, op, left, right);
}

Expr* checkCondition(Unit& unit, SourceLoc loc, Expr* condition) {
    if (condition->isInvalid() || condition->type->isScalarOf(Scalar::Bool))
        return checkReadable(unit, loc, condition);
    unit.report(loc, diag::ConditionNotBool, condition->type);
    adviseOnCondition(unit, loc, condition->type);
    return unit.sema.makeInvalid();
}

Expr* checkConditional(Unit& unit, SourceLoc loc, Expr* condition, Expr* ifTrue, Expr* ifFalse) {
    condition = checkCondition(unit, loc, condition);
    ifTrue = checkReadable(unit, loc, ifTrue);
    ifFalse = checkReadable(unit, loc, ifFalse);
    if (anyInvalid(condition, ifTrue, ifFalse))
        return unit.sema.makeInvalid();
    const Type* first = ifTrue->type;
    const Type* second = ifFalse->type;
    if ((first->holds.has(Holds::Opaque) && !unit.has(When::Bindless)) || first->is(TypeKind::String) ||
        first->withoutArrays()->isBlock() || !convertToCommonType(unit, ifTrue, ifFalse))
        return unit.fail(loc, diag::BadOperands, "?:", first, second);
    if (!checkWholeValue(unit, loc, "?:", first) ||
        !requireArithmetic(unit, loc, first, Strictness::Tolerated))
        return unit.sema.makeInvalid();
    return unit.sema.makeConditional(loc, condition, ifTrue, ifFalse);
}

Expr* checkAssignment(Unit& unit, SourceLoc loc, Expr* target, Expr* value) {
    if (!checkTarget(unit, loc, target) || !checkWholeValue(unit, loc, "=", target->type))
        return unit.sema.makeInvalid();
    return unit.sema.makeAssign(loc, target,
                                checkConversion(unit, loc,
                                                checkReadable(unit, loc, value, Strictness::Required),
                                                target->type, "an assignment"));
}

Expr* checkCompoundAssignment(Unit& unit, SourceLoc loc, Op op, Expr* target, Expr* value) {
    Sema& sema = unit.sema;
    value = checkReadable(unit, loc, value);
    if (!checkTarget(unit, loc, target) || anyInvalid(checkReadable(unit, loc, target), value) ||
        !checkOperatorUse(unit, loc, op, target, value, Strictness::Tolerated))
        return sema.makeInvalid();
    // The narrow floats have no arithmetic of their own, but convert as in any assignment.
    if (value->type->isScalarOrVector() && isNarrowFloat(value->type->scalar) &&
        convertsImplicitly(unit, value->type->scalar, target->type->scalar))
        value = sema.makeConvert(loc, value, target->type->scalar);
    if (target->type->is(TypeKind::Reference) && isIntegral(value->type)) {
        Steps steps(sema, loc);
        Expr* place = steps.place(target);
        if (Expr* moved = tryReferenceArithmetic(unit, loc, op, place, value))
            return steps.finish(sema.makeAssign(loc, place, moved));
    }
    const Arithmetic arithmetic = resolveArithmetic(unit, op, target->type, value->type);
    if (arithmetic.result != target->type)
        return unit.fail(loc, diag::BadOperands, std::string(spelling(op)) + "=", target->type, value->type);
    return sema.makeCompoundAssign(loc, arithmetic.op, target,
                                   isShift(op) ? value : sema.makeConvert(loc, value, arithmetic.scalar));
}

Expr* checkComma(Unit& unit, SourceLoc loc, Expr* left, Expr* right) {
    // Only GLSL 1.10 and ESSL 1.00 count a sequence of constants as a constant expression.
    if (!unit.has(When::Glsl120) && left->isConstant() && right->isConstant())
        return right;
    for (const Expr* operand : {left, right})
        if (operand->type->holds.has(Holds::UnsizedArray) || operand->is(ExprKind::FunctionRef) ||
            operand->is(ExprKind::String))
            return unit.fail(loc, diag::BadOperand, ",", operand->type);
    return unit.sema.makeComma(loc, left, checkReadable(unit, loc, right));
}

} // namespace shale::core::glsl
