// A libFuzzer target, built once for each value of SHALE_FUZZ_TARGET. The oracle: no crash, leak or hang, and
// every shader that is accepted passes the validator. A test of the baseline suite is a seed as it stands.
#include "shale/Shale.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace {

enum class Target : uint8_t { Preprocessor, Glsl, Hlsl };
constexpr Target Fuzzed = Target::SHALE_FUZZ_TARGET;

// Every header is the source itself, which reaches guards, '#pragma once' and the limit on depth.
class SelfIncluder final : public shale::Includer {
public:
    explicit SelfIncluder(std::string_view text) : text_(text) {}
    std::optional<File> include(const Request& request) override {
        return File{std::string(request.header), text_};
    }

private:
    std::string_view text_;
};

// The corpus names a shader's stage in its first line, as "//frag".
shale::Stage stageOf(std::string_view text) {
    const std::string_view name =
        text.substr(0, text.find('\n')).substr(std::min<size_t>(2, text.find('\n')));
    return shale::stageFromExtension(name).value_or(shale::Stage::Fragment);
}

shale::Options optionsFor(std::string_view text) {
    const auto mentions = [text](std::string_view word) { return text.find(word) != std::string_view::npos; };
    shale::Options options;
    options.target.vulkanMinor = mentions("vulkan1.3")   ? 3
                                 : mentions("vulkan1.2") ? 2
                                 : mentions("vulkan1.1") ? 1
                                                         : 0;
    options.debugInfo = mentions("-gV") ? shale::DebugInfo::NonSemanticWithSource : shale::DebugInfo::Names;
    options.hlsl.enables16BitTypes = mentions("16bit-types");
    options.hlsl.languageVersion = mentions("-HV 2021") ? 2021 : 0;
    options.mapping.assignsBindings = options.mapping.assignsLocations = true;
    options.reflects = true;
    // Inline SPIR-V is emitted as written, valid or not.
    options.validates = !mentions("spirv_") && !mentions("vk::ext_") && !mentions("vk::Spirv");
    return options;
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    if (size < 2)
        return 0;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    const bool isHlsl = Fuzzed == Target::Hlsl ||
                        (Fuzzed == Target::Preprocessor && text.find("#version") == std::string_view::npos);
    const shale::Source source{stageOf(text), text, "fuzzed",
                               isHlsl ? shale::Language::Hlsl : shale::Language::Glsl};
    shale::Options options = optionsFor(text);
    SelfIncluder includer(text);
    options.includer = &includer;
    if (text.find("-V") == std::string_view::npos && !isHlsl)
        options.target.client = shale::Client::None;

    const shale::Result result =
        Fuzzed == Target::Preprocessor ? shale::preprocess(source, options) : shale::compile(source, options);
    const std::string messages = shale::render(result.diagnostics);
    if (std::ranges::find(result.diagnostics, "invalid-module", &shale::Diagnostic::id) !=
        result.diagnostics.end()) {
        std::fputs(messages.c_str(), stderr);
        std::abort();
    }
    return 0;
}
