// What can be assigned, and how: directly, or through a proxy for bit fields, parts of matrices and split
// values.
#include "hlsl/Check/Assignments.h"

#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Names.h"
#include "hlsl/Check/Access.h"
#include "hlsl/Check/Conversions.h"
#include "hlsl/Check/Counters.h"
#include "hlsl/Check/Operators.h"
#include "hlsl/Check/Overloads.h"
#include "hlsl/Check/RayQueries.h"
#include "hlsl/Check/Splits.h"
#include "hlsl/Check/StageUses.h"

namespace shale::core::hlsl {

namespace {

std::string_view whyVariableIsNotWritable(const Variable& variable) {
    if (variable.qualifiers.has(Qualifier::Immutable))
        return "it is const";
    switch (variable.storage()) {
    case Storage::Const:
    case Storage::SpecConstant: return "it is const";
    case Storage::Input: return "it is an input";
    case Storage::Uniform:
    case Storage::Buffer:
    case Storage::PushConstant:
    case Storage::ShaderRecord: return "it is a uniform; a global that can change needs 'static'";
    default: return {};
    }
}

// Empty if it is writable.
std::string_view whyNotWritable(const Checker& checker, Expr* target) {
    if (const ExprNote* note = checker.notes.on(target); note && note->isProxy()) {
        if (note->kind == ExprNote::Kind::Split)
            return note->base ? "" : "it is a uniform; a global that can change needs 'static'";
        if (note->kind == ExprNote::Kind::MatrixSwizzle && note->cells.hasRepeats())
            return "its swizzle repeats a component";
        return whyNotWritable(checker, note->base);
    }
    for (; target->isAccess(); target = target->operand(0))
        if (target->is(ExprKind::Swizzle) && target->swizzle.hasRepeats())
            return "its swizzle repeats a component";
    if (target->is(ExprKind::Variable) && target->variable->is(VariableFlag::Alias))
        return whyNotWritable(checker, target->variable->initializer);
    if (target->is(ExprKind::Variable) && !target->variable->is(VariableFlag::Temporary))
        return whyVariableIsNotWritable(*target->variable);
    const ExprNote* note = checker.notes.on(target);
    if (target->is(ExprKind::Sequence) && target->operandCount != 0 &&
        (target->operands().back()->op == Op::Texel || (note && note->kind == ExprNote::Kind::Place)))
        return whyNotWritable(checker, target->operands().back());
    if (target->op == Op::Dereference)
        return target->type->record->qualifiers.has(Qualifier::ReadOnly) ? "the buffer is read-only" : "";
    if (target->op == Op::Texel)
        return familyOf(target->operand(0)->type) == Family::RWTexture ? "" : "the texture is read-only";
    return target->isConstant() ? "it is const" : "it is not a variable";
}

Expr* storeThroughProxy(Checker& checker, SourceLoc loc, Expr* target, Expr* value) {
    Sema& sema = checker.sema;
    Steps steps(sema, loc);
    target = pinTarget(checker, target, steps);
    value = steps.value(value);
    const ExprNote* proxy = checker.notes.on(target);
    if (!proxy || !proxy->isProxy())
        return steps.finish(sema.makeAssign(loc, target, value));
    if (proxy->kind == ExprNote::Kind::BitField) {
        steps.add(
            sema.makeAssign(loc, proxy->base, insertBits(checker, loc, proxy->base, *proxy->field, value)));
        return steps.finish(target);
    }
    if (proxy->kind == ExprNote::Kind::Split) {
        writeSplit(checker, loc, *proxy->split, proxy->base, value, steps);
        return steps.finish(value);
    }
    if (proxy->kind == ExprNote::Kind::Corner) {
        const auto cell = [&](Expr* matrix, uint32_t row, uint32_t column) {
            return sema.makePart(loc, sema.makePart(loc, matrix, row), column);
        };
        for (uint32_t row = 0; row < value->type->columns; ++row)
            for (uint32_t column = 0; column < value->type->size; ++column)
                steps.add(sema.makeAssign(loc, cell(proxy->base, row, column), cell(value, row, column)));
        return steps.finish(value);
    }
    for (uint32_t i = 0; i < proxy->cells.count; ++i)
        steps.add(sema.makeAssign(loc, makeCell(checker, loc, proxy->base, proxy->cells.components[i]),
                                  sema.makePart(loc, value, i)));
    return steps.finish(value);
}

// The same member, element, swizzle or dereference, of another base. Only an element has an `index`.
Expr* repeatAccess(Checker& checker, const Expr* access, Expr* base, Expr* index) {
    Sema& sema = checker.sema;
    Expr* repeated = nullptr;
    switch (access->kind) {
    case ExprKind::Member: repeated = sema.makeMember(access->loc, base, access->index); break;
    case ExprKind::Index: repeated = sema.makeIndex(access->loc, base, index); break;
    case ExprKind::Swizzle: repeated = sema.makeSwizzle(access->loc, base, access->swizzle); break;
    default: repeated = sema.makeDereference(access->loc, base);
    }
    return checker.notes.withType(repeated, checker.notes.typeOf(access));
}

Expr* notePlace(Checker& checker, Expr* sequence) {
    checker.notes.add(sequence, ExprNote::Kind::Place);
    return sequence;
}

// Whether it can matter which side of an assignment is evaluated first.
bool isOrderVisible(const Expr* target, const Expr* value) {
    if (value->isConstant() || (!target->hasEffects() && !value->hasEffects()) ||
        value->type->holds.has(Holds::Opaque))
        return false;
    for (; target->isAccess() || target->op == Op::Dereference; target = target->operand(0))
        if (target->is(ExprKind::Index) && !target->operand(1)->isConstant())
            return true;
    return !target->is(ExprKind::Variable);
}

// The value, evaluated now if the dialect wants it before the target.
Expr* beforeTarget(const Checker& checker, const Expr* target, Expr* value, Steps& steps) {
    return checker.dialect().assignsRightFirst && isOrderVisible(target, value) ? steps.value(value) : value;
}

} // namespace

bool checkWritable(Checker& checker, Expr* target) {
    if (target->isInvalid())
        return false;
    if (const Variable* variable = rootVariable(target))
        recordCopy(checker, variable, target);
    const std::string_view reason = whyNotWritable(checker, target);
    if (reason.empty())
        return true;
    checker.report(target->loc, diag::NotAssignable, reason);
    if (const Variable* variable = rootVariable(target);
        variable && variable->name && !whyVariableIsNotWritable(*variable).empty())
        checker.report(variable->loc, diag::DeclaredHere, variable->name);
    return false;
}

Expr* asTarget(Checker& checker, Expr* expr) {
    Sema& sema = checker.sema;
    const SourceLoc loc = expr->loc;
    if (checker.notes.isProxy(expr))
        return expr;
    if (expr->isAccess()) {
        Expr* base = asTarget(checker, expr->operand(0));
        return base == expr->operand(0)
                   ? expr
                   : repeatAccess(checker, expr, base,
                                  expr->is(ExprKind::Index) ? expr->operand(1) : nullptr);
    }
    Steps steps(sema, loc);
    if (expr->is(ExprKind::Assign) && !expr->flags.has(ExprFlag::YieldsOldValue)) {
        // The target's indices are evaluated once, since the assignment may change what they read.
        Expr* target = steps.place(expr->operand(0));
        steps.add(expr->op == Op::None ? sema.makeAssign(loc, target, expr->operand(1))
                                       : sema.makeCompoundAssign(loc, expr->op, target, expr->operand(1)));
        return notePlace(checker, steps.finish(target));
    }
    const bool endsInAssignment = expr->is(ExprKind::Sequence) && expr->operandCount > 1 &&
                                  expr->operands().back()->is(ExprKind::Assign);
    if ((expr->op != Op::Comma && !endsInAssignment) || checker.notes.isProxy(expr->operands().back()))
        return expr;
    for (Expr* effect : expr->operands().first(expr->operandCount - 1))
        steps.add(effect);
    return notePlace(checker, steps.finish(asTarget(checker, expr->operands().back())));
}

Expr* pinTarget(Checker& checker, Expr* target, Steps& steps) {
    const ExprNote* note = checker.notes.on(target);
    if (!note || !note->isProxy())
        return steps.place(target);
    switch (note->kind) {
    case ExprNote::Kind::BitField:
        return makeBitField(checker, target->loc, steps.place(note->base), *note->field);
    case ExprNote::Kind::MatrixSwizzle:
        return makeMatrixSwizzle(checker, target->loc, steps.place(note->base), note->cells);
    case ExprNote::Kind::Corner: {
        Expr* matrix = steps.place(note->base);
        return noteCorner(checker, checker.sema.makeCast(target->loc, matrix, target->type), matrix);
    }
    default: return readSplit(checker, target->loc, *note->split, steps.value(note->base));
    }
}

Expr* pinPath(Checker& checker, Expr* path, Steps& steps) {
    Sema& sema = checker.sema;
    const SourceLoc loc = path->loc;
    if (const ExprNote* note = checker.notes.on(path); note && note->isProxy() && note->base)
        return pinTarget(checker, path, steps);
    if (path->is(ExprKind::Variable))
        return path;
    if (path->isAccess() || path->op == Op::Dereference) {
        Expr* base = pinPath(checker, path->operand(0), steps);
        return repeatAccess(checker, path, base,
                            path->is(ExprKind::Index) ? steps.value(path->operand(1)) : nullptr);
    }
    if (path->op == Op::Texel && path->operand(0)->type->image.isStorage &&
        !path->operand(TextureOperand::Residency)) {
        TextureAccess access{Op::Texel};
        access[TextureOperand::Image] = pinPath(checker, path->operand(0), steps);
        for (const TextureOperand name : {TextureOperand::Coordinate, TextureOperand::Sample})
            if (Expr* operand = path->operand(name))
                access[name] = steps.value(operand);
        return sema.makeTexture(loc, access, path->type);
    }
    if (path->is(ExprKind::Sequence) && path->operandCount != 0) {
        for (Expr* effect : path->operands().first(path->operandCount - 1))
            steps.add(effect);
        return pinPath(checker, path->operands().back(), steps);
    }
    Expr* counter = hasCounter(path->type) ? counterOf(checker, path) : nullptr;
    Expr* value = steps.value(path);
    if (counter && value->is(ExprKind::Variable))
        value->variable->counter = steps.value(counter)->variable;
    return value;
}

Expr* insertBits(Checker& checker, SourceLoc loc, Expr* word, const Field& field, Expr* value) {
    Sema& sema = checker.sema;
    const Scalar scalar = word->type->scalar;
    const uint64_t mask = ~uint64_t{0} >> (64 - field.bitWidth) << field.bitOffset;
    const auto masked = [&](Expr* bits, uint64_t kept) {
        return sema.makeBinary(loc, Op::BitAnd, bits,
                               sema.makeInteger(loc, scalar, static_cast<int64_t>(kept)));
    };
    Expr* shifted = sema.makeBinary(loc, Op::ShiftLeft, sema.makeConvert(loc, value, scalar),
                                    sema.makeUint(loc, field.bitOffset));
    return sema.makeBinary(loc, Op::BitOr, masked(word, ~mask), masked(shifted, mask));
}

Expr* storeTo(Checker& checker, SourceLoc loc, Expr* target, Expr* value) {
    Sema& sema = checker.sema;
    if (anyInvalid(target, value))
        return sema.makeInvalid();
    if (checker.notes.isProxy(target))
        return storeThroughProxy(checker, loc, target, value);
    if (Expr* built = buildQueryIn(checker, target, value))
        return built;
    if (!hasCounter(target->type))
        return sema.makeAssign(loc, target, value);
    Steps steps(sema, loc);
    if (target->hasEffects() || value->hasEffects())
        target = pinPath(checker, target, steps);
    Expr* assign = sema.makeAssign(loc, target, value);
    Expr* targetCounter = counterOf(checker, target);
    Expr* counter = targetCounter ? counterOf(checker, value) : nullptr;
    if (!counter)
        return steps.finish(assign);
    steps.add(assign);
    steps.add(sema.makeAssign(loc, targetCounter, counter));
    return steps.finish(target);
}

Expr* checkAssignment(Checker& checker, SourceLoc loc, TokenKind symbol, Expr* target, Expr* value) {
    Sema& sema = checker.sema;
    if (anyInvalid(target, value))
        return sema.makeInvalid();
    if (target->type->isStruct()) {
        const std::string spelling =
            symbol == TokenKind::Equal ? "=" : std::string(punctuationSpelling(symbol)) + '=';
        if (Expr* call = checkOverloadedOperator(checker, loc, spelling, std::array{target, value}))
            return call;
    }
    target = asTarget(checker, target);
    if (symbol == TokenKind::Equal && target->is(ExprKind::Variable) && isWritable(checker, target)) {
        value = convert(checker, value, checker.notes.typeOf(target));
        recordCopy(checker, target->variable, value);
    } else if (!checkWritable(checker, target)) {
        return sema.makeInvalid();
    }
    Steps steps(sema, loc);
    if (symbol == TokenKind::Equal) {
        value = beforeTarget(checker, target, convert(checker, value, checker.notes.typeOf(target)), steps);
        return steps.finish(storeTo(checker, loc, target, value));
    }

    const std::optional<Operation> operation = resolveOperation(checker, loc, symbol, target, value);
    if (!operation)
        return sema.makeInvalid();
    const bool keepsShape = operation->left->components() == target->type->components() &&
                            operation->right->components() <= target->type->components();
    if (keepsShape && !checker.notes.isProxy(target)) {
        value = beforeTarget(checker, target, convertRight(checker, *operation, value), steps);
        return steps.finish(sema.makeCompoundAssign(loc, operation->op, target, value, operation->left));
    }
    value = beforeTarget(checker, target, value, steps);
    target = pinTarget(checker, target, steps);
    Expr* result = checkBinary(checker, loc, symbol, target, steps.value(value));
    return steps.finish(storeTo(checker, loc, target, convert(checker, result, target->type)));
}

Expr* checkIncrement(Checker& checker, SourceLoc loc, TokenKind symbol, Expr* target, bool isPostfix) {
    Sema& sema = checker.sema;
    const Type* type = target->type;
    if (type->isInvalid())
        return target;
    const std::array operands{target, sema.makeInt(loc, 0)};
    if (Expr* call = checkOverloadedOperator(checker, loc, punctuationSpelling(symbol),
                                             Arguments(operands).first(isPostfix ? 2 : 1)))
        return call;
    if (!type->isPrimitive() || type->scalar == Scalar::Bool)
        return checker.fail(loc, diag::BadOperand, punctuationSpelling(symbol), type);
    target = asTarget(checker, target);
    if (!checkWritable(checker, target))
        return sema.makeInvalid();
    const Op op = symbol == TokenKind::PlusPlus ? Op::Add : Op::Subtract;
    if (!checker.notes.isProxy(target))
        return sema.makeIncrement(loc, op, target, isPostfix);
    Steps steps(sema, loc);
    target = pinTarget(checker, target, steps);
    Expr* old = steps.value(target);
    Expr* assign =
        storeTo(checker, loc, target, sema.makeBinary(loc, op, old, sema.makeFilled(loc, type, 1)));
    if (isPostfix)
        steps.add(assign);
    return steps.finish(isPostfix ? old : assign);
}

bool isWritable(const Checker& checker, Expr* target) {
    return whyNotWritable(checker, target).empty();
}

} // namespace shale::core::hlsl
