// The table of glslangValidator's options: glslang 16.6's, a few of DXC's, and Shale's own.
#include "Library/Plumbing/Commands/ValidatorOptions.h"

#include "Library/Plumbing/Commands/CommonOptions.h"
#include "Library/Plumbing/OptionValues.h"

namespace shale::cli {
namespace {

using enum OptionValue;
using C = CommandLine&;

constexpr std::string_view CompatibleVersion = "11:16.6.0";
constexpr unsigned LeakCheckRepetitions = 100;

void setClient(C c, Client client, std::string_view inputVersion) {
    Target& target = c.options.target;
    if (target.client != Client::None && target.client != client)
        c.fail("Vulkan and OpenGL semantics cannot be combined");
    target.client = client;
    if (!inputVersion.empty())
        target.inputVersion = static_cast<int>(c.number(inputVersion));
}

void setClientByName(C c) {
    constexpr size_t NameLength = 6;
    if (!c.value.starts_with("vulkan") && !c.value.starts_with("opengl"))
        c.fail("expected vulkan100 or opengl100");
    setClient(c, c.value.starts_with("vulkan") ? Client::Vulkan : Client::OpenGL, c.value.substr(NameLength));
}

void setTargetEnvironment(C c) {
    if (const std::optional<unsigned> vulkan = minorVersion(c.value, "vulkan1.", 4)) {
        setClient(c, Client::Vulkan, "");
        c.options.target.vulkanMinor = *vulkan;
    } else if (const std::optional<unsigned> spirv = minorVersion(c.value, "spirv1.", 6)) {
        c.options.target.spirvMinor = spirv;
    } else if (c.value == "opengl") {
        setClient(c, Client::OpenGL, "");
    } else {
        c.fail("expected vulkan1.0 to vulkan1.4, opengl, or spirv1.0 to spirv1.6");
    }
}

// Scripts take glslang's version from the first line, so it states the level that Shale is compatible with.
void printVersion(C c) {
    c.invocation.reply = "Glslang Version: " + std::string(CompatibleVersion) + "\nShale " +
                         std::string(version()) +
                         ", an independent implementation of the glslang interfaces\n";
    if (!spirvToolsVersion().empty())
        c.invocation.reply += "SPIRV-Tools " + std::string(spirvToolsVersion()) + "\n";
}

void setVariableName(C c) {
    if (!isCIdentifier(c.value))
        c.fail("the name must be a C identifier");
    c.invocation.variableName = c.value;
    c.invocation.format = ModuleFormat::CArray;
}

template <DebugInfo Level>
void raiseDebugInfo(C c) {
    c.options.debugInfo = std::max(c.options.debugInfo, Level);
}

void setUniformLocation(C c) {
    const size_t colon = c.value.rfind(':');
    if (colon == c.value.npos)
        c.fail("expected NAME:LOCATION");
    c.options.mapping.uniformLocations.push_back(
        {std::string(c.value.substr(0, colon)), c.number(c.value.substr(colon + 1))});
}

void setBlockBacking(C c) {
    constexpr std::string_view Backings[] = {"uniform", "buffer", "push_constant"};
    const std::string_view block = c.take();
    const auto found = std::ranges::find(Backings, c.take());
    if (found == std::end(Backings))
        c.fail("expected uniform, buffer or push_constant after the block's name");
    c.options.glsl.blockBackings.push_back(
        {std::string(block), static_cast<GlslOptions::Backing>(found - Backings)});
}

void setDefaultUniformBlock(C c) {
    c.options.globalBlockName = c.take();
    c.options.globalBlockSet = c.takeNumber();
    c.options.globalBlockBinding = c.takeNumber();
}

void setAtomicCounterBlock(C c) {
    c.options.glsl.atomicCounterBlockName = c.take();
    c.options.glsl.atomicCounterSet = c.takeNumber();
}

void setProfile(C c) {
    c.stage = readProfile(c, c.options.hlsl);
    c.language = Language::Hlsl;
}

constexpr CommandOption Actions[] = {
    {"-V", Joined, "[VERSION]", "generate SPIR-V for Vulkan; VERSION is the value of the VULKAN macro",
     [](C c) { setClient(c, Client::Vulkan, c.value); }},
    {"-G", Joined, "[VERSION]", "generate SPIR-V for OpenGL; VERSION is the value of the GL_SPIRV macro",
     [](C c) { setClient(c, Client::OpenGL, c.value); }},
    {"--client", Required, "CLIENT", "vulkan100 means -V100, and opengl100 means -G100", setClientByName},
    {"--target-env", Required, "TARGET",
     "vulkan1.0 to vulkan1.4 (implies -V), opengl (implies -G), or spirv1.0 to spirv1.6; may be repeated",
     setTargetEnvironment},
    {"-l", None, "", "link the inputs into one program; implied by -V and -G", [](C c) { c.links = true; }},
    {"-E", None, "", "print the preprocessed source", [](C c) { c.invocation.action = Action::Preprocess; }},
    {"-c", None, "", "print the default limits, as a .conf file",
     [](C c) { c.invocation.reply = defaultLimitsText(); }},
    {"-h --help", None, "", "print this text", [](C c) { c.wantsHelp = true; }},
    {"-v --version", None, "", "print the glslang level and Shale's version", printVersion},
    {"-dumpversion -dumpfullversion", None, "", "print the glslang level alone",
     [](C c) { c.invocation.reply = std::string(CompatibleVersion) + "\n"; }},
};

constexpr CommandOption Inputs[] = {
    {"-S", Required, "STAGE", "the stage of every input, whatever its name", setStage},
    {"-D", None, "", "the inputs are HLSL", [](C c) { c.language = Language::Hlsl; }},
    {"-D --D --define-macro", Required, "NAME[=VALUE]", "define a macro; after -D, with no space",
     defineMacro},
    {"-U --U --undef-macro", Required, "NAME", "undefine a macro", undefineMacro},
    {"-I", Required, "DIR", "search DIR for includes, after the including file's own directory",
     addIncludeDirectory},
    {"-P --P --preamble-text", Required, "TEXT", "read TEXT just after #version",
     [](C c) { c.options.preamble.append(c.value).append("\n"); }},
    {"-e --entry-point", Required, "NAME", "the entry point's name",
     [](C c) { c.options.entryPoint = c.value; }},
    {"--source-entrypoint --sep", Required, "NAME", "its name in the source, if -e renames it",
     [](C c) { c.options.sourceEntryPoint = c.value; }},
    {"--stdin", None, "", "read the standard input; needs -S", [](C c) { c.readsStandardInput = true; }},
    {"-d", None, "", "without #version, assume 110 and not 100 es",
     [](C c) {
         c.options.glsl.defaultVersion = c.options.glsl.forcesVersion ? c.options.glsl.defaultVersion : 110;
     }},
    {"--glsl-version", Required, "VERSION", "override #version, as in 450 or 310es", forceGlslVersion},
    {"-r --relaxed-errors", None, "", "make harmless faults warnings",
     [](C c) { c.options.relaxedErrors = true; }},
    {"-R", None, "",
     "relaxed Vulkan rules: allow loose uniforms, atomic counters, gl_VertexID and gl_InstanceID",
     [](C c) { c.options.glsl.relaxesVulkanRules = true; }},
    {"--set-default-uniform-block --sdub", None, "NAME SET BINDING", "the block that gathers loose uniforms",
     setDefaultUniformBlock},
    {"--set-atomic-counter-block --sacb", None, "NAME SET", "the blocks that gather atomic counters under -R",
     setAtomicCounterBlock},
    {"--set-block-backing --set-block-storage --sbs", None, "NAME BACKING",
     "under -R, make a block a uniform, buffer or push_constant block", setBlockBacking},
    {"--relax-set-binding-limits", None, "", "allow larger set and binding numbers",
     [](C c) { c.options.relaxesSetAndBindingLimits = true; }},
};

constexpr CommandOption Outputs[] = {
    {"-o", Required, "FILE", "write the module to FILE and not to STAGE.spv; - is the standard output",
     [](C c) { c.output = c.path(); }},
    {"-x", None, "", "write the words as hexadecimal text",
     [](C c) { c.invocation.format = std::max(c.invocation.format, ModuleFormat::Hex); }},
    {"--variable-name --vn", Required, "NAME", "write a C header that defines the array NAME",
     setVariableName},
    {"--depfile", Required, "FILE", "write the output's dependencies, for make or ninja",
     [](C c) { c.depfile = c.path(); }},
    {"-MD", None, "", "write them beside each output, as OUTPUT.d", [](C c) { c.writesDepfiles = true; }},
    {"--spirv-dis", None, "", "print the disassembly", [](C c) { c.invocation.printsDisassembly = true; }},
    {"-H", None, "", "the same, and -V unless -G is given",
     [](C c) { c.invocation.printsDisassembly = c.impliesVulkan = true; }},
    {"-O", None, "", "optimize for speed", [](C c) { c.options.optimization = Optimization::Performance; }},
    {"-Os", None, "", "optimize for size", [](C c) { c.options.optimization = Optimization::Size; }},
    {"-Od", None, "", "do not even legalize HLSL, which may leave the module illegal",
     [](C c) { c.options.optimization = Optimization::Off; }},
    {"--preserve-bindings", None, "", "keep resources that nothing uses",
     [](C c) { c.options.preservesBindings = true; }},
    {"--preserve-interface", None, "", "keep inputs that nothing uses",
     [](C c) { c.options.preservesInterface = true; }},
    {"-g", None, "", "add source text and line numbers", raiseDebugInfo<DebugInfo::Lines>},
    {"-g0", None, "", "leave out names too", [](C c) { c.options.debugInfo = DebugInfo::Stripped; }},
    {"-gV", None, "", "add non-semantic debug information", raiseDebugInfo<DebugInfo::NonSemantic>},
    {"-gVS", None, "", "the same with source text", raiseDebugInfo<DebugInfo::NonSemanticWithSource>},
    {"--keep-uncalled --ku", None, "", "keep functions that nothing calls",
     [](C c) { c.options.keepsUncalledFunctions = true; }},
    {"--no-link", None, "", "export every function, with no entry point (GLSL)",
     [](C c) { c.options.compilesOnly = true; }},
    {"--validate-io", None, "", "require an output of the stage before for every input that is used",
     [](C c) { c.options.checksStageInterfaces = true; }},
    {"--lto", None, "", "remove outputs that the next stage does not read",
     [](C c) { c.options.removesUnreadOutputs = true; }},
    {"--invert-y --iy", None, "", "negate the y of the position that is written",
     [](C c) { c.options.invertsY = true; }},
    {"--nan-clamp", None, "", "min, max and clamp prefer the operand that is not NaN",
     [](C c) { c.options.clampsIgnoreNaN = true; }},
    {"--discard-is-terminate", None, "", "discard ends the invocation and does not demote it",
     [](C c) { c.options.discardTerminates = true; }},
    {"--no-storage-format --nsf", None, "", "give storage images the format Unknown",
     [](C c) { c.options.omitsStorageFormats = true; }},
    {"--auto-sampled-textures", None, "", "make textures combined samplers, and remove the samplers",
     [](C c) { c.options.combinesTexturesAndSamplers = true; }},
    {"--hlsl-offsets", None, "", "lay out blocks by HLSL's rules, in either language",
     [](C c) { c.options.usesHlslOffsets = true; }},
};

constexpr std::string_view ShiftOperands = "[STAGE] N [SET [N SET]...]";

constexpr CommandOption Bindings[] = {
    {"--auto-map-bindings --auto-map-binding --amb", None, "",
     "give a binding to each used resource that has none",
     [](C c) { c.options.mapping.assignsBindings = true; }},
    {"--auto-map-locations --aml", None, "", "give a location to each input and output that has none",
     [](C c) { c.options.mapping.assignsLocations = true; }},
    {"--map-across-stages", None, "", "make --amb and --aml agree between the stages of a program",
     [](C c) { c.options.mapping.spansStages = true; }},
    {"--bindings-per-resource-type", None, "", "count each kind of resource separately",
     [](C c) { c.options.mapping.countsPerResourceKind = true; }},
    {"-u", Required, "NAME:LOCATION", "the location that --aml gives to an OpenGL uniform",
     setUniformLocation},
    {"--uniform-base", Required, "N", "the first location that --aml gives to OpenGL uniforms",
     [](C c) { c.options.mapping.uniformLocationBase = c.number(c.value); }},
    {"--resource-set-binding --resource-set-bindings --rsb", None,
     "[STAGE] SET | [STAGE] (REGISTER SET BINDING)...",
     "the set of resources that name none, or the set and binding of HLSL registers", setResourceSetBinding},
    {"--shift-sampler-binding --shift-sampler-bindings --ssb", None, ShiftOperands,
     "add N to the bindings of samplers, in all sets or in SET", shift<ResourceKind::Sampler>},
    {"--shift-texture-binding --shift-texture-bindings --stb", None, ShiftOperands, "the same for textures",
     shift<ResourceKind::Texture>},
    {"--shift-image-binding --shift-image-bindings --sib", None, ShiftOperands, "for storage images",
     shift<ResourceKind::Image>},
    {"--shift-ubo-binding --shift-ubo-bindings --sub --shift-cbuffer-binding --shift-cbuffer-bindings --scb",
     None, ShiftOperands, "for uniform buffers", shift<ResourceKind::UniformBuffer>},
    {"--shift-ssbo-binding --shift-ssbo-bindings --sbb", None, ShiftOperands, "for storage buffers",
     shift<ResourceKind::StorageBuffer>},
    {"--shift-uav-binding --shift-uav-bindings --suavb", None, ShiftOperands,
     "for writable resources, with --hlsl-iomap", shift<ResourceKind::Uav>},
    {"--shift-combined-sampler-binding --shift-combined-sampler-bindings --scsb", None, ShiftOperands,
     "for combined samplers", shift<ResourceKind::CombinedSampler>},
    {"--shift-as-binding --shift-as-bindings --sab", None, ShiftOperands, "for acceleration structures",
     shift<ResourceKind::AccelerationStructure>},
};

constexpr CommandOption Hlsl[] = {
    {"-T", Required, "PROFILE", "HLSL of this stage and shader model, as in ps_6_0 or lib_6_3", setProfile},
    {"-HV", Required, "YEAR", "the language version: 2016, 2017, 2018, 2021 or 202x",
     [](C c) { readHlslVersion(c, c.options.hlsl); }},
    {"--hlsl-iomap --hlsl-iomapper --hlsl-iomapping", None, "",
     "shift by register class: t as textures and u as UAVs",
     [](C c) { c.options.mapping.usesHlslRegisterKinds = true; }},
    {"-fvk-b-shift -fvk-s-shift -fvk-t-shift -fvk-u-shift", None, "N SPACE",
     "add N to the registers of a class, in SPACE or in all",
     [](C c) { readRegisterShift(c, c.options.mapping); }},
    {"-fvk-use-dx-layout", None, "", "lay out buffers as DirectX does",
     [](C c) { c.options.hlsl.layout = HlslOptions::Layout::DirectX; }},
    {"-fvk-use-gl-layout", None, "", "by std140 and std430",
     [](C c) { c.options.hlsl.layout = HlslOptions::Layout::OpenGL; }},
    {"-fvk-use-scalar-layout", None, "", "by scalar alignment",
     [](C c) { c.options.hlsl.layout = HlslOptions::Layout::Scalar; }},
    {"-Zpr", None, "", "matrices are row-major by default", [](C c) { c.options.hlsl.packsRowMajor = true; }},
    {"-Zpc", None, "", "matrices are column-major by default",
     [](C c) { c.options.hlsl.packsRowMajor = false; }},
    {"--hlsl-enable-16bit-types", None, "", "half and the min16 types have 16 bits",
     [](C c) { c.options.hlsl.enables16BitTypes = true; }},
    {"--hlsl-dx9-compatible", None, "", "accept Direct3D 9's samplers and semantics",
     [](C c) { c.options.hlsl.isDx9Compatible = true; }},
    {"--hlsl-dx-position-w", None, "", "a pixel shader's SV_Position.w is w and not 1/w",
     [](C c) { c.options.hlsl.usesDxPositionW = true; }},
    {"--flatten-uniform-arrays --flatten-uniform-array --fua", None, "",
     "make each element of a resource array a variable",
     [](C c) { c.options.hlsl.flattensUniformArrays = true; }},
    {"-fhlsl_functionality1", None, "", "record semantics and counters with SPV_GOOGLE_hlsl_functionality1",
     [](C c) { c.options.hlsl.emitsReflectionDecorations = true; }},
};

constexpr CommandOption Reflecting[] = {
    {"-q", None, "", "list the active resources as OpenGL would; needs -l",
     [](C c) { c.listsResources = true; }},
    {"--reflect-strict-array-suffix", None, "", "name array elements by OpenGL's rules",
     [](C c) { c.listing.strictArraySuffix = true; }},
    {"--reflect-basic-array-suffix", None, "", "add [0] to arrays of basic types",
     [](C c) { c.listing.basicArraySuffix = true; }},
    {"--reflect-intermediate-io", None, "",
     "list the first stage's inputs and the last one's outputs, whichever stages they are",
     [](C c) { c.listing.intermediateIo = true; }},
    {"--reflect-separate-buffers", None, "", "list storage buffers apart from uniforms",
     [](C c) { c.listing.separateBuffers = true; }},
    {"--reflect-all-block-variables", None, "", "list unused members too",
     [](C c) { c.listing.allBlockVariables = true; }},
    {"--reflect-unwrap-io-blocks", None, "", "list the members of input and output blocks",
     [](C c) { c.listing.unwrapsIoBlocks = true; }},
    {"--reflect-all-io-variables", None, "", "list unused inputs and outputs too",
     [](C c) { c.listing.allIoVariables = true; }},
    {"--reflect-shared-std140-ubo", None, "", "list unused shared and std140 uniform blocks too",
     [](C c) { c.listing.sharedStd140Ubo = true; }},
    {"--reflect-shared-std140-ssbo", None, "", "the same for storage blocks",
     [](C c) { c.listing.sharedStd140Ssbo = true; }},
};

constexpr CommandOption Messages[] = {
    {"-C", None, "", "report every error, and not only those on the first bad line",
     [](C c) { c.invocation.showsAllErrors = true; }},
    {"-s", None, "", "print no messages", [](C c) { c.invocation.isSilent = true; }},
    {"--quiet", None, "", "do not print the names of the inputs", [](C c) { c.invocation.isQuiet = true; }},
    {"--error-column", None, "", "add the column to classic messages",
     [](C c) { c.invocation.showsColumns = true; }},
    {"--absolute-path", None, "", "name files by their absolute paths",
     [](C c) { c.invocation.showsAbsolutePaths = true; }},
    {"--enhanced-msgs", None, "", "changes nothing: messages always use the source's terms", [](C) {}},
};

constexpr CommandOption Inspecting[] = {
    {"-i", None, "", "print Shale's syntax tree", [](C c) { c.options.printsTree = true; }},
    {"--dump-builtin-symbols", None, "", "print the built-ins of each input's version and stage",
     [](C c) { c.options.listsBuiltIns = true; }},
    {"-m", None, "", "compile 100 times, to look for leaks",
     [](C c) { c.invocation.repetitions = LeakCheckRepetitions; }},
    {"-t", None, "", "check unlinked inputs on several threads", [](C c) { c.invocation.threads = 0; }},
};

} // namespace

std::array<CommandOptions, 12> validatorOptions() {
    return {{{"What to do", Actions},
             {"Input", Inputs},
             {"Output", Outputs},
             {"Bindings and locations", Bindings},
             {"HLSL", Hlsl},
             {"Listing active resources", Reflecting},
             moduleOptions(),
             batchOptions(),
             {"Messages", Messages},
             warningOptions(),
             formatOptions(),
             {"Looking inside", Inspecting}}};
}

} // namespace shale::cli
