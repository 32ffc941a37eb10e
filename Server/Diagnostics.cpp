// Publishes the compiler's diagnostics for every file that has them, and offers their fixes.
#include "Server/Features.h"

#include <algorithm>
#include <set>

namespace shale::lsp {
namespace {

enum class Shown : uint8_t { Error = 1, Warning, Information };

using ByUri = std::map<std::string, Json>;

bool isAny(const Diagnostic& diagnostic, std::initializer_list<std::string_view> ids) {
    return std::ranges::find(ids, diagnostic.id) != ids.end();
}

// What a header leaves to the shader that includes it.
bool mayLackContext(const Diagnostic& diagnostic) {
    return isAny(diagnostic, {"undeclared", "undeclared-function", "unknown-type", "feature-absent",
                              "feature-needs", "include-not-found", "error-directive"});
}

std::optional<TextRange> rangeOf(const Unit& unit, const Diagnostic& diagnostic) {
    return diagnostic.location ? unit.index().rangeOf(*diagnostic.location) : std::nullopt;
}

Json plainDiagnostic(Json range, Shown severity, const std::string& message) {
    return {{"range", std::move(range)}, {"severity", severity}, {"source", "shale"}, {"message", message}};
}

// One without a place in a file, such as a link error, is shown at the start of the shader.
Json convert(const Workspace& workspace, Unit& unit, const Diagnostic& diagnostic, TextRange range) {
    Json converted = plainDiagnostic(unit.rangeOf(range),
                                     diagnostic.severity == Severity::Error ? Shown::Error : Shown::Warning,
                                     diagnostic.message);
    converted["code"] = diagnostic.id;
    constexpr int Unnecessary = 1;
    if (isAny(diagnostic, {"unused-variable", "unreachable-code"}))
        converted["tags"] = {Unnecessary};
    for (const Diagnostic& note : diagnostic.notes) {
        const std::optional<TextRange> place = rangeOf(unit, note);
        const bool isElsewhere =
            place && (place->file != range.file || place->begin < range.begin || place->end > range.end);
        if (Json location = isElsewhere ? workspace.locationOf(unit, *place) : Json(); !location.is_null())
            converted["relatedInformation"].push_back(
                {{"location", std::move(location)}, {"message", note.message}});
        else
            converted["message"].get_ref<std::string&>().append("\n").append(note.message);
    }
    return converted;
}

void add(ByUri& all, const std::string& uri, Json diagnostic) {
    Json& list = all[uri];
    if (std::find(list.begin(), list.end(), diagnostic) == list.end())
        list.push_back(std::move(diagnostic));
}

// The '#include' in the shader itself that leads to a diagnostic. Its notes end with that chain.
std::optional<TextRange> outermostInclude(const Unit& unit, const Diagnostic& diagnostic) {
    const std::optional<TextRange> directive =
        diagnostic.notes.empty() ? std::nullopt : rangeOf(unit, diagnostic.notes.back());
    if (!directive || directive->file != 0)
        return std::nullopt;
    for (const Inclusion& inclusion : unit.index().inclusions())
        if (inclusion.header.file == 0 && inclusion.header.begin >= directive->end)
            return inclusion.header;
    return directive;
}

void collect(const Workspace& workspace, Unit& unit, ByUri& all) {
    const std::string shader = workspace.uriOf(unit, 0).value_or("");
    if (!unit.setup().problem.empty())
        add(all, shader, plainDiagnostic(unit.rangeOf({}), Shown::Warning, unit.setup().problem));
    std::set<uint32_t> faultyIncludes;
    for (const Diagnostic& diagnostic : unit.index().diagnostics()) {
        if (unit.isLoneHeader() && diagnostic.id == "feature-assumed")
            continue;
        const TextRange range = rangeOf(unit, diagnostic).value_or(TextRange{});
        const std::optional<std::string> uri = workspace.uriOf(unit, range.file);
        Json converted = convert(workspace, unit, diagnostic, range);
        // Whatever comes after a missing declaration may only follow from it.
        const bool isLast = unit.isLoneHeader() && mayLackContext(diagnostic);
        if (isLast) {
            converted["severity"] = Shown::Information;
            converted["message"].get_ref<std::string&>() +=
                "\nno shader was found that includes this header, so what follows is not checked";
        }
        const std::optional<TextRange> include = range.file != 0 && diagnostic.severity == Severity::Error
                                                     ? outermostInclude(unit, diagnostic)
                                                     : std::nullopt;
        if (include && faultyIncludes.insert(include->begin).second) {
            Json summary = plainDiagnostic(unit.rangeOf(*include), isLast ? Shown::Information : Shown::Error,
                                           "in included file: " + diagnostic.message);
            if (uri)
                summary["relatedInformation"].push_back(
                    {{"location", workspace.locationOf(unit, range)}, {"message", diagnostic.message}});
            add(all, shader, std::move(summary));
        }
        if (uri)
            add(all, *uri, std::move(converted));
        if (isLast)
            break;
    }
}

} // namespace

void publishDiagnostics(Session& session) {
    Workspace& workspace = session.workspace;
    const std::vector<Unit*> units = workspace.currentUnits();
    ByUri all;
    for (Unit* unit : units)
        collect(workspace, *unit, all);

    // An open document hears of each check, so that the client knows which version is clean.
    std::map<std::string, int64_t> checkedVersions;
    for (auto& [path, document] : workspace.documents())
        if (std::ranges::any_of(
                units, [&](Unit* unit) { return !unit->isPublished && unit->fileOf(document.path); }))
            checkedVersions[document.uri] = document.version;
    for (Unit* unit : units)
        unit->isPublished = true;
    for (const auto& [uri, version] : checkedVersions)
        all.try_emplace(uri, Json::array());
    for (const auto& [uri, diagnostics] : session.published)
        all.try_emplace(uri, Json::array());

    for (const auto& [uri, diagnostics] : all) {
        Json params{{"uri", uri}, {"diagnostics", diagnostics}};
        if (const auto checked = checkedVersions.find(uri); checked != checkedVersions.end())
            params["version"] = checked->second;
        else if (session.published[uri] == diagnostics)
            continue;
        notify("textDocument/publishDiagnostics", std::move(params));
    }
    std::erase_if(all, [](const auto& entry) { return entry.second.empty(); });
    session.published = std::move(all);
}

Json listCodeActions(Session& session, const Json& params) {
    const Workspace& workspace = session.workspace;
    const View view = session.workspace.viewOf(session.workspace.documentOf(params));
    const uint32_t begin = view.offsetOf(params.at("range").at("start"));
    const uint32_t end = view.offsetOf(params.at("range").at("end"));
    Json actions = Json::array();
    std::set<std::pair<std::string, uint32_t>> offered;
    for (const Diagnostic& diagnostic : view.index().diagnostics()) {
        const std::optional<TextRange> range = rangeOf(view.unit, diagnostic);
        if (!range || range->file != view.file || range->end < begin || range->begin > end)
            continue;
        for (const Fix& fix : view.index().fixes(diagnostic)) {
            const std::optional<std::string> uri = workspace.uriOf(view.unit, fix.range.file);
            if (!uri || !offered.emplace(fix.title, fix.range.begin).second)
                continue;
            Json action{{"title", fix.title}, {"kind", "quickfix"}};
            action["diagnostics"].push_back(convert(workspace, view.unit, diagnostic, *range));
            action["edit"]["changes"][*uri].push_back(
                {{"range", view.unit.rangeOf(fix.range)}, {"newText", fix.text}});
            actions.push_back(std::move(action));
        }
    }
    return actions;
}

} // namespace shale::lsp
