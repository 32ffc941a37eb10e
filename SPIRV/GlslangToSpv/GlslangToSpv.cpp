// The order in which a module is written: requirements, globals, functions as they are reached, entry points.
#include "SPIRV/GlslangToSpv/GlslangToSpv.h"

#include "SPIRV/GlslangToSpv/Code/FunctionEmitter.h"
#include "SPIRV/GlslangToSpv/DebugInfo.h"
#include "SPIRV/GlslangToSpv/EntryPoints.h"
#include "SPIRV/GlslangToSpv/StageRequirements.h"
#include "glslang/Support/Catalogue/Link.h"
#include "glslang/Support/Catalogue/Stages.h"

namespace shale::core::spirv {
namespace {

void addDeclaredRequirements(ModuleEmitter& emitter) {
    const Module& module = emitter.module;
    Requirements& requirements = emitter.requirements;
    for (const EntryPoint& entry : module.entryPoints) {
        requirements.here = entry.function ? entry.function->loc : SourceLoc{};
        requireStage(requirements, entry.stage);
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
// An output is part of any interface, since the next stage may read it.
bool isDeclaredUnused(const ModuleEmitter& emitter, const Variable& global) {
    const Module& module = emitter.module;
    const Storage storage = global.storage();
    if (isOneOf(storage, {Storage::Local, Storage::Private, Storage::Const}) || isInHeap(global))
        return false;
    if (!module.keepsOnlyWhatIsUsed)
        return true;
    if (storage == Storage::Output)
        return module.entryPoints.size() == 1;
    return emitter.options.preservesBindings &&
           isOneOf(storage, {Storage::Uniform, Storage::Buffer, Storage::SpecConstant});
}

void declareInterface(ModuleEmitter& emitter) {
    for (Variable* global : emitter.module.globals) {
        if (!isDeclaredUnused(emitter, *global))
            continue;
        if (global->storage() == Storage::SpecConstant)
            emitter.specConstants.declare(*global);
        else
            emitter.globals.placeOf(*global, nullptr);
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
    const bool keepsAll = options.keepsUncalledFunctions && !emitter.module.keepsOnlyWhatIsUsed;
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
        emitter.formsQuads = entry.formsQuads();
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
      requirements({options.target.spirvMinor, module.usesNvStages, module.sourceExtensions,
                    module.extensions, options.allowedExtensions}),
      builder(requirements, context.diagnostics, options.target.spirvMinor,
              options.debugInfo != DebugInfo::Stripped),
      locals(context.variableCount) {}

ModuleEmitter::~ModuleEmitter() = default;

void ModuleEmitter::locate(SourceLoc loc) {
    if (!loc)
        return;
    if (std::exchange(requirements.here, loc) != loc && builder.takesNotes())
        builder.touchPosition();
    if (debug)
        debug->moveTo(loc);
}

void ModuleEmitter::holdResource() {
    if (!module.allowsResourceValues)
        report(diag::ResourceAsValue);
    else if (!holdsResourceAt)
        holdsResourceAt = requirements.here;
}

std::optional<uint32_t> ModuleEmitter::findForeignUse(const void* flagged) {
    if (foreignNumbers.empty()) {
        for (uint32_t i = 0; i < module.foreignUses.size(); ++i) {
            const ForeignUse& use = module.foreignUses[i];
            for (const void* key : std::initializer_list<const void*>{use.expr, use.statement, use.variable})
                foreignNumbers.emplace(std::tuple(use.stage, use.formsQuads, key), i);
        }
    }
    const auto found = foreignNumbers.find({stage, formsQuads, flagged});
    return found == foreignNumbers.end() ? std::nullopt : std::optional(found->second);
}

Id ModuleEmitter::refuse(const void* foreign, Id type) {
    const uint32_t number = findForeignUse(foreign).value_or(0);
    if (!builder.takesNotes())
        reportForeignUse(context.diagnostics, module, number);
    if (type != 0)
        return builder.compute(spv::Op::RefusedValue, type, {number});
    builder.execute(spv::Op::RefusedEffect, {number});
    return 0;
}

void reportForeignUse(Diagnostics& diagnostics, const Module& module, uint32_t number) {
    const ForeignUse& use = module.foreignUses[number];
    if (use.lacksQuads)
        return diagnostics.report(use.loc, diag::DerivativeGroupSize, "size is a multiple of 4");
    diagnostics.report(use.loc, diag::NotInStage, use.name, stageName(use.stage));
}

EmittedModule glslangToSpv(Context& context, const Module& module, const Options& options, Audience audience,
                           std::span<const std::string> processes) {
    const uint32_t earlierErrors = context.diagnostics.errorCount();
    ModuleEmitter emitter(context, module, options);
    if (audience == Audience::Optimizer)
        emitter.builder.takeNotes();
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
    return {std::move(words), emitter.holdsResourceAt, emitter.requirements.shortfalls()};
}

} // namespace shale::core::spirv
