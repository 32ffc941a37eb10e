// Expressions: one small node with a kind tag, followed in memory by its operands. Sema makes them.
// Operands are evaluated left to right. Only nodes without side effects may have several parents.
#pragma once

#include "glslang/AST/Constant.h"

#include <bit>

namespace shale::core {

struct Function;
struct Instruction;
struct Variable;

enum class ExprKind : uint8_t {
    Invalid,
    Constant,    // `constant`
    String,      // `text`
    FunctionRef, // `function`, as an operand of an instruction
    Variable,    // `variable`
    Member,      // (struct), `index`
    Index,       // (array, matrix, vector or cooperative type; index)
    Swizzle,     // (vector or scalar), `swizzle`
    Unary,       // `op` (operand)
    Binary,      // `op` (left, right)
    Assign,      // (target, value), after combining the two with `op` if there is one
    Conditional, // (condition, ifTrue, ifFalse); only one branch is evaluated
    Select,      // The same with all three evaluated, per component if the condition has components
    Construct,   // (scalars and vectors of a vector; or columns, elements or members), of exactly the right
                 // types
    Call,        // `function` (arguments)
    Instruction, // `instruction` (arguments)
    Texture,     // `op` (the operands in the mask `index`)
    Declare,     // `variable` (initializer, if any); void
    Sequence,    // (effects..., result)
};

// clang-format off
enum class Op : uint8_t {
    None,

    // Unary.
    Negate, LogicalNot, BitNot,
    Convert,     // To another scalar type of the same shape; or between references, uint64 and uvec2.
    Bitcast,
    Splat,       // A scalar into every component.
    Dereference, // The memory behind a Reference or Buffer.
    Length,      // Of a buffer's unsized last member, or of a cooperative matrix.
    NonUniform,  // The same value, marked as differing between invocations.

    // Binary and per component. The scalar types agree, except in a shift. Either side may be a lone scalar.
    Add, Subtract, Multiply, Divide,
    Modulo,      // With the sign of the divisor.
    Remainder,   // With the sign of the dividend.
    ShiftLeft, ShiftRight,
    BitAnd, BitOr, BitXor, // On bools too, where both sides are evaluated.
    Less, Greater, LessEqual, GreaterEqual, Equal, NotEqual,

    // Binary, on whole values.
    AllEqual, AnyNotEqual, // Any two values of one type.
    LogicalAnd, LogicalOr, // Scalar bools, short-circuit.
    Product,               // Linear algebra: a matrix with a matrix or vector, or two vectors' dot product.
    CombineSampler,        // (image, sampler)
    Comma,

    // Texture accesses.
    Sample,
    SampleProjective, // The divisor is the coordinate's last component.
    Gather,
    Texel,            // One texel, unfiltered. On a storage image it can be assigned and used in atomics.
    QuerySize, QueryLod, QueryLevels, QuerySamples,

