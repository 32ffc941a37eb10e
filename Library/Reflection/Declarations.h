// An index over what a module declares before its functions: names, decorations, types, constants, variables.
#pragma once

#include "Library/Reflection/DefaultValues.h"
#include "glslang/Support/Spirv.h"

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace shale::reflection {

namespace spv = core::spv;

struct Instruction {
    spv::Op op = spv::Op::Nop;
    std::span<const uint32_t> operands; // With the result type and the result.

    uint32_t operator[](size_t index) const { return index < operands.size() ? operands[index] : 0; }
    std::string stringAt(size_t index) const;
};

// An id, or one member of a struct type.
struct Target {
    static constexpr uint32_t Whole = UINT32_MAX;

    uint32_t id = 0;
    uint32_t member = Whole;

    auto operator<=>(const Target&) const = default;
};

class Declarations {
public:
    explicit Declarations(std::span<const uint32_t> words);

    std::span<const Instruction> all() const { return instructions_; }
    // Of a type or constant; OpNop for any other id.
    Instruction definition(uint32_t id) const;
    std::string name(Target target) const;
    // The first operand, or 0 for a decoration that has none.
    std::optional<uint32_t> decoration(Target target, spv::Decoration kind) const;
    // A scalar constant's bits, with the default for each specialization constant that it depends on.
    std::optional<uint64_t> value(uint32_t id) const;

private:
    void index(const Instruction& instruction);

    std::vector<Instruction> instructions_;
    std::map<uint32_t, Instruction> definitions_;
    DefaultValues defaults_;
    std::map<Target, std::string> names_;
    std::map<std::pair<Target, spv::Decoration>, uint32_t> decorations_;
};

} // namespace shale::reflection
