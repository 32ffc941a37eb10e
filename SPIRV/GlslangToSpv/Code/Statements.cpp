// Statements, as SPIR-V's structured control flow. What follows a jump is not emitted.
#include "SPIRV/GlslangToSpv/Code/FunctionEmitter.h"
#include "SPIRV/GlslangToSpv/DebugInfo.h"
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

struct LoopHint {
    Hint hint;
    uint32_t bit;
    uint8_t sinceMinor;
    bool hasArgument;
};
// In the order of the bits, which is that of the arguments.
constexpr LoopHint LoopHints[] = {
    {Hint::Unroll, spv::LoopControl::Unroll, 0, false},
    {Hint::DontUnroll, spv::LoopControl::DontUnroll, 0, false},
    {Hint::DependencyInfinite, spv::LoopControl::DependencyInfinite, 1, false},
    {Hint::DependencyLength, spv::LoopControl::DependencyLength, 1, true},
    {Hint::MinIterations, spv::LoopControl::MinIterations, 4, true},
    {Hint::MaxIterations, spv::LoopControl::MaxIterations, 4, true},
    {Hint::IterationMultiple, spv::LoopControl::IterationMultiple, 4, true},
    {Hint::PeelCount, spv::LoopControl::PeelCount, 4, true},
    {Hint::PartialCount, spv::LoopControl::PartialCount, 4, true},
    {Hint::WaitQueues, /*MultipleWaitQueuesQCOM*/ 0x10000000, 0, true},
};

// A hint that the target lacks is dropped.
std::vector<uint32_t> loopControl(const ControlHints* hints, unsigned spirvMinor) {
    std::vector<uint32_t> words{spv::LoopControl::None};
    if (!hints)
        return words;
    Flags<Hint> flags = hints->flags;
    if (flags.has(Hint::DontUnroll))
        flags.remove({Hint::Unroll, Hint::PeelCount, Hint::PartialCount});
    if (flags.has(Hint::DependencyInfinite))
        flags.remove(Hint::DependencyLength);
    for (const auto& [hint, bit, sinceMinor, hasArgument] : LoopHints) {
        if (!flags.has(hint) || spirvMinor < sinceMinor)
            continue;
        words[0] |= bit;
        if (hasArgument)
            words.push_back(hints->arguments[word(hint) - ControlHints::FirstWithArgument]);
    }
    return words;
}

void emitBlock(FunctionEmitter& fn, const BlockStmt& node) {
    const bool isShown = fn.emitter.debug && node.opensScope;
    if (isShown)
        fn.emitter.debug->beginScope(node.loc);
    emitStatements(fn, node.first);
    if (isShown)
        fn.emitter.debug->endScope();
}

// A chain of 'else if' is followed with a loop, and its merge blocks are closed afterwards.
void emitIf(FunctionEmitter& fn, const IfStmt& first) {
    const ScopedValue nested(fn.constructDepth, fn.constructDepth);
    SmallVector<Id, 2> merges;
    const Stmt* rest = &first;
    while (rest && rest->kind == StmtKind::If) {
        const auto& node = rest->as<IfStmt>();
        if (node.condition->isConstant() && fn.emitter.module.keepsOnlyWhatIsUsed) {
            rest = node.condition->constant->asBool() ? node.ifTrue : node.ifFalse;
            continue;
        }
        const Id condition = emitValue(fn, node.condition);
        fn.emitter.locate(node.loc);
        enterConstruct(fn);
        const Id ifTrue = fn.builder.newId();
        const Id merge = fn.builder.newId();
        merges.push(merge);
        const Id ifFalse = node.ifFalse ? fn.builder.newId() : merge;
        fn.builder.execute(spv::Op::SelectionMerge, {merge, selectionControl(node.hints)});
        fn.builder.branchIf(condition, ifTrue, ifFalse);
        fn.builder.beginBlock(ifTrue);
        emitStatement(fn, node.ifTrue);
        fn.builder.branch(merge);
        if (ifFalse != merge)
            fn.builder.beginBlock(ifFalse);
        rest = node.ifFalse;
    }
    emitStatement(fn, rest);
    while (!merges.empty()) {
        const Id merge = merges.pop();
        fn.builder.branch(merge);
        resumeAt(fn, merge);
    }
}

void emitLoop(FunctionEmitter& fn, const LoopStmt& node) {
    const ScopedValue nested(fn.constructDepth, fn.constructDepth);
    enterConstruct(fn);
    const Id header = fn.builder.newId();
    const Id start = fn.builder.newId();
    const ScopedValue next(fn.continueTarget, fn.builder.newId());
    const ScopedValue merge(fn.breakTarget, fn.builder.newId());
    const bool isEndless =
        !node.condition || (node.condition->isConstant() && node.condition->constant->asBool());

    fn.builder.branch(header);
    fn.builder.beginBlock(header);
    fn.builder.execute(spv::Op::LoopMerge, {fn.breakTarget, fn.continueTarget},
                       loopControl(node.hints, fn.emitter.spirvMinor()));
    fn.builder.branch(start);
    fn.builder.beginBlock(start);
    if (node.testsFirst && !isEndless) {
        const Id condition = emitValue(fn, node.condition);
        const Id body = fn.builder.newId();
        fn.builder.branchIf(condition, body, fn.breakTarget);
        fn.builder.beginBlock(body);
    }
    emitStatement(fn, node.body);
    fn.builder.branch(fn.continueTarget);

    fn.builder.beginBlock(fn.continueTarget);
    const bool continues = fn.builder.isTargeted(fn.continueTarget);
    if (continues && node.step)
        emitForEffects(fn, node.step);
    if (continues && !node.testsFirst && !isEndless)
        fn.builder.branchIf(emitValue(fn, node.condition), header, fn.breakTarget);
    else
        fn.builder.terminate(spv::Op::Branch, {header});
    resumeAt(fn, fn.breakTarget);
}

