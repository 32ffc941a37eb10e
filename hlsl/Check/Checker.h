// HLSL's rules. Each check* or declare* function takes what the parser has read, reports what is wrong with
// it, and has Sema make the nodes. An invalid operand gives an invalid result in silence.
#pragma once

#include "glslang/Builtins/Availability.h"
#include "glslang/Preprocessor/Token.h"
#include "glslang/Sema/Scopes.h"
#include "glslang/Sema/Sema.h"
#include "glslang/Support/ScopedValue.h"
#include "hlsl/Check/CandidateIndex.h"
#include "hlsl/Check/Lookup.h"
#include "hlsl/Check/TypeRules.h"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <unordered_set>

namespace shale::core::hlsl {

// The parser, as the Checker calls back into it.
class Replayer {
public:
    // Null if the template's arguments cannot be deduced from the call's, or do not fit its declaration.
    virtual FunctionInfo* instantiateFunction(Template& pattern, TemplateArguments given, Arguments arguments,
                                              SourceLoc loc) = 0;
    virtual Expr* replayDefaultArgument(const FunctionInfo& function, const Parameter& parameter) = 0;
    // Whether a limit on instances has been met, which will be reported.
    virtual bool hasGivenUp() const = 0;

protected:
    ~Replayer() = default;
};

// What the front end remembers about a few expressions. The node itself is what reading yields.
struct ExprNote {
    enum class Kind : uint8_t {
        Plain,
        Rows,          // A flattened array of resources as an array of type `rows`, from element `base` on.
        BitField,      // Bits of `base`.
        MatrixSwizzle, // `cells` of `base`, as row * 4 + column.
        Split,         // `split`, at vertex `base` if there is one.
        Vertices,      // The array of a mesh shader's outputs, whose elements are `split`.
    };

    Kind kind = Kind::Plain;
    bool isCoherent = false;
    uint16_t rayFlags = 0;
    Scope* enumeration = nullptr;
    Expr* base = nullptr;
    union {
        const Type* rows = nullptr;
        const Field* field;
        Swizzle cells;
        const Split* split;
    };

    // Whether writing goes to other places than the node designates.
    bool isProxy() const { return kind >= Kind::BitField; }
};

// A geometry shader's Append or RestartStrip for one type of stream. The entry point supplies the body.
struct StreamFunction {
    const Type* stream;
    bool appends;
    Function* function;
};

// A call of EvaluateAttribute* or, without an instruction, of GetAttributeAtVertex.
struct AttributeRead {
    Expr* attribute;
    const Instruction* instruction;
    Function* function;
};

class Checker {
public:
    Checker(Context& context, const Options& options);

    Context& context;
    const Options& options;
    Arena& arena;
    TypeTable& types;
    Sema sema;
    Module& module;
    Environment environment;
    Place place;
    Lookup lookup;
    Replayer* replayer = nullptr;
    // Functions of templates that have been called and whose bodies have not been parsed.
    std::vector<FunctionInfo*> wantedBodies;
    std::vector<StreamFunction> streamFunctions;
    std::vector<ExecutionMode> inlineModes; // From vk::ext_execution_mode.
    std::vector<AttributeRead> attributeReads;
    // For tracing a pixel shader's attributes: each value that a variable is given whole. Any other write
    // counts as a copy of the variable itself.
    std::vector<std::pair<const Variable*, const Expr*>> copies;
    // The functions through which an expression discards, or ends a ray's shader.
    std::vector<std::pair<StmtKind, Function*>> jumpFunctions;

    // ---- Checker.cpp: reporting, and the ends of the unit
    template <Category Level, class... Args>
    void report(SourceLoc loc, const DiagnosticKind<Level, Args...>& kind,
                std::type_identity_t<Args>... args) {
        context.diagnostics.report(loc, kind, args...);
        if (Level == Category::Error && place.instance)
            noteInstantiations();
    }
    template <class... Args>
    Expr* fail(SourceLoc loc, const Error<Args...>& kind, std::type_identity_t<Args>... args) {
        report(loc, kind, args...);
        return sema.makeInvalid();
    }
    Name* intern(std::string_view text) { return context.names.intern(text); }
    Name* join(std::string_view first, std::string_view second);
    const Dialect& dialect() const { return options.hlsl.dialect; }
    bool isHlsl2021() const { return options.hlsl.languageVersion >= 2021; }
    DeclaredType declaredTypeOf(const Expr* expr) const;
    const ExprNote* noteOn(const Expr* expr) const;
    // The first of the rows that is available, or null.
    template <class Row>
    const Row* available(std::span<const Row> rows) const {
        for (const Row& row : rows)
            if (environment.holds(row.availability))
                return &row;
        return nullptr;
    }
    // Notes a use of something that only some stages have, if `use.name` is such a thing.
    void checkStage(const ForeignUse& use);
    void finishUnit();

