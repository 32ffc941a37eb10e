// Arguments that mean more than their type says: memory semantics, cluster sizes, the locations of payloads.
#include "glslang/GLSL/BuiltIns/BuiltIns.h"
#include "glslang/GLSL/Stage/Stage.h"
#include "glslang/Sema/RayFlags.h"
#include "glslang/Support/Catalogue/Calls.h"

#include <algorithm>
#include <bit>

namespace shale::core::glsl {
namespace {

// The values of GL_KHR_memory_scope_semantics.
enum : uint64_t {
    Acquire = 0x2,
    Release = 0x4,
    AcquireRelease = 0x8,
    Orderings = Acquire | Release | AcquireRelease,
    MakeAvailable = 0x2000,
    MakeVisible = 0x4000,
    Volatile = 0x8000,
    StorageClasses = 0x40 | 0x100 | 0x800 | 0x1000,
};
constexpr spv::Op ControlBarrierArrive = spv::Op::ControlBarrierArriveINTEL;
constexpr spv::Op ControlBarrierWait = spv::Op::ControlBarrierWaitINTEL;

uint64_t valueOf(const Expr* constant) {
    return constant->constant->components()[0];
}

// What is wrong with memory semantics; empty if nothing.
Text whyNotSemantics(spv::Op op, uint64_t storage, uint64_t semantics, bool isForUnequal) {
    const bool isBarrier = op == spv::Op::MemoryBarrier || op == spv::Op::ControlBarrier ||
                           op == ControlBarrierArrive || op == ControlBarrierWait;
    const bool acquires = (semantics & (Acquire | AcquireRelease)) != 0;
    const bool releases = (semantics & (Release | AcquireRelease)) != 0;
    if ((semantics & ~(Orderings | MakeAvailable | MakeVisible | Volatile)) != 0 ||
        (storage & ~StorageClasses) != 0)
        return "be made of the 'gl_Semantics' and 'gl_StorageSemantics' constants";
    if (std::popcount(semantics & Orderings) > 1 ||
        (op == spv::Op::MemoryBarrier && (semantics & Orderings) == 0))
        return "have one of acquire, release and acquire-release";
    if ((op == spv::Op::AtomicStore && acquires) || ((op == spv::Op::AtomicLoad || isForUnequal) && releases))
        return op == spv::Op::AtomicStore ? "not acquire in a store" : "not release in a load";
    if (((semantics & MakeAvailable) != 0 && !releases) || ((semantics & MakeVisible) != 0 && !acquires))
        return "release to make available, and acquire to make visible";
    if ((acquires || releases) != (storage != 0))
        return "name a storage class exactly if they acquire or release";
    if ((op == ControlBarrierArrive && acquires) || (op == ControlBarrierWait && releases))
        return "only release on arriving, and only acquire on waiting";
    return isBarrier && (semantics & Volatile) != 0 ? "not be volatile in a barrier" : "";
}

// A comparison that fails cannot order more than one that succeeds.
bool isWeaker(Arguments unequal, Arguments equal) {
    const uint64_t semantics = valueOf(unequal[1]);
    const uint64_t stronger =
        valueOf(equal[1]) | ((valueOf(equal[1]) & AcquireRelease) != 0 ? uint64_t{Acquire} : 0);
    return (valueOf(unequal[0]) & ~valueOf(equal[0])) == 0 && (semantics & ~stronger) == 0 &&
           (semantics & Volatile) == (stronger & Volatile);
}

void addCapability(Unit& unit, spv::Capability capability) {
    if (std::ranges::count(unit.module.capabilities, capability) == 0)
        unit.module.capabilities.push(unit.arena, capability);
}

// What Vulkan has against a scope (its "Validation Rules Within a Module"); empty if nothing.
Text whyNotScope(const Unit& unit, const BuiltInCall& call, size_t position, spv::Scope scope) {
    const Stage stage = unit.stage();
    const bool isForExecution = call.role(position + 1) == Role::Scope;
    if (isForExecution && scope != spv::Scope::Workgroup && scope != spv::Scope::Subgroup)
        return "be 'gl_ScopeWorkgroup' or 'gl_ScopeSubgroup' for execution";
    if (scope == spv::Scope::Workgroup && !hasWorkgroups(stage) && stage != Stage::TessControl)
        return "not be 'gl_ScopeWorkgroup' in a stage without workgroups";
    if (scope == spv::Scope::ShaderCallKHR && !isRayTracingStage(stage))
        return "not be 'gl_ScopeShaderCallEXT' outside ray tracing";
    if (scope == spv::Scope::Subgroup && unit.options.target.spirvMinor < 3)
        return "not be 'gl_ScopeSubgroup' before Vulkan 1.1";
    const Expr* semantics = call.find(Role::Semantics);
    const bool orders = semantics->isConstant() && (valueOf(semantics) & Orderings) != 0;
    return scope == spv::Scope::Invocation && orders ? "not be 'gl_ScopeInvocation' to acquire or release"
                                                     : "";
}

Expr* checkScope(Unit& unit, const BuiltInCall& call, size_t position) {
    Expr* argument = call.arguments[position];
    if (!argument->isConstant())
        return argument->isConstantOrSpecializable()
                   ? argument
                   : refuseArgument(unit, call, "the scope", "be a constant expression");
    if (valueOf(argument) == 0 || valueOf(argument) > static_cast<uint64_t>(spv::Scope::ShaderCallKHR))
        return refuseArgument(unit, call, "the scope", "be one of the 'gl_Scope' constants");
    const auto scope = static_cast<spv::Scope>(valueOf(argument));
    if (scope == spv::Scope::QueueFamily ||
        (scope == spv::Scope::Workgroup && unit.stage() == Stage::TessControl))
        unit.module.usesVulkanMemoryModel = true;
    if (call.role(position + 1) == Role::Scope && unit.isSpirv() && unit.options.target.spirvMinor < 3 &&
        !hasWorkgroups(unit.stage()) && unit.stage() != Stage::TessControl)
        return unit.fail(call.loc, diag::CallMisplaced, call.name(),
                         "in a stage with workgroups, before SPIR-V 1.3");
    const Text fault = unit.isVulkan() ? whyNotScope(unit, call, position, scope) : "";
    return fault.empty() ? argument : refuseArgument(unit, call, "the scope", fault);
}

Expr* checkSemantics(Unit& unit, const BuiltInCall& call, size_t position) {
    Expr* storage = call.arguments[position - 1];
    Expr* semantics = call.arguments[position];
    if (!storage->isConstant() || !semantics->isConstant())
        return refuseArgument(unit, call, "the semantics", "not depend on specialization constants");
    const bool isForUnequal = position >= 2 && call.role(position - 2) == Role::Semantics;
    const Text fault = whyNotSemantics(spv::Op{call.signature.instruction->opcodes[1]}, valueOf(storage),
                                       valueOf(semantics), isForUnequal);
    if ((valueOf(semantics) & (MakeAvailable | MakeVisible | Volatile)) != 0 ||
        (valueOf(storage) & 0x1000) != 0)
        unit.module.usesVulkanMemoryModel = true;
    if (fault.empty() && isForUnequal &&
        !isWeaker(call.arguments.subspan(position - 1), call.arguments.subspan(position - 3)))
        return refuseArgument(unit, call, "the semantics for unequal values",
                              "be no stronger than those for equal ones, and as volatile");
    return fault.empty() ? semantics : refuseArgument(unit, call, "the semantics", fault);
}

// GLSL names ray data by its location, and SPIR-V by its address.
Expr* resolveRayData(Unit& unit, BuiltInCall& call, size_t position) {
    const Expr* location = call.arguments[position];
    const Role role = call.role(position);
    const auto found = std::ranges::find_if(unit.rayData, [&](const Variable* variable) {
        const Storage storage = variable->storage();
        const bool suits = role == Role::Payload
                               ? storage == Storage::RayPayload || storage == Storage::IncomingRayPayload
                           : role == Role::Callable
                               ? storage == Storage::CallableData || storage == Storage::IncomingCallableData
                               : storage == Storage::Explicit;
        return suits && location->isConstant() &&
               variable->qualifiers.location == location->constant->asInteger();
    });
    if (found == unit.rayData.end())
        return refuseArgument(unit, call, "argument " + std::to_string(position + 1),
                              role == Role::Payload    ? "be the location of a ray payload"
                              : role == Role::Callable ? "be the location of callable data"
                                                       : "be the location of a hit object attribute");
    Instruction& instruction = ownInstruction(unit, call);
    instruction.pointerArguments |= 1U << position;
    instruction.writtenArguments |= 1U << position;
    call.signature.types[position] = (*found)->type;
    return unit.sema.makeVariable(call.loc, *found);
}

Expr* checkMeshCount(Unit& unit, const BuiltInCall& call, Expr* count, bool isOfPrimitives) {
    const Qualifiers output{.storage = Storage::Output,
                            .flags = isOfPrimitives ? QualifierSet(Qualifier::PerPrimitive) : QualifierSet()};
    const uint32_t most = perVertexLength(unit.entryPoint(), unit.options.limits, output);
    if (count->isConstant() && most != 0 && valueOf(count) > most)
        return refuseArgument(unit, call, "the count",
                              isOfPrimitives ? "not exceed 'max_primitives'" : "not exceed 'max_vertices'");
    return count;
}

// Flags that are known only at run time may be any that an enabled extension has.
Expr* checkRayFlags(Unit& unit, const BuiltInCall& call, Expr* flags) {
    const auto mayHave = [&](uint64_t bits, Switch extension) {
        return flags->isConstant() ? (valueOf(flags) & bits) != 0 : unit.isOn(extension);
    };
    if (mayHave(RayFlags::SkipTriangles | RayFlags::SkipBoxes, Switch::EXT_ray_flags_primitive_culling))
        addCapability(unit, spv::Capability::RayTraversalPrimitiveCullingKHR);
    if (mayHave(RayFlags::ForceOpacityMicromap, Switch::EXT_opacity_micromap))
        addCapability(unit, spv::Capability::RayTracingOpacityMicromapEXT);
    const Text fault = flags->isConstant() ? whyNotRayFlags(valueOf(flags)) : "";
    if (fault.empty())
        return flags;
    // A trace with such flags is undefined when it runs. Any other instruction makes the module invalid.
    const spv::Op opcode{call.signature.instruction->opcodes[0]};
    if (opcode != spv::Op::TraceRayKHR && opcode != spv::Op::TraceNV && opcode != spv::Op::TraceRayMotionNV)
        return refuseArgument(unit, call, "the ray flags", fault);
    unit.report(call.loc, diag::RayFlagsConflict, fault);
    return flags;
}

// GL_QCOM_image_processing has the textures and samplers that it reads decorated.
void decorateOnce(Unit& unit, Expr* handle, spv::Decoration decoration) {
    if (Variable* variable = rootVariable(handle);
        variable && !hasDecoration(variable->qualifiers, decoration))
        addDecoration(unit, variable->qualifiers, decoration);
}

void decorateProcessedTexture(Unit& unit, Expr* argument, Role role) {
    const bool isCombinedHere = argument->op == Op::CombineSampler;
    decorateOnce(unit, isCombinedHere ? argument->operand(0) : argument,
                 role == Role::Weights ? spv::Decoration::WeightTextureQCOM
                                       : spv::Decoration::BlockMatchTextureQCOM);
    if (role == Role::MatchedWindow)
        decorateOnce(unit, isCombinedHere ? argument->operand(1) : argument,
                     spv::Decoration::BlockMatchSamplerQCOM);
}

Expr* checkRole(Unit& unit, BuiltInCall& call, size_t position) {
    Expr* argument = call.arguments[position];
    const bool isConstant = argument->isConstant();
    switch (const Role role = call.role(position)) {
    case Role::Semantics: return checkSemantics(unit, call, position);
    case Role::Scope: return checkScope(unit, call, position);
    case Role::ClusterSize:
        return !isConstant || std::has_single_bit(valueOf(argument))
                   ? argument
                   : refuseArgument(unit, call, "the cluster size", "be a power of two");
    case Role::Invocation:
        return argument->isConstantOrSpecializable() ||
                       (unit.isSpirv() && unit.options.target.spirvMinor >= 5)
                   ? argument
                   : refuseArgument(unit, call, "before SPIR-V 1.5, the invocation",
                                    "be a constant expression");
    case Role::Component:
        return !isConstant || valueOf(argument) < 4
                   ? argument
                   : refuseArgument(unit, call, "the component", "be from 0 to 3");
    case Role::Stream:
        addCapability(unit, spv::Capability::GeometryStreams);
        return !isConstant || valueOf(argument) < 4
                   ? argument
                   : refuseArgument(unit, call, "the stream", "be from 0 to 3");
    case Role::VertexCount:
    case Role::PrimitiveCount: return checkMeshCount(unit, call, argument, role == Role::PrimitiveCount);
    case Role::RayFlags: return checkRayFlags(unit, call, argument);
    case Role::Committed:
        call.signature.types[position] = unit.types.scalar(Scalar::Int);
        return unit.sema.makeConvert(call.loc, argument, Scalar::Int);
    case Role::Payload:
    case Role::Callable:
    case Role::HitAttributes: return resolveRayData(unit, call, position);
    case Role::Weights:
    case Role::MatchedTexture:
    case Role::MatchedWindow: decorateProcessedTexture(unit, argument, role); return argument;
    default: return argument;
    }
}

} // namespace

bool checkArgumentRoles(Unit& unit, BuiltInCall& call) {
    for (size_t i = 0; i < call.signature.parameters.size(); ++i)
        if (call.role(i) != Role{} && (call.arguments[i] = checkRole(unit, call, i))->isInvalid())
            return false;
    return true;
}

} // namespace shale::core::glsl
