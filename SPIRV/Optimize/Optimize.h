// Shale's optimizer and legalizer: words in, words out. docs/optimizer.md describes the recipes.
#pragma once

#include "glslang/Support/Source.h"
#include "glslang/Support/Spirv.h"

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace shale::core::ssa {

enum class Recipe : uint8_t { Legalize, Speed, Size };

struct Settings {
    Recipe recipe = Recipe::Legalize;
    // The words may hold resources in variables, structs and results. What stays unresolved is a fault.
    bool holdsResources = false;
    // Arrays of resources are a variable for each element, and one that is chosen at run time takes a branch.
    bool hasFlattenedArrays = false;
    // Applications build their layouts on the inputs and resources that are left, so every recipe has to
    // drop all those that legalization drops.
    bool dropsAllDeadResources = false;
    // Using a resource variable that has no resource is no fault, and does nothing.
    bool toleratesUnassignedResources = false;
    bool preservesBindings = false;
    bool preservesInterface = false;
    // What the source asks for by name stays, whether or not anything is seen to need it.
    std::span<const spv::Capability> askedCapabilities;
    std::span<const std::string_view> askedExtensions;
};

struct Fault {
    enum class Kind : uint8_t {
        TooMuchToInline,
        ChosenAtRunTime, // A resource is.
        NeverAssigned,   // A resource variable is.
        QueryCopied,
        AtomicFormat,   // An atomic operation is on an image whose format allows none.
        SecondVariable, // An entry point uses two of the storage class in `number`, where it may have one.
        Refused,        // The refusal with this `number` has turned out to matter; see Notes.h.
        TooManyIds,
    };

    Kind kind = Kind::Refused;
    SourceLoc loc = {};
    uint32_t number = 0;
};

struct Outcome {
    std::vector<uint32_t> words; // Empty if there are faults.
    std::vector<Fault> faults;
    std::optional<SourceLoc> unassignedUse; // The first that was tolerated.
};

Outcome optimize(std::vector<uint32_t> words, const Settings& settings);

} // namespace shale::core::ssa
