// The shape of the generated tables of built-in functions. They hold indices, never pointers.
#pragma once

#include "glslang/AST/Expr.h"
#include "glslang/AST/Instruction.h"
#include "glslang/Builtins/Availability.h"

namespace shale::core {

struct ScalarChoice {
    Scalar scalar;
    ConditionId availability;
};

struct TypePattern {
    enum class Kind : uint8_t { Void, String, Any, Vector, Matrix, Shaped, SameAsArgument, Custom };
    // From here on, a scalar or size is the number of a variable.
    static constexpr uint8_t FirstVariable = 0x80;

    Kind kind;
    uint8_t scalar; // For SameAsArgument the argument, and for Custom the generated Pattern.
    uint8_t size;
    uint8_t columns;
    uint8_t arrayLength; // 0 if it is no array.
};

enum class Passing : uint8_t { In, Out, InOut, Reference, ReadOnlyReference };

struct ParameterRow {
    TypePattern type;
    Passing passing;
    bool isConstant;
    uint8_t role; // The generated Role; 0 for none.
};

struct FunctionRow {
    struct ScalarVariable {
        uint16_t firstChoice;
        uint8_t choiceCount; // 0 if the variable is unused.
    };
    struct SizeVariable {
        uint8_t least;
        uint8_t most; // 0 for an open end.
    };
    static constexpr uint16_t NoInstruction = 0xFFFF;

    TableText name;
    ConditionId availability;
    uint16_t firstParameter;
    uint8_t parameterCount;
    bool isVariadic;
    TypePattern result;
    Precision precision;
    std::array<ScalarVariable, 2> scalars;
    std::array<SizeVariable, 3> sizes;
    Op op; // A unary or binary operator, or None.
    uint16_t instruction;
    uint8_t lowering; // The generated Lowering; 0 for none.
    uint16_t tag;
};

struct FunctionTables {
    std::span<const FunctionRow> functions;
    std::span<const ParameterRow> parameters;
    std::span<const ScalarChoice> scalarChoices;
    std::span<const Instruction> instructions;
};

// Every name that has rows, in an open-addressed table whose size is a power of two.
struct WordTable {
    static constexpr uint16_t NoWord = 0xFFFE;

    const char* text;
    std::span<const TableText> words;
    std::span<const uint16_t> slots;

    uint16_t find(std::string_view spelling, uint32_t hash) const;
};

template <class Row>
std::span<const Row> rowsOfWord(std::span<const Row> rows, std::span<const uint16_t> starts, uint16_t word) {
    if (word == WordTable::NoWord)
        return {};
    return rows.subspan(starts[word], static_cast<size_t>(starts[word + 1U] - starts[word]));
}

} // namespace shale::core
