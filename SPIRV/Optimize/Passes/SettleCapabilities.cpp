// A capability asks the device for a feature, so those that only dead code needed go, with their extensions.
// Only the ones listed here can: for each of them this file knows every reason to have it. It also adds the
// few that follow from which resource an access has turned out to use.
#include "SPIRV/Module/Reader.h"
#include "SPIRV/Optimize/Form/Effects.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Passes/Passes.h"

#include <algorithm>
#include <bitset>

namespace shale::core::ssa {
namespace {

using spv::Capability;

bool isPrunable(Capability capability) {
    using enum Capability;
    // clang-format off
    switch (capability) {
    case Float16: case Float64: case Int8: case Int16: case Int64: case StorageBuffer16BitAccess:
    case UniformAndStorageBuffer16BitAccess: case StoragePushConstant16: case StorageInputOutput16:
    case StorageBuffer8BitAccess: case UniformAndStorageBuffer8BitAccess: case StoragePushConstant8:
    case Sampled1D: case Image1D: case SampledBuffer: case ImageBuffer: case SampledCubeArray:
    case ImageCubeArray: case ImageMSArray: case StorageImageMultisample: case InputAttachment:
    case StorageImageExtendedFormats: case Int64ImageEXT: case StorageImageReadWithoutFormat:
    case StorageImageWriteWithoutFormat: case ImageQuery: case ImageGatherExtended: case MinLod:
    case SparseResidency: case DerivativeControl: case InterpolationFunction: case SampleRateShading:
    case Geometry: case MultiViewport: case MultiView: case DrawParameters: case ClipDistance:
    case CullDistance: case FragmentBarycentricKHR: case FragmentShadingRateKHR: case FragmentFullyCoveredEXT:
    case GroupNonUniform: case GroupNonUniformVote: case GroupNonUniformArithmetic: case GroupNonUniformBallot:
    case GroupNonUniformShuffle: case GroupNonUniformShuffleRelative: case GroupNonUniformClustered:
    case GroupNonUniformQuad: case GroupNonUniformPartitionedEXT: case QuadControlKHR:
    case DemoteToHelperInvocation: case RayQueryKHR: case ShaderClockKHR: case Int64Atomics:
    case DotProduct: case DotProductInput4x8BitPacked: case RuntimeDescriptorArray: case ShaderNonUniform:
    case UniformBufferArrayNonUniformIndexing: case StorageBufferArrayNonUniformIndexing:
    case SampledImageArrayNonUniformIndexing: case StorageImageArrayNonUniformIndexing:
    case InputAttachmentArrayNonUniformIndexing: case UniformTexelBufferArrayNonUniformIndexing:
    case StorageTexelBufferArrayNonUniformIndexing: case UniformTexelBufferArrayDynamicIndexing:
    case StorageTexelBufferArrayDynamicIndexing: case InputAttachmentArrayDynamicIndexing:
        return true;
    default: return false;
    }
    // clang-format on
}

// The operands of OpTypeImage.
struct ImageType {
    explicit ImageType(const Inst& type)
        : dim(static_cast<spv::Dim>(type.operands[1])), isArrayed(type.operands[3] != 0),
          isMultisampled(type.operands[4] != 0), isStorage(type.operands[5] == 2),
          format(static_cast<spv::ImageFormat>(type.operands[6])) {}

    spv::Dim dim;
    bool isArrayed;
    bool isMultisampled;
    bool isStorage;
    spv::ImageFormat format;
};

Capability nonUniformIndexingOf(const Program& program, const Inst& array) {
    const Inst* type = &program.operand(pointeeOf(program, array), 0);
    if (type->is(Op::TypeStruct))
        return type->has(Trait::BufferBlock) || storageOf(program, array) == spv::StorageClass::StorageBuffer
                   ? Capability::StorageBufferArrayNonUniformIndexing
                   : Capability::UniformBufferArrayNonUniformIndexing;
    type = type->is(Op::TypeSampledImage) ? &program.operand(*type, 0) : type;
    if (!type->is(Op::TypeImage))
        return Capability::Absent;
    const ImageType image(*type);
    if (image.dim == spv::Dim::SubpassData)
        return Capability::InputAttachmentArrayNonUniformIndexing;
    if (image.dim == spv::Dim::Buffer)
        return image.isStorage ? Capability::StorageTexelBufferArrayNonUniformIndexing
                               : Capability::UniformTexelBufferArrayNonUniformIndexing;
    return image.isStorage ? Capability::StorageImageArrayNonUniformIndexing
                           : Capability::SampledImageArrayNonUniformIndexing;
}

class CapabilitySurvey {
public:
    explicit CapabilitySurvey(Program& program) : program_(program) {}

