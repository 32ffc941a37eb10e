// Classifies words by version and scope, and recovers from syntax errors.
#include "glslang/GLSL/Parser/Lexer.h"
#include "glslang/GLSL/Advice.h"

#include "glslang/GLSL/BuiltIns/BuiltIns.h"
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/GLSL/Index/Recording.h"
#include "glslang/Support/Catalogue/Syntax.h"
#include "glslang/Support/Compiler.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

// The row that gives a word a meaning in some version, or null.
const Keyword* meaningfulRow(Name* name) {
    const auto rows = findKeyword(name);
    return rows.empty() || rows[0].meaning.word == Word::Reserved ? nullptr : &rows[0];
}

bool isWord(const Token& token, Text text) {
    return token.is(TokenKind::Identifier) && token.name->text() == text;
}

std::string describe(const Token& token) {
    switch (token.kind) {
    case TokenKind::End: return "end of file";
    case TokenKind::Identifier: return quoted(token.name->text());
    case TokenKind::Number: return quoted(token.numberSpelling());
    case TokenKind::String:
    case TokenKind::Character: return "string";
    default: return quoted(punctuationSpelling(token.kind));
    }
}

} // namespace

void Lexer::refill() {
    window_[0] = previous();
    window_[1] = current();
    next_ = &window_[Remembered];
    end_ = next_ + preprocessor_.read(std::span(window_).subspan(Remembered));
    putBack_ = nullptr;
}

const Token& Lexer::peek() {
    if (next_ == end_)
        refill();
    return *next_;
}

int Lexer::keywordToken(const Meaning& meaning) {
    meaning_.keyword = &meaning;
    switch (meaning.word) {
    case Word::Storage:
    case Word::Flag:
    case Word::Precision: return TOKEN_QUALIFIER;
    case Word::Layout: return TOKEN_LAYOUT;
    case Word::Subroutine: return TOKEN_SUBROUTINE;
    case Word::NonUniform: return TOKEN_NONUNIFORM;
    case Word::SpirvType: return TOKEN_SPIRV_TYPE;
    case Word::SpirvId: return TOKEN_SPIRV_ID;
    case Word::True: return TOKEN_TRUE;
    case Word::False: return TOKEN_FALSE;
    case Word::Struct: return TOKEN_STRUCT;
    case Word::PrecisionStatement: return TOKEN_PRECISION;
    case Word::If: return TOKEN_IF;
    case Word::Else: return TOKEN_ELSE;
    case Word::Switch: return TOKEN_SWITCH;
    case Word::Case: return TOKEN_CASE;
    case Word::Default: return TOKEN_DEFAULT;
    case Word::While: return TOKEN_WHILE;
    case Word::Do: return TOKEN_DO;
    case Word::For: return TOKEN_FOR;
    case Word::Return: return TOKEN_RETURN;
    case Word::Jump: return TOKEN_JUMP;
    default: return TOKEN_SPIRV_QUALIFIER;
    }
}

int Lexer::typeToken(const TypeName& row) {
    if (row.recipe.takesArguments) {
        meaning_.typeName = &row;
        return TOKEN_GENERIC_TYPE;
    }
    meaning_.type = typeFromRecipe(unit_, row.recipe);
    return TOKEN_BUILT_IN_TYPE;
}

// 0 if the previous token is no word.
int Lexer::wordBefore() const {
    return previous().is(TokenKind::Identifier) ? lastWord_ : 0;
}

bool Lexer::followsType() const {
    const int before = wordBefore();
    return before == TOKEN_BUILT_IN_TYPE || before == TOKEN_TYPE_NAME || before == TOKEN_STRUCT;
}

