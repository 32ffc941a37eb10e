// Sets up a unit, and words the diagnostics that every topic shares.
#include "glslang/GLSL/Unit.h"
#include "glslang/GLSL/Advice.h"
#include "glslang/Support/Catalogue/Versions.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

void spellType(std::string& out, const Type* type) {
    if (type->isOpaque() && type->image.flavour != PlainImage)
        out += type->image.flavour == ExternalImage ? "samplerExternalOES" : "__samplerExternal2DY2YEXT";
    else
        spellTypeAsGlsl(out, type);
}

std::string describeEnvironment(const Unit& unit) {
    std::string text = std::string(stageName(unit.stage()))
                           .append(unit.isEs() ? " shaders of ESSL " : " shaders of GLSL ")
                           .append(std::to_string(unit.version()));
    if (unit.isSpirv())
        text.append(unit.isVulkan() ? " for Vulkan" : " for SPIR-V");
    return text;
}

} // namespace

Unit::Unit(Context& context, const Options& options)
    : context(context), options(options), arena(context.arena), types(context.types),
      module(*context.arena.make<Module>()), sema(context), scopes(arena, context.index), overloads(arena),
      environment(availabilityTables()), withoutWarned(availabilityTables()) {
    context.diagnostics.setTypeSpeller(spellType);
    module.entryPoints.push(arena, {.stage = options.stage, .name = intern(options.entryPoint)});
    const bool relaxed = options.usesHlslOffsets;
    defaults.uniform.packing = relaxed ? Packing::RelaxedStd140 : Packing::Std140;
    defaults.buffer.packing = relaxed ? Packing::RelaxedStd430 : Packing::Std430;
    if (!isSpirv())
        defaults.uniform.packing = defaults.buffer.packing = Packing::Shared;
    defaults.shared.packing = Packing::Std430;
    for (Qualifiers* layout : {&defaults.uniform, &defaults.buffer, &defaults.shared})
        layout->matrixOrder = MatrixOrder::ColumnMajor;
}

Unit::~Unit() = default;

bool Unit::require(SourceLoc loc, ConditionId condition, const Name* word) {
    return (!checksEveryUse && has(condition)) || diagnoseUse(loc, condition, quoted(word->text()));
}

bool Unit::tolerate(SourceLoc loc, ConditionId condition, Text feature) {
    if (!isSpirv() || has(condition))
        return require(loc, condition, feature);
    reportTolerated(loc, condition, feature);
    return true;
}

// Holds a use against the tables as they are without their 'lenient' alternatives.
void Unit::reportTolerated(SourceLoc loc, ConditionId condition, Text feature) {
    if (!context.diagnostics.policy().pedantic)
        return;
    Environment strict = environment;
    strict.set(Switch::lenient, false);
    if (strict.holds(condition))
        return;
    if (const std::vector<Remedy> remedies = strict.remedies(condition); remedies.empty())
        report(loc, diag::AbsentFeatureTolerated, feature, describeEnvironment(*this));
    else
        report(loc, diag::FeatureTolerated, feature, describe(remedies));
}

bool Unit::diagnoseUse(SourceLoc loc, ConditionId condition, Text feature) {
    if (has(condition)) {
        if (!withoutWarned.holds(condition))
            report(loc, diag::ExtensionUsed, feature);
        reportTolerated(loc, condition, feature);
        return true;
    }
    const std::vector<Remedy> remedies = environment.remedies(condition);
    const auto namesExtension = [](const Remedy& remedy) {
        return std::ranges::any_of(remedy,
                                   [](const Directive& directive) { return !directive.extension.empty(); });
    };
    if (options.relaxedErrors && std::ranges::any_of(remedies, namesExtension)) {
        report(loc, diag::FeatureAssumed, feature, describe(remedies));
        return true;
    }
    if (remedies.empty())
        report(loc, diag::FeatureAbsent, feature, describeEnvironment(*this));
    else
        report(loc, diag::FeatureNeeds, feature, describe(remedies));
    if (!adviseReplacement(*this, loc, context.sources.spellingAt(loc)) && !remedies.empty())
        adviseDirectives(*this, loc, remedies[0]);
    return false;
}

} // namespace shale::core::glsl
