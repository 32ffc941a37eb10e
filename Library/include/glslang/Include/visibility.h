/* glslang's name for the mark on exported declarations. */
#pragma once

#include "../../shale/Export.h"

#define GLSLANG_EXPORT SHALE_API
