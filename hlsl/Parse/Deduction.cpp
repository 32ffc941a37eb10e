// Template argument deduction on tokens.
#include "hlsl/Parse/Deduction.h"

#include "glslang/Support/Limits.h"
#include "hlsl/Check/BuiltInTypes.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

namespace {

int32_t parameterIndex(const Template& pattern, const Token& token) {
    for (size_t i = 0; token.is(TokenKind::Identifier) && i < pattern.parameters.size(); ++i)
        if (pattern.parameters[i].name == token.name)
            return static_cast<int32_t>(i);
    return Unset;
}

bool isModifierAt(const TokenStream& tokens, uint32_t position) {
    if (!tokens.at(position).is(TokenKind::Identifier) || !tokens.at(position + 1).is(TokenKind::Identifier))
        return false;
    const auto rows = findKeyword(tokens.at(position).name);
    return !rows.empty() && (rows[0].word == Word::Modifier || rows[0].word == Word::Struct);
}

// The position of the type in a parameter, after its attributes and modifiers.
uint32_t startOfType(const TokenStream& tokens, uint32_t position) {
    for (;;) {
        if (tokens.at(position).is(TokenKind::LeftBracket))
            position = tokens.afterBrackets(position);
        else if (isModifierAt(tokens, position))
            ++position;
        else
            return position;
    }
}

} // namespace

void Deduction::fromCall(Arguments arguments) {
    std::vector<TemplateArgument> actual;
    for (const Expr* argument : arguments)
        actual.push_back({checker_.notes.typeOf(argument)});
    matchList(pattern_.pattern.begin, actual, 0);
}

void Deduction::fromTemplateArguments(TemplateArguments actual) {
    matchList(pattern_.pattern.begin, actual, 0);
}

// `position` is that of the list's opening bracket.
void Deduction::matchList(uint32_t position, TemplateArguments actual, uint32_t depth) {
    for (size_t i = 0; i < actual.size() && depth < limits::HlslDeclarationNesting; ++i) {
        const TokenRange item{position + 1, tokens_.endOfListItem(position + 1)};
        match(item, actual[i], depth);
        position = item.end;
        if (!tokens_.at(position).is(TokenKind::Comma))
            return;
    }
}

void Deduction::match(TokenRange item, TemplateArgument actual, uint32_t depth) {
    if (actual.value) {
        if (item.end == item.begin + 1)
            bind(tokens_.at(item.begin), actual);
        return;
    }
    const uint32_t first = startOfType(tokens_, item.begin);
    uint32_t last = first;
    while (tokens_.at(last + 1).is(TokenKind::ColonColon))
        last += 2;
    const bool hasArguments = tokens_.at(last + 1).is(TokenKind::Less);
    uint32_t position = hasArguments ? tokens_.afterBrackets(last + 1) : last + 1;
    if (tokens_.at(position).is(TokenKind::ColonColon))
        return;

    while (position < item.end && tokens_.at(position).is(TokenKind::Identifier))
        ++position;
    for (; tokens_.at(position).is(TokenKind::LeftBracket); position = tokens_.afterBrackets(position)) {
        if (!actual.type.type->isArray())
            return;
        const Constant* length = checker_.context.constants.scalar(Scalar::Int, actual.type.type->size);
        if (tokens_.at(position + 2).is(TokenKind::RightBracket))
            bind(tokens_.at(position + 1), {{length->type}, length});
        actual.type.type = actual.type.type->element;
    }
    actual.type.isConst = false;
    if (hasArguments)
        matchList(last + 1, argumentsOf(checker_, actual.type), depth + 1);
    else if (first == last)
        bind(tokens_.at(first), actual);
}

void Deduction::bind(const Token& token, const TemplateArgument& actual) {
    const int32_t index = parameterIndex(pattern_, token);
    if (index == Unset)
        return;
    TemplateArgument& argument = arguments_[static_cast<size_t>(index)];
    const Type* known = argument.type.type;
    const Type* seen = actual.type.type;
    if (!known) {
        argument = actual;
        isDeduced_[static_cast<size_t>(index)] = true;
    } else if (isDeduced_[static_cast<size_t>(index)] && !actual.value && known != seen &&
               known->isPrimitive() && seen->isPrimitive()) {
        // Literals have no type of their own in HLSL, so 'f(x, 1)' must work as it does for an intrinsic.
        if (const Type* shape = commonShape(checker_.types, known, seen))
            argument.type.type = checker_.types.withScalar(shape, commonScalar(known->scalar, seen->scalar));
    }
}

int32_t Deduction::specificity(const TokenStream& tokens, const Template& pattern) {
    constexpr int32_t PerStructure = 256;
    int32_t score = -static_cast<int32_t>(pattern.parameters.size());
    for (uint32_t position = pattern.pattern.begin; position + 1 < pattern.pattern.end;) {
        const uint32_t end = tokens.endOfListItem(position + 1);
        const uint32_t type = startOfType(tokens, position + 1);
        score += parameterIndex(pattern, tokens.at(type)) == Unset ? PerStructure : 0;
        for (uint32_t inner = type; inner < end; ++inner)
            if (tokens.at(inner).is(TokenKind::Less) || tokens.at(inner).is(TokenKind::LeftBracket))
                score += PerStructure;
        position = end;
    }
    return score;
}

} // namespace shale::core::hlsl
