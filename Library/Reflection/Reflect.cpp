// From a module's declarations to descriptors, block layouts, constants and stage variables.
#include "Library/Reflection/Reflect.h"

#include "Library/Reflection/Declarations.h"
#include "SPIRV/Module/Reader.h"
#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::reflection {
namespace {

using spv::Decoration;
using spv::Op;
using spv::StorageClass;

Stage stageOf(spv::ExecutionModel model) {
    using enum spv::ExecutionModel;
    if (model == TaskNV || model == TaskEXT)
        return Stage::Task;
    if (model == MeshNV || model == MeshEXT)
        return Stage::Mesh;
    // Both runs of models are in the order of Stage.
    const int fromRays = static_cast<int>(model) - static_cast<int>(RayGenerationKHR);
    return static_cast<Stage>(fromRays >= 0 ? static_cast<int>(Stage::RayGeneration) + fromRays
                                            : static_cast<int>(model));
}

class Reflector {
public:
    explicit Reflector(std::span<const uint32_t> words) : module_(words) {}

    std::optional<Reflection> run() {
        for (const Instruction& in : module_.all()) {
            if (in.op == Op::EntryPoint)
                addEntryPoint(in);
            else if (in.op == Op::Variable)
                addVariable(in[1], module_.definition(in[0])[2], static_cast<StorageClass>(in[2]));
            else if (in.op == Op::SpecConstantTrue || in.op == Op::SpecConstantFalse ||
                     in.op == Op::SpecConstant)
                addSpecializationConstant(in[1], in[0]);
        }
        if (memberCount_ > core::limits::ListedResources)
            return std::nullopt;
        return std::move(result_);
    }

private:
    void addEntryPoint(const Instruction& declaration) {
        EntryPoint entry{declaration.stringAt(2), stageOf(static_cast<spv::ExecutionModel>(declaration[0]))};
        for (const Instruction& in : module_.all()) {
            const bool isOwnMode =
                (in.op == Op::ExecutionMode || in.op == Op::ExecutionModeId) && in[0] == declaration[1];
            const auto mode = static_cast<spv::ExecutionMode>(in[1]);
            const bool isConstant = in.op == Op::SpecConstantComposite || in.op == Op::ConstantComposite;
            if (isOwnMode && mode == spv::ExecutionMode::LocalSize)
                entry.workgroupSize = {in[2], in[3], in[4]};
            else if (isOwnMode && mode == spv::ExecutionMode::LocalSizeId)
                readWorkgroupIds(in, entry);
            else if (isConstant && module_.decoration({in[1]}, Decoration::BuiltIn) ==
                                       static_cast<uint32_t>(spv::BuiltIn::WorkgroupSize))
                readWorkgroupIds(in, entry);
        }
        result_.entryPoints.push_back(std::move(entry));
    }

    // The execution mode and the composite constant both have the three ids after two other operands.
    void readWorkgroupIds(const Instruction& in, EntryPoint& entry) const {
        std::array<uint32_t, 3>& size = entry.workgroupSize.emplace();
        for (size_t axis = 0; axis < 3; ++axis) {
            size[axis] = static_cast<uint32_t>(module_.value(in[2 + axis]).value_or(0));
            entry.workgroupSizeIds[axis] = module_.decoration({in[2 + axis]}, Decoration::SpecId);
        }
    }

    void addSpecializationConstant(uint32_t id, uint32_t type) {
        if (const std::optional<uint32_t> specId = module_.decoration({id}, Decoration::SpecId))
            result_.specializationConstants.push_back({module_.name({id}), spell(type), *specId,
                                                       static_cast<uint32_t>(sizeOf(type)),
                                                       module_.value(id).value_or(0)});
    }

    void addVariable(uint32_t id, uint32_t type, StorageClass storage) {
        switch (storage) {
        case StorageClass::Input: addStageVariable(result_.inputs, id, type); break;
        case StorageClass::Output: addStageVariable(result_.outputs, id, type); break;
        case StorageClass::PushConstant: result_.pushConstants.push_back(describeBlock(id, type)); break;
        case StorageClass::UniformConstant:
        case StorageClass::Uniform:
        case StorageClass::StorageBuffer: addDescriptor(id, type, storage); break;
        default: break;
        }
    }

