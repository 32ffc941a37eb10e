// What the application binds: constant buffers, loose uniforms, textures, and buffers with their counters.
#include "hlsl/Check/Resources.h"

#include "glslang/AST/Layout.h"
#include "glslang/Support/Catalogue/Resources.h"
#include "glslang/Support/Catalogue/Target.h"
#include "glslang/Support/Catalogue/Types.h"
#include "glslang/Support/Limits.h"

#include "hlsl/Check/Attributes.h"
#include "hlsl/Check/BuiltInTypes.h"
#include "hlsl/Check/Checker.h"
#include "hlsl/Check/Counters.h"
#include "hlsl/Check/Offsets.h"
#include "hlsl/Check/ResourceNames.h"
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
    if (storage == Storage::PushConstant || storage == Storage::ShaderRecord) {
        refuseAttribute(checker, declaration, AttributeKind::Binding, "push constants or a shader record");
        if (storage == Storage::PushConstant && std::exchange(checker.resources.hasPushConstants, true))
            refuseAttribute(checker, declaration, AttributeKind::PushConstant, "a second variable");
        return qualifiers;
    }
    const Dialect& dialect = checker.dialect();
    const bool hasLetter = std::string_view("bstu").find(declaration.reg.letter) != std::string_view::npos;
    qualifiers.registerClass = dialect.followsRegisterLetter && hasLetter ? declaration.reg.letter : letter;
    qualifiers.set = declaration.reg.space;
    if (declaration.reg.letter != 'c' && declaration.reg.letter != 'i')
        qualifiers.binding = declaration.reg.number;
    for (const KnownAttribute& attribute : declaration.attributes) {
        if (attribute.row->kind == AttributeKind::Binding && !checker.options.hlsl.bindsByRegisterOnly) {
            qualifiers.binding = attribute.integer(0);
            qualifiers.bindingIsFinal = true;
            const int32_t fallback = dialect.numbersAllResources ? Unset : 0;
            if (attribute.scope->text() != "layout")
                qualifiers.set = attribute.arguments.size() > 1 ? attribute.integer(1) : fallback;
        } else if (attribute.row->kind == AttributeKind::CombinedSampler && dialect.joinsCombinedSamplers) {
            qualifiers.flags.add(Qualifier::Combined);

            if (!checker.options.hlsl.bindsByRegisterOnly)
                qualifiers.registerClass = 't';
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
    const Options& options = checker.options;
    Variable*& block = checker.resources.globalBlock;
    if (!block) {
        const std::string_view usual = checker.dialect().usesDxcNames ? "$Globals" : "$Global";
        Name* name = checker.intern(options.globalBlockName.empty() ? usual : options.globalBlockName);
        block = beginBuffer(checker, {.name = name, .loc = declaration.loc}, false);
        if (block->qualifiers.packing == Packing::HlslConstants)
            block->qualifiers.packing = block->type->record->qualifiers.packing = Packing::HlslGlobals;
        block->qualifiers.set = options.globalBlockSet;
        block->qualifiers.binding = options.globalBlockBinding;
        block->qualifiers.bindingIsFinal =
            checker.module.numbersAllResources && options.globalBlockBinding != Unset;
    }
    if (const KnownAttribute* binding = findAttribute(declaration.attributes, AttributeKind::GlobalBinding)) {
        block->qualifiers.binding = binding->integer(0);
        block->qualifiers.set = binding->arguments.size() > 1 ? binding->integer(1) : 0;
    }
    return block;
}

void addBlockMember(Checker& checker, Split& leaf, const Declaration& declaration, Name* name) {
    leaf.variable = checker.site.block ? checker.site.block : globalBlock(checker, declaration);
    ArenaVector<Member>& members = leaf.variable->type->record->members;
    Qualifiers qualifiers = memberQualifiers(checker, declaration);
    noteRequirements(checker, declaration.attributes);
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
    Variable* variable =
        addGlobal(checker, declaration.name,
                  withOneDimension(checker.types, withElement(checker.types, type, record->type)),
                  declaration.loc, qualifiers);
    nameBlockVariable(checker, *variable, declaration.type);
    return variable;
}

void declareCounter(Checker& checker, const Declaration& declaration, Variable& buffer) {
    Qualifiers counter{.storage = Storage::Buffer, .registerClass = 'u', .set = buffer.qualifiers.set};
    if (familyOf(buffer.type->withoutArrays()) == Family::RWStructuredBuffer)
        counter.numbering = Numbering::IfUsed;
    if (const KnownAttribute* binding =
            findAttribute(declaration.attributes, AttributeKind::CounterBinding)) {
        counter.binding = binding->integer(0);
        counter.bindingIsFinal = true;
    }
    buffer.counter =
        addGlobal(checker, nullptr, counterTypeFor(checker, buffer.type), declaration.loc, counter);
}

// `slot` counts the registers that the declaration has taken so far, which are consecutive.
Variable* declareResource(Checker& checker, const Declaration& declaration, const DeclaredType& declared,
                          Name* name, const Type* type, int32_t& slot) {
    const Type* element = type->withoutArrays();
    const bool isBuffer = element->is(TypeKind::Buffer);
    if (type == declaration.type.type)
        type = withOneDimension(checker.types, type);
    Qualifiers qualifiers = resourceQualifiers(
        checker, declaration, isBuffer ? Storage::Buffer : Storage::Uniform, registerLetter(type));
    if (qualifiers.binding != Unset)
        qualifiers.binding += slot;
    else if (slot != 0)
        qualifiers.numbering = Numbering::Continued;
    slot += checker.module.arraysSpanBindings
                ? static_cast<int32_t>(std::clamp<uint64_t>(type->scalarCount, 1, MostSplitLeaves))
                : 1;
    if (isBuffer)
        qualifiers.flags.add(element->element->record->qualifiers.flags);
    if (element->is(TypeKind::Image) && element->image.isStorage && checker.dialect().checksInterface &&
        !formatFits(qualifiers.format, element->scalar))
        checker.report(declaration.loc, diag::FormatUnlikeTexel, element);
    if (registerLetter(type) != 's' &&
        (familyOf(element) != Family::Texture || element->image.dim == spv::Dim::Buffer))
        qualifiers.flags.remove(Qualifier::Combined);
    if (isRasterizerOrdered(element))
        qualifiers.flags.add(Qualifier::Coherent);
    if (familyOf(element) != Family::SubpassInput)
        qualifiers.inputAttachment = Unset;
    if (element->is(TypeKind::RayQuery))
        checker.report(declaration.loc, diag::UniformRayQuery);

    Variable* variable = addGlobal(checker, name, type, declaration.loc, qualifiers);
    if (hasCounter(type))
        declareCounter(checker, declaration, *variable);
    nameResource(checker, *variable, declared);
    return variable;
}

// Gives each resource in a uniform its own variable, named as "lights[0].shadow". The rest go into a block.
void splitUniform(Checker& checker, Split& split, const Declaration& whole, const Declaration& part,
                  Name* name, int32_t& slot, uint64_t row = 0) {
    const Type* type = split.type;
    const bool flattensArray = type->isArray() && !type->isUnsizedArray() &&
                               checker.options.hlsl.flattensUniformArrays &&
                               (checker.dialect().numbersAllResources ||
                                (&part == &whole && !type->withoutArrays()->is(TypeKind::Buffer)));
    if (!type->holds.has(Holds::Opaque))
        return addBlockMember(checker, split, part, name);
    if (type->withoutArrays()->isOpaque() && !flattensArray) {
        split.variable = declareResource(checker, whole, part.type, name, type, slot);
        if (part.type.isCoherent)
            split.variable->qualifiers.flags.add(Qualifier::Coherent);
        return;
    }
    split.parts = checker.arena.makeArray<Split>(type->partCount());
    for (uint32_t i = 0; type->isArray() && i < type->size; ++i) {
        // DXC counts the elements of an array of arrays with one index.
        const uint64_t index = row * type->size + i;
        const bool isRow = checker.dialect().usesDxcNames && type->element->isArray();
        split.parts[i].type = type->element;
        splitUniform(checker, split.parts[i], whole, part,
                     isRow ? name : checker.join(name->text(), '[' + std::to_string(index) + ']'), slot,
                     isRow ? index : 0);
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

// The resources that are declared inside a cbuffer are numbered before it. One that holds nothing else has no
// binding, and leaves its register to them.
void orderAfterResources(Checker& checker, Variable* block) {
    ArenaVector<Variable*>& globals = checker.module.globals;
    Variable** position = globals.end();
    while (*--position != block) {
    }
    std::rotate(position, position + 1, globals.end());
    if (!block->type->record->members.empty())
        return;
    globals.pop();
    for (Variable* inner : std::span(position, globals.end())) {
        Qualifiers& own = inner->qualifiers;
        if (own.registerClass == 0 || own.binding != Unset || block->qualifiers.binding == Unset ||
            familyOf(inner->type->withoutArrays()) == Family::Counter)
            continue;
        own.registerClass = block->qualifiers.registerClass;
        own.bindingIsFinal = block->qualifiers.bindingIsFinal;
        own.set = block->qualifiers.set;
        own.binding = block->qualifiers.binding++;
    }
}

} // namespace

void refuseAttribute(Checker& checker, const Declaration& declaration, AttributeKind kind,
                     std::string_view what) {
    if (const KnownAttribute* attribute = findAttribute(declaration.attributes, kind);
        attribute && checker.dialect().checksInterface)
        checker.report(attribute->loc, diag::AttributeDoesNotApply, attribute->name, what);
}

Variable* beginBuffer(Checker& checker, const Declaration& declaration, bool isTextureBuffer) {
    const Qualifiers qualifiers = blockQualifiers(checker, declaration, isTextureBuffer);
    const Type* type = newBlockStruct(checker, declaration.name, declaration.loc, qualifiers).record->type;
    Variable* block = addGlobal(checker, nullptr, type, declaration.loc, qualifiers);
    nameBuffer(checker, *block);
    return block;
}

void finishBuffer(Checker& checker, Variable* block) {
    checker.sema.checkTypeLimits(block->loc, checker.types.finishStruct(block->type->record));
    checkOffsets(checker, *block->type->record);
    if (checker.module.numbersAllResources && block != checker.resources.globalBlock)
        orderAfterResources(checker, block);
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
        const KnownAttribute* pushed = findAttribute(declaration.attributes, AttributeKind::PushConstant);
        entity.constant =
            isBlock ? checker.fail(pushed ? pushed->loc : declaration.loc, diag::BlockNeedsStruct, type)
                    : checker.fail(declaration.loc, diag::TooManyVariables, type);
        return entity;
    }
    if (!type->holds.has(Holds::Opaque))
        refuseAttribute(checker, declaration, AttributeKind::Binding, "a member of a constant buffer");
    checker.module.arraysSpanBindings |= checker.module.numbersAllResources && isSplit;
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

void finishResources(Checker& checker) {
    if (Variable* block = checker.resources.globalBlock) {
        if (checker.dialect().usesVulkanLayout)
            placeAfterRegisters(checker, *block->type->record);
        finishBuffer(checker, block);
    }
    bindHeaps(checker);
}

} // namespace shale::core::hlsl
