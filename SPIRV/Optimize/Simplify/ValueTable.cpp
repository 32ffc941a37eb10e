#include "SPIRV/Optimize/Simplify/ValueTable.h"

#include "SPIRV/Optimize/Form/Types.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

// Beside a hint or an alignment, memory operands are about other invocations.
bool isPlainAccess(const Inst& access, size_t maskAt) {
    using Access = spv::MemoryAccess;
    return access.count <= maskAt ||
           (access.operands[maskAt] & ~uint32_t{Access::Aligned | Access::Nontemporal}) == 0;
}

} // namespace

ValueTable::ValueTable(Program& program) : program_(program), entries_(1, {}), contents_(program.bound()) {
    using enum spv::ExecutionModel;
    sharesOutputs_ =
        program.entryPoints.empty() || std::ranges::any_of(program.entryPoints, [](const EntryPoint& entry) {
            return entry.model == TessellationControl || entry.model == MeshEXT || entry.model == MeshNV ||
                   entry.model == TaskNV;
        });
}

void ValueTable::beginFunction(const DominatorTree& dominators) {
    dominators_ = &dominators;
    table_ = {};
    firstOfFunction_ = static_cast<uint32_t>(entries_.size());
    epochs = {newEpoch(), newEpoch()};
}

bool ValueTable::isOwn(const Inst& pointer) const {
    using enum spv::StorageClass;
    const spv::StorageClass storage = storageOf(program_, pointer);
    return storage == Function || storage == Private || (storage == Output && !sharesOutputs_);
}

bool ValueTable::isAvailable(const Entry& entry, uint32_t context) const {
    return entry.context == context && dominators_->dominates(entry.block, block_);
}

Inst& ValueTable::numberLoad(Inst& load) {
    Inst& pointer = program_.operand(load, 0);
    const Inst& root = rootOf(program_, pointer);
    uint32_t epoch = 0;
    if (!root.has(Trait::ReadOnly)) {
        if (mayBeVolatile(program_, pointer))
            return load;
        epoch = isOwn(pointer) ? epochs.own : epochs.shared;
    }
    if (!isPlainAccess(load, 1))
        return load;
    uint32_t& known = contents_[pointer.id];
    if (known >= firstOfFunction_ && isAvailable(entries_[known], epoch))
        return program_.resolve(entries_[known].value);
    known = add({load.id, epoch, block_});
    return load;
}

bool ValueTable::noteStore(const Inst& store) {
    const Inst& pointer = program_.operand(store, 0);
    const Inst& value = program_.operand(store, 1);
    // What was there before will do for an undefined value. An output stays in the interface without a store.
    if (value.is(Op::Undef))
        return false;
    if (!isOwn(pointer)) {
        epochs.shared = newEpoch();
        return true;
    }
    uint32_t& known = contents_[pointer.id];
    if (known >= firstOfFunction_ && isAvailable(entries_[known], epochs.own) &&
        &program_.resolve(entries_[known].value) == &value)
        return false;
    epochs.own = newEpoch();
    known = add({value.id, epochs.own, block_});
    return true;
}

bool ValueTable::areEqual(const Inst& left, const Inst& right) const {
    return left.op == right.op && left.type == right.type && left.count == right.count &&
           (left.traits & ValueDecorations) == (right.traits & ValueDecorations) &&
           std::ranges::mismatch(left.words(), right.words()).in1 == left.words().end();
}

Inst& ValueTable::numberComputation(Inst& inst, bool staysInBlock, uint32_t context) {
    uint64_t digest = uint64_t{inst.type} << 16 | word(inst.op);
    for (const uint32_t operand : inst.words())
        digest = digest * 1000003 + operand;
    const uint32_t hash = hashDigest(digest);
    Entry& entry = entries_[table_.findOrInsert(
        hash, [&](uint32_t other) { return areEqual(program_[entries_[other].value], inst); },
        [this] { return add({}); })];
    if (entry.value != 0 && isAvailable(entry, context) && (!staysInBlock || entry.block == block_))
        return program_[entry.value];
    entry = {inst.id, context, block_};
    return inst;
}

Inst& ValueTable::number(Inst& inst) {
    const Effect effect = effectOf(program_, inst);
    if (effect == Effect::Any)
        epochs = {newEpoch(), newEpoch()};
    if (effect == Effect::Any || inst.has(Trait::Decorated))
        return inst;
    if (effect == Effect::Reads)
        return inst.is(Op::Load) ? numberLoad(inst) : inst;
    // The invocations that run together are the same within a block, up to a demotion.
    if (effect == Effect::Convergent)
        return numberComputation(inst, true, epochs.shared);
    return numberComputation(inst, inst.is(Op::Phi), 0);
}

} // namespace shale::core::ssa