    // The members of a block are listed if they have the locations.
    void addStageVariable(std::vector<StageVariable>& list, uint32_t id, uint32_t type) const {
        const auto add = [&](Target target, uint32_t targetType) {
            const std::optional<uint32_t> location = module_.decoration(target, Decoration::Location);
            std::vector<uint32_t> sizes;
            const uint32_t element = stripArrays(targetType, sizes);
            if (location)
                list.push_back({module_.name(target), spell(element), std::move(sizes), *location,
                                module_.decoration(target, Decoration::Component).value_or(0)});
            return location.has_value();
        };
        std::vector<uint32_t> sizes;
        const Instruction block = module_.definition(stripArrays(type, sizes));
        if (!add({id}, type) && block.op == Op::TypeStruct)
            for (uint32_t member = 0; member + 1 < block.operands.size(); ++member)
                add({block[0], member}, block[member + 1]);
    }

    void addDescriptor(uint32_t id, uint32_t type, StorageClass storage) {
        std::vector<uint32_t> sizes;
        const Instruction element = module_.definition(stripArrays(type, sizes));
        const std::optional<DescriptorType> kind = descriptorTypeOf(element, storage);
        if (!kind)
            return;
        Descriptor descriptor{module_.name({id}), *kind,
                              module_.decoration({id}, Decoration::DescriptorSet).value_or(0),
                              module_.decoration({id}, Decoration::Binding).value_or(0)};
        for (const uint32_t size : sizes)
            descriptor.count *= size;
        if (element.op == Op::TypeStruct) {
            descriptor.block = describeBlock(id, element[0]);
            descriptor.name = descriptor.block->name;
        }
        result_.descriptors.push_back(std::move(descriptor));
    }

    // Nothing for OpenGL's loose uniforms.
    std::optional<DescriptorType> descriptorTypeOf(const Instruction& type, StorageClass storage) const {
        using enum DescriptorType;
        if (storage != StorageClass::UniformConstant)
            return storage == StorageClass::StorageBuffer ||
                           module_.decoration({type[0]}, Decoration::BufferBlock)
                       ? StorageBuffer
                       : UniformBuffer;
        const Instruction image = type.op == Op::TypeSampledImage ? module_.definition(type[1]) : type;
        constexpr size_t DimOperand = 2;
        constexpr size_t SampledOperand = 6;
        constexpr uint32_t UsedWithoutSampler = 2;
        const auto dim = static_cast<spv::Dim>(image[DimOperand]);
        const bool isStorage = image[SampledOperand] == UsedWithoutSampler;
        switch (type.op) {
        case Op::TypeSampler: return Sampler;
        case Op::TypeAccelerationStructureKHR: return AccelerationStructure;
        case Op::TypeTensorARM: return Tensor;
        case Op::TypeSampledImage: return dim == spv::Dim::Buffer ? UniformTexelBuffer : CombinedImageSampler;
        case Op::TypeImage:
            if (dim == spv::Dim::Buffer)
                return isStorage ? StorageTexelBuffer : UniformTexelBuffer;
            if (dim == spv::Dim::SubpassData)
                return InputAttachment;
            return isStorage ? StorageImage : SampledImage;
        default: return std::nullopt;
        }
    }

    BlockMember describeBlock(uint32_t variable, uint32_t type) {
        BlockMember block{module_.name({variable}), spell(type)};
        if (block.name.empty())
            block.name = block.type;
        addMembers(block, module_.definition(type));
        return block;
    }

    // Also sets the size: up to the end of the member that ends last.
    void addMembers(BlockMember& parent, const Instruction& type) {
        for (uint32_t index = 0; index + 1 < type.operands.size(); ++index) {
            // Structs that hold each other twice over make a tree that no memory holds.
            if (++memberCount_ > core::limits::ListedResources)
                return;
            const BlockMember& member =
                parent.members.emplace_back(describeMember({type[0], index}, type[index + 1]));
            parent.size = std::max(parent.size, member.offset + member.size);
        }
    }

