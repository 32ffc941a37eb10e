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

bool paysToNarrow(const Program& program, Uses& uses, const Inst& load) {
    Inst& pointer = program.operand(load, 0);
    // Memory operands, such as an alignment, are those of the whole.
    if (load.count > 1 || load.has(Trait::Decorated) ||
        storageOf(program, pointer) == spv::StorageClass::Absent || isVolatile(program, pointer))
        return false;
    size_t users = 0;
    double share = 0;
    const bool isOnlyTakenApart = uses.all(load, [&](const Inst& user, size_t) {
        if (user.is(Op::CompositeExtract)) {
            ++users;
            share += shareOf(program, user);
        }
        return user.is(Op::CompositeExtract) || user.is(Op::DebugValue);
    });
    if (!isAggregate(program.typeOf(load)))
        return isOnlyTakenApart && users == 1 && isAccessChain(pointer);
    return isOnlyTakenApart && users != 0 && (users == 1 || share <= 0.5);
}

} // namespace

bool narrowLoads(Program& program) {
    Uses uses(program);
    bool hasChanged = false;
    const auto isWideLoad = [&](const Inst& value) {
        return value.is(Op::Load) && partCount(program, program.typeOf(value)) != 0;
    };
    for (const Function& function : program.functions) {
        uses.collect(function, isWideLoad);
        SmallVector<Inst*, 16> wide;
        program.forEachInstruction(function, [&](Inst& inst) {
            if (isWideLoad(inst) && paysToNarrow(program, uses, inst))
                wide.push(&inst);
        });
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
