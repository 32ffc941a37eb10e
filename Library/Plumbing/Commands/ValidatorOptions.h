// glslangValidator's options.
#pragma once

#include "Library/Plumbing/Commands/CommandLine.h"

#include <array>

namespace shale::cli {

std::array<CommandOptions, 12> validatorOptions();

} // namespace shale::cli
