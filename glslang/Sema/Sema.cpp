// Node allocation, the leaves of expressions, and what decides whether an expression is constant.
#include "glslang/Sema/Sema.h"

#include "glslang/AST/Verify.h"
#include "glslang/Sema/Fold.h"
#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Types.h"
#include "glslang/Support/Compiler.h"
#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::core {

struct DefaultValue {
    const Expr* expr;
    const Constant* value;
};

namespace {

constexpr Flags<ExprFlag, uint8_t> InheritedFlags{ExprFlag::HasEffects, ExprFlag::NonUniform};

// A literal adopts the precision of its neighbours. Any other value without a precision is a full one.
Precision precisionAsOperand(const Expr* operand) {
    if (operand->precision != Precision::None || operand->isConstant() ||
        operand->type->scalar == Scalar::Bool)
        return operand->precision;
    return Precision::High;
}

// Built in place: copying a node whose fields have only just been stored stalls the processor.
Expr* makeLeaf(Arena& arena, ExprKind kind, Precision precision, SourceLoc loc, const Type* type) {
    return new (arena.allocate(sizeof(Expr)))
        Expr{.kind = kind, .precision = precision, .loc = loc, .type = type};
}

SHALE_NOINLINE Expr* refuseDeepExpression(Sema& sema, SourceLoc loc) {
    sema.context.diagnostics.report(loc, diag::ExpressionTooDeep, limits::ExpressionNesting);
    return sema.makeInvalid();
}

bool isIntegerOrBool(const Type* type) {
    return type->isScalarOrVector() && !isFloat(type->scalar);
}

// What OpSpecConstantOp and OpSpecConstantComposite can express in a shader.
bool canSpecialize(const Expr& node) {
    switch (node.kind) {
    case ExprKind::Member:
    case ExprKind::Swizzle: return true;
    case ExprKind::Index: return node.operand(1)->isConstant();
    case ExprKind::Construct: return true;
    case ExprKind::Conditional:
    case ExprKind::Select: return node.type->isScalarOrVector();
    case ExprKind::Binary:
        return node.op != Op::Comma && node.op != Op::Product && isIntegerOrBool(node.operand(0)->type);
    case ExprKind::Unary: {
        const Type* from = node.operand(0)->type;
        if (node.op == Op::Convert)
            return from->isScalarOrVector() && node.type->isScalarOrVector() &&
                   (isFloat(from->scalar) == isFloat(node.type->scalar) || from->scalar == Scalar::Bool);
        return node.op == Op::Splat || (familyOf(node.op) == OpFamily::Negation && isIntegerOrBool(from));
    }
    default: return false;
    }
}

template <size_t Count>
SHALE_ALWAYS_INLINE inline Expr* makeNodeOver(Sema& sema, ExprKind kind, Op op, SourceLoc loc,
                                              const Type* type, std::span<Expr* const, Count> operands) {
    if (type->isInvalid())
        return sema.makeInvalid();
    auto* node = static_cast<Expr*>(sema.context.arena.allocate(sizeof(Expr) + operands.size_bytes()));
    auto** stored = reinterpret_cast<Expr**>(node + 1);
    Flags<ExprFlag, uint8_t> flags;
    Precision precision = Precision::None;
    unsigned nesting = 0;
    bool continuesChain = kind == ExprKind::Binary;
    SHALE_UNROLL_TWICE
    for (Expr* operand : operands) {
        if (operand->isInvalid())
            return sema.makeInvalid();
        *stored++ = operand;
        const bool isLevel = std::exchange(continuesChain, false) && operand->is(ExprKind::Binary);
        nesting = std::max(nesting, operand->nesting + (isLevel ? 0U : 1U));
        flags.add(operand->flags);
        precision = std::max(precision, precisionAsOperand(operand));
    }
    // One level of source can take several nodes, for conversions and lowerings.
    if (nesting > limits::TreeNesting)
        return refuseDeepExpression(sema, loc);
    return new (node) Expr{.kind = kind,
                           .op = op,
                           .flags = flags & InheritedFlags,
                           .precision = type->scalar == Scalar::Bool ? Precision::None : precision,
                           .loc = loc,
                           .type = type,
                           .operandCount = static_cast<uint32_t>(operands.size()),
                           .nesting = static_cast<uint16_t>(nesting)};
}

} // namespace

Expr* Sema::makeNode(ExprKind kind, Op op, SourceLoc loc, const Type* type, Arguments operands) {
    return makeNodeOver(*this, kind, op, loc, type, operands);
}

Expr* Sema::makeNode(ExprKind kind, Op op, SourceLoc loc, const Type* type, Expr* operand) {
    return makeNodeOver<1>(*this, kind, op, loc, type, std::array{operand});
}

Expr* Sema::makeNode(ExprKind kind, Op op, SourceLoc loc, const Type* type, Expr* left, Expr* right) {
    return makeNodeOver<2>(*this, kind, op, loc, type, std::array{left, right});
}

bool meetsPreconditions(const Context& context, const Expr& node) {
    return node.isInvalid() || context.diagnostics.hasErrors() || isWellFormed(node);
}