    // ---- Names.cpp
    Entity* declare(Name* name, Entity::Kind kind, SourceLoc loc);
    void declareAlias(Name* name, SourceLoc loc, const DeclaredType& type);
    Scope* declareNamespace(Name* name, SourceLoc loc);
    void declareUsing(const NameRef& name);
    void declareUsingNamespace(const NameRef& name);
    // Makes the built-in names of `qualifier`, which may be null, the available ones.
    void selectBuiltIns(const Scope* qualifier);
    // The scope that 'name::' opens; reports and returns null if there is none.
    Scope* checkQualifier(const NameRef& name);
    void reportUnknown(const NameRef& name, std::string_view what);
    Expr* checkName(const NameRef& name);
    Expr* checkThis(SourceLoc loc);
    Expr* readEntity(SourceLoc loc, const Entity& entity);

    // ---- Literals.cpp
    Expr* checkNumber(const Token& token);
    Expr* checkCharacter(const Token& token);
    std::optional<int64_t> checkIntegerConstant(Expr* expr, std::string_view what);
    void checkStaticAssert(Expr* condition, Name* message);

    // ---- BuiltInTypes.cpp
    // Each gives null if `name` is no built-in type of its kind.
    DeclaredType findNumericType(Name* name);
    const ObjectType* findObjectTypeRow(Name* name);
    DeclaredType checkObjectType(const ObjectType& row, const NameRef& name, MatrixOrder order);
    const Type* checkArray(const Type* element, Expr* size, SourceLoc loc);
    const Type* builtInStruct(Family family, Name* name, TemplateArguments arguments = {});
    const Type* pointerTo(const DeclaredType& target, uint32_t alignment);
    const Type* counterType();
    // A writable buffer of those scalars, as another view of any buffer.
    const Type* integerBuffer(Scalar scalar, SourceLoc loc);
    Packing packingFor(Storage storage) const;
    // The template arguments that `type` would be written with.
    std::vector<TemplateArgument> argumentsOf(const DeclaredType& type);

    // ---- Structs.cpp
    StructInfo* newStruct(Name* name, SourceLoc loc);
    const Type* typeStandingFor(Template& pattern);
    StructInfo* declareStruct(Name* name, SourceLoc loc, bool isDefinition);
    void addBase(StructInfo& record, const DeclaredType& base, SourceLoc loc);
    void finishStruct(StructInfo& record);
    bool checkObjectHasSize(const Declaration& declaration);
    DeclaredType declareEnum(Name* name, SourceLoc loc, const DeclaredType& underlying);
    // Returns the enumerator's value.
    int64_t declareEnumerator(const DeclaredType& type, bool isScoped, const Token& name, Expr* value,
                              int64_t implied);

    // ---- Variables.cpp
    Stmt* declareVariable(Declaration& declaration, const Initializer* initializer);
    void leakLoopVariables(std::span<const LoopVariable> variables);
    Variable* addGlobal(Name* name, const Type* type, SourceLoc loc, const Qualifiers& qualifiers);
    Variable* addPrivate(std::string_view name, const Type* type, SourceLoc loc);
    // The one input variable of that built-in.
    Variable* builtInInput(spv::BuiltIn builtIn, const Type* type, SourceLoc loc, Name* name = nullptr);

    // ---- Resources.cpp
    Variable* beginBuffer(const Declaration& declaration, bool isTextureBuffer);
    void finishBuffer(Variable* block);
    Entity declareUniform(const Declaration& declaration);
    // The counter of a structured buffer or of an array of them; null if it cannot be traced.
    Expr* counterOf(Expr* buffer);
    // One variable for each type that rays carry or shaders are called with.
    Variable* rayVariable(Storage storage, const Type* type, SourceLoc loc);

    // ---- Attributes.cpp
    // Null, after a warning, for an unknown attribute.
    const AttributeRow* lookUpAttribute(Name* scope, Name* name, SourceLoc loc);
    void addAttribute(Attributes& attributes, KnownAttribute attribute);
    std::optional<uint16_t> checkAttributeValue(const KnownAttribute& attribute);
    void applyHints(Stmt* statement, const Attributes& attributes);
    void requireCapability(spv::Capability capability);
    // Adds the capabilities and extensions that inline SPIR-V asks for.
    void applyRequirements(const Attributes& attributes);
    const Decoration* decorationsOf(const Attributes& attributes);
    // What a declaration's modifiers and attributes say, apart from storage and bindings.
    Qualifiers qualifiersOf(const Declaration& declaration);

