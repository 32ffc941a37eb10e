// The document that '--reflect-json' writes.
#include "Library/Json/Json.h"

#include <shale/Shale.h>

namespace shale {
namespace {

using text::Json;

std::string_view nameOf(DescriptorType type) {
    switch (type) {
    case DescriptorType::Sampler: return "sampler";
    case DescriptorType::CombinedImageSampler: return "combinedImageSampler";
    case DescriptorType::SampledImage: return "sampledImage";
    case DescriptorType::StorageImage: return "storageImage";
    case DescriptorType::UniformTexelBuffer: return "uniformTexelBuffer";
    case DescriptorType::StorageTexelBuffer: return "storageTexelBuffer";
    case DescriptorType::UniformBuffer: return "uniformBuffer";
    case DescriptorType::StorageBuffer: return "storageBuffer";
    case DescriptorType::InputAttachment: return "inputAttachment";
    case DescriptorType::AccelerationStructure: return "accelerationStructure";
    case DescriptorType::Tensor: break;
    }
    return "tensor";
}

Json toJson(const BlockMember& member) {
    Json json{{"name", member.name}, {"type", member.type}, {"offset", member.offset}, {"size", member.size}};
    if (!member.arraySizes.empty()) {
        json["arraySizes"] = member.arraySizes;
        json["arrayStride"] = member.arrayStride;
    }
    if (member.matrixStride != 0) {
        json["matrixStride"] = member.matrixStride;
        json["rowMajor"] = member.isRowMajor;
    }
    for (const BlockMember& part : member.members)
        json["members"].push_back(toJson(part));
    return json;
}

Json toJson(const Descriptor& descriptor) {
    Json json{{"name", descriptor.name},
              {"type", nameOf(descriptor.type)},
              {"set", descriptor.set},
              {"binding", descriptor.binding},
              {"count", descriptor.count}};
    if (descriptor.block)
        json["block"] = toJson(*descriptor.block);
    return json;
}

Json toJson(const SpecializationConstant& constant) {
    return {{"name", constant.name},
            {"type", constant.type},
            {"id", constant.id},
            {"size", constant.size},
            {"defaultBits", constant.defaultBits}};
}

Json toJson(const StageVariable& variable) {
    Json json{{"name", variable.name}, {"type", variable.type}};
    if (!variable.arraySizes.empty())
        json["arraySizes"] = variable.arraySizes;
    json["location"] = variable.location;
    json["component"] = variable.component;
    return json;
}

Json toJson(const EntryPoint& entry) {
    Json json{{"name", entry.name}, {"stage", stageExtension(entry.stage)}};
    if (entry.workgroupSize) {
        json["workgroupSize"] = *entry.workgroupSize;
        for (const std::optional<uint32_t> id : entry.workgroupSizeIds)
            json["workgroupSizeIds"].push_back(id ? Json(*id) : Json());
    }
    return json;
}

Json moduleToJson(const Module& module) {
    const Reflection& reflection = module.reflection;
    const auto convert = [](const auto& item) { return toJson(item); };
    return {{"entryPoints", text::toArray(reflection.entryPoints, convert)},
            {"descriptors", text::toArray(reflection.descriptors, convert)},
            {"pushConstants", text::toArray(reflection.pushConstants, convert)},
            {"specializationConstants", text::toArray(reflection.specializationConstants, convert)},
            {"inputs", text::toArray(reflection.inputs, convert)},
            {"outputs", text::toArray(reflection.outputs, convert)}};
}

} // namespace

std::string reflectionToJson(const std::vector<Module>& modules) {
    return text::toDocument({{"modules", text::toArray(modules, moduleToJson)}});
}

} // namespace shale
