// The functions that the module will have. SPIR-V cannot pass every resource as an argument, so one source
// function becomes an instance for each way of binding its parameters.
#pragma once

#include "SPIRV/GlslangToSpv/Place.h"

namespace shale::core::spirv {

// How one argument reaches a function.
enum class Passing : uint8_t {
    Omitted, // A sampler, where textures have their own.
    Value,
    Copy,  // A pointer to a variable of the caller's, which is copied back.
    Place, // The caller's own place. Its base, unless global, and its variable indices are passed.
};

struct ParameterBinding {
    Passing mode = Passing::Value;
    Place place;
};

struct FunctionInstance {
    const Function* function = nullptr;
    Id id = 0;
    Stage stage = Stage::Vertex;
    std::span<const ParameterBinding> bindings;
    std::span<const uint32_t> key;
    ArenaVector<Id> globals;
    ArenaVector<FunctionInstance*> callees;
    uint32_t visitedBy = 0;   // The last entry point that collected its globals.
    SourceLoc repacksAt = {}; // Of an instruction that may move the invocation to another subgroup.
};

class Instances {
public:
    explicit Instances(ModuleEmitter& emitter);

    Passing modeOf(const Variable& parameter) const;

    // A new instance waits for takePending. `caller` is null outside functions.
    FunctionInstance& find(Function& function, std::span<const ParameterBinding> bindings,
                           FunctionInstance* caller);
    // The instance for arguments that are not in sight. Null if a parameter has no meaning without them.
    FunctionInstance* findGeneral(Function& function, FunctionInstance* caller);
    // For a function as the operand of an instruction.
    Id idOf(Function& function, FunctionInstance& caller);

    bool hasAny(const Function& function) const { return isInstantiated_[function.id]; }
    // The next one that has no code yet, or null.
    FunctionInstance* takePending() { return taken_ < instances_.size() ? instances_[taken_++] : nullptr; }

private:
    ModuleEmitter& emitter_;
    Builder& builder_;
    std::vector<FunctionInstance*> instances_; // In order of emission.
    size_t taken_ = 0;
    InternTable<FunctionInstance*> instanceIndex_;
    std::vector<bool> isInstantiated_; // By function id.
};

} // namespace shale::core::spirv
