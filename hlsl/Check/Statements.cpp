// The rules for 'return', jumps and switches.
#include "hlsl/Check/Statements.h"
#include "glslang/Support/Catalogue/Statements.h"
#include "hlsl/Check/Counters.h"
#include "hlsl/Check/Initializers.h"
#include "hlsl/Check/Literals.h"
#include "hlsl/Check/RayQueries.h"
#include "hlsl/Check/StageUses.h"

namespace shale::core::hlsl {

Stmt* checkReturn(Checker& checker, SourceLoc loc, const Initializer* value) {
    Sema& sema = checker.sema;
    checker.site.body->hasReturned = true;
    const FunctionInfo& function = *checker.site.body->function;
    DeclaredType type = function.declaration.type;
    StmtList statements;
    if (!value) {
        if (!type.type->isVoid() && !type.type->isInvalid())
            checker.report(loc, diag::ReturnNeedsValue, type.type);
        return sema.makeReturn(loc, nullptr);
    }
    if (type.type->isVoid()) {
        if (!value->expr || !(value->expr->type->isVoid() || value->expr->isInvalid()))
            checker.report(loc, diag::ReturnTakesNoValue);
        else
            statements.append(sema.makeExpressionStmt(value->expr));
        statements.append(sema.makeReturn(loc, nullptr));
        return sema.makeBlock(loc, statements, {}, false);
    }
    Expr* result = checkInitializer(checker, type, *value);
    if (function.resultQuery)
        return checkQueryReturn(checker, loc, result);
    if (Expr* counter =
            function.function->resultCounter && !result->isInvalid() ? counterOf(checker, result) : nullptr) {
        Steps steps(sema, loc);
        result = steps.value(result);
        steps.add(sema.makeAssign(loc, sema.makeVariable(loc, function.function->resultCounter), counter));
        result = steps.finish(result);
    }
    Stmt* statement = sema.makeReturn(loc, result);
    return statement;
}

Stmt* checkJump(Checker& checker, SourceLoc loc, StmtKind kind) {
    const Body& body = *checker.site.body;
    if (kind == StmtKind::Break && body.loops == 0 && !body.selector)
        checker.report(loc, diag::BreakOutsideLoop);
    if (kind == StmtKind::Continue && body.loops == 0)
        checker.report(loc, diag::ContinueOutsideLoop);
    checker.site.body->hasReturned |= kind == StmtKind::Discard;
    Stmt* jump = checker.sema.makeJump(loc, kind);
    if (kind == StmtKind::Discard)
        checkStage(checker, {.name = checker.intern("discard"), .loc = loc, .statement = jump});
    return jump;
}

Expr* checkSelector(Checker& checker, Expr* selector) {
    const Type* type = selector->type;
    if (type->isInvalid())
        return selector;
    if (!type->isPrimitive() || type->components() != 1)
        return checker.fail(selector->loc, diag::BadSelector, type);
    return checker.sema.makeCast(selector->loc, selector,
                                 checker.types.scalar(isInteger(type->scalar) ? type->scalar : Scalar::Int));
}

Stmt* checkCase(Checker& checker, SourceLoc loc, Expr* value) {
    for (Entity* entity : std::exchange(checker.site.body->sinceLabel, {}))
        entity->isBypassed = true;
    if (!value)
        return checker.sema.makeCase(loc, nullptr);
    const Type* selector = checker.site.body->selector;
    if (!checkIntegerConstant(checker, value, "a case label") || selector->isInvalid())
        return nullptr;
    return checker.sema.makeCase(loc, checker.sema.makeCast(loc, value, selector)->constant);
}

} // namespace shale::core::hlsl
