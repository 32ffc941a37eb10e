// Interface blocks and buffer references (GLSL 4.60, sections 4.3.9 and 4.4.5).
#include "glslang/AST/Layout.h"
#include "glslang/GLSL/Advice.h"
#include "glslang/GLSL/BuiltIns/BuiltIns.h"
#include "glslang/GLSL/Cooperative/Cooperative.h"
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/GLSL/Index/Recording.h"
#include "glslang/GLSL/Stage/Stage.h"
#include "glslang/GLSL/Statements/Statements.h"
#include "glslang/Support/Catalogue/Qualifiers.h"
#include "glslang/Support/Catalogue/Resources.h"
#include "glslang/Support/Catalogue/Variables.h"
#include "glslang/Support/ScopedValue.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

constexpr int32_t DefaultReferenceAlignment = 16;

bool isLaidOut(const Qualifiers& block) {
    return ResourceStorages.has(block.storage) || block.storage == Storage::Workgroup ||
           block.has(Qualifier::PerTask);
}

bool isStageInterface(Storage storage) {
    return storage == Storage::Input || storage == Storage::Output;
}

bool checkStorage(Unit& unit, const MemberList& head, Qualifiers& qualifiers) {
    const Specifiers& specifiers = *head.block;
    switch (qualifiers.storage) {
    case Storage::Uniform: unit.require(head.loc, When::UniformBlocks, "a uniform block"); break;
    case Storage::Workgroup: unit.require(head.loc, When::SharedBlocks, "a shared block"); break;
    case Storage::Input:
    case Storage::Output: unit.require(head.loc, When::IoBlocks, "an input or output block"); break;
    case Storage::Local:
    case Storage::Private:
    case Storage::Const: unit.report(head.loc, diag::BlockStorage, head.name); return false;
    default: break;
    }
    if (specifiers.storage == StorageWord::Attribute || specifiers.storage == StorageWord::Varying ||
        specifiers.storage == StorageWord::TileImage)
        unit.report(head.loc, diag::BlockStorage, head.name);
    if (specifiers.findLayout(LayoutKind::PushConstant) && qualifiers.storage == Storage::Uniform)
        qualifiers.storage = Storage::PushConstant;
    if (specifiers.findLayout(LayoutKind::ShaderRecord) && qualifiers.storage == Storage::Buffer)
        qualifiers.storage = Storage::ShaderRecord;
    applyBlockBacking(unit, head.name, qualifiers);
    return true;
}

void inheritDefaults(Unit& unit, SourceLoc loc, Qualifiers& qualifiers) {
    const Storage storage = qualifiers.storage;
    const Qualifiers& defaults = storage == Storage::Workgroup ? unit.defaults.shared
                                 : storage == Storage::Uniform || storage == Storage::PushConstant
                                     ? unit.defaults.uniform
                                     : unit.defaults.buffer;
    if (storage == Storage::Uniform && qualifiers.packing == Packing::Std430)
        unit.require(loc, When::Std430Uniforms, "'std430' on a uniform block");
    if (qualifiers.packing == Packing::None)
        qualifiers.packing =
            storage == Storage::Uniform || storage == Storage::Buffer || storage == Storage::Workgroup
                ? defaults.packing
                : Packing::Std430;
    if (unit.options.usesHlslOffsets &&
        (qualifiers.packing == Packing::Std140 || qualifiers.packing == Packing::Std430))
        qualifiers.packing =
            qualifiers.packing == Packing::Std140 ? Packing::RelaxedStd140 : Packing::RelaxedStd430;
    if (qualifiers.matrixOrder == MatrixOrder::Inherit)
        qualifiers.matrixOrder = defaults.matrixOrder;
}

