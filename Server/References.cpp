// Going to a definition, finding references, and renaming, which is tried on a copy before it is proposed.
#include "Server/Features.h"

#include <algorithm>
#include <set>

namespace shale::lsp {
namespace {

// A file's path and an offset, which mean the same in every unit.
using Spot = std::pair<std::string, uint32_t>;

struct Reference {
    Unit* unit;
    Occurrence occurrence;
};
using References = std::map<Spot, Reference>;

struct Subject {
    View view;
    const Occurrence* occurrence;

    const Symbol& symbol() const { return view.index().symbols()[occurrence->symbol]; }
};

Subject subjectOf(Session& session, const Json& params) {
    const View view = session.workspace.viewOf(session.workspace.documentOf(params));
    return {view, view.index().occurrenceAt(view.file, view.offsetOf(params.at("position")))};
}

Spot spotOf(const Unit& unit, const Occurrence& occurrence) {
    return {unit.pathOf(occurrence.range.file), occurrence.range.begin};
}

// The definitions of one macro's name count as one thing, since each replaces the other.
void addReferences(Unit& unit, SymbolId id, References& references) {
    const std::vector<Symbol>& symbols = unit.index().symbols();
    const bool isMacro = symbols[id].kind == SymbolKind::Macro;
    for (const Occurrence& occurrence : unit.index().occurrences())
        if (const Symbol& other = symbols[occurrence.symbol];
            occurrence.symbol == id ||
            (isMacro && other.kind == SymbolKind::Macro && other.name == symbols[id].name))
            references.try_emplace(spotOf(unit, occurrence), Reference{&unit, occurrence});
}

// In its own unit, and in each other that has one of its declarations.
References referencesTo(Session& session, const Subject& subject) {
    References references;
    addReferences(subject.view.unit, subject.occurrence->symbol, references);
    for (Unit* unit : session.workspace.currentUnits()) {
        if (unit == &subject.view.unit)
            continue;
        for (const Occurrence& occurrence : unit->index().occurrences())
            if (occurrence.declares && references.contains(spotOf(*unit, occurrence)))
                addReferences(*unit, occurrence.symbol, references);
    }
    return references;
}

[[noreturn]] void refuse(const std::string& reason) {
    throw ResponseError{ErrorCode::RequestFailed, reason};
}

Subject renameSubjectOf(Session& session, const Json& params) {
    const Subject subject = subjectOf(session, params);
    if (!subject.occurrence)
        refuse("there is no name here");
    const std::string quoted = "'" + std::string(subject.symbol().name) + "'";
    const std::optional<TextRange> definition = subject.symbol().definition;
    if (!definition || !session.workspace.uriOf(subject.view.unit, definition->file))
        refuse(quoted + " is not declared in the source");
    const std::string_view text = subject.view.index().files()[definition->file].text;
    if (text.substr(definition->begin, definition->end - definition->begin) != subject.symbol().name)
        refuse(quoted + " is pasted together by a macro");
    return subject;
}

Texts renamedTexts(const References& references, const std::string& name) {
    Texts texts;
    for (auto entry = references.rbegin(); entry != references.rend(); ++entry) {
        const auto& [unit, occurrence] = entry->second;
        const TextRange range = occurrence.range;
        std::string& text =
            texts.try_emplace(entry->first.first, unit->index().files()[range.file].text).first->second;
        text.replace(range.begin, range.end - range.begin, name);
    }
    return texts;
}

// Symbols are numbered in the order of their declarations, so each name keeps its number if it keeps its
// meaning.
void checkMeaningIsKept(const Index& before, const Index& after) {
    const auto isError = [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Error; };
    if (std::ranges::count_if(after.diagnostics(), isError) >
        std::ranges::count_if(before.diagnostics(), isError)) {
        const auto isNew = [&](const Diagnostic& one) {
            return isError(one) &&
                   std::ranges::count(before.diagnostics(), one.message, &Diagnostic::message) == 0;
        };
        const auto error = std::ranges::find_if(after.diagnostics(), isNew);
        refuse("renaming would cause an error" +
               (error == after.diagnostics().end() ? "" : ": " + error->message));
    }
    if (!std::ranges::equal(before.occurrences(), after.occurrences(), {}, &Occurrence::symbol,
                            &Occurrence::symbol))
        refuse("renaming would change what a name refers to");
}

void warnOfUnresolved(Session& session, const Subject& subject) {
    const std::vector<TextRange> left = subject.view.index().unresolvedWords(subject.symbol().name);
    if (left.empty())
        return;
    std::string message =
        "'" + std::string(subject.symbol().name) +
        "' was left as it is where the compile does not resolve it, such as in skipped code:";
    constexpr size_t MostListed = 5;
    for (const TextRange& place : std::span(left).first(std::min(left.size(), MostListed))) {
        const std::string uri = session.workspace.uriOf(subject.view.unit, place.file).value_or("");
        message += ' ' + markdownText(uri.substr(uri.rfind('/') + 1)) + ':' +
                   std::to_string(subject.view.unit.lines(place.file).positionOf(place.begin).line + 1);
    }
    constexpr int Warning = 2;
    notify("window/showMessage",
           {{"type", Warning}, {"message", message + (left.size() > MostListed ? " ..." : "")}});
}

} // namespace

Json findDefinition(Session& session, const Json& params) {
    const auto [view, first] = subjectOf(session, params);
    Json locations = Json::array();
    const auto add = [&, &unit = view.unit](TextRange range) {
        Json location = session.workspace.locationOf(unit, range);
        if (!location.is_null() && std::find(locations.begin(), locations.end(), location) == locations.end())
            locations.push_back(std::move(location));
    };
    const std::vector<Occurrence>& all = view.index().occurrences();
    for (const Occurrence* one = first; one && one != all.data() + all.size(); ++one) {
        if (one->range.file != view.file || one->range.begin != first->range.begin)
            break;
        if (const std::optional<TextRange> definition = view.index().symbols()[one->symbol].definition)
            add(*definition);
    }
    const uint32_t offset = view.offsetOf(params.at("position"));
    for (const auto& [header, file] : view.index().inclusions())
        if (!first && header.file == view.file && header.begin <= offset && offset <= header.end)
            add({file, 0, 0});
    return locations;
}

Json findReferences(Session& session, const Json& params) {
    const Subject subject = subjectOf(session, params);
    Json locations = Json::array();
    if (!subject.occurrence)
        return locations;
    const bool takesDeclarations = params.at("context").at("includeDeclaration").get<bool>();
    for (const auto& [spot, reference] : referencesTo(session, subject))
        if (Json location = session.workspace.locationOf(*reference.unit, reference.occurrence.range);
            !location.is_null() && (takesDeclarations || !reference.occurrence.declares))
            locations.push_back(std::move(location));
    return locations;
}

Json findHighlights(Session& session, const Json& params) {
    const Subject subject = subjectOf(session, params);
    References references;
    if (subject.occurrence)
        addReferences(subject.view.unit, subject.occurrence->symbol, references);
    Json highlights = Json::array();
    for (const auto& [spot, reference] : references)
        if (reference.occurrence.range.file == subject.view.file)
            highlights.emplace_back()["range"] = reference.unit->rangeOf(reference.occurrence.range);
    return highlights;
}

Json prepareRename(Session& session, const Json& params) {
    const Subject subject = renameSubjectOf(session, params);
    return subject.view.unit.rangeOf(subject.occurrence->range);
}

Json renameSymbol(Session& session, const Json& params) {
    const auto& name = params.at("newName").get_ref<const std::string&>();
    if (!isCIdentifier(name))
        refuse("'" + name + "' is not an identifier");
    const Subject subject = renameSubjectOf(session, params);
    const References references = referencesTo(session, subject);
    const Texts texts = renamedTexts(references, name);
    for (const Unit* unit : session.workspace.currentUnits())
        if (std::ranges::any_of(texts,
                                [unit](const auto& text) { return unit->fileOf(text.first).has_value(); }))
            checkMeaningIsKept(unit->index(), session.workspace.indexWith(*unit, texts));

    Json changes = Json::object();
    for (const auto& [spot, reference] : references) {
        const std::optional<std::string> uri =
            session.workspace.uriOf(*reference.unit, reference.occurrence.range.file);
        if (!uri)
            refuse("a built-in header uses this name");
        changes[*uri].push_back(
            {{"range", reference.unit->rangeOf(reference.occurrence.range)}, {"newText", name}});
    }
    warnOfUnresolved(session, subject);
    return {{"changes", std::move(changes)}};
}

} // namespace shale::lsp
