// Traversals for analyses. They keep their own stacks, so input of any length takes little of the machine's.
#pragma once

#include "glslang/AST/Decl.h"

#include <vector>

namespace shale::core {

// The statements directly inside one, and its own expressions. Absent ones are null.
struct StmtParts {
    Stmt* chain = nullptr; // Of a block or switch.
    Stmt* branches[2] = {};
    Expr* exprs[2] = {};
};
StmtParts partsOf(const Stmt& statement);

class TreeWalker {
public:
    // Visits a node before its operands, and skips those if `visit` returns false.
    template <class Visit>
    void forEachNode(Expr* root, Visit&& visit) {
        const size_t bottom = nodes_.size();
        for (Expr* node = root; node;) {
            if (visit(*node))
                for (size_t i = node->operandCount; i-- > 0;)
                    nodes_.push_back(node->operand(i));
            node = nodes_.size() > bottom ? pop(nodes_) : nullptr;
        }
    }

    // Visits `first`, the statements after it and all inside them, in source order.
    // `visit` may clear the parts that are to be skipped.
    template <class Visit>
    void forEachStatement(Stmt* first, Visit&& visit) {
        const size_t bottom = statements_.size();
        for (Stmt* statement = first; statement;) {
            StmtParts parts = partsOf(*statement);
            visit(*statement, parts);
            for (Stmt* later : {statement->next, parts.branches[1], parts.branches[0], parts.chain})
                if (later)
                    statements_.push_back(later);
            statement = statements_.size() > bottom ? pop(statements_) : nullptr;
        }
    }

private:
    template <class T>
    static T pop(std::vector<T>& stack) {
        T top = stack.back();
        stack.pop_back();
        return top;
    }

    std::vector<Expr*> nodes_;
    std::vector<Stmt*> statements_;
};

} // namespace shale::core
