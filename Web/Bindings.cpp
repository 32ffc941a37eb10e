// What shale.js calls in the WebAssembly module. A request is a list of arguments, as for a command, and its
// answer is a list of texts too.
#include "Library/Plumbing/OptionValues.h"

#include <deque>
#include <shale/Dxc.h>
#include <shale/Shale.h>

#define SHALE_WASM_EXPORT(name) extern "C" __attribute__((export_name(name)))
#define SHALE_WASM_IMPORT(name) extern "C" __attribute__((import_module("shale"), import_name(name)))

namespace shale::web {

// The texts that pass between the two sides, by number. JavaScript appends its own, and reads the answer's.
struct Exchange {
    std::deque<std::string> texts;
};

// Appends the file's name and its text, or else the reason for refusing it. Returns whether it was found.
SHALE_WASM_IMPORT("include")
bool askForInclude(Exchange* exchange, size_t header, size_t includer, bool angled);

namespace {

using namespace cli;

struct WebLine : ArgumentReader {
    Options options;
    Source source;
    Result (*action)(const Source&, const Options&) = compile;
    bool hasStage = false;
};

void setTarget(WebLine& line) {
    const size_t choice =
        line.choose({"vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3", "vulkan1.4", "opengl"});
    line.options.target.client = line.value == "opengl" ? Client::OpenGL : Client::Vulkan;
    line.options.target.vulkanMinor = line.value == "opengl" ? 0 : static_cast<unsigned>(choice);
}

void setStage(WebLine& line) {
    const std::optional<Stage> stage = stageFromName(line.value);
    if (!stage)
        line.fail("unknown stage '" + std::string(line.value) + "'");
    line.source.stage = *stage;
    line.hasStage = true;
}

// The value is their number. They come before the other options, which they would overwrite.
void readDxcArguments(WebLine& line) {
    std::vector<std::string> arguments{"-spirv"};
    for (uint32_t count = line.number(line.value); count > 0; --count)
        arguments.emplace_back(line.take());
    std::string error;
    std::optional<DxcArguments> parsed = parseDxcArguments(arguments, error);
    if (!parsed)
        line.fail(error);
    line.options = std::move(parsed->options);
    line.source.language = Language::Hlsl;
    line.source.stage = parsed->stage.value_or(Stage::Vertex);
    line.hasStage = parsed->stage.has_value();
}

using enum OptionValue;
using C = WebLine&;

// The names are those of shale.d.ts.
constexpr Option<WebLine> WebOptions[] = {
    {"check", None, "", "", [](C c) { c.action = check; }},
    {"preprocess", None, "", "", [](C c) { c.action = preprocess; }},
    {"dxcArguments", Required, "", "", readDxcArguments},
    {"stage", Required, "", "", setStage},
    {"language", Required, "", "",
     [](C c) { c.source.language = static_cast<Language>(c.choose({"glsl", "hlsl"})); }},
    {"name", Required, "", "", [](C c) { c.source.name = c.value; }},
    {"entryPoint", Required, "", "", [](C c) { c.options.entryPoint = c.value; }},
    {"defines", Required, "", "", [](C c) { c.options.macros.push_back(parseMacro(c.value, "1")); }},
    {"target", Required, "", "", setTarget},
    {"spirv", Required, "", "",
     [](C c) { c.options.target.spirvMinor = c.choose({"1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"}); }},
    {"optimize", Required, "", "",
     [](C c) {
         constexpr Optimization Levels[] = {Optimization::Default, Optimization::Performance,
                                            Optimization::Size};
         c.options.optimization = Levels[c.choose({"none", "speed", "size"})];
     }},
    {"debugInfo", Required, "", "",
     [](C c) {
         c.options.debugInfo = static_cast<DebugInfo>(
             c.choose({"stripped", "names", "lines", "nonSemantic", "nonSemanticWithSource"}));
     }},
    {"autoBindings", None, "", "", [](C c) { c.options.mapping.assignsBindings = true; }},
    {"autoLocations", None, "", "", [](C c) { c.options.mapping.assignsLocations = true; }},
    {"warningsAreErrors", None, "", "", [](C c) { c.options.warningsAreErrors = true; }},
    {"reflect", None, "", "", [](C c) { c.options.reflects = true; }},
};
constexpr OptionGroup<WebLine> WebGroups[] = {{"", WebOptions}};

class ScriptIncluder final : public Includer {
public:
    explicit ScriptIncluder(Exchange& exchange) : exchange_(exchange) {}

    std::optional<File> include(const Request& request) override {
        std::deque<std::string>& texts = exchange_.texts;
        texts.emplace_back(request.header);
        texts.emplace_back(request.includer);
        if (askForInclude(&exchange_, texts.size() - 2, texts.size() - 1, request.angled))
            return File{texts[texts.size() - 2], texts.back()};
        *request.failure = texts.back();
        return std::nullopt;
    }

private:
    Exchange& exchange_;
};

// Appends the words, the preprocessed text, the diagnostics as JSON and as text, and the reflection.
bool carryOut(Exchange& exchange) {
    const Arguments arguments(exchange.texts.begin(), exchange.texts.end());
    const OptionTable<WebLine> table{WebGroups};
    WebLine line;
    line.rest = arguments;
    line.source.text = line.take();
    line.source.name = "shader";
    while (!line.rest.empty())
        if (const std::string_view argument = line.take(); !table.apply(argument, line))
            throw UsageError{"unknown option '" + std::string(argument) + "'"};
    if (!line.hasStage)
        line.source.stageOrigin = StageOrigin::Pragma;
    if (!line.hasStage && line.action == check)
        throw UsageError{"check needs a stage"};
    ScriptIncluder includer(exchange);
    line.options.includer = &includer;
    line.options.glsl.includesNeedNoExtension = true;

    Result result = line.action(line.source, line.options);
    const bool hasModule = !result.modules.empty();
    exchange.texts.push_back(hasModule ? formatModule(result.modules[0].words, ModuleFormat::Binary) : "");
    exchange.texts.push_back(std::move(result.text));
    exchange.texts.push_back(render(result.diagnostics, {.format = DiagnosticFormat::Json}));
    exchange.texts.push_back(render(result.diagnostics));
    exchange.texts.push_back(hasModule && line.options.reflects ? reflectionToJson(result.modules) : "");
    return static_cast<bool>(result);
}

} // namespace

// clang-format off
SHALE_WASM_EXPORT("open") Exchange* openExchange() { return new Exchange; }
SHALE_WASM_EXPORT("close") void closeExchange(Exchange* exchange) { delete exchange; }
SHALE_WASM_EXPORT("append") char* appendText(Exchange* exchange, size_t size) { return exchange->texts.emplace_back(size, '\0').data(); }
SHALE_WASM_EXPORT("count") size_t countTexts(const Exchange* exchange) { return exchange->texts.size(); }
SHALE_WASM_EXPORT("data") const char* dataOfText(const Exchange* exchange, size_t index) { return exchange->texts[index].data(); }
SHALE_WASM_EXPORT("size") size_t sizeOfText(const Exchange* exchange, size_t index) { return exchange->texts[index].size(); }
// clang-format on

// The first text is the source, and the others are options. Returns 1 if the shader is right, 0 if it is not,
// and -1 if the options are wrong; then the last text says why.
SHALE_WASM_EXPORT("run") int runExchange(Exchange* exchange) {
    try {
        return carryOut(*exchange) ? 1 : 0;
    } catch (const UsageError& error) {
        exchange->texts.push_back(error.message);
        return -1;
    }
}

} // namespace shale::web
