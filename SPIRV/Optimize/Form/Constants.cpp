#include "SPIRV/Optimize/Form/Constants.h"

#include "SPIRV/Optimize/Form/Types.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

ScalarBits bitsOf(const Inst& constant, Scalar scalar) {
    const ScalarBits bits =
        constant.operands[0] | (constant.count > 1 ? ScalarBits{constant.operands[1]} << 32 : 0);
    return isInteger(scalar) ? wrapInteger(scalar, bits) : bits;
}

Inst& scalarConstant(Program& program, const Inst& type, ScalarBits bits) {
    if (type.is(Op::TypeBool))
        return program.declare(bits != 0 ? Op::ConstantTrue : Op::ConstantFalse, type.id);
    const Scalar scalar = scalarOf(program, type);
    // A narrow integer fills its word as its sign demands.
    bits = isInteger(scalar) ? wrapInteger(scalar, bits) : bits;
    const uint32_t words[] = {static_cast<uint32_t>(bits), static_cast<uint32_t>(bits >> 32)};
    return program.declare(Op::Constant, type.id, Words(words, bitWidth(scalar) == 64 ? 2 : 1));
}

} // namespace

bool appendComponents(const Program& program, const Inst& value, Components& components) {
    if (!isConstant(value))
        return false;
    const Inst& type = program.typeOf(value);
    const Scalar scalar = scalarOf(program, type);
    if (scalar == Scalar::None)
        return false;
    const uint32_t parts = partCount(program, type);
    if (value.is(Op::ConstantNull)) {
        const uint32_t count = parts == 0 ? 1 : parts * componentCount(program.operand(type, 0));
        std::fill_n(components.extend(count), count, 0);
        return true;
    }
    if (parts == 0) {
        components.push(value.is(Op::Constant) ? bitsOf(value, scalar) : word(value.is(Op::ConstantTrue)));
        return true;
    }
    for (uint32_t i = 0; i < parts; ++i)
        if (!appendComponents(program, program.operand(value, value.count == 1 ? 0 : i), components))
            return false;
    return true;
}

std::optional<ScalarBits> splatValue(const Program& program, const Inst& value) {
    if (value.is(Op::Constant)) {
        const Scalar scalar = scalarOf(program, program.typeOf(value));
        return scalar != Scalar::None ? std::optional(bitsOf(value, scalar)) : std::nullopt;
    }
    Components components;
    if (!isConstant(value) || !isScalarOrVector(program.typeOf(value)) ||
        !appendComponents(program, value, components) ||
        std::ranges::adjacent_find(components, std::not_equal_to()) != components.end())
        return std::nullopt;
    return components[0];
}

std::optional<uint32_t> indexValue(const Program& program, const Inst& value) {
    if ((!value.is(Op::Constant) && !value.is(Op::ConstantNull)) || !program.typeOf(value).is(Op::TypeInt))
        return std::nullopt;
    if (value.is(Op::ConstantNull))
        return 0;
    return value.count == 1 || value.operands[1] == 0 ? std::optional(value.operands[0]) : std::nullopt;
}

bool isSplatOf(const Program& program, const Inst& value, double number) {
    const std::optional<ScalarBits> bits = splatValue(program, value);
    return bits && toDouble(scalarOf(program, program.typeOf(value)), *bits) == number;
}

Inst& primitiveConstant(Program& program, const Inst& type, std::span<const ScalarBits> components) {
    const uint32_t count = partCount(program, type);
    if (count == 0)
        return scalarConstant(program, type, components[0]);
    const size_t stride = components.size() == 1 ? 0 : components.size() / count;
    WordList parts;
    for (uint32_t i = 0; i < count; ++i)
        parts.push(primitiveConstant(program, program.operand(type, 0),
                                     components.subspan(i * stride, std::max<size_t>(stride, 1)))
                       .id);
    return program.declare(Op::ConstantComposite, type.id, parts);
}

Inst& filledConstant(Program& program, const Inst& type, ScalarBits bits) {
    return primitiveConstant(program, type, {&bits, 1});
}

Inst& uintConstant(Program& program, uint32_t value) {
    return program.declare(Op::Constant, uintType(program).id, {value});
}

Inst& undefined(Program& program, Id type) {
    return program.declare(Op::Undef, type);
}

Inst& partOfConstant(Program& program, const Inst& whole, uint32_t index) {
    if (whole.count != 0)
        return program.operand(whole, whole.count == 1 ? 0 : index);
    const Inst& type = partType(program, program.typeOf(whole), index);
    if (whole.is(Op::ConstantNull) && scalarOf(program, type) != Scalar::None)
        return filledConstant(program, type, 0);
    return program.declare(whole.op, type.id);
}

} // namespace shale::core::ssa
