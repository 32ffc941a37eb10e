// Template argument deduction on tokens.
#include "hlsl/Parse/Deduction.h"

#include "glslang/Support/Limits.h"
#include "hlsl/Check/BuiltInTypes.h"
#include "hlsl/Check/Structs.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

namespace {

int32_t parameterIndex(const Template& pattern, const Token& token) {
    for (size_t i = 0; token.is(TokenKind::Identifier) && i < pattern.parameters.size(); ++i)
        if (pattern.parameters[i].name == token.name)
            return static_cast<int32_t>(i);
    return Unset;
}

// A type that is spelled in full counts for more than the parts of any pattern in its place.
int32_t weightAt(uint32_t depth) {
    constexpr uint32_t Levels = 5;
    return 4 << 3 * (Levels - std::min(depth, Levels));
}

const Keyword* keywordAt(const TokenStream& tokens, uint32_t position) {
    const auto rows = tokens.at(position).is(TokenKind::Identifier) ? findKeyword(tokens.at(position).name)
                                                                    : std::span<const Keyword>();
    return rows.empty() ? nullptr : rows.data();
}

// The position of the type in an item, after its attributes and modifiers.
uint32_t startOfType(const TokenStream& tokens, uint32_t position, Flags<Modifier>& modifiers) {
    for (;;) {
        const Keyword* keyword = keywordAt(tokens, position);
        const bool isPrefix = keyword &&
                              (keyword->word == Word::Modifier || keyword->word == Word::Struct ||
                               keyword->word == Word::Typename) &&
                              (tokens.at(position + 1).is(TokenKind::Identifier) || keyword->isReserved ||
                               keyword->word == Word::Typename);
        if (tokens.at(position).is(TokenKind::LeftBracket)) {
            position = tokens.afterBrackets(position);
        } else if (isPrefix) {
            modifiers.add(keyword->modifier);
            ++position;
        } else {
            return position;
        }
    }
}

// The instance of `pattern`, or of any template if that is null, that `type` is or derives from.
const Instance* instanceIn(const Type* type, const Template* pattern, bool looksAtBases) {
    for (; type->isStruct(); type = type->part(0)) {
        const StructInfo& info = infoOf(type);
        if (info.instance && (!pattern || info.instance->pattern == pattern))
            return info.instance;
        if (!looksAtBases || info.fields.empty() || info.fields[0].kind != Field::Kind::Base)
            break;
    }
    return nullptr;
}

} // namespace

bool mentionsParameters(const TokenStream& tokens, const Template& pattern, TokenRange range) {
    for (uint32_t position = range.begin; position < range.end; ++position)
        if (parameterIndex(pattern, tokens.at(position)) != Unset &&
            !tokens.at(position - 1).is(TokenKind::ColonColon))
            return true;
    return false;
}

// An argument that does not have the pattern's form may still convert to it, once the parameters are known.
bool Deduction::fromCall(const TemplateCall& call) {
    call_ = &call;
    uint32_t position = pattern_.pattern.begin;
    for (const Expr* argument : call.arguments) {
        const TokenRange item{position + 1, tokens_.endOfListItem(position + 1)};
        match(item, {parser_.checker.notes.typeOf(argument)}, 0);
        position = item.end;
        if (!tokens_.at(position).is(TokenKind::Comma))
            break;
    }
    return !hasConflict_;
}

bool Deduction::fromTemplateArguments(TemplateArguments actual) {
    return matchList(pattern_.pattern.begin, actual, 0);
}

// `position` is that of the list's opening bracket.
bool Deduction::matchList(uint32_t position, TemplateArguments actual, uint32_t depth) {
    bool fits = depth < limits::HlslDeclarationNesting;
    for (size_t i = 0; i < actual.size() && fits; ++i) {
        const TokenRange item{position + 1, tokens_.endOfListItem(position + 1)};
        fits = item.empty() || !actual[i].type.type || match(item, actual[i], depth);
        position = item.end;
        if (!tokens_.at(position).is(TokenKind::Comma))
            break;
    }
    return fits;
}

