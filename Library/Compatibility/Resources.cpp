// TBuiltInResource and its C twin, which have the layout of the compiler's own limits.
#include "Library/Compatibility/Compilation.h"
#include "Library/Pipeline/Limits.h"

#include <bit>
#include <cstddef>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/resource_limits_c.h>
#include <shale/Shale.h>

namespace {

using shale::core::ResourceLimits;

#define SHALE_LIMIT(name, value)                                                                             \
    static_assert(offsetof(TBuiltInResource, name) == offsetof(ResourceLimits, name));
#define SHALE_ABILITY(name)                                                                                  \
    static_assert(offsetof(TBuiltInResource, limits.name) == offsetof(ResourceLimits, name));
#include "glslang/AST/ResourceLimits.def"
static_assert(offsetof(glslang_resource_t, limits) == offsetof(TBuiltInResource, limits));

constexpr TBuiltInResource DefaultResources = [] {
    TBuiltInResource resources{};
#define SHALE_LIMIT(name, value) resources.name = value;
#define SHALE_ABILITY(name) resources.limits.name = true;
#include "glslang/AST/ResourceLimits.def"
    return resources;
}();

template <class Resources>
void decode(Resources* resources, const char* config) {
    std::string error;
    auto limits = std::bit_cast<ResourceLimits>(*resources);
    for (const shale::Limit& limit : shale::parseLimits(config, error).value_or(std::vector<shale::Limit>()))
        shale::pipeline::setLimit(limits, limit.name, limit.value);
    *resources = std::bit_cast<Resources>(limits);
}

} // namespace

ResourceLimits shale::toCoreLimits(const TBuiltInResource& resources) {
    return std::bit_cast<ResourceLimits>(resources);
}

const TBuiltInResource* GetDefaultResources() {
    return &DefaultResources;
}

TBuiltInResource* GetResources() {
    static constinit TBuiltInResource callersOwn = DefaultResources;
    return &callersOwn;
}

std::string GetDefaultTBuiltInResourceString() {
    return shale::defaultLimitsText();
}

void DecodeResourceLimits(TBuiltInResource* resources, char* config) {
    decode(resources, config);
}

const glslang_resource_t* glslang_default_resource() {
    return reinterpret_cast<const glslang_resource_t*>(GetDefaultResources());
}

glslang_resource_t* glslang_resource() {
    return reinterpret_cast<glslang_resource_t*>(GetResources());
}

const char* glslang_default_resource_string() {
    static const std::string text = shale::defaultLimitsText();
    return text.c_str();
}

void glslang_decode_resource_limits(glslang_resource_t* resources, char* config) {
    decode(resources, config);
}
