// Matches arguments against the table, and lays out the help.
#include "StandAlone/OptionTable.h"

#include "StandAlone/CommonOptions.h"

#include <algorithm>
#include <charconv>
#include <numeric>

namespace shale::cli {
namespace {

template <class Visit>
void forEachWord(std::string_view text, Visit visit) {
    while (!text.empty()) {
        // The words are too short for memchr to pay.
        const std::string_view word(text.begin(), std::ranges::find(text, ' '));
        visit(word);
        text.remove_prefix(std::min(word.size() + 1, text.size()));
    }
}

template <class Visit>
void forEachName(std::span<const OptionGroup> groups, Visit visit) {
    for (const OptionGroup& group : groups)
        for (const Option& option : group.options)
            forEachWord(option.names, [&](std::string_view name) { visit(option, name); });
}

char toLower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

bool startsWithName(std::string_view argument, std::string_view name) {
    if (argument.size() < name.size() || toLower(argument[name.size() - 1]) != toLower(name.back()))
        return false;
    if (!name.starts_with("--"))
        return argument.starts_with(name);
    return std::ranges::equal(argument.substr(0, name.size()), name, {}, toLower, toLower);
}

struct Match {
    const Option* option = nullptr;
    std::string_view name;
    std::optional<std::string_view> value; // If the argument holds it.
};

// The longest name wins, and among equal names the first in the table that fits.
Match findOption(std::span<const OptionGroup> groups, std::string_view argument) {
    Match best;
    forEachName(groups, [&](const Option& option, std::string_view name) {
        if (name.size() <= best.name.size() || !startsWithName(argument, name))
            return;
        const std::string_view tail = argument.substr(name.size());
        const bool required = option.value == Option::Value::Required;
        if (option.value == Option::Value::Joined || (required && name.size() == 2 && !tail.empty()))
            best = {&option, name, tail};
        else if (tail.empty())
            best = {&option, name, std::nullopt};
        else if (required && tail.starts_with('='))
            best = {&option, name, tail.substr(1)};
    });
    return best;
}

size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : from) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i < row.size(); ++i) {
            const size_t replaced = diagonal + (c == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

[[noreturn]] void rejectOption(std::span<const OptionGroup> groups, std::string_view argument) {
    const std::string_view written = argument.substr(0, argument.find('='));
    std::string_view nearest;
    size_t least = written.size() / 3 + 1;
    forEachName(groups, [&](const Option&, std::string_view name) {
        if (const size_t distance = editDistance(written, name); distance < least) {
            least = distance;
            nearest = name;
        }
    });
    throw UsageError{
        "unknown option '" + std::string(argument) + "'; " +
        (nearest.empty() ? "--help lists the options" : "did you mean '" + std::string(nearest) + "'?")};
}

void appendDescription(std::string& text, const Option& option) {
    constexpr size_t HelpColumn = 30;
    constexpr size_t Width = 100;
    size_t lineStart = text.size();
    const auto appendWord = [&](std::string_view word, size_t indent) {
        if (text.size() - lineStart + word.size() >= Width) {
            lineStart = text.append("\n").size();
            text.append(indent - 1, ' ');
        }
        text.append(" ").append(word);
    };
    text += ' ';
    forEachWord(option.names, [&](std::string_view name) { appendWord(std::string(name) + ",", 4); });
    text.pop_back();
    if (option.value == Option::Value::Joined)
        text += option.operands;
    else if (!option.operands.empty())
        appendWord(option.operands, 4);
    if (text.size() - lineStart >= HelpColumn - 1)
        lineStart = text.append("\n").size();
    text.resize(lineStart + HelpColumn - 1, ' ');
    forEachWord(option.help, [&](std::string_view word) { appendWord(word, HelpColumn); });
    text += '\n';
}

} // namespace

void CommandLine::fail(std::string_view problem) const {
    throw UsageError{std::string(flag) + ": " + std::string(problem)};
}

std::string_view CommandLine::take() {
    if (rest.empty())
        fail("an argument is missing");
    const std::string_view argument = rest.front();
    rest = rest.subspan(1);
    return argument;
}

uint32_t CommandLine::number(std::string_view text) const {
    int32_t result = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), result);
    if (fault != std::errc() || end != text.data() + text.size() || result < 0)
        fail("expected a number from 0 to 2147483647, not '" + std::string(text) + "'");
    return static_cast<uint32_t>(result);
}

std::optional<Stage> CommandLine::takeStage() {
    const std::optional<Stage> named = rest.empty() ? std::nullopt : stageFromName(rest.front());
    if (named)
        take();
    return named;
}

void applyOptions(std::span<const OptionGroup> groups, const Arguments& arguments, CommandLine& line) {
    for (line.rest = arguments; !line.rest.empty();) {
        const std::string_view argument = line.take();
        if (!argument.starts_with('-') || argument == StandardStream) {
            line.inputs.push_back({std::string(argument), line.stage});
            continue;
        }
        const Match match = findOption(groups, argument);
        if (!match.option)
            rejectOption(groups, argument);
        line.flag = match.name;
        line.value = match.value.value_or("");
        if (!match.value && match.option->value == Option::Value::Required)
            line.value = line.take();
        match.option->apply(line);
    }
}

std::string describeOptions(std::span<const OptionGroup> groups) {
    std::string text;
    for (const OptionGroup& group : groups) {
        text.append("\n").append(group.heading).append(":\n");
        for (const Option& option : group.options)
            appendDescription(text, option);
    }
    return text;
}

} // namespace shale::cli
