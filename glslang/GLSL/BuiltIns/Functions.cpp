// Calls of built-in functions: the checks that all of them share, and the lowerings outside texturing.
#include "glslang/GLSL/BuiltIns/BuiltIns.h"
#include "glslang/GLSL/Cooperative/Cooperative.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/GLSL/Index/Recording.h"
#include "glslang/GLSL/Statements/Statements.h"
#include "glslang/Sema/BuiltinCall.h"
#include "glslang/Support/Catalogue/Calls.h"
#include "glslang/Support/SmallVector.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

// With the Vulkan memory model, a barrier between a patch's invocations orders their outputs.
constexpr uint16_t OutputAcquireRelease = 0x1008;

Expr* makeCall(Unit& unit, const BuiltInCall& call) {
    return makeBuiltinCall(unit.sema, call.loc, call.signature, call.arguments);
}

bool checkArguments(Unit& unit, BuiltInCall& call) {
    bool areValid = true;
    for (size_t i = 0; i < call.signature.parameters.size(); ++i) {
        const ParameterRow& parameter = call.signature.parameters[i];
        Expr*& argument = call.arguments[i];
        if (parameter.passing == Passing::In)
            argument = unit.sema.makeCast(call.loc, checkReadable(unit, call.loc, argument),
                                          call.signature.types[i]);
        else if (parameter.passing != Passing::ReadOnlyReference && !argument->type->isOpaque())
            areValid &= checkAssignable(unit, call.loc, argument);
        if (parameter.isConstant && !argument->isConstantOrSpecializable() && !argument->isInvalid())
            argument =
                refuseArgument(unit, call, "argument " + std::to_string(i + 1), "be a constant expression");
        areValid &= !argument->isInvalid();
    }
    return areValid;
}

// The same memory or resource, with the indices and references on the way to it evaluated now.
Expr* pinAccess(Sema& sema, Steps& steps, Expr* expr) {
    const auto base = [&] { return pinAccess(sema, steps, expr->operand(0)); };
    if (expr->is(ExprKind::Member))
        return sema.makeMember(expr->loc, base(), expr->index);
    if (expr->is(ExprKind::Swizzle))
        return sema.makeSwizzle(expr->loc, base(), expr->swizzle);
    if (expr->is(ExprKind::Index)) {
        Expr* whole = base();
        return sema.makeIndex(expr->loc, whole, steps.value(expr->operand(1)));
    }
    if (expr->op == Op::CombineSampler) {
        Expr* texture = base();
        Expr* combined =
            sema.makeBinary(expr->loc, expr->op, texture, pinAccess(sema, steps, expr->operand(1)));
        combined->type = expr->type;
        return combined;
    }
    if (expr->op == Op::Dereference)
        return sema.makeDereference(expr->loc, steps.value(expr->operand(0)));
    return expr->op == Op::NonUniform ? sema.makeUnary(expr->loc, expr->op, base()) : expr;
}

// GLSL 4.60, section 6.1.1: arguments are evaluated from left to right. A lowering may use them in any order.
void evaluateInOrder(Unit& unit, Steps& steps, BuiltInCall& call) {
    for (size_t i = 0; i < call.arguments.size(); ++i) {
        Expr*& argument = call.arguments[i];
        const bool isValue =
            !argument->type->holds.has(Holds::Opaque) &&
            (i >= call.signature.parameters.size() || call.signature.parameters[i].passing == Passing::In);
        argument = isValue ? steps.value(argument) : pinAccess(unit.sema, steps, argument);
    }
}

// 'double root = sqrt(2.0);' has all its digits, as arithmetic on literals has.
Expr* keepExactValue(Unit& unit, const BuiltInCall& call, Expr* folded) {
    if (!folded->isConstant() || !folded->type->isScalarOf(Scalar::Float) || !call.signature.instruction)
        return folded;
    SmallVector<Expr*, 4> wide;
    for (Expr* argument : call.arguments) {
        if (!argument->isLiteral())
            return folded;
        wide.push(unit.sema.makeConvert(call.loc, argument, Scalar::Double));
    }
    const Expr* exact = unit.sema.makeInstruction(call.loc, call.signature.instruction,
                                                  unit.types.scalar(Scalar::Double), wide);
    if (!exact->isConstant())
        return folded;
    return unit.sema.makeFloatLiteral(call.loc, static_cast<float>(folded->constant->asDouble()),
                                      exact->constant->asDouble());
}

