// GLSL 4.60, section 4.9: 'precise' reaches back through every assignment that the value came by.
// Variables count as wholes, which can only make more operations exact.
#include "glslang/Link/Precise.h"

#include "glslang/AST/Context.h"
#include "glslang/AST/Module.h"
#include "glslang/AST/Walk.h"

#include <utility>

namespace shale::core {
namespace {

bool isDeclaredPrecise(const Expr* target) {
    for (; target->isAccess(); target = target->operand(0))
        if (target->is(ExprKind::Member) &&
            target->operand(0)->type->record->members[target->index].qualifiers.has(Qualifier::Precise))
            return true;
    return target->is(ExprKind::Variable) && target->variable->qualifiers.has(Qualifier::Precise);
}

class PrecisePropagation {
public:
    PrecisePropagation(const Context& context, const Module& module)
        : crossesCalls_(module.preciseCrossesCalls), sources_(context.variableCount),
          results_(context.functionCount) {}

    // `function` is null for the initializers of globals.
    void collect(Stmt* body, const Function* function) {
        walker_.forEachStatement(body, [&](const Stmt& statement, const StmtParts& parts) {
            if (statement.kind == StmtKind::Return && parts.exprs[0]) {
                if (function->returnQualifiers.has(Qualifier::Precise))
                    pending_.push_back(parts.exprs[0]);
                else if (crossesCalls_)
                    results_[function->id].push(arena_, parts.exprs[0]);
            }
            for (Expr* expr : parts.exprs)
                walker_.forEachNode(expr, [this](Expr& node) { return collectNode(node); });
        });
    }

    void propagate() {
        while (!pending_.empty()) {
            Expr* source = pending_.back();
            pending_.pop_back();
            walker_.forEachNode(source, [this](Expr& node) {
                if (node.flags.has(ExprFlag::Precise) || node.isConstantOrSpecializable())
                    return false;
                node.flags.add(ExprFlag::Precise);
                if (node.is(ExprKind::Variable))
                    reach(sources_[node.variable->canonical()->id]);
                else if (node.is(ExprKind::Call) && crossesCalls_)
                    reachCallee(*node.function->canonical());
                return true;
            });
        }
    }

private:
    void reach(ArenaVector<Expr*>& sources) {
        for (Expr* source : std::exchange(sources, {}))
            pending_.push_back(source);
    }

    // The callee has one body, so it becomes precise for every caller.
    void reachCallee(const Function& function) {
        reach(results_[function.id]);
        for (const Variable* parameter : function.parameters)
            if (isWrittenBack(*parameter))
                reach(sources_[parameter->id]);
    }

    bool isWrittenBack(const Variable& parameter) const {
        return parameter.qualifiers.has(Qualifier::Out) ||
               (crossesCalls_ && parameter.qualifiers.has(Qualifier::ByReference) &&
                parameter.is(VariableFlag::Written));
    }

    void collectCall(Expr& call) {
        const Function& function = *call.function->canonical();
        for (uint32_t i = 0; i < call.operandCount && i < function.parameters.size(); ++i) {
            Variable* parameter = function.parameters[i];
            Expr* target = call.operand(i);
            while (target->is(ExprKind::Sequence) && target->operandCount != 0)
                target = target->operands().back();
            if (isWrittenBack(*parameter))
                addSource(call, rootVariable(target), isDeclaredPrecise(target));
            if (crossesCalls_)
                addSource(*call.operand(i), parameter, parameter->qualifiers.has(Qualifier::Precise));
        }
    }

    bool collectNode(Expr& node) {
        if (node.is(ExprKind::Declare)) {
            addSource(node, node.variable, node.variable->qualifiers.has(Qualifier::Precise));
        } else if (node.is(ExprKind::Assign)) {
            // The target's own name must not make the rest of its variable precise, unless it is read too.
            Expr* target = node.operand(0);
            addSource(node.op == Op::None ? *node.operand(1) : node, rootVariable(target),
                      isDeclaredPrecise(target));
        } else if (node.is(ExprKind::Call)) {
            collectCall(node);
        } else if (node.is(ExprKind::Construct) && node.type->isStruct()) {
            for (uint32_t i = 0; i < node.operandCount; ++i)
                addSource(*node.operand(i), nullptr,
                          node.type->record->members[i].qualifiers.has(Qualifier::Precise));
        }
        return node.hasEffects() || node.type->holds.has(Holds::Struct);
    }

    void addSource(Expr& source, Variable* target, bool isPrecise) {
        if (isPrecise)
            pending_.push_back(&source);
        else if (target)
            sources_[target->canonical()->id].push(arena_, &source);
    }

    bool crossesCalls_;
    Arena arena_;
    TreeWalker walker_;
    std::vector<ArenaVector<Expr*>> sources_; // What is assigned to each variable, by its id.
    std::vector<ArenaVector<Expr*>> results_; // What each function returns.
    std::vector<Expr*> pending_;
};

} // namespace

void propagatePrecise(Context& context, Module& module) {
    if (!module.mentionsPrecise)
        return;
    PrecisePropagation propagation(context, module);
    propagation.collect(module.initializers.first, nullptr);
    for (const Function* function : module.functions)
        propagation.collect(function->body, function);
    propagation.propagate();
}

} // namespace shale::core
