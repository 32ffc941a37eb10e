/* Where a project that bundles glslang looks for this header. */
#include "../../Library/include/glslang/Include/ResourceLimits.h"
