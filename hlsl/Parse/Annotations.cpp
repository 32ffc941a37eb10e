// What stands before and after a declarator: attributes, layouts, semantics, registers and packing offsets.
#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Resources.h"
#include "hlsl/Parse/Parser.h"
#include "hlsl/Spelling.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

void Parser::parseAttributes(Attributes& attributes) {
    while (accept(TokenKind::LeftBracket)) {
        const bool isDoubled = accept(TokenKind::LeftBracket);
        while (!at(TokenKind::RightBracket)) {
            parseAttribute(attributes);
            if (!accept(TokenKind::Comma))
                break;
        }
        expect(TokenKind::RightBracket);
        if (isDoubled)
            expect(TokenKind::RightBracket);
    }
}

void Parser::parseAttribute(Attributes& attributes) {
    KnownAttribute attribute;
    attribute.loc = here();
    attribute.name = expectName().name;
    if (accept(TokenKind::ColonColon))
        attribute.scope = std::exchange(attribute.name, expectName().name);
    attribute.row = checker_.lookUpAttribute(attribute.scope, attribute.name, attribute.loc);
    const bool isRead = attribute.row && attribute.row->arguments[0] != '?';
    if (at(TokenKind::LeftParen)) {
        if (isRead)
            attribute.arguments = parseArguments();
        else
            skipBrackets();
    }
    if (isRead)
        checker_.addAttribute(attributes, attribute);
}

// GLSL's 'layout(name = value, ...)', which glslang also takes in HLSL.
void Parser::parseLayout(Attributes& attributes) {
    Name* scope = tokens_.take().name;
    expect(TokenKind::LeftParen);
    do {
        KnownAttribute attribute;
        attribute.scope = scope;
        attribute.loc = here();
        attribute.name = expectName().name;
        if (accept(TokenKind::Equal))
            attribute.arguments = arena_.copy(std::array{parseConditional()});
        attribute.row = checker_.lookUpAttribute(scope, attribute.name, attribute.loc);
        if (attribute.row)
            checker_.addAttribute(attributes, attribute);
    } while (accept(TokenKind::Comma));
    expect(TokenKind::RightParen);
}

void Parser::parseAnnotations(Declaration& declaration) {
    for (;;) {
        if (at(TokenKind::Less)) {
            // An effect file's annotations, which are meant for the application.
            skipBrackets();
            continue;
        }
        if (at(TokenKind::LeftBracket))
            parseAttributes(declaration.attributes);
        if (!accept(TokenKind::Colon))
            return;
        const bool isCall = at(TokenKind::Identifier) && tokens_.peek(1).is(TokenKind::LeftParen);
        const auto rows = isCall ? findKeyword(tokens_.peek().name) : std::span<const Keyword>();
        const Word word = rows.empty() ? Word::None : rows[0].word;
        const bool isField = checker_.place.scope->kind == Scope::Kind::Struct;
        if (word == Word::Register) {
            parseRegister(declaration);
        } else if (word == Word::PackOffset) {
            parsePackOffset(declaration);
        } else if (word == Word::Layout) {
            parseLayout(declaration.attributes);
        } else if (isCall && isField && !at(Word::Sizeof)) {
            // A payload's access qualifiers, as 'read(caller)', only help Direct3D's drivers.
            tokens_.take();
            skipBrackets();
        } else if (isField && atBitWidth()) {
            declaration.bitWidth = parseConditional();
        } else {
            declaration.semantic = expectName().name;
        }
    }
}

// After the ':' of a member, a name is a semantic unless it is a constant.
bool Parser::atBitWidth() {
    if (!at(TokenKind::Identifier) || at(Word::Sizeof) || tokens_.peek(1).is(TokenKind::ColonColon))
        return true;
    const Entity* entity = checker_.lookup.find(tokens_.peek().name, Wanted::Anything);
    return entity && entity->is(Entity::Kind::Constant) && entity->constant->type->isScalar() &&
           isInteger(entity->constant->type->scalar);
}

// register([profile,] t3[offset] [, space1]) or register(space1).
void Parser::parseRegister(Declaration& declaration) {
    tokens_.take();
    expect(TokenKind::LeftParen);
    do {
        const Token& token = expectName();
        const NumberedName name(token.name->text());
        int64_t number = name.number;
        if (at(TokenKind::LeftBracket))
            number += checker_.checkIntegerConstant(parseSubscript(), "a register's offset").value_or(0);
        const std::string stem = toLowerCase(name.stem);
        const bool isRegister =
            stem.size() == 1 && std::string_view("bcistu").find(stem[0]) != std::string::npos;
        const bool isProfile = !isRegister && at(TokenKind::Comma) && stem != "space";
        if (number < 0 || number >= NumberedName::Largest) {
            checker_.report(token.loc, diag::OutOfRange, "a register's number", 0, NumberedName::Largest - 1);
        } else if (stem == "space" && name.hasNumber) {
            declaration.reg.space = name.number;
        } else if (isRegister) {
            declaration.reg.letter = stem[0];
            declaration.reg.number = static_cast<int32_t>(number);
        } else if (!isProfile) {
            checker_.report(token.loc, diag::UnknownRegister, token.name);
        }
    } while (accept(TokenKind::Comma));
    expect(TokenKind::RightParen);
}

// packoffset(c3[.y])
void Parser::parsePackOffset(Declaration& declaration) {
    tokens_.take();
    expect(TokenKind::LeftParen);
    const Token& token = expectName();
    const NumberedName name(token.name->text());
    size_t component = 0;
    if (accept(TokenKind::Dot)) {
        const std::string_view letter = expectName().name->text();
        component = letter.size() == 1 ? std::string_view("xyzwrgba").find(letter[0]) : std::string::npos;
    }
    expect(TokenKind::RightParen);
    if (toLowerCase(name.stem) != "c" || component == std::string::npos)
        checker_.report(token.loc, diag::BadPackOffset);
    else
        declaration.packOffset = name.number * 16 + static_cast<int32_t>(component % 4) * 4;
}

} // namespace shale::core::hlsl
