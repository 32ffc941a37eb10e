// Turns an entry point's attributes, primitive types and streams into execution modes.
#include "hlsl/Stage/ExecutionModes.h"

#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Stages.h"

#include "hlsl/Check/Attributes.h"
#include "hlsl/Check/TypeRules.h"

#include <bit>
#include <unordered_set>

namespace shale::core::hlsl {

namespace {

using Mode = spv::ExecutionMode;

struct InputPrimitive {
    Modifier modifier;
    Mode mode;
    uint32_t vertices;
};
constexpr InputPrimitive InputPrimitives[] = {
    {Modifier::Point, Mode::InputPoints, 1},
    {Modifier::Line, Mode::InputLines, 2},
    {Modifier::Triangle, Mode::Triangles, 3},
    {Modifier::LineAdjacency, Mode::InputLinesAdjacency, 4},
    {Modifier::TriangleAdjacency, Mode::InputTrianglesAdjacency, 6},
};

// An entry point can have one mode of each group.
enum class ModeGroup : uint8_t { None, Spacing, Winding, Depth, Input, Output, StencilFront, StencilBack };

ModeGroup groupOf(Mode mode) {
    using enum spv::ExecutionMode;
    const auto isAmong = [mode](auto... modes) { return ((mode == modes) || ...); };
    if (isAmong(SpacingEqual, SpacingFractionalEven, SpacingFractionalOdd))
        return ModeGroup::Spacing;
    if (isAmong(VertexOrderCw, VertexOrderCcw))
        return ModeGroup::Winding;
    if (isAmong(DepthGreater, DepthLess, DepthUnchanged))
        return ModeGroup::Depth;
    if (isAmong(InputPoints, InputLines, InputLinesAdjacency, Triangles, InputTrianglesAdjacency, Quads,
                Isolines))
        return ModeGroup::Input;
    if (isAmong(OutputPoints, OutputLineStrip, OutputTriangleStrip, OutputLinesEXT, OutputTrianglesEXT))
        return ModeGroup::Output;
    if (isAmong(StencilRefUnchangedFrontAMD, StencilRefGreaterFrontAMD, StencilRefLessFrontAMD))
        return ModeGroup::StencilFront;
    if (isAmong(StencilRefUnchangedBackAMD, StencilRefGreaterBackAMD, StencilRefLessBackAMD))
        return ModeGroup::StencilBack;
    return ModeGroup::None;
}

Mode outputPrimitiveOf(const Type* stream) {
    switch (familyOf(stream)) {
    case Family::PointStream: return Mode::OutputPoints;
    case Family::LineStream: return Mode::OutputLineStrip;
    default: return Mode::OutputTriangleStrip;
    }
}

class ModeReader {
public:
    ModeReader(Checker& checker, EntryPoint& entry, const FunctionInfo& function)
        : checker_(checker), entry_(entry), function_(function), loc_(function.declaration.loc) {}

    void read();

private:
    void add(Mode mode, Arguments operands = {}) { addMode(checker_, entry_, mode, loc_, operands); }
    void addCount(Mode mode, int64_t count) { add(mode, std::array{checker_.sema.makeUint(loc_, count)}); }
    void require(std::initializer_list<Mode> anyOf, std::string_view what);
    void readAttribute(const KnownAttribute& attribute);
    void readThreadCounts(const KnownAttribute& attribute);
    void readOptions();
    void readGeometryParameters();
    void checkMeshParameters();
    void readMeshParameters();

