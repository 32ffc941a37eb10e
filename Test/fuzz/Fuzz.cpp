// A libFuzzer target, built once for each value of SHALE_FUZZ_TARGET. The oracle: no crash, leak or hang, and
// every shader that is accepted passes the validator, also when it is optimized, during which this build
// verifies the form after each pass. A test of the baseline suite is a seed as it stands.
#include "Test/fuzz/Mutator.h"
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
    for (const unsigned minor : {1U, 2U, 3U})
        if (mentions("vulkan1." + std::to_string(minor)))
            options.target.vulkanMinor = minor;
    options.debugInfo = mentions("-gV") ? shale::DebugInfo::NonSemanticWithSource : shale::DebugInfo::Names;
    options.hlsl.enables16BitTypes = mentions("16bit-types");
    options.hlsl.languageVersion = mentions("-HV 2021") ? 2021 : 0;
    options.mapping.assignsBindings = options.mapping.assignsLocations = true;
    options.reflects = true;
    // Inline SPIR-V is emitted as written, valid or not.
    options.validates = !mentions("spirv_") && !mentions("vk::ext_") && !mentions("vk::Spirv");
    return options;
}

struct Job {
    explicit Job(std::string_view text) : includer(text), options(optionsFor(text)) {
        const bool isHlsl = Fuzzed == Target::Hlsl || (Fuzzed == Target::Preprocessor &&
                                                       text.find("#version") == std::string_view::npos);
        source = {stageOf(text), text, "fuzzed", isHlsl ? shale::Language::Hlsl : shale::Language::Glsl};
        options.includer = &includer;
        if (text.find("-V") == std::string_view::npos && !isHlsl)
            options.target.client = shale::Client::None;
    }

    SelfIncluder includer;
    shale::Options options;
    shale::Source source;
};

bool isWellTyped(std::string_view text) {
    const Job job(text);
    return shale::check(job.source, job.options).status == shale::Status::Success;
}

void stopUnless(bool holds, const shale::Result& result) {
    const std::string messages = shale::render(result.diagnostics);
    if (!holds) {
        std::fputs(messages.c_str(), stderr);
        std::abort();
    }
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t maxSize);

// Most mutations keep a well-typed program so. The rest are libFuzzer's own, which find faults in error
// handling.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t maxSize, unsigned seed) {
    constexpr int Tries = 3;
    std::minstd_rand random(seed);
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    const bool keepsTypes = Fuzzed != Target::Preprocessor && size >= 2 && random() % 4 != 0;
    for (int i = 0; keepsTypes && i < Tries; ++i) {
        const std::string mutant = shale::test::mutateProgram(text, random);
        if (mutant != text && mutant.size() <= maxSize && isWellTyped(mutant)) {
            std::ranges::copy(mutant, data);
            return mutant.size();
        }
    }
    return LLVMFuzzerMutate(data, size, maxSize);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    if (size < 2)
        return 0;
    Job job({reinterpret_cast<const char*>(data), size});
    const shale::Result result = Fuzzed == Target::Preprocessor ? shale::preprocess(job.source, job.options)
                                                                : shale::compile(job.source, job.options);
    stopUnless(std::ranges::count(result.diagnostics, "invalid-module", &shale::Diagnostic::id) == 0, result);
    if (!result.modules.empty()) {
        job.options.optimization =
            size % 2 == 0 ? shale::Optimization::Performance : shale::Optimization::Size;
        const shale::Result optimized = shale::compile(job.source, job.options);
        stopUnless(optimized.status == shale::Status::Success, optimized);
    }
    return 0;
}
// NOLINTEND(readability-identifier-naming)
