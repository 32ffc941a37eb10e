// Finds assignments that a later one replaces before anything can read them.
#pragma once

#include "glslang/AST/Walk.h"

#include <unordered_set>

namespace shale::core {

class OverwrittenStores {
public:
    // Looks through one chain of statements. Any control flow in it starts afresh.
    void find(Stmt* first);
    bool contains(const Expr* assignment) const { return overwritten_.contains(assignment); }

private:
    void scan(const Stmt* first);
    void noteStatement(Expr* expr);
    void noteReads(Expr* expr);
    void noteStore(Expr* assignment);

    TreeWalker walker_;
    std::vector<Expr*> unread_; // The latest few assignments to fixed parts of locals.
    std::unordered_set<const Expr*> overwritten_;
};

} // namespace shale::core
