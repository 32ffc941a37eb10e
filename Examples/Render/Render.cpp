// Compiles a compute shader with Shale, builds its pipeline layout from the reflection, runs it without a
// window, and writes the picture.
//
//     render Examples/Shaders/disc.comp disc.ppm
//
// The shader has one storage buffer of packed pixels, and push constants named "radius" and "side".
// The program runs once and exits, so it leaves its Vulkan objects to the operating system.
#include <cstring>
#include <fstream>
#include <iostream>
#include <shale/Shale.h>
#include <stdexcept>
#include <vulkan/vulkan.h>

namespace {

constexpr uint32_t Side = 256;
constexpr float Radius = 0.25F;

void require(VkResult result) {
    if (result < VK_SUCCESS)
        throw std::runtime_error("Vulkan error " + std::to_string(result));
}

shale::Module compileShader(const std::string& path) {
    const std::optional<std::string> text = shale::readFile(path);
    if (!text)
        throw std::runtime_error("cannot read " + path);
    shale::Options options;
    options.reflects = true;
    shale::Result result = shale::compile({shale::Stage::Compute, *text, path}, options);
    std::cerr << shale::render(result.diagnostics);
    if (!result)
        throw std::runtime_error("the shader does not compile");
    const shale::Reflection& reflection = result.modules[0].reflection;
    if (reflection.descriptors.size() != 1 || reflection.descriptors[0].set != 0 ||
        reflection.descriptors[0].type != shale::DescriptorType::StorageBuffer ||
        reflection.pushConstants.empty())
        throw std::runtime_error("the shader needs push constants, and one storage buffer in set 0");
    return std::move(result.modules[0]);
}

// Puts each value where the reflection says that it belongs.
std::vector<char> packSettings(const shale::BlockMember& block) {
    std::vector<char> bytes(block.size);
    for (const shale::BlockMember& member : block.members) {
        if (member.name == "radius" && member.type == "float")
            std::memcpy(&bytes[member.offset], &Radius, sizeof Radius);
        else if (member.name == "side" && member.type == "uint")
            std::memcpy(&bytes[member.offset], &Side, sizeof Side);
    }
    return bytes;
}

class Renderer {
public:
    explicit Renderer(const shale::Module& shader)
        : shader_(shader), descriptor_(shader.reflection.descriptors[0]) {
        createDevice();
        createBuffer();
        createPipeline();
        createDescriptorSet();
    }

    // Four bytes for each pixel.
    const char* draw() const {
        VkCommandBuffer commands = record();
        VkQueue queue{};
        vkGetDeviceQueue(device_, family_, 0, &queue);
        const VkSubmitInfo submit{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
        require(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
        require(vkQueueWaitIdle(queue));
        void* pixels = nullptr;
        require(vkMapMemory(device_, memory_, 0, VK_WHOLE_SIZE, 0, &pixels));
        return static_cast<const char*>(pixels);
    }

private:
    void createDevice() {
        const VkInstanceCreateInfo instanceInfo{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
        VkInstance instance{};
        require(vkCreateInstance(&instanceInfo, nullptr, &instance));
        uint32_t count = 1;
        require(vkEnumeratePhysicalDevices(instance, &count, &physicalDevice_));
        if (count == 0)
            throw std::runtime_error("there is no Vulkan device");
        vkGetPhysicalDeviceQueueFamilyProperties(physicalDevice_, &count, nullptr);
        std::vector<VkQueueFamilyProperties> families(count);
        vkGetPhysicalDeviceQueueFamilyProperties(physicalDevice_, &count, families.data());
        while ((families.at(family_).queueFlags & VK_QUEUE_COMPUTE_BIT) == 0)
            ++family_;
        const float priority = 1;
        const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                            .queueFamilyIndex = family_,
                                            .queueCount = 1,
                                            .pQueuePriorities = &priority};
        const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queue};
        require(vkCreateDevice(physicalDevice_, &info, nullptr, &device_));
    }

    // Vulkan guarantees a memory type like this for buffers.
    void createBuffer() {
        constexpr VkMemoryPropertyFlags Readable =
            VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                      .size = VkDeviceSize{4} * Side * Side,
                                      .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
        require(vkCreateBuffer(device_, &info, nullptr, &buffer_));
        VkMemoryRequirements needs{};
        vkGetBufferMemoryRequirements(device_, buffer_, &needs);
        VkPhysicalDeviceMemoryProperties memory{};
        vkGetPhysicalDeviceMemoryProperties(physicalDevice_, &memory);
        uint32_t type = 0;
        while ((needs.memoryTypeBits >> type & 1) == 0 ||
               (memory.memoryTypes[type].propertyFlags & Readable) != Readable)
            ++type;
        const VkMemoryAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                              .allocationSize = needs.size,
                                              .memoryTypeIndex = type};
        require(vkAllocateMemory(device_, &allocation, nullptr, &memory_));
        require(vkBindBufferMemory(device_, buffer_, memory_, 0));
    }

