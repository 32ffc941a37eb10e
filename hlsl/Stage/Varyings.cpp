// From semantics to variables. Names and locations follow the dialect's compiler, since applications depend
// on them.
#include "hlsl/Stage/Varyings.h"

#include "glslang/AST/Layout.h"
#include "glslang/Support/Catalogue/Interfaces.h"
#include "glslang/Support/Catalogue/Qualifiers.h"
#include "glslang/Support/Catalogue/Resources.h"
#include "hlsl/Check/Advice.h"
#include "hlsl/Check/Attributes.h"
#include "hlsl/Check/Variables.h"
#include "hlsl/Spelling.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

namespace {

// Far beyond any device, and it bounds the variables that one declaration can make.
constexpr uint64_t MostParts = 4096;

bool isPerVertexBuiltIn(spv::BuiltIn builtIn) {
    return builtIn == spv::BuiltIn::Position || builtIn == spv::BuiltIn::PointSize ||
           builtIn == spv::BuiltIn::ClipDistance || builtIn == spv::BuiltIn::CullDistance;
}

// Bools cannot cross between stages.
const Type* withoutBools(TypeTable& types, const Type* type) {
    const Type* element = type->withoutArrays();
    return element->scalar == Scalar::Bool ? withElement(types, type, types.withScalar(element, Scalar::Uint))
                                           : type;
}

bool suitsBuiltIn(const Type* type, spv::BuiltIn builtIn) {
    using enum spv::BuiltIn;
    const Type* element = type->withoutArrays();
    if (builtIn == Position)
        return isFloat(element->scalar) && element->isVector() && element->size == 4;
    if (builtIn == ClipDistance || builtIn == CullDistance)
        return isFloat(element->scalar) && element->isScalarOrVector();
    return builtIn != FullyCoveredEXT || !isFloat(element->scalar);
}

} // namespace

Split* Varyings::add(const Declaration& declaration, std::string_view name, const Type* type,
                     const Placement& placement) {
    Split* root = checker_.arena.make<Split>(type);
    if (type->isInvalid())
        return root;
    if (type->holds.hasAny({Holds::Opaque, Holds::Reference, Holds::UnsizedArray}) ||
        type->is(TypeKind::String)) {
        checker_.report(declaration.loc, diag::BadVaryingType, type);
    } else if (partsInAll(type) > MostParts || placement.vertices > MostParts) {
        checker_.report(declaration.loc, diag::TooManyVariables, type);
    } else {
        Inherited inherited{placement};
        inherit(inherited, declaration);
        inherited.isOutParameter = declaration.isOutput();
        split(*root, std::string(name), inherited);
    }
    return root;
}

template <class Row>
const Row* Varyings::rowFor(std::span<const Row> rows) {
    Environment& environment = checker_.environment;
    const ScopedValue stage(environment.stage, stage_);
    environment.set(Switch::input, storage_ == Storage::Input);
    environment.set(Switch::output, storage_ == Storage::Output);
    return checker_.available(rows);
}

const SystemValue* Varyings::findSystem(std::string_view name) {
    return rowFor(findSystemValue(name));
}

// Of a semantic that is no system value here. A pixel shader's outputs all have to be one.
bool Varyings::mayBeOrdinary(std::string_view stem) {
    if (stage_ == Stage::Fragment && storage_ == Storage::Output)
        return false;
    return !stem.starts_with("SV_") || findSystemValue(stem).empty() || rowFor(findOrdinaryUse(stem));
}

// For a semantic that looks like a system value and is given a location.
void Varyings::checkSystemSemantic(const Declaration& declaration, std::string_view stem) {
    if (findSystemValue(stem).empty()) {
        checker_.report(declaration.loc, diag::UnknownSystemValue, declaration.semantic);
        return suggestSystemValue(checker_, declaration.loc, stem);
    }
    checker_.environment.set(Switch::dxc, true);
    if (findSystem(stem))
        checker_.report(declaration.loc, diag::SystemValueNeedsProfile, declaration.semantic);
    checker_.environment.set(Switch::dxc, checker_.dialect().usesDxcTables);
}

