// What to compile and how. The defaults give SPIR-V 1.0 for Vulkan 1.0.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shale {

// clang-format off
enum class Stage : uint8_t {
    Vertex, TessControl, TessEvaluation, Geometry, Fragment, Compute,
    RayGeneration, Intersection, AnyHit, ClosestHit, Miss, Callable, Task, Mesh,
};
// clang-format on

enum class Language : uint8_t { Glsl, Hlsl };

// Whether glslc's '#pragma shader_stage(NAME)' is read.
enum class StageOrigin : uint8_t { Given, PragmaOrGiven, Pragma };

// One translation unit. The views need to last only for the call that they are passed to.
struct Source {
    Stage stage = Stage::Vertex;
    std::string_view text;
    std::string_view name = {}; // For messages, debug information and the includer.
    Language language = Language::Glsl;
    StageOrigin stageOrigin = StageOrigin::Given;
};

// The compiler's only way to further text. One that is shared between threads has to be safe for that.
class Includer {
public:
    struct Request {
        std::string_view header;   // As written between the quotes or angle brackets.
        std::string_view includer; // The name of the file that holds the directive.
        bool angled = false;
        // The files through which the includer was reached, from the source itself inwards.
        std::vector<std::string_view> enclosing = {};
        std::string* failure = nullptr; // Takes the reason for finding nothing, which the error then gives.
    };

    struct File {
        std::string name;          // For messages, and as the `includer` of what it includes.
        std::string_view text;     // Must stay valid until the compile returns.
        std::string identity = {}; // For '#pragma once', if the file has several names.
    };

    virtual ~Includer() = default;
    virtual std::optional<File> include(const Request& request) = 0;
};

// None checks GLSL by plain OpenGL's rules and generates nothing.
enum class Client : uint8_t { None, Vulkan, OpenGL };

struct Target {
    Client client = Client::Vulkan;
    unsigned vulkanMinor = 0;
    std::optional<unsigned> spirvMinor = {}; // By default the newest that the Vulkan version guarantees.
    int inputVersion = 100;                  // The value of the VULKAN or GL_SPIRV macro.
    bool isUniversal =
        false; // The module may be one that Vulkan cannot take, such as a library of functions.
};

enum class Optimization : uint8_t {
    Default, // HLSL is legalized, and GLSL stays as it was written.
    Off,     // Not even that, for callers that legalize with their own SPIRV-Tools.
    Performance,
    Size,
};

// Whose passes legalize and optimize. What SPIRV-Tools' leave is validated.
enum class Optimizer : uint8_t { Shale, SpirvTools };

enum class DebugInfo : uint8_t { Stripped, Names, Lines, NonSemantic, NonSemanticWithSource };

struct MacroDefinition {
    std::string name;                       // With its parameters, if it has any.
    std::optional<std::string> value = "1"; // Nothing undefines the macro.
};

// clang-format off
enum class ResourceKind : uint8_t {
    Sampler, Texture, Image, UniformBuffer, StorageBuffer, Uav, CombinedSampler, AccelerationStructure, Tensor,
};
// clang-format on

// How bindings and locations are assigned. Where there is a `stage`, nothing means every stage.
struct Mapping {
    // Is added to the bindings of one kind of resource. A shift for one set overrides that for all.
    struct Shift {
        ResourceKind kind = ResourceKind::Sampler;
        uint32_t amount = 0;
        std::optional<uint32_t> set = {};
        std::optional<Stage> stage = {};
    };
    // Is added to HLSL registers of the class 'b', 's', 't' or 'u', and leaves vk::binding alone.
    struct RegisterShift {
        char registerClass = 't';
        uint32_t amount = 0;
        std::optional<uint32_t> space = {};
    };
    // Moves one HLSL register, such as "t3".
    struct RegisterBinding {
        std::string name;
        uint32_t set = 0;
        uint32_t binding = 0;
        std::optional<Stage> stage = {};
        std::optional<uint32_t> space = {}; // Nothing means that register in every space.
    };
    struct DefaultSet {
        uint32_t set = 0;
        std::optional<Stage> stage = {};
    };
    struct UniformLocation {
        std::string name;
        uint32_t location = 0;
    };

