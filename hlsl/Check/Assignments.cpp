// What can be assigned, and how: directly, or through a proxy for bit fields, matrix swizzles and split
// values.
#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Names.h"
#include "hlsl/Check/Checker.h"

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

} // namespace

// Empty if it is writable.
std::string_view Checker::whyNotWritable(Expr* target) const {
    if (const ExprNote* note = noteOn(target); note && note->isProxy()) {
        if (note->kind == ExprNote::Kind::Split)
            return note->base ? "" : "it is a uniform; a global that can change needs 'static'";
        if (note->kind == ExprNote::Kind::MatrixSwizzle && note->cells.hasRepeats())
            return "its swizzle repeats a component";
        return whyNotWritable(note->base);
    }
    for (; target->isAccess(); target = target->operand(0))
        if (target->is(ExprKind::Swizzle) && target->swizzle.hasRepeats())
            return "its swizzle repeats a component";
    if (target->is(ExprKind::Variable) && target->variable->is(VariableFlag::Alias))
        return whyNotWritable(target->variable->initializer);
    if (target->is(ExprKind::Variable) && !target->variable->is(VariableFlag::Temporary))
        return whyVariableIsNotWritable(*target->variable);
    if (target->is(ExprKind::Sequence) && target->operandCount != 0 &&
        (target->operands().back()->op == Op::Texel ||
         (target->operandCount == 2 && target->operand(0)->is(ExprKind::Assign))))
        return whyNotWritable(target->operands().back());
    if (target->op == Op::Dereference)
        return target->type->record->qualifiers.has(Qualifier::ReadOnly) ? "the buffer is read-only" : "";
    if (target->op == Op::Texel)
        return familyOf(target->operand(0)->type) == Family::RWTexture ? "" : "the texture is read-only";
    return target->isConstant() ? "it is const" : "it is not a variable";
}

bool Checker::checkWritable(Expr* target) {
    if (target->isInvalid())
        return false;
    if (const Variable* variable = rootVariable(target))
        recordCopy(variable, target);
    const std::string_view reason = whyNotWritable(target);
    if (reason.empty())
        return true;
    report(target->loc, diag::NotAssignable, reason);
    if (const Variable* variable = rootVariable(target);
        variable && variable->name && !whyVariableIsNotWritable(*variable).empty())
        report(variable->loc, diag::DeclaredHere, variable->name);
    return false;
}

Expr* Checker::asTarget(Expr* expr) {
    if (!expr->is(ExprKind::Assign) || expr->flags.has(ExprFlag::YieldsOldValue))
        return expr;
    Expr* target = expr->operand(0);
    while (target->is(ExprKind::Sequence))
        target = target->operands().back();
    return target->hasEffects() ? expr : sema.makeSequence(expr->loc, std::array{expr, target});
}

Expr* Checker::stabilize(Expr* target, Steps& steps) {
    const ExprNote* note = noteOn(target);
    if (!note || !note->isProxy())
        return steps.place(target);
    switch (note->kind) {
    case ExprNote::Kind::BitField: return makeBitField(target->loc, steps.place(note->base), *note->field);
    case ExprNote::Kind::MatrixSwizzle:
        return makeMatrixSwizzle(target->loc, steps.place(note->base), note->cells);
    default: return readSplit(target->loc, *note->split, steps.value(note->base));
    }
}

Expr* Checker::pinPath(Expr* path, Steps& steps) {
    const SourceLoc loc = path->loc;
    if (const ExprNote* note = noteOn(path); note && note->isProxy() && note->base)
        return stabilize(path, steps);
    if (path->is(ExprKind::Variable))
        return path;
    if (path->isAccess() || path->op == Op::Dereference) {
        Expr* base = pinPath(path->operand(0), steps);
        Expr* pinned = nullptr;
        switch (path->kind) {
        case ExprKind::Member: pinned = sema.makeMember(loc, base, path->index); break;
        case ExprKind::Index: pinned = sema.makeIndex(loc, base, steps.value(path->operand(1))); break;
        case ExprKind::Swizzle: pinned = sema.makeSwizzle(loc, base, path->swizzle); break;
        default: pinned = sema.makeDereference(loc, base);
        }
        return withDeclaredType(pinned, declaredTypeOf(path));
    }
    if (path->op == Op::Texel && path->operand(0)->type->image.isStorage &&
        !path->operand(TextureOperand::Residency)) {
        TextureAccess access{Op::Texel};
        access[TextureOperand::Image] = pinPath(path->operand(0), steps);
        for (const TextureOperand name : {TextureOperand::Coordinate, TextureOperand::Sample})
            if (Expr* operand = path->operand(name))
                access[name] = steps.value(operand);
        return sema.makeTexture(loc, access, path->type);
    }
    if (path->is(ExprKind::Sequence) && path->operandCount != 0) {
        for (Expr* effect : path->operands().first(path->operandCount - 1))
            steps.add(effect);
        return pinPath(path->operands().back(), steps);
    }
    Expr* counter = hasCounter(path->type) ? counterOf(path) : nullptr;
    Expr* value = steps.value(path);
    if (counter && value->is(ExprKind::Variable))
        value->variable->counter = steps.value(counter)->variable;
    return value;
}