void emitSwitch(FunctionEmitter& fn, const SwitchStmt& node) {
    const Id selector = emitValue(fn, node.selector);
    const ScopedValue nested(fn.constructDepth, fn.constructDepth);
    enterConstruct(fn);
    const ScopedValue merge(fn.breakTarget, fn.builder.newId());

    // Labels that follow one another share a block.
    std::vector<uint32_t> operands{selector, fn.breakTarget};
    std::vector<Id> blocks;
    bool followsLabel = false;
    for (const Stmt* item = node.first; item; item = item->next) {
        const bool isLabel = item->kind == StmtKind::Case;
        if (isLabel && !followsLabel)
            blocks.push_back(fn.builder.newId());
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
    fn.emitter.locate(node.loc);
    fn.builder.useFully(fn.builder.typeOf(selector));
    fn.builder.execute(spv::Op::SelectionMerge, {fn.breakTarget, selectionControl(node.hints)});
    fn.builder.terminate(spv::Op::Switch, operands);

    auto nextBlock = blocks.begin();
    followsLabel = false;
    for (const Stmt* item = node.first; item; item = item->next) {
        const bool isLabel = item->kind == StmtKind::Case;
        if (!isLabel) {
            emitStatement(fn, item);
        } else if (!followsLabel) {
            fn.builder.branch(*nextBlock);
            fn.builder.beginBlock(*nextBlock++);
        }
        followsLabel = isLabel;
    }
    fn.builder.branch(fn.breakTarget);
    if (operands[1] == fn.breakTarget)
        fn.builder.beginBlock(fn.breakTarget);
    else
        resumeAt(fn, fn.breakTarget);
}

void emitReturn(FunctionEmitter& fn, const ReturnStmt& node) {
    if (!fn.instance.function->returnType->isVoid()) {
        const Id result = node.value ? emitValue(fn, node.value)
                                     : fn.builder.undefined(fn.types.get(fn.instance.function->returnType));
        fn.emitter.locate(node.loc);
        return fn.builder.terminate(spv::Op::ReturnValue, {result});
    }
    if (node.value)
        emitForEffects(fn, node.value);
    fn.builder.terminate(spv::Op::Return);
}

void emitJump(FunctionEmitter& fn, const Stmt& node) {
    if (node.isForeign && fn.emitter.findForeignUse(&node)) {
        fn.emitter.refuse(&node);
        return;
    }
    StmtKind kind = node.kind;
    // SPIR-V 1.6 deprecates OpKill, which leaves open what happens to the derivatives of its neighbours.
    if (kind == StmtKind::Discard && fn.emitter.spirvMinor() >= 6)
        kind = fn.emitter.options.discardTerminates && !fn.emitter.module.discardDemotes ? StmtKind::Terminate
                                                                                         : StmtKind::Demote;
    switch (kind) {
    case StmtKind::Break: return fn.builder.branch(fn.breakTarget);
    case StmtKind::Continue: return fn.builder.branch(fn.continueTarget);
    case StmtKind::Discard: return fn.builder.terminate(spv::Op::Kill);
    case StmtKind::Terminate:
        fn.emitter.requirements.addExtension("SPV_KHR_terminate_invocation", 6);
        return fn.builder.terminate(spv::Op::TerminateInvocation);
    case StmtKind::Demote:
        fn.emitter.requirements.add(spv::Capability::DemoteToHelperInvocation);
        return fn.builder.execute(spv::Op::DemoteToHelperInvocation, {});
    case StmtKind::IgnoreIntersection: return fn.builder.terminate(spv::Op::IgnoreIntersectionKHR);
    case StmtKind::TerminateRay: return fn.builder.terminate(spv::Op::TerminateRayKHR);
    default: assert(false && "the front ends keep case labels directly in their switch");
    }
}

} // namespace

void enterConstruct(FunctionEmitter& fn) {
    if (++fn.constructDepth > limits::ControlFlowNesting)
        fn.builder.reportLimit("nested control flow", limits::ControlFlowNesting);
}

void resumeAt(FunctionEmitter& fn, Id merge) {
    fn.builder.beginBlock(merge);
    if (!fn.builder.isTargeted(merge))
        fn.builder.terminate(spv::Op::Unreachable);
}

void emitStatements(FunctionEmitter& fn, const Stmt* first) {
    for (; first; first = first->next) {
        prefetchAfter(first);
        emitStatement(fn, first);
    }
}

void emitStatement(FunctionEmitter& fn, const Stmt* node) {
    if (!node || fn.builder.currentBlock() == 0)
        return;
    fn.emitter.locate(node->loc);
    switch (node->kind) {
    case StmtKind::Block: return emitBlock(fn, node->as<BlockStmt>());
    case StmtKind::Expression: return emitForEffects(fn, node->as<ExpressionStmt>().expr);
    case StmtKind::If: return emitIf(fn, node->as<IfStmt>());
    case StmtKind::Loop: return emitLoop(fn, node->as<LoopStmt>());
    case StmtKind::Switch: return emitSwitch(fn, node->as<SwitchStmt>());
    case StmtKind::Return: return emitReturn(fn, node->as<ReturnStmt>());
    default: return emitJump(fn, *node);
    }
}

} // namespace shale::core::spirv
