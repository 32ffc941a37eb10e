// The program behind glslangValidator, glslang and glslc. The name that it was started by picks the options.
#include "StandAlone/Batch.h"
#include "StandAlone/Files.h"
#include "StandAlone/Heap.h"
#include "StandAlone/Reporter.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <system_error>
#include <thread>

namespace shale::cli {
namespace {

// Whichever thread finishes the job that is next in order reports it, and those after it that are waiting.
void runJobs(const Invocation& invocation, Reporter& reporter) {
    const std::vector<Job>& jobs = invocation.jobs;
    std::vector<std::optional<JobReport>> waiting(jobs.size());
    std::atomic<size_t> nextToRun = 0;
    size_t nextToReport = 0;
    std::mutex reporting;
    const auto work = [&] {
        for (size_t index = nextToRun++; index < jobs.size(); index = nextToRun++) {
            JobReport report = runJob(invocation, jobs[index]);
            const std::lock_guard lock(reporting);
            waiting[index] = std::move(report);
            for (; nextToReport < jobs.size() && waiting[nextToReport]; ++nextToReport)
                reporter.report(jobs[nextToReport], std::move(waiting[nextToReport]).value_or(JobReport{}));
        }
    };

    const size_t threads = std::min<size_t>(
        invocation.threads != 0 ? invocation.threads : std::thread::hardware_concurrency(), jobs.size());
    std::vector<std::jthread> others;
    try {
        while (others.size() + 1 < threads)
            others.emplace_back(work);
    } catch (const std::system_error&) {
        // The threads that did start share the work.
    }
    work();
}

ExitStatus run(Personality personality, std::string_view program, const Arguments& arguments) {
    Invocation invocation =
        personality == Personality::Glslc ? parseGlslcCommand(arguments) : parseValidatorCommand(arguments);
    if (!invocation.reply.empty())
        return writeStream(stdout, invocation.reply) ? invocation.replyStatus : UsageFailure;

    FileIncluder includer(invocation.includeDirectories);
    Reporter reporter(invocation, program);
    invocation.options.includer = &includer;
    invocation.options.stopsAtFirstError =
        !invocation.showsAllErrors && reporter.format() == DiagnosticFormat::Classic;
    runJobs(invocation, reporter);
    return reporter.finish();
}

} // namespace
} // namespace shale::cli

int main(int count, char** values) {
    using namespace shale::cli;
    keepFreedMemory();
    prepareStreams();
    const std::string_view program = count > 0 ? values[0] : "glslangValidator";
    const Personality personality =
        fileNameOf(program).find("glslc") != program.npos ? Personality::Glslc : Personality::Validator;
    try {
        return run(personality, program, Arguments(values + std::min(count, 1), values + count));
    } catch (const UsageError& error) {
        writeStream(stderr, formatUsageError(personality, program, error.message));
    } catch (const std::exception& error) {
        writeStream(stderr, formatUsageError(personality, program, error.what()));
    }
    return UsageFailure;
}
