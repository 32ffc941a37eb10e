// Matches arguments against the table, and lays out the help.
#include "Library/Plumbing/OptionTable.h"

#include <charconv>
#include <numeric>

namespace shale::cli {
namespace {

template <class Visit>
void forEachWord(std::string_view text, Visit visit) {
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find(' '));
        visit(word);
        text.remove_prefix(std::min(word.size() + 1, text.size()));
    }
}

char toLower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

char toHyphen(char c) {
    return c == '_' ? '-' : c;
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

} // namespace

void ArgumentReader::fail(std::string_view problem) const {
    throw UsageError{std::string(flag) + ": " + std::string(problem)};
}

std::string_view ArgumentReader::take() {
    if (rest.empty())
        fail("an argument is missing");
    const std::string_view argument = rest.front();
    rest = rest.subspan(1);
    return argument;
}

std::string_view ArgumentReader::path() const {
    if (value.empty())
        fail("the name is empty");
    return value;
}

uint32_t ArgumentReader::number(std::string_view text) const {
    int32_t result = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), result);
    if (fault != std::errc() || end != text.data() + text.size() || result < 0)
        fail("expected a number from 0 to 2147483647, not '" + std::string(text) + "'");
    return static_cast<uint32_t>(result);
}

size_t ArgumentReader::choose(std::initializer_list<std::string_view> choices) const {
    if (const auto found = std::ranges::find(choices, value); found != choices.end())
        return static_cast<size_t>(found - choices.begin());
    std::string expected;
    for (const std::string_view& choice : choices) {
        if (!expected.empty())
            expected += &choice + 1 == choices.end() ? " or " : ", ";
        expected += choice;
    }
    fail("expected " + expected + ", not '" + std::string(value) + "'");
}

OptionMatcher::OptionMatcher(std::string_view argument, OptionSyntax syntax)
    : argument_(argument.substr(syntax == OptionSyntax::Dxc && argument.starts_with("--") ? 1 : 0)),
      syntax_(syntax) {}

bool OptionMatcher::startsWith(std::string_view name) const {
    if (argument_.size() < name.size())
        return false;
    const std::string_view start = argument_.substr(0, name.size());
    if (syntax_ == OptionSyntax::Dxc)
        return std::ranges::equal(start.substr(1), name.substr(1), {}, toHyphen, toHyphen);
    return name.starts_with("--") ? std::ranges::equal(start, name, {}, toLower, toLower) : start == name;
}

bool OptionMatcher::offer(std::string_view names, OptionValue kind) {
    const size_t longestJoined = syntax_ == OptionSyntax::Dxc ? 3 : 2;
    const bool isRequired = kind == OptionValue::Required;
    bool isBest = false;
    forEachWord(names, [&](std::string_view name) {
        if (name.size() <= name_.size() || !startsWith(name))
            return;
        const std::string_view tail = argument_.substr(name.size());
        if (tail.empty() || kind == OptionValue::Joined || (isRequired && name.size() <= longestJoined))
            value_ = tail;
        else if (isRequired && tail.starts_with('='))
            value_ = tail.substr(1);
        else
            return;
        name_ = name;
        takesNext_ = isRequired && tail.empty();
        isBest = true;
    });
    return isBest;
}

void OptionMatcher::load(ArgumentReader& reader) const {
    reader.flag = name_;
    reader.value = takesNext_ ? reader.take() : value_;
    // Build scripts give DXC "-T ps_6_0" as one argument.
    while (syntax_ == OptionSyntax::Dxc && !takesNext_ && reader.value.starts_with(' '))
        reader.value.remove_prefix(1);
}

void rejectOption(std::string_view argument, const std::vector<std::string_view>& nameLists) {
    const std::string_view written = argument.substr(0, argument.find('='));
    std::string_view nearest;
    size_t least = written.size() / 3 + 1;
    for (const std::string_view names : nameLists)
        forEachWord(names, [&](std::string_view name) {
            if (const size_t distance = editDistance(written, name); distance < least) {
                least = distance;
                nearest = name;
            }
        });
    throw UsageError{
        "unknown option '" + std::string(argument) + "'; " +
        (nearest.empty() ? "--help lists the options" : "did you mean '" + std::string(nearest) + "'?")};
}

void describeOption(std::string& text, std::string_view names, OptionValue kind, std::string_view operands,
                    std::string_view help) {
    constexpr size_t HelpColumn = 28;
    constexpr size_t Width = 80;
    size_t lineStart = text.size();
    const auto appendWord = [&](std::string_view word, size_t indent) {
        if (text.size() - lineStart + word.size() >= Width) {
            lineStart = text.append("\n").size();
            text.append(indent - 1, ' ');
        }
        text.append(" ").append(word);
    };
    text += ' ';
    forEachWord(names, [&](std::string_view name) { appendWord(std::string(name) + ",", 4); });
    text.pop_back();
    if (kind == OptionValue::Joined)
        text += operands;
    else if (!operands.empty())
        appendWord(operands, 4);
    if (text.size() - lineStart >= HelpColumn - 1)
        lineStart = text.append("\n").size();
    text.resize(lineStart + HelpColumn - 1, ' ');
    forEachWord(help, [&](std::string_view word) { appendWord(word, HelpColumn); });
    text += '\n';
}

} // namespace shale::cli
