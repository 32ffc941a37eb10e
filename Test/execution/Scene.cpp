// Every image stays in the general layout, and all of a CPU's memory is visible to the host and coherent.
#include "Test/execution/Scene.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace shale::test {
namespace {

constexpr size_t BufferWords = size_t{16} * 1024;
constexpr size_t Texels = size_t{Scene::Side} * Scene::Side;
constexpr VkImageLayout General = VK_IMAGE_LAYOUT_GENERAL;

VkBufferImageCopy wholeLevel(VkImageAspectFlags aspect, size_t firstWord, uint32_t level = 0,
                             uint32_t layer = 0) {
    return {.bufferOffset = firstWord * sizeof(uint32_t),
            .imageSubresource = {aspect, level, layer, 1},
            .imageExtent = {Scene::Side >> level, Scene::Side >> level, 1}};
}

} // namespace

Scene::Scene(const Device& device)
    : device_(device), objects_(device.handle()),
      integers_(makeImage(VK_FORMAT_R32_UINT, VK_IMAGE_USAGE_STORAGE_BIT)),
      colors_(makeImage(VK_FORMAT_R32G32B32A32_SFLOAT,
                        VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)),
      colorView_(makeView(colors_)) {
    const Image texture = makeImage(VK_FORMAT_R32G32B32A32_SFLOAT, VK_IMAGE_USAGE_SAMPLED_BIT, 3, 2);
    const Image depths = makeImage(VK_FORMAT_D32_SFLOAT, VK_IMAGE_USAGE_SAMPLED_BIT);
    fillTexture(texture);
    fillTexture(depths);
    const Buffer squares = makeBuffer();
    for (uint32_t i = 0; i < BufferWords; ++i)
        squares.words[i] = i * i;

    VkImageView first = makeView(texture);
    VkSampler nearest = makeSampler(VK_FILTER_NEAREST, false);
    bind({{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, input_.handle},
          {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, output_.handle},
          {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
           {},
           {{{}, first, General}, {{}, makeView(texture, VK_IMAGE_VIEW_TYPE_2D, 1), General}}},
          {VK_DESCRIPTOR_TYPE_SAMPLER, {}, {{nearest}}},
          {VK_DESCRIPTOR_TYPE_SAMPLER, {}, {{makeSampler(VK_FILTER_LINEAR, false)}}},
          {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, {}, {{{}, makeView(integers_), General}}},
          {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, {}, {{{}, colorView_, General}}},
          {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, {}, {{nearest, first, General}}},
          {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, {}, {{{}, makeView(depths), General}}},
          {VK_DESCRIPTOR_TYPE_SAMPLER, {}, {{makeSampler(VK_FILTER_NEAREST, true)}}},
          {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
           {},
           {{{}, makeView(texture, VK_IMAGE_VIEW_TYPE_2D_ARRAY), General}}},
          {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, squares.handle}});
}

VkDeviceMemory Scene::allocate(const VkMemoryRequirements& requirements) {
    return objects_.make(
        vkAllocateMemory, vkFreeMemory,
        {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
         .allocationSize = requirements.size,
         .memoryTypeIndex = static_cast<uint32_t>(std::countr_zero(requirements.memoryTypeBits))});
}

