// Field by field, so that the installed headers expose nothing of the compiler.
#include "Library/Pipeline/Translation.h"

#include "Library/Pipeline/Limits.h"
#include "glslang/AST/Qualifiers.h"
#include "glslang/Support/Catalogue/Functions.h"

#include <set>

namespace shale::pipeline {
namespace {

constexpr unsigned SpirvMinorOfVulkan[] = {0, 3, 5, 6, 6};
constexpr unsigned NewestSpirvMinor = 6;

// Public and internal enumerations list the same things in the same order.
template <class Public, class Internal>
constexpr bool agree(Public last, Internal internalLast) {
    return static_cast<int>(last) == static_cast<int>(internalLast);
}
static_assert(agree(Stage::Mesh, core::Stage::Mesh) && agree(Client::OpenGL, core::Client::OpenGL) &&
              agree(DebugInfo::NonSemanticWithSource, core::DebugInfo::NonSemanticWithSource) &&
              agree(ResourceKind::Tensor, core::ResourceKind::Tensor) &&
              agree(HlslOptions::Layout::Scalar, core::HlslOptions::Layout::Scalar) &&
              agree(HlslOptions::Denormals::FlushToZero, core::HlslOptions::Denormals::FlushToZero) &&
              agree(GlslOptions::Backing::PushConstant, core::BlockBacking::Kind::PushConstant));

int32_t orUnset(std::optional<uint32_t> value) {
    return value ? static_cast<int32_t>(*value & INT32_MAX) : core::Unset;
}

core::Target translateTarget(const Target& target) {
    const bool isKnownVulkan =
        target.client == Client::Vulkan && target.vulkanMinor < std::size(SpirvMinorOfVulkan);
    const unsigned spirvMinor =
        target.spirvMinor.value_or(isKnownVulkan ? SpirvMinorOfVulkan[target.vulkanMinor] : 0);
    return {static_cast<core::Client>(target.client), static_cast<uint8_t>(target.vulkanMinor),
            static_cast<uint8_t>(spirvMinor), target.inputVersion, target.isUniversal};
}

core::GlslOptions translateGlsl(const GlslOptions& glsl, core::Arena& arena) {
    std::vector<core::BlockBacking> backings;
    backings.reserve(glsl.blockBackings.size());
    for (const GlslOptions::BlockBacking& entry : glsl.blockBackings)
        backings.push_back({entry.block, static_cast<core::BlockBacking::Kind>(entry.backing)});
    core::GlslOptions result;
    result.defaultVersion = glsl.defaultVersion;
    result.defaultProfile = glsl.defaultProfile;
    result.forcesVersion = glsl.forcesVersion;
    result.isForwardCompatible = glsl.isForwardCompatible;
    result.includesNeedNoExtension = glsl.includesNeedNoExtension;
    result.relaxesVulkanRules = glsl.relaxesVulkanRules;
    result.atomicCounterBlockName = glsl.atomicCounterBlockName;
    result.atomicCounterSet = orUnset(glsl.atomicCounterSet);
    result.blockBackings = arena.copy(backings);
    return result;
}

std::optional<core::HlslOptions::HeapBinding> translateHeap(std::optional<HlslOptions::HeapBinding> heap) {
    if (!heap)
        return std::nullopt;
    return core::HlslOptions::HeapBinding{heap->set & INT32_MAX, heap->binding & INT32_MAX};
}

// Whether the warning options turn this message off, or say that it is no error.
bool isLowered(const Options& options, std::string_view id) {
    bool isWarning = false;
    for (const auto& grade : options.warningGrades)
        isWarning = grade.id == id ? !grade.isError : isWarning;
    return isWarning || std::ranges::any_of(options.disabledWarnings, [id](const std::string& name) {
               return name == id || name == "everything";
           });
}

core::HlslOptions translateHlsl(const HlslOptions& hlsl) {
    core::HlslOptions result;
    const bool followsDxc =
        hlsl.dialect == HlslOptions::Dialect::Dxc || hlsl.languageVersion != 0 || hlsl.shaderModel != 0;
    result.dialect = followsDxc ? core::Dialect::dxc() : core::Dialect::glslang();
    result.languageVersion = hlsl.languageVersion;
    result.shaderModel = hlsl.shaderModel;
    result.isLibrary = hlsl.isLibrary;
    result.layout = static_cast<core::HlslOptions::Layout>(hlsl.layout);
    result.packsRowMajor = hlsl.packsRowMajor;
    result.enables16BitTypes = hlsl.enables16BitTypes;
    result.isDx9Compatible = hlsl.isDx9Compatible;
    result.usesDxPositionW = hlsl.usesDxPositionW;
    result.emitsReflectionDecorations = hlsl.emitsReflectionDecorations;
    result.flattensUniformArrays = hlsl.flattensUniformArrays;
    result.dialect.expandsBeforePasting |= hlsl.expandsBeforePasting;
    result.ignoresLineDirectives = hlsl.ignoresLineDirectives;
    result.isIeeeStrict = hlsl.isIeeeStrict;
    result.assumesFiniteMath = hlsl.assumesFiniteMath;
    result.reconvergesMaximally = hlsl.reconvergesMaximally;
    result.usesVulkanMemoryModel = hlsl.usesVulkanMemoryModel;
    result.usesLegacyBufferMatrixOrder = hlsl.usesLegacyBufferMatrixOrder;
    result.emitsUserTypes = hlsl.emitsUserTypes;
    result.ordersLocationsBySemantic = hlsl.ordersLocationsBySemantic;
    result.packsSignatures = hlsl.packsSignatures;
    result.subtractsBaseVertex = hlsl.subtractsBaseVertex;
    result.subtractsBaseInstance = hlsl.subtractsBaseInstance;
    result.denormals = static_cast<core::HlslOptions::Denormals>(hlsl.denormals);
    result.resourceHeap = translateHeap(hlsl.resourceHeap);
    result.samplerHeap = translateHeap(hlsl.samplerHeap);
    result.counterHeap = translateHeap(hlsl.counterHeap);
    return result;
}

bool spansLines(std::string_view text) {
    return text.find_first_of("\r\n") != text.npos;
}

} // namespace

core::Options translateOptions(const Options& options, Stage stage, core::Arena& arena) {
    core::Options result;
    result.stage = static_cast<core::Stage>(stage);
    result.target = translateTarget(options.target);
    result.allowedExtensions = arena.copy(
        std::vector<std::string_view>(options.allowedExtensions.begin(), options.allowedExtensions.end()));
    result.entryPoint = options.entryPoint;
    result.sourceEntryPoint = options.sourceEntryPoint;
    result.relaxedErrors = options.relaxedErrors;
    result.preservesBindings = options.preservesBindings;
    result.keepsUncalledFunctions = options.keepsUncalledFunctions;
    result.compilesOnly = options.compilesOnly;
    result.mapsBindings = options.mapping.assignsBindings;
    result.mapsLocations = options.mapping.assignsLocations;
    result.relaxesSetAndBindingLimits = options.relaxesSetAndBindingLimits;
    result.usesHlslOffsets = options.usesHlslOffsets;
    result.invertsY = options.invertsY;
    result.clampsIgnoreNaN = options.clampsIgnoreNaN;
    result.discardTerminates = options.discardTerminates;
    result.omitsStorageFormats = options.omitsStorageFormats;
    result.combinesTexturesAndSamplers = options.combinesTexturesAndSamplers;
    result.debugInfo = static_cast<core::DebugInfo>(options.debugInfo);
    result.embedsSource = options.embedsSource;
    result.globalBlockName = options.globalBlockName;
    result.globalBlockSet = orUnset(options.globalBlockSet);
    result.globalBlockBinding = orUnset(options.globalBlockBinding);
    result.glsl = translateGlsl(options.glsl, arena);
    result.hlsl = translateHlsl(options.hlsl);
    result.hlsl.allowsMissingReturn = isLowered(options, core::diag::NeverReturns.id);
    result.hlsl.bindsByRegisterOnly = options.mapping.requiresRegisterBindings;
    for (const Limit& limit : options.limits)
        setLimit(result.limits, limit.name, limit.value);
    return result;
}

core::MappingRules translateMapping(const Mapping& mapping, Stage stage, bool isHlsl) {
    core::MappingRules rules{.countsPerResourceKind = mapping.countsPerResourceKind,
                             .usesHlslRegisterKinds = mapping.usesHlslRegisterKinds && isHlsl,
                             .shiftsUnnumberedResources = mapping.shiftsUnnumberedResources,
                             .requiresRegisterBindings = mapping.requiresRegisterBindings,
                             .uniformLocationBase = mapping.uniformLocationBase};
    const auto applies = [stage](const auto& entry) { return entry.stage.value_or(stage) == stage; };
    for (const Mapping::Shift& shift : mapping.shifts)
        if (applies(shift))
            rules.shifts.push_back({static_cast<core::ResourceKind>(shift.kind), shift.amount, shift.set});
    for (const Mapping::RegisterShift& shift : mapping.registerShifts)
        rules.registerShifts.push_back({shift.registerClass, shift.amount, shift.space});
    for (const Mapping::RegisterBinding& entry : mapping.registerBindings)
        if (applies(entry))
            rules.registerBindings.push_back(
                {entry.name, entry.set & INT32_MAX, entry.binding & INT32_MAX, entry.space});
    for (const Mapping::DefaultSet& entry : mapping.defaultSets)
        if (applies(entry))
            rules.defaultSet = entry.set & INT32_MAX;
    for (const Mapping::UniformLocation& entry : mapping.uniformLocations)
        rules.uniformLocations.push_back({entry.name, entry.location & INT32_MAX});
    return rules;
}

core::Flags<core::ListingRule> translateListing(const ListingOptions& listing) {
    using enum core::ListingRule;
    core::Flags<core::ListingRule> rules;
    rules.set(StrictArraySuffix, listing.strictArraySuffix);
    rules.set(BasicArraySuffix, listing.basicArraySuffix);
    rules.set(IntermediateIo, listing.intermediateIo);
    rules.set(SeparateBuffers, listing.separateBuffers);
    rules.set(AllBlockVariables, listing.allBlockVariables);
    rules.set(UnwrapIoBlocks, listing.unwrapsIoBlocks);
    rules.set(AllIoVariables, listing.allIoVariables);
    rules.set(SharedStd140Ssbo, listing.sharedStd140Ssbo);
    rules.set(SharedStd140Ubo, listing.sharedStd140Ubo);
    return rules;
}

// The space before each line end keeps a value that ends in a backslash from continuing the line.
std::string makePreamble(const Options& options) {
    std::string preamble;
    std::set<std::string_view> defined;
    for (const MacroDefinition& macro : options.macros) {
        const std::string_view name = std::string_view(macro.name).substr(0, macro.name.find('('));
        if (macro.value && !defined.insert(name).second)
            preamble.append("#undef ").append(name).append("\n");
        preamble.append(macro.value ? "#define " : "#undef ").append(macro.name);
        preamble.append(" ").append(macro.value.value_or("")).append(" \n");
    }
    return preamble.append(options.preamble);
}

std::optional<std::string> findFault(const Options& options) {
    if (options.target.vulkanMinor >= std::size(SpirvMinorOfVulkan))
        return "there is no Vulkan 1." + std::to_string(options.target.vulkanMinor);
    if (options.target.spirvMinor > NewestSpirvMinor)
        return "there is no SPIR-V 1." + std::to_string(*options.target.spirvMinor);
    if (options.entryPoint.empty() || options.entryPoint.find('\0') != std::string::npos)
        return "the entry point needs a name";
    for (const MacroDefinition& macro : options.macros)
        if (spansLines(macro.name) || (macro.value && spansLines(*macro.value)))
            return "a macro's definition cannot hold a line end";
    core::ResourceLimits scratch;
    for (const Limit& limit : options.limits)
        if (!setLimit(scratch, limit.name, limit.value))
            return "there is no limit named '" + limit.name + "'";
    return std::nullopt;
}

} // namespace shale::pipeline
