// Binds a generic row's variables to a call's arguments.
#include "glslang/Builtins/Overloads.h"

#include <algorithm>

namespace shale::core {

using Kind = TypePattern::Kind;

struct OverloadMatcher::Bindings {
    std::array<Scalar, 2> scalars{Scalar::None, Scalar::None};
    std::array<uint32_t, 3> sizes{};
    std::array<Expr*, 3> sizeExprs{};
    std::array<bool, 3> isVector{}; // Even with one component, or with too few until it is specialized.
    const Type* shape = nullptr;
    ConditionId unmet = ConditionId::Always;
};

namespace {

bool isVariable(uint8_t field) {
    return field >= TypePattern::FirstVariable;
}

size_t variableOf(uint8_t field) {
    return static_cast<size_t>(field - TypePattern::FirstVariable);
}

bool isGeneric(TypePattern pattern) {
    return pattern.kind == Kind::Vector || pattern.kind == Kind::Matrix || pattern.kind == Kind::Shaped;
}

bool takes(const FunctionRow& row, size_t argumentCount) {
    return row.isVariadic ? argumentCount >= row.parameterCount : argumentCount == row.parameterCount;
}

// The part of an argument's type that a pattern's variables stand for.
const Type* patternSubject(TypePattern pattern, const Expr* argument) {
    return pattern.arrayLength != 0 && argument->type->isArray() ? argument->type->element : argument->type;
}

} // namespace

bool OverloadMatcher::bindSizes(const FunctionRow& row, std::span<Expr* const> arguments,
                                Bindings& bindings) const {
    const auto narrow = [&bindings](uint8_t field, uint32_t size, Expr* sizeExpr) {
        if (!isVariable(field))
            return;
        uint32_t& bound = bindings.sizes[variableOf(field)];
        if (bound == 0 || size < bound) {
            bound = size;
            bindings.sizeExprs[variableOf(field)] = sizeExpr;
        }
    };
    for (size_t i = 0; i < row.parameterCount; ++i) {
        const TypePattern pattern = tables_.parameters[row.firstParameter + i].type;
        const Type* type = patternSubject(pattern, arguments[i]);
        if (!isGeneric(pattern) || !type->isPrimitive())
            continue;
        const bool isLong = environment_.hasLongVectors && type->isVector();
        if (pattern.kind == Kind::Matrix && type->isMatrix()) {
            narrow(pattern.size, type->size, nullptr);
            narrow(pattern.columns, type->columns, nullptr);
        } else if (pattern.kind == Kind::Vector && (type->components() > 1 || isLong)) {
            narrow(pattern.size, type->components(), type->sizeExpr);
            if (isVariable(pattern.size))
                bindings.isVector[variableOf(pattern.size)] = isLong;
        } else if (pattern.kind == Kind::Shaped && type->components() > 1) {
            const Type* bound = bindings.shape;
            if (bound && bound->isMatrix() && type->isMatrix())
                bindings.shape = types_.matrix(type->scalar, std::min(bound->columns, type->columns),
                                               std::min(bound->size, type->size));
            else if (!bound || type->components() < bound->components())
                bindings.shape = type;
        }
    }
    for (size_t i = 0; i < row.sizes.size(); ++i) {
        const auto [least, most] = row.sizes[i];
        if (bindings.sizes[i] == 0)
            bindings.sizes[i] = least;
        const uint32_t longest = environment_.hasLongVectors ? UINT32_MAX : 4;
        const uint32_t limit = most != 0 ? most : longest;
        if ((bindings.sizes[i] < least && !(bindings.isVector[i] && most == 0)) || bindings.sizes[i] > limit)
            return false;
    }
    return true;
}

const Type* OverloadMatcher::typeOf(TypePattern pattern, size_t position, const Bindings& bindings,
                                    std::span<Expr* const> arguments) const {
    const auto scalar = [&] {
        return isVariable(pattern.scalar) ? bindings.scalars[variableOf(pattern.scalar)]
                                          : Scalar{pattern.scalar};
    };
    const auto size = [&](uint8_t field) {
        return isVariable(field) ? bindings.sizes[variableOf(field)] : field;
    };
    const Type* type = nullptr;
    switch (pattern.kind) {
    case Kind::Void: return types_.voidType();
    case Kind::String: return types_.simple(TypeKind::String);
    case Kind::Any: return arguments[position]->type;
    case Kind::SameAsArgument: type = arguments[pattern.scalar]->type; break;
    case Kind::Custom: type = patterns_.resolvePattern(pattern.scalar, position, arguments); break;
    case Kind::Matrix: type = types_.matrix(scalar(), size(pattern.columns), size(pattern.size)); break;
    case Kind::Shaped:
        type = bindings.shape ? types_.withScalar(bindings.shape, scalar()) : types_.scalar(scalar());
        break;
    case Kind::Vector: {
        Expr* sizeExpr = isVariable(pattern.size) ? bindings.sizeExprs[variableOf(pattern.size)] : nullptr;
        type = isVariable(pattern.size) && bindings.isVector[variableOf(pattern.size)]
                   ? types_.longVector(scalar(), size(pattern.size), sizeExpr)
                   : types_.scalarOrVector(scalar(), size(pattern.size));
        break;
    }
    }
    return type && pattern.arrayLength != 0 ? types_.array(type, pattern.arrayLength) : type;
}

bool OverloadMatcher::instantiate(const FunctionRow& row, const Bindings& bindings,
                                  std::span<Expr* const> arguments, Signature& out) const {
    out.row = &row;
    out.parameters = tables_.parameters.subspan(row.firstParameter, row.parameterCount);
    out.instruction =
        row.instruction == FunctionRow::NoInstruction ? nullptr : &tables_.instructions[row.instruction];
    out.unmet = bindings.unmet;
    for (size_t i = 0; i < row.parameterCount; ++i) {
        out.types[i] = typeOf(out.parameters[i].type, i, bindings, arguments);
        if (!out.types[i])
            return false;
    }
    out.result = typeOf(row.result, PatternResolver::Result, bindings, arguments);
    return out.result != nullptr;
}

bool OverloadMatcher::findExact(std::span<const FunctionRow> rows, std::span<Expr* const> arguments,
                                Signature& out) const {
    const auto bindScalars = [&](const FunctionRow& row, Bindings& bindings) {
        for (size_t i = 0; i < row.parameterCount; ++i) {
            const TypePattern pattern = tables_.parameters[row.firstParameter + i].type;
            const Scalar scalar = patternSubject(pattern, arguments[i])->scalar;
            if (!isGeneric(pattern))
                continue;
            if (isVariable(pattern.scalar))
                bindings.scalars[variableOf(pattern.scalar)] = scalar;
            else if (Scalar{pattern.scalar} != scalar)
                return false;
        }
        for (size_t i = 0; i < row.scalars.size(); ++i) {
            const auto choices =
                tables_.scalarChoices.subspan(row.scalars[i].firstChoice, row.scalars[i].choiceCount);
            if (!choices.empty() && std::none_of(choices.begin(), choices.end(), [&](ScalarChoice choice) {
                    return choice.scalar == bindings.scalars[i] && environment_.holds(choice.availability);
                }))
                return false;
        }
        return true;
    };
    for (const FunctionRow& row : rows) {
        Bindings bindings;
        if (takes(row, arguments.size()) && bindScalars(row, bindings) &&
            environment_.holds(row.availability) && bindSizes(row, arguments, bindings) &&
            instantiate(row, bindings, arguments, out) && out.fitsExactly(arguments))
            return true;
    }
    return false;
}

void OverloadMatcher::listCandidates(std::span<const FunctionRow> rows, std::span<Expr* const> arguments,
                                     std::vector<Signature>& out) const {
    static constexpr ScalarChoice Unused{Scalar::None, ConditionId::Always};
    const auto choicesOf = [this](FunctionRow::ScalarVariable variable) {
        return variable.choiceCount == 0
                   ? std::span(&Unused, 1)
                   : tables_.scalarChoices.subspan(variable.firstChoice, variable.choiceCount);
    };
    for (const FunctionRow& row : rows) {
        Bindings bindings;
        if (!takes(row, arguments.size()) || !bindSizes(row, arguments, bindings))
            continue;
        for (const ScalarChoice first : choicesOf(row.scalars[0])) {
            for (const ScalarChoice second : choicesOf(row.scalars[1])) {
                bindings.scalars = {first.scalar, second.scalar};
                bindings.unmet = ConditionId::Always;
                for (const ConditionId condition :
                     {second.availability, first.availability, row.availability})
                    if (!environment_.holds(condition))
                        bindings.unmet = condition;
                if (!instantiate(row, bindings, arguments, out.emplace_back()))
                    out.pop_back();
            }
        }
    }
}

} // namespace shale::core
