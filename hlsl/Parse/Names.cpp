// Names with their qualifiers and template arguments. What a name means decides how the tokens around it
// parse, so each is resolved as it is read, and a look ahead is kept rather than repeated.
#include "glslang/Support/Catalogue/Expressions.h"
#include "hlsl/Intrinsics/Intrinsics.h"
#include "hlsl/Parse/Parser.h"

namespace shale::core::hlsl {

bool Parser::atName() const {
    return at(TokenKind::ColonColon) || (at(TokenKind::Identifier) && (at(Word::None) || at(Word::Modifier)));
}

const Parser::PeekedName& Parser::peekName() {
    const uint32_t begin = tokens_.position();
    if (!peeked_ || peeked_->begin != begin) {
        const NameRef name = parseName();
        peeked_ = {begin, tokens_.position(), name};
        tokens_.seek(begin);
    }
    return *peeked_;
}

NameRef Parser::parseName(Wanted wanted) {
    if (peeked_ && peeked_->begin == tokens_.position()) {
        const PeekedName peeked = *std::exchange(peeked_, std::nullopt);
        if (wanted == Wanted::Anything || peeked.name.isType()) {
            tokens_.seek(peeked.end);
            return peeked.name;
        }
    }
    NameRef name;
    if (accept(TokenKind::ColonColon))
        name.qualifier = &checker_.lookup.global;
    for (;;) {
        parseNamePart(name, wanted);
        if (!accept(TokenKind::ColonColon))
            return name;
        accept(Word::Template);
        Scope* qualifier = checker_.checkQualifier(name);
        if (!qualifier)
            throw SyntaxError();
        name = {.qualifier = qualifier};
    }
}

void Parser::parseNamePart(NameRef& name, Wanted wanted) {
    const Token& token = expectName();
    name.name = token.name;
    name.loc = token.loc;
    if (at(TokenKind::ColonColon))
        wanted = Wanted::Scope;
    else if (at(TokenKind::LeftParen) && wanted == Wanted::Anything)
        wanted = Wanted::Callee;

    Lookup& lookup = checker_.lookup;
    Entity* entity =
        name.qualifier ? lookup.findIn(name.qualifier, name.name, wanted) : lookup.find(name.name, wanted);
    const ObjectType* object = nullptr;
    bool isTemplate = false;
    if (entity) {
        isTemplate =
            entity->pattern || (entity->is(Entity::Kind::Functions) && !entity->overloads->templates.empty());
    } else {
        checker_.selectBuiltIns(name.qualifier);
        name.type = checker_.findNumericType(name.name);
        if (name.isType())
            return;
        object = checker_.findObjectTypeRow(name.name);
        isTemplate =
            object ? object->mostArguments != 0 : at(TokenKind::Less) && isIntrinsicTemplate(name.name);
    }

    name.hasArguments = isTemplate && at(TokenKind::Less);
    if (name.hasArguments)
        name.arguments = parseTemplateArguments();
    if (object) {
        checker_.selectBuiltIns(name.qualifier);
        name.type = checker_.checkObjectType(*object, name, tokens_.matrixOrder());
    } else if (entity && entity->is(Entity::Kind::Template) && !name.hasArguments && inTemplateArguments_ &&
               (at(TokenKind::Comma) || at(TokenKind::Greater))) {
        name.type.type = checker_.typeStandingFor(*entity->pattern);
    } else if (entity && entity->pattern && (name.hasArguments || entity->is(Entity::Kind::Template))) {
        entity = instantiate(*entity->pattern, name.arguments, name.loc);
        if (!entity)
            name.type.type = checker_.types.invalid();
    }
    name.entity = entity;
    if (entity && entity->is(Entity::Kind::Type))
        name.type = entity->type;
}

TemplateArguments Parser::parseTemplateArguments() {
    const Nested nested(*this, declarationDepth_, DeclarationNesting, "template arguments");
    const ScopedValue inside(inTemplateArguments_, true);
    ArenaVector<TemplateArgument> arguments;
    expect(TokenKind::Less);
    if (!at(TokenKind::Greater)) {
        do
            arguments.push(arena_, parseTemplateArgument());
        while (accept(TokenKind::Comma));
    }
    expect(TokenKind::Greater);
    return {arguments.data(), arguments.size()};
}

TemplateArgument Parser::parseTemplateArgument() {
    if (atTypeOperand())
        return {parseTypeOperand()};
    Expr* value = parseConditional();
    if (!value->isInvalid() && !(value->isConstant() && value->type->isScalar()))
        value = checker_.fail(value->loc, diag::NotScalarConstant);
    return {checker_.declaredTypeOf(value), value->isInvalid() ? nullptr : value->constant};
}

// Reads what follows 'operator', and gives the name of the function, as "operator+=".
Name* Parser::parseOperatorName() {
    std::string symbol(punctuationSpelling(tokens_.peek().kind));
    if (symbol.empty() || at(TokenKind::Semicolon) || at(TokenKind::LeftBrace))
        failExpecting("an operator");
    const bool isPair = at(TokenKind::LeftParen) || at(TokenKind::LeftBracket) || tokens_.isAtShiftRight();
    tokens_.take();
    if (isPair)
        symbol += punctuationSpelling(tokens_.take().kind);
    return checker_.join("operator", symbol);
}

} // namespace shale::core::hlsl
