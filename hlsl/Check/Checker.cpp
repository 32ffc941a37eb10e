// The Checker's setup.
#include "hlsl/Check/Checker.h"

#include "glslang/Support/Catalogue/Templates.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

Checker::Checker(Context& context, const Options& options)
    : context(context), options(options), arena(context.arena), types(context.types), sema(context),
      module(*arena.make<Module>()), environment(availabilityTables()),
      languageVersion(languageVersionOf(options.hlsl)), lookup(arena, site), overloadTable(arena) {
    site.scope = &lookup.global;
    sema.clampsToUnsigned = dialect().clampsToUnsigned;
    environment.stage = options.stage;
    environment.set(Switch::native16, options.hlsl.enables16BitTypes);
    environment.set(Switch::dxc, dialect().usesDxcTables);
    environment.set(Switch::ignoresNaN, dialect().usesDxcTables && !options.hlsl.assumesFiniteMath);
    environment.set(Switch::spirv16, options.target.spirvMinor >= 6);
    environment.set(Switch::dx9, options.hlsl.isDx9Compatible);

    module.language = spv::SourceLanguage::HLSL;
    module.version = options.hlsl.shaderModel != 0 ? options.hlsl.shaderModel * 10 : 500;
    module.keepsOnlyWhatIsUsed = true;
    module.discardDemotes = true;
    module.bindsSharedArguments = true;
    module.preciseCrossesCalls = true;
    module.allowsResourceValues = true;
    module.numbersAllResources = dialect().numbersAllResources;
    module.trimsAskedCapabilities = dialect().trimsAskedCapabilities;
    module.arraysSpanBindings = dialect().numbersAllResources && options.hlsl.flattensUniformArrays;
    module.usesVulkanMemoryModel = options.hlsl.usesVulkanMemoryModel;
    module.isAllPrecise = options.hlsl.isIeeeStrict;
}

// The innermost instances and the outermost, which is where the user's own code asked.
void Checker::noteInstantiations() {
    constexpr uint32_t MostNotes = 8;
    uint32_t count = 0;
    for (const Instance* instance = site.instance; instance; instance = instance->parent)
        if (++count < MostNotes || !instance->parent)
            context.diagnostics.report(instance->loc, diag::InInstance,
                                       spellTemplateId(instance->pattern->name, instance->arguments));
}

Name* Checker::join(std::string_view first, std::string_view second) {
    return intern(std::string(first).append(second));
}

} // namespace shale::core::hlsl
