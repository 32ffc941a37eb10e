#include "SPIRV/Optimize/Form/Program.h"

#include "SPIRV/Optimize/Form/Types.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

uint32_t hashOf(Op op, Id type, Words operands) {
    uint32_t hash = hashCombine(word(op), type);
    for (const uint32_t operand : operands)
        hash = hashCombine(hash, operand);
    return hash;
}

// Structs, arrays and specialization constants are told apart by more than their operands.
bool isShareable(const Inst& global) {
    switch (global.op) {
    case Op::TypeBool:
    case Op::TypeInt:
    case Op::TypeVector:
    case Op::TypePointer:
    case Op::TypeSampledImage:
    case Op::Constant:
    case Op::ConstantTrue:
    case Op::ConstantFalse:
    case Op::ConstantComposite:
    case Op::ConstantNull:
    case Op::Undef: return !global.has(Trait::Decorated);
    default: return false;
    }
}

} // namespace

void Program::addBatch() {
    constexpr Id Batch = 64;
    const auto first = static_cast<Id>(byId_.size());
    auto* batch = static_cast<Inst*>(arena.allocate(Batch * sizeof(Inst)));
    Inst** slots = byId_.extend(Batch);
    for (Id i = 0; i < Batch; ++i)
        slots[i] = new (batch + i) Inst{.id = first + i};
}

void Program::reserveIds(Id bound) {
    while (byId_.size() < bound)
        addBatch();
    bound_ = bound;
}

uint32_t* Program::copyOf(Words operands) {
    auto* copy = static_cast<uint32_t*>(arena.allocate(operands.size_bytes()));
    spirv::copyWords(operands, copy);
    return copy;
}

// Shortens the way, so that a long chain of replacements is followed once.
Inst& Program::follow(Inst& replaced) const {
    Inst* last = &replaced;
    while (last->is(Op::Replaced))
        last = &(*this)[last->type];
    for (Inst* step = &replaced; step != last;)
        step = &(*this)[std::exchange(step->type, last->id)];
    return *last;
}

void Program::setOperands(Inst& inst, Op op, Words operands) {
    inst.op = op;
    if (operands.size() > inst.count)
        inst.operands = copyOf(operands);
    else
        spirv::copyWords(operands, inst.operands);
    inst.count = static_cast<uint16_t>(operands.size());
    inst.literals = op == Op::Switch ? LiteralMask() : literalsOf(*spirv::shapeOf(op), inst.words());
}

Inst& Program::make(Op op, Id type, Words operands) {
    Inst& inst = allocate();
    inst.type = type;
    setOperands(inst, op, operands);
    return inst;
}

Inst& Program::clone(const Inst& original) {
    Inst& copy = allocate();
    const Id id = copy.id;
    copy = original;
    copy.id = id;
    copy.operands = copyOf(Words(original.words()));
    return copy;
}

Inst& Program::emit(Inst& position, Op op, Id type, Words operands) {
    Inst& inst = make(op, type, operands);
    const Inst& neighbour = position.is(Op::Label) ? (*this)[position.previous] : position;
    inst.loc = neighbour.loc;
    inst.origin = neighbour.origin;
    insert(position, inst);
    return inst;
}

void Program::rewrite(Inst& inst, Op op, Words operands) {
    setOperands(inst, op, operands);
}

Inst& Program::addGlobal(Op op, Id type, Words operands) {
    Inst& global = make(op, type, operands);
    if (type == 0)
        deriveTypeTraits(*this, global);
    globals.push_back(&global);
    return global;
}

Inst& Program::declare(Op op, Id type, Words operands) {
    for (; internedGlobals_ < globals.size(); ++internedGlobals_)
        if (Inst* global = globals[internedGlobals_]; isShareable(*global))
            declarations_.insert(hashOf(global->op, global->type, global->words()), global);
    Inst* known = declarations_.find(hashOf(op, type, operands), [&](const Inst* other) {
        return other->op == op && other->type == type && std::ranges::equal(other->words(), operands);
    });
    return known ? *known : addGlobal(op, type, operands);
}

void Program::keepGlobals(std::vector<Inst*> kept) {
    globals = std::move(kept);
    declarations_ = {};
    internedGlobals_ = 0;
}

void Program::annotate(Inst& target, Op op, Words operands) {
    Inst& annotation = make(op, 0, operands);
    annotation.literals = LiteralMask::from(0);
    annotation.next = std::exchange(target.annotations, annotation.id);
}

Inst& Program::makeLabel() {
    Inst& label = make(Op::Label, 0);
    label.previous = label.next = label.id;
    label.block = NoBlock;
    return label;
}

Inst& Program::addVariable(Function& function, const Inst& type) {
    constexpr auto Storage = spv::StorageClass::Function;
    Inst& variable = make(Op::Variable, pointerType(*this, Storage, type).id, {word(Storage)});
    variable.block = function.entry->id;
    function.variables.push_back(&variable);
    // SPIR-V wants to know of every variable that holds a physical pointer whether it aliases.
    const Inst* element = &type;
    while (element->is(Op::TypeArray))
        element = &operand(*element, 0);
    if (element->is(Op::TypePointer) &&
        element->operands[0] == word(spv::StorageClass::PhysicalStorageBuffer))
        annotate(variable, Op::Decorate, {word(spv::Decoration::AliasedPointer)});
    return variable;
}

void Program::insert(Inst& position, Inst& inst) {
    inst.block = position.is(Op::Label) ? position.id : position.block;
    inst.next = position.id;
    inst.previous = std::exchange(position.previous, inst.id);
    (*this)[inst.previous].next = inst.id;
}

void Program::unlink(Inst& inst) const {
    (*this)[inst.previous].next = inst.next;
    (*this)[inst.next].previous = inst.previous;
    inst.previous = 0;
}

void Program::remove(Inst& inst) const {
    unlink(inst);
    inst.op = Op::Nop;
}

void Program::replace(Inst& old, Inst& value) const {
    assert(&old != &value && !value.is(Op::Replaced));
    if (old.previous != 0 && !old.is(Op::Label))
        unlink(old);
    if (old.has(Trait::NonUniform) && value.block != 0)
        value.traits.add(Trait::NonUniform);
    old.op = Op::Replaced;
    old.type = value.id;
}

void Program::splice(Inst& position, Inst& first, Inst& last) const {
    (*this)[first.previous].next = last.next;
    (*this)[last.next].previous = first.previous;
    first.previous = std::exchange(position.previous, last.id);
    (*this)[first.previous].next = first.id;
    last.next = position.id;
}

Inst& Program::endOf(const Inst& label) const {
    Inst* merge = mergeOf(label);
    return merge ? *merge : terminatorOf(label);
}

// An OpFunction is in no ring, so `next` is free to hold its index.
Function* Program::functionOf(const Inst& definition) {
    return definition.is(Op::Function) ? &functions[definition.next] : nullptr;
}

bool Program::hasCapability(spv::Capability capability) const {
    return std::ranges::find(capabilities, capability) != capabilities.end();
}

} // namespace shale::core::ssa
