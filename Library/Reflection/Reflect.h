// Reflection reads the finished words, so it agrees with the module whatever was dropped or optimized away.
#pragma once

#include <shale/Reflection.h>
#include <span>

namespace shale::reflection {

// The words are a valid module. Nothing if its blocks have more than limits::ListedResources members in all.
std::optional<Reflection> reflect(std::span<const uint32_t> words);

// Reflection needs the names, so a stripped module is generated with them and loses them afterwards.
std::vector<uint32_t> withoutNames(std::span<const uint32_t> words);

} // namespace shale::reflection
