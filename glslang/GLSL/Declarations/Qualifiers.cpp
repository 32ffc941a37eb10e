// Gathers a declaration's qualifiers, and decides its storage (GLSL 4.60, sections 4.3 and 4.12).
#include "glslang/Support/Catalogue/Qualifiers.h"
#include "glslang/GLSL/Declarations/Declarations.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

// Before GLSL 4.20 and ESSL 3.10, qualifiers come in this order.
enum Order : uint8_t {
    Anywhere,
    Precise,
    Invariant,
    Interpolation,
    Auxiliary,
    Const,
    StorageClass,
    PrecisionWord
};

Order orderOf(const Meaning& meaning) {
    if (meaning.word == Word::Storage)
        return meaning.storage == StorageWord::Const ? Const : StorageClass;
    if (meaning.word != Word::Flag)
        return meaning.word == Word::Precision ? PrecisionWord : Anywhere;
    if (meaning.flag == Qualifier::Precise)
        return Precise;
    if (meaning.flag == Qualifier::Invariant)
        return Invariant;
    if (InterpolationQualifiers.has(meaning.flag))
        return Interpolation;
    return AuxiliaryQualifiers.has(meaning.flag) ? Auxiliary : Anywhere;
}

void addStorage(Unit& unit, Specifiers& specifiers, const WrittenQualifier& qualifier) {
    const StorageWord word = qualifier.keyword.meaning.keyword->storage;
    const StorageWord earlier = specifiers.storage;
    const auto pairs = [=](StorageWord one, StorageWord other) {
        return (earlier == one && word == other) || (earlier == other && word == one);
    };
    if (pairs(StorageWord::In, StorageWord::Out))
        specifiers.storage = StorageWord::InOut;
    else if (pairs(StorageWord::In, StorageWord::Const) &&
             !(specifiers.isConst && word == StorageWord::Const))
        specifiers.storage = StorageWord::In;
    else if (earlier == StorageWord::None)
        specifiers.storage = word;
    else
        return unit.report(qualifier.loc, diag::QualifierRepeated, qualifier.keyword.name,
                           "storage qualifier");
    specifiers.isConst |= word == StorageWord::Const;
    specifiers.storageName = qualifier.keyword.name;
    specifiers.storageLoc = qualifier.loc;
}

void addFlag(Unit& unit, Qualifiers& qualifiers, const WrittenQualifier& qualifier, Qualifier flag) {
    const auto refuse = [&](Text what) {
        unit.report(qualifier.loc, diag::QualifierRepeated, qualifier.keyword.name, what);
    };
    if (InterpolationQualifiers.has(flag) && qualifiers.flags.hasAny(InterpolationQualifiers))
        refuse("interpolation qualifier");
    else if (AuxiliaryQualifiers.has(flag) && qualifiers.flags.hasAny(AuxiliaryQualifiers))
        refuse("of 'centroid', 'sample' and 'patch'");
    else if (CoherenceQualifiers.has(flag) && qualifiers.flags.hasAny(CoherenceQualifiers) &&
             !qualifiers.has(flag))
        refuse("coherence qualifier");
    else if (qualifiers.has(flag))
        refuse("of each qualifier");
    qualifiers.flags.add(flag);
}

bool stageHas(Stage stage, StorageWord word) {
    const bool traces = stage == Stage::RayGeneration || stage == Stage::ClosestHit || stage == Stage::Miss;
    const bool isHit = stage == Stage::AnyHit || stage == Stage::ClosestHit;
    switch (word) {
    case StorageWord::Attribute: return stage == Stage::Vertex;
    case StorageWord::Varying: return stage == Stage::Vertex || stage == Stage::Fragment;
    case StorageWord::Shared: return hasWorkgroups(stage);
    case StorageWord::TaskPayload: return stage == Stage::Task || stage == Stage::Mesh;
    case StorageWord::RayPayload: return traces || stage == Stage::AnyHit;
    case StorageWord::IncomingRayPayload: return isHit || stage == Stage::Miss;
    case StorageWord::CallableData: return traces || stage == Stage::Callable;
    case StorageWord::IncomingCallableData: return stage == Stage::Callable;
    case StorageWord::HitAttribute: return isHit || stage == Stage::Intersection;
    case StorageWord::HitObjectAttributeNV:
    case StorageWord::HitObjectAttribute: return traces;
    case StorageWord::TileImage: return stage == Stage::Fragment;
    default: return true;
    }
}

