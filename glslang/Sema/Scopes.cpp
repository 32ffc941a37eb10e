// Scopes, the overload index, and suggestions for misspelt names.
#include "glslang/Sema/Scopes.h"

#include <algorithm>
#include <numeric>

namespace shale::core {
namespace {

// Edits that turn one spelling into the other. A change of letter case is free, and a swap of neighbours is
// one.
size_t editDistance(std::string_view from, std::string_view to) {
    const auto fold = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    std::vector<size_t> twoBack(to.size() + 1);
    std::vector<size_t> oneBack(to.size() + 1);
    std::vector<size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (size_t i = 1; i <= from.size(); ++i) {
        twoBack.swap(oneBack);
        oneBack.swap(row);
        row[0] = i;
        for (size_t j = 1; j <= to.size(); ++j) {
            const size_t change = fold(from[i - 1]) == fold(to[j - 1]) ? 0 : 1;
            row[j] = std::min({oneBack[j] + 1, row[j - 1] + 1, oneBack[j - 1] + change});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                row[j] = std::min(row[j], twoBack[j - 2] + 1);
        }
    }
    return row.back();
}

template <class Range, class TypeOf>
uint32_t signatureHash(const void* group, const Range& range, TypeOf typeOf) {
    uint32_t hash = hashCombine(0, reinterpret_cast<uintptr_t>(group));
    for (const auto& item : range)
        hash = hashCombine(hash, typeOf(item)->id);
    return hash;
}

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
    return symbol;
}

Scopes::Suspended Scopes::suspendLocals() {
    Suspended suspended{locals_, depth_};
    while (!isGlobal())
        pop();
    return suspended;
}

void Scopes::resumeLocals(Suspended suspended) {
    while (!isGlobal())
        pop();
    locals_ = std::move(suspended.locals);
    depth_ = suspended.depth;
    std::ranges::for_each(locals_, link);
}

void OverloadIndex::add(const void* group, Function* function) {
    table_.insert(
        signatureHash(group, function->parameters, [](const Variable* parameter) { return parameter->type; }),
        arena_.make<Entry>(group, function));
}

template <class Range, class TypeOf>
Function* OverloadIndex::findBy(const void* group, const Range& range, TypeOf typeOf) const {
    const Entry* found = table_.find(signatureHash(group, range, typeOf), [&](const Entry* entry) {
        return entry->group == group &&
               std::ranges::equal(entry->function->parameters, range, {}, &Variable::type, typeOf);
    });
    return found ? found->function : nullptr;
}

Function* OverloadIndex::find(const void* group, std::span<const Type* const> parameters) const {
    return findBy(group, parameters, [](const Type* type) { return type; });
}

Function* OverloadIndex::find(const void* group, std::span<Expr* const> arguments) const {
    return findBy(group, arguments, [](const Expr* argument) { return argument->type; });
}

const Name* closestName(const NameTable& names, const Name* misspelt, bool (*isCandidate)(const Name*)) {
    constexpr uint32_t LongestSuggestion = 64;
    if (misspelt->length > LongestSuggestion)
        return nullptr;
    const size_t tolerance = std::min<size_t>(misspelt->length / 3, 3);
    const Name* best = nullptr;
    size_t bestDistance = tolerance;
    names.forEach([&](const Name* name) {
        if (name == misspelt || name->length > misspelt->length + tolerance ||
            name->length + tolerance < misspelt->length || !isCandidate(name))
            return;
        const size_t distance = editDistance(misspelt->text(), name->text());
        if (distance < bestDistance || (distance == bestDistance && (!best || name->text() < best->text()))) {
            best = name;
            bestDistance = distance;
        }
    });
    return best;
}

} // namespace shale::core