bool Deduction::match(TokenRange item, TemplateArgument actual, uint32_t depth) {
    if (!mentionsParameters(tokens_, pattern_, item)) {
        specificity_ += weightAt(depth);
        return true;
    }
    if (actual.value) {
        specificity_ += item.end == item.begin + 1 ? 0 : 1;
        return item.end != item.begin + 1 || bind(item.begin, actual);
    }
    Flags<Modifier> modifiers;
    Path path{startOfType(tokens_, item.begin, modifiers), 0};
    path.last = path.first + (tokens_.at(path.first).is(TokenKind::ColonColon) ? 1 : 0);
    while (tokens_.at(path.last + 1).is(TokenKind::ColonColon))
        path.last += 2;
    const bool hasArguments = tokens_.at(path.last + 1).is(TokenKind::Less);
    uint32_t position = hasArguments ? tokens_.afterBrackets(path.last + 1) : path.last + 1;
    // Nothing can be deduced from 'T::type', 'Trait<T>::type' or 'decltype(...)'.
    if (tokens_.at(position).is(TokenKind::ColonColon) || tokens_.at(position).is(TokenKind::LeftParen) ||
        (path.first != path.last && parameterIndex(pattern_, tokens_.at(path.first)) != Unset)) {
        ++specificity_;
        return true;
    }
    for (; position < item.end && tokens_.at(position).is(TokenKind::Identifier); ++position)
        if (const Keyword* keyword = keywordAt(tokens_, position))
            modifiers.add(keyword->modifier);
    if (!matchArrays(position, actual, depth))
        return false;

    // A parameter's own qualifiers are no part of a function's type.
    const bool isParameter = call_ && depth == 0;
    for (const auto& [modifier, flag] : {std::pair(Modifier::Const, &DeclaredType::isConst),
                                         std::pair(Modifier::Volatile, &DeclaredType::isVolatile)}) {
        if (modifiers.has(modifier) && !isParameter) {
            if (!(actual.type.*flag))
                return false;
            specificity_ += weightAt(depth + 1);
        }
        actual.type.*flag &= !modifiers.has(modifier) && !isParameter;
    }
    if (hasArguments)
        return matchTemplateId(path, actual, depth);
    return path.first != path.last || bind(path.first, actual);
}

// Takes a dimension off `actual` for each '[...]' from `position` on.
bool Deduction::matchArrays(uint32_t position, TemplateArgument& actual, uint32_t depth) {
    for (; tokens_.at(position).is(TokenKind::LeftBracket); position = tokens_.afterBrackets(position)) {
        const Type* array = actual.type.type;
        if (!array->isArray())
            return false;
        const Constant* length = parser_.checker.context.constants.scalar(Scalar::Int, array->size);
        if (tokens_.at(position + 2).is(TokenKind::RightBracket) &&
            !bind(position + 1, {{length->type}, length}))
            return false;
        specificity_ += weightAt(depth) / 4;
        actual.type.type = array->element;
    }
    return true;
}

// Null for a built-in template.
const Template* Deduction::findTemplate(Path path) {
    Lookup& lookup = parser_.checker.lookup;
    const Replay replay(parser_, path.first, lookup.siteIn(pattern_.scope, nullptr));
    Scope* scope = parser_.accept(TokenKind::ColonColon) ? &lookup.global : nullptr;
    for (uint32_t position = tokens_.position(); tokens_.at(position).is(TokenKind::Identifier);
         position += 2) {
        Name* name = tokens_.at(position).name;
        const Entity* entity =
            scope ? lookup.findIn(scope, name, Wanted::Scope) : lookup.find(name, Wanted::Scope);
        if (!entity || position == path.last)
            return entity ? entity->pattern : nullptr;
        if (entity->is(Entity::Kind::Namespace))
            scope = entity->scope;
        else if (entity->is(Entity::Kind::Type) && entity->type.type->isStruct())
            scope = infoOf(entity->type.type).scope;
        else
            break;
    }
    return nullptr;
}

