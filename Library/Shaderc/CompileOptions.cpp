// libshaderc's setters, which fill in Shale's options.
#include "Library/Shaderc/CompileOptions.h"

#include "Library/Plumbing/OptionValues.h"

#include <new>

namespace shale::shaderc {
namespace {

constexpr std::string_view LimitNames[] = {
#define SHALE_LIMIT(name, value) #name,
#define SHALE_ABILITY(name)
#include "glslang/AST/ResourceLimits.def"
};
static_assert(std::size(LimitNames) == shaderc_limit_max_dual_source_draw_buffers_ext + 1);

// No exception may reach C.
template <class Change>
void change(shaderc_compile_options_t handle, Change apply) {
    try {
        apply(handle->options);
    } catch (const std::bad_alloc&) {
        handle->lostASetting = true;
    }
}

void addShift(Options& options, shaderc_uniform_kind kind, uint32_t base, std::optional<Stage> stage) {
    using enum ResourceKind;
    constexpr ResourceKind Kinds[] = {Image, Sampler, Texture, UniformBuffer, StorageBuffer, Uav};
    if (static_cast<size_t>(kind) < std::size(Kinds))
        options.mapping.shifts.push_back({Kinds[kind], base, std::nullopt, stage});
}

// Callers write a value as they would after '#define', with continued lines and perhaps a last line end.
std::string joinLines(std::string_view value) {
    std::string joined;
    for (const char c : value) {
        if (c == '\n' && (joined.ends_with('\\') || joined.ends_with("\\\r")))
            joined.erase(joined.rfind('\\'));
        else
            joined += c;
    }
    return joined.erase(joined.find_last_not_of(" \t\r\n") + 1);
}

} // namespace

KindMeaning meaningOf(shaderc_shader_kind kind) {
    struct Kinds {
        Stage stage;
        shaderc_shader_kind forced;
        shaderc_shader_kind byDefault;
    };
    constexpr Kinds Table[] = {
        {Stage::Vertex, shaderc_vertex_shader, shaderc_glsl_default_vertex_shader},
        {Stage::TessControl, shaderc_tess_control_shader, shaderc_glsl_default_tess_control_shader},
        {Stage::TessEvaluation, shaderc_tess_evaluation_shader, shaderc_glsl_default_tess_evaluation_shader},
        {Stage::Geometry, shaderc_geometry_shader, shaderc_glsl_default_geometry_shader},
        {Stage::Fragment, shaderc_fragment_shader, shaderc_glsl_default_fragment_shader},
        {Stage::Compute, shaderc_compute_shader, shaderc_glsl_default_compute_shader},
        {Stage::RayGeneration, shaderc_raygen_shader, shaderc_glsl_default_raygen_shader},
        {Stage::Intersection, shaderc_intersection_shader, shaderc_glsl_default_intersection_shader},
        {Stage::AnyHit, shaderc_anyhit_shader, shaderc_glsl_default_anyhit_shader},
        {Stage::ClosestHit, shaderc_closesthit_shader, shaderc_glsl_default_closesthit_shader},
        {Stage::Miss, shaderc_miss_shader, shaderc_glsl_default_miss_shader},
        {Stage::Callable, shaderc_callable_shader, shaderc_glsl_default_callable_shader},
        {Stage::Task, shaderc_task_shader, shaderc_glsl_default_task_shader},
        {Stage::Mesh, shaderc_mesh_shader, shaderc_glsl_default_mesh_shader},
    };
    for (const Kinds& row : Table)
        if (kind == row.forced || kind == row.byDefault)
            return {row.stage, kind == row.forced ? StageOrigin::Given : StageOrigin::PragmaOrGiven};
    return {};
}

} // namespace shale::shaderc

using namespace shale;
using shale::shaderc::change;
using Handle = shaderc_compile_options_t;

Handle shaderc_compile_options_initialize() {
    return shaderc_compile_options_clone(nullptr);
}

