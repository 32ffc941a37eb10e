// What a TIntermediate really is: one stage, with everything that it was compiled from.
//
// Callers take it that GlslangToSpv cannot fail once `parse` and `link` have succeeded, and some never link.
// So `parse` takes a shader that is complete by itself all the way to a module, and reports what the target
// lacks. A program of that one shader shares the result, and GlslangToSpv with default options hands over its
// words. Any other program parses its units again and does the same in `link`.
#pragma once

#include "Library/Compatibility/RecordedUnit.h"
#include "Library/Pipeline/StageBuild.h"

#include <mutex>

namespace shale {

// A shader shares these with its programs, because callers set shifts and names after `parse` and `link` too.
struct ShaderSettings {
    Stage stage;
    Options options;
    core::ResourceLimits limits;
    bool callerLegalizes = false;
    unsigned revision = 0; // Counts the changes.
};

// One pass of a stage's units through the pipeline.
struct Attempt {
    explicit Attempt(const ShaderSettings& settings)
        : options(settings.options), revision(settings.revision),
          build(settings.stage, options, settings.limits) {}

    Options options;
    unsigned revision;
    pipeline::StageBuild build;
    pipeline::Log linkLog;
    // The module under the default settings, once it is linked. Empty for a shader that was only checked.
    std::vector<uint32_t> words;
    pipeline::Log generationLog;
    bool isLegalized = true;
    // A linked attempt is shared between threads, and generating from it or listing it allocates in it.
    std::mutex mutex;
};

class Compilation final : public glslang::TIntermediate {
public:
    explicit Compilation(std::shared_ptr<ShaderSettings> shared) : settings(std::move(shared)) {}
    // The interface hands out const references to what generation may still have to finish.
    static Compilation& of(const glslang::TIntermediate& handle) {
        return const_cast<Compilation&>(static_cast<const Compilation&>(handle));
    }

    bool isStale() const { return !linked || linked->revision != settings->revision; }

    // Null on failure. Only errors are logged, since the warnings have been seen before.
    std::shared_ptr<Attempt> parseAgain(pipeline::Log& log) const;
    // Links a freshly parsed shader by itself. A shader that cannot stand alone is left for `link` to judge.
    bool finishAlone(std::shared_ptr<Attempt> parsed, pipeline::Log& log);
    bool generate(const pipeline::Generation& wanted, std::vector<uint32_t>& words, pipeline::Log& log);

    std::shared_ptr<ShaderSettings> settings;
    std::vector<std::shared_ptr<const RecordedUnit>> units; // None until a parse has succeeded.
    std::shared_ptr<Attempt> linked;
    bool isLinkedWithOthers = false;
    std::string sourceFile;
    bool embedsSource = false;
};

// Generates the module of a linked and mapped attempt. Errors go to the log.
bool generateByDefault(Attempt& attempt, bool callerLegalizes, pipeline::Log& log);

void reportNotCompiled(pipeline::Log& log);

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
