// shale-execute: runs modules for run_execution.py, which keeps one process for all of them.
// A request is one line: the number of output words, then lists that each start with their length. They are
// the input, and either a compute module or a vertex and a fragment module. The answer is one line, with what
// Scene::run returns. All numbers are decimal. The first line written is "ready".
#include "Test/execution/Scene.h"

#include <array>
#include <iostream>
#include <iterator>
#include <sstream>

namespace shale::test {
namespace {

using Words = std::span<const uint32_t>;

VkPipelineShaderStageCreateInfo makeStage(Objects& objects, VkShaderStageFlagBits stage, Words code) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = objects.make(vkCreateShaderModule, vkDestroyShaderModule,
                                   {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                    .codeSize = code.size_bytes(),
                                    .pCode = code.data()}),
            .pName = "main"};
}

// One workgroup.
std::function<void(VkCommandBuffer)> dispatch(const Device& device, const Scene& scene, Objects& objects,
                                              Words code) {
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = makeStage(objects, VK_SHADER_STAGE_COMPUTE_BIT, code),
                                           .layout = scene.pipelineLayout()};
    VkPipeline pipeline{};
    check(vkCreateComputePipelines(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    objects.adopt(pipeline, vkDestroyPipeline);
    return [pipeline](VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        vkCmdDispatch(commands, 1, 1, 1);
    };
}

VkRenderPass makeRenderPass(Objects& objects) {
    const VkAttachmentDescription attachment{.format = VK_FORMAT_R32G32B32A32_SFLOAT,
                                             .samples = VK_SAMPLE_COUNT_1_BIT,
                                             .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                                             .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
    const VkAttachmentReference reference{0, VK_IMAGE_LAYOUT_GENERAL};
    const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &reference};
    return objects.make(vkCreateRenderPass, vkDestroyRenderPass,
                        {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                         .attachmentCount = 1,
                         .pAttachments = &attachment,
                         .subpassCount = 1,
                         .pSubpasses = &subpass});
}

// One triangle into the color image. Each vertex has four floats of the input at location 0.
std::function<void(VkCommandBuffer)> draw(const Device& device, const Scene& scene, Objects& objects,
                                          Words vertexCode, Words fragmentCode) {
    const std::array stages{makeStage(objects, VK_SHADER_STAGE_VERTEX_BIT, vertexCode),
                            makeStage(objects, VK_SHADER_STAGE_FRAGMENT_BIT, fragmentCode)};
    const VkVertexInputBindingDescription binding{.stride = 4 * sizeof(float)};
    const VkVertexInputAttributeDescription attribute{.format = VK_FORMAT_R32G32B32A32_SFLOAT};
    const VkPipelineVertexInputStateCreateInfo vertices{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &binding,
        .vertexAttributeDescriptionCount = 1,
        .pVertexAttributeDescriptions = &attribute};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkViewport viewport{0, 0, Scene::Side, Scene::Side, 0, 1};
    const VkRect2D area{{}, {Scene::Side, Scene::Side}};
    const VkPipelineViewportStateCreateInfo viewports{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .pViewports = &viewport,
        .scissorCount = 1,
        .pScissors = &area};
    const VkPipelineRasterizationStateCreateInfo rasterization{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState allComponents{.colorWriteMask = 0xF};
    const VkPipelineColorBlendStateCreateInfo blending{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &allComponents};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .stageCount = stages.size(),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &vertices,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewports,
                                            .pRasterizationState = &rasterization,
                                            .pMultisampleState = &samples,
                                            .pColorBlendState = &blending,
                                            .layout = scene.pipelineLayout(),
                                            .renderPass = makeRenderPass(objects)};
    VkPipeline pipeline{};
    check(vkCreateGraphicsPipelines(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    objects.adopt(pipeline, vkDestroyPipeline);

    VkImageView target = scene.colorView();
    const VkRenderPassBeginInfo begin{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                      .renderPass = info.renderPass,
                                      .framebuffer =
                                          objects.make(vkCreateFramebuffer, vkDestroyFramebuffer,
                                                       {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                        .renderPass = info.renderPass,
                                                        .attachmentCount = 1,
                                                        .pAttachments = &target,
                                                        .width = Scene::Side,
                                                        .height = Scene::Side,
                                                        .layers = 1}),
                                      .renderArea = area};
    return [pipeline, begin, input = scene.input().handle](VkCommandBuffer commands) {
        const VkDeviceSize offset = 0;
        vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        vkCmdBindVertexBuffers(commands, 0, 1, &input, &offset);
        vkCmdDraw(commands, 3, 1, 0, 0);
        vkCmdEndRenderPass(commands);
    };
}

std::vector<uint32_t> answer(const Device& device, Scene& scene, Words request) {
    std::vector<Words> lists;
    for (Words rest = request.subspan(1); !rest.empty(); rest = rest.subspan(1 + rest[0]))
        lists.push_back(rest.subspan(1, rest[0]));
    Objects objects(device.handle());
    return scene.run(lists[0], request[0],
                     lists.size() == 2 ? dispatch(device, scene, objects, lists[1])
                                       : draw(device, scene, objects, lists[1], lists[2]));
}

} // namespace
} // namespace shale::test

int main() {
    try {
        const shale::test::Device device;
        shale::test::Scene scene(device);
        std::cout << "ready\n" << std::flush;
        for (std::string line; std::getline(std::cin, line);) {
            std::istringstream request(line);
            const std::vector<uint32_t> numbers{std::istream_iterator<uint32_t>(request), {}};
            for (const uint32_t word : shale::test::answer(device, scene, numbers))
                std::cout << word << ' ';
            std::cout << '\n' << std::flush;
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "shale-execute: " << error.what() << '\n';
        return 1;
    }
}
