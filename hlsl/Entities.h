// What HLSL's names stand for, and what the front end knows about structs, functions and templates beyond
// the shared tree.
#pragma once

#include "glslang/AST/Decl.h"
#include "hlsl/Records.h"
#include <vector>

namespace shale::core::hlsl {

struct Entity;
struct FunctionInfo;
struct Instance;
struct Scope;
struct StructInfo;
struct Template;

// Positions in the token buffer.
struct TokenRange {
    uint32_t begin = 0;
    uint32_t end = 0;

    bool empty() const { return begin == end; }
};

// A type as written: the shared type, and what HLSL's types say that the shared ones leave to declarations.
struct DeclaredType {
    const Type* type = nullptr;
    // An enum is its underlying integer type, told apart by this.
    Scope* enumeration = nullptr;
    Precision precision = Precision::None;
    MatrixOrder order = MatrixOrder::Inherit;
    // ConstantBuffer<T>, TextureBuffer<T> and the patches are T, or an array of T, with a wrapper.
    Family wrapper = Family::None;
    bool isConst = false;
    bool isAuto = false;
    bool isVolatile = false; // Only templates can tell.
    bool isCoherent = false; // 'globallycoherent'.
    uint16_t rayFlags = 0;   // Of a RayQuery.
    // A texture's template arguments as written, for reflection.
    bool omitsTexel = false;
    uint8_t samples = 0;

    bool isSameAs(const DeclaredType& other) const {
        return type == other.type && enumeration == other.enumeration && precision == other.precision &&
               rayFlags == other.rayFlags;
    }
};

struct TemplateArgument {
    DeclaredType type;               // Its `type` is null while the argument is unknown.
    const Constant* value = nullptr; // Null for a type.

    bool isSameAs(const TemplateArgument& other) const {
        if (value || other.value)
            return value == other.value;
        return type.isSameAs(other.type) && type.isConst == other.type.isConst &&
               type.isVolatile == other.type.isVolatile && type.isCoherent == other.type.isCoherent &&
               type.wrapper == other.type.wrapper;
    }
};
using TemplateArguments = std::span<const TemplateArgument>;

struct KnownAttribute : Attribute {
    const AttributeRow* row = nullptr;

    int32_t integer(size_t index) const {
        return static_cast<int32_t>(arguments[index]->constant->asInteger());
    }
    Name* string(size_t index) const { return arguments[index]->text; }
};
using Attributes = ArenaVector<KnownAttribute>;

// The last attribute of that kind, or null.
const KnownAttribute* findAttribute(const Attributes& attributes, AttributeKind kind);

struct Register {
    char letter = 0;
    int32_t number = Unset;
    int32_t space = Unset;
};

// One declared name with everything written around it.
struct Declaration {
    Name* name = nullptr;
    SourceLoc loc;
    Flags<Modifier> modifiers;
    DeclaredType type;
    Attributes attributes;
    Scope* qualifier = nullptr; // In 'float S::f()'.
    Name* semantic = nullptr;
    Register reg;
    int32_t packOffset = Unset;
    Expr* bitWidth = nullptr;

    bool has(Modifier modifier) const { return modifiers.has(modifier); }
    bool isOutput() const { return modifiers.hasAny({Modifier::Out, Modifier::InOut}); }
    bool isInput() const { return !has(Modifier::Out) || has(Modifier::In); }
};

// An expression, or a list in braces.
struct Initializer {
    SourceLoc loc;
    Expr* expr = nullptr;
    std::span<const Initializer> items;
};

// A value that lives in several variables: a stage's inputs or outputs, or a uniform that holds resources.
struct Split {
    const Type* type = nullptr;
    std::span<Split> parts;
    bool isUnused = false; // Of the outputs of a mesh shader that is not being compiled.
    // Of a leaf.
    Variable* variable = nullptr;
    Variable* origin = nullptr;   // A built-in that is subtracted: the draw's first vertex or instance.
    int32_t member = Unset;       // When the variable is a block.
    int32_t firstElement = Unset; // When the leaf's scalars are elements of a built-in array.
    uint8_t padding = 0;          // Unused elements after those, which are written as zero.
    bool flipsY = false;          // A position under '--invert-y'.
    bool invertsW = false;        // A pixel's position under '--hlsl-dx-position-w'.
    bool derivesZ = false;        // Barycentrics, whose third is what the other two leave.
    bool isDeclaredFlat = false;  // The leaf itself has 'nointerpolation'.
    bool isPerVertex = false;     // The variable has an outer array of vertices or primitives.
};

struct Import {
    Scope* scope;
    uint32_t declaredAt;
};

// A namespace, a struct or enum, a template's parameters, or a function's using-directives. Locals are in
// Sema's Scopes.
struct Scope {
    enum class Kind : uint8_t { Global, Namespace, Struct, Enum, Template, Directives };

