// Layouts of a whole stage, which become execution modes (GLSL 4.60, sections 4.4.1 and 4.4.2).
#include "glslang/GLSL/Stage/Stage.h"
#include "glslang/Support/Catalogue/Stages.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

bool belongsTo(spv::ExecutionMode mode, ModeGroup group) {
    return std::ranges::any_of(allLayoutName(), [=](const LayoutName& row) {
        return row.group == group && row.code.as<spv::ExecutionMode>() == mode;
    });
}

void addMode(Unit& unit, const WrittenLayout& layout) {
    const LayoutName& row = *layout.row;
    const auto mode = row.code.as<spv::ExecutionMode>();
    EntryPoint& entry = unit.entryPoint();
    if (const ExecutionMode* earlier =
            row.group == ModeGroup::None ? entry.findMode(mode) : findModeOfGroup(entry, row.group)) {
        if (earlier->mode != mode ||
            (row.takesValue() && earlier->operands[0]->constant->asInteger() != layout.value))
            unit.report(layout.loc, diag::LayoutConflict, layout.name);
        return;
    }
    if (mode == spv::ExecutionMode::Absent)
        return;
    const std::array operands{unit.sema.makeUint(layout.loc, layout.value)};
    entry.modes.push(unit.arena,
                     {mode, layout.loc, row.takesValue() ? unit.arena.copy(operands) : std::span<Expr*>()});
    if (mode == spv::ExecutionMode::PostDepthCoverage && unit.isOn(Switch::ARB_post_depth_coverage) &&
        !entry.findMode(spv::ExecutionMode::EarlyFragmentTests))
        entry.modes.push(unit.arena, {spv::ExecutionMode::EarlyFragmentTests, layout.loc});
    sizeWaitingArrays(unit, layout.loc);
}

int largestWorkgroup(const Unit& unit, size_t axis) {
    const ResourceLimits& limits = unit.options.limits;
    const bool isExt = unit.isOn(Switch::EXT_mesh_shader);
    using Axes = std::array<int, 3>;
    if (unit.stage() == Stage::Mesh)
        return (isExt ? Axes{limits.maxMeshWorkGroupSizeX_EXT, limits.maxMeshWorkGroupSizeY_EXT,
                             limits.maxMeshWorkGroupSizeZ_EXT}
                      : Axes{limits.maxMeshWorkGroupSizeX_NV, limits.maxMeshWorkGroupSizeY_NV,
                             limits.maxMeshWorkGroupSizeZ_NV})[axis];
    if (unit.stage() == Stage::Task)
        return (isExt ? Axes{limits.maxTaskWorkGroupSizeX_EXT, limits.maxTaskWorkGroupSizeY_EXT,
                             limits.maxTaskWorkGroupSizeZ_EXT}
                      : Axes{limits.maxTaskWorkGroupSizeX_NV, limits.maxTaskWorkGroupSizeY_NV,
                             limits.maxTaskWorkGroupSizeZ_NV})[axis];
    return Axes{limits.maxComputeWorkGroupSizeX, limits.maxComputeWorkGroupSizeY,
                limits.maxComputeWorkGroupSizeZ}[axis];
}

void setSize(Unit& unit, WorkgroupSize& group, const WrittenLayout& layout, bool isRedeclared) {
    const auto axis = layout.row->code.as<size_t>();
    const auto value = static_cast<uint32_t>(layout.value);
    group.loc = layout.loc;
    if (layout.row->kind == LayoutKind::LocalSizeId) {
        if (group.specIds[axis] != Unset && group.specIds[axis] != layout.value)
            unit.report(layout.loc, diag::LayoutConflict, layout.name);
        group.specIds[axis] = layout.value;
    } else if (isRedeclared && (group.sizes[axis] != 0 || !unit.isSpirv()) &&
               std::max(group.sizes[axis], 1U) != value) {
        unit.report(layout.loc, diag::LayoutConflict, layout.name);
    } else if (layout.value > largestWorkgroup(unit, axis) && &group == &unit.workgroup) {
        unit.report(layout.loc, diag::WorkgroupTooLarge, layout.name, largestWorkgroup(unit, axis));
    } else {
        group.sizes[axis] = value;
    }
}

// Within one declaration, the last of a repeated qualifier counts.
bool isOverridden(const Unit& unit, const Specifiers& specifiers, const WrittenLayout& layout) {
    const ModeGroup group = layout.row->group;
    const bool groupCounts =
        group != ModeGroup::None && group != ModeGroup::Interlock && group != ModeGroup::Derivatives;
    return (unit.has(When::AnyQualifierOrder) || unit.has(When::EnhancedLayouts)) &&
           std::ranges::any_of(specifiers.layouts, [&](const WrittenLayout& later) {
               return &later > &layout &&
                      (later.row == layout.row || (groupCounts && later.row->group == group));
           });
}

