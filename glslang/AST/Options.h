// What a compile is asked to do, as the front ends and the emitter see it.
#pragma once

#include "glslang/AST/Dialect.h"
#include "glslang/Support/Target.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace shale::core {

// clang-format off
enum class Stage : uint8_t {
    Vertex, TessControl, TessEvaluation, Geometry, Fragment, Compute,
    RayGeneration, Intersection, AnyHit, ClosestHit, Miss, Callable, Task, Mesh,
};
// clang-format on

// In words, as "tessellation control".
std::string_view stageName(Stage stage);

constexpr bool isRayTracingStage(Stage stage) {
    return stage == Stage::RayGeneration || stage == Stage::Intersection || stage == Stage::AnyHit ||
           stage == Stage::ClosestHit || stage == Stage::Miss || stage == Stage::Callable;
}
constexpr bool hasWorkgroups(Stage stage) {
    return stage == Stage::Compute || stage == Stage::Task || stage == Stage::Mesh;
}

// Each level includes those before it.
enum class DebugInfo : uint8_t { Stripped, Names, Lines, NonSemantic, NonSemanticWithSource };

// The implementation's limits, in the order of glslang's TBuiltInResource.
struct ResourceLimits {
#define SHALE_LIMIT(name, value) int name = value;
#define SHALE_ABILITY(name) bool name = true;
#include "glslang/AST/ResourceLimits.def"
};

struct BlockBacking {
    enum class Kind : uint8_t { Uniform, Buffer, PushConstant };
    std::string_view block;
    Kind kind = Kind::Uniform;
};

struct GlslOptions {
    int defaultVersion = 100;        // Without '#version'.
    std::string_view defaultProfile; // "es", "core", "compatibility" or empty.
    bool forcesVersion = false;      // The defaults override '#version'.
    bool isForwardCompatible = false;
    bool includesNeedNoExtension = false;
    // '-R': loose uniforms and atomic counters are gathered into blocks.
    bool relaxesVulkanRules = false;
    std::string_view atomicCounterBlockName = "gl_AtomicCounterBlock";
    int32_t atomicCounterSet = -1;
    std::span<const BlockBacking> blockBackings;
};

struct HlslOptions {
    enum class Layout : uint8_t { Default, DirectX, OpenGL, Scalar };
    enum class Denormals : uint8_t { Any, Preserve, FlushToZero };
    struct HeapBinding {
        uint32_t set = 0;
        uint32_t binding = 0;
    };

    Dialect dialect;
    int languageVersion = 0; // '-HV', with 2029 for 202x; 0 when not given.
    int shaderModel = 0;     // From '-T', as 66 for 6.6; 0 when not given.
    bool isLibrary = false;  // '-T lib_*': every function with a [shader] attribute is an entry point.
    Layout layout = Layout::Default;
    bool packsRowMajor = false;
    bool enables16BitTypes = false;
    bool isDx9Compatible = false;
    bool usesDxPositionW = false;
    bool emitsReflectionDecorations = false; // SPV_GOOGLE_hlsl_functionality1.
    bool flattensUniformArrays = false;

    // DXC's options, which are for its dialect.
    bool ignoresLineDirectives = false;       // -ignore-line-directives
    bool allowsMissingReturn = false;         // -Wno-return-type, -Wno-error=return-type
    bool isIeeeStrict = false;                // -Gis: all arithmetic is precise.
    bool assumesFiniteMath = false;           // -ffinite-math-only: min, max and clamp need not ignore NaN.
    Denormals denormals = Denormals::Any;     // -denorm, for 32-bit floats.
    bool reconvergesMaximally = false;        // -fspv-enable-maximal-reconvergence
    bool usesVulkanMemoryModel = false;       // -fspv-use-vulkan-memory-model
    bool usesLegacyBufferMatrixOrder = false; // Matrices in byte-address buffers are row-major.
    bool emitsUserTypes = false;              // -fspv-reflect: SPV_GOOGLE_user_type.
    bool ordersLocationsBySemantic = false;   // -fvk-stage-io-order=alpha
    bool packsSignatures = false;             // -pack-optimized: inputs and outputs share locations.
    bool bindsByRegisterOnly = false;         // -fvk-bind-register, which overrides vk::binding.
    bool subtractsBaseVertex = false;         // From SV_VertexID.
    bool subtractsBaseInstance = false;       // From SV_InstanceID.
    std::optional<HeapBinding> resourceHeap;  // -fvk-bind-resource-heap
    std::optional<HeapBinding> samplerHeap;
    std::optional<HeapBinding> counterHeap;
};

struct Options {
    Stage stage = Stage::Vertex;
    Target target;
    // '-fspv-extension': if there are any, no other may be used. "KHR" names all of SPV_KHR_*.
    std::span<const std::string_view> allowedExtensions;
    std::string_view entryPoint = "main"; // Its name in the module.
    std::string_view sourceEntryPoint;    // Its name in the source, when that differs.

    bool relaxedErrors = false;
    bool keepsUncalledFunctions = false;
    bool preservesBindings = false; // Resources that nothing uses are in the module too.
    bool compilesOnly = false;      // '--no-link': no entry point, and every function is exported.
    bool mapsBindings = false; // Missing bindings and locations are no error, because they will be assigned.
    bool mapsLocations = false;
    bool relaxesSetAndBindingLimits = false;
    bool usesHlslOffsets = false;
    bool invertsY = false;
    bool clampsIgnoreNaN = false;
    bool discardTerminates = false;
    bool omitsStorageFormats = false;
    bool combinesTexturesAndSamplers = false; // '--auto-sampled-textures'.
    DebugInfo debugInfo = DebugInfo::Names;
    bool embedsSource = true; // With DebugInfo::Lines.

    // The block that gathers loose uniforms. An empty name means the language's own.
    std::string_view globalBlockName;
    int32_t globalBlockSet = -1;
    int32_t globalBlockBinding = -1;

    GlslOptions glsl;
    HlslOptions hlsl;
    ResourceLimits limits;
};

} // namespace shale::core
