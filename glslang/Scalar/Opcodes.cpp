#include "glslang/Scalar/Opcodes.h"

namespace shale::core {

std::optional<BinaryRule> binaryRuleOf(spv::Op opcode) {
    using spv::Op;
    using enum ScalarOp;
    using enum Reading;
    switch (opcode) {
    case Op::IAdd:
    case Op::FAdd: return {{Add}};
    case Op::ISub:
    case Op::FSub: return {{Subtract}};
    case Op::IMul:
    case Op::FMul:
    case Op::VectorTimesScalar:
    case Op::MatrixTimesScalar: return {{Multiply}};
    case Op::FDiv: return {{Divide}};
    case Op::UDiv: return {{Divide, Unsigned}};
    case Op::SDiv: return {{Divide, Signed}};
    case Op::UMod: return {{Remainder, Unsigned}};
    case Op::SRem: return {{Remainder, Signed}};
    case Op::SMod: return {{Modulo, Signed}};
    case Op::ShiftLeftLogical: return {{ShiftLeft}};
    case Op::ShiftRightLogical: return {{ShiftRight, Unsigned}};
    case Op::ShiftRightArithmetic: return {{ShiftRight, Signed}};
    case Op::BitwiseAnd:
    case Op::LogicalAnd: return {{And}};
    case Op::BitwiseOr:
    case Op::LogicalOr: return {{Or}};
    case Op::BitwiseXor: return {{Xor}};
    case Op::IEqual: return {{Equal, Unsigned}};
    case Op::INotEqual: return {{NotEqual, Unsigned}};
    case Op::LogicalEqual:
    case Op::FOrdEqual: return {{Equal}};
    case Op::LogicalNotEqual:
    case Op::FUnordNotEqual: return {{NotEqual}};
    case Op::ULessThan: return {{Less, Unsigned}};
    case Op::SLessThan: return {{Less, Signed}};
    case Op::FOrdLessThan: return {{Less}};
    case Op::UGreaterThan: return {{Greater, Unsigned}};
    case Op::SGreaterThan: return {{Greater, Signed}};
    case Op::FOrdGreaterThan: return {{Greater}};
    case Op::ULessThanEqual: return {{LessEqual, Unsigned}};
    case Op::SLessThanEqual: return {{LessEqual, Signed}};
    case Op::FOrdLessThanEqual: return {{LessEqual}};
    case Op::UGreaterThanEqual: return {{GreaterEqual, Unsigned}};
    case Op::SGreaterThanEqual: return {{GreaterEqual, Signed}};
    case Op::FOrdGreaterThanEqual: return {{GreaterEqual}};
    default: return std::nullopt;
    }
}

} // namespace shale::core
