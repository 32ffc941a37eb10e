// glslangValidator's options.
#pragma once

#include "StandAlone/OptionTable.h"

#include <array>

namespace shale::cli {

std::array<OptionGroup, 10> validatorOptions();

} // namespace shale::cli
