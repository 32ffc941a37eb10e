// Declarations that declare no variable: defaults, lone types, and qualifiers added to an existing name.
#include "glslang/GLSL/BuiltIns/BuiltIns.h"
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/GLSL/Index/Recording.h"
#include "glslang/GLSL/Stage/Stage.h"
#include "glslang/Support/Catalogue/Qualifiers.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

// GL_ARB_bindless_texture: samplers are bindless by default or bound by default, and so are images.
void applyHandleDefaults(Unit& unit, const Specifiers& specifiers) {
    const auto subject = [](const LayoutName* row) { return nameOf(*row).substr(nameOf(*row).find('_')); };
    std::vector<const LayoutName*>& earlier = unit.defaults.handles;
    for (const WrittenLayout& layout : specifiers.layouts) {
        if (layout.row->kind != LayoutKind::Bindless)
            continue;
        const auto other = std::ranges::find(earlier, subject(layout.row), subject);
        if (other == earlier.end())
            earlier.push_back(layout.row);
        else if (*other != layout.row)
            unit.report(layout.loc, diag::DefaultsContradict, layout.name, nameOf(**other));
    }
}

void applyBlockDefaults(Unit& unit, SourceLoc loc, Qualifiers& defaults, const Qualifiers& written) {
    if (written.packing == Packing::Std430 && written.storage == Storage::Uniform)
        unit.require(loc, When::Std430Uniforms, "'std430' on a uniform block");
    if (written.packing != Packing::None)
        defaults.packing = written.packing;
    if (written.matrixOrder != MatrixOrder::Inherit)
        defaults.matrixOrder = written.matrixOrder;
}

} // namespace

void checkEmptyDeclaration(Unit& unit, SourceLoc loc) {
    unit.require(loc, When::EmptyDeclarations, "a stray ';' outside a function");
}

void checkTypeDeclaration(Unit& unit, Specifiers& specifiers) {
    const Type* type = specifiers.type;
    Qualifiers qualifiers = resolveStorage(unit, specifiers);
    if (type->is(TypeKind::AtomicCounter))
        return checkDefaultCounterOffset(unit, specifiers);
    // 'layout(buffer_reference) buffer Name;' may be repeated.
    if (type->is(TypeKind::Reference) && specifiers.findLayout(LayoutKind::BufferReference))
        return;
    if (specifiers.definesStruct) {
        dropAllLayouts(unit, specifiers, "a struct");
        dropQualifiers(unit, specifiers.loc, qualifiers, InterfaceQualifiers | MemoryQualifiers, "a struct");
    } else {
        checkLayoutPlaces(unit, specifiers, OnVariable, qualifiers);
    }
    if (qualifiers.has(Qualifier::Invariant))
        checkInvariant(unit, specifiers.loc, qualifiers);
    if (qualifiers.precision != Precision::None)
        checkPrecision(unit, specifiers.loc, type, qualifiers.precision);
    if (unit.isEs() && type->isArray())
        checkSizesAreGiven(unit, specifiers.loc, unit.intern("[]"), type, false);
}

void checkDefaultQualifiers(Unit& unit, Specifiers& specifiers) {
    const SourceLoc loc = specifiers.loc;
    Qualifiers qualifiers = resolveStorage(unit, specifiers);
    if (unit.function)
        return;
    dropQualifiers(unit, loc, qualifiers,
                   {Qualifier::Precise, Qualifier::Invariant, Qualifier::NonUniform, Qualifier::PerPrimitive},
                   "a default layout");
    forbidQualifiers(unit, loc, qualifiers, qualifiers.flags, "a default layout");
    if (qualifiers.precision != Precision::None)
        reportMisplaced(unit, loc, "precision", "a default layout");
    if (!checkLayoutPlaces(unit, specifiers, OnDefault, qualifiers))
        return;
    switch (qualifiers.storage) {
    case Storage::Uniform:
        applyHandleDefaults(unit, specifiers);
        return applyBlockDefaults(unit, loc, unit.defaults.uniform, qualifiers);
    case Storage::Buffer: return applyBlockDefaults(unit, loc, unit.defaults.buffer, qualifiers);
    case Storage::Workgroup: return applyBlockDefaults(unit, loc, unit.defaults.shared, qualifiers);
    case Storage::Output: applyDefaultCapture(unit, specifiers); [[fallthrough]];
    case Storage::Input: return applyStageLayouts(unit, specifiers);
    default:
        if (specifiers.findLayout(LayoutKind::PrimitiveCulling))
            unit.module.capabilities.push(unit.arena, spv::Capability::RayTraversalPrimitiveCullingKHR);
        else if (!specifiers.setsExecutionMode)
            unit.report(loc, diag::DefaultWithoutStorage);
    }
}

Specifiers* checkRequalification(Unit& unit, Specifiers* specifiers, SourceLoc loc, Name* name) {
    if (specifiers->findLayout(LayoutKind::BufferReference)) {
        declareReference(unit, loc, name);
        return specifiers;
    }
    ifIndexing(unit, recordName, loc, name);
    const std::optional<NamedMemory> place = findNamedMemory(unit, loc, name);
    if (!place) {
        unit.report(loc, diag::NothingToQualify, name);
        return specifiers;
    }
    const Qualifiers& added = specifiers->qualifiers;
    if (added.specId != Unset && place->variable->storage() == Storage::Const && place->type()->isScalar() &&
        place->qualifiers().has(Qualifier::Predeclared)) {
        // GL_KHR_vulkan_glsl lets a built-in constant become a specialization constant.
        place->qualifiers().storage = Storage::SpecConstant;
        place->qualifiers().specId = added.specId;
        unit.addGlobal(place->variable);
        return specifiers;
    }
    dropHarmlessLayouts(unit, *specifiers, specifiers->qualifiers, "a variable that has been declared");
    QualifierSet others = added.flags;
    others.remove({Qualifier::Invariant, Qualifier::Precise});
    if (specifiers->storageName)
        reportMisplaced(unit, loc, specifiers->storageName->text(), "a variable that has been declared");
    else if (!specifiers->layouts.empty() || added.precision != Precision::None)
        reportMisplaced(unit, loc, specifiers->layouts.empty() ? "precision" : "layout",
                        "a variable that has been declared");
    else if (!others.empty())
        forbidQualifiers(unit, loc, added, others, "a variable that has been declared");
    else if (place->isUsed())
        unit.report(loc, diag::QualifiedAfterUse, name);
    else if (unit.function && place->variable->storage() != Storage::Local &&
             !added.has(Qualifier::Invariant) && !unit.isSpirv())
        reportMisplaced(unit, loc, "precise", "a global from inside a function");
    else if (added.has(Qualifier::Invariant) && unit.function)
        reportMisplaced(unit, loc, "invariant", "a declaration inside a function");
    else if (added.has(Qualifier::Invariant) && place->qualifiers().builtIn == spv::BuiltIn::FrontFacing)
        reportMisplaced(unit, loc, "invariant", "'gl_FrontFacing'");
    else if (added.has(Qualifier::Invariant))
        checkInvariant(unit, loc, place->variable->qualifiers);
    place->qualifiers().flags.add(added.flags);
    return specifiers;
}

} // namespace shale::core::glsl
