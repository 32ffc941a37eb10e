// Entry points with their interfaces and execution modes, written once all functions have their code.
#pragma once

#include "SPIRV/GlslangToSpv/ModuleEmitter.h"

namespace shale::core::spirv {

class EntryPointWriter {
public:
    explicit EntryPointWriter(ModuleEmitter& emitter) : emitter_(emitter), builder_(emitter.builder) {}

    // `number` counts the module's entry points from 1.
    void writeEntryPoint(const EntryPoint& entry, FunctionInstance& instance, uint32_t number);

private:
    std::vector<Id> interfaceOf(std::span<FunctionInstance* const> reached, uint32_t number);
    void writeExecutionMode(const EntryPoint& entry, const ExecutionMode& mode, Id function);
    void writeImpliedModes(const EntryPoint& entry, Id function, std::span<const Id> interface);
    void writeLocalSize(const ExecutionMode& mode, Id function);
    std::vector<Id> workgroupSizes(const ExecutionMode& mode);
    void declareWorkgroupSize(const ExecutionMode& mode);

    ModuleEmitter& emitter_;
    Builder& builder_;
    bool hasWorkgroupSizeConstant_ = false;
};

} // namespace shale::core::spirv
