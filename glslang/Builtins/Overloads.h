// Fits the generic rows of a built-in function to a call. Which conversions are allowed, and which of several
// fits is best, is each language's business.
#pragma once

#include "glslang/Builtins/Rows.h"

#include <algorithm>

namespace shale::core {

// A row with its variables replaced by types.
struct Signature {
    static constexpr size_t MaxParameters = 20;

    const FunctionRow* row = nullptr;
    const Instruction* instruction = nullptr; // Null if the row has none.
    std::span<const ParameterRow> parameters;
    std::array<const Type*, MaxParameters> types{};
    const Type* result = nullptr;
    // The row's condition, or that of a chosen scalar, if it does not hold. Otherwise Always.
    ConditionId unmet = ConditionId::Always;

    bool isAvailable() const { return unmet == ConditionId::Always; }
    // Whether each parameter has its argument's own type. There is an argument for each, and perhaps more.
    bool fitsExactly(std::span<Expr* const> arguments) const {
        return std::equal(types.begin(), types.begin() + std::ssize(parameters), arguments.begin(),
                          [](const Type* type, const Expr* argument) { return type == argument->type; });
    }
};

class PatternResolver {
public:
    static constexpr size_t Result = SIZE_MAX;

    // The type that "@pattern" stands for as parameter `position` or as the Result. Null rejects the row.
    virtual const Type* resolvePattern(uint8_t pattern, size_t position,
                                       std::span<Expr* const> arguments) = 0;

protected:
    ~PatternResolver() = default;
};

class OverloadMatcher {
public:
    OverloadMatcher(const FunctionTables& tables, const Environment& environment, TypeTable& types,
                    PatternResolver& patterns)
        : tables_(tables), environment_(environment), types_(types), patterns_(patterns) {}

    // The fast path: the first available row whose parameter types can be the arguments' own.
    bool findExact(std::span<const FunctionRow> rows, std::span<Expr* const> arguments, Signature& out) const;

    // Every instance with the right number of parameters, available or not. Scalar variables take each value
    // of their sets. Sizes and shapes take the smallest among the arguments that have more than one
    // component.
    void listCandidates(std::span<const FunctionRow> rows, std::span<Expr* const> arguments,
                        std::vector<Signature>& out) const;

private:
    struct Bindings;

    bool bindSizes(const FunctionRow& row, std::span<Expr* const> arguments, Bindings& bindings) const;
    bool instantiate(const FunctionRow& row, const Bindings& bindings, std::span<Expr* const> arguments,
                     Signature& out) const;
    const Type* typeOf(TypePattern pattern, size_t position, const Bindings& bindings,
                       std::span<Expr* const> arguments) const;

    FunctionTables tables_;
    const Environment& environment_;
    TypeTable& types_;
    PatternResolver& patterns_;
};

} // namespace shale::core
