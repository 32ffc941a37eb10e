// Types come from the language's own speller, and only their sizes are replaced.
#include "glslang/Builtins/Spelling.h"

#include <algorithm>

namespace shale::core {
namespace {

using ScalarPair = std::array<Scalar, 2>;

std::string_view wordOfList(std::string_view list, size_t number) {
    for (; number != 0; --number)
        list.remove_prefix(list.find(' ') + 1);
    return list.substr(0, list.find(' '));
}

std::string spellSize(uint8_t size) {
    return size >= TypePattern::FirstVariable ? std::string(1, "NMK"[(size - TypePattern::FirstVariable) % 3])
                                              : std::to_string(size);
}

std::string spellNumeric(Context& context, TypePattern pattern, const ScalarPair& scalars) {
    const Scalar scalar = pattern.scalar >= TypePattern::FirstVariable
                              ? scalars[pattern.scalar - TypePattern::FirstVariable]
                              : Scalar{pattern.scalar};
    const auto stem = [&](const Type* example) {
        const std::string name = context.diagnostics.spell(example);
        return name.substr(0, name.find_last_not_of("0123456789x") + 1);
    };
    if (pattern.kind == TypePattern::Kind::Matrix)
        return stem(context.types.matrix(scalar, 2, 3)) + spellSize(pattern.columns) + 'x' +
               spellSize(pattern.size);
    if (pattern.kind == TypePattern::Kind::Shaped)
        return stem(context.types.vector(scalar, 2)) + 'N';
    if (pattern.size == 1)
        return context.diagnostics.spell(context.types.scalar(scalar));
    return stem(context.types.vector(scalar, 2)) + spellSize(pattern.size);
}

std::string spellPattern(const RowSpeller& speller, const FunctionRow& row, TypePattern pattern,
                         const ScalarPair& scalars) {
    std::string text;
    switch (pattern.kind) {
    case TypePattern::Kind::Void: return "void";
    case TypePattern::Kind::String: return "string";
    case TypePattern::Kind::Any: text = "T"; break;
    case TypePattern::Kind::Custom: text = wordOfList(speller.patternNames, pattern.scalar); break;
    case TypePattern::Kind::SameAsArgument:
        return spellPattern(speller, row, speller.tables.parameters[row.firstParameter + pattern.scalar].type,
                            scalars);
    default: text = spellNumeric(speller.context, pattern, scalars); break;
    }
    return pattern.arrayLength == 0 ? text : text + '[' + std::to_string(pattern.arrayLength) + ']';
}

std::string_view spellPassing(Passing passing) {
    switch (passing) {
    case Passing::Out: return "out ";
    case Passing::InOut:
    case Passing::Reference: return "inout ";
    default: return "";
    }
}

SpelledSignature spellRow(const RowSpeller& speller, const FunctionRow& row, const ScalarPair& scalars) {
    SpelledSignature signature{spellPattern(speller, row, row.result, scalars)};
    for (size_t i = speller.hiddenParameters; i < row.parameterCount; ++i) {
        const ParameterRow& parameter = speller.tables.parameters[row.firstParameter + i];
        std::string text(parameter.isConstant ? "const " : spellPassing(parameter.passing));
        text += spellPattern(speller, row, parameter.type, scalars);
        if (parameter.role != 0) {
            const std::string_view role = wordOfList(speller.roleNames, parameter.role);
            text.append(" ").append(1, static_cast<char>(role[0] - 'A' + 'a')).append(role.substr(1));
        }
        signature.parameters.push_back(std::move(text));
    }
    if (row.isVariadic)
        signature.parameters.emplace_back("...");
    return signature;
}

// Never empty.
std::vector<Scalar> scalarsOf(const RowSpeller& speller, FunctionRow::ScalarVariable variable) {
    const auto choices = speller.tables.scalarChoices.subspan(variable.firstChoice, variable.choiceCount);
    std::vector<Scalar> scalars;
    for (const ScalarChoice& choice : choices)
        if (speller.environment.holds(choice.availability))
            scalars.push_back(choice.scalar);
    if (scalars.empty())
        scalars.push_back(choices.empty() ? Scalar::Float : choices[0].scalar);
    return scalars;
}

} // namespace

std::vector<SpelledSignature> RowSpeller::spell(std::span<const FunctionRow> rows) const {
    const auto isAvailable = [this](const FunctionRow& row) { return environment.holds(row.availability); };
    const bool takesAll = std::ranges::none_of(rows, isAvailable);
    std::vector<SpelledSignature> signatures;
    for (const FunctionRow& row : rows) {
        if (!takesAll && !isAvailable(row))
            continue;
        for (const Scalar first : scalarsOf(*this, row.scalars[0])) {
            for (const Scalar second : scalarsOf(*this, row.scalars[1])) {
                SpelledSignature signature = spellRow(*this, row, {first, second});
                if (std::ranges::find(signatures, signature) == signatures.end())
                    signatures.push_back(std::move(signature));
            }
        }
    }
    return signatures;
}

void offerSwizzles(SourceIndex& index, Context& context, const Type* vector,
                   std::initializer_list<std::string_view> letterSets) {
    const auto offer = [&](std::string_view letters) {
        index.offer(SourceIndex::Kind::Member, letters, {},
                    context.types.scalarOrVector(vector->scalar, static_cast<uint32_t>(letters.size())));
    };
    for (const std::string_view letters : letterSets) {
        for (size_t i = 0; i < std::min<size_t>(vector->size, letters.size()); ++i) {
            offer(letters.substr(i, 1));
            if (i != 0)
                offer(letters.substr(0, i + 1));
        }
    }
}

} // namespace shale::core