Expr* Checker::insertBits(SourceLoc loc, Expr* word, const Field& field, Expr* value) {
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

Expr* Checker::storeThroughProxy(SourceLoc loc, Expr* target, Expr* value) {
    Steps steps(sema, loc);
    target = stabilize(target, steps);
    value = steps.value(value);
    const ExprNote* proxy = noteOn(target);
    if (!proxy || !proxy->isProxy())
        return steps.finish(sema.makeAssign(loc, target, value));
    if (proxy->kind == ExprNote::Kind::BitField) {
        steps.add(sema.makeAssign(loc, proxy->base, insertBits(loc, proxy->base, *proxy->field, value)));
        return steps.finish(target);
    }
    if (proxy->kind == ExprNote::Kind::Split) {
        writeSplit(loc, *proxy->split, proxy->base, value, steps);
        return steps.finish(value);
    }
    for (uint32_t i = 0; i < proxy->cells.count; ++i)
        steps.add(sema.makeAssign(loc, makeCell(loc, proxy->base, proxy->cells.components[i]),
                                  sema.makePart(loc, value, i)));
    return steps.finish(value);
}

Expr* Checker::store(SourceLoc loc, Expr* target, Expr* value) {
    if (anyInvalid(target, value))
        return sema.makeInvalid();
    if (const ExprNote* note = noteOn(target); note && note->isProxy())
        return storeThroughProxy(loc, target, value);
    Expr* assign = sema.makeAssign(loc, target, value);
    Expr* targetCounter = hasCounter(target->type) ? counterOf(target) : nullptr;
    Expr* counter = targetCounter ? counterOf(value) : nullptr;
    if (!counter)
        return assign;
    return sema.makeSequence(loc, std::array{assign, sema.makeAssign(loc, targetCounter, counter), target});
}

Expr* Checker::checkAssignment(SourceLoc loc, TokenKind symbol, Expr* target, Expr* value) {
    if (anyInvalid(target, value))
        return sema.makeInvalid();
    if (target->type->isStruct()) {
        const std::string spelling =
            symbol == TokenKind::Equal ? "=" : std::string(punctuationSpelling(symbol)) + '=';
        if (Expr* call = checkOverloadedOperator(loc, spelling, std::array{target, value}))
            return call;
    }
    target = asTarget(target);
    if (symbol == TokenKind::Equal && target->is(ExprKind::Variable) && isWritable(target)) {
        value = convert(value, declaredTypeOf(target));
        recordCopy(target->variable, value);
    } else if (!checkWritable(target)) {
        return sema.makeInvalid();
    }
    if (symbol == TokenKind::Equal)
        return store(loc, target, convert(value, declaredTypeOf(target)));

    const std::optional<Operation> operation = resolveOperation(loc, symbol, target, value);
    if (!operation)
        return sema.makeInvalid();
    const ExprNote* note = noteOn(target);
    const bool keepsShape = operation->left->components() == target->type->components() &&
                            operation->right->components() <= target->type->components();
    if (keepsShape && !(note && note->isProxy()))
        return sema.makeCompoundAssign(loc, operation->op, target, convertRight(*operation, value),
                                       operation->left);
    Steps steps(sema, loc);
    target = stabilize(target, steps);
    Expr* result = checkBinary(loc, symbol, target, steps.value(value));
    return steps.finish(store(loc, target, convert(result, target->type)));
}

Expr* Checker::checkIncrement(SourceLoc loc, TokenKind symbol, Expr* target, bool isPostfix) {
    const Type* type = target->type;
    if (type->isInvalid())
        return target;
    const std::array operands{target, sema.makeInt(loc, 0)};
    if (Expr* call = checkOverloadedOperator(loc, punctuationSpelling(symbol),
                                             Arguments(operands).first(isPostfix ? 2 : 1)))
        return call;
    if (!type->isPrimitive() || type->scalar == Scalar::Bool)
        return fail(loc, diag::BadOperand, punctuationSpelling(symbol), type);
    target = asTarget(target);
    if (!checkWritable(target))
        return sema.makeInvalid();
    const Op op = symbol == TokenKind::PlusPlus ? Op::Add : Op::Subtract;
    if (const ExprNote* note = noteOn(target); !note || !note->isProxy())
        return sema.makeIncrement(loc, op, target, isPostfix);
    Steps steps(sema, loc);
    target = stabilize(target, steps);
    Expr* old = steps.value(target);
    Expr* assign = store(loc, target, sema.makeBinary(loc, op, old, sema.makeFilled(loc, type, 1)));
    if (isPostfix)
        steps.add(assign);
    return steps.finish(isPostfix ? old : assign);
}

} // namespace shale::core::hlsl
