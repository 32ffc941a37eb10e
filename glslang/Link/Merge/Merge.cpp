// GLSL 4.60, sections 4.2, 4.3 and 4.4: what the shaders of one stage must agree on.
#include "glslang/Link/Merge/Merge.h"

#include "glslang/AST/Context.h"
#include "glslang/Link/Merge/Agreement.h"
#include "glslang/Link/Merge/GatheredBlocks.h"
#include "glslang/Support/Catalogue/Link.h"

#include <algorithm>
#include <map>

namespace shale::core {
namespace {

// Modes with one description exclude each other.
std::string_view describeMode(spv::ExecutionMode mode) {
    using enum spv::ExecutionMode;
    switch (mode) {
    case Invocations: return "numbers of invocations";
    case OutputVertices: return "numbers of output vertices";
    case OutputPrimitivesEXT: return "numbers of output primitives";
    case LocalSize: return "workgroup sizes";
    case SpacingEqual:
    case SpacingFractionalEven:
    case SpacingFractionalOdd: return "vertex spacings";
    case VertexOrderCw:
    case VertexOrderCcw: return "vertex orders";
    case DepthGreater:
    case DepthLess:
    case DepthUnchanged: return "depth layouts";
    case OriginUpperLeft:
    case OriginLowerLeft: return "origins for gl_FragCoord";
    case InputPoints:
    case InputLines:
    case InputLinesAdjacency:
    case Triangles:
    case InputTrianglesAdjacency:
    case Quads:
    case Isolines: return "input primitives";
    case OutputPoints:
    case OutputLineStrip:
    case OutputTriangleStrip:
    case OutputLinesEXT:
    case OutputTrianglesEXT: return "output primitives";
    case DerivativeGroupQuadsKHR:
    case DerivativeGroupLinearKHR: return "derivative groups";
    case PixelInterlockOrderedEXT:
    case PixelInterlockUnorderedEXT:
    case SampleInterlockOrderedEXT:
    case SampleInterlockUnorderedEXT:
    case ShadingRateInterlockOrderedEXT:
    case ShadingRateInterlockUnorderedEXT: return "interlock orderings";
    default: return {};
    }
}

bool sameOperand(const Expr* left, const Expr* right) {
    if (left->is(ExprKind::Variable) && right->is(ExprKind::Variable))
        return left->variable->qualifiers.specId == right->variable->qualifiers.specId;
    return isSameExpression(left, right);
}

// Within a stage, more has to agree than between stages.
const char* findQualifierDifference(const Variable& left, const Variable& right) {
    constexpr QualifierSet Interpolation{Qualifier::Flat, Qualifier::NoPerspective, Qualifier::Centroid,
                                         Qualifier::Sample};
    const Qualifiers& a = left.qualifiers;
    const Qualifiers& b = right.qualifiers;
    if (a.storage != b.storage)
        return "the storage qualifier";
    if (!left.name != !right.name && a.storage != Storage::Input && a.storage != Storage::Output)
        return "having an instance name";
    if (a.set != Unset && b.set != Unset && a.set != b.set)
        return "the descriptor set";
    if ((a.flags & Interpolation) != (b.flags & Interpolation))
        return "the interpolation";
    if ((a.flags & MemoryQualifiers) != (b.flags & MemoryQualifiers))
        return "the memory qualifiers";
    return a.has(Qualifier::Invariant) != b.has(Qualifier::Invariant) ? "being invariant" : nullptr;
}

template <class T>
void appendMissing(Arena& arena, ArenaVector<T>& into, const ArenaVector<T>& from) {
    for (const T& item : from)
        if (std::ranges::find(into, item) == into.end())
            into.push(arena, item);
}

class Merger {
public:
    Merger(Context& context, Module& stage) : context_(context), stage_(stage) {}

    void run(std::span<Module* const> units) {
        ArenaVector<Variable*> globals;
        ArenaVector<Function*> functions;
        for (const Module* unit : units) {
            if (unit != &stage_)
                mergeProperties(*unit);
            for (Variable* variable : unit->globals)
                if (!mergeGlobal(*variable))
                    globals.push(context_.arena, variable);
            for (Function* function : unit->functions)
                if (function->body)
                    addDefinition(*function);
        }
        for (const Module* unit : units)
            for (Function* function : unit->functions)
                if (function->body || !resolvePrototype(*function))
                    functions.push(context_.arena, function);
        stage_.globals = globals;
        stage_.functions = functions;
        checkMemberNames();
        for (const auto& [first, later] : agreement_.equalStructs())
            uniteStructs(first, later);
    }

private:
    void mergeProperties(const Module& unit) {
        stage_.version = std::max(stage_.version, unit.version);
        for (const auto flag : {&Module::isCompatibilityProfile, &Module::usesVulkanMemoryModel,
                                &Module::usesStorageBufferClass, &Module::usesReplicatedComposites,
                                &Module::usesNvStages, &Module::capturesTransformFeedback})
            stage_.*flag |= unit.*flag;
        appendMissing(context_.arena, stage_.sourceExtensions, unit.sourceExtensions);
        appendMissing(context_.arena, stage_.capabilities, unit.capabilities);
        appendMissing(context_.arena, stage_.extensions, unit.extensions);
        stage_.initializers.append(unit.initializers);

        EntryPoint& entry = stage_.entryPoints[0];
        if (!entry.function)
            entry.function = unit.entryPoints[0].function;
        for (const ExecutionMode& mode : unit.entryPoints[0].modes)
            mergeMode(entry, mode);
    }

