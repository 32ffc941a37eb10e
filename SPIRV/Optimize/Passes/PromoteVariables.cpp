// Promotion to SSA, with scalar replacement in the same step. A walk down the dominator tree keeps the value
// of each slot (see Slots.h). A store sets slots and a load reads them, so a struct that is copied from one
// variable to another costs a single OpCompositeConstruct, which nothing will use.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Passes/Passes.h"
#include "SPIRV/Optimize/Passes/PlacePhis.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

class Promoter {
public:
    Promoter(Program& program, Function& function, Slots& slots)
        : program_(program), function_(function), slots_(slots), dominators_(function),
          phis_(placePhis(program, function, dominators_, slots)), values_(slots.slotCount),
          declarations_(program.debugSet != 0 ? slots.variables.size() : 0) {}

    void run();

private:
    struct Overwritten {
        uint32_t slot;
        Id value;
    };
    struct BlockState {
        std::span<PlacedPhi> phis;
        uint32_t filledEdges = 0;
        uint32_t firstChild = NoBlock;
        uint32_t nextSibling = NoBlock;
    };

    Inst& slotType(uint32_t variable, uint32_t slot, WordList* path = nullptr);
    void makePhis();
    void renameIn(uint32_t block);
    void set(uint32_t slot, Id value);
    Inst& gather(Inst& position, const Inst& type, uint32_t slot);
    void scatter(Inst& position, const Inst& type, uint32_t slot, Inst& value);
    Inst& readWithin(Inst& position, Inst& whole, std::span<const Id> indices);
    Inst& writeWithin(Inst& position, Inst& whole, std::span<const Id> indices, Inst& value);
    void store(Inst& inst, const Address& address);
    void describe(Inst& position, const Inst& declaration, const Address& address);

    Program& program_;
    Function& function_;
    Slots& slots_;
    DominatorTree dominators_;
    std::vector<PlacedPhi> phis_;
    std::vector<BlockState> states_;
    std::vector<Id> values_; // By slot; 0 is undefined.
    SmallVector<Overwritten> history_;
    // By variable: its own DebugDeclare, and the latest, which may be that of an inlined parameter.
    std::vector<std::array<const Inst*, 2>> declarations_;
};

Inst& Promoter::slotType(uint32_t variable, uint32_t slot, WordList* path) {
    const SlottedVariable& slotted = slots_.variables[variable];
    Inst* type = &pointeeOf(program_, *slotted.variable);
    for (uint32_t offset = slot - slotted.firstSlot; slots_.isDivided(*type) && type->count != 0;) {
        const uint32_t index = slots_.partHolding(*type, offset);
        if (path)
            path->push(uintConstant(program_, index).id);
        type = &partType(program_, *type, index);
    }
    return *type;
}

void Promoter::makePhis() {
    for (size_t i = phis_.size(); i-- > 0;) {
        PlacedPhi& placed = phis_[i];
        const Block& block = function_.blocks[placed.block];
        Inst& phi =
            program_.emit(program_[block.label->next], Op::Phi, slotType(placed.variable, placed.slot).id,
                          WordList(2 * block.predecessors.size(), 0));
        phi.traits = slots_.variables[placed.variable].variable->traits & Trait::Relaxed;
        // If it turns out to choose between resources, the branch is to blame.
        phi.loc = program_.terminatorOf(*function_.blocks[dominators_.parentOf(placed.block)].label).loc;
        placed.phi = &phi;
        std::span<PlacedPhi>& ofBlock = states_[placed.block].phis;
        ofBlock = {&placed, ofBlock.size() + 1};
    }
}

void Promoter::set(uint32_t slot, Id value) {
    if (values_[slot] != value)
        history_.push({slot, std::exchange(values_[slot], value)});
}

Inst& Promoter::gather(Inst& position, const Inst& type, uint32_t slot) {
    if (!slots_.isDivided(type))
        return values_[slot] != 0 ? program_.resolve(values_[slot]) : undefined(program_, type.id);
    if (std::ranges::all_of(std::span(values_).subspan(slot, slots_.countOf(type)), std::logical_not()))
        return undefined(program_, type.id);
    WordList parts;
    for (uint32_t i = 0, count = partCount(program_, type); i < count; ++i) {
        const Inst& part = partType(program_, type, i);
        parts.push(gather(position, part, slot).id);
        slot += slots_.countOf(part);
    }
    return program_.emit(position, Op::CompositeConstruct, type.id, parts);
}

void Promoter::scatter(Inst& position, const Inst& type, uint32_t slot, Inst& value) {
    if (value.is(Op::Undef)) {
        for (const uint32_t end = slot + slots_.countOf(type); slot != end; ++slot)
            set(slot, 0);
        return;
    }
    if (!slots_.isDivided(type))
        return set(slot, value.id);
    for (uint32_t i = 0, count = partCount(program_, type); i < count; ++i) {
        const Inst& part = partType(program_, type, i);
        if (value.is(Op::CompositeConstruct))
            scatter(position, part, slot, program_.operand(value, i));
        else if (isConstant(value))
            scatter(position, part, slot, partOfConstant(program_, value, i));
        else
            scatter(position, part, slot,
                    program_.emit(position, Op::CompositeExtract, part.id, {value.id, i}));
        slot += slots_.countOf(part);
    }
}

Inst& Promoter::readWithin(Inst& position, Inst& whole, std::span<const Id> indices) {
    if (indices.empty())
        return whole;
    const Inst& type = program_.typeOf(whole);
    const Id part = partType(program_, type, 0).id;
    const Inst& index = program_.resolve(indices[0]);
    const uint32_t literal = indexValue(program_, index).value_or(UINT32_MAX);
    Inst& value = literal < partCount(program_, type)
                      ? program_.emit(position, Op::CompositeExtract, part, {whole.id, literal})
                      : program_.emit(position, Op::VectorExtractDynamic, part, {whole.id, index.id});
    return readWithin(position, value, indices.subspan(1));
}

