// The first Vulkan device that is a CPU, which is Mesa's lavapipe. Every failure throws std::runtime_error.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>
#include <vulkan/vulkan.h>

namespace shale::test {

void check(VkResult result);

// Makes Vulkan objects, and destroys them in reverse order when it ends.
class Objects {
public:
    explicit Objects(VkDevice device) : device_(device) {}
    Objects(const Objects&) = delete;
    Objects& operator=(const Objects&) = delete;
    ~Objects() {
        for (; !cleanUps_.empty(); cleanUps_.pop_back())
            cleanUps_.back()();
    }

    template <class Handle>
    using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

    template <class Handle>
    Handle adopt(Handle handle, Destroy<Handle> destroy) {
        cleanUps_.emplace_back([device = device_, handle, destroy] { destroy(device, handle, nullptr); });
        return handle;
    }
    template <class Info, class Handle>
    Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                Destroy<Handle> destroy, const std::type_identity_t<Info>& info) {
        Handle handle{};
        check(create(device_, &info, nullptr, &handle));
        return adopt(handle, destroy);
    }

private:
    VkDevice device_;
    std::vector<std::function<void()>> cleanUps_;
};

class Device {
public:
    Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    VkDevice handle() const { return device_; }
    // Runs each step after the one before has finished, and waits for the last.
    void submit(std::initializer_list<std::function<void(VkCommandBuffer)>> steps) const;

private:
    void createDevice();

    VkInstance instance_{};
    VkPhysicalDevice physical_{};
    VkDevice device_{};
    VkQueue queue_{};
};

} // namespace shale::test
