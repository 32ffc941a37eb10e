// What is settled at the end of a unit, and the link-time rules for one stage.
#include "glslang/GLSL/BuiltIns/BuiltIns.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/GLSL/FrontEnd.h"
#include "glslang/GLSL/Stage/Stage.h"
#include "glslang/Support/Catalogue/Stages.h"
#include "glslang/Support/Catalogue/Variables.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

const Type* withImplicitSize(TypeTable& types, const Type* type, uint32_t usedLength) {
    if (type->isArray() && type->element->isUnsizedArray())
        return types.array(withImplicitSize(types, type->element, usedLength), type->size);
    if (!type->isUnsizedArray() || usedLength == IndexedAtRunTime)
        return type;
    return types.array(type->element, std::max(usedLength, 1U));
}

void sizeMembers(TypeTable& types, Struct& block) {
    const bool mayEndOpen = block.qualifiers.storage == Storage::Buffer;
    for (Member& member : block.members)
        if (!mayEndOpen || &member != &block.members.back())
            member.type = withImplicitSize(types, member.type, member.usedLength);
    types.finishStruct(&block);
}

// What a stage's predeclared outputs are used for.
struct OutputUse {
    explicit OutputUse(const Module& module) {
        for (const Variable* variable : module.globals) {
            const Type* element = variable->type->withoutArrays();
            if (variable->storage() != Storage::Output)
                continue;
            const bool isWritten = variable->is(VariableFlag::Written);
            if (!variable->qualifiers.isBuiltIn())
                writesUserOutput |= isWritten;
            else if (element->isBlock())
                for (const Member& member : element->record->members)
                    note(member.name, member.isUsed, std::max(member.usedLength, member.type->size));
            else
                note(variable->name, isWritten, 0);
        }
    }

    void note(const Name* name, bool isUsed, uint32_t length) {
        const Text text = textOf(name);
        writesColor |= isUsed && (text == "gl_FragColor" || text == "gl_SecondaryFragColorEXT");
        writesData |= isUsed && (text == "gl_FragData" || text == "gl_SecondaryFragDataEXT");
        usesClipVertex |= isUsed && text == "gl_ClipVertex";
        if (text == "gl_ClipDistance" || text == "gl_CullDistance") {
            usesDistances |= isUsed;
            distances += length;
        }
    }

    bool writesUserOutput = false;
    bool writesColor = false;
    bool writesData = false;
    bool usesClipVertex = false;
    bool usesDistances = false;
    int64_t distances = 0;
};

void checkFragmentOutputs(Diagnostics& diagnostics, const OutputUse& use, SourceLoc loc) {
    if (use.writesColor && use.writesData)
        diagnostics.report(loc, diag::BothWritten, "'gl_FragColor'", "'gl_FragData'");
    else if ((use.writesColor || use.writesData) && use.writesUserOutput)
        diagnostics.report(loc, diag::BothWritten, use.writesColor ? "'gl_FragColor'" : "'gl_FragData'",
                           "an output of its own");
}

// GLSL lets a shader that writes 'gl_FragColor' or 'gl_FragData' declare outputs that it never writes, but in
// SPIR-V two outputs cannot share a location.
void hideDisplacedOutputs(Module& module, const OutputUse& use) {
    for (Variable* output : module.globals)
        if (output->storage() == Storage::Output && !output->qualifiers.isBuiltIn() &&
            (use.writesData || output->qualifiers.location <= 0))
            output->qualifiers = {.storage = Storage::Private};
}

void checkOutputs(Diagnostics& diagnostics, Module& module, const Options& options) {
    const int mostDistances = options.limits.maxCombinedClipAndCullDistances;
    const OutputUse use(module);
    checkFragmentOutputs(diagnostics, use, {});
    if ((use.writesColor || use.writesData) && !use.writesUserOutput && options.target.isSpirv())
        hideDisplacedOutputs(module, use);
    if (use.usesClipVertex && use.usesDistances)
        diagnostics.report({}, diag::BothWritten, "'gl_ClipVertex'", "clip or cull distances");
    if (use.distances > mostDistances)
        diagnostics.report({}, diag::TooManyDistances, mostDistances);

    if (module.language != spv::SourceLanguage::ESSL || module.stage() != Stage::Fragment)
        return;
    const auto isColor = [](const Variable* one) {
        return one->storage() == Storage::Output && !one->qualifiers.isBuiltIn();
    };
    const auto isUnplaced = [&](const Variable* one) {
        return isColor(one) && one->qualifiers.location == Unset;
    };
    if (std::ranges::count_if(module.globals, isColor) > 1 && std::ranges::any_of(module.globals, isUnplaced))
        diagnostics.report({}, diag::OutputLocations);
}

