// Reflection reads the finished words, so it agrees with the module whatever was dropped or optimized away.
#pragma once

#include <shale/Reflection.h>
#include <span>

namespace shale::reflection {

// The words are a valid module.
Reflection reflect(std::span<const uint32_t> words);

} // namespace shale::reflection