void checkBlockQualifiers(Unit& unit, const MemberList& head, Qualifiers& qualifiers) {
    const SourceLoc loc = head.loc;
    const bool isInterface = isStageInterface(qualifiers.storage);
    dropQualifiers(unit, loc, qualifiers, Qualifier::Precise, "a block");
    dropQualifiers(unit, loc, qualifiers, isInterface ? Qualifier::NonUniform : Qualifier::PerVertex,
                   "a block");
    QualifierSet forbidden =
        ParameterQualifiers | InterpolationQualifiers |
        QualifierSet{Qualifier::Centroid, Qualifier::Sample, Qualifier::Invariant, Qualifier::NonUniform};
    if (!isInterface)
        forbidden.add(InterfaceQualifiers);
    forbidQualifiers(unit, loc, qualifiers, forbidden, "a block");
    if (std::exchange(qualifiers.precision, Precision::None) != Precision::None)
        unit.report(loc, diag::QualifierIgnored, "precision", "a block");
    if (head.block->subroutine)
        reportMisplaced(unit, loc, "subroutine", "a block");
    if (checkLayoutPlaces(unit, *head.block, OnBlock, qualifiers) && !isInHeap(qualifiers) &&
        head.block->findLayout(LayoutKind::HeapOffset))
        reportMisplaced(unit, loc, "heap_offset", "a block outside a descriptor heap");
    if (isLaidOut(qualifiers))
        inheritDefaults(unit, loc, qualifiers);
}

void checkMemberQualifiers(Unit& unit, const Qualifiers& block, const Specifiers& blockSpecifiers,
                           Specifiers& written, Member& member) {
    Qualifiers& own = member.qualifiers;
    if (written.storageName && written.storage != blockSpecifiers.storage && !isHeapBlock(block))
        reportMisplaced(unit, member.loc, written.storageName->text(), "a member of this kind of block");
    written.qualifiers.flags.add(block.flags & Qualifier::PerTask);
    {
        const ScopedValue inBlock(own.storage, block.storage);
        checkLayoutPlaces(unit, written, OnMember, own);
    }
    if (own.location != Unset && isStageInterface(block.storage))
        unit.require(member.loc, When::MemberLocations, "a 'location' on a member");
    else if (own.location != Unset)
        reportMisplaced(unit, member.loc, "location", "a member of this kind of block");
    if (own.offset != Unset && !unit.isSpirv())
        unit.require(member.loc, When::EnhancedLayouts, "an 'offset' on a member");
    if (!isStageInterface(block.storage))
        forbidQualifiers(unit, member.loc, own, InterfaceQualifiers, "a member of this kind of block");
    if (!(block.flags & CoherenceQualifiers).empty() && own.flags.hasAny(CoherenceQualifiers))
        own.flags.add(block.flags &
                      (InterfaceQualifiers | QualifierSet{Qualifier::ReadOnly, Qualifier::WriteOnly,
                                                          Qualifier::Restrict, Qualifier::Volatile}));
    else
        own.flags.add(block.flags & (InterfaceQualifiers | MemoryQualifiers));
    if (own.matrixOrder == MatrixOrder::Inherit)
        own.matrixOrder = block.matrixOrder;
    if (own.align == Unset)
        own.align = block.align;
}

void checkMemberType(Unit& unit, const Qualifiers& block, Member& member, bool isLast) {
    // The rules for variables are applied to the member as if it had its block's storage.
    Qualifiers& seen = member.qualifiers;
    const ScopedValue inBlock(seen.storage, block.storage);
    checkMeshViews(unit, {member.loc, member.name, member.type, seen}, member.type, true);
    const Declared declared{member.loc, member.name, member.type, seen};
    const Type* type = member.type;
    const bool mayBeRuntimeSized =
        isLast && (block.storage == Storage::Buffer || block.storage == Storage::ShaderRecord ||
                   (block.storage == Storage::Uniform && unit.has(When::UnsizedUniformArrays)));
    if (type->isInvalid() || !checkSizesAreGiven(unit, member.loc, member.name, type,
                                                 mayBeRuntimeSized || !unit.isEs() || seen.isBuiltIn()))
        return;
    checkGenericStorage(unit, member.loc, type, block.storage);
    if (type->holds.has(Holds::Opaque) && !isHeapBlock(block) &&
        (!unit.has(When::Bindless) || type->withoutArrays()->is(TypeKind::AtomicCounter)))
        return unit.report(member.loc, diag::OpaqueMember, member.name, type);
    if (seen.has(Qualifier::Invariant))
        checkInvariant(unit, member.loc, seen);
    if (RayDataStorages.has(block.storage) || block.storage == Storage::TaskPayload ||
        block.storage == Storage::Explicit)
        requireArithmetic(unit, member.loc, type);
    if (!block.flags.hasAny(MemoryQualifiers))
        checkImageQualifiers(unit, declared, true);
    if (isStageInterface(block.storage))
        checkStageInterface(unit, declared, true);
}