void checkSingletons(Diagnostics& diagnostics, const Module& module) {
    const auto count = [&](auto matches) { return std::ranges::count_if(module.globals, matches); };
    const auto requireOne = [&](Storage storage, Text what) {
        if (count([=](const Variable* variable) { return variable->storage() == storage; }) > 1)
            diagnostics.report({}, diag::OnlyOneBlock, what);
    };
    const auto isBanked = [](const Variable* variable) {
        return hasDecoration(variable->qualifiers, spv::Decoration::BankNV);
    };
    if (count(isBanked) == 0)
        requireOne(Storage::PushConstant, "'push_constant' block");
    requireOne(Storage::ShaderRecord, "shader record");
    requireOne(Storage::TaskPayload, "task payload");
    if (count([](const Variable* variable) { return variable->qualifiers.has(Qualifier::PerTask); }) > 1)
        diagnostics.report({}, diag::OnlyOneBlock, "'taskNV' block");
    const auto hasShared = [&](bool isBlock) {
        return count([=](const Variable* one) {
                   return one->storage() == Storage::Workgroup &&
                          one->type->withoutArrays()->isBlock() == isBlock;
               }) != 0;
    };
    if (hasShared(true) && hasShared(false))
        diagnostics.report({}, diag::SharedMixed);
}

// An entry point can have one variable in each of these storages, but a header that several shaders share
// may declare more.
void keepOneVariable(Diagnostics& diagnostics, Module& module, Storage storage, Text what) {
    if (std::ranges::count(module.globals, storage, &Variable::storage) < 2)
        return;
    bool hasOne = false;
    for (Variable* variable : module.globals) {
        if (variable->storage() != storage)
            continue;
        if (!variable->is(VariableFlag::Used))
            variable->qualifiers = {.storage = Storage::Private};
        else if (std::exchange(hasOne, true))
            diagnostics.report(variable->loc, diag::OnlyOneAllowed, what);
    }
}

void addDefaultMode(Context& context, EntryPoint& entry, ModeGroup group, spv::ExecutionMode mode) {
    if (!findModeOfGroup(entry, group))
        entry.modes.push(context.arena, {mode});
}

void finishGeometryModes(Context& context, Module& module) {
    EntryPoint& entry = module.entryPoints[0];
    if (!entry.findMode(spv::ExecutionMode::Invocations))
        entry.modes.push(context.arena, {spv::ExecutionMode::Invocations,
                                         {},
                                         context.arena.copy(std::array{Sema(context).makeUint({}, 1)})});
    // GL_NV_geometry_shader_passthrough: the output is the input primitive.
    const auto passesThrough = [](const Variable* variable) {
        return hasDecoration(variable->qualifiers, spv::Decoration::PassthroughNV);
    };
    const uint32_t vertices = perVertexLength(entry, {}, {.storage = Storage::Input});
    if (vertices == 0 || vertices > 3 || std::ranges::none_of(module.globals, passesThrough))
        return;
    constexpr std::array Outputs{spv::ExecutionMode::OutputPoints, spv::ExecutionMode::OutputLineStrip,
                                 spv::ExecutionMode::OutputTriangleStrip};
    addDefaultMode(context, entry, ModeGroup::OutputPrimitive, Outputs[vertices - 1]);
    if (!entry.findMode(spv::ExecutionMode::OutputVertices))
        entry.modes.push(context.arena,
                         {spv::ExecutionMode::OutputVertices,
                          {},
                          context.arena.copy(std::array{Sema(context).makeUint({}, vertices)})});
}

void finishModes(Context& context, Module& module) {
    EntryPoint& entry = module.entryPoints[0];
    const Stage stage = entry.stage;
    const auto require = [&](const ExecutionMode* mode, Text what) {
        if (!mode)
            context.diagnostics.report({}, diag::StageLayoutMissing, stageName(stage), what);
    };
    if (stage == Stage::Geometry)
        finishGeometryModes(context, module);
    if (stage == Stage::TessEvaluation) {
        addDefaultMode(context, entry, ModeGroup::Spacing, spv::ExecutionMode::SpacingEqual);
        addDefaultMode(context, entry, ModeGroup::Winding, spv::ExecutionMode::VertexOrderCcw);
    }
    if (stage == Stage::TessEvaluation || stage == Stage::Geometry)
        require(findModeOfGroup(entry, ModeGroup::Primitive), "its input primitive");
    if (stage == Stage::Geometry || stage == Stage::Mesh)
        require(findModeOfGroup(entry, ModeGroup::OutputPrimitive), "its output primitive");
    if (stage == Stage::TessControl || stage == Stage::Geometry || stage == Stage::Mesh)
        require(entry.findMode(spv::ExecutionMode::OutputVertices),
                stage == Stage::TessControl ? "'vertices'" : "'max_vertices'");
    if (entry.findMode(spv::ExecutionMode::PostDepthCoverage))
        require(entry.findMode(spv::ExecutionMode::EarlyFragmentTests),
                "'early_fragment_tests' beside 'post_depth_coverage'");
    if (stage == Stage::Mesh)
        require(entry.findMode(spv::ExecutionMode::OutputPrimitivesEXT), "'max_primitives'");
}

