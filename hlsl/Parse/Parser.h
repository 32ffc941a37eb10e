// HLSL's syntax, by recursive descent. The parser hands each construct to the rules in hlsl/Check, and parses
// stretches of tokens again when those need a template's instance or a default argument.
#pragma once

#include "glslang/Support/Limits.h"
#include "glslang/Support/ScopedValue.h"
#include "hlsl/Check/Checker.h"
#include "hlsl/Parse/TokenStream.h"

#include "hlsl/Parse/Instances.h"
#include <optional>

namespace shale::core::hlsl {

// Structs, namespaces, array dimensions and template arguments, within each other.
inline constexpr uint32_t DeclarationNesting = limits::HlslDeclarationNesting;

// Thrown once a syntax error is reported, and caught at the enclosing statement or declaration.
struct SyntaxError {};

// A name that has been resolved to decide how to parse on, and is kept for when it is read.
struct PeekedName {
    uint32_t begin;
    uint32_t end;
    NameRef name;
};

struct Parser {
    Parser(TokenStream read, Checker& checker);

    bool at(TokenKind kind) const { return tokens.peek().is(kind); }
    bool at(Word word) const { return wordOf(tokens.peek()) == word; }
    template <class KindOrWord>
    bool accept(KindOrWord wanted) {
        const bool isThere = at(wanted);
        if (isThere)
            tokens.take();
        return isThere;
    }
    SourceLoc expect(TokenKind kind) {
        if (!at(kind))
            failExpecting(kind);
        return tokens.take().loc;
    }
    const Token& expectName();
    SourceLoc here() const { return tokens.peek().loc; }
    // Passes on the result of a check, and gives what that reported the range from `first` to the last token
    // taken.
    template <class Result>
    Result marked(SourceLoc first, Result result) {
        if (diagnostics.awaitsRange()) [[unlikely]]
            markRangeFrom(first);
        return result;
    }
    SHALE_COLD void markRangeFrom(SourceLoc first);
    static bool mayBeKeyword(const Token& token) {
        return token.is(TokenKind::Identifier) && !token.name->isNoKeyword;
    }
    static bool isReserved(const Token& token) { return mayBeKeyword(token) && isReserved(token.name); }
    static bool isReserved(Name* name);
    Word wordOf(const Token& token) const { return mayBeKeyword(token) ? wordOf(token.name) : Word::None; }
    Word wordOf(Name* name) const;
    [[noreturn]] void failExpecting(std::string_view what);
    [[noreturn]] SHALE_COLD void failExpecting(TokenKind kind);
    void skipBrackets();

    TokenStream tokens;
    Checker& checker;
    Sema& sema;
    Arena& arena;
    Diagnostics& diagnostics;

    std::optional<PeekedName> peeked;
    // Here '>' closes a list instead of comparing.
    bool inTemplateArguments = false;
    uint32_t expressionDepth = 0;
    uint32_t operandDepth = 0;
    uint32_t statementDepth = 0;
    uint32_t declarationDepth = 0;
    uint32_t instantiationDepth = 0;
    uint32_t nestedDefaults = 0;
    bool inDefaultArgument = false;
    uint32_t lastSyntaxError = UINT32_MAX;

    // Member functions see the whole struct, so their bodies wait here for its end.
    std::vector<FunctionInfo*>* memberBodies = nullptr;
    // The scope of a declaration after 'template <>'.
    const Scope* specializing = nullptr;
    Instances instances{arena};
};

// Counts one level of recursion against its limit.
class [[nodiscard]] Nested {
public:
    Nested(Parser& parser, uint32_t& depth, uint32_t limit, std::string_view what) : depth_(depth) {
        if (depth >= limit)
            fail(parser, limit, what);
        ++depth;
    }
    Nested(const Nested&) = delete;
    ~Nested() { --depth_; }

private:
    [[noreturn]] SHALE_COLD static void fail(Parser& parser, uint32_t limit, std::string_view what);