int Lexer::classifyWord() {
    Name* name = current().name;
    const bool mayBeAttribute =
        unit_.frames.empty() && (previous().is(TokenKind::LeftBracket) || previous().is(TokenKind::Comma));
    if (mayBeAttribute && unit_.firstAvailable(findAttributeName(name)))
        return TOKEN_IDENTIFIER;
    if (name->word == WordTable::NoWord)
        return classifyName();
    KnownWord& known = knownWords_[name->hash() % knownWords_.size()];
    if (known.name != name || known.extensionChanges != unit_.extensionChanges)
        return lookUpWord(known);
    meaning_ = known.meaning;
    return known.symbol == TOKEN_IDENTIFIER ? classifyName() : known.symbol;
}

// Fills `known` if the answer does not depend on where the word stands.
SHALE_NOINLINE int Lexer::lookUpWord(KnownWord& known) {
    Name* name = current().name;
    const auto accept = [&](ConditionId availability, int symbol) {
        if (unit_.checksEveryUse)
            unit_.require(current().loc, availability, name);
        else
            known = {name, meaning_, unit_.extensionChanges, symbol};
        return symbol;
    };
    const auto types = findTypeName(name);
    if (const TypeName* row = unit_.firstAvailable(types))
        return accept(row->availability, typeToken(*row));
    const Keyword* keyword = unit_.firstAvailable(findKeyword(name));
    if (keyword && keyword->meaning.word != Word::Reserved)
        return accept(keyword->availability, keywordToken(keyword->meaning));
    if (keyword) {
        const Keyword* meaningful = meaningfulRow(name);
        if (!followsType() && (meaningful || !types.empty())) {
            unit_.require(current().loc, meaningful ? meaningful->availability : types[0].availability, name);
            return meaningful ? keywordToken(meaningful->meaning) : typeToken(types[0]);
        }
        unit_.report(current().loc, diag::ReservedWord, name);
        return TOKEN_IDENTIFIER;
    }
    if (name->word != WordTable::NoWord)
        known = {name, {}, unit_.extensionChanges, TOKEN_IDENTIFIER};
    return classifyName();
}

int Lexer::classifyName() {
    const Name* name = current().name;
    if (name->symbol)
        return name->symbol->kind == Symbol::Kind::Type ? TOKEN_TYPE_NAME : TOKEN_IDENTIFIER;
    ifIndexing(unit_, followsType() ? offerNothing : offerVisibleNames, name);
    return followsType() || wordBefore() == TOKEN_IDENTIFIER ? TOKEN_IDENTIFIER : classifyUnknownWord();
}

// An undeclared word just before another word can only have been meant as a type or a qualifier.
int Lexer::classifyUnknownWord() {
    Name* name = current().name;
    if (const BuiltInStruct* row = unit_.firstAvailable(findBuiltInStruct(name))) {
        meaning_.type = builtInStruct(unit_, row->members);
        return TOKEN_BUILT_IN_TYPE;
    }
    const Keyword* keyword = meaningfulRow(name);
    const bool opensLayout = keyword && keyword->meaning.word == Word::Layout && unit_.frames.empty() &&
                             parentheses_ == 0 && peek().is(TokenKind::LeftParen);
    if (!opensLayout && !peek().is(TokenKind::Identifier))
        return TOKEN_IDENTIFIER;
    if (keyword) {
        unit_.require(current().loc, keyword->availability, name);
        return keywordToken(keyword->meaning);
    }
    if (const auto types = findTypeName(name); !types.empty())
        return typeToken(*unit_.requireRow(current().loc, types, name));
    if (unit_.firstAvailable(findKeyword(peek().name)) || unit_.firstAvailable(findTypeName(peek().name)))
        return TOKEN_IDENTIFIER;
    reportUnknownType(unit_, current().loc, name);
    meaning_.type = unit_.types.invalid();
    return TOKEN_BUILT_IN_TYPE;
}

SourceLoc Lexer::lastLocation() const {
    if (!current().is(TokenKind::End))
        return current().loc;
    SourceLoc end;
    for (const SourceFile* file : unit_.context.sources.files())
        if (!file->includedFrom && file->stringNumber >= 0)
            end = file->start + file->text.size();
    return end;
}