void Varyings::inherit(Inherited& inherited, const Declaration& declaration) {
    inherited.modifiers.add(declaration.modifiers);
    inherited.isOwnFlat = declaration.has(Modifier::NoInterpolation);
    inherited.precision = declaration.type.precision;
    inherited.loc = declaration.loc;
    if (declaration.semantic && !(inherited.written && checker_.dialect().outerSemanticWins)) {
        inherited.written = declaration.semantic;
        inherited.semanticLoc = declaration.loc;
        const NumberedName semantic(checker_.intern(toUpperCase(declaration.semantic->text()))->text());
        inherited.semantic = semantic.stem;
        inherited.semanticIndex = semantic.number;

        inherited.system = findSystem(semantic.stem);
        if (!inherited.system && semantic.stem.starts_with("SV_"))
            checkSystemSemantic(declaration, semantic.stem);
    }
    if (const Decoration* decorations = qualifiersOf(checker_, declaration).decorations)
        inherited.decorations = decorations;
    const bool checks = checker_.dialect().checksInterface;
    for (const KnownAttribute& attribute : declaration.attributes) {
        if (attribute.row->kind == AttributeKind::Location) {
            inherited.location = attribute.integer(0);
        } else if (attribute.row->kind == AttributeKind::Index) {
            inherited.index = attribute.integer(0);
            if (checks && (stage_ != Stage::Fragment || storage_ != Storage::Output || inherited.index > 1))
                checker_.report(attribute.loc, diag::AttributeDoesNotApply, attribute.name,
                                "anything but a pixel shader's two colours, 0 and 1");
        } else if (attribute.row->kind == AttributeKind::BuiltIn) {
            if (findSystemValue(attribute.string(0)).empty())
                checker_.report(attribute.loc, diag::UnknownAttributeValue, attribute.name,
                                attribute.string(0));
            // A pixel shader may take the struct in which the stage before it gave the point size.
            inherited.system = findSystem(attribute.string(0)->text());
            inherited.isDropped = !inherited.system && stage_ == Stage::Fragment;
            inherited.isNamedBuiltIn = true;
            const bool isPointSize = inherited.isDropped && attribute.string(0)->text() == "PointSize";
            if (checks && !inherited.system && !isPointSize && !findSystemValue(attribute.string(0)).empty())
                checker_.report(attribute.loc, diag::NoSuchVarying, stageName(stage_),
                                storage_ == Storage::Input ? "input" : "output");
        }
    }
}

void Varyings::split(Split& node, const std::string& name, Inherited& inherited) {
    const Type* type = node.type;
    if (type->isInvalid() || inherited.isDropped)
        return;
    if (type->isStruct())
        return splitStruct(node, name, inherited);
    const Dialect& dialect = checker_.dialect();
    const bool holdsStruct = type->holds.has(Holds::Struct);
    if (dialect.checksInterface && !holdsStruct && !inherited.isInArray)
        checkLeaf(type, name, inherited);
    if (inherited.isBuiltIn() && !holdsStruct)
        return addBuiltIn(node, checker_.intern(name), inherited);
    // Only vectors and arrays of them can start at a component.
    const Type* element = type->withoutArrays();
    const bool splitsRows = !liesAsVector(element, {}) && packsLocations(checker_, stage_, storage_);
    if (!holdsStruct && !splitsRows && (!type->isArray() || dialect.keepsVaryingArrays))
        return addLocated(node, checker_.intern(name), inherited);
    const ScopedValue inArray(inherited.isInArray, true);
    const size_t first = located_.size();
    node.parts = checker_.arena.makeArray<Split>(type->partCount());
    std::string elementName = name;
    for (uint32_t i = 0; i < type->partCount(); ++i) {
        node.parts[i].type = type->element;
        elementName.resize(name.size());
        split(node.parts[i], elementName.append(1, '[').append(std::to_string(i)).append(1, ']'), inherited);
    }
    for (size_t i = first; splitsRows && !holdsStruct && i < located_.size(); ++i) {
        located_[i].rows = static_cast<uint32_t>(located_.size() - i);
        located_[i].variable->name = located_[first].variable->name;
        located_[i].variable->qualifiers.semantic = located_[first].variable->qualifiers.semantic;
    }
}

