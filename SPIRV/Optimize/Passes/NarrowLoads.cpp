// Loads only the parts of a block or array that are used. Each new load is where the wide one was, so it does
// not matter what is stored in between.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Form/Uses.h"
#include "SPIRV/Optimize/Passes/Passes.h"

namespace shale::core::ssa {
namespace {

// The share of its composite that an extraction takes, as if all members were alike.
double shareOf(const Program& program, const Inst& extract) {
    const Inst* type = &program.typeOf(program.operand(extract, 0));
    double share = 1;
    for (const uint32_t index : extract.words().subspan(1)) {
        share /= std::max(partCount(program, *type), 1U);
        type = &partType(program, *type, index);
    }
    return share;
}

// Memory operands, such as an alignment, are those of the whole. A vector or a matrix is only narrowed where
// that lengthens an access chain that is there anyway.
bool canNarrow(const Program& program, const Inst& load) {
    Inst& pointer = program.operand(load, 0);
    const Inst& type = program.typeOf(load);
    return partCount(program, type) != 0 && (isAggregate(type) || isAccessChain(pointer)) &&
           load.count == 1 && !load.has(Trait::Decorated) &&
           storageOf(program, pointer) != spv::StorageClass::Absent && !isVolatile(program, pointer);
}

bool paysToNarrow(const Program& program, Uses& uses, const Inst& load) {
    size_t users = 0;
    double share = 0;
    const bool isOnlyTakenApart = uses.all(load, [&](const Inst& user, size_t) {
        if (user.is(Op::CompositeExtract)) {
            ++users;
            share += shareOf(program, user);
        }
        return user.is(Op::CompositeExtract) || user.is(Op::DebugValue);
    });
    return isOnlyTakenApart && (users == 1 || (isAggregate(program.typeOf(load)) && share <= 0.5));
}

} // namespace

bool narrowLoads(Program& program) {
    Uses uses(program);
    bool hasChanged = false;
    for (const Function& function : program.functions) {
        std::vector<Inst*> wide;
        program.forEachInstruction(function, [&](const Inst& inst) {
            if (!inst.is(Op::CompositeExtract))
                return;
            if (Inst& whole = program.operand(inst, 0);
                whole.is(Op::Load) && !whole.has(Trait::Marked) && canNarrow(program, whole)) {
                whole.traits.add(Trait::Marked);
                wide.push_back(&whole);
            }
        });
        if (wide.empty())
            continue;
        uses.collect(function, [](const Inst& value) { return value.has(Trait::Marked); });
        for (Inst* load : wide)
            load->traits.remove(Trait::Marked);
        std::erase_if(wide, [&](const Inst* load) { return !paysToNarrow(program, uses, *load); });
        for (Inst* load : wide) {
            uses.forEach(*load, [&](Inst& user, size_t) {
                if (!user.is(Op::CompositeExtract))
                    return;
                Inst& part =
                    program.emit(*load, Op::Load, user.type,
                                 {pointerToPart(program, *load, program.operand(*load, 0), user).id});
                part.traits = (load->traits & Trait::NonUniform) | (user.traits & Trait::Relaxed);
                program.replace(user, part);
            });
        }
        hasChanged |= !wide.empty();
    }
    return hasChanged;
}

} // namespace shale::core::ssa
