// What a shader does with a resource variable that was never given a resource is undefined. Left in, it is an
// instruction without a descriptor, which drivers do not expect; so a read is undefined and a write goes.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/Effects.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Passes/Passes.h"

namespace shale::core::ssa {
namespace {

// A pointer into an unassigned buffer or image is as unassigned as that is.
bool isUnassigned(const Program& program, const Inst& value) {
    if (!value.is(Op::Undef) && !value.is(Op::ConstantNull))
        return false;
    const spv::StorageClass storage = storageOf(program, value);
    return holdsResource(program, value) ||
           (storage != spv::StorageClass::Absent && storage != spv::StorageClass::PhysicalStorageBuffer);
}

// These pass a resource on, and may well be given another that is assigned.
bool onlyCarries(const Inst& inst) {
    return inst.is(Op::Phi) || inst.is(Op::Select) || inst.is(Op::CompositeConstruct) ||
           inst.is(Op::CompositeInsert) || inst.is(Op::FunctionCall) || inst.is(Op::ReturnValue) ||
           isDebugRecord(inst);
}

} // namespace

std::optional<SourceLoc> dropUnassignedUses(Program& program) {
    std::optional<SourceLoc> first;
    for (const Function& function : program.functions) {
        program.forEachInstruction(function, [&](Inst& inst) {
            bool isUse = false;
            program.forEachOperand(
                inst, [&](const Inst& operand, size_t) { isUse |= isUnassigned(program, operand); });
            if (!isUse || onlyCarries(inst))
                return;
            first = first.value_or(inst.loc);
            if (inst.type != 0)
                program.replace(inst, undefined(program, inst.type));
            else
                program.remove(inst);
        });
    }
    return first;
}

} // namespace shale::core::ssa
