// Redeclarations of built-in variables and blocks (GLSL 4.60, sections 4.4.1, 4.4.2 and 7.1).
#include "glslang/GLSL/BuiltIns/BuiltIns.h"
#include "glslang/GLSL/Stage/Stage.h"
#include "glslang/Support/Catalogue/Variables.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

// Records the redeclaration, and says if there was one before.
bool wasRedeclared(Unit& unit, const Name* name) {
    const bool isKnown = std::ranges::find(unit.redeclared, name) != unit.redeclared.end();
    if (!isKnown)
        unit.redeclared.push_back(name);
    return isKnown;
}

bool isRedeclarable(Unit& unit, Name* name) {
    if (const BuiltInVariable* row = unit.firstAvailable(findBuiltInVariable(name)))
        return (row->traits & IsRedeclarable) != 0 && (!unit.isEs() || unit.version() >= 300);
    const BuiltInMember* member = findLooseMemberRow(unit, name);
    // Before there were blocks, GL_ARB_separate_shader_objects had the outputs redeclared one by one.
    const bool isSeparable = unit.isOn(Switch::ARB_separate_shader_objects) && unit.version() <= 140;
    return member && unit.has(member->availability) &&
           ((member->traits & IsRedeclarable) != 0 || isSeparable);
}

// What is wrong with `written` as the type of a built-in that has the type `known`; empty if nothing.
Text whyNotType(const Type* known, uint32_t usedLength, const Type* written) {
    if (written == known || written->isInvalid())
        return "";
    if (!known->isArray() || !written->isArray() || known->element != written->element)
        return "with another type";
    if (written->isUnsizedArray())
        return "";
    if (!known->isUnsizedArray())
        return "with another size";
    return usedLength > written->size ? "with a size that an earlier index exceeds" : "";
}

std::pair<bool, bool> coordinateConventions(const EntryPoint& entry) {
    return {entry.findMode(spv::ExecutionMode::OriginUpperLeft),
            entry.findMode(spv::ExecutionMode::PixelCenterInteger)};
}

// 'gl_FragCoord', 'gl_FragDepth' and 'gl_FragStencilRefARB' carry layouts of the whole stage.
Text applyFragmentLayouts(Unit& unit, const Specifiers& specifiers, const Declared& declared,
                          const NamedMemory& place) {
    const spv::BuiltIn builtIn = place.qualifiers().builtIn;
    const bool isRepeated = wasRedeclared(unit, declared.name);
    if (builtIn == spv::BuiltIn::FragCoord && !unit.isEs())
        unit.require(declared.loc, When::FragCoordConventions, "redeclaring 'gl_FragCoord'");
    if (builtIn == spv::BuiltIn::FragDepth)
        unit.tolerate(declared.loc, When::ConservativeDepth, "redeclaring 'gl_FragDepth'");
    if (!isRepeated && place.isUsed())
        return "after it has been used";
    const auto names = [&](Text text) {
        return std::ranges::any_of(
            specifiers.layouts, [text](const WrittenLayout& layout) { return layout.name->text() == text; });
    };
    if (isRepeated && builtIn == spv::BuiltIn::FragCoord &&
        coordinateConventions(unit.entryPoint()) !=
            std::pair(names("origin_upper_left"), names("pixel_center_integer")))
        return "with other layout qualifiers than before";
    applyStageLayouts(unit, specifiers);
    return "";
}

bool suits(const WrittenLayout& layout, spv::BuiltIn builtIn) {
    switch (layout.row->kind) {
    case LayoutKind::FragCoordMode: return builtIn == spv::BuiltIn::FragCoord;
    case LayoutKind::FragDepthMode: return builtIn == spv::BuiltIn::FragDepth;
    case LayoutKind::StencilMode: return builtIn == spv::BuiltIn::FragStencilRefEXT;
    case LayoutKind::Decoration:
    case LayoutKind::DecorationWithValue:
    case LayoutKind::XfbBuffer:
    case LayoutKind::XfbOffset:
    case LayoutKind::XfbStride:
    case LayoutKind::Stream: return true;
    default: return false;
    }
}

