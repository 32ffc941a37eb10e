// Value numbering: an instruction is replaced by an equal one that dominates it.
//
// Memory is numbered by epochs. A store, or anything that may store, begins a new one, and a load is good
// until its epoch ends. An invocation's own memory and what it shares with others have separate epochs.
#pragma once

#include "SPIRV/Optimize/Form/ControlFlow.h"
#include "SPIRV/Optimize/Form/Effects.h"

namespace shale::core::ssa {

struct Epochs {
    uint32_t own = 0;
    uint32_t shared = 0;
};

class ValueTable {
public:
    explicit ValueTable(Program& program);

    void beginFunction(const DominatorTree& dominators);
    void beginBlock(uint32_t index) { block_ = index; }
    uint32_t newEpoch() { return ++lastEpoch_; }

    // An earlier value that is the same, or else the instruction itself, which is then remembered.
    Inst& number(Inst& inst);
    // False if the store changes nothing.
    bool noteStore(const Inst& store);

    Epochs epochs;

private:
    struct Entry {
        Id value = 0;
        uint32_t context = 0; // What else must be the same: an epoch, or nothing.
        uint32_t block = 0;
    };

    uint32_t add(Entry entry) {
        entries_.push(entry);
        return static_cast<uint32_t>(entries_.size() - 1);
    }
    bool isOwn(const Inst& pointer) const;
    bool isAvailable(const Entry& entry, uint32_t context) const;
    Inst& numberLoad(Inst& load);
    Inst& numberComputation(Inst& inst, bool staysInBlock, uint32_t context);
    bool areEqual(const Inst& left, const Inst& right) const;

    Program& program_;
    const DominatorTree* dominators_ = nullptr;
    uint32_t block_ = 0;
    uint32_t lastEpoch_ = 0;
    bool sharesOutputs_ = false;
    // One for each distinct computation, from index 1. A later one that the first does not dominate takes
    // its place, since in structured order the walk has then left the first behind.
    SmallVector<Entry> entries_;
    InternTable<uint32_t> table_;
    IdMap<uint32_t> contents_; // By pointer: the entry for what it is known to hold.
    uint32_t firstOfFunction_ = 0;
};

} // namespace shale::core::ssa
