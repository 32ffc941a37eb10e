// GL_NV_cooperative_matrix2: tensor layouts and views, and the built-ins that take a function.
#include "glslang/GLSL/Cooperative/Cooperative.h"
#include "glslang/GLSL/Expressions/Expressions.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

bool isDeclaredBy(const Type* type, spv::Op opcode) {
    return type->is(TypeKind::Intrinsic) && type->size == static_cast<uint32_t>(opcode) &&
           !type->operands.empty();
}

bool expectLayoutOrView(GenericCall& call, size_t position, bool isView) {
    return call.expect(
        position,
        isDeclaredBy(call.type(position), isView ? spv::Op::TypeTensorViewNV : spv::Op::TypeTensorLayoutNV),
        isView ? "a 'tensorViewNV'" : "a 'tensorLayoutNV'");
}

uint32_t dimensionsOf(Unit& unit, const Type* layoutOrView) {
    const Constant* count = unit.sema.defaultValue(layoutOrView->operands[0].value);
    return count ? static_cast<uint32_t>(count->asInteger()) : 1;
}

// Null after a report. `parameters` may have a null for a parameter that takes any buffer reference.
const Function* expectCallback(GenericCall& call, size_t position, std::span<const Type* const> parameters,
                               Text described) {
    const Expr* argument = call.arguments[position];
    if (!call.expect(position, argument->is(ExprKind::FunctionRef), "the name of a function"))
        return nullptr;
    const Function* function = argument->function;
    const auto fits = [](const Variable* parameter, const Type* wanted) {
        return parameter->qualifiers.has(Qualifier::Immutable) &&
               (wanted ? parameter->type == wanted : parameter->type->is(TypeKind::Reference));
    };
    const bool holds = std::ranges::equal(function->parameters, parameters, fits);
    return call.expect(position, holds, "a function whose 'const' parameters are " + std::string(described))
               ? function
               : nullptr;
}

void checkDecoder(GenericCall& call, size_t position, bool decodesVectors) {
    Unit& unit = call.unit;
    const Type* coordinates =
        unit.types.array(unit.types.scalar(Scalar::Uint), dimensionsOf(unit, call.type(3)));
    const std::array<const Type*, 3> parameters{nullptr, coordinates, coordinates};
    const Function* decoder =
        expectCallback(call, position, parameters, "a buffer reference and two arrays of coordinates");
    if (!decoder)
        return;
    const Type* result = decoder->returnType;
    const Type* component = call.type(0)->element;
    if (decodesVectors)
        call.expect(position,
                    result->isVector() && result->element == component &&
                        (result->size == 2 || result->size == 4 || result->size == 8),
                    "a function that returns 2, 4 or 8 of the matrix's components");
    else
        call.expect(position, result == component, "a function that returns the matrix's component type");
    unit.module.capabilities.push(unit.arena, decodesVectors
                                                  ? spv::Capability::CooperativeMatrixDecodeVectorNV
                                                  : spv::Capability::CooperativeMatrixBlockLoadsNV);
}

void checkReducedShape(GenericCall& call) {
    enum Mask : uint8_t { Row = 1, Column = 2, TwoByTwo = 4 };
    const Type* to = call.type(0);
    const Type* from = call.type(1);
    const Expr* argument = call.arguments[2];
    const int64_t mask = argument->isConstant() ? argument->constant->asInteger() : 0;
    const auto fits = [&](size_t dimension, int64_t divisor) {
        const Expr* reduced = to->operands[dimension].value;
        const Expr* whole = from->operands[dimension].value;
        return !reduced->isConstant() || !whole->isConstant() ||
               reduced->constant->asInteger() * divisor == whole->constant->asInteger();
    };
    call.expect(2, mask >= Row && mask <= TwoByTwo, "one of the 'gl_CooperativeMatrixReduce' constants");
    call.expect(0, fits(MatrixScope, 1), "a matrix of the same scope as the second");
    call.expect(0, mask != Row || fits(MatrixRows, 1), "a matrix with as many rows as the second");
    call.expect(0, mask != Column || fits(MatrixColumns, 1), "a matrix with as many columns as the second");
    call.expect(0, mask != TwoByTwo || (fits(MatrixRows, 2) && fits(MatrixColumns, 2)),
                "a matrix with half the rows and columns of the second");
}

} // namespace

