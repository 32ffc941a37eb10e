// Operators on values of every shape. What SPIR-V has only for vectors is done per column or per scalar.
#include "SPIRV/GlslangToSpv/Code/Operations.h"

#include <algorithm>

namespace shale::core::spirv {
namespace {

struct OperatorRow {
    spv::Op forFloat, forSigned, forUnsigned, forBool;
};

OperatorRow rowOf(Op op) {
    using enum spv::Op;
    switch (op) {
    case Op::Add: return {FAdd, IAdd, IAdd, Nop};
    case Op::Subtract: return {FSub, ISub, ISub, Nop};
    case Op::Multiply: return {FMul, IMul, IMul, Nop};
    case Op::Divide: return {FDiv, SDiv, UDiv, Nop};
    case Op::Modulo: return {FMod, SMod, UMod, Nop};
    case Op::Remainder: return {FRem, SRem, UMod, Nop};
    case Op::ShiftLeft: return {Nop, ShiftLeftLogical, ShiftLeftLogical, Nop};
    case Op::ShiftRight: return {Nop, ShiftRightArithmetic, ShiftRightLogical, Nop};
    case Op::BitAnd: return {Nop, BitwiseAnd, BitwiseAnd, LogicalAnd};
    case Op::BitOr: return {Nop, BitwiseOr, BitwiseOr, LogicalOr};
    case Op::BitXor: return {Nop, BitwiseXor, BitwiseXor, LogicalNotEqual};
    case Op::Less: return {FOrdLessThan, SLessThan, ULessThan, Nop};
    case Op::Greater: return {FOrdGreaterThan, SGreaterThan, UGreaterThan, Nop};
    case Op::LessEqual: return {FOrdLessThanEqual, SLessThanEqual, ULessThanEqual, Nop};
    case Op::GreaterEqual: return {FOrdGreaterThanEqual, SGreaterThanEqual, UGreaterThanEqual, Nop};
    case Op::Equal: return {FOrdEqual, IEqual, IEqual, LogicalEqual};
    case Op::NotEqual: return {FUnordNotEqual, INotEqual, INotEqual, LogicalNotEqual};
    case Op::Negate: return {FNegate, SNegate, SNegate, Nop};
    case Op::BitNot:
    case Op::LogicalNot: return {Nop, Not, Not, LogicalNot};
    default: return {Nop, Nop, Nop, Nop};
    }
}

spv::Op opcodeOf(Op op, Scalar scalar) {
    const OperatorRow row = rowOf(op);
    if (isInteger(scalar))
        return isSignedInteger(scalar) ? row.forSigned : row.forUnsigned;
    return isFloat(scalar) ? row.forFloat : row.forBool;
}

bool isFloatArithmetic(spv::Op opcode) {
    using enum spv::Op;
    return isOneOf(opcode, {FNegate, FAdd, FSub, FMul, FDiv, FRem, FMod, VectorTimesScalar, MatrixTimesScalar,
                            VectorTimesMatrix, MatrixTimesVector, MatrixTimesMatrix, OuterProduct, Dot});
}

bool isFloatMatrixOrVector(const Type* type) {
    return isFloat(type->scalar) && (hasColumns(type) || (type->isVector() && !isScalarLike(type)));
}

} // namespace

Id Operations::writeUndecorated(spv::Op opcode, Id type, Words operands, const Words& more) const {
    return isSpecConstant_ ? emitter_.builder.specConstantOp(opcode, type, operands, more)
                           : emitter_.builder.compute(opcode, type, operands, more);
}

Id Operations::compute(spv::Op opcode, const Type* type, Words operands, const Words& more) const {
    if (opcode == spv::Op::Nop)
        emitter_.report(diag::OperationNotInSpirv, type);
    const Id id = writeUndecorated(opcode, emitter_.types.get(type), operands, more);
    if (isPrecise_ && isFloatArithmetic(opcode) && isFloat(type->scalar))
        emitter_.builder.decorate(id, spv::Decoration::NoContraction);
    if (isRelaxed(precision_, type))
        emitter_.builder.relax(id);
    return id;
}

Id Operations::extract(Id whole, const Type* type, uint32_t index) const {
    if (isItsOnlyPart(type) || type->isScalar())
        return whole;
    const spv::Op opcode = emitter_.builder.opcodeOf(whole);
    if ((opcode == spv::Op::ConstantComposite || opcode == spv::Op::SpecConstantComposite) &&
        !type->isCooperative())
        return emitter_.builder.operandOf(whole, index);
    return writeUndecorated(spv::Op::CompositeExtract, emitter_.types.get(type->part(index)), {whole, index});
}

Id Operations::compose(const Type* type, Words parts) const {
    if (parts.size() == 1 && emitter_.builder.typeOf(parts[0]) == emitter_.types.get(type))
        return parts[0];
    const auto all = [parts](auto test) { return std::ranges::all_of(parts, test); };
    const bool isReplicated = parts.size() == 1 ? type->sizeExpr || type->is(TypeKind::CooperativeVector)
                                                : emitter_.module.usesReplicatedComposites &&
                                                      parts.size() == type->partCount() &&
                                                      all([parts](Id part) { return part == parts[0]; });
    if (isReplicated) {
        emitter_.requirements.add(spv::Capability::ReplicatedCompositesEXT);
        parts = parts.first(1);
    }
    if (!all([this](Id part) { return emitter_.builder.isConstant(part); }))
        return compute(isReplicated ? spv::Op::CompositeConstructReplicateEXT : spv::Op::CompositeConstruct,
                       type, parts);
    if (all([this](Id part) { return !emitter_.builder.isSpecConstant(part); }))
        return emitter_.builder.constant(isReplicated ? spv::Op::ConstantCompositeReplicateEXT
                                                      : spv::Op::ConstantComposite,
                                         emitter_.types.get(type), parts);
    return emitter_.builder.constant(isReplicated ? spv::Op::SpecConstantCompositeReplicateEXT
                                                  : spv::Op::SpecConstantComposite,
                                     emitter_.types.get(type), parts);
}

std::vector<Id> Operations::scalarsOf(Operand whole) const {
    if (!whole.type->isVector() && !whole.type->isMatrix() && !whole.type->isAggregate())
        return {whole.id};
    std::vector<Id> scalars;
    for (uint32_t i = 0; i < whole.type->partCount(); ++i)
        std::ranges::copy(scalarsOf(extract(whole, i)), std::back_inserter(scalars));
    return scalars;
}

Id Operations::composeScalars(const Type* type, Words scalars) const {
    if (!hasColumns(type))
        return compose(type, scalars);
    return perColumn(type, [&](uint32_t i) {
        return compose(type->element, scalars.subspan(size_t{i} * type->size, type->size));
    });
}

Id Operations::splat(Id scalar, const Type* type) const {
    if (type->isCooperative() || type->sizeExpr)
        return compose(type, {scalar});
    if (hasColumns(type))
        return compose(type, WordList(type->columns, splat(scalar, type->element)));
    return compose(type, WordList(type->components(), scalar));
}

Id Operations::shuffle(Operand vector, Swizzle swizzle) const {
    const Type* type = emitter_.context.types.vector(vector.type->scalar, swizzle.count);
    if (isScalarLike(vector.type))
        return splat(vector.id, type);
    std::array<uint32_t, 4> selectors{};
    std::copy_n(swizzle.components, swizzle.count, selectors.begin());
    const Words chosen(selectors.data(), swizzle.count);
    constexpr uint32_t InOrder[] = {0, 1, 2, 3};
    if (type == vector.type && std::equal(chosen.begin(), chosen.end(), InOrder))
        return vector.id;
    return writeUndecorated(spv::Op::VectorShuffle, emitter_.types.get(type), {vector.id, vector.id}, chosen);
}

Id Operations::unary(const Expr& node, Id operand) const {
    const Id result = unary(node.op, node.type, {operand, node.operand(0)->type});
    if (node.flags.has(ExprFlag::Saturates))
        emitter_.builder.decorate(result, spv::Decoration::SaturatedToLargestFloat8NormalConversionEXT);
    return result;
}

Id Operations::unary(Op op, const Type* type, Operand operand) const {
    if (op == Op::Splat)
        return splat(operand.id, type);
    if (op == Op::Convert)
        return convert(operand, type);
    if (op == Op::NonUniform) {
        // The decoration goes on a copy, because the original may have uniform uses too.
        const Id copy =
            type->isOpaque()
                ? operand.id
                : writeUndecorated(spv::Op::CopyObject, emitter_.builder.typeOf(operand.id), {operand.id});
        emitter_.builder.markNonUniform(copy);
        return copy;
    }
    if (hasColumns(type))
        return perColumn(type, [&](uint32_t i) { return unary(op, type->element, extract(operand, i)); });
    if (op == Op::Bitcast)
        return emitter_.types.get(type) == emitter_.builder.typeOf(operand.id)
                   ? operand.id
                   : compute(spv::Op::Bitcast, type, {operand.id});
    return compute(opcodeOf(op, type->scalar), type, {operand.id});
}

Id Operations::binary(Op op, const Type* type, Operand left, Operand right) const {
    if (op == Op::AllEqual || op == Op::AnyNotEqual)
        return compareWhole(op == Op::AllEqual, left, right);
    return op == Op::Product ? product(type, left, right) : componentWise(op, type, left, right);
}

Id Operations::componentWise(Op op, const Type* type, Operand left, Operand right) const {
    if (left.type->isScalar() != right.type->isScalar() && !isScalarLike(type)) {
        Operand& scalar = left.type->isScalar() ? left : right;
        const Operand& whole = left.type->isScalar() ? right : left;
        const bool isCooperativeMatrix = type->isCooperative() && !type->is(TypeKind::CooperativeVector);
        if (op == Op::Multiply && (isFloat(type->scalar) || isCooperativeMatrix))
            return compute(hasColumns(type) || isCooperativeMatrix ? spv::Op::MatrixTimesScalar
                                                                   : spv::Op::VectorTimesScalar,
                           type, {whole.id, scalar.id});
        const Type* shape =
            emitter_.context.types.withScalar(hasColumns(type) ? type->element : type, scalar.type->scalar);
        scalar = {splat(scalar.id, shape), shape};
    }
    if (hasColumns(type)) {
        const auto column = [this](Operand operand, uint32_t i) {
            return operand.type->isMatrix() ? extract(operand, i) : operand;
        };
        return perColumn(type, [&](uint32_t i) {
            const Operand first = column(left, i);
            return componentWise(op, type->element, first, column(right, i));
        });
    }
    emitter_.builder.useFully(emitter_.builder.typeOf(right.id));
    return compute(opcodeOf(op, left.type->scalar), type, {left.id, right.id});
}

Id Operations::product(const Type* type, Operand left, Operand right) const {
    if (isFloatMatrixOrVector(left.type) && isFloatMatrixOrVector(right.type)) {
        const spv::Op opcode =
            left.type->isMatrix()
                ? (right.type->isMatrix() ? spv::Op::MatrixTimesMatrix : spv::Op::MatrixTimesVector)
                : (right.type->isMatrix() ? spv::Op::VectorTimesMatrix : spv::Op::Dot);
        if (type->scalar == Scalar::BFloat16)
            emitter_.requirements.add(spv::Capability::BFloat16DotProductKHR);
        return compute(opcode, type, {left.id, right.id});
    }
    // A vector on the left is one row; on the right it is one column.
    const uint32_t rows = left.type->isMatrix() ? left.type->size : 1;
    const uint32_t inner = right.type->size;
    const Type* scalar = emitter_.context.types.scalar(type->scalar);
    const std::vector<Id> lefts = scalarsOf(left);
    const std::vector<Id> rights = scalarsOf(right);
    std::vector<Id> sums(type->components());
    for (uint32_t i = 0; i < sums.size(); ++i) {
        for (uint32_t k = 0; k < inner; ++k) {
            const Id term = compute(opcodeOf(Op::Multiply, type->scalar), scalar,
                                    {lefts[k * rows + i % rows], rights[i / rows * inner + k]});
            sums[i] = k == 0 ? term : compute(opcodeOf(Op::Add, type->scalar), scalar, {sums[i], term});
        }
    }
    return composeScalars(type, sums);
}

Id Operations::reduce(bool wantsAll, Operand bools) const {
    if (isScalarLike(bools.type))
        return bools.id;
    // A specialization constant cannot use OpAll or OpAny.
    if (!hasColumns(bools.type) && !isSpecConstant_)
        return writeUndecorated(wantsAll ? spv::Op::All : spv::Op::Any, emitter_.builder.boolType(),
                                {bools.id});
    Id result = reduce(wantsAll, extract(bools, 0));
    for (uint32_t i = 1; i < bools.type->partCount(); ++i)
        result = writeUndecorated(wantsAll ? spv::Op::LogicalAnd : spv::Op::LogicalOr,
                                  emitter_.builder.boolType(), {result, reduce(wantsAll, extract(bools, i))});
    return result;
}

Id Operations::compareWhole(bool wantsEqual, Operand left, Operand right) const {
    const Type* type = left.type;
    const Type* boolean = emitter_.context.types.scalar(Scalar::Bool);
    if (type->is(TypeKind::Reference)) {
        const Type* address = emitter_.context.types.scalar(Scalar::Uint64);
        const Operand first{convert(left, address), address};
        return compareWhole(wantsEqual, first, {convert(right, address), address});
    }
    if (type->isPrimitive()) {
        const Type* bools = emitter_.context.types.withScalar(type, Scalar::Bool);
        return reduce(wantsEqual,
                      {componentWise(wantsEqual ? Op::Equal : Op::NotEqual, bools, left, right), bools});
    }
    if (!type->isAggregate() || type->sizeExpr)
        emitter_.report(diag::OperationNotInSpirv, type);
    Id result = 0;
    for (uint32_t i = 0; type->isAggregate() && i < type->partCount(); ++i) {
        const Operand first = extract(left, i);
        const Id part = compareWhole(wantsEqual, first, extract(right, i));
        result =
            i == 0 ? part
                   : compute(wantsEqual ? spv::Op::LogicalAnd : spv::Op::LogicalOr, boolean, {result, part});
    }
    return result != 0 ? result : emitter_.types.filled(boolean, wantsEqual ? 1 : 0);
}

Id Operations::select(const Type* type, Operand condition, Id ifTrue, Id ifFalse) const {
    // Before SPIR-V 1.4, OpSelect takes only scalars and vectors, with a condition for each component.
    const bool selectsWhole = isScalarLike(condition.type) && emitter_.spirvMinor() >= 4;
    if (!selectsWhole && (hasColumns(type) || type->isAggregate())) {
        std::vector<Id> parts(type->partCount());
        for (uint32_t i = 0; i < parts.size(); ++i) {
            const Operand which = hasColumns(condition.type) ? extract(condition, i) : condition;
            const Id first = extract(ifTrue, type, i);
            parts[i] = select(type->part(i), which, first, extract(ifFalse, type, i));
        }
        return compose(type, parts);
    }
    if (!selectsWhole && isScalarLike(condition.type) && type->isPrimitive())
        condition.id = splat(condition.id, emitter_.context.types.withScalar(type, Scalar::Bool));
    return compute(spv::Op::Select, type, {condition.id, ifTrue, ifFalse});
}

Id Operations::construct(const Expr& node, Words parts) const {
    if (node.operandCount == 1 && node.operand(0)->type == node.type && node.type->isPrimitive())
        return parts[0];
    if (node.type->isVector() && parts.size() != node.type->size &&
        (isSpecConstant_ ||
         std::ranges::all_of(parts, [this](Id part) { return emitter_.builder.isConstant(part); }))) {
        // A constant vector is made of scalars only.
        std::vector<Id> scalars;
        for (uint32_t i = 0; i < parts.size(); ++i)
            std::ranges::copy(scalarsOf({parts[i], node.operand(i)->type}), std::back_inserter(scalars));
        return compose(node.type, scalars);
    }
    return compose(node.type, parts);
}

} // namespace shale::core::spirv
