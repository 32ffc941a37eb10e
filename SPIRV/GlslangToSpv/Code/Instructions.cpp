// Built-in functions that a table row describes, and instructions that the source spells out itself.
#include "SPIRV/GlslangToSpv/Code/FunctionEmitter.h"

#include <algorithm>

namespace shale::core::spirv {
namespace {

using spv::Capability;
using Kind = InstructionOperand::Kind;

// An evaluated argument of a built-in function.
struct Argument {
    const Expr* node = nullptr;
    Id id = 0;
    Place place;
    bool isCopied = false;
};
using ArgumentList = SmallVector<Argument, 3>;

std::string_view nameOf(InstructionSet set) {
    static constexpr char names[][48] = {"",
                                         "GLSL.std.450",
                                         "NonSemantic.DebugPrintf",
                                         "NonSemantic.DebugBreak",
                                         "SPV_AMD_shader_ballot",
                                         "SPV_AMD_shader_trinary_minmax",
                                         "SPV_AMD_shader_explicit_vertex_parameter",
                                         "SPV_AMD_gcn_shader"};
    return names[word(set)];
}

bool isAtomic(spv::Op opcode) {
    using enum spv::Op;
    return isOneOf(opcode, {AtomicLoad, AtomicStore, AtomicExchange, AtomicCompareExchange,
                            AtomicCompareExchangeWeak, AtomicIIncrement, AtomicIDecrement, AtomicIAdd,
                            AtomicISub, AtomicSMin, AtomicUMin, AtomicSMax, AtomicUMax, AtomicAnd, AtomicOr,
                            AtomicXor, AtomicFAddEXT, AtomicFMinEXT, AtomicFMaxEXT});
}

// Vulkan, "Shader Call Instructions".
bool repacksInvocations(spv::Op opcode) {
    using enum spv::Op;
    return isOneOf(opcode, {TraceRayKHR, TraceRayMotionNV, ReportIntersectionKHR, ExecuteCallableKHR,
                            ReorderThreadWithHintNV, ReorderThreadWithHitObjectNV, ReorderThreadWithHintEXT,
                            ReorderThreadWithHitObjectEXT, HitObjectReorderExecuteShaderEXT,
                            HitObjectTraceReorderExecuteEXT, HitObjectTraceMotionReorderExecuteEXT});
}

bool isDerivative(spv::Op opcode) {
    using enum spv::Op;
    return isOneOf(
        opcode, {DPdx, DPdy, Fwidth, DPdxFine, DPdyFine, FwidthFine, DPdxCoarse, DPdyCoarse, FwidthCoarse});
}

uint32_t ignoringNan(uint32_t opcode) {
    using enum spv::GlslStd450;
    switch (static_cast<spv::GlslStd450>(opcode)) {
    case FMin: return word(NMin);
    case FMax: return word(NMax);
    case FClamp: return word(NClamp);
    default: return opcode;
    }
}

// A constant count above the declared one is invalid. Where it comes from a variable that is set once, the
// call may never run; if it does, the behaviour is undefined, so the limit will do.
void limitMeshOutput(FunctionEmitter& fn, Argument& count, spv::ExecutionMode kind) {
    const Module& module = fn.emitter.module;
    const ExecutionMode* mode =
        module.entryPoints.size() == 1 ? module.entryPoints[0].findMode(kind) : nullptr;
    if (!mode || !mode->operands[0]->isConstant() || !fn.builder.isConstant(count.id) ||
        fn.builder.opcodeOf(count.id) != spv::Op::Constant)
        return;
    const auto limit = static_cast<uint32_t>(mode->operands[0]->constant->asInteger());
    if (fn.builder.operandOf(count.id, 0) <= limit)
        return;
    if (count.node->isConstant())
        fn.emitter.report(diag::MeshOutputsExceeded);
    count.id = fn.builder.uintConstant(limit);
}

// Whether an instruction treats a matrix as a whole.
bool takesMatrices(const Instruction& instruction, uint32_t opcode) {
    if (instruction.set == InstructionSet::GlslStd450)
        return opcode == word(spv::GlslStd450::Determinant) || opcode == word(spv::GlslStd450::MatrixInverse);
    return opcode == word(spv::Op::Transpose) || opcode == word(spv::Op::OuterProduct) ||
           opcode == word(spv::Op::ExpectKHR);
}

ArgumentList emitArguments(FunctionEmitter& fn, const Expr& node) {
    const Instruction& instruction = *node.instruction;
    const auto isUsedAs = [&instruction](size_t position, std::initializer_list<Kind> kinds) {
        for (const InstructionOperand operand : instruction.operands) {
            if (operand.kind == Kind::End)
                break;
            if (operand.value == position && std::ranges::find(kinds, operand.kind) != kinds.end())
                return true;
        }
        return false;
    };
    const bool returnsOutputs =
        instruction.traits.hasAny({InstructionTrait::ReturnsPair, InstructionTrait::ResultIsOutput});
    ArgumentList arguments;
    for (size_t i = 0; i < node.operandCount; ++i) {
        Expr* expr = node.operand(i);
        Argument& argument = *new (arguments.extend(1)) Argument;
        argument.node = expr;
        if (!instruction.takesPointer(i)) {
            const bool isImplicit =
                isUsedAs(i, {Kind::ArgumentWord, Kind::ArgumentType}) && !isUsedAs(i, {Kind::Argument});
            argument.id = isImplicit ? 0 : emitValue(fn, expr);
            continue;
        }
        argument.place = emitPlace(fn, expr);
        if ((returnsOutputs && instruction.writes(i)) || isUsedAs(i, {Kind::ElementPointer}))
            continue;
        // An interpolant's swizzle is applied to the result instead.
        const bool isSwizzled =
            !argument.place.isContiguous() && argument.place.storage != spv::StorageClass::Input;
        argument.isCopied = isSwizzled || argument.place.kind == Place::Kind::Value;
        if (argument.isCopied) {
            const Place copy = newTemporary(fn, expr->type);
            storeTo(fn, copy, loadFrom(fn, argument.place));
            argument.id = copy.base;
        } else {
            argument.id = pointerTo(fn, argument.place);
        }
    }
    return arguments;
}

void appendOperand(FunctionEmitter& fn, WordList& words, const Instruction& instruction,
                   InstructionOperand operand, std::span<const Argument> arguments) {
    const size_t position = operand.value;
    const auto idOf = [&](size_t i) {
        // An instruction whose result replaces an argument reads that argument's value.
        return arguments[i].id != 0 ? arguments[i].id : loadFrom(fn, arguments[i].place);
    };
    switch (operand.kind) {
    case Kind::End: return;
    case Kind::Word: return words.push(operand.value);
    case Kind::Uint: return words.push(fn.builder.uintConstant(operand.value));
    case Kind::DeviceScope:
        return words.push(scopeConstant(fn, fn.emitter.module.usesVulkanMemoryModel ? spv::Scope::QueueFamily
                                                                                    : spv::Scope::Device));
    case Kind::Rest:
        for (size_t i = position; i < arguments.size(); ++i)
            if (arguments[i].id != 0)
                words.push(arguments[i].id);
        return;
    default: break;
    }
    if (position >= arguments.size())
        return;
    const Argument& argument = arguments[position];
    if (operand.kind == Kind::Argument) {
        words.push(idOf(position));
    } else if (operand.kind == Kind::ArgumentWord) {
        std::vector<uint32_t> literal;
        appendLiteral(literal, argument.node);
        words.append(literal);
    } else if (operand.kind == Kind::ArgumentType) {
        words.push(fn.types.get(argument.node->type));
    } else if (operand.kind == Kind::ElementPointer) {
        words.push(pointerTo(fn, placeOfElement(fn, argument.place, idOf(position + 1))));
    } else if (operand.kind == Kind::MemoryAccess) {
        const Place target = argument.id == 0 && argument.place.type->isArray()
                                 ? placeOfElement(fn, argument.place, fn.builder.intConstant(0))
                                 : argument.place;
        const std::vector<uint32_t> access = memoryOperands(fn, target, instruction.writes(position));
        words.append(access);
        if (access.empty())
            words.push(spv::MemoryAccess::None);
    } else if (const Expr* other = arguments[position + 1].node;
               argument.node->isConstant() && other->isConstant()) {
        words.push(fn.builder.uintConstant(static_cast<uint32_t>(argument.node->constant->components()[0] |
                                                                 other->constant->components()[0])));
    } else {
        const Id uint = fn.types.scalar(Scalar::Uint);
        words.push(fn.builder.computeEarliest(spv::Op::BitwiseOr, uint, argument.id, idOf(position + 1)));
    }
}

WordList instructionOperands(FunctionEmitter& fn, const Instruction& instruction,
                             std::span<const Argument> arguments) {
    WordList words;
    for (const InstructionOperand operand : instruction.operands) {
        if (operand.kind == Kind::End)
            break;
        appendOperand(fn, words, instruction, operand, arguments);
    }
    return words;
}

void requireAtomic(FunctionEmitter& fn, spv::Op opcode, const Type* type) {
    const unsigned width = bitWidth(type->scalar);
    const auto byWidth = [&](Capability for16, Capability for32, Capability for64) {
        const Capability wide = width == 32 ? for32 : for64;
        fn.emitter.requirements.add(width == 16 ? for16 : wide);
    };
    if (type->isVector() && type->size > 1)
        fn.emitter.requirements.add(Capability::AtomicFloat16VectorNV);
    else if (opcode == spv::Op::AtomicFAddEXT)
        byWidth(Capability::AtomicFloat16AddEXT, Capability::AtomicFloat32AddEXT,
                Capability::AtomicFloat64AddEXT);
    else if (opcode == spv::Op::AtomicFMinEXT || opcode == spv::Op::AtomicFMaxEXT)
        byWidth(Capability::AtomicFloat16MinMaxEXT, Capability::AtomicFloat32MinMaxEXT,
                Capability::AtomicFloat64MinMaxEXT);
    else if (isInteger(type->scalar) && width == 64)
        fn.emitter.requirements.add(Capability::Int64Atomics);
}

// Atomics and barriers need more than their rows can say: it depends on types, scopes and qualifiers.
void prepareSynchronization(FunctionEmitter& fn, spv::Op opcode, std::span<uint32_t> operands,
                            std::span<const Argument> arguments) {
    const bool isBarrier = opcode == spv::Op::MemoryBarrier || opcode == spv::Op::ControlBarrier;
    if (!isBarrier && !isAtomic(opcode))
        return;
    const auto literalOf = [&fn](Id id) {
        return fn.builder.opcodeOf(id) == spv::Op::Constant ? fn.builder.operandOf(id, 0) : 0;
    };
    const size_t scopeAt = opcode == spv::Op::MemoryBarrier ? 0 : 1;
    if (literalOf(operands[scopeAt]) == word(spv::Scope::Device) && fn.emitter.module.usesVulkanMemoryModel)
        fn.emitter.requirements.add(Capability::VulkanMemoryModelDeviceScope);
    if (isBarrier)
        return;
    const Place& target = arguments[0].place;
    if (target.isPointer() && target.isOwn())
        fn.emitter.report(diag::AtomicOnOwnVariable);
    requireAtomic(fn, opcode, target.type);
    const QualifierSet memory =
        target.kind == Place::Kind::Texel ? target.texel->image.memory : target.memory;
    if (fn.emitter.module.usesVulkanMemoryModel && memory.has(Qualifier::Volatile))
        for (size_t i = 2; i <= (opcode == spv::Op::AtomicCompareExchange ? 3U : 2U); ++i)
            operands[i] = fn.builder.uintConstant(literalOf(operands[i]) | spv::MemorySemantics::Volatile);
}

Id writeInstruction(FunctionEmitter& fn, InstructionSet set, uint32_t opcode, Id type, Words operands) {
    if (set != InstructionSet::Core) {
        Id& imported = fn.emitter.instructionSets[word(set)];
        if (imported == 0 && nameOf(set).starts_with("SPV_"))
            fn.emitter.requirements.addExtension(nameOf(set));
        if (imported == 0)
            imported = fn.builder.import(nameOf(set));
        return fn.builder.compute(spv::Op::ExtInst, type, {imported, opcode}, operands);
    }
    const auto core = static_cast<spv::Op>(opcode);
    if (isRayTracingStage(fn.emitter.stage) && repacksInvocations(core))
        fn.instance.repacksAt = fn.emitter.requirements.here;
    if (core == spv::Op::TerminateInvocation)
        fn.emitter.requirements.addExtension("SPV_KHR_terminate_invocation", 6);
    // Inline SPIR-V may spell a constant of its own type.
    if (core == spv::Op::Constant && operands.size() == 1)
        return fn.builder.wordConstant(type, operands[0]);
    if (core >= spv::Op::ConstantTrue && core <= spv::Op::ConstantNull && core != spv::Op::ConstantComposite)
        return fn.builder.constant(core, type, operands);
    if (fn.builder.opcodeOf(type) != spv::Op::TypeVoid)
        return fn.builder.compute(core, type, operands);
    if (leavesShader(core))
        fn.builder.terminate(core, operands);
    else
        fn.builder.execute(core, operands);
    return 0;
}

// The shapes and widths that a language allows and the instruction does not. Returns 0 if there is nothing
// odd.
Id applyToOddShape(FunctionEmitter& fn, const Operations& ops, const Instruction& instruction,
                   uint32_t opcode, const Type* type, std::span<const Argument> arguments) {
    const auto operand = [&](size_t i) { return Operand{arguments[i].id, arguments[i].node->type}; };
    if (instruction.set == InstructionSet::GlslStd450)
        return opcode == word(spv::GlslStd450::Determinant) && isScalarLike(operand(0).type) ? operand(0).id
                                                                                             : 0;
    if (instruction.set != InstructionSet::Core)
        return 0;
    const auto core = static_cast<spv::Op>(opcode);
    const bool takesWholeValue = isOneOf(core, {spv::Op::BitReverse, spv::Op::BitCount});
    const bool takesField =
        isOneOf(core, {spv::Op::BitFieldInsert, spv::Op::BitFieldSExtract, spv::Op::BitFieldUExtract});
    if ((takesWholeValue || takesField) && bitWidth(operand(0).type->scalar) != 32 &&
        fn.emitter.options.target.isVulkan() && !hasColumns(type) && !type->sizeExpr) {
        if (takesWholeValue)
            return ops.countOrReverseBits(core, type, operand(0));
        std::vector<Operand> operands;
        for (size_t i = 0; i < arguments.size(); ++i)
            operands.push_back(operand(i));
        return ops.accessBitField(core, type, operands);
    }
    // Derivatives exist only in 32 bits.
    if (isDerivative(core) && type->scalar != Scalar::Float && !hasColumns(type)) {
        const Type* single = fn.emitter.context.types.withScalar(type, Scalar::Float);
        return ops.convert({ops.compute(core, single, {ops.convert(operand(0), single)}), single}, type);
    }
    switch (core) {
    case spv::Op::Any:
    case spv::Op::All: return ops.reduce(opcode == word(spv::Op::All), operand(0));
    case spv::Op::Dot: return ops.product(type, operand(0), operand(1));
    case spv::Op::OuterProduct:
        return ops.compute(spv::Op::OuterProduct, type, {operand(0).id, operand(1).id});
    case spv::Op::Transpose: {
        if (!hasColumns(type))
            return operand(0).id;
        if (isFloat(type->scalar))
            return 0;
        const std::vector<Id> source = ops.scalarsOf(operand(0));
        std::vector<Id> turned;
        for (uint32_t i = 0; i < source.size(); ++i)
            turned.push_back(source[i % type->size * type->columns + i / type->size]);
        return ops.composeScalars(type, turned);
    }
    default: return 0;
    }
}

// For an instruction that returns what the source passes back through arguments.
Id applyWithOutputs(FunctionEmitter& fn, const Instruction& instruction, uint32_t opcode, const Type* type,
                    std::span<const Argument> arguments) {
    std::vector<const Argument*> outputs;
    std::vector<Id> members;
    if (!type->isVoid())
        members.push_back(fn.types.get(type));
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (instruction.writes(i)) {
            outputs.push_back(&arguments[i]);
            members.push_back(fn.types.get(arguments[i].node->type));
        }
    }
    const WordList operands = instructionOperands(fn, instruction, arguments);
    if (instruction.traits.has(InstructionTrait::ResultIsOutput)) {
        storeTo(fn, outputs[0]->place,
                writeInstruction(fn, instruction.set, opcode, members.back(), operands));
        return 0;
    }
    const Id whole = writeInstruction(fn, instruction.set, opcode,
                                      fn.builder.type(spv::Op::TypeStruct, members), operands);
    const auto member = [&](size_t i) {
        return fn.builder.compute(spv::Op::CompositeExtract, members[i], {whole, static_cast<uint32_t>(i)});
    };
    for (size_t i = 0; i < outputs.size(); ++i)
        storeTo(fn, outputs[i]->place, member(i + members.size() - outputs.size()));
    return type->isVoid() ? 0 : member(0);
}

Id applyInstruction(FunctionEmitter& fn, const Operations& ops, const Instruction& instruction,
                    uint32_t opcode, const Type* type, std::span<const Argument> arguments) {
    if (const Id odd = applyToOddShape(fn, ops, instruction, opcode, type, arguments))
        return odd;
    if (hasColumns(type) && !takesMatrices(instruction, opcode) &&
        std::ranges::any_of(arguments,
                            [](const Argument& argument) { return hasColumns(argument.node->type); })) {
        return ops.perColumn(type, [&](uint32_t i) {
            std::vector<Argument> columns(arguments.begin(), arguments.end());
            std::vector<Expr> shapes(columns.size());
            for (size_t k = 0; k < columns.size(); ++k) {
                Argument& column = columns[k];
                if (!hasColumns(column.node->type))
                    continue;
                if (instruction.takesPointer(k))
                    column.place = placeOfPart(fn, column.place, i);
                else
                    column.id = ops.extract(column.id, column.node->type, i);
                shapes[k].type = column.node->type->element;
                column.node = &shapes[k];
            }
            return applyInstruction(fn, ops, instruction, opcode, type->element, columns);
        });
    }
    if (instruction.traits.hasAny({InstructionTrait::ReturnsPair, InstructionTrait::ResultIsOutput}))
        return applyWithOutputs(fn, instruction, opcode, type, arguments);

    const WordList operands = instructionOperands(fn, instruction, arguments);
    if (instruction.set == InstructionSet::Core)
        prepareSynchronization(fn, static_cast<spv::Op>(opcode), operands, arguments);
    else if (instruction.set == InstructionSet::GlslStd450 && instruction.takesPointer(0) &&
             arguments[0].place.swizzle.count != 0) {
        const Place& interpolant = arguments[0].place;
        return ops.shuffle(
            {writeInstruction(fn, instruction.set, opcode, fn.types.get(interpolant.type), operands),
             interpolant.type},
            interpolant.swizzle);
    }
    const Id id = writeInstruction(fn, instruction.set, opcode, fn.types.get(type), operands);
    if (isRelaxed(ops.precision(), type))
        fn.builder.relax(id);
    return id;
}

// SPV_KHR_abort: the message is a struct of the format string and its arguments, laid out by the scalar
// rules.
Id emitAbort(FunctionEmitter& fn, const Expr& node) {
    for (const Capability capability : {Capability::AbortKHR, Capability::ConstantDataKHR, Capability::Int8})
        fn.emitter.requirements.add(capability);
    std::vector<uint32_t> text;
    appendString(text, node.operand(0)->text->text());
    auto end = static_cast<uint32_t>(text.size() * sizeof(uint32_t));
    // The variants keep these apart from ordinary arrays of bytes, whose variant is their stride.
    const auto textType = [&](bool isLaidOut) {
        bool isNew = false;
        const Id id =
            fn.builder.type(spv::Op::TypeArray, {fn.types.scalar(Scalar::Int8), fn.builder.uintConstant(end)},
                            UINT32_MAX - word(isLaidOut), &isNew);
        if (isNew)
            fn.builder.decorate(id, spv::Decoration::UTFEncodedKHR);
        if (isNew && isLaidOut)
            fn.builder.decorate(id, spv::Decoration::ArrayStride, {1});
        return id;
    };
    std::vector<Id> members{textType(false)};
    std::vector<Id> parts{fn.builder.constant(spv::Op::ConstantDataKHR, members[0], text)};
    const Id laidOutText = textType(true);
    std::vector<uint32_t> offsets{0};
    for (Expr* argument : node.operands().subspan(1)) {
        const TypeLayout layout = fn.types.layouts.layoutOf(argument->type, {Packing::Scalar});
        parts.push_back(changeForm(fn, emitValue(fn, argument), argument->type, {}, {.boolIsUint = true}));
        members.push_back(fn.builder.typeOf(parts.back()));
        offsets.push_back((end + layout.alignment - 1) / layout.alignment * layout.alignment);
        end = offsets.back() + static_cast<uint32_t>(layout.size);
    }
    const Id message =
        fn.builder.compute(spv::Op::CompositeConstruct, fn.builder.type(spv::Op::TypeStruct, members), parts);
    members[0] = laidOutText;
    const Id laidOut = fn.builder.uniqueDeclaration(spv::Op::TypeStruct, 0, members);
    for (uint32_t i = 0; i < offsets.size(); ++i)
        fn.builder.decorateMember(laidOut, i, spv::Decoration::Offset, {offsets[i]});
    fn.builder.terminate(spv::Op::AbortKHR, {laidOut, message});
    return 0;
}

Id emitCooperativeTranspose(FunctionEmitter& fn, const Expr& node) {
    const Place target = emitPlace(fn, node.operand(0));
    const Operand source{emitValue(fn, node.operand(1)), node.operand(1)->type};
    const Id transposed = beginOperation(fn, node).changeUse(source, target.type);
    fn.builder.decorate(transposed, spv::Decoration::CooperativeMatrixTransposeEXT);
    storeTo(fn, target, transposed);
    return 0;
}

} // namespace