bool Deduction::matchTemplateId(Path path, const TemplateArgument& actual, uint32_t depth) {
    Checker& checker = parser_.checker;
    const Type* type = actual.type.type;
    const uint32_t list = path.last + 1;
    const bool isParameter =
        path.first == path.last && parameterIndex(pattern_, tokens_.at(path.first)) != Unset;
    const Template* named = isParameter ? nullptr : findTemplate(path);
    if (named && named->kind == Template::Kind::Alias)
        return matchAlias(*named, list, actual, depth);
    specificity_ += weightAt(depth) / (isParameter ? 4 : 2);
    if (named || isParameter) {
        const Instance* instance = instanceIn(type, named, call_ && depth == 0);
        return instance && (named || bind(path.first, {{typeStandingFor(checker, *instance->pattern)}})) &&
               matchList(list, instance->arguments, depth + 1);
    }
    if (!tokens_.at(path.last).is(TokenKind::Identifier))
        return false;
    const std::span<const ObjectType> rows = findObjectType(tokens_.at(path.last).name);
    const Family family = rows.empty() ? Family::None : rows[0].family;
    const bool mayBeScalar = call_ && call_->isLenient && type->isScalar();
    if ((family == Family::Vector && !type->isVector() && !mayBeScalar) ||
        (family == Family::Matrix && !type->isMatrix()))
        return false;
    // These wrap their argument without being a type of their own.
    if (family == Family::ConstantBuffer || family == Family::TextureBuffer)
        return matchList(list, std::array{TemplateArgument{{type}}}, depth + 1);
    return matchList(list, argumentsOf(checker, actual.type), depth + 1);
}

// Deduces the alias's own parameters from what it stands for, and then goes on with those.
bool Deduction::matchAlias(const Template& alias, uint32_t list, const TemplateArgument& actual,
                           uint32_t depth) {
    if (depth >= limits::HlslDeclarationNesting || parser_.declarationDepth >= DeclarationNesting)
        return false;
    const ScopedValue nested(parser_.declarationDepth, parser_.declarationDepth + 1);
    std::vector<TemplateArgument> own(alias.parameters.size());
    Deduction inner(parser_, alias, own);
    inner.call_ = call_;
    const bool fits = inner.match({alias.afterName + 1, alias.tokens.end - 1}, actual, depth);
    specificity_ += inner.specificity_;
    return fits && matchList(list, own, depth + 1);
}

bool Deduction::bind(uint32_t position, const TemplateArgument& actual) {
    const int32_t found = parameterIndex(pattern_, tokens_.at(position));
    if (found == Unset)
        return true;
    const auto index = static_cast<size_t>(found);
    TemplateArgument& argument = arguments_[index];
    const Type* known = argument.type.type;
    const Type* seen = actual.type.type;
    if (!known) {
        argument = actual;
        isDeduced_[index] = true;
        return true;
    }
    if (!isDeduced_[index])
        return true;
    ++specificity_;
    if (argument.value && actual.value ? argument.value->asInteger() == actual.value->asInteger()
                                       : known == seen)
        return true;
    if (call_ && call_->isLenient && !argument.value && !actual.value && known->isPrimitive() &&
        seen->isPrimitive()) {
        if (const Type* shape = commonShape(parser_.checker.types, known, seen)) {
            argument.type = {
                parser_.checker.types.withScalar(shape, commonScalar(known->scalar, seen->scalar))};
            return true;
        }
    }
    if (call_ && call_->whyNot && !hasConflict_)
        *call_->whyNot = "'" + std::string(tokens_.at(position).name->text()) + "' would be both " +
                         spellTemplateId(nullptr, {&argument, 1}) + " and " +
                         spellTemplateId(nullptr, {&actual, 1});
    hasConflict_ = true;
    return false;
}

} // namespace shale::core::hlsl
