// Temporaries for lowerings.
#include "glslang/Sema/Sema.h"

namespace shale::core {

Variable* Steps::newTemporary(const Type* type, Precision precision) {
    Variable* variable = sema_.context.newVariable(nullptr, type, loc_, {.precision = precision});
    variable->flags.add(VariableFlag::Temporary);
    return variable;
}

Expr* Steps::value(Expr* expr) {
    if (expr->isInvalid() || expr->isConstantOrSpecializable() || expr->is(ExprKind::String) ||
        expr->is(ExprKind::FunctionRef))
        return expr;
    Variable* variable = newTemporary(expr->type, expr->precision);
    variable->qualifiers.flags.set(Qualifier::NonUniform, expr->flags.has(ExprFlag::NonUniform));
    add(sema_.makeDeclare(loc_, variable, expr));
    return sema_.makeVariable(loc_, variable);
}

Expr* Steps::place(Expr* target) {
    if (target->isInvalid() || target->is(ExprKind::Variable))
        return target;
    Variable* alias = newTemporary(target->type, target->precision);
    alias->flags.add(VariableFlag::Alias);
    add(sema_.makeDeclare(loc_, alias, target));
    return sema_.makeVariable(loc_, alias);
}

Expr* Steps::temporary(const Type* type) {
    Variable* variable = newTemporary(type, Precision::None);
    add(sema_.makeDeclare(loc_, variable, nullptr));
    return sema_.makeVariable(loc_, variable);
}

Expr* Steps::standIn(const Type* type, Expr* initial) {
    Expr* variable = temporary(type);
    if (initial)
        add(sema_.makeAssign(loc_, variable, initial));
    return variable;
}

Expr* Steps::finish(Expr* result) {
    if (result && !copiesOut_.empty()) {
        if (result->type->isVoid())
            add(std::exchange(result, nullptr));
        else
            result = value(result);
    }
    for (Expr* store : copiesOut_)
        add(store);
    if (result)
        add(result);
    else if (steps_.empty() || !steps_.back()->type->isVoid())
        add(sema_.makeSequence(loc_, {}));
    return sema_.makeSequence(loc_, Arguments(steps_.data(), steps_.size()));
}

} // namespace shale::core
