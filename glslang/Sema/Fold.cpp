// Takes the nodes of the tree to the scalar folder, and folds constructors and accesses.
#include "glslang/Sema/Fold.h"

#include "glslang/AST/Instruction.h"
#include "glslang/Support/SmallVector.h"

#include <algorithm>

namespace shale::core {
namespace {

FoldOperand viewOf(const Constant* constant) {
    const auto count = static_cast<uint32_t>(constant->components().size());
    return {constant->type->scalar, constant->type->isMatrix() ? constant->type->size : count,
            constant->components()};
}

// The primitive that `fill` computes, or null if that returns false.
template <class Fill>
const Constant* computed(ConstantTable& constants, const Type* type, Fill fill) {
    SmallVector<ScalarBits, 16> components(type->components(), 0);
    return fill(FoldResult{type->scalar, type->size, components}) ? constants.primitive(type, components)
                                                                  : nullptr;
}

// A primitive whose component i is compute(i).
template <class Compute>
const Constant* generate(ConstantTable& constants, const Type* type, Compute compute) {
    if (type->isScalar())
        return constants.scalar(type->scalar, compute(0));
    return computed(constants, type, [&](FoldResult result) {
        for (uint32_t i = 0; i < result.count(); ++i)
            result.components[i] = compute(i);
        return true;
    });
}

ScalarBits componentOf(const Constant* constant, uint32_t index) {
    return viewOf(constant)[index];
}

// Not a comparison of addresses: -0.0 equals 0.0, and a NaN equals nothing.
bool allEqual(ConstantTable& constants, const Constant* left, const Constant* right) {
    if (left->type->isAggregate()) {
        for (uint32_t i = 0; i < left->type->partCount(); ++i)
            if (!allEqual(constants, constants.part(left, i), constants.part(right, i)))
                return false;
        return true;
    }
    return std::ranges::equal(left->components(), right->components(),
                              [left](ScalarBits one, ScalarBits other) {
                                  return foldScalars(ScalarOp::Equal, left->type->scalar, one, other) != 0;
                              });
}

const Constant* foldUnary(ConstantTable& constants, const Expr& node, const Constant* operand) {
    if (!node.type->isPrimitive() && !(node.op == Op::Splat && node.type->isCooperative()))
        return nullptr;
    const Scalar from = operand->type->scalar;
    const auto each = [&](auto compute) {
        return generate(constants, node.type, [&](uint32_t i) { return compute(componentOf(operand, i)); });
    };
    switch (node.op) {
    case Op::Negate: return each([from](ScalarBits bits) { return negateScalar(from, bits); });
    case Op::LogicalNot: return each([](ScalarBits bits) { return bits ^ 1; });
    case Op::BitNot: return each([from](ScalarBits bits) { return wrapInteger(from, ~bits); });
    case Op::Convert:
        return each([&](ScalarBits bits) { return convertScalar(from, node.type->scalar, bits); });
    case Op::Splat: return each([](ScalarBits bits) { return bits; });
    case Op::Bitcast:
        return computed(constants, node.type, [operand](FoldResult result) {
            if (operand->type->isPrimitive())
                foldBitcast(viewOf(operand), result);
            return operand->type->isPrimitive();
        });
    default: return nullptr;
    }
}

const Constant* foldBinary(ConstantTable& constants, const Expr& node, const Constant* left,
                           const Constant* right) {
    if (node.op == Op::Comma ||
        left->type->holds.hasAny({Holds::Cooperative, Holds::Reference, Holds::Opaque}) ||
        right->type->isCooperative())
        return nullptr;
    if (node.op == Op::AllEqual || node.op == Op::AnyNotEqual)
        return constants.scalar(Scalar::Bool,
                                allEqual(constants, left, right) == (node.op == Op::AllEqual) ? 1 : 0);
    if (node.op == Op::Product)
        return computed(constants, node.type, [=](FoldResult result) {
            foldProduct(viewOf(left), viewOf(right), result);
            return true;
        });
    return generate(constants, node.type, [&](uint32_t i) {
        return foldScalars(scalarOpOf(node.op), left->type->scalar, componentOf(left, i),
                           componentOf(right, i));
    });
}

const Constant* foldInstruction(ConstantTable& constants, const Expr& node, Constants arguments) {
    const Instruction& instruction = *node.instruction;
    const auto isPlain = [](const Constant* argument) { return argument->type->isPrimitive(); };
    if (arguments.empty() || !node.type->isPrimitive() || instruction.pointerArguments != 0 ||
        !std::ranges::all_of(arguments, isPlain))
        return nullptr;
    SmallVector<FoldOperand, 4> operands;
    for (const auto [kind, value] : instruction.operands) {
        if (kind == InstructionOperand::Kind::Argument && value < arguments.size())
            operands.push(viewOf(arguments[value]));
        else if (kind == InstructionOperand::Kind::Rest && value <= arguments.size())
            std::ranges::for_each(arguments.subspan(value),
                                  [&](const Constant* rest) { operands.push(viewOf(rest)); });
        else if (kind != InstructionOperand::Kind::End)
            return nullptr;
    }
    if (operands.empty())
        return nullptr;
    const uint16_t opcode = instruction.opcodeFor(arguments[instruction.typedBy]->type->scalar);
    return computed(constants, node.type, [&](FoldResult result) {
        switch (instruction.set) {
        case InstructionSet::Core: return foldCore(spv::Op{opcode}, operands, result);
        case InstructionSet::GlslStd450: return foldExtended(spv::GlslStd450{opcode}, operands, result);
        case InstructionSet::AmdTrinaryMinMax: return foldTrinaryMinMax(opcode, operands, result);
        default: return false;
        }
    });
}

} // namespace

ScalarOp scalarOpOf(Op op) {
    switch (op) {
    case Op::Add: return ScalarOp::Add;
    case Op::Subtract: return ScalarOp::Subtract;
    case Op::Multiply: return ScalarOp::Multiply;
    case Op::Divide: return ScalarOp::Divide;
    case Op::Modulo: return ScalarOp::Modulo;
    case Op::Remainder: return ScalarOp::Remainder;
    case Op::ShiftLeft: return ScalarOp::ShiftLeft;
    case Op::ShiftRight: return ScalarOp::ShiftRight;
    case Op::BitAnd:
    case Op::LogicalAnd: return ScalarOp::And;
    case Op::BitOr:
    case Op::LogicalOr: return ScalarOp::Or;
    case Op::BitXor: return ScalarOp::Xor;
    case Op::Less: return ScalarOp::Less;
    case Op::Greater: return ScalarOp::Greater;
    case Op::LessEqual: return ScalarOp::LessEqual;
    case Op::GreaterEqual: return ScalarOp::GreaterEqual;
    case Op::Equal: return ScalarOp::Equal;
    default: assert(op == Op::NotEqual); return ScalarOp::NotEqual;
    }
}

const Constant* fold(ConstantTable& constants, const Expr& node, Constants operands) {
    // A specialization constant decides how many parts such a value has, so they cannot be listed.
    if (node.type->sizeExpr || (node.kind == ExprKind::Construct && node.type->isCooperative()))
        return nullptr;
    switch (node.kind) {
    case ExprKind::Member: return constants.part(operands[0], node.index);
    case ExprKind::Index: {
        const ScalarBits index = operands[1]->components()[0];
        return index < operands[0]->type->partCount()
                   ? constants.part(operands[0], static_cast<uint32_t>(index))
                   : nullptr;
    }
    case ExprKind::Swizzle:
        return generate(constants, node.type,
                        [&](uint32_t i) { return operands[0]->components()[node.swizzle.components[i]]; });
    case ExprKind::Unary: return foldUnary(constants, node, operands[0]);
    case ExprKind::Binary: return foldBinary(constants, node, operands[0], operands[1]);
    case ExprKind::Conditional:
    case ExprKind::Select:
        if (operands[0]->components().size() == 1)
            return operands[operands[0]->asBool() ? 1 : 2];
        return generate(constants, node.type,
                        [&](uint32_t i) { return componentOf(operands[operands[0]->asBool(i) ? 1 : 2], i); });
    case ExprKind::Construct: return constants.composite(node.type, operands);
    case ExprKind::Instruction: return foldInstruction(constants, node, operands);
    default: return nullptr;
    }
}

} // namespace shale::core
