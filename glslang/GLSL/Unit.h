// The state of one translation unit while it is parsed, which every check* function takes first.
#pragma once

#include "glslang/Builtins/Overloads.h"
#include "glslang/GLSL/Records.h"
#include "glslang/GLSL/Tables.h"
#include "glslang/Sema/Scopes.h"
#include "glslang/Sema/Sema.h"

#include "glslang/Sema/OverloadIndex.h"
#include <utility>

namespace shale::core::glsl {

// A construct that the parser is inside of.
struct Frame {
    enum class Kind : uint8_t { Function, Block, Branch, Else, Loop, DoLoop, Switch, Members };

    Kind kind;
    bool hasScope = true;
    const Variable* loopIndex = nullptr; // Of an ESSL 1.00 'for' loop.
};

struct DefaultPrecision {
    const Type* type;
    Precision precision;
    uint32_t depth;
};

// What 'layout(...) uniform;' and its like have said so far.
struct DefaultLayouts {
    Qualifiers uniform;
    Qualifiers buffer;
    Qualifiers shared;
    int32_t xfbBuffer = 0;
    int32_t stream = 0;
    std::vector<const LayoutName*> handles; // 'bindless_sampler' and its like.
};

struct ByteRange {
    uint64_t first;
    uint64_t end;
};

// A transform feedback buffer, or the atomic counters of one binding.
struct BufferUse {
    int32_t number = 0;
    int32_t stride = Unset;
    uint64_t nextOffset = 0;
    ArenaVector<ByteRange> ranges; // Sorted and disjoint.
};

struct LocationUse {
    uint8_t components = 0;
    Scalar scalar = Scalar::None;
    QualifierSet interpolation;
    const Name* name = nullptr; // Of the last variable to take part of it.
    SourceLoc loc;
};

// The locations that variables have taken, in each space that has them.
enum class LocationSpace : uint8_t { Input, Output, SecondOutput, TileImage, Uniform, Subroutine };

struct WorkgroupSize {
    std::array<uint32_t, 3> sizes{}; // 0 where none is declared.
    std::array<int32_t, 3> specIds{Unset, Unset, Unset};
    std::array<Variable*, 3> specConstants{};
    SourceLoc loc;
};

struct Unit {
    Unit(Context& context, const Options& options);
    Unit(const Unit&) = delete;
    Unit& operator=(const Unit&) = delete;
    ~Unit();

    template <Category Level, class... Args>
    void report(SourceLoc loc, const DiagnosticKind<Level, Args...>& kind,
                std::type_identity_t<Args>... args) {
        context.diagnostics.report(loc, kind, args...);
    }
    // Reports, and gives the node that stands for the failure.
    template <class... Args>
    Expr* fail(SourceLoc loc, const Error<Args...>& kind, std::type_identity_t<Args>... args) {
        context.diagnostics.report(loc, kind, args...);
        return sema.makeInvalid();
    }

    bool has(ConditionId condition) const { return environment.holds(condition); }
    bool isOn(Switch which) const { return environment.isOn(which); }
    // Reports that `feature` is not available, and what would bring it, unless the condition holds.
    bool require(SourceLoc loc, ConditionId condition, Text feature) {
        return (!checksEveryUse && has(condition)) || diagnoseUse(loc, condition, feature);
    }
    bool require(SourceLoc loc, ConditionId condition, const Name* word);
    // The same for what glslang takes without asking: for SPIR-V it is reported only under -Wpedantic.
    bool tolerate(SourceLoc loc, ConditionId condition, Text feature);
    // The first row whose condition holds, or null.
    template <class Row>
    const Row* firstAvailable(std::span<const Row> rows) const {
        for (const Row& row : rows)
            if (has(row.availability))
                return &row;
        return nullptr;
    }
    // The same, but without an available row it reports, and gives the one that is easiest to get.
    template <class Row>
    const Row* requireRow(SourceLoc loc, std::span<const Row> rows, const Name* word) {
        const Row* row = firstAvailable(rows);
        for (size_t i = 0; !row; ++i)
            if (i + 1 == rows.size() || !environment.remedies(rows[i].availability).empty())
                row = &rows[i];
        require(loc, row->availability, word);
        return row;
    }

    bool isEs() const { return environment.isEs; }
    int version() const { return environment.version; }
    Stage stage() const { return environment.stage; }
    bool isVulkan() const { return options.target.isVulkan(); }
    bool isSpirv() const { return options.target.isSpirv(); }
    Name* intern(Text text) { return context.names.intern(text); }
    EntryPoint& entryPoint() const { return module.entryPoints[0]; }
    void addGlobal(Variable* variable) { module.globals.push(arena, variable); }

    Context& context;
    const Options& options;
    Arena& arena;
    // For the specifiers, declarators, initializers and argument lists of the statement that is being read.
    // Keeping them out of the arena keeps the tree dense.
    Arena scratch;
    TypeTable& types;
    Module& module;
    Sema sema;
    Scopes scopes;
    OverloadIndex<ArenaVector<Function*>, Function*> overloads;

    Environment environment;
    Environment withoutWarned;     // The same, less the extensions whose behaviour is 'warn'.
    bool checksEveryUse = false;   // Even an available feature may be reported, for a warning that is on.
    uint32_t extensionChanges = 0; // What was found to be available holds until this changes.
    bool outputsAreInvariant = false;
    bool promotesIndices = false; // '#pragma promote_uint32_indices'.

    // ---- Where the parser is
    std::vector<Frame> frames;
    uint32_t statementNesting = 0;
    uint32_t loopNesting = 0;
    uint32_t switchNesting = 0;
    Function* function = nullptr;
    bool functionReturnsValue = false;
    bool entryPointHasReturned = false;
    uint32_t interlockCalls = 0;

    // ---- What has been declared
    std::vector<DefaultPrecision> precisions;
    DefaultLayouts defaults;
    WorkgroupSize workgroup;
    WorkgroupSize tileShadingRate;
    int32_t viewCount = Unset;
    std::array<const Type*, static_cast<size_t>(Owner::Footprint3D) + 1> builtInStructs{};
    std::array<Variable*, static_cast<size_t>(Owner::MeshPrimitiveNV) + 1> builtInBlocks{};
    std::vector<const Name*> redeclared; // Built-in variables.
    OverloadIndex<ArenaVector<Function*>, Function*> overloadsByShapes{arena};
    InternTable<const Signature*> matchedBuiltIns; // Since an extension last changed.
    InternTable<const Struct*> blocks;
    InternTable<const Variable*> specConstants;
    std::vector<Variable*> perVertexArrays;
    std::vector<Variable*> unsizedLocals;
    std::vector<Variable*> rayData;
    std::vector<Variable*> gatheredBlocks; // Made by '-R' out of loose uniforms.
    std::array<std::vector<LocationUse>, static_cast<size_t>(LocationSpace::Subroutine) + 1> locations;
    std::vector<BufferUse> xfbBuffers;
    std::vector<BufferUse> counterBuffers;

private:
    void reportTolerated(SourceLoc loc, ConditionId condition, Text feature);
    bool diagnoseUse(SourceLoc loc, ConditionId condition, Text feature);
};

inline std::string quoted(Text text) {
    return std::string("'").append(text).append("'");
}

} // namespace shale::core::glsl
