// Handlers that several option tables point to.
#include "Library/Plumbing/Commands/CommonOptions.h"

#include "Library/Plumbing/OptionValues.h"

namespace shale::cli {
namespace {

using enum OptionValue;

void setDiagnosticFormat(CommandLine& line) {
    using enum DiagnosticFormat;
    const DiagnosticFormat oneLine = line.invocation.personality == Personality::Validator ? Classic : Glslc;
    const DiagnosticFormat formats[] = {oneLine, Rich, Json, Sarif};
    line.invocation.diagnosticFormat = formats[line.choose({"classic", "rich", "json", "sarif"})];
}

constexpr CommandOption BatchOptions[] = {
    {"--out-dir", Required, "DIR", "compile each input by itself, to DIR/NAME.spv",
     [](CommandLine& c) { c.outputDirectory = c.path(); }},
    {"--variants", Required, "FILE", "compile each line of FILE, which reads INPUT OUTPUT [MACRO[=VALUE]]...",
     [](CommandLine& c) { c.variantsFile = c.path(); }},
    {"-j", Required, "N", "compile each input by itself, on N threads; 0 means one for each processor",
     [](CommandLine& c) { c.threads = c.number(c.value); }},
};

constexpr CommandOption ModuleOptions[] = {
    {"--spirv-val", None, "", "validate the module", [](CommandLine& c) { c.options.validates = true; }},
    {"--optimizer", Required, "NAME",
     "whose passes legalize and optimize: shale (the default) or spirv-tools",
     [](CommandLine& c) {
         c.options.optimizer = static_cast<Optimizer>(c.choose({"shale", "spirv-tools"}));
     }},
    {"--reflect-json", Required, "FILE",
     "write each module's descriptors, blocks, constants, inputs and outputs",
     [](CommandLine& c) {
         c.reflectionFile = c.path();
         c.options.reflects = true;
     }},
};

constexpr CommandOption WarningOptions[] = {
    {"-w --suppress-warnings", None, "", "print no warnings",
     [](CommandLine& c) { c.options.suppressesWarnings = true; }},
    {"-Werror", None, "", "treat warnings as errors",
     [](CommandLine& c) { c.options.warningsAreErrors = true; }},
    {"-Wall", None, "", "warn of unset and unused variables, missing results and unreachable code",
     [](CommandLine& c) { c.options.warnsOfLikelyMistakes = true; }},
    {"-Wpedantic", None, "", "warn of departures from the specification that compile all the same",
     [](CommandLine& c) { c.options.isPedantic = true; }},
    {"-Wno-", Joined, "NAME", "turn off the warning that the rich format shows as [-WNAME]",
     [](CommandLine& c) { c.options.disabledWarnings.emplace_back(c.value); }},
};

constexpr CommandOption FormatOptions[] = {
    {"--diagnostics-format", Required, "FORMAT",
     "classic, rich, json or sarif; the default is rich on a terminal and classic elsewhere",
     setDiagnosticFormat},
};

} // namespace

CommandOptions batchOptions() {
    return {"Many shaders in one process", BatchOptions};
}

CommandOptions moduleOptions() {
    return {"Checking and describing the module", ModuleOptions};
}

CommandOptions warningOptions() {
    return {"Warnings", WarningOptions};
}

CommandOptions formatOptions() {
    return {"The form of messages", FormatOptions};
}

void refuseReflectionWithoutModule(const CommandLine& line) {
    if (!line.reflectionFile.empty() && line.invocation.action != Action::Link)
        throw UsageError{"--reflect-json describes a module, and this command compiles none"};
}

// As in glslang and glslc, and unlike C compilers, a macro without a value is empty.
void defineMacro(CommandLine& line) {
    line.options.macros.push_back(parseMacro(line.value, ""));
}

void undefineMacro(CommandLine& line) {
    line.options.macros.push_back({std::string(line.value), std::nullopt});
}

void addIncludeDirectory(CommandLine& line) {
    line.invocation.includeDirectories.emplace_back(line.value);
}

void setStage(CommandLine& line) {
    line.stage = stageFromName(line.value);
    if (!line.stage)
        line.fail("unknown stage '" + std::string(line.value) + "'");
}

// [STAGE] SET, or [STAGE] followed by any number of REGISTER SET BINDING.
void setResourceSetBinding(CommandLine& line) {
    const std::optional<Stage> stage = line.takeStage();
    Mapping& mapping = line.options.mapping;
    if (line.nextIsNumber()) {
        mapping.defaultSets.push_back({line.takeNumber(), stage});
        return;
    }
    const auto tripleFollows = [&line] {
        return line.rest.size() >= 3 && !line.rest[0].starts_with('-') && isNumber(line.rest[1]);
    };
    do
        mapping.registerBindings.push_back(
            {std::string(line.take()), line.takeNumber(), line.takeNumber(), stage});
    while (tripleFollows());
}

// [STAGE] AMOUNT, or [STAGE] followed by any number of AMOUNT SET.
void addShifts(CommandLine& line, ResourceKind kind) {
    const std::optional<Stage> stage = line.takeStage();
    std::vector<Mapping::Shift>& shifts = line.options.mapping.shifts;
    shifts.push_back({kind, line.takeNumber(), std::nullopt, stage});
    if (!line.nextIsNumber())
        return;
    shifts.back().set = line.takeNumber();
    while (line.nextIsNumber())
        shifts.push_back({kind, line.takeNumber(), line.takeNumber(), stage});
}

void forceGlslVersion(CommandLine& line) {
    const std::optional<GlslVersion> version = parseGlslVersion(line.value);
    const bool isEs =
        version && (version->number == 100 || (version->number >= 300 && version->number <= 320));
    if (!version || (!version->profile.empty() && (version->profile == "es") != isEs))
        line.fail("unknown GLSL version '" + std::string(line.value) + "'");
    GlslOptions& glsl = line.options.glsl;
    glsl.forcesVersion = true;
    glsl.defaultVersion = version->number;
    if (isEs)
        glsl.defaultProfile = version->number >= 300 ? "es" : "";
    else
        glsl.defaultProfile = version->profile;
}

void addLimits(CommandLine& line, std::string_view text) {
    std::string error;
    const std::optional<std::vector<Limit>> limits = parseLimits(text, error);
    if (!limits)
        throw UsageError{error};
    line.options.limits.insert(line.options.limits.end(), limits->begin(), limits->end());
}

} // namespace shale::cli
