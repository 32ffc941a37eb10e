// The forms for programs: Shale's own JSON, and SARIF 2.1.0.
#include "Library/Render/Json.h"
#include "Library/Render/Renderers.h"

#include <shale/Shale.h>

namespace shale::text {
namespace {

int endColumn(const Location& location) {
    return location.column + static_cast<int>(location.token.size());
}

void writeDiagnostic(JsonWriter& json, const Diagnostic& diagnostic) {
    json.beginObject();
    json.string("severity", severityName(diagnostic.severity));
    json.string("id", diagnostic.id);
    json.string("message", diagnostic.message);
    json.array("arguments", diagnostic.arguments,
               [](JsonWriter& out, const std::string& text) { out.string({}, text); });
    if (const std::optional<Location>& location = diagnostic.location) {
        json.string("file", sourceName(*location));
        json.number("line", location->line);
        json.number("column", location->column);
        json.number("endColumn", endColumn(*location));
    }
    if (diagnostic.linkedStage)
        json.string("linkedStage", stageExtension(*diagnostic.linkedStage));
    if (diagnostic.severity != Severity::Note)
        json.array("notes", diagnostic.notes, writeDiagnostic);
    json.endObject();
}

// RFC 3986, section 2.
std::string toUriReference(std::string_view path) {
    constexpr std::string_view HexDigits = "0123456789ABCDEF";
    std::string uri = path.starts_with('/') ? "file://" : "";
    for (const char c : path) {
        const auto byte = static_cast<unsigned char>(c);
        const bool isAlphanumeric =
            (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
        if (isAlphanumeric || std::string_view("-._~/").find(c) != std::string_view::npos)
            uri += c;
        else
            uri += {'%', HexDigits[byte / 16], HexDigits[byte % 16]};
    }
    return uri;
}

void writeSarifMessage(JsonWriter& json, const Diagnostic& diagnostic) {
    json.beginObject("message");
    json.string("text", fullMessage(diagnostic));
    json.endObject();
}

void writeSarifLocation(JsonWriter& json, const Diagnostic& diagnostic) {
    json.beginObject();
    if (const std::optional<Location>& location = diagnostic.location) {
        json.beginObject("physicalLocation");
        json.beginObject("artifactLocation");
        json.string("uri", toUriReference(sourceName(*location)));
        json.endObject();
        if (location->line > 0) {
            json.beginObject("region");
            json.number("startLine", location->line);
            json.number("startColumn", location->column);
            json.number("endColumn", endColumn(*location));
            json.endObject();
        }
        json.endObject();
    }
    if (diagnostic.severity == Severity::Note)
        writeSarifMessage(json, diagnostic);
    json.endObject();
}

void writeSarifResult(JsonWriter& json, const Diagnostic& diagnostic) {
    json.beginObject();
    json.string("ruleId", diagnostic.id);
    json.string("level", severityName(diagnostic.severity));
    writeSarifMessage(json, diagnostic);
    json.array("locations", Diagnostics(&diagnostic, diagnostic.location ? 1 : 0), writeSarifLocation);
    json.array("relatedLocations", diagnostic.notes, writeSarifLocation);
    json.endObject();
}

} // namespace

std::string renderJson(Diagnostics diagnostics) {
    JsonWriter json;
    json.array({}, diagnostics, writeDiagnostic);
    return json.finish();
}

std::string renderSarif(Diagnostics diagnostics) {
    JsonWriter json;
    json.beginObject();
    json.string("version", "2.1.0");
    json.beginArray("runs");
    json.beginObject();
    json.beginObject("tool");
    json.beginObject("driver");
    json.string("name", "Shale");
    json.string("version", version());
    json.endObject();
    json.endObject();
    json.array("results", diagnostics, writeSarifResult);
    json.endObject();
    json.endArray();
    json.endObject();
    return json.finish();
}

} // namespace shale::text
