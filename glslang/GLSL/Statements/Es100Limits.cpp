// The restrictions on loops and indexing that the resource limits may impose (ESSL 1.00, appendix A).
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/GLSL/Statements/Statements.h"
#include "glslang/Support/Catalogue/Statements.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

bool isLoopIndex(const Unit& unit, const Expr* expr) {
    return expr->is(ExprKind::Variable) && std::ranges::any_of(unit.frames, [expr](const Frame& frame) {
               return frame.loopIndex == expr->variable;
           });
}

bool isInductive(const Unit& unit, const Expr* expr) {
    for (; expr->is(ExprKind::Binary); expr = expr->operand(0))
        if (!isInductive(unit, expr->operand(1)))
            return false;
    if (expr->is(ExprKind::Variable) || expr->is(ExprKind::Call))
        return isLoopIndex(unit, expr);
    return std::ranges::all_of(expr->operands(),
                               [&](const Expr* operand) { return isInductive(unit, operand); });
}

bool allowsAnyIndex(const Unit& unit, Expr* base) {
    const ResourceLimits& limits = unit.options.limits;
    const Storage storage = accessQualifiers(base).storage;
    const bool isVertex = unit.stage() == Stage::Vertex;
    if (base->type->withoutArrays()->isOpaque())
        return limits.generalSamplerIndexing;
    switch (storage) {
    case Storage::Uniform: return isVertex || limits.generalUniformIndexing;
    case Storage::Const: return limits.generalConstantMatrixVectorIndexing;
    case Storage::Input:
        return isVertex ? limits.generalAttributeMatrixVectorIndexing : limits.generalVaryingIndexing;
    case Storage::Output: return limits.generalVaryingIndexing;
    default: return limits.generalVariableIndexing;
    }
}

// Whether this is 'index op constant'.
bool appliesConstant(const Expr* expr, ExprKind kind, const Variable* index) {
    return expr && expr->is(kind) && expr->operand(0)->is(ExprKind::Variable) &&
           expr->operand(0)->variable == index && expr->operand(1)->isConstant();
}

} // namespace

void checkEs100Loop(Unit& unit, SourceLoc loc, bool isSupported, Text kind) {
    if (!isSupported && unit.has(When::Es100))
        unit.report(loc, diag::LoopUnsupported, kind);
}

void checkEs100ForLoop(Unit& unit, const LoopHeader& header) {
    if (unit.options.limits.nonInductiveForLoops || !unit.has(When::Es100))
        return;
    const Stmt* first = header.initializer;
    const Expr* declare =
        first && first->kind == StmtKind::Expression ? first->as<ExpressionStmt>().expr : nullptr;
    if (!declare || !declare->is(ExprKind::Declare) || declare->operandCount == 0 ||
        !declare->operand(0)->isConstant() || !declare->variable->type->isScalar() ||
        declare->variable->type->scalar == Scalar::Bool)
        return unit.report(header.loc, diag::LoopNotInductive,
                           "declare one 'int' or 'float' with a constant value");
    const Variable* index = unit.frames.back().loopIndex = declare->variable;
    if (!appliesConstant(header.condition, ExprKind::Binary, index))
        unit.report(header.loc, diag::LoopNotInductive, "compare its index with a constant");
    else if (!appliesConstant(header.step, ExprKind::Assign, index) ||
             (header.step->op != Op::Add && header.step->op != Op::Subtract))
        unit.report(header.loc, diag::LoopNotInductive, "add a constant to its index, or subtract one");
}

void checkEs100Index(Unit& unit, SourceLoc loc, Expr* base, Expr* index) {
    if (unit.has(When::Es100) && !allowsAnyIndex(unit, base) && !isInductive(unit, index))
        unit.report(loc, diag::IndexNotInductive);
}

void checkLoopIndexWrite(Unit& unit, SourceLoc loc, const Expr* target) {
    if (!unit.options.limits.nonInductiveForLoops && isLoopIndex(unit, target))
        unit.report(loc, diag::LoopNotInductive, "leave its index alone in its body");
}

} // namespace shale::core::glsl