ConditionId conditionOf(Stage stage) {
    switch (stage) {
    case Stage::TessControl:
    case Stage::TessEvaluation: return When::Tessellation;
    case Stage::Geometry: return When::Geometry;
    case Stage::Compute: return When::Compute;
    case Stage::Task:
    case Stage::Mesh: return When::Mesh;
    default: return ConditionId::Always;
    }
}

void addImpliedModes(Unit& unit, SourceLoc end) {
    if (unit.interlockCalls == 1)
        unit.report(end, diag::InterlockUnpaired);
    if (unit.interlockCalls != 0)
        addDefaultMode(unit.context, unit.entryPoint(), ModeGroup::Interlock,
                       spv::ExecutionMode::PixelInterlockOrderedEXT);
    if (unit.isOn(Switch::EXT_opacity_micromap_ray_query_mode)) {
        const std::array isEnabled{useBuiltInVariable(unit, end, unit.intern("gl_EnableOpacityMicromapEXT"))};
        unit.entryPoint().modes.push(
            unit.arena, {spv::ExecutionMode::OpacityMicromapIdKHR, end, unit.arena.copy(isEnabled), true});
    }
    recordWorkgroupModes(unit, end);
}

} // namespace

void finishUnit(Unit& unit, SourceLoc end) {
    Module& module = unit.module;
    if (!unit.has(conditionOf(unit.stage())))
        unit.require(end, conditionOf(unit.stage()), "a " + std::string(stageName(unit.stage())) + " shader");
    for (Variable* local : unit.unsizedLocals)
        local->type = withImplicitSize(unit.types, local->type, local->usedLength);
    // An any-hit shader may declare a payload, but can trace no ray with it, and SPIR-V does not let it use
    // one.
    for (Variable* data : unit.rayData)
        if (unit.stage() == Stage::AnyHit && data->storage() == Storage::RayPayload &&
            data->is(VariableFlag::Used))
            data->qualifiers = {.storage = Storage::Private};
    for (const Variable* block : unit.gatheredBlocks)
        finishMembers(unit, *block->type->record);
    if (unit.stage() == Stage::Fragment && !unit.context.diagnostics.hasErrors())
        checkFragmentOutputs(unit.context.diagnostics, OutputUse(module), end);
    addImpliedModes(unit, end);
    recordCaptureStrides(unit);
    module.usesNvStages = isRayTracingStage(unit.stage())
                              ? !unit.isOn(Switch::EXT_ray_tracing) &&
                                    (unit.isOn(Switch::NV_ray_tracing) || unit.options.target.spirvMinor < 4)
                              : unit.isOn(Switch::NV_mesh_shader) && !unit.isOn(Switch::EXT_mesh_shader);
}

void finishStage(Context& context, Module& module, const Options& options) {
    finishModes(context, module);
    checkOutputs(context.diagnostics, module, options);
    checkSingletons(context.diagnostics, module);
    if (isRayTracingStage(module.stage())) {
        keepOneVariable(context.diagnostics, module, Storage::IncomingRayPayload, "incoming payload");
        keepOneVariable(context.diagnostics, module, Storage::IncomingCallableData, "incoming callable data");
        keepOneVariable(context.diagnostics, module, Storage::HitAttribute, "hit attribute");
    }
    for (Variable* variable : module.globals) {
        const Type* element = variable->type->withoutArrays();
        const uint32_t length =
            variable->type->isArray() && isPerVertexArrayed(module.stage(), variable->qualifiers)
                ? perVertexLength(module.entryPoints[0], options.limits, variable->qualifiers)
                : 0;
        if (length != 0)
            fitPerVertexArray(context, {}, *variable, length);
        variable->type = withImplicitSize(context.types, variable->type, variable->usedLength);
        if (element->isBlock() && element->holds.has(Holds::UnsizedArray))
            sizeMembers(context.types, *element->record);
    }
    finishCapture(context, module, options);
    if (options.invertsY && !context.diagnostics.hasErrors())
        invertY(context, module);
}

} // namespace shale::core::glsl
