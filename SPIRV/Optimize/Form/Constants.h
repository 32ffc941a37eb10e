// Reads and makes constants. Specialization constants are not constant here: their values come later.
#pragma once

#include "SPIRV/Optimize/Form/Program.h"
#include "glslang/Scalar/Scalar.h"

#include <optional>

namespace shale::core::ssa {

inline bool isConstant(const Inst& inst) {
    return inst.is(Op::Constant) || inst.is(Op::ConstantComposite) || inst.is(Op::ConstantTrue) ||
           inst.is(Op::ConstantFalse) || inst.is(Op::ConstantNull) ||
           inst.is(Op::ConstantCompositeReplicateEXT);
}

using Components = SmallVector<ScalarBits, 16>;

// Appends those of a constant scalar, vector or matrix. False for anything else.
bool appendComponents(const Program& program, const Inst& value, Components& components);
// The one value of all components of a constant scalar or vector.
std::optional<ScalarBits> splatValue(const Program& program, const Inst& value);
// Of a constant integer that is in the range of a uint.
std::optional<uint32_t> indexValue(const Program& program, const Inst& value);
// Whether it is a constant scalar or vector, and all of its components are this number.
bool isSplatOf(const Program& program, const Inst& value, double number);

// A scalar, vector or matrix. One component stands for all.
Inst& primitiveConstant(Program& program, const Inst& type, std::span<const ScalarBits> components);
Inst& filledConstant(Program& program, const Inst& type, ScalarBits bits);
Inst& uintConstant(Program& program, uint32_t value);
Inst& undefined(Program& program, Id type);
// Of a constant or an OpUndef. The index is in range.
Inst& partOfConstant(Program& program, const Inst& whole, uint32_t index);

} // namespace shale::core::ssa
