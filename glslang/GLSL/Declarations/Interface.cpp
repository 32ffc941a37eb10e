// The rules for a stage's inputs and outputs (GLSL 4.60, sections 4.3.4, 4.3.6 and 4.5).
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/Support/Catalogue/Interfaces.h"

namespace shale::core::glsl {
namespace {

std::string describeSide(const Unit& unit, Storage storage) {
    return "a " + std::string(stageName(unit.stage())) + (storage == Storage::Input ? " input" : " output");
}

bool hasNestedAggregate(const Type* type) {
    if (type->isArray())
        return type->element->isAggregate();
    if (type->isStruct())
        for (const Member& member : type->record->members)
            if (member.type->isAggregate())
                return true;
    return false;
}

// What is wrong with the type of a vertex input or a fragment output; empty if nothing.
Text whyNotAtPipelineEnd(Unit& unit, SourceLoc loc, const Type* type, bool isInput) {
    const Flags<Holds> holds = type->holds;
    if (holds.has(Holds::Struct) || type->withoutArrays()->isStruct())
        return "a struct";
    if (!isInput && type->withoutArrays()->isMatrix())
        return "a matrix";
    if (!isInput && (holds.hasAny({Holds::Double, Holds::Int64}) || holds.has(Holds::Opaque)))
        return "a 64-bit type";
    if (type->isArray() && type->element->isArray() && (unit.isEs() || !isInput) && !unit.isSpirv())
        return "an array of arrays";
    if (isInput && type->isArray())
        unit.require(loc, When::ArrayAttributes, "an array as a vertex input");
    if (isInput && holds.has(Holds::Double))
        unit.require(loc, When::DoubleAttributes, "a 'double' as a vertex input");
    return "";
}

void checkType(Unit& unit, const Declared& declared, const Type* type, bool isAtPipelineEnd, bool isMember) {
    const auto& [loc, name, whole, qualifiers] = declared;
    const bool isInput = qualifiers.storage == Storage::Input;
    const bool isRasterized = unit.stage() == (isInput ? Stage::Fragment : Stage::Vertex);
    Text fault;
    if (type->holds.has(Holds::Bool))
        fault = "or contain a 'bool'";
    else if (type->holds.has(Holds::Reference))
        fault = "or contain a buffer reference";
    else if (isAtPipelineEnd)
        fault = whyNotAtPipelineEnd(unit, loc, type, isInput);
    else if (type->withoutArrays()->isStruct())
        unit.require(loc, When::StructVaryings, "a struct as an input or output");
    if (fault.empty() && unit.isEs() && isRasterized && !isMember && hasNestedAggregate(type))
        fault = "an array or struct that contains an array or struct";
    if (fault.empty() && type->holds.has(Holds::Integer) && !unit.has(When::Glsl130))
        fault = "an integer in this version";
    if (!fault.empty())
        return unit.report(loc, diag::InterfaceType, name, describeSide(unit, qualifiers.storage), fault);

    const bool isInterpolated =
        isInput ? unit.stage() == Stage::Fragment : isRasterized && unit.version() == 300;
    const QualifierSet uninterpolated{Qualifier::Flat, Qualifier::ExplicitInterpolation,
                                      Qualifier::PerVertex};
    const bool holdsHandle = type->holds.has(Holds::Opaque);
    const bool needsFlat = type->holds.hasAny({Holds::Integer, Holds::Double}) || (holdsHandle && isInput);
    if (!isInterpolated || !needsFlat || qualifiers.flags.hasAny(uninterpolated))
        return;
    // glslang overlooks members and the small integers, so shaders for SPIR-V lack the qualifier on them.
    const bool isSmall =
        !type->withoutArrays()->isStruct() && type->holds.hasAny({Holds::Int8, Holds::Int16});
    if (unit.isSpirv() && (isMember || isSmall))
        unit.report(loc, diag::FlatAssumed, name, type);
    else
        unit.report(loc, diag::MustBeFlat, name, type);
}

void checkFlags(Unit& unit, const Declared& declared, bool isAtPipelineEnd) {
    const Qualifiers& qualifiers = declared.qualifiers;
    const bool isInput = qualifiers.storage == Storage::Input;
    const Stage stage = unit.stage();
    QualifierSet forbidden = isAtPipelineEnd ? InterfaceQualifiers : QualifierSet();
    const auto allowOnly = [&](Qualifier flag, bool isAllowed) { forbidden.set(flag, !isAllowed); };
    allowOnly(Qualifier::Patch, stage == (isInput ? Stage::TessEvaluation : Stage::TessControl));
    allowOnly(Qualifier::PerVertex, isInput && stage == Stage::Fragment);
    allowOnly(Qualifier::PerPrimitive, stage == (isInput ? Stage::Fragment : Stage::Mesh));
    allowOnly(Qualifier::PerView, !isInput && stage == Stage::Mesh);
    allowOnly(Qualifier::PerTask,
              stage == (isInput ? Stage::Mesh : Stage::Task) && declared.type->withoutArrays()->isBlock());
    if (qualifiers.flags.hasAny(forbidden))
        forbidQualifiers(unit, declared.loc, qualifiers, forbidden, describeSide(unit, qualifiers.storage));
    else if (qualifiers.has(Qualifier::Patch))
        forbidQualifiers(unit, declared.loc, qualifiers, InterpolationQualifiers, "a 'patch' variable");
}

bool stageTakes(Stage stage, const Qualifiers& qualifiers) {
    if (stage == Stage::Task || (stage == Stage::Mesh && qualifiers.storage == Storage::Input))
        return qualifiers.has(Qualifier::PerTask);
    return stage != Stage::Compute && !isRayTracingStage(stage);
}

void checkLocation(Unit& unit, const Declared& declared, bool isAtPipelineEnd) {
    const auto& [loc, name, type, qualifiers] = declared;
    const Type* element = type->withoutArrays();
    const bool membersHaveThem = element->isBlock() && element->partCount() != 0 &&
                                 element->record->members[0].qualifiers.location != Unset;
    if (qualifiers.location != Unset && !isAtPipelineEnd)
        unit.require(loc, When::VaryingLocations, "a 'location' between stages");
    else if (qualifiers.location == Unset && !membersHaveThem && unit.isSpirv() &&
             !unit.options.mapsLocations && !qualifiers.isBuiltIn() && !qualifiers.has(Qualifier::PerTask) &&
             !unit.has(When::SpirvIntrinsics))
        reportLayoutMissing(unit, loc, name, "location");
}

} // namespace

void checkStageInterface(Unit& unit, const Declared& declared, bool isMember) {
    const auto& [loc, name, whole, qualifiers] = declared;
    const bool isInput = qualifiers.storage == Storage::Input;
    const bool isAtPipelineEnd = unit.stage() == (isInput ? Stage::Vertex : Stage::Fragment);
    const bool isBlock = whole->withoutArrays()->isBlock();
    if (qualifiers.builtIn != spv::BuiltIn::Absent || (isMember && qualifiers.has(Qualifier::PerTask)))
        return;
    if (!isMember && isInput && !stageTakes(unit.stage(), qualifiers) &&
        (isRayTracingStage(unit.stage()) || unit.stage() == Stage::Mesh))
        unit.report(loc, diag::InputNeverFed, stageName(unit.stage()));
    else if (!isMember && (!stageTakes(unit.stage(), qualifiers) || (isBlock && isAtPipelineEnd)))
        return unit.report(loc, diag::StageHasNoInterface, stageName(unit.stage()),
                           std::string(isInput ? "input" : "output") + (isBlock ? " blocks" : "s"));
    const bool isArrayed = !isMember && isPerVertexArrayed(unit.stage(), qualifiers);
    if (isArrayed && !whole->isArray() && !hasDecoration(qualifiers, spv::Decoration::PassthroughNV))
        unit.report(loc, diag::MustBeArray, name,
                    qualifiers.has(Qualifier::PerPrimitive) ? "primitive" : "vertex");
    checkFlags(unit, declared, isAtPipelineEnd);
    if (!isBlock)
        checkType(unit, declared, isArrayed && whole->isArray() ? whole->element : whole, isAtPipelineEnd,
                  isMember);
    if (isMember)
        return;
    if (isBlock)
        assignBlockLocations(unit, declared);
    else
        claimLocations(unit, declared, false);
    checkLocation(unit, declared, isAtPipelineEnd);
    if (!isInput)
        resolveCapture(unit, declared);
}

// GL_NV_mesh_shader: an array of views follows the array of vertices or primitives.
void checkMeshViews(Unit& unit, const Declared& declared, const Type*& type, bool isMember) {
    if (!declared.qualifiers.has(Qualifier::PerView) || type->isInvalid())
        return;
    const Type* views = isMember || !type->isArray() ? type : type->element;
    const auto count = static_cast<uint32_t>(unit.options.limits.maxMeshViewCountNV);
    if (!views->isArray())
        return unit.report(declared.loc, diag::MustBeArray, declared.name, "view");
    if (!views->isUnsizedArray() && views->size != count)
        return unit.report(declared.loc, diag::ViewCount, declared.name, count);
    const Type* sized = unit.types.array(views->element, count);
    type = views == type ? sized : unit.types.array(sized, type->size, type->sizeExpr);
}

} // namespace shale::core::glsl