void setGlobalStorage(const Unit& unit, StorageWord word, Qualifiers& qualifiers) {
    const auto set = [&](Storage storage, spv::StorageClass storageClass = spv::StorageClass::Absent) {
        qualifiers.storage = storage;
        qualifiers.storageClass = storageClass;
    };
    switch (word) {
    case StorageWord::None:
        return set(qualifiers.storageClass == spv::StorageClass::Absent ? Storage::Private
                                                                        : Storage::Explicit,
                   qualifiers.storageClass);
    case StorageWord::Const: return set(Storage::Const);
    case StorageWord::InOut:
    case StorageWord::In:
    case StorageWord::Attribute: return set(Storage::Input);
    case StorageWord::Out: return set(Storage::Output);
    case StorageWord::Varying: return set(unit.stage() == Stage::Vertex ? Storage::Output : Storage::Input);
    case StorageWord::Uniform: return set(Storage::Uniform);
    case StorageWord::Buffer: return set(Storage::Buffer);
    case StorageWord::Shared: return set(Storage::Workgroup);
    case StorageWord::TaskPayload: return set(Storage::TaskPayload);
    case StorageWord::RayPayload: return set(Storage::RayPayload);
    case StorageWord::IncomingRayPayload: return set(Storage::IncomingRayPayload);
    case StorageWord::CallableData: return set(Storage::CallableData);
    case StorageWord::IncomingCallableData: return set(Storage::IncomingCallableData);
    case StorageWord::HitAttribute: return set(Storage::HitAttribute);
    case StorageWord::HitObjectAttributeNV:
        return set(Storage::Explicit, spv::StorageClass::HitObjectAttributeNV);
    case StorageWord::HitObjectAttribute:
        return set(Storage::Explicit, spv::StorageClass::HitObjectAttributeEXT);
    case StorageWord::TileImage: return set(Storage::Explicit, spv::StorageClass::TileImageEXT);
    case StorageWord::ResourceHeap:
    case StorageWord::SamplerHeap:
        qualifiers.builtIn =
            word == StorageWord::SamplerHeap ? spv::BuiltIn::SamplerHeapEXT : spv::BuiltIn::ResourceHeapEXT;
        qualifiers.packing = Packing::Scalar;
        return set(Storage::Buffer, spv::StorageClass::UniformConstant);
    }
}

} // namespace

Specifiers* addQualifier(Unit& unit, Specifiers* specifiers, const WrittenQualifier& qualifier) {
    if (!specifiers)
        specifiers = unit.scratch.make<Specifiers>(qualifier.loc);
    const Meaning& meaning = *qualifier.keyword.meaning.keyword;
    const Order order = orderOf(meaning);
    if (order != Anywhere && order < specifiers->orderReached)
        unit.require(qualifier.loc, When::AnyQualifierOrder,
                     quoted(qualifier.keyword.name->text()) + " in this position");
    specifiers->orderReached = std::max<uint8_t>(specifiers->orderReached, order);

    switch (meaning.word) {
    case Word::Storage: addStorage(unit, *specifiers, qualifier); break;
    case Word::Flag: addFlag(unit, specifiers->qualifiers, qualifier, meaning.flag); break;
    case Word::NonUniform: addFlag(unit, specifiers->qualifiers, qualifier, Qualifier::NonUniform); break;
    case Word::Subroutine: specifiers->subroutine = &qualifier; break;
    case Word::Precision:
        if (std::exchange(specifiers->qualifiers.precision, meaning.precision) != Precision::None)
            unit.report(qualifier.loc, diag::QualifierRepeated, qualifier.keyword.name,
                        "precision qualifier");
        break;
    case Word::Layout:
        if (!specifiers->layouts.empty() && !unit.has(When::EnhancedLayouts))
            unit.tolerate(qualifier.loc, When::AnyQualifierOrder, "a second 'layout'");
        else if (specifiers->storageName)
            unit.tolerate(qualifier.loc, When::AnyQualifierOrder, "'layout' in this position");
        for (const Item& item : qualifier.items)
            addLayout(unit, *specifiers, item);
        break;
    default: addSpirvQualifier(unit, *specifiers, qualifier);
    }
    return specifiers;
}

Specifiers* addType(Unit& unit, Specifiers* specifiers, SourceLoc loc, TypeSpecifier type) {
    if (!specifiers)
        specifiers = unit.scratch.make<Specifiers>(loc);
    specifiers->type = type.type;
    specifiers->definesStruct = type.definesStruct;
    return specifiers;
}

