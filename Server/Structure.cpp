// What describes a whole document: its symbols, its folds and its semantic tokens.
#include "Server/Features.h"

#include <algorithm>

namespace shale::lsp {
namespace {

// The protocol's number for the kind of a document symbol, and its name for the kind of a token.
struct Presentation {
    int symbolKind; // 0 for one that is not listed.
    std::string_view tokenType;
};

// In the order of SymbolKind, followed by the type that dims a skipped region.
constexpr Presentation Presentations[] = {
    {14, "macro"},    {3, "namespace"}, {23, "type"},    {22, "enumMember"}, {11, "struct"},
    {8, "property"},  {13, "variable"}, {0, "variable"}, {0, "parameter"},   {0, "typeParameter"},
    {12, "function"}, {6, "method"},    {0, "comment"},
};
constexpr auto SkippedType = static_cast<uint32_t>(std::size(Presentations) - 1);
static_assert(SkippedType == static_cast<uint32_t>(SymbolKind::Method) + 1);

enum TokenModifier : uint8_t { IsDeclaration = 1, IsReadOnly = 2, IsDefaultLibrary = 4 };

// The legend names each type once.
uint32_t legendNumberOf(uint32_t presentation) {
    return presentation - (presentation >= static_cast<uint32_t>(SymbolKind::Local) ? 1 : 0);
}

struct OutlineEntry {
    const Symbol* symbol;
    TextRange extent;
    std::vector<const OutlineEntry*> children;
};

Json describeEntry(const View& view, const OutlineEntry& entry) {
    Json described{{"name", entry.symbol->name},
                   {"kind", Presentations[static_cast<size_t>(entry.symbol->kind)].symbolKind},
                   {"range", view.unit.rangeOf(entry.extent)},
                   {"selectionRange", view.unit.rangeOf(entry.symbol->definition.value())}};
    for (const OutlineEntry* child : entry.children)
        described["children"].push_back(describeEntry(view, *child));
    return described;
}

struct SemanticToken {
    uint32_t begin;
    uint32_t end;
    uint32_t type;
    uint32_t modifiers;
};

// A token may not span lines.
void addSkippedLines(const View& view, std::vector<SemanticToken>& tokens) {
    const std::string_view text = view.index().files()[view.file].text;
    for (const TextRange& region : view.index().skippedRegions()) {
        for (size_t begin = region.begin; region.file == view.file;) {
            begin = text.find_first_not_of(" \t\n", begin);
            if (begin >= region.end)
                break;
            const size_t end = std::min<size_t>(text.find('\n', begin), region.end);
            tokens.push_back({static_cast<uint32_t>(begin), static_cast<uint32_t>(end), SkippedType, 0});
            begin = end;
        }
    }
}

} // namespace

Json listDocumentSymbols(Session& session, const Json& params) {
    const View view = session.workspace.viewOf(session.workspace.documentOf(params));
    const std::vector<Symbol>& symbols = view.index().symbols();
    std::map<SymbolId, OutlineEntry> entries;
    std::vector<SymbolId> inOrder;
    for (SymbolId id = 0; id < symbols.size(); ++id) {
        const Symbol& symbol = symbols[id];
        if (symbol.definition && symbol.definition->file == view.file &&
            Presentations[static_cast<size_t>(symbol.kind)].symbolKind != 0) {
            entries[id] = {&symbol, view.index().extentOf(id).value()};
            inOrder.push_back(id);
        }
    }
    std::ranges::stable_sort(inOrder, {}, [&](SymbolId id) { return symbols[id].definition.value().begin; });

    std::vector<const OutlineEntry*> outermost;
    for (const SymbolId id : inOrder) {
        const OutlineEntry& entry = entries[id];
        const std::optional<SymbolId> ownerId = session.takesNestedSymbols ? symbols[id].owner : std::nullopt;
        const auto owner = ownerId ? entries.find(*ownerId) : entries.end();
        const bool isInside = owner != entries.end() && owner->second.extent.begin < entry.extent.begin &&
                              entry.extent.end <= owner->second.extent.end;
        (isInside ? owner->second.children : outermost).push_back(&entry);
    }
    Json listed = Json::array();
    for (const OutlineEntry* entry : outermost) {
        Json described = describeEntry(view, *entry);
        if (!session.takesNestedSymbols)
            described = {{"name", described["name"]},
                         {"kind", described["kind"]},
                         {"location", session.workspace.locationOf(view.unit, entry->extent)}};
        listed.push_back(std::move(described));
    }
    return listed;
}

// The line of the closing brace or directive stays visible.
Json listFoldingRanges(Session& session, const Json& params) {
    const View view = session.workspace.viewOf(session.workspace.documentOf(params));
    const LineMap& lines = view.unit.lines(view.file);
    Json folds = Json::array();
    const auto add = [&](const std::vector<TextRange>& ranges, uint32_t bytesBefore) {
        for (const TextRange& range : ranges) {
            if (range.file != view.file)
                continue;
            const uint32_t first = lines.positionOf(range.begin - std::min(range.begin, bytesBefore)).line;
            const uint32_t last = lines.positionOf(range.end).line;
            if (last > first + 1)
                folds.push_back({{"startLine", first}, {"endLine", last - 1}});
        }
    };
    add(view.index().scopes(), 0);
    add(view.index().skippedRegions(), 1); // From the line of the directive before it.
    return folds;
}

Json listSemanticTokens(Session& session, const Json& params) {
    const View view = session.workspace.viewOf(session.workspace.documentOf(params));
    std::vector<SemanticToken> tokens;
    addSkippedLines(view, tokens);
    for (const auto& [range, id, declares] : view.index().occurrences()) {
        const Symbol& symbol = view.index().symbols()[id];
        const int modifiers = (declares ? IsDeclaration : 0) | (symbol.isConstant ? IsReadOnly : 0) |
                              (symbol.definition ? 0 : IsDefaultLibrary);
        if (range.file == view.file)
            tokens.push_back({range.begin, range.end, static_cast<uint32_t>(symbol.kind),
                              static_cast<uint32_t>(modifiers)});
    }
    std::ranges::stable_sort(tokens, {}, &SemanticToken::begin);

    const LineMap& lines = view.unit.lines(view.file);
    std::vector<uint32_t> data;
    LinePosition previous;
    uint32_t covered = 0;
    for (const SemanticToken& token : tokens) {
        if (token.begin < covered)
            continue;
        covered = token.end;
        const LinePosition start = lines.positionOf(token.begin);
        data.insert(data.end(), {start.line - previous.line,
                                 start.character - (start.line == previous.line ? previous.character : 0),
                                 lines.positionOf(token.end).character - start.character,
                                 legendNumberOf(token.type), token.modifiers});
        previous = start;
    }
    return {{"data", data}};
}

Json semanticTokenLegend() {
    Json types = Json::array();
    for (uint32_t i = 0; i < std::size(Presentations); ++i)
        types[legendNumberOf(i)] = Presentations[i].tokenType;
    return {{"tokenTypes", std::move(types)},
            {"tokenModifiers", Json::array({"declaration", "readonly", "defaultLibrary"})}};
}

} // namespace shale::lsp
