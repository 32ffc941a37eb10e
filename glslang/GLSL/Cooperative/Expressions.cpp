// Operators on, and constructors of, cooperative types.
#include "glslang/GLSL/Cooperative/Cooperative.h"

#include "glslang/GLSL/Expressions/Expressions.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

// The number of components of a vector of either kind.
Expr* sizeOf(Unit& unit, const Type* type) {
    if (type->is(TypeKind::CooperativeVector))
        return type->operands[0].value;
    return type->sizeExpr ? type->sizeExpr : unit.sema.makeUint({}, type->size);
}

bool isAnyVector(const Type* type) {
    return type->isVector() || type->is(TypeKind::CooperativeVector);
}

// A fixed long vector and a cooperative vector are different types in SPIR-V, and no instruction converts
// them.
Expr* rebuildVector(Unit& unit, SourceLoc loc, const Type* type, Expr* source, uint32_t count) {
    Steps steps(unit.sema, loc);
    Expr* whole = steps.value(source);
    std::vector<Expr*> parts;
    for (uint32_t i = 0; i < count; ++i)
        parts.push_back(unit.sema.makeConvert(loc, unit.sema.makePart(loc, whole, i), type->scalar));
    return steps.finish(unit.sema.makeComposite(loc, type, parts));
}

Expr* constructFromComponents(Unit& unit, SourceLoc loc, const Type* type, Arguments arguments) {
    const Constant* size = unit.sema.defaultValue(sizeOf(unit, type));
    const auto count = static_cast<uint32_t>(size ? size->asInteger() : 0);
    uint64_t supplied = 0;
    for (const Expr* argument : arguments) {
        if (!argument->type->isPrimitive() || argument->type->sizeExpr || supplied >= count)
            return nullptr;
        supplied += argument->type->components();
    }
    if (supplied < count)
        return nullptr;
    return rebuildVector(unit, loc, type,
                         unit.sema.makeFromScalars(loc, unit.types.array(type->element, count), arguments),
                         count);
}

bool mayChangeUse(const Unit& unit, const Type* from, const Type* to) {
    if (unit.has(When::CooperativeMaintenance) && hasOperand(to, MatrixUse, UseAccumulator))
        return true;
    return unit.has(When::MatrixCallbacks) && hasOperand(from, MatrixUse, UseAccumulator);
}

} // namespace

bool convertsBetweenMatrices(const Unit& unit, const Type* from, const Type* to) {
    if (from->kind != to->kind)
        return false;
    for (size_t i = 0; i < to->operands.size(); ++i)
        if (!haveSameOperand(from, i, to, i) && !(i == MatrixUse && mayChangeUse(unit, from, to)))
            return false;
    return true;
}

bool widensImplicitly(Scalar narrow, Scalar to) {
    if (narrow == Scalar::BFloat16)
        return to == Scalar::Float || to == Scalar::Double;
    return narrow != Scalar::FloatUE8M0 && isFloat(to) && bitWidth(to) >= 16;
}

const Type* cooperativeResult(const Unit& unit, Op op, const Type* left, const Type* right) {
    const Type* whole = left->isCooperative() ? left : right;
    const bool isVector = whole->is(TypeKind::CooperativeVector);
    const OpFamily family = familyOf(op);
    if (family == OpFamily::Shift || family == OpFamily::Bitwise)
        return isVector && isInteger(whole->scalar) && left == right ? whole : nullptr;
    if (family != OpFamily::Arithmetic || isNarrowFloat(whole->scalar))
        return nullptr;
    if (left == right)
        return op == Op::Multiply && whole->is(TypeKind::CooperativeMatrixNV) ? nullptr : whole;
    const Type* factor = left == whole ? right : left;
    return op == Op::Multiply && (factor == whole->element ||
                                  (isVector && convertsImplicitly(unit, factor, whole->element)))
               ? whole
               : nullptr;
}

Expr* tryGenericConstruction(Unit& unit, SourceLoc loc, const Type* type, Arguments arguments) {
    Sema& sema = unit.sema;
    const Type* from = arguments[0]->type;
    if (arguments.size() == 1 && from->isScalar())
        return sema.makeCast(loc, arguments[0], type);
    if (!isAnyVector(type))
        return arguments.size() == 1 && convertsBetweenMatrices(unit, from, type)
                   ? sema.makeCast(loc, arguments[0], type)
                   : nullptr;
    if (arguments.size() > 1 || !isAnyVector(from) ||
        !isSameExpression(sizeOf(unit, from), sizeOf(unit, type)))
        return constructFromComponents(unit, loc, type, arguments);
    Expr* size = sizeOf(unit, type);
    if (from->kind != type->kind && size->isConstant())
        return rebuildVector(unit, loc, type, arguments[0],
                             static_cast<uint32_t>(size->constant->asInteger()));
    return sema.makeCast(loc, sema.makeConvert(loc, arguments[0], type->scalar), type);
}

} // namespace shale::core::glsl
