// Texture lookups and queries (GLSL 4.60, section 8.9): which exist for which texture, and their operands.
#include "glslang/GLSL/BuiltIns/BuiltIns.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/Support/Catalogue/Calls.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

using spv::Dim;

bool exists(const BuiltInCall& call, const ImageShape& shape) {
    const Lowering lowering = call.lowering();
    const bool hasLevel = call.find(Role::Lod) || call.find(Role::Bias);
    const bool hasOffset = call.find(Role::Offset) || call.find(Role::Offsets);
    const bool isSparse = call.find(Role::Texel);
    if (lowering == Lowering::QuerySize)
        return true;
    if ((hasOffset && (shape.dim == Dim::Cube || shape.dim == Dim::Buffer)) ||
        (shape.dim == Dim::Rect && hasLevel) ||
        (isSparse && (shape.dim == Dim::Dim1D || shape.dim == Dim::Buffer)))
        return false;
    if (shape.flavour != PlainImage &&
        (hasOffset || call.find(Role::GradientX) || lowering == Lowering::Gather ||
         (lowering != Lowering::Fetch && call.find(Role::Lod))))
        return false;
    switch (lowering) {
    case Lowering::SampleProjective: return shape.dim != Dim::Cube && !shape.isArrayed;
    case Lowering::Gather: return shape.dim != Dim::Dim1D && shape.dim != Dim::Dim3D;
    case Lowering::Fetch: return shape.dim != Dim::Cube && !shape.isShadow;
    default: return true;
    }
}

// The forms that only some versions, stages or extensions have.
void requireForm(Unit& unit, const BuiltInCall& call, const Type* texture) {
    const ImageShape& shape = texture->image;
    const auto require = [&](ConditionId condition, Text form) {
        if (!unit.has(condition))
            unit.require(call.loc, condition, quoted(call.name()).append(form));
    };
    const bool lacksSampler = texture->is(TypeKind::Image) && !shape.isStorage;
    if (lacksSampler && call.find(Role::Texel))
        unit.tolerate(call.loc, When::SamplerlessTextures, "a sparse fetch from a texture without a sampler");
    else if (lacksSampler && !(shape.dim == Dim::Buffer && call.lowering() == Lowering::Fetch))
        require(When::SamplerlessTextures, " on a texture without a sampler");
    if (call.find(Role::Bias))
        require(When::Derivatives, " with a bias");
    if (call.lowering() == Lowering::Gather && shape.dim == Dim::Rect)
        require(When::Gpu5Desktop, " on a rectangle");
    if (call.lowering() != Lowering::Sample || !shape.isShadow)
        return;
    const bool isLayered = shape.isArrayed && shape.dim != Dim::Dim1D;
    if ((isLayered && call.find(Role::Bias)) ||
        ((isLayered || shape.dim == Dim::Cube) && call.find(Role::Lod)))
        require(When::ShadowLod, " with a level of detail on this shadow sampler");
    else if (isLayered && call.find(Role::Offset) && !call.find(Role::GradientX))
        require(When::ShadowArrayOffset, " on this shadow sampler");
}

bool checkConstants(Unit& unit, const BuiltInCall& call) {
    const auto refuse = [&](Text argument, Text requirement) {
        return !refuseArgument(unit, call, argument, requirement);
    };
    const ResourceLimits& limits = unit.options.limits;
    const bool isGather = call.lowering() == Lowering::Gather;
    if (const Expr* offsets = call.find(Role::Offsets);
        offsets && !offsets->isConstantOrSpecializable() && !unit.isOn(Switch::NV_gpu_shader5))
        return refuse("the offsets", "be a constant expression");
    const Expr* offset = call.find(Role::Offset);
    if (offset && !offset->isConstantOrSpecializable() &&
        !unit.has(isGather ? When::Gpu5 : When::VariableOffsets))
        return refuse("the offset", "be a constant expression");
    for (uint32_t i = 0; offset && offset->isConstant() && !isGather && i < offset->type->size; ++i)
        if (offset->constant->asInteger(i) < limits.minProgramTexelOffset ||
            offset->constant->asInteger(i) > limits.maxProgramTexelOffset)
            return refuse("the offset", "be from 'gl_MinProgramTexelOffset' to 'gl_MaxProgramTexelOffset'");
    return true;
}

Op operationOf(Lowering lowering) {
    switch (lowering) {
    case Lowering::Sample: return Op::Sample;
    case Lowering::SampleProjective: return Op::SampleProjective;
    case Lowering::Gather: return Op::Gather;
    case Lowering::QuerySize: return Op::QuerySize;
    case Lowering::QueryLod: return Op::QueryLod;
    case Lowering::QueryLevels: return Op::QueryLevels;
    case Lowering::QuerySamples: return Op::QuerySamples;
    default: return Op::Texel;
    }
}

