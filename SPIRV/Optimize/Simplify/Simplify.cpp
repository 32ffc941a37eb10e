// One walk in structured order that folds constants, applies the rules of Rules.h, numbers values and folds
// branches. Each feeds the next within the same walk: dominators are found as it goes, from only the edges
// that are still there, so code behind a decided branch is never looked at.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Passes/Passes.h"
#include "SPIRV/Optimize/Passes/TripCount.h"
#include "SPIRV/Optimize/Simplify/Evaluate.h"
#include "SPIRV/Optimize/Simplify/Rules.h"
#include "SPIRV/Optimize/Simplify/ValueTable.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

// clang-format off
Inst* applyRuleOfOpcode(Rewriter& rewriter, Inst& inst) {
    using enum Op;
    switch (inst.op) {
    case IAdd: case ISub: case IMul: case UDiv: case SDiv: case UMod: case SMod: case SRem: case SNegate:
    case Not: case BitwiseAnd: case BitwiseOr: case BitwiseXor: case ShiftLeftLogical: case ShiftRightLogical:
    case ShiftRightArithmetic: case IEqual: case INotEqual: case ULessThan: case SLessThan: case UGreaterThan:
    case SGreaterThan: case ULessThanEqual: case SLessThanEqual: case UGreaterThanEqual:
    case SGreaterThanEqual: case Bitcast:
        return simplifyInteger(rewriter, inst);
    case FAdd: case FSub: case FMul: case FDiv: case FNegate: case VectorTimesScalar: case Dot: case ExtInst:
        return simplifyFloat(rewriter, inst);
    case LogicalNot: case LogicalAnd: case LogicalOr: case LogicalEqual: case LogicalNotEqual: case Select:
        return simplifyLogic(rewriter, inst);
    case CompositeExtract: case VectorExtractDynamic:
        return simplifyExtract(rewriter, inst);
    case CompositeConstruct:
        return rewriter.program.typeOf(inst).is(TypeVector) ? simplifyVector(rewriter, inst)
                                                            : simplifyAggregate(rewriter, inst);
    case CompositeInsert: case VectorInsertDynamic: case VectorShuffle:
        return simplifyVector(rewriter, inst);
    case AccessChain: case InBoundsAccessChain: case Load: case CopyLogical: case Image: case Transpose:
    case SampledImage:
        return simplifyAccess(rewriter, inst);
    default:
        return imageOperandsAt(inst.op) != 0 ? simplifyImageAccess(rewriter, inst) : nullptr;
    }
}
// clang-format on

bool hasOnlyConstants(const Program& program, const Inst& inst) {
    bool holds = true;
    program.forEachOperand(inst, [&](const Inst& operand, size_t) {
        holds = holds && (isConstant(operand) || operand.is(Op::ExtInstImport));
    });
    return holds;
}

// The rules make constants and compute, which the module may not do with such a type.
bool touchesStorageOnlyType(const Program& program, const Inst& inst) {
    bool touches = program.typeOf(inst).has(Trait::StorageOnly);
    program.forEachOperand(inst, [&](const Inst& operand, size_t) {
        touches |= program.typeOf(operand).has(Trait::StorageOnly);
    });
    return touches;
}

// An OpSampledImage has to be in the block of its user, and inlining or promotion may have parted them.
SHALE_NOINLINE void bringSampledImagesTo(Program& program, Inst& user) {
    program.forEachOperand(user, [&](const Inst& image, size_t position) {
        if (!image.is(Op::SampledImage) || image.block == user.block)
            return;
        Inst& copy = program.clone(image);
        program.insert(user, copy);
        user.operands[position] = copy.id;
    });
}

class Simplifier final : Rewriter {
public:
    explicit Simplifier(Program& simplified) : Rewriter(simplified), values_(simplified) {}

    bool run(Function& function);

private:
    struct BlockState {
        uint32_t dominator = NoBlock;     // Of the edges so far. A block with none is dead.
        uint32_t onlySuccessor = NoBlock; // If its branch has been folded.
        Epochs epochs;
    };

    Inst& emit(Inst& position, Op op, Id type, Words operands) override {
        return visit(program.emit(position, op, type, operands));
    }
    Inst* applyRules(Inst& inst);
    Inst& visit(Inst& inst);
    bool isLiveEdge(uint32_t from, uint32_t to) const;
    Inst* onlyValueOf(const Inst& phi, uint32_t index) const;
    void foldBranch(uint32_t index, Inst& terminator);
    void leave(uint32_t index, const Inst& terminator);
    void visitBlock(uint32_t index);
    bool removeRedundantLoopPhis();

