// The program behind glslangValidator, glslang, glslc and shale-dxc. The name that it was started by picks
// the options.
#include "Library/Plumbing/Commands/System.h"
#include "StandAlone/Files.h"
#include "StandAlone/Reporter.h"

#include <algorithm>
#include <atomic>
#include <filesystem>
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
    std::vector<std::thread> others;
    try {
        while (others.size() + 1 < threads)
            others.emplace_back(work);
    } catch (const std::system_error&) {
        // The threads that did start share the work.
    }
    work();
    for (std::thread& other : others)
        other.join();
}

Personality personalityOf(std::string_view program) {
    const std::string_view name = fileNameOf(program);
    if (name.find("dxc") != name.npos || name.find("DXC") != name.npos)
        return Personality::Dxc;
    return name.find("glslc") != name.npos ? Personality::Glslc : Personality::Validator;
}

Invocation parseCommand(Personality personality, const Arguments& arguments) {
    switch (personality) {
    case Personality::Glslc: return parseGlslcCommand(arguments);
    case Personality::Dxc: return parseDxcCommand(arguments);
    default: return parseValidatorCommand(arguments);
    }
}

ExitStatus carryOut(Invocation invocation, std::string_view program) {
    if (!invocation.reply.empty())
        return writeStream(stdout, invocation.reply) ? invocation.replyStatus : UsageFailure;

    if (!invocation.warning.empty() && !invocation.options.suppressesWarnings)
        writeStream(stderr, invocation.warning);
    const auto search = invocation.personality == Personality::Glslc ? FileIncluder::Search::IncludingFile
                                                                     : FileIncluder::Search::EnclosingFiles;
    FileIncluder includer(invocation.includeDirectories, search, readSource);
    Reporter reporter(invocation, program);
    invocation.options.includer = &includer;
    invocation.options.stopsAtFirstError =
        !invocation.showsAllErrors && reporter.format() == DiagnosticFormat::Classic;
    runJobs(invocation, reporter);
    return reporter.finish();
}

// The first of the words is the program's name.
ExitStatus run(Arguments words) {
    prepareProcess();
    const std::string_view program = words.empty() ? "glslangValidator" : words.front();
    if (!words.empty())
        words.erase(words.begin());
    const Personality personality = personalityOf(program);
    try {
        return carryOut(parseCommand(personality, words), program);
    } catch (const UsageError& error) {
        writeStream(stderr, formatUsageError(personality, program, error.message));
    } catch (const std::exception& error) {
        writeStream(stderr, formatUsageError(personality, program, error.what()));
    }
    return UsageFailure;
}

} // namespace
} // namespace shale::cli

#ifdef _WIN32

int wmain(int count, wchar_t** values) {
    std::vector<std::string> words;
    for (const wchar_t* value : std::span(values, count)) {
        const std::u8string word = std::filesystem::path(value).u8string();
        words.emplace_back(word.begin(), word.end());
    }
    return shale::cli::run(shale::cli::Arguments(words.begin(), words.end()));
}

#else

int main(int count, char** values) {
    return shale::cli::run(shale::cli::Arguments(values, values + count));
}

#endif
