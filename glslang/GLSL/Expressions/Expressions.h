// GLSL's rules for expressions (GLSL 4.60, chapter 5). A check that fails reports and returns an invalid
// node.
#pragma once

#include "glslang/GLSL/Parser/Syntax.h"

namespace shale::core::glsl {

// ---- Literals.cpp
Expr* checkNumber(Unit& unit, const Token& token);
Expr* checkString(Unit& unit, const Token& token);

// ---- Conversions.cpp
bool convertsImplicitly(const Unit& unit, Scalar from, Scalar to);
bool convertsImplicitly(const Unit& unit, const Type* from, const Type* to);
// Null, without a report, if there is no implicit conversion.
Expr* tryConvert(Unit& unit, Expr* value, const Type* to);
// `purpose` completes "cannot convert from A to B in ...".
Expr* checkConversion(Unit& unit, SourceLoc loc, Expr* value, const Type* to, Text purpose);
// The one of the two that the other converts to, or None.
Scalar commonScalar(const Unit& unit, Scalar left, Scalar right);
// Whether converting `from` to `first` is a better match for a call than converting it to `second`.
bool isBetterConversion(const Type* from, const Type* first, const Type* second);
// The storage extensions bring 8- and 16-bit types that can be loaded, stored and converted, and nothing
// else.
enum class Strictness : uint8_t { Required, Tolerated }; // As Unit::require and Unit::tolerate.
bool checkSmallArithmetic(Unit& unit, SourceLoc loc, const Type* type, Strictness strictness);
inline bool requireArithmetic(Unit& unit, SourceLoc loc, const Type* type,
                              Strictness strictness = Strictness::Required) {
    return !type->holds.hasAny({Holds::Half, Holds::Int16, Holds::Int8}) ||
           checkSmallArithmetic(unit, loc, type, strictness);
}

// ---- Access.cpp
Expr* checkIdentifier(Unit& unit, SourceLoc loc, Name* name);
Expr* checkIndex(Unit& unit, SourceLoc loc, Expr* base, Expr* index);
Expr* checkField(Unit& unit, SourceLoc loc, Expr* base, Name* field);
Expr* checkMethod(Unit& unit, SourceLoc loc, Expr* base, Name* method, Arguments arguments);
// Variable::usedLength of an array of descriptors that a variable indexes, and that so stays unsized.
inline constexpr uint32_t IndexedAtRunTime = UINT32_MAX;

// ---- Lvalues.cpp
// The qualifiers of the variable and of the members along an access, together.
Qualifiers accessQualifiers(Expr* expr);
bool checkAssignable(Unit& unit, SourceLoc loc, Expr* target);
Expr* checkQualifiedRead(Unit& unit, SourceLoc loc, Expr* value, Strictness strictness);
// Returns the value, or an invalid node if it cannot be read. glslang minds 'writeonly' in few places.
inline Expr* checkReadable(Unit& unit, SourceLoc loc, Expr* value,
                           Strictness strictness = Strictness::Tolerated) {
    const Expr* whole = value->is(ExprKind::Swizzle) ? value->operand(0) : value;
    if (whole->is(ExprKind::Variable) ? whole->variable->qualifiers.flags.empty() : !value->isAccess())
        return value;
    return checkQualifiedRead(unit, loc, value, strictness);
}

// ---- Operators.cpp
// Op::None is unary plus.
Expr* checkUnary(Unit& unit, SourceLoc loc, Op op, Expr* operand);
Expr* checkIncrement(Unit& unit, SourceLoc loc, Op op, Expr* target, bool isPostfix);
Expr* checkBinary(Unit& unit, SourceLoc loc, Op op, Expr* left, Expr* right);
Expr* checkLogical(Unit& unit, SourceLoc loc, Op op, Expr* left, Expr* right);
Expr* checkConditional(Unit& unit, SourceLoc loc, Expr* condition, Expr* ifTrue, Expr* ifFalse);
Expr* checkAssignment(Unit& unit, SourceLoc loc, Expr* target, Expr* value);
Expr* checkCompoundAssignment(Unit& unit, SourceLoc loc, Op op, Expr* target, Expr* value);
Expr* checkComma(Unit& unit, SourceLoc loc, Expr* left, Expr* right);
Expr* checkCondition(Unit& unit, SourceLoc loc, Expr* condition);

// ---- References.cpp
// Null, without a report, if the operator does not apply to these operands.
Expr* tryReferenceArithmetic(Unit& unit, SourceLoc loc, Op op, Expr* left, Expr* right);
Expr* tryReferenceConversion(Unit& unit, SourceLoc loc, Expr* value, const Type* to);

// ---- Constructors.cpp
Expr* checkConstructor(Unit& unit, SourceLoc loc, TypeSpecifier specifier, Arguments arguments);
Expr* checkCast(Unit& unit, SourceLoc loc, TypeSpecifier specifier, Expr* operand);
Expr* checkNonUniform(Unit& unit, SourceLoc loc, Expr* operand);
// The result has `type`, with the sizes that it leaves open taken from the initializer.
Expr* checkInitializer(Unit& unit, const Type* type, const Initializer& initializer);

// ---- Calls.cpp
Expr* checkCall(Unit& unit, SourceLoc loc, Name* name, Arguments arguments);
Expr* checkSubroutineCall(Unit& unit, SourceLoc loc, Expr* subroutine, Arguments arguments);
// 'f(void)' is a call without arguments.
ExprList checkVoidArguments(Unit& unit, SourceLoc loc, const Type* type);

} // namespace shale::core::glsl
