// Lexical scopes. A name points at its innermost symbol, so lookup is one load.
#pragma once

#include "glslang/AST/Decl.h"

namespace shale::core {

struct Symbol {
    enum class Kind : uint8_t {
        Variable,
        BlockMember, // Member `memberIndex` of `variable`, a block without an instance name.
        Functions,
        Type,
        FrontEnd, // Something only one language has, such as a namespace or template.
    };

    Kind kind = Kind::Variable;
    uint16_t memberIndex = 0;
    uint32_t depth = 0;
    SourceLoc loc;
    Name* name = nullptr;
    Symbol* shadowed = nullptr;
    union {
        Variable* variable = nullptr;
        ArenaVector<Function*>* functions;
        const Type* type;
        void* frontEnd;
    };
};

class Scopes {
public:
    static constexpr uint32_t BuiltInDepth = 0;
    static constexpr uint32_t GlobalDepth = 1;

    explicit Scopes(Arena& arena) : arena_(arena) {}

    void push() { ++depth_; }
    void pop();
    uint32_t depth() const { return depth_; }
    bool isGlobal() const { return depth_ == GlobalDepth; }

    // The symbol of that name in the innermost scope itself, or null.
    Symbol* findInCurrent(const Name* name) const {
        return name->symbol && name->symbol->depth == depth_ ? name->symbol : nullptr;
    }
    // The caller fills in what the symbol stands for.
    Symbol* declare(Name* name, Symbol::Kind kind, SourceLoc loc);
    // The same in the global or built-in scope, from any depth. Inner symbols keep hiding it.
    Symbol* declareOuter(uint32_t depth, Name* name, Symbol::Kind kind, SourceLoc loc);

    // Hides every local, so that a deferred body can be parsed from the middle of another, and shows them
    // again.
    struct Suspended {
        std::vector<Symbol*> locals;
        uint32_t depth;
    };
    Suspended suspendLocals();
    void resumeLocals(Suspended suspended);

private:
    Arena& arena_;
    std::vector<Symbol*> locals_;
    uint32_t depth_ = GlobalDepth;
};

// Finds the overload with given parameter types in constant time, however many share its name.
class OverloadIndex {
public:
    explicit OverloadIndex(Arena& arena) : arena_(arena) {}

    // `group` identifies one set of overloads, such as their Symbol.
    void add(const void* group, Function* function);
    Function* find(const void* group, std::span<const Type* const> parameters) const;
    Function* find(const void* group, std::span<Expr* const> arguments) const;

private:
    struct Entry {
        const void* group;
        Function* function;
    };
    template <class Range, class TypeOf>
    Function* findBy(const void* group, const Range& range, TypeOf typeOf) const;

    Arena& arena_;
    InternTable<const Entry*> table_;
};

// The candidate that `misspelt` most likely meant, among the names that `isCandidate` accepts; or null.
const Name* closestName(const NameTable& names, const Name* misspelt, bool (*isCandidate)(const Name*));

} // namespace shale::core