    // ---- Functions.cpp
    FunctionInfo* declareFunction(const Declaration& declaration, std::span<Parameter> parameters,
                                  bool isDefinition);
    FunctionInfo* declareSpecialization(const Declaration& declaration, std::span<Parameter> parameters,
                                        TemplateArguments arguments);
    OverloadSet* declareOverloadSet(Name* name, SourceLoc loc);
    // A void function of the compiler's own, with an empty body to fill.
    Function* addGeneratedFunction(std::string_view name, std::span<const Type* const> parameters,
                                   SourceLoc loc);
    void beginBody(FunctionInfo& function);
    void finishBody(FunctionInfo& function, BlockStmt* body);
    Stmt* checkReturn(SourceLoc loc, const Initializer* value);
    Stmt* checkJump(SourceLoc loc, StmtKind kind);
    Expr* checkSelector(Expr* selector);
    Stmt* checkCase(SourceLoc loc, Expr* value);
    std::span<FunctionInfo* const> definitions() const { return definitions_; }

    // ---- Calls.cpp
    Expr* checkCall(const NameRef& callee, Arguments arguments);
    Expr* checkMethodCall(Expr* object, const NameRef& method, Arguments arguments);
    Expr* checkObjectCall(SourceLoc loc, Expr* object, Arguments arguments);
    bool isMethodTemplate(Expr* object, Name* name);
    // Null if the operands have no such operator.
    Expr* checkOverloadedOperator(SourceLoc loc, std::string_view symbol, Arguments operands);
    Expr* makeCall(SourceLoc loc, FunctionInfo& function, Expr* object, Arguments arguments);
    // Checks an argument for an output. If the callee cannot write it directly, gives a stand-in, which is
    // filled in `before` and copied out when `call` finishes.
    Expr* prepareOutput(Expr* argument, const Type* type, bool isRead, Steps& before, Steps& call);
    // If `target` lies in an 'out' or 'inout' parameter, makes that the caller's memory instead of a copy.
    static void bindToCallersMemory(Expr* target);
    Name* conversionOperatorName(const Type* to);
    std::string spellArguments(Arguments arguments) const;

    // ---- Conversions.cpp
    // The type that `operand` counts as beside `other`: a literal may take the other's.
    const Type* typeBeside(const Expr* operand, const Expr* other);
    // Implicitly, with a warning when components are lost.
    Expr* convert(Expr* expr, const Type* to);
    Expr* convert(Expr* expr, const DeclaredType& to);
    Expr* checkCondition(Expr* expr);
    Expr* checkCast(SourceLoc loc, const DeclaredType& to, Expr* operand);
    Expr* checkConstruction(SourceLoc loc, const DeclaredType& type, Arguments arguments);
    // The part of a struct value that is its base `base`.
    Expr* upcast(Expr* object, const StructInfo& base);

    // ---- Initializers.cpp
    // An unsized array or 'auto' takes its type from the initializer.
    Expr* checkInitializer(DeclaredType& type, const Initializer& initializer);
    bool checkExpandable(SourceLoc loc, const Type* type);
    Expr* makeFromLeaves(SourceLoc loc, const Type* type, Arguments values);

    // ---- Operators.cpp
    Expr* checkUnary(SourceLoc loc, TokenKind symbol, Expr* operand);
    Expr* checkBinary(SourceLoc loc, TokenKind symbol, Expr* left, Expr* right);
    Expr* checkConditional(SourceLoc loc, Expr* condition, Expr* ifTrue, Expr* ifFalse, bool isLazy);
    Expr* checkSizeof(SourceLoc loc, const Type* type);

    // ---- Assignments.cpp
    bool checkWritable(Expr* target);
    bool isWritable(Expr* target) const { return whyNotWritable(target).empty(); }
    // `symbol` is the binary operator of a compound assignment, or Equal.
    Expr* checkAssignment(SourceLoc loc, TokenKind symbol, Expr* target, Expr* value);
    Expr* checkIncrement(SourceLoc loc, TokenKind symbol, Expr* target, bool isPostfix);
    // Assigns a value of the right type to any target, proxies and counters included.
    Expr* store(SourceLoc loc, Expr* target, Expr* value);
    Expr* insertBits(SourceLoc loc, Expr* word, const Field& field, Expr* value);
    // An assignment or a prefix increment stands for its target.
    Expr* asTarget(Expr* expr);
    // Steps::place, for proxies too.
    Expr* stabilize(Expr* target, Steps& steps);
    // The same chain of members, elements and texels, with its indices evaluated now.
    Expr* pinPath(Expr* path, Steps& steps);

