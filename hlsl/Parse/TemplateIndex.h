// Narrows a long list of specializations or function templates to the few that are worth a trial.
#pragma once

#include "hlsl/Parse/Parser.h"

namespace shale::core::hlsl {

// Each gives all that can fit, in order of declaration, and perhaps others.
std::vector<Template*> likelySpecializations(Parser& parser, const Instance& instance);
std::vector<Template*> likelyFunctionTemplates(Parser& parser, const OverloadSet& set, Arguments arguments);

} // namespace shale::core::hlsl
