// Which operation each of SPIR-V's binary opcodes is, for whatever folds instructions of a module.
#pragma once

#include "glslang/Scalar/Folding.h"

#include <optional>

namespace shale::core {

// In SPIR-V the opcode, not the type, says how to read an integer.
enum class Reading : uint8_t { AsDeclared, Signed, Unsigned };

inline Scalar readAs(Scalar scalar, Reading reading) {
    return reading == Reading::AsDeclared ? scalar
                                          : integerScalar(bitWidth(scalar), reading == Reading::Signed);
}

inline ScalarBits bitsAs(Scalar scalar, ScalarBits bits) {
    return isInteger(scalar) ? wrapInteger(scalar, bits) : bits;
}

struct BinaryRule {
    ScalarOp op;
    Reading reading = Reading::AsDeclared;

    ScalarBits fold(Scalar declared, ScalarBits left, ScalarBits right) const {
        const Scalar scalar = readAs(declared, reading);
        return foldScalars(op, scalar, bitsAs(scalar, left), bitsAs(scalar, right));
    }
};

std::optional<BinaryRule> binaryRuleOf(spv::Op opcode);

} // namespace shale::core
