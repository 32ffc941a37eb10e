// Follows calls from the entry points.
#include "glslang/Link/Reach.h"

#include "glslang/AST/Context.h"
#include "glslang/AST/Walk.h"

#include <algorithm>

namespace shale::core {
namespace {

// Visits each reached expression, in no particular order, and returns the functions that it went through.
std::vector<Function*> followCalls(const Context& context, const Module& module, Branches branches,
                                   const ExprVisitor& visit) {
    std::vector<Function*> reached;
    std::vector<bool> seen(context.functionCount);
    const auto add = [&](Function* function) {
        if (function && !seen[function->canonical()->id]) {
            seen[function->canonical()->id] = true;
            reached.push_back(function->canonical());
        }
    };
    const ExprVisitor findCalls = [&](Expr& expr) {
        visit(expr);
        if (expr.is(ExprKind::Call) || expr.is(ExprKind::FunctionRef))
            add(expr.function);
    };
    for (const EntryPoint& entry : module.entryPoints)
        add(entry.function);
    for (Function* function : module.functions)
        if (function->isExported)
            add(function);
    forEachExpr(module.initializers.first, branches, findCalls);
    for (size_t next = 0; next < reached.size();)
        forEachExpr(reached[next++]->body, branches, findCalls);
    return reached;
}

} // namespace

void forEachExpr(Stmt* first, Branches branches, const ExprVisitor& visit) {
    const auto isDecided = [branches](const Expr* condition) {
        return branches == Branches::Possible && condition->isConstant();
    };
    TreeWalker walker;
    const auto visitTree = [&](const auto& self, Expr* root) -> void {
        walker.forEachNode(root, [&](Expr& node) {
            visit(node);
            if (!node.is(ExprKind::Conditional) || !isDecided(node.operand(0)))
                return !node.flags.has(ExprFlag::Specializable);
            self(self, node.operand(node.operand(0)->constant->asBool() ? 1 : 2));
            return false;
        });
    };
    walker.forEachStatement(first, [&](const Stmt& statement, StmtParts& parts) {
        if (statement.kind == StmtKind::If && isDecided(parts.exprs[0]))
            parts.branches[parts.exprs[0]->constant->asBool() ? 1 : 0] = nullptr;
        for (Expr* expr : parts.exprs)
            visitTree(visitTree, expr);
    });
}

void forEachReachedExpr(const Context& context, const Module& module, Branches branches,
                        const ExprVisitor& visit) {
    std::vector<Function*> functions = followCalls(context, module, branches, [](Expr&) {});
    std::ranges::stable_sort(functions, {}, [&context](const Function* function) {
        return function->isGenerated || !function->body ? UINT32_MAX
                                                        : context.sources.written(function->body->loc).offset;
    });
    forEachExpr(module.initializers.first, branches, visit);
    for (const Function* function : functions)
        forEachExpr(function->body, branches, visit);
}

std::vector<bool> findReachedVariables(const Context& context, const Module& module) {
    std::vector<bool> reached(context.variableCount);
    followCalls(context, module, Branches::Possible, [&reached](Expr& expr) {
        if (expr.is(ExprKind::Variable))
            reached[expr.variable->canonical()->id] = true;
    });
    return reached;
}

} // namespace shale::core