// Members without a semantic or location of their own continue their struct's.
void Varyings::splitStruct(Split& node, const std::string& name, Inherited& outer) {
    node.parts = checker_.arena.makeArray<Split>(node.type->partCount());
    for (const Field& field : infoOf(node.type).fields) {
        Split& member = node.parts[field.member];
        if (std::exchange(member.type, node.type->part(field.member)))
            continue;
        Declaration declaration = field.declaration;
        Inherited inner = outer;
        inherit(inner, declaration);
        inner.isOutParameter = false;
        // A struct's own render target overrides the semantics of its members, except for built-ins.
        if (outer.written && checker_.dialect().outerSemanticWins) {
            declaration.semantic = nullptr;
        } else if (outer.system && !outer.isBuiltIn() && !inner.isBuiltIn()) {
            declaration.semantic = nullptr;
            inherit(inner = outer, declaration);
        }
        split(member,
              field.kind == Field::Kind::Base ? name : name + '.' + std::string(textOf(declaration.name)),
              inner);
        if (!declaration.semantic)
            outer.semanticIndex = inner.semanticIndex;
        if (outer.location != Unset)
            outer.location = inner.location;
    }
}

// Null if there is none.
Name* Varyings::semanticOf(const Inherited& inherited) const {
    if (!inherited.written)
        return nullptr;
    const NumberedName written(inherited.written->text());
    if (checker_.dialect().usesDxcNames && written.number == inherited.semanticIndex)
        return checker_.intern(inherited.written->text());
    const bool showsIndex = written.hasNumber || inherited.semanticIndex != 0;
    return checker_.join(checker_.dialect().usesDxcNames ? written.stem : inherited.semantic,
                         showsIndex ? std::to_string(inherited.semanticIndex) : "");
}

void Varyings::checkLeaf(const Type* type, const std::string& name, const Inherited& inherited) {
    if (inherited.isNamedBuiltIn)
        return;
    const Name* semantic = semanticOf(inherited);
    const Placement& placement = inherited.placement;
    const bool isInterpolated =
        stage_ == Stage::Fragment && storage_ == Storage::Input && !inherited.isBuiltIn() &&
        inherited.modifiers.hasAny({Modifier::Centroid, Modifier::NoPerspective, Modifier::Sample});
    if (!semantic && !inherited.decorations)
        checker_.report(inherited.loc, diag::SemanticMissing,
                        name.starts_with('@') && name.find('.') == name.npos ? "the result"
                                                                             : "'" + name + "'");
    else if (hasWorkgroups(stage_) && storage_ == Storage::Input && !inherited.isBuiltIn())
        checker_.report(inherited.loc, diag::NoSuchVarying, stageName(stage_), "input");
    else if (semantic && !inherited.system && !inherited.decorations && !mayBeOrdinary(inherited.semantic))
        checker_.report(inherited.semanticLoc, diag::SemanticMisplaced, semantic->text(),
                        storage_ == Storage::Input ? "input" : "output", stageName(stage_));
    else if (semantic && !semantics_.emplace(semantic, placement.stream, placement.flags.bits()).second)
        checker_.report(inherited.loc, diag::SemanticRepeated, semantic->text());
    else if (inherited.isBuiltIn() && !suitsBuiltIn(type, inherited.system->builtIn))
        checker_.report(inherited.semanticLoc, diag::BadSystemValueType, inherited.semantic, type);
    else if (isInterpolated && !isFloat(type->withoutArrays()->scalar))
        checker_.report(inherited.loc, diag::NotInterpolated, type);
}

Qualifiers Varyings::qualifiersFor(const Inherited& inherited, const Type* type) const {
    Qualifiers qualifiers{
        .storage = storage_, .precision = inherited.precision, .flags = inherited.placement.flags};
    qualifiers.stream = inherited.placement.stream;
    qualifiers.decorations = inherited.decorations;
    qualifiers.semantic = semanticOf(inherited);
    if (qualifiers.semantic && checker_.options.hlsl.emitsReflectionDecorations) {
        const auto text =
            checker_.arena.copy(std::array{checker_.sema.makeString(inherited.loc, qualifiers.semantic)});
        qualifiers.decorations = checker_.arena.make<Decoration>(spv::Decoration::UserSemantic, false, text,
                                                                 qualifiers.decorations);
    }
    const Flags<Modifier> modifiers = inherited.modifiers;
    qualifiers.flags.set(Qualifier::Precise, storage_ == Storage::Output && modifiers.has(Modifier::Precise));
    if ((storage_ == Storage::Input) != (stage_ == Stage::Fragment))
        return qualifiers;
    const Scalar scalar = type->withoutArrays()->scalar;
    const bool isMarked = stage_ == Stage::Vertex && checker_.dialect().marksVertexOutputsFlat &&
                          !inherited.isOutParameter && !isFloat(scalar) && !type->isArray();
    const bool mustBeFlat =
        isMarked || (stage_ == Stage::Fragment && scalar != Scalar::Float && scalar != Scalar::Half);
    qualifiers.flags.set(Qualifier::Flat, mustBeFlat || modifiers.has(Modifier::NoInterpolation));
    qualifiers.flags.set(Qualifier::NoPerspective, !mustBeFlat && modifiers.has(Modifier::NoPerspective));
    qualifiers.flags.set(Qualifier::Centroid, modifiers.has(Modifier::Centroid));
    qualifiers.flags.set(Qualifier::Sample, modifiers.has(Modifier::Sample));
    return qualifiers;
}

