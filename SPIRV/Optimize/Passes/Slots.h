// Finds the local variables that can become values. Such a variable is a row of slots, one for each scalar,
// vector, matrix or handle in it, and every pointer into it names slots that are known at compile time:
//
//     struct { vec3 a; float b[2]; } s;      slots:  0 = s.a   1 = s.b[0]   2 = s.b[1]
//     s.b   is slots 1 and 2                 s.a[i]  is slot 0, with the component i
#pragma once

#include "SPIRV/Optimize/Form/Program.h"

namespace shale::core::ssa {

struct SlottedVariable {
    Inst* variable = nullptr;
    bool isPromotable = true;
    uint32_t firstSlot = 0; // Among those of all promotable variables of the function.
};

struct Address {
    uint32_t variable = 0; // An index into Slots::variables.
    uint32_t offset = 0;   // In slots, from the variable's first.
    Id type = 0;           // Of the slots: an aggregate, or the one slot's own.
    uint32_t innerCount = 0;
    Id inner[2] = {}; // Indices within the one slot. Only that of a vector's component can be variable.
};

struct SlotAccess {
    uint32_t address;
    uint32_t block;
    bool reads; // Storing a component does too.
    bool writes;
};

class Slots {
public:
    explicit Slots(Program& program)
        : program_(program), addressOf_(program.bound()), counts_(program.bound()) {}

    // False if nothing can be promoted.
    bool survey(const Function& function);

    // Null unless the pointer leads into a promotable variable.
    const Address* find(const Inst& pointer) {
        const uint32_t index = addressOf_[pointer.id];
        return index != 0 && variables[addresses[index].variable].isPromotable ? &addresses[index] : nullptr;
    }
    uint32_t firstSlotOf(const Address& address) const {
        return variables[address.variable].firstSlot + address.offset;
    }
    // Saturates.
    uint32_t countOf(const Inst& type) { return isDivided(type) ? countParts(type) : 1; }
    // Whether a type's parts have slots of their own.
    bool isDivided(const Inst& type) const;
    // The part of a divided type that holds a slot, whose offset becomes one within that part.
    uint32_t partHolding(const Inst& type, uint32_t& offset);

    std::vector<SlottedVariable> variables;
    std::vector<Address> addresses;
    std::vector<SlotAccess> accesses; // In the order of the function.
    uint32_t slotCount = 0;

private:
    uint32_t countParts(const Inst& type);
    uint32_t offsetOfPart(const Inst& type, uint32_t index);
    void addAddress(const Inst& pointer, const Address& address);
    bool extend(Address& address, const Inst& chain);
    void noteUse(const Inst& user, size_t position, uint32_t address, uint32_t block);

    Program& program_;
    IdMap<uint32_t> addressOf_;
    // By struct: where the running totals of its members' slots begin in `totals_`.
    IdMap<uint32_t> counts_;
    std::vector<uint32_t> totals_{0};
};

} // namespace shale::core::ssa