    bool assignsBindings = false;
    bool assignsLocations = false;
    bool spansStages = false; // What several stages share by name gets the same numbers in all of them.
    bool countsPerResourceKind = false; // Each kind has its own range of bindings, as in OpenGL.
    bool usesHlslRegisterKinds = false; // HLSL's read-only resources are Textures and its writable ones Uavs.
    bool shiftsUnnumberedResources = false; // `registerShifts` also move what has no register.
    bool requiresRegisterBindings = false;  // A resource that `registerBindings` does not move is an error.
    uint32_t uniformLocationBase = 0;
    std::vector<Shift> shifts;
    std::vector<RegisterShift> registerShifts;
    std::vector<RegisterBinding> registerBindings;
    std::vector<DefaultSet> defaultSets;
    std::vector<UniformLocation> uniformLocations;
};

struct GlslOptions {
    enum class Backing : uint8_t { Uniform, Buffer, PushConstant };
    struct BlockBacking {
        std::string block;
        Backing backing = Backing::Uniform;
    };

    int defaultVersion = 100;          // For a source without '#version'.
    std::string defaultProfile;        // "es", "core", "compatibility" or empty.
    bool forcesVersion = false;        // The two above override '#version'.
    bool warnsOfForcedVersion = false; // Where that changes it.
    bool isForwardCompatible = false;
    bool includesNeedNoExtension = false;
    // GL_EXT_vulkan_glsl_relaxed: loose uniforms and atomic counters are gathered into blocks.
    bool relaxesVulkanRules = false;
    std::string atomicCounterBlockName = "gl_AtomicCounterBlock";
    std::optional<uint32_t> atomicCounterSet;
    std::vector<BlockBacking> blockBackings;
};

struct HlslOptions {
    enum class Layout : uint8_t { Default, DirectX, OpenGL, Scalar };
    enum class Dialect : uint8_t { Glslang, Dxc };
    enum class Denormals : uint8_t { Any, Preserve, FlushToZero };
    struct HeapBinding {
        uint32_t set = 0;
        uint32_t binding = 0;
    };
    static constexpr int Version202x = 2029;

    int languageVersion = 0; // 2016 to 2021, or Version202x; 0 accepts them all.
    int shaderModel = 0;     // As 66 for 6.6, and 70 for 6.10.
    bool isLibrary = false;  // Every function with a [shader] attribute is an entry point.
    Layout layout = Layout::Default;
    bool packsRowMajor = false;
    bool enables16BitTypes = false;
    bool isDx9Compatible = false;
    bool usesDxPositionW = false;
    bool emitsReflectionDecorations = false; // SPV_GOOGLE_hlsl_functionality1.
    bool flattensUniformArrays = false;

    // DXC's options, which are for its dialect.
    bool expandsBeforePasting = false;        // -flegacy-macro-expansion
    bool ignoresLineDirectives = false;       // -ignore-line-directives
    bool isIeeeStrict = false;                // -Gis: all arithmetic is precise.
    bool assumesFiniteMath = false;           // -ffinite-math-only: min, max and clamp need not ignore NaN.
    Denormals denormals = Denormals::Any;     // -denorm, for 32-bit floats.
    bool reconvergesMaximally = false;        // -fspv-enable-maximal-reconvergence
    bool usesVulkanMemoryModel = false;       // -fspv-use-vulkan-memory-model
    bool usesLegacyBufferMatrixOrder = false; // Matrices in byte-address buffers are row-major.
    bool emitsUserTypes = false;              // -fspv-reflect: SPV_GOOGLE_user_type.
    bool ordersLocationsBySemantic = false;   // -fvk-stage-io-order=alpha
    bool packsSignatures = false;             // -pack-optimized: inputs and outputs share locations.
    bool subtractsBaseVertex = false;         // From SV_VertexID.
    bool subtractsBaseInstance = false;       // From SV_InstanceID.
    std::optional<HeapBinding> resourceHeap;  // -fvk-bind-resource-heap
    std::optional<HeapBinding> samplerHeap;
    std::optional<HeapBinding> counterHeap;
    // Whose values, layouts, bindings and names apply. A language version or a shader model selects DXC's
    // too.
    Dialect dialect = Dialect::Glslang;
};

