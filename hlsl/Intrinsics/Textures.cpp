// Turns the methods of textures into texture accesses.
#include "glslang/Support/Catalogue/Names.h"
#include "hlsl/Check/Assignments.h"
#include "hlsl/Check/Conversions.h"
#include "hlsl/Intrinsics/Lowerer.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

namespace {

class TextureLowerer : Lowerer {
public:
    explicit TextureLowerer(const Lowerer& call) : Lowerer(call) {}

    Expr* lower();

private:
    TextureAccess collectOperands(Op op);
    Expr* lowerGather();
    Expr* lowerLoad();
    Expr* lowerTextureDimensions();
    Expr* lowerSamplePosition();
    Expr* lowerCombinedSample();
};

std::optional<TextureOperand> operandFor(Role role) {
    switch (role) {
    case Role::Coordinate:
    case Role::MipPosition: return TextureOperand::Coordinate;
    case Role::Reference: return TextureOperand::Reference;
    case Role::Bias: return TextureOperand::Bias;
    case Role::Lod: return TextureOperand::Lod;
    case Role::GradientX: return TextureOperand::GradientX;
    case Role::GradientY: return TextureOperand::GradientY;
    case Role::Offset: return TextureOperand::Offset;
    case Role::Sample: return TextureOperand::Sample;
    case Role::MinLod: return TextureOperand::MinLod;
    case Role::Residency: return TextureOperand::Residency;
    default: return std::nullopt;
    }
}

// Direct3D's standard sample patterns in sixteenths of a pixel. That of N samples starts at entry N.
// clang-format off
constexpr int8_t SamplePatterns[32][2] = {
    {0, 0}, {0, 0}, {4, 4}, {-4, -4}, {-2, -6}, {6, -2}, {-6, 2}, {2, 6},
    {1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7},
    {1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5},
    {-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7}, {-7, -8},
};
// clang-format on

Expr* TextureLowerer::lower() {
    switch (static_cast<Lowering>(signature_.row->lowering)) {
    case Lowering::Gather: return lowerGather();
    case Lowering::Load: return lowerLoad();
    case Lowering::TextureDimensions: return lowerTextureDimensions();
    case Lowering::SamplePosition: return lowerSamplePosition();
    case Lowering::CombinedSample: return lowerCombinedSample();
    case Lowering::Sample: {
        TextureAccess access = collectOperands(Op::Sample);
        if (access[TextureOperand::Reference] && object_->image.dim == spv::Dim::Dim3D)
            return refuseIfReached("comparing the texels of a 3D texture is");
        if (signature_.row->tag == 1)
            access[TextureOperand::Lod] = filled(types_.scalar(Scalar::Float), 0);
        return sema_.makeTexture(loc_, access, signature_.result);
    }
    case Lowering::LevelOfDetail:
        return part(sema_.makeTexture(loc_, collectOperands(Op::QueryLod), types_.vector(Scalar::Float, 2)),
                    signature_.row->tag);
    default: return nullptr;
    }
}

TextureAccess TextureLowerer::collectOperands(Op op) {
    TextureAccess access{op};
    access[TextureOperand::Image] = argument(0);
    for (size_t i = 1; i < arguments_.size(); ++i) {
        const auto role = static_cast<Role>(signature_.parameters[i].role);
        if (const std::optional<TextureOperand> operand = operandFor(role))
            access[*operand] = argument(i);
        else if (role == Role::Sampler && argument(i)->type->is(TypeKind::Sampler))
            access[TextureOperand::Image] = binary(Op::CombineSampler, argument(0), argument(i));
    }
    return access;
}

// The tag is the component.
Expr* TextureLowerer::lowerGather() {
    std::vector<Expr*> offsets;
    for (size_t i = 0; i < arguments_.size(); ++i)
        if (static_cast<Role>(signature_.parameters[i].role) == Role::Offsets)
            offsets.push_back(argument(i));
    const bool areConstant = std::ranges::all_of(offsets, &Expr::isConstant);
    for (size_t i = 2; !areConstant && i < arguments_.size(); ++i)
        if (signature_.parameters[i].passing == Passing::In &&
            std::ranges::find(offsets, argument(i)) == offsets.end())
            shared(i);

    TextureAccess access = collectOperands(Op::Gather);
    if (!access[TextureOperand::Reference])
        access[TextureOperand::Component] = sema_.makeInt(loc_, signature_.row->tag);
    else if (signature_.row->tag != 0)
        return refuseIfReached("comparing another component than red is");
    if (!offsets.empty() && areConstant)
        access[TextureOperand::Offsets] =
            sema_.makeComposite(loc_, types_.array(offsets[0]->type, 4), offsets);
    if (areConstant)
        return sema_.makeTexture(loc_, access, signature_.result);
    // SPIR-V takes four offsets only as constants. Each names the first texel of a gather, which comes last
    // in it. DXC takes from each gather the component that it is for.
    return perComponent(signature_.result, [&](uint32_t i) {
        access[TextureOperand::Offset] = offsets[i];
        return part(sema_.makeTexture(loc_, access, signature_.result),
                    checker_.dialect().gathersAcrossOffsets ? i : 3);
    });
}

Expr* TextureLowerer::lowerLoad() {
    TextureAccess access = collectOperands(Op::Texel);
    Expr*& position = access[TextureOperand::Coordinate];
    if (!position) {
        position = sema_.makeZero(loc_, types_.vector(Scalar::Int, 2));
    } else if (static_cast<Role>(signature_.parameters[1].role) == Role::MipPosition) {
        const uint32_t count = position->type->size - 1;
        position = steps_.value(position);
        access[TextureOperand::Lod] = part(position, count);
        position = sema_.makeSlice(loc_, position, 0, count);
    }
    // Adding an offset to integer coordinates is exact, and Vulkan takes only a constant one as an operand.
    if (Expr*& offset = access[TextureOperand::Offset]; offset && !offset->isConstant()) {
        Expr* padded =
            assemble(position->type, std::array{std::exchange(offset, nullptr), sema_.makeInt(loc_, 0)});
        position = binary(Op::Add, position, padded);
    }
    return sema_.makeTexture(loc_, access, signature_.result);
}

// GetDimensions([level,] sizes... [, levels or samples])
Expr* TextureLowerer::lowerTextureDimensions() {
    const ImageShape& shape = object_->image;
    const bool hasLevels = !shape.isStorage && !shape.isMultisampled && shape.dim != spv::Dim::Buffer;
    const uint32_t sizes = coordinateCount(shape) - (shape.dim == spv::Dim::Cube ? 1 : 0);
    const size_t given = arguments_.size() - 1;
    const bool namesLevel = hasLevels && given == sizes + 2;
    const auto isNumber = [](const Expr* one) {
        return one->type->isPrimitive() && one->type->components() == 1;
    };
    if ((!namesLevel && given != sizes + (shape.isMultisampled ? 1 : 0)) ||
        !std::ranges::all_of(Arguments(arguments_).subspan(1), isNumber))
        return reportMismatch();

    const Type* count = types_.scalar(Scalar::Uint);
    TextureAccess access{Op::QuerySize};
    access[TextureOperand::Image] = argument(0)->hasEffects() ? shared(0) : argument(0);
    if (hasLevels)
        access[TextureOperand::Lod] = namesLevel ? convert(checker_, argument(1), count) : unsignedValue(0);
    Expr* size = steps_.value(sema_.makeTexture(loc_, access, types_.scalarOrVector(Scalar::Uint, sizes)));
    access.op = namesLevel ? Op::QueryLevels : Op::QuerySamples;
    access[TextureOperand::Lod] = nullptr;

    const Arguments outputs = Arguments(arguments_).subspan(namesLevel ? 2 : 1);
    for (uint32_t i = 0; i < outputs.size(); ++i) {
        if (!checkWritable(checker_, outputs[i]))
            return sema_.makeInvalid();
        assign(outputs[i], i < sizes ? component(size, i) : sema_.makeTexture(loc_, access, count));
    }
    return done();
}

// Vulkan cannot be asked, so this assumes the standard patterns. Any other count of samples gives the centre.
Expr* TextureLowerer::lowerSamplePosition() {
    const Type* position = signature_.result;
    std::vector<Expr*> entries;
    for (const auto& entry : SamplePatterns)
        entries.push_back(
            perComponent(position, [&](uint32_t i) { return filled(position->element, entry[i] / 16.0); }));
    Expr* table = sema_.makeComposite(loc_, types_.array(position, std::size(SamplePatterns)), entries);

    TextureAccess access{Op::QuerySamples};
    access[TextureOperand::Image] = argument(0);
    Expr* count = steps_.value(sema_.makeTexture(loc_, access, types_.scalar(Scalar::Uint)));
    Expr* sample = steps_.value(as(Scalar::Uint, argument(1)));
    Expr* isStandard = binary(Op::BitAnd, binary(Op::Equal, call("countbits", {count}), unsignedValue(1)),
                              binary(Op::LessEqual, count, unsignedValue(16)));
    Expr* isKnown = binary(Op::BitAnd, isStandard, binary(Op::Less, sample, count));
    return sema_.makeIndex(loc_, table,
                           sema_.makeSelect(loc_, isKnown, binary(Op::Add, count, sample), unsignedValue(0)));
}

// Direct3D 9's tex2D and the like. The tag is the number of coordinates.
Expr* TextureLowerer::lowerCombinedSample() {
    const Type* sampler = argument(0)->type;
    const uint32_t count = signature_.row->tag;
    if (sampler->is(TypeKind::Sampler))
        return checker_.fail(loc_, diag::NeedsDx9, callee_.name);
    if (!sampler->is(TypeKind::SampledImage) || coordinateCount(sampler->image) != count)
        return reportMismatch();
    const auto last = static_cast<Role>(signature_.parameters[1].role);
    Expr* coordinate = argument(1)->type->size == 4 ? shared(1) : argument(1);
    TextureAccess access = collectOperands(Op::Sample);
    access[TextureOperand::Coordinate] = sema_.makeSlice(loc_, coordinate, 0, count);
    if (last == Role::Divisor)
        access[TextureOperand::Coordinate] =
            binary(Op::Divide, access[TextureOperand::Coordinate], part(coordinate, 3));
    else if (const std::optional<TextureOperand> operand = operandFor(last))
        access[*operand] = part(coordinate, 3);
    return sema_.makeTexture(loc_, access, signature_.result);
}

} // namespace

Expr* lowerTexture(const Lowerer& call) {
    return TextureLowerer(call).lower();
}

} // namespace shale::core::hlsl
