// Declares specialization constants, and evaluates expressions over them outside any function.
#include "SPIRV/GlslangToSpv/Code/Operations.h"
#include "SPIRV/GlslangToSpv/DebugInfo.h"

namespace shale::core::spirv {
namespace {

uint32_t hashOfAddress(const void* address) {
    return hashCombine(0, reinterpret_cast<uintptr_t>(address));
}

// What must have an id before the node can have one.
std::span<Expr* const> inputsOf(const Expr& node) {
    if (node.is(ExprKind::Variable))
        return {&node.variable->initializer, 1};
    return node.op == Op::Length ? std::span<Expr* const>() : node.operands();
}

} // namespace

SpecConstants::SpecConstants(ModuleEmitter& emitter) : emitter_(emitter), builder_(emitter.builder) {}

Id SpecConstants::remembered(const void* key) const {
    const Entry* known =
        entries_.find(hashOfAddress(key), [key](const Entry* other) { return other->key == key; });
    return known ? known->id : 0;
}

void SpecConstants::remember(const void* key, Id id) {
    entries_.insert(hashOfAddress(key), emitter_.arena.make<Entry>(key, id));
}

Id SpecConstants::declare(const Variable& named) {
    const Variable& variable = named.mergedInto ? *named.mergedInto : named;
    if (const Id known = remembered(&variable))
        return known;
    const Id type = emitter_.types.get(variable.type);
    std::vector<uint32_t> literal;
    appendLiteral(literal, variable.initializer);
    const Id id =
        variable.type->scalar != Scalar::Bool
            ? builder_.uniqueDeclaration(spv::Op::SpecConstant, type, literal)
            : builder_.uniqueDeclaration(
                  literal[0] != 0 ? spv::Op::SpecConstantTrue : spv::Op::SpecConstantFalse, type, {});
    if (variable.name)
        builder_.name(id, variable.name->text());
    Decorator decorator(emitter_, id);
    decorator.addIfSet(spv::Decoration::SpecId, variable.qualifiers.specId);
    decorator.addExplicit(variable.qualifiers.decorations);
    remember(&variable, id);
    if (emitter_.debug)
        emitter_.debug->describeGlobal(variable, id);
    return id;
}

// 0 for an expression that has yet to be evaluated.
Id SpecConstants::knownId(const Expr* node) {
    if (node->isConstant())
        return emitter_.types.constant(node->constant);
    if (node->is(ExprKind::Variable) && node->variable->storage() == Storage::SpecConstant)
        return declare(*node->variable);
    return remembered(node);
}

// The node's inputs are known.
Id SpecConstants::evaluate(const Expr& node) {
    const Operations ops = Operations::forSpecConstants(emitter_);
    const auto operand = [&](size_t i) { return Operand{knownId(node.operand(i)), node.operand(i)->type}; };
    const auto partOfFirst = [&](uint64_t index) {
        const Operand whole = operand(0);
        return ops.extract(whole.id, whole.type, static_cast<uint32_t>(index));
    };
    switch (node.kind) {
    case ExprKind::Variable: return knownId(node.variable->initializer);
    case ExprKind::Member: return partOfFirst(node.index);
    case ExprKind::Index: return partOfFirst(node.operand(1)->constant->components()[0]);
    case ExprKind::Swizzle:
        return node.swizzle.count == 1 ? partOfFirst(node.swizzle.components[0])
                                       : ops.shuffle(operand(0), node.swizzle);
    case ExprKind::Unary: {
        if (node.op != Op::Length)
            return ops.unary(node, operand(0).id);
        const Type* matrix = node.operand(0)->type;
        const Id resultType = emitter_.types.get(node.type);
        return builder_.specConstantOp(matrix->is(TypeKind::CooperativeMatrixNV)
                                           ? spv::Op::CooperativeMatrixLengthNV
                                           : spv::Op::CooperativeMatrixLengthKHR,
                                       resultType, {emitter_.types.get(matrix)});
    }
    case ExprKind::Binary: {
        const bool isAnd = node.op == Op::LogicalAnd;
        if (isAnd || node.op == Op::LogicalOr) {
            if (node.operand(0)->isConstant())
                return operand(node.operand(0)->constant->asBool() == isAnd ? 1 : 0).id;
            return ops.compute(isAnd ? spv::Op::LogicalAnd : spv::Op::LogicalOr, node.type,
                               {operand(0).id, operand(1).id});
        }
        const Operand left = operand(0);
        return ops.binary(node.op, node.type, left, operand(1));
    }
    case ExprKind::Conditional:
        if (node.operand(0)->isConstant())
            return operand(node.operand(0)->constant->asBool() ? 1 : 2).id;
        [[fallthrough]];
    case ExprKind::Select: {
        const Operand condition = operand(0);
        const Id ifTrue = operand(1).id;
        return ops.select(node.type, condition, ifTrue, operand(2).id);
    }
    default: {
        assert(node.is(ExprKind::Construct));
        WordList parts;
        for (const Expr* part : node.operands())
            parts.push(knownId(part));
        return ops.construct(node, parts);
    }
    }
}

Id SpecConstants::idOf(Expr* expr) {
    if (const Id id = knownId(expr))
        return id;
    // An operand of OpDecorateId may name a global.
    if (!expr->flags.has(ExprFlag::Specializable))
        return emitter_.globals.placeOf(*rootVariable(expr), nullptr).base;

    // Constants defined by other constants form chains of any length, so this keeps its own stack.
    std::vector<const Expr*> pending{expr};
    while (!pending.empty()) {
        const Expr* node = pending.back();
        if (knownId(node) != 0) {
            pending.pop_back();
            continue;
        }
        for (const Expr* input : inputsOf(*node))
            if (!input->isConstant() && knownId(input) == 0)
                pending.push_back(input);
        if (pending.back() == node)
            remember(node, evaluate(*node));
    }
    return knownId(expr);
}

} // namespace shale::core::spirv