Id emitBuiltInCall(FunctionEmitter& fn, const Expr& node) {
    const Instruction& instruction = *node.instruction;
    const auto is = [&instruction](spv::Op opcode) {
        return instruction.set == InstructionSet::Core && instruction.opcodes[0] == word(opcode);
    };
    if (is(spv::Op::AbortKHR))
        return emitAbort(fn, node);
    if (is(spv::Op::CooperativeMatrixConvertUseEXT))
        return emitCooperativeTranspose(fn, node);
    ArgumentList arguments = emitArguments(fn, node);
    const Operations ops = beginOperation(fn, node);
    if (is(spv::Op::SetMeshOutputsEXT)) {
        limitMeshOutput(fn, arguments[0], spv::ExecutionMode::OutputVertices);
        limitMeshOutput(fn, arguments[1], spv::ExecutionMode::OutputPrimitivesEXT);
    }
    for (const Capability capability : instruction.capabilities)
        fn.emitter.requirements.add(capability);
    const Type* deciding =
        instruction.typedBy < node.operandCount ? node.operand(instruction.typedBy)->type : node.type;
    uint32_t opcode =
        instruction.opcodeFor(deciding->is(TypeKind::AtomicCounter) ? Scalar::Uint : deciding->scalar);
    if (instruction.set == InstructionSet::GlslStd450 && fn.emitter.options.clampsIgnoreNaN)
        opcode = ignoringNan(opcode);
    const Id result = applyInstruction(fn, ops, instruction, opcode, node.type, arguments);
    for (size_t i = 0; i < arguments.size(); ++i)
        if (arguments[i].isCopied && instruction.writes(i))
            storeTo(fn, arguments[i].place,
                    loadFrom(fn, Place::ofLocal(arguments[i].id, arguments[i].node->type)));
    return result;
}