    ValueTable values_;
    Function* function_ = nullptr;
    DominatorTree dominators_{0};
    std::vector<BlockState> states_;
    uint32_t current_ = 0;
    std::vector<Inst*> phis_; // Those that are left, from the first loop on.
    bool hasNewEdges_ = false;
};

SHALE_ALWAYS_INLINE inline Inst* Simplifier::applyRules(Inst& inst) {
    // This also brings the operands up to date, for the rules and for numbering.
    Id blocks = 0;
    bool usesSampledImage = false;
    program.forEachOperand(inst, [&](const Inst& operand, size_t) {
        blocks |= operand.block;
        usesSampledImage |= operand.is(Op::SampledImage);
    });
    if (usesSampledImage)
        bringSampledImagesTo(program, inst);
    if (inst.has(Trait::Decorated) || inst.is(Op::Inline))
        return nullptr;
    if (blocks == 0 && hasOnlyConstants(program, inst) && effectOf(program, inst) != Effect::Any)
        if (Inst* constant = evaluate(program, inst, [](Inst& operand) { return &operand; }))
            return constant;
    // A copy that is decorated NonUniform keeps the decoration from the value's other uses.
    if (inst.is(Op::CopyObject) && !inst.has(Trait::NonUniform))
        return &program.operand(inst, 0);
    if (isCommutative(inst)) {
        const auto rank = [this](Id id) {
            return program[id].block == 0 && isConstant(program[id]) ? id | 1U << 31 : id;
        };
        if (rank(inst.operands[0]) > rank(inst.operands[1]))
            std::swap(inst.operands[0], inst.operands[1]);
    }
    return program.hasStorageOnlyTypes && touchesStorageOnlyType(program, inst)
               ? nullptr
               : applyRuleOfOpcode(*this, inst);
}

Inst& Simplifier::visit(Inst& inst) {
    constexpr int MostRewrites = 12;
    Inst* result = &inst;
    for (int rewrites = 0; result == &inst && rewrites <= MostRewrites; ++rewrites)
        result = applyRules(inst);
    if (!result || result == &inst)
        result = &values_.number(inst);
    if (result != &inst)
        program.replace(inst, *result);
    return *result;
}

// A back edge counts as live until its block has been seen.
bool Simplifier::isLiveEdge(uint32_t from, uint32_t to) const {
    const BlockState& state = states_[from];
    return from >= current_ ||
           (state.dominator != NoBlock && (state.onlySuccessor == NoBlock || state.onlySuccessor == to));
}

Inst* Simplifier::onlyValueOf(const Inst& phi, uint32_t index) const {
    Inst* only = nullptr;
    Inst* undefinedValue = nullptr;
    for (size_t i = 0; i < phi.count; i += 2) {
        Inst& value = program.operand(phi, i);
        if (&value == &phi || !isLiveEdge(program.operand(phi, i + 1).block, index))
            continue;
        if (value.is(Op::Undef))
            undefinedValue = &value;
        else if (const Inst* other = std::exchange(only, &value); other && other != &value)
            return nullptr;
    }
    if (!only || !undefinedValue || only->block == 0)
        return only ? only : undefinedValue;
    // The value will do for the undefined one too, if it is there on every way in.
    const uint32_t definedIn = program.blockIndexOf(*only);
    return definedIn < index && dominators_.dominates(definedIn, index) ? only : nullptr;
}

void Simplifier::foldBranch(uint32_t index, Inst& terminator) {
    const Block& block = function_->blocks[index];
    const Inst& selector = program.operand(terminator, 0);
    const bool isSwitch = terminator.is(Op::Switch);
    if (!isSwitch && isTransparent(selector, Op::LogicalNot))
        return program.rewrite(terminator, terminator.op,
                               {selector.operands[0], terminator.operands[2], terminator.operands[1]});
    if (!isConstant(selector) || (isSwitch && terminator.count == 2))
        return;
    const Inst& target = takenTarget(program, terminator, selector);
    // A loop keeps its back edge as long as anything continues.
    if (block.loop != NoBlock && target.block != block.loop &&
        std::ranges::count(block.successors, block.loop) != 0) {
        const Block& header = function_->blocks[block.loop];
        if (header.continueTarget == block.loop ||
            !isOnlyFallenInto(program, *function_, header.continueTarget))
            return;
        Inst& unreached = program.makeLabel();
        program.emit(unreached, Op::Unreachable, 0);
        program.mergeOf(*header.label)->operands[1] = unreached.id;
    }
    states_[index].onlySuccessor = target.block;
    hasNewEdges_ = true;
    // The cases may break, so a switch stays one.
    if (isSwitch)
        return program.rewrite(terminator, Op::Switch, {uintConstant(program, 0).id, target.id});
    if (block.isHeader() && !block.isLoopHeader())
        program.remove(*program.mergeOf(*block.label));
    program.rewrite(terminator, Op::Branch, {target.id});
}

