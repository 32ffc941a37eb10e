// Blocks, selection, iteration and jumps.
#include "glslang/GLSL/Statements/Statements.h"

#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/Support/Catalogue/Statements.h"
#include "glslang/Support/Limits.h"

namespace shale::core::glsl {
namespace {

bool isLoop(Frame::Kind kind) {
    return kind == Frame::Kind::Loop || kind == Frame::Kind::DoLoop;
}

// A body in braces and the statement that it belongs to count as one level, and an 'else' as none.
bool nests(const Frame& frame) {
    return frame.kind != Frame::Kind::Else && (frame.kind != Frame::Kind::Block || frame.hasScope);
}

void checkLabels(Unit& unit, const Expr* selector, StmtList statements) {
    if (statements.first && statements.first->kind != StmtKind::Case)
        unit.report(statements.first->loc, diag::StatementBeforeLabel);
    for (const Stmt* statement = statements.first; statement && !selector->isInvalid();
         statement = statement->next) {
        const Constant* value = statement->kind == StmtKind::Case ? statement->as<CaseStmt>().value : nullptr;
        // Vulkan shaders have always been allowed to mix the signs.
        if (value && !unit.isSpirv() &&
            commonScalar(unit, value->type->scalar, selector->type->scalar) == Scalar::None)
            unit.report(statement->loc, diag::LabelType, value->type, selector->type);
    }
    // The specifications dropped this rule for a while, and then brought it back.
    const int version = unit.version();
    const bool needsStatement =
        unit.isEs() ? version != 310 && !unit.options.relaxedErrors : version <= 430 || version >= 460;
    if (statements.last && statements.last->kind == StmtKind::Case && needsStatement)
        unit.report(statements.last->loc, diag::LabelAtEnd);
}

} // namespace

void enterFrame(Unit& unit, SourceLoc loc, Frame::Kind kind, bool hasScope) {
    const Frame& frame = unit.frames.emplace_back(Frame{kind, hasScope});
    if (hasScope)
        unit.scopes.push();
    unit.loopNesting += isLoop(kind);
    unit.switchNesting += kind == Frame::Kind::Switch;
    if (nests(frame) && ++unit.statementNesting == limits::StatementNesting + 2)
        unit.report(loc, diag::StatementsTooDeep, limits::StatementNesting);
}

void leaveFrame(Unit& unit) {
    const Frame frame = unit.frames.back();
    unit.frames.pop_back();
    if (frame.hasScope)
        unit.scopes.pop();
    while (!unit.precisions.empty() && unit.precisions.back().depth > unit.scopes.depth())
        unit.precisions.pop_back();
    unit.loopNesting -= isLoop(frame.kind);
    unit.switchNesting -= frame.kind == Frame::Kind::Switch;
    unit.statementNesting -= nests(frame);
    if (frame.kind == Frame::Kind::Function)
        unit.function = nullptr;
}

// A body shares the scope of its function's parameters or its loop's header. ESSL 1.00 nests a function's.
void enterBlock(Unit& unit, SourceLoc loc) {
    const Frame::Kind outer = unit.frames.back().kind;
    enterFrame(unit, loc, Frame::Kind::Block,
               outer == Frame::Kind::Block || outer == Frame::Kind::Switch ||
                   (outer == Frame::Kind::Function && unit.has(When::Es100)));
}

Stmt* finishBlock(Unit& unit, SourceLoc loc, StmtList statements, SourceLoc end) {
    leaveFrame(unit);
    return unit.sema.makeBlock(loc, statements, end);
}

Stmt* checkExpressionStatement(Unit& unit, SourceLoc loc, Expr* expr) {
    // In a switch, an empty statement counts as the statement that a label needs.
    if (!expr && unit.frames.back().kind == Frame::Kind::Switch)
        return unit.sema.makeBlock(loc, {}, loc, false);
    return unit.sema.makeExpressionStmt(expr);
}

IfStmt* beginIf(Unit& unit, SourceLoc loc, Expr* condition) {
    IfStmt* branch = unit.sema.makeIf(loc, checkCondition(unit, loc, condition), nullptr, nullptr);
    enterFrame(unit, loc, Frame::Kind::Branch);
    return branch;
}

IfStmt* finishThen(Unit& unit, IfStmt* branch, Stmt* body) {
    leaveFrame(unit);
    branch->ifTrue = body;
    return branch;
}

Stmt* finishElse(Unit& unit, IfStmt* branch, Stmt* body) {
    leaveFrame(unit);
    branch->ifFalse = body;
    return branch;
}

Expr* beginSwitch(Unit& unit, SourceLoc loc, Expr* selector) {
    enterFrame(unit, loc, Frame::Kind::Switch);
    if (!selector->isInvalid() && !(selector->type->isScalar() && isInteger(selector->type->scalar)))
        return unit.fail(loc, diag::SelectorNotInteger, selector->type);
    return checkReadable(unit, loc, selector);
}

Stmt* checkCase(Unit& unit, SourceLoc loc, Expr* value) {
    if (unit.frames.back().kind != Frame::Kind::Switch) {
        unit.report(loc, diag::LabelOutsideSwitch);
        return nullptr;
    }
    if (!value || (value->isConstant() && value->type->isScalar() && isInteger(value->type->scalar)))
        return unit.sema.makeCase(loc, value ? value->constant : nullptr);
    if (!value->isInvalid())
        unit.report(loc, diag::LabelNotConstant);
    // A value that no valid label is likely to repeat keeps the statements after it labelled.
    return unit.sema.makeCase(loc,
                              unit.sema.makeInt(loc, INT32_MIN + static_cast<int64_t>(loc.offset))->constant);
}

Stmt* finishSwitch(Unit& unit, SourceLoc loc, Expr* selector, StmtList statements) {
    leaveFrame(unit);
    checkLabels(unit, selector, statements);
    return unit.sema.makeSwitch(loc, selector, statements);
}

LoopHeader* beginLoop(Unit& unit, SourceLoc loc) {
    enterFrame(unit, loc, Frame::Kind::Loop);
    return unit.arena.make<LoopHeader>(loc);
}

LoopHeader* checkWhileHeader(Unit& unit, LoopHeader* header, Expr* condition) {
    checkEs100Loop(unit, header->loc, unit.options.limits.whileLoops, "while");
    header->condition = condition;
    return header;
}

LoopHeader* checkForHeader(Unit& unit, LoopHeader* header, Stmt* initializer, Expr* condition, Expr* step) {
    *header = {header->loc, initializer, condition, step};
    checkEs100ForLoop(unit, *header);
    return header;
}

Expr* checkDeclaredCondition(Unit& unit, Specifiers* specifiers, const Declarator& declarator,
                             const Initializer* value) {
    checkVariable(unit, specifiers, declarator, value);
    Expr* condition =
        checkCondition(unit, declarator.loc, checkIdentifier(unit, declarator.loc, declarator.name));
    const Stmt* declaration = specifiers->statements.first;
    if (!declaration)
        return condition;
    const std::array steps{declaration->as<ExpressionStmt>().expr, condition};
    return unit.sema.makeSequence(declarator.loc, steps);
}

Stmt* finishLoop(Unit& unit, const LoopHeader& header, Stmt* body) {
    leaveFrame(unit);
    Stmt* loop = unit.sema.makeLoop(header.loc, header.condition, header.step, body, true);
    if (!header.initializer)
        return loop;
    StmtList statements;
    statements.append(header.initializer);
    statements.append(loop);
    return unit.sema.makeBlock(header.loc, statements);
}

Stmt* finishDoLoop(Unit& unit, SourceLoc loc, Stmt* body, Expr* condition) {
    leaveFrame(unit);
    checkEs100Loop(unit, loc, unit.options.limits.doWhileLoops, "do");
    return unit.sema.makeLoop(loc, checkCondition(unit, condition->loc, condition), nullptr, body, false);
}

Stmt* checkJump(Unit& unit, SourceLoc loc, WordToken keyword) {
    const StmtKind kind = keyword.meaning.keyword->jump;
    const auto require = [&](bool isAllowed, Text place) {
        if (!isAllowed)
            unit.report(loc, diag::JumpMisplaced, keyword.name, place);
    };
    switch (kind) {
    case StmtKind::Break: require(unit.loopNesting + unit.switchNesting != 0, "a loop or a 'switch'"); break;
    case StmtKind::Continue: require(unit.loopNesting != 0, "a loop"); break;
    case StmtKind::IgnoreIntersection:
    case StmtKind::TerminateRay: require(unit.stage() == Stage::AnyHit, "an any-hit shader"); break;
    default: require(unit.stage() == Stage::Fragment, "a fragment shader");
    }
    return unit.sema.makeJump(loc, kind);
}

Stmt* checkReturn(Unit& unit, SourceLoc loc, Expr* value) {
    const Function& function = *unit.function;
    const Type* type = function.returnType;
    unit.functionReturnsValue |= value != nullptr;
    unit.entryPointHasReturned |= &function == unit.entryPoint().function;
    if (type->isInvalid())
        return unit.sema.makeReturn(loc, nullptr);
    if (!value && !type->isVoid())
        unit.report(loc, diag::FunctionMustReturnValue, function.name);
    else if (value && type->isVoid())
        value = unit.fail(loc, diag::ReturnHasValue, function.name);
    if (!value)
        return unit.sema.makeReturn(loc, nullptr);
    Expr* converted = checkConversion(unit, loc, value, type, "a return statement");
    if (!converted->isInvalid() && value->type != type)
        unit.tolerate(loc, When::ConvertedReturns, "converting a returned value");
    return unit.sema.makeReturn(loc, converted);
}

} // namespace shale::core::glsl