// GLSL packs the reference and the divisor into the coordinate, at places that depend on the texture.
void unpackCoordinate(Unit& unit, Steps& steps, SourceLoc loc, TextureAccess& access,
                      const ImageShape& shape) {
    Sema& sema = unit.sema;
    Expr*& coordinate = access[TextureOperand::Coordinate];
    const auto count = static_cast<uint8_t>(shape.dimensions() + (shape.isArrayed ? 1 : 0));
    const bool isProjective = access.op == Op::SampleProjective;
    const bool holdsReference = shape.isShadow && !access[TextureOperand::Reference];
    if (holdsReference) {
        coordinate = steps.value(coordinate);
        access[TextureOperand::Reference] =
            sema.makePart(loc, coordinate, isProjective ? 2 : coordinate->type->size - 1);
    }
    if (isProjective && coordinate->type->size != count + 1U) {
        Swizzle swizzle{static_cast<uint8_t>(count + 1), {0, 1, 2, 3}};
        swizzle.components[count] = 3;
        coordinate = sema.makeSwizzle(loc, coordinate, swizzle);
    } else if (holdsReference && !isProjective) {
        coordinate = sema.makeSlice(loc, coordinate, 0, count);
    }
}

} // namespace

Arguments mergeHalfShadowCoordinate(Unit& unit, SourceLoc loc, const FunctionRow& row, Arguments arguments) {
    const bool isProjective = Lowering{row.lowering} == Lowering::SampleProjective;
    if (arguments.size() < 3 || (Lowering{row.lowering} != Lowering::Sample && !isProjective))
        return arguments;
    const Type* coordinate = arguments[1]->type;
    if (!arguments[0]->type->image.isShadow || !coordinate->isVector() ||
        coordinate->scalar != Scalar::Half || coordinate->size > 3 ||
        !arguments[2]->type->isScalarOf(Scalar::Float))
        return arguments;
    Sema& sema = unit.sema;
    Expr* merged = sema.makeFromScalars(loc, unit.types.vector(Scalar::Float, coordinate->size + 1),
                                        arguments.subspan(1, 2));
    const std::span<Expr*> result = unit.arena.copy(arguments.subspan(1));
    result[0] = arguments[0];
    result[1] =
        isProjective && coordinate->size == 3 ? sema.makeSwizzle(loc, merged, {4, {0, 1, 3, 2}}) : merged;
    return result;
}

Expr* lowerTextureCall(Unit& unit, BuiltInCall& call) {
    const Type* texture = call.arguments[0]->type;
    if (!exists(call, texture->image))
        return unit.fail(call.loc, diag::NoSuchLookup, call.name(), texture);
    const Variable* root = familyOf(operationOf(call.lowering())) == OpFamily::TextureQuery
                               ? rootVariable(call.arguments[0])
                               : nullptr;
    if (root && root->qualifiers.storageClass == spv::StorageClass::TileAttachmentQCOM)
        return refuseArgument(unit, call, "the image", "not be a tile attachment");
    requireForm(unit, call, texture);
    if (!checkConstants(unit, call))
        return unit.sema.makeInvalid();

    TextureAccess access{.op = operationOf(call.lowering())};
    access[TextureOperand::Image] = call.arguments[0];
    using Operand = TextureOperand;
    for (const auto& [role, operand] : {std::pair(Role::Coordinate, Operand::Coordinate),
                                        {Role::Reference, Operand::Reference},
                                        {Role::Component, Operand::Component},
                                        {Role::Bias, Operand::Bias},
                                        {Role::Lod, Operand::Lod},
                                        {Role::GradientX, Operand::GradientX},
                                        {Role::GradientY, Operand::GradientY},
                                        {Role::Offset, Operand::Offset},
                                        {Role::Offsets, Operand::Offsets},
                                        {Role::Sample, Operand::Sample},
                                        {Role::MinLod, Operand::MinLod}})
        access[operand] = call.find(role);
    if (access.op == Op::Gather && !texture->image.isShadow && !access[TextureOperand::Component])
        access[TextureOperand::Component] = unit.sema.makeInt(call.loc, 0);

    Steps steps(unit.sema, call.loc);
    const bool samples = access.op == Op::Sample || access.op == Op::SampleProjective;
    if (samples)
        unpackCoordinate(unit, steps, call.loc, access, texture->image);
    // The old shadow functions return the comparison in every component.
    const Type* result = call.signature.result;
    if (texture->image.isShadow && samples && result->isVector())
        call.signature.result = result->element;
    return unit.sema.makeCast(call.loc, steps.finish(finishTextureAccess(unit, call, access)), result);
}

} // namespace shale::core::glsl
