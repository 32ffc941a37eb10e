// What a module is compiled for.
#pragma once

#include <cstdint>

namespace shale::core {

// Whose rules the source follows. None only checks the source, by plain OpenGL's rules.
enum class Client : uint8_t { None, Vulkan, OpenGL };

struct Target {
    Client client = Client::None;
    uint8_t vulkanMinor = 0;
    uint8_t spirvMinor = 0;
    int inputVersion = 100; // The value of the VULKAN or GL_SPIRV macro.
    // The module may be one that Vulkan cannot take, such as a library of functions.
    bool isUniversal = false;

    bool isVulkan() const { return client == Client::Vulkan; }
    bool isSpirv() const { return client != Client::None; }
};

} // namespace shale::core
