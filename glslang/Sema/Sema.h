// Makes the nodes of the tree, for both languages. A front end's check* functions apply its rules and report;
// the make* functions here assert that those rules hold, fold what is constant, and record what is used and
// written. Given an invalid operand they return an invalid node. They report only the limits of
// Support/Limits.h.
#pragma once

#include "glslang/AST/Context.h"
#include "glslang/AST/Instruction.h"
#include "glslang/AST/Module.h"

#include <optional>

namespace shale::core {

using Arguments = std::span<Expr* const>;

struct TextureAccess {
    Op op = Op::Sample;
    std::array<Expr*, TextureOperandCount> operands{};

    Expr*& operator[](TextureOperand name) { return operands[static_cast<size_t>(name)]; }
};

template <class... Exprs>
bool anyInvalid(const Exprs*... exprs) {
    return (exprs->isInvalid() || ...);
}
inline bool anyInvalid(Arguments exprs) {
    for (const Expr* expr : exprs)
        if (expr->isInvalid())
            return true;
    return false;
}

class Sema;

double exactValueOf(const Expr& literal);
// Keeps a literal's exact value through a unary operator. Null for any other operand.
Expr* tryLiteralUnary(Sema& sema, SourceLoc loc, Op op, const Expr* operand);
// Reports a value that is too large to be taken apart.
bool canExpand(Context& context, SourceLoc loc, const Type* type);
// After an error a front end may go on with whatever it has.
bool meetsPreconditions(const Context& context, const Expr& node);

class Sema {
public:
    explicit Sema(Context& context) : context(context), types(context.types), constants(context.constants) {}

    Context& context;
    TypeTable& types;
    ConstantTable& constants;
    bool clampsToUnsigned = false; // Folding takes a negative float to 0, instead of through the signed type.

    // ---- Leaves
    Expr* makeInvalid();
    Expr* makeConstant(SourceLoc loc, const Constant* constant, Precision precision = Precision::None);
    Expr* makeInteger(SourceLoc loc, Scalar scalar, int64_t value);
    Expr* makeInt(SourceLoc loc, int64_t value) { return makeInteger(loc, Scalar::Int, value); }
    Expr* makeUint(SourceLoc loc, int64_t value) { return makeInteger(loc, Scalar::Uint, value); }

    Expr* makeBool(SourceLoc loc, bool value);
    // A primitive with `value` in every component.
    Expr* makeFilled(SourceLoc loc, const Type* type, double value);
    Expr* makeZero(SourceLoc loc, const Type* type);
    Expr* makeString(SourceLoc loc, Name* text);
    Expr* makeFunctionRef(SourceLoc loc, Function* function);
    // A Const variable with a constant initializer yields that constant.
    Expr* makeVariable(SourceLoc loc, Variable* variable);

    // ---- Numbers without a suffix, which keep their exact value until they are converted
    Expr* makeFloatLiteral(SourceLoc loc, float value, double exact);
    Expr* makeIntegerLiteral(SourceLoc loc, int64_t value);
    // Arithmetic or a comparison in 64 bits. Null unless both are literals and the operator takes them.
    Expr* tryLiteralBinary(SourceLoc loc, Op op, const Expr* left, const Expr* right);

    // ---- Parts of a value. Each can be assigned if its base can.
    Expr* makeMember(SourceLoc loc, Expr* base, uint32_t index);
    // A constant index is in range. It raises `usedLength` of an unsized variable or member.
    Expr* makeIndex(SourceLoc loc, Expr* base, Expr* index);
    // A member, element, column or component.
    Expr* makePart(SourceLoc loc, Expr* base, uint32_t index);
    // One component gives a scalar. The base may be a scalar.
    Expr* makeSwizzle(SourceLoc loc, Expr* base, Swizzle swizzle);
    // `count` components from `first` on.
    Expr* makeSlice(SourceLoc loc, Expr* base, uint32_t first, uint32_t count);
    Expr* makeDereference(SourceLoc loc, Expr* referenceOrBuffer);

