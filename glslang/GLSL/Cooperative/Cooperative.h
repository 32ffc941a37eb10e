// The types that are written name<arguments>: cooperative matrices and vectors, tensors and long vectors.
#pragma once

#include "glslang/Builtins/Overloads.h"
#include "glslang/GLSL/Parser/Syntax.h"

namespace shale::core::glsl {

// The positions of a cooperative matrix type's operands, and the values of the last.
enum MatrixOperand : uint8_t { MatrixScope, MatrixRows, MatrixColumns, MatrixUse };
enum MatrixUseValue : uint8_t { UseA, UseB, UseAccumulator };

// ---- Types.cpp
const Type* checkGenericType(Unit& unit, SourceLoc loc, const TypeName& name, ItemList arguments);
const Type* checkTensorAddressingType(Unit& unit, SourceLoc loc, bool isView, Arguments arguments);
// Reports what cannot be kept in a storage: cooperative types outside an invocation, narrow floats between
// stages.
void checkGenericStorage(Unit& unit, SourceLoc loc, const Type* type, Storage storage);
inline bool haveSameOperand(const Type* left, size_t leftAt, const Type* right, size_t rightAt) {
    return isSameExpression(left->operands[leftAt].value, right->operands[rightAt].value);
}
// False if a specialization constant gives the operand.
inline bool hasOperand(const Type* type, size_t position, int64_t value) {
    const Expr* operand = type->operands[position].value;
    return operand->isConstant() && operand->constant->asInteger() == value;
}
inline bool mayHaveOperand(const Type* type, size_t position, int64_t value) {
    return !type->operands[position].value->isConstant() || hasOperand(type, position, value);
}

// ---- Expressions.cpp
// The floats other than half, float and double can be stored and converted, and little else.
inline bool isNarrowFloat(Scalar scalar) {
    return isFloat(scalar) && (bitWidth(scalar) < 16 || scalar == Scalar::BFloat16);
}
bool convertsBetweenMatrices(const Unit& unit, const Type* from, const Type* to);
bool widensImplicitly(Scalar narrow, Scalar to);
// The result of an arithmetic operator with a cooperative operand; null if it does not apply.
const Type* cooperativeResult(const Unit& unit, Op op, const Type* left, const Type* right);
// For a constructor whose type or only argument is cooperative, or whose type has a specializable size.
// Null, without a report, if the arguments do not fit.
Expr* tryGenericConstruction(Unit& unit, SourceLoc loc, const Type* type, Arguments arguments);

// ---- Calls.cpp. A row takes `any` wherever these types go, and its opcode tells which rules apply.
Expr* lowerCooperativeCall(Unit& unit, SourceLoc loc, const Signature& signature, Arguments arguments);

// One such call while it is checked. A rule that fails reports, and only the first does.
class GenericCall {
public:
    GenericCall(Unit& unit, SourceLoc loc, const Signature& signature, Arguments given)
        : unit(unit), loc(loc), opcode(spv::Op{signature.instruction->opcodes[0]}), result(signature.result),
          arguments(given.begin(), given.end()), name_(nameOf(*signature.row)) {}

    const Type* type(size_t position) const { return arguments[position]->type; }
    // `wanted` completes "argument N of 'f' must be ...".
    bool expect(size_t position, bool holds, Text wanted);
    bool expectKind(size_t position, TypeKind kind);
    bool expectConstant(size_t position);
    bool expectMemory(size_t position, bool mayBeShared);
    bool expectCount(size_t least, size_t most);
    bool hasFailed() const { return hasFailed_; }

    Unit& unit;
    const SourceLoc loc;
    const spv::Op opcode;
    const Type* result;
    std::vector<Expr*> arguments;

private:
    Text name_;
    bool hasFailed_ = false;
};

// ---- TensorAddressing.cpp: GL_NV_cooperative_matrix2's layouts, views and callbacks.
void checkTensorAddressingCall(GenericCall& call);
void checkTensorAccess(GenericCall& call);
void checkReduction(GenericCall& call);
void checkPerElement(GenericCall& call);

} // namespace shale::core::glsl
