// Ordinary statics are initialized in the order of the source. Those of templates are made in no useful
// order, often after the code that reads them, so they follow from a search of what each initializer reaches.
#include "hlsl/Check/InitializerOrder.h"

#include "glslang/AST/Walk.h"

#include <unordered_set>

namespace shale::core::hlsl {

namespace {

class InitializerSorter {
public:
    explicit InitializerSorter(const Checker& checker) {
        for (const auto& [variable, initializer] : checker.instanceInitializers) {
            initializers_.emplace(variable, initializer);
            if (variable->counter)
                initializers_.emplace(variable->counter, initializer);
        }
    }

    // Appends it after those that it needs, unless it has been appended.
    void place(Stmt* initializer);

    StmtList sorted;

private:
    struct Visit {
        Stmt* code; // An initializer, or a function's body.
        bool isInitializer;
        bool isSearched = false;
    };

    void pushNeedsOf(Stmt* code);

    std::unordered_map<const Variable*, Stmt*> initializers_;
    std::unordered_set<const Stmt*> searched_;
    std::vector<Visit> pending_;
    TreeWalker walker_;
};

void InitializerSorter::place(Stmt* initializer) {
    pending_.push_back({initializer, true});
    while (!pending_.empty()) {
        const Visit visit = pending_.back();
        if (searched_.insert(visit.code).second) {
            pending_.back().isSearched = true;
            pushNeedsOf(visit.code);
            continue;
        }
        pending_.pop_back();
        if (visit.isSearched && visit.isInitializer)
            sorted.append(visit.code);
    }
}

void InitializerSorter::pushNeedsOf(Stmt* code) {
    walker_.forEachExpression(code, [this](const Expr& node) {
        if (node.is(ExprKind::Call) && node.function->canonical()->body)
            pending_.push_back({node.function->canonical()->body, false});
        if (node.is(ExprKind::Variable))
            if (const auto found = initializers_.find(node.variable); found != initializers_.end())
                pending_.push_back({found->second, true});
        return true;
    });
}

} // namespace

void orderInitializers(Checker& checker) {
    if (checker.instanceInitializers.empty())
        return;
    InitializerSorter sorter(checker);
    for (Stmt* initializer = checker.module.initializers.first; initializer;) {
        Stmt* next = std::exchange(initializer->next, nullptr);
        sorter.place(initializer);
        initializer = next;
    }
    for (const auto& [variable, initializer] : checker.instanceInitializers)
        sorter.place(initializer);
    checker.module.initializers = sorter.sorted;
}

} // namespace shale::core::hlsl
