// The source marks an index as differing between invocations, but Vulkan looks for the NonUniform decoration
// on the operand of the access: the pointer of a load, store or atomic, or the image of an image instruction.
// This follows the marked values through arithmetic, variables and calls, and decorates the way from each
// array of descriptors that they index to its accesses.
#include "SPIRV/Optimize/Form/Effects.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Form/Uses.h"
#include "SPIRV/Optimize/Passes/Passes.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

bool isOwnMemory(const Program& program, const Inst& pointer) {
    const spv::StorageClass storage = storageOf(program, pointer);
    return storage == spv::StorageClass::Function || storage == spv::StorageClass::Private;
}

// Whether a value is a resource, or points into one.
bool leadsToResource(const Program& program, const Inst& value) {
    using enum spv::StorageClass;
    const spv::StorageClass storage = storageOf(program, value);
    return holdsResource(program, value) || storage == UniformConstant || storage == Uniform ||
           storage == StorageBuffer || storage == Image;
}

class Propagation {
public:
    explicit Propagation(Program& program)
        : program_(program), uses_(program), isMarked_(program.bound()), functionAt_(program.bound()) {}

    void run();

private:
    void mark(Inst& value);
    void markMemory(Inst& pointer);
    void follow(const Inst& value, Inst& user, size_t position);

    Program& program_;
    Uses uses_;
    // Of a pointer to the invocation's own memory: what it points to is. Of a function: its result is.
    IdMap<uint8_t> isMarked_;
    IdMap<Inst*> functionAt_; // By label.
    SmallVector<Inst*, 32> pending_;
};

void Propagation::mark(Inst& value) {
    if (std::exchange(isMarked_[value.id], 1) != 0)
        return;
    if (value.block != 0 && leadsToResource(program_, value))
        value.traits.add(Trait::NonUniform);
    pending_.push(&value);
}

// A callee's store through a parameter is one into each caller's variable.
void Propagation::markMemory(Inst& pointer) {
    Inst& root = rootOf(program_, pointer);
    if (isMarked_[root.id] != 0)
        return;
    mark(root);
    if (!root.is(Op::FunctionParameter))
        return;
    const Inst& definition = *functionAt_[root.block];
    const std::vector<Inst*>& parameters = program_.functionOf(definition)->parameters;
    const auto position = static_cast<size_t>(std::ranges::find(parameters, &root) - parameters.begin()) + 1;
    uses_.forEach(definition, [&](const Inst& call, size_t) {
        if (call.is(Op::FunctionCall))
            mark(rootOf(program_, program_.operand(call, position)));
    });
}

void Propagation::follow(const Inst& value, Inst& user, size_t position) {
    switch (user.op) {
    case Op::AccessChain:
    case Op::InBoundsAccessChain:
        if (position == 0 || (position == 1 && isDescriptorArray(program_, program_.operand(user, 0))))
            mark(user);
        return;
    case Op::Load:
        if (isOwnMemory(program_, value) || holdsResource(program_, user))
            mark(user);
        return;
    case Op::Store:
        if (position == 1 && isOwnMemory(program_, program_.operand(user, 0)))
            markMemory(program_.operand(user, 0));
        return;
    case Op::FunctionCall:
        return mark(
            position == 0 ? user : *program_.functionOf(program_.operand(user, 0))->parameters[position - 1]);
    case Op::ReturnValue: return mark(*functionAt_[user.block]);
    case Op::SampledImage: return mark(user);
    case Op::Image:
    case Op::ImageTexelPointer:
        if (position == 0)
            mark(user);
        return;
    default:
        // What is read from a resource is data, and a subgroup operation may be there to make it uniform.
        if (const Effect effect = effectOf(program_, user);
            (effect == Effect::None || effect == Effect::Guarded) && imageOperandsAt(user.op) == 0 &&
            (!leadsToResource(program_, value) || user.is(Op::CopyObject)))
            mark(user);
    }
}

void Propagation::run() {
    SmallVector<Inst*, 16> copies;
    for (Function& function : program_.functions) {
        uses_.collect(function, [](const Inst& value) {
            return value.block != 0 || value.is(Op::Variable) || value.is(Op::Function);
        });
        for (const Block& block : function.blocks)
            functionAt_[block.label->id] = function.definition;
        for (Inst* parameter : function.parameters)
            if (parameter->has(Trait::NonUniform))
                mark(*parameter);
        program_.forEachInstruction(function, [&](Inst& inst) {
            if (!inst.has(Trait::NonUniform))
                return;
            const bool isData = inst.is(Op::Load) && !holdsResource(program_, inst) &&
                                leadsToResource(program_, program_.operand(inst, 0));
            if (!isData)
                mark(inst);
            if (inst.is(Op::CopyObject) && !inst.has(Trait::Decorated))
                copies.push(&inst);
        });
    }
    while (!pending_.empty()) {
        const Inst& value = *pending_.pop();
        uses_.forEach(value, [&](Inst& user, size_t position) { follow(value, user, position); });
    }
    // The copies that carried the marks have done their work.
    for (Inst* copy : copies)
        program_.replace(*copy, program_.operand(*copy, 0));
}

} // namespace

void propagateNonUniform(Program& program) {
    Propagation(program).run();
}

} // namespace shale::core::ssa
