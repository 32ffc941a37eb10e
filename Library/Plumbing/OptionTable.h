// A table of options, from which come the parsing, the help and the suggestion for a misspelt flag.
// A table is made for one `Line`: an ArgumentReader that also holds what its options collect.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shale::cli {

using Arguments = std::vector<std::string_view>;

// The arguments cannot be carried out as written.
struct UsageError {
    std::string message;
};

enum class OptionSyntax : uint8_t {
    Unix, // Names that start with "--" match in any letter case. Names of one letter can be joined to a
          // value.
    Dxc,  // Any name may start with "-", "--" or "/", and have '_' for '-'. Those of two letters join too.
};

enum class OptionValue : uint8_t {
    None,     // The handler may still take further arguments.
    Required, // In the next argument, after '=', or joined to a short name.
    Joined,   // The rest of the argument, which may be empty.
};

inline bool isNumber(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == text.npos;
}

// The option being applied, and the arguments after it.
struct ArgumentReader {
    std::string_view flag;
    std::string_view value;
    std::span<const std::string_view> rest;

    [[noreturn]] void fail(std::string_view problem) const;
    std::string_view take();
    bool nextIsNumber() const { return !rest.empty() && isNumber(rest.front()); }
    uint32_t number(std::string_view text) const;
    uint32_t takeNumber() { return number(take()); }
    // The value, which names a file or folder and so cannot be empty.
    std::string_view path() const;
    // The position of the value among the choices.
    size_t choose(std::initializer_list<std::string_view> choices) const;
};

// A bit for the first letter of a name, or of an argument that starts with that name. All bits if it has
// none.
constexpr uint32_t initialOf(std::string_view word) {
    const size_t at = word.find_first_not_of("-_", 1);
    return at == word.npos || word[at] == ' ' ? UINT32_MAX : 1U << (word[at] & 31);
}

// The names of one option. Their initials rule out most options without a look at the text.
struct OptionNames {
    std::string_view text; // Separated by spaces.
    uint32_t initials = 0;

    constexpr OptionNames(const char* names) : text(names) {
        for (size_t at = 0; at < text.size(); at = std::min(text.find(' ', at), text.size()) + 1)
            initials |= initialOf(text.substr(at));
    }
};

template <class Line>
struct Option {
    OptionNames names;
    OptionValue value = OptionValue::None;
    std::string_view operands; // For the help.
    std::string_view help;
    void (*apply)(Line&) = nullptr;
};

// Options under one heading of the help.
template <class Line>
struct OptionGroup {
    std::string_view heading;
    std::span<const Option<Line>> options;
};

// Finds the option that an argument names: the longest name wins, and among equal ones the first that fits.
class OptionMatcher {
public:
    OptionMatcher(std::string_view argument, OptionSyntax syntax);

    // Returns whether this option fits better than all before it.
    bool offer(std::string_view names, OptionValue kind);
    // Sets the flag and the value from the best fit.
    void load(ArgumentReader& reader) const;

private:
    bool startsWith(std::string_view name) const;

    std::string_view argument_;
    OptionSyntax syntax_;
    std::string_view name_;
    std::string_view value_;
    bool takesNext_ = false;
};

[[noreturn]] void rejectOption(std::string_view argument, const std::vector<std::string_view>& nameLists);
void describeOption(std::string& text, std::string_view names, OptionValue kind, std::string_view operands,
                    std::string_view help);

template <class Line>
struct OptionTable {
    std::span<const OptionGroup<Line>> groups;
    OptionSyntax syntax = OptionSyntax::Unix;

    // Applies the option that the argument names, which may take more of `line.rest`. False if it names none.
    bool apply(std::string_view argument, Line& line) const {
        OptionMatcher matcher(argument, syntax);
        const uint32_t initial = initialOf(argument);
        const Option<Line>* best = nullptr;
        for (const OptionGroup<Line>& group : groups)
            for (const Option<Line>& option : group.options)
                if ((option.names.initials & initial) != 0 && matcher.offer(option.names.text, option.value))
                    best = &option;
        if (!best)
            return false;
        matcher.load(line);
        best->apply(line);
        return true;
    }

    [[noreturn]] void reject(std::string_view argument) const {
        std::vector<std::string_view> nameLists;
        for (const OptionGroup<Line>& group : groups)
            for (const Option<Line>& option : group.options)
                nameLists.push_back(option.names.text);
        rejectOption(argument, nameLists);
    }

    std::string describe() const {
        std::string text;
        for (const OptionGroup<Line>& group : groups) {
            text.append("\n").append(group.heading).append(":\n");
            for (const Option<Line>& option : group.options)
                describeOption(text, option.names.text, option.value, option.operands, option.help);
        }
        return text;
    }
};

} // namespace shale::cli
