// The recorded rows, merged into symbols and sorted by their places in the text.
#pragma once

#include "Library/Index/Compilation.h"

#include <unordered_map>

namespace shale::indexing {

using DeclarationRow = core::SourceIndex::Declaration;
using UseRow = core::SourceIndex::Use;

class SymbolTable {
public:
    // Takes in the declarations. The uses wait until the occurrences are asked for.
    explicit SymbolTable(IndexedCompile& compile);

    void addUses();
    const std::vector<Symbol>& symbols() const { return symbols_; }
    const std::vector<Occurrence>& occurrences() const { return occurrences_; }

    std::optional<SymbolId> find(core::SourceLoc declaration, const core::Name* name) const;
    // Null for a built-in.
    const DeclarationRow* declarationOf(SymbolId symbol) const { return declarations_[symbol]; }
    // Null for a declaration.
    const UseRow* useOf(const Occurrence& occurrence) const;

private:
    // A location with a name, since all that a macro's body declares has one location.
    using Key = std::pair<uint64_t, const core::Name*>;
    struct KeyHash {
        size_t operator()(const Key& key) const { return core::hashCombine(key.second->hash(), key.first); }
    };
    using SymbolMap = std::unordered_map<Key, SymbolId, KeyHash>;
    struct Sighting {
        Occurrence occurrence;
        const UseRow* use;
    };

    std::vector<core::SourceLoc> placesOf(core::SourceLoc loc, const core::Name* name, bool isMember);
    void addDeclaration(const DeclarationRow& row);
    bool isBetterDefinition(const DeclarationRow& row, TextRange name) const;
    std::optional<SymbolId> symbolOf(const UseRow& use);
    void addSighting(core::SourceLoc place, SymbolId symbol, const UseRow* use);

    IndexedCompile& compile_;
    std::vector<Symbol> symbols_;
    std::vector<const DeclarationRow*> declarations_;
    SymbolMap byLocation_;
    SymbolMap byPlace_; // By file and offset, which all readings of a header share.
    SymbolMap builtIns_;
    std::unordered_map<const core::Function*, SymbolId> byFunction_;
    std::unordered_map<uint32_t, const core::Macro*> macros_; // By the location of their names.
    std::unordered_map<const core::Name*, SymbolId> firstMacros_;
    std::vector<Sighting> sightings_;
    std::vector<Occurrence> occurrences_;
    bool hasUses_ = false;
};

} // namespace shale::indexing
