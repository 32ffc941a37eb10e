// Evaluates OpSpecConstantOp with the compiler's one constant folder.
#include "Library/Reflection/DefaultValues.h"

#include "Library/Reflection/Declarations.h"
#include "glslang/Scalar/Opcodes.h"

#include <array>

namespace shale::reflection {
namespace {

using core::Scalar;
using core::ScalarBits;
using spv::Op;

// Every type counts as the unsigned integer of its width. None for what is no scalar or vector.
Scalar carrierOf(Instruction type, const Declarations& module) {
    if (type.op == Op::TypeVector)
        type = module.definition(type[1]);
    if (type.op == Op::TypeInt || type.op == Op::TypeFloat)
        return core::integerScalar(type[1], false);
    return type.op == Op::TypeBool ? Scalar::Uint : Scalar::None;
}

// `carrier` is that of the first operand. Unary instructions ignore the others.
std::optional<ScalarBits> foldComponent(Op opcode, Scalar carrier,
                                        const std::array<ScalarBits, 3>& operands) {
    switch (opcode) {
    case Op::UConvert: return operands[0];
    case Op::SConvert: return core::wrapInteger(core::readAs(carrier, core::Reading::Signed), operands[0]);
    case Op::SNegate: return 0 - operands[0];
    case Op::Not: return ~operands[0];
    case Op::LogicalNot: return operands[0] ^ 1;
    case Op::Select: return operands[operands[0] != 0 ? 1 : 2];
    default: break;
    }
    const std::optional<core::BinaryRule> rule = core::binaryRuleOf(opcode);
    return rule ? std::optional(rule->fold(carrier, operands[0], operands[1])) : std::nullopt;
}

} // namespace

void DefaultValues::add(const Instruction& constant, const Declarations& module) {
    const Instruction type = module.definition(constant[0]);
    const size_t count = type.op == Op::TypeVector ? type[2] : 1;
    Value value{carrierOf(type, module)};
    if (value.scalar == Scalar::None)
        return;
    switch (constant.op) {
    case Op::ConstantTrue:
    case Op::SpecConstantTrue: value.components = {1}; break;
    case Op::Constant:
    case Op::SpecConstant: value.components = {constant[2] | uint64_t{constant[3]} << 32}; break;
    case Op::ConstantComposite:
    case Op::SpecConstantComposite: value.components = gather(constant.operands.subspan(2)); break;
    case Op::SpecConstantOp: value.components = evaluate(constant, count); break;
    default: value.components.resize(count); break;
    }
    for (ScalarBits& component : value.components)
        component = core::wrapInteger(value.scalar, component);
    if (value.components.size() == count)
        values_[constant[1]] = std::move(value);
}

std::optional<uint64_t> DefaultValues::scalar(uint32_t id) const {
    const auto found = values_.find(id);
    return found == values_.end() ? std::nullopt : std::optional(found->second.components.front());
}

std::vector<ScalarBits> DefaultValues::gather(std::span<const uint32_t> ids) const {
    std::vector<ScalarBits> components;
    for (const uint32_t id : ids) {
        const auto found = values_.find(id);
        if (found == values_.end())
            return {};
        components.insert(components.end(), found->second.components.begin(), found->second.components.end());
    }
    return components;
}

std::vector<ScalarBits> DefaultValues::evaluate(const Instruction& operation, size_t count) const {
    const auto opcode = static_cast<Op>(operation[2]);
    const std::span<const uint32_t> operands = operation.operands.subspan(3);
    std::vector<ScalarBits> result;
    if (opcode == Op::CompositeExtract || opcode == Op::VectorShuffle) {
        const size_t vectors = opcode == Op::VectorShuffle ? 2 : 1;
        const std::vector<ScalarBits> source = gather(operands.first(vectors));
        for (const uint32_t index : operands.subspan(vectors))
            if (index < source.size())
                result.push_back(source[index]);
        return result;
    }
    if (operands.size() > 3 || gather(operands).empty())
        return {};
    for (size_t i = 0; i < count; ++i) {
        std::array<ScalarBits, 3> bits{};
        for (size_t operand = 0; operand < operands.size(); ++operand) {
            const std::vector<ScalarBits>& components = values_.at(operands[operand]).components;
            bits[operand] = components[i < components.size() ? i : 0];
        }
        if (const std::optional<ScalarBits> folded =
                foldComponent(opcode, values_.at(operands[0]).scalar, bits))
            result.push_back(*folded);
    }
    return result;
}

} // namespace shale::reflection