    uint32_t& depth_;
};

// Marks what is read meanwhile as ruled out, if `condition` is a constant scalar other than `needed`.
inline ScopedValue<bool> guardedBy(Parser& parser, const Expr* condition, bool needed) {
    bool& isRuledOut = parser.checker.site.isRuledOut;
    const bool isFixed = condition->isConstant() && condition->type->isScalar();
    return {isRuledOut, isRuledOut || (isFixed && condition->constant->isZero == needed)};
}

// Reads from another position, in another place, and comes back.
class [[nodiscard]] Replay {
public:
    Replay(Parser& parser, uint32_t position, const Site& site);
    Replay(const Replay&) = delete;
    ~Replay();

private:
    Parser& parser_;
    uint32_t position_;
    ScopedValue<Site> site_;
    ScopedValue<bool> inTemplateArguments_;
};

// ---- Annotations.cpp
void parseAttributes(Parser& parser, Attributes& attributes);
void parseLayout(Parser& parser, Attributes& attributes);
void parseAnnotations(Parser& parser, Declaration& declaration);

// ---- Declarations.cpp
void parseDeclaration(Parser& parser, StmtList& statements, Attributes attributes = {});
bool atOperatorSymbol(const Parser& parser, uint32_t ahead);
// Reads the 'A::B<int>::' before a declared name, if there is one.
Scope* parseDeclaratorQualifier(Parser& parser);
Stmt* parseVariable(Parser& parser, Declaration& declaration);
Initializer parseInitializer(Parser& parser);
void skipEffectDeclaration(Parser& parser);
void parseUnit(Parser& parser);
void parseBracedDeclarations(Parser& parser);

// ---- Expressions.cpp
Expr* parseExpression(Parser& parser);
Expr* parseAssignment(Parser& parser);
Expr* parseConditional(Parser& parser);
Expr* parseSubscript(Parser& parser);
Expr* parsePrimary(Parser& parser);
// Only a call of a function of the source's can be given a whole array of mesh outputs.
Arguments parseArguments(Parser& parser, bool takesMeshOutputs = false);

// ---- Functions.cpp
void parseFunction(Parser& parser, Declaration& declaration, TemplateArguments specializedFor);
void parseLocalPrototype(Parser& parser, Declaration& declaration);
void parseConversionOperator(Parser& parser, Declaration declaration);
void replayBody(Parser& parser, FunctionInfo& function);
Expr* replayDefaultArgument(Parser& parser, const FunctionInfo& function, const Parameter& parameter);

// ---- Names.cpp
bool atName(const Parser& parser);
const PeekedName& peekName(Parser& parser);
NameRef parseName(Parser& parser, Wanted wanted = Wanted::Anything);
void parseNamePart(Parser& parser, NameRef& name, Wanted wanted);
TemplateArguments parseTemplateArguments(Parser& parser);
TemplateArgument parseTemplateArgument(Parser& parser);
Name* parseOperatorName(Parser& parser);

// ---- Parser.cpp
void recover(Parser& parser, uint32_t start);

// ---- Statements.cpp
StmtList parseStatementsUntilBrace(Parser& parser, bool isSwitchBody);

// ---- Templates.cpp
void parseTemplate(Parser& parser, Attributes attributes);

// ---- Types.cpp
bool atModifier(const Parser& parser);
bool atTypeOperand(Parser& parser);
bool atDeclaration(Parser& parser);
void parseModifiers(Parser& parser, Declaration& declaration);
void parseSpecifiers(Parser& parser, Declaration& declaration);
DeclaredType parseTypeSpecifier(Parser& parser);
DeclaredType parseTypeOperand(Parser& parser);
// The bases and the members.
void parseStructBody(Parser& parser, StructInfo& record);
const Type* parseArraySuffixes(Parser& parser, const Type* element);

} // namespace shale::core::hlsl
