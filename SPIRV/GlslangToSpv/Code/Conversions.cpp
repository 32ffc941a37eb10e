// Conversions between scalar types, and between addresses and integers.
#include "SPIRV/GlslangToSpv/Code/Operations.h"

namespace shale::core::spirv {
namespace {

Scalar wordSized(Scalar scalar) {
    return isFloat(scalar) ? Scalar::Float : integerScalar(32, isSignedInteger(scalar));
}

// The floats that are not IEEE 754's.
bool isEncodedFloat(Scalar scalar) {
    return isFloat(scalar) && !isOneOf(scalar, {Scalar::Half, Scalar::Float, Scalar::Double});
}

spv::Op floatConversion(Scalar source, Scalar target) {
    if (isInteger(source))
        return isSignedInteger(source) ? spv::Op::ConvertSToF : spv::Op::ConvertUToF;
    if (isInteger(target))
        return isSignedInteger(target) ? spv::Op::ConvertFToS : spv::Op::ConvertFToU;
    return spv::Op::FConvert;
}

} // namespace

// Whether the module has so far done nothing with a small scalar type that needs its full capability.
bool Operations::isStorageOnly(Scalar scalar) const {
    if (scalar == Scalar::Half)
        return !emitter_.requirements.has(spv::Capability::Float16);
    return isInteger(scalar) && bitWidth(scalar) < 32 &&
           !emitter_.requirements.has(bitWidth(scalar) == 8 ? spv::Capability::Int8 : spv::Capability::Int16);
}

Id Operations::convert(Operand operand, const Type* to) const {
    const Type* from = operand.type;
    if (from == to)
        return operand.id;
    if (from->is(TypeKind::Reference) || to->is(TypeKind::Reference) ||
        to->is(TypeKind::AccelerationStructure))
        return convertAddress(operand, to);
    if (from->isCooperative() && to->isCooperative())
        return convertCooperative(operand, to);
    if (!from->isPrimitive() || !to->isPrimitive()) {
        if (emitter_.types.get(to) == emitter_.builder.typeOf(operand.id))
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
            isStorageOnly(end) || (isEncodedFloat(end) && (involvesBool || bitWidth(end) <= 8));
        if (changesKind && isLimited && !isSpecConstant_) {
            const Type* wide = emitter_.context.types.withScalar(to, wordSized(end));
            return convert({convert(operand, wide), wide}, to);
        }
    }
    return convertNumbers(operand, to);
}

Id Operations::convertNumbers(Operand operand, const Type* to) const {
    const Scalar source = operand.type->scalar;
    const Scalar target = to->scalar;
    const auto filled = [this](const Type* type, double number) {
        return splat(emitter_.types.filled(emitter_.context.types.scalar(type->scalar), number), type);
    };
    if (isMicroscaling(target) && emitter_.options.target.isVulkan())
        emitter_.report(diag::MicroscalingConversion, to);
    if (target == Scalar::Bool)
        return compute(isFloat(source) ? spv::Op::FUnordNotEqual : spv::Op::INotEqual, to,
                       {operand.id, filled(operand.type, 0)});
    if (source == Scalar::Bool)
        return compute(spv::Op::Select, to, {operand.id, filled(to, 1), filled(to, 0)});
    if (isInteger(source) && isInteger(target))
        return convertIntegers(operand, to);
    return compute(floatConversion(source, target), to, {operand.id});
}

Id Operations::convertIntegers(Operand operand, const Type* to) const {
    const Scalar source = operand.type->scalar;
    const unsigned width = bitWidth(to->scalar);
    const auto filled = [&](ScalarBits bits) {
        return splat(emitter_.types.constant(emitter_.context.constants.scalar(to->scalar, bits)), to);
    };
    // A specialization constant has no OpBitcast, and no OpUConvert before SPIR-V 1.4.
    if (bitWidth(source) == width)
        return isSpecConstant_ ? compute(spv::Op::IAdd, to, {operand.id, filled(0)})
                               : compute(spv::Op::Bitcast, to, {operand.id});
    const bool lacksUConvert = isSpecConstant_ && emitter_.spirvMinor() < 4;
    if (isSignedInteger(source) || lacksUConvert) {
        const Id extended = compute(spv::Op::SConvert, to, {operand.id});
        if (isSignedInteger(source) || width < bitWidth(source))
            return extended;
        return compute(spv::Op::BitwiseAnd, to, {extended, filled(wrapInteger(source, UINT64_MAX))});
    }
    const Type* resized = emitter_.context.types.withScalar(to, integerScalar(width, false));
    const Id id = compute(spv::Op::UConvert, resized, {operand.id});
    return resized == to ? id : convertIntegers({id, resized}, to);
}

Id Operations::convertAddress(Operand operand, const Type* to) const {
    if (to->is(TypeKind::AccelerationStructure))
        return compute(spv::Op::ConvertUToAccelerationStructureKHR, to, {operand.id});
    if (emitter_.types.get(to) == emitter_.builder.typeOf(operand.id))
        return operand.id;
    if (operand.type->isScalar())
        return compute(spv::Op::ConvertUToPtr, to, {operand.id});
    return compute(to->isScalar() ? spv::Op::ConvertPtrToU : spv::Op::Bitcast, to, {operand.id});
}

// The result is that of the one instruction that changes a cooperative matrix's use.
Id Operations::changeUse(Operand operand, const Type* to) const {
    emitter_.requirements.add(emitter_.requirements.sourceAsksFor("SPV_EXT_cooperative_matrix_maintenance1")
                                  ? spv::Capability::CooperativeMatrixConversionsEXT
                                  : spv::Capability::CooperativeMatrixConversionsNV);
    const Scalar from = operand.type->scalar;
    // A change of sign takes an OpBitcast, which cannot change the use as well.
    if (isInteger(from) && isInteger(to->scalar) && isSignedInteger(from) != isSignedInteger(to->scalar)) {
        const Type* resigned = emitter_.context.types.withScalar(operand.type, to->scalar);
        operand = {convertNumbers(operand, resigned), resigned};
    }
    return operand.type->scalar == to->scalar
               ? compute(spv::Op::CooperativeMatrixConvertUseEXT, to, {operand.id})
               : convertNumbers(operand, to);
}

Id Operations::convertCooperative(Operand operand, const Type* to) const {
    constexpr size_t UseOperand = 3;
    const Type* from = operand.type;
    if (emitter_.types.get(to) == emitter_.builder.typeOf(operand.id))
        return operand.id;
    if (to->is(TypeKind::CooperativeMatrix) &&
        !isSameExpression(from->operands[UseOperand].value, to->operands[UseOperand].value))
        return changeUse(operand, to);
    return from->scalar == to->scalar ? compute(spv::Op::Bitcast, to, {operand.id})
                                      : convertNumbers(operand, to);
}

} // namespace shale::core::spirv