Inst& Promoter::writeWithin(Inst& position, Inst& whole, std::span<const Id> indices, Inst& value) {
    if (indices.empty())
        return value;
    const Inst& part =
        indices.size() == 1
            ? value
            : writeWithin(position, readWithin(position, whole, indices.first(1)), indices.subspan(1), value);
    const Inst& index = program_.resolve(indices[0]);
    const uint32_t literal = indexValue(program_, index).value_or(UINT32_MAX);
    if (literal < partCount(program_, program_.typeOf(whole)))
        return program_.emit(position, Op::CompositeInsert, whole.type, {part.id, whole.id, literal});
    return program_.emit(position, Op::VectorInsertDynamic, whole.type, {whole.id, part.id, index.id});
}

// Tells a debugger the values of the slots at an address.
void Promoter::describe(Inst& position, const Inst& declaration, const Address& address) {
    const uint32_t first = slots_.firstSlotOf(address);
    for (uint32_t slot = first; slot < first + slots_.countOf(program_[address.type]); ++slot) {
        WordList operands;
        operands.append(Words{declaration.operands[0], values_[slot], declaration.operands[2]});
        if (values_[slot] == 0 || slotType(address.variable, slot, &operands).has(Trait::HoldsResource))
            continue;
        Inst& record = program_.emit(position, Op::DebugValue, 0, operands);
        if (program_.origins[record.origin].inlinedAt != program_.origins[declaration.origin].inlinedAt)
            record.origin = declaration.origin;
    }
}

void Promoter::store(Inst& inst, const Address& address) {
    const Inst& type = program_[address.type];
    const uint32_t slot = slots_.firstSlotOf(address);
    Inst* value = &program_.operand(inst, 1);
    if (address.innerCount != 0)
        value = &writeWithin(inst, gather(inst, type, slot), {address.inner, address.innerCount}, *value);
    scatter(inst, type, slot, *value);
    if (declarations_.empty())
        return;
    const auto [own, latest] = declarations_[address.variable];
    if (own)
        describe(inst, *own, address);
    if (latest != own &&
        program_.origins[latest->origin].inlinedAt == program_.origins[inst.origin].inlinedAt)
        describe(inst, *latest, address);
}

void Promoter::renameIn(uint32_t index) {
    const Block& block = function_.blocks[index];
    for (const PlacedPhi& placed : states_[index].phis)
        set(placed.slot, placed.phi->id);
    for (Inst& inst : program_.instructionsOf(*block.label)) {
        const bool isDeclaration = inst.is(Op::DebugDeclare);
        if (!inst.is(Op::Load) && !inst.is(Op::Store) && !isAccessChain(inst) && !isDeclaration)
            continue;
        // An access chain that has been removed keeps its id, and with it its address.
        const Inst& pointer = program_.operand(inst, word(isDeclaration));
        const Address* address = slots_.find(pointer);
        if (!address)
            continue;
        if (inst.is(Op::Load)) {
            Inst& whole = gather(inst, program_[address->type], slots_.firstSlotOf(*address));
            program_.replace(inst, readWithin(inst, whole, {address->inner, address->innerCount}));
            continue;
        }
        if (inst.is(Op::Store)) {
            store(inst, *address);
        } else if (isDeclaration && &pointer == slots_.variables[address->variable].variable) {
            auto& [own, latest] = declarations_[address->variable];
            own = own ? own : &inst;
            latest = &inst;
            describe(inst, inst, *address);
        }
        program_.remove(inst);
    }
    for (const uint32_t successor : block.successors) {
        BlockState& state = states_[successor];
        const size_t position = 2 * size_t{state.filledEdges++};
        for (const PlacedPhi& placed : state.phis) {
            Inst& phi = *placed.phi;
            phi.operands[position] =
                values_[placed.slot] != 0 ? values_[placed.slot] : undefined(program_, phi.type).id;
            phi.operands[position + 1] = block.label->id;
        }
    }
}

void Promoter::run() {
    states_.resize(function_.blocks.size());
    makePhis();
    for (auto block = static_cast<uint32_t>(states_.size()); block-- > 1;)
        states_[block].nextSibling = std::exchange(states_[dominators_.parentOf(block)].firstChild, block);

    struct Open {
        uint32_t nextChild;
        size_t history;
    };
    SmallVector<Open, 16> path;
    for (path.push({0, 0}); !path.empty();) {
        const auto [block, history] = path.back();
        if (block == NoBlock) {
            path.pop();
            continue;
        }
        while (history_.size() > history) {
            const auto [slot, value] = history_.pop();
            values_[slot] = value;
        }
        path.back().nextChild = states_[block].nextSibling;
        renameIn(block);
        path.push({states_[block].firstChild, history_.size()});
    }
    for (const SlottedVariable& slotted : slots_.variables)
        if (slotted.isPromotable)
            slotted.variable->op = Op::Nop;
    std::erase_if(function_.variables, [](const Inst* variable) { return variable->is(Op::Nop); });
}

} // namespace

bool promoteVariables(Program& program) {
    std::optional<Slots> slots;
    bool hasChanged = false;
    for (Function& function : program.functions) {
        if (function.variables.empty())
            continue;
        if (!slots)
            slots.emplace(program);
        const size_t before = function.variables.size();
        if (slots->survey(function))
            Promoter(program, function, *slots).run();
        hasChanged |= function.variables.size() != before;
    }
    return hasChanged;
}

} // namespace shale::core::ssa
