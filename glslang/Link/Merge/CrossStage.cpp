// GLSL 4.60, sections 4.3.4, 4.3.5 and 4.3.9.
#include "glslang/Link/Merge/CrossStage.h"

#include "glslang/AST/Context.h"
#include "glslang/AST/Layout.h"
#include "glslang/Link/CallGraph.h"
#include "glslang/Link/Mapping/Slots.h"
#include "glslang/Link/Merge/Agreement.h"
#include "glslang/Support/Catalogue/Link.h"

#include <algorithm>

namespace shale::core {
namespace {

// Two stages' declarations of one uniform, or an output and its input.
struct Match {
    const LinkedStage& earlier;
    Variable& first;
    const LinkedStage& later;
    Variable& second;
};

bool isShared(const Variable& variable) {
    return variable.storage() == Storage::Uniform || variable.storage() == Storage::Buffer ||
           variable.storage() == Storage::PushConstant;
}

bool isUserDefined(const Variable& variable) {
    return !variable.qualifiers.isBuiltIn() && !displayName(variable).starts_with("gl_PerVertex") &&
           !displayName(variable).starts_with("gl_Mesh");
}

bool isInterface(const Variable& variable, Storage storage) {
    return variable.storage() == storage && isUserDefined(variable) &&
           !variable.qualifiers.has(Qualifier::PerTask);
}

bool isArrayed(const LinkedStage& stage, const Variable& variable) {
    return variable.type->isArray() && isPerVertexArrayed(stage.module->stage(), variable.qualifiers);
}

const Type* perVertexType(const LinkedStage& stage, const Variable& variable) {
    return isArrayed(stage, variable) ? variable.type->element : variable.type;
}

// Calls visit(producer, consumer) for each two stages of a graphics pipeline that follow each other.
template <class Visit>
void forEachNeighbours(std::span<const LinkedStage> stages, Visit visit) {
    const LinkedStage* previous = nullptr;
    for (const LinkedStage& stage : stages) {
        if (hasWorkgroups(stage.module->stage()) || isRayTracingStage(stage.module->stage()))
            break;
        if (previous)
            visit(*previous, stage);
        else if (stage.module->stage() == Stage::Fragment && stages.back().module->stage() == Stage::Mesh)
            visit(stages.back(), stage);
        previous = &stage;
    }
}

std::pair<bool, std::string_view> interfaceName(const Variable& variable) {
    return {variable.type->withoutArrays()->isBlock(), displayName(variable)};
}

template <class Visit>
void forEachMatch(std::span<const LinkedStage> stages, Visit visit) {
    std::map<std::string, std::pair<const LinkedStage*, Variable*>> uniforms;
    for (const LinkedStage& stage : stages) {
        for (Variable* variable : stage.module->globals) {
            if (!isShared(*variable) || !isUserDefined(*variable))
                continue;
            const auto [known, isNew] = uniforms.try_emplace(linkName(*variable), &stage, variable);
            if (!isNew)
                visit(Match{*known->second.first, *known->second.second, stage, *variable});
        }
    }
    forEachNeighbours(stages, [&](const LinkedStage& producer, const LinkedStage& consumer) {
        std::map<std::pair<bool, std::string_view>, Variable*> outputs;
        for (Variable* variable : producer.module->globals)
            if (isInterface(*variable, Storage::Output))
                outputs.emplace(interfaceName(*variable), variable);
        for (Variable* variable : consumer.module->globals)
            if (const auto output = outputs.find(interfaceName(*variable));
                output != outputs.end() && isInterface(*variable, Storage::Input))
                visit(Match{producer, *output->second, consumer, *variable});
    });
}

// The names and locations that some of a stage's inputs or outputs take up.
class Interface {
public:
    explicit Interface(const LinkedStage& stage) : stage_(stage) {}

    void add(const Variable& variable) {
        names_.insert(displayName(variable));
        forEachPart(stage_, variable, [this](const Name* name, int64_t location, uint32_t count) {
            names_.insert(textOf(name));
            if (location != Unset)
                locations_.reserve(static_cast<uint64_t>(location), count);
        });
    }

