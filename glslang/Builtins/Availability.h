// Decides whether a row of a table exists for the version, stage and extensions at hand, and says why not.
#pragma once

#include "glslang/AST/Options.h"
#include "glslang/Support/Name.h"

#include <array>
#include <string>
#include <vector>

namespace shale::core {

// An index into a table's conditions.
enum class ConditionId : uint16_t { Always, Never };

struct Condition {
    enum class Kind : uint8_t { Always, Never, And, Or, Not, Desktop, Es, Stage, Switch };
    Kind kind;
    uint16_t first; // A condition, version, stage or switch.
    uint16_t second;
};

// A string in a table's one block of text.
struct TableText {
    uint32_t offset;
    uint16_t length;
};

// An extension or a flag.
struct SwitchRow {
    TableText name;
    bool isExtension;
    ConditionId availability;
    uint16_t firstImplied; // In AvailabilityTables::implied.
    uint16_t impliedCount;
};

struct AvailabilityTables {
    const char* text;
    std::span<const Condition> conditions;
    std::span<const SwitchRow> switches;
    std::span<const uint16_t> implied;

    std::string_view textOf(TableText entry) const { return {text + entry.offset, entry.length}; }
};

// A directive that the author can write: '#extension' if it names one, and otherwise '#version'.
struct Directive {
    std::string_view extension;
    int version = 0;
    bool isEs = false;

    bool operator==(const Directive&) const = default;
};
// Directives that together make a false condition hold.
using Remedy = std::vector<Directive>;

// As "#version 310 es" or "extension GL_EXT_gpu_shader5".
std::string describe(const Directive& directive);
// The first few, as "#version 400 or #version 150 with extension GL_ARB_gpu_shader_fp64".
std::string describe(std::span<const Remedy> choices);

class Environment {
public:
    static constexpr size_t MaxSwitches = 384;

    explicit Environment(const AvailabilityTables& tables) : tables_(tables) {}

    bool isEs = false;
    int version = 0;
    Stage stage = Stage::Vertex;
    bool hasLongVectors = false;

    // `which` is the generated Switch, or an index into the switches.
    template <class Switch>
    bool isOn(Switch which) const {
        return switches_[static_cast<size_t>(which)];
    }
    template <class Switch>
    void set(Switch which, bool on) {
        switches_[static_cast<size_t>(which)] = on;
    }

    bool holds(ConditionId condition) const {
        return condition == ConditionId::Always || evaluate(condition);
    }

    // The ways to make a false condition hold within this profile and stage; there may be none.
    std::vector<Remedy> remedies(ConditionId condition) const;

    const AvailabilityTables& tables() const { return tables_; }

private:
    bool evaluate(ConditionId condition) const;
    bool collectRemedies(ConditionId condition, std::vector<Remedy>& choices) const;

    AvailabilityTables tables_;
    std::array<bool, MaxSwitches> switches_{};
};

} // namespace shale::core
