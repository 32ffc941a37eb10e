// The ray flags of SPV_KHR_ray_tracing and SPV_KHR_ray_query, which both languages number as SPIR-V does.
#pragma once

#include "glslang/Support/Diagnostics.h"

#include <bit>

namespace shale::core {

struct RayFlags {
    static constexpr uint64_t Opaque = 1, NoOpaque = 2, CullBackFacing = 16, CullFrontFacing = 32;
    static constexpr uint64_t CullOpaque = 64, CullNoOpaque = 128, SkipTriangles = 256, SkipBoxes = 512;
    static constexpr uint64_t ForceOpacityMicromap = 1024;
};

// Completes "the ray flags must ..."; empty if they go together.
inline Text whyNotRayFlags(uint64_t flags) {
    const auto hasSeveral = [flags](uint64_t group) { return std::popcount(flags & group) > 1; };
    if (hasSeveral(RayFlags::Opaque | RayFlags::NoOpaque | RayFlags::CullOpaque | RayFlags::CullNoOpaque))
        return "have at most one of the four that force or cull by opacity";
    if (hasSeveral(RayFlags::CullBackFacing | RayFlags::CullFrontFacing | RayFlags::SkipTriangles))
        return "have at most one of the three that cull or skip triangles";
    return hasSeveral(RayFlags::SkipTriangles | RayFlags::SkipBoxes) ? "not skip both triangles and boxes"
                                                                     : "";
}

} // namespace shale::core
