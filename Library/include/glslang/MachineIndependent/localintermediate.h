// TIntermediate is an opaque handle, which ShaderLang.h defines.
#pragma once

#include "../Public/ShaderLang.h"
