// Aggressive dead code elimination: everything is dead until an effect is found to depend on it. Demand flows
// from an instruction to the components of its operands that it uses, from a variable to its stores, and from
// a block to the construct around it. A construct that nothing demands is stepped over, loops included.
//
// One walk from the last instruction to the first meets most values after all their users. Only demand that
// flows the other way, as it does round a loop, goes through a work list.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/ControlFlow.h"
#include "SPIRV/Optimize/Form/Effects.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Passes/Passes.h"

namespace shale::core::ssa {
namespace {

// A bit for each component of a vector of up to four. Any other value is needed whole or not at all.
using Lanes = uint16_t; // Not a byte, since the compiler takes a store to one to change anything.
constexpr Lanes AllLanes = 0xF;

struct Demand {
    Lanes lanes;
    bool isBehindWalk; // Variables always are.
};

// What a function's callers have to know.
struct Summary {
    bool isPure = false;
    bool readsOthersWrites = false;
};

bool hasLanes(const Inst& type) {
    return type.is(Op::TypeVector) && type.operands[1] <= 4 && !type.has(Trait::StorageOnly);
}

// Whether a loop may be waiting for this to change, though it does nothing else.
bool readsOthersWrites(const Program& program, const Inst& inst) {
    if (inst.is(Op::ImageRead) || inst.is(Op::ImageSparseRead)) {
        const Inst& image = program.operand(inst, 0);
        const bool isVisible =
            inst.count > 2 && (inst.operands[2] & spv::ImageOperands::MakeTexelVisible) != 0;
        return isVisible || !image.is(Op::Load) || isVolatile(program, program.operand(image, 0));
    }
    if (!inst.is(Op::Load))
        return inst.is(Op::ReadClockKHR);
    Inst& pointer = program.operand(inst, 0);
    const spv::StorageClass storage = storageOf(program, pointer);
    return storage == spv::StorageClass::Workgroup ||
           (storage != spv::StorageClass::UniformConstant && mayBeVolatile(program, pointer)) ||
           (inst.count > 1 && (inst.operands[1] & spv::MemoryAccess::MakePointerVisible) != 0);
}

class DeadCodeRemover {
public:
    DeadCodeRemover(Program& program, bool isAlone)
        : program_(program), isAlone_(isAlone), demands_(program.bound()), newestStore_(program.bound()),
          summaries_(program.functions.size()) {
        stores_.push({});
        for (const Inst* global : program.globals)
            demands_[global->id].isBehindWalk = global->is(Op::Variable);
    }

    void run(Function& function);

private:
    struct StoreLink {
        Inst* store;
        uint32_t older;
    };

    bool isTracked(const Inst& root) const;
    bool isRoot(Inst& inst);
    const Summary& calleeOf(const Inst& call) const { return summaries_[program_.operand(call, 0).next]; }
    Summary walkBackwards();
    void need(Inst& value, Lanes lanes = AllLanes);
    void needConstruct(uint32_t header);
    void needControlOf(const Inst& inst);
    void needLanesOfOperands(const Inst& inst, Lanes lanes);
    void passDemandOn(Inst& inst);
    bool isLive(const Inst& value) {
        return value.block == 0 || value.is(Op::FunctionParameter) || demands_[value.id].lanes != 0;
    }
    void sweepDebugRecord(Inst& record);
    void sweep(Inst& inst);
    bool sweepBlocks();

