// The loop over the arguments, and the files that stand in for arguments.
#include "Library/Plumbing/Commands/CommandLine.h"

namespace shale::cli {

std::optional<Stage> CommandLine::takeStage() {
    const std::optional<Stage> named = rest.empty() ? std::nullopt : stageFromName(rest.front());
    if (named)
        take();
    return named;
}

std::string CommandLine::readSettings(const std::string& path) {
    const std::optional<std::string> bytes = readFile(path);
    if (!bytes)
        throw UsageError{describeUnreadable(path)};
    invocation.settingsFiles.push_back(path);
    return decodeText(*bytes);
}

void applyOptions(std::span<const CommandOptions> groups, const Arguments& arguments, CommandLine& line) {
    const OptionTable<CommandLine> table{groups};
    for (line.rest = arguments; !line.rest.empty();) {
        const std::string_view argument = line.take();
        if (!argument.starts_with('-') || argument == StandardStream)
            line.inputs.push_back({std::string(argument), line.stage, line.language, line.hlslEntryPoint});
        else if (!table.apply(argument, line))
            table.reject(argument);
    }
}

std::optional<std::vector<std::string>> splitWords(std::string_view text) {
    std::vector<std::string> words;
    bool inWord = false;
    bool inQuotes = false;
    bool inComment = false;
    for (const char c : text) {
        inComment = inComment ? c != '\n' : !inWord && c == '#';
        if (inComment || (!inQuotes && (c == ' ' || c == '\t' || c == '\n'))) {
            inWord = false;
            continue;
        }
        if (!inWord)
            words.emplace_back();
        inWord = true;
        if (c == '"')
            inQuotes = !inQuotes;
        else
            words.back() += c;
    }
    return inQuotes ? std::nullopt : std::optional(words);
}

} // namespace shale::cli
