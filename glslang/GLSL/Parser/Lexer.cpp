// Classifies words by version and scope, and recovers from syntax errors.
#include "glslang/GLSL/Parser/Lexer.h"
#include "glslang/GLSL/Advice.h"

#include "glslang/GLSL/BuiltIns/BuiltIns.h"
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/GLSL/Grammar.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

constexpr Error<Text> SyntaxError{"syntax-error", "syntax error, unexpected {}"};
constexpr Error<Text, Text> SyntaxErrorExpecting{"syntax-error-expecting",
                                                 "syntax error, unexpected {}, expected {}"};
constexpr Error<const Name*> ReservedWord{"reserved-word", "'{}' is a reserved word"};

constexpr Error<> ParserTooDeep{"parser-too-deep", "the code is nested too deeply to be parsed"};

struct Operator {
    int16_t kind = TOKEN_YYUNDEF;
    Op op = Op::None;
};

// By TokenKind.
constexpr auto Operators = [] {
    using enum TokenKind;
    std::array<Operator, static_cast<size_t>(Stray) + 1> table;
    table.fill(Operator{});
    const auto set = [&table](TokenKind kind, int16_t token, Op op = Op::None) {
        table[static_cast<size_t>(kind)] = {token, op};
    };
    for (size_t kind = 0; kind < table.size(); ++kind)
        if (const Text spelling = punctuationSpelling(static_cast<TokenKind>(kind)); spelling.size() == 1)
            table[kind].kind = grammar::SymbolOfCharacter[static_cast<unsigned char>(spelling[0])];
    set(End, TOKEN_YYEOF);
    set(Number, TOKEN_NUMBER);
    set(String, TOKEN_STRING);
    set(Ellipsis, TOKEN_ELLIPSIS);
    set(PlusPlus, TOKEN_INCREMENT, Op::Add);
    set(MinusMinus, TOKEN_INCREMENT, Op::Subtract);
    set(AmpAmp, TOKEN_AND);
    set(PipePipe, TOKEN_OR);
    set(CaretCaret, TOKEN_XOR);
    set(ShiftLeft, TOKEN_SHIFT, Op::ShiftLeft);
    set(ShiftRight, TOKEN_SHIFT, Op::ShiftRight);
    set(LessEqual, TOKEN_ORDER_OR_EQUAL, Op::LessEqual);
    set(GreaterEqual, TOKEN_ORDER_OR_EQUAL, Op::GreaterEqual);
    set(EqualEqual, TOKEN_EQUALITY, Op::AllEqual);
    set(BangEqual, TOKEN_EQUALITY, Op::AnyNotEqual);
    set(PlusEqual, TOKEN_COMPOUND_ASSIGN, Op::Add);
    set(MinusEqual, TOKEN_COMPOUND_ASSIGN, Op::Subtract);
    set(StarEqual, TOKEN_COMPOUND_ASSIGN, Op::Multiply);
    set(SlashEqual, TOKEN_COMPOUND_ASSIGN, Op::Divide);
    set(PercentEqual, TOKEN_COMPOUND_ASSIGN, Op::Modulo);
    set(AmpEqual, TOKEN_COMPOUND_ASSIGN, Op::BitAnd);
    set(PipeEqual, TOKEN_COMPOUND_ASSIGN, Op::BitOr);
    set(CaretEqual, TOKEN_COMPOUND_ASSIGN, Op::BitXor);
    set(ShiftLeftEqual, TOKEN_COMPOUND_ASSIGN, Op::ShiftLeft);
    set(ShiftRightEqual, TOKEN_COMPOUND_ASSIGN, Op::ShiftRight);
    return table;
}();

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

inline void Lexer::advance() {
    previous_ = current_;
    if (pending_.empty()) {
        current_ = preprocessor_.next();
        framesAtPutBack_ = SIZE_MAX;
    } else {
        current_ = pending_.back();
        pending_.truncate(pending_.size() - 1);
    }
    switch (current_.kind) {
    case TokenKind::LeftParen:
        if (parentheses_++ == 0)
            isInForHeader_ = isWord(previous_, "for");
        break;
    case TokenKind::RightParen:
        if (parentheses_ != 0 && --parentheses_ == 0)
            isInForHeader_ = false;
        break;
    case TokenKind::Semicolon: parentheses_ = isInForHeader_ ? 1 : 0; break;
    case TokenKind::LeftBrace: ++braces_; break;
    case TokenKind::RightBrace: braces_ -= braces_ != 0 ? 1 : 0; break;
    default: break;
    }
}

