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
    explicit PrecisePropagation(const Context& context) : sources_(context.variableCount) {}

    void collect(Stmt* body, bool returnsPrecise) {
        walker_.forEachStatement(body, [&](const Stmt& statement, const StmtParts& parts) {
            if (statement.kind == StmtKind::Return && returnsPrecise && parts.exprs[0])
                pending_.push_back(parts.exprs[0]);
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
                    for (Expr* earlier : std::exchange(sources_[node.variable->canonical()->id], {}))
                        pending_.push_back(earlier);
                return true;
            });
        }
    }

private:
    bool collectNode(Expr& node) {
        if (node.is(ExprKind::Declare)) {
            addSource(node, node.variable, node.variable->qualifiers.has(Qualifier::Precise));
        } else if (node.is(ExprKind::Assign)) {
            // The target's own name must not make the rest of its variable precise, unless it is read too.
            Expr* target = node.operand(0);
            addSource(node.op == Op::None ? *node.operand(1) : node, rootVariable(target),
                      isDeclaredPrecise(target));
        } else if (node.is(ExprKind::Call)) {
            for (uint32_t i = 0; i < node.operandCount && i < node.function->parameters.size(); ++i)
                if (node.function->parameters[i]->qualifiers.has(Qualifier::Out))
                    addSource(node, rootVariable(node.operand(i)), isDeclaredPrecise(node.operand(i)));
        }
        return node.hasEffects();
    }

    void addSource(Expr& source, Variable* target, bool isPrecise) {
        if (isPrecise)
            pending_.push_back(&source);
        else if (target)
            sources_[target->canonical()->id].push(arena_, &source);
    }

    Arena arena_;
    TreeWalker walker_;
    std::vector<ArenaVector<Expr*>> sources_; // What is assigned to each variable, by its id.
    std::vector<Expr*> pending_;
};

} // namespace

void propagatePrecise(Context& context, Module& module) {
    if (!module.mentionsPrecise)
        return;
    PrecisePropagation propagation(context);
    propagation.collect(module.initializers.first, false);
    for (const Function* function : module.functions)
        propagation.collect(function->body, function->returnQualifiers.has(Qualifier::Precise));
    propagation.propagate();
}

} // namespace shale::core
