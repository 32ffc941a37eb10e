// Some programs include this header and use nothing from it. Shale does not offer glslang's TType.
#pragma once

#include "../Public/ShaderLang.h"