std::array<Expr*, 3> sizeOperands(Unit& unit, WorkgroupSize& group, SourceLoc loc) {
    std::array<Expr*, 3> operands{};
    for (size_t axis = 0; axis < 3; ++axis) {
        operands[axis] = unit.sema.makeUint(loc, std::max(group.sizes[axis], 1U));
        if (group.specIds[axis] == Unset)
            continue;
        Variable*& constant = group.specConstants[axis];
        if (!constant) {
            constant =
                unit.context.newVariable(nullptr, operands[axis]->type, group.loc,
                                         {.storage = Storage::SpecConstant, .specId = group.specIds[axis]});
            unit.addGlobal(constant);
        }
        constant->initializer = operands[axis];
        operands[axis] = unit.sema.makeVariable(loc, constant);
    }
    return operands;
}

void checkDerivativeGroup(Unit& unit, SourceLoc end) {
    const ExecutionMode* group = findModeOfGroup(unit.entryPoint(), ModeGroup::Derivatives);
    const WorkgroupSize& workgroup = unit.workgroup;
    if (!group && hasWorkgroups(unit.stage()) && unit.isOn(Switch::KHR_compute_shader_derivatives))
        unit.report(end, diag::DerivativeGroupMissing);
    if (!group || !workgroup.loc || std::ranges::max(workgroup.specIds) != Unset)
        return;
    const auto size = [&](size_t axis) { return std::max(workgroup.sizes[axis], 1U); };
    if (group->mode == spv::ExecutionMode::DerivativeGroupQuadsKHR && (size(0) % 2 != 0 || size(1) % 2 != 0))
        unit.report(end, diag::DerivativeGroupSize, "width and height are even");
    else if (size(0) * size(1) * size(2) % 4 != 0)
        unit.report(end, diag::DerivativeGroupSize, "size is a multiple of 4");
}

} // namespace

const ExecutionMode* findModeOfGroup(const EntryPoint& entry, ModeGroup group) {
    const auto found = std::ranges::find_if(
        entry.modes, [=](const ExecutionMode& mode) { return belongsTo(mode.mode, group); });
    return found == entry.modes.end() ? nullptr : found;
}

void applyStageLayouts(Unit& unit, const Specifiers& specifiers) {
    const bool hadWorkgroup = unit.workgroup.sizes != std::array<uint32_t, 3>{};
    for (const WrittenLayout& layout : specifiers.layouts) {
        if (isOverridden(unit, specifiers, layout))
            continue;
        switch (layout.row->kind) {
        case LayoutKind::Mode:
        case LayoutKind::ModeWithValue:
        case LayoutKind::FragCoordMode:
        case LayoutKind::FragDepthMode:
        case LayoutKind::StencilMode: addMode(unit, layout); break;
        case LayoutKind::LocalSize:
        case LayoutKind::LocalSizeId: setSize(unit, unit.workgroup, layout, hadWorkgroup); break;
        case LayoutKind::TileShadingRate: setSize(unit, unit.tileShadingRate, layout, false); break;
        case LayoutKind::ViewCount:
            if (const int32_t earlier = std::exchange(unit.viewCount, layout.value);
                earlier != Unset && earlier != layout.value)
                unit.report(layout.loc, diag::LayoutConflict, layout.name);
            break;
        default: break;
        }
    }
}

Expr* workgroupSize(Unit& unit, SourceLoc loc) {
    if (!unit.workgroup.loc && !unit.tileShadingRate.loc)
        return unit.fail(loc, diag::WorkgroupSizeUnknown);
    return unit.sema.makeComposite(loc, unit.types.vector(Scalar::Uint, 3),
                                   sizeOperands(unit, unit.workgroup, loc));
}

void recordWorkgroupModes(Unit& unit, SourceLoc end) {
    const auto record = [&unit](spv::ExecutionMode mode, WorkgroupSize& group) {
        if (group.loc)
            unit.entryPoint().modes.push(
                unit.arena, {mode, group.loc, unit.arena.copy(sizeOperands(unit, group, group.loc))});
    };
    record(spv::ExecutionMode::LocalSize, unit.workgroup);
    record(spv::ExecutionMode::TileShadingRateQCOM, unit.tileShadingRate);
    checkDerivativeGroup(unit, end);
}

} // namespace shale::core::glsl