// For calls that every invocation has to make exactly once.
void requireTopOfMain(Unit& unit, const BuiltInCall& call) {
    const auto isControlFlow = [](const Frame& frame) {
        return frame.kind != Frame::Kind::Function && frame.kind != Frame::Kind::Block;
    };
    if (!unit.function || unit.function != unit.entryPoint().function || unit.entryPointHasReturned ||
        std::ranges::any_of(unit.frames, isControlFlow))
        unit.report(call.loc, diag::CallMisplaced, call.name(),
                    "in 'main', outside control flow and before any 'return'");
}

Expr* lowerPatchBarrier(Unit& unit, BuiltInCall& call) {
    requireTopOfMain(unit, call);
    if (unit.module.usesVulkanMemoryModel) {
        Instruction& instruction = ownInstruction(unit, call);
        instruction.operands[1] = instruction.operands[0];
        instruction.operands[2].value = OutputAcquireRelease;
    }
    return makeCall(unit, call);
}

Expr* lowerInterlock(Unit& unit, const BuiltInCall& call) {
    const bool begins = call.lowering() == Lowering::BeginInterlock;
    requireTopOfMain(unit, call);
    if (unit.interlockCalls != (begins ? 0 : 1))
        return unit.fail(call.loc, diag::CallMisplaced, call.name(),
                         begins ? "once" : "once, after 'beginInvocationInterlockARB'");
    ++unit.interlockCalls;
    return makeCall(unit, call);
}

Expr* lowerAtomic(Unit& unit, const BuiltInCall& call) {
    Expr* memory = call.arguments[0];
    const Qualifiers qualifiers = accessQualifiers(memory);
    const Storage storage = qualifiers.storage;
    if (storage != Storage::Buffer && storage != Storage::Workgroup && storage != Storage::TaskPayload &&
        !qualifiers.has(Qualifier::PerTask))
        return refuseArgument(unit, call, "the memory", "be in a buffer or a shared variable");
    if (!call.signature.result->isVoid() && checkReadable(unit, call.loc, memory)->isInvalid())
        return unit.sema.makeInvalid();
    return makeCall(unit, call);
}

// SPIR-V interpolates through a pointer, so a swizzle is applied to the result.
Expr* lowerInterpolate(Unit& unit, BuiltInCall& call) {
    Expr* interpolant = call.arguments[0];
    const bool isComponent = interpolant->isAccess() && (interpolant->operand(0)->type->isVector() ||
                                                         interpolant->is(ExprKind::Swizzle));
    if (accessQualifiers(interpolant).storage != Storage::Input)
        return refuseArgument(unit, call, "the interpolant", "be an input, or part of one");
    if (interpolant->type->scalar == Scalar::Half &&
        call.signature.instruction->set == InstructionSet::GlslStd450) {
        if (!unit.require(call.loc, When::HalfInterpolation, "interpolating a 16-bit float"))
            return unit.sema.makeInvalid();
        unit.module.extensions.push(unit.arena, unit.intern("SPV_AMD_gpu_shader_half_float"));
    }
    if (!unit.isSpirv() && isComponent && interpolant->is(ExprKind::Swizzle) &&
        (unit.isEs() || unit.version() < 440))
        return refuseArgument(unit, call, "the interpolant", "not be swizzled in this version");
    if (unit.isEs() && interpolant->is(ExprKind::Member) && !interpolant->operand(0)->type->isBlock())
        return refuseArgument(unit, call, "in ESSL the interpolant", "not be a member of a struct");
    if (!isComponent)
        return makeCall(unit, call);
    call.arguments[0] = interpolant->operand(0);
    call.signature.types[0] = call.signature.result = call.arguments[0]->type;
    Expr* whole = lowerInterpolate(unit, call);
    return interpolant->is(ExprKind::Swizzle) ? unit.sema.makeSwizzle(call.loc, whole, interpolant->swizzle)
                                              : unit.sema.makeIndex(call.loc, whole, interpolant->operand(1));
}

