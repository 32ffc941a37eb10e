// What libshaderc's handle for options holds.
#pragma once

#include "Library/Plumbing/GlslcDefaults.h"

#include <shaderc/shaderc.h>

struct shaderc_compile_options {
    shale::Options options = shale::cli::glslcDefaults();
    shale::Language language = shale::Language::Glsl;
    shaderc_include_resolve_fn resolveInclude = nullptr;
    shaderc_include_result_release_fn releaseInclude = nullptr;
    void* includeContext = nullptr;
    const char* targetFault = nullptr; // Why nothing can be compiled for the target that was set.
    bool lostASetting = false;         // Memory ran out in a setter.
};

namespace shale::shaderc {

struct KindMeaning {
    Stage stage = Stage::Vertex;
    StageOrigin origin = StageOrigin::Pragma;
};

KindMeaning meaningOf(shaderc_shader_kind kind);

} // namespace shale::shaderc