    BlockMember describeMember(Target target, uint32_t type) {
        BlockMember member{module_.name(target)};
        const Instruction element = module_.definition(stripArrays(type, member.arraySizes));
        member.type = spell(element[0]);
        member.offset = module_.decoration(target, Decoration::Offset).value_or(0);
        member.arrayStride = module_.decoration({type}, Decoration::ArrayStride).value_or(0);
        member.matrixStride = module_.decoration(target, Decoration::MatrixStride).value_or(0);
        member.isRowMajor = module_.decoration(target, Decoration::RowMajor).has_value();
        if (element.op == Op::TypeStruct)
            addMembers(member, element);
        else if (element.op == Op::TypeMatrix)
            member.size =
                member.matrixStride * (member.isRowMajor ? module_.definition(element[1])[2] : element[2]);
        else
            member.size = sizeOf(element[0]);
        if (!member.arraySizes.empty())
            member.size = member.arrayStride * member.arraySizes.front();
        return member;
    }

    uint32_t stripArrays(uint32_t type, std::vector<uint32_t>& sizes) const {
        for (Instruction array = module_.definition(type);
             array.op == Op::TypeArray || array.op == Op::TypeRuntimeArray;
             array = module_.definition(type)) {
            sizes.push_back(static_cast<uint32_t>(module_.value(array[2]).value_or(0)));
            type = array[1];
        }
        return type;
    }

    uint64_t sizeOf(uint32_t id) const {
        const Instruction type = module_.definition(id);
        switch (type.op) {
        case Op::TypeBool: return 4;
        case Op::TypeInt:
        case Op::TypeFloat: return type[1] / 8;
        case Op::TypeVector: return sizeOf(type[1]) * type[2];
        case Op::TypePointer: return 8;
        default: return 0;
        }
    }

    std::string spell(uint32_t id) const {
        const Instruction type = module_.definition(id);
        const std::string width = std::to_string(type[1]);
        switch (type.op) {
        case Op::TypeBool: return "bool";
        case Op::TypeInt: return (type[2] != 0 ? "int" : "uint") + (type[1] == 32 ? "" : width + "_t");
        case Op::TypeFloat:
            if (type[1] == 64)
                return "double";
            return type[1] == 32 ? "float" : "float" + width + "_t";
        case Op::TypeVector: return prefixOf(type[1]) + "vec" + std::to_string(type[2]);
        case Op::TypeMatrix: {
            const Instruction column = module_.definition(type[1]);
            return prefixOf(column[1]) + "mat" + std::to_string(type[2]) +
                   (column[2] == type[2] ? "" : "x" + std::to_string(column[2]));
        }
        case Op::TypePointer: return module_.name({type[2]});
        default: return module_.name({id});
        }
    }

    // The "i" of "ivec2".
    std::string prefixOf(uint32_t id) const {
        const std::string scalar = spell(id);
        const std::string initial = scalar == "float" ? "" : scalar.substr(0, 1);
        return scalar.ends_with("_t") ? initial + std::to_string(module_.definition(id)[1]) : initial;
    }

    Declarations module_;
    Reflection result_;
    uint32_t memberCount_ = 0;
};

} // namespace

std::optional<Reflection> reflect(std::span<const uint32_t> words) {
    return Reflector(words).run();
}

std::vector<uint32_t> withoutNames(std::span<const uint32_t> words) {
    std::vector<uint32_t> kept(words.begin(), words.begin() + core::spirv::HeaderWords);
    for (const auto [opcode, operands] : core::spirv::Reader(words)) {
        if (opcode == Op::Name || opcode == Op::MemberName || opcode == Op::Source ||
            opcode == Op::SourceExtension)
            continue;
        kept.push_back(core::spirv::firstWord(opcode, operands.size() + 1));
        kept.insert(kept.end(), operands.begin(), operands.end());
    }
    return kept;
}

} // namespace shale::reflection