    // Whether another stage's variable, or just one member of it, has a partner here.
    bool meets(const LinkedStage& other, const Variable& variable, const Name* member = nullptr) const {
        bool met = names_.contains(displayName(variable));
        forEachPart(other, variable, [&](const Name* name, int64_t location, uint32_t count) {
            if (!member || name == member)
                met |= names_.contains(textOf(name)) ||
                       (location != Unset && locations_.overlaps(static_cast<uint64_t>(location), count));
        });
        return met;
    }

private:
    // The parts of a block are its members; anything else is one part.
    template <class Visit>
    static void forEachPart(const LinkedStage& stage, const Variable& variable, Visit visit) {
        const Type* type = perVertexType(stage, variable);
        int64_t location = variable.qualifiers.location;
        if (!type->isBlock())
            return visit(variable.name, location, locationCount(type));
        for (const Member& member : type->record->members) {
            if (member.qualifiers.location != Unset)
                location = member.qualifiers.location;
            visit(member.name, location, locationCount(member.type));
            if (location != Unset)
                location += locationCount(member.type);
        }
    }

    const LinkedStage& stage_;
    std::set<std::string_view> names_;
    Slots locations_;
};

void requireOutputs(const LinkedStage& producer, const LinkedStage& consumer) {
    Interface outputs(producer);
    for (const Variable* variable : producer.module->globals)
        if (isInterface(*variable, Storage::Output))
            outputs.add(*variable);
    // A member is visited just before the block that it is selected from.
    const Name* member = nullptr;
    forEachReachedExpr(*consumer.context, *consumer.module, Branches::Possible, [&](Expr& expr) {
        if (expr.is(ExprKind::Member) && expr.operand(0)->type->isBlock())
            member = expr.operand(0)->type->record->members[expr.index].name;
        if (!expr.is(ExprKind::Variable))
            return;
        const Variable& input = *expr.variable->canonical();
        const Name* part = perVertexType(consumer, input)->isBlock() ? member : nullptr;
        if (isInterface(input, Storage::Input) && !outputs.meets(consumer, input, part))
            consumer.context->diagnostics.report(expr.loc, diag::MissingOutput,
                                                 part ? part->text() : displayName(input),
                                                 stageName(producer.module->stage()));
        member = nullptr;
    });
}

void privatize(Variable& variable) {
    variable.qualifiers = {.storage = Storage::Private, .precision = variable.qualifiers.precision};
}

// Blocks keep their storage, which is part of their type.
void privatizeUnread(const LinkedStage& producer, const LinkedStage& consumer) {
    const auto isPlain = [](const Variable& variable) { return !variable.type->withoutArrays()->isBlock(); };
    Interface inputs(consumer);
    for (Variable* variable : consumer.module->globals) {
        if (!isInterface(*variable, Storage::Input))
            continue;
        if (variable->is(VariableFlag::Reached) || !isPlain(*variable))
            inputs.add(*variable);
        else
            privatize(*variable);
    }
    // The invocations of these stages read each other's outputs.
    const Stage stage = producer.module->stage();
    if (stage == Stage::TessControl || stage == Stage::Mesh)
        return;
    for (Variable* variable : producer.module->globals)
        if (isInterface(*variable, Storage::Output) && isPlain(*variable) &&
            variable->qualifiers.xfbOffset == Unset && !inputs.meets(producer, *variable))
            privatize(*variable);
}

} // namespace

void shareUniforms(std::span<const LinkedStage> stages, const Options& options) {
    uniteGatheredBlocks(stages, options);
    // The second round carries back to the middle stages what the first has gathered in the earliest.
    for (const bool reports : {true, false}) {
        forEachMatch(stages, [reports](const Match& match) {
            const bool arrayed =
                isArrayed(match.earlier, match.first) || isArrayed(match.later, match.second);
            if (!shareImplicitSizes(match.first, match.second, !arrayed) && reports)
                match.later.context->diagnostics.report(match.second.loc, diag::IndexPastSize,
                                                        displayName(match.second));
        });
    }
}

void checkStages(std::span<const LinkedStage> stages, bool requiresOutputs) {
    for (const LinkedStage& stage : stages)
        if (stage.module->language != stages.front().module->language)
            return stage.context->diagnostics.report({}, diag::MixedProfiles);
    Agreement agreement;
    forEachMatch(stages, [&agreement](const Match& match) {
        const std::optional<std::string> difference =
            agreement.findDifference(match.first, perVertexType(match.earlier, match.first), match.second,
                                     perVertexType(match.later, match.second));
        if (difference)
            match.later.context->diagnostics.report(match.second.loc, diag::StagesDisagree,
                                                    displayName(match.second),
                                                    stageName(match.earlier.module->stage()), *difference);
    });
    if (requiresOutputs)
        forEachNeighbours(stages, requireOutputs);
}

void privatizeUnreadOutputs(std::span<const LinkedStage> stages) {
    forEachNeighbours(stages, privatizeUnread);
}

} // namespace shale::core