    // ---- Access.cpp
    Expr* checkMember(Expr* base, const NameRef& name);
    Expr* checkSubscript(SourceLoc loc, Expr* base, Expr* index);
    // 'texture.mips[slice][position]' and 'texture.sample[slice][position]'.
    bool isTextureSlice(const Expr* base, const Name* member) const;
    Expr* checkTexel(SourceLoc loc, Expr* texture, Expr* position, Expr* slice);
    // Sema::makePart, for proxies too.
    Expr* makePart(SourceLoc loc, Expr* base, uint32_t index);
    Expr* makeField(SourceLoc loc, Expr* object, const Field& field);
    Expr* makeBufferData(SourceLoc loc, Expr* buffer);
    // A block that stands for a struct becomes that struct once it is used whole.
    Expr* asValue(Expr* expr);

    // ---- Splits.cpp
    Expr* readSplit(SourceLoc loc, const Split& split, Expr* vertex);
    // `value` and `vertex` are free of effects.
    void writeSplit(SourceLoc loc, const Split& split, Expr* vertex, Expr* value, Steps& steps);

private:
    struct Candidate;
    struct BuiltInType {
        Family family;
        TemplateArguments arguments;
        uint8_t variant;
        const Type* type;
    };
    struct HeapVariable {
        const Type* element;
        bool isCoherent;
        Variable* variable;
    };
    struct Operation {
        Op op;
        const Type* left;
        const Type* right;
    };

    // The helpers of each file, in the order above.
    void noteInstantiations();
    ExprNote& addNote(Expr* expr, ExprNote::Kind kind);
    Expr* withDeclaredType(Expr* expr, const DeclaredType& type);

    void recordCopy(const Variable* variable, const Expr* source);

    Expr* checkBuiltInName(const NameRef& name);
    Expr* checkImplicitField(const NameRef& name);

    const Type* makeObjectType(const ObjectType& row, const NameRef& name, MatrixOrder order);
    const Type* checkNumericTemplate(Family family, const NameRef& name);
    const Type* checkImage(const ObjectType& row, const NameRef& name);
    const Type* checkBuffer(const ObjectType& row, const NameRef& name, MatrixOrder order);
    void finishPointersTo(const StructInfo& target);
    const Type* checkSpirvType(const ObjectType& row, const NameRef& name);
    bool checkArgumentKinds(const NameRef& name, std::string_view kinds);
    uint32_t checkCountArgument(const NameRef& name, size_t index, int64_t least, int64_t most);
    const Type*& builtInTypeSlot(Family family, TemplateArguments arguments, uint8_t variant = 0);
    const Type* newBlock(Family family, TemplateArguments arguments, const Declaration& member,
                         QualifierSet access);

    Qualifiers memberQualifiers(const Declaration& declaration);
    void addField(StructInfo& record, const Declaration& declaration, Field::Kind kind);
    void addBitField(StructInfo& record, const Declaration& declaration, uint32_t width);
    void declareField(StructInfo& record, Declaration declaration);

    bool isInBuffer(const Declaration& declaration) const;
    Expr* checkVariableType(Declaration& declaration, const Initializer* initializer);
    Stmt* declareLocal(const Declaration& declaration, Expr* value);
    Stmt* declareStatic(const Declaration& declaration, Expr* value);
    void declareConstant(const Declaration& declaration, Expr* value);
    void declareSpecConstant(const Declaration& declaration, Expr* value, const KnownAttribute& id);
    bool declareExplicitStorage(const Declaration& declaration);
    void defineStaticMember(Declaration& declaration, const Initializer* initializer);
    Stmt* initializeStatic(Variable* variable, Expr* value);
    void bindVariable(const Declaration& declaration, Variable* variable);