    void run();
    bool mayNeed(Capability capability) const { return std::ranges::count(possible_, capability) != 0; }
    // The grammar alone does not say what inline SPIR-V or a descriptor heap needs.
    bool hasUnknownNeeds() const { return hasSeen(Op::Inline) || hasSeen(Op::UntypedVariableKHR); }

private:
    bool hasSeen(Op op) const { return seen_[word(op)]; }
    void surveyOpcode(Op op) {
        if (!hasSeen(op))
            allowFor(op);
        seen_[word(op)] = true;
    }
    void allow(std::initializer_list<Capability> capabilities);
    template <class Enum>
    void allowFor(Enum enumerant) {
        for (const spirv::Enabler& enabler : spirv::enablersOf(enumerant))
            allow({enabler.capability});
    }
    void require(Capability capability);
    void surveyAnnotations(const Inst& target);
    void surveyScalar(const Inst& type);
    void surveyImage(const Inst& type);
    void surveyGlobal(const Inst& global);
    void surveyImageAccess(const Inst& inst);
    void surveyInstruction(const Inst& inst);

    Program& program_;
    SmallVector<Capability, 32> possible_;
    std::bitset<UINT16_MAX + 1> seen_; // By opcode.
};

void CapabilitySurvey::allow(std::initializer_list<Capability> capabilities) {
    for (const Capability capability : capabilities)
        if (!mayNeed(capability))
            possible_.push(capability);
}

void CapabilitySurvey::require(Capability capability) {
    allow({capability});
    if (capability != Capability::Absent && !program_.hasCapability(capability))
        program_.capabilities.push_back(capability);
}

void CapabilitySurvey::surveyAnnotations(const Inst& target) {
    if (target.has(Trait::NonUniform))
        allow({Capability::ShaderNonUniform});
    for (Id id = target.annotations; id != 0; id = program_[id].next) {
        const Inst& annotation = program_[id];
        if (!annotation.is(Op::Decorate) && !annotation.is(Op::MemberDecorate))
            continue;
        const Words operands(annotation.words().subspan(word(annotation.is(Op::MemberDecorate))));
        const auto decoration = static_cast<spv::Decoration>(operands[0]);
        allowFor(decoration);
        if (decoration == spv::Decoration::BuiltIn && operands.size() > 1)
            allowFor(static_cast<spv::BuiltIn>(operands[1]));
    }
}

void CapabilitySurvey::surveyScalar(const Inst& type) {
    using enum Capability;
    const uint32_t width = type.operands[0];
    if (width == 64)
        allow({type.is(Op::TypeFloat) ? Float64 : Int64, Int64Atomics});
    if (width == 16)
        allow({type.is(Op::TypeFloat) ? Float16 : Int16, StorageBuffer16BitAccess,
               UniformAndStorageBuffer16BitAccess, StoragePushConstant16, StorageInputOutput16});
    if (width <= 8)
        allow({Int8, StorageBuffer8BitAccess, UniformAndStorageBuffer8BitAccess, StoragePushConstant8});
}

void CapabilitySurvey::surveyImage(const Inst& type) {
    using enum Capability;
    const ImageType image(type);
    allowFor(image.format);
    if (image.dim == spv::Dim::Dim1D)
        allow({image.isStorage ? Image1D : Sampled1D});
    if (image.dim == spv::Dim::Buffer)
        allow({image.isStorage ? ImageBuffer : SampledBuffer, image.isStorage
                                                                  ? StorageTexelBufferArrayDynamicIndexing
                                                                  : UniformTexelBufferArrayDynamicIndexing});
    if (image.dim == spv::Dim::SubpassData)
        allow({InputAttachment, InputAttachmentArrayDynamicIndexing});
    if (image.dim == spv::Dim::Cube && image.isArrayed)
        allow({image.isStorage ? ImageCubeArray : SampledCubeArray});
    if (image.isMultisampled && image.isStorage)
        allow({StorageImageMultisample, ImageMSArray});
    if (bitWidth(scalarOf(program_, program_.operand(type, 0))) == 64)
        allow({Int64ImageEXT});
}

void CapabilitySurvey::surveyGlobal(const Inst& global) {
    surveyOpcode(global.op);
    surveyAnnotations(global);
    if (global.is(Op::TypeInt) || global.is(Op::TypeFloat))
        surveyScalar(global);
    else if (global.is(Op::TypeImage))
        surveyImage(global);
    else if (global.is(Op::TypeRuntimeArray) &&
             global.traits.hasAny({Trait::HoldsResource, Trait::Block, Trait::BufferBlock}))
        allow({Capability::RuntimeDescriptorArray});
}

void CapabilitySurvey::surveyImageAccess(const Inst& inst) {
    using Bit = spv::ImageOperands;
    const size_t maskAt = imageOperandsAt(inst.op);
    const uint32_t mask = maskAt < inst.count ? inst.operands[maskAt] : 0;
    if ((mask & (Bit::Offset | Bit::ConstOffsets | Bit::Offsets)) != 0)
        allow({Capability::ImageGatherExtended});
    if ((mask & Bit::MinLod) != 0)
        allow({Capability::MinLod});
    const Inst& type = program_.typeOf(program_.operand(inst, 0));
    if (!type.is(Op::TypeImage))
        return;
    if (const ImageType image(type);
        image.isStorage && image.format == spv::ImageFormat::Unknown && image.dim != spv::Dim::SubpassData)
        require(inst.is(Op::ImageWrite) ? Capability::StorageImageWriteWithoutFormat
                                        : Capability::StorageImageReadWithoutFormat);
}

void CapabilitySurvey::surveyInstruction(const Inst& inst) {
    using enum spv::GlslStd450;
    if (inst.annotations != 0 || inst.has(Trait::NonUniform))
        surveyAnnotations(inst);
    switch (inst.op) {
    case Op::Load:
    case Op::Store: return;
    case Op::AccessChain:
        if (inst.has(Trait::NonUniform) && isDescriptorArray(program_, program_.operand(inst, 0)))
            require(nonUniformIndexingOf(program_, program_.operand(inst, 0)));
        return;
    case Op::ExtInst:
        if (const spv::GlslStd450 opcode = standardOpcodeOf(program_, inst);
            opcode == InterpolateAtCentroid || opcode == InterpolateAtSample || opcode == InterpolateAtOffset)
            allow({Capability::InterpolationFunction});
        return;
    // Their scope may be the subgroup.
    case Op::ControlBarrier:
    case Op::MemoryBarrier: return allow({Capability::GroupNonUniform});
    case Op::SDot:
    case Op::UDot:
    case Op::SUDot:
    case Op::SDotAccSat:
    case Op::UDotAccSat:
    case Op::SUDotAccSat: return allow({Capability::DotProduct, Capability::DotProductInput4x8BitPacked});
    default:
        if (imageOperandsAt(inst.op) != 0)
            surveyImageAccess(inst);
        surveyOpcode(inst.op);
    }
}

void CapabilitySurvey::run() {
    for (const EntryPoint& entry : program_.entryPoints)
        if (entry.model == spv::ExecutionModel::Geometry)
            allow({Capability::Geometry});
    // Outside the ray-tracing stages, it is the extension of ray queries that brings this one.
    if (program_.hasCapability(Capability::RayTraversalPrimitiveCullingKHR))
        allow({Capability::RayQueryKHR});
    for (const Inst* mode : program_.executionModes)
        allowFor(static_cast<spv::ExecutionMode>(mode->operands[1]));
    for (const Inst* global : program_.globals)
        surveyGlobal(*global);
    for (const Function& function : program_.functions) {
        for (const Inst* parameter : function.parameters)
            surveyAnnotations(*parameter);
        program_.forEachInstruction(function, [this](const Inst& inst) { surveyInstruction(inst); });
    }
}

bool brings(std::string_view extension, Capability capability) {
    const spirv::CapabilityFacts facts = spirv::factsOf(capability);
    return extension == facts.extension || extension == facts.vendorExtension;
}

} // namespace

void settleCapabilities(Program& program, const Settings& settings) {
    if (!settings.holdsResources && std::ranges::none_of(program.capabilities, isPrunable))
        return;
    CapabilitySurvey survey(program);
    survey.run();
    if (survey.hasUnknownNeeds())
        return;
    const std::vector<Capability> before = program.capabilities;
    std::erase_if(program.capabilities, [&](Capability capability) {
        return isPrunable(capability) && !survey.mayNeed(capability) &&
               std::ranges::count(settings.askedCapabilities, capability) == 0;
    });
    std::erase_if(program.extensions, [&](const Inst* extension) {
        const std::string name = spirv::decodeString(extension->words());
        const auto isBrought = [&name](Capability capability) { return brings(name, capability); };
        return std::ranges::any_of(before, isBrought) &&
               std::ranges::none_of(program.capabilities, isBrought) &&
               std::ranges::count(settings.askedExtensions, name) == 0;
    });
}

} // namespace shale::core::ssa
