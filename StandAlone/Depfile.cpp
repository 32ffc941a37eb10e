// Escapes names as make and ninja read them.
#include "StandAlone/Depfile.h"

#include "StandAlone/Files.h"

namespace shale::cli {
namespace {

// Backslashes are special only before a character that is escaped.
void appendEscaped(std::string& rule, std::string_view name) {
    if (name.find_first_of("\n\r\t;|*<>^`") != name.npos || name.ends_with('\\'))
        throw OutputError{"a depfile cannot express the name '" + std::string(name) + "'"};
    size_t backslashes = 0;
    for (size_t i = 0; i < name.size(); ++i) {
        const char c = name[i];
        const bool followsDrive = i == 1 && name.size() > 2 && (name[2] == '/' || name[2] == '\\');
        if (c == ' ' || c == '#' || (c == ':' && !followsDrive))
            rule.append(backslashes + 1, '\\');
        rule.append(c == '$' ? 2 : 1, c);
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
}

} // namespace

std::string formatDependencies(std::string_view target, const std::vector<std::string>& sources) {
    std::string rule;
    appendEscaped(rule, target);
    rule += ':';
    for (const std::string& source : sources)
        appendEscaped(rule += ' ', source);
    return rule + "\n";
}

} // namespace shale::cli
