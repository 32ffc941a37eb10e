// Numbers the inputs or the outputs of a stage that are no built-ins.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

struct LocatedVarying {
    Variable* variable;
    const Type* type;  // For one vertex.
    uint32_t rows = 1; // With those that follow, this is a matrix or an array of matrices, of so many.
};

// Whether '-pack-optimized' applies. Vertex attributes and render targets are for the application, and keep
// whole locations.
bool packsLocations(const Checker& checker, Stage stage, Storage storage);

// Those that have no location take the next ones from `first` on, around the locations that the source names.
void assignLocations(Checker& checker, Stage stage, Storage storage, std::span<LocatedVarying> varyings,
                     int32_t first);

} // namespace shale::core::hlsl
