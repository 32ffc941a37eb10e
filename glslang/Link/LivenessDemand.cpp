// Demand flows backwards: from outputs and side effects to the values, variables, parameters and branches that
// they depend on. A variable's demand only grows, by at most 64 steps, so the whole is linear.
#include "glslang/Link/LivenessDemand.h"

#include "glslang/AST/Context.h"
#include "glslang/AST/Instruction.h"
#include "glslang/AST/Module.h"
#include "glslang/AST/Walk.h"
#include "glslang/Link/LivenessFields.h"
#include "glslang/Link/LivenessStores.h"

#include <unordered_map>
#include <utility>

namespace shale::core {
namespace {

struct FunctionState;

// A statement, and what it stands in.
struct Site {
    Stmt* statement = nullptr;
    Site* parent = nullptr;
    FunctionState* function = nullptr;
    ArenaVector<Site*> jumps; // That leave this loop or switch.
};

// A node that has side effects or holds one that has.
struct Effect {
    Expr* node = nullptr;
    Effect* parent = nullptr;
    Site* site = nullptr;
    bool isLive = false;
};

// An effect that writes `target`. For a call, `parameter` is the way in which it does.
struct Definition {
    Effect* effect;
    Expr* target;
    Variable* parameter;
};

struct FunctionState {
    Function* function = nullptr;
    ArenaVector<Effect*> callers;
    ArenaVector<Site*> returns;
    FieldMask result = 0;
    bool hasLiveEffects = false;
};

struct VariableState {
    FieldMask demand = 0;
    ArenaVector<Definition> definitions;
    FunctionState* parameterOf = nullptr;
};

bool isOwnMemory(const Variable& variable) {
    return variable.storage() <= Storage::SpecConstant && !variable.qualifiers.has(Qualifier::ByReference);
}

// The variable that a target is part of. Null for a buffer or texel.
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

class DemandAnalysis {
public:
    DemandAnalysis(Context& context, Module& module)
        : module_(module), variables_(context.variableCount), functions_(context.functionCount) {}

    void run(std::span<Function* const> roots);

private:
    // Collecting effects
    FunctionState& reach(Function& function);
    bool collectChain(Stmt* first, Site* parent, FunctionState& function);
    bool collect(Stmt* statement, Site* parent, FunctionState& function);
    void collectJump(Site* site);
    void collectEffects(Expr* root, Site* site);
    void classify(Effect* effect);
    void define(Effect* effect, Expr* target, Variable* parameter = nullptr);

    // Leaving out stores of values that nothing has set
    bool storesNothing(const Expr& node);
    bool mayBeSet(Expr* value, FieldMask mask, uint32_t& budget);
    bool mayBeSet(const Variable& variable, FieldMask mask, uint32_t& budget);
    FieldMask maskAt(const Expr* target, FieldMask whole);

    // Propagating demand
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

    Module& module_;
    Arena arena_;
    FieldNumbering fields_;
    OverwrittenStores overwritten_;
    std::vector<VariableState> variables_;
    std::vector<FunctionState> functions_;
    std::vector<FunctionState*> reached_;
    std::vector<Effect*> sideEffects_;
    std::vector<Site*> terminators_;
    std::unordered_map<const Expr*, FieldMask> nodeDemands_;
    std::vector<std::pair<Expr*, FieldMask>> pendingNodes_;
    std::vector<const Variable*> pendingVariables_;
    std::vector<FunctionState*> pendingExposures_;
};

FunctionState& DemandAnalysis::reach(Function& function) {
    FunctionState& state = functions_[function.id];
    if (!std::exchange(state.function, &function)) {
        reached_.push_back(&state);
        for (const Variable* parameter : function.parameters)
            variables_[parameter->id].parameterOf = &state;
    }
    return state;
}

// Both return whether control can pass on to the next statement.
bool DemandAnalysis::collectChain(Stmt* first, Site* parent, FunctionState& function) {
    overwritten_.find(first);
    bool isReachable = true;
    for (; first; first = first->next) {
        if (first->kind == StmtKind::Case)
            isReachable = true;
        else if (isReachable)
            isReachable = collect(first, parent, function);
    }
    return isReachable;
}

bool DemandAnalysis::collect(Stmt* statement, Site* parent, FunctionState& function) {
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
            // Whether 'discard' ends the invocation depends on the target.
            return passesOn || statement->kind == StmtKind::Demote || statement->kind == StmtKind::Discard;
        } else {
            collectChain(parts.chain, site, function);
            collect(parts.branches[0], site, function);
            break;
        }
    }
    return true;
}