    Kind kind = Kind::Global;
    Name* name = nullptr;
    Scope* parent = nullptr;
    StructInfo* record = nullptr;
    ArenaVector<Import> imports;   // Base structs, and namespaces named by 'using'.
    ArenaVector<Import> importers; // The same edges, backwards.
    uint32_t lastSearch = 0;       // Imports may form cycles.
    // Its base depends on template parameters, so a name without a qualifier is not looked for there.
    bool hasDependentBase = false;
};

struct OverloadSet {
    ArenaVector<FunctionInfo*> functions;
    ArenaVector<Template*> templates;
    ArenaVector<Template*> definitions; // Of templates, written with a qualifier. Calls do not see them.
    bool isOfStruct = false;
    mutable uint32_t indexedFunctions = 0; // How many the OverloadTable has filed by kinship.

    void add(Arena& arena, const OverloadSet& other);
};

struct Entity {
    // clang-format off
    enum class Kind : uint8_t {
        Variable, BlockMember, Split, Field,
        Vertices, // The array of a mesh shader's outputs, whose elements are `split`.
        Constant, Type, Namespace, Functions, Template,
    };
    // clang-format on

    Kind kind = Kind::Variable;
    bool isLeaked = false;      // A loop's variable, seen after its loop.
    bool isBypassed = false;    // A 'case' label stands between its declaration and here.
    bool isSpecialized = false; // A static member that is defined apart from any template.
    uint32_t index = 0;         // Of a block member or a field.
    uint32_t declaredAt = 0;    // A position in the token buffer.
    SourceLoc loc;
    DeclaredType type; // The type, or the value's.
    union {
        Variable* variable = nullptr;
        const Split* split;
        StructInfo* owner;
        Expr* constant;
        Scope* scope;
        OverloadSet* overloads;
    };
    // A Template, or the one that this is an instance of.
    Template* pattern = nullptr;
    // A type of the same name in the same scope.
    Entity* hiddenType = nullptr;

    bool is(Kind other) const { return kind == other; }
};

// A name as written, with its qualifier and template arguments.
struct NameRef {
    Name* name = nullptr;
    SourceLoc loc;
    bool hasArguments = false;
    Scope* qualifier = nullptr;
    Entity* entity = nullptr; // Null for a built-in or unknown name.
    DeclaredType type;        // If it names a type. The invalid type stands for any name already reported.
    TemplateArguments arguments;

    bool isType() const { return type.type != nullptr; }
};

// A data member as the source sees it. Several bit fields may share one member of the shared Struct.
struct Field {
    enum class Kind : uint8_t { Plain, Base, BitField, Counter };

    Kind kind = Kind::Plain;
    uint8_t bitOffset = 0;
    uint8_t bitWidth = 0;
    uint32_t member = 0;
    Declaration declaration;