    void mergeMode(EntryPoint& entry, const ExecutionMode& mode) {
        const std::string_view description = describeMode(mode.mode);
        for (const ExecutionMode& known : entry.modes) {
            if (known.mode == mode.mode && std::ranges::equal(known.operands, mode.operands, sameOperand))
                return;
            if (!description.empty() && describeMode(known.mode) == description) {
                context_.diagnostics.report(mode.loc, diag::ContradictoryLayouts, description);
                return context_.diagnostics.report(known.loc, diag::OtherDeclaration);
            }
        }
        entry.modes.push(context_.arena, mode);
    }

    // Returns whether an earlier unit has declared it.
    bool mergeGlobal(Variable& variable) {
        const std::string name = linkName(variable);
        if (name.empty())
            return false;
        const auto [known, isNew] = globals_.emplace(name, &variable);
        if (isNew)
            return false;
        Variable& first = *known->second;
        std::optional<std::string> difference =
            agreement_.findDifference(first, first.type, variable, variable.type);
        if (const char* qualifier = findQualifierDifference(first, variable))
            difference = qualifier;
        if (difference) {
            context_.diagnostics.report(variable.loc, diag::UnitsDisagree, displayName(variable),
                                        *difference);
            context_.diagnostics.report(first.loc, diag::OtherDeclaration);
        } else if (!shareImplicitSizes(first, variable)) {
            context_.diagnostics.report(variable.loc, diag::IndexPastSize, displayName(variable));
        }
        absorb(first, variable);
        return true;
    }

    static void absorb(Variable& first, Variable& later) {
        later.mergedInto = &first;
        first.flags.add(later.flags);
        if (!first.initializer)
            first.initializer = later.initializer;
        for (const auto field : {&Qualifiers::location, &Qualifiers::component, &Qualifiers::index,
                                 &Qualifiers::set, &Qualifiers::binding, &Qualifiers::offset})
            if (first.qualifiers.*field == Unset)
                first.qualifiers.*field = later.qualifiers.*field;
    }

    static void uniteStructs(const Struct* left, Struct* right) {
        while (left->mergedInto)
            left = left->mergedInto;
        if (left == right || right->mergedInto)
            return;
        right->mergedInto = left;
        for (uint32_t i = 0; i < left->members.size(); ++i)
            left->members[i].isUsed |= right->members[i].isUsed;
    }

    Function* findDefinition(const Function& function) {
        const auto sameType = [this](const Variable* a, const Variable* b) {
            return agreement_.typesAgree(a->type, b->type);
        };
        for (Function* candidate : definitions_[{function.name, function.parameters.size()}])
            if (std::ranges::equal(candidate->parameters, function.parameters, sameType))
                return candidate;
        return nullptr;
    }

    void addDefinition(Function& function) {
        if (const Function* first = findDefinition(function)) {
            context_.diagnostics.report(function.loc, diag::SecondBody, function.name);
            context_.diagnostics.report(first->loc, diag::OtherDeclaration);
        }
        definitions_[{function.name, function.parameters.size()}].push_back(&function);
    }

    bool resolvePrototype(Function& prototype) {
        Function* definition = findDefinition(prototype);
        if (definition && !agreement_.typesAgree(definition->returnType, prototype.returnType)) {
            context_.diagnostics.report(prototype.loc, diag::ReturnTypesDiffer, prototype.name);
            context_.diagnostics.report(definition->loc, diag::OtherDeclaration);
        }
        prototype.mergedInto = definition;
        return definition != nullptr;
    }

    // The members of a block without an instance name are globals too.
    void checkMemberNames() {
        for (Variable* variable : stage_.globals) {
            if (variable->name || !variable->type->isBlock() || variable->qualifiers.isBuiltIn())
                continue;
            for (const Member& member : variable->type->record->members)
                if (!globals_.emplace(member.name->text(), variable).second && !member.qualifiers.isBuiltIn())
                    context_.diagnostics.report(member.loc, diag::NameTakenTwice, member.name);
        }
    }

    Context& context_;
    Module& stage_;
    Agreement agreement_;
    std::map<std::string, Variable*> globals_;
    std::map<std::pair<const Name*, size_t>, std::vector<Function*>> definitions_;
};

} // namespace

void mergeUnits(Context& context, std::span<Module* const> units, const Options& options) {
    const auto esUnits = std::ranges::count(units, spv::SourceLanguage::ESSL, &Module::language);
    if (esUnits > 0)
        return context.diagnostics.report({}, esUnits == std::ssize(units) ? diag::SeveralEsUnits
                                                                           : diag::MixedProfiles);
    std::vector<LinkedStage> shaders;
    for (Module* unit : units)
        shaders.push_back({&context, unit});
    uniteGatheredBlocks(shaders, options);
    Merger(context, *units.front()).run(units);
}

} // namespace shale::core
