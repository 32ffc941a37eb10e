// The questions that take more than a look into the SymbolTable.
#pragma once

#include "Library/Index/SymbolTable.h"

namespace shale::indexing {

// ---- Descriptions.cpp
Description describe(IndexedCompile& compile, const SymbolTable& table, const Occurrence& occurrence);
// The text of a template up to its body, on one line.
std::string headOf(IndexedCompile& compile, const Symbol& symbol);

// ---- Placement.cpp
// Adds the offset, size, set, binding and location that the declaration has.
void addPlacement(IndexedCompile& compile, const DeclarationRow& row, Description& description);

// ---- Completions.cpp
std::vector<Completion> listCompletions(IndexedCompile& compile, const SymbolTable& table);
std::optional<EnclosingCall> findEnclosingCall(IndexedCompile& compile, const SymbolTable& table);

// ---- Fixes.cpp
std::vector<Fix> listFixes(IndexedCompile& compile, const Diagnostic& diagnostic);

} // namespace shale::indexing
