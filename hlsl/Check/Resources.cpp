// What the application binds: constant buffers, loose uniforms, textures, buffers with their counters, and
// the descriptor heaps.
#include "hlsl/Check/Resources.h"

#include "glslang/AST/Layout.h"
#include "glslang/Support/Catalogue/Resources.h"
#include "glslang/Support/Catalogue/Types.h"
#include "glslang/Support/Limits.h"
#include "hlsl/Check/Access.h"
#include "hlsl/Check/Attributes.h"
#include "hlsl/Check/BuiltInTypes.h"
#include "hlsl/Check/Checker.h"
#include "hlsl/Check/Counters.h"
#include "hlsl/Check/Offsets.h"
#include "hlsl/Check/Structs.h"
#include "hlsl/Check/Variables.h"

namespace shale::core::hlsl {

namespace {

// A struct of resources becomes a variable for each, so this bounds what one declaration can cost.
constexpr uint64_t MostSplitLeaves = 1U << 16;

char registerLetter(const Type* type) {
    switch (familyOf(type->withoutArrays())) {
    case Family::Sampler:
    case Family::ComparisonSampler: return 's';
    case Family::RWTexture:
    case Family::RWStructuredBuffer:
    case Family::AppendBuffer:
    case Family::ConsumeBuffer:
    case Family::RWByteBuffer:
    case Family::Counter: return 'u';
    default: return 't';
    }
}

// Vulkan's arrays of resources have one dimension.
const Type* withOneDimension(TypeTable& types, const Type* type) {
    while (type->isArray() && type->element->isArray())
        type = types.array(type->element->element, type->size * type->element->size);
    return type;
}

Storage blockStorage(const Declaration& declaration, bool isTextureBuffer) {
    if (findAttribute(declaration.attributes, AttributeKind::PushConstant))
        return Storage::PushConstant;
    if (findAttribute(declaration.attributes, AttributeKind::ShaderRecord))
        return Storage::ShaderRecord;
    return isTextureBuffer ? Storage::Buffer : Storage::Uniform;
}

Qualifiers resourceQualifiers(Checker& checker, const Declaration& declaration, Storage storage,
                              char letter) {
    Qualifiers qualifiers = qualifiersOf(checker, declaration);
    qualifiers.flags.remove(Qualifier::Immutable);
    qualifiers.storage = storage;
    if (storage == Storage::PushConstant || storage == Storage::ShaderRecord)
        return qualifiers;
    qualifiers.registerClass = letter;
    qualifiers.set = declaration.reg.space;
    if (declaration.reg.letter != 'c' && declaration.reg.letter != 'i')
        qualifiers.binding = declaration.reg.number;
    for (const KnownAttribute& attribute : declaration.attributes) {
        if (attribute.row->kind == AttributeKind::Binding) {
            qualifiers.binding = attribute.integer(0);
            qualifiers.bindingIsFinal = true;
            if (attribute.scope->text() != "layout")
                qualifiers.set = attribute.arguments.size() > 1 ? attribute.integer(1) : 0;
        } else if (attribute.row->kind == AttributeKind::Set) {
            qualifiers.set = attribute.integer(0);
        }
    }
    return qualifiers;
}

Qualifiers blockQualifiers(Checker& checker, const Declaration& declaration, bool isTextureBuffer) {
    const Storage storage = blockStorage(declaration, isTextureBuffer);
    Qualifiers qualifiers = resourceQualifiers(checker, declaration, storage, isTextureBuffer ? 't' : 'b');
    const KnownAttribute* packing = findAttribute(declaration.attributes, AttributeKind::Packing);
    // Direct3D packs a tbuffer in registers, as it does a cbuffer.
    const bool hasRegisters = isTextureBuffer && checker.options.hlsl.layout == HlslOptions::Layout::DirectX;
    qualifiers.packing = packing ? static_cast<Packing>(packing->row->value)
                                 : packingFor(checker, hasRegisters ? Storage::Uniform : storage);
    qualifiers.matrixOrder =
        declaration.has(Modifier::RowMajor) ? MatrixOrder::ColumnMajor : MatrixOrder::RowMajor;
    qualifiers.flags.set(Qualifier::ReadOnly, storage == Storage::Buffer || storage == Storage::ShaderRecord);
    return qualifiers;
}

StructInfo& newBlockStruct(Checker& checker, Name* name, SourceLoc loc, const Qualifiers& qualifiers) {
    StructInfo& block = *newStruct(checker, name, loc);
    block.isComplete = true;
    block.record->isBlock = true;
    block.record->qualifiers = {.storage = qualifiers.storage,
                                .packing = qualifiers.packing,
                                .matrixOrder = qualifiers.matrixOrder,
                                .flags = qualifiers.flags & MemoryQualifiers};
    return block;
}

Variable* globalBlock(Checker& checker, const Declaration& declaration) {
    if (!checker.resources.globalBlock) {
        const std::string_view name =
            checker.options.globalBlockName.empty() ? "$Global" : checker.options.globalBlockName;
        checker.resources.globalBlock =
            beginBuffer(checker, {.name = checker.intern(name), .loc = declaration.loc}, false);
        if (checker.options.hlsl.layout == HlslOptions::Layout::Default)
            checker.resources.globalBlock->qualifiers.packing =
                checker.resources.globalBlock->type->record->qualifiers.packing = Packing::HlslGlobals;
        checker.resources.globalBlock->qualifiers.set = checker.options.globalBlockSet;
        checker.resources.globalBlock->qualifiers.binding = checker.options.globalBlockBinding;
    }
    if (const KnownAttribute* binding = findAttribute(declaration.attributes, AttributeKind::GlobalBinding)) {
        checker.resources.globalBlock->qualifiers.binding = binding->integer(0);
        checker.resources.globalBlock->qualifiers.set =
            binding->arguments.size() > 1 ? binding->integer(1) : 0;
    }
    return checker.resources.globalBlock;
}

void addBlockMember(Checker& checker, Split& leaf, const Declaration& declaration, Name* name) {
    leaf.variable = checker.site.block ? checker.site.block : globalBlock(checker, declaration);
    ArenaVector<Member>& members = leaf.variable->type->record->members;
    Qualifiers qualifiers = memberQualifiers(checker, declaration);
    if (declaration.reg.letter == 'c' && qualifiers.offset == Unset && !checker.site.block)
        qualifiers.offset = declaration.reg.number * 16;
    if (members.size() == limits::StructMembers)
        checker.report(declaration.loc, diag::TooManyMembers, limits::StructMembers);
    else
        members.push(checker.arena, {name, leaf.type, declaration.loc, false, 0, qualifiers});
    leaf.member = static_cast<int32_t>(members.size() - 1);
}

// ConstantBuffer<T>, TextureBuffer<T>, and a struct marked as push constants or as a shader record.
Variable* declareBlockVariable(Checker& checker, const Declaration& declaration) {
    const Type* type = declaration.type.type;
    const StructInfo& viewed = infoOf(type->withoutArrays());
    const Qualifiers qualifiers =
        blockQualifiers(checker, declaration, declaration.type.wrapper == Family::TextureBuffer);
    StructInfo& block = newBlockStruct(checker, declaration.name, declaration.loc, qualifiers);
    Struct* record = block.record;
    block = viewed;
    block.record = record;
    block.viewOf = viewed.record->type;
    for (const Member& member : viewed.record->members)
        record->members.push(checker.arena, member);
    checker.types.finishStruct(record);
    checkOffsets(checker, *record);
    return addGlobal(checker, declaration.name,
                     withOneDimension(checker.types, withElement(checker.types, type, record->type)),
                     declaration.loc, qualifiers);
}

// `slot` counts the resources that the declaration has made so far; they take consecutive registers.
Variable* declareResource(Checker& checker, const Declaration& declaration, Name* name, const Type* type,
                          int32_t& slot) {
    const Type* element = type->withoutArrays();
    const bool isBuffer = element->is(TypeKind::Buffer);
    if (type == declaration.type.type)
        type = withOneDimension(checker.types, type);
    Qualifiers qualifiers = resourceQualifiers(
        checker, declaration, isBuffer ? Storage::Buffer : Storage::Uniform, registerLetter(type));
    if (qualifiers.binding != Unset)
        qualifiers.binding += slot++;
    if (isBuffer) {
        Struct& block = *element->element->record;
        block.name = block.name ? block.name : name;
        qualifiers.flags.add(block.qualifiers.flags);
    }
    if (isRasterizerOrdered(element))
        qualifiers.flags.add(Qualifier::Coherent);
    if (familyOf(element) != Family::SubpassInput)
        qualifiers.inputAttachment = Unset;
    if (element->is(TypeKind::RayQuery))
        checker.report(declaration.loc, diag::UniformRayQuery);

    Variable* variable = addGlobal(checker, name, type, declaration.loc, qualifiers);
    if (hasCounter(type)) {
        Qualifiers counter{.storage = Storage::Buffer, .registerClass = 'u', .set = qualifiers.set};
        if (const KnownAttribute* binding =
                findAttribute(declaration.attributes, AttributeKind::CounterBinding)) {
            counter.binding = binding->integer(0);
            counter.bindingIsFinal = true;
        }
        variable->counter = addGlobal(checker, counterName(checker, name), counterTypeFor(checker, type),
                                      declaration.loc, counter);
        Struct& block = *counterType(checker)->element->record;
        block.name = block.name ? block.name : variable->counter->name;
    }
    return variable;
}

// Gives each resource in a uniform its own variable, named as "lights[0].shadow". The rest go into a block.
void splitUniform(Checker& checker, Split& split, const Declaration& whole, const Declaration& part,
                  Name* name, int32_t& slot) {
    const Type* type = split.type;
    const bool flattensArray = type->isArray() && !type->isUnsizedArray() &&
                               checker.options.hlsl.flattensUniformArrays && &part == &whole &&
                               !type->withoutArrays()->is(TypeKind::Buffer);
    if (!type->holds.has(Holds::Opaque))
        return addBlockMember(checker, split, part, name);
    if (type->withoutArrays()->isOpaque() && !flattensArray) {
        split.variable = declareResource(checker, whole, name, type, slot);
        if (part.type.isCoherent)
            split.variable->qualifiers.flags.add(Qualifier::Coherent);
        return;
    }
    split.parts = checker.arena.makeArray<Split>(type->partCount());
    for (uint32_t i = 0; type->isArray() && i < type->size; ++i) {
        split.parts[i].type = type->element;
        splitUniform(checker, split.parts[i], whole, part,
                     checker.join(name->text(), '[' + std::to_string(i) + ']'), slot);
    }
    for (const Field& field : type->isStruct() ? infoOf(type).fields : ArenaVector<Field>()) {
        Split& member = split.parts[field.member];
        if (std::exchange(member.type, type->part(field.member)))
            continue;
        if (field.kind == Field::Kind::Counter)
            member.variable = split.parts[field.member - 1].variable->counter;
        else
            splitUniform(checker, member, whole, field.declaration,
                         checker.join(name->text(), '.' + std::string(textOf(field.declaration.name))), slot);
    }
}

// As DXC does, the resource, sampler and counter heaps take the first free bindings of set 0, in that order.
void bindHeaps(Checker& checker) {
    if (checker.resources.heaps.empty())
        return;
    std::unordered_set<int32_t> taken;
    for (const Variable* variable : checker.module.globals)
        if (variable->qualifiers.set <= 0)
            taken.insert(variable->qualifiers.binding);
    std::array<std::vector<Variable*>, 3> groups;
    for (const HeapVariable& heap : checker.resources.heaps) {
        groups[heap.element->is(TypeKind::Sampler) ? 1 : 0].push_back(heap.variable);
        if (heap.variable->counter)
            groups[2].push_back(heap.variable->counter);
    }
    int32_t binding = 0;
    for (const std::vector<Variable*>& group : groups) {
        while (!group.empty() && !taken.insert(binding).second)
            ++binding;
        for (Variable* variable : group) {
            variable->qualifiers.set = 0;
            variable->qualifiers.binding = binding;
            variable->qualifiers.bindingIsFinal = true;
        }
    }
}

} // namespace

Variable* beginBuffer(Checker& checker, const Declaration& declaration, bool isTextureBuffer) {
    const Qualifiers qualifiers = blockQualifiers(checker, declaration, isTextureBuffer);
    const Type* type = newBlockStruct(checker, declaration.name, declaration.loc, qualifiers).record->type;
    return addGlobal(checker, nullptr, type, declaration.loc, qualifiers);
}

void finishBuffer(Checker& checker, Variable* block) {
    checker.sema.checkTypeLimits(block->loc, checker.types.finishStruct(block->type->record));
    checkOffsets(checker, *block->type->record);
}

Entity declareUniform(Checker& checker, const Declaration& declaration) {
    const Type* type = declaration.type.type;
    const Type* element = type->withoutArrays();
    Entity entity{.loc = declaration.loc, .type = declaration.type};
    const Family wrapper = declaration.type.wrapper;
    const bool isBlock = wrapper == Family::ConstantBuffer || wrapper == Family::TextureBuffer ||
                         blockStorage(declaration, false) != Storage::Uniform;
    const bool isBound = blockStorage(declaration, false) == Storage::Uniform;
    if (isBlock && isUserStruct(isBound ? element : type) && !type->holds.has(Holds::Opaque)) {
        entity.variable = declareBlockVariable(checker, declaration);
        return entity;
    }
    const bool isSplit = type->holds.has(Holds::Opaque) &&
                         (!element->isOpaque() || checker.options.hlsl.flattensUniformArrays);
    if (isBlock || (isSplit && leafCount(type) > MostSplitLeaves)) {
        entity.kind = Entity::Kind::Constant;
        entity.constant = isBlock ? checker.fail(declaration.loc, diag::BlockNeedsStruct, type)
                                  : checker.fail(declaration.loc, diag::TooManyVariables, type);
        return entity;
    }
    Split& split = *checker.arena.make<Split>(type);
    int32_t slot = 0;
    splitUniform(checker, split, declaration, declaration,
                 declaration.name ? declaration.name : checker.intern("@uniform"), slot);
    if (split.variable) {
        entity.kind = split.member == Unset ? Entity::Kind::Variable : Entity::Kind::BlockMember;
        entity.variable = split.variable;
        entity.index = static_cast<uint32_t>(split.member);
    } else {
        entity.kind = Entity::Kind::Split;
        entity.split = &split;
    }
    return entity;
}

// A heap is one binding, seen through an unsized array for each type that is read from it.
Expr* readHeap(Checker& checker, Expr* entry, const DeclaredType& resource) {
    const SourceLoc loc = entry->loc;
    auto known = std::ranges::find_if(checker.resources.heaps, [&](const HeapVariable& heap) {
        return heap.element == resource.type && heap.isCoherent == resource.isCoherent;
    });
    if (known == checker.resources.heaps.end()) {
        const bool isSampler = resource.type->is(TypeKind::Sampler);
        Declaration declaration{
            .name = checker.intern(isSampler ? "SamplerDescriptorHeap" : "ResourceDescriptorHeap"),
            .loc = loc};
        declaration.type = {.type = checker.types.array(resource.type, Type::Unsized),
                            .wrapper = resource.wrapper,
                            .isCoherent = resource.isCoherent};
        known = checker.resources.heaps.insert(
            known, {resource.type, resource.isCoherent, declareUniform(checker, declaration).variable});
    }
    Expr* index = entry->is(ExprKind::Construct) ? entry->operand(0) : checker.sema.makeMember(loc, entry, 0);
    return asValue(checker,
                   checker.sema.makeIndex(loc, checker.sema.makeVariable(loc, known->variable), index));
}

void finishResources(Checker& checker) {
    if (checker.resources.globalBlock)
        finishBuffer(checker, checker.resources.globalBlock);
    bindHeaps(checker);
}

} // namespace shale::core::hlsl
