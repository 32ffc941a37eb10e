// Every texture and image access, and the one conversion between SPIR-V's four-component texel and the
// declared one.
#include "SPIRV/GlslangToSpv/Walker.h"

#include <algorithm>

namespace shale::core::spirv {

using spv::Capability;
using Slot = TextureOperand;

// The optional operands of an image instruction, added in the order of their bits.
struct Walker::ImageOperands {
    std::vector<uint32_t> words;

    void add(uint32_t bit, Words ids = {}) {
        if (words.empty())
            words.push_back(0);
        words[0] |= bit;
        words.insert(words.end(), ids.begin(), ids.end());
    }
};

namespace {

bool hasLevels(const ImageShape& shape, spv::Dim dim) {
    return !shape.isStorage && !shape.isMultisampled && dim != spv::Dim::Buffer && dim != spv::Dim::Rect;
}

bool takesAtomics(spv::ImageFormat format) {
    using enum spv::ImageFormat;
    return format == Absent || format == R32f || format == R32i || format == R32ui || format == R64i ||
           format == R64ui;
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

} // namespace

// 0 if the image needs no sampler joined to it.
Id Walker::samplerOf(const Expr& combination) {
    return options_.combinesTexturesAndSamplers || !types_.isCombined(combination.type)
               ? 0
               : value(combination.operand(1));
}

Id Walker::combine(Id image, Id sampler) {
    if (sampler == 0)
        return image;
    const Id type = builder_.type(spv::Op::TypeSampledImage, {builder_.typeOf(image)});
    const Id combined = builder_.compute(spv::Op::SampledImage, type, {image, sampler});
    if (builder_.isNonUniform(image) || builder_.isNonUniform(sampler))
        builder_.markNonUniform(combined);
    return combined;
}

const TexelAddress* Walker::addressOf(const Expr& node) {
    auto* address = arena_.make<TexelAddress>(&node);
    // An OpSampledImage must be in the block that uses it, so it waits for the operands, which may branch.
    Expr* image = node.operand(Slot::Image);
    const bool joins = image->op == Op::CombineSampler;
    address->image = joins ? Place::ofValue(value(image->operand(0)), image->type) : place(image);
    const Id sampler = joins ? samplerOf(*image) : 0;
    for (size_t i = word(Slot::Coordinate); i < word(Slot::Residency); ++i)
        if (Expr* operand = node.operand(static_cast<Slot>(i)))
            address->operands[i] = value(operand);
    address->image.base = combine(address->image.base, sampler);
    return address;
}

Id Walker::imageOf(const Place& place) {
    const Id handle = load(place);
    const Id type = builder_.typeOf(handle);
    if (builder_.opcodeOf(type) != spv::Op::TypeSampledImage)
        return handle;
    const Id image = builder_.compute(spv::Op::Image, builder_.operandOf(type, 0), {handle});
    if (builder_.isNonUniform(handle))
        builder_.markNonUniform(image);
    return image;
}

bool Walker::hasFormat(Id image) const {
    constexpr size_t FormatOperand = 6;
    return builder_.operandOf(builder_.typeOf(image), FormatOperand) != word(spv::ImageFormat::Unknown);
}

bool Walker::hasDerivatives() const {
    return services_.stage == Stage::Fragment ||
           std::ranges::any_of(module_.entryPoints, [this](const EntryPoint& entry) {
               return entry.stage == services_.stage &&
                      (entry.findMode(spv::ExecutionMode::DerivativeGroupQuadsKHR) ||
                       entry.findMode(spv::ExecutionMode::DerivativeGroupLinearKHR));
           });
}

Id Walker::texture(const Expr& node) {
    const TexelAddress& address = *addressOf(node);
    beginOperation(node);
    if (node.op >= Op::QuerySize)
        return query(address);
    return node.op == Op::Texel ? readTexel(address) : sample(address);
}

Walker::ImageOperands Walker::imageOperands(const TexelAddress& address) {
    using Bit = spv::ImageOperands;
    ImageOperands operands;
    if (address[Slot::Bias] != 0)
        operands.add(Bit::Bias, {address[Slot::Bias]});
    if (address[Slot::Lod] != 0)
        operands.add(Bit::Lod, {address[Slot::Lod]});
    if (address[Slot::GradientX] != 0)
        operands.add(Bit::Grad, {address[Slot::GradientX], address[Slot::GradientY]});
    if (const Id offset = address[Slot::Offset]) {
        operands.add(builder_.isConstant(offset) ? Bit::ConstOffset : Bit::Offset, {offset});
        if (!builder_.isConstant(offset))
            requirements_.add(Capability::ImageGatherExtended);
    }
    if (address[Slot::Offsets] != 0) {
        operands.add(Bit::ConstOffsets, {address[Slot::Offsets]});
        requirements_.add(Capability::ImageGatherExtended);
    }
    if (address[Slot::Sample] != 0)
        operands.add(Bit::Sample, {address[Slot::Sample]});
    if (address[Slot::MinLod] != 0) {
        operands.add(Bit::MinLod, {address[Slot::MinLod]});
        requirements_.add(Capability::MinLod);
    }
    return operands;
}

Id Walker::texelAs(const Type* type, Operand raw) {
    if (type->isScalarOrVector()) {
        const Type* cut = context_.types.scalarOrVector(raw.type->scalar, type->size);
        const Swizzle leading{static_cast<uint8_t>(type->size), {0, 1, 2, 3}};
        const Id id = raw.type == cut   ? raw.id
                      : type->size == 1 ? extract(raw.id, raw.type, 0)
                                        : shuffle(raw, leading);
        return convert({id, cut}, context_.types.withScalar(cut, type->scalar));
    }
    uint32_t next = 0;
    const auto build = [&](const auto& self, const Type* part) -> Id {
        if (part->isScalar())
            return convert(extract(raw, next++ % raw.type->size), part);
        std::vector<Id> parts(part->partCount());
        for (uint32_t i = 0; i < parts.size(); ++i)
            parts[i] = self(self, part->part(i));
        return compose(part, parts);
    };
    return build(build, type);
}

// Issues an access, as its sparse twin if residency is asked for, and returns the texel as the source sees
// it.
Id Walker::access(const TexelAddress& address, spv::Op opcode, spv::Op sparseOpcode, const Type* raw,
                  Words operands, const ImageOperands& optional) {
    Expr* residency = address.node->operand(Slot::Residency);
    if (!residency)
        return texelAs(address.node->type, {compute(opcode, raw, operands, optional.words), raw});
    requirements_.add(Capability::SparseResidency);
    const Id code = types_.get(residency->type);
    const Id pair = builder_.compute(
        sparseOpcode, builder_.type(spv::Op::TypeStruct, {code, types_.get(raw)}), operands, optional.words);
    store(place(residency), builder_.compute(spv::Op::CompositeExtract, code, {pair, 0}));
    return texelAs(address.node->type, {compute(spv::Op::CompositeExtract, raw, {pair, 1}), raw});
}

// Four offsets must be constant. Others take four gathers, of which each has its own texel last.
Id Walker::gatherEachOffset(const TexelAddress& address) {
    const Type* type = address.node->type;
    std::vector<Id> texels;
    for (uint32_t i = 0; i < 4; ++i) {
        TexelAddress single = address;
        single[Slot::Offset] =
            extract(std::exchange(single[Slot::Offsets], 0), address.node->operand(Slot::Offsets)->type, i);
        texels.push_back(extract(sample(single), type, 3));
    }
    return compose(type, texels);
}

// A rectangle is addressed in texels, and the ordinary texture that stands in for it from 0 to 1.
void Walker::normalizeCoordinates(TexelAddress& address) {
    requirements_.add(Capability::ImageQuery);
    const Type* ints = context_.types.vector(Scalar::Int, 2);
    const Type* floats = context_.types.vector(Scalar::Float, 2);
    const Id size = convert(
        {compute(spv::Op::ImageQuerySizeLod, ints, {imageOf(address.image), builder_.intConstant(0)}), ints},
        floats);
    for (const Slot slot : {Slot::Coordinate, Slot::GradientX, Slot::GradientY}) {
        if (address[slot] == 0)
            continue;
        const Type* type = address.node->operand(slot)->type;
        const Id divisor = type == floats ? size
                                          : compute(spv::Op::CompositeConstruct, type,
                                                    {size, types_.filled(type->element, 1)});
        address[slot] = compute(spv::Op::FDiv, type, {address[slot], divisor});
    }
}

Id Walker::sample(const TexelAddress& given) {
    if (given[Slot::Offsets] != 0 && !builder_.isConstant(given[Slot::Offsets]))
        return gatherEachOffset(given);
    TexelAddress address = given;
    if (types_.dimOf(address.image.type) != address.image.type->image.dim)
        normalizeCoordinates(address);
    const Op op = address.node->op;
    const Scalar scalar = types_.texelScalar(address.image.type);
    const Type* four = context_.types.vector(scalar, 4);
    const bool compares = address[Slot::Reference] != 0;
    std::vector<Id> operands{load(address.image), address[Slot::Coordinate]};
    if (compares) {
        const Type* reference = address.node->operand(Slot::Reference)->type;
        operands.push_back(convert({address[Slot::Reference], reference},
                                   context_.types.withScalar(reference, Scalar::Float)));
    }
    if (op == Op::Gather) {
        if (!compares)
            operands.push_back(address[Slot::Component] != 0 ? address[Slot::Component]
                                                             : builder_.intConstant(0));
        if (address[Slot::Bias] != 0 || address[Slot::Lod] != 0)
            requirements_.add(Capability::ImageGatherBiasLodAMD);
        return access(address, compares ? spv::Op::ImageDrefGather : spv::Op::ImageGather,
                      compares ? spv::Op::ImageSparseDrefGather : spv::Op::ImageSparseGather, four, operands,
                      imageOperands(address));
    }
    // HLSL takes an offset that is constant once loops are unrolled and calls inlined, which legalization
    // does.
    if (address[Slot::Offset] != 0 && !builder_.isConstant(address[Slot::Offset]) &&
        module_.allowsResourceValues)
        holdResource();

    // Without derivatives the implicit level is 0, so a bias or a clamp is the level itself.
    if (address[Slot::Lod] == 0 && address[Slot::GradientX] == 0 && !hasDerivatives()) {
        const Id bias = std::exchange(address[Slot::Bias], 0);
        const Id least = std::exchange(address[Slot::MinLod], 0);
        address[Slot::Lod] = bias != 0    ? bias
                             : least != 0 ? least
                                          : types_.filled(context_.types.scalar(Scalar::Float), 0);
    }
    const bool isExplicit = address[Slot::Lod] != 0 || address[Slot::GradientX] != 0;
    const bool isProjective = op == Op::SampleProjective;
    return access(address,
                  samplingOpcode(spv::Op::ImageSampleImplicitLod, isExplicit, compares, isProjective),
                  samplingOpcode(spv::Op::ImageSparseSampleImplicitLod, isExplicit, compares, isProjective),
                  compares ? four->element : four, operands, imageOperands(address));
}

Id Walker::query(const TexelAddress& address) {
    requirements_.add(Capability::ImageQuery);
    const Type* type = address.node->type;
    switch (address.node->op) {
    case Op::QueryLod: {
        const Type* pair = context_.types.vector(Scalar::Float, 2);
        return texelAs(
            type,
            {compute(spv::Op::ImageQueryLod, pair, {load(address.image), address[Slot::Coordinate]}), pair});
    }
    case Op::QueryLevels: return compute(spv::Op::ImageQueryLevels, type, {imageOf(address.image)});
    case Op::QuerySamples: return compute(spv::Op::ImageQuerySamples, type, {imageOf(address.image)});
    default: break;
    }
    const Id image = imageOf(address.image);
    if (!hasLevels(address.image.type->image, types_.dimOf(address.image.type)))
        return compute(spv::Op::ImageQuerySize, type, {image});
    return compute(spv::Op::ImageQuerySizeLod, type,
                   {image, address[Slot::Lod] != 0 ? address[Slot::Lod] : builder_.intConstant(0)});
}

void Walker::addTexelMemoryOperands(ImageOperands& operands, const Place& image, bool writes) {
    using Bit = spv::ImageOperands;
    const QualifierSet memory = image.memory;
    if (module_.usesVulkanMemoryModel) {
        if (memory.hasAny(CoherenceQualifiers | Qualifier::Volatile))
            operands.add((writes ? Bit::MakeTexelAvailable : Bit::MakeTexelVisible) | Bit::NonPrivateTexel,
                         {scopeOf(memory)});
        if (memory.has(Qualifier::NonPrivate))
            operands.add(Bit::NonPrivateTexel);
        if (memory.has(Qualifier::Volatile))
            operands.add(Bit::VolatileTexel);
    }
    if (isInteger(image.type->scalar) && services_.spirvMinor() >= 4)
        operands.add(isSignedInteger(image.type->scalar) ? Bit::SignExtend : Bit::ZeroExtend);
    if (memory.has(Qualifier::Nontemporal) && services_.spirvMinor() >= 6)
        operands.add(Bit::Nontemporal);
}

Id Walker::readTexel(const TexelAddress& address) {
    const ImageShape& shape = address.image.type->image;
    const Type* four = context_.types.vector(types_.texelScalar(address.image.type), 4);
    const Id image = imageOf(address.image);
    if (shape.dim == spv::Dim::TileImageDataEXT) {
        const Id operands[] = {image, address[Slot::Sample]};
        return texelAs(address.node->type, {compute(spv::Op::ColorAttachmentReadEXT, four,
                                                    Words(operands, operands[1] != 0 ? 2 : 1)),
                                            four});
    }
    ImageOperands optional = imageOperands(address);
    if (!shape.isStorage)
        return access(address, spv::Op::ImageFetch, spv::Op::ImageSparseFetch, four,
                      {image, address[Slot::Coordinate]}, optional);

    const bool isAttachment = shape.dim == spv::Dim::SubpassData;
    if (!isAttachment && !hasFormat(image))
        requirements_.add(Capability::StorageImageReadWithoutFormat);
    if (address[Slot::Lod] != 0)
        requirements_.add(Capability::ImageReadWriteLodAMD);
    addTexelMemoryOperands(optional, address.image, false);
    // An attachment's coordinate may not be a replicated composite.
    const Id coordinate = isAttachment ? builder_.constant(spv::Op::ConstantComposite,
                                                           types_.get(context_.types.vector(Scalar::Int, 2)),
                                                           {builder_.intConstant(0), builder_.intConstant(0)})
                                       : address[Slot::Coordinate];
    return access(address, spv::Op::ImageRead, spv::Op::ImageSparseRead, four, {image, coordinate}, optional);
}

void Walker::writeTexel(const TexelAddress& address, Id texel) {
    const Type* declared = address.node->type;
    const Scalar scalar = types_.texelScalar(address.image.type);
    if (declared->isScalarOrVector()) {
        texel = convert({texel, declared}, context_.types.withScalar(declared, scalar));
    } else {
        std::vector<const Type*> leaves;
        appendLeafTypes(declared, leaves);
        std::vector<Id> scalars = scalarsOf({texel, declared});
        for (size_t i = 0; i < scalars.size(); ++i)
            scalars[i] = convert({scalars[i], leaves[i]}, context_.types.scalar(scalar));
        texel = compose(context_.types.vector(scalar, static_cast<uint32_t>(scalars.size())), scalars);
    }
    const Id image = imageOf(address.image);
    // Vulkan wants at least as many components as the format has, and no format has three.
    const bool isShort = declared->scalarCount == 3 ||
                         (declared->scalarCount < 4 && address.image.form.format != spv::ImageFormat::Absent);
    if (isShort && hasFormat(image)) {
        const Type* given = context_.types.vector(scalar, static_cast<uint32_t>(declared->scalarCount));
        std::vector<Id> scalars = scalarsOf({texel, given});
        scalars.resize(4, types_.filled(given->element, 0));
        texel = compose(context_.types.vector(scalar, 4), scalars);
    }
    if (!hasFormat(image))
        requirements_.add(Capability::StorageImageWriteWithoutFormat);
    if (address[Slot::Lod] != 0)
        requirements_.add(Capability::ImageReadWriteLodAMD);
    ImageOperands optional = imageOperands(address);
    addTexelMemoryOperands(optional, address.image, true);
    builder_.execute(spv::Op::ImageWrite, {image, address[Slot::Coordinate], texel}, optional.words);
}

Id Walker::texelPointer(const TexelAddress& address) {
    const Id sampleIndex = address[Slot::Sample] != 0 ? address[Slot::Sample] : builder_.uintConstant(0);
    const Place image = address.image.kind == Place::Kind::Value ? spill(address.image) : address.image;
    if (image.kind == Place::Kind::Heap)
        return builder_.compute(
            spv::Op::UntypedImageTexelPointerEXT, untypedPointer(spv::StorageClass::Image),
            {types_.get(image.type, image.form), pointerTo(image), address[Slot::Coordinate], sampleIndex});
    const Type* texel = address.node->type;
    if (module_.dropsDeadCode && !takesAtomics(image.form.format))
        reportInexpressible(
            "an atomic operation on an image whose format is not one 32-bit or 64-bit number");
    // Vectors of halves are the one kind of texel that an atomic takes whole.
    const Id pointee = texel->isVector() && texel->scalar == Scalar::Half
                           ? types_.get(texel)
                           : types_.scalar(types_.texelScalar(image.type));
    const Id pointer =
        builder_.compute(spv::Op::ImageTexelPointer, builder_.pointerType(spv::StorageClass::Image, pointee),
                         {pointerTo(image), address[Slot::Coordinate], sampleIndex});
    if (image.isNonUniform)
        builder_.markNonUniform(pointer);
    return pointer;
}

} // namespace shale::core::spirv
