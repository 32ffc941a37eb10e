// Counts a loop's trips by running the instructions that its test depends on.
#pragma once

#include "SPIRV/Optimize/Form/Program.h"

#include <optional>

namespace shale::core::ssa {

struct CountedLoop {
    uint32_t header;
    uint32_t test;  // The block whose branch ends the loop.
    uint32_t trips; // How often the test lets the loop go on.
};

// Nothing unless the test is run on each trip, and is decided by constants within `mostTrips`.
std::optional<CountedLoop> countTrips(Program& program, const Function& function, uint32_t header,
                                      uint32_t mostTrips);
// Whether the loop's test depends on a specialization constant, so that only a driver can count its trips.
bool waitsForSpecialization(const Program& program, const Function& function, uint32_t header);

} // namespace shale::core::ssa
