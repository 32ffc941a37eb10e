#include "SPIRV/Optimize/Form/Effects.h"

#include <bit>

namespace shale::core::ssa {
namespace {

using Std = spv::GlslStd450;

// clang-format off
constexpr bool isPerComponent(Op op) {
    using enum Op;
    switch (op) {
    case ConvertFToU: case ConvertFToS: case ConvertSToF: case ConvertUToF: case UConvert: case SConvert:
    case FConvert: case QuantizeToF16: case SNegate: case FNegate: case IAdd: case FAdd: case ISub:
    case FSub: case IMul: case FMul: case FDiv: case FRem: case FMod: case VectorTimesScalar:
    case ShiftRightLogical: case ShiftRightArithmetic: case ShiftLeftLogical: case BitwiseOr:
    case BitwiseXor: case BitwiseAnd: case Not: case BitReverse: case BitCount: case BitFieldInsert:
    case BitFieldSExtract: case BitFieldUExtract: case IsNan: case IsInf: case LogicalEqual:
    case LogicalNotEqual: case LogicalOr: case LogicalAnd: case LogicalNot: case Select: case IEqual:
    case INotEqual: case UGreaterThan: case SGreaterThan: case UGreaterThanEqual: case SGreaterThanEqual:
    case ULessThan: case SLessThan: case ULessThanEqual: case SLessThanEqual: case FOrdEqual:
    case FUnordEqual: case FOrdNotEqual: case FUnordNotEqual: case FOrdLessThan: case FUnordLessThan:
    case FOrdGreaterThan: case FUnordGreaterThan: case FOrdLessThanEqual: case FUnordLessThanEqual:
    case FOrdGreaterThanEqual: case FUnordGreaterThanEqual: case CopyObject:
        return true;
    default: return false;
    }
}

bool isPerComponent(Std opcode) {
    using enum Std;
    switch (opcode) {
    case Round: case RoundEven: case Trunc: case FAbs: case SAbs: case FSign: case SSign: case Floor:
    case Ceil: case Fract: case Radians: case Degrees: case Sin: case Cos: case Tan: case Asin: case Acos:
    case Atan: case Sinh: case Cosh: case Tanh: case Asinh: case Acosh: case Atanh: case Atan2: case Pow:
    case Exp: case Log: case Exp2: case Log2: case Sqrt: case InverseSqrt: case FMin: case UMin: case SMin:
    case FMax: case UMax: case SMax: case FClamp: case UClamp: case SClamp: case FMix: case Step:
    case SmoothStep: case Fma: case Ldexp: case FindILsb: case FindSMsb: case FindUMsb: case NMin:
    case NMax: case NClamp:
        return true;
    default: return false;
    }
}

constexpr Effect effectOfOpcode(Op op) {
    using enum Op;
    switch (op) {
    case Phi: case Undef: case Bitcast: case VectorShuffle: case CompositeConstruct:
    case CompositeConstructReplicateEXT: case CompositeExtract: case CompositeInsert: case CopyLogical:
    case Transpose: case Dot: case Any: case All: case IAddCarry: case ISubBorrow: case UMulExtended:
    case SMulExtended: case SDot: case UDot: case SUDot: case SDotAccSat: case UDotAccSat: case SUDotAccSat:
    case ImageSparseTexelsResident: case ConvertPtrToU: case ConvertUToPtr:
        return Effect::None;
    case UDiv: case SDiv: case UMod: case SRem: case SMod: case VectorExtractDynamic:
    case VectorInsertDynamic: case MatrixTimesScalar: case VectorTimesMatrix: case MatrixTimesVector:
    case MatrixTimesMatrix: case OuterProduct: case AccessChain: case InBoundsAccessChain:
    case PtrAccessChain: case UntypedAccessChainKHR: case ArrayLength: case ImageTexelPointer: case Image:
    case ImageSampleExplicitLod: case ImageSampleDrefExplicitLod: case ImageSampleProjExplicitLod:
    case ImageSampleProjDrefExplicitLod: case ImageFetch: case ImageGather: case ImageDrefGather:
    case ImageSparseSampleExplicitLod: case ImageSparseSampleDrefExplicitLod: case ImageSparseFetch:
    case ImageSparseGather: case ImageSparseDrefGather: case ImageQuerySizeLod: case ImageQuerySize:
    case ImageQueryLevels: case ImageQuerySamples: case ConvertUToAccelerationStructureKHR:
    case CooperativeMatrixLengthKHR: case CooperativeMatrixLengthNV: case ExpectKHR: case RefusedValue:
        return Effect::Guarded;
    // This is not convergent, but it too has to stay in the block of its users.
    case SampledImage:
    case ImageSampleImplicitLod: case ImageSampleDrefImplicitLod: case ImageSampleProjImplicitLod:
    case ImageSampleProjDrefImplicitLod: case ImageSparseSampleImplicitLod:
    case ImageSparseSampleDrefImplicitLod: case ImageQueryLod: case DPdx: case DPdy: case Fwidth:
    case DPdxFine: case DPdyFine: case FwidthFine: case DPdxCoarse: case DPdyCoarse: case FwidthCoarse:
    case GroupNonUniformElect: case GroupNonUniformAll: case GroupNonUniformAny:
    case GroupNonUniformAllEqual: case GroupNonUniformBroadcast: case GroupNonUniformBroadcastFirst:
    case GroupNonUniformBallot: case GroupNonUniformInverseBallot: case GroupNonUniformBallotBitExtract:
    case GroupNonUniformBallotBitCount: case GroupNonUniformBallotFindLSB:
    case GroupNonUniformBallotFindMSB: case GroupNonUniformShuffle: case GroupNonUniformShuffleXor:
    case GroupNonUniformShuffleUp: case GroupNonUniformShuffleDown: case GroupNonUniformIAdd:
    case GroupNonUniformFAdd: case GroupNonUniformIMul: case GroupNonUniformFMul: case GroupNonUniformSMin:
    case GroupNonUniformUMin: case GroupNonUniformFMin: case GroupNonUniformSMax: case GroupNonUniformUMax:
    case GroupNonUniformFMax: case GroupNonUniformBitwiseAnd: case GroupNonUniformBitwiseOr:
    case GroupNonUniformBitwiseXor: case GroupNonUniformLogicalAnd: case GroupNonUniformLogicalOr:
    case GroupNonUniformLogicalXor: case GroupNonUniformQuadBroadcast: case GroupNonUniformQuadSwap:
    case GroupNonUniformQuadAllKHR: case GroupNonUniformQuadAnyKHR: case GroupNonUniformRotateKHR:
    case GroupNonUniformPartitionEXT: case SubgroupBallotKHR: case SubgroupFirstInvocationKHR:
    case SubgroupAllKHR: case SubgroupAnyKHR: case SubgroupAllEqualKHR: case SubgroupReadInvocationKHR:
    case CooperativeMatrixMulAddKHR: case CooperativeMatrixMulAddNV:
        return Effect::Convergent;
    case Load: case ImageRead: case ImageSparseRead: case IsHelperInvocationEXT: case ReadClockKHR:
    case RayQueryGetIntersectionTypeKHR: case RayQueryGetRayTMinKHR: case RayQueryGetRayFlagsKHR:
    case RayQueryGetIntersectionTKHR: case RayQueryGetIntersectionInstanceCustomIndexKHR:
    case RayQueryGetIntersectionInstanceIdKHR:
    case RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR:
    case RayQueryGetIntersectionGeometryIndexKHR: case RayQueryGetIntersectionPrimitiveIndexKHR:
    case RayQueryGetIntersectionBarycentricsKHR: case RayQueryGetIntersectionFrontFaceKHR:
    case RayQueryGetIntersectionCandidateAABBOpaqueKHR: case RayQueryGetIntersectionObjectRayDirectionKHR:
    case RayQueryGetIntersectionObjectRayOriginKHR: case RayQueryGetWorldRayDirectionKHR:
    case RayQueryGetWorldRayOriginKHR: case RayQueryGetIntersectionObjectToWorldKHR:
    case RayQueryGetIntersectionWorldToObjectKHR:
        return Effect::Reads;
    default: return isPerComponent(op) ? Effect::None : Effect::Any;
    }
}

constexpr bool isCommutative(Op op) {
    using enum Op;
    switch (op) {
    case IAdd: case IMul: case FAdd: case FMul: case Dot: case BitwiseAnd: case BitwiseOr: case BitwiseXor:
    case IEqual: case INotEqual: case FOrdEqual: case FUnordNotEqual: case LogicalAnd: case LogicalOr:
    case LogicalEqual: case LogicalNotEqual:
        return true;
    default: return false;
    }
}

constexpr Pointers pointersOf(Op op) {
    using enum Op;
    switch (op) {
    case Load: case AccessChain: case InBoundsAccessChain: return Pointers::First;
    case Branch: case BranchConditional: case Switch: case SelectionMerge: case LoopMerge: case Dot:
    case CompositeExtract: case VectorShuffle:
        return Pointers::None;
    case Select: case CopyObject: return Pointers::Any;
    default: return isPerComponent(op) ? Pointers::None : Pointers::Any;
    }
}

Effect effectOfStandard(Std opcode) {
    using enum Std;
    switch (opcode) {
    case Absent: case Modf: case Frexp: return Effect::Any;
    case InterpolateAtCentroid: case InterpolateAtSample: case InterpolateAtOffset: return Effect::Convergent;
    case Round: case RoundEven: case Trunc: case FAbs: case SAbs: case FSign: case SSign: case Floor:
    case Ceil: case Fract: case FMin: case UMin: case SMin: case FMax: case UMax: case SMax: case FClamp:
    case UClamp: case SClamp: case FMix: case Step: case Fma: case NMin: case NMax: case NClamp:
        return Effect::None;
    default: return Effect::Guarded;
    }
}
// clang-format on

bool hasMask(const Inst& inst, size_t position, uint32_t mask) {
    return position < inst.count && (inst.operands[position] & mask) != 0;
}

} // namespace

constinit const std::array<OpcodeFacts, CommonOpcodes> commonOpcodeFacts = [] {
    std::array<OpcodeFacts, CommonOpcodes> table{};
    for (size_t i = 0; i < table.size(); ++i) {
        const auto op = static_cast<Op>(i);
        const bool dependsOnOperands =
            op == Op::ExtInst || op == Op::Load || op == Op::ImageRead || op == Op::ImageSparseRead;
        table[i] = {effectOfOpcode(op), pointersOf(op), isPerComponent(op), isCommutative(op),
                    !dependsOnOperands};
    }
    return table;
}();

Effect effectByOperands(const Program& program, const Inst& inst) {
    switch (inst.op) {
    case Op::ExtInst: return effectOfStandard(standardOpcodeOf(program, inst));
    case Op::Load: return hasMask(inst, 1, spv::MemoryAccess::Volatile) ? Effect::Any : Effect::Reads;
    case Op::ImageRead:
    case Op::ImageSparseRead:
        return hasMask(inst, 2, spv::ImageOperands::VolatileTexel) ? Effect::Any : Effect::Reads;
    case Op::Inline: {
        // Its operands may be anything, so the most that is done with it is to drop it.
        const Effect effect = effectOfOpcode(static_cast<Op>(inst.operands[0]));
        return effect == Effect::Any || effect == Effect::Reads || inst.type == 0 ? Effect::Any
                                                                                  : Effect::Reads;
    }
    default: return effectOfOpcode(inst.op);
    }
}

bool worksPerComponent(const Program& program, const Inst& inst) {
    if (inst.is(Op::ExtInst))
        return isPerComponent(standardOpcodeOf(program, inst));
    return word(inst.op) < CommonOpcodes && commonOpcodeFacts[word(inst.op)].isPerComponent;
}

size_t variableOffsetAt(const Inst& inst) {
    using Bit = spv::ImageOperands;
    const size_t mask = imageOperandsAt(inst.op);
    if (mask == 0 || !hasMask(inst, mask, Bit::Offset))
        return 0;
    const uint32_t earlier = inst.operands[mask] & (Bit::Offset - 1);
    return mask + 1 + static_cast<size_t>(std::popcount(earlier)) + ((earlier & Bit::Grad) != 0 ? 1 : 0);
}

bool wantsConstantOffset(const Inst& inst) {
    return variableOffsetAt(inst) != 0 && !spirv::gathers(inst.op);
}

} // namespace shale::core::ssa