    // ---- Operators; see Op for what each takes
    // Negate, LogicalNot, BitNot or NonUniform.
    Expr* makeUnary(SourceLoc loc, Op op, Expr* operand);
    Expr* makeBinary(SourceLoc loc, Op op, Expr* left, Expr* right);
    // The number of elements, columns or components, as `scalar`: constant, specializable or found at run
    // time.
    Expr* makeLength(SourceLoc loc, Expr* operand, Scalar scalar = Scalar::Int);
    Expr* makeConditional(SourceLoc loc, Expr* condition, Expr* ifTrue, Expr* ifFalse);
    Expr* makeSelect(SourceLoc loc, Expr* condition, Expr* ifTrue, Expr* ifFalse);
    Expr* makeSequence(SourceLoc loc, Arguments steps);
    // The same value, which the operations that use it take to have another precision.
    Expr* makeWithPrecision(Expr* value, Precision precision);
    // The comma operator, whose result is never constant. A long chain stays flat.
    Expr* makeComma(SourceLoc loc, Expr* left, Expr* right);

    // ---- Assignment. The front end has checked that the target can be assigned.
    Expr* makeAssign(SourceLoc loc, Expr* target, Expr* value);
    // target = cast(cast(target, operandType) op value), with the target evaluated once.
    // `operandType` defaults to the target's type.
    Expr* makeCompoundAssign(SourceLoc loc, Op op, Expr* target, Expr* value,
                             const Type* operandType = nullptr);
    // `op` is Add or Subtract.
    Expr* makeIncrement(SourceLoc loc, Op op, Expr* target, bool yieldsOldValue);
    // Records that memory is written in a way that Sema cannot see.
    void markWritten(Expr* target);

    // ---- Conversion and construction
    // The same shape, of another scalar type.
    Expr* makeConvert(SourceLoc loc, Expr* operand, Scalar to) {
        return operand->type->scalar == to ? operand : convertToOther(loc, operand, to);
    }
    // Between primitives: converts, and splats a single component, drops trailing components, columns and
    // rows, or rearranges an equal number of components. Between aggregates with as many parts: casts each
    // part. Also among references, uint64 and uvec2, and between cooperative types.
    Expr* makeCast(SourceLoc loc, Expr* operand, const Type* to) {
        return operand->type == to ? operand : castToOther(loc, operand, to);
    }
    Expr* makeBitcast(SourceLoc loc, Expr* operand, const Type* to);
    // From parts of exactly the right types: components, columns, elements or members.
    Expr* makeComposite(SourceLoc loc, const Type* type, Arguments parts);
    // Fills any type of primitives, in order, with the converted scalars of the arguments, which may be
    // aggregates too. There are enough scalars; those left over are dropped.
    Expr* makeFromScalars(SourceLoc loc, const Type* type, Arguments arguments);
    // A short vector from a constant of its own scalar type for each component, or one for all. Null for any
    // other.
    Expr* tryConstantVector(SourceLoc loc, const Type* type, Arguments arguments);
    // GLSL's matrix from a scalar (on the diagonal) or from another matrix (padded with the identity).
    Expr* makeMatrixOnIdentity(SourceLoc loc, const Type* type, Expr* operand);

    // ---- Calls
    // Inputs have their parameters' types. An output of another type is cast, in both directions as needed.
    Expr* makeCall(SourceLoc loc, Function* function, Arguments arguments);
    // `instruction` outlives the compile. A component-wise instruction also takes matrices.
    Expr* makeInstruction(SourceLoc loc, const Instruction* instruction, const Type* result,
                          Arguments arguments);
    // `result` is what the source expects; a texel is cut down or converted to it, also into a struct.
    Expr* makeTexture(SourceLoc loc, const TextureAccess& access, const Type* result);