Text redeclare(Unit& unit, const Specifiers& specifiers, const Declared& declared, const NamedMemory& place) {
    const Qualifiers& written = declared.qualifiers;
    Qualifiers& known = place.qualifiers();
    const Type* type = declared.type;
    if (place.member != Unset && place.variable->type->record->loc)
        return "outside its block, which has been redeclared";
    if (place.member != Unset)
        unit.redeclared.push_back(place.variable->type->record->name);
    if (written.storage != place.variable->storage())
        return "with another storage qualifier";
    if (const Text fault = whyNotType(place.type(), place.usedLength(), type); !fault.empty())
        return fault;
    if (!std::ranges::all_of(specifiers.layouts,
                             [&](const WrittenLayout& layout) { return suits(layout, known.builtIn); }))
        return "with this layout qualifier";
    const bool takesInterpolation =
        known.builtIn == NoBuiltIn || known.builtIn == spv::BuiltIn::BaryCoordKHR ||
        known.builtIn == spv::BuiltIn::BaryCoordNoPerspKHR || known.has(Qualifier::Flat);
    if (written.flags.hasAny(takesInterpolation
                                 ? MemoryQualifiers
                                 : MemoryQualifiers | InterpolationQualifiers | AuxiliaryQualifiers))
        return "with this qualifier";
    if (known.builtIn == spv::BuiltIn::FragCoord || known.builtIn == spv::BuiltIn::FragDepth ||
        known.builtIn == spv::BuiltIn::FragStencilRefEXT)
        return applyFragmentLayouts(unit, specifiers, declared, place);
    if (!type->isArray() && place.isUsed())
        return "after it has been used";

    if (type->isArray() && !type->isUnsizedArray() &&
        checkBuiltInArrayLimit(unit, declared.loc, declared.name->text(), type->size)) {
        place.type() = type;
        if (place.member != Unset)
            unit.types.finishStruct(place.variable->type->record);
    }
    known.flags.add(written.flags);
    known.decorations = written.decorations;
    if (written.xfbOffset != Unset && place.member == Unset) {
        known.xfbOffset = written.xfbOffset;
        known.xfbBuffer = written.xfbBuffer;
        known.xfbStride = written.xfbStride;
        resolveCapture(unit, {declared.loc, declared.name, place.type(), known});
    }
    return "";
}

Text instanceNameOf(const Unit& unit, Owner owner) {
    const auto row = std::ranges::find(allBuiltInVariable(), owner, &BuiltInVariable::members);
    return row != allBuiltInVariable().end() && unit.has(row->availability) ? nameOf(*row) : "";
}

bool stageHas(const Unit& unit, Owner owner, Storage storage) {
    const bool isInput = owner == Owner::VertexInput || owner == Owner::FragmentInput;
    return storage == (isInput ? Storage::Input : Storage::Output) &&
           std::ranges::any_of(allBuiltInMember(), [&](const BuiltInMember& row) {
               return row.owner == owner && unit.has(row.availability);
           });
}

} // namespace

bool tryRedeclareBuiltIn(Unit& unit, Specifiers& specifiers, const Declared& declared) {
    if (!declared.name->text().starts_with("gl_") || unit.function ||
        declared.qualifiers.builtIn != NoBuiltIn)
        return false;
    Name* name = unit.intern(declared.name->text());
    if (!isRedeclarable(unit, name))
        return false;
    const std::optional<NamedMemory> place = findNamedMemory(unit, declared.loc, name);
    if (place && checkLayoutPlaces(unit, specifiers, OnVariable, declared.qualifiers))
        if (const Text fault = redeclare(unit, specifiers, declared, *place); !fault.empty())
            unit.report(declared.loc, diag::BadRedeclaration, name, fault);
    return true;
}

bool tryRedeclareMicromapSwitch(Unit& unit, const Declared& declared, const Initializer& initializer) {
    if (!unit.isOn(Switch::EXT_opacity_micromap_ray_query_mode) ||
        declared.name->text() != "gl_EnableOpacityMicromapEXT")
        return false;
    const NamedMemory place = *findNamedMemory(unit, declared.loc, unit.intern(declared.name->text()));
    Expr* value = initializer.value;
    if (unit.function || declared.qualifiers.storage != Storage::Const ||
        declared.qualifiers.specId != Unset || !value || !value->isConstant() ||
        value->type != place.type() || declared.type != place.type() || place.isUsed())
        unit.report(declared.loc, diag::BadRedeclaration, declared.name,
                    "except as a global 'const bool', before it is used");
    else
        place.variable->initializer = value;
    return true;
}

