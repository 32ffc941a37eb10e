// Follows the paths through each function. Where correct code could be meant, it assumes so: to set a part of
// a variable is to set it, and a loop runs at least once.
#include "glslang/Lint/Lint.h"

#include "glslang/AST/Instruction.h"
#include "glslang/AST/Walk.h"
#include "glslang/Lint/Conditionals.h"
#include "glslang/Lint/UnsetReads.h"

#include <algorithm>
#include <utility>

namespace shale::core {
namespace {

// What is known of all the paths that lead to a point. By default there are none.
struct Paths {
    bool exist = false;  // If every 'if' could go either way. Code that a constant rules out is no mistake.
    bool canRun = false; // Constant conditions and 'discard' considered.
    uint64_t unsetOutputs = 0; // On one that can run; a bit for each of FlowAnalysis::outputs_.

    void join(const Paths& other) {
        exist |= other.exist;
        canRun |= other.canRun;
        unsetOutputs |= other.unsetOutputs;
    }
    Paths ruledOut() const { return {.exist = exist}; }
};
constexpr size_t MostOutputs = 64;

bool isAlways(const Expr* condition, bool value) {
    return condition->isConstant() && condition->constant->asBool() == value;
}

// Ray queries and the like need no value, and neither does a struct without members.
bool needsValue(const Variable& variable) {
    const Type* type = variable.type;
    while (type->isArray())
        type = type->element;
    return variable.name && !variable.is(VariableFlag::Temporary) && variable.storage() == Storage::Local &&
           (type->isPrimitive() || type->isCooperative() ||
            (type->isStruct() && !type->record->members.empty()));
}

bool isOutputOnly(const Variable& parameter) {
    return parameter.qualifiers.has(Qualifier::Out) && !parameter.qualifiers.has(Qualifier::In);
}

// A jump after a jump is a habit, as in 'return x; break;', and a block is judged by its statements.
bool doesWork(const Stmt& statement) {
    return !isJump(statement.kind) &&
           !Flags<StmtKind>{StmtKind::Return, StmtKind::Block, StmtKind::Case}.has(statement.kind);
}

bool mayWrite(const Expr& call, size_t position) {
    if (call.is(ExprKind::Instruction))
        return call.instruction->takesPointer(position) || call.instruction->writes(position);
    if (call.is(ExprKind::Texture))
        return call.operand(position) == call.operand(TextureOperand::Residency);
    if (!call.is(ExprKind::Call) || position >= call.function->parameters.size())
        return false;
    const Qualifiers& qualifiers = call.function->parameters[position]->qualifiers;
    return qualifiers.has(Qualifier::Out) || qualifiers.has(Qualifier::ByReference);
}

// Whether it takes no more than the type of its operand.
bool isTypeQuery(const Expr& expr) {
    return expr.is(ExprKind::Instruction)
               ? expr.instruction->operands[0].kind == InstructionOperand::Kind::ArgumentType
               : expr.op == Op::Length;
}

// The copy for an 'inout' parameter or a ray's payload, which the callee need not read.
bool isCopyIn(const Expr& assignment) {
    const Expr* target = assignment.operand(0);
    if (!target->is(ExprKind::Variable) || assignment.op != Op::None)
        return false;
    const Variable& variable = *target->variable;
    return (variable.is(VariableFlag::Temporary) && !variable.is(VariableFlag::Alias)) ||
           variable.storage() == Storage::RayPayload || variable.storage() == Storage::CallableData;
}

// A store to a bit field is 'word = word & mask | bits' with one node for the word. Gives the bits, or null.
Expr* insertedBits(const Expr& assignment) {
    const Expr* value = assignment.operand(1);
    const bool keepsRest = value->op == Op::BitOr && value->operand(0)->op == Op::BitAnd &&
                           value->operand(0)->operand(0) == assignment.operand(0);
    return keepsRest ? value->operand(1) : nullptr;
}

class FlowAnalysis {
public:
    FlowAnalysis(const Context& context, Conditionals& conditionals, Findings& findings)
        : context_(context), conditionals_(conditionals), findings_(findings), reads_(findings) {}

    void run(const Function& function) {
        paths_ = {.exist = true, .canRun = true};
        end_ = function.body->end;
        for (const Variable* parameter : function.parameters) {
            if (!isOutputOnly(*parameter) || !needsValue(*parameter))
                continue;
            reads_.declare(*parameter);
            // An array is often filled only as far as it is needed.
            if (!parameter->type->isArray() && outputs_.size() < MostOutputs) {
                paths_.unsetOutputs |= uint64_t{1} << outputs_.size();
                outputs_.push_back(parameter);
            }
        }
        follow(function.body);
        if (paths_.canRun && !function.returnType->isVoid())
            findings_.push_back({Mistake::ResultUnset, function.body->end, function.name});
        checkOutputs(function.body->end);
    }

private:
    void follow(const Stmt* first) {
        for (const Stmt* statement = first; statement; statement = statement->next) {
            if (!paths_.exist && doesWork(*statement) && !std::exchange(hasReportedStretch_, true) &&
                !conditionals_.liesBetween(lastReached_, statement->loc))
                findings_.push_back({Mistake::Unreachable, statement->loc});
            if (paths_.exist) {
                hasReportedStretch_ = false;
                lastReached_ = statement->loc;
            }
            followOne(*statement);
        }
    }

