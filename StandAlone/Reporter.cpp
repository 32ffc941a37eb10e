// Streams, statuses and the progress line.
#include "StandAlone/Reporter.h"

#include "Library/Plumbing/Commands/System.h"
#include "Library/Plumbing/GlslcDefaults.h"
#include "StandAlone/Files.h"

#include <cstdlib>

namespace shale::cli {
namespace {

constexpr std::string_view ClearLine = "\r\x1b[K";

std::string_view environmentValue(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

bool takesEscapes(std::FILE* stream) {
    return isTerminal(stream) && enableEscapes(stream);
}

} // namespace

std::string formatUsageError(Personality personality, std::string_view program, std::string_view message) {
    switch (personality) {
    case Personality::Glslc: return "glslc: error: " + std::string(message) + "\n";
    case Personality::Dxc: return "shale-dxc: error: " + std::string(message) + "\n";
    default: return std::string(program) + ": Error: " + std::string(message) + "\n";
    }
}

Reporter::Reporter(const Invocation& invocation, std::string_view program)
    : invocation_(invocation), program_(program),
      log_(invocation.reportsOnStandardOutput() ? stdout : stderr),
      showsProgress_(invocation.isBatch && takesEscapes(stderr)) {
    const bool onTerminal = invocation.errorFile.empty() && isTerminal(log_);
    const bool prefersRich = onTerminal || invocation.personality == Personality::Dxc;
    const DiagnosticFormat oneLine =
        invocation.personality == Personality::Glslc ? DiagnosticFormat::Glslc : DiagnosticFormat::Classic;
    rendering_.format = invocation.diagnosticFormat.value_or(prefersRich ? DiagnosticFormat::Rich : oneLine);
    rendering_.usesColour = onTerminal && enableEscapes(log_) && environmentValue("NO_COLOR").empty();
    rendering_.placeStyle = invocation.placeStyle;
    rendering_.showsColumns = invocation.showsColumns;
    // glslc counts once, after its last input.
    rendering_.endsWithCounts = rendering_.format != DiagnosticFormat::Glslc;
}

// JSON and SARIF are one document for the whole run.
bool Reporter::gathersDiagnostics() const {
    return format() == DiagnosticFormat::Json || format() == DiagnosticFormat::Sarif;
}

void Reporter::report(const Job& job, JobReport report) {
    if (invocation_.showsAbsolutePaths)
        makePathsAbsolute(report.diagnostics);
    if (gathersDiagnostics())
        gathered_.insert(gathered_.end(), report.diagnostics.begin(), report.diagnostics.end());
    else if (!invocation_.isSilent && report.inputFailure.empty())
        reportDiagnostics(job, report.diagnostics);
    for (const std::string& file : report.includedFiles)
        log("; Opening file [" + file + "]\n");
    if (!invocation_.errorFile.empty()) {
        filesInUse_.insert(filesInUse_.end(), report.filesRead.begin(), report.filesRead.end());
        filesInUse_.insert(filesInUse_.end(),
                           {job.output, job.headerFile, job.assemblyFile, job.depfile, job.reflectionFile});
    }
    print(stdout, report.standardOutput);
    reportFailures(report);
    if (status_ == Succeeded)
        status_ = report.status;
    ++reported_;
    showProgress();
}

// glslang names each input that it links. When it only checks, it names one that has messages, and then
// calls it string 0.
void Reporter::reportDiagnostics(const Job& job, std::vector<Diagnostic>& diagnostics) {
    const bool namesAsNumber = invocation_.action == Action::Check && format() == DiagnosticFormat::Classic &&
                               !invocation_.showsAbsolutePaths;
    const bool listsInputs =
        invocation_.action == Action::Link && !invocation_.isBatch && !invocation_.isQuiet;
    std::string text;
    if (listsInputs || (namesAsNumber && !diagnostics.empty()))
        for (const Input& input : job.inputs)
            text.append(displayName(invocation_, input)).append("\n");
    for (Diagnostic& diagnostic : diagnostics)
        if (namesAsNumber && diagnostic.location &&
            diagnostic.location->file == displayName(invocation_, job.inputs[0]))
            diagnostic.location->file.clear();
    if (invocation_.personality != Personality::Validator)
        rendering_.subject = displayName(invocation_, job.inputs[0]);
    for (const Diagnostic& diagnostic : diagnostics)
        ++(diagnostic.severity == Severity::Error ? errors_ : warnings_);
    log(text + render(diagnostics, rendering_));
}

void Reporter::reportFailures(const JobReport& report) {
    const bool generates =
        invocation_.action == Action::Link && invocation_.options.target.client != Client::None;
    if (!report.inputFailure.empty())
        print(stderr, formatUsageError(invocation_.personality, program_, report.inputFailure));
    else if (!report.outputFailure.empty() && invocation_.personality != Personality::Validator)
        print(stderr, formatUsageError(invocation_.personality, program_, report.outputFailure));
    else if (!report.outputFailure.empty())
        print(stdout, "ERROR: " + report.outputFailure + "\n");
    else if (report.status != Succeeded && generates && format() == DiagnosticFormat::Classic &&
             !invocation_.isBatch)
        print(stdout, "SPIR-V is not generated for failed compile or link\n");
}

void Reporter::showProgress() {
    if (!showsProgress_)
        return;
    progressIsShown_ = true;
    writeStream(stderr, std::string(ClearLine) + "[" + std::to_string(reported_) + "/" +
                            std::to_string(invocation_.jobs.size()) + "] compiled");
}

void Reporter::log(std::string_view text) {
    if (invocation_.errorFile.empty())
        print(log_, text);
    else
        errorFileText_ += text;
}

void Reporter::writeErrorFile() {
    try {
        OutputFiles files(filesInUse_);
        files.add(invocation_.errorFile, errorFileText_);
        files.commit();
    } catch (const OutputError& error) {
        print(stderr, errorFileText_ + formatUsageError(invocation_.personality, program_, error.message));
        status_ = UsageFailure;
    }
}

void Reporter::print(std::FILE* stream, std::string_view text) {
    if (text.empty())
        return;
    if (progressIsShown_)
        writeStream(stderr, ClearLine);
    progressIsShown_ = false;
    if (!writeStream(stream, text) && stream == stdout)
        outputFailed_ = true;
}

ExitStatus Reporter::finish() {
    if (progressIsShown_)
        writeStream(stderr, ClearLine);
    if (gathersDiagnostics())
        log(render(gathered_, rendering_));
    else if (!rendering_.endsWithCounts)
        log(describeCounts(warnings_, errors_));
    if (!invocation_.errorFile.empty())
        writeErrorFile();
    if (outputFailed_)
        print(stderr,
              formatUsageError(invocation_.personality, program_, "cannot write to the standard output"));
    if (status_ == Succeeded)
        return outputFailed_ ? UsageFailure : Succeeded;
    return invocation_.personality == Personality::Validator ? status_ : UsageFailure;
}

} // namespace shale::cli
