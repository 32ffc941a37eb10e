// Evaluates expressions in order, with the control flow that some of them need.
#include "SPIRV/GlslangToSpv/Code/FunctionEmitter.h"

#include <algorithm>

namespace shale::core::spirv {
namespace {

// Whether evaluating an expression needlessly is harmless, and cheaper than a branch around it.
bool isTrivial(const Expr* expr, unsigned depth = 3) {
    if (expr->isConstantOrSpecializable())
        return true;
    if (expr->is(ExprKind::Variable)) {
        const Storage storage = expr->variable->storage();
        return isOneOf(storage, {Storage::Local, Storage::Private, Storage::Const, Storage::SpecConstant,
                                 Storage::Input, Storage::Uniform, Storage::PushConstant}) &&
               !expr->variable->is(VariableFlag::Alias);
    }
    const bool isCheap = expr->is(ExprKind::Member) || expr->is(ExprKind::Swizzle) ||
                         isOneOf(expr->op, {Op::LogicalNot, Op::Negate, Op::Less, Op::Greater, Op::LessEqual,
                                            Op::GreaterEqual, Op::Equal, Op::NotEqual, Op::AllEqual,
                                            Op::AnyNotEqual, Op::LogicalAnd, Op::LogicalOr});
    return isCheap && depth > 0 && std::ranges::all_of(expr->operands(), [depth](const Expr* operand) {
               return isTrivial(operand, depth - 1);
           });
}

bool staysInChain(const Expr* expr) {
    return expr->is(ExprKind::Binary) && !expr->flags.hasAny({ExprFlag::Specializable, ExprFlag::Foreign});
}

WordList emitValues(FunctionEmitter& fn, std::span<Expr* const> exprs) {
    WordList ids;
    for (Expr* expr : exprs)
        ids.push(emitValue(fn, expr));
    return ids;
}

Id emitRead(FunctionEmitter& fn, Expr* expr) {
    const Place source = emitPlaceOfNode(fn, expr);
    fn.emitter.locate(expr->loc);
    const Id id = loadFrom(fn, source);
    if (source.kind != Place::Kind::Value && isRelaxed(expr->precision, expr->type))
        fn.builder.relax(id);
    return id;
}

Id emitUnary(FunctionEmitter& fn, const Expr& node) {
    if (node.op == Op::Length)
        return emitArrayLength(fn, node);
    const Id operand = emitValue(fn, node.operand(0));
    return beginOperation(fn, node).unary(node, operand);
}

Id emitShortCircuit(FunctionEmitter& fn, const Expr& node, Id left) {
    const bool isAnd = node.op == Op::LogicalAnd;
    Expr* right = node.operand(1);
    if (node.operand(0)->isConstant())
        return node.operand(0)->constant->asBool() == isAnd ? emitValue(fn, right) : left;
    if (isTrivial(right))
        return fn.builder.compute(isAnd ? spv::Op::LogicalAnd : spv::Op::LogicalOr, fn.builder.typeOf(left),
                                  {left, emitValue(fn, right)});

    const ScopedValue nested(fn.constructDepth, fn.constructDepth);
    enterConstruct(fn);
    const Id rest = fn.builder.newId();
    const Id merge = fn.builder.newId();
    fn.builder.execute(spv::Op::SelectionMerge, {merge, spv::SelectionControl::None});
    const Id header = fn.builder.currentBlock();
    fn.builder.branchIf(left, isAnd ? rest : merge, isAnd ? merge : rest);
    fn.builder.beginBlock(rest);
    const Id decided = emitValue(fn, right);
    const Id end = fn.builder.currentBlock();
    fn.builder.branch(merge);
    fn.builder.beginBlock(merge);
    return end == 0 ? left
                    : fn.builder.compute(spv::Op::Phi, fn.builder.boolType(), {left, header, decided, end});
}

// Left operands nest without limit, as in a sum of 100,000 terms, so they are followed with a loop.
Id emitBinaryChain(FunctionEmitter& fn, Expr* expr) {
    const size_t bottom = fn.chain.size();
    do {
        fn.chain.push(expr);
        expr = expr->operand(0);
    } while (staysInChain(expr));

    Id left = 0;
    if (fn.chain.back()->op == Op::Comma)
        emitForEffects(fn, expr);
    else
        left = emitValue(fn, expr);
    while (fn.chain.size() > bottom) {
        const Expr& node = *fn.chain.back();
        fn.chain.pop();
        if (node.op == Op::Comma) {
            left = emitValue(fn, node.operand(1));
        } else if (node.op == Op::LogicalAnd || node.op == Op::LogicalOr) {
            left = emitShortCircuit(fn, node, left);
        } else if (node.op == Op::CombineSampler) {
            left = joinSampler(fn, left, emitSampler(fn, node));
        } else {
            const Id right = emitValue(fn, node.operand(1));
            left = beginOperation(fn, node).binary(node.op, node.type, {left, node.operand(0)->type},
                                                   {right, node.operand(1)->type});
        }
    }
    return left;
}

Id emitConditional(FunctionEmitter& fn, const Expr& node) {
    Expr* condition = node.operand(0);
    const bool isLazy = node.is(ExprKind::Conditional);
    if (isLazy && condition->isConstant())
        return emitValue(fn, node.operand(condition->constant->asBool() ? 1 : 2));
    const Id chosen = emitValue(fn, condition);
    if (holdsResource(node.type))
        fn.emitter.holdResource();
    if (!isLazy ||
        (node.type->isScalarOrVector() && isTrivial(node.operand(1)) && isTrivial(node.operand(2)))) {
        const WordList arms = emitValues(fn, node.operands().subspan(1));
        return beginOperation(fn, node).select(node.type, {chosen, condition->type}, arms[0], arms[1]);
    }

    const ScopedValue nested(fn.constructDepth, fn.constructDepth);
    enterConstruct(fn);
    const Id labels[] = {fn.builder.newId(), fn.builder.newId()};
    const Id merge = fn.builder.newId();
    fn.builder.execute(spv::Op::SelectionMerge, {merge, spv::SelectionControl::None});
    fn.builder.branchIf(chosen, labels[0], labels[1]);
    std::vector<Id> sources;
    for (size_t arm = 0; arm < 2; ++arm) {
        fn.builder.beginBlock(labels[arm]);
        const Id result = emitValue(fn, node.operand(arm + 1));
        if (fn.builder.currentBlock() != 0)
            sources.insert(sources.end(), {result, fn.builder.currentBlock()});
        fn.builder.branch(merge);
    }
    resumeAt(fn, merge);
    if (node.type->isVoid())
        return 0;
    const Id type = fn.types.get(node.type);
    return sources.empty() ? fn.builder.undefined(type) : fn.builder.compute(spv::Op::Phi, type, sources);
}

// With only the storage capabilities, a small constant cannot be declared; it is narrowed on the way in.
Id emitAssignedValue(FunctionEmitter& fn, const Place& target, Expr* source) {
    const Scalar scalar = source->type->scalar;
    if (!source->isConstant() || !source->type->isScalarOrVector() || target.isOwn() ||
        !fn.plain.isStorageOnly(scalar))
        return emitValue(fn, source);
    const Type* wide = fn.emitter.context.types.withScalar(
        source->type, isFloat(scalar) ? Scalar::Float : integerScalar(32, isSignedInteger(scalar)));
    std::vector<ScalarBits> components;
    for (const ScalarBits bits : source->constant->components())
        components.push_back(convertScalar(scalar, wide->scalar, bits));
    return fn.plain.convert(
        {fn.types.constant(fn.emitter.context.constants.primitive(wide, components)), wide}, source->type);
}

Id emitAssignment(FunctionEmitter& fn, const Expr& node) {
    const Place target = emitPlace(fn, node.operand(0));
    Expr* source = node.operand(1);
    Id result = node.op == Op::None ? emitAssignedValue(fn, target, source) : emitValue(fn, source);
    const Operations ops = beginOperation(fn, node);
    Id old = 0;
    if (node.op != Op::None) {
        old = loadFrom(fn, target);
        result = ops.binary(node.op, node.type, {old, node.type}, {result, source->type});
    }
    storeTo(fn, target, result);
    return node.flags.has(ExprFlag::YieldsOldValue) ? old : result;
}

Id emitRefusal(FunctionEmitter& fn, const Expr& node) {
    if (node.hasEffects())
        fn.emitter.refuse(&node);
    return node.type->isVoid() ? 0 : fn.emitter.refuse(&node, fn.types.get(node.type));
}

Id emitConstructor(FunctionEmitter& fn, const Expr& node) {
    const WordList parts = emitValues(fn, node.operands());
    const Operations ops = beginOperation(fn, node);
    if (holdsResource(node.type))
        fn.emitter.holdResource();
    return ops.construct(node, parts);
}

} // namespace

Id emitValue(FunctionEmitter& fn, Expr* expr) {
    if (expr->isConstantOrSpecializable())
        return fn.emitter.specConstants.idOf(expr);
    return emitNode(fn, expr);
}

void emitForEffects(FunctionEmitter& fn, Expr* expr) {
    // A ray query must not be loaded, even if nothing takes the value.
    if (expr->is(ExprKind::Sequence) && holdsRayQuery(expr->type)) {
        for (Expr* step : expr->operands())
            emitForEffects(fn, step);
        return;
    }
    // Reading is no effect, but it is a static use.
    const bool isReadable = !expr->isConstantOrSpecializable() && !expr->type->isOpaque() &&
                            !expr->type->holds.has(Holds::UnsizedArray);
    if (expr->hasEffects() || (isReadable && !fn.emitter.module.keepsOnlyWhatIsUsed))
        emitNode(fn, expr);
}

Operations beginOperation(FunctionEmitter& fn, const Expr& node) {
    fn.emitter.locate(node.loc);
    return Operations::forNode(fn.emitter, node);
}

Id emitNode(FunctionEmitter& fn, Expr* expr) {
    const Expr& node = *expr;
    if (node.flags.has(ExprFlag::Foreign) && fn.emitter.findForeignUse(expr)) [[unlikely]]
        return emitRefusal(fn, node);
    switch (node.kind) {
    case ExprKind::Invalid: break;
    case ExprKind::Constant: return fn.types.constant(node.constant);
    case ExprKind::String: return fn.builder.string(node.text->text());
    case ExprKind::FunctionRef: return fn.emitter.instances.idOf(*node.function, fn.instance);
    case ExprKind::Variable:
    case ExprKind::Member:
    case ExprKind::Index:
    case ExprKind::Swizzle: return emitRead(fn, expr);
    case ExprKind::Unary: return node.op == Op::Dereference ? emitRead(fn, expr) : emitUnary(fn, node);
    case ExprKind::Binary: return emitBinaryChain(fn, expr);
    case ExprKind::Assign: return emitAssignment(fn, node);
    case ExprKind::Conditional:
    case ExprKind::Select: return emitConditional(fn, node);
    case ExprKind::Construct: return emitConstructor(fn, node);
    case ExprKind::Call: return node.function->intrinsic ? emitIntrinsicCall(fn, node) : emitCall(fn, node);
    case ExprKind::Instruction: return emitBuiltInCall(fn, node);
    case ExprKind::Texture: return emitTextureAccess(fn, node);
    case ExprKind::Declare: emitDeclaration(fn, node); break;
    case ExprKind::Sequence:
        if (Expr* result = emitLeadingSteps(fn, node))
            return emitValue(fn, result);
    }
    return 0;
}

// Runs all but the last step of a sequence, and returns that one. Null if there are none.
Expr* emitLeadingSteps(FunctionEmitter& fn, const Expr& sequence) {
    for (uint32_t i = 0; i + 1 < sequence.operandCount; ++i)
        emitForEffects(fn, sequence.operand(i));
    return sequence.operandCount != 0 ? sequence.operands().back() : nullptr;
}

} // namespace shale::core::spirv