    void followOne(const Stmt& statement) {
        switch (statement.kind) {
        case StmtKind::Block: follow(statement.as<BlockStmt>().first); break;
        case StmtKind::Expression: evaluate(statement.as<ExpressionStmt>().expr); break;
        case StmtKind::If: followIf(statement.as<IfStmt>()); break;
        case StmtKind::Loop: followLoop(statement.as<LoopStmt>()); break;
        case StmtKind::Switch: followSwitch(statement.as<SwitchStmt>()); break;
        case StmtKind::Case: paths_.join(beforeSwitch_); break;
        case StmtKind::Return: followReturn(statement.as<ReturnStmt>()); break;
        case StmtKind::Break: breaks_.join(std::exchange(paths_, {})); break;
        case StmtKind::Continue:
            continues_.join(std::exchange(paths_, {}));
            reads_.skipRestOfLoop();
            break;
        // A demoted invocation runs on, but its results do not matter.
        case StmtKind::Discard:
        case StmtKind::Demote: paths_ = paths_.ruledOut(); break;
        case StmtKind::Terminate:
        case StmtKind::IgnoreIntersection:
        case StmtKind::TerminateRay: paths_ = {}; break;
        }
    }

    void followIf(const IfStmt& first) {
        Paths after;
        const Stmt* rest = &first;
        evaluate(first.condition);
        reads_.enterBranch();
        // 'else if' chains can be of any length.
        for (; rest && rest->kind == StmtKind::If; rest = rest->as<IfStmt>().ifFalse) {
            const auto& link = rest->as<IfStmt>();
            if (rest != &first)
                evaluate(link.condition);
            const Paths before = paths_;
            if (isAlways(link.condition, false))
                paths_ = before.ruledOut();
            follow(link.ifTrue);
            after.join(paths_);
            paths_ = isAlways(link.condition, true) ? before.ruledOut() : before;
        }
        follow(rest);
        reads_.leaveBranch();
        paths_.join(after);
    }

    void followLoop(const LoopStmt& loop) {
        const Paths outerBreaks = std::exchange(breaks_, {});
        const Paths outerContinues = std::exchange(continues_, {});
        reads_.enterLoop();
        Paths skipping;
        if (loop.testsFirst) {
            evaluate(loop.condition);
            skipping = paths_;
            if (loop.condition && isAlways(loop.condition, false))
                paths_ = paths_.ruledOut();
        }
        follow(loop.body);
        paths_.join(continues_);
        evaluate(loop.step);
        if (!loop.testsFirst)
            evaluate(loop.condition);
        reads_.leaveLoop();

        if (!paths_.canRun)
            paths_.join(skipping);
        if (!loop.condition || isAlways(loop.condition, true))
            paths_ = {};
        paths_.join(std::exchange(breaks_, outerBreaks));
        continues_ = outerContinues;
    }

    void followSwitch(const SwitchStmt& statement) {
        evaluate(statement.selector);
        const Paths outerStart = std::exchange(beforeSwitch_, std::exchange(paths_, {}));
        const Paths outerBreaks = std::exchange(breaks_, {});
        reads_.enterBranch();
        follow(statement.first);
        reads_.leaveBranch();
        bool hasDefault = false;
        for (const Stmt* part = statement.first; part; part = part->next)
            hasDefault |= part->kind == StmtKind::Case && !part->as<CaseStmt>().value;
        // Without a default, the cases presumably cover every value that occurs.
        if (!hasDefault)
            paths_.join(beforeSwitch_.ruledOut());
        paths_.join(std::exchange(breaks_, outerBreaks));
        beforeSwitch_ = outerStart;
    }

    void followReturn(const ReturnStmt& statement) {
        evaluate(statement.value);
        // A constant bool says whether the outputs were set, as in 'if (misses) return false;'.
        const Expr* value = statement.value;
        if (!value || !value->isConstant() || !value->type->isScalarOf(Scalar::Bool))
            checkOutputs(statement.loc);
        paths_ = {};
    }

    void checkOutputs(SourceLoc exit) {
        const uint64_t unset = paths_.unsetOutputs & ~reportedOutputs_;
        reportedOutputs_ |= unset;
        for (size_t i = 0; i < outputs_.size(); ++i)
            if ((unset >> i & 1) != 0)
                findings_.push_back({Mistake::OutputUnset, outputs_[i]->loc, outputs_[i]->name, exit});
    }

    void evaluate(Expr* root) {
        walker_.forEachNode(root, [&](const Expr& expr) { return !evaluateSpecially(expr); });
    }

