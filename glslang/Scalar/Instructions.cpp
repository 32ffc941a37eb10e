// Folds instructions by their opcodes, so that both languages' built-in functions and the optimizer share it.
#include "glslang/Scalar/Elementary.h"
#include "glslang/Scalar/Folding.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <optional>

namespace shale::core {
namespace {

using Std = spv::GlslStd450;

double clamp(double x, double least, double most) {
    return elementary::min(elementary::max(x, least), most);
}

std::optional<double> foldReal(Std opcode, double x, double y, double z) {
    switch (opcode) {
    case Std::Round: return std::round(x);
    case Std::RoundEven: return std::nearbyint(x);
    case Std::Trunc: return std::trunc(x);
    case Std::FAbs: return std::fabs(x);
    case Std::FSign: return (x > 0 ? 1 : 0) - (x < 0 ? 1 : 0);
    case Std::Floor: return std::floor(x);
    case Std::Ceil: return std::ceil(x);
    case Std::Fract: return x - std::floor(x);
    case Std::Radians: return x * std::numbers::pi / 180;
    case Std::Degrees: return x * 180 / std::numbers::pi;
    case Std::Sin: return elementary::sin(x);
    case Std::Cos: return elementary::cos(x);
    case Std::Tan: return elementary::tan(x);
    case Std::Asin: return elementary::asin(x);
    case Std::Acos: return elementary::acos(x);
    case Std::Atan: return elementary::atan2(x, 1);
    case Std::Sinh: return elementary::sinh(x);
    case Std::Cosh: return elementary::cosh(x);
    case Std::Tanh: return elementary::tanh(x);
    case Std::Asinh: return elementary::asinh(x);
    case Std::Acosh: return elementary::acosh(x);
    case Std::Atanh: return elementary::atanh(x);
    case Std::Atan2: return elementary::atan2(x, y);
    case Std::Pow: return elementary::pow(x, y);
    case Std::Exp: return elementary::exp(x);
    case Std::Log: return elementary::log(x);
    case Std::Exp2: return elementary::exp2(x);
    case Std::Log2: return elementary::log2(x);
    case Std::Sqrt: return std::sqrt(x);
    case Std::InverseSqrt: return 1 / std::sqrt(x);
    case Std::FMin:
    case Std::NMin: return elementary::min(x, y);
    case Std::FMax:
    case Std::NMax: return elementary::max(x, y);
    case Std::FClamp:
    case Std::NClamp: return clamp(x, y, z);
    case Std::FMix: return x * (1 - z) + y * z;
    case Std::Step: return y < x ? 0 : 1;
    case Std::SmoothStep: {
        const double t = clamp((z - x) / (y - x), 0, 1);
        return t * t * (3 - 2 * t);
    }
    case Std::Fma: return elementary::fma(x, y, z);
    case Std::Ldexp: return std::ldexp(x, static_cast<int>(std::clamp(y, -4096.0, 4096.0)));
    default: return std::nullopt;
    }
}

// The opcode, not the operands' type, says whether they are signed.
std::optional<uint64_t> foldWhole(Std opcode, unsigned width, uint64_t x, uint64_t y, uint64_t z) {
    const bool isUnsigned =
        opcode == Std::UMin || opcode == Std::UMax || opcode == Std::UClamp || opcode == Std::FindUMsb;
    const Scalar scalar = integerScalar(width, !isUnsigned);
    for (uint64_t* operand : {&x, &y, &z})
        *operand = wrapInteger(scalar, *operand);
    const auto least = [scalar](uint64_t a, uint64_t b) {
        return foldScalars(ScalarOp::Less, scalar, b, a) != 0 ? b : a;
    };
    const auto most = [scalar](uint64_t a, uint64_t b) {
        return foldScalars(ScalarOp::Less, scalar, a, b) != 0 ? b : a;
    };
    const bool isNegative = isSignedInteger(scalar) && static_cast<int64_t>(x) < 0;
    switch (opcode) {
    case Std::SAbs: return isNegative ? 0 - x : x;
    case Std::SSign: return isNegative ? UINT64_MAX : std::min<uint64_t>(x, 1);
    case Std::UMin:
    case Std::SMin: return least(x, y);
    case Std::UMax:
    case Std::SMax: return most(x, y);
    case Std::UClamp:
    case Std::SClamp: return least(most(x, y), z);
    case Std::FindILsb: return x == 0 ? UINT64_MAX : static_cast<uint64_t>(std::countr_zero(x));
    case Std::FindSMsb:
    case Std::FindUMsb: return static_cast<uint64_t>(63 - std::countl_zero(isNegative ? ~x : x));
    default: return std::nullopt;
    }
}

uint64_t lowBits(uint64_t count) {
    return count >= 64 ? UINT64_MAX : (uint64_t{1} << count) - 1;
}

// How the Pack and Unpack instructions hold a float in a field.
struct FieldFormat {
    unsigned width;
    double scale; // 0 for a half.
    double least;
};

std::optional<FieldFormat> fieldFormat(Std opcode) {
    switch (opcode) {
    case Std::PackSnorm4x8:
    case Std::UnpackSnorm4x8: return FieldFormat{8, 127, -1};
    case Std::PackUnorm4x8:
    case Std::UnpackUnorm4x8: return FieldFormat{8, 255, 0};
    case Std::PackSnorm2x16:
    case Std::UnpackSnorm2x16: return FieldFormat{16, 32767, -1};
    case Std::PackUnorm2x16:
    case Std::UnpackUnorm2x16: return FieldFormat{16, 65535, 0};
    case Std::PackHalf2x16:
    case Std::UnpackHalf2x16: return FieldFormat{16, 0, 0};
    default: return std::nullopt;
    }
}

class InstructionFolder {
public:
    InstructionFolder(FoldOperands operands, FoldResult result)
        : operands_(operands), result_(result), scalar_(operands[0].scalar) {}

