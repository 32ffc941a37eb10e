// Statements. A local variable's declaration is an expression statement that holds a Declare node.
#pragma once

#include "glslang/AST/Expr.h"

namespace shale::core {

// clang-format off
enum class StmtKind : uint8_t {
    Block, Expression, If, Loop, Switch, Case, Return,
    // Plain Stmt objects.
    Break, Continue,
    Discard,   // Ends the invocation or demotes it, as the target and options say.
    Terminate, Demote, IgnoreIntersection, TerminateRay,
};
// clang-format on

// Whether it is one of the plain Stmt objects.
constexpr bool isJump(StmtKind kind) {
    return Flags<StmtKind>{StmtKind::Break,       StmtKind::Continue, StmtKind::Discard,
                           StmtKind::Terminate,   StmtKind::Demote,   StmtKind::IgnoreIntersection,
                           StmtKind::TerminateRay}
        .has(kind);
}

struct Stmt {
    StmtKind kind = StmtKind::Block;
    bool isForeign = false; // It is among Module::foreignUses.
    SourceLoc loc;
    Stmt* next = nullptr; // In its block.

    template <class T>
    T& as() {
        assert(kind == T::Kind);
        return static_cast<T&>(*this);
    }
    template <class T>
    const T& as() const {
        assert(kind == T::Kind);
        return static_cast<const T&>(*this);
    }
};

// Builds a chain of statements. Trivially copyable, so it fits on a parser stack.
struct StmtList {
    Stmt* first = nullptr;
    Stmt* last = nullptr;

    // Null, the empty statement, is skipped.
    void append(Stmt* statement) { append(StmtList{statement, statement}); }
    void append(StmtList other) {
        if (!other.first)
            return;
        (last ? last->next : first) = other.first;
        last = other.last;
    }
};

// Hints on a branch, switch, loop or function, from either language's attributes.
// clang-format off
enum class Hint : uint8_t {
    Flatten, DontFlatten, Unroll, DontUnroll, DependencyInfinite,
    // These have an argument.
    DependencyLength, MinIterations, MaxIterations, IterationMultiple, PeelCount, PartialCount, WaitQueues,
};
// clang-format on

struct ControlHints {
    static constexpr unsigned FirstWithArgument = static_cast<unsigned>(Hint::DependencyLength);

    Flags<Hint> flags;
    uint32_t arguments[7] = {};
};

// An attribute as written in either language: [[scope::name(arguments)]] or [name(arguments)].
struct Attribute {
    Name* scope = nullptr;
    Name* name = nullptr;
    SourceLoc loc;
    std::span<Expr* const> arguments;
};

struct BlockStmt : Stmt {
    static constexpr StmtKind Kind = StmtKind::Block;
    Stmt* first = nullptr;
    SourceLoc end;
    bool opensScope = true; // False for a mere grouping, such as the declarators of one declaration.
};

struct ExpressionStmt : Stmt {
    static constexpr StmtKind Kind = StmtKind::Expression;
    Expr* expr = nullptr;
};

struct IfStmt : Stmt {
    static constexpr StmtKind Kind = StmtKind::If;
    Expr* condition = nullptr;
    Stmt* ifTrue = nullptr; // Either branch may be null.
    Stmt* ifFalse = nullptr;
    const ControlHints* hints = nullptr;
};

// A 'for' loop's initializer goes before it, in a block that holds both.
struct LoopStmt : Stmt {
    static constexpr StmtKind Kind = StmtKind::Loop;
    Expr* condition = nullptr; // Any of the three may be null.
    Expr* step = nullptr;
    Stmt* body = nullptr;
    bool testsFirst = true;
    const ControlHints* hints = nullptr;
};

struct SwitchStmt : Stmt {
    static constexpr StmtKind Kind = StmtKind::Switch;
    Expr* selector = nullptr;
    Stmt* first = nullptr; // Case labels stand directly in this chain.
    const ControlHints* hints = nullptr;
};

struct CaseStmt : Stmt {
    static constexpr StmtKind Kind = StmtKind::Case;
    const Constant* value = nullptr; // Null for 'default'.
};

struct ReturnStmt : Stmt {
    static constexpr StmtKind Kind = StmtKind::Return;
    Expr* value = nullptr;
};

} // namespace shale::core
