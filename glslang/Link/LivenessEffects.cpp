// One walk over the code that can run, skipping what constant conditions and jumps rule out.
#include "glslang/Link/LivenessEffects.h"

#include "glslang/AST/Instruction.h"
#include "glslang/Support/ScopedValue.h"

#include <algorithm>
#include <utility>

namespace shale::core::effects {

namespace {

bool isEndless(const Site& loop) {
    const Expr* condition = loop.statement->as<LoopStmt>().condition;
    return (!condition || (condition->isConstant() && condition->constant->asBool())) &&
           std::ranges::none_of(loop.jumps,
                                [](const Site* jump) { return jump->statement->kind == StmtKind::Break; });
}

// A case label can jump past a declaration.
bool canBeSkipped(const Site& declaration) {
    const Site* around = declaration.parent;
    while (around && around->statement->kind == StmtKind::Block &&
           !around->statement->as<BlockStmt>().opensScope)
        around = around->parent;
    return around && around->statement->kind == StmtKind::Switch;
}

} // namespace

bool isOwnMemory(const Variable& variable) {
    return variable.storage() <= Storage::SpecConstant && !variable.qualifiers.has(Qualifier::ByReference);
}

Variable* variableBehind(Expr* target) {
    for (;;) {
        target = accessRoot(target);
        if (target->is(ExprKind::Sequence) && target->operandCount != 0)
            target = target->operands().back();
        else if (target->is(ExprKind::Variable) && target->variable->is(VariableFlag::Alias))
            target = target->variable->initializer;
        else
            return target->is(ExprKind::Variable) ? target->variable : nullptr;
    }
}

EffectGraph::EffectGraph(const Context& context, const Module& module, const Runnable& code)
    : flow(context, fields), variables(context.variableCount), functions(context.functionCount),
      discardEnds_(code.discardEnds) {
    for (const Function* function : code.calleesFirst)
        flow.analyse(*function);
    for (const Variable* global : module.globals)
        if (global->initializer && global->initializer->isConstant())
            variables[global->id].onlyValue = global->initializer->constant;

    collectChain(module.initializers.first, nullptr, initializers_);
    for (Function* root : code.roots)
        reach(*root);
    for (size_t i = 0; i < reached_.size(); ++i)
        collectBody(*reached_[i]);
    std::erase_if(sideEffects, [this](const Effect* effect) { return storesNothing(*effect->node); });
}

FunctionState& EffectGraph::reach(Function& function) {
    FunctionState& state = functions[function.id];
    if (!std::exchange(state.function, &function)) {
        reached_.push_back(&state);
        for (const Variable* parameter : function.parameters)
            variables[parameter->id].parameterOf = &state;
    }
    return state;
}

void EffectGraph::collectBody(FunctionState& function) {
    if (!std::exchange(function.isCollected, true))
        function.neverReturns =
            !collect(function.function->body, nullptr, function) && function.returns.empty();
}

// Looks into the callee ahead of its turn, unless that would take much of the stack.
bool EffectGraph::callsForEver(const Expr& expr) {
    constexpr uint32_t Deepest = 32;
    if (!expr.is(ExprKind::Call) || !expr.function->canonical()->body || nesting_ > Deepest)
        return false;
    FunctionState& callee = reach(*expr.function->canonical());
    collectBody(callee);
    return callee.neverReturns;
}

// Both return whether control can pass on to the next statement.
bool EffectGraph::collectChain(Stmt* first, Site* parent, FunctionState& function) {

    bool isReachable = true;
    for (; first; first = first->next) {
        if (first->kind == StmtKind::Case)
            isReachable = true;
        else if (isReachable)
            isReachable = collect(first, parent, function);
    }
    return isReachable;
}

bool EffectGraph::collect(Stmt* statement, Site* parent, FunctionState& function) {
    const ScopedValue nested(nesting_, nesting_ + 1);
    bool passesOn = false;
    // The loop follows a chain of 'else if'.
    while (statement) {
        Site* site = arena_.make<Site>(statement, parent, &function);
        const StmtParts parts = partsOf(*statement);
        for (Expr* expr : parts.exprs)
            collectEffects(expr, site);
        if (statement->kind == StmtKind::If) {
            const Constant* fixed = parts.exprs[0]->isConstant() ? parts.exprs[0]->constant : nullptr;
            if (!fixed)
                passesOn |= collect(parts.branches[0], site, function);
            statement = parts.branches[fixed && fixed->asBool() ? 0 : 1];
            parent = site;
        } else if (statement->kind == StmtKind::Block) {
            return collectChain(parts.chain, site, function) || passesOn;
        } else if (statement->kind >= StmtKind::Return) {
            collectJump(site);

            return passesOn || statement->kind == StmtKind::Demote ||
                   (statement->kind == StmtKind::Discard && !discardEnds_);
        } else if (statement->kind == StmtKind::Expression) {
            return passesOn || !callsForEver(*parts.exprs[0]);
        } else {
            collectChain(parts.chain, site, function);
            collect(parts.branches[0], site, function);
            return passesOn || statement->kind != StmtKind::Loop || !isEndless(*site);
        }
    }
    return true;
}

void EffectGraph::collectJump(Site* site) {
    const StmtKind kind = site->statement->kind;
    if (kind == StmtKind::Return)
        return site->function->returns.push(arena_, site);
    if (kind != StmtKind::Break && kind != StmtKind::Continue)
        return terminators.push_back(site);
    Site* target = site->parent;
    while (target && target->statement->kind != StmtKind::Loop &&
           (kind != StmtKind::Break || target->statement->kind != StmtKind::Switch))
        target = target->parent;
    if (target)
        target->jumps.push(arena_, site);
}

void EffectGraph::collectEffects(Expr* root, Site* site) {
    if (!root || !root->hasEffects())
        return;
    SmallVector<Effect*, 8> pending(1, arena_.make<Effect>(root, nullptr, site));
    while (!pending.empty()) {
        Effect* effect = pending.pop();
        classify(effect);
        const Expr& node = *effect->node;
        const bool isDecided = node.is(ExprKind::Conditional) && node.operand(0)->isConstant();
        for (Expr* operand : isDecided
                                 ? node.operands().subspan(node.operand(0)->constant->asBool() ? 1 : 2, 1)
                                 : node.operands())
            if (operand->hasEffects())
                pending.push(arena_.make<Effect>(operand, effect, site));
    }
}

// `value` is null if it is not known.
void EffectGraph::noteValue(Expr* target, const Expr* value) {
    if (const Variable* variable = variableBehind(target)) {
        VariableState& state = variables[variable->id];
        state.varies |= !value || !value->isConstant() || value->constant != state.onlyValue ||
                        !target->is(ExprKind::Variable) || target->variable != variable;
    }
}

void EffectGraph::define(Effect* effect, Expr* target, Variable* parameter) {
    const Expr& node = *effect->node;
    noteValue(target, node.is(ExprKind::Assign) && node.op == Op::None ? node.operand(1) : nullptr);
    if (flow.readAfter(node) == 0)
        return;

    const Variable* variable = variableBehind(target);
    if (variable && isOwnMemory(*variable))
        return variables[variable->id].definitions.push(arena_, {effect, target, parameter});
    sideEffects.push_back(effect);
    if (parameter)
        exposedParameters.push_back(parameter);
}

void EffectGraph::classify(Effect* effect) {
    Expr& node = *effect->node;
    switch (node.kind) {
    case ExprKind::Declare:
        if (node.operandCount != 0 && node.operand(0)->isConstant() && !canBeSkipped(*effect->site))
            variables[node.variable->id].onlyValue = node.operand(0)->constant;
        return variables[node.variable->id].definitions.push(arena_, {effect, nullptr, nullptr});
    case ExprKind::Assign: return define(effect, node.operand(0));
    case ExprKind::Texture:
        if (Expr* residency = node.operand(TextureOperand::Residency))
            define(effect, residency);
        return;
    case ExprKind::Instruction:
        if (node.instruction->writtenArguments == 0 &&
            node.instruction->traits.has(InstructionTrait::HasEffects))
            sideEffects.push_back(effect);
        for (uint32_t i = 0; i < node.operandCount; ++i)
            if (node.instruction->writes(i))
                define(effect, node.operand(i));
        return;
    case ExprKind::Call: return classifyCall(effect);
    default: return;
    }
}

void EffectGraph::classifyCall(Effect* effect) {
    const Expr& call = *effect->node;
    Function& callee = *call.function->canonical();
    if (callee.body)
        reach(callee).callers.push(arena_, effect);
    else
        sideEffects.push_back(effect);
    for (uint32_t i = 0; i < call.operandCount; ++i) {
        const QualifierSet passing = callee.parameters[i]->qualifiers.flags;
        if (callee.body && passing.has(Qualifier::Out))
            define(effect, call.operand(i), callee.parameters[i]);
        else if (passing.hasAny({Qualifier::Out, Qualifier::ByReference}))
            noteValue(call.operand(i), nullptr);
    }
}

} // namespace shale::core::effects
