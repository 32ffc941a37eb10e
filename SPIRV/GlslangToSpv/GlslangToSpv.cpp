// The order in which a module is written: requirements, globals, functions as they are reached, entry points.
#include "SPIRV/GlslangToSpv/GlslangToSpv.h"

#include "SPIRV/GlslangToSpv/Code/FunctionEmitter.h"
#include "SPIRV/GlslangToSpv/DebugInfo.h"
#include "SPIRV/GlslangToSpv/EntryPoints.h"

namespace shale::core::spirv {
namespace {

void addDeclaredRequirements(ModuleEmitter& emitter) {
    const Module& module = emitter.module;
    Requirements& requirements = emitter.requirements;
    for (const EntryPoint& entry : module.entryPoints) {
        requirements.here = entry.function ? entry.function->loc : SourceLoc{};
        requirements.addFor(entry.stage);
    }
    for (const spv::Capability capability : module.capabilities)
        requirements.add(capability);
    for (const Name* extension : module.extensions)
        requirements.addExtension(extension->text());
    if (module.usesVulkanMemoryModel)
        requirements.add(spv::Capability::VulkanMemoryModel);
    if (emitter.options.compilesOnly)
        requirements.add(spv::Capability::Linkage);
}

// GLSL's interface is what the shader declares, whether or not it is used. Predeclared variables are not.
void declareInterface(ModuleEmitter& emitter) {
    const Module& module = emitter.module;
    for (Variable* global : module.globals) {
        const Storage storage = global->storage();
        if (storage == Storage::SpecConstant) {
            if (!module.dropsDeadCode || global->is(VariableFlag::Live))
                emitter.specConstants.declare(*global);
        } else if (!module.dropsDeadCode &&
                   !isOneOf(storage, {Storage::Local, Storage::Private, Storage::Const}) &&
                   !isInHeap(*global)) {
            emitter.globals.placeOf(*global, nullptr);
        }
    }
}

// Emitting a function finds its callees. The first function with an error ends that.
void emitPendingFunctions(ModuleEmitter& emitter) {
    const Diagnostics& diagnostics = emitter.context.diagnostics;
    const uint32_t earlierErrors = diagnostics.errorCount();
    while (diagnostics.errorCount() == earlierErrors) {
        FunctionInstance* instance = emitter.instances.takePending();
        if (!instance)
            return;
        emitFunction(emitter, *instance);
    }
}

void emitUncalledFunctions(ModuleEmitter& emitter) {
    const Options& options = emitter.options;
    const bool keepsAll = options.keepsUncalledFunctions && !emitter.module.dropsDeadCode;
    for (Function* function : emitter.module.functions) {
        const bool isExported = options.compilesOnly || function->isExported;
        if (function->body && (isExported || (keepsAll && !emitter.instances.hasAny(*function)))) {
            emitter.instances.findGeneral(*function, nullptr);
            emitPendingFunctions(emitter);
        }
    }
}

void emitEntryPoints(ModuleEmitter& emitter) {
    const auto& entries = emitter.module.entryPoints;
    std::vector<FunctionInstance*> mains;
    for (const EntryPoint& entry : entries) {
        emitter.stage = entry.stage;
        const bool hasMain = entry.function && !emitter.options.compilesOnly;
        mains.push_back(hasMain ? emitter.instances.findGeneral(*entry.function, nullptr) : nullptr);
        emitPendingFunctions(emitter);
    }
    emitUncalledFunctions(emitter);
    EntryPointWriter writer(emitter);
    for (uint32_t i = 0; i < mains.size(); ++i)
        if (mains[i])
            writer.writeEntryPoint(entries[i], *mains[i], i + 1);
}

} // namespace

ModuleEmitter::ModuleEmitter(Context& context, const Module& module, const Options& options)
    : context(context), module(module), options(options), stage(module.stage()),
      requirements(module, options, context.diagnostics),
      builder(requirements, context.diagnostics, options.target.spirvMinor,
              options.debugInfo != DebugInfo::Stripped),
      locals(context.variableCount) {}

ModuleEmitter::~ModuleEmitter() = default;

void ModuleEmitter::locate(SourceLoc loc) {
    if (!loc)
        return;
    requirements.here = loc;
    if (debug)
        debug->moveTo(loc);
}

void ModuleEmitter::holdResource() {
    if (!module.allowsResourceValues)
        report(diag::ResourceAsValue);
    else if (!needsLegalizationAt)
        needsLegalizationAt = requirements.here;
}

EmittedModule glslangToSpv(Context& context, const Module& module, const Options& options,
                           std::span<const std::string> processes) {
    const uint32_t earlierErrors = context.diagnostics.errorCount();
    ModuleEmitter emitter(context, module, options);
    addDeclaredRequirements(emitter);
    if (!isOneOf(options.debugInfo, {DebugInfo::Stripped, DebugInfo::Names}))
        emitter.debug = std::make_unique<DebugInfoWriter>(emitter, processes);
    if (options.debugInfo != DebugInfo::Stripped)
        writeSourceLanguage(emitter, !emitter.debug);
    declareInterface(emitter);
    emitEntryPoints(emitter);

    const bool hasAddresses = emitter.requirements.has(spv::Capability::PhysicalStorageBufferAddresses);
    const bool hasVulkanModel = emitter.requirements.has(spv::Capability::VulkanMemoryModel);
    std::vector<uint32_t> words = emitter.builder.assemble(
        hasAddresses ? spv::AddressingModel::PhysicalStorageBuffer64 : spv::AddressingModel::Logical,
        hasVulkanModel ? spv::MemoryModel::Vulkan : spv::MemoryModel::GLSL450);
    if (context.diagnostics.errorCount() != earlierErrors)
        return {};
    return {std::move(words), emitter.needsLegalizationAt};
}

} // namespace shale::core::spirv
