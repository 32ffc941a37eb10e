// The forms for programs: Shale's own JSON, and SARIF 2.1.0.
#include "Library/Json/Json.h"
#include "Library/Render/Renderers.h"

#include <shale/Shale.h>

namespace shale::text {
namespace {

Json diagnosticToJson(const Diagnostic& diagnostic) {
    Json json{{"severity", severityName(diagnostic.severity)},
              {"id", diagnostic.id},
              {"message", diagnostic.message},
              {"arguments", diagnostic.arguments}};
    if (const std::optional<Location>& location = diagnostic.location) {
        json["file"] = sourceName(*location);
        json["line"] = location->line;
        json["column"] = location->column;
        json["endColumn"] = location->column + static_cast<int>(location->token.size());
        json["range"] = {{"line", location->begin.line},
                         {"column", location->begin.column},
                         {"endLine", location->end.line},
                         {"endColumn", location->end.column}};
    }
    if (diagnostic.linkedStage)
        json["linkedStage"] = stageExtension(*diagnostic.linkedStage);
    if (diagnostic.severity != Severity::Note)
        json["notes"] = toArray(diagnostic.notes, diagnosticToJson);
    return json;
}

// RFC 3986, section 2. A path with a drive becomes "file:///C:/...", as in RFC 8089.
std::string toUriReference(std::string_view path) {
    constexpr std::string_view HexDigits = "0123456789ABCDEF";
    std::string uri = path.starts_with('/') ? "file://" : "";
    if (path.size() > 2 && path[1] == ':' && (path[2] == '/' || path[2] == '\\')) {
        uri = "file:///" + std::string(path.substr(0, 2));
        path.remove_prefix(2);
    }
    for (const char c : path) {
        const auto byte = static_cast<unsigned char>(c);
        const bool isAlphanumeric =
            (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
        if (isAlphanumeric || std::string_view("-._~/").find(c) != std::string_view::npos)
            uri += c;
        else if (c == '\\')
            uri += '/';
        else
            uri += {'%', HexDigits[byte / 16], HexDigits[byte % 16]};
    }
    return uri;
}

// SARIF, section 3.11.5: a single brace belongs to a placeholder.
Json sarifMessage(const Diagnostic& diagnostic) {
    std::string text;
    for (const char c : fullMessage(diagnostic))
        text.append(c == '{' || c == '}' ? 2 : 1, c);
    return {{"text", text}};
}

// A '#line' inside a construct can put its end before its beginning; then only the token is given.
Json sarifRegion(const Location& location) {
    const Position& begin = location.begin;
    const Position& end = location.end;
    if (begin.line > 0 && std::pair(begin.line, begin.utf16Column) <= std::pair(end.line, end.utf16Column))
        return {{"startLine", begin.line},
                {"startColumn", begin.utf16Column},
                {"endLine", end.line},
                {"endColumn", end.utf16Column}};
    return {{"startLine", location.line}, {"startColumn", location.utf16Column}};
}

Json sarifLocation(const Diagnostic& diagnostic) {
    Json json = Json::object();
    if (const std::optional<Location>& location = diagnostic.location) {
        Json& physical = json["physicalLocation"];
        physical["artifactLocation"]["uri"] = toUriReference(sourceName(*location));
        if (location->line > 0)
            physical["region"] = sarifRegion(*location);
    }
    if (diagnostic.severity == Severity::Note)
        json["message"] = sarifMessage(diagnostic);
    return json;
}

Json sarifResult(const Diagnostic& diagnostic) {
    return {{"ruleId", diagnostic.id},
            {"level", severityName(diagnostic.severity)},
            {"message", sarifMessage(diagnostic)},
            {"locations", toArray(Diagnostics(&diagnostic, diagnostic.location ? 1 : 0), sarifLocation)},
            {"relatedLocations", toArray(diagnostic.notes, sarifLocation)}};
}

} // namespace

std::string renderJson(Diagnostics diagnostics) {
    return toDocument(toArray(diagnostics, diagnosticToJson));
}

std::string renderSarif(Diagnostics diagnostics) {
    Json run;
    run["tool"]["driver"] = {{"name", "Shale"}, {"version", version()}};
    run["columnKind"] = "utf16CodeUnits";
    run["results"] = toArray(diagnostics, sarifResult);
    return toDocument({{"version", "2.1.0"}, {"runs", Json::array({std::move(run)})}});
}

} // namespace shale::text
