// The few queries and constructors that belong to expressions, declarations and modules themselves.
#include "glslang/AST/Context.h"
#include "glslang/AST/Module.h"
#include "glslang/AST/Walk.h"

#include <algorithm>

namespace shale::core {

bool Swizzle::hasRepeats() const {
    unsigned seen = 0;
    for (unsigned i = 0; i < count; ++i)
        seen |= 1U << components[i];
    return std::popcount(seen) != count;
}

Expr* accessRoot(Expr* expr) {
    while (expr->isAccess())
        expr = expr->operand(0);
    return expr;
}

Variable* rootVariable(Expr* expr) {
    for (expr = accessRoot(expr); expr->is(ExprKind::Variable);
         expr = accessRoot(expr->variable->initializer))
        if (!expr->variable->is(VariableFlag::Alias))
            return expr->variable;
    return nullptr;
}

bool isSameExpression(const Expr* left, const Expr* right) {
    while (left != right) {
        if (left && right && left->isConstant() && right->isConstant())
            return left->constant == right->constant;
        if (!left || !right || left->kind != right->kind || left->op != right->op ||
            left->type != right->type || left->index != right->index ||
            left->operandCount != right->operandCount)
            return false;
        switch (left->kind) {
        case ExprKind::String: return left->text == right->text;
        case ExprKind::Variable: return left->variable == right->variable;
        case ExprKind::Swizzle:
            if (!std::equal(left->swizzle.components, left->swizzle.components + left->swizzle.count,
                            right->swizzle.components))
                return false;
            break;
        default:
            if (left->operandCount == 0 || !left->flags.has(ExprFlag::Specializable))
                return false;
        }
        for (uint32_t i = 1; i < left->operandCount; ++i)
            if (!isSameExpression(left->operand(i), right->operand(i)))
                return false;
        left = left->operand(0);
        right = right->operand(0);
    }
    return true;
}

StmtParts partsOf(const Stmt& statement) {
    switch (statement.kind) {
    case StmtKind::Block: return {.chain = statement.as<BlockStmt>().first};
    case StmtKind::Expression: return {.exprs = {statement.as<ExpressionStmt>().expr}};
    case StmtKind::Return: return {.exprs = {statement.as<ReturnStmt>().value}};
    case StmtKind::If: {
        const auto& branch = statement.as<IfStmt>();
        return {.branches = {branch.ifTrue, branch.ifFalse}, .exprs = {branch.condition}};
    }
    case StmtKind::Loop: {
        const auto& loop = statement.as<LoopStmt>();
        return {.branches = {loop.body}, .exprs = {loop.condition, loop.step}};
    }
    case StmtKind::Switch:
        return {.chain = statement.as<SwitchStmt>().first, .exprs = {statement.as<SwitchStmt>().selector}};
    default: return {};
    }
}

Variable* Context::newVariable(Name* name, const Type* type, SourceLoc loc, const Qualifiers& qualifiers) {
    auto* variable = arena.make<Variable>(name, type, loc, variableCount++);
    variable->qualifiers = qualifiers;
    return variable;
}

Function* Context::newFunction(Name* name, const Type* returnType, SourceLoc loc) {
    auto* function = arena.make<Function>(name, returnType);
    function->loc = loc;
    function->id = functionCount++;
    return function;
}

bool EntryPoint::formsQuads() const {
    return findMode(spv::ExecutionMode::DerivativeGroupQuadsKHR) ||
           findMode(spv::ExecutionMode::DerivativeGroupLinearKHR);
}

const ExecutionMode* EntryPoint::findMode(spv::ExecutionMode mode) const {
    const auto found = std::ranges::find(modes, mode, &ExecutionMode::mode);
    return found == modes.end() ? nullptr : found;
}

std::string_view stageName(Stage stage) {
    static constexpr char names[][24] = {"vertex",
                                         "tessellation control",
                                         "tessellation evaluation",
                                         "geometry",
                                         "fragment",
                                         "compute",
                                         "ray-generation",
                                         "intersection",
                                         "any-hit",
                                         "closest-hit",
                                         "miss",
                                         "callable",
                                         "task",
                                         "mesh"};
    return names[static_cast<unsigned>(stage)];
}

bool isPerVertexArrayed(Stage stage, const Qualifiers& qualifiers) {
    const bool isInput = qualifiers.storage == Storage::Input;
    const bool isOutput = qualifiers.storage == Storage::Output;
    switch (stage) {
    case Stage::TessControl: return (isInput || isOutput) && !qualifiers.has(Qualifier::Patch);
    case Stage::TessEvaluation: return isInput && !qualifiers.has(Qualifier::Patch);
    case Stage::Geometry: return isInput;
    case Stage::Fragment: return isInput && qualifiers.has(Qualifier::PerVertex);
    case Stage::Mesh: return isOutput && !qualifiers.has(Qualifier::PerTask);
    default: return false;
    }
}

} // namespace shale::core
