// libshaderc's compiles and their results.
#include "Library/Shaderc/CompileOptions.h"

#include <algorithm>
#include <deque>
#include <new>
#include <shale/Shale.h>

struct shaderc_compiler {};

struct shaderc_compilation_result {
    shaderc_compilation_status status = shaderc_compilation_status_success;
    std::vector<uint32_t> words;
    std::string text; // In place of the words.
    std::string messages;
    size_t errors = 0;
    size_t warnings = 0;
};

namespace shale::shaderc {
namespace {

enum class Output : uint8_t { Module, Assembly, PreprocessedText };

// An answer is copied and released at once, since callers reuse the memory for the next.
class CallbackIncluder final : public Includer {
public:
    explicit CallbackIncluder(const shaderc_compile_options& callbacks) : callbacks_(callbacks) {}

    std::optional<File> include(const Request& request) override {
        if (!callbacks_.resolveInclude) {
            *request.failure = "no include callbacks are set";
            return std::nullopt;
        }
        const std::optional<File> file =
            request.angled ? std::nullopt : ask(request, shaderc_include_type_relative);
        return file ? file : ask(request, shaderc_include_type_standard);
    }

private:
    std::optional<File> ask(const Request& request, shaderc_include_type type) {
        const auto release = [this](shaderc_include_result* result) {
            if (callbacks_.releaseInclude)
                callbacks_.releaseInclude(callbacks_.includeContext, result);
        };
        const std::unique_ptr<shaderc_include_result, decltype(release)> result(
            callbacks_.resolveInclude(callbacks_.includeContext, std::string(request.header).c_str(), type,
                                      std::string(request.includer).c_str(), request.enclosing.size() + 1),
            release);
        if (!result)
            return std::nullopt;
        const std::string_view content(result->content, result->content ? result->content_length : 0);
        if (!result->source_name || result->source_name_length == 0) {
            if (request.failure->empty())
                *request.failure = content;
            return std::nullopt;
        }
        return File{{result->source_name, result->source_name_length}, texts_.emplace_back(content)};
    }