Owner findRedeclaredBlock(Unit& unit, const MemberList& head, Qualifiers& qualifiers,
                          const Declarator& instance) {
    if (!head.name->text().starts_with("gl_"))
        return Owner::None;
    for (auto index = static_cast<size_t>(Owner::VertexOutput); index < unit.builtInBlocks.size(); ++index) {
        const auto owner = static_cast<Owner>(index);
        if (blockNameOf(owner) != head.name->text() || !stageHas(unit, owner, qualifiers.storage))
            continue;
        const Text wanted = instanceNameOf(unit, owner);
        const bool isPassedThrough =
            !instance.name && hasDecoration(qualifiers, spv::Decoration::PassthroughNV);
        const Variable* earlier = unit.builtInBlocks[index];
        if (earlier && (earlier->is(VariableFlag::Used) ||
                        (!instance.name && std::ranges::count(unit.redeclared, head.name) != 0) ||
                        (earlier->name == instance.name && earlier->type->withoutArrays()->record->loc)))
            unit.report(head.loc, diag::BadRedeclaration, head.name, "twice, or after it has been used");
        else if (!isPassedThrough &&
                 (textOf(instance.name) != wanted || instance.sizes.size() != (wanted.empty() ? 0 : 1)))
            unit.report(head.loc, diag::BadRedeclaration, head.name,
                        wanted.empty() ? "with an instance name" : "except as the array " + quoted(wanted));
        qualifiers.flags.add(Qualifier::Predeclared);
        qualifiers.flags.set(Qualifier::PerPrimitive,
                             owner == Owner::MeshPrimitiveEXT || owner == Owner::MeshPrimitiveNV);
        return owner;
    }
    return Owner::None;
}

bool isMemberAvailable(Unit& unit, Owner owner, const Declarator& member) {
    const BuiltInMember* row = findMemberRow(owner, member.name);
    if (row)
        unit.tolerate(member.loc, row->availability, quoted(member.name->text()));
    return !row || unit.has(row->availability);
}

void adoptBuiltInMember(Unit& unit, Owner owner, Member& member) {
    const BuiltInMember* row = findMemberRow(owner, member.name);
    member.qualifiers.flags.add(Qualifier::Predeclared);
    if (!row)
        return unit.report(member.loc, diag::BadRedeclaration, member.name,
                           "in a block that has no such member");
    const Member known = makeBuiltInMember(unit, *row);
    Qualifiers& qualifiers = member.qualifiers;
    forbidQualifiers(unit, member.loc, qualifiers, Qualifier::Patch, "a per-vertex built-in");
    const bool isPerView = known.qualifiers.has(Qualifier::PerView);
    const Text fault = isPerView && member.type->isArray()
                           ? whyNotType(known.type->element, 0, member.type->element)
                           : whyNotType(known.type, 0, member.type);
    if (!fault.empty() || qualifiers.location != Unset || qualifiers.component != Unset)
        unit.report(member.loc, diag::BadRedeclaration, member.name,
                    fault.empty() ? "with a location" : fault);
    else if (member.type->isArray())
        checkBuiltInArrayLimit(unit, member.loc, member.name->text(),
                               (isPerView ? member.type->element : member.type)->size);

    qualifiers.builtIn = known.qualifiers.builtIn;
    qualifiers.flags.add(known.qualifiers.flags);
    if (obeysPrecision(unit) && !unit.isEs())
        qualifiers.precision = Precision::None;
}

void replaceBuiltInBlock(Unit& unit, Owner owner, Variable& variable) {
    const Type* element = variable.type->withoutArrays();
    if (!element->isStruct())
        return;
    Variable* earlier = std::exchange(unit.builtInBlocks[static_cast<size_t>(owner)], &variable);
    if (variable.name)
        unit.scopes.declareOuter(Scopes::BuiltInDepth, variable.name, Symbol::Kind::Variable, {})->variable =
            &variable;
    if (!earlier)
        return unit.addGlobal(&variable);
    // 'invariant gl_Position;' may have come first.
    for (const Member& member : earlier->type->withoutArrays()->record->members)
        if (const int32_t index = unit.types.findMember(element->record, member.name); index != Unset)
            element->record->members[static_cast<size_t>(index)].qualifiers.flags.add(
                member.qualifiers.flags);
    std::ranges::replace(unit.module.globals, earlier, &variable);
}

} // namespace shale::core::glsl
