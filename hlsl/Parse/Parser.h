// HLSL's syntax, by recursive descent. The parser hands each construct to the Checker, and parses stretches
// of tokens again when the Checker needs a template's instance or a default argument.
#pragma once

#include "glslang/Support/Limits.h"
#include "glslang/Support/ScopedValue.h"
#include "hlsl/Check/Checker.h"
#include "hlsl/Parse/TokenStream.h"

#include <optional>

namespace shale::core::hlsl {

class Parser final : private Replayer {
public:
    Parser(TokenStream& tokens, Checker& checker);

    void parseUnit();

private:
    // Structs, namespaces, array dimensions and template arguments, within each other.
    static constexpr uint32_t DeclarationNesting = limits::HlslDeclarationNesting;

    // Thrown once a syntax error is reported, and caught at the enclosing statement or declaration.
    struct SyntaxError {};

    // Counts one level of recursion against its limit.
    class [[nodiscard]] Nested {
    public:
        Nested(Parser& parser, uint32_t& depth, uint32_t limit, std::string_view what);
        Nested(const Nested&) = delete;
        ~Nested() { --depth_; }

    private:
        uint32_t& depth_;
    };

    // Reads from another position, in another place, and comes back.
    class [[nodiscard]] Replay {
    public:
        Replay(Parser& parser, uint32_t position, const Place& place);
        Replay(const Replay&) = delete;
        ~Replay();

    private:
        Parser& parser_;
        uint32_t position_;
        ScopedValue<Place> place_;
        ScopedValue<bool> inTemplateArguments_;
    };

    // ---- Parser.cpp: tokens and recovery
    bool at(TokenKind kind) const { return tokens_.peek().is(kind); }
    bool at(Word word) const { return wordOf(tokens_.peek()) == word; }
    bool accept(TokenKind kind);
    bool accept(Word word);
    SourceLoc expect(TokenKind kind);
    const Token& expectName();
    SourceLoc here() const { return tokens_.peek().loc; }
    static bool isReserved(const Token& token);
    Word wordOf(const Token& token) const;
    [[noreturn]] void failExpecting(std::string_view what);
    void skipBrackets();
    void recover(uint32_t start);
    void parseDeclarationsUntil(TokenKind end);
    void parseBracedDeclarations();

    // ---- Names.cpp
    struct PeekedName {
        uint32_t begin;
        uint32_t end;
        NameRef name;
    };
    bool atName() const;
    const PeekedName& peekName();
    NameRef parseName(Wanted wanted = Wanted::Anything);
    void parseNamePart(NameRef& name, Wanted wanted);
    TemplateArguments parseTemplateArguments();
    TemplateArgument parseTemplateArgument();
    Name* parseOperatorName();

    // ---- Types.cpp
    bool atModifier() const;
    bool atTypeKeyword() const;
    bool atTypeOperand();
    bool atDeclaration();
    void parseModifiers(Declaration& declaration);
    void parseSpecifiers(Declaration& declaration);
    DeclaredType parseTypeSpecifier();
    DeclaredType parseDecltype();
    DeclaredType parseSignedness();
    DeclaredType parseTypeOperand();
    const Type* parseArraySuffixes(const Type* element);
    DeclaredType parseStruct();
    void parseStructBody(StructInfo& record);
    DeclaredType parseEnum();

    // ---- Annotations.cpp
    void parseAttributes(Attributes& attributes);
    void parseAttribute(Attributes& attributes);
    void parseLayout(Attributes& attributes);
    void parseAnnotations(Declaration& declaration);
    bool atBitWidth();
    void parseRegister(Declaration& declaration);
    void parsePackOffset(Declaration& declaration);

    // ---- Declarations.cpp
    void parseDeclaration(StmtList& statements, Attributes attributes = {});
    void parseDeclarators(const Declaration& specifiers, StmtList& statements);
    void parseDeclaratorName(Declaration& declaration);
    bool atDeclaratorQualifier() const;
    bool atOperatorSymbol(uint32_t ahead) const;
    Stmt* parseVariable(Declaration& declaration);
    Initializer parseInitializer();
    void parseTypedef();
    void parseUsing();
    void parseNamespace();
    void parseBuffer(Declaration declaration);
    void parseStaticAssert();
    void skipEffectDeclaration();

    // ---- Functions.cpp
    void parseFunction(Declaration& declaration, TemplateArguments specializedFor);
    void parseLocalPrototype(Declaration& declaration);
    void parseConversionOperator(Declaration declaration);
    std::span<Parameter> parseParameters();
    Parameter parseParameter();
    void parseBody(FunctionInfo& function);
    void replayBody(FunctionInfo& function);
    Expr* replayDefaultArgument(const FunctionInfo& function, const Parameter& parameter) override;

