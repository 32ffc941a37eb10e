// The document that '--reflect-json' writes.
#include "Library/Render/Json.h"

#include <shale/Shale.h>

namespace shale {
namespace {

using text::JsonWriter;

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

void writeNumber(JsonWriter& json, std::optional<uint32_t> number) {
    json.literal({}, number ? std::to_string(*number) : "null");
}

void writeMember(JsonWriter& json, std::string_view key, const BlockMember& member) {
    json.beginObject(key);
    json.string("name", member.name);
    json.string("type", member.type);
    json.number("offset", static_cast<int64_t>(member.offset));
    json.number("size", static_cast<int64_t>(member.size));
    if (!member.arraySizes.empty()) {
        json.array("arraySizes", member.arraySizes, writeNumber);
        json.number("arrayStride", static_cast<int64_t>(member.arrayStride));
    }
    if (member.matrixStride != 0) {
        json.number("matrixStride", static_cast<int64_t>(member.matrixStride));
        json.boolean("rowMajor", member.isRowMajor);
    }
    if (!member.members.empty())
        json.array("members", member.members,
                   [](JsonWriter& out, const BlockMember& part) { writeMember(out, {}, part); });
    json.endObject();
}

void writeDescriptor(JsonWriter& json, const Descriptor& descriptor) {
    json.beginObject();
    json.string("name", descriptor.name);
    json.string("type", nameOf(descriptor.type));
    json.number("set", descriptor.set);
    json.number("binding", descriptor.binding);
    json.number("count", descriptor.count);
    if (descriptor.block)
        writeMember(json, "block", *descriptor.block);
    json.endObject();
}

void writeConstant(JsonWriter& json, const SpecializationConstant& constant) {
    json.beginObject();
    json.string("name", constant.name);
    json.string("type", constant.type);
    json.number("id", constant.id);
    json.number("size", constant.size);
    json.literal("defaultBits", std::to_string(constant.defaultBits));
    json.endObject();
}

void writeStageVariable(JsonWriter& json, const StageVariable& variable) {
    json.beginObject();
    json.string("name", variable.name);
    json.string("type", variable.type);
    if (!variable.arraySizes.empty())
        json.array("arraySizes", variable.arraySizes, writeNumber);
    json.number("location", variable.location);
    json.number("component", variable.component);
    json.endObject();
}

void writeEntryPoint(JsonWriter& json, const EntryPoint& entry) {
    json.beginObject();
    json.string("name", entry.name);
    json.string("stage", stageExtension(entry.stage));
    if (entry.workgroupSize) {
        json.array("workgroupSize", *entry.workgroupSize, writeNumber);
        json.array("workgroupSizeIds", entry.workgroupSizeIds, writeNumber);
    }
    json.endObject();
}

void writeModule(JsonWriter& json, const Module& module) {
    const Reflection& reflection = module.reflection;
    json.beginObject();
    json.array("entryPoints", reflection.entryPoints, writeEntryPoint);
    json.array("descriptors", reflection.descriptors, writeDescriptor);
    json.array("pushConstants", reflection.pushConstants,
               [](JsonWriter& out, const BlockMember& block) { writeMember(out, {}, block); });
    json.array("specializationConstants", reflection.specializationConstants, writeConstant);
    json.array("inputs", reflection.inputs, writeStageVariable);
    json.array("outputs", reflection.outputs, writeStageVariable);
    json.endObject();
}

} // namespace

std::string reflectionToJson(const std::vector<Module>& modules) {
    JsonWriter json;
    json.beginObject();
    json.array("modules", modules, writeModule);
    json.endObject();
    return json.finish();
}

} // namespace shale
