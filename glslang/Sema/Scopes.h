// Lexical scopes. A name points at its innermost symbol, so lookup is one load.
#pragma once

#include "glslang/AST/Decl.h"

namespace shale::core {

class SourceIndex;
namespace hlsl {
struct Entity;
}

struct Symbol {
    enum class Kind : uint8_t {
        Variable,
        BlockMember, // Member `memberIndex` of `variable`, a block without an instance name.
        Functions,
        Type,
        BlockName,
        SplitStruct, // A uniform whose resources are variables of their own; `value` puts it together again.
        HlslEntity,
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
        Expr* value;
        hlsl::Entity* entity;
    };
};

class Scopes {
public:
    static constexpr uint32_t BuiltInDepth = 0;
    static constexpr uint32_t GlobalDepth = 1;

    // The index, if there is one, gets a row for each symbol.
    explicit Scopes(Arena& arena, SourceIndex* index = nullptr) : arena_(arena), index_(index) {}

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

private:
    Arena& arena_;
    SourceIndex* index_;
    std::vector<Symbol*> locals_;
    uint32_t depth_ = GlobalDepth;
};

} // namespace shale::core
