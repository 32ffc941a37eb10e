// A libFuzzer target, built once for each value of SHALE_FUZZ_TARGET. The oracle: no crash, leak or hang, and
// every shader that is accepted passes the validator, also when it is optimized, during which this build
// verifies the form after each pass. A test of the baseline suite is a seed as it stands.
#include "Test/fuzz/Mutator.h"
#include "shale/Dxc.h"
#include "shale/Shale.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <sstream>

namespace {

enum class Target : uint8_t { Preprocessor, Glsl, Hlsl };
constexpr Target Fuzzed = Target::SHALE_FUZZ_TARGET;

// Every header is the source itself, which reaches guards, '#pragma once' and the limit on depth. The
// limit on inclusions in all is too slow to reach with every input that includes twice.
class SelfIncluder final : public shale::Includer {
public:
    explicit SelfIncluder(std::string_view text) : text_(text) {}
    std::optional<File> include(const Request& request) override {
        if (--inclusionsLeft_ < 0)
            return std::nullopt;
        return File{std::string(request.header), text_};
    }

private:
    std::string_view text_;
    int inclusionsLeft_ = 256;
};

// The first line of an input is a comment with its stage, as "//frag", or with DXC's arguments.
std::string_view headingOf(std::string_view text) {
    return text.substr(0, text.find('\n')).substr(std::min<size_t>(2, text.find('\n')));
}

bool mentions(std::string_view text, std::string_view word) {
    return text.find(word) != std::string_view::npos;
}

class Job {
public:
    explicit Job(std::string_view text) : includer_(text) {
        const bool isHlsl =
            Fuzzed == Target::Hlsl || (Fuzzed == Target::Preprocessor && !mentions(text, "#version"));
        source = {shale::stageFromExtension(headingOf(text)).value_or(shale::Stage::Fragment), text, "fuzzed",
                  isHlsl ? shale::Language::Hlsl : shale::Language::Glsl};
        isDxc = isHlsl && takeDxcArguments();
        if (!isDxc)
            takeMentionedOptions();
        options.includer = &includer_;
        options.reflects = true;
        // Inline SPIR-V is emitted as written, valid or not.
        options.validates =
            !mentions(text, "spirv_") && !mentions(text, "vk::ext_") && !mentions(text, "vk::Spirv");
    }

    shale::Options options;
    shale::Source source;
    bool isDxc = false;

private:
    bool takeDxcArguments() {
        std::istringstream heading{std::string(headingOf(source.text))};
        std::string error;
        auto arguments = shale::parseDxcArguments({std::istream_iterator<std::string>(heading), {}}, error);
        if (!arguments || !arguments->stage)
            return false;
        source.stage = *arguments->stage;
        options = std::move(arguments->options);
        // The levels are the target's to choose, and SPIRV-Tools' passes are not what it tests.
        options.optimization = shale::Optimization::Default;
        options.optimizer = shale::Optimizer::Shale;
        options.spirvToolsPasses.clear();
        options.maxIdBound.reset();
        return true;
    }

    void takeMentionedOptions() {
        const std::string_view text = source.text;
        for (const unsigned minor : {1U, 2U, 3U})
            if (mentions(text, "vulkan1." + std::to_string(minor)))
                options.target.vulkanMinor = minor;
        if (source.language == shale::Language::Glsl && !mentions(text, "-V"))
            options.target.client = shale::Client::None;
        if (mentions(text, "-gV"))
            options.debugInfo = shale::DebugInfo::NonSemanticWithSource;
        options.hlsl.enables16BitTypes = mentions(text, "16bit-types");
        options.hlsl.languageVersion = mentions(text, "-HV 2021") ? 2021 : 0;
        options.mapping.assignsBindings = options.mapping.assignsLocations = true;
    }

    SelfIncluder includer_;
};

// How far the inputs got, which coverage does not tell.
struct Tally {
    ~Tally() {
        std::fprintf(stderr, "%zu inputs, %zu accepted, %zu optimized, of which %zu with DXC's arguments\n",
                     inputs, accepted, optimized, optimizedAsDxc);
    }

    size_t inputs = 0;
    size_t accepted = 0;
    size_t optimized = 0;
    size_t optimizedAsDxc = 0;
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
    static Tally tally;
    if (size < 2)
        return 0;
    Job job({reinterpret_cast<const char*>(data), size});
    const shale::Result result = Fuzzed == Target::Preprocessor ? shale::preprocess(job.source, job.options)
                                                                : shale::compile(job.source, job.options);
    stopUnless(std::ranges::count(result.diagnostics, "invalid-module", &shale::Diagnostic::id) == 0, result);
    ++tally.inputs;
    tally.accepted += result ? 1 : 0;
    if (!result.modules.empty()) {
        ++tally.optimized;
        tally.optimizedAsDxc += job.isDxc ? 1 : 0;
        job.options.optimization =
            size % 2 == 0 ? shale::Optimization::Performance : shale::Optimization::Size;
        const shale::Result optimized = shale::compile(job.source, job.options);
        stopUnless(optimized.status == shale::Status::Success, optimized);
    }
    return 0;
}
// NOLINTEND(readability-identifier-naming)
