// The buffers, images and samplers that every test shader finds in set 0. Test/README.md lists them.
#pragma once

#include "Test/execution/Device.h"

namespace shale::test {

class Scene {
public:
    static constexpr uint32_t Side = 4; // Of every image.

    struct Buffer {
        VkBuffer handle{};
        std::span<uint32_t> words;
    };

    explicit Scene(const Device& device);

    VkPipelineLayout pipelineLayout() const { return pipelineLayout_; }
    const Buffer& input() const { return input_; }
    VkImageView colorView() const { return colorView_; }

    // Sets the input, zeroes everything that a shader can write, and runs `work` with the descriptors bound.
    // Returns the first words of the output, followed by the integer image and the color image.
    std::vector<uint32_t> run(std::span<const uint32_t> input, size_t outputWords,
                              const std::function<void(VkCommandBuffer)>& work);

private:
    struct Image {
        VkImage handle{};
        VkFormat format{};
        VkImageSubresourceRange range{};
    };
    struct Descriptor {
        VkDescriptorType type;
        VkBuffer buffer{};
        std::vector<VkDescriptorImageInfo> images;
    };

    VkDeviceMemory allocate(const VkMemoryRequirements& requirements);
    Buffer makeBuffer();
    Image makeImage(VkFormat format, VkImageUsageFlags usage, uint32_t levels = 1, uint32_t layers = 1);
    VkImageView makeView(const Image& image, VkImageViewType type = VK_IMAGE_VIEW_TYPE_2D,
                         uint32_t layer = 0);
    VkSampler makeSampler(VkFilter filter, bool compares);
    void fillTexture(const Image& image);
    void bind(const std::vector<Descriptor>& descriptors);

    const Device& device_;
    Objects objects_;
    Buffer input_ = makeBuffer();
    Buffer output_ = makeBuffer();
    Buffer staging_ = makeBuffer();
    Image integers_;
    Image colors_;
    VkImageView colorView_{};
    VkPipelineLayout pipelineLayout_{};
    VkDescriptorSet set_{};
};

} // namespace shale::test
