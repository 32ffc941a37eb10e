// Intrinsics that belong to waves or to one stage: geometry, mesh, pixel and ray tracing.
#include "glslang/Sema/RayFlags.h"
#include "glslang/Support/Catalogue/Calls.h"
#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Syntax.h"
#include "hlsl/Check/Access.h"
#include "hlsl/Check/Functions.h"
#include "hlsl/Check/Literals.h"
#include "hlsl/Check/StageUses.h"
#include "hlsl/Intrinsics/Lowerer.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

namespace {

class StageLowerer : Lowerer {
public:
    explicit StageLowerer(const Lowerer& call) : Lowerer(call) {}

    Expr* lower();

private:
    Expr* lowerBuiltInInput();
    Expr* lowerTraceRay();
    Expr* lowerEmitVertex();
    Expr* lowerDispatchMesh();
    Expr* lowerQuadLane();
    Expr* lowerBarrier();
    Expr* lowerAttribute();
    Expr* callWithPayload(Storage storage, std::vector<Expr*> operands, Expr* payload);
    Expr* jumpIf(StmtKind kind, Expr* condition);
    Expr* withPointerArgument(const std::vector<Expr*>& operands);
    Function* addFunction(std::span<const Type* const> parameters);
};

// Also asks for the capability that one of them needs.
bool checkRayFlags(Checker& checker, const Expr& constant) {
    constexpr uint64_t AllFlags = RayFlags::ForceOpacityMicromap * 2 - 1;
    const uint64_t flags = constant.constant->components()[0];
    if (flags > AllFlags) {
        checker.report(constant.loc, diag::OutOfRange, "a set of ray flags", 0, AllFlags);
        return false;
    }
    if (const Text rule = whyNotRayFlags(flags); !rule.empty())
        checker.report(constant.loc, diag::ConflictingRayFlags, rule);
    if ((flags & RayFlags::ForceOpacityMicromap) != 0)
        noteRequirement(checker, {nullptr, spv::Capability::RayTracingOpacityMicromapEXT});
    return true;
}

Expr* StageLowerer::lower() {
    const Type* result = signature_.result;
    const uint16_t tag = signature_.row->tag;
    switch (static_cast<Lowering>(signature_.row->lowering)) {
    case Lowering::BuiltInInput: return lowerBuiltInInput();
    case Lowering::EmitVertex: return lowerEmitVertex();
    case Lowering::DispatchMesh: return lowerDispatchMesh();
    case Lowering::Clock:
        if (const auto scope = static_cast<spv::Scope>(argument(0)->constant->asInteger());
            argument(0)->constant->asInteger() > UINT8_MAX ||
            (scope != spv::Scope::Device && scope != spv::Scope::Subgroup))
            return checker_.fail(loc_, diag::Unsupported,
                                 "a clock of another scope than the device or the subgroup is");
        return instruction(result, {argument(0)});
    case Lowering::Barrier: return lowerBarrier();
    case Lowering::QuadLane: return lowerQuadLane();
    case Lowering::Attribute: return lowerAttribute();
    case Lowering::ExecutionMode:
        checker_.stageUses.inlineModes.push_back(
            {checker_.site.body ? checker_.site.body->function : nullptr,
             {static_cast<spv::ExecutionMode>(argument(0)->constant->asInteger()), loc_,
              checker_.arena.copy(arguments_).subspan(1), tag == 1}});
        if (!std::ranges::all_of(arguments_, tag == 1 ? &Expr::isConstantOrSpecializable : &Expr::isConstant))
            return checker_.fail(loc_, diag::NotConstant, "an execution mode's operand");
        return done();
    case Lowering::Clip:
        return jumpIf(StmtKind::Discard,
                      call("any", {binary(Op::Less, argument(0), filled(argument(0)->type, 0))}));
    case Lowering::EndHit:
        return jumpIf(tag == 0 ? StmtKind::IgnoreIntersection : StmtKind::TerminateRay,
                      sema_.makeBool(loc_, true));
    case Lowering::CountLanes: return instruction(result, {call("WaveActiveBallot", {argument(0)})});
    case Lowering::CountPartition:
        return call("WaveMultiPrefixSum", {as(Scalar::Uint, argument(0)), argument(1)});
    case Lowering::Negated: return sema_.makeUnary(loc_, Op::LogicalNot, instruction(result, {argument(0)}));
    case Lowering::Transposed:
        return call("transpose", {instruction(types_.matrix(Scalar::Float, 4, 3), {argument(0)})});
    case Lowering::CallShader: return callWithPayload(Storage::CallableData, {argument(0)}, argument(1));
    case Lowering::EachComponent:
        shared(0);
        return perComponent(result, [&](uint32_t i) {
            return instruction(types_.scalar(result->scalar), {component(argument(0), i)});
        });
    case Lowering::MatchLanes: {
        if (!argument(0)->type->isMatrix())
            return instruction(result, {argument(0)});
        Expr* value = shared(0);
        Expr* lanes = instruction(result, {component(value, 0)});
        for (uint32_t i = 1; i < value->type->components(); ++i)
            lanes = binary(Op::BitAnd, lanes, instruction(result, {component(value, i)}));
        return lanes;
    }
    case Lowering::QuadVote: {
        const Op op = tag == 1 ? Op::BitAnd : Op::BitOr;
        Expr* own = shared(0);
        Expr* row = steps_.value(binary(op, own, call("QuadReadAcrossX", {own})));
        return binary(op, row, call("QuadReadAcrossY", {row}));
    }
    case Lowering::ReportHit:
        if (!checkStorable(argument(2)->type))
            return sema_.makeInvalid();
        assign(
            sema_.makeVariable(loc_, rayVariable(checker_, Storage::HitAttribute, argument(2)->type, loc_)),
            argument(2));
        return instruction(result, {argument(0), argument(1)});
    default: return lowerTraceRay();
    }
}

// SPIR-V's transforms have four columns of three, which is HLSL's 4x3.
Expr* StageLowerer::lowerBuiltInInput() {
    const Type* result = signature_.result;
    const Type* type = result->isMatrix() ? types_.matrix(Scalar::Float, 4, 3) : result;
    Variable* variable = builtInInput(checker_, findBuiltInInput(callee_.name)[0].builtIn, type, loc_,
                                      checker_.join("@", callee_.name->text()));
    Expr* value = sema_.makeVariable(loc_, variable);
    return type == result ? value : call("transpose", {value});
}

Function* StageLowerer::addFunction(std::span<const Type* const> parameters) {
    return addGeneratedFunction(checker_, checker_.join("@", callee_.name->text())->text(), parameters, loc_);
}

// An expression cannot leave the shader, so it calls a function that does.
Expr* StageLowerer::jumpIf(StmtKind kind, Expr* condition) {
    auto known =
        std::ranges::find(checker_.stageUses.jumpFunctions, kind, &std::pair<StmtKind, Function*>::first);
    if (known == checker_.stageUses.jumpFunctions.end()) {
        Function* function = addFunction({&condition->type, 1});
        function->body->first = sema_.makeIf(loc_, sema_.makeVariable(loc_, function->parameters[0]),
                                             sema_.makeJump(loc_, kind), nullptr);
        known = checker_.stageUses.jumpFunctions.insert(known, {kind, function});
    }
    return sema_.makeCall(loc_, known->second, {&condition, 1});
}

Expr* StageLowerer::lowerEmitVertex() {
    const bool appends = arguments_.size() > 1;
    std::vector<StreamFunction>& functions = checker_.stageUses.streamFunctions;
    auto known = std::ranges::find_if(functions, [&](const StreamFunction& other) {
        return other.stream == object_ && other.appends == appends;
    });
    if (known == functions.end())
        known = functions.insert(
            known, {object_, appends, addFunction({signature_.types.data(), arguments_.size()})});
    return sema_.makeCall(loc_, known->function, arguments_);
}

// The row's instruction, whose last operand is a variable's address.
Expr* StageLowerer::withPointerArgument(const std::vector<Expr*>& operands) {
    Instruction* instruction = checker_.arena.make<Instruction>(*signature_.instruction);
    instruction->pointerArguments = instruction->writtenArguments = 1U << (operands.size() - 1);
    return sema_.makeInstruction(loc_, instruction, signature_.result, operands);
}

// A groupshared payload becomes the task payload itself. Any other is copied into one.
Expr* StageLowerer::lowerDispatchMesh() {
    Expr* payload = argument(3);
    if (!checkStorable(payload->type))
        return sema_.makeInvalid();
    Variable* root = rootVariable(payload);
    const bool isShared = root && root->storage() == Storage::Workgroup;
    if (isShared && payload->is(ExprKind::Variable)) {
        root->flags.add(VariableFlag::Dispatched);
    } else {
        // The copy must hold what the other threads have written. A parameter may be bound to their memory.
        if (isShared || (root && root->is(VariableFlag::Parameter)))
            steps_.add(call("GroupMemoryBarrierWithGroupSync", {}));
        payload = sema_.makeVariable(loc_, rayVariable(checker_, Storage::TaskPayload, payload->type, loc_));
        assign(payload, argument(3));
    }
    steps_.add(call("GroupMemoryBarrierWithGroupSync", {}));
    return withPointerArgument({argument(0), argument(1), argument(2), payload});
}

// Barrier(memory or resource, semantics) is the weakest of the six older barriers that orders as much.
Expr* StageLowerer::lowerBarrier() {
    constexpr int64_t Resources = 1, GroupShared = 2, GroupSync = 1;
    const std::optional<int64_t> memory =
        argument(0)->type->isOpaque()
            ? Resources
            : checkIntegerConstant(checker_, argument(0), "a barrier's kind of memory");
    if (!memory)
        return sema_.makeInvalid();
    if (argument(0)->hasEffects())
        steps_.add(argument(0));
    const bool waits = (argument(1)->constant->asInteger() & GroupSync) != 0;
    if (!waits && (*memory & (Resources | GroupShared)) == 0)
        return done();
    std::string kind = (*memory & GroupShared) == 0 ? "Device" : "All";
    if ((*memory & Resources) == 0)
        kind = "Group";
    return call(kind + (waits ? "MemoryBarrierWithGroupSync" : "MemoryBarrier"), {});
}

// Before SPIR-V 1.5 the lane has to be a constant, so all four are read.
Expr* StageLowerer::lowerQuadLane() {
    const Type* type = signature_.result;
    if (argument(1)->isConstant() || checker_.options.target.spirvMinor >= 5)
        return instruction(type, {argument(0), argument(1)});
    Expr* value = shared(0);
    Expr* lane = shared(1);
    Expr* result = instruction(type, {value, unsignedValue(0)});
    for (int64_t other = 1; other < 4; ++other)
        result = sema_.makeSelect(loc_, binary(Op::Equal, lane, unsignedValue(other)),
                                  instruction(type, {value, unsignedValue(other)}), result);
    return result;
}

// All elements among which an index chooses at run time are read, and the choice is made afterwards.
Expr* beforeRunTimeIndex(Expr* attribute) {
    for (Expr* step = attribute; step->isAccess() && !step->is(ExprKind::Member); step = step->operand(0))
        if (step->is(ExprKind::Index) && !step->operand(1)->isConstant())
            attribute = step->operand(0);
    return attribute;
}

// Takes of `value` what `selection` takes of `whole`.
Expr* selectAgain(Sema& sema, Expr* selection, const Expr* whole, Expr* value) {
    std::vector<Expr*> steps;
    for (; selection != whole; selection = selection->operand(0))
        steps.push_back(selection);
    for (; !steps.empty(); steps.pop_back()) {
        const Expr* step = steps.back();
        value = step->is(ExprKind::Swizzle) ? sema.makeSwizzle(step->loc, value, step->swizzle)
                                            : sema.makeIndex(step->loc, value, step->operand(1));
    }
    return value;
}

// These need the input variable itself, which exists only once the entry point is wrapped. So the call goes
// to a function that gets its body then, if the attribute can be traced to an input.
Expr* StageLowerer::lowerAttribute() {
    if (!signature_.result->isPrimitive())
        return reportMismatch();
    const ExprNote* note = checker_.notes.on(argument(0));
    const bool picksCells = note && note->kind == ExprNote::Kind::MatrixSwizzle;
    Expr* selection = picksCells ? note->base : argument(0);
    Expr* attribute = beforeRunTimeIndex(selection);
    const Type* type = signature_.result;
    if (signature_.instruction && type->scalar != Scalar::Float)
        return checker_.fail(loc_, diag::Unsupported, "interpolating anything but 32-bit floats is");
    std::vector<Expr*> operands(arguments_.begin() + 1, arguments_.end());
    if (!operands.empty() && operands[0]->type->isVector()) {
        // The offset is a signed number of sixteenths, in four bits.
        Expr* sixteenths =
            binary(Op::ShiftRight, binary(Op::ShiftLeft, operands[0], unsignedValue(28)), unsignedValue(28));
        operands[0] = binary(Op::Multiply, as(Scalar::Float, sixteenths),
                             filled(types_.scalar(Scalar::Float), 1.0 / 16));
    }
    // An input of inline SPIR-V is a variable already.
    if (const Variable* root = rootVariable(argument(0)); root && root->storage() == Storage::Input &&
                                                          signature_.instruction && !type->isMatrix() &&
                                                          argument(0)->is(ExprKind::Variable)) {
        Instruction* direct = checker_.arena.make<Instruction>(*signature_.instruction);
        direct->pointerArguments = 1;
        direct->capabilities[0] = spv::Capability::InterpolationFunction;
        operands.insert(operands.begin(), argument(0));
        return sema_.makeInstruction(loc_, direct, type, operands);
    }
    Function* function = addFunction({operands.empty() ? nullptr : &operands[0]->type, operands.size()});
    function->name = callee_.name;
    function->returnType = attribute->type;
    function->body = nullptr;
    checker_.stageUses.attributeReads.push_back({attribute, signature_.instruction, function});
    Expr* value = selectAgain(sema_, selection, attribute, sema_.makeCall(loc_, function, operands));
    return picksCells ? makeMatrixSwizzle(checker_, loc_, value, note->cells) : value;
}

Expr* StageLowerer::callWithPayload(Storage storage, std::vector<Expr*> operands, Expr* payload) {
    if (!checkStorable(payload->type))
        return sema_.makeInvalid();
    Expr* variable = sema_.makeVariable(loc_, rayVariable(checker_, storage, payload->type, loc_));
    payload = steps_.place(payload);
    assign(variable, payload);
    operands.push_back(variable);
    steps_.add(withPointerArgument(operands));
    assign(payload, variable);
    return done();
}

// TraceRay and TraceRayInline. A RayDesc's four members are four operands.
Expr* StageLowerer::lowerTraceRay() {
    const size_t rayIndex = object_ ? 4 : 6;
    std::vector<Expr*> operands(arguments_.begin(), arguments_.begin() + static_cast<ptrdiff_t>(rayIndex));
    Expr* ray = shared(rayIndex);
    for (uint32_t i = 0; i < ray->type->partCount(); ++i)
        operands.push_back(part(ray, i));
    Expr*& flags = operands[object_ ? 2 : 1];
    if (object_)
        flags = binary(Op::BitOr, flags, unsignedValue(checker_.notes.typeOf(argument(0)).rayFlags));
    if (flags->isConstant() && !checkRayFlags(checker_, *flags))
        return sema_.makeInvalid();
    if (!object_)
        return callWithPayload(Storage::RayPayload, operands, arguments_.back());
    return sema_.makeInstruction(loc_, signature_.instruction, signature_.result, operands);
}

} // namespace

Expr* lowerStageOperation(const Lowerer& call) {
    return StageLowerer(call).lower();
}

} // namespace shale::core::hlsl
