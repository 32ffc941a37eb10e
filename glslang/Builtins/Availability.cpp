// Evaluates and explains availability conditions.
#include "glslang/Builtins/Availability.h"

#include <algorithm>

namespace shale::core {

bool Environment::evaluate(ConditionId condition) const {
    const auto [kind, first, second] = tables_.conditions[static_cast<size_t>(condition)];
    switch (kind) {
    case Condition::Kind::Always: return true;
    case Condition::Kind::Never: return false;
    case Condition::Kind::And: return evaluate(ConditionId{first}) && evaluate(ConditionId{second});
    case Condition::Kind::Or: return evaluate(ConditionId{first}) || evaluate(ConditionId{second});
    case Condition::Kind::Not: return !evaluate(ConditionId{first});
    case Condition::Kind::Desktop: return !isEs && version >= first;
    case Condition::Kind::Es: return isEs && version >= first;
    case Condition::Kind::Stage: return static_cast<uint16_t>(stage) == first;
    case Condition::Kind::Switch: return switches_[first];
    }
    return false;
}

// Adds the alternatives that would each make a false condition hold. False if there is none.
bool Environment::collectRemedies(ConditionId condition, std::vector<Remedy>& choices) const {
    const auto [kind, first, second] = tables_.conditions[static_cast<size_t>(condition)];
    const auto add = [&choices](Remedy choice) {
        if (std::find(choices.begin(), choices.end(), choice) == choices.end())
            choices.push_back(std::move(choice));
        return true;
    };
    switch (kind) {
    case Condition::Kind::Or: {
        const bool viaFirst = collectRemedies(ConditionId{first}, choices);
        return collectRemedies(ConditionId{second}, choices) || viaFirst;
    }
    case Condition::Kind::And: {
        if (evaluate(ConditionId{first}))
            return collectRemedies(ConditionId{second}, choices);
        if (evaluate(ConditionId{second}))
            return collectRemedies(ConditionId{first}, choices);
        std::vector<Remedy> left;
        std::vector<Remedy> right;
        if (!collectRemedies(ConditionId{first}, left) || !collectRemedies(ConditionId{second}, right))
            return false;
        left[0].insert(left[0].end(), right[0].begin(), right[0].end());
        return add(left[0]);
    }
    case Condition::Kind::Desktop: return !isEs && add({{.version = first}});
    case Condition::Kind::Es: return isEs && add({{.version = first, .isEs = true}});
    case Condition::Kind::Switch: {
        const SwitchRow& row = tables_.switches[first];
        return row.isExtension && evaluate(row.availability) &&
               add({{.extension = tables_.textOf(row.name)}});
    }
    default: return false;
    }
}

std::vector<Remedy> Environment::remedies(ConditionId condition) const {
    std::vector<Remedy> choices;
    collectRemedies(condition, choices);
    return choices;
}

std::string describe(const Directive& directive) {
    if (!directive.extension.empty())
        return "extension " + std::string(directive.extension);
    return "#version " + std::to_string(directive.version) + (directive.isEs ? " es" : "");
}

std::string describe(std::span<const Remedy> choices) {
    constexpr size_t MostChoices = 4;
    std::string text;
    for (const Remedy& choice : choices.first(std::min(choices.size(), MostChoices))) {
        text.append(text.empty() ? "" : " or ");
        for (const Directive& directive : choice)
            text.append(&directive == choice.data() ? "" : " with ").append(describe(directive));
    }
    return text;
}

} // namespace shale::core
