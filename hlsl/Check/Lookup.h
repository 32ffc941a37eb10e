// Where names are declared and how they are found: locals, then enclosing structs with their bases, templates
// and namespaces, then globals.
//
// A template is parsed when it is instantiated, long after later declarations have been seen. C++ looks its
// names up where it was written, so each name in a namespace records the position of its declaration, and is
// visible only to tokens after that. In
//
//     template <class T> T magnitude(T x) { return abs(x); }
//     template <class T> T abs(T x) { return magnitude(x); }
//
// the first call therefore goes to the intrinsic. Only argument-dependent lookup sees later functions.
#pragma once

#include "glslang/Sema/Scopes.h"
#include "hlsl/Entities.h"
#include <unordered_map>

namespace shale::core::hlsl {

using LoopVariable = std::pair<Name*, Entity*>;

// The state of the function body being parsed.
struct Body {
    FunctionInfo* function = nullptr;
    uint32_t loops = 0;
    const Type* selector = nullptr;             // Of the innermost switch.
    ArenaVector<Entity*> sinceLabel;            // What has been declared since that switch's last label.
    ArenaVector<const Expr*> bypassedResources; // Their uses after a label.
    bool hasReturned = false;
    ArenaVector<ExpressionStmt*> rayQueries; // The declarations of local ones.
    Variable* returnedQuery = nullptr;
    std::vector<LoopVariable>* loopVariables = nullptr; // Collects the declarations in the header of a 'for'.
};

// The local variable whose initializer is being parsed.
struct Initialized {
    const Declaration& declaration;
    Stmt* early = nullptr; // Its declaration, if the initializer names it and so it could not wait.
};

// Where in the program the parser is. Replaying tokens swaps it whole.
struct Site {
    Scope* scope = nullptr;
    // Locals at this depth or below belong to a function that is set aside.
    uint32_t localFloor = Scopes::GlobalDepth;
    bool seesOuterLocals = false; // A local struct sees the types and constants of its function.
    Body* body = nullptr;
    Variable* block = nullptr; // The cbuffer being declared.
    Instance* instance = nullptr;
    bool isUnevaluated = false; // In 'decltype' or 'sizeof'.
    bool isRuledOut = false;    // By a constant condition.
    Initialized* initialized = nullptr;
};

enum class Wanted : uint8_t { Anything, Type, Scope, Callee };

class Lookup {
public:
    Lookup(Arena& arena, const Site& site) : locals(arena), arena_(arena), site_(site) {}

    Scopes locals;
    Scope global;
    const uint32_t* cursor = nullptr; // The parser's position in the token buffer.
    bool usesVulkanNamespace = false; // Whether 'using namespace vk' has been seen.

    Scope* newScope(Scope::Kind kind, Name* name, Scope* parent);
    // A site directly inside `scope`, from which the current locals are hidden.
    Site siteIn(Scope* scope, Instance* instance) const;
    bool isLocal() const { return locals.depth() > site_.localFloor; }
    // The scope that declarations belong to, if template parameters are left aside.
    Scope* enclosing() const;

    Entity* find(Name* name, Wanted wanted);
    // The fallback for a name that has no meaning: also what is declared later, or in a dependent base.
    Entity* findLeniently(Scope* qualifier, Name* name, Wanted wanted);
    uint32_t position() const { return *cursor; }
    bool isVisible(uint32_t declaredAt) const { return declaredAt <= position() || isLenient_; }
    // In a scope, its bases and the namespaces that it uses.
    Entity* findIn(Scope* scope, Name* name, Wanted wanted);
    // An entity with the overloads of both, if both are functions. Otherwise `first`, unless that is null.
    Entity* merge(Entity* first, Entity* second);
    // In the scope itself, or in the innermost one.
    Entity* findDirectly(const Scope* scope, const Name* name) const;
    Entity* findInnermost(Name* name) const;

    void addImport(Scope* scope, Scope* imported);
    // Each replaces any entity of that name in the same scope.
    void bind(Name* name, Entity* entity);
    void bindIn(Scope* scope, Name* name, Entity* entity);

private:
    struct Binding {
        const Scope* scope;
        const Name* name;
        Entity* entity;
    };

    Binding* findBinding(const Scope* scope, const Name* name) const;
    Entity* findOuterLocal(const Name* name, Wanted wanted) const;
    Entity* findVisible(const Scope* scope, Name* name, Wanted wanted) const;
    bool isImportedBy(Scope* imported, const Scope* scope);

    Arena& arena_;
    const Site& site_;
    InternTable<Binding*> bindings_;
    uint32_t searches_ = 0;
    bool isLenient_ = false;
    std::unordered_map<const Name*, std::vector<Scope*>> namespacesOf_; // Those that declare each name.
};

class [[nodiscard]] LocalScope {
public:
    explicit LocalScope(Lookup& lookup) : locals_(lookup.locals) { locals_.push(); }
    LocalScope(const LocalScope&) = delete;
    ~LocalScope() { locals_.pop(); }

private:
    Scopes& locals_;
};

} // namespace shale::core::hlsl
