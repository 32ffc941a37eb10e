// Everything that reachable code does, filed under the variable or function that it matters to.
#pragma once

#include "glslang/AST/Context.h"
#include "glslang/AST/Module.h"
#include "glslang/Link/LivenessDemand.h"
#include "glslang/Link/LivenessFields.h"
#include "glslang/Link/LivenessStores.h"

namespace shale::core::effects {

struct FunctionState;

// A statement, and what it stands in.
struct Site {
    Stmt* statement = nullptr;
    Site* parent = nullptr;
    FunctionState* function = nullptr;
    ArenaVector<Site*> jumps; // That leave this loop or switch.
};

// A node that has side effects or holds one that has.
struct Effect {
    Expr* node = nullptr;
    Effect* parent = nullptr;
    Site* site = nullptr;
    bool isLive = false;
};

// An effect that writes `target`. For a call, `parameter` is the way in which it does.
struct Definition {
    Effect* effect;
    Expr* target;
    Variable* parameter;
};

struct FunctionState {
    Function* function = nullptr;
    ArenaVector<Effect*> callers;
    ArenaVector<Site*> returns;
    FieldMask result = 0;
    bool hasLiveEffects = false;
    bool isCollected = false;
    bool neverReturns = false;
};

struct VariableState {
    FieldMask demand = 0;
    ArenaVector<Definition> definitions;
    FunctionState* parameterOf = nullptr;
    // The constant that it starts with and that every store gives it again, unless `varies`.
    const Constant* onlyValue = nullptr;
    bool varies = false;
};

// Whether writing a variable matters only if something reads it.
bool isOwnMemory(const Variable& variable);
// The variable that a target is part of. Null for a buffer or texel.
Variable* variableBehind(Expr* target);

class EffectGraph {
public:
    EffectGraph(const Context& context, const Module& module, const Runnable& code);

    FieldNumbering fields;
    StoreFlow flow;
    std::vector<VariableState> variables; // By id.
    std::vector<FunctionState> functions;
    // What matters whoever reads it: writes to outside memory, the output parameters that lead to such
    // writes, and statements that end the invocation.
    std::vector<Effect*> sideEffects;
    std::vector<Variable*> exposedParameters;
    std::vector<Site*> terminators;

private:
    FunctionState& reach(Function& function);
    void collectBody(FunctionState& function);
    bool callsForEver(const Expr& expr);
    bool collectChain(Stmt* first, Site* parent, FunctionState& function);
    bool collect(Stmt* statement, Site* parent, FunctionState& function);
    void collectJump(Site* site);
    void collectEffects(Expr* root, Site* site);
    void classify(Effect* effect);
    void classifyCall(Effect* effect);
    void noteValue(Expr* target, const Expr* value);
    void define(Effect* effect, Expr* target, Variable* parameter = nullptr);

    // Leaving out stores of values that nothing has set
    bool storesNothing(const Expr& node);
    bool mayBeSet(Expr* value, FieldMask mask, uint32_t& budget);
    bool mayBeSet(const Variable& variable, FieldMask mask, uint32_t& budget);
    FieldMask maskAt(const Expr* target, FieldMask whole);

    Arena arena_;
    bool discardEnds_;
    uint32_t nesting_ = 0; // Of collect.
    FunctionState initializers_;
    std::vector<FunctionState*> reached_;
};

} // namespace shale::core::effects
