// Every texture and image access, and the one conversion between SPIR-V's four-component texel and the
// declared one.
#include "SPIRV/GlslangToSpv/Code/FunctionEmitter.h"

#include <algorithm>
#include <tuple>

namespace shale::core::spirv {
namespace {

using spv::Capability;
using Slot = TextureOperand;

// The optional operands of an image instruction, added in the order of their bits.
struct ImageOperands {
    std::vector<uint32_t> words;

    void add(uint32_t bit, Words ids = {}) {
        if (words.empty())
            words.push_back(0);
        words[0] |= bit;
        words.insert(words.end(), ids.begin(), ids.end());
    }
};

bool hasLevels(const ImageShape& shape, spv::Dim dim) {
    return !shape.isStorage && !shape.isMultisampled && dim != spv::Dim::Buffer && dim != spv::Dim::Rect;
}

bool mayTakeAtomics(const Place& image, const Target& target) {
    using enum spv::ImageFormat;
    const spv::ImageFormat format =
        image.form.format != Absent ? image.form.format : image.type->image.format;
    // A local has the format of whatever legalization finds in it.
    if (format == Absent || format == Unknown)
        return !target.isVulkan() || image.isOwn();
    return takesAtomics(format);
}

void appendLeafTypes(const Type* type, std::vector<const Type*>& leaves) {
    if (type->isScalar())
        return leaves.push_back(type);
    for (uint32_t i = 0; i < type->partCount(); ++i)
        appendLeafTypes(type->part(i), leaves);
}

// The eight sampling opcodes, and their sparse twins, count up by these three properties.
spv::Op samplingOpcode(spv::Op first, bool isExplicit, bool compares, bool isProjective) {
    return static_cast<spv::Op>(word(first) + (isExplicit ? 1 : 0) + (compares ? 2 : 0) +
                                (isProjective ? 4 : 0));
}

Id loadImage(FunctionEmitter& fn, const Place& place) {
    return imageOf(fn, loadFrom(fn, place));
}

bool hasFormat(FunctionEmitter& fn, Id image) {
    constexpr size_t FormatOperand = 6;
    return fn.builder.operandOf(fn.builder.typeOf(image), FormatOperand) != word(spv::ImageFormat::Unknown);
}

bool hasDerivatives(FunctionEmitter& fn) {
    return fn.emitter.stage == Stage::Fragment || fn.emitter.formsQuads;
}

ImageOperands imageOperands(FunctionEmitter& fn, const TexelAddress& address) {
    using Bit = spv::ImageOperands;
    ImageOperands operands;
    if (address[Slot::Bias] != 0)
        operands.add(Bit::Bias, {address[Slot::Bias]});
    if (address[Slot::Lod] != 0)
        operands.add(Bit::Lod, {address[Slot::Lod]});
    if (address[Slot::GradientX] != 0)
        operands.add(Bit::Grad, {address[Slot::GradientX], address[Slot::GradientY]});
    if (const Id offset = address[Slot::Offset]) {
        operands.add(fn.builder.isConstant(offset) ? Bit::ConstOffset : Bit::Offset, {offset});
        if (!fn.builder.isConstant(offset))
            fn.emitter.requirements.add(Capability::ImageGatherExtended);
    }
    if (address[Slot::Offsets] != 0) {
        operands.add(Bit::ConstOffsets, {address[Slot::Offsets]});
        fn.emitter.requirements.add(Capability::ImageGatherExtended);
    }
    if (address[Slot::Sample] != 0)
        operands.add(Bit::Sample, {address[Slot::Sample]});
    if (address[Slot::MinLod] != 0) {
        operands.add(Bit::MinLod, {address[Slot::MinLod]});
        fn.emitter.requirements.add(Capability::MinLod);
    }
    return operands;
}

Id texelAs(FunctionEmitter& fn, const Operations& ops, const Type* type, Operand raw) {
    if (type->isScalarOrVector()) {
        const Type* cut = fn.emitter.context.types.scalarOrVector(raw.type->scalar, type->size);
        const Swizzle leading{static_cast<uint8_t>(type->size), {0, 1, 2, 3}};
        Id id = raw.id;
        if (raw.type != cut)
            id = type->size == 1 ? ops.extract(raw.id, raw.type, 0) : ops.shuffle(raw, leading);
        return ops.convert({id, cut}, fn.emitter.context.types.withScalar(cut, type->scalar));
    }
    uint32_t next = 0;
    const auto build = [&](const auto& self, const Type* part) -> Id {
        if (part->isScalar())
            return ops.convert(ops.extract(raw, next++ % raw.type->size), part);
        std::vector<Id> parts(part->partCount());
        for (uint32_t i = 0; i < parts.size(); ++i)
            parts[i] = self(self, part->part(i));
        return ops.compose(part, parts);
    };
    return build(build, type);
}

// Issues an access, as its sparse twin if residency is asked for, and returns the texel as the source sees
// it.
Id accessTexel(FunctionEmitter& fn, const TexelAddress& address, spv::Op opcode, spv::Op sparseOpcode,
               const Type* raw, Words operands, const ImageOperands& optional) {
    const Operations ops = Operations::forNode(fn.emitter, *address.node);
    Expr* residency = address.node->operand(Slot::Residency);
    if (!residency)
        return texelAs(fn, ops, address.node->type,
                       {ops.compute(opcode, raw, operands, optional.words), raw});
    fn.emitter.requirements.add(Capability::SparseResidency);
    const Id code = fn.types.get(residency->type);
    const Id pair =
        fn.builder.compute(sparseOpcode, fn.builder.type(spv::Op::TypeStruct, {code, fn.types.get(raw)}),
                           operands, optional.words);
    const Place status = emitPlace(fn, residency);
    storeTo(fn, status, fn.builder.compute(spv::Op::CompositeExtract, code, {pair, 0}));
    return texelAs(fn, ops, address.node->type,
                   {ops.compute(spv::Op::CompositeExtract, raw, {pair, 1}), raw});
}

// A rectangle is addressed in texels, and the ordinary texture that stands in for it from 0 to 1.
void normalizeCoordinates(FunctionEmitter& fn, TexelAddress& address) {
    const Operations ops = Operations::forNode(fn.emitter, *address.node);
    fn.emitter.requirements.add(Capability::ImageQuery);
    const Type* ints = fn.emitter.context.types.vector(Scalar::Int, 2);
    const Type* floats = fn.emitter.context.types.vector(Scalar::Float, 2);
    const Id size = ops.convert({ops.compute(spv::Op::ImageQuerySizeLod, ints,
                                             {loadImage(fn, address.image), fn.builder.intConstant(0)}),
                                 ints},
                                floats);
    for (const Slot slot : {Slot::Coordinate, Slot::GradientX, Slot::GradientY}) {
        if (address[slot] == 0)
            continue;
        const Type* type = address.node->operand(slot)->type;
        const Id divisor = type == floats ? size
                                          : ops.compute(spv::Op::CompositeConstruct, type,
                                                        {size, fn.types.filled(type->element, 1)});
        address[slot] = ops.compute(spv::Op::FDiv, type, {address[slot], divisor});
    }
}

Id gatherEachOffset(FunctionEmitter& fn, const TexelAddress& address);

Id sampleImage(FunctionEmitter& fn, const TexelAddress& given) {
    const Operations ops = Operations::forNode(fn.emitter, *given.node);
    if (given[Slot::Offsets] != 0 && !fn.builder.isConstant(given[Slot::Offsets]))
        return gatherEachOffset(fn, given);
    TexelAddress address = given;
    if (fn.types.dimOf(address.image.type) != address.image.type->image.dim)
        normalizeCoordinates(fn, address);
    const Op op = address.node->op;
    const Scalar scalar = fn.types.texelScalar(address.image.type);
    const Type* four = fn.emitter.context.types.vector(scalar, 4);
    const bool compares = address[Slot::Reference] != 0;
    std::vector<Id> operands{loadFrom(fn, address.image), address[Slot::Coordinate]};
    if (compares) {
        const Type* reference = address.node->operand(Slot::Reference)->type;
        operands.push_back(ops.convert({address[Slot::Reference], reference},
                                       fn.emitter.context.types.withScalar(reference, Scalar::Float)));
    }
    if (op == Op::Gather) {
        if (!compares)
            operands.push_back(address[Slot::Component] != 0 ? address[Slot::Component]
                                                             : fn.builder.intConstant(0));
        if (address[Slot::Bias] != 0 || address[Slot::Lod] != 0)
            fn.emitter.requirements.add(Capability::ImageGatherBiasLodAMD);
        return accessTexel(fn, address, compares ? spv::Op::ImageDrefGather : spv::Op::ImageGather,
                           compares ? spv::Op::ImageSparseDrefGather : spv::Op::ImageSparseGather, four,
                           operands, imageOperands(fn, address));
    }
    // HLSL takes an offset that is constant once loops are unrolled and calls inlined, which legalization
    // does.
    if (address[Slot::Offset] != 0 && !fn.builder.isConstant(address[Slot::Offset]) &&
        fn.emitter.module.allowsResourceValues)
        fn.emitter.holdResource();

    // Without derivatives the implicit level is 0, so a bias or a clamp is the level itself.
    if (address[Slot::Lod] == 0 && address[Slot::GradientX] == 0 && !hasDerivatives(fn)) {
        const Id bias = std::exchange(address[Slot::Bias], 0);
        const Id least = std::exchange(address[Slot::MinLod], 0);
        const Id level = bias != 0 ? bias : least;
        address[Slot::Lod] =
            level != 0 ? level : fn.types.filled(fn.emitter.context.types.scalar(Scalar::Float), 0);
    }
    const bool isExplicit = address[Slot::Lod] != 0 || address[Slot::GradientX] != 0;
    const bool isProjective = op == Op::SampleProjective;
    return accessTexel(
        fn, address, samplingOpcode(spv::Op::ImageSampleImplicitLod, isExplicit, compares, isProjective),
        samplingOpcode(spv::Op::ImageSparseSampleImplicitLod, isExplicit, compares, isProjective),
        compares ? four->element : four, operands, imageOperands(fn, address));
}

// Four offsets must be constant. Others take four gathers, of which each has its own texel last.
Id gatherEachOffset(FunctionEmitter& fn, const TexelAddress& address) {
    const Operations ops = Operations::forNode(fn.emitter, *address.node);
    const Type* type = address.node->type;
    std::vector<Id> texels;
    for (uint32_t i = 0; i < 4; ++i) {
        TexelAddress single = address;
        single[Slot::Offset] = ops.extract(std::exchange(single[Slot::Offsets], 0),
                                           address.node->operand(Slot::Offsets)->type, i);
        texels.push_back(ops.extract(sampleImage(fn, single), type, 3));
    }
    return ops.compose(type, texels);
}

Id queryImage(FunctionEmitter& fn, const TexelAddress& address) {
    const Operations ops = Operations::forNode(fn.emitter, *address.node);
    fn.emitter.requirements.add(Capability::ImageQuery);
    const Type* type = address.node->type;
    switch (address.node->op) {
    case Op::QueryLod: {
        const Type* pair = fn.emitter.context.types.vector(Scalar::Float, 2);
        return texelAs(fn, ops, type,
                       {ops.compute(spv::Op::ImageQueryLod, pair,
                                    {loadFrom(fn, address.image), address[Slot::Coordinate]}),
                        pair});
    }
    case Op::QueryLevels: return ops.compute(spv::Op::ImageQueryLevels, type, {loadImage(fn, address.image)});
    case Op::QuerySamples:
        return ops.compute(spv::Op::ImageQuerySamples, type, {loadImage(fn, address.image)});
    default: break;
    }
    const Id image = loadImage(fn, address.image);
    if (!hasLevels(address.image.type->image, fn.types.dimOf(address.image.type)))
        return ops.compute(spv::Op::ImageQuerySize, type, {image});
    return ops.compute(spv::Op::ImageQuerySizeLod, type,
                       {image, address[Slot::Lod] != 0 ? address[Slot::Lod] : fn.builder.intConstant(0)});
}

void addTexelMemoryOperands(FunctionEmitter& fn, ImageOperands& operands, const Place& image, bool writes) {
    using Bit = spv::ImageOperands;
    const QualifierSet memory = image.memory;
    if (fn.emitter.module.usesVulkanMemoryModel) {
        if (memory.hasAny(CoherenceQualifiers | Qualifier::Volatile))
            operands.add((writes ? Bit::MakeTexelAvailable : Bit::MakeTexelVisible) | Bit::NonPrivateTexel,
                         {coherenceScope(fn, memory)});
        if (memory.has(Qualifier::NonPrivate))
            operands.add(Bit::NonPrivateTexel);
        if (memory.has(Qualifier::Volatile))
            operands.add(Bit::VolatileTexel);
    }
    if (isInteger(image.type->scalar) && fn.emitter.spirvMinor() >= 4)
        operands.add(isSignedInteger(image.type->scalar) ? Bit::SignExtend : Bit::ZeroExtend);
    if (memory.has(Qualifier::Nontemporal) && fn.emitter.spirvMinor() >= 6)
        operands.add(Bit::Nontemporal);
}

} // namespace

// 0 if the image needs no sampler joined to it.
Id emitSampler(FunctionEmitter& fn, const Expr& combination) {
    return fn.emitter.options.combinesTexturesAndSamplers || !fn.types.isCombined(combination.type)
               ? 0
               : emitValue(fn, combination.operand(1));
}

Id imageOf(FunctionEmitter& fn, Id handle) {
    const Id type = fn.builder.typeOf(handle);
    if (fn.builder.opcodeOf(type) != spv::Op::TypeSampledImage)
        return handle;
    const Id image = fn.builder.compute(spv::Op::Image, fn.builder.operandOf(type, 0), {handle});
    if (fn.builder.isNonUniform(handle))
        fn.builder.markNonUniform(image);
    return image;
}

Id joinSampler(FunctionEmitter& fn, Id image, Id sampler) {
    if (sampler == 0)
        return image;
    const Id type = fn.builder.type(spv::Op::TypeSampledImage, {fn.builder.typeOf(image)});
    const Id combined = fn.builder.compute(spv::Op::SampledImage, type, {image, sampler});
    if (fn.builder.isNonUniform(image) || fn.builder.isNonUniform(sampler))
        fn.builder.markNonUniform(combined);
    return combined;
}

const TexelAddress* emitTexelAddress(FunctionEmitter& fn, const Expr& node) {
    auto* address = fn.emitter.arena.make<TexelAddress>(&node);
    // An OpSampledImage must be in the block that uses it, so it waits for the operands, which may branch.
    Expr* image = node.operand(Slot::Image);
    Id sampler = 0;
    if (image->op == Op::CombineSampler) {
        address->image.type = image->type;
        address->image.base = emitValue(fn, image->operand(0));
        sampler = emitSampler(fn, *image);
    } else {
        address->image = emitPlace(fn, image);
    }
    for (size_t i = 0; i < TextureOperandCount; ++i) {
        const auto slot = static_cast<Slot>(i);
        if (Expr* operand = node.operand(slot); operand && slot != Slot::Image && slot != Slot::Residency)
            (*address)[slot] = emitValue(fn, operand);
    }
    address->image.base = joinSampler(fn, address->image.base, sampler);
    return address;
}

Id emitTextureAccess(FunctionEmitter& fn, const Expr& node) {
    const TexelAddress& address = *emitTexelAddress(fn, node);
    fn.emitter.locate(node.loc);
    if (isOneOf(node.op, {Op::QuerySize, Op::QueryLod, Op::QueryLevels, Op::QuerySamples}))
        return queryImage(fn, address);
    return node.op == Op::Texel ? readTexel(fn, address) : sampleImage(fn, address);
}

Id readTexel(FunctionEmitter& fn, const TexelAddress& address) {
    const Operations ops = Operations::forNode(fn.emitter, *address.node);
    const ImageShape& shape = address.image.type->image;
    const Type* four = fn.emitter.context.types.vector(fn.types.texelScalar(address.image.type), 4);
    const Id image = loadImage(fn, address.image);
    if (shape.dim == spv::Dim::TileImageDataEXT) {
        const Id operands[] = {image, address[Slot::Sample]};
        return texelAs(
            fn, ops, address.node->type,
            {ops.compute(spv::Op::ColorAttachmentReadEXT, four, Words(operands, operands[1] != 0 ? 2 : 1)),
             four});
    }
    ImageOperands optional = imageOperands(fn, address);
    if (!shape.isStorage)
        return accessTexel(fn, address, spv::Op::ImageFetch, spv::Op::ImageSparseFetch, four,
                           {image, address[Slot::Coordinate]}, optional);

    const bool isAttachment = shape.dim == spv::Dim::SubpassData;
    if (!isAttachment && !hasFormat(fn, image))
        fn.emitter.requirements.add(Capability::StorageImageReadWithoutFormat);
    if (address[Slot::Lod] != 0)
        fn.emitter.requirements.add(Capability::ImageReadWriteLodAMD);
    addTexelMemoryOperands(fn, optional, address.image, false);
    // An attachment's coordinate may not be a replicated composite.
    Id coordinate = address[Slot::Coordinate];
    if (isAttachment) {
        const Id pair = fn.types.get(fn.emitter.context.types.vector(Scalar::Int, 2));
        coordinate = fn.builder.constant(spv::Op::ConstantComposite, pair,
                                         {fn.builder.intConstant(0), fn.builder.intConstant(0)});
    }
    return accessTexel(fn, address, spv::Op::ImageRead, spv::Op::ImageSparseRead, four, {image, coordinate},
                       optional);
}

void writeTexel(FunctionEmitter& fn, const TexelAddress& address, Id texel) {
    const Operations ops = Operations::forNode(fn.emitter, *address.node);
    const Type* declared = address.node->type;
    const Scalar scalar = fn.types.texelScalar(address.image.type);
    if (declared->isScalarOrVector()) {
        texel = ops.convert({texel, declared}, fn.emitter.context.types.withScalar(declared, scalar));
    } else {
        std::vector<const Type*> leaves;
        appendLeafTypes(declared, leaves);
        std::vector<Id> scalars = ops.scalarsOf({texel, declared});
        for (size_t i = 0; i < scalars.size(); ++i)
            scalars[i] = ops.convert({scalars[i], leaves[i]}, fn.emitter.context.types.scalar(scalar));
        texel = ops.compose(fn.emitter.context.types.vector(scalar, static_cast<uint32_t>(scalars.size())),
                            scalars);
    }
    const Id image = loadImage(fn, address.image);
    // Vulkan wants at least as many components as the format has, and no format has three.
    const bool isShort = declared->scalarCount == 3 ||
                         (declared->scalarCount < 4 && address.image.form.format != spv::ImageFormat::Absent);
    if (isShort && hasFormat(fn, image)) {
        const Type* given =
            fn.emitter.context.types.vector(scalar, static_cast<uint32_t>(declared->scalarCount));
        std::vector<Id> scalars = ops.scalarsOf({texel, given});
        scalars.resize(4, fn.types.filled(given->element, 0));
        texel = ops.compose(fn.emitter.context.types.vector(scalar, 4), scalars);
    }
    if (!hasFormat(fn, image))
        fn.emitter.requirements.add(Capability::StorageImageWriteWithoutFormat);
    if (address[Slot::Lod] != 0)
        fn.emitter.requirements.add(Capability::ImageReadWriteLodAMD);
    ImageOperands optional = imageOperands(fn, address);
    addTexelMemoryOperands(fn, optional, address.image, true);
    fn.builder.execute(spv::Op::ImageWrite, {image, address[Slot::Coordinate], texel}, optional.words);
}

Id texelPointer(FunctionEmitter& fn, const TexelAddress& address) {
    const Id sampleIndex = address[Slot::Sample] != 0 ? address[Slot::Sample] : fn.builder.uintConstant(0);
    const Place image =
        address.image.kind == Place::Kind::Value ? spillToMemory(fn, address.image) : address.image;
    if (image.kind == Place::Kind::Heap) {
        const Id type = fn.emitter.types.untypedPointer(spv::StorageClass::Image);
        return fn.builder.compute(spv::Op::UntypedImageTexelPointerEXT, type,
                                  {fn.types.get(image.type, image.form), pointerTo(fn, image),
                                   address[Slot::Coordinate], sampleIndex});
    }
    const Type* texel = address.node->type;
    // Vectors of halves are the one kind of texel that an atomic takes whole.
    const bool isWhole = texel->isVector() && texel->scalar == Scalar::Half;
    if (!isWhole && !mayTakeAtomics(image, fn.emitter.options.target))
        fn.emitter.report(diag::AtomicImageFormat);
    const Id pointee = isWhole ? fn.types.get(texel) : fn.types.scalar(fn.types.texelScalar(image.type));
    const Id type = fn.builder.pointerType(spv::StorageClass::Image, pointee);
    const Id pointer = fn.builder.compute(spv::Op::ImageTexelPointer, type,
                                          {pointerTo(fn, image), address[Slot::Coordinate], sampleIndex});
    if (image.isNonUniform)
        fn.builder.markNonUniform(pointer);
    return pointer;
}

} // namespace shale::core::spirv
