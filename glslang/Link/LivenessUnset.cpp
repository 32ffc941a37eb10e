// Finds stores of values that nothing has set.
#include "glslang/Link/LivenessEffects.h"

namespace shale::core::effects {

// An output that the shader never sets is not written, and so is no part of the interface. The search is
// short, and assumes the worst when it runs out.
bool EffectGraph::storesNothing(const Expr& node) {
    uint32_t budget = 128;
    return node.is(ExprKind::Assign) && node.op == Op::None && !mayBeSet(node.operand(1), AllFields, budget);
}

bool EffectGraph::mayBeSet(Expr* value, FieldMask mask, uint32_t& budget) {
    if (mask == 0 || budget == 0)
        return mask != 0;
    --budget;
    if (!value->type->holds.has(Holds::Struct))
        mask = AllFields;
    switch (value->kind) {
    case ExprKind::Variable: return mayBeSet(*value->variable, mask, budget);
    case ExprKind::Member:
        return mayBeSet(value->operand(0), fields.widen(mask, value->operand(0)->type, value->index), budget);
    case ExprKind::Index:
    case ExprKind::Swizzle: return mayBeSet(value->operand(0), mask, budget);
    case ExprKind::Unary:
        return (value->op != Op::Convert && value->op != Op::Bitcast) ||
               mayBeSet(value->operand(0), mask, budget);
    case ExprKind::Call:
        return !value->function->canonical()->body ||
               std::ranges::any_of(functions[value->function->canonical()->id].returns,
                                   [&](const Site* site) {
                                       Expr* result = site->statement->as<ReturnStmt>().value;
                                       return result && mayBeSet(result, mask, budget);
                                   });
    default: return true;
    }
}

bool EffectGraph::mayBeSet(const Variable& variable, FieldMask mask, uint32_t& budget) {
    const VariableState& state = variables[variable.id];
    if (variable.storage() != Storage::Local || !isOwnMemory(variable) || variable.is(VariableFlag::Alias) ||
        state.definitions.size() >= budget)
        return true;
    budget -= state.definitions.size();
    for (const auto& [effect, target, parameter] : state.definitions) {
        const Expr& node = *effect->node;
        const FieldMask part = target ? maskAt(target, mask) : mask;
        if (parameter                    ? part != 0 && mayBeSet(*parameter, part, budget)
            : node.is(ExprKind::Declare) ? node.operandCount != 0 && mayBeSet(node.operand(0), part, budget)
            : node.is(ExprKind::Assign) && node.op == Op::None ? mayBeSet(node.operand(1), part, budget)
                                                               : part != 0)
            return true;
    }
    const Qualifiers& qualifiers = variable.qualifiers;
    if (!state.parameterOf || (qualifiers.has(Qualifier::Out) && !qualifiers.has(Qualifier::In)))
        return false;
    const std::span<Variable*> parameters = state.parameterOf->function->parameters;
    const auto position = static_cast<size_t>(std::ranges::find(parameters, &variable) - parameters.begin());
    return state.parameterOf->callers.empty() ||
           std::ranges::any_of(state.parameterOf->callers, [&](const Effect* caller) {
               return mayBeSet(caller->node->operand(position), mask, budget);
           });
}

// The part of a variable's mask that lies in `target`.
FieldMask EffectGraph::maskAt(const Expr* target, FieldMask whole) {
    if (!target->isAccess())
        return target->is(ExprKind::Variable) && !target->variable->is(VariableFlag::Alias) ? whole
                                                                                            : AllFields;
    const FieldMask outer = maskAt(target->operand(0), whole);
    return target->is(ExprKind::Member) ? fields.narrow(outer, target->operand(0)->type, target->index)
                                        : outer;
}

} // namespace shale::core::effects
