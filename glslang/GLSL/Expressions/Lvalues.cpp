// What can be written and what can be read (GLSL 4.60, sections 4.10 and 5.8).
#include "glslang/GLSL/Advice.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Compiler.h"

namespace shale::core::glsl {
namespace {

bool isInvocationId(const Expr* index) {
    return index->is(ExprKind::Variable) && index->variable->qualifiers.builtIn == spv::BuiltIn::InvocationId;
}

// Why memory with these qualifiers cannot be written; empty if it can.
Text whyReadOnly(const Unit& unit, const Qualifiers& qualifiers) {
    switch (qualifiers.storage) {
    case Storage::Const:
    case Storage::SpecConstant: return "a constant";
    case Storage::Input: return "a shader input";
    case Storage::Uniform:
    case Storage::PushConstant: return "a uniform";
    case Storage::ShaderRecord: return "in a shader record";
    case Storage::HitAttribute: return unit.stage() == Stage::Intersection ? "" : "a hit attribute";
    case Storage::TaskPayload: return unit.stage() == Stage::Task ? "" : "the task payload";
    default: break;
    }
    if (qualifiers.has(Qualifier::Immutable))
        return "'const'";
    return qualifiers.has(Qualifier::ReadOnly) ? "'readonly'" : "";
}

std::string describe(Expr* expr, Text property) {
    const Name* name = nullptr;
    for (; expr->isAccess(); expr = expr->operand(0))
        if (expr->is(ExprKind::Member))
            name = expr->operand(0)->type->record->members[expr->index].name;
    if (expr->is(ExprKind::Variable) && expr->variable->name)
        name = expr->variable->name;
    return (name ? quoted(name->text()) : "this") + ", which is " + std::string(property);
}

} // namespace

Qualifiers accessQualifiers(Expr* expr) {
    Qualifiers result;
    const auto add = [&result](const Qualifiers& more) {
        result.flags.add(more.flags);
        if (result.builtIn == spv::BuiltIn::Absent)
            result.builtIn = more.builtIn;
        if (result.format == spv::ImageFormat::Absent)
            result.format = more.format;
    };
    for (; expr->isAccess() || (expr->is(ExprKind::Unary) && expr->op == Op::NonUniform);
         expr = expr->operand(0))
        if (expr->is(ExprKind::Member))
            add(expr->operand(0)->type->record->members[expr->index].qualifiers);
    const auto addRoot = [&](const Qualifiers& root) {
        add(root);
        result.storage = root.storage;
    };
    if (expr->is(ExprKind::Variable))
        addRoot(expr->variable->qualifiers);
    else if (expr->op == Op::Dereference)
        addRoot(expr->type->record->qualifiers);
    else if (expr->isConstant())
        result.storage = Storage::Const;
    return result;
}

bool checkAssignable(Unit& unit, SourceLoc loc, Expr* target) {
    if (target->isInvalid())
        return false;
    const auto refuse = [&](Text what) {
        unit.report(loc, diag::CannotAssignTo, what);
        return false;
    };
    Expr* root = target;
    const Expr* outermostAccess = nullptr;
    for (; root->isAccess(); root = root->operand(0)) {
        if (root->is(ExprKind::Swizzle) && root->swizzle.hasRepeats())
            return refuse("a swizzle that repeats a component");
        outermostAccess = root;
    }
    if (!root->is(ExprKind::Variable) && root->op != Op::Dereference)
        return refuse(root->isConstant() ? "a constant" : "the result of an expression");
    const Qualifiers qualifiers = accessQualifiers(target);
    const Type* element = target->type->withoutArrays();
    const bool isHandleValue = unit.has(When::Bindless) && !element->is(TypeKind::AtomicCounter);
    if (target->type->holds.has(Holds::Opaque) && !isHandleValue)
        return refuse(describe(target, "opaque"));
    const bool qualifiesHandle = element->isOpaque() && qualifiers.storage == Storage::Local;
    if (const Text reason = whyReadOnly(unit, qualifiers); !reason.empty() && !qualifiesHandle) {
        if (root->op != Op::Dereference) {
            unit.report(loc, diag::CannotAssignTo, describe(target, reason));
            if (root->variable->name && !qualifiers.isBuiltIn())
                noteDeclaration(unit, root->variable->loc, root->variable->name);
            return false;
        }
        unit.report(loc, diag::WriteOverlooked, describe(target, reason));
    }

    if (unit.stage() == Stage::TessControl && qualifiers.storage == Storage::Output &&
        root->type->isArray() && !qualifiers.has(Qualifier::Patch) && outermostAccess &&
        !isInvocationId(outermostAccess->operand(1)))
        return refuse("a per-vertex output by any index but 'gl_InvocationID'");
    if (qualifiers.builtIn == spv::BuiltIn::FragDepth && unit.isEs() &&
        unit.entryPoint().findMode(spv::ExecutionMode::EarlyFragmentTests))
        return refuse("'gl_FragDepth' with 'early_fragment_tests'");
    return true;
}

// Out of line, so that the many values with no qualifiers do not pay for its frame.
SHALE_NOINLINE Expr* checkQualifiedRead(Unit& unit, SourceLoc loc, Expr* value, Strictness strictness) {
    const Qualifiers qualifiers = accessQualifiers(value);
    if (qualifiers.has(Qualifier::WriteOnly) && !value->type->withoutArrays()->isOpaque()) {
        if (!unit.isSpirv() || strictness == Strictness::Required)
            return unit.fail(loc, diag::NotReadable, describe(value, "'writeonly'"));
        unit.report(loc, diag::ReadOverlooked, describe(value, "'writeonly'"));
    }
    if (qualifiers.has(Qualifier::ExplicitInterpolation))
        return unit.fail(loc, diag::NotReadable, describe(value, "only for 'interpolateAtVertexAMD'"));
    return value;
}

} // namespace shale::core::glsl