Qualifiers Varyings::builtInQualifiers(const Inherited& inherited, const Type* type) const {
    const spv::BuiltIn builtIn = inherited.system->builtIn;
    Qualifiers qualifiers = qualifiersFor(inherited, type);
    qualifiers.precision = Precision::None;
    qualifiers.builtIn = builtIn;
    if (builtIn != spv::BuiltIn::BaryCoordKHR)
        qualifiers.flags.remove({Qualifier::Centroid, Qualifier::Sample});
    else if (qualifiers.has(Qualifier::NoPerspective))
        qualifiers.builtIn = spv::BuiltIn::BaryCoordNoPerspKHR;
    qualifiers.flags.remove(Qualifier::NoPerspective);
    if (storage_ == Storage::Output || !isInteger(inherited.system->scalar))
        qualifiers.flags.remove(Qualifier::Flat);
    qualifiers.flags.set(Qualifier::Patch,
                         builtIn == spv::BuiltIn::TessLevelOuter || builtIn == spv::BuiltIn::TessLevelInner);
    return qualifiers;
}

Variable* Varyings::addVariable(Name* name, const Type* type, const Inherited& inherited,
                                const Qualifiers& qualifiers) {
    if (checker_.dialect().usesDxcNames && qualifiers.semantic && !qualifiers.isBuiltIn())
        name =
            checker_.join(storage_ == Storage::Input ? "in.var." : "out.var.", qualifiers.semantic->text());
    else if (checker_.dialect().usesDxcNames && qualifiers.isBuiltIn())
        name = nullptr;
    const uint32_t vertices = inherited.placement.vertices;
    return addGlobal(checker_, name, vertices != 0 ? checker_.types.array(type, vertices) : type,
                     inherited.loc, qualifiers);
}

Variable* Varyings::builtInVariable(Name* name, const Type* type, const Inherited& inherited,
                                    const Qualifiers& qualifiers) {
    const auto known = std::ranges::find(builtIns_, qualifiers.builtIn,
                                         [](const Variable* other) { return other->qualifiers.builtIn; });
    return known != builtIns_.end() ? *known
                                    : builtIns_.emplace_back(addVariable(name, type, inherited, qualifiers));
}

void Varyings::addBuiltIn(Split& leaf, Name* name, Inherited inherited) {
    const SystemValue& system = *inherited.system;
    const spv::BuiltIn builtIn = system.builtIn;
    if (!isPerVertexBuiltIn(builtIn) && stage_ != Stage::Mesh)
        inherited.placement.vertices = 0;
    if (stage_ == Stage::Mesh && storage_ == Storage::Output &&
        isPerVertexBuiltIn(builtIn) == inherited.placement.flags.has(Qualifier::PerPrimitive))
        return checker_.report(inherited.loc, diag::WrongMeshArray, inherited.semantic,
                               isPerVertexBuiltIn(builtIn) ? "vertices" : "primitives");
    leaf.isPerVertex = inherited.placement.vertices != 0;
    if (builtIn == spv::BuiltIn::ClipDistance || builtIn == spv::BuiltIn::CullDistance) {
        (builtIn == spv::BuiltIn::ClipDistance ? clipDistances_ : cullDistances_)
            .push_back({&leaf, name, inherited});
        return;
    }
    if (leaf.type->scalarCount > 4)
        return checker_.report(inherited.loc, diag::BadSystemValueType, inherited.semantic, leaf.type);

    // An integer built-in may have either sign, so it keeps the one it was declared with.
    TypeTable& types = checker_.types;
    const Scalar written = leaf.type->withoutArrays()->scalar;
    const bool keepsSign = isInteger(system.scalar) && (written == Scalar::Int || written == Scalar::Uint);
    const Type* type = types.scalarOrVector(keepsSign ? written : system.scalar, system.components);
    if (system.arrayLength != 0) {
        type = types.array(type, system.arrayLength);
        leaf.firstElement = inherited.semanticIndex;
    }
    const Options& options = checker_.options;
    leaf.flipsY = options.invertsY && builtIn == spv::BuiltIn::Position && storage_ == Storage::Output &&
                  stage_ != Stage::TessControl && leaf.type->isVector() && leaf.type->scalar != Scalar::Bool;
    leaf.invertsW = options.hlsl.usesDxPositionW && builtIn == spv::BuiltIn::FragCoord;
    if (builtIn == spv::BuiltIn::FragDepth)
        modes.push_back(spv::ExecutionMode::DepthReplacing);
    if (system.mode != spv::ExecutionMode::Absent)
        modes.push_back(system.mode);
    leaf.variable = builtInVariable(name, type, inherited, builtInQualifiers(inherited, type));
    leaf.derivesZ = builtIn == spv::BuiltIn::BaryCoordKHR && checker_.dialect().derivesThirdBarycentric;
    const bool isVertex = builtIn == spv::BuiltIn::VertexIndex;
    if (isVertex ? options.hlsl.subtractsBaseVertex
                 : builtIn == spv::BuiltIn::InstanceIndex && options.hlsl.subtractsBaseInstance)
        leaf.origin =
            builtInVariable(nullptr, type, inherited,
                            {.storage = storage_,
                             .builtIn = isVertex ? spv::BuiltIn::BaseVertex : spv::BuiltIn::BaseInstance});
}

