// The values of a module's constants when nothing is specialized, for the sizes of arrays and workgroups.
#pragma once

#include "glslang/Scalar/Scalar.h"

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace shale::reflection {

class Declarations;
struct Instruction;

// Holds scalars and vectors, which are all that a size can be computed from.
class DefaultValues {
public:
    // The constant's type and operands have been declared before it.
    void add(const Instruction& constant, const Declarations& module);
    // As the module encodes it: not extended to 64 bits.
    std::optional<uint64_t> scalar(uint32_t id) const;

private:
    struct Value {
        core::Scalar scalar = core::Scalar::None;
        std::vector<core::ScalarBits> components;
    };

    // Both give too few components if a value is unknown.
    std::vector<core::ScalarBits> gather(std::span<const uint32_t> ids) const;
    std::vector<core::ScalarBits> evaluate(const Instruction& operation, size_t count) const;

    std::map<uint32_t, Value> values_;
};

} // namespace shale::reflection