    Name* counterName(const Name* buffer);
    const Type* counterTypeFor(const Type* buffer);
    Qualifiers resourceQualifiers(const Declaration& declaration, Storage storage, char letter);
    Qualifiers blockQualifiers(const Declaration& declaration, bool isTextureBuffer);
    StructInfo& newBlockStruct(Name* name, SourceLoc loc, const Qualifiers& qualifiers);
    void checkOffsets(Struct& block);
    Variable* globalBlock(const Declaration& declaration);
    void addBlockMember(Split& leaf, const Declaration& declaration, Name* name);
    Variable* declareBlockVariable(const Declaration& declaration);
    Variable* declareResource(const Declaration& declaration, Name* name, const Type* type, int32_t& slot);
    void splitUniform(Split& split, const Declaration& whole, const Declaration& part, Name* name,
                      int32_t& slot);
    Expr* readHeap(Expr* entry, const DeclaredType& resource);
    void bindHeaps();

    bool dropUnfitArguments(KnownAttribute& attribute, size_t required);
    bool checkAttributeArgument(const KnownAttribute& attribute, char kind, const Expr* argument);

    void checkParameters(std::span<Parameter> parameters);
    FunctionInfo* newFunction(const Declaration& declaration, std::span<Parameter> parameters);
    void returnIndices(FunctionInfo& function);
    void makeParameters(FunctionInfo& function);
    static uint32_t hashSignature(const OverloadSet& set, std::span<const DeclaredType> parameters);
    FunctionInfo* findSignature(const OverloadSet& set, std::span<const DeclaredType> parameters) const;
    FunctionInfo* redeclare(FunctionInfo& known, FunctionInfo& again);

    bool rank(Candidate& candidate, Arguments arguments) const;
    std::vector<Candidate> rankOverloads(const NameRef& callee, const OverloadSet& set, Arguments arguments);
    void explainCandidate(const FunctionInfo& function, Arguments arguments);
    void reportNoOverload(const NameRef& callee, const OverloadSet& set, Arguments arguments);
    Entity* withNamespacesOf(Arguments arguments, Name* name, Entity* visible);
    Expr* checkOverloadedCall(const NameRef& callee, const OverloadSet& set, Expr* object,
                              Arguments arguments);
    Expr* checkConversionOperator(Expr* object, const Type* to);
    Expr* makeAddressable(Expr* value, Steps& before, Steps& call);
    Expr* passArgument(const Parameter& parameter, Expr* argument, Steps& before, Steps& call);

    Expr* makeConversion(Expr* expr, const Type* to);
    Expr* makeCast(SourceLoc loc, const Type* to, Expr* operand);

    Expr* makeSplatted(SourceLoc loc, const Type* type, Expr* value);
    Expr* fillPartially(const Type* type, const Initializer& initializer);

    // Reports operands that the operator does not take.
    std::optional<Operation> resolveOperation(SourceLoc loc, TokenKind symbol, const Expr* left,
                                              const Expr* right);
    Expr* convertRight(const Operation& operation, Expr* right);
    Expr* selectAggregate(SourceLoc loc, Expr* condition, Expr* ifTrue, Expr* ifFalse, bool isLazy);

    std::string_view whyNotWritable(Expr* target) const;
    Expr* storeThroughProxy(SourceLoc loc, Expr* target, Expr* value);

    Expr* reportNoSuchMember(const Type* type, const NameRef& name);
    Expr* checkSwizzle(Expr* base, const NameRef& name);
    Expr* makeCell(SourceLoc loc, Expr* matrix, uint8_t cell);
    Expr* makeMatrixSwizzle(SourceLoc loc, Expr* matrix, Swizzle cells);
    Expr* makeBitField(SourceLoc loc, Expr* word, const Field& field);
    Expr* checkRow(SourceLoc loc, Expr* array, const ExprNote& note, Expr* index);
    Expr* checkIndexValue(Expr* index, const Type* base);

    static bool canSplitFurther(const Split& leaf);
    Split& partOfLeaf(const Split& leaf, uint32_t index);
    Split& swizzleOfLeaf(const Split& leaf, Swizzle swizzle);
    Expr* flipY(SourceLoc loc, Expr* position);

    std::unordered_map<const Expr*, ExprNote> notes_;
    InternTable<BuiltInType*> builtInTypes_;
    InternTable<FunctionInfo*> signatures_;
    CandidateIndex overloadIndex_;
    std::vector<FunctionInfo*> definitions_;
    std::vector<Variable*> sharedVariables_; // Built-in inputs and ray payloads.
    std::vector<HeapVariable> heaps_;
    std::vector<ForeignUse> restrictedUses_;
    std::unordered_set<int32_t> specIds_;
    Variable* globalBlock_ = nullptr;
    bool usesVulkanNamespace_ = false;
};

} // namespace shale::core::hlsl