    // False if evaluating it is just evaluating its operands.
    bool evaluateSpecially(const Expr& expr) {
        switch (expr.kind) {
        case ExprKind::Variable: read(&expr, expr.loc); return true;
        case ExprKind::Declare: declare(expr); return true;
        case ExprKind::Assign: assign(expr); return true;
        case ExprKind::Conditional: branch(expr); return true;
        case ExprKind::Binary: return branchOnChain(expr);
        case ExprKind::Unary: return isTypeQuery(expr);
        case ExprKind::Call:
        case ExprKind::Instruction:
        case ExprKind::Texture: call(expr); return true;
        default: return false;
        }
    }

    void declare(const Expr& declaration) {
        const Variable& variable = *declaration.variable;
        Expr* initializer = declaration.operandCount != 0 ? declaration.operand(0) : nullptr;
        if (variable.is(VariableFlag::Alias))
            evaluateIndices(initializer);
        else
            evaluate(initializer);
        if (!initializer && needsValue(variable))
            reads_.declare(variable);
        // A macro declares whatever any of its users may need.
        if (variable.name && !variable.is(VariableFlag::Temporary) && !variable.is(VariableFlag::Used) &&
            !context_.sources.expansionAt(variable.loc) && !conditionals_.mayHideMention(variable.loc, end_))
            findings_.push_back({Mistake::VariableUnused, variable.loc, variable.name});
    }

    void assign(const Expr& assignment) {
        Expr* target = assignment.operand(0);
        Expr* value = assignment.operand(1);
        if (assignment.op == Op::None)
            evaluateIndices(target);
        else
            evaluate(target);
        if (Expr* bits = insertedBits(assignment)) {
            evaluate(bits);
        } else if (isCopyIn(assignment)) {
            while (value->op == Op::Convert)
                value = value->operand(0);
            evaluateIndices(value);
        } else {
            evaluate(value);
        }
        write(target);
    }

    void branch(const Expr& conditional) {
        evaluate(conditional.operand(0));
        reads_.enterBranch();
        evaluate(conditional.operand(1));
        evaluate(conditional.operand(2));
        reads_.leaveBranch();
    }

    // 'a && b || c ...', of any length.
    bool branchOnChain(const Expr& last) {
        const auto isLogical = [](const Expr* expr) {
            return expr->is(ExprKind::Binary) && (expr->op == Op::LogicalAnd || expr->op == Op::LogicalOr);
        };
        SmallVector<const Expr*, 4> links;
        for (const Expr* link = &last; isLogical(link); link = link->operand(0))
            links.push(link);
        if (links.empty())
            return false;
        evaluate(links.back()->operand(0));
        reads_.enterBranch();
        while (!links.empty())
            evaluate(links.pop()->operand(1));
        reads_.leaveBranch();
        return true;
    }

    void call(const Expr& expr) {
        if (isTypeQuery(expr))
            return;
        // Writes come first, since a variable passed twice may be there for its type alone, as in
        // 'coopMatPerElementNV(m, m, f)'.
        for (size_t i = 0; i < expr.operandCount; ++i)
            if (mayWrite(expr, i))
                write(expr.operand(i));
        for (Expr* argument : expr.operands())
            evaluate(argument);
    }

    // Evaluates all of a place but the variable at its root.
    void evaluateIndices(Expr* place) {
        for (; place && place->isAccess(); place = place->operand(0))
            if (place->is(ExprKind::Index))
                evaluate(place->operand(1));
        if (place && !place->is(ExprKind::Variable))
            evaluate(place);
    }

    // The variable that a place is part of, if any.
    static const Variable* ownerOf(const Expr* place) {
        while (place) {
            if (place->isAccess())
                place = place->operand(0);
            else if (place->is(ExprKind::Sequence) && place->operandCount != 0)
                place = place->operands().back();
            else if (!place->is(ExprKind::Variable))
                break;
            else if (place->variable->is(VariableFlag::Alias))
                place = place->variable->initializer;
            else
                return place->variable;
        }
        return nullptr;
    }

    void read(const Expr* place, SourceLoc loc) {
        if (const Variable* variable = ownerOf(place); variable && paths_.canRun)
            reads_.read(*variable, loc);
    }

    void write(const Expr* place) {
        const Variable* variable = ownerOf(place);
        if (!variable)
            return;
        reads_.write(*variable);
        if (const auto found = std::find(outputs_.begin(), outputs_.end(), variable); found != outputs_.end())
            paths_.unsetOutputs &= ~(uint64_t{1} << (found - outputs_.begin()));
    }

    const Context& context_;
    Conditionals& conditionals_;
    Findings& findings_;
    UnsetReads reads_;
    TreeWalker walker_;
    std::vector<const Variable*> outputs_;
    uint64_t reportedOutputs_ = 0;
    bool hasReportedStretch_ = false; // Of unreachable statements.
    SourceLoc lastReached_;
    SourceLoc end_; // Of the function.
    Paths paths_;
    // Of the innermost statements that have them.
    Paths breaks_;
    Paths continues_;
    Paths beforeSwitch_;
};

} // namespace

void lint(Context& context, const Module& unit) {
    Conditionals conditionals(context.sources);
    Findings findings;
    for (const Function* function : unit.functions)
        if (function->body && !function->isGenerated)
            FlowAnalysis(context, conditionals, findings).run(*function);
    reportFindings(context, std::move(findings));
}

} // namespace shale::core