    // ---- Templates.cpp
    struct TemplateHead {
        uint32_t qualifier = 0; // The position of the 'A' in 'A::B::name'.
        bool isSpecialization = false;
    };
    void parseTemplate(Attributes attributes);
    std::span<TemplateParameter> parseTemplateParameters();
    TemplateHead skimTemplateHead(Template& pattern);
    void skipRestOfDeclaration(Template& pattern);
    void declareTemplate(Template& pattern, const TemplateHead& head);
    static void redeclareTemplate(Template& known, Template& again);

    // ---- Instances.cpp
    void bindParameter(Scope* scope, const TemplateParameter& parameter, const TemplateArgument& argument);
    Scope* bindArguments(const Template& pattern, std::span<TemplateArgument> arguments, Scope* parent);
    Instance* findInstance(const Template& pattern, TemplateArguments arguments) const;
    Instance* beginInstance(Template& pattern, TemplateArguments arguments, SourceLoc loc);
    void replayDeclaration(const Template& pattern, Scope* scope, Instance* instance);
    Scope* matchSpecialization(const Template& specialization, TemplateArguments actual);
    Entity* instantiate(Template& pattern, TemplateArguments given, SourceLoc loc);
    FunctionInfo* instantiateFunction(Template& pattern, TemplateArguments given, Arguments arguments,
                                      SourceLoc loc) override;
    bool hasGivenUp() const override { return exceededInstance_ != nullptr; }
    void defineOutOfLineMembers(Instance& instance);
    void findDefinition(FunctionInfo& declared);
    void parseWantedBodies();

    // ---- Statements.cpp
    Stmt* parseStatement();
    Stmt* parseBareStatement(const Attributes& attributes);
    Stmt* parseScopedStatement();
    Stmt* parseSimpleStatement(const Attributes& attributes);
    StmtList parseStatementsUntilBrace(bool isSwitchBody);
    BlockStmt* parseBlock();
    StmtList parseBlockInSwitch();
    Expr* parseCondition(StmtList& declarations);
    Stmt* parseIf(const Attributes& attributes);
    Stmt* parseFor(const Attributes& attributes);
    Stmt* parseWhile(const Attributes& attributes);
    Stmt* parseDo(const Attributes& attributes);
    Stmt* parseLoopBody();
    Stmt* parseSwitch(const Attributes& attributes);
    Stmt* parseCaseLabel();
    Stmt* parseReturn();
    Stmt* parseJump(StmtKind kind);

    // ---- Expressions.cpp
    Expr* parseExpression();
    Expr* parseAssignment();
    Expr* parseConditional();
    Expr* parseBinary(int leastPrecedence);
    Expr* parseUnary();
    bool atCast();
    Expr* parseCast(SourceLoc loc);
    Expr* parseSizeof();
    Expr* parsePostfix(Expr* expr);
    Expr* parseMemberAccess(Expr* base);
    Expr* parseSubscript();
    Expr* parsePrimary();
    Expr* parseString();
    Expr* parseNamedExpression();
    Expr* parseConstruction(SourceLoc loc, const DeclaredType& type);
    Arguments parseArguments();

    TokenStream& tokens_;
    Checker& checker_;
    Sema& sema_;
    Arena& arena_;

    std::optional<PeekedName> peeked_;
    // Here '>' closes a list instead of comparing.
    bool inTemplateArguments_ = false;
    uint32_t expressionDepth_ = 0;
    uint32_t operandDepth_ = 0;
    uint32_t statementDepth_ = 0;
    uint32_t declarationDepth_ = 0;
    uint32_t instantiationDepth_ = 0;
    uint32_t nestedDefaults_ = 0;
    bool inDefaultArgument_ = false;
    uint32_t lastSyntaxError_ = UINT32_MAX;

    // Member functions see the whole struct, so their bodies wait here for its end.
    std::vector<FunctionInfo*>* memberBodies_ = nullptr;
    // The scope of a declaration after 'template <>'.
    const Scope* specializing_ = nullptr;
    InternTable<Instance*> instances_;
    std::vector<Instance*> structInstances_;
    bool isDefiningMembers_ = false; // Those that stand outside their struct template.
    uint32_t instanceCount_ = 0;
    // The first that went over a limit.
    const Instance* exceededInstance_ = nullptr;
};

} // namespace shale::core::hlsl