    bool foldExtended(Std opcode);
    bool foldCore(spv::Op opcode);
    bool foldTrinary(uint32_t opcode);

private:
    ScalarBits bits(size_t operand, uint32_t i) const {
        return operand < operands_.size() ? operands_[operand][i] : 0;
    }
    double real(size_t operand, uint32_t i) const {
        return operand < operands_.size() ? toDouble(operands_[operand].scalar, bits(operand, i)) : 0;
    }
    // These three set each component of the result to compute(i).
    template <class Compute>
    bool each(Compute compute) {
        for (uint32_t i = 0; i < result_.count(); ++i)
            result_.components[i] = compute(i);
        return true;
    }
    template <class Compute>
    bool reals(Compute compute) {
        return each([&](uint32_t i) { return encodeResult(result_.scalar, compute(i)); });
    }
    template <class Compute>
    bool integers(Compute compute) {
        return each(
            [&](uint32_t i) { return wrapInteger(result_.scalar, static_cast<uint64_t>(compute(i))); });
    }
    template <class Term>
    double sum(Term term) const {
        double total = 0;
        for (uint32_t i = 0; i < operands_[0].count(); ++i)
            total += term(i);
        return total;
    }
    double dot(size_t left, size_t right) const {
        return sum([&](uint32_t i) { return real(left, i) * real(right, i); });
    }

    double minorOf(unsigned columns, unsigned rows) const;
    bool foldGeometry(Std opcode);
    bool foldPacking(FieldFormat format);
    bool foldBitField(spv::Op opcode);