const Token& Lexer::peek() {
    if (pending_.empty())
        pending_.push(unit_.arena, preprocessor_.next());
    return pending_.back();
}

// Only a closing brace is ever put back.
void Lexer::putBack() {
    pending_.push(unit_.arena, current_);
    ++braces_;
}

int Lexer::next(ParserValue& value, SourceLoc& loc) {
    if (current_.is(TokenKind::Semicolon) || current_.is(TokenKind::RightBrace))
        declared_.name = nullptr;
    advance();
    loc = current_.loc;
    // The parser copies the whole value at once, which stalls if only a part of it has just been stored.
    value.token = current_;
    if (current_.is(TokenKind::Identifier)) {
        const Name* name = current_.name;
        // Most words are fields, or variables whose names mean nothing to the language.
        const bool isOrdinary =
            previous_.is(TokenKind::Dot) ||
            (name->word == WordTable::NoWord && name->symbol && name->symbol->kind != Symbol::Kind::Type);
        return lastKind_ = isOrdinary ? TOKEN_IDENTIFIER : classifyWord(value);
    }
    const Operator found = Operators[static_cast<size_t>(current_.kind)];
    if (found.op != Op::None)
        value.op = found.op;
    return lastKind_ = found.kind;
}

int Lexer::keywordToken(const Meaning& meaning, ParserValue& value) const {
    value.keyword = {current_.name, &meaning};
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

int Lexer::typeToken(const TypeName& row, ParserValue& value) {
    if (row.recipe.takesArguments) {
        value.typeName = &row;
        return TOKEN_GENERIC_TYPE;
    }
    value.type = typeFromRecipe(unit_, row.recipe);
    return TOKEN_BUILT_IN_TYPE;
}

bool Lexer::followsType() const {
    return lastKind_ == TOKEN_BUILT_IN_TYPE || lastKind_ == TOKEN_TYPE_NAME || lastKind_ == TOKEN_STRUCT;
}

int Lexer::classifyWord(ParserValue& value) {
    Name* name = current_.name;
    const bool mayBeAttribute =
        unit_.frames.empty() && (previous_.is(TokenKind::LeftBracket) || previous_.is(TokenKind::Comma));
    if (mayBeAttribute && unit_.firstAvailable(findAttributeName(name)))
        return TOKEN_IDENTIFIER;
    if (const TypeName* row = unit_.firstAvailable(findTypeName(name))) {
        unit_.require(current_.loc, row->availability, name);
        return typeToken(*row, value);
    }
    const Keyword* keyword = unit_.firstAvailable(findKeyword(name));
    if (keyword && keyword->meaning.word != Word::Reserved) {
        unit_.require(current_.loc, keyword->availability, name);
        return keywordToken(keyword->meaning, value);
    }
    if (keyword) {
        const auto types = findTypeName(name);
        const Keyword* meaningful = meaningfulRow(name);
        if (!followsType() && (meaningful || !types.empty())) {
            unit_.require(current_.loc, meaningful ? meaningful->availability : types[0].availability, name);
            return meaningful ? keywordToken(meaningful->meaning, value) : typeToken(types[0], value);
        }
        unit_.report(current_.loc, ReservedWord, name);
        return TOKEN_IDENTIFIER;
    }
    if (name->symbol)
        return name->symbol->kind == Symbol::Kind::Type ? TOKEN_TYPE_NAME : TOKEN_IDENTIFIER;
    return followsType() || lastKind_ == TOKEN_IDENTIFIER ? TOKEN_IDENTIFIER : classifyUnknownWord(value);
}

// An undeclared word just before another word can only have been meant as a type or a qualifier.
int Lexer::classifyUnknownWord(ParserValue& value) {
    Name* name = current_.name;
    if (const BuiltInStruct* row = unit_.firstAvailable(findBuiltInStruct(name))) {
        value.type = builtInStruct(unit_, row->members);
        return TOKEN_BUILT_IN_TYPE;
    }
    const Keyword* keyword = meaningfulRow(name);
    const bool opensLayout = keyword && keyword->meaning.word == Word::Layout && unit_.frames.empty() &&
                             parentheses_ == 0 && peek().is(TokenKind::LeftParen);
    if (!opensLayout && !peek().is(TokenKind::Identifier))
        return TOKEN_IDENTIFIER;
    if (keyword) {
        unit_.require(current_.loc, keyword->availability, name);
        return keywordToken(keyword->meaning, value);
    }
    if (const auto types = findTypeName(name); !types.empty())
        return typeToken(*unit_.requireRow(current_.loc, types, name), value);
    if (unit_.firstAvailable(findKeyword(peek().name)) || unit_.firstAvailable(findTypeName(peek().name)))
        return TOKEN_IDENTIFIER;
    reportUnknownType(unit_, current_.loc, name);
    value.type = unit_.types.invalid();
    return TOKEN_BUILT_IN_TYPE;
}

SourceLoc Lexer::lastLocation() const {
    if (!current_.is(TokenKind::End))
        return current_.loc;
    SourceLoc end;
    for (const SourceFile* file : unit_.context.sources.files())
        if (!file->includedFrom && file->stringNumber >= 0)
            end = file->start + file->text.size();
    return end;
}

void Lexer::reportSyntaxError(Text wanted) {
    const SourceLoc loc = lastLocation();
    const SourceLoc written = unit_.context.sources.written(loc);
    if (std::exchange(lastError_, written) == written || unit_.context.diagnostics.shouldStop())
        return;
    if (wanted.empty())
        unit_.report(loc, SyntaxError, describe(current_));
    else
        unit_.report(loc, SyntaxErrorExpecting, describe(current_), wanted);
    if (wanted == "a name" && current_.is(TokenKind::Identifier))
        advise(unit_, loc, describe(current_) + " is a keyword in this version; choose another name");
    else if (wanted.find("';'") != Text::npos && current_.is(TokenKind::Identifier))
        advise(unit_, previous_.loc, "a ';' may be missing after this");
}

void Lexer::reportTooDeep() {
    unit_.report(lastLocation(), ParserTooDeep);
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
    return current_.is(TokenKind::RightBrace) && !closedBody;
}

bool Lexer::skipConstruct(bool holdsToken) {
    declareAbandonedName();
    const auto hasBraces = [](const Frame& frame) {
        return frame.kind == Frame::Kind::Block || frame.kind == Frame::Kind::Switch ||
               frame.kind == Frame::Kind::Members;
    };
    const auto depth = static_cast<uint32_t>(std::ranges::count_if(unit_.frames, hasBraces));
    bool openedBody = false;
    if (!holdsToken)
        advance();
    for (; !current_.is(TokenKind::End); advance()) {
        if (current_.is(TokenKind::RightBrace) && braces_ < depth) {
            // The parser gets the brace again only if it has left some construct since it last refused it.
            if (std::exchange(framesAtPutBack_, unit_.frames.size()) > unit_.frames.size())
                putBack();
            break;
        }
        if (current_.is(TokenKind::LeftBrace) && braces_ == depth + 1)
            openedBody =
                previous_.is(TokenKind::RightParen) || parentheses_ != 0 || isWord(previous_, "else");
        const bool isStrayBrace = depth == 0 && unit_.context.sources.written(current_.loc) == lastError_;
        const bool ends =
            current_.is(TokenKind::RightBrace) || (current_.is(TokenKind::Semicolon) && !isInForHeader_);
        if (ends && braces_ == depth && !constructGoesOn(openedBody || isStrayBrace))
            break;
    }
    parentheses_ = 0;
    isInForHeader_ = false;
    lastKind_ = 0;
    return !current_.is(TokenKind::End) && !unit_.context.diagnostics.shouldStop();
}

} // namespace shale::core::glsl
