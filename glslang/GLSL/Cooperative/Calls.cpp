// The built-in functions on cooperative matrices, cooperative vectors and tensors.
#include "glslang/Support/Catalogue/Calls.h"
#include "glslang/GLSL/Cooperative/Cooperative.h"
#include "glslang/GLSL/Expressions/Expressions.h"

#include <algorithm>
#include <utility>

namespace shale::core::glsl {
namespace {

using Signs = spv::CooperativeMatrixOperands;

uint32_t signFlag(const Type* type, uint32_t flag) {
    return isSignedInteger(type->scalar) ? flag : 0;
}

bool expectNumbersInMemory(GenericCall& call, size_t position, bool mayBeShared) {
    if (!call.expectMemory(position, mayBeShared))
        return false;
    const Type* element = call.type(position)->element;
    return call.expect(position, element->isScalarOrVector() && element->scalar != Scalar::Bool,
                       "an array of numbers or of vectors of them");
}

void checkMatrixMemory(GenericCall& call, TypeKind kind) {
    constexpr int64_t FirstArmLayout = 4202;
    if (!call.expectKind(0, kind) || !expectNumbersInMemory(call, 1, true) || !call.expectConstant(4))
        return;
    const Expr* layout = call.arguments[4];
    if (layout->isConstant() && layout->constant->asInteger() >= FirstArmLayout)
        call.unit.module.capabilities.push(call.unit.arena, spv::Capability::CooperativeMatrixLayoutsARM);
}

void checkMultiplyAdd(GenericCall& call, TypeKind kind) {
    for (size_t i = 0; i < 3; ++i) {
        constexpr std::array<Text, 3> Uses{"a matrix of gl_MatrixUseA", "a matrix of gl_MatrixUseB",
                                           "a matrix of gl_MatrixUseAccumulator"};
        if (!call.expectKind(i, kind) ||
            !call.expect(i,
                         kind != TypeKind::CooperativeMatrix ||
                             mayHaveOperand(call.type(i), MatrixUse, static_cast<int64_t>(i)),
                         Uses[i]))
            return;
    }
    const Type* a = call.type(0);
    const Type* b = call.type(1);
    const Type* c = call.type(2);
    // NVIDIA's older extension leaves sizes to be checked after specialization.
    if (kind != TypeKind::CooperativeMatrix)
        return;
    call.expect(1, haveSameOperand(a, MatrixColumns, b, MatrixRows),
                "a matrix with as many rows as the first has columns");
    call.expect(2,
                haveSameOperand(a, MatrixRows, c, MatrixRows) &&
                    haveSameOperand(b, MatrixColumns, c, MatrixColumns),
                "a matrix of the product's size");
    call.expect(
        2, haveSameOperand(a, MatrixScope, c, MatrixScope) && haveSameOperand(b, MatrixScope, c, MatrixScope),
        "a matrix of the same scope as the others");
    const bool hasGiven = call.arguments.size() > 3 && call.arguments[3]->isConstant();
    const int64_t flags =
        (hasGiven ? call.arguments[3]->constant->asInteger() : 0) |
        signFlag(a, Signs::MatrixASignedComponentsKHR) | signFlag(b, Signs::MatrixBSignedComponentsKHR) |
        signFlag(c, Signs::MatrixCSignedComponentsKHR | Signs::MatrixResultSignedComponentsKHR);
    call.arguments.resize(3);
    if (flags != 0)
        call.arguments.push_back(call.unit.sema.makeUint(call.loc, flags));
}

void checkTranspose(GenericCall& call) {
    if (!call.expectKind(0, TypeKind::CooperativeMatrix) || !call.expectKind(1, TypeKind::CooperativeMatrix))
        return;
    const Type* to = call.type(0);
    const Type* from = call.type(1);
    call.expect(1, mayHaveOperand(from, MatrixUse, UseAccumulator), "a matrix of gl_MatrixUseAccumulator");
    if (call.opcode == spv::Op::CooperativeMatrixTransposeNV)
        call.expect(0, mayHaveOperand(to, MatrixUse, UseB) && to->scalar == from->scalar,
                    "a matrix of gl_MatrixUseB with the component type of the other");
    else
        call.expect(0, !hasOperand(to, MatrixUse, UseAccumulator),
                    "a matrix of gl_MatrixUseA or gl_MatrixUseB");
    call.expect(0,
                haveSameOperand(to, MatrixScope, from, MatrixScope) &&
                    haveSameOperand(to, MatrixRows, from, MatrixColumns) &&
                    haveSameOperand(to, MatrixColumns, from, MatrixRows),
                "a matrix of the other's scope, with its rows and columns exchanged");
}

void checkVectorProduct(GenericCall& call) {
    const size_t count = call.arguments.size();
    const bool hasBias = call.opcode == spv::Op::CooperativeVectorMatrixMulAddNV;
    call.expectKind(0, TypeKind::CooperativeVector);
    call.expectKind(1, TypeKind::CooperativeVector);
    expectNumbersInMemory(call, 3, false);
    if (hasBias)
        expectNumbersInMemory(call, 6, false);
    // The interpretations, M, K, the layout and the transposition.
    for (const size_t position :
         {size_t{2}, size_t{5}, count - 6, count - 5, count - 4, count - 3, count - 2})
        call.expectConstant(position);
    if (call.hasFailed())
        return;
    const auto expectLength = [&call](size_t position, size_t vector, Text wanted) {
        const Expr* length = call.arguments[position];
        call.expect(position,
                    !length->isConstant() ||
                        mayHaveOperand(call.type(vector), 0, length->constant->asInteger()),
                    wanted);
    };
    expectLength(count - 5, 0, "the number of components of the result");
    // The interpretations from this one on include those that pack several numbers into each component.
    constexpr int64_t FirstPacked = 1000491000;
    if (call.arguments[2]->isConstant() && call.arguments[2]->constant->asInteger() < FirstPacked)
        expectLength(count - 4, 1, "the number of components of the input");
    const uint32_t flags = signFlag(call.type(1), Signs::MatrixBSignedComponentsKHR) |
                           signFlag(call.type(0), Signs::MatrixResultSignedComponentsKHR);
    if (flags != 0)
        call.arguments.push_back(call.unit.sema.makeUint(call.loc, flags));
}

void checkOuterProduct(GenericCall& call) {
    call.expectKind(0, TypeKind::CooperativeVector);
    call.expectKind(1, TypeKind::CooperativeVector);
    call.expect(1, call.type(0)->scalar == call.type(1)->scalar,
                "a vector of the same component type as the first");
    expectNumbersInMemory(call, 2, false);
    call.expectConstant(5);
    call.expectConstant(6);
}

// GL_QCOM_cooperative_matrix_conversion.
void checkArrayConversion(GenericCall& call) {
    const size_t last = call.arguments.size() - 1;
    const auto expectArray = [&call](size_t position) {
        const Type* type = call.type(position);
        return call.expect(position, type->isArray() && !type->isUnsizedArray() && type->element->isScalar(),
                           "an array of scalars");
    };
    if (call.opcode == spv::Op::CompositeConstructCoopMatQCOM ||
        call.opcode == spv::Op::CompositeExtractCoopMatQCOM) {
        const size_t matrix = call.opcode == spv::Op::CompositeConstructCoopMatQCOM ? last : 0;
        if (call.expectKind(matrix, TypeKind::CooperativeMatrix) && expectArray(last - matrix)) {
            const Scalar element = call.type(last - matrix)->element->scalar;
            call.expect(last - matrix, element == Scalar::Uint || element == call.type(matrix)->scalar,
                        "an array of 'uint' or of the matrix's components");
            const Type* array = call.type(last - matrix);
            const Type* whole = call.type(matrix);
            const int64_t columns = int64_t{array->size} * bitWidth(element) / bitWidth(whole->scalar);
            call.expect(last - matrix,
                        array->sizeExpr || !hasOperand(whole, MatrixUse, UseAccumulator) ||
                            mayHaveOperand(whole, MatrixColumns, columns),
                        "as long as a row of the accumulator");
        }
        return;
    }
    if (!expectArray(0) || !expectArray(last))
        return;
    const Type* from = call.type(0);
    const Type* to = call.type(last);
    const auto bits = [](const Type* type) { return uint64_t{type->size} * bitWidth(type->element->scalar); };
    const bool isOpen = from->sizeExpr || to->sizeExpr;
    if (call.opcode == spv::Op::BitCastArrayQCOM)
        call.expect(last, isOpen || bits(from) == bits(to), "an array of as many bytes as the first");
    else
        call.expect(last, from->element == to->element && (isOpen || to->size <= from->size),
                    "an array that is a part of the first");
}

void checkTensorOperands(GenericCall& call, bool reads) {
    if (call.arguments.size() == 3)
        return;
    const Expr* mask = call.arguments[3];
    if (!call.expect(3, mask->isConstant() && mask->type->isScalar() && isInteger(mask->type->scalar),
                     "a constant integer"))
        return;
    const bool hasFallback =
        (mask->constant->components()[0] & spv::TensorOperands::OutOfBoundsValueARM) != 0;
    call.expect(3, mask->constant->components()[0] <= (reads ? 3U : 1U),
                "a set of the gl_TensorOperands values that apply here");
    if (call.expectCount(hasFallback ? 5 : 4, hasFallback ? 5 : 4) && hasFallback && call.expectConstant(4))
        call.expect(4, call.type(4) == call.type(0)->element, "of the tensor's element type");
}

void checkTensorCall(GenericCall& call) {
    if (!call.expectKind(0, TypeKind::Tensor))
        return;
    const Type* tensor = call.type(0);
    const Expr* rank = tensor->operands[0].value;
    if (call.opcode == spv::Op::TensorQuerySizeARM) {
        const Expr* dimension = call.arguments[1];
        if (call.expectConstant(1) && rank->isConstant() && dimension->isConstant())
            call.expect(1, dimension->constant->asInteger() < rank->constant->asInteger(),
                        "less than the tensor's rank");
        return;
    }
    const bool reads = call.opcode == spv::Op::TensorReadARM;
    const Type* coordinates = call.type(1);
    call.expect(0,
                !accessQualifiers(call.arguments[0]).has(reads ? Qualifier::WriteOnly : Qualifier::ReadOnly),
                reads ? "a tensor that is not 'writeonly'" : "a tensor that is not 'readonly'");
    call.expect(1,
                coordinates->isArray() && coordinates->element->isScalarOf(Scalar::Uint) &&
                    mayHaveOperand(tensor, 0, coordinates->size),
                "an array with one 'uint' for each of the tensor's dimensions");
    const Type* data = call.type(2);
    call.expect(2, (data->isArray() ? data->element : data) == tensor->element && !data->isUnsizedArray(),
                "of the tensor's element type, or an array of it");
    checkTensorOperands(call, reads);
}

Expr* lowerSaturatedConversion(GenericCall& call) {
    Sema& sema = call.unit.sema;
    const Type* to = call.type(0);
    const Type* from = call.type(1);
    const bool isConvertible =
        (to->isScalarOrVector() || to->is(TypeKind::CooperativeMatrix)) && from->scalar != Scalar::Bool;
    if (!call.expect(0, isConvertible && (to->scalar == Scalar::FloatE5M2 || to->scalar == Scalar::FloatE4M3),
                     "made of 8-bit floats") ||
        !call.expect(1,
                     from->kind == to->kind &&
                         (to->isCooperative() ? convertsBetweenMatrices(call.unit, from, to)
                                              : call.unit.types.withScalar(from, to->scalar) == to),
                     "of the shape of the first"))
        return sema.makeInvalid();
    // The comma keeps a constant from being folded as an ordinary conversion.
    Expr* converted =
        sema.makeCast(call.loc, sema.makeComma(call.loc, sema.makeInt(call.loc, 0), call.arguments[1]), to);
    converted->flags.set(ExprFlag::Saturates, from->scalar != to->scalar);
    Steps steps(sema, call.loc);
    steps.add(sema.makeAssign(call.loc, call.arguments[0], converted));
    return steps.finish();
}

void checkCall(GenericCall& call) {
    using enum spv::Op;
    switch (call.opcode) {
    case CooperativeMatrixLoadKHR:
    case CooperativeMatrixStoreKHR: return checkMatrixMemory(call, TypeKind::CooperativeMatrix);
    case CooperativeMatrixLoadNV:
    case CooperativeMatrixStoreNV: return checkMatrixMemory(call, TypeKind::CooperativeMatrixNV);
    case CooperativeMatrixMulAddKHR: return checkMultiplyAdd(call, TypeKind::CooperativeMatrix);
    case CooperativeMatrixMulAddNV: return checkMultiplyAdd(call, TypeKind::CooperativeMatrixNV);
    case CooperativeMatrixConvertUseEXT:
    case CooperativeMatrixTransposeNV: return checkTranspose(call);
    case CooperativeMatrixGetCoordinateEXT: call.expectKind(0, TypeKind::CooperativeMatrix); return;
    case CooperativeMatrixReduceNV: return checkReduction(call);
    case CooperativeMatrixPerElementOpNV: return checkPerElement(call);
    case CooperativeMatrixLoadTensorNV:
    case CooperativeMatrixStoreTensorNV: return checkTensorAccess(call);
    case CooperativeVectorMatrixMulNV:
    case CooperativeVectorMatrixMulAddNV: return checkVectorProduct(call);
    case CooperativeVectorOuterProductAccumulateNV: return checkOuterProduct(call);
    case CooperativeVectorLoadNV:
    case CooperativeVectorStoreNV:
    case CooperativeVectorReduceSumAccumulateNV:
        call.expectKind(0, TypeKind::CooperativeVector);
        expectNumbersInMemory(call, 1, call.opcode != CooperativeVectorReduceSumAccumulateNV);
        return;
    case BitCastArrayQCOM:
    case ExtractSubArrayQCOM:
    case CompositeConstructCoopMatQCOM:
    case CompositeExtractCoopMatQCOM: return checkArrayConversion(call);
    case TensorReadARM:
    case TensorWriteARM:
    case TensorQuerySizeARM: return checkTensorCall(call);
    default: return checkTensorAddressingCall(call);
    }
}

} // namespace

bool GenericCall::expect(size_t position, bool holds, Text wanted) {
    if (!holds && !std::exchange(hasFailed_, true))
        unit.report(loc, diag::BadGenericArgument, static_cast<int64_t>(position + 1), name_, wanted);
    return !hasFailed_;
}

bool GenericCall::expectKind(size_t position, TypeKind kind) {
    return expect(position, type(position)->is(kind),
                  kind == TypeKind::Tensor              ? "a 'tensorARM'"
                  : kind == TypeKind::CooperativeVector ? "a 'coopvecNV'"
                  : kind == TypeKind::CooperativeMatrix ? "a 'coopmat'"
                                                        : "an 'fcoopmatNV', 'icoopmatNV' or 'ucoopmatNV'");
}

bool GenericCall::expectConstant(size_t position) {
    return expect(position, arguments[position]->isConstantOrSpecializable(), "a constant expression");
}

bool GenericCall::expectMemory(size_t position, bool mayBeShared) {
    const Storage storage = accessQualifiers(arguments[position]).storage;
    return expect(position,
                  type(position)->isArray() &&
                      (storage == Storage::Buffer || (mayBeShared && storage == Storage::Workgroup)),
                  mayBeShared ? "an array in a buffer or in shared memory" : "an array in a buffer");
}

bool GenericCall::expectCount(size_t least, size_t most) {
    if ((arguments.size() < least || arguments.size() > most) && !std::exchange(hasFailed_, true))
        unit.report(loc, diag::GenericArgumentCount, name_, arguments.size() < least ? "few" : "many");
    return !hasFailed_;
}

Expr* lowerCooperativeCall(Unit& unit, SourceLoc loc, const Signature& signature, Arguments arguments) {
    GenericCall call(unit, loc, signature, arguments);
    if (call.opcode == spv::Op::FConvert)
        return lowerSaturatedConversion(call);
    checkCall(call);
    return call.hasFailed()
               ? unit.sema.makeInvalid()
               : unit.sema.makeInstruction(loc, signature.instruction, call.result, call.arguments);
}

} // namespace shale::core::glsl
