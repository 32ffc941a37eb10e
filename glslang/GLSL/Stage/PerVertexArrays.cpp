// Inputs and outputs that have an element for each vertex or primitive (GLSL 4.60, sections 4.4.1 and 4.4.2).
#include "glslang/GLSL/Stage/Stage.h"
#include "glslang/Support/Catalogue/Interfaces.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

uint32_t verticesOf(const ExecutionMode* primitive) {
    switch (primitive ? primitive->mode : spv::ExecutionMode::Absent) {
    case spv::ExecutionMode::InputPoints:
    case spv::ExecutionMode::OutputPoints: return 1;
    case spv::ExecutionMode::InputLines:
    case spv::ExecutionMode::OutputLinesEXT: return 2;
    case spv::ExecutionMode::Triangles:
    case spv::ExecutionMode::OutputTrianglesEXT: return 3;
    case spv::ExecutionMode::InputLinesAdjacency: return 4;
    case spv::ExecutionMode::InputTrianglesAdjacency: return 6;
    default: return 0;
    }
}

uint32_t valueOf(const EntryPoint& entry, spv::ExecutionMode which) {
    const ExecutionMode* mode = entry.findMode(which);
    return mode && !mode->operands.empty() && mode->operands[0]->isConstant()
               ? static_cast<uint32_t>(mode->operands[0]->constant->asInteger())
               : 0;
}

} // namespace

uint32_t perVertexLength(const EntryPoint& entry, const ResourceLimits& limits,
                         const Qualifiers& qualifiers) {
    if (qualifiers.storage == Storage::Input)
        return entry.stage == Stage::Geometry   ? verticesOf(findModeOfGroup(entry, ModeGroup::Primitive))
               : entry.stage == Stage::Fragment ? 3
                                                : static_cast<uint32_t>(limits.maxPatchVertices);
    const uint32_t primitives = valueOf(entry, spv::ExecutionMode::OutputPrimitivesEXT);
    switch (qualifiers.builtIn) {
    case spv::BuiltIn::PrimitiveIndicesNV:
        return primitives * verticesOf(findModeOfGroup(entry, ModeGroup::OutputPrimitive));
    case spv::BuiltIn::PrimitivePointIndicesEXT:
    case spv::BuiltIn::PrimitiveLineIndicesEXT:
    case spv::BuiltIn::PrimitiveTriangleIndicesEXT: return primitives;
    default:
        return qualifiers.has(Qualifier::PerPrimitive) ? primitives
                                                       : valueOf(entry, spv::ExecutionMode::OutputVertices);
    }
}

void fitPerVertexArray(Context& context, SourceLoc loc, Variable& variable, uint32_t length) {
    const Type* type = variable.type;
    const uint32_t needed = type->isUnsizedArray() ? std::max(variable.usedLength, length) : type->size;
    // A fragment shader may ignore the vertices that points and lines lack.
    const bool mayBeShorter = variable.qualifiers.has(Qualifier::PerVertex);
    if (mayBeShorter ? needed > length : needed != length)
        context.diagnostics.report(loc, diag::PerVertexSize, variable.name, needed, length);
    else if (type->isUnsizedArray())
        variable.type = context.types.array(type->element, length);
}

void sizePerVertexArray(Unit& unit, SourceLoc loc, Variable& variable) {
    if (!variable.type->isArray())
        return;
    if (const uint32_t length = perVertexLength(unit.entryPoint(), unit.options.limits, variable.qualifiers))
        return fitPerVertexArray(unit.context, loc, variable, length);
    // Until the layout is known, the sizes must at least agree with each other.
    const auto isSizedPeer = [&](const Variable* other) {
        return !other->type->isUnsizedArray() && other != &variable;
    };
    const auto peer = std::ranges::find_if(unit.perVertexArrays, isSizedPeer);
    if (peer != unit.perVertexArrays.end() && !variable.type->isUnsizedArray() &&
        unit.stage() != Stage::Mesh && (*peer)->type->size != variable.type->size)
        return fitPerVertexArray(unit.context, loc, variable, (*peer)->type->size);
    unit.perVertexArrays.push_back(&variable);
}

void sizeWaitingArrays(Unit& unit, SourceLoc loc) {
    std::erase_if(unit.perVertexArrays, [&](Variable* variable) {
        const uint32_t length = perVertexLength(unit.entryPoint(), unit.options.limits, variable->qualifiers);
        if (length != 0)
            fitPerVertexArray(unit.context, loc, *variable, length);
        return length != 0;
    });
}

} // namespace shale::core::glsl
