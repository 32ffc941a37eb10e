// Conversions between scalar types, and between addresses and integers.
#include "SPIRV/GlslangToSpv/Walker.h"

namespace shale::core::spirv {
namespace {

Scalar wordSized(Scalar scalar) {
    return isFloat(scalar) ? Scalar::Float : integerScalar(32, isSignedInteger(scalar));
}

bool isMicroscaling(Scalar scalar) {
    return scalar == Scalar::FloatE3M2 || scalar == Scalar::FloatE2M3 || scalar == Scalar::FloatE2M1 ||
           scalar == Scalar::FloatUE8M0 || scalar == Scalar::MxInt8;
}

} // namespace

// Whether the module has so far done nothing with a small scalar type that needs its full capability.
bool Walker::isStorageOnly(Scalar scalar) const {
    if (scalar == Scalar::Half)
        return !requirements_.has(spv::Capability::Float16);
    return isInteger(scalar) && bitWidth(scalar) < 32 &&
           !requirements_.has(bitWidth(scalar) == 8 ? spv::Capability::Int8 : spv::Capability::Int16);
}

Id Walker::convert(Operand operand, const Type* to) {
    const Type* from = operand.type;
    if (from == to)
        return operand.id;
    if (from->is(TypeKind::Reference) || to->is(TypeKind::Reference) ||
        to->is(TypeKind::AccelerationStructure))
        return convertAddress(operand, to);
    if (from->isCooperative() && to->isCooperative())
        return convertCooperative(operand, to);
    if (!from->isPrimitive() || !to->isPrimitive()) {
        if (types_.get(to) == builder_.typeOf(operand.id))
            return operand.id;
        return compute(from->isCooperative() || to->isCooperative() ? spv::Op::Bitcast : spv::Op::Nop, to,
                       {operand.id});
    }
    if (hasColumns(to))
        return perColumn(to, [&](uint32_t i) { return convert(extract(operand, i), to->element); });
    if (from->scalar == to->scalar)
        return operand.id;

    // The storage capabilities allow only a change of width, so anything else goes by way of 32 bits.
    const bool changesKind = wordSized(from->scalar) != wordSized(to->scalar) ||
                             from->scalar == Scalar::Bool || to->scalar == Scalar::Bool;
    const bool involvesBool = from->scalar == Scalar::Bool || to->scalar == Scalar::Bool;
    for (const Scalar end : {from->scalar, to->scalar}) {
        // The narrow floats have no comparisons or selection, and the narrowest convert only to other floats.
        const bool isLimited =
            isStorageOnly(end) || (end > Scalar::Double && (involvesBool || bitWidth(end) <= 8));
        if (changesKind && isLimited && !builder_.isSpecializing) {
            const Type* wide = context_.types.withScalar(to, wordSized(end));
            return convert({convert(operand, wide), wide}, to);
        }
    }
    return convertNumbers(operand, to);
}

Id Walker::convertNumbers(Operand operand, const Type* to) {
    const Scalar source = operand.type->scalar;
    const Scalar target = to->scalar;
    const auto filled = [this](const Type* type, double number) {
        return splat(types_.filled(context_.types.scalar(type->scalar), number), type);
    };
    if (isMicroscaling(target) && options_.target.isVulkan())
        reportInexpressible("for Vulkan a conversion to '" + context_.diagnostics.spell(to) +
                            "' that is not of a constant");
    if (target == Scalar::Bool)
        return compute(isFloat(source) ? spv::Op::FUnordNotEqual : spv::Op::INotEqual, to,
                       {operand.id, filled(operand.type, 0)});
    if (source == Scalar::Bool)
        return compute(spv::Op::Select, to, {operand.id, filled(to, 1), filled(to, 0)});
    if (isInteger(source) && isInteger(target))
        return convertIntegers(operand, to);
    const spv::Op opcode = isFloat(source) && isFloat(target) ? spv::Op::FConvert
                           : isFloat(source)
                               ? (isSignedInteger(target) ? spv::Op::ConvertFToS : spv::Op::ConvertFToU)
                               : (isSignedInteger(source) ? spv::Op::ConvertSToF : spv::Op::ConvertUToF);
    return compute(opcode, to, {operand.id});
}

Id Walker::convertIntegers(Operand operand, const Type* to) {
    const Scalar source = operand.type->scalar;
    const unsigned width = bitWidth(to->scalar);
    const auto filled = [&](ScalarBits bits) {
        return splat(types_.constant(context_.constants.scalar(to->scalar, bits)), to);
    };
    // A specialization constant has no OpBitcast, and no OpUConvert before SPIR-V 1.4.
    if (bitWidth(source) == width)
        return builder_.isSpecializing ? compute(spv::Op::IAdd, to, {operand.id, filled(0)})
                                       : compute(spv::Op::Bitcast, to, {operand.id});
    const bool lacksUConvert = builder_.isSpecializing && services_.spirvMinor() < 4;
    if (isSignedInteger(source) || lacksUConvert) {
        const Id extended = compute(spv::Op::SConvert, to, {operand.id});
        if (isSignedInteger(source) || width < bitWidth(source))
            return extended;
        return compute(spv::Op::BitwiseAnd, to, {extended, filled(wrapInteger(source, UINT64_MAX))});
    }
    const Type* resized = context_.types.withScalar(to, integerScalar(width, false));
    const Id id = compute(spv::Op::UConvert, resized, {operand.id});
    return resized == to ? id : convertIntegers({id, resized}, to);
}

Id Walker::convertAddress(Operand operand, const Type* to) {
    if (to->is(TypeKind::AccelerationStructure))
        return compute(spv::Op::ConvertUToAccelerationStructureKHR, to, {operand.id});
    if (types_.get(to) == builder_.typeOf(operand.id))
        return operand.id;
    if (operand.type->isScalar())
        return compute(spv::Op::ConvertUToPtr, to, {operand.id});
    return compute(to->isScalar() ? spv::Op::ConvertPtrToU : spv::Op::Bitcast, to, {operand.id});
}

// The result is that of the one instruction that changes a cooperative matrix's use.
Id Walker::changeUse(Operand operand, const Type* to) {
    requirements_.add(requirements_.sourceAsksFor("SPV_EXT_cooperative_matrix_maintenance1")
                          ? spv::Capability::CooperativeMatrixConversionsEXT
                          : spv::Capability::CooperativeMatrixConversionsNV);
    const Scalar from = operand.type->scalar;
    // A change of sign takes an OpBitcast, which cannot change the use as well.
    if (isInteger(from) && isInteger(to->scalar) && isSignedInteger(from) != isSignedInteger(to->scalar)) {
        const Type* resigned = context_.types.withScalar(operand.type, to->scalar);
        operand = {convertNumbers(operand, resigned), resigned};
    }
    return operand.type->scalar == to->scalar
               ? compute(spv::Op::CooperativeMatrixConvertUseEXT, to, {operand.id})
               : convertNumbers(operand, to);
}

Id Walker::transposeCooperative(const Expr& node) {
    const Place target = place(node.operand(0));
    const Operand source{value(node.operand(1)), node.operand(1)->type};
    beginOperation(node);
    const Id transposed = changeUse(source, target.type);
    builder_.decorate(transposed, spv::Decoration::CooperativeMatrixTransposeEXT);
    store(target, transposed);
    return 0;
}

Id Walker::convertCooperative(Operand operand, const Type* to) {
    constexpr size_t UseOperand = 3;
    const Type* from = operand.type;
    if (types_.get(to) == builder_.typeOf(operand.id))
        return operand.id;
    if (to->is(TypeKind::CooperativeMatrix) &&
        !isSameExpression(from->operands[UseOperand].value, to->operands[UseOperand].value))
        return changeUse(operand, to);
    return from->scalar == to->scalar ? compute(spv::Op::Bitcast, to, {operand.id})
                                      : convertNumbers(operand, to);
}

} // namespace shale::core::spirv