Text spellQualifier(QualifierSet flags) {
    for (const Keyword& row : allKeyword())
        if (row.meaning.word == Word::Flag && flags.has(row.meaning.flag))
            return nameOf(row);
    return "nonuniformEXT";
}

void reportMisplaced(Unit& unit, SourceLoc loc, Text qualifier, Text place) {
    unit.report(loc, diag::QualifierMisplaced, qualifier, place);
}

void dropQualifiers(Unit& unit, SourceLoc loc, Qualifiers& qualifiers, QualifierSet harmless, Text place) {
    if (qualifiers.flags.hasAny(harmless))
        unit.report(loc, diag::QualifierIgnored, spellQualifier(qualifiers.flags & harmless), place);
    qualifiers.flags.remove(harmless);
}

void forbidQualifiers(Unit& unit, SourceLoc loc, const Qualifiers& qualifiers, QualifierSet forbidden,
                      Text place) {
    if (qualifiers.flags.hasAny(forbidden))
        reportMisplaced(unit, loc, spellQualifier(qualifiers.flags & forbidden), place);
}

void forbidGlobalQualifiers(Unit& unit, const Specifiers& specifiers, Text place) {
    if (specifiers.storageName)
        reportMisplaced(unit, specifiers.storageLoc, specifiers.storageName->text(), place);
    else if (!specifiers.layouts.empty() || specifiers.subroutine)
        reportMisplaced(unit, specifiers.loc, specifiers.subroutine ? "subroutine" : "layout", place);
    else
        forbidQualifiers(unit, specifiers.loc, specifiers.qualifiers,
                         InterfaceQualifiers | Qualifier::Invariant, place);
}

Qualifiers resolveStorage(Unit& unit, const Specifiers& specifiers) {
    Qualifiers qualifiers = specifiers.qualifiers;
    const StorageWord word = specifiers.storage;
    const SourceLoc loc = specifiers.storageLoc;
    if (unit.function) {
        if (word != StorageWord::None && word != StorageWord::Const)
            reportMisplaced(unit, loc, specifiers.storageName->text(), "a declaration inside a function");
        qualifiers.storage = word == StorageWord::Const ? Storage::Const : Storage::Local;
        return qualifiers;
    }
    setGlobalStorage(unit, word, qualifiers);
    if (word == StorageWord::InOut || (word == StorageWord::In && specifiers.isConst))
        reportMisplaced(unit, loc, word == StorageWord::InOut ? "inout" : "const in",
                        "anything but a parameter");
    else if ((word == StorageWord::In || word == StorageWord::Out) && !unit.has(When::GlobalInOut))
        unit.require(loc, When::GlobalInOut, quoted(specifiers.storageName->text()) + " on a global");
    else if (word == StorageWord::Varying && qualifiers.flags.hasAny(InterpolationQualifiers) &&
             !unit.isSpirv())
        forbidQualifiers(unit, specifiers.loc, qualifiers, InterpolationQualifiers,
                         "a 'varying'; write 'in' or 'out'");
    else if (!stageHas(unit.stage(), word))
        unit.report(loc, diag::StorageNotInStage, specifiers.storageName, stageName(unit.stage()));
    else if ((word == StorageWord::Attribute || word == StorageWord::Varying) && !unit.has(When::Legacy) &&
             !unit.isEs())
        unit.report(loc, diag::QualifierDeprecated, specifiers.storageName);
    return qualifiers;
}

void checkInvariant(Unit& unit, SourceLoc loc, const Qualifiers& qualifiers) {
    const bool inputsMayBe = unit.stage() != Stage::Vertex && unit.version() < (unit.isEs() ? 300 : 420);
    if (qualifiers.storage != Storage::Output && !(qualifiers.storage == Storage::Input && inputsMayBe))
        reportMisplaced(unit, loc, "invariant", "anything but an output");
}

void addDecoration(Unit& unit, Qualifiers& qualifiers, spv::Decoration decoration, Arguments operands,
                   bool usesIds) {
    qualifiers.decorations =
        unit.arena.make<Decoration>(decoration, usesIds, unit.arena.copy(operands), qualifiers.decorations);
}

bool hasDecoration(const Qualifiers& qualifiers, spv::Decoration decoration) {
    const Decoration* entry = qualifiers.decorations;
    while (entry && entry->decoration != decoration)
        entry = entry->next;
    return entry != nullptr;
}

} // namespace shale::core::glsl
