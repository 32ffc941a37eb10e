// The one record of what a module needs: capabilities, extensions and a SPIR-V version.
#pragma once

#include "glslang/Support/Name.h"
#include "glslang/Support/Source.h"
#include "glslang/Support/Spirv.h"

#include <bitset>
#include <string>
#include <vector>

namespace shale::core::spirv {

// What the target lacks. It is an error only if the capability or extension is still in the final module.
struct Shortfalls {
    struct Version {
        spv::Capability capability; // Absent for a feature that has none.
        std::string feature;
        unsigned spirvMinor;
        SourceLoc loc;
    };
    struct Extension {
        std::string_view name;
        SourceLoc loc;
    };

    std::vector<Version> versions;
    std::vector<Extension> extensions;
};

class Requirements {
public:
    struct Setting {
        unsigned spirvMinor = 0;
        bool usesNvStages = false;
        std::span<Name* const> sourceExtensions;             // The language's.
        std::span<Name* const> askedExtensions;              // SPIR-V's, which the source names.
        std::span<const std::string_view> allowedExtensions; // None allows all.
    };

    explicit Requirements(const Setting& setting) : setting_(setting) {}

    unsigned spirvMinor() const { return setting_.spirvMinor; }

    // The source that is being emitted, which a missing feature is blamed on.
    SourceLoc here;

    // Also adds the capability's extension, or records that the target is too old for it.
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
    void addFor(spv::BuiltIn builtIn);
    void addFor(spv::Decoration decoration);
    void addFor(spv::ExecutionMode mode);
    void addFor(spv::ImageFormat format);
    void addFor(spv::Op opcode);
    void addFor(spv::StorageClass storageClass);
    // Takes NVIDIA's capability for its stages, and the common one otherwise.
    void addForPipeline(spv::Capability capability);

    std::span<const spv::Capability> capabilities() const { return capabilities_; }
    std::span<const std::string_view> extensions() const { return extensions_; }
    const Shortfalls& shortfalls() const { return shortfalls_; }

private:
    bool allows(std::string_view extension) const;
    void addNew(spv::Capability capability);

    Setting setting_;
    std::bitset<UINT16_MAX + 1> present_;
    std::vector<spv::Capability> capabilities_;
    std::vector<std::string_view> extensions_;
    Shortfalls shortfalls_;
};

} // namespace shale::core::spirv