    const shaderc_compile_options& callbacks_;
    std::deque<std::string> texts_;
};

Result refusal(std::string reason) {
    return {.status = Status::CompileError,
            .diagnostics = {{Severity::Error, "bad-option", std::move(reason)}}};
}

shaderc_compilation_status statusOf(const Result& outcome) {
    if (outcome)
        return shaderc_compilation_status_success;
    for (const Diagnostic& diagnostic : outcome.diagnostics) {
        if (diagnostic.id == "stage-missing" || diagnostic.id == "bad-stage-pragma")
            return shaderc_compilation_status_invalid_stage;
        if (diagnostic.id == "bad-assembly")
            return shaderc_compilation_status_invalid_assembly;
        if (diagnostic.id == "out-of-memory")
            return shaderc_compilation_status_internal_error;
    }
    return shaderc_compilation_status_compilation_error;
}

Result compileWith(const shaderc_compile_options& settings, Source source, const char* entryPoint,
                   Output output) {
    if (settings.lostASetting)
        throw std::bad_alloc();
    if (settings.targetFault)
        return refusal(settings.targetFault);
    CallbackIncluder includer(settings);
    Options options = settings.options;
    options.includer = &includer;
    cli::settleGlslcNames(options);
    source.language = settings.language;
    if (source.language == Language::Hlsl && entryPoint && *entryPoint)
        options.entryPoint = entryPoint;
    if (output == Output::PreprocessedText)
        return preprocess(source, options);

    Result outcome = compile(source, options);
    if (!outcome || output == Output::Module)
        return outcome;
    std::string error;
    std::optional<std::string> text = disassemble(outcome.modules[0].words, error);
    if (!text)
        return refusal("cannot disassemble the module: " + error);
    return {.diagnostics = std::move(outcome.diagnostics), .text = std::move(*text)};
}

// No exception may reach C.
template <class Work>
shaderc_compilation_result_t deliver(const char* name, Work work) {
    try {
        Result outcome = work();
        auto result = std::make_unique<shaderc_compilation_result>();
        result->status = statusOf(outcome);
        result->errors = static_cast<size_t>(
            std::ranges::count(outcome.diagnostics, Severity::Error, &Diagnostic::severity));
        result->warnings = outcome.diagnostics.size() - result->errors;
        result->messages =
            render(outcome.diagnostics,
                   {.format = DiagnosticFormat::Glslc, .subject = name, .endsWithCounts = false});
        if (!outcome.modules.empty())
            result->words = std::move(outcome.modules[0].words);
        else if (outcome)
            result->text = std::move(outcome.text);
        return result.release();
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

shaderc_compilation_result_t compileInto(Output output, std::string_view text, shaderc_shader_kind kind,
                                         const char* name, const char* entryPoint,
                                         shaderc_compile_options_t options) {
    return deliver(name ? name : "shaderc", [&] {
        if (!name)
            return refusal("the source needs a name");
        const KindMeaning meaning = meaningOf(kind);
        const Source source{
            .stage = meaning.stage, .text = text, .name = name, .stageOrigin = meaning.origin};
        return options ? compileWith(*options, source, entryPoint, output)
                       : compileWith({}, source, entryPoint, output);
    });
}

} // namespace
} // namespace shale::shaderc

using shale::shaderc::compileInto;
using shale::shaderc::Output;
using ResultHandle = shaderc_compilation_result_t;

ResultHandle shaderc_compile_into_spv(shaderc_compiler_t, const char* text, size_t length,
                                      shaderc_shader_kind kind, const char* name, const char* entryPoint,
                                      shaderc_compile_options_t options) {
    return compileInto(Output::Module, {text, length}, kind, name, entryPoint, options);
}

ResultHandle shaderc_compile_into_spv_assembly(shaderc_compiler_t, const char* text, size_t length,
                                               shaderc_shader_kind kind, const char* name,
                                               const char* entryPoint, shaderc_compile_options_t options) {
    return compileInto(Output::Assembly, {text, length}, kind, name, entryPoint, options);
}

ResultHandle shaderc_compile_into_preprocessed_text(shaderc_compiler_t, const char* text, size_t length,
                                                    shaderc_shader_kind kind, const char* name,
                                                    const char* entryPoint,
                                                    shaderc_compile_options_t options) {
    return compileInto(Output::PreprocessedText, {text, length}, kind, name, entryPoint, options);
}

ResultHandle shaderc_assemble_into_spv(shaderc_compiler_t, const char* text, size_t length,
                                       shaderc_compile_options_t options) {
    constexpr const char* Name = "assembly";
    return shale::shaderc::deliver(Name, [&] {
        return shale::assemble({.text = {text, text ? length : 0}, .name = Name},
                               options ? options->options.target : shale::Target());
    });
}

const char* shaderc_result_get_bytes(ResultHandle result) {
    return result->words.empty() ? result->text.c_str() : reinterpret_cast<const char*>(result->words.data());
}

size_t shaderc_result_get_length(ResultHandle result) {
    return result->words.empty() ? result->text.size() : result->words.size() * sizeof(uint32_t);
}

void shaderc_get_spv_version(unsigned* version, unsigned* revision) {
    *version = shaderc_spirv_version_1_6;
    *revision = 1;
}

// clang-format off
shaderc_compiler_t shaderc_compiler_initialize() { return new (std::nothrow) shaderc_compiler; }
void shaderc_compiler_release(shaderc_compiler_t compiler) { delete compiler; }
void shaderc_result_release(ResultHandle result) { delete result; }
shaderc_compilation_status shaderc_result_get_compilation_status(ResultHandle result) { return result->status; }
const char* shaderc_result_get_error_message(ResultHandle result) { return result->messages.c_str(); }
size_t shaderc_result_get_num_errors(ResultHandle result) { return result->errors; }
size_t shaderc_result_get_num_warnings(ResultHandle result) { return result->warnings; }
// clang-format on
