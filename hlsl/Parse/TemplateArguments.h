// Binding a template's parameters, and choosing among its specializations.
#pragma once

#include "hlsl/Parse/Parser.h"

namespace shale::core::hlsl {

// Supplies defaults and converts values to their parameters' types. Gives the scope that binds them all, or
// null after telling `whyNot`, if that is not null.
Scope* bindArguments(Parser& parser, const Template& pattern, std::span<TemplateArgument> arguments,
                     std::string* whyNot = nullptr);

struct Match {
    const Template* pattern = nullptr;
    Scope* scope = nullptr; // Binds the pattern's own parameters. Null if it does not match.
    int32_t specificity = 0;
};

// Whether the arguments that `specialization` spells can be those of the instance.
Match matchSpecialization(Parser& parser, const Template& specialization, Instance& instance);
// The most specific that matches, or else the primary template.
Match chooseSpecialization(Parser& parser, Instance& instance);

} // namespace shale::core::hlsl