void checkTensorAddressingCall(GenericCall& call) {
    using enum spv::Op;
    Unit& unit = call.unit;
    if (call.opcode == CreateTensorLayoutNV || call.opcode == CreateTensorViewNV) {
        call.result =
            checkTensorAddressingType(unit, call.loc, call.opcode == CreateTensorViewNV, call.arguments);
        call.arguments.clear();
        return;
    }
    const bool isView = call.opcode >= TensorViewSetDimensionNV && call.opcode <= TensorViewSetClipNV;
    if (!expectLayoutOrView(call, 0, isView))
        return;
    const size_t values =
        call.opcode == TensorLayoutSetClampValueNV ? 1
        : call.opcode == TensorViewSetClipNV
            ? 4
            : size_t{dimensionsOf(unit, call.type(0))} * (call.opcode == TensorLayoutSliceNV ? 2 : 1);
    call.expectCount(values + 1, values + 1);
    for (size_t i = 1; i < call.arguments.size(); ++i) {
        Expr* converted = tryConvert(unit, call.arguments[i], unit.types.scalar(Scalar::Uint));
        if (call.expect(i, converted != nullptr, "a 'uint'"))
            call.arguments[i] = converted;
    }
}

void checkTensorAccess(GenericCall& call) {
    using Bit = spv::TensorAddressingOperands;
    if (!call.expectKind(0, TypeKind::CooperativeMatrix) || !call.expectMemory(1, true) ||
        !expectLayoutOrView(call, 3, false))
        return;
    constexpr size_t FirstOptional = 4;
    size_t next = FirstOptional;
    uint32_t mask = Bit::None;
    const auto hasMore = [&] { return next < call.arguments.size(); };
    if (hasMore() && (call.opcode == spv::Op::CooperativeMatrixStoreTensorNV ||
                      !call.arguments[next]->is(ExprKind::FunctionRef))) {
        expectLayoutOrView(call, next++, true);
        mask |= Bit::TensorView;
    }
    if (hasMore()) {
        call.expectMemory(1, false);
        checkDecoder(call, next++, false);
        mask |= Bit::DecodeFunc;
    }
    if (hasMore() && call.unit.require(call.loc, When::DecodesVectors, "a function that decodes vectors")) {
        checkDecoder(call, next++, true);
        mask |= Bit::DecodeVectorFunc;
    }
    call.expectCount(FirstOptional, next);
    call.arguments.insert(call.arguments.begin() + FirstOptional, call.unit.sema.makeUint(call.loc, mask));
}

void checkReduction(GenericCall& call) {
    for (size_t i = 0; i < 2; ++i)
        if (!call.expectKind(i, TypeKind::CooperativeMatrix) ||
            !call.expect(i, mayHaveOperand(call.type(i), MatrixUse, UseAccumulator),
                         "a matrix of gl_MatrixUseAccumulator"))
            return;
    const Type* component = call.type(1)->element;
    call.expect(0, call.type(0)->element == component, "a matrix of the same component type as the second");
    checkReducedShape(call);
    const std::array<const Type*, 2> parameters{component, component};
    if (const Function* combine = expectCallback(call, 3, parameters, "two of the matrix's components"))
        call.expect(3, combine->returnType == component,
                    "a function that returns the matrix's component type");
}

void checkPerElement(GenericCall& call) {
    if (!call.expectKind(1, TypeKind::CooperativeMatrix) ||
        !call.expect(0, call.type(0) == call.type(1), "of the type of the second"))
        return;
    const Type* matrix = call.type(1);
    const Type* uint = call.unit.types.scalar(Scalar::Uint);
    std::vector<const Type*> parameters{uint, uint, matrix->element};
    for (size_t i = 3; i < call.arguments.size(); ++i)
        parameters.push_back(call.type(i) == matrix ? matrix->element : call.type(i));
    if (const Function* operation =
            expectCallback(call, 2, parameters, "a row, a column, a component and the further arguments"))
        call.expect(2, operation->returnType == matrix->element,
                    "a function that returns the matrix's component type");
}

} // namespace shale::core::glsl
