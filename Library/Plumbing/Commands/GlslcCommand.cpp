// glslc's options, defaults and output names.
#include "Library/Plumbing/Commands/Batch.h"
#include "Library/Plumbing/Commands/CommonOptions.h"
#include "Library/Plumbing/GlslcDefaults.h"
#include "Library/Plumbing/OptionValues.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace shale::cli {
namespace {

using enum OptionValue;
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
    c.language = static_cast<Language>(c.choose({"glsl", "hlsl"}));
}

void setFormat(C c) {
    constexpr ModuleFormat Formats[] = {ModuleFormat::Binary, ModuleFormat::Initializer,
                                        ModuleFormat::Numbers};
    c.invocation.format = Formats[c.choose({"bin", "c", "num"})];
    c.namesFormat = true;
}

// -M overrules -E, wherever they stand.
void preprocessOnly(C c) {
    if (c.invocation.action != Action::ListDependencies)
        c.invocation.action = Action::Preprocess;
}

void setStandard(C c) {
    forceGlslVersion(c);
    if (c.options.glsl.defaultProfile == "es" && !c.value.ends_with("es"))
        c.fail("versions 300, 310 and 320 need the profile, as in 310es");
}

void defineGlslcMacro(C c) {
    if (c.value.starts_with("GL_"))
        c.fail("names that begin with 'GL_' are reserved");
    defineMacro(c);
}

// The default is quoted in hexadecimal, and the greatest word is a way to say "no bound".
void setIdBound(C c) {
    const bool isHexadecimal = c.value.starts_with("0x") || c.value.starts_with("0X");
    const std::string_view digits = c.value.substr(isHexadecimal ? 2 : 0);
    const char* const end = digits.data() + digits.size();
    const auto [stop, fault] =
        std::from_chars(digits.data(), end, c.options.maxIdBound.emplace(), isHexadecimal ? 16 : 10);
    if (fault != std::errc() || stop != end)
        c.fail("expected a number of 32 bits, not '" + std::string(c.value) + "'");
}

// glslc lists only the numbers, which come before the abilities.
void showLimits(C c) {
    const std::string all = defaultLimitsText(glslcDefaults().limits);
    c.invocation.reply = all.substr(0, all.find("nonInductiveForLoops"));
}

// Scripts look for the names of glslc's three parts.
void printGlslcVersion(C c) {
    c.invocation.reply =
        "Shale " + std::string(version()) + ", an independent implementation of shaderc and glslang\n";
    if (!spirvToolsVersion().empty())
        c.invocation.reply += "spirv-tools " + std::string(spirvToolsVersion()) + "\n";
    c.invocation.reply += "\nTarget: SPIR-V 1.0\n";
}

void writeAssembly(C c) {
    c.invocation.writesAssembly = true;
    c.compilesSeparately = true;
}

constexpr CommandOption GlslcActions[] = {
    {"-c", None, "", "compile each input to NAME.spv", [](C c) { c.compilesSeparately = true; }},
    {"-S", None, "", "write disassembly, to NAME.spvasm", writeAssembly},
    {"-E", None, "", "print the preprocessed source", preprocessOnly},
    {"-M -MM", None, "", "print the dependencies only",
     [](C c) { c.invocation.action = Action::ListDependencies; }},
    {"--show-limits", None, "", "print the default limits", showLimits},
    {"-h --help", None, "", "print this text", [](C c) { c.wantsHelp = true; }},
    {"--version", None, "", "print the version", printGlslcVersion},
};

constexpr CommandOption GlslcInputs[] = {
    {"-fshader-stage", Required, "STAGE", "the stage of the inputs that follow, as frag or fragment",
     setStage},
    {"-x", Required, "LANGUAGE", "glsl or hlsl, for the inputs that follow", setLanguage},
    {"-std", Required, "VERSION", "override #version, as in 450core or 310es", setStandard},
    {"-D", Required, "NAME[=VALUE]", "define a macro", defineGlslcMacro},
    {"-U", Required, "NAME", "undefine a macro", undefineMacro},
    {"-I", Required, "DIR", "search DIR for includes", addIncludeDirectory},
    {"-fentry-point", Required, "NAME", "the entry point of the HLSL inputs that follow",
     [](C c) { c.hlslEntryPoint = c.value; }},
    {"-flimit", Required, "'NAME N...'", "set limits", [](C c) { addLimits(c, c.value); }},
    {"-flimit-file", Required, "FILE", "read limits from FILE",
     [](C c) { addLimits(c, c.readSettings(std::string(c.value))); }},
};

