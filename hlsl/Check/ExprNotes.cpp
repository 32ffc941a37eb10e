// A flag on the node says whether the table has an entry for it.
#include "hlsl/Check/ExprNotes.h"

namespace shale::core::hlsl {

ExprNote& ExprNotes::add(Expr* expr, ExprNote::Kind kind) {
    expr->flags.add(ExprFlag::Annotated);
    ExprNote& note = notes_[expr];
    note.kind = kind;
    return note;
}

Expr* ExprNotes::withType(Expr* expr, const DeclaredType& type) {
    const ExprNote* known = on(expr);
    if (!expr->isInvalid() && (known || type.enumeration || type.isCoherent || type.rayFlags != 0)) {
        ExprNote& note = add(expr, known ? known->kind : ExprNote::Kind::Plain);
        note.enumeration = type.enumeration;
        note.rayFlags = type.rayFlags;
        note.isCoherent = type.isCoherent;
    }
    return expr;
}

DeclaredType ExprNotes::typeOf(const Expr* expr) const {
    DeclaredType type{expr->type};
    const bool hasPrecision = expr->type->withoutArrays()->isPrimitive() || expr->type->is(TypeKind::Image);
    const Scalar scalar = expr->type->withoutArrays()->scalar;
    if (hasPrecision && scalar != Scalar::Bool && expr->precision != Precision::High &&
        (expr->precision != Precision::Half || isFloat(scalar)))
        type.precision = expr->precision;
    if (const ExprNote* note = on(expr)) {
        type.enumeration = note->enumeration;
        type.rayFlags = note->rayFlags;
        type.isCoherent = note->isCoherent;
    }
    return type;
}

} // namespace shale::core::hlsl
