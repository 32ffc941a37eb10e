// Runs compute shaders on the first Vulkan device that is a CPU, which is Mesa's lavapipe.
#pragma once

#include <cstdint>
#include <span>
#include <vector>
#include <vulkan/vulkan.h>

namespace shale::test {

// Every failure throws std::runtime_error.
class Device {
public:
    // The size of each of the two storage buffers: the input at binding 0 and the output at binding 1.
    static constexpr size_t BufferWords = size_t{16} * 1024;

    Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    // Dispatches one workgroup of the entry point "main", with the output zeroed first.
    std::vector<uint32_t> run(std::span<const uint32_t> module, std::span<const uint32_t> input,
                              size_t outputWords);

private:
    void createDevice();
    void createBuffer();
    void createDescriptors();
    void dispatch(VkPipeline pipeline);

    VkInstance instance_{};
    VkPhysicalDevice physical_{};
    VkDevice device_{};
    VkQueue queue_{};
    VkBuffer buffer_{};
    VkDeviceMemory memory_{};
    uint32_t* words_ = nullptr;
    VkDescriptorSetLayout setLayout_{};
    VkPipelineLayout pipelineLayout_{};
    VkDescriptorPool descriptorPool_{};
    VkDescriptorSet set_{};
    VkCommandPool commandPool_{};
};

} // namespace shale::test