Id emitIntrinsicCall(FunctionEmitter& fn, const Expr& node) {
    const Function& function = *node.function;
    std::vector<uint32_t> operands;
    std::vector<bool> isLiteral;
    std::vector<std::pair<Place, Place>> copiesBack;
    for (uint32_t i = 0; i < node.operandCount; ++i) {
        Expr* argument = node.operand(i);
        const QualifierSet flags =
            i < function.parameters.size() ? function.parameters[i]->qualifiers.flags : QualifierSet();
        if (flags.has(Qualifier::Literal)) {
            appendLiteral(operands, argument);
        } else if (!flags.hasAny({Qualifier::ByReference, Qualifier::Out})) {
            operands.push_back(emitValue(fn, argument));
        } else if (const Place target = emitPlace(fn, argument);
                   target.kind != Place::Kind::Value && target.isContiguous()) {
            operands.push_back(pointerTo(fn, target));
        } else {
            const Place copy = newTemporary(fn, argument->type);
            storeTo(fn, copy, loadFrom(fn, target));
            operands.push_back(copy.base);
            if (target.kind != Place::Kind::Value)
                copiesBack.emplace_back(target, copy);
        }
        isLiteral.resize(operands.size(), flags.has(Qualifier::Literal));
    }
    fn.emitter.locate(node.loc);
    const Id type = fn.types.get(node.type);
    const IntrinsicInstruction& intrinsic = *function.intrinsic;
    const auto opcode = intrinsic.set ? spv::Op::ExtInst : static_cast<spv::Op>(intrinsic.opcode);
    fn.emitter.requirements.addFor(opcode);
    if (intrinsic.set) {
        operands.insert(operands.begin(), {fn.builder.import(intrinsic.set->text()), intrinsic.opcode});
        isLiteral.insert(isLiteral.begin(), {false, true});
    }
    fn.builder.announceInline(Section::Code, opcode, isLiteral, intrinsic.set || !node.type->isVoid());
    const Id result = intrinsic.set
                          ? fn.builder.compute(opcode, type, operands)
                          : writeInstruction(fn, InstructionSet::Core, intrinsic.opcode, type, operands);
    if (result != 0)
        Decorator(fn.emitter, result).addExplicit(function.returnQualifiers.decorations);
    for (const auto& [target, copy] : copiesBack)
        storeTo(fn, target, loadFrom(fn, copy));
    return result;
}

} // namespace shale::core::spirv