// For SPIR-V the members may come in any order.
void checkOffsets(Unit& unit, const Struct& record) {
    const auto isPlaced = [](const Member& member) {
        return member.qualifiers.offset != Unset || member.qualifiers.align != Unset;
    };
    const Member* placed = std::ranges::find_if(record.members, isPlaced);
    const auto isInvalid = [](const Member& member) { return member.type->isInvalid(); };
    if (placed == record.members.end() || !isLaidOut(record.qualifiers) ||
        std::ranges::any_of(record.members, isInvalid))
        return;
    if (record.qualifiers.packing == Packing::Shared || record.qualifiers.packing == Packing::Packed)
        return reportMisplaced(unit, placed->loc, placed->qualifiers.offset != Unset ? "offset" : "align",
                               "a block that is not 'std140', 'std430' or 'scalar'");
    LayoutCalculator calculator(unit.arena);
    const LayoutRules rules = LayoutRules::of(record);
    const auto offsets = calculator.memberOffsets(record, rules);
    BufferUse taken;
    for (uint32_t i = 0; i < offsets.size(); ++i) {
        const Member& member = record.members[i];
        const int32_t offset = member.qualifiers.offset;
        const TypeLayout layout = calculator.layoutOf(member.type, rules.forMember(member));
        const bool isRelaxed = unit.options.usesHlslOffsets && member.type->isVector() &&
                               (offsets[i] % 16 + layout.size <= 16 || offsets[i] % 16 == 0);
        const uint32_t alignment = isRelaxed ? bitWidth(member.type->scalar) / 8 : layout.alignment;
        const bool isOutOfOrder = !unit.isSpirv() && offset != Unset && !taken.ranges.empty() &&
                                  static_cast<uint64_t>(offset) < taken.ranges.back().end;
        if (offset != Unset && static_cast<uint32_t>(offset) % alignment != 0)
            unit.report(member.loc, diag::MemberMisaligned, member.name, alignment);
        else if (isOutOfOrder ||
                 !claimRange(unit, taken, {offsets[i], offsets[i] + std::max<uint64_t>(layout.size, 1)}))
            unit.report(member.loc, diag::MembersOverlap, member.name);
    }
}

// A block's name can be used again only by a block of another interface.
void declareBlockName(Unit& unit, const Struct& record) {
    const auto interfaceOf = [](const Struct* block) {
        const Storage storage = block->qualifiers.storage;
        return storage == Storage::PushConstant ? Storage::Uniform : storage;
    };
    const auto isSame = [&](const Struct* other) {
        return other->name == record.name && interfaceOf(other) == interfaceOf(&record);
    };
    const Symbol* symbol = unit.scopes.findInCurrent(record.name);
    if (const Struct* earlier = unit.blocks.find(record.name->hash(), isSame)) {
        unit.report(record.loc, diag::BlockRepeated, record.name);
        return noteDeclaration(unit, earlier->loc, record.name);
    }
    unit.blocks.insert(record.name->hash(), &record);
    if (!(symbol && symbol->kind == Symbol::Kind::BlockName) && checkNewName(unit, record.loc, record.name))
        unit.scopes.declare(record.name, Symbol::Kind::BlockName, record.loc);
}