void Lexer::reportSyntaxError(const Expectation& expected) {
    const SourceLoc loc = lastLocation();
    const SourceLoc written = unit_.context.sources.written(loc);
    if (std::exchange(lastError_, written) == written || unit_.context.diagnostics.shouldStop())
        return;
    if (expected.description.empty())
        unit_.report(loc, diag::UnexpectedToken, describe(current()));
    else
        unit_.report(loc, diag::UnexpectedTokenExpecting, describe(current()), expected.description);
    if (expected.isName && current().is(TokenKind::Identifier))
        advise(unit_, loc, describe(current()) + " is a keyword in this version; choose another name");
    else if (expected.includesSemicolon && current().is(TokenKind::Identifier))
        advise(unit_, previous().loc, "a ';' may be missing after this");
}

void Lexer::reportTooDeep() {
    unit_.report(lastLocation(), diag::ParserTooDeep);
}

void Lexer::declareAbandonedName() {
    const Declarator declarator = std::exchange(declared_, {});
    if (declarator.name && !declarator.name->symbol)
        declareInvalid(unit_, declarator.loc, declarator.name);
}

// Whether what follows a skipped ';' or '}' still belongs to the malformed construct.
bool Lexer::constructGoesOn(bool closedBody) {
    if (isWord(peek(), "else"))
        return true;
    return current().is(TokenKind::RightBrace) && !closedBody;
}

// Only the tokens that the parser accepts are sure to balance.
void Lexer::repairNesting() {
    braces_ = std::max(braces_, 0);
    if (current().is(TokenKind::Semicolon))
        parentheses_ = isInForHeader_ ? 1 : 0;
    else if (current().is(TokenKind::LeftParen) && parentheses_ == 1)
        isInForHeader_ = isWord(previous(), "for");
    if (parentheses_ <= 0) {
        parentheses_ = 0;
        isInForHeader_ = false;
    }
}

void Lexer::skipToken() {
    countNesting(advance());
    if (current().is(TokenKind::Identifier))
        ifIndexing(unit_, previous().is(TokenKind::Dot) ? offerNothing : offerVisibleNames, current().name);
    repairNesting();
}

bool Lexer::skipConstruct(bool holdsToken) {
    declareAbandonedName();
    const auto hasBraces = [](const Frame& frame) {
        return frame.kind == Frame::Kind::Block || frame.kind == Frame::Kind::Switch ||
               frame.kind == Frame::Kind::Members;
    };
    const auto depth = static_cast<int>(std::ranges::count_if(unit_.frames, hasBraces));
    bool openedBody = false;
    repairNesting();
    if (!holdsToken)
        skipToken();
    for (; !current().is(TokenKind::End); skipToken()) {
        if (current().is(TokenKind::RightBrace) && braces_ < depth) {
            // The parser gets the brace again only if it has left some construct since it last refused it.
            if (putBack_ != &current() || framesAtPutBack_ > unit_.frames.size()) {
                putBack_ = --next_;
                framesAtPutBack_ = unit_.frames.size();
                ++braces_;
            }
            break;
        }
        if (current().is(TokenKind::LeftBrace) && braces_ == depth + 1)
            openedBody =
                previous().is(TokenKind::RightParen) || parentheses_ != 0 || isWord(previous(), "else");
        const bool isStrayBrace = depth == 0 && unit_.context.sources.written(current().loc) == lastError_;
        const bool ends =
            current().is(TokenKind::RightBrace) || (current().is(TokenKind::Semicolon) && !isInForHeader_);
        if (ends && braces_ == depth && !constructGoesOn(openedBody || isStrayBrace))
            break;
    }
    parentheses_ = 0;
    isInForHeader_ = false;
    return !current().is(TokenKind::End) && !unit_.context.diagnostics.shouldStop();
}

} // namespace shale::core::glsl
