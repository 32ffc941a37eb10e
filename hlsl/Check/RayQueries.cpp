// Ray queries as results and as initializers.
#include "hlsl/Check/RayQueries.h"

#include "glslang/Support/Catalogue/Functions.h"
#include "hlsl/Check/Assignments.h"

namespace shale::core::hlsl {

Expr* makeQueryResult(Checker& checker, Expr* call, Variable* query) {
    Sema& sema = checker.sema;
    const SourceLoc loc = call->loc;
    return sema.makeSequence(
        loc, std::array{sema.makeDeclare(loc, query, nullptr), call, sema.makeVariable(loc, query)});
}

Expr* pinReturnedQuery(Checker& checker, Expr* value, Steps& steps) {
    if (!value->type->is(TypeKind::RayQuery) || !value->is(ExprKind::Sequence))
        return value;
    return checker.notes.withType(pinPath(checker, value, steps), checker.notes.typeOf(value));
}

Expr* buildQueryIn(Checker& checker, Expr* target, Expr* value) {
    if (!value->type->is(TypeKind::RayQuery) || !value->is(ExprKind::Sequence) || value->operandCount != 3 ||
        !value->operand(0)->is(ExprKind::Declare) || value->operand(0)->operandCount != 0)
        return nullptr;
    Variable* query = value->operand(0)->variable;
    query->flags.add(VariableFlag::Alias);
    checker.sema.markWritten(target);
    return checker.sema.makeSequence(value->loc,
                                     std::array{checker.sema.makeDeclare(value->loc, query, target),
                                                value->operand(1), value->operand(2)});
}

Stmt* declareQuery(Checker& checker, Variable* variable, Expr* value) {
    Sema& sema = checker.sema;
    const SourceLoc loc = variable->loc;
    if (value && rootVariable(value)) {
        variable->flags.add(VariableFlag::Alias);
        return sema.makeExpressionStmt(sema.makeDeclare(loc, variable, value));
    }
    Stmt* declaration = sema.makeExpressionStmt(sema.makeDeclare(loc, variable, nullptr));
    checker.site.body->rayQueries.push(checker.arena, &declaration->as<ExpressionStmt>());
    if (!value)
        return declaration;
    Expr* target = sema.makeVariable(loc, variable);
    Expr* built = buildQueryIn(checker, target, value);
    // 'RayQuery<FLAGS>()' is as new as the variable.
    const bool isNew =
        value->is(ExprKind::Sequence) && value->operandCount == 2 && value->operand(0)->is(ExprKind::Declare);
    StmtList statements;
    statements.append(declaration);
    if (!isNew)
        statements.append(sema.makeExpressionStmt(built ? built : sema.makeAssign(loc, target, value)));
    return sema.makeBlock(loc, statements, {}, false);
}

Stmt* checkQueryReturn(Checker& checker, SourceLoc loc, Expr* value) {
    Sema& sema = checker.sema;
    Body& body = *checker.site.body;
    StmtList statements;
    if (Expr* built = buildQueryIn(checker, sema.makeVariable(loc, body.function->resultQuery), value)) {
        statements.append(sema.makeExpressionStmt(built));
    } else if (!value->isInvalid()) {
        const auto isReturned = [value](const ExpressionStmt* local) {
            return value->is(ExprKind::Variable) && local->expr->variable == rootVariable(value);
        };
        if (std::ranges::none_of(body.rayQueries, isReturned) ||
            (body.returnedQuery && body.returnedQuery != rootVariable(value)))
            checker.report(loc, diag::RayQueryCopied);
        else
            body.returnedQuery = rootVariable(value);
    }
    statements.append(sema.makeReturn(loc, nullptr));
    return sema.makeBlock(loc, statements, {}, false);
}

void bindReturnedQuery(Checker& checker, FunctionInfo& function) {
    const Body& body = *checker.site.body;
    for (ExpressionStmt* local : body.rayQueries) {
        if (local->expr->variable != body.returnedQuery)
            continue;
        const SourceLoc loc = local->loc;
        body.returnedQuery->flags.add(VariableFlag::Alias);
        local->expr = checker.sema.makeDeclare(loc, body.returnedQuery,
                                               checker.sema.makeVariable(loc, function.resultQuery));
        checker.sema.markWritten(local->expr->operand(0));
    }
}

} // namespace shale::core::hlsl