    // On a Constant: a number without a suffix, whose type is provisional. See Sema/Literals.cpp.
    Literal,
};

enum class TextureOperand : uint8_t {
    Image,      // An image or sampled image.
    Coordinate, // With the layer last. Absent for a tile image.
    Reference,  // For a depth comparison.
    Component,  // For a gather.
    Bias, Lod, GradientX, GradientY, Offset,
    Offsets,    // A gather's array of four.
    Sample, MinLod,
    Residency,  // An integer target that receives the residency code and makes the access sparse.
};
// clang-format on
inline constexpr size_t TextureOperandCount = static_cast<size_t>(TextureOperand::Residency) + 1;

enum class OpFamily : uint8_t {
    None,
    Negation, // Negate, LogicalNot and BitNot.
    OtherUnary,
    Arithmetic, // Add, Subtract, Multiply and Divide.
    Modulus,
    Shift,
    Bitwise,
    Order,
    Equality, // Per component.
    WholeValue,
    TexelAccess,
    TextureQuery,
};

// clang-format off
constexpr OpFamily familyOf(Op op) {
    switch (op) {
    case Op::None: case Op::Literal: break;
    case Op::Negate: case Op::LogicalNot: case Op::BitNot: return OpFamily::Negation;
    case Op::Convert: case Op::Bitcast: case Op::Splat: case Op::Dereference: case Op::Length: case Op::NonUniform:
        return OpFamily::OtherUnary;
    case Op::Add: case Op::Subtract: case Op::Multiply: case Op::Divide: return OpFamily::Arithmetic;
    case Op::Modulo: case Op::Remainder: return OpFamily::Modulus;
    case Op::ShiftLeft: case Op::ShiftRight: return OpFamily::Shift;
    case Op::BitAnd: case Op::BitOr: case Op::BitXor: return OpFamily::Bitwise;
    case Op::Less: case Op::Greater: case Op::LessEqual: case Op::GreaterEqual: return OpFamily::Order;
    case Op::Equal: case Op::NotEqual: return OpFamily::Equality;
    case Op::AllEqual: case Op::AnyNotEqual: case Op::LogicalAnd: case Op::LogicalOr: case Op::Product:
    case Op::CombineSampler: case Op::Comma: return OpFamily::WholeValue;
    case Op::Sample: case Op::SampleProjective: case Op::Gather: case Op::Texel: return OpFamily::TexelAccess;
    case Op::QuerySize: case Op::QueryLod: case Op::QueryLevels: case Op::QuerySamples:
        return OpFamily::TextureQuery;
    }
    return OpFamily::None;
}
// clang-format on

enum class ExprFlag : uint8_t {
    Specializable,  // A constant expression that depends on specialization constants.
    HasEffects,     // This node or one below it.
    Saturates,      // A conversion to an 8-bit float that gives its largest value in place of an overflow.
    YieldsOldValue, // A postfix increment or decrement.
    NonUniform,     // May differ between invocations, as the source says of it or of an operand.
    Precise,        // Set by propagatePrecise.
    Foreign,        // It is among Module::foreignUses.
    Annotated,      // The front end keeps a note of its own about this node.
};

struct Swizzle {
    uint8_t count;
    uint8_t components[4];

    bool hasRepeats() const;
};

struct Expr {
    ExprKind kind = ExprKind::Invalid;
    Op op = Op::None;
    Flags<ExprFlag, uint8_t> flags;
    Precision precision = Precision::None;
    SourceLoc loc;
    const Type* type = nullptr;
    uint32_t operandCount = 0;
    uint16_t index = 0;
    // How deep a recursive walk goes, if it follows the left operands of Binary nodes with a loop.
    uint16_t nesting = 0;
    union {
        const Constant* constant = nullptr;
        Name* text;
        Function* function;
        Variable* variable;
        const Instruction* instruction;
        Swizzle swizzle;
    };

    bool is(ExprKind other) const { return kind == other; }
    bool isInvalid() const { return type->isInvalid(); }
    bool isConstant() const { return kind == ExprKind::Constant; }
    bool isLiteral() const { return op == Op::Literal; }
    bool isConstantOrSpecializable() const { return isConstant() || flags.has(ExprFlag::Specializable); }
    bool hasEffects() const { return flags.has(ExprFlag::HasEffects); }
    // Selects part of its first operand.
    bool isAccess() const { return is(ExprKind::Member) || is(ExprKind::Index) || is(ExprKind::Swizzle); }

    std::span<Expr* const> operands() const {
        return {reinterpret_cast<Expr* const*>(this + 1), operandCount};
    }
    Expr* operand(size_t position) const { return operands()[position]; }
    // Null when absent.
    Expr* operand(TextureOperand name) const {
        const unsigned bit = 1U << static_cast<unsigned>(name);
        return (index & bit) != 0 ? operand(static_cast<size_t>(std::popcount(index & (bit - 1)))) : nullptr;
    }
};
static_assert(sizeof(Expr) <= 32);

// What is left after taking away members, indices and swizzles.
Expr* accessRoot(Expr* expr);
// The variable at that root, looking through aliases; null if there is none.
Variable* rootVariable(Expr* expr);
// Whether two constants or specialization constant expressions are written alike.
bool isSameExpression(const Expr* left, const Expr* right);

} // namespace shale::core