Handle shaderc_compile_options_clone(Handle handle) {
    try {
        return handle ? new shaderc_compile_options(*handle) : new shaderc_compile_options;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

void shaderc_compile_options_add_macro_definition(Handle handle, const char* name, size_t nameLength,
                                                  const char* value, size_t valueLength) {
    change(handle, [&](Options& options) {
        options.macros.push_back({{name, nameLength}, value ? shaderc::joinLines({value, valueLength}) : ""});
    });
}

void shaderc_compile_options_set_forced_version_profile(Handle handle, int version, shaderc_profile profile) {
    GlslOptions& glsl = handle->options.glsl;
    glsl.forcesVersion = true;
    glsl.defaultVersion = version;
    change(handle, [&](Options&) {
        constexpr const char* Names[] = {"", "core", "compatibility", "es"};
        glsl.defaultProfile = static_cast<size_t>(profile) < std::size(Names) ? Names[profile] : "";
    });
}

void shaderc_compile_options_set_include_callbacks(Handle handle, shaderc_include_resolve_fn resolve,
                                                   shaderc_include_result_release_fn release, void* context) {
    handle->resolveInclude = resolve;
    handle->releaseInclude = release;
    handle->includeContext = context;
}

void shaderc_compile_options_set_limit(Handle handle, shaderc_limit limit, int value) {
    change(handle, [&](Options& options) {
        if (static_cast<size_t>(limit) < std::size(shaderc::LimitNames))
            options.limits.push_back({std::string(shaderc::LimitNames[limit]), value});
    });
}

void shaderc_compile_options_set_target_env(Handle handle, shaderc_target_env environment, uint32_t version) {
    Target& target = handle->options.target;
    const bool isVulkan = environment == shaderc_target_env_vulkan;
    target.client = isVulkan ? Client::Vulkan : Client::OpenGL;
    // Callers pass their device's version, which may be newer than any that Shale knows.
    constexpr uint32_t NewestVulkanMinor = 4;
    target.vulkanMinor = isVulkan ? std::min(version >> 12 & 0x3FFU, NewestVulkanMinor) : 0;
    handle->targetFault = nullptr;
    if (environment == shaderc_target_env_opengl_compat)
        handle->targetFault = "OpenGL compatibility profile is not supported";
    else if (!isVulkan && environment != shaderc_target_env_opengl)
        handle->targetFault = "the target must be Vulkan or OpenGL";
}

void shaderc_compile_options_set_optimization_level(Handle handle, shaderc_optimization_level level) {
    Optimization& chosen = handle->options.optimization;
    switch (level) {
    case shaderc_optimization_level_size: chosen = Optimization::Size; break;
    case shaderc_optimization_level_performance: chosen = Optimization::Performance; break;
    default: chosen = Optimization::Default; break;
    }
}

void shaderc_compile_options_set_binding_base(Handle handle, shaderc_uniform_kind kind, uint32_t base) {
    change(handle, [&](Options& options) { shaderc::addShift(options, kind, base, std::nullopt); });
}

void shaderc_compile_options_set_binding_base_for_stage(Handle handle, shaderc_shader_kind stage,
                                                        shaderc_uniform_kind kind, uint32_t base) {
    change(handle, [&](Options& options) {
        shaderc::addShift(options, kind, base, shaderc::meaningOf(stage).stage);
    });
}

void shaderc_compile_options_set_hlsl_register_set_and_binding(Handle handle, const char* name,
                                                               const char* set, const char* binding) {
    change(handle, [&](Options& options) {
        options.mapping.registerBindings.push_back(
            {name, cli::leadingNumber(set), cli::leadingNumber(binding)});
    });
}

void shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(Handle handle,
                                                                         shaderc_shader_kind stage,
                                                                         const char* name, const char* set,
                                                                         const char* binding) {
    change(handle, [&](Options& options) {
        options.mapping.registerBindings.push_back(
            {name, cli::leadingNumber(set), cli::leadingNumber(binding), shaderc::meaningOf(stage).stage});
    });
}

// clang-format off
void shaderc_compile_options_release(Handle handle) { delete handle; }
void shaderc_compile_options_set_source_language(Handle handle, shaderc_source_language language) { handle->language = language == shaderc_source_language_hlsl ? Language::Hlsl : Language::Glsl; }
void shaderc_compile_options_set_vulkan_rules_relaxed(Handle handle, bool on) { handle->options.glsl.relaxesVulkanRules = on; }
void shaderc_compile_options_set_hlsl_16bit_types(Handle handle, bool on) { handle->options.hlsl.enables16BitTypes = on; }
void shaderc_compile_options_set_suppress_warnings(Handle handle) { handle->options.suppressesWarnings = true; }
void shaderc_compile_options_set_warnings_as_errors(Handle handle) { handle->options.warningsAreErrors = true; }
void shaderc_compile_options_set_target_spirv(Handle handle, shaderc_spirv_version version) { handle->options.target.spirvMinor = version >> 8 & 0xFF; }
void shaderc_compile_options_set_generate_debug_info(Handle handle) { handle->options.debugInfo = DebugInfo::Lines; }
void shaderc_compile_options_set_preserve_bindings(Handle handle, bool on) { handle->options.preservesBindings = on; }
void shaderc_compile_options_set_max_id_bound(Handle handle, uint32_t bound) { handle->options.maxIdBound = bound; }
void shaderc_compile_options_set_auto_combined_image_sampler(Handle handle, bool on) { handle->options.combinesTexturesAndSamplers = on; }
void shaderc_compile_options_set_hlsl_offsets(Handle handle, bool on) { handle->options.usesHlslOffsets = on; }
void shaderc_compile_options_set_hlsl_functionality1(Handle handle, bool on) { handle->options.hlsl.emitsReflectionDecorations = on; }
void shaderc_compile_options_set_invert_y(Handle handle, bool on) { handle->options.invertsY = on; }
void shaderc_compile_options_set_nan_clamp(Handle handle, bool on) { handle->options.clampsIgnoreNaN = on; }
void shaderc_compile_options_set_auto_bind_uniforms(Handle handle, bool on) { handle->options.mapping.assignsBindings = on; }
void shaderc_compile_options_set_auto_map_locations(Handle handle, bool on) { handle->options.mapping.assignsLocations = on; }
void shaderc_compile_options_set_hlsl_io_mapping(Handle handle, bool on) { handle->options.mapping.usesHlslRegisterKinds = on; }
// clang-format on

bool shaderc_parse_version_profile(const char* text, int* version, shaderc_profile* profile) {
    const std::optional<cli::GlslVersion> parsed = cli::parseGlslVersion(text);
    if (!parsed)
        return false;
    *version = parsed->number;
    *profile = shaderc_profile_none;
    if (parsed->profile == "core")
        *profile = shaderc_profile_core;
    else if (parsed->profile == "compatibility")
        *profile = shaderc_profile_compatibility;
    else if (parsed->profile == "es")
        *profile = shaderc_profile_es;
    return true;
}
