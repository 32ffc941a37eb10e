// Image functions (GLSL 4.60, section 8.12), attachments, sparse accesses and the vendors' image
// instructions.
#include "glslang/GLSL/BuiltIns/BuiltIns.h"
#include "glslang/GLSL/Expressions/Expressions.h"

namespace shale::core::glsl {
namespace {

// SPIR-V's image operands.
enum : uint16_t { BiasOperand = 0x1, LodOperand = 0x2, GradOperand = 0x4, MinLodOperand = 0x80 };

bool checkAtomicFormat(Unit& unit, const BuiltInCall& call, spv::ImageFormat format) {
    using spv::ImageFormat;
    const Type* datum = call.arguments[call.find(Role::Sample) ? 3 : 2]->type;
    const Scalar scalar = call.arguments[0]->type->scalar;
    const auto op = spv::Op{call.signature.instruction->opcodes[0]};
    const bool isHalfVector = datum->isVector();
    const bool hasFormat = isHalfVector
                               ? format == (datum->size == 2 ? ImageFormat::Rg16f : ImageFormat::Rgba16f)
                               : format == ImageFormat::R32i || format == ImageFormat::R32ui ||
                                     format == ImageFormat::R32f || format == ImageFormat::R64i ||
                                     format == ImageFormat::R64ui;
    // A parameter has the format of its argument.
    const Variable* root = rootVariable(call.arguments[0]);
    if (!hasFormat && !(format == ImageFormat::Absent && root && root->storage() != Storage::Uniform))
        return !refuseArgument(unit, call, "the image",
                               "have the format 'r32i', 'r32ui' or 'r32f', or a 64-bit one");
    if (!isFloat(scalar) || isHalfVector || op == spv::Op::AtomicExchange)
        return true;
    if (op == spv::Op::AtomicFMinEXT || op == spv::Op::AtomicFMaxEXT)
        return unit.require(call.loc, When::FloatAtomics2,
                            quoted(call.name()) + " on a floating-point image");
    if (op == spv::Op::AtomicFAddEXT || op == spv::Op::AtomicLoad || op == spv::Op::AtomicStore)
        return unit.require(call.loc, When::FloatAtomics, quoted(call.name()) + " on a floating-point image");
    return !refuseArgument(unit, call, "the image", "hold integers");
}

Expr* lowerAtomic(Unit& unit, const BuiltInCall& call, const TextureAccess& access) {
    const size_t firstOperand = call.find(Role::Sample) ? 3 : 2;
    const Type* datum =
        call.signature.result->isVoid() ? call.arguments[firstOperand]->type : call.signature.result;
    const std::span<Expr*> arguments = call.arguments.subspan(firstOperand - 1);
    arguments[0] = unit.sema.makeTexture(call.loc, access, datum);
    return unit.sema.makeInstruction(call.loc, call.signature.instruction, call.signature.result, arguments);
}

Expr* originCoordinate(Unit& unit, SourceLoc loc) {
    return unit.sema.makeZero(loc, unit.types.vector(Scalar::Int, 2));
}

} // namespace

Expr* finishTextureAccess(Unit& unit, const BuiltInCall& call, TextureAccess access) {
    Sema& sema = unit.sema;
    Expr* output = call.find(Role::Texel);
    if (!output)
        return sema.makeTexture(call.loc, access, call.signature.result);
    Steps steps(sema, call.loc);
    Expr* code = access[TextureOperand::Residency] = steps.temporary(call.signature.result);
    const Type* texture = call.arguments[0]->type;
    const bool isScalar = texture->image.isShadow && access.op != Op::Gather;
    Expr* texel = steps.value(
        sema.makeTexture(call.loc, access, unit.types.scalarOrVector(texture->scalar, isScalar ? 1 : 4)));
    steps.add(sema.makeAssign(call.loc, output, sema.makeCast(call.loc, texel, output->type)));
    return steps.finish(code);
}

Expr* lowerImageCall(Unit& unit, BuiltInCall& call) {
    Expr* image = call.arguments[0];
    const Lowering lowering = call.lowering();
    const spv::Dim dim = image->type->image.dim;
    const Qualifiers qualifiers = accessQualifiers(image);
    const auto op =
        lowering == Lowering::ImageAtomic ? spv::Op{call.signature.instruction->opcodes[0]} : spv::Op::Nop;
    const bool reads = lowering != Lowering::ImageStore && op != spv::Op::AtomicStore;
    const bool writes =
        lowering == Lowering::ImageStore || (lowering == Lowering::ImageAtomic && op != spv::Op::AtomicLoad);
    if ((reads && qualifiers.has(Qualifier::WriteOnly)) || (writes && qualifiers.has(Qualifier::ReadOnly)))
        return refuseArgument(unit, call, "the image",
                              reads && qualifiers.has(Qualifier::WriteOnly) ? "not be 'writeonly'"
                                                                            : "not be 'readonly'");
    if (call.find(Role::Lod) && (dim == spv::Dim::Rect || dim == spv::Dim::Buffer))
        return refuseArgument(unit, call, "the image", "have levels of detail");

    TextureAccess access{.op = Op::Texel};
    access[TextureOperand::Image] = image;
    access[TextureOperand::Coordinate] =
        dim == spv::Dim::SubpassData ? originCoordinate(unit, call.loc) : call.find(Role::Coordinate);
    access[TextureOperand::Sample] = call.find(Role::Sample);
    access[TextureOperand::Lod] = call.find(Role::Lod);
    if (lowering == Lowering::ImageAtomic)
        return checkAtomicFormat(unit, call, qualifiers.format) ? lowerAtomic(unit, call, access)
                                                                : unit.sema.makeInvalid();
    if (lowering != Lowering::ImageStore)
        return finishTextureAccess(unit, call, access);
    Expr* texel = call.arguments.back();
    Steps steps(unit.sema, call.loc);
    steps.add(unit.sema.makeAssign(call.loc, unit.sema.makeTexture(call.loc, access, texel->type), texel));
    return steps.finish();
}

Expr* lowerFragmentFetch(Unit& unit, BuiltInCall& call) {
    static constexpr auto OpImage = static_cast<uint16_t>(spv::Op::Image);
    static constexpr Instruction ExtractImage{.opcodes = {OpImage, OpImage, OpImage, OpImage}};
    Expr* image = call.arguments[0];
    ExprList arguments;
    arguments.push(unit.arena,
                   image->type->is(TypeKind::SampledImage)
                       ? unit.sema.makeInstruction(call.loc, &ExtractImage, image->type->element, {&image, 1})
                       : image);
    if (image->type->image.dim == spv::Dim::SubpassData)
        arguments.push(unit.arena, originCoordinate(unit, call.loc));
    for (Expr* argument : call.arguments.subspan(1))
        arguments.push(unit.arena, argument);
    // For Vulkan, a 16-bit texture is declared with 32-bit texels.
    const Type* result = call.signature.result;
    const Type* fetched = result->scalar == Scalar::Half && unit.isVulkan()
                              ? unit.types.withScalar(result, Scalar::Float)
                              : result;
    return unit.sema.makeCast(
        call.loc, unit.sema.makeInstruction(call.loc, call.signature.instruction, fetched, arguments),
        result);
}

// The instruction yields one struct: the call's result, and then the members of its output.
Expr* lowerFootprint(Unit& unit, BuiltInCall& call) {
    using Operand = InstructionOperand;
    Sema& sema = unit.sema;
    const SourceLoc loc = call.loc;
    if (const ImageShape& shape = call.arguments[0]->type->image;
        shape.isArrayed || (shape.dim != spv::Dim::Dim2D && shape.dim != spv::Dim::Dim3D))
        return refuseArgument(unit, call, "the sampler", "be 'sampler2D' or 'sampler3D'");
    Instruction& instruction = ownInstruction(unit, call);
    instruction = {.opcodes = instruction.opcodes, .capabilities = instruction.capabilities};
    ExprList arguments;
    for (size_t i = 0; i < call.arguments.size(); ++i)
        if (call.role(i) == Role{})
            arguments.push(unit.arena, call.arguments[i]);
    uint16_t mask = 0;
    for (const auto& [role, bit] : {std::pair(Role::Bias, BiasOperand),
                                    {Role::Lod, LodOperand},
                                    {Role::GradientX, GradOperand},
                                    {Role::GradientY, GradOperand},
                                    {Role::MinLod, MinLodOperand}}) {
        if (Expr* operand = call.find(role)) {
            arguments.push(unit.arena, operand);
            mask |= bit;
        }
    }
    if (mask != 0)
        instruction.operands = {Operand{Operand::Kind::Argument, 0}, {Operand::Kind::Argument, 1},
                                {Operand::Kind::Argument, 2},        {Operand::Kind::Argument, 3},
                                {Operand::Kind::Word, mask},         {Operand::Kind::Rest, 4}};
    if ((mask & MinLodOperand) != 0)
        instruction.capabilities[1] = spv::Capability::MinLod;

    Expr* output = call.find(Role::Texel);
    Struct* record = unit.types.declareStruct(unit.intern("ResType"), loc);
    record->members.push(unit.arena, {unit.intern("isSingleLevel"), call.signature.result});
    for (const Member& member : output->type->record->members)
        record->members.push(unit.arena, member);
    Steps steps(sema, loc);
    Expr* whole =
        steps.value(sema.makeInstruction(loc, &instruction, unit.types.finishStruct(record), arguments));
    ExprList parts;
    for (uint32_t i = 1; i < record->members.size(); ++i)
        parts.push(unit.arena, sema.makeMember(loc, whole, i));
    steps.add(sema.makeAssign(loc, output, sema.makeComposite(loc, output->type, parts)));
    return steps.finish(sema.makeMember(loc, whole, 0));
}

} // namespace shale::core::glsl