    VkDescriptorType descriptorType() const { return static_cast<VkDescriptorType>(descriptor_.type); }

    void createPipeline() {
        const shale::Reflection& reflection = shader_.reflection;
        const VkDescriptorSetLayoutBinding binding{descriptor_.binding, descriptorType(), descriptor_.count,
                                                   VK_SHADER_STAGE_COMPUTE_BIT, nullptr};
        const VkDescriptorSetLayoutCreateInfo set{.sType =
                                                      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                  .bindingCount = 1,
                                                  .pBindings = &binding};
        require(vkCreateDescriptorSetLayout(device_, &set, nullptr, &setLayout_));
        const VkPushConstantRange range{VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                        static_cast<uint32_t>(reflection.pushConstants[0].size)};
        const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                .setLayoutCount = 1,
                                                .pSetLayouts = &setLayout_,
                                                .pushConstantRangeCount = 1,
                                                .pPushConstantRanges = &range};
        require(vkCreatePipelineLayout(device_, &layout, nullptr, &layout_));

        const VkShaderModuleCreateInfo code{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = shader_.words.size() * sizeof(uint32_t),
                                            .pCode = shader_.words.data()};
        VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .layout = layout_};
        info.stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                      .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                      .pName = reflection.entryPoints[0].name.c_str()};
        require(vkCreateShaderModule(device_, &code, nullptr, &info.stage.module));
        require(vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_));
    }

    void createDescriptorSet() {
        const VkDescriptorPoolSize size{descriptorType(), descriptor_.count};
        const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                              .maxSets = 1,
                                              .poolSizeCount = 1,
                                              .pPoolSizes = &size};
        VkDescriptorSetAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                               .descriptorSetCount = 1,
                                               .pSetLayouts = &setLayout_};
        require(vkCreateDescriptorPool(device_, &pool, nullptr, &allocation.descriptorPool));
        require(vkAllocateDescriptorSets(device_, &allocation, &set_));
        const VkDescriptorBufferInfo buffer{buffer_, 0, VK_WHOLE_SIZE};
        const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         .dstSet = set_,
                                         .dstBinding = descriptor_.binding,
                                         .descriptorCount = 1,
                                         .descriptorType = descriptorType(),
                                         .pBufferInfo = &buffer};
        vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    }

    VkCommandBuffer record() const {
        const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                           .queueFamilyIndex = family_};
        VkCommandBufferAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                               .commandBufferCount = 1};
        require(vkCreateCommandPool(device_, &pool, nullptr, &allocation.commandPool));
        VkCommandBuffer commands{};
        require(vkAllocateCommandBuffers(device_, &allocation, &commands));
        const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        require(vkBeginCommandBuffer(commands, &begin));

        const std::vector<char> settings = packSettings(shader_.reflection.pushConstants[0]);
        const auto group = shader_.reflection.entryPoints[0].workgroupSize.value();
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &set_, 0, nullptr);
        vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                           static_cast<uint32_t>(settings.size()), settings.data());
        vkCmdDispatch(commands, (Side + group[0] - 1) / group[0], (Side + group[1] - 1) / group[1], 1);
        const VkMemoryBarrier toHost{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                             &toHost, 0, nullptr, 0, nullptr);
        require(vkEndCommandBuffer(commands));
        return commands;
    }

    const shale::Module& shader_;
    const shale::Descriptor& descriptor_;
    VkPhysicalDevice physicalDevice_{};
    uint32_t family_ = 0;
    VkDevice device_{};
    VkBuffer buffer_{};
    VkDeviceMemory memory_{};
    VkDescriptorSetLayout setLayout_{};
    VkPipelineLayout layout_{};
    VkPipeline pipeline_{};
    VkDescriptorSet set_{};
};

void writePicture(const std::string& path, const char* pixels) {
    std::ofstream file(path, std::ios::binary);
    file << "P6\n" << Side << ' ' << Side << "\n255\n";
    for (size_t i = 0; i < size_t{Side} * Side; ++i)
        file.write(pixels + 4 * i, 3);
    if (!file.flush())
        throw std::runtime_error("cannot write " + path);
}

} // namespace

int main(int count, char** arguments) {
    try {
        if (count != 3)
            throw std::runtime_error("usage: render SHADER.comp PICTURE.ppm");
        const shale::Module shader = compileShader(arguments[1]);
        writePicture(arguments[2], Renderer(shader).draw());
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