    // Whether an initializer list has an item for it.
    bool hasValue() const { return kind != Kind::Counter && (kind != Kind::BitField || declaration.name); }
};

struct StructInfo {
    Struct* record = nullptr;
    Scope* scope = nullptr;
    ArenaVector<Field> fields;
    bool isBegun = false; // Its definition has been reached.
    bool isComplete = false;
    bool isInterface = false;
    bool isWordClosed = false; // By 'uint : 0', so that the next bit field starts a new word.
    // Its scalars are not simply those of its members, because of bit fields or counters at some depth.
    bool isIrregular = false;
    bool hasExplicitLayout = false; // At any depth.
    uint64_t leafCount = 0;
    uint64_t packedSize = 0;
    uint32_t packedAlignment = 1;
    uint64_t partsInAll = 0;
    // Of a block that stands for a struct, as in ConstantBuffer<T>.
    const Type* viewOf = nullptr;
    // Of a struct that stands for a template as another's argument.
    Template* pattern = nullptr;
    // Of an instance. It gets its members only when they are needed.
    Instance* instance = nullptr;
    // Of a struct that implements a built-in type.
    Family family = Family::None;
    // The template arguments of a built-in type or of an instance.
    TemplateArguments arguments;
};

inline StructInfo& infoOf(const Type* structType) {
    return *structType->record->hlslInfo;
}

struct Parameter {
    Declaration declaration;
    Variable* variable = nullptr;
    TokenRange fallback; // The default argument.
    // A mesh shader's outputs are no parameters in the module: the body writes the stage's variables.
    const Split* outputs = nullptr;

    const DeclaredType& type() const { return declaration.type; }
};

std::vector<DeclaredType> signatureOf(std::span<const Parameter> parameters);

struct FunctionInfo {
    Declaration declaration; // Its type is the result's.
    std::span<Parameter> parameters;
    Function* function = nullptr;
    Scope* scope = nullptr;
    StructInfo* owner = nullptr;
    Variable* self = nullptr; // 'this'.
    // The instantiation that the function is or belongs to; its body is parsed only if it is called.
    Instance* instance = nullptr;
    TemplateArguments arguments;
    TokenRange body;
    uint32_t declaredAt = 0; // A position in the token buffer. 0 for a member, which its whole struct sees.
    Variable* resultQuery = nullptr; // The hidden parameter through which a RayQuery is returned.
    ArenaVector<FunctionInfo*> callees;
    // What its own body does.
    Flags<QuadUse, uint8_t> quadUses;
    bool usesOrderedViews = false;

    bool isDefined = false;
    bool isCalled = false;
    bool isSpecialized = false; // A member of an instance that has a definition of its own.
};

bool haveSameParameters(const FunctionInfo& left, const FunctionInfo& right);

struct TemplateParameter {
    Name* name = nullptr;
    SourceLoc loc;
    bool isTemplate = false;
    TokenRange valueType; // Empty for a type parameter.
    TokenRange fallback;
};

// A declaration kept as tokens, to be parsed once for each list of arguments.
struct Template {
    enum class Kind : uint8_t { Function, Struct, Alias, Variable };

    Kind kind = Kind::Variable;
    bool isStatic = false;
    bool hasBody = false;
    Name* name = nullptr;
    SourceLoc loc;
    uint32_t declaredAt = 0;     // As for a function.
    Scope* scope = nullptr;      // That it is a member of.
    Scope* writtenIn = nullptr;  // The same, unless its name has a qualifier.
    OverloadSet* home = nullptr; // Of a function: the set that it was declared in.
    std::span<TemplateParameter> parameters;
    TokenRange tokens;
    // What arguments are deduced from: a function's parameters, a specialization's arguments, or those in the
    // qualifier of a member that is defined outside its struct template.
    TokenRange pattern;
    uint32_t afterName = 0; // Where a struct's bases or body start, or an alias's '='.
    ArenaVector<Template*> specializations;
    ArenaVector<Template*> outOfLineMembers;
    const Type* asArgument = nullptr; // An undefined struct that stands for it in lists of arguments.
    Attributes attributes;            // Those written before the word 'template'.
};

struct Instance {
    enum class State : uint8_t {
        Named,
        InProgress,
        Done,
        Unfit, // It failed in a trial, whose errors were taken back.
    };

    Template* pattern = nullptr;
    TemplateArguments arguments;
    Instance* parent = nullptr; // The one that first asked for this.
    SourceLoc loc;
    uint32_t depth = 0;
    State state = State::Named;
    int32_t specificity = 0; // Of the specialization that it comes from, if any.
    Entity* entity = nullptr;
    FunctionInfo* function = nullptr;
};

} // namespace shale::core::hlsl
