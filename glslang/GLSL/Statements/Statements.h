// GLSL's rules for statements (GLSL 4.60, chapter 6). A begin* function enters a frame and its finish* leaves
// it.
#pragma once

#include "glslang/GLSL/Parser/Syntax.h"

namespace shale::core::glsl {

// ---- Statements.cpp
void enterFrame(Unit& unit, SourceLoc loc, Frame::Kind kind, bool hasScope = true);
void leaveFrame(Unit& unit);

void enterBlock(Unit& unit, SourceLoc loc);
Stmt* finishBlock(Unit& unit, SourceLoc loc, StmtList statements, SourceLoc end);
// `expr` is null for the empty statement.
Stmt* checkExpressionStatement(Unit& unit, SourceLoc loc, Expr* expr);

IfStmt* beginIf(Unit& unit, SourceLoc loc, Expr* condition);
IfStmt* finishThen(Unit& unit, IfStmt* branch, Stmt* body);
Stmt* finishElse(Unit& unit, IfStmt* branch, Stmt* body);

Expr* beginSwitch(Unit& unit, SourceLoc loc, Expr* selector);
// `value` is null for 'default'.
Stmt* checkCase(Unit& unit, SourceLoc loc, Expr* value);
Stmt* finishSwitch(Unit& unit, SourceLoc loc, Expr* selector, StmtList statements);

LoopHeader* beginLoop(Unit& unit, SourceLoc loc);
LoopHeader* checkWhileHeader(Unit& unit, LoopHeader* header, Expr* condition);
LoopHeader* checkForHeader(Unit& unit, LoopHeader* header, Stmt* initializer, Expr* condition, Expr* step);
Expr* checkDeclaredCondition(Unit& unit, Specifiers* specifiers, const Declarator& declarator,
                             const Initializer* value);
Stmt* finishLoop(Unit& unit, const LoopHeader& header, Stmt* body);
Stmt* finishDoLoop(Unit& unit, SourceLoc loc, Stmt* body, Expr* condition);

Stmt* checkJump(Unit& unit, SourceLoc loc, WordToken keyword);
Stmt* checkReturn(Unit& unit, SourceLoc loc, Expr* value);

// ---- Attributes.cpp
ArenaVector<Attribute> addAttribute(Unit& unit, ArenaVector<Attribute> list, SourceLoc loc, Name* name,
                                    ExprList arguments);
void mergeInlining(Unit& unit, SourceLoc loc, Inlining& known, Inlining added);
Stmt* checkStatementAttributes(Unit& unit, std::span<const Attribute> attributes, Stmt* statement);
Prototype* checkFunctionAttributes(Unit& unit, Prototype* prototype, std::span<const Attribute> attributes);

// ---- Es100Limits.cpp: what appendix A of ESSL 1.00 lets an implementation leave out
void checkEs100Loop(Unit& unit, SourceLoc loc, bool isSupported, Text kind);
void checkEs100ForLoop(Unit& unit, const LoopHeader& header);
void checkEs100Index(Unit& unit, SourceLoc loc, Expr* base, Expr* index);
void checkLoopIndexWrite(Unit& unit, SourceLoc loc, const Expr* target);

} // namespace shale::core::glsl
