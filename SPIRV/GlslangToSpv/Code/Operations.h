// Operators and conversions on values that have been evaluated. An Operations object is a small value that
// says how its instructions are to be written: as code, with a source operation's precision and 'precise', or
// as specialization constants.
#pragma once

#include "SPIRV/GlslangToSpv/ModuleEmitter.h"

namespace shale::core::spirv {

struct Operand {
    Id id;
    const Type* type;
};

class Operations {
public:
    // For the emitter's own arithmetic, which no qualifier applies to.
    explicit Operations(ModuleEmitter& emitter) : emitter_(emitter) {}

    static Operations forNode(ModuleEmitter& emitter, const Expr& node) {
        Operations ops(emitter);
        ops.precision_ = node.precision;
        ops.isPrecise_ = node.flags.has(ExprFlag::Precise) || emitter.module.isAllPrecise;
        return ops;
    }
    static Operations forSpecConstants(ModuleEmitter& emitter) {
        Operations ops(emitter);
        ops.isSpecConstant_ = true;
        return ops;
    }

    Precision precision() const { return precision_; }

    // ---- Operations.cpp
    Id compute(spv::Op opcode, const Type* type, Words operands, const Words& more = {}) const;
    Id extract(Id whole, const Type* type, uint32_t index) const;
    Operand extract(Operand whole, uint32_t index) const {
        return {extract(whole.id, whole.type, index), whole.type->part(index)};
    }
    Id compose(const Type* type, Words parts) const;
    std::vector<Id> scalarsOf(Operand whole) const;
    Id composeScalars(const Type* type, Words scalars) const;
    Id shuffle(Operand vector, Swizzle swizzle) const;
    // The matrix whose columns are `column(0)`, `column(1)` and so on.
    template <class Compute>
    Id perColumn(const Type* type, Compute column) const {
        std::array<Id, 4> columns{};
        for (uint32_t i = 0; i < type->columns; ++i)
            columns[i] = column(i);
        return compose(type, Words(columns.data(), type->columns));
    }
    Id construct(const Expr& node, Words parts) const;
    Id unary(const Expr& node, Id operand) const;
    Id binary(Op op, const Type* type, Operand left, Operand right) const;
    Id product(const Type* type, Operand left, Operand right) const;
    Id reduce(bool wantsAll, Operand bools) const;
    Id select(const Type* type, Operand condition, Id ifTrue, Id ifFalse) const;

    // ---- Conversions.cpp
    Id convert(Operand operand, const Type* to) const;
    Id changeUse(Operand operand, const Type* to) const;
    bool isStorageOnly(Scalar scalar) const;

    // ---- BitFields.cpp
    Id countOrReverseBits(spv::Op opcode, const Type* type, Operand base) const;
    Id accessBitField(spv::Op opcode, const Type* type, std::span<const Operand> arguments) const;

private:
    Id writeUndecorated(spv::Op opcode, Id type, Words operands, const Words& more = {}) const;
    Id splat(Id scalar, const Type* type) const;
    Id unary(Op op, const Type* type, Operand operand) const;
    Id componentWise(Op op, const Type* type, Operand left, Operand right) const;
    Id compareWhole(bool wantsEqual, Operand left, Operand right) const;
    Id convertNumbers(Operand operand, const Type* to) const;
    Id convertIntegers(Operand operand, const Type* to) const;
    Id convertAddress(Operand operand, const Type* to) const;
    Id convertCooperative(Operand operand, const Type* to) const;

    ModuleEmitter& emitter_;
    Precision precision_ = Precision::None;
    bool isPrecise_ = false;
    bool isSpecConstant_ = false;
};

} // namespace shale::core::spirv
