// Checks where layout qualifiers stand (GLSL 4.60, section 4.4).
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/Support/Catalogue/Qualifiers.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

std::pair<LayoutPlace, Text> placeOf(Storage storage) {
    switch (storage) {
    case Storage::Input: return {OfInput, "an input"};
    case Storage::Output: return {OfOutput, "an output"};
    case Storage::Uniform:
    case Storage::PushConstant: return {OfUniform, "a uniform"};
    case Storage::Buffer:
    case Storage::ShaderRecord: return {OfBuffer, "a buffer"};
    case Storage::Workgroup:
    case Storage::TaskPayload: return {OfShared, "a shared"};
    case Storage::Const:
    case Storage::SpecConstant: return {OfConstant, "a constant"};
    case Storage::Local:
    case Storage::Private: return {OfLocal, "an ordinary"};
    default: return {OfPayload, "a ray tracing"};
    }
}

Text nounOf(LayoutPlace form) {
    switch (form) {
    case OnDefault: return " default";
    case OnVariable: return " variable";
    case OnBlock: return " block";
    default: return " block's member";
    }
}

// Whether glslang passes over this layout where it does not belong, so that shaders have come to have it
// there.
bool isHarmless(const WrittenLayout& layout, LayoutPlace form, Storage storage) {
    const LayoutName& row = *layout.row;
    switch (row.kind) {
    case LayoutKind::Format:
    case LayoutKind::Set:
    case LayoutKind::BufferReferenceAlign:
    case LayoutKind::DescriptorSize:
    case LayoutKind::TileAttachment:
    case LayoutKind::Decoration:
    case LayoutKind::DecorationWithValue: return true;
    case LayoutKind::LocalSize:
    case LayoutKind::TileShadingRate: return form != OnDefault && layout.value == 1;
    case LayoutKind::FragCoordMode:
    case LayoutKind::FragDepthMode:
    case LayoutKind::StencilMode: return form != OnVariable;
    case LayoutKind::ViewCount:
    case LayoutKind::DescriptorHeap: return form == OnDefault;
    case LayoutKind::InputAttachment: return form == OnDefault || storage == Storage::Local;
    case LayoutKind::Packing:
    case LayoutKind::MatrixOrder:
    case LayoutKind::Align: return form == OnVariable && storage == Storage::Workgroup;
    default: return false;
    }
}

void undo(Unit& unit, const LayoutName& row, Qualifiers& qualifiers) {
    switch (row.kind) {
    case LayoutKind::Format: qualifiers.format = spv::ImageFormat::Absent; break;
    case LayoutKind::Set: qualifiers.set = Unset; break;
    case LayoutKind::DescriptorSize: qualifiers.descriptorSize = Unset; break;
    case LayoutKind::InputAttachment: qualifiers.inputAttachment = Unset; break;
    case LayoutKind::Packing: qualifiers.packing = Packing::None; break;
    case LayoutKind::MatrixOrder: qualifiers.matrixOrder = MatrixOrder::Inherit; break;
    case LayoutKind::Align: qualifiers.align = Unset; break;
    case LayoutKind::Decoration:
    case LayoutKind::DecorationWithValue:
        for (const Decoration* entry = std::exchange(qualifiers.decorations, nullptr); entry;
             entry = entry->next)
            if (entry->decoration != row.code.as<spv::Decoration>())
                addDecoration(unit, qualifiers, entry->decoration, entry->operands, entry->usesIds);
        break;
    default: break;
    }
}

// Reports and takes away the layouts that pass the test.
template <class Test>
void dropLayouts(Unit& unit, Specifiers& specifiers, Qualifiers& settled, Text place, Test test) {
    for (const WrittenLayout& layout : std::exchange(specifiers.layouts, {})) {
        if (!test(layout)) {
            specifiers.layouts.push(unit.arena, layout);
            continue;
        }
        unit.report(layout.loc, diag::QualifierIgnored, layout.name->text(), place);
        undo(unit, *layout.row, specifiers.qualifiers);
        undo(unit, *layout.row, settled);
    }
}

} // namespace

bool checkLayoutPlaces(Unit& unit, Specifiers& specifiers, LayoutPlace form, Qualifiers& settled) {
    const auto [place, owner] = placeOf(settled.storage);
    // GL_NV_mesh_shader's task memory is laid out like a buffer.
    const uint16_t places = place | (specifiers.qualifiers.has(Qualifier::PerTask) ? OfBuffer : 0);
    const auto fits = [&](const LayoutName& row) {
        return (row.places & form) != 0 && (row.places & places) != 0;
    };
    bool allFit = true;
    for (WrittenLayout& layout : specifiers.layouts) {
        // A name may have another meaning in another place, as 'points' has.
        for (const LayoutName& row : findLayoutName(layout.name))
            if (!fits(*layout.row) && fits(row) && unit.has(row.availability))
                layout.row = &row;
        allFit &= fits(*layout.row);
    }
    if (allFit)
        return true;
    const std::string where = std::string(owner).append(nounOf(form));
    dropLayouts(unit, specifiers, settled, where, [&](const WrittenLayout& layout) {
        return !fits(*layout.row) && isHarmless(layout, form, settled.storage);
    });
    for (const WrittenLayout& layout : specifiers.layouts)
        if (!fits(*layout.row))
            reportMisplaced(unit, layout.loc, layout.name->text(), where);
    return std::ranges::all_of(specifiers.layouts,
                               [&](const WrittenLayout& layout) { return fits(*layout.row); });
}

void dropHarmlessLayouts(Unit& unit, Specifiers& specifiers, Qualifiers& settled, Text place) {
    dropLayouts(unit, specifiers, settled, place, [](const WrittenLayout& layout) {
        const LayoutKind kind = layout.row->kind;
        return kind != LayoutKind::Format && kind != LayoutKind::Set &&
               isHarmless(layout, OnMember, Storage::Local);
    });
}

void dropAllLayouts(Unit& unit, Specifiers& specifiers, Text place) {
    if (std::exchange(specifiers.layouts, {}).empty())
        return;
    unit.report(specifiers.loc, diag::QualifierIgnored, "layout", place);
    specifiers.qualifiers = {.precision = specifiers.qualifiers.precision,
                             .flags = specifiers.qualifiers.flags};
}

} // namespace shale::core::glsl
