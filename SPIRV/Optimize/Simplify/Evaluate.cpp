#include "SPIRV/Optimize/Simplify/Evaluate.h"

#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/Effects.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "glslang/Scalar/Opcodes.h"

#include <algorithm>
#include <cmath>

namespace shale::core::ssa {
namespace {

bool foldBinary(BinaryRule rule, FoldOperand left, FoldOperand right, FoldResult result) {
    const bool shifts = rule.op == ScalarOp::ShiftLeft || rule.op == ScalarOp::ShiftRight;
    const bool divides =
        rule.op == ScalarOp::Divide || rule.op == ScalarOp::Remainder || rule.op == ScalarOp::Modulo;
    for (uint32_t i = 0; i < result.count(); ++i) {
        if ((shifts && right[i] >= bitWidth(left.scalar)) || (divides && right[i] == 0))
            return false;
        result.components[i] = rule.fold(left.scalar, left[i], right[i]);
    }
    return true;
}

bool foldConversion(Reading from, Reading to, FoldOperand operand, FoldResult result) {
    const Scalar source = readAs(operand.scalar, from);
    const Scalar target = readAs(result.scalar, to);
    for (uint32_t i = 0; i < result.count(); ++i) {
        const ScalarBits bits = bitsAs(source, operand[i]);
        result.components[i] = convertScalar(source, target, bits);
        // Out of the integer's range.
        if (isFloat(source) && isInteger(target) &&
            toDouble(target, result.components[i]) != std::trunc(toDouble(source, bits)))
            return false;
    }
    return true;
}

template <class Compute>
bool foldEach(FoldResult result, Compute compute) {
    for (uint32_t i = 0; i < result.count(); ++i)
        result.components[i] = compute(i);
    return true;
}

bool foldPrimitives(const Program& program, const Inst& inst, FoldOperands operands, FoldResult result) {
    using enum Reading;
    if (const std::optional<BinaryRule> rule = binaryRuleOf(inst.op))
        return foldBinary(*rule, operands[0], operands[1], result);
    const FoldOperand first = operands[0];
    switch (inst.op) {
    case Op::SNegate:
    case Op::FNegate:
        return foldEach(result, [&](uint32_t i) { return negateScalar(first.scalar, first[i]); });
    case Op::Not: return foldEach(result, [&](uint32_t i) { return ~first[i]; });
    case Op::LogicalNot: return foldEach(result, [&](uint32_t i) { return first[i] ^ 1; });
    case Op::ConvertFToU: return foldConversion(AsDeclared, Unsigned, first, result);
    case Op::ConvertFToS: return foldConversion(AsDeclared, Signed, first, result);
    case Op::ConvertUToF:
    case Op::UConvert: return foldConversion(Unsigned, AsDeclared, first, result);
    case Op::ConvertSToF:
    case Op::SConvert: return foldConversion(Signed, AsDeclared, first, result);
    case Op::FConvert: return foldConversion(AsDeclared, AsDeclared, first, result);
    case Op::VectorTimesMatrix:
    case Op::MatrixTimesVector:
    case Op::MatrixTimesMatrix: foldProduct(first, operands[1], result); return true;
    case Op::VectorShuffle:
        return foldEach(result, [&](uint32_t i) -> ScalarBits {
            const uint32_t index = inst.operands[2 + i];
            if (index < first.count())
                return first[index];
            return index - first.count() < operands[1].count() ? operands[1][index - first.count()] : 0;
        });
    case Op::ExtInst: return foldExtended(standardOpcodeOf(program, inst), operands, result);
    default: return foldCore(inst.op, operands, result);
    }
}

bool isFinite(Scalar scalar, std::span<const ScalarBits> components) {
    return !isFloat(scalar) || std::ranges::all_of(components, [scalar](ScalarBits bits) {
        return std::isfinite(toDouble(scalar, bits));
    });
}

Inst* evaluatePrimitive(Program& program, const Inst& inst, std::span<Inst* const> operands) {
    constexpr size_t MostOperands = 4;
    constexpr uint32_t MostComponents = 16;
    const auto rowsOf = [&program](const Inst& type) {
        return componentCount(type.is(Op::TypeMatrix) ? program.operand(type, 0) : type);
    };
    const Inst& type = program.typeOf(inst);
    const Scalar scalar = scalarOf(program, type);
    const uint32_t count = rowsOf(type) * (type.is(Op::TypeMatrix) ? type.operands[1] : 1);
    if (scalar == Scalar::None || operands.size() > MostOperands || count > MostComponents)
        return nullptr;
    // These only move bits about.
    const bool isExact =
        inst.is(Op::Bitcast) || inst.is(Op::VectorShuffle) || inst.is(Op::Select) || inst.is(Op::Transpose);
    Components components[MostOperands];
    FoldOperand views[MostOperands];
    bool hasFloats = isFloat(scalar);
    for (size_t i = 0; i < operands.size(); ++i) {
        if (!appendComponents(program, *operands[i], components[i]))
            return nullptr;
        const Inst& given = program.typeOf(*operands[i]);
        views[i] = {scalarOf(program, given), rowsOf(given), components[i]};
        hasFloats |= isFloat(views[i].scalar);
    }
    Components result(count, 0);
    if ((hasFloats && !isExact && program.hasFloatControls) ||
        !foldPrimitives(program, inst, {views, operands.size()}, {scalar, rowsOf(type), result}) ||
        (!isExact && !isFinite(scalar, result)))
        return nullptr;
    return &primitiveConstant(program, type, result);
}

Inst* evaluateConstruct(Program& program, const Inst& inst, std::span<Inst* const> operands) {
    const Inst& type = program.typeOf(inst);
    if (type.is(Op::TypeVector) && operands.size() != type.operands[1]) {
        Components components;
        const bool isKnown = std::ranges::all_of(
            operands, [&](const Inst* part) { return appendComponents(program, *part, components); });
        return isKnown ? &primitiveConstant(program, type, components) : nullptr;
    }
    WordList parts;
    for (const Inst* part : operands)
        parts.push(part->id);
    return partCount(program, type) == parts.size() ? &program.declare(Op::ConstantComposite, type.id, parts)
                                                    : nullptr;
}

Inst* evaluateExtract(Program& program, Inst* whole, Words indices) {
    for (const uint32_t index : indices) {
        if (!isConstant(*whole) || index >= partCount(program, program.typeOf(*whole)))
            return nullptr;
        whole = &partOfConstant(program, *whole, index);
    }
    return whole;
}

} // namespace

Inst* evaluateWith(Program& program, const Inst& inst, std::span<Inst* const> operands) {
    if (inst.has(Trait::Decorated) || program.typeOf(inst).has(Trait::StorageOnly))
        return nullptr;
    switch (inst.op) {
    case Op::CopyObject: return operands[0];
    case Op::CompositeConstruct: return evaluateConstruct(program, inst, operands);
    case Op::CompositeExtract: return evaluateExtract(program, operands[0], Words(inst.words().subspan(1)));
    case Op::ExtInst:
        if (standardOpcodeOf(program, inst) == spv::GlslStd450::Absent)
            return nullptr;
        [[fallthrough]];
    default: return evaluatePrimitive(program, inst, operands);
    }
}

} // namespace shale::core::ssa
