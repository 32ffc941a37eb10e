// glslc's options, defaults and output names.
#include "StandAlone/Batch.h"
#include "StandAlone/CommonOptions.h"

#include <algorithm>
#include <array>

namespace shale::cli {
namespace {

using enum Option::Value;
using C = CommandLine&;

void setGlslcTarget(C c) {
    Target& target = c.options.target;
    const std::optional<unsigned> vulkan = c.value == "vulkan" ? 0U : minorVersion(c.value, "vulkan1.", 4);
    if (!vulkan && c.value != "opengl" && c.value != "opengl4.5")
        c.fail("expected vulkan1.0 to vulkan1.4, or opengl");
    target.client = vulkan ? Client::Vulkan : Client::OpenGL;
    target.vulkanMinor = vulkan.value_or(0);
}

void setTargetSpirv(C c) {
    c.options.target.spirvMinor = minorVersion(c.value, "spv1.", 6);
    if (!c.options.target.spirvMinor)
        c.fail("expected spv1.0 to spv1.6");
}

void setLanguage(C c) {
    if (c.value != "glsl" && c.value != "hlsl")
        c.fail("expected glsl or hlsl");
    c.language = c.value == "hlsl" ? Language::Hlsl : Language::Glsl;
}

void setFormat(C c) {
    if (c.value != "bin" && c.value != "c" && c.value != "num")
        c.fail("expected bin, c or num");
    c.invocation.format = c.value == "c"     ? ModuleFormat::Initializer
                          : c.value == "num" ? ModuleFormat::Numbers
                                             : ModuleFormat::Binary;
}

void writeAssembly(C c) {
    c.invocation.writesAssembly = true;
    c.compilesSeparately = true;
}

// glslc counts combined samplers as textures.
void shiftTextures(C c) {
    std::vector<Mapping::Shift>& shifts = c.options.mapping.shifts;
    const size_t first = shifts.size();
    addShifts(c, ResourceKind::Texture);
    for (size_t i = first, end = shifts.size(); i < end; ++i)
        shifts.push_back({ResourceKind::CombinedSampler, shifts[i].amount, shifts[i].set, shifts[i].stage});
}

constexpr Option GlslcActions[] = {
    {"-c", None, "", "compile each input to NAME.spv", [](C c) { c.compilesSeparately = true; }},
    {"-S", None, "", "write disassembly, to NAME.spvasm", writeAssembly},
    {"-E", None, "", "print the preprocessed source", [](C c) { c.invocation.action = Action::Preprocess; }},
    {"-M -MM", None, "", "print the dependencies only",
     [](C c) { c.invocation.action = Action::ListDependencies; }},
    {"--show-limits", None, "", "print the default limits",
     [](C c) { c.invocation.reply = defaultLimitsText(); }},
    {"-h --help", None, "", "print this text", [](C c) { c.wantsHelp = true; }},
    {"--version", None, "", "print the version",
     [](C c) {
         c.invocation.reply = "Shale " + std::string(version()) + " as glslc\n\nTarget: SPIR-V 1.0\n";
     }},
};

constexpr Option GlslcInputs[] = {
    {"-fshader-stage", Required, "STAGE", "the stage of the inputs that follow, as frag or fragment",
     setStage},
    {"-x", Required, "LANGUAGE", "glsl or hlsl", setLanguage},
    {"-std", Required, "VERSION", "override #version, as in 450core or 310es", forceGlslVersion},
    {"-D", Required, "NAME[=VALUE]", "define a macro", defineMacro},
    {"-U", Required, "NAME", "undefine a macro", undefineMacro},
    {"-I", Required, "DIR", "search DIR for includes", addIncludeDirectory},
    {"-fentry-point", Required, "NAME", "the entry point of HLSL",
     [](C c) { c.options.entryPoint = c.value; }},
    {"-flimit", Required, "'NAME N...'", "set limits", [](C c) { addLimits(c, c.value); }},
    {"-flimit-file", Required, "FILE", "read limits from FILE",
     [](C c) { addLimits(c, readOrFail(std::string(c.value))); }},
};

constexpr Option GlslcOutputs[] = {
    {"-o", Required, "FILE", "write to FILE; - is the standard output", [](C c) { c.output = c.value; }},
    {"--target-env", Required, "TARGET", "vulkan1.0 (the default) to vulkan1.4, or opengl", setGlslcTarget},
    {"--target-spv", Required, "VERSION", "spv1.0 to spv1.6", setTargetSpirv},
    {"-mfmt", Required, "FORMAT", "bin, c for an initializer list, or num for bare numbers", setFormat},
    {"-MF", Required, "FILE", "write the dependencies to FILE", [](C c) { c.depfile = c.value; }},
    {"-MT", Required, "TARGET", "the target that they are for",
     [](C c) { c.invocation.dependencyTarget = c.value; }},
    {"-O", None, "", "optimize for speed", [](C c) { c.options.optimization = Optimization::Performance; }},
    {"-Os", None, "", "optimize for size", [](C c) { c.options.optimization = Optimization::Size; }},
    {"-O0", None, "", "do not optimize", [](C c) { c.options.optimization = Optimization::Default; }},
    {"-g", None, "", "add source text and line numbers", [](C c) { c.options.debugInfo = DebugInfo::Lines; }},
    {"-finvert-y", None, "", "negate the y of the position that is written",
     [](C c) { c.options.invertsY = true; }},
    {"-fnan-clamp", None, "", "min, max and clamp prefer the operand that is not NaN",
     [](C c) { c.options.clampsIgnoreNaN = true; }},
    {"-fauto-combined-image-sampler", None, "", "make textures combined samplers, and remove the samplers",
     [](C c) { c.options.combinesTexturesAndSamplers = true; }},
    {"-fhlsl-offsets", None, "", "lay out blocks by HLSL's rules",
     [](C c) { c.options.usesHlslOffsets = true; }},
    {"-fhlsl-16bit-types", None, "", "half has 16 bits",
     [](C c) { c.options.hlsl.enables16BitTypes = true; }},
    {"-fhlsl_functionality1 -fhlsl-functionality1", None, "", "use SPV_GOOGLE_hlsl_functionality1",
     [](C c) { c.options.hlsl.emitsReflectionDecorations = true; }},
};

constexpr Option GlslcBindings[] = {
    {"-fauto-bind-uniforms", None, "", "give a binding to each used resource that has none",
     [](C c) { c.options.mapping.assignsBindings = true; }},
    {"-fauto-map-locations", None, "", "give a location to each input and output that has none",
     [](C c) { c.options.mapping.assignsLocations = true; }},
    {"-fhlsl-iomap", None, "", "shift by register class",
     [](C c) { c.options.mapping.usesHlslRegisterKinds = true; }},
    {"-fresource-set-binding", None, "[STAGE] (REGISTER SET BINDING)...", "move HLSL registers",
     setResourceSetBinding},
    {"-fsampler-binding-base", None, "[STAGE] N", "add N to the bindings of samplers",
     shift<ResourceKind::Sampler>},
    {"-ftexture-binding-base", None, "[STAGE] N", "of textures", shiftTextures},
    {"-fimage-binding-base", None, "[STAGE] N", "of storage images", shift<ResourceKind::Image>},
    {"-fubo-binding-base -fcbuffer-binding-base", None, "[STAGE] N", "of uniform buffers",
     shift<ResourceKind::UniformBuffer>},
    {"-fssbo-binding-base", None, "[STAGE] N", "of storage buffers", shift<ResourceKind::StorageBuffer>},
    {"-fuav-binding-base", None, "[STAGE] N", "of writable resources, with -fhlsl-iomap",
     shift<ResourceKind::Uav>},
};

std::array<OptionGroup, 6> glslcOptions() {
    return {{{"What to do", GlslcActions},
             {"Input", GlslcInputs},
             {"Output", GlslcOutputs},
             {"Bindings and locations", GlslcBindings},
             batchOptions(),
             warningOptions()}};
}

// A stage's extension is kept, and any other replaced.
std::string moduleName(const Input& input, const CommandLine& line) {
    std::string_view name = input.path == StandardStream ? "a" : fileNameOf(input.path);
    if (const size_t dot = name.rfind('.'); dot != name.npos && !stageFromExtension(name.substr(dot + 1)))
        name = name.substr(0, dot);
    return std::string(name) + (line.invocation.writesAssembly ? ".spvasm" : ".spv");
}

std::string glslcBatchOutputName(const Input& input, const CommandLine& line) {
    return line.invocation.action == Action::Preprocess ? "" : moduleName(input, line);
}

Job planJob(const Input& input, const CommandLine& line) {
    const Action action = line.invocation.action;
    Job job{{input}, line.output};
    if (action == Action::ListDependencies) {
        job.output = moduleName(input, line);
        job.depfile = !line.depfile.empty()  ? line.depfile
                      : !line.output.empty() ? line.output
                                             : StandardStream;
    } else if (action == Action::Link) {
        if (job.output.empty())
            job.output = line.compilesSeparately ? moduleName(input, line) : "a.spv";
        if (line.writesDepfiles)
            job.depfile = line.depfile.empty() ? job.output + ".d" : line.depfile;
    }
    return job;
}

void planGlslcJobs(CommandLine& line) {
    if (asksForBatch(line))
        return planBatch(line, glslcBatchOutputName);
    if (line.inputs.empty())
        throw UsageError{"no input files"};
    if (line.inputs.size() > 1 && (!line.output.empty() || !line.depfile.empty()))
        throw UsageError{"-o and -MF cannot be used with several inputs"};
    if (line.inputs.size() > 1 && line.invocation.action == Action::Link && !line.compilesSeparately)
        throw UsageError{"several inputs cannot be linked; use -c to compile each by itself"};
    if (!line.depfile.empty() && !line.writesDepfiles && line.invocation.action != Action::ListDependencies)
        throw UsageError{"-MF needs -M or -MD"};
    for (const Input& input : line.inputs)
        line.invocation.jobs.push_back(planJob(input, line));
}

} // namespace

Invocation parseGlslcCommand(const Arguments& arguments) {
    CommandLine line;
    Invocation& invocation = line.invocation;
    invocation.personality = Personality::Glslc;
    invocation.action = Action::Link;
    invocation.showsAllErrors = invocation.isQuiet = true;
    line.options.glsl.defaultVersion = 110;
    line.options.glsl.includesNeedNoExtension = true;
    applyOptions(glslcOptions(), arguments, line);
    if (line.wantsHelp)
        invocation.reply = "Usage: glslc [option]... file...\n\nCompiles GLSL, ESSL and HLSL to SPIR-V.\n" +
                           describeOptions(glslcOptions());
    if (!invocation.reply.empty())
        return std::move(invocation);

    if (line.options.optimization != Optimization::Default && line.options.debugInfo == DebugInfo::Names)
        line.options.debugInfo = DebugInfo::Stripped;
    for (Input& input : line.inputs)
        classify(input, line);
    // -fentry-point is for HLSL; GLSL always starts at main.
    if (std::ranges::count(line.inputs, Language::Hlsl, &Input::language) == 0 && line.variantsFile.empty())
        line.options.entryPoint = "main";
    planGlslcJobs(line);
    return std::move(invocation);
}

} // namespace shale::cli
