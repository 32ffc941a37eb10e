// The one record of what a module needs: capabilities, extensions and a SPIR-V version.
#pragma once

#include "glslang/AST/Module.h"
#include "glslang/Support/Diagnostics.h"

#include <bitset>

namespace shale::core::spirv {

class Requirements {
public:
    Requirements(const Module& module, const Options& options, Diagnostics& diagnostics);

    // The source that is being emitted, which a missing feature is blamed on.
    SourceLoc here;

    // Also adds the capability's extension, or reports that the target is too old for it.
    void add(spv::Capability capability) {
        if (capability != spv::Capability::Absent && !has(capability))
            addNew(capability);
    }
    bool has(spv::Capability capability) const { return present_[static_cast<uint16_t>(capability)]; }
    // An extension that SPIR-V 1.`coreSince` and later include is left out there.
    void addExtension(std::string_view name, unsigned coreSince = UINT8_MAX);
    void needVersion(unsigned minor, std::string_view feature);
    bool sourceAsksFor(std::string_view extension) const;

    // What using an enumerant takes.
    void addFor(spv::BuiltIn builtIn, Stage stage, bool isArbSpelling);
    void addFor(spv::Decoration decoration);
    void addFor(spv::ExecutionMode mode);
    void addFor(spv::ImageFormat format);
    void addFor(spv::Op opcode);
    void addFor(spv::StorageClass storageClass);
    void addFor(Stage stage);

    std::span<const spv::Capability> capabilities() const { return capabilities_; }
    std::span<const std::string_view> extensions() const { return extensions_; }

private:
    bool allows(std::string_view extension) const;
    void addNew(spv::Capability capability);
    void addForPipeline(spv::Capability capability);

    const Module& module_;
    unsigned spirvMinor_;
    std::span<const std::string_view> allowedExtensions_;
    Diagnostics& diagnostics_;
    std::bitset<UINT16_MAX + 1> present_;
    std::vector<spv::Capability> capabilities_;
    std::vector<std::string_view> extensions_;
    bool reportedVersion_ = false;
};

} // namespace shale::core::spirv
