// Checks the invariants of the tree.
#include "glslang/AST/Verify.h"

#include "glslang/AST/Walk.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace shale::core {
namespace {

// An implicitly sized array gets its size after its first uses have been made.
bool agree(const Type* one, const Type* other) {
    return one == other || one->holds.has(Holds::UnsizedArray) || other->holds.has(Holds::UnsizedArray);
}

bool isIntegerScalar(const Type* type) {
    return type->isScalar() && isInteger(type->scalar);
}

bool isCondition(const Expr* expr) {
    return expr->type->isScalarOf(Scalar::Bool);
}

bool suitOperator(Op op, const Type* left, const Type* right) {
    const bool shapesAgree = left->isScalar() || right->isScalar() ||
                             (left->size == right->size && left->columns == right->columns);
    switch (familyOf(op)) {
    case OpFamily::Arithmetic:
    case OpFamily::Modulus:
    case OpFamily::Order: return shapesAgree && left->scalar == right->scalar && left->scalar != Scalar::None;
    case OpFamily::Equality: return shapesAgree && left->scalar == right->scalar;
    case OpFamily::Bitwise: return shapesAgree && left->scalar == right->scalar && !isFloat(left->scalar);
    case OpFamily::Shift: return shapesAgree && isInteger(left->scalar) && isInteger(right->scalar);
    default: break;
    }
    switch (op) {
    case Op::AllEqual:
    case Op::AnyNotEqual: return left == right;
    case Op::LogicalAnd:
    case Op::LogicalOr: return left->isScalarOf(Scalar::Bool) && right == left;
    case Op::Product:
        return left->scalar == right->scalar &&
               (left->isMatrix() ? left->columns : left->size) == right->size;
    case Op::CombineSampler: return left->is(TypeKind::Image) && right->is(TypeKind::Sampler);
    default: return op == Op::Comma;
    }
}

bool isWellFormedUnary(const Expr& node) {
    const Type* operand = node.operand(0)->type;
    switch (node.op) {
    case Op::Negate:
    case Op::NonUniform: return node.type == operand;
    case Op::LogicalNot: return node.type == operand && operand->scalar == Scalar::Bool;
    case Op::BitNot: return node.type == operand && isInteger(operand->scalar);
    case Op::Splat: return operand->isScalarOf(node.type->scalar);
    case Op::Dereference: return node.type == operand->element;
    default: return familyOf(node.op) == OpFamily::OtherUnary;
    }
}

bool isWellFormedConstruct(const Expr& node) {
    const Type* type = node.type;
    if (type->isVector() || type->isCooperative())
        return std::ranges::all_of(node.operands(), [type](const Expr* part) {
            return part->type->isScalarOrVector() && part->type->scalar == type->scalar;
        });
    for (uint32_t i = 0; i < std::min(node.operandCount, type->partCount()); ++i)
        if (!agree(node.operand(i)->type, type->part(i)))
            return false;
    return node.operandCount == type->partCount();
}

bool isWellFormedStatement(const Stmt& statement, const StmtParts& parts, const Type* result) {
    const Expr* first = parts.exprs[0];
    if (statement.kind != StmtKind::Switch)
        for (const Stmt* inner = parts.chain; inner; inner = inner->next)
            if (inner->kind == StmtKind::Case)
                return false;
    switch (statement.kind) {
    case StmtKind::If: return isCondition(first);
    case StmtKind::Loop:
        return !statement.as<LoopStmt>().condition || isCondition(statement.as<LoopStmt>().condition);
    case StmtKind::Switch: return isIntegerScalar(first->type);
    case StmtKind::Return: return !first || first->type == result;
    default: return true;
    }
}

} // namespace

bool isWellFormed(const Expr& node) {
    if (!node.hasEffects() && std::ranges::any_of(node.operands(), &Expr::hasEffects))
        return false;
    const auto typeOf = [&node](size_t position) { return node.operand(position)->type; };
    switch (node.kind) {
    case ExprKind::Invalid: return false;
    case ExprKind::Constant: return node.constant->type == node.type;
    case ExprKind::Member: return typeOf(0)->isStruct() && node.index < typeOf(0)->partCount();
    case ExprKind::Index: return node.type == typeOf(0)->element && isIntegerScalar(typeOf(1));
    case ExprKind::Swizzle:
        return typeOf(0)->isScalarOrVector() &&
               std::ranges::all_of(
                   std::span(node.swizzle.components, node.swizzle.count),
                   [&](uint8_t component) { return component < typeOf(0)->size || typeOf(0)->sizeExpr; });
    case ExprKind::Unary: return isWellFormedUnary(node);
    case ExprKind::Binary: return suitOperator(node.op, typeOf(0), typeOf(1));
    case ExprKind::Assign:
        return node.op == Op::None ? agree(typeOf(0), typeOf(1))
                                   : suitOperator(node.op, typeOf(0), typeOf(1));
    case ExprKind::Conditional: return isCondition(node.operand(0)) && agree(typeOf(1), typeOf(2));
    case ExprKind::Select: return typeOf(0)->scalar == Scalar::Bool && agree(typeOf(1), typeOf(2));
    case ExprKind::Construct: return isWellFormedConstruct(node);
    case ExprKind::Call:
        return std::ranges::equal(node.operands(), node.function->parameters, agree, &Expr::type,
                                  &Variable::type);
    case ExprKind::Texture:
        return std::cmp_equal(std::popcount(node.index), node.operandCount) &&
               node.operand(TextureOperand::Image);
    case ExprKind::Declare: return node.operandCount == 0 || agree(typeOf(0), node.variable->type);
    default: return true;
    }
}

bool isWellFormed(const Module& module) {
    bool isValid = true;
    TreeWalker walker;
    std::unordered_set<const Expr*> seen;
    const auto visitNode = [&](const Expr& node) {
        const bool isNew = node.operandCount == 0 || seen.insert(&node).second;
        isValid &= isNew ? isWellFormed(node) : !node.hasEffects();
        return isNew;
    };
    const auto visitBody = [&](Stmt* first, const Type* result) {
        walker.forEachStatement(first, [&](const Stmt& statement, const StmtParts& parts) {
            isValid &= isWellFormedStatement(statement, parts, result);
        });
        walker.forEachExpression(first, visitNode);
    };
    visitBody(module.initializers.first, nullptr);
    for (const Function* function : module.functions)
        visitBody(function->body, function->returnType);
    return isValid;
}

} // namespace shale::core