void Simplifier::leave(uint32_t index, const Inst& terminator) {
    forEachTarget(program, terminator, [&](const Inst& target, size_t) {
        if (target.block <= index)
            return;
        BlockState& state = states_[target.block];
        const bool isFirst = state.dominator == NoBlock;
        state.dominator = isFirst ? index : dominators_.common(state.dominator, index);
        const auto join = [&](uint32_t& known, uint32_t epoch) {
            known = isFirst || known == epoch ? epoch : values_.newEpoch();
        };
        join(state.epochs.own, values_.epochs.own);
        join(state.epochs.shared, values_.epochs.shared);
    });
}

void Simplifier::visitBlock(uint32_t index) {
    const Block& block = function_->blocks[index];
    current_ = index;
    values_.beginBlock(index);
    if (index != 0) {
        dominators_.add(index, states_[index].dominator);
        values_.epochs =
            block.isLoopHeader() ? Epochs{values_.newEpoch(), values_.newEpoch()} : states_[index].epochs;
    }
    // What does not come round needs no phis, and without them its test folds.
    if (block.isLoopHeader() && countTrips(program, *function_, index, 0)) {
        const Inst& before = *function_->blocks[block.predecessors[0]].label;
        forEachPhi(program, *block.label,
                   [&](Inst& phi) { program.replace(phi, incomingValue(program, phi, before)); });
    }
    const Inst& end = program.endOf(*block.label);
    for (Inst& inst : program.instructionsOf(*block.label)) {
        if (&inst == &end)
            break;
        if (inst.is(Op::Phi)) {
            Inst* only = onlyValueOf(inst, index);
            Inst& value = only ? *only : values_.number(inst);
            if (&value != &inst)
                program.replace(inst, value);
            else if (block.isLoopHeader() || !phis_.empty())
                phis_.push_back(&inst);
        } else if (inst.is(Op::Store)) {
            if (!values_.noteStore(inst))
                program.remove(inst);
        } else if (!isDebugRecord(inst)) {
            visit(inst);
        }
    }
    Inst& terminator = program.terminatorOf(*block.label);
    if (terminator.is(Op::BranchConditional) || terminator.is(Op::Switch))
        foldBranch(index, terminator);
    leave(index, terminator);
}

// Only now is it known what comes round a loop. One phi that goes may make others redundant.
bool Simplifier::removeRedundantLoopPhis() {
    constexpr int MostSweeps = 8;
    current_ = NoBlock;
    const size_t before = phis_.size();
    const auto removeIfRedundant = [this](Inst* phi) {
        Inst* only = onlyValueOf(*phi, program.blockIndexOf(*phi));
        if (only)
            program.replace(*phi, *only);
        return only != nullptr;
    };
    for (int sweep = 0; sweep < MostSweeps && std::erase_if(phis_, removeIfRedundant) != 0;)
        ++sweep;
    return phis_.size() != before;
}

bool Simplifier::run(Function& function) {
    function_ = &function;
    dominators_ = DominatorTree(function.blocks.size());
    states_.assign(function.blocks.size(), {});
    states_[0].dominator = 0;
    phis_.clear();
    hasNewEdges_ = false;
    values_.beginFunction(dominators_);
    for (uint32_t index = 0; index < function.blocks.size(); ++index)
        if (states_[index].dominator != NoBlock)
            visitBlock(index);
    const bool hasMore = removeRedundantLoopPhis();
    if (hasNewEdges_)
        analyzeControlFlow(program, function);
    return hasMore;
}

} // namespace

bool simplify(Program& program) {
    Simplifier simplifier(program);
    bool hasMore = false;
    for (Function& function : program.functions)
        if (function.entry)
            hasMore |= simplifier.run(function);
    return hasMore;
}

} // namespace shale::core::ssa
