// An explicit stack, because chains of operators and of 'else if' have any length.
#include "glslang/Link/Reach.h"

#include "glslang/AST/Context.h"

#include <algorithm>

namespace shale::core {
namespace {

// What comes later is pushed first.
class Walker {
public:
    Walker(Branches branches, const ExprVisitor& visit) : branches_(branches), visit_(visit) {}

    void run(const Stmt* first) {
        push(first);
        while (!pending_.empty()) {
            const Item item = pending_.back();
            pending_.pop_back();
            if (item.expr)
                enter(*item.expr);
            else
                enter(*item.statement);
        }
    }

private:
    struct Item {
        const Stmt* statement;
        Expr* expr;
    };

    void push(const Stmt* statement) {
        if (statement)
            pending_.push_back({statement, nullptr});
    }
    void push(Expr* expr) {
        if (expr)
            pending_.push_back({nullptr, expr});
    }

    template <class Node>
    void pushChoice(Expr* condition, Node* ifTrue, Node* ifFalse) {
        if (branches_ == Branches::Possible && condition->isConstant())
            return push(condition->constant->asBool() ? ifTrue : ifFalse);
        push(ifFalse);
        push(ifTrue);
        push(condition);
    }

    void enter(Expr& expr) {
        visit_(expr);
        if (expr.is(ExprKind::Conditional))
            return pushChoice(expr.operand(0), expr.operand(1), expr.operand(2));
        for (size_t i = expr.operandCount; i-- > 0;)
            push(expr.operand(i));
    }

    void enter(const Stmt& statement) {
        push(statement.next);
        switch (statement.kind) {
        case StmtKind::Block: push(statement.as<BlockStmt>().first); break;
        case StmtKind::Expression: push(statement.as<ExpressionStmt>().expr); break;
        case StmtKind::Return: push(statement.as<ReturnStmt>().value); break;
        case StmtKind::If: {
            const auto& branch = statement.as<IfStmt>();
            pushChoice(branch.condition, branch.ifTrue, branch.ifFalse);
            break;
        }
        case StmtKind::Loop:
            push(statement.as<LoopStmt>().step);
            push(statement.as<LoopStmt>().body);
            push(statement.as<LoopStmt>().condition);
            break;
        case StmtKind::Switch:
            push(statement.as<SwitchStmt>().first);
            push(statement.as<SwitchStmt>().selector);
            break;
        default: break;
        }
    }

    Branches branches_;
    const ExprVisitor& visit_;
    std::vector<Item> pending_;
};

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
    Walker walker(branches, findCalls);
    walker.run(module.initializers.first);
    for (size_t next = 0; next < reached.size();)
        walker.run(reached[next++]->body);
    return reached;
}

} // namespace

void forEachExpr(const Stmt* first, Branches branches, const ExprVisitor& visit) {
    Walker(branches, visit).run(first);
}

void forEachReachedExpr(const Context& context, const Module& module, Branches branches,
                        const ExprVisitor& visit) {
    std::vector<Function*> functions = followCalls(context, module, branches, [](Expr&) {});
    std::ranges::stable_sort(functions, {}, [](const Function* function) {
        return function->isGenerated || !function->body ? UINT32_MAX : function->body->loc.offset;
    });
    Walker walker(branches, visit);
    walker.run(module.initializers.first);
    for (const Function* function : functions)
        walker.run(function->body);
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