Scene::Buffer Scene::makeBuffer() {
    VkBuffer buffer =
        objects_.make(vkCreateBuffer, vkDestroyBuffer,
                      {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                       .size = BufferWords * sizeof(uint32_t),
                       .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT});
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(device_.handle(), buffer, &requirements);
    VkDeviceMemory memory = allocate(requirements);
    check(vkBindBufferMemory(device_.handle(), buffer, memory, 0));
    void* mapped = nullptr;
    check(vkMapMemory(device_.handle(), memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    return {buffer, {static_cast<uint32_t*>(mapped), BufferWords}};
}

Scene::Image Scene::makeImage(VkFormat format, VkImageUsageFlags usage, uint32_t levels, uint32_t layers) {
    VkImage image =
        objects_.make(vkCreateImage, vkDestroyImage,
                      {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                       .imageType = VK_IMAGE_TYPE_2D,
                       .format = format,
                       .extent = {Side, Side, 1},
                       .mipLevels = levels,
                       .arrayLayers = layers,
                       .samples = VK_SAMPLE_COUNT_1_BIT,
                       .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(device_.handle(), image, &requirements);
    check(vkBindImageMemory(device_.handle(), image, allocate(requirements), 0));
    const VkImageAspectFlags aspect =
        format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .newLayout = General,
                                       .image = image,
                                       .subresourceRange = {aspect, 0, levels, 0, layers}};
    device_.submit({[&](VkCommandBuffer commands) {
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                             0, 0, nullptr, 0, nullptr, 1, &barrier);
    }});
    return {image, format, barrier.subresourceRange};
}

VkImageView Scene::makeView(const Image& image, VkImageViewType type, uint32_t layer) {
    VkImageSubresourceRange range = image.range;
    range.baseArrayLayer = layer;
    if (type == VK_IMAGE_VIEW_TYPE_2D)
        range.layerCount = 1;
    return objects_.make(vkCreateImageView, vkDestroyImageView,
                         {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                          .image = image.handle,
                          .viewType = type,
                          .format = image.format,
                          .subresourceRange = range});
}

VkSampler Scene::makeSampler(VkFilter filter, bool compares) {
    return objects_.make(vkCreateSampler, vkDestroySampler,
                         {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                          .magFilter = filter,
                          .minFilter = filter,
                          .compareEnable = compares ? VK_TRUE : VK_FALSE,
                          .compareOp = VK_COMPARE_OP_LESS,
                          .maxLod = VK_LOD_CLAMP_NONE});
}

void Scene::fillTexture(const Image& image) {
    std::vector<VkBufferImageCopy> regions;
    size_t next = 0;
    const auto put = [&](float value) { staging_.words[next++] = std::bit_cast<uint32_t>(value); };
    for (uint32_t layer = 0; layer < image.range.layerCount; ++layer) {
        for (uint32_t level = 0; level < image.range.levelCount; ++level) {
            regions.push_back(wholeLevel(image.range.aspectMask, next, level, layer));
            const uint32_t side = Side >> level;
            for (uint32_t i = 0; i < side * side; ++i) {
                if (image.format == VK_FORMAT_D32_SFLOAT)
                    put(static_cast<float>(i) / Texels);
                else
                    for (const uint32_t component : {i % side, i / side, level, layer})
                        put(static_cast<float>(component));
            }
        }
    }
    device_.submit({[&](VkCommandBuffer commands) {
        vkCmdCopyBufferToImage(commands, staging_.handle, image.handle, General,
                               static_cast<uint32_t>(regions.size()), regions.data());
    }});
}

void Scene::bind(const std::vector<Descriptor>& descriptors) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    std::vector<VkDescriptorPoolSize> sizes;
    for (const Descriptor& descriptor : descriptors) {
        const auto count = static_cast<uint32_t>(std::max<size_t>(descriptor.images.size(), 1));
        bindings.push_back(
            {static_cast<uint32_t>(bindings.size()), descriptor.type, count, VK_SHADER_STAGE_ALL});
        sizes.push_back({descriptor.type, count});
    }
    const auto count = static_cast<uint32_t>(bindings.size());
    VkDescriptorSetLayout layout =
        objects_.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                      {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                       .bindingCount = count,
                       .pBindings = bindings.data()});
    pipelineLayout_ = objects_.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                                    {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                     .setLayoutCount = 1,
                                     .pSetLayouts = &layout});
    const VkDescriptorSetAllocateInfo allocation{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = objects_.make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                        {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                         .maxSets = 1,
                                         .poolSizeCount = count,
                                         .pPoolSizes = sizes.data()}),
        .descriptorSetCount = 1,
        .pSetLayouts = &layout};
    check(vkAllocateDescriptorSets(device_.handle(), &allocation, &set_));
    for (uint32_t i = 0; i < count; ++i) {
        const VkDescriptorBufferInfo range{descriptors[i].buffer, 0, VK_WHOLE_SIZE};
        const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         .dstSet = set_,
                                         .dstBinding = i,
                                         .descriptorCount = bindings[i].descriptorCount,
                                         .descriptorType = descriptors[i].type,
                                         .pImageInfo = descriptors[i].images.data(),
                                         .pBufferInfo = &range};
        vkUpdateDescriptorSets(device_.handle(), 1, &write, 0, nullptr);
    }
}

std::vector<uint32_t> Scene::run(std::span<const uint32_t> input, size_t outputWords,
                                 const std::function<void(VkCommandBuffer)>& work) {
    if (input.size() > BufferWords || outputWords > BufferWords)
        throw std::runtime_error("the data is larger than the buffers");
    std::ranges::fill(input_.words, 0);
    std::ranges::fill(output_.words, 0);
    std::ranges::copy(input, input_.words.begin());
    const auto prepare = [this](VkCommandBuffer commands) {
        const VkClearColorValue zero{};
        for (const Image& image : {integers_, colors_})
            vkCmdClearColorImage(commands, image.handle, General, &zero, 1, &image.range);
        for (const auto point : {VK_PIPELINE_BIND_POINT_COMPUTE, VK_PIPELINE_BIND_POINT_GRAPHICS})
            vkCmdBindDescriptorSets(commands, point, pipelineLayout_, 0, 1, &set_, 0, nullptr);
    };
    const auto readBack = [this](VkCommandBuffer commands) {
        const VkBufferImageCopy first = wholeLevel(VK_IMAGE_ASPECT_COLOR_BIT, 0);
        const VkBufferImageCopy second = wholeLevel(VK_IMAGE_ASPECT_COLOR_BIT, Texels);
        vkCmdCopyImageToBuffer(commands, integers_.handle, General, staging_.handle, 1, &first);
        vkCmdCopyImageToBuffer(commands, colors_.handle, General, staging_.handle, 1, &second);
    };
    device_.submit({prepare, work, readBack});

    std::vector<uint32_t> results(outputWords + Texels * (1 + 4));
    const auto images = std::ranges::copy(output_.words.first(outputWords), results.begin()).out;
    std::ranges::copy(staging_.words.first(Texels * (1 + 4)), images);
    return results;
}

} // namespace shale::test