constexpr CommandOption GlslcOutputs[] = {
    {"-o", Required, "FILE", "write to FILE; - is the standard output", [](C c) { c.output = c.path(); }},
    {"--target-env=", Joined, "TARGET", "vulkan1.0 (the default) to vulkan1.4, or opengl", setGlslcTarget},
    {"--target-spv=", Joined, "VERSION", "spv1.0 to spv1.6", setTargetSpirv},
    {"-mfmt", Required, "FORMAT", "bin, c for an initializer list, or num for bare numbers", setFormat},
    {"-MD", None, "", "also write the dependencies, to OUTPUT.d", [](C c) { c.writesDepfiles = true; }},
    {"-MF", Required, "FILE", "write the dependencies to FILE", [](C c) { c.depfile = c.path(); }},
    {"-MT", Required, "TARGET", "the target that they are for",
     [](C c) { c.invocation.dependencyTarget = c.value; }},
    {"-O", None, "", "optimize for speed", [](C c) { c.options.optimization = Optimization::Performance; }},
    {"-Os", None, "", "optimize for size", [](C c) { c.options.optimization = Optimization::Size; }},
    {"-O0", None, "", "do not optimize", [](C c) { c.options.optimization = Optimization::Default; }},
    {"-fpreserve-bindings", None, "", "keep resources that nothing uses",
     [](C c) { c.options.preservesBindings = true; }},
    {"-fmax-id-bound", Required, "N", "the greatest bound on ids", setIdBound},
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

constexpr CommandOption GlslcBindings[] = {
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
    {"-ftexture-binding-base", None, "[STAGE] N", "of textures", shift<ResourceKind::Texture>},
    {"-fimage-binding-base", None, "[STAGE] N", "of storage images", shift<ResourceKind::Image>},
    {"-fubo-binding-base -fcbuffer-binding-base", None, "[STAGE] N", "of uniform buffers",
     shift<ResourceKind::UniformBuffer>},
    {"-fssbo-binding-base", None, "[STAGE] N", "of storage buffers", shift<ResourceKind::StorageBuffer>},
    {"-fuav-binding-base", None, "[STAGE] N", "of writable resources, with -fhlsl-iomap",
     shift<ResourceKind::Uav>},
};

std::array<CommandOptions, 8> glslcOptions() {
    return {{{"What to do", GlslcActions},
             {"Input", GlslcInputs},
             {"Output", GlslcOutputs},
             {"Bindings and locations", GlslcBindings},
             moduleOptions(),
             batchOptions(),
             warningOptions(),
             formatOptions()}};
}

// -fshader-stage makes any file a shader.
bool isAssembly(const Input& input) {
    return !input.stage && extensionOf(input.path) == "spvasm";
}

// The extension of one of the six classic stages is kept, and any other replaced.
std::string moduleName(const Input& input, const CommandLine& line) {
    const std::string_view name = fileNameOf(input.path);
    constexpr std::array Classic{Stage::Vertex,   Stage::TessControl, Stage::TessEvaluation,
                                 Stage::Geometry, Stage::Fragment,    Stage::Compute};
    const std::optional<Stage> stage = stageFromExtension(extensionOf(name));
    const bool keepsExtension = stage && std::ranges::count(Classic, *stage) != 0;
    const bool namesAssembly = line.invocation.writesAssembly && line.invocation.action == Action::Link;
    return std::string(keepsExtension ? name : withoutExtension(name)) + (namesAssembly ? ".spvasm" : ".spv");
}

std::string glslcBatchOutputName(const Input& input, const CommandLine& line) {
    return line.invocation.action == Action::Preprocess ? "" : moduleName(input, line);
}

// Dependencies are for the file that -c would write, even where the module goes to a.spv.
Job planJob(const Input& input, const CommandLine& line) {
    const Action action = line.invocation.action;
    Job job{.inputs = {input},
            .output = line.output,
            .depfile = line.depfile,
            .reflectionFile = line.reflectionFile};
    job.dependencyTarget =
        line.output.empty() || action != Action::Link ? moduleName(input, line) : line.output;
    if (action == Action::ListDependencies) {
        job.output.clear();
        if (job.depfile.empty())
            job.depfile = line.output.empty() ? StandardStream : line.output;
    } else if (line.writesDepfiles && job.depfile.empty()) {
        job.depfile = (line.output.empty() ? moduleName(input, line) : line.output) + ".d";
    }
    if (action == Action::Link && job.output.empty())
        job.output = line.compilesSeparately ? moduleName(input, line) : "a.spv";
    return job;
}

void refuseConflicts(const CommandLine& line) {
    const Invocation& invocation = line.invocation;
    const bool listsDependencies = invocation.action == Action::ListDependencies;
    const bool namesDependencies = !line.depfile.empty() || !invocation.dependencyTarget.empty();
    if (listsDependencies && line.writesDepfiles)
        throw UsageError{"-M and -MD cannot be used together"};
    if (namesDependencies && !listsDependencies && !line.writesDepfiles)
        throw UsageError{"-MF and -MT need -M or -MD"};
    if (line.namesFormat && (invocation.action != Action::Link || invocation.writesAssembly))
        throw UsageError{"-mfmt is for modules, and this command writes text"};
    if (invocation.action == Action::Preprocess && asksForBatch(line) && !line.inputs.empty() &&
        (!line.outputDirectory.empty() || line.writesDepfiles))
        throw UsageError{
            "-E prints a batch's text, so --out-dir and -MD need a variants file to name the outputs"};
    if (line.inputs.size() > 1 && (!line.output.empty() || !line.reflectionFile.empty() || namesDependencies))
        throw UsageError{"-o, -MF, -MT and --reflect-json cannot be used with several inputs"};
    if (std::ranges::count(line.inputs, StandardStream, &Input::path) > 1)
        throw UsageError{"the standard input can be read only once"};
}

void planGlslcJobs(CommandLine& line) {
    std::vector<Job>& jobs = line.invocation.jobs;
    if (asksForBatch(line))
        return planBatch(line, glslcBatchOutputName);
    if (line.inputs.empty())
        throw UsageError{"no input files"};
    if (line.inputs.size() > 1 && line.invocation.action == Action::Link && !line.compilesSeparately)
        throw UsageError{"several inputs cannot be linked; use -c to compile each by itself"};
    for (const Input& input : line.inputs)
        jobs.push_back(planJob(input, line));
    refuseSharedOutputs(jobs);
}

// Assembly is only assembled, so the actions that give text have nothing to do for it.
void settleAssemblyJobs(Invocation& invocation) {
    const auto assembles = [](const Job& job) { return isAssembly(job.inputs[0]); };
    if (invocation.action != Action::Link || invocation.writesAssembly)
        std::erase_if(invocation.jobs, assembles);
    for (Job& job : invocation.jobs)
        if (assembles(job))
            job.action = Action::Assemble;
}

} // namespace

Invocation parseGlslcCommand(const Arguments& arguments) {
    CommandLine line;
    Invocation& invocation = line.invocation;
    invocation.personality = Personality::Glslc;
    invocation.action = Action::Link;
    invocation.showsAllErrors = invocation.isQuiet = true;
    line.options = glslcDefaults();
    const auto groups = glslcOptions();
    applyOptions(groups, arguments, line);
    if (line.wantsHelp)
        invocation.reply = "Usage: glslc [option]... file...\n\nCompiles GLSL, ESSL and HLSL to SPIR-V.\n" +
                           OptionTable<CommandLine>{groups}.describe();
    if (!invocation.reply.empty())
        return std::move(invocation);

    refuseConflicts(line);
    refuseReflectionWithoutModule(line);
    settleGlslcNames(line.options);
    line.options.suppressesWarnings |= invocation.action == Action::ListDependencies;
    planGlslcJobs(line);
    settleAssemblyJobs(invocation);
    return std::move(invocation);
}

} // namespace shale::cli
