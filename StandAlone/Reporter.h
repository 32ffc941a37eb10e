// Prints what jobs have to say, on the streams and in the forms that each command's users expect.
#pragma once

#include "StandAlone/JobRunner.h"

namespace shale::cli {

class Reporter {
public:
    Reporter(const Invocation& invocation, std::string_view program);

    DiagnosticFormat format() const { return rendering_.format; }

    // Jobs are reported in the order of the inputs.
    void report(const Job& job, JobReport report);
    // Returns the status of the first job that failed.
    ExitStatus finish();

private:
    bool gathersDiagnostics() const;
    void reportDiagnostics(const Job& job, std::vector<Diagnostic>& diagnostics);
    void reportFailures(const JobReport& report);
    void showProgress();
    void log(std::string_view text);
    void writeErrorFile();
    void print(std::FILE* stream, std::string_view text);

    const Invocation& invocation_;
    std::string_view program_;
    std::FILE* log_;
    RenderOptions rendering_;
    std::vector<Diagnostic> gathered_;
    std::string errorFileText_;
    std::vector<std::string> filesInUse_; // Which the error file must not replace.
    ExitStatus status_ = Succeeded;
    size_t reported_ = 0;
    ptrdiff_t warnings_ = 0;
    ptrdiff_t errors_ = 0;
    bool showsProgress_;
    bool progressIsShown_ = false;
    bool outputFailed_ = false;
};

// "PROGRAM: Error: ..." or "glslc: error: ...", with a line end.
std::string formatUsageError(Personality personality, std::string_view program, std::string_view message);

} // namespace shale::cli