    Checker& checker_;
    EntryPoint& entry_;
    const FunctionInfo& function_;
    SourceLoc loc_;
};

void ModeReader::read() {
    const uint32_t errors = checker_.context.diagnostics.errorCount();
    for (const KnownAttribute& attribute : function_.declaration.attributes)
        if (checker_.environment.holds(attribute.row->availability))
            readAttribute(attribute);
    readOptions();
    checkMeshParameters();
    if (entry_.stage == Stage::Geometry)
        readGeometryParameters();
    else if (entry_.stage == Stage::Mesh)
        readMeshParameters();
    if (checker_.context.diagnostics.errorCount() != errors)
        return;

    if (hasWorkgroups(entry_.stage) && checker_.dialect().checksInterface)
        require({Mode::LocalSize, Mode::LocalSizeId}, "[numthreads]");
    switch (entry_.stage) {
    case Stage::TessControl: return require({Mode::OutputVertices}, "[outputcontrolpoints]");
    case Stage::TessEvaluation: return require({Mode::Triangles, Mode::Quads, Mode::Isolines}, "[domain]");
    case Stage::Mesh:
        return require({Mode::OutputPoints, Mode::OutputLinesEXT, Mode::OutputTrianglesEXT},
                       "[outputtopology]");
    case Stage::Geometry:
        require({Mode::OutputVertices}, "[maxvertexcount]");
        require({Mode::InputPoints, Mode::InputLines, Mode::Triangles, Mode::InputLinesAdjacency,
                 Mode::InputTrianglesAdjacency},
                "a parameter with a primitive type");
        return require({Mode::OutputPoints, Mode::OutputLineStrip, Mode::OutputTriangleStrip},
                       "an output stream");
    default: return;
    }
}

void ModeReader::require(std::initializer_list<Mode> anyOf, std::string_view what) {
    if (std::ranges::none_of(anyOf, [this](Mode mode) { return entry_.findMode(mode) != nullptr; }))
        checker_.report(loc_, diag::EntryPointNeeds, stageName(entry_.stage), what);
}

void ModeReader::readAttribute(const KnownAttribute& attribute) {
    const bool tessellates = entry_.stage == Stage::TessControl || entry_.stage == Stage::TessEvaluation;
    switch (attribute.row->kind) {
    case AttributeKind::NumThreads:
        if (hasWorkgroups(entry_.stage))
            readThreadCounts(attribute);
        break;
    case AttributeKind::ExecutionMode:
        if (attribute.arguments.empty())
            add(static_cast<Mode>(attribute.row->value));
        else if (attribute.integer(0) == 0 && entry_.stage == Stage::Geometry)
            checker_.report(attribute.loc, diag::OutOfRange, "this attribute's argument", 1, INT32_MAX / 2);
        else
            addCount(static_cast<Mode>(attribute.row->value), attribute.integer(0));
        break;
    case AttributeKind::Domain:
    case AttributeKind::Partitioning:
    case AttributeKind::OutputTopology:
        if (tessellates ||
            (entry_.stage == Stage::Mesh && attribute.row->kind == AttributeKind::OutputTopology))
            if (const std::optional<uint16_t> mode = checkAttributeValue(checker_, attribute))
                add(static_cast<Mode>(*mode));
        break;
    default: break;
    }
}

void ModeReader::readThreadCounts(const KnownAttribute& attribute) {
    std::array<Expr*, 3> counts{};
    for (size_t i = 0; i < counts.size(); ++i) {
        Expr* count =
            i < attribute.arguments.size() ? attribute.arguments[i] : checker_.sema.makeUint(loc_, 1);
        counts[i] = checker_.sema.makeConvert(count->loc, count, Scalar::Uint);
    }
    if (std::ranges::any_of(counts,
                            [](const Expr* count) { return count->isConstant() && count->constant->isZero; }))
        checker_.report(loc_, diag::EntryPointNeeds, stageName(entry_.stage),
                        "at least one thread in each dimension of [numthreads]");
    add(Mode::LocalSize, counts);
}

void ModeReader::readOptions() {
    const HlslOptions& options = checker_.options.hlsl;
    constexpr int64_t FloatWidth = 32;
    if (options.isIeeeStrict)
        addCount(Mode::SignedZeroInfNanPreserve, FloatWidth);
    if (options.denormals != HlslOptions::Denormals::Any)
        addCount(options.denormals == HlslOptions::Denormals::Preserve ? Mode::DenormPreserve
                                                                       : Mode::DenormFlushToZero,
                 FloatWidth);
    if (options.reconvergesMaximally)
        add(Mode::MaximallyReconvergesKHR);
}

void ModeReader::readGeometryParameters() {
    for (const Parameter& parameter : function_.parameters) {
        const Declaration& declaration = parameter.declaration;
        const Type* type = declaration.type.type;
        for (const InputPrimitive& primitive : InputPrimitives) {
            const bool isPatchOfSize =
                declaration.type.wrapper == Family::InputPatch && type->size == primitive.vertices;
            if (!declaration.has(primitive.modifier) && !isPatchOfSize)
                continue;
            add(primitive.mode);
            if (!type->isInvalid() && leafCount(type) != 0 &&
                (type->isArray() ? type->size : 1) != primitive.vertices)
                checker_.report(declaration.loc, diag::WrongVertexCount, primitive.vertices);
        }
        if (isStream(type))
            add(outputPrimitiveOf(type));
    }
    addCount(Mode::Invocations, 1);
}

// Each kind of parameter can stand once, and only in a mesh shader.
void ModeReader::checkMeshParameters() {
    using enum Modifier;
    Flags<Modifier> seen;
    for (const Parameter& parameter : function_.parameters) {
        const Flags<Modifier> kinds =
            parameter.declaration.modifiers & Flags<Modifier>{Vertices, Primitives, Indices, Payload};
        if (!kinds.empty() &&
            (entry_.stage != Stage::Mesh || seen.hasAny(kinds) || !std::has_single_bit(kinds.bits())))
            checker_.report(parameter.declaration.loc, diag::MisplacedMeshParameter);
        seen.add(kinds);
    }
}

void ModeReader::readMeshParameters() {
    constexpr Mode Topologies[] = {Mode::OutputPoints, Mode::OutputLinesEXT, Mode::OutputTrianglesEXT};
    for (const Parameter& parameter : function_.parameters) {
        if (!parameter.outputs)
            continue;
        const Declaration& declaration = parameter.declaration;
        const Type* type = declaration.type.type;
        const Mode mode =
            declaration.has(Modifier::Vertices) ? Mode::OutputVertices : Mode::OutputPrimitivesEXT;
        addCount(mode, type->size);
        if (entry_.findMode(mode)->operands[0]->constant->asInteger() != type->size)
            checker_.report(declaration.loc, diag::PrimitiveCountsDiffer);
        for (uint32_t corners = 1; corners <= std::size(Topologies); ++corners)
            if (declaration.has(Modifier::Indices) && entry_.findMode(Topologies[corners - 1]) &&
                type->element->size != corners)
                checker_.report(declaration.loc, diag::WrongIndexCount, corners);
    }
    addCount(Mode::OutputVertices, 1);
    addCount(Mode::OutputPrimitivesEXT, 1);
}

} // namespace

void addMode(Checker& checker, EntryPoint& entry, spv::ExecutionMode mode, SourceLoc loc,
             Arguments operands) {
    if (mode == Mode::Absent || entry.findMode(mode))
        return;
    const ModeGroup group = groupOf(mode);
    if (group != ModeGroup::None && std::ranges::any_of(entry.modes, [group](const ExecutionMode& other) {
            return groupOf(other.mode) == group;
        }))
        checker.report(loc, diag::ConflictingModes);
    entry.modes.push(checker.arena, {mode, loc, checker.arena.copy(operands)});
}

void addDeclaredModes(Checker& checker, EntryPoint& entry, FunctionInfo& function) {
    if (!checker.stageUses.inlineModes.empty()) {
        const std::vector<const FunctionInfo*> reached = reachedFrom(checker, std::array{&function});
        const std::unordered_set<const FunctionInfo*> isReached(reached.begin(), reached.end());
        for (const auto& [caller, mode] : checker.stageUses.inlineModes)
            if (!caller || isReached.contains(caller))
                entry.modes.push(checker.arena, mode);
    }
    ModeReader(checker, entry, function).read();
}

} // namespace shale::core::hlsl
