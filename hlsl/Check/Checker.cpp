// The Checker's setup, its notes on expressions, and what remains to do at the end of a unit.
#include "hlsl/Check/Checker.h"

#include "glslang/Support/Catalogue/Templates.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

Checker::Checker(Context& context, const Options& options)
    : context(context), options(options), arena(context.arena), types(context.types), sema(context),
      module(*arena.make<Module>()), environment(availabilityTables()), lookup(arena, place) {
    place.scope = &lookup.global;
    environment.stage = options.stage;
    environment.set(Switch::native16, options.hlsl.enables16BitTypes);
    environment.set(Switch::dxc, dialect().usesDxcTables);
    environment.set(Switch::dx9, options.hlsl.isDx9Compatible);

    module.language = spv::SourceLanguage::HLSL;
    module.version = options.hlsl.shaderModel != 0 ? options.hlsl.shaderModel * 10 : 500;
    module.dropsDeadCode = true;
    module.discardDemotes = true;
    module.bindsSharedArguments = true;
    module.preciseCrossesCalls = true;
    module.allowsResourceValues = true;
}

// The innermost instances and the outermost, which is where the user's own code asked.
void Checker::noteInstantiations() {
    constexpr uint32_t MostNotes = 8;
    uint32_t count = 0;
    for (const Instance* instance = place.instance; instance; instance = instance->parent)
        if (++count < MostNotes || !instance->parent)
            context.diagnostics.report(instance->loc, diag::InInstance,
                                       spellTemplateId(instance->pattern->name, instance->arguments));
}

Name* Checker::join(std::string_view first, std::string_view second) {
    return intern(std::string(first).append(second));
}

const ExprNote* Checker::noteOn(const Expr* expr) const {
    if (!expr->flags.has(ExprFlag::Annotated))
        return nullptr;
    return &notes_.at(expr);
}

ExprNote& Checker::addNote(Expr* expr, ExprNote::Kind kind) {
    expr->flags.add(ExprFlag::Annotated);
    ExprNote& note = notes_[expr];
    note.kind = kind;
    return note;
}

Expr* Checker::withDeclaredType(Expr* expr, const DeclaredType& type) {
    const ExprNote* known = noteOn(expr);
    if (!expr->isInvalid() && (known || type.enumeration || type.isCoherent || type.rayFlags != 0)) {
        ExprNote& note = addNote(expr, known ? known->kind : ExprNote::Kind::Plain);
        note.enumeration = type.enumeration;
        note.rayFlags = type.rayFlags;
        note.isCoherent = type.isCoherent;
    }
    return expr;
}

DeclaredType Checker::declaredTypeOf(const Expr* expr) const {
    DeclaredType type{expr->type};
    const bool hasPrecision = expr->type->withoutArrays()->isPrimitive() || expr->type->is(TypeKind::Image);
    const Scalar scalar = expr->type->withoutArrays()->scalar;
    if (hasPrecision && scalar != Scalar::Bool &&
        (expr->precision == Precision::Medium || (expr->precision == Precision::Half && isFloat(scalar))))
        type.precision = expr->precision;
    if (const ExprNote* note = noteOn(expr)) {
        type.enumeration = note->enumeration;
        type.rayFlags = note->rayFlags;
        type.isCoherent = note->isCoherent;
    }
    return type;
}

void Checker::recordCopy(const Variable* variable, const Expr* source) {
    if (source && (options.stage == Stage::Fragment || options.hlsl.isLibrary))
        copies.emplace_back(variable, source);
}

void Checker::checkStage(const ForeignUse& use) {
    if (!findStageRule(use.name).empty())
        restrictedUses_.push_back(use);
}

void Checker::finishUnit() {
    for (const ForeignUse& use : restrictedUses_) {
        const bool isAtHome = std::ranges::any_of(module.entryPoints, [&](const EntryPoint& entry) {
            environment.stage = entry.stage;
            return !entry.function || available(findStageRule(use.name));
        });
        if (!isAtHome)
            module.foreignUses.push(arena, use);
    }
    if (globalBlock_)
        finishBuffer(globalBlock_);
    bindHeaps();
}

} // namespace shale::core::hlsl
