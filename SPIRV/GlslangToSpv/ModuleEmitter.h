// What lasts while one module is written. FunctionEmitter has what lasts for one function, and Operations
// what holds for one operation.
#pragma once

#include "SPIRV/GlslangToSpv/Globals.h"
#include "SPIRV/GlslangToSpv/HeapLayout.h"
#include "SPIRV/GlslangToSpv/Instances.h"
#include "SPIRV/GlslangToSpv/SpecConstants.h"
#include "glslang/AST/Context.h"
#include "glslang/AST/Instruction.h"
#include "glslang/Support/Catalogue/Target.h"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <tuple>

namespace shale::core::spirv {

class DebugInfoWriter;

template <class Enum>
constexpr bool isOneOf(Enum value, std::initializer_list<Enum> choices) {
    return std::ranges::find(choices, value) != choices.end();
}

// Where a local or parameter is, as long as `owner` is the function that is being emitted.
struct LocalBinding {
    const FunctionInstance* owner = nullptr;
    const Place* place = nullptr;
};

struct ModuleEmitter {
    ModuleEmitter(Context& context, const Module& module, const Options& options);
    ModuleEmitter(const ModuleEmitter&) = delete;
    ModuleEmitter& operator=(const ModuleEmitter&) = delete;
    ~ModuleEmitter();

    unsigned spirvMinor() const { return options.target.spirvMinor; }
    // The source that the next instructions come from, for errors and debug information.
    void locate(SourceLoc loc);
    template <class... Args>
    void report(const Error<Args...>& error, std::type_identity_t<Args>... args) {
        context.diagnostics.report(requirements.here, error, args...);
    }
    // Says that the next instructions keep a resource in a variable, struct or result.
    void holdResource();
    // The number of the ForeignUse of a node or variable that is flagged as foreign, if this stage lacks it.
    std::optional<uint32_t> findForeignUse(const void* flagged);
    // Stands in for the node or variable of a ForeignUse: with a value of a type, or with an effect if that
    // is 0.
    Id refuse(const void* foreign, Id type = 0);

    Context& context;
    const Module& module;
    const Options& options;
    // Of the entry point that is being emitted.
    Stage stage;
    bool formsQuads = false;
    Arena arena;
    Requirements requirements;
    Builder builder;
    TypeEmitter types{*this};
    HeapLayout heapLayout{builder, types};
    SpecConstants specConstants{*this};
    Globals globals{*this};
    Instances instances{*this};
    std::unique_ptr<DebugInfoWriter> debug;
    std::array<Id, word(InstructionSet::AmdGcnShader) + 1> instructionSets{};
    // By variable id. It is here because a table for each function would take quadratic time.
    std::vector<LocalBinding> locals;
    SourceLoc holdsResourceAt;
    std::map<std::tuple<Stage, bool, const void*>, uint32_t> foreignNumbers;
};

} // namespace shale::core::spirv
