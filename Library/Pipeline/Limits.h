// Resource limits by name, as .conf files have them.
#pragma once

#include "glslang/AST/Options.h"

namespace shale::pipeline {

// Returns false if there is no limit of that name. The first letter may be in either case.
bool setLimit(core::ResourceLimits& limits, std::string_view name, int value);

} // namespace shale::pipeline