    Program& program_;
    bool isAlone_; // The module's only function is an entry point.
    IdMap<Demand> demands_;
    IdMap<uint32_t> newestStore_;
    SmallVector<StoreLink> stores_;
    std::vector<Summary> summaries_;
    Function* function_ = nullptr;
    std::vector<uint32_t> isControlled_; // By block: whether the construct that it is in has been needed.
    SmallVector<Inst*, 64> pending_;
};

// Whether all that reads a variable is in this function. Workgroup blocks overlap each other.
bool DeadCodeRemover::isTracked(const Inst& root) const {
    if (!root.is(Op::Variable))
        return false;
    const spv::StorageClass storage = storageOf(program_, root);
    const bool isUnshared =
        storage == spv::StorageClass::Private ||
        (storage == spv::StorageClass::Workgroup && !pointeeOf(program_, root).has(Trait::Block));
    return storage == spv::StorageClass::Function || (isAlone_ && isUnshared);
}

bool DeadCodeRemover::isRoot(Inst& inst) {
    switch (inst.op) {
    case Op::Store:
        if (const Inst& root = rootOf(program_, program_.operand(inst, 0)); isTracked(root)) {
            stores_.push(
                {&inst, std::exchange(newestStore_[root.id], static_cast<uint32_t>(stores_.size()))});
            return false;
        }
        return true;
    case Op::FunctionCall: return !calleeOf(inst).isPure;
    case Op::Branch:
    case Op::BranchConditional:
    case Op::Switch:
    case Op::SelectionMerge:
    case Op::LoopMerge:
    case Op::DebugDeclare:
    case Op::DebugValue: return false;
    default: return effectOf(program_, inst) == Effect::Any;
    }
}

Summary DeadCodeRemover::walkBackwards() {
    bool hasEffects = false;
    bool readsOthers = false;
    for (size_t index = function_->blocks.size(); index-- > 0;) {
        const Block& block = function_->blocks[index];
        if (!block.isReachable)
            continue;
        const bool mayEndShader = function_->isEntryPoint && !block.isInContinue;
        bool keepsLoop = block.isLoopHeader() && !function_->blocks[block.merge].isReachable && !mayEndShader;
        const bool mayRepeat = block.loop != NoBlock || !function_->isEntryPoint;
        for (Inst* inst = &program_[block.label->previous]; inst != block.label;
             inst = &program_[inst->previous]) {
            Demand& demand = demands_[inst->id];
            demand.isBehindWalk = true;
            if (isRoot(*inst)) {
                demand.lanes = AllLanes;
                hasEffects |= !isReturn(*inst);
            } else if (mayRepeat && (inst->is(Op::FunctionCall) ? calleeOf(*inst).readsOthersWrites
                                                                : readsOthersWrites(program_, *inst))) {
                readsOthers = true;
                keepsLoop = block.loop != NoBlock;
            }
            if (demand.lanes != 0)
                passDemandOn(*inst);
        }
        if (keepsLoop)
            needConstruct(block.loop);
        hasEffects |= keepsLoop;
    }
    return {.isPure = !hasEffects, .readsOthersWrites = readsOthers};
}

SHALE_ALWAYS_INLINE inline void DeadCodeRemover::need(Inst& value, Lanes lanes) {
    if (lanes != AllLanes && lanes != 0 && !hasLanes(program_.typeOf(value)))
        lanes = AllLanes;
    Demand& demand = demands_[value.id];
    if (demand.isBehindWalk && (lanes & ~demand.lanes) != 0)
        pending_.push(&value);
    demand.lanes |= lanes;
}

// Its merge instruction stands for a construct. Every break and continue decides what runs in it.
void DeadCodeRemover::needConstruct(uint32_t header) {
    for (; header != NoBlock; header = function_->blocks[header].construct) {
        const Block& block = function_->blocks[header];
        Demand& demand = demands_[program_.mergeOf(*block.label)->id];
        if (demand.lanes != 0)
            return;
        demand.lanes = AllLanes;
        need(program_.terminatorOf(*block.label));
        for (const uint32_t target :
             {block.merge, block.continueTarget, block.isLoopHeader() ? header : NoBlock}) {
            if (target == NoBlock)
                continue;
            for (const uint32_t source : function_->blocks[target].predecessors)
                need(program_.terminatorOf(*function_->blocks[source].label));
        }
    }
}

SHALE_ALWAYS_INLINE inline void DeadCodeRemover::needControlOf(const Inst& inst) {
    const Inst& label = program_.resolve(inst.block);
    if (inst.next != inst.block && std::exchange(isControlled_[label.block], 1) != 0)
        return;
    const Block& block = function_->blocks[label.block];
    const bool decidesConstruct = block.isLoopHeader() || (block.isHeader() && inst.next == inst.block);
    needConstruct(decidesConstruct ? label.block : block.construct);
}

void DeadCodeRemover::needLanesOfOperands(const Inst& inst, Lanes lanes) {
    const auto widthOf = [this](const Inst& value) { return componentCount(program_.typeOf(value)); };
    if (inst.is(Op::CompositeInsert)) {
        const auto inserted = static_cast<Lanes>(1U << inst.operands[2]);
        need(program_.operand(inst, 0), lanes & inserted);
        need(program_.operand(inst, 1), lanes & ~inserted);
    } else if (inst.is(Op::CompositeConstruct)) {
        program_.forEachOperand(inst, [&](Inst& piece, size_t) {
            need(piece, lanes & static_cast<Lanes>((1U << widthOf(piece)) - 1));
            lanes >>= widthOf(piece);
        });
    } else if (inst.is(Op::VectorShuffle) && hasLanes(program_.typeOf(program_.operand(inst, 0))) &&
               hasLanes(program_.typeOf(program_.operand(inst, 1)))) {
        const uint32_t inFirst = widthOf(program_.operand(inst, 0));
        for (uint32_t i = 0; i + 2 < inst.count; ++i)
            if (const uint32_t selector = inst.operands[2 + i];
                (lanes >> i & 1) != 0 && selector != UINT32_MAX)
                need(program_.operand(inst, word(selector >= inFirst)),
                     static_cast<Lanes>(1U << (selector >= inFirst ? selector - inFirst : selector)));
    } else {
        const Lanes passed = worksPerComponent(program_, inst) ? lanes : AllLanes;
        program_.forEachOperand(inst, [&](Inst& operand, size_t) { need(operand, passed); });
    }
}

void DeadCodeRemover::passDemandOn(Inst& inst) {
    needControlOf(inst);
    const Lanes lanes = demands_[inst.id].lanes;
    if (inst.is(Op::Phi)) {
        for (size_t i = 0; i < inst.count; i += 2) {
            need(program_.operand(inst, i), lanes);
            need(program_.terminatorOf(program_.operand(inst, i + 1)));
        }
    } else if (inst.is(Op::CompositeExtract) && hasLanes(program_.typeOf(program_.operand(inst, 0)))) {
        need(program_.operand(inst, 0), static_cast<Lanes>(1U << inst.operands[1]));
    } else if (hasLanes(program_.typeOf(inst))) {
        needLanesOfOperands(inst, lanes);
    } else {
        program_.forEachOperand(inst, [this](Inst& operand, size_t) { need(operand); });
    }
}

void DeadCodeRemover::sweepDebugRecord(Inst& record) {
    const Inst& subject = program_.operand(record, 1);
    if (record.is(Op::DebugDeclare)) {
        if (!subject.is(Op::FunctionParameter) && !(isLocalVariable(subject) && isLive(subject)))
            program_.remove(record);
    } else if (!isLive(subject) || subject.is(Op::Nop)) {
        // The debugger is told that the value is gone, so that it does not show an older one.
        record.operands[1] = undefined(program_, subject.type).id;
    }
}

void DeadCodeRemover::sweep(Inst& inst) {
    if (isDebugRecord(inst))
        return sweepDebugRecord(inst);
    const Lanes lanes = demands_[inst.id].lanes;
    if (lanes == 0)
        return program_.remove(inst);
    if (!hasLanes(program_.typeOf(inst)))
        return;
    program_.forEachOperand(inst, [&](const Inst& operand, size_t position) {
        if (!operand.is(Op::Label) && !isLive(operand))
            inst.operands[position] = undefined(program_, operand.type).id;
    });
    if (inst.is(Op::CompositeInsert) && (lanes >> inst.operands[2] & 1) == 0)
        program_.replace(inst, program_.operand(inst, 1));
}

// Returns whether a construct has gone.
bool DeadCodeRemover::sweepBlocks() {
    bool hasNewEdges = false;
    for (uint32_t index = 0; index < function_->blocks.size();) {
        const Block& block = function_->blocks[index];
        const Inst& end = program_.endOf(*block.label);
        for (Inst* inst = &program_[block.label->next]; inst != &end;)
            sweep(*std::exchange(inst, &program_[inst->next]));
        if (!block.isHeader() || demands_[end.id].lanes != 0) {
            ++index;
            continue;
        }
        program_.remove(*program_.mergeOf(*block.label));
        // Nothing follows a loop that never ends. DXC and glslang end the shader there, and do not hang the
        // device.
        Inst& terminator = program_.terminatorOf(*block.label);
        if (const Block& merge = function_->blocks[block.merge]; merge.isReachable || !block.isReachable)
            program_.rewrite(terminator, Op::Branch, {merge.label->id});
        else
            program_.rewrite(terminator, Op::Return, {});
        hasNewEdges = true;
        index = block.merge;
    }
    return hasNewEdges;
}

void DeadCodeRemover::run(Function& function) {
    function_ = &function;
    isControlled_.assign(function.blocks.size(), 0);
    for (const Inst* variable : function.variables)
        demands_[variable->id].isBehindWalk = true;
    summaries_[function.definition->next] = walkBackwards();
    while (!pending_.empty()) {
        Inst& inst = *pending_.pop();
        if (!inst.is(Op::Variable))
            passDemandOn(inst);
        for (uint32_t link = newestStore_[inst.id]; link != 0; link = stores_[link].older)
            need(*stores_[link].store);
    }
    if (sweepBlocks())
        analyzeControlFlow(program_, function);
    std::erase_if(function.variables, [this](const Inst* variable) { return !isLive(*variable); });
}

} // namespace

void removeDeadCode(Program& program) {
    const std::vector<Function*> functions = calleesFirst(program);
    DeadCodeRemover remover(program, functions.size() == 1 && functions[0]->isEntryPoint);
    for (Function* function : functions)
        if (function->entry)
            remover.run(*function);
}

} // namespace shale::core::ssa
