// The module as a whole: entry points, their interfaces and execution modes.
#include "SPIRV/GlslangToSpv/DebugInfo.h"
#include "SPIRV/GlslangToSpv/Walker.h"
#include "glslang/Support/Catalogue/Target.h"

#include <algorithm>

namespace shale::core::spirv {
namespace {

spv::ExecutionModel modelOf(Stage stage, bool usesNvStages) {
    using enum spv::ExecutionModel;
    if (stage == Stage::Task)
        return usesNvStages ? TaskNV : TaskEXT;
    if (stage == Stage::Mesh)
        return usesNvStages ? MeshNV : MeshEXT;
    // Stage lists the classic stages, and then the ray-tracing ones, in SPIR-V's order.
    if (isRayTracingStage(stage))
        return static_cast<spv::ExecutionModel>(word(RayGenerationKHR) + word(stage) -
                                                word(Stage::RayGeneration));
    return static_cast<spv::ExecutionModel>(stage);
}

struct SingleVariable {
    spv::StorageClass storage;
    char what[32];
};
constexpr SingleVariable SingleVariables[] = {
    {spv::StorageClass::PushConstant, "blocks of push constants"},
    {spv::StorageClass::ShaderRecordBufferKHR, "shader records"},
    {spv::StorageClass::TaskPayloadWorkgroupEXT, "task payloads"},
    {spv::StorageClass::HitAttributeKHR, "kinds of hit attribute"},
};

bool isInterfaceClass(spv::StorageClass storage) {
    return storage == spv::StorageClass::Input || storage == spv::StorageClass::Output;
}

} // namespace

EmittedModule emit(Context& context, const Module& module, const Options& options,
                   std::span<const std::string> processes) {
    return Walker(context, module, options).run(processes);
}

Walker::Walker(Context& context, const Module& module, const Options& options)
    : context_(context), module_(module), options_(options),
      requirements_(module, options.target, context.diagnostics),
      builder_(requirements_, context.diagnostics, options.target.spirvMinor,
               options.debugInfo != DebugInfo::Stripped),
      services_{module, options, arena_, context.diagnostics, requirements_, builder_, *this, module.stage()},
      types_(services_, context.types, context.constants), places_(context.variableCount),
      isInstantiated_(context.functionCount) {}

Walker::~Walker() = default;

void Walker::locate(SourceLoc loc) {
    if (!loc || builder_.isSpecializing)
        return;
    requirements_.here = loc;
    if (debug_)
        debug_->moveTo(loc);
}

void Walker::reportInexpressible(std::string_view what) {
    context_.diagnostics.report(requirements_.here, diag::NotExpressible, what);
}

void Walker::holdResource() {
    if (!module_.allowsResourceValues)
        reportInexpressible("a resource that is chosen, stored or returned at run time");
    else if (!needsLegalizationAt_)
        needsLegalizationAt_ = requirements_.here;
}

EmittedModule Walker::run(std::span<const std::string> processes) {
    const uint32_t earlierErrors = context_.diagnostics.errorCount();
    for (const EntryPoint& entry : module_.entryPoints) {
        requirements_.here = entry.function ? entry.function->loc : SourceLoc{};
        requirements_.addFor(entry.stage);
    }
    for (const spv::Capability capability : module_.capabilities)
        requirements_.add(capability);
    for (const Name* extension : module_.extensions)
        requirements_.addExtension(extension->text());
    if (module_.usesVulkanMemoryModel)
        requirements_.add(spv::Capability::VulkanMemoryModel);
    if (options_.compilesOnly)
        requirements_.add(spv::Capability::Linkage);
    if (options_.debugInfo >= DebugInfo::Lines)
        debug_ = std::make_unique<DebugInfoWriter>(services_, types_, context_, processes);
    if (options_.debugInfo != DebugInfo::Stripped)
        writeSourceLanguage(services_, !debug_);

    // GLSL's interface is what the shader declares, whether or not it is used. Predeclared variables are not.
    for (Variable* global : module_.globals) {
        const Storage storage = global->storage();
        if (storage == Storage::SpecConstant && (!module_.dropsDeadCode || global->is(VariableFlag::Live)))
            declareSpecConstant(*global);
        else if (!module_.dropsDeadCode && storage > Storage::SpecConstant && !isInHeap(*global))
            placeOfVariable(*global);
    }

    std::vector<FunctionInstance*> mains;
    for (const EntryPoint& entry : module_.entryPoints) {
        services_.stage = entry.stage;
        mains.push_back(entry.function && !options_.compilesOnly ? generalInstanceOf(*entry.function)
                                                                 : nullptr);
        emitPendingFunctions();
    }
    emitUncalledFunctions();
    for (uint32_t i = 0; i < mains.size(); ++i)
        if (mains[i])
            writeEntryPoint(module_.entryPoints[i], *mains[i], i + 1);

    const bool hasAddresses = requirements_.has(spv::Capability::PhysicalStorageBufferAddresses);
    const bool hasVulkanModel = requirements_.has(spv::Capability::VulkanMemoryModel);
    std::vector<uint32_t> words = builder_.assemble(
        hasAddresses ? spv::AddressingModel::PhysicalStorageBuffer64 : spv::AddressingModel::Logical,
        hasVulkanModel ? spv::MemoryModel::Vulkan : spv::MemoryModel::GLSL450);
    if (context_.diagnostics.errorCount() != earlierErrors)
        return {};
    return {std::move(words), needsLegalizationAt_};
}

void Walker::emitUncalledFunctions() {
    const bool keepsAll =
        options_.compilesOnly || (options_.keepsUncalledFunctions && !module_.dropsDeadCode);
    for (Function* function : module_.functions) {
        const bool isExported = options_.compilesOnly || function->isExported;
        if (function->body && (isExported || (keepsAll && !isInstantiated_[function->id]))) {
            generalInstanceOf(*function);
            emitPendingFunctions();
        }
    }
}

// Before SPIR-V 1.4 an entry point lists only its inputs and outputs; since then, every global it uses.
std::vector<Id> Walker::interfaceOf(FunctionInstance& instance, uint32_t number) {
    std::vector<Id> interface;
    const auto list = [&](Global& global) {
        if (std::exchange(global.listedBy, number) != number &&
            (services_.spirvMinor() >= 4 || isInterfaceClass(global.storage)))
            interface.push_back(global.id);
    };
    if (!module_.dropsDeadCode)
        for (Global& global : globals_)
            if (global.variable)
                list(global);
    std::vector<FunctionInstance*> pending{&instance};
    while (!pending.empty()) {
        const FunctionInstance* next = pending.back();
        pending.pop_back();
        for (const Id id : next->globals)
            list(*std::ranges::lower_bound(globals_, id, {}, &Global::id));
        for (FunctionInstance* callee : next->callees)
            if (std::exchange(callee->visitedBy, number) != number)
                pending.push_back(callee);
    }
    std::ranges::sort(interface);
    return interface;
}

void Walker::writeEntryPoint(const EntryPoint& entry, FunctionInstance& instance, uint32_t number) {
    const std::vector<Id> interface = interfaceOf(instance, number);
    // Where dead code is dropped, only now is it known what one entry point uses.
    for (const auto& [storage, what] : SingleVariables) {
        const auto isIn = [&, storage = storage](const Global& global) {
            return global.listedBy == number && global.storage == storage;
        };
        if (module_.dropsDeadCode && std::ranges::count_if(globals_, isIn) > 1) {
            locate(entry.function->loc);
            reportInexpressible(std::string("a shader with two ") + what);
        }
    }
    builder_.addWithText(Section::EntryPoints, spv::Op::EntryPoint,
                         {word(modelOf(entry.stage, module_.usesNvStages)), instance.id},
                         entry.name ? entry.name->text() : options_.entryPoint, interface);
    for (const ExecutionMode& mode : entry.modes)
        writeExecutionMode(entry, mode, instance.id);
    writeImpliedModes(entry, instance.id, interface);
    if (debug_)
        debug_->describeEntryPoint(instance.id);
}

void Walker::writeExecutionMode(const EntryPoint& entry, const ExecutionMode& mode, Id function) {
    locate(mode.loc);
    requirements_.addFor(mode.mode);
    // The two modes exclude each other, which leaves the constant to tell the size.
    if (mode.mode == spv::ExecutionMode::LocalSize && entry.findMode(spv::ExecutionMode::TileShadingRateQCOM))
        return declareWorkgroupSize(mode);
    if (mode.mode == spv::ExecutionMode::LocalSize && !std::ranges::all_of(mode.operands, &Expr::isConstant))
        return writeLocalSize(mode, function);
    std::vector<uint32_t> operands;
    for (Expr* operand : mode.operands) {
        if (mode.usesIds)
            operands.push_back(constantOf(operand));
        else
            appendLiteral(operands, operand);
    }
    if (mode.usesIds)
        requirements_.needVersion(2, "an execution mode with ids");
    builder_.add(Section::ExecutionModes, mode.usesIds ? spv::Op::ExecutionModeId : spv::Op::ExecutionMode,
                 {function, word(mode.mode)}, operands);
}

std::vector<Id> Walker::workgroupSizes(const ExecutionMode& mode) {
    const ScopedValue specializing(builder_.isSpecializing, true);
    std::vector<Id> sizes;
    for (Expr* operand : mode.operands)
        sizes.push_back(convert({constantOf(operand), operand->type}, context_.types.scalar(Scalar::Uint)));
    return sizes;
}

void Walker::declareWorkgroupSize(const ExecutionMode& mode) {
    if (std::exchange(hasWorkgroupSizeConstant_, true))
        return reportInexpressible("two specializable workgroup sizes in one module before SPIR-V 1.6");
    const std::vector<Id> sizes = workgroupSizes(mode);
    const bool isFixed = std::ranges::all_of(mode.operands, &Expr::isConstant);
    const Id size =
        builder_.uniqueDeclaration(isFixed ? spv::Op::ConstantComposite : spv::Op::SpecConstantComposite,
                                   types_.get(context_.types.vector(Scalar::Uint, 3)), sizes);
    builder_.decorate(size, spv::Decoration::BuiltIn, {word(spv::BuiltIn::WorkgroupSize)});
}

// SPIR-V 1.6 deprecates the WorkgroupSize constant, which is the only way that older targets have.
void Walker::writeLocalSize(const ExecutionMode& mode, Id function) {
    if (services_.spirvMinor() >= 6)
        return builder_.add(Section::ExecutionModes, spv::Op::ExecutionModeId,
                            {function, word(spv::ExecutionMode::LocalSizeId)}, workgroupSizes(mode));
    std::vector<uint32_t> defaults;
    for (const Expr* operand : mode.operands) {
        const Expr* initial = operand->is(ExprKind::Variable) ? operand->variable->initializer : operand;
        defaults.push_back(initial->isConstant() ? static_cast<uint32_t>(initial->constant->asInteger()) : 1);
    }
    builder_.add(Section::ExecutionModes, spv::Op::ExecutionMode, {function, word(mode.mode)}, defaults);
    declareWorkgroupSize(mode);
}

void Walker::writeImpliedModes(const EntryPoint& entry, Id function, std::span<const Id> interface) {
    using enum spv::ExecutionMode;
    const auto imply = [&](spv::ExecutionMode mode, Words operands = {}) {
        if (entry.findMode(mode))
            return;
        requirements_.addFor(mode);
        builder_.add(Section::ExecutionModes, spv::Op::ExecutionMode, {function, word(mode)}, operands);
    };
    if (hasWorkgroups(entry.stage) && !entry.findMode(LocalSizeId) && !entry.findMode(TileShadingRateQCOM))
        imply(LocalSize, {1, 1, 1});
    if (module_.capturesTransformFeedback)
        imply(Xfb);
    if (entry.stage != Stage::Fragment)
        return;
    if (!entry.findMode(OriginUpperLeft) && !entry.findMode(OriginLowerLeft))
        imply(options_.target.client == Client::OpenGL ? OriginLowerLeft : OriginUpperLeft);
    for (const Id id : interface) {
        const Variable* variable = std::ranges::lower_bound(globals_, id, {}, &Global::id)->variable;
        // Vulkan asks for these modes of a shader that merely reads the variable, too.
        if (!variable || !variable->flags.hasAny({VariableFlag::Used, VariableFlag::Written}))
            continue;
        if (variable->qualifiers.builtIn == spv::BuiltIn::FragDepth)
            imply(DepthReplacing);
        if (variable->qualifiers.builtIn == spv::BuiltIn::FragStencilRefEXT)
            imply(StencilRefReplacingEXT);
    }
}

} // namespace shale::core::spirv
