// What each entry point lists and declares.
#include "SPIRV/GlslangToSpv/EntryPoints.h"

#include "SPIRV/GlslangToSpv/Code/Operations.h"
#include "SPIRV/GlslangToSpv/DebugInfo.h"

#include <algorithm>

namespace shale::core::spirv {
namespace {

spv::ExecutionModel modelOf(Stage stage, bool usesNvStages) {
    using enum spv::ExecutionModel;
    switch (stage) {
    case Stage::Vertex: return Vertex;
    case Stage::TessControl: return TessellationControl;
    case Stage::TessEvaluation: return TessellationEvaluation;
    case Stage::Geometry: return Geometry;
    case Stage::Fragment: return Fragment;
    case Stage::Compute: return GLCompute;
    case Stage::RayGeneration: return RayGenerationKHR;
    case Stage::Intersection: return IntersectionKHR;
    case Stage::AnyHit: return AnyHitKHR;
    case Stage::ClosestHit: return ClosestHitKHR;
    case Stage::Miss: return MissKHR;
    case Stage::Callable: return CallableKHR;
    case Stage::Task: return usesNvStages ? TaskNV : TaskEXT;
    case Stage::Mesh: return usesNvStages ? MeshNV : MeshEXT;
    }
    return Absent;
}

// SPV_NV_push_constant_bank allows a block for each bank.
bool isBanked(const Global& global) {
    const Decoration* entry = global.variable ? global.variable->qualifiers.decorations : nullptr;
    while (entry && entry->decoration != spv::Decoration::BankNV)
        entry = entry->next;
    return entry != nullptr;
}

bool isInterfaceClass(spv::StorageClass storage) {
    return storage == spv::StorageClass::Input || storage == spv::StorageClass::Output;
}

std::vector<FunctionInstance*> reachedFrom(FunctionInstance& main, uint32_t number) {
    std::vector<FunctionInstance*> reached{&main};
    for (size_t i = 0; i < reached.size(); ++i)
        for (FunctionInstance* callee : reached[i]->callees)
            if (std::exchange(callee->visitedBy, number) != number)
                reached.push_back(callee);
    return reached;
}

} // namespace

// Before SPIR-V 1.4 an entry point lists only its inputs and outputs; since then, every global it uses.
std::vector<Id> EntryPointWriter::interfaceOf(std::span<FunctionInstance* const> reached, uint32_t number) {
    std::vector<Id> interface;
    const auto list = [&](Global& global) {
        if (std::exchange(global.listedBy, number) != number &&
            (emitter_.spirvMinor() >= 4 || isInterfaceClass(global.storage)))
            interface.push_back(global.id);
    };
    // The entry points of a library each have their own.
    if (emitter_.module.entryPoints.size() == 1)
        for (Global& global : emitter_.globals.all())
            if (global.variable)
                list(global);
    for (const FunctionInstance* function : reached)
        for (const Id id : function->globals)
            list(emitter_.globals.find(id));
    // The ids come in a few ascending runs, which a merge sort is quick on.
    std::ranges::stable_sort(interface);
    return interface;
}

void EntryPointWriter::writeEntryPoint(const EntryPoint& entry, FunctionInstance& instance, uint32_t number) {
    const std::vector<FunctionInstance*> reached = reachedFrom(instance, number);
    if (entry.findMode(spv::ExecutionMode::MaximallyReconvergesKHR))
        for (const FunctionInstance* function : reached)
            if (function->repacksAt)
                emitter_.context.diagnostics.report(function->repacksAt, diag::RepackedWhileReconverging);
    const std::vector<Id> interface = interfaceOf(reached, number);
    // Only now is it known what one entry point uses, and where dead code does not count, only later.
    std::vector<spv::StorageClass> singles;
    for (const Global& global : emitter_.globals.all()) {
        if (global.listedBy != number || isBanked(global) || !global.lastUser ||
            !allowsOneVariable(global.storage) ||
            (emitter_.module.keepsOnlyWhatIsUsed && builder_.takesNotes()))
            continue;
        if (std::ranges::count(singles, global.storage) == 1)
            emitter_.context.diagnostics.report(entry.function->loc, diag::StorageUsedTwice,
                                                pluralOf(global.storage));
        singles.push_back(global.storage);
    }
    builder_.addWithText(Section::EntryPoints, spv::Op::EntryPoint,
                         {word(modelOf(entry.stage, emitter_.module.usesNvStages)), instance.id},
                         entry.name ? entry.name->text() : emitter_.options.entryPoint, interface);
    for (const ExecutionMode& mode : entry.modes)
        writeExecutionMode(entry, mode, instance.id);
    writeImpliedModes(entry, instance.id, interface);
    if (emitter_.debug)
        emitter_.debug->describeEntryPoint(instance.id);
}

void EntryPointWriter::writeExecutionMode(const EntryPoint& entry, const ExecutionMode& mode, Id function) {
    emitter_.locate(mode.loc);
    emitter_.requirements.addFor(mode.mode);
    // The two modes exclude each other, which leaves the constant to tell the size.
    if (mode.mode == spv::ExecutionMode::LocalSize && entry.findMode(spv::ExecutionMode::TileShadingRateQCOM))
        return declareWorkgroupSize(mode);
    if (mode.mode == spv::ExecutionMode::LocalSize && !std::ranges::all_of(mode.operands, &Expr::isConstant))
        return writeLocalSize(mode, function);
    std::vector<uint32_t> operands;
    for (Expr* operand : mode.operands) {
        if (mode.usesIds)
            operands.push_back(emitter_.specConstants.idOf(operand));
        else
            appendLiteral(operands, operand);
    }
    if (mode.usesIds)
        emitter_.requirements.needVersion(2, "an execution mode with ids");
    builder_.add(Section::ExecutionModes, mode.usesIds ? spv::Op::ExecutionModeId : spv::Op::ExecutionMode,
                 {function, word(mode.mode)}, operands);
}

std::vector<Id> EntryPointWriter::workgroupSizes(const ExecutionMode& mode) {
    const Operations ops = Operations::forSpecConstants(emitter_);
    std::vector<Id> sizes;
    for (Expr* operand : mode.operands)
        sizes.push_back(ops.convert({emitter_.specConstants.idOf(operand), operand->type},
                                    emitter_.context.types.scalar(Scalar::Uint)));
    return sizes;
}

void EntryPointWriter::declareWorkgroupSize(const ExecutionMode& mode) {
    if (std::exchange(hasWorkgroupSizeConstant_, true))
        return emitter_.report(diag::TwoSpecializedWorkgroupSizes);
    const std::vector<Id> sizes = workgroupSizes(mode);
    const bool isFixed = std::ranges::all_of(mode.operands, &Expr::isConstant);
    const Id size =
        builder_.uniqueDeclaration(isFixed ? spv::Op::ConstantComposite : spv::Op::SpecConstantComposite,
                                   emitter_.types.get(emitter_.context.types.vector(Scalar::Uint, 3)), sizes);
    builder_.decorate(size, spv::Decoration::BuiltIn, {word(spv::BuiltIn::WorkgroupSize)});
}

// SPIR-V 1.6 deprecates the WorkgroupSize constant, which is the only way that older targets have.
void EntryPointWriter::writeLocalSize(const ExecutionMode& mode, Id function) {
    if (emitter_.spirvMinor() >= 6)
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

void EntryPointWriter::writeImpliedModes(const EntryPoint& entry, Id function,
                                         std::span<const Id> interface) {
    using enum spv::ExecutionMode;
    const auto imply = [&](spv::ExecutionMode mode, Words operands = {}) {
        if (entry.findMode(mode))
            return;
        emitter_.requirements.addFor(mode);
        builder_.add(Section::ExecutionModes, spv::Op::ExecutionMode, {function, word(mode)}, operands);
    };
    if (hasWorkgroups(entry.stage) && !entry.findMode(LocalSizeId) && !entry.findMode(TileShadingRateQCOM))
        imply(LocalSize, {1, 1, 1});
    if (emitter_.module.capturesTransformFeedback)
        imply(Xfb);
    if (entry.stage != Stage::Fragment)
        return;
    if (!entry.findMode(OriginUpperLeft) && !entry.findMode(OriginLowerLeft))
        imply(emitter_.options.target.client == Client::OpenGL ? OriginLowerLeft : OriginUpperLeft);
    for (const Id id : interface) {
        const Variable* variable = emitter_.globals.find(id).variable;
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
