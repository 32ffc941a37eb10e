// Constant propagation through variables that are never assigned and parameters that always get one value.
// Only conditions, and operations that ignore an operand, are rewritten: all else is the driver's to fold.
#include "hlsl/Stage/FixedChoices.h"

#include "glslang/AST/Instruction.h"
#include "glslang/AST/Walk.h"
#include "glslang/Sema/Fold.h"

namespace shale::core::hlsl {

namespace {

// Larger values decide no branch, and would only fill the table of constants.
constexpr uint64_t LargestValue = 256;

void becomeConstant(Expr& node, const Constant* value) {
    node = Expr{.kind = ExprKind::Constant, .precision = node.precision, .loc = node.loc, .type = node.type};
    node.constant = value;
}

bool isPure(const Expr& node) {
    switch (node.kind) {
    case ExprKind::Member:
    case ExprKind::Index:
    case ExprKind::Swizzle:
    case ExprKind::Unary:
    case ExprKind::Binary:
    case ExprKind::Construct: return true;
    case ExprKind::Instruction: return !node.instruction->traits.has(InstructionTrait::HasEffects);
    default: return false;
    }
}

// The constant of a function that does nothing but return it.
const Constant* resultOf(const Expr& call) {
    const BlockStmt* body = call.function->canonical()->body;
    if (!body || !body->first || body->first->kind != StmtKind::Return ||
        std::ranges::any_of(call.operands(), &Expr::hasEffects))
        return nullptr;
    const Expr* result = body->first->as<ReturnStmt>().value;
    return result && result->isConstant() ? result->constant : nullptr;
}

// Leaves a switch with one label, the default, where its selector leads.
void keepOnlyCase(SwitchStmt& choice) {
    CaseStmt* chosen = nullptr;
    for (Stmt* item = choice.first; item; item = item->next) {
        CaseStmt* label = item->kind == StmtKind::Case ? &item->as<CaseStmt>() : nullptr;
        if (label && (label->value == choice.selector->constant || (!label->value && !chosen)))
            chosen = label;
    }
    choice.first = chosen;
    if (chosen)
        chosen->value = nullptr;
    for (Stmt* item = chosen; item; item = item->next)
        while (item->next && item->next->kind == StmtKind::Case)
            item->next = item->next->next;
}

class Propagation {
public:
    explicit Propagation(Checker& checker)
        : checker_(checker), values_(checker.context.variableCount),
          functions_(checker.context.functionCount) {}

    void run();

private:
    struct FunctionState {
        bool isListed = false;
        bool isCalled = false;
    };

    std::vector<Function*> listCalleesFirst(std::span<Function* const> roots);
    void settleStatements(Stmt* first);
    void settle(Stmt& statement, StmtParts& parts);
    void settleLoop(LoopStmt& loop, StmtParts& parts);
    void settleCondition(Expr*& condition);
    const Constant* evaluate(Expr* root);
    const Constant* evaluateNode(Expr& node, Constants operands);
    const Constant* decideByOneOperand(Expr& node, Constants operands);
    void noteCall(const Expr& call, Constants arguments);
    const Constant* valueOnEntry(const Expr& expr, const Variable& counter, unsigned depth);

