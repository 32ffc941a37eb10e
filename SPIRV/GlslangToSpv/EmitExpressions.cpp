// Evaluates expressions in order, with the control flow that some of them need.
#include "SPIRV/GlslangToSpv/Walker.h"

#include <algorithm>

namespace shale::core::spirv {
namespace {

// Whether evaluating an expression needlessly is harmless, and cheaper than a branch around it.
bool isTrivial(const Expr* expr, unsigned depth = 3) {
    if (expr->isConstantOrSpecializable())
        return true;
    if (expr->is(ExprKind::Variable)) {
        const Storage storage = expr->variable->storage();
        return (storage <= Storage::Input || storage == Storage::Uniform ||
                storage == Storage::PushConstant) &&
               !expr->variable->is(VariableFlag::Alias);
    }
    const bool isCheap = expr->is(ExprKind::Member) || expr->is(ExprKind::Swizzle) ||
                         expr->op == Op::LogicalNot || expr->op == Op::Negate ||
                         (expr->is(ExprKind::Binary) && expr->op >= Op::Less && expr->op <= Op::LogicalOr);
    return isCheap && depth > 0 && std::ranges::all_of(expr->operands(), [depth](const Expr* operand) {
               return isTrivial(operand, depth - 1);
           });
}

bool staysInChain(const Expr* expr) {
    return expr->is(ExprKind::Binary) && !expr->flags.has(ExprFlag::Specializable);
}

} // namespace

Id Walker::value(Expr* expr) {
    if (expr->isConstantOrSpecializable())
        return constantOf(expr);
    if (isDead(expr))
        return expr->type->isVoid() ? 0 : builder_.undefined(types_.get(expr->type));
    return evaluate(expr);
}

void Walker::discardValue(Expr* expr) {
    if (expr->hasEffects() && !isDead(expr))
        evaluate(expr);
    // Reading is no effect, but a shader that does so uses the resource.
    else if (!module_.dropsDeadCode && !expr->isConstantOrSpecializable() && !expr->type->isOpaque() &&
             !expr->type->holds.has(Holds::UnsizedArray))
        evaluate(expr);
}

WordList Walker::values(std::span<Expr* const> exprs) {
    WordList ids;
    for (Expr* expr : exprs)
        ids.push(value(expr));
    return ids;
}

void Walker::beginOperation(const Expr& node) {
    locate(node.loc);
    isPrecise_ = node.flags.has(ExprFlag::Precise);
    precision_ = node.precision;
}

Id Walker::evaluate(Expr* expr) {
    const Expr& node = *expr;
    switch (node.kind) {
    case ExprKind::Invalid: break;
    case ExprKind::Constant: return types_.constant(node.constant);
    case ExprKind::String: return builder_.string(node.text->text());
    case ExprKind::FunctionRef: return functionId(*node.function);
    case ExprKind::Variable:
    case ExprKind::Member:
    case ExprKind::Index:
    case ExprKind::Swizzle: return read(expr);
    case ExprKind::Unary: return node.op == Op::Dereference ? read(expr) : unaryNode(node);
    case ExprKind::Binary: return binaryChain(expr);
    case ExprKind::Assign: return assign(node);
    case ExprKind::Conditional:
    case ExprKind::Select: return conditional(node);
    case ExprKind::Construct: return construct(node);
    case ExprKind::Call: return node.function->intrinsic ? intrinsicCall(node) : call(node);
    case ExprKind::Instruction: return instruction(node);
    case ExprKind::Texture: return texture(node);
    case ExprKind::Declare: declareLocal(node); break;
    case ExprKind::Sequence:
        if (Expr* result = runSteps(node))
            return value(result);
    }
    return 0;
}

// Runs all but the last step of a sequence, and returns that one. Null if there are none.
Expr* Walker::runSteps(const Expr& sequence) {
    for (uint32_t i = 0; i + 1 < sequence.operandCount; ++i)
        discardValue(sequence.operand(i));
    return sequence.operandCount != 0 ? sequence.operands().back() : nullptr;
}

Id Walker::read(Expr* expr) {
    const Place source = placeOfNode(expr);
    beginOperation(*expr);
    const Id id = load(source);
    if (source.kind != Place::Kind::Value && isRelaxed(expr->precision, expr->type))
        builder_.relax(id);
    return id;
}

Id Walker::unaryNode(const Expr& node) {
    if (node.op == Op::Length)
        return arrayLength(node);
    const Operand operand{value(node.operand(0)), node.operand(0)->type};
    beginOperation(node);
    const Id result = unary(node.op, node.type, operand);
    if (node.flags.has(ExprFlag::Saturates))
        builder_.decorate(result, spv::Decoration::SaturatedToLargestFloat8NormalConversionEXT);
    return result;
}

// Left operands nest without limit, as in a sum of 100,000 terms, so they are followed with a loop.
Id Walker::binaryChain(Expr* expr) {
    const size_t bottom = chain_.size();
    do {
        chain_.push_back(expr);
        expr = expr->operand(0);
    } while (staysInChain(expr) && !isDead(expr));

    Id left = 0;
    if (chain_.back()->op == Op::Comma)
        discardValue(expr);
    else
        left = value(expr);
    while (chain_.size() > bottom) {
        const Expr& node = *chain_.back();
        chain_.pop_back();
        if (node.op == Op::Comma) {
            left = value(node.operand(1));
        } else if (node.op == Op::LogicalAnd || node.op == Op::LogicalOr) {
            left = shortCircuit(node, left);
        } else if (node.op == Op::CombineSampler) {
            left = combine(left, samplerOf(node));
        } else {
            const Id right = value(node.operand(1));
            beginOperation(node);
            left = binary(node.op, node.type, {left, node.operand(0)->type}, {right, node.operand(1)->type});
        }
    }
    return left;
}

Id Walker::shortCircuit(const Expr& node, Id left) {
    const bool isAnd = node.op == Op::LogicalAnd;
    Expr* right = node.operand(1);
    if (node.operand(0)->isConstant())
        return node.operand(0)->constant->asBool() == isAnd ? value(right) : left;
    if (isTrivial(right))
        return builder_.compute(isAnd ? spv::Op::LogicalAnd : spv::Op::LogicalOr, builder_.boolType(),
                                {left, value(right)});

    const ScopedValue nested(constructDepth_, constructDepth_);
    enterConstruct();
    const Id rest = builder_.newId();
    const Id merge = builder_.newId();
    builder_.execute(spv::Op::SelectionMerge, {merge, spv::SelectionControl::None});
    const Id header = builder_.currentBlock();
    builder_.branchIf(left, isAnd ? rest : merge, isAnd ? merge : rest);
    builder_.beginBlock(rest);
    const Id decided = value(right);
    const Id end = builder_.currentBlock();
    builder_.branch(merge);
    builder_.beginBlock(merge);
    return end == 0 ? left
                    : builder_.compute(spv::Op::Phi, builder_.boolType(), {left, header, decided, end});
}

Id Walker::conditional(const Expr& node) {
    Expr* condition = node.operand(0);
    const bool isLazy = node.is(ExprKind::Conditional);
    if (isLazy && condition->isConstant())
        return value(node.operand(condition->constant->asBool() ? 1 : 2));
    const Id chosen = value(condition);
    if (holdsResource(node.type))
        holdResource();
    if (!isLazy ||
        (node.type->isScalarOrVector() && isTrivial(node.operand(1)) && isTrivial(node.operand(2)))) {
        const WordList arms = values(node.operands().subspan(1));
        beginOperation(node);
        return select(node.type, {chosen, condition->type}, arms[0], arms[1]);
    }

    const ScopedValue nested(constructDepth_, constructDepth_);
    enterConstruct();
    const Id labels[] = {builder_.newId(), builder_.newId()};
    const Id merge = builder_.newId();
    builder_.execute(spv::Op::SelectionMerge, {merge, spv::SelectionControl::None});
    builder_.branchIf(chosen, labels[0], labels[1]);
    std::vector<Id> sources;
    for (size_t arm = 0; arm < 2; ++arm) {
        builder_.beginBlock(labels[arm]);
        const Id result = value(node.operand(arm + 1));
        if (builder_.currentBlock() != 0)
            sources.insert(sources.end(), {result, builder_.currentBlock()});
        builder_.branch(merge);
    }
    resumeAt(merge);
    if (node.type->isVoid())
        return 0;
    const Id type = types_.get(node.type);
    return sources.empty() ? builder_.undefined(type) : builder_.compute(spv::Op::Phi, type, sources);
}

// With only the storage capabilities, a small constant cannot be declared; it is narrowed on the way in.
Id Walker::assignedValue(const Place& target, Expr* source) {
    const Scalar scalar = source->type->scalar;
    if (!source->isConstant() || !source->type->isScalarOrVector() || target.isOwn() ||
        !isStorageOnly(scalar))
        return value(source);
    const Type* wide = context_.types.withScalar(
        source->type, isFloat(scalar) ? Scalar::Float : integerScalar(32, isSignedInteger(scalar)));
    std::vector<ScalarBits> components;
    for (const ScalarBits bits : source->constant->components())
        components.push_back(convertScalar(scalar, wide->scalar, bits));
    return convert({types_.constant(context_.constants.primitive(wide, components)), wide}, source->type);
}

Id Walker::assign(const Expr& node) {
    const Place target = place(node.operand(0));
    Expr* source = node.operand(1);
    Id result = node.op == Op::None ? assignedValue(target, source) : value(source);
    beginOperation(node);
    Id old = 0;
    if (node.op != Op::None) {
        old = load(target);
        result = binary(node.op, node.type, {old, node.type}, {result, source->type});
    }
    store(target, result);
    return node.flags.has(ExprFlag::YieldsOldValue) ? old : result;
}

Id Walker::construct(const Expr& node) {
    const WordList parts = values(node.operands());
    beginOperation(node);
    if (holdsResource(node.type))
        holdResource();
    if (node.operandCount == 1 && node.operand(0)->type == node.type && node.type->isPrimitive())
        return parts[0];
    if (node.type->isVector() && parts.size() != node.type->size &&
        (builder_.isSpecializing ||
         std::ranges::all_of(parts, [this](Id part) { return builder_.isConstant(part); }))) {
        // A constant vector is made of scalars only.
        std::vector<Id> scalars;
        for (uint32_t i = 0; i < parts.size(); ++i)
            std::ranges::copy(scalarsOf({parts[i], node.operand(i)->type}), std::back_inserter(scalars));
        return compose(node.type, scalars);
    }
    return compose(node.type, parts);
}

} // namespace shale::core::spirv