void declareMembers(Unit& unit, Variable* variable) {
    const std::span<const Member> members = variable->type->record->members;
    for (size_t i = 0; i < members.size(); ++i) {
        const Symbol* earlier = unit.scopes.findInCurrent(members[i].name);
        // A repeated member has been reported.
        if (earlier && earlier->kind == Symbol::Kind::BlockMember && earlier->variable == variable)
            continue;
        if (earlier && !checkNewName(unit, members[i].loc, members[i].name))
            continue;
        Symbol* symbol = unit.scopes.declare(members[i].name, Symbol::Kind::BlockMember, members[i].loc);
        symbol->variable = variable;
        symbol->memberIndex = static_cast<uint16_t>(i);
    }
}

const Type* checkInstanceType(Unit& unit, const Struct& record, const Declarator& instance) {
    const Qualifiers& qualifiers = record.qualifiers;
    const Type* type = checkArrayType(unit, instance.loc, record.type, instance.sizes);
    const bool isPerVertex = isPerVertexArrayed(unit.stage(), qualifiers);
    if (!type->isArray())
        return type;
    if (qualifiers.storage == Storage::PushConstant || qualifiers.storage == Storage::ShaderRecord)
        unit.report(instance.loc, diag::BlockArray, record.name, "");
    else if (qualifiers.storage == Storage::Workgroup && unit.isSpirv())
        unit.report(instance.loc, diag::BlockArray, record.name,
                    " in shared memory; make its members arrays");
    else if (unit.isEs() && type->element->isArray() && !isPerVertex)
        unit.report(instance.loc, diag::BlockArray, record.name, " of arrays in ESSL");
    const bool outerMayBeOpen = !unit.isEs() || isPerVertex || unit.has(When::RuntimeDescriptorArrays);
    return checkSizesAreGiven(unit, instance.loc, instance.name, type, outerMayBeOpen) ? type
                                                                                       : unit.types.invalid();
}

void declareInstance(Unit& unit, Struct& record, const Declarator& instance, Owner owner) {
    const SourceLoc loc = record.loc;
    Variable* variable = unit.context.newVariable(instance.name, checkInstanceType(unit, record, instance),
                                                  loc, record.qualifiers);
    const Declared declared{record.loc, instance.name ? instance.name : record.name, variable->type,
                            variable->qualifiers};
    variable->qualifiers.align = Unset;
    const Storage storage = variable->storage();
    if (!variable->type->isInvalid()) {
        checkImageQualifiers(unit, declared);
        if (isStageInterface(storage))
            checkStageInterface(unit, declared, false);
        else if (ResourceStorages.has(storage))
            checkResource(unit, declared);
    }
    if (isPerVertexArrayed(unit.stage(), variable->qualifiers))
        sizePerVertexArray(unit, loc, *variable);
    if (owner != Owner::None)
        return replaceBuiltInBlock(unit, owner, *variable);
    ifIndexing(unit, recordInstance, instance.loc, *variable);
    declareVariable(unit, variable);
    if (!instance.name && variable->type->isStruct())
        declareMembers(unit, variable);
}

// The members of a 'gl_PerVertex' without an instance name can only be the outputs, and glslang takes them
// so.
bool isMisdeclaredVertexOutput(const Unit& unit, const MemberList& head, const Qualifiers& qualifiers,
                               const Declarator& instance) {
    return qualifiers.storage == Storage::Input && !instance.name && head.name->text() == "gl_PerVertex" &&
           (unit.stage() == Stage::Geometry || unit.stage() == Stage::TessEvaluation) &&
           !hasDecoration(qualifiers, spv::Decoration::PassthroughNV);
}

} // namespace

