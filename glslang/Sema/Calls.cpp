// Calls of user functions, built-in instructions and texture accesses.
#include "glslang/Sema/BuiltinCall.h"

#include <algorithm>

namespace shale::core {
namespace {

// An output whose type differs from its parameter's goes through a stand-in.
Expr* castOutput(Sema& sema, Steps& steps, Expr* argument, const Type* parameter, bool isAlsoInput) {
    const SourceLoc loc = steps.loc();
    Expr* target = steps.place(argument);
    if (argument->type == parameter)
        return target;
    Expr* standIn = steps.standIn(parameter, isAlsoInput ? sema.makeCast(loc, target, parameter) : nullptr);
    steps.addCopyOut(sema.makeAssign(loc, target, sema.makeCast(loc, standIn, target->type)));
    return standIn;
}

void splatScalars(Sema& sema, SourceLoc loc, std::span<Expr*> arguments) {
    const auto wide =
        std::ranges::find_if(arguments, [](const Expr* argument) { return !argument->type->isScalar(); });
    if (wide == arguments.end() || (*wide)->isInvalid())
        return;
    const Type* shape = (*wide)->type;
    for (Expr*& argument : arguments)
        if (argument->type->isScalar())
            argument = sema.makeCast(loc, argument, sema.types.withScalar(shape, argument->type->scalar));
}

Expr* makeOperatorCall(Sema& sema, SourceLoc loc, const Signature& signature, Arguments arguments) {
    const Op op = signature.row->op;
    if (arguments.size() == 2)
        return sema.makeBinary(loc, op, arguments[0], arguments[1]);
    if (op == Op::Bitcast)
        return sema.makeBitcast(loc, arguments[0], signature.result);
    if (op == Op::Convert || op == Op::Splat)
        return sema.makeCast(loc, arguments[0], signature.result);
    return sema.makeUnary(loc, op, arguments[0]);
}

} // namespace

Expr* Sema::makeCall(SourceLoc loc, Function* function, Arguments arguments) {
    if (anyInvalid(arguments))
        return makeInvalid();
    const auto isCopiedOut = [function](size_t i) {
        return function->parameters[i]->qualifiers.has(Qualifier::Out);
    };
    bool needsCasts = false;
    for (size_t i = 0; i < arguments.size(); ++i)
        needsCasts |= isCopiedOut(i) && arguments[i]->type != function->parameters[i]->type;
    if (needsCasts) {
        Steps steps(*this, loc);
        const std::span<Expr*> passed = context.arena.copy(arguments);
        for (size_t i = 0; i < passed.size(); ++i) {
            const Variable& parameter = *function->parameters[i];
            passed[i] = isCopiedOut(i) || parameter.qualifiers.has(Qualifier::ByReference)
                            ? castOutput(*this, steps, passed[i], parameter.type,
                                         parameter.qualifiers.has(Qualifier::In))
                            : steps.value(passed[i]);
        }
        return steps.finish(makeCall(loc, function, passed));
    }

    for (size_t i = 0; i < arguments.size(); ++i)
        if (isCopiedOut(i) || function->parameters[i]->qualifiers.has(Qualifier::ByReference))
            markWritten(arguments[i]);
    Expr* node = makeNode(ExprKind::Call, Op::None, loc, function->returnType, arguments);
    node->function = function;
    node->precision = function->returnQualifiers.precision;
    node->flags.set(ExprFlag::NonUniform, function->returnQualifiers.has(Qualifier::NonUniform));
    node->flags.add(ExprFlag::HasEffects);
    assert(meetsPreconditions(context, *node));
    return node;
}

Expr* Sema::makeInstruction(SourceLoc loc, const Instruction* instruction, const Type* result,
                            Arguments arguments) {
    if (instruction->traits.has(InstructionTrait::SplatsScalars)) {
        const std::span<Expr*> widened = context.arena.copy(arguments);
        splatScalars(*this, loc, widened);
        arguments = widened;
    }
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (instruction->writes(i) && !arguments[i]->type->isOpaque())
            markWritten(arguments[i]);
        else if (Variable* root = instruction->takesPointer(i) ? rootVariable(arguments[i]) : nullptr)
            root->flags.add(VariableFlag::NeedsMemory);
    }
    Expr* node = makeNode(ExprKind::Instruction, Op::None, loc, result, arguments);
    node->instruction = instruction;
    if (!instruction->traits.has(InstructionTrait::HasEffects))
        return simplify(node);
    node->flags.add(ExprFlag::HasEffects);
    assert(meetsPreconditions(context, *node));
    return node;
}

Expr* Sema::makeTexture(SourceLoc loc, const TextureAccess& access, const Type* result) {
    std::array<Expr*, TextureOperandCount> present{};
    size_t count = 0;
    unsigned mask = 0;
    for (size_t i = 0; i < TextureOperandCount; ++i) {
        if (access.operands[i]) {
            present[count++] = access.operands[i];
            mask |= 1U << i;
        }
    }
    Expr* node = makeNode(ExprKind::Texture, access.op, loc, result, Arguments(present.data(), count));
    if (node->isInvalid())
        return node;
    node->index = static_cast<uint16_t>(mask);
    node->precision = familyOf(access.op) == OpFamily::TextureQuery ? Precision::High : present[0]->precision;
    if (Expr* residency = node->operand(TextureOperand::Residency)) {
        markWritten(residency);
        node->flags.add(ExprFlag::HasEffects);
    }
    return node;
}

void castInputs(Sema& sema, const Signature& signature, std::span<Expr*> arguments) {
    for (size_t i = 0; i < signature.parameters.size(); ++i)
        if (signature.parameters[i].passing == Passing::In)
            arguments[i] = sema.makeCast(arguments[i]->loc, arguments[i], signature.types[i]);
}

Expr* makeBuiltinCall(Sema& sema, SourceLoc loc, const Signature& signature, Arguments arguments) {
    const auto makeCall = [&](Arguments passed) {
        Expr* call = signature.instruction
                         ? sema.makeInstruction(loc, signature.instruction, signature.result, passed)
                         : makeOperatorCall(sema, loc, signature, passed);
        if (signature.row->precision != Precision::None && std::ranges::find(passed, call) == passed.end())
            call->precision = signature.row->precision;
        return call;
    };
    if (anyInvalid(arguments))
        return sema.makeInvalid();
    if (signature.fitsExactly(arguments))
        return makeCall(arguments);

    const std::span<Expr*> passed = sema.context.arena.copy(arguments);
    castInputs(sema, signature, passed);
    if (anyInvalid(passed))
        return sema.makeInvalid();
    if (signature.fitsExactly(passed))
        return makeCall(passed);

    Steps steps(sema, loc);
    for (size_t i = 0; i < signature.parameters.size(); ++i) {
        const Passing passing = signature.parameters[i].passing;
        const bool isCopied = passing == Passing::Out || passing == Passing::InOut;
        passed[i] = passing == Passing::In
                        ? steps.value(passed[i])
                        : castOutput(sema, steps, passed[i], isCopied ? signature.types[i] : passed[i]->type,
                                     passing == Passing::InOut);
    }
    return steps.finish(makeCall(passed));
}

} // namespace shale::core
