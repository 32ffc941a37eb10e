// Local declarations and statements.
#include "glslang/Support/Catalogue/Statements.h"
#include "glslang/Sema/Sema.h"
#include "glslang/Support/Limits.h"
#include "glslang/Support/SourceIndex.h"

namespace shale::core {
namespace {

// A case label can jump past a declaration, so what is declared directly in a switch cannot be a plain value.
void giveMemoryToDeclarations(Stmt* statement) {
    if (statement->kind == StmtKind::Block && !statement->as<BlockStmt>().opensScope) {
        for (Stmt* inner = statement->as<BlockStmt>().first; inner; inner = inner->next)
            giveMemoryToDeclarations(inner);
    } else if (statement->kind == StmtKind::Expression) {
        const Expr* expr = statement->as<ExpressionStmt>().expr;
        if (expr->is(ExprKind::Declare))
            expr->variable->flags.add(VariableFlag::NeedsMemory);
    }
}

const ControlHints** hintsOf(Stmt& statement, Hint hint) {
    const bool isForSelection = hint == Hint::Flatten || hint == Hint::DontFlatten;
    switch (statement.kind) {
    case StmtKind::If: return isForSelection ? &statement.as<IfStmt>().hints : nullptr;
    case StmtKind::Switch: return isForSelection ? &statement.as<SwitchStmt>().hints : nullptr;
    case StmtKind::Loop: return isForSelection ? nullptr : &statement.as<LoopStmt>().hints;
    case StmtKind::Block: {
        // A 'for' loop is the last statement of the block that holds its initializer.
        Stmt* last = statement.as<BlockStmt>().first;
        while (last && last->next)
            last = last->next;
        return last && last->kind == StmtKind::Loop ? hintsOf(*last, hint) : nullptr;
    }
    default: return nullptr;
    }
}

template <class T>
T* makeStmt(Arena& arena, SourceLoc loc) {
    T* statement = arena.make<T>();
    statement->kind = T::Kind;
    statement->loc = loc;
    return statement;
}

} // namespace

Expr* Sema::makeDeclare(SourceLoc loc, Variable* variable, Expr* initializer) {
    if (variable->is(VariableFlag::Alias))
        variable->initializer = initializer;
    else if (!initializer)
        variable->flags.add(VariableFlag::NeedsMemory);
    Expr* node = makeNode(ExprKind::Declare, Op::None, loc, types.voidType(),
                          Arguments(&initializer, initializer ? 1 : 0));
    node->variable = variable;
    node->flags.add(ExprFlag::HasEffects);
    assert(meetsPreconditions(context, *node));
    return node;
}

Stmt* Sema::makeExpressionStmt(Expr* expr) {
    if (!expr)
        return nullptr;
    auto* statement = makeStmt<ExpressionStmt>(context.arena, expr->loc);
    statement->expr = expr;
    return statement;
}

BlockStmt* Sema::makeBlock(SourceLoc loc, StmtList statements, SourceLoc end, bool opensScope) {
    auto* block = makeStmt<BlockStmt>(context.arena, loc);
    block->first = statements.first;
    block->end = end;
    block->opensScope = opensScope;
    if (context.index && end) [[unlikely]]
        context.index->scopes.push_back({context.sources.written(loc), context.sources.written(end) + 1});
    return block;
}

IfStmt* Sema::makeIf(SourceLoc loc, Expr* condition, Stmt* ifTrue, Stmt* ifFalse) {
    auto* branch = makeStmt<IfStmt>(context.arena, loc);
    branch->condition = condition;
    branch->ifTrue = ifTrue;
    branch->ifFalse = ifFalse;
    return branch;
}

LoopStmt* Sema::makeLoop(SourceLoc loc, Expr* condition, Expr* step, Stmt* body, bool testsFirst) {
    auto* loop = makeStmt<LoopStmt>(context.arena, loc);
    loop->condition = condition;
    loop->step = step;
    loop->body = body;
    loop->testsFirst = testsFirst;
    return loop;
}

SwitchStmt* Sema::makeSwitch(SourceLoc loc, Expr* selector, StmtList statements) {
    const bool selectsInteger = selector->type->isScalar() && isInteger(selector->type->scalar);
    InternTable<const CaseStmt*> labels;
    uint32_t count = 0;
    for (Stmt* statement = statements.first; statement; statement = statement->next) {
        giveMemoryToDeclarations(statement);
        if (statement->kind != StmtKind::Case)
            continue;
        auto& label = statement->as<CaseStmt>();
        if (label.value && selectsInteger)
            label.value = constants.scalar(selector->type->scalar,
                                           convertScalar(label.value->type->scalar, selector->type->scalar,
                                                         label.value->components()[0]));
        const uint32_t hash = hashCombine(0, label.value ? label.value->id + 1 : 0);
        if (const CaseStmt* earlier =
                labels.find(hash, [&label](const CaseStmt* other) { return other->value == label.value; })) {
            context.diagnostics.report(label.loc, diag::RepeatedCaseLabel);
            context.diagnostics.report(earlier->loc, diag::EarlierCaseLabel);
            continue;
        }
        labels.insert(hash, &label);
        if (label.value && ++count == limits::SwitchCases + 1)
            context.diagnostics.report(label.loc, diag::SwitchTooWide, limits::SwitchCases);
    }
    auto* choice = makeStmt<SwitchStmt>(context.arena, loc);
    choice->selector = selector;
    choice->first = statements.first;
    return choice;
}

Stmt* Sema::makeCase(SourceLoc loc, const Constant* value) {
    auto* label = makeStmt<CaseStmt>(context.arena, loc);
    label->value = value;
    return label;
}

Stmt* Sema::makeReturn(SourceLoc loc, Expr* value) {
    auto* jump = makeStmt<ReturnStmt>(context.arena, loc);
    jump->value = value;
    return jump;
}

Stmt* Sema::makeJump(SourceLoc loc, StmtKind kind) {
    assert(isJump(kind));
    return context.arena.make<Stmt>(Stmt{.kind = kind, .loc = loc});
}

bool Sema::addHint(Stmt* statement, Hint hint, uint32_t argument) {
    const ControlHints** slot = statement ? hintsOf(*statement, hint) : nullptr;
    if (!slot)
        return false;
    auto* hints = context.arena.make<ControlHints>(*slot ? **slot : ControlHints{});
    hints->flags.add(hint);
    if (static_cast<unsigned>(hint) >= ControlHints::FirstWithArgument)
        hints->arguments[static_cast<unsigned>(hint) - ControlHints::FirstWithArgument] = argument;
    *slot = hints;
    return true;
}

} // namespace shale::core
