// Escapes names as make and ninja read them.
#include "StandAlone/Depfile.h"

namespace shale::cli {
namespace {

// Backslashes are special only before a character that is escaped.
bool appendEscaped(std::string& rule, std::string_view name) {
    if (name.find_first_of("\n\r\t") != name.npos || name.ends_with('\\'))
        return false;
    size_t backslashes = 0;
    for (size_t i = 0; i < name.size(); ++i) {
        const char c = name[i];
        const bool followsDrive = i == 1 && name.size() > 2 && (name[2] == '/' || name[2] == '\\');
        if (c == ' ' || c == '#' || (c == ':' && !followsDrive))
            rule.append(backslashes + 1, '\\');
        rule.append(c == '$' ? 2 : 1, c);
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return true;
}

} // namespace

std::optional<std::string> formatDependencies(std::string_view target,
                                              const std::vector<std::string>& sources) {
    std::string rule;
    if (!appendEscaped(rule, target))
        return std::nullopt;
    rule += ':';
    for (const std::string& source : sources)
        if (!appendEscaped(rule += ' ', source))
            return std::nullopt;
    return rule + "\n";
}

} // namespace shale::cli
