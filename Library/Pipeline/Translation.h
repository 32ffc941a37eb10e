// From the public options to those of the compiler's layers. The results view the options' strings.
#pragma once

#include "glslang/Link/Mapping/Mapping.h"
#include "glslang/Link/Reflection/ActiveResources.h"
#include "glslang/Support/Arena.h"

#include <shale/Options.h>

namespace shale::pipeline {

core::Options translateOptions(const Options& options, Stage stage, core::Arena& arena);
core::MappingRules translateMapping(const Mapping& mapping, Stage stage, bool isHlsl);
core::Flags<core::ListingRule> translateListing(const ListingOptions& listing);

// The macros as directives, followed by the options' own preamble.
std::string makePreamble(const Options& options);

// What is wrong with the options, or nothing.
std::optional<std::string> findFault(const Options& options);

} // namespace shale::pipeline
