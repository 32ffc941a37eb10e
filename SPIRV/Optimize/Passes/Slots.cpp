#include "SPIRV/Optimize/Passes/Slots.h"

#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/Effects.h"
#include "SPIRV/Optimize/Form/Types.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

// Copying a variable costs an instruction for each slot, and no processor has registers for many more.
constexpr uint32_t MostSlots = 1024;
// A resource cannot stay in memory at all.
constexpr uint32_t MostSlotsWithResources = 1 << 15;

uint32_t saturatedSlots(uint64_t count) {
    return static_cast<uint32_t>(std::min<uint64_t>(count, MostSlotsWithResources + 1));
}

} // namespace

bool Slots::isDivided(const Inst& type) const {
    return type.is(Op::TypeStruct) || (type.is(Op::TypeArray) && partCount(program_, type) != 0);
}

// An empty struct has no slot to hold, but counts as one, so that the limit bounds the work on it too.
uint32_t Slots::countParts(const Inst& type) {
    return std::max(offsetOfPart(type, partCount(program_, type)), 1U);
}

uint32_t Slots::offsetOfPart(const Inst& type, uint32_t index) {
    if (type.is(Op::TypeArray))
        return saturatedSlots(uint64_t{index} * countOf(program_.operand(type, 0)));
    if (counts_[type.id] == 0) {
        WordList totals(1, 0);
        for (size_t i = 0; i < type.count; ++i)
            totals.push(saturatedSlots(totals.back() + countOf(program_.operand(type, i))));
        counts_[type.id] = static_cast<uint32_t>(totals_.size());
        totals_.insert(totals_.end(), totals.begin(), totals.end());
    }
    return totals_[counts_[type.id] + index];
}

uint32_t Slots::partHolding(const Inst& type, uint32_t& offset) {
    uint32_t index = type.is(Op::TypeArray) ? offset / offsetOfPart(type, 1) : 0;
    while (offsetOfPart(type, index + 1) <= offset)
        ++index;
    offset -= offsetOfPart(type, index);
    return index;
}

void Slots::addAddress(const Inst& pointer, const Address& address) {
    addressOf_[pointer.id] = static_cast<uint32_t>(addresses.size());
    addresses.push_back(address);
}

bool Slots::extend(Address& address, const Inst& chain) {
    const Inst* type = &pointeeOf(program_, program_.operand(chain, 0));
    for (size_t i = 1; i < chain.count; ++i) {
        const Inst& index = program_.operand(chain, i);
        const uint32_t parts = partCount(program_, *type);
        const uint32_t value = indexValue(program_, index).value_or(parts);
        if (value >= parts && !type->is(Op::TypeVector))
            return false;
        if (isDivided(*type)) {
            address.offset += offsetOfPart(*type, value);
            address.type = partType(program_, *type, value).id;
        } else {
            address.inner[address.innerCount++] = index.id;
        }
        type = &partType(program_, *type, value);
    }
    return true;
}

void Slots::noteUse(const Inst& user, size_t position, uint32_t index, uint32_t block) {
    Address address = addresses[index];
    bool& isPromotable = variables[address.variable].isPromotable;
    if (!isPromotable || user.is(Op::DebugDeclare))
        return;
    const bool isAccess = user.is(Op::Load) || user.is(Op::Store);
    if (position == 0 && isAccess)
        accesses.push_back({index, block, user.is(Op::Load) || address.innerCount != 0, user.is(Op::Store)});
    else if (position == 0 && isAccessChain(user) && extend(address, user))
        addAddress(user, address);
    else
        isPromotable = false;
}

bool Slots::survey(const Function& function) {
    variables.clear();
    addresses.assign(1, {});
    accesses.clear();
    for (Inst* variable : function.variables) {
        const Inst& type = pointeeOf(program_, *variable);
        addAddress(*variable, {.variable = static_cast<uint32_t>(variables.size()), .type = type.id});
        variables.push_back(
            {variable,
             countOf(type) <= (type.has(Trait::HoldsResource) ? MostSlotsWithResources : MostSlots)});
    }
    for (uint32_t block = 0; block < function.blocks.size(); ++block) {
        for (const Inst& inst : program_.instructionsOf(*function.blocks[block].label)) {
            forEachPossiblePointer(program_, inst, [&](const Inst& operand, size_t position) {
                if (const uint32_t address = addressOf_[operand.id])
                    noteUse(inst, position, address, block);
            });
        }
    }
    slotCount = 0;
    for (SlottedVariable& slotted : variables)
        if (slotted.isPromotable)
            slotted.firstSlot =
                std::exchange(slotCount, slotCount + countOf(pointeeOf(program_, *slotted.variable)));
    return slotCount != 0;
}

} // namespace shale::core::ssa
