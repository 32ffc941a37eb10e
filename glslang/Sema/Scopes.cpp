// Keeps each name pointing at its innermost symbol.
#include "glslang/Sema/Scopes.h"

#include "glslang/Support/SourceIndex.h"

namespace shale::core {
namespace {

// Inserts a symbol into its name's chain, which is ordered from the innermost scope outwards.
void link(Symbol* symbol) {
    Symbol** slot = &symbol->name->symbol;
    while (*slot && (*slot)->depth > symbol->depth)
        slot = &(*slot)->shadowed;
    symbol->shadowed = *slot;
    *slot = symbol;
}

} // namespace

void Scopes::pop() {
    assert(depth_ > GlobalDepth);
    for (; !locals_.empty() && locals_.back()->depth == depth_; locals_.pop_back())
        locals_.back()->name->symbol = locals_.back()->shadowed;
    --depth_;
}

Symbol* Scopes::declare(Name* name, Symbol::Kind kind, SourceLoc loc) {
    Symbol* symbol = declareOuter(depth_, name, kind, loc);
    if (!isGlobal())
        locals_.push_back(symbol);
    return symbol;
}

Symbol* Scopes::declareOuter(uint32_t depth, Name* name, Symbol::Kind kind, SourceLoc loc) {
    auto* symbol = arena_.make<Symbol>(Symbol{.kind = kind, .depth = depth, .loc = loc, .name = name});
    link(symbol);
    if (index_ && loc) [[unlikely]]
        index_->declarations.push_back({.name = name, .loc = loc, .symbol = symbol});
    return symbol;
}

} // namespace shale::core
