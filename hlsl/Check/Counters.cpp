// A structured buffer's counter is a second, hidden buffer. It travels beside the first: every variable,
// member, parameter and result that holds the one has a twin for the other.
#include "hlsl/Check/Counters.h"
#include "hlsl/Check/BuiltInTypes.h"

namespace shale::core::hlsl {

Name* counterName(Checker& checker, const Name* buffer) {
    return checker.join(textOf(buffer), "@count");
}

const Type* counterTypeFor(Checker& checker, const Type* buffer) {
    return withElement(checker.types, buffer, counterType(checker));
}

Expr* counterOf(Checker& checker, Expr* buffer) {
    Sema& sema = checker.sema;
    const SourceLoc loc = buffer->loc;
    const auto ofOperand = [&](size_t index) { return counterOf(checker, buffer->operand(index)); };
    switch (buffer->kind) {
    case ExprKind::Variable:
        if (buffer->variable->counter)
            return sema.makeVariable(loc, buffer->variable->counter);
        return buffer->variable->is(VariableFlag::Alias) ? counterOf(checker, buffer->variable->initializer)
                                                         : nullptr;
    case ExprKind::Member:
        return buffer->hasEffects() ? nullptr : sema.makeMember(loc, buffer->operand(0), buffer->index + 1U);
    case ExprKind::Index: {
        Expr* counters = buffer->operand(1)->hasEffects() ? nullptr : ofOperand(0);
        return counters ? sema.makeIndex(loc, counters, buffer->operand(1)) : nullptr;
    }
    case ExprKind::Call: return sema.makeVariable(loc, buffer->function->resultCounter);
    case ExprKind::Assign: return ofOperand(0);
    case ExprKind::Binary: return buffer->op == Op::Comma ? ofOperand(1) : nullptr;
    case ExprKind::Sequence: return ofOperand(buffer->operandCount - 1);
    case ExprKind::Conditional: {
        Expr* ifTrue = buffer->hasEffects() ? nullptr : ofOperand(1);
        Expr* ifFalse = ifTrue ? ofOperand(2) : nullptr;
        return ifFalse ? sema.makeConditional(loc, buffer->operand(0), ifTrue, ifFalse) : nullptr;
    }
    case ExprKind::Construct: {
        std::vector<Expr*> counters;
        for (size_t i = 0; i < buffer->operandCount; ++i)
            if (!counters.emplace_back(ofOperand(i)))
                return nullptr;
        return sema.makeComposite(loc, counterTypeFor(checker, buffer->type), counters);
    }
    default: return nullptr;
    }
}

} // namespace shale::core::hlsl
