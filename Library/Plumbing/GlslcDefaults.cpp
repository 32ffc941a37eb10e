// The limits are those in which `glslc --show-limits` differs from glslang.
#include "Library/Plumbing/GlslcDefaults.h"

namespace shale::cli {

Options glslcDefaults() {
    Options options;
    options.glsl.defaultVersion = 110;
    options.glsl.includesNeedNoExtension = true;
    options.glsl.warnsOfForcedVersion = true;
    options.limits = {
        {"MaxLights", 8},
        {"MaxTextureUnits", 2},
        {"MaxTextureCoords", 8},
        {"MaxVertexAttribs", 16},
        {"MaxVaryingFloats", 60},
        {"MaxVertexTextureImageUnits", 16},
        {"MaxTextureImageUnits", 16},
        {"MaxFragmentUniformComponents", 1024},
        {"MaxDrawBuffers", 8},
        {"MaxVertexUniformVectors", 256},
        {"MaxVaryingVectors", 15},
        {"MaxFragmentUniformVectors", 256},
        {"MaxComputeUniformComponents", 512},
        {"MaxGeometryUniformComponents", 512},
        {"MaxGeometryVaryingComponents", 60},
        {"MaxFragmentAtomicCounterBuffers", 0},
        {"MaxAtomicCounterBufferSize", 32},
    };
    return options;
}

std::string describeCounts(ptrdiff_t warnings, ptrdiff_t errors) {
    const auto counted = [](ptrdiff_t count, const char* noun) {
        return count == 0 ? "" : std::to_string(count) + noun + (count == 1 ? "" : "s");
    };
    if (warnings == 0 && errors == 0)
        return "";
    return counted(warnings, " warning") + (warnings > 0 && errors > 0 ? " and " : "") +
           counted(errors, " error") + " generated.\n";
}

} // namespace shale::cli
