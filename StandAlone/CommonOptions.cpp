// Handlers that both option tables point to.
#include "StandAlone/CommonOptions.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace shale::cli {
namespace {

using enum Option::Value;

void setDiagnosticFormat(CommandLine& line) {
    const bool isGlslc = line.invocation.personality == Personality::Glslc;
    std::optional<DiagnosticFormat>& format = line.invocation.diagnosticFormat;
    if (line.value == "classic")
        format = isGlslc ? DiagnosticFormat::Glslc : DiagnosticFormat::Classic;
    else if (line.value == "rich")
        format = DiagnosticFormat::Rich;
    else if (line.value == "json")
        format = DiagnosticFormat::Json;
    else if (line.value == "sarif")
        format = DiagnosticFormat::Sarif;
    else
        line.fail("expected classic, rich, json or sarif");
}

constexpr Option BatchOptions[] = {
    {"--out-dir", Required, "DIR", "compile each input by itself, to DIR/NAME.spv",
     [](CommandLine& c) { c.outputDirectory = c.value; }},
    {"--variants", Required, "FILE", "compile each line of FILE, which reads INPUT OUTPUT [MACRO[=VALUE]]...",
     [](CommandLine& c) { c.variantsFile = c.value; }},
    {"-j", Required, "N", "compile each input by itself, on N threads; 0 means one for each processor",
     [](CommandLine& c) { c.threads = c.number(c.value); }},
    {"-MD", None, "", "write a depfile beside each output, as OUTPUT.d",
     [](CommandLine& c) { c.writesDepfiles = true; }},
};

constexpr Option WarningOptions[] = {
    {"-w --suppress-warnings", None, "", "print no warnings",
     [](CommandLine& c) { c.options.suppressesWarnings = true; }},
    {"-Werror", None, "", "treat warnings as errors",
     [](CommandLine& c) { c.options.warningsAreErrors = true; }},
    {"-Wpedantic", None, "", "warn of departures from the specification that compile all the same",
     [](CommandLine& c) { c.options.isPedantic = true; }},
    {"-Wno-", Joined, "NAME", "turn off the warning that the rich format shows as [-WNAME]",
     [](CommandLine& c) { c.options.disabledWarnings.emplace_back(c.value); }},
    {"--diagnostics-format", Required, "FORMAT",
     "classic, rich, json or sarif; the default is rich on a terminal and classic elsewhere",
     setDiagnosticFormat},
};

std::string_view takeExtension(std::string_view& path) {
    const size_t dot = path.rfind('.');
    if (dot == path.npos)
        return {};
    const std::string_view extension = path.substr(dot + 1);
    path = path.substr(0, dot);
    return extension;
}

} // namespace

OptionGroup batchOptions() {
    return {"Many shaders in one process", BatchOptions};
}

OptionGroup warningOptions() {
    return {"Warnings and the form of messages", WarningOptions};
}

std::optional<Stage> stageFromName(std::string_view name) {
    constexpr std::string_view LongNames[] = {"vertex",   "tesscontrol", "tesseval",
                                              "geometry", "fragment",    "compute"};
    const auto* found = std::ranges::find(LongNames, name);
    return found != std::end(LongNames) ? static_cast<Stage>(found - LongNames) : stageFromExtension(name);
}

MacroDefinition parseMacro(std::string_view text) {
    const size_t equals = text.find('=');
    // As in glslang and glslc, and unlike C compilers, a macro without a value is empty.
    return {std::string(text.substr(0, equals)),
            std::string(equals == text.npos ? "" : text.substr(equals + 1))};
}

void classify(Input& input, const CommandLine& line) {
    std::string_view stem = input.path;
    std::string_view extension = takeExtension(stem);
    input.language = line.language.value_or(extension == "hlsl" ? Language::Hlsl : Language::Glsl);
    if (extension == "glsl" || extension == "hlsl")
        extension = takeExtension(stem);
    if (!input.stage)
        input.stage = stageFromExtension(extension);
}

void defineMacro(CommandLine& line) {
    line.options.macros.push_back(parseMacro(line.value));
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

std::optional<unsigned> minorVersion(std::string_view name, std::string_view prefix, unsigned newest) {
    if (!name.starts_with(prefix) || name.size() != prefix.size() + 1)
        return std::nullopt;
    const auto minor = static_cast<unsigned>(name.back() - '0');
    return minor <= newest ? std::optional(minor) : std::nullopt;
}

void forceGlslVersion(CommandLine& line) {
    constexpr int Desktop[] = {110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460};
    constexpr int Es[] = {100, 300, 310, 320};
    const size_t digits = std::min(line.value.find_first_not_of("0123456789"), line.value.size());
    GlslOptions& glsl = line.options.glsl;
    glsl.defaultVersion = static_cast<int>(line.number(line.value.substr(0, digits)));
    glsl.forcesVersion = true;
    const std::string_view profile = line.value.substr(digits);
    const bool isEs = std::ranges::count(Es, glsl.defaultVersion) != 0;
    const bool isKnown = isEs ? profile.empty() || profile == "es"
                              : std::ranges::count(Desktop, glsl.defaultVersion) != 0 &&
                                    (profile.empty() || profile == "core" || profile == "compatibility");
    if (!isKnown)
        line.fail("unknown GLSL version '" + std::string(line.value) + "'");
    glsl.defaultProfile = isEs && glsl.defaultVersion >= 300 ? "es" : isEs ? "" : profile;
}

void addLimits(CommandLine& line, std::string_view text) {
    std::string error;
    const std::optional<std::vector<Limit>> limits = parseLimits(text, error);
    if (!limits)
        throw UsageError{error};
    line.options.limits.insert(line.options.limits.end(), limits->begin(), limits->end());
}

std::string readOrFail(const std::string& path) {
    std::optional<std::string> text = readFile(path);
    if (!text)
        throw UsageError{"unable to open input file '" + path + "': " + std::strerror(errno)};
    return std::move(*text);
}

} // namespace shale::cli