    Checker& checker_;
    TreeWalker walker_;
    std::vector<const Constant*> values_; // What each variable starts as, by id.
    std::vector<FunctionState> functions_;
    const Stmt* previous_ = nullptr;
    std::vector<std::pair<Expr*, uint32_t>> path_;
    std::vector<const Constant*> operands_;
};

std::vector<Function*> Propagation::listCalleesFirst(std::span<Function* const> roots) {
    std::vector<Function*> order;
    std::vector<std::pair<Function*, bool>> pending; // With whether its callees are done.
    const auto addCallees = [&](Stmt* first) {
        walker_.forEachStatement(first, [&](const Stmt&, const StmtParts& parts) {
            for (Expr* expr : parts.exprs)
                walker_.forEachNode(expr, [&](const Expr& node) {
                    if (node.is(ExprKind::Call))
                        pending.emplace_back(node.function->canonical(), false);
                    return node.hasEffects();
                });
        });
    };
    addCallees(checker_.module.initializers.first);
    for (Function* root : roots)
        pending.emplace_back(root, false);
    while (!pending.empty()) {
        const auto [function, isDone] = pending.back();
        pending.pop_back();
        if (isDone) {
            order.push_back(function);
        } else if (!std::exchange(functions_[function->id].isListed, true)) {
            pending.emplace_back(function, true);
            addCallees(function->body);
        }
    }
    return order;
}

void Propagation::run() {
    const Module& module = checker_.module;
    for (const Variable* global : module.globals)
        if (global->storage() == Storage::Private && global->initializer)
            values_[global->id] = global->initializer->constant;
    std::vector<Function*> roots;
    for (Function* function : module.functions)
        if (function->isExported || checker_.options.compilesOnly)
            roots.push_back(function);
    for (const EntryPoint& entry : module.entryPoints)
        if (entry.function)
            roots.push_back(entry.function);
    for (const Function* root : roots)
        functions_[root->id].isCalled = true;

    const std::vector<Function*> order = listCalleesFirst(roots);
    settleStatements(module.initializers.first);
    for (size_t i = order.size(); i-- > 0;)
        if (functions_[order[i]->id].isCalled)
            settleStatements(order[i]->body);
}

void Propagation::settleStatements(Stmt* first) {
    walker_.forEachStatement(first, [this](Stmt& statement, StmtParts& parts) {
        settle(statement, parts);
        previous_ = &statement;
    });
}

void Propagation::settle(Stmt& statement, StmtParts& parts) {
    if (statement.kind == StmtKind::If) {
        Expr*& condition = statement.as<IfStmt>().condition;
        settleCondition(condition);
        if (condition->isConstant())
            parts.branches[condition->constant->asBool() ? 1 : 0] = nullptr;
    } else if (statement.kind == StmtKind::Switch) {
        auto& choice = statement.as<SwitchStmt>();
        settleCondition(choice.selector);
        if (choice.selector->isConstant())
            keepOnlyCase(choice);
        parts.chain = choice.first;
    } else if (statement.kind == StmtKind::Loop) {
        settleLoop(statement.as<LoopStmt>(), parts);
    } else {
        evaluate(parts.exprs[0]);
    }
}

// A loop that fails its first test, as 'for (int i = 0; i < 0; ++i)' does, is emptied.
void Propagation::settleLoop(LoopStmt& loop, StmtParts& parts) {
    if (loop.condition)
        settleCondition(loop.condition);
    const Expr* before = previous_ && previous_->next == &loop && previous_->kind == StmtKind::Expression
                             ? previous_->as<ExpressionStmt>().expr
                             : nullptr;
    if (loop.condition && loop.testsFirst) {
        const Constant* first = loop.condition->isConstant() ? loop.condition->constant
                                : before && before->is(ExprKind::Declare)
                                    ? valueOnEntry(*loop.condition, *before->variable, 0)
                                    : nullptr;
        if (first && !first->asBool()) {
            loop.condition = checker_.sema.makeBool(loop.loc, false);
            loop.step = nullptr;
            loop.body = parts.branches[0] = nullptr;
        }
    }
    evaluate(loop.step);
}

// The value of a short test while `counter` still has its initial value.
const Constant* Propagation::valueOnEntry(const Expr& expr, const Variable& counter, unsigned depth) {
    constexpr unsigned Deepest = 3;
    if (expr.isConstant())
        return expr.constant;
    if (expr.is(ExprKind::Variable))
        return expr.variable == &counter || !expr.variable->is(VariableFlag::Written)
                   ? values_[expr.variable->id]
                   : nullptr;
    if (depth == Deepest || (!expr.is(ExprKind::Unary) && !expr.is(ExprKind::Binary)))
        return nullptr;
    std::array<const Constant*, 2> operands{};
    for (uint32_t i = 0; i < expr.operandCount; ++i) {
        operands[i] = valueOnEntry(*expr.operand(i), counter, depth + 1);
        if (!operands[i])
            return nullptr;
    }
    return fold(checker_.context.constants, expr, Constants(operands).first(expr.operandCount));
}

void Propagation::settleCondition(Expr*& condition) {
    if (const Constant* value = evaluate(condition); value && !condition->isConstant())
        condition = checker_.sema.makeConstant(condition->loc, value);
}

// Null unless the value is known and evaluating it does nothing else.
const Constant* Propagation::evaluate(Expr* root) {
    if (!root)
        return nullptr;
    for (path_.emplace_back(root, 0); !path_.empty();) {
        const auto [node, next] = path_.back();
        const bool isSpecializable = node->flags.has(ExprFlag::Specializable);
        if (next < node->operandCount && !isSpecializable) {
            ++path_.back().second;
            path_.emplace_back(node->operand(next), 0);
            continue;
        }
        path_.pop_back();
        const Constant* value =
            isSpecializable ? nullptr : evaluateNode(*node, Constants(operands_).last(next));
        operands_.resize(operands_.size() - next);
        operands_.push_back(value);
    }
    const Constant* value = operands_.back();
    operands_.clear();
    return value;
}

const Constant* Propagation::evaluateNode(Expr& node, Constants operands) {
    switch (node.kind) {
    case ExprKind::Constant: return node.constant;
    case ExprKind::Variable:
        return node.variable->is(VariableFlag::Written) ? nullptr : values_[node.variable->id];
    case ExprKind::Declare:
        if (!operands.empty() && !node.variable->is(VariableFlag::Alias))
            values_[node.variable->id] = operands[0];
        return nullptr;
    case ExprKind::Call: noteCall(node, operands); return resultOf(node);
    case ExprKind::Conditional:
    case ExprKind::Select: {
        if (!operands[0] || !operands[0]->type->isScalar())
            return nullptr;
        const size_t chosen = operands[0]->asBool() ? 1 : 2;
        if (node.is(ExprKind::Select) && node.operand(3 - chosen)->hasEffects())
            return nullptr;
        becomeConstant(*node.operand(0), operands[0]);
        node.kind = ExprKind::Conditional;
        return operands[chosen];
    }
    default: break;
    }
    if (std::ranges::find(operands, nullptr) != operands.end())
        return node.is(ExprKind::Binary) ? decideByOneOperand(node, operands) : nullptr;
    const bool isOutOfRange =
        node.is(ExprKind::Index) && operands[1]->components()[0] >= operands[0]->type->partCount();
    return isPure(node) && !isOutOfRange && node.type->scalarCount <= LargestValue
               ? fold(checker_.context.constants, node, operands)
               : nullptr;
}

// As in 'false && x' and 'x * 0'. HLSL lets a product ignore infinities and NaNs, unless it is precise.
const Constant* Propagation::decideByOneOperand(Expr& node, Constants operands) {
    const Constant* known = operands[0] ? operands[0] : operands[1];
    const bool skipsOther = operands[0] && (node.op == Op::LogicalAnd || node.op == Op::LogicalOr);
    if (!known || !node.type->isPrimitive() ||
        (!skipsOther && node.operand(operands[0] ? 1 : 0)->hasEffects()))
        return nullptr;
    const bool isProduct =
        node.op == Op::Multiply && (!isFloat(node.type->scalar) || !checker_.module.mentionsPrecise);
    const bool isZero = known->isZero && (isProduct || node.op == Op::BitAnd || node.op == Op::LogicalAnd);
    const bool isTrue = known->type->isScalarOf(Scalar::Bool) && known->asBool() &&
                        (node.op == Op::BitOr || node.op == Op::LogicalOr);
    if (!isZero && !isTrue)
        return nullptr;
    becomeConstant(node, checker_.context.constants.filled(node.type, isTrue ? 1 : 0));
    return node.constant;
}

void Propagation::noteCall(const Expr& call, Constants arguments) {
    const Function& callee = *call.function->canonical();
    const bool isFirst = !std::exchange(functions_[callee.id].isCalled, true);
    for (size_t i = 0; i < arguments.size(); ++i) {
        const Constant*& value = values_[callee.parameters[i]->id];
        value = isFirst || value == arguments[i] ? arguments[i] : nullptr;
    }
}

} // namespace

void settleFixedChoices(Checker& checker) {
    Propagation(checker).run();
}

} // namespace shale::core::hlsl
