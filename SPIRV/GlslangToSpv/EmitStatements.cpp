// Statements, as SPIR-V's structured control flow. What follows a jump is not emitted.
#include "SPIRV/GlslangToSpv/DebugInfo.h"
#include "SPIRV/GlslangToSpv/Walker.h"
#include "glslang/AST/Walk.h"
#include "glslang/Support/Limits.h"

namespace shale::core::spirv {
namespace {

uint32_t selectionControl(const ControlHints* hints) {
    if (hints && hints->flags.has(Hint::DontFlatten))
        return spv::SelectionControl::DontFlatten;
    return hints && hints->flags.has(Hint::Flatten) ? spv::SelectionControl::Flatten
                                                    : spv::SelectionControl::None;
}

// Hint lists the loop hints in the order of LoopControl's bits. One that the target lacks is dropped.
std::vector<uint32_t> loopControl(const ControlHints* hints, unsigned spirvMinor) {
    std::vector<uint32_t> words{spv::LoopControl::None};
    if (!hints)
        return words;
    Flags<Hint> flags = hints->flags;
    if (flags.has(Hint::DontUnroll))
        flags.remove({Hint::Unroll, Hint::PeelCount, Hint::PartialCount});
    if (flags.has(Hint::DependencyInfinite))
        flags.remove(Hint::DependencyLength);
    const Hint last = spirvMinor >= 4   ? Hint::PartialCount
                      : spirvMinor >= 1 ? Hint::DependencyLength
                                        : Hint::DontUnroll;
    for (uint32_t hint = word(Hint::Unroll); hint <= word(last); ++hint) {
        if (!flags.has(static_cast<Hint>(hint)))
            continue;
        words[0] |= 1U << (hint - word(Hint::Unroll));
        if (hint >= ControlHints::FirstWithArgument)
            words.push_back(hints->arguments[hint - ControlHints::FirstWithArgument]);
    }
    if (flags.has(Hint::WaitQueues)) {
        constexpr uint32_t MultipleWaitQueuesQCOM = 0x10000000;
        words[0] |= MultipleWaitQueuesQCOM;
        words.push_back(hints->arguments[word(Hint::WaitQueues) - ControlHints::FirstWithArgument]);
    }
    return words;
}

} // namespace

void Walker::enterConstruct() {
    if (++constructDepth_ > limits::ControlFlowNesting)
        builder_.reportLimit("nested control flow", limits::ControlFlowNesting);
}

void Walker::resumeAt(Id merge) {
    builder_.beginBlock(merge);
    if (!builder_.isTargeted(merge))
        builder_.terminate(spv::Op::Unreachable);
}

void Walker::statements(const Stmt* first) {
    for (; first; first = first->next) {
        prefetchAfter(first);
        statement(first);
    }
}

void Walker::statement(const Stmt* node) {
    if (!node || builder_.currentBlock() == 0)
        return;
    if (module_.dropsDeadCode && !node->isLive)
        return debug_ && debug_->showsVariables() ? showDeadDeclarations(*node) : void();
    locate(node->loc);
    switch (node->kind) {
    case StmtKind::Block: return block(node->as<BlockStmt>());
    case StmtKind::Expression: return discardValue(node->as<ExpressionStmt>().expr);
    case StmtKind::If: return branch(node->as<IfStmt>());
    case StmtKind::Loop: return loop(node->as<LoopStmt>());
    case StmtKind::Switch: return choose(node->as<SwitchStmt>());
    case StmtKind::Return: return leave(node->as<ReturnStmt>());
    default: return jump(*node);
    }
}

// A debugger still lists a variable that nothing depends on, with its value only if that is a constant.
void Walker::showDeadDeclarations(const Stmt& node) {
    if (node.kind == StmtKind::Block && !node.as<BlockStmt>().opensScope)
        return statements(node.as<BlockStmt>().first);
    const Expr* expr = node.kind == StmtKind::Expression ? node.as<ExpressionStmt>().expr : nullptr;
    if (!expr || !expr->is(ExprKind::Declare) || !expr->variable->name ||
        expr->variable->type->holds.has(Holds::Opaque))
        return;
    locate(node.loc);
    const Place local = newLocal(*expr->variable);
    debug_->describeLocal(*expr->variable, local.base);
    if (expr->operandCount != 0 && expr->operand(0)->isConstant())
        store(local, value(expr->operand(0)));
}

void Walker::block(const BlockStmt& node) {
    const bool isShown = debug_ && node.opensScope;
    if (isShown)
        debug_->beginScope(node.loc);
    statements(node.first);
    if (isShown)
        debug_->endScope();
}

// A chain of 'else if' is followed with a loop, and its merge blocks are closed afterwards.
void Walker::branch(const IfStmt& first) {
    const ScopedValue nested(constructDepth_, constructDepth_);
    SmallVector<Id, 2> merges;
    const Stmt* rest = &first;
    const auto isEmitted = [this](const Stmt* arm) { return arm && (arm->isLive || !module_.dropsDeadCode); };
    while (isEmitted(rest) && rest->kind == StmtKind::If) {
        const auto& node = rest->as<IfStmt>();
        if (node.condition->isConstant() && module_.dropsDeadCode) {
            rest = node.condition->constant->asBool() ? node.ifTrue : node.ifFalse;
            continue;
        }
        const Id condition = value(node.condition);
        locate(node.loc);
        enterConstruct();
        const Id ifTrue = builder_.newId();
        const Id merge = builder_.newId();
        merges.push(merge);
        const Id ifFalse = isEmitted(node.ifFalse) ? builder_.newId() : merge;
        builder_.execute(spv::Op::SelectionMerge, {merge, selectionControl(node.hints)});
        builder_.branchIf(condition, ifTrue, ifFalse);
        builder_.beginBlock(ifTrue);
        statement(node.ifTrue);
        builder_.branch(merge);
        if (ifFalse != merge)
            builder_.beginBlock(ifFalse);
        rest = node.ifFalse;
    }
    statement(rest);
    while (!merges.empty()) {
        const Id merge = merges.pop();
        builder_.branch(merge);
        resumeAt(merge);
    }
}

void Walker::loop(const LoopStmt& node) {
    const ScopedValue nested(constructDepth_, constructDepth_);
    enterConstruct();
    const Id header = builder_.newId();
    const Id start = builder_.newId();
    const ScopedValue next(continueTarget_, builder_.newId());
    const ScopedValue merge(breakTarget_, builder_.newId());
    const bool isEndless =
        !node.condition || (node.condition->isConstant() && node.condition->constant->asBool());

    builder_.branch(header);
    builder_.beginBlock(header);
    builder_.execute(spv::Op::LoopMerge, {breakTarget_, continueTarget_},
                     loopControl(node.hints, services_.spirvMinor()));
    builder_.branch(start);
    builder_.beginBlock(start);
    if (node.testsFirst && !isEndless) {
        const Id condition = value(node.condition);
        const Id body = builder_.newId();
        builder_.branchIf(condition, body, breakTarget_);
        builder_.beginBlock(body);
    }
    statement(node.body);
    builder_.branch(continueTarget_);

    builder_.beginBlock(continueTarget_);
    const bool continues = builder_.isTargeted(continueTarget_);
    if (continues && node.step)
        discardValue(node.step);
    if (continues && !node.testsFirst && !isEndless)
        builder_.branchIf(value(node.condition), header, breakTarget_);
    else
        builder_.terminate(spv::Op::Branch, {header});
    resumeAt(breakTarget_);
}

void Walker::choose(const SwitchStmt& node) {
    const Id selector = value(node.selector);
    const ScopedValue nested(constructDepth_, constructDepth_);
    enterConstruct();
    const ScopedValue merge(breakTarget_, builder_.newId());

    // Labels that follow one another share a block.
    std::vector<uint32_t> operands{selector, breakTarget_};
    std::vector<Id> blocks;
    bool followsLabel = false;
    for (const Stmt* item = node.first; item; item = item->next) {
        const bool isLabel = item->kind == StmtKind::Case;
        if (isLabel && !followsLabel)
            blocks.push_back(builder_.newId());
        followsLabel = isLabel;
        const Constant* value = isLabel ? item->as<CaseStmt>().value : nullptr;
        if (isLabel && !value)
            operands[1] = blocks.back();
        if (!value)
            continue;
        operands.push_back(static_cast<uint32_t>(value->components()[0]));
        if (bitWidth(value->type->scalar) == 64)
            operands.push_back(static_cast<uint32_t>(value->components()[0] >> 32));
        operands.push_back(blocks.back());
    }
    locate(node.loc);
    builder_.useFully(builder_.typeOf(selector));
    builder_.execute(spv::Op::SelectionMerge, {breakTarget_, selectionControl(node.hints)});
    builder_.terminate(spv::Op::Switch, operands);

    auto nextBlock = blocks.begin();
    followsLabel = false;
    for (const Stmt* item = node.first; item; item = item->next) {
        const bool isLabel = item->kind == StmtKind::Case;
        if (!isLabel) {
            statement(item);
        } else if (!followsLabel) {
            builder_.branch(*nextBlock);
            builder_.beginBlock(*nextBlock++);
        }
        followsLabel = isLabel;
    }
    builder_.branch(breakTarget_);
    if (operands[1] == breakTarget_)
        builder_.beginBlock(breakTarget_);
    else
        resumeAt(breakTarget_);
}

void Walker::leave(const ReturnStmt& node) {
    if (!resultTypeOf(*current_->function)->isVoid()) {
        const Id result =
            node.value ? value(node.value) : builder_.undefined(types_.get(current_->function->returnType));
        locate(node.loc);
        return builder_.terminate(spv::Op::ReturnValue, {result});
    }
    if (node.value)
        discardValue(node.value);
    builder_.terminate(spv::Op::Return);
}

void Walker::jump(const Stmt& node) {
    StmtKind kind = node.kind;
    // SPIR-V 1.6 deprecates OpKill, which leaves open what happens to the derivatives of its neighbours.
    if (kind == StmtKind::Discard && services_.spirvMinor() >= 6)
        kind = options_.discardTerminates && !module_.discardDemotes ? StmtKind::Terminate : StmtKind::Demote;
    switch (kind) {
    case StmtKind::Break: return builder_.branch(breakTarget_);
    case StmtKind::Continue: return builder_.branch(continueTarget_);
    case StmtKind::Discard: return builder_.terminate(spv::Op::Kill);
    case StmtKind::Terminate:
        requirements_.addExtension("SPV_KHR_terminate_invocation", 6);
        return builder_.terminate(spv::Op::TerminateInvocation);
    case StmtKind::Demote:
        requirements_.add(spv::Capability::DemoteToHelperInvocation);
        return builder_.execute(spv::Op::DemoteToHelperInvocation, {});
    case StmtKind::IgnoreIntersection: return builder_.terminate(spv::Op::IgnoreIntersectionKHR);
    case StmtKind::TerminateRay: return builder_.terminate(spv::Op::TerminateRayKHR);
    default: return reportInexpressible("a case label inside another statement");
    }
}

} // namespace shale::core::spirv