// Vulkan counts and finds bits only in 32-bit integers.
Expr* lowerBitQuery(Unit& unit, const BuiltInCall& call) {
    constexpr auto smax = static_cast<uint16_t>(spv::GlslStd450::SMax);
    constexpr auto umin = static_cast<uint16_t>(spv::GlslStd450::UMin);
    static constexpr Instruction SignedMax{.set = InstructionSet::GlslStd450,
                                           .opcodes = {smax, smax, smax, smax}};
    static constexpr Instruction UnsignedMin{.set = InstructionSet::GlslStd450,
                                             .opcodes = {umin, umin, umin, umin}};
    Sema& sema = unit.sema;
    const SourceLoc loc = call.loc;
    const Type* ints = unit.types.withScalar(call.signature.result, Scalar::Int);
    const auto query = [&](Expr* part) {
        return sema.makeInstruction(loc, call.signature.instruction, ints,
                                    std::array{sema.makeConvert(loc, part, Scalar::Uint)});
    };
    Steps steps(sema, loc);
    Expr* value = steps.value(call.arguments[0]);
    const Scalar scalar = value->type->scalar;
    const unsigned width = bitWidth(scalar);
    const bool findsHighest = call.name() == "findMSB";
    // In a negative number, the highest bit that counts is the highest zero.
    if (findsHighest && isSignedInteger(scalar))
        value = sema.makeBinary(loc, Op::BitXor, value,
                                sema.makeBinary(loc, Op::ShiftRight, value, sema.makeInt(loc, width - 1)));
    value = steps.value(sema.makeConvert(loc, value, integerScalar(width, false)));
    Expr* result = query(value);
    if (width == 64) {
        Expr* high = query(sema.makeBinary(loc, Op::ShiftRight, value, sema.makeInt(loc, 32)));
        if (call.signature.instruction->set == InstructionSet::Core) {
            result = sema.makeBinary(loc, Op::Add, result, high);
        } else {
            // Setting bit 5 adds 32 to a position and leaves -1 as it is, which then loses either comparison.
            const Scalar compared = findsHighest ? Scalar::Int : Scalar::Uint;
            const std::array halves{
                sema.makeConvert(loc, result, compared),
                sema.makeConvert(loc, sema.makeBinary(loc, Op::BitOr, high, sema.makeInt(loc, 32)),
                                 compared)};
            result = sema.makeConvert(
                loc,
                sema.makeInstruction(loc, findsHighest ? &SignedMax : &UnsignedMin, halves[0]->type, halves),
                Scalar::Int);
        }
    }
    return steps.finish(sema.makeConvert(loc, result, call.signature.result->scalar));
}

Expr* lowerEmitTasks(Unit& unit, BuiltInCall& call) {
    ExprList arguments;
    for (Expr* count : call.arguments)
        arguments.push(unit.arena, count);
    for (Variable* variable : unit.module.globals)
        if (variable->storage() == Storage::TaskPayload && arguments.size() == 3)
            arguments.push(unit.arena, unit.sema.makeVariable(call.loc, variable));
    Instruction& instruction = ownInstruction(unit, call);
    instruction.pointerArguments = 1U << 3;
    return unit.sema.makeInstruction(call.loc, &instruction, call.signature.result, arguments);
}

// The instruction takes the payload before the two hints that GLSL has before it.
Expr* lowerHintsLast(Unit& unit, BuiltInCall& call) {
    Instruction& instruction = ownInstruction(unit, call);
    instruction.pointerArguments = instruction.writtenArguments = 1U | 1U << (call.arguments.size() - 3);
    std::rotate(call.arguments.end() - 3, call.arguments.end() - 1, call.arguments.end());
    return unit.sema.makeInstruction(call.loc, &instruction, call.signature.result, call.arguments);
}

