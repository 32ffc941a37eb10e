// The steps that shaders and programs share.
#include "Library/Compatibility/Compilation.h"

namespace shale {
namespace {

using pipeline::Log;

void append(Log& log, const Log& more) {
    log.insert(log.end(), more.begin(), more.end());
}

bool linkAlone(Attempt& attempt) {
    pipeline::StageBuild* const stages[] = {&attempt.build};
    return pipeline::linkStages(stages, attempt.options, attempt.linkLog) &&
           pipeline::mapStages(stages, attempt.linkLog);
}

bool isDefaultGeneration(const pipeline::Generation& wanted, const Attempt& attempt) {
    return wanted.debugInfo == DebugInfo::Names && !wanted.validates &&
           wanted.optimization == (attempt.isLegalized ? Optimization::Default : Optimization::Off);
}

} // namespace

// What Shale cannot legalize is no failure if the caller has said that it will try itself.
bool generateByDefault(Attempt& attempt, bool callerLegalizes, Log& log) {
    if (attempt.options.target.client == Client::None ||
        attempt.build.generate({}, attempt.words, attempt.generationLog))
        return true;
    if (callerLegalizes) {
        attempt.isLegalized = false;
        attempt.generationLog.clear();
        if (attempt.build.generate({.optimization = Optimization::Off}, attempt.words, attempt.generationLog))
            return true;
    }
    append(log, attempt.generationLog);
    return false;
}

void reportNotCompiled(Log& log) {
    log.push_back({Severity::Error, pipeline::diag::NotCompiled.id, pipeline::diag::NotCompiled.format});
}

std::shared_ptr<Attempt> Compilation::parseAgain(Log& log) const {
    auto attempt = std::make_shared<Attempt>(*settings);
    for (const std::shared_ptr<const RecordedUnit>& unit : units) {
        RecordedUnit::Replayer includes(*unit);
        if (Log repeated; !attempt->build.parse(unit->language(), unit->input(includes), repeated)) {
            append(log, repeated);
            return nullptr;
        }
    }
    return attempt;
}

bool Compilation::finishAlone(std::shared_ptr<Attempt> parsed, Log& log) {
    if (!linkAlone(*parsed))
        return true;
    if (!generateByDefault(*parsed, settings->callerLegalizes, log))
        return false;
    linked = std::move(parsed);
    return true;
}

bool Compilation::generate(const pipeline::Generation& wanted, std::vector<uint32_t>& words, Log& log) {
    if (units.empty()) {
        reportNotCompiled(log);
        return false;
    }
    std::shared_ptr<Attempt> attempt = linked;
    if (!linked || (isStale() && !isLinkedWithOthers)) {
        attempt = parseAgain(log);
        if (!attempt)
            return false;
        if (!linkAlone(*attempt)) {
            append(log, attempt->linkLog);
            return false;
        }
    }
    if (!attempt->words.empty() && isDefaultGeneration(wanted, *attempt)) {
        append(log, attempt->generationLog);
        words = attempt->words;
        return true;
    }
    const std::lock_guard lock(attempt->mutex);
    core::SourceManager& sources = attempt->build.context().sources;
    sources.rename(*sources.files().front(), sourceFile.empty() ? units.front()->name() : sourceFile);
    if (attempt->build.generate(wanted, words, log))
        return true;
    // As in glslang, a tool's complaint is logged and there are words all the same.
    words = attempt->words;
    return false;
}

std::string renderLog(Log log, EShMessages messages) {
    if ((messages & EShMsgAbsolutePath) != 0)
        makePathsAbsolute(log);
    return render(log, {.format = DiagnosticFormat::Classic,
                        .showsColumns = (messages & EShMsgDisplayErrorColumn) != 0});
}

} // namespace shale

namespace glslang {

EShLanguage TIntermediate::getStage() const {
    return static_cast<EShLanguage>(shale::Compilation::of(*this).settings->stage);
}

void TIntermediate::setSourceFile(const char* file) {
    shale::Compilation::of(*this).sourceFile = file ? file : "";
}

void TIntermediate::addSourceText(const char*, size_t) {
    shale::Compilation::of(*this).embedsSource = true;
}

} // namespace glslang
