// Demand flows backwards: from outputs and side effects to the values, variables, parameters and branches
// that they depend on. A variable's demand only grows, by at most 64 steps, so the whole is linear.
#include "glslang/Link/LivenessDemand.h"

#include "glslang/AST/Context.h"
#include "glslang/AST/Module.h"
#include "glslang/AST/Walk.h"
#include "glslang/Link/LivenessEffects.h"

#include <unordered_map>
#include <utility>

namespace shale::core {
namespace {

using namespace effects;

class DemandAnalysis {
public:
    DemandAnalysis(const Module& module, EffectGraph& graph) : module_(module), graph_(graph) {}

    void run(std::span<Function* const> roots);

private:
    void need(Expr* node, FieldMask mask) { pendingNodes_.emplace_back(node, mask); }
    void visit(Expr* node, FieldMask mask);
    bool isNews(Expr* node, FieldMask mask);
    void passDemandOn(Expr* node, FieldMask mask);
    void visitCall(Expr* node, FieldMask mask);
    void needResult(FunctionState& state, FieldMask mask);
    void passArguments(const Expr& call);
    void needPlace(Expr* target);
    FieldMask demandAt(Expr* target);
    void demand(Variable& variable, FieldMask mask);
    void revisit(const Variable& variable);
    void check(const Definition& definition);
    void enliven(Effect* effect);
    void enliven(Site* site);

    void expose(FunctionState& function);
    void propagate();

