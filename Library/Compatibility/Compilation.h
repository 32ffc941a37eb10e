// What a TIntermediate really is: one stage, with everything that it was compiled from.
#pragma once

#include "Library/Pipeline/StageBuild.h"

#include <deque>
#include <glslang/Public/ShaderLang.h>
#include <map>

namespace shale {

// A shader's text and the headers that it included. It is kept because callers free theirs after parsing, and
// because units that are linked into one stage have to be parsed again, into one context.
class RecordedUnit final : private core::IncludeResolver {
public:
    RecordedUnit(Language language, std::string_view preamble) : language_(language), preamble_(preamble) {}

    void addString(std::string_view name, std::string_view text);
    // While there is an includer, new headers are asked of it.
    void setIncluder(glslang::TShader::Includer* includer) { includer_ = includer; }

    Language language() const { return language_; }
    core::SourceInput input() { return {strings_, preamble_, this}; }

private:
    std::optional<core::SourceText> resolve(const Request& request) override;
    std::optional<core::SourceText> ask(const Request& request, bool isLocal);

    Language language_;
    std::string preamble_;
    std::deque<std::string> storage_;
    std::vector<core::SourceText> strings_;
    std::map<std::tuple<std::string, std::string, bool>, core::SourceText> headers_;
    glslang::TShader::Includer* includer_ = nullptr;
};

class Compilation final : public glslang::TIntermediate, public std::enable_shared_from_this<Compilation> {
public:
    enum class Progress : uint8_t { Nothing, Parsed, Linked, Mapped };

    explicit Compilation(Stage stage) : stage(stage) {}
    // The interface hands out const references to what generation still has to finish.
    static Compilation& of(const glslang::TIntermediate& handle) {
        return const_cast<Compilation&>(static_cast<const Compilation&>(handle));
    }

    bool preprocess(RecordedUnit& unit, std::string& text, pipeline::Log& log) const;
    // Starts afresh from the units.
    bool parse(pipeline::Log& log);
    // Takes the steps that the caller has left out: a shader can be generated without a program.
    bool generate(const pipeline::Generation& settings, std::vector<uint32_t>& words, pipeline::Log& log);

    Stage stage;
    Options options;
    std::optional<core::ResourceLimits> limits;
    std::vector<std::shared_ptr<RecordedUnit>> units;
    std::string sourceFile;
    bool callerLegalizes = false;
    bool embedsSource = false; // EShMsgDebugInfo.
    Progress progress = Progress::Nothing;
    std::unique_ptr<pipeline::StageBuild> build;
};

// In glslang's form, as the message flags ask.
std::string renderLog(pipeline::Log log, EShMessages messages);

// Runs a step of the interface, for which running out of memory is one more way to fail.
template <class Step>
bool guarded(std::string& logText, EShMessages messages, Step step) {
    try {
        pipeline::Log log;
        const bool succeeded = step(log);
        logText += renderLog(std::move(log), messages);
        return succeeded;
    } catch (const std::bad_alloc&) {
        // Short enough to need no allocation.
        logText = "ERROR: memory\n";
        return false;
    }
}

core::ResourceLimits toCoreLimits(const TBuiltInResource& resources);

} // namespace shale
