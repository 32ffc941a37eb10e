// Follows names into the macros that they came out of, and merges the rows that mean one thing.
#include "Library/Index/SymbolTable.h"

#include "glslang/Preprocessor/Macros.h"

#include <algorithm>

namespace shale::indexing {
namespace {

using RowKind = core::SourceIndex::Kind;
static_assert(static_cast<int>(RowKind::Extension) == static_cast<int>(SymbolKind::Extension));

bool canOwn(SymbolKind kind) {
    return kind == SymbolKind::Namespace || kind == SymbolKind::Type || kind == SymbolKind::Block;
}

auto orderOf(const Occurrence& occurrence) {
    return std::tuple(occurrence.range.file, occurrence.range.begin);
}

} // namespace

SymbolTable::SymbolTable(IndexedCompile& compile) : compile_(compile) {
    const std::vector<DeclarationRow>& rows = compile.rows().declarations;
    for (const DeclarationRow& row : rows)
        if (row.macro)
            macros_.emplace(row.loc.offset, row.macro);
    byLocation_.reserve(rows.size());
    byPlace_.reserve(rows.size());
    for (const DeclarationRow& row : rows)
        addDeclaration(row);

    std::unordered_map<uint32_t, SymbolId> owners;
    for (const DeclarationRow& row : rows)
        if (canOwn(static_cast<SymbolKind>(row.kind)))
            for (const core::SourceLoc loc : {row.loc, row.redeclares})
                owners.emplace(loc.offset, byLocation_.at({row.loc.offset, row.name}));
    for (SymbolId id = 0; id < symbols_.size(); ++id) {
        const core::SourceLoc owner = declarations_[id]->owner;
        // An owner is declared by a name of its own, so that owners form no cycle.
        if (const auto found = owners.find(owner.offset);
            owner && found != owners.end() && found->second != id)
            symbols_[id].owner = found->second;
    }
}

// Where a name is written. Out of a macro, that is wherever its body has the word; a word that was pasted
// together has only the call.
std::vector<core::SourceLoc> SymbolTable::placesOf(core::SourceLoc loc, const core::Name* name,
                                                   bool isMember) {
    const core::MacroExpansion* expansion = compile_.context().sources.expansionAt(loc);
    const auto macro = expansion ? macros_.find(expansion->definition.offset) : macros_.end();
    if (macro == macros_.end())
        return {loc};
    std::array<std::vector<core::SourceLoc>, 2> byFit;
    const core::Token* previous = nullptr;
    for (const core::Token& token : macro->second->body) {
        const bool followsDot = previous && previous->is(TokenKind::Dot);
        if (token.is(TokenKind::Identifier) && token.name == name && (token.flags & core::pp::Parameter) == 0)
            byFit[followsDot == isMember ? 0 : 1].push_back(token.loc);
        previous = &token;
    }
    if (byFit[0].empty() && byFit[1].empty())
        return {loc};
    return std::move(byFit[byFit[0].empty() ? 1 : 0]);
}

// A body is the better place to go to than the prototype or forward declaration before it.
bool SymbolTable::isBetterDefinition(const DeclarationRow& row, TextRange name) const {
    if (row.function)
        return row.function->loc == row.loc;
    const std::string_view rest = compile_.files()[name.file].text.substr(name.end);
    const size_t next = rest.find_first_not_of(" \t\n");
    return row.kind == RowKind::Type && next != rest.npos && (rest[next] == '{' || rest[next] == ':');
}

void SymbolTable::addDeclaration(const DeclarationRow& row) {
    const core::SourceLoc place = placesOf(row.loc, row.name, false)[0];
    const std::optional<TextRange> range =
        compile_.rangeAt(place, compile_.context().sources.spellingAt(place).size());
    const uint64_t file = range ? range->file + uint64_t{1} : 0;
    const Key placeKey{file << 32 | (range ? range->begin : row.loc.offset), row.name};

    const auto atPlace = byPlace_.find(placeKey);
    std::optional<SymbolId> id = find(row.redeclares, row.name);
    if (atPlace != byPlace_.end())
        id = atPlace->second;
    else if (const auto same = byFunction_.find(row.function); same != byFunction_.end())
        id = same->second;

    if (!id) {
        id = static_cast<SymbolId>(symbols_.size());
        const bool isConstant =
            row.value || (row.variable && row.variable->storage() == core::Storage::Const);
        symbols_.push_back({static_cast<SymbolKind>(row.kind), row.name->text(), range, {}, isConstant});
        declarations_.push_back(&row);
    } else if (atPlace == byPlace_.end() && range && isBetterDefinition(row, *range)) {
        symbols_[*id].definition = range;
    }
    byPlace_.emplace(placeKey, *id);
    byLocation_.emplace(Key{row.loc.offset, row.name}, *id);
    if (row.redeclares)
        byLocation_.emplace(Key{row.redeclares.offset, row.name}, *id);
    if (row.function)
        byFunction_.emplace(row.function, *id);
    if (row.macro)
        firstMacros_.emplace(row.name, *id);
    addSighting(place, *id, nullptr);
}

std::optional<SymbolId> SymbolTable::find(core::SourceLoc declaration, const core::Name* name) const {
    const auto found = byLocation_.find({declaration.offset, name});
    return found == byLocation_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<SymbolId> SymbolTable::symbolOf(const UseRow& use) {
    if (use.declaration)
        return find(use.declaration, use.name);
    if (use.kind == RowKind::Macro) {
        // An include guard is asked about before it is defined.
        if (const auto later = firstMacros_.find(use.name); later != firstMacros_.end())
            return later->second;
        if (!use.name->macro)
            return std::nullopt;
    }
    const auto [builtIn, isNew] = builtIns_.try_emplace({static_cast<uint64_t>(use.kind), use.name},
                                                        static_cast<SymbolId>(symbols_.size()));
    if (isNew) {
        symbols_.push_back({static_cast<SymbolKind>(use.kind), use.name->text()});
        declarations_.push_back(nullptr);
    }
    return builtIn->second;
}

// Operators and pasted words are not written as their names.
void SymbolTable::addSighting(core::SourceLoc place, SymbolId symbol, const UseRow* use) {
    const std::string_view name = symbols_[symbol].name;
    const std::optional<TextRange> range = compile_.rangeAt(place, name.size());
    if (!range || compile_.textOf(*range) != name)
        return;
    const std::string_view text = compile_.files()[range->file].text;
    if (range->end == text.size() || !isWordCharacter(text[range->end]))
        sightings_.push_back({{*range, symbol, use == nullptr}, use});
}

void SymbolTable::addUses() {
    if (std::exchange(hasUses_, true))
        return;
    for (const UseRow& use : compile_.rows().uses) {
        const std::optional<SymbolId> symbol = symbolOf(use);
        if (!symbol)
            continue;
        if (!compile_.context().sources.expansionAt(use.loc)) {
            addSighting(use.loc, *symbol, &use);
            continue;
        }
        const SymbolKind kind = symbols_[*symbol].kind;
        for (const core::SourceLoc place :
             placesOf(use.loc, use.name, kind == SymbolKind::Member || kind == SymbolKind::Method))
            addSighting(place, *symbol, &use);
    }
    const auto isVague = [](const Sighting& sighting) { return sighting.use && sighting.use->isOverloadSet; };
    std::ranges::stable_sort(sightings_, {}, [&](const Sighting& sighting) {
        return std::tuple(orderOf(sighting.occurrence), isVague(sighting), sighting.occurrence.symbol);
    });
    const auto repeats = std::ranges::unique(sightings_, [&](const Sighting& kept, const Sighting& next) {
        return orderOf(kept.occurrence) == orderOf(next.occurrence) &&
               (isVague(next) || kept.occurrence.symbol == next.occurrence.symbol);
    });
    sightings_.erase(repeats.begin(), repeats.end());
    occurrences_.reserve(sightings_.size());
    for (const Sighting& sighting : sightings_)
        occurrences_.push_back(sighting.occurrence);
}

const UseRow* SymbolTable::useOf(const Occurrence& occurrence) const {
    for (const Sighting& sighting :
         std::ranges::equal_range(sightings_, orderOf(occurrence), {},
                                  [](const Sighting& one) { return orderOf(one.occurrence); }))
        if (sighting.occurrence.symbol == occurrence.symbol)
            return sighting.use;
    return nullptr;
}

} // namespace shale::indexing