    const Module& module_;
    EffectGraph& graph_;
    std::unordered_map<const Expr*, FieldMask> nodeDemands_;
    std::vector<std::pair<Expr*, FieldMask>> pendingNodes_;
    std::vector<const Variable*> pendingVariables_;
    std::vector<FunctionState*> pendingExposures_;
};

FieldMask DemandAnalysis::demandAt(Expr* target) {
    switch (target->kind) {
    case ExprKind::Variable:
        if (target->variable->is(VariableFlag::Alias))
            return demandAt(target->variable->initializer);
        return isOwnMemory(*target->variable) ? graph_.variables[target->variable->id].demand : AllFields;
    case ExprKind::Member:
        return graph_.fields.narrow(demandAt(target->operand(0)), target->operand(0)->type, target->index);
    case ExprKind::Index:
        if (const FieldMask bit = elementBit(*target))
            return (demandAt(target->operand(0)) & bit) != 0 ? AllFields : 0;
        [[fallthrough]];
    case ExprKind::Swizzle: return demandAt(target->operand(0));
    case ExprKind::Sequence: return demandAt(target->operands().back());
    default: return AllFields;
    }
}

// Needs whatever decides which memory is meant, but not what the memory holds.
void DemandAnalysis::needPlace(Expr* target) {
    for (; target->isAccess(); target = target->operand(0)) {
        target->flags.add(ExprFlag::Live);
        if (target->is(ExprKind::Index))
            need(target->operand(1), AllFields);
    }
    if (target->is(ExprKind::Sequence)) {
        target->flags.add(ExprFlag::Live);
        needPlace(target->operands().back());
    } else if (!target->is(ExprKind::Variable) || !isOwnMemory(*target->variable)) {
        need(target, AllFields);
    } else {
        target->flags.add(ExprFlag::Live);
        if (target->variable->is(VariableFlag::Alias))
            demand(*target->variable, AllFields);
    }
}

void DemandAnalysis::demand(Variable& variable, FieldMask mask) {
    FieldMask& known = graph_.variables[variable.id].demand;
    if ((mask & ~known) == 0)
        return;
    known |= mask;
    variable.flags.add(VariableFlag::Live);
    pendingVariables_.push_back(&variable);
}

void DemandAnalysis::revisit(const Variable& variable) {
    const VariableState& state = graph_.variables[variable.id];
    if (variable.initializer && !variable.is(VariableFlag::Alias))
        need(variable.initializer, AllFields);
    for (const Type* type = variable.type; type->isArray(); type = type->element)
        if (type->sizeExpr)
            need(type->sizeExpr, AllFields);
    // Storing the only value that a variable ever has changes nothing.
    for (const Definition& definition : state.definitions)
        if (state.varies || !definition.target)
            check(definition);
    if (state.parameterOf)
        for (const Effect* caller : state.parameterOf->callers)
            if (caller->node->flags.has(ExprFlag::Live))
                passArguments(*caller->node);
}

void DemandAnalysis::check(const Definition& definition) {
    Expr& node = *definition.effect->node;
    if (node.is(ExprKind::Declare)) {
        if (node.variable->is(VariableFlag::Alias))
            needPlace(node.operand(0));
        else if (node.operandCount != 0)
            need(node.operand(0), graph_.variables[node.variable->id].demand & graph_.flow.readAfter(node));
        return enliven(definition.effect);
    }
    const FieldMask mask = demandAt(definition.target) & graph_.flow.readAfter(node);
    if (mask == 0)
        return;
    if (definition.parameter)
        demand(*definition.parameter, mask);
    else if (node.is(ExprKind::Assign))
        need(&node, mask);
    enliven(definition.effect);
    if (variableBehind(definition.target)->storage() != Storage::Local)
        expose(*definition.effect->site->function);
}

// A node can be needed with no fields: it runs, for its effects, and its value does not matter.
bool DemandAnalysis::isNews(Expr* node, FieldMask mask) {
    const bool wasLive = node->flags.has(ExprFlag::Live);
    const bool dependsOnMask = node->type->isAggregate() || node->hasEffects() || node->isAccess() ||
                               node->is(ExprKind::Variable) || node->is(ExprKind::Sequence);
    if (mask == 0 && !node->hasEffects())
        return false;
    node->flags.add(ExprFlag::Live);
    if (!dependsOnMask)
        return !wasLive;
    // Following a short path of accesses again is cheaper than remembering it.
    if (!node->hasEffects() && (node->isAccess() || node->is(ExprKind::Variable)))
        return true;
    const auto [known, isFirst] = nodeDemands_.try_emplace(node, 0);
    return (std::exchange(known->second, known->second | mask) & mask) != mask || isFirst;
}

void DemandAnalysis::visit(Expr* node, FieldMask mask) {
    if (mask != 0 && !node->type->isAggregate())
        mask = AllFields;
    if (!node->isConstant() && isNews(node, mask))
        passDemandOn(node, mask);
}

void DemandAnalysis::passDemandOn(Expr* node, FieldMask mask) {
    switch (node->kind) {
    case ExprKind::Variable:
        if (node->variable->is(VariableFlag::Alias))
            need(node->variable->initializer, mask);
        return demand(*node->variable, mask);
    case ExprKind::Member:
        return need(node->operand(0), graph_.fields.widen(mask, node->operand(0)->type, node->index));
    case ExprKind::Index:
        need(node->operand(0), mask != 0 && elementBit(*node) != 0 ? elementBit(*node) : mask);
        return need(node->operand(1), AllFields);
    case ExprKind::Sequence: return node->operandCount != 0 ? need(node->operands().back(), mask) : void();
    case ExprKind::Declare: return;
    case ExprKind::Call: return visitCall(node, mask);
    case ExprKind::Assign:
        needPlace(node->operand(0));
        mask |= demandAt(node->operand(0)) & graph_.flow.readAfter(*node);
        if (node->op != Op::None)
            need(node->operand(0), mask = AllFields);
        return need(node->operand(1), mask);
    case ExprKind::Conditional:
        need(node->operand(0), AllFields);
        for (size_t arm = 1; arm <= 2; ++arm)
            if (!node->operand(0)->isConstant() || node->operand(0)->constant->asBool() == (arm == 1))
                need(node->operand(arm), mask);
        return;
    case ExprKind::Construct:
        for (uint32_t i = 0; i < node->operandCount; ++i)
            need(node->operand(i), node->type->isStruct()         ? graph_.fields.narrow(mask, node->type, i)
                                   : hasBitPerElement(node->type) ? mask >> i & 1
                                                                  : mask);
        return;
    default:
        if (node->op == Op::Comma)
            return need(node->operand(1), mask);
        if (node->is(ExprKind::FunctionRef))
            return;
        for (Expr* operand : node->operands())
            need(operand, AllFields);
    }
}

void DemandAnalysis::visitCall(Expr* node, FieldMask mask) {
    Function& callee = *node->function->canonical();
    if (!callee.body) {
        for (Variable* parameter : callee.parameters)
            parameter->flags.add(VariableFlag::Live);
        for (Expr* argument : node->operands())
            need(argument, AllFields);
        callee.isResultLive = true;
        return;
    }
    passArguments(*node);
    needResult(graph_.functions[callee.id], mask);
}

void DemandAnalysis::needResult(FunctionState& state, FieldMask mask) {
    if (!std::exchange(state.function->isLive, true))
        for (Site* site : state.returns)
            enliven(site);
    if ((mask & ~state.result) == 0)
        return;
    state.result |= mask;
    state.function->isResultLive = true;
    for (const Site* site : state.returns)
        if (Expr* value = site->statement->as<ReturnStmt>().value)
            need(value, state.result);
}

void DemandAnalysis::passArguments(const Expr& call) {
    for (uint32_t i = 0; i < call.operandCount; ++i) {
        const Variable& parameter = *call.function->canonical()->parameters[i];
        const FieldMask mask = graph_.variables[parameter.id].demand;
        const bool isOutput = parameter.qualifiers.has(Qualifier::Out);
        if (mask != 0 && isOutput)
            needPlace(call.operand(i));
        if (mask != 0 &&
            (!isOutput || parameter.qualifiers.flags.hasAny({Qualifier::In, Qualifier::ByReference})))
            need(call.operand(i), mask & graph_.flow.readOnEntry(parameter));
    }
}

void DemandAnalysis::enliven(Effect* effect) {
    enliven(effect->site);
    for (; effect && !std::exchange(effect->isLive, true); effect = effect->parent)
        need(effect->node, 0);
}

void DemandAnalysis::enliven(Site* site) {
    for (; site && !std::exchange(site->statement->isLive, true); site = site->parent) {
        const StmtKind kind = site->statement->kind;
        if (kind != StmtKind::If && kind != StmtKind::Loop && kind != StmtKind::Switch)
            continue;
        if (Expr* condition = partsOf(*site->statement).exprs[0])
            need(condition, AllFields);
        for (Site* jump : site->jumps)
            enliven(jump);
    }
}

// The function does something that matters outside it, so every call of it must happen.
void DemandAnalysis::expose(FunctionState& function) {
    if (!std::exchange(function.hasLiveEffects, true))
        pendingExposures_.push_back(&function);
}

void DemandAnalysis::propagate() {
    const auto pop = [](auto& pending) {
        auto last = pending.back();
        pending.pop_back();
        return last;
    };
    for (;;) {
        if (!pendingNodes_.empty()) {
            const auto [node, mask] = pop(pendingNodes_);
            visit(node, mask);
        } else if (!pendingVariables_.empty()) {
            revisit(*pop(pendingVariables_));
        } else if (!pendingExposures_.empty()) {
            for (Effect* caller : pop(pendingExposures_)->callers) {
                enliven(caller);
                expose(*caller->site->function);
            }
        } else {
            return;
        }
    }
}

void DemandAnalysis::run(std::span<Function* const> roots) {
    for (Function* root : roots) {
        needResult(graph_.functions[root->id], AllFields);
        for (Variable* parameter : root->parameters)
            demand(*parameter, AllFields);
    }
    for (const EntryPoint& entry : module_.entryPoints)
        for (const ExecutionMode& mode : entry.modes)
            for (Expr* operand : mode.operands)
                need(operand, AllFields);
    for (Variable* parameter : graph_.exposedParameters)
        demand(*parameter, AllFields);
    for (Effect* effect : graph_.sideEffects) {

        enliven(effect);
        expose(*effect->site->function);
    }
    for (Site* site : graph_.terminators) {
        enliven(site);
        expose(*site->function);
    }
    propagate();
}

} // namespace

void markDemanded(Context& context, Module& module, const Runnable& code) {
    EffectGraph graph(context, module, code);
    DemandAnalysis(module, graph).run(code.roots);
}

} // namespace shale::core
