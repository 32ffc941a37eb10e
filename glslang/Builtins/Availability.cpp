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
bool Environment::collectRemedies(ConditionId condition, std::vector<std::string>& choices) const {
    const auto [kind, first, second] = tables_.conditions[static_cast<size_t>(condition)];
    const auto add = [&choices](std::string choice) {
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
        std::vector<std::string> left;
        std::vector<std::string> right;
        return collectRemedies(ConditionId{first}, left) && collectRemedies(ConditionId{second}, right) &&
               add(left.front() + " with " + right.front());
    }
    case Condition::Kind::Desktop: return !isEs && add("#version " + std::to_string(first));
    case Condition::Kind::Es: return isEs && add("#version " + std::to_string(first) + " es");
    case Condition::Kind::Switch: {
        const SwitchRow& row = tables_.switches[first];
        return row.isExtension && evaluate(row.availability) &&
               add("extension " + std::string(tables_.textOf(row.name)));
    }
    default: return false;
    }
}

std::string Environment::remedy(ConditionId condition) const {
    constexpr size_t MostChoices = 4;
    std::vector<std::string> choices;
    collectRemedies(condition, choices);
    std::string text;
    for (size_t i = 0; i < std::min(choices.size(), MostChoices); ++i)
        text.append(i == 0 ? "" : " or ").append(choices[i]);
    return text;
}

} // namespace shale::core