Expr* lower(Unit& unit, BuiltInCall& call) {
    Sema& sema = unit.sema;
    const SourceLoc loc = call.loc;
    const std::span<Expr*> arguments = call.arguments;
    Signature& signature = call.signature;
    const Type* result = signature.result;
    switch (call.lowering()) {
    case Lowering::Select: return sema.makeSelect(loc, arguments[2], arguments[1], arguments[0]);
    case Lowering::NarrowExponent: // The instruction's exponent is a 32-bit integer.
        signature.types[1] = unit.types.withScalar(signature.types[1], Scalar::Int);
        return makeCall(unit, call);
    case Lowering::ExtendedMultiply: // The instruction has the low half first.
        std::swap(arguments[2], arguments[3]);
        return makeCall(unit, call);
    case Lowering::CounterDecrement: // GLSL returns the new value.
        return sema.makeBinary(loc, Op::Subtract, makeCall(unit, call), sema.makeUint(loc, 1));
    case Lowering::PackedBallot:
        signature.result = unit.types.vector(Scalar::Uint, 4);
        return sema.makeBitcast(loc, sema.makeSlice(loc, makeCall(unit, call), 0, 2), result);
    case Lowering::Noise: // Since GLSL 4.40 noise is defined to be zero, but not to be constant.
        return sema.makeComma(loc, arguments[0], sema.makeZero(loc, result));
    case Lowering::FixedTransform:
        return sema.makeBinary(loc, Op::Product,
                               useBuiltInVariable(unit, loc, unit.intern("gl_ModelViewProjectionMatrix")),
                               useBuiltInVariable(unit, loc, unit.intern("gl_Vertex")));
    case Lowering::EmptyMessage:
        return sema.makeInstruction(loc, signature.instruction, result,
                                    std::array{sema.makeString(loc, unit.intern(""))});
    case Lowering::BitQuery: return lowerBitQuery(unit, call);
    case Lowering::Atomic: return lowerAtomic(unit, call);
    case Lowering::Interpolate: return lowerInterpolate(unit, call);
    case Lowering::PatchBarrier: return lowerPatchBarrier(unit, call);
    case Lowering::BeginInterlock:
    case Lowering::EndInterlock: return lowerInterlock(unit, call);
    case Lowering::EmitTasks: return lowerEmitTasks(unit, call);
    case Lowering::HintsLast: return lowerHintsLast(unit, call);
    case Lowering::Sample:
    case Lowering::SampleProjective:
    case Lowering::Gather:
    case Lowering::Fetch:
    case Lowering::QuerySize:
    case Lowering::QueryLod:
    case Lowering::QueryLevels:
    case Lowering::QuerySamples: return lowerTextureCall(unit, call);
    case Lowering::ImageLoad:
    case Lowering::ImageStore:
    case Lowering::ImageAtomic:
    case Lowering::AttachmentLoad: return lowerImageCall(unit, call);
    case Lowering::FragmentFetch: return lowerFragmentFetch(unit, call);
    case Lowering::Cooperative: return lowerCooperativeCall(unit, loc, signature, arguments);
    case Lowering::Footprint: return lowerFootprint(unit, call);
    case Lowering::RgbToYuv:
    case Lowering::YuvToRgb: return lowerYuvConversion(unit, call);
    default: return keepExactValue(unit, call, makeCall(unit, call));
    }
}

} // namespace

Expr* refuseArgument(Unit& unit, const BuiltInCall& call, Text argument, Text requirement) {
    return unit.fail(call.loc, diag::BadArgument, call.name(), argument, requirement);
}

Instruction& ownInstruction(Unit& unit, BuiltInCall& call) {
    auto* copy = unit.arena.make<Instruction>(*call.signature.instruction);
    call.signature.instruction = copy;
    return *copy;
}

Expr* callBuiltIn(Unit& unit, SourceLoc loc, const Signature& signature, Arguments arguments) {
    ifIndexing(unit, recordBuiltInCall, loc, signature);
    BuiltInCall call{loc, signature, unit.scratch.copy(arguments)};
    if (unit.checksEveryUse && signature.isAvailable())
        unit.require(loc, signature.row->availability, quoted(call.name()));
    if (unit.isSpirv() && unit.options.target.spirvMinor < 3 && call.name().starts_with("subgroup"))
        return unit.fail(loc, diag::CallMisplaced, call.name(),
                         "for SPIR-V 1.3 or later; choose it with --target-env vulkan1.1");
    if (!checkArguments(unit, call) || !checkArgumentRoles(unit, call))
        return unit.sema.makeInvalid();
    if (call.lowering() == Lowering::None || call.arguments.size() < 2 ||
        std::ranges::none_of(call.arguments, &Expr::hasEffects))
        return lower(unit, call);
    Steps steps(unit.sema, loc);
    evaluateInOrder(unit, steps, call);
    return steps.finish(lower(unit, call));
}

} // namespace shale::core::glsl