Struct* declareReference(Unit& unit, SourceLoc loc, Name* name) {
    ifIndexing(unit, recordName, loc, name);
    const Symbol* symbol = unit.scopes.findInCurrent(name);
    if (symbol && symbol->kind == Symbol::Kind::Type && symbol->type->is(TypeKind::Reference))
        return symbol->type->element->record;
    Struct* record = unit.types.declareStruct(name, loc);
    record->isBlock = true;
    record->qualifiers = {
        .storage = Storage::Buffer, .packing = Packing::Std430, .align = DefaultReferenceAlignment};
    if (checkNewName(unit, loc, name))
        unit.scopes.declare(name, Symbol::Kind::Type, loc)->type = unit.types.reference(record->type);
    return record;
}

void checkBlock(Unit& unit, const MemberList& head, const MemberList& body, const Declarator& instance) {
    leaveFrame(unit);
    Qualifiers qualifiers = resolveStorage(unit, *head.block);
    if (isMisdeclaredVertexOutput(unit, head, qualifiers, instance)) {
        unit.report(head.loc, diag::PerVertexTakenAsOutput);
        qualifiers.storage = Storage::Output;
    }
    if (!checkStorage(unit, head, qualifiers))
        qualifiers = {.storage = Storage::Buffer, .binding = 0};
    else
        checkBlockQualifiers(unit, head, qualifiers);
    const auto isPatch = [](const MemberDeclaration& member) {
        return member.specifiers->qualifiers.has(Qualifier::Patch);
    };
    if (isStageInterface(qualifiers.storage) && std::ranges::any_of(body.members, isPatch))
        qualifiers.flags.add(Qualifier::Patch);
    const Owner owner = findRedeclaredBlock(unit, head, qualifiers, instance);
    const Symbol* symbol = head.block->findLayout(LayoutKind::BufferReference) ? head.name->symbol : nullptr;
    const bool isReference = symbol && symbol->kind == Symbol::Kind::Type &&
                             symbol->type->is(TypeKind::Reference) && symbol->type->element->partCount() == 0;
    Struct& record =
        isReference ? *symbol->type->element->record : *unit.types.declareStruct(head.name, head.loc);
    record.isBlock = true;
    record.qualifiers = qualifiers;
    record.qualifiers.align = Unset;
    if (!isReference && owner == Owner::None && !head.block->findLayout(LayoutKind::BufferType))
        declareBlockName(unit, record);
    for (const MemberDeclaration& declaration : body.members) {
        if (owner != Owner::None && !isMemberAvailable(unit, owner, declaration.declarator))
            continue;
        Member& member = checkMember(unit, record, declaration);
        checkMemberQualifiers(unit, qualifiers, *head.block, *declaration.specifiers, member);
        if (owner != Owner::None)
            adoptBuiltInMember(unit, owner, member);
        const bool isLast = &declaration == &body.members.back();
        // Indexing gives no size to what a reference leads to, which any unit may index further.
        if (!isReference || checkSizesAreGiven(unit, member.loc, member.name, member.type, isLast))
            checkMemberType(unit, qualifiers, member, isLast);
    }
    if (finishMembers(unit, record)->isInvalid())
        return instance.name ? declareInvalid(unit, instance.loc, instance.name) : void();
    checkOffsets(unit, record);

    if (head.block->findLayout(LayoutKind::BufferType))
        return declareBufferType(unit, record, instance);
    if (isReference) {
        const WrittenLayout* alignment = head.block->findLayout(LayoutKind::BufferReferenceAlign);
        record.qualifiers.align = alignment ? alignment->value : DefaultReferenceAlignment;
    }
    // The target of references is a buffer of its own too, if it has an instance name and a binding. It has
    // one layout for both uses only as a storage buffer, not as a uniform with BufferBlock.
    const bool isBuffer =
        !isReference || (instance.name && (qualifiers.binding != Unset || unit.options.mapsBindings));
    if (isReference && isBuffer) {
        unit.module.usesStorageBufferClass = true;
        unit.module.capabilities.push(unit.arena, spv::Capability::PhysicalStorageBufferAddresses);
    }
    if (isBuffer)
        declareInstance(unit, record, instance, owner);
    else if (instance.name)
        unit.report(instance.loc, diag::InstanceIgnored, instance.name);
}

} // namespace shale::core::glsl