    // ---- Declarations and statements. A null statement is an empty one.
    // Declares a local. For an Alias, the initializer is the memory that it stands for.
    Expr* makeDeclare(SourceLoc loc, Variable* variable, Expr* initializer);
    Stmt* makeExpressionStmt(Expr* expr);
    BlockStmt* makeBlock(SourceLoc loc, StmtList statements, SourceLoc end = {}, bool opensScope = true);
    IfStmt* makeIf(SourceLoc loc, Expr* condition, Stmt* ifTrue, Stmt* ifFalse);
    LoopStmt* makeLoop(SourceLoc loc, Expr* condition, Expr* step, Stmt* body, bool testsFirst);
    // Reports duplicate labels, and too many.
    SwitchStmt* makeSwitch(SourceLoc loc, Expr* selector, StmtList statements);
    Stmt* makeCase(SourceLoc loc, const Constant* value);
    Stmt* makeReturn(SourceLoc loc, Expr* value);
    // Break, Continue, Discard and the other kinds without operands.
    Stmt* makeJump(SourceLoc loc, StmtKind kind);
    // Adds a hint to a branch, switch or loop. False if it does not apply to that kind of statement.
    bool addHint(Stmt* statement, Hint hint, uint32_t argument = 0);

    // ---- Queries
    // The value of a constant expression with specialization constants at their defaults; null if it has
    // none.
    const Constant* defaultValue(Expr* expr);
    // Reports a type that nests too deeply or is too large, and returns the invalid type for it.
    const Type* checkTypeLimits(SourceLoc loc, const Type* type);

private:
    Expr* makeNode(ExprKind kind, Op op, SourceLoc loc, const Type* type, Arguments operands);
    // Most nodes have one operand or two, and these need no loop.
    Expr* makeNode(ExprKind kind, Op op, SourceLoc loc, const Type* type, Expr* operand);
    Expr* makeNode(ExprKind kind, Op op, SourceLoc loc, const Type* type, Expr* left, Expr* right);
    // Turns a finished node into a constant, or marks it specializable, if its operands allow.
    Expr* simplify(Expr* node) {
        assert(meetsPreconditions(context, *node));
        for (const Expr* operand : node->operands())
            if (!operand->isConstantOrSpecializable())
                return node;
        return simplifyConstant(node);
    }
    Expr* simplifyConstant(Expr* node);
    Expr* convertToOther(SourceLoc loc, Expr* operand, Scalar to);
    Expr* castToOther(SourceLoc loc, Expr* operand, const Type* to);
    Expr* castPrimitive(SourceLoc loc, Expr* operand, const Type* to);
    Expr* makeSplat(SourceLoc loc, Expr* scalar, const Type* type);

    InternTable<const struct DefaultValue*> defaultValues_;
};

// Builds one expression out of several steps, for lowerings that use a value twice or need a temporary.
class Steps {
public:
    Steps(Sema& sema, SourceLoc loc) : sema_(sema), loc_(loc) {}

    SourceLoc loc() const { return loc_; }
    // Evaluates `expr` now. The result can be used any number of times.
    Expr* value(Expr* expr);
    // Works out now which memory `target` designates. The result can be read and assigned any number of
    // times.
    Expr* place(Expr* target);
    // A new variable, not yet assigned.
    Expr* temporary(const Type* type);
    void add(Expr* effect) { steps_.push(sema_.context.arena, effect); }
    // Copy-in: a new variable to pass for an output that a callee cannot write directly. `initial` may be
    // null.
    Expr* standIn(const Type* type, Expr* initial);
    // Copy-out: a store that waits until the result, which is the call, has been evaluated.
    void addCopyOut(Expr* store) { copiesOut_.push(sema_.context.arena, store); }
    // The steps, then `result`. Without a result the expression is void.
    Expr* finish(Expr* result = nullptr);

private:
    Variable* newTemporary(const Type* type, Precision precision);

    Sema& sema_;
    SourceLoc loc_;
    ArenaVector<Expr*> steps_;
    ArenaVector<Expr*> copiesOut_;
};

} // namespace shale::core