Expr* Sema::simplifyConstant(Expr* node) {
    const Arguments operands = node->operands();
    if (node->isInvalid())
        return node;
    if (!std::ranges::all_of(operands, &Expr::isConstant)) {
        node->flags.set(ExprFlag::Specializable, canSpecialize(*node));
        return node;
    }
    std::array<const Constant*, 4> few{};
    const std::span<const Constant*> values = operands.size() <= few.size()
                                                  ? std::span(few).first(operands.size())
                                                  : context.arena.makeArray<const Constant*>(operands.size());
    std::ranges::transform(operands, values.begin(), [](const Expr* operand) { return operand->constant; });
    if (const Constant* value = fold(constants, *node, values)) {
        *node = Expr{
            .kind = ExprKind::Constant, .precision = node->precision, .loc = node->loc, .type = node->type};
        node->constant = value;
    } else if (node->is(ExprKind::Construct) || node->op == Op::Splat) {
        // Its type has a specializable size.
        node->flags.add(ExprFlag::Specializable);
    }
    return node;
}

const Constant* Sema::defaultValue(Expr* expr) {
    if (!expr->flags.has(ExprFlag::Specializable))
        return expr->isConstant() ? expr->constant : nullptr;
    const auto hashOf = [](const Expr* node) { return hashCombine(0, reinterpret_cast<uintptr_t>(node)); };
    const auto known = [&](const Expr* node) -> const Constant* {
        if (node->isConstant())
            return node->constant;
        const DefaultValue* entry = defaultValues_.find(
            hashOf(node), [node](const DefaultValue* other) { return other->expr == node; });
        return entry ? entry->value : nullptr;
    };
    // Constants defined by other constants form chains of any length, so this keeps its own stack.
    std::vector<Expr*> pending{expr};
    while (!pending.empty()) {
        Expr* node = pending.back();
        if (known(node)) {
            pending.pop_back();
            continue;
        }
        if (!node->flags.has(ExprFlag::Specializable))
            return nullptr;
        const bool isName = node->is(ExprKind::Variable);
        std::vector<const Constant*> values;
        for (Expr* input : isName ? Arguments(&node->variable->initializer, 1) : node->operands())
            if (!values.emplace_back(known(input)))
                pending.push_back(input);
        if (pending.back() != node)
            continue;
        const Constant* value = isName ? values[0] : fold(constants, *node, values);
        if (!value)
            return nullptr;
        defaultValues_.insert(hashOf(node), context.arena.make<DefaultValue>(node, value));
    }
    return known(expr);
}

SHALE_NOINLINE Expr* Sema::makeInvalid() {
    return context.arena.make<Expr>(Expr{.type = types.invalid()});
}

Expr* Sema::makeConstant(SourceLoc loc, const Constant* constant, Precision precision) {
    Expr* node = makeLeaf(context.arena, ExprKind::Constant, precision, loc, constant->type);
    node->constant = constant;
    return node;
}

Expr* Sema::makeInteger(SourceLoc loc, Scalar scalar, int64_t value) {
    return makeConstant(
        loc, constants.scalar(scalar, convertScalar(Scalar::Int64, scalar, static_cast<uint64_t>(value))));
}

Expr* Sema::makeBool(SourceLoc loc, bool value) {
    return makeConstant(loc, constants.scalar(Scalar::Bool, value ? 1 : 0));
}

Expr* Sema::makeFilled(SourceLoc loc, const Type* type, double value) {
    return type->isInvalid() ? makeInvalid() : makeConstant(loc, constants.filled(type, value));
}

Expr* Sema::makeZero(SourceLoc loc, const Type* type) {
    return type->isInvalid() ? makeInvalid() : makeConstant(loc, constants.zero(type));
}

Expr* Sema::makeString(SourceLoc loc, Name* text) {
    Expr* node = makeNode(ExprKind::String, Op::None, loc, types.simple(TypeKind::String), Arguments());
    node->text = text;
    return node;
}

Expr* Sema::makeFunctionRef(SourceLoc loc, Function* function) {
    Expr* node = makeNode(ExprKind::FunctionRef, Op::None, loc, types.voidType(), Arguments());
    node->function = function;
    return node;
}

Expr* Sema::makeVariable(SourceLoc loc, Variable* variable) {
    variable->flags.add(VariableFlag::Used);
    const bool isConst = variable->storage() == Storage::Const;
    if (isConst || variable->storage() == Storage::SpecConstant) {
        if (!variable->initializer || variable->initializer->isInvalid())
            return makeInvalid();
        if (isConst && variable->initializer->isConstant())
            return makeConstant(loc, variable->initializer->constant, variable->qualifiers.precision);
    }
    if (variable->type->isInvalid())
        return makeInvalid();
    Expr* node =
        makeLeaf(context.arena, ExprKind::Variable, variable->qualifiers.precision, loc, variable->type);
    node->variable = variable;
    node->flags.set(ExprFlag::NonUniform, variable->qualifiers.has(Qualifier::NonUniform));
    node->flags.set(ExprFlag::Specializable, isConst || variable->storage() == Storage::SpecConstant);
    return node;
}

const Type* Sema::checkTypeLimits(SourceLoc loc, const Type* type) {
    if (type->nesting > limits::TypeNesting)
        context.diagnostics.report(loc, diag::TypeTooDeep, limits::TypeNesting);
    else if (type->scalarCount > limits::TypeScalars)
        context.diagnostics.report(loc, diag::TypeTooLarge, type);
    else if (type->isStruct() && type->partCount() > limits::StructMembers)
        context.diagnostics.report(loc, diag::TooManyMembers, limits::StructMembers);
    else
        return type;
    return types.invalid();
}

bool canExpand(Context& context, SourceLoc loc, const Type* type) {
    if (type->scalarCount <= limits::ExpandedScalars)
        return true;
    context.diagnostics.report(loc, diag::TooLargeToFill, type, limits::ExpandedScalars);
    return false;
}

} // namespace shale::core