void DemandAnalysis::collectJump(Site* site) {
    const StmtKind kind = site->statement->kind;
    if (kind == StmtKind::Return)
        return site->function->returns.push(arena_, site);
    if (kind != StmtKind::Break && kind != StmtKind::Continue)
        return terminators_.push_back(site);
    Site* target = site->parent;
    while (target && target->statement->kind != StmtKind::Loop && (kind != StmtKind::Break || target->statement->kind != StmtKind::Switch))
        target = target->parent;
    if (target)
        target->jumps.push(arena_, site);
}

void DemandAnalysis::collectEffects(Expr* root, Site* site) {
    if (!root || !root->hasEffects())
        return;
    std::vector<Effect*> pending{arena_.make<Effect>(root, nullptr, site)};
    while (!pending.empty()) {
        Effect* effect = pending.back();
        pending.pop_back();
        classify(effect);
        const Expr& node = *effect->node;
        const bool isDecided = node.is(ExprKind::Conditional) && node.operand(0)->isConstant();
        for (Expr* operand : isDecided ? node.operands().subspan(node.operand(0)->constant->asBool() ? 1 : 2, 1) : node.operands())
            if (operand->hasEffects())
                pending.push_back(arena_.make<Effect>(operand, effect, site));
    }
}

void DemandAnalysis::define(Effect* effect, Expr* target, Variable* parameter) {
    const Variable* variable = variableBehind(target);
    if (variable && isOwnMemory(*variable))
        return variables_[variable->id].definitions.push(arena_, {effect, target, parameter});
    sideEffects_.push_back(effect);
    if (parameter)
        demand(*parameter, AllFields);
}

void DemandAnalysis::classify(Effect* effect) {
    Expr& node = *effect->node;
    switch (node.kind) {
    case ExprKind::Declare: return variables_[node.variable->id].definitions.push(arena_, {effect, nullptr, nullptr});
    case ExprKind::Assign:
        if (!overwritten_.contains(&node))
            define(effect, node.operand(0));
        return;
    case ExprKind::Texture:
        if (Expr* residency = node.operand(TextureOperand::Residency))
            define(effect, residency);
        return;
    case ExprKind::Instruction:
        if (node.instruction->writtenArguments == 0 && node.instruction->traits.has(InstructionTrait::HasEffects))
            sideEffects_.push_back(effect);
        for (uint32_t i = 0; i < node.operandCount; ++i)
            if (node.instruction->writes(i))
                define(effect, node.operand(i));
        return;
    case ExprKind::Call: {
        Function& callee = *node.function->canonical();
        if (!callee.body)
            return sideEffects_.push_back(effect);
        reach(callee).callers.push(arena_, effect);
        for (uint32_t i = 0; i < node.operandCount; ++i)
            if (callee.parameters[i]->qualifiers.has(Qualifier::Out))
                define(effect, node.operand(i), callee.parameters[i]);
        return;
    }
    default: return;
    }
}

// An output that the shader never sets is not written, and so is no part of the interface. The search is short, and
// assumes the worst when it runs out.
bool DemandAnalysis::storesNothing(const Expr& node) {
    uint32_t budget = 128;
    return node.is(ExprKind::Assign) && node.op == Op::None && !mayBeSet(node.operand(1), AllFields, budget);
}

bool DemandAnalysis::mayBeSet(Expr* value, FieldMask mask, uint32_t& budget) {
    if (mask == 0 || budget == 0)
        return mask != 0;
    --budget;
    if (!value->type->holds.has(Holds::Struct))
        mask = AllFields;
    switch (value->kind) {
    case ExprKind::Variable: return mayBeSet(*value->variable, mask, budget);
    case ExprKind::Member: return mayBeSet(value->operand(0), fields_.widen(mask, value->operand(0)->type, value->index), budget);
    case ExprKind::Index:
    case ExprKind::Swizzle: return mayBeSet(value->operand(0), mask, budget);
    case ExprKind::Unary: return (value->op != Op::Convert && value->op != Op::Bitcast) || mayBeSet(value->operand(0), mask, budget);
    case ExprKind::Call:
        return !value->function->canonical()->body ||
               std::ranges::any_of(functions_[value->function->canonical()->id].returns, [&](const Site* site) {
                   Expr* result = site->statement->as<ReturnStmt>().value;
                   return result && mayBeSet(result, mask, budget);
               });
    default: return true;
    }
}