// A limit of the implementation, named as in a .conf file: {"MaxDrawBuffers", 4}.
struct Limit {
    std::string name;
    int value = 0;
};

// What the listing of active OpenGL resources holds, and how it names things.
struct ListingOptions {
    bool strictArraySuffix = false;
    bool basicArraySuffix = false;
    bool intermediateIo = false;
    bool separateBuffers = false;
    bool allBlockVariables = false;
    bool unwrapsIoBlocks = false;
    bool allIoVariables = false;
    bool sharedStd140Ssbo = false;
    bool sharedStd140Ubo = false;
};

struct WarningGrade {
    std::string id;
    bool isError = true;
};

struct Options {
    Target target;
    // If there are any, a feature that needs another SPIR-V extension is an error. "KHR" names all of
    // SPV_KHR_*.
    std::vector<std::string> allowedExtensions;
    std::optional<uint32_t> maxIdBound;  // A module with more ids is an error.
    std::string entryPoint = "main";     // Its name in the module.
    std::string sourceEntryPoint;        // Its name in the source, when that differs.
    std::vector<MacroDefinition> macros; // The last for a name holds.
    std::string preamble;                // Is read just after '#version', and after the macros are defined.
    Includer* includer = nullptr;        // Null refuses every '#include'.

    Optimization optimization = Optimization::Default;
    Optimizer optimizer = Optimizer::Shale;
    std::vector<std::string> spirvToolsPasses; // Flags of spirv-opt, whose passes run last.
    bool preservesBindings = false;            // Resources that nothing uses stay in the module.
    bool preservesInterface = false;           // So do a stage's inputs.
    DebugInfo debugInfo = DebugInfo::Names;
    bool embedsSource = true;           // Under DebugInfo::Lines.
    std::vector<std::string> processes; // Further OpModuleProcessed strings for debug information.
    bool validates = false;             // With SPIRV-Tools.

    bool relaxedErrors = false;
    bool stopsAtFirstError = false;
    bool suppressesWarnings = false;
    bool warningsAreErrors = false;
    bool isPedantic = false; // Warn of departures from the specification that compile all the same.
    bool warnsOfLikelyMistakes = false;        // -Wall: unset and unused variables, and unreachable code.
    std::vector<std::string> disabledWarnings; // By id.
    std::vector<WarningGrade> warningGrades;   // Exceptions to `warningsAreErrors`; the last for an id holds.

    bool checksStageInterfaces = false; // Every input needs an output of the stage before.
    bool removesUnreadOutputs = false;  // Outputs that the next stage does not read become private.
    bool keepsUncalledFunctions = false;
    bool compilesOnly = false; // No entry point; every function is exported.
    bool relaxesSetAndBindingLimits = false;
    bool usesHlslOffsets = false;
    bool invertsY = false;
    bool clampsIgnoreNaN = false;
    bool discardTerminates = false;
    bool omitsStorageFormats = false;
    bool combinesTexturesAndSamplers = false;

    // The block that gathers loose uniforms. An empty name means the language's own.
    std::string globalBlockName;
    std::optional<uint32_t> globalBlockSet;
    std::optional<uint32_t> globalBlockBinding;

    Mapping mapping;
    GlslOptions glsl;
    HlslOptions hlsl;
    std::vector<Limit> limits;

    bool reflects = false;                        // Fills Module::reflection.
    std::optional<ListingOptions> listsResources; // Fills Result::resourceListing.
    bool printsTree = false;                      // Adds the syntax tree to Result::text.
    bool listsBuiltIns = false;                   // Adds GLSL's built-ins to Result::text.
};

} // namespace shale
