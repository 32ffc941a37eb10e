// What stands before and after a declarator: attributes, layouts, semantics, registers and packing offsets.
#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Resources.h"
#include "hlsl/Check/Attributes.h"
#include "hlsl/Check/Literals.h"
#include "hlsl/Index/Recording.h"
#include "hlsl/Parse/Parser.h"
#include "hlsl/Spelling.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

namespace {

void parseAttribute(Parser& parser, Attributes& attributes) {
    KnownAttribute attribute;
    attribute.loc = parser.here();
    attribute.name = parser.expectName().name;
    if (parser.accept(TokenKind::ColonColon))
        attribute.scope = std::exchange(attribute.name, parser.expectName().name);
    attribute.row = lookUpAttribute(parser.checker, attribute.scope, attribute.name, attribute.loc);
    const bool isRead = attribute.row && attribute.row->arguments[0] != '?';
    if (parser.at(TokenKind::LeftParen)) {
        if (isRead)
            attribute.arguments = parseArguments(parser);
        else
            parser.skipBrackets();
    }
    if (isRead)
        addAttribute(parser.checker, attributes, attribute);
}

// After the ':' of a member, a name is a semantic unless it is a constant.
bool atBitWidth(Parser& parser) {
    if (!parser.at(TokenKind::Identifier) || parser.at(Word::Sizeof) ||
        parser.tokens.peek(1).is(TokenKind::ColonColon))
        return true;
    const Entity* entity = parser.checker.lookup.find(parser.tokens.peek().name, Wanted::Anything);
    return entity && entity->is(Entity::Kind::Constant) && entity->constant->type->isScalar() &&
           isInteger(entity->constant->type->scalar);
}

// register([profile,] t3[offset] [, space1]) or register(space1).
void parseRegister(Parser& parser, Register& reg) {
    parser.tokens.take();
    parser.expect(TokenKind::LeftParen);
    do {
        const Token& token = parser.expectName();
        const NumberedName name(token.name->text(), INT32_MAX);
        int64_t number = name.number;
        if (parser.at(TokenKind::LeftBracket))
            number += checkIntegerConstant(parser.checker, parseSubscript(parser), "a register's offset")
                          .value_or(0);
        const std::string stem = toLowerCase(name.stem);
        const bool isRegister =
            stem.size() == 1 && std::string_view("bcistu").find(stem[0]) != std::string::npos;
        const bool isProfile = !isRegister && parser.at(TokenKind::Comma) && stem != "space";
        // Vendors' headers mark their intrinsics with a space near 2^31.
        const int32_t limit = stem == "space" ? INT32_MAX : NumberedName::Largest;
        if (number < 0 || number >= limit) {
            parser.checker.report(token.loc, diag::OutOfRange, "a register's number", 0, limit - 1);
        } else if (stem == "space" && name.hasNumber) {
            reg.space = name.number;
        } else if (isRegister) {
            reg.letter = stem[0];
            reg.number = static_cast<int32_t>(number);
        } else if (!isProfile) {
            parser.checker.report(token.loc, diag::UnknownRegister, token.name);
        }
    } while (parser.accept(TokenKind::Comma));
    parser.expect(TokenKind::RightParen);
}

// packoffset(c3[.y])
void parsePackOffset(Parser& parser, Declaration& declaration) {
    parser.tokens.take();
    parser.expect(TokenKind::LeftParen);
    const Token& token = parser.expectName();
    const NumberedName name(token.name->text());
    size_t component = 0;
    if (parser.accept(TokenKind::Dot)) {
        const std::string_view letter = parser.expectName().name->text();
        component = letter.size() == 1 ? std::string_view("xyzwrgba").find(letter[0]) : std::string::npos;
    }
    parser.expect(TokenKind::RightParen);
    if (toLowerCase(name.stem) != "c" || component == std::string::npos)
        parser.checker.report(token.loc, diag::BadPackOffset);
    else
        declaration.packOffset = name.number * 16 + static_cast<int32_t>(component % 4) * 4;
}

} // namespace

void parseAttributes(Parser& parser, Attributes& attributes) {
    while (parser.accept(TokenKind::LeftBracket)) {
        const bool isDoubled = parser.accept(TokenKind::LeftBracket);
        while (!parser.at(TokenKind::RightBracket)) {
            parseAttribute(parser, attributes);
            if (!parser.accept(TokenKind::Comma))
                break;
        }
        parser.expect(TokenKind::RightBracket);
        if (isDoubled)
            parser.expect(TokenKind::RightBracket);
    }
}

// GLSL's 'layout(name = value, ...)', which glslang also takes in HLSL.
void parseLayout(Parser& parser, Attributes& attributes) {
    Name* scope = parser.tokens.take().name;
    parser.expect(TokenKind::LeftParen);
    do {
        KnownAttribute attribute;
        attribute.scope = scope;
        attribute.loc = parser.here();
        attribute.name = parser.expectName().name;
        if (parser.accept(TokenKind::Equal))
            attribute.arguments = parser.arena.copy(std::array{parseConditional(parser)});
        attribute.row = lookUpAttribute(parser.checker, scope, attribute.name, attribute.loc);
        if (attribute.row)
            addAttribute(parser.checker, attributes, attribute);
    } while (parser.accept(TokenKind::Comma));
    parser.expect(TokenKind::RightParen);
}

void parseAnnotations(Parser& parser, Declaration& declaration) {
    for (;;) {
        if (parser.at(TokenKind::Less)) {
            // An effect file's annotations, which are meant for the application.
            parser.skipBrackets();
            continue;
        }
        if (parser.at(TokenKind::LeftBracket))
            parseAttributes(parser, declaration.attributes);
        if (!parser.accept(TokenKind::Colon))
            return;
        const bool isCall =
            parser.at(TokenKind::Identifier) && parser.tokens.peek(1).is(TokenKind::LeftParen);
        const auto rows = isCall ? findKeyword(parser.tokens.peek().name) : std::span<const Keyword>();
        const Word word = rows.empty() ? Word::None : rows[0].word;
        const bool isField = parser.checker.site.scope->kind == Scope::Kind::Struct;
        if (word == Word::Register) {
            Register& reg = declaration.reg;
            Register passedOver;
            const bool isRepeat = reg.letter != 0 || reg.space != Unset;
            parseRegister(parser, isRepeat && parser.checker.dialect().takesFirstRegister ? passedOver : reg);
        } else if (word == Word::PackOffset) {
            parsePackOffset(parser, declaration);
        } else if (word == Word::Layout) {
            parseLayout(parser, declaration.attributes);
        } else if (isCall && isField && !parser.at(Word::Sizeof)) {
            // A payload's access qualifiers, as 'read(caller)', only help Direct3D's drivers.
            parser.tokens.take();
            parser.skipBrackets();
        } else if (isField && atBitWidth(parser)) {
            declaration.bitWidth = parseConditional(parser);
        } else {
            declaration.semantic = parser.expectName().name;
            ifIndexing(parser.checker, offerSemantics, declaration.semantic);
        }
    }
}

} // namespace shale::core::hlsl