bool DemandAnalysis::mayBeSet(const Variable& variable, FieldMask mask, uint32_t& budget) {
    const VariableState& state = variables_[variable.id];
    if (variable.storage() != Storage::Local || !isOwnMemory(variable) || variable.is(VariableFlag::Alias) ||
        state.definitions.size() >= budget)
        return true;
    budget -= state.definitions.size();
    for (const auto& [effect, target, parameter] : state.definitions) {
        const Expr& node = *effect->node;
        const FieldMask part = target ? maskAt(target, mask) : mask;
        if (parameter ? part != 0 && mayBeSet(*parameter, part, budget)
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
    return state.parameterOf->callers.empty() || std::ranges::any_of(state.parameterOf->callers, [&](const Effect* caller) {
               return mayBeSet(caller->node->operand(position), mask, budget);
           });
}

// The part of a variable's mask that lies in `target`.
FieldMask DemandAnalysis::maskAt(const Expr* target, FieldMask whole) {
    if (!target->isAccess())
        return target->is(ExprKind::Variable) && !target->variable->is(VariableFlag::Alias) ? whole : AllFields;
    const FieldMask outer = maskAt(target->operand(0), whole);
    return target->is(ExprKind::Member) ? fields_.narrow(outer, target->operand(0)->type, target->index) : outer;
}

FieldMask DemandAnalysis::demandAt(Expr* target) {
    switch (target->kind) {
    case ExprKind::Variable:
        if (target->variable->is(VariableFlag::Alias))
            return demandAt(target->variable->initializer);
        return isOwnMemory(*target->variable) ? variables_[target->variable->id].demand : AllFields;
    case ExprKind::Member: return fields_.narrow(demandAt(target->operand(0)), target->operand(0)->type, target->index);
    case ExprKind::Index:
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
    FieldMask& known = variables_[variable.id].demand;
    if ((mask & ~known) == 0)
        return;
    known |= mask;
    variable.flags.add(VariableFlag::Live);
    pendingVariables_.push_back(&variable);
}

void DemandAnalysis::revisit(const Variable& variable) {
    const VariableState& state = variables_[variable.id];
    if (variable.initializer && !variable.is(VariableFlag::Alias))
        need(variable.initializer, AllFields);
    for (const Type* type = variable.type; type->isArray(); type = type->element)
        if (type->sizeExpr)
            need(type->sizeExpr, AllFields);
    for (const Definition& definition : state.definitions)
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
            need(node.operand(0), variables_[node.variable->id].demand);
        return enliven(definition.effect);
    }
    const FieldMask mask = demandAt(definition.target);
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
    const bool dependsOnMask = node->type->holds.has(Holds::Struct) || node->hasEffects() || node->isAccess() ||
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
    if (mask != 0 && !node->type->holds.has(Holds::Struct))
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
        return need(node->operand(0), fields_.widen(mask, node->operand(0)->type, node->index));
    case ExprKind::Index: need(node->operand(0), mask); return need(node->operand(1), AllFields);
    case ExprKind::Sequence: return node->operandCount != 0 ? need(node->operands().back(), mask) : void();
    case ExprKind::Declare: return;
    case ExprKind::Call: return visitCall(node, mask);
    case ExprKind::Assign:
        needPlace(node->operand(0));
        mask |= demandAt(node->operand(0));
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
            need(node->operand(i), node->type->isStruct() ? fields_.narrow(mask, node->type, i) : mask);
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
    needResult(functions_[callee.id], mask);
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
        const FieldMask mask = variables_[parameter.id].demand;
        const bool isOutput = parameter.qualifiers.has(Qualifier::Out);
        if (mask != 0 && isOutput)
            needPlace(call.operand(i));
        if (mask != 0 && (!isOutput || parameter.qualifiers.flags.hasAny({Qualifier::In, Qualifier::ByReference})))
            need(call.operand(i), mask);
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
    FunctionState initializers;
    collectChain(module_.initializers.first, nullptr, initializers);
    for (Function* root : roots)
        reach(*root);
    for (size_t i = 0; i < reached_.size(); ++i)
        collect(reached_[i]->function->body, nullptr, *reached_[i]);

    for (Function* root : roots) {
        needResult(functions_[root->id], AllFields);
        for (Variable* parameter : root->parameters)
            demand(*parameter, AllFields);
    }
    for (const EntryPoint& entry : module_.entryPoints)
        for (const ExecutionMode& mode : entry.modes)
            for (Expr* operand : mode.operands)
                need(operand, AllFields);
    for (Effect* effect : sideEffects_) {
        if (storesNothing(*effect->node))
            continue;
        enliven(effect);
        expose(*effect->site->function);
    }
    for (Site* site : terminators_) {
        enliven(site);
        expose(*site->function);
    }
    propagate();
}

} // namespace

void markDemanded(Context& context, Module& module, std::span<Function* const> roots) {
    DemandAnalysis(context, module).run(roots);
}

} // namespace shale::core