    FoldOperands operands_;
    FoldResult result_;
    Scalar scalar_;
};

// The determinant of the first operand's columns and rows in the two masks.
double InstructionFolder::minorOf(unsigned columns, unsigned rows) const {
    if (columns == 0)
        return 1;
    const uint32_t size = operands_[0].rows;
    const auto column = static_cast<uint32_t>(std::countr_zero(columns));
    double total = 0;
    double sign = 1;
    for (uint32_t row = 0; row < size; ++row) {
        if ((rows >> row & 1) != 0) {
            total +=
                sign * real(0, column * size + row) * minorOf(columns & (columns - 1), rows & ~(1U << row));
            sign = -sign;
        }
    }
    return total;
}

bool InstructionFolder::foldGeometry(Std opcode) {
    const uint32_t size = operands_[0].rows;
    const auto all = static_cast<unsigned>(lowBits(size));
    switch (opcode) {
    case Std::Length: return reals([&](uint32_t) { return std::sqrt(dot(0, 0)); });
    case Std::Distance:
        return reals([&](uint32_t) {
            return std::sqrt(sum([&](uint32_t i) {
                const double difference = real(0, i) - real(1, i);
                return difference * difference;
            }));
        });
    case Std::Normalize: return reals([&](uint32_t i) { return real(0, i) / std::sqrt(dot(0, 0)); });
    case Std::Cross:
        return reals([&](uint32_t i) {
            return real(0, (i + 1) % 3) * real(1, (i + 2) % 3) - real(0, (i + 2) % 3) * real(1, (i + 1) % 3);
        });
    case Std::FaceForward: return reals([&](uint32_t i) { return dot(1, 2) < 0 ? real(0, i) : -real(0, i); });
    case Std::Reflect: return reals([&](uint32_t i) { return real(0, i) - 2 * dot(0, 1) * real(1, i); });
    case Std::Refract:
        return reals([&](uint32_t i) {
            const double eta = real(2, 0);
            const double k = 1 - eta * eta * (1 - dot(0, 1) * dot(0, 1));
            return k < 0 ? 0 : eta * real(0, i) - (eta * dot(0, 1) + std::sqrt(k)) * real(1, i);
        });
    case Std::Determinant: return reals([&](uint32_t) { return minorOf(all, all); });
    case Std::MatrixInverse:
        return reals([&](uint32_t i) {
            const uint32_t column = i / size;
            const uint32_t row = i % size;
            const double cofactor = minorOf(all & ~(1U << row), all & ~(1U << column));
            return ((column + row) % 2 == 0 ? cofactor : -cofactor) / minorOf(all, all);
        });
    default: return false;
    }
}

bool InstructionFolder::foldPacking(FieldFormat format) {
    if (!isFloat(scalar_)) {
        return reals([&](uint32_t i) {
            const uint64_t field = bits(0, 0) >> (i * format.width) & lowBits(format.width);
            if (format.scale == 0)
                return toDouble(Scalar::Half, field);
            const Scalar integer = integerScalar(format.width, format.least < 0);
            return std::fmax(toDouble(integer, wrapInteger(integer, field)) / format.scale, format.least);
        });
    }
    uint64_t packed = 0;
    for (uint32_t i = 0; i < operands_[0].count(); ++i) {
        const double scaled = clamp(real(0, i), format.least, 1) * format.scale;
        const uint64_t field = format.scale == 0 ? encodeFloat(Scalar::Half, real(0, i))
                                                 : static_cast<uint64_t>(std::llround(scaled));
        packed |= (field & lowBits(format.width)) << (i * format.width);
    }
    return integers([packed](uint32_t) { return packed; });
}

bool InstructionFolder::foldExtended(Std opcode) {
    if (opcode == Std::PackDouble2x32 || opcode == Std::UnpackDouble2x32)
        return foldCore(spv::Op::Bitcast);
    if (const std::optional<FieldFormat> format = fieldFormat(opcode))
        return foldPacking(*format);
    if (foldReal(opcode, 1, 1, 1))
        return reals(
            [&](uint32_t i) { return foldReal(opcode, real(0, i), real(1, i), real(2, i)).value_or(0); });
    if (foldWhole(opcode, bitWidth(scalar_), 0, 0, 0))
        return integers([&](uint32_t i) {
            return foldWhole(opcode, bitWidth(scalar_), bits(0, i), bits(1, i), bits(2, i)).value_or(0);
        });
    return foldGeometry(opcode);
}

// SPV_AMD_shader_trinary_minmax numbers its minima from 1, its maxima from 4 and its medians from 7.
bool InstructionFolder::foldTrinary(uint32_t opcode) {
    const auto least = [this](ScalarBits a, ScalarBits b) {
        return foldScalars(ScalarOp::Less, scalar_, b, a) != 0 ? b : a;
    };
    const auto most = [this](ScalarBits a, ScalarBits b) {
        return foldScalars(ScalarOp::Less, scalar_, a, b) != 0 ? b : a;
    };
    return each([&](uint32_t i) {
        const ScalarBits low = least(bits(0, i), bits(1, i));
        const ScalarBits high = most(bits(0, i), bits(1, i));
        if (opcode < 4)
            return least(low, bits(2, i));
        return opcode < 7 ? most(high, bits(2, i)) : most(low, least(high, bits(2, i)));
    });
}

bool InstructionFolder::foldBitField(spv::Op opcode) {
    const bool inserts = opcode == spv::Op::BitFieldInsert;
    const uint64_t offset = bits(inserts ? 2 : 1, 0) & 63;
    const uint64_t mask = lowBits(bits(inserts ? 3 : 2, 0));
    return integers([&](uint32_t i) {
        if (inserts)
            return (bits(0, i) & ~(mask << offset)) | (bits(1, i) & mask) << offset;
        const uint64_t field = bits(0, i) >> offset & mask;
        return opcode == spv::Op::BitFieldSExtract && field > mask / 2 ? field | ~mask : field;
    });
}

bool InstructionFolder::foldCore(spv::Op opcode) {
    const std::span<const ScalarBits> first = operands_[0].components;
    const auto binary = [&](ScalarOp op) {
        return each([&](uint32_t i) { return foldScalars(op, scalar_, bits(0, i), bits(1, i)); });
    };
    switch (opcode) {
    case spv::Op::Any: return integers([&](uint32_t) { return std::ranges::count(first, 1) != 0; });
    case spv::Op::All: return integers([&](uint32_t) { return std::ranges::count(first, 0) == 0; });
    case spv::Op::IsNan: return integers([&](uint32_t i) { return std::isnan(real(0, i)); });
    case spv::Op::IsInf: return integers([&](uint32_t i) { return std::isinf(real(0, i)); });
    case spv::Op::FMod: return binary(ScalarOp::Modulo);
    case spv::Op::FRem: return binary(ScalarOp::Remainder);
    case spv::Op::Dot: foldProduct(operands_[0], operands_[1], result_); return true;
    case spv::Op::Bitcast: foldBitcast(operands_[0], result_); return true;
    case spv::Op::Select: return each([&](uint32_t i) { return bits(bits(0, i) != 0 ? 1 : 2, i); });
    case spv::Op::Transpose:
        return each(
            [&](uint32_t i) { return first[i % result_.rows * result_.columns() + i / result_.rows]; });
    case spv::Op::OuterProduct:
        return reals([&](uint32_t i) { return real(0, i % result_.rows) * real(1, i / result_.rows); });
    case spv::Op::BitCount:
        return integers([&](uint32_t i) { return std::popcount(bits(0, i) & lowBits(bitWidth(scalar_))); });
    case spv::Op::BitReverse:
        return integers([&](uint32_t i) {
            uint64_t reversed = 0;
            for (unsigned bit = 0; bit < bitWidth(scalar_); ++bit)
                reversed = reversed << 1 | (bits(0, i) >> bit & 1);
            return reversed;
        });
    case spv::Op::BitFieldInsert:
    case spv::Op::BitFieldSExtract:
    case spv::Op::BitFieldUExtract: return foldBitField(opcode);
    case spv::Op::DPdx:
    case spv::Op::DPdy:
    case spv::Op::Fwidth:
    case spv::Op::DPdxFine:
    case spv::Op::DPdyFine:
    case spv::Op::FwidthFine:
    case spv::Op::DPdxCoarse:
    case spv::Op::DPdyCoarse:
    case spv::Op::FwidthCoarse: return reals([](uint32_t) { return 0.0; });
    default: return false;
    }
}

} // namespace

bool foldCore(spv::Op opcode, FoldOperands operands, FoldResult result) {
    return InstructionFolder(operands, result).foldCore(opcode);
}

bool foldExtended(spv::GlslStd450 opcode, FoldOperands operands, FoldResult result) {
    return InstructionFolder(operands, result).foldExtended(opcode);
}

bool foldTrinaryMinMax(uint32_t opcode, FoldOperands operands, FoldResult result) {
    return InstructionFolder(operands, result).foldTrinary(opcode);
}

} // namespace shale::core