void Varyings::addLocated(Split& leaf, Name* name, Inherited& inherited) {
    const Type* type = withoutBools(checker_.types, leaf.type);
    Qualifiers qualifiers = qualifiersFor(inherited, type);
    const uint32_t count = locationCount(type);
    qualifiers.location = inherited.location;
    qualifiers.index = inherited.index;
    if (inherited.location != Unset) {
        inherited.location += static_cast<int32_t>(count);
    } else if (inherited.system) {
        qualifiers.location = inherited.semanticIndex;
        firstFreeLocation_ = std::max(firstFreeLocation_, qualifiers.location + static_cast<int32_t>(count));
    }
    // DXC counts a struct's members, however many locations each takes.
    inherited.semanticIndex +=
        checker_.dialect().usesDxcNames && !inherited.system ? 1 : static_cast<int32_t>(count);
    leaf.isPerVertex = inherited.placement.vertices != 0;
    leaf.isDeclaredFlat = inherited.isOwnFlat;
    leaf.variable = addVariable(name, type, inherited, qualifiers);
    located_.push_back({leaf.variable, type});
}

// All of a stage's distances are one array, in the order of their semantics' indices. For glslang, as in
// Direct3D's registers, a semantic of up to four does not straddle a multiple of four.
void Varyings::packDistances(std::vector<Distance>& distances) {
    if (distances.empty())
        return;
    const Distance first = distances[0];
    std::ranges::stable_sort(distances, {},
                             [](const Distance& distance) { return distance.origin.semanticIndex; });
    int32_t length = 0;
    const Distance* previous = nullptr;
    for (const Distance& distance : distances) {
        // Several streams may each have the same semantic.
        const bool isRepeat = previous && previous->origin.semanticIndex == distance.origin.semanticIndex &&
                              previous->origin.placement.stream != distance.origin.placement.stream;
        const auto count = static_cast<int32_t>(distance.leaf->type->scalarCount);
        if (previous && !isRepeat && !checker_.dialect().packsDistancesTightly && length % 4 != 0 &&
            length % 4 + count > 4) {
            previous->leaf->padding = static_cast<uint8_t>(4 - length % 4);
            length += previous->leaf->padding;
        }
        distance.leaf->firstElement = isRepeat ? previous->leaf->firstElement : length;
        length = std::max(length, distance.leaf->firstElement + count);
        previous = &distance;
    }
    const Type* type =
        checker_.types.array(checker_.types.scalar(Scalar::Float), static_cast<uint32_t>(length));
    Variable* variable = addVariable(first.name, type, first.origin,
                                     {.storage = storage_, .builtIn = first.origin.system->builtIn});
    for (const Distance& distance : distances)
        distance.leaf->variable = variable;
}

void Varyings::finish() {
    packDistances(clipDistances_);
    packDistances(cullDistances_);
    assignLocations(checker_, stage_, storage_, located_, firstFreeLocation_);
}

} // namespace shale::core::hlsl
