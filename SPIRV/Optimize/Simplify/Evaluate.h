// Takes instructions to the scalar folder.
#pragma once

#include "SPIRV/Optimize/Form/Program.h"

namespace shale::core::ssa {

// The constant that an instruction gives when its operands are these constants. Null if it is not one that
// folds, or if the result is undefined or not a finite number: that is left to the device.
Inst* evaluateWith(Program& program, const Inst& inst, std::span<Inst* const> operands);

// The same, where valueOf(operand) gives an operand's constant or null.
template <class ValueOf>
Inst* evaluate(Program& program, const Inst& inst, ValueOf&& valueOf) {
    SmallVector<Inst*, 4> operands;
    for (size_t i = inst.is(Op::ExtInst) ? 2 : 0; i < inst.count; ++i) {
        if (inst.literals.has(i))
            continue;
        Inst* value = valueOf(program.operand(inst, i));
        if (!value)
            return nullptr;
        operands.push(value);
    }
    return operands.empty() ? nullptr : evaluateWith(program, inst, operands);
}

} // namespace shale::core::ssa
