// What the application binds: constant buffers, loose uniforms, textures, buffers with their counters, and
// the descriptor heaps.
#include "glslang/Support/Catalogue/Resources.h"
#include "glslang/AST/Layout.h"
#include "glslang/Support/Catalogue/Types.h"
#include "glslang/Support/Limits.h"
#include "hlsl/Check/Checker.h"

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

const Type* withElement(TypeTable& types, const Type* shape, const Type* element) {
    return shape->isArray()
               ? types.array(withElement(types, shape->element, element), shape->size, shape->sizeExpr)
               : element;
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

} // namespace

Name* Checker::counterName(const Name* buffer) {
    return join(textOf(buffer), "@count");
}

const Type* Checker::counterTypeFor(const Type* buffer) {
    return withElement(types, buffer, counterType());
}

Qualifiers Checker::resourceQualifiers(const Declaration& declaration, Storage storage, char letter) {
    Qualifiers qualifiers = qualifiersOf(declaration);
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

Qualifiers Checker::blockQualifiers(const Declaration& declaration, bool isTextureBuffer) {
    const Storage storage = blockStorage(declaration, isTextureBuffer);
    Qualifiers qualifiers = resourceQualifiers(declaration, storage, isTextureBuffer ? 't' : 'b');
    const KnownAttribute* packing = findAttribute(declaration.attributes, AttributeKind::Packing);
    qualifiers.packing = packing ? static_cast<Packing>(packing->row->value) : packingFor(storage);
    qualifiers.matrixOrder =
        declaration.has(Modifier::RowMajor) ? MatrixOrder::ColumnMajor : MatrixOrder::RowMajor;
    qualifiers.flags.set(Qualifier::ReadOnly, storage == Storage::Buffer || storage == Storage::ShaderRecord);
    return qualifiers;
}

StructInfo& Checker::newBlockStruct(Name* name, SourceLoc loc, const Qualifiers& qualifiers) {
    StructInfo& block = *newStruct(name, loc);
    block.isComplete = true;
    block.record->isBlock = true;
    block.record->qualifiers = {.storage = qualifiers.storage,
                                .packing = qualifiers.packing,
                                .matrixOrder = qualifiers.matrixOrder,
                                .flags = qualifiers.flags & MemoryQualifiers};
    return block;
}

Variable* Checker::beginBuffer(const Declaration& declaration, bool isTextureBuffer) {
    const Qualifiers qualifiers = blockQualifiers(declaration, isTextureBuffer);
    const Type* type = newBlockStruct(declaration.name, declaration.loc, qualifiers).record->type;
    return addGlobal(nullptr, type, declaration.loc, qualifiers);
}

void Checker::finishBuffer(Variable* block) {
    sema.checkTypeLimits(block->loc, types.finishStruct(block->type->record));
    checkOffsets(*block->type->record);
}

Variable* Checker::globalBlock(const Declaration& declaration) {
    if (!globalBlock_) {
        const std::string_view name = options.globalBlockName.empty() ? "$Global" : options.globalBlockName;
        globalBlock_ = beginBuffer({.name = intern(name), .loc = declaration.loc}, false);
        if (options.hlsl.layout == HlslOptions::Layout::Default)
            globalBlock_->qualifiers.packing = globalBlock_->type->record->qualifiers.packing =
                Packing::HlslGlobals;
        globalBlock_->qualifiers.set = options.globalBlockSet;
        globalBlock_->qualifiers.binding = options.globalBlockBinding;
    }
    if (const KnownAttribute* binding = findAttribute(declaration.attributes, AttributeKind::GlobalBinding)) {
        globalBlock_->qualifiers.binding = binding->integer(0);
        globalBlock_->qualifiers.set = binding->arguments.size() > 1 ? binding->integer(1) : 0;
    }
    return globalBlock_;
}

void Checker::addBlockMember(Split& leaf, const Declaration& declaration, Name* name) {
    leaf.variable = place.block ? place.block : globalBlock(declaration);
    ArenaVector<Member>& members = leaf.variable->type->record->members;
    Qualifiers qualifiers = memberQualifiers(declaration);
    if (declaration.reg.letter == 'c' && qualifiers.offset == Unset && !place.block)
        qualifiers.offset = declaration.reg.number * 16;
    if (members.size() == limits::StructMembers)
        report(declaration.loc, diag::TooManyMembers, limits::StructMembers);
    else
        members.push(arena, {name, leaf.type, declaration.loc, false, 0, qualifiers});
    leaf.member = static_cast<int32_t>(members.size() - 1);
}

// ConstantBuffer<T>, TextureBuffer<T>, and a struct marked as push constants or as a shader record.
Variable* Checker::declareBlockVariable(const Declaration& declaration) {
    const Type* type = declaration.type.type;
    const StructInfo& viewed = infoOf(type->withoutArrays());
    const Qualifiers qualifiers =
        blockQualifiers(declaration, declaration.type.wrapper == Family::TextureBuffer);
    StructInfo& block = newBlockStruct(declaration.name, declaration.loc, qualifiers);
    Struct* record = block.record;
    block = viewed;
    block.record = record;
    block.viewOf = viewed.record->type;
    for (const Member& member : viewed.record->members)
        record->members.push(arena, member);
    types.finishStruct(record);
    checkOffsets(*record);
    return addGlobal(declaration.name, withOneDimension(types, withElement(types, type, record->type)),
                     declaration.loc, qualifiers);
}

// `slot` counts the resources that the declaration has made so far; they take consecutive registers.
Variable* Checker::declareResource(const Declaration& declaration, Name* name, const Type* type,
                                   int32_t& slot) {
    const Type* element = type->withoutArrays();
    const bool isBuffer = element->is(TypeKind::Buffer);
    if (type == declaration.type.type)
        type = withOneDimension(types, type);
    Qualifiers qualifiers =
        resourceQualifiers(declaration, isBuffer ? Storage::Buffer : Storage::Uniform, registerLetter(type));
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
        report(declaration.loc, diag::UniformRayQuery);

    Variable* variable = addGlobal(name, type, declaration.loc, qualifiers);
    if (hasCounter(type)) {
        Qualifiers counter{.storage = Storage::Buffer, .registerClass = 'u', .set = qualifiers.set};
        if (const KnownAttribute* binding =
                findAttribute(declaration.attributes, AttributeKind::CounterBinding)) {
            counter.binding = binding->integer(0);
            counter.bindingIsFinal = true;
        }
        variable->counter = addGlobal(counterName(name), counterTypeFor(type), declaration.loc, counter);
        Struct& block = *counterType()->element->record;
        block.name = block.name ? block.name : variable->counter->name;
    }
    return variable;
}

// Gives each resource in a uniform its own variable, named as "lights[0].shadow". The rest go into a block.
void Checker::splitUniform(Split& split, const Declaration& whole, const Declaration& part, Name* name,
                           int32_t& slot) {
    const Type* type = split.type;
    const bool flattensArray = type->isArray() && !type->isUnsizedArray() &&
                               options.hlsl.flattensUniformArrays && &part == &whole &&
                               !type->withoutArrays()->is(TypeKind::Buffer);
    if (!type->holds.has(Holds::Opaque))
        return addBlockMember(split, part, name);
    if (type->withoutArrays()->isOpaque() && !flattensArray) {
        split.variable = declareResource(whole, name, type, slot);
        if (part.type.isCoherent)
            split.variable->qualifiers.flags.add(Qualifier::Coherent);
        return;
    }
    split.parts = arena.makeArray<Split>(type->partCount());
    for (uint32_t i = 0; type->isArray() && i < type->size; ++i) {
        split.parts[i].type = type->element;
        splitUniform(split.parts[i], whole, part, join(name->text(), '[' + std::to_string(i) + ']'), slot);
    }
    for (const Field& field : type->isStruct() ? infoOf(type).fields : ArenaVector<Field>()) {
        Split& member = split.parts[field.member];
        if (std::exchange(member.type, type->part(field.member)))
            continue;
        if (field.kind == Field::Kind::Counter)
            member.variable = split.parts[field.member - 1].variable->counter;
        else
            splitUniform(member, whole, field.declaration,
                         join(name->text(), '.' + std::string(textOf(field.declaration.name))), slot);
    }
}

Entity Checker::declareUniform(const Declaration& declaration) {
    const Type* type = declaration.type.type;
    const Type* element = type->withoutArrays();
    Entity entity{.loc = declaration.loc, .type = declaration.type};
    const Family wrapper = declaration.type.wrapper;
    const bool isBlock = wrapper == Family::ConstantBuffer || wrapper == Family::TextureBuffer ||
                         blockStorage(declaration, false) != Storage::Uniform;
    const bool isBound = blockStorage(declaration, false) == Storage::Uniform;
    if (isBlock && isUserStruct(isBound ? element : type) && !type->holds.has(Holds::Opaque)) {
        entity.variable = declareBlockVariable(declaration);
        return entity;
    }
    const bool isSplit =
        type->holds.has(Holds::Opaque) && (!element->isOpaque() || options.hlsl.flattensUniformArrays);
    if (isBlock || (isSplit && leafCount(type) > MostSplitLeaves)) {
        entity.kind = Entity::Kind::Constant;
        entity.constant = isBlock ? fail(declaration.loc, diag::BlockNeedsStruct, type)
                                  : fail(declaration.loc, diag::TooManyVariables, type);
        return entity;
    }
    Split& split = *arena.make<Split>(type);
    int32_t slot = 0;
    splitUniform(split, declaration, declaration, declaration.name ? declaration.name : intern("@uniform"),
                 slot);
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

Expr* Checker::counterOf(Expr* buffer) {
    const SourceLoc loc = buffer->loc;
    const auto ofOperand = [&](size_t index) { return counterOf(buffer->operand(index)); };
    switch (buffer->kind) {
    case ExprKind::Variable:
        if (buffer->variable->counter)
            return sema.makeVariable(loc, buffer->variable->counter);
        return buffer->variable->is(VariableFlag::Alias) ? counterOf(buffer->variable->initializer) : nullptr;
    case ExprKind::Member:
        return buffer->hasEffects() ? nullptr : sema.makeMember(loc, buffer->operand(0), buffer->index + 1U);
    case ExprKind::Index: {
        Expr* counters = buffer->operand(1)->hasEffects() ? nullptr : ofOperand(0);
        return counters ? sema.makeIndex(loc, counters, buffer->operand(1)) : nullptr;
    }
    case ExprKind::Call:
        return sema.makeVariable(loc, static_cast<FunctionInfo*>(buffer->function->frontEnd)->resultCounter);
    case ExprKind::Assign: return ofOperand(0);
    case ExprKind::Sequence: return ofOperand(buffer->operandCount - 1);
    case ExprKind::Conditional: {
        Expr* ifTrue = buffer->hasEffects() ? nullptr : ofOperand(1);
        Expr* ifFalse = ifTrue ? ofOperand(2) : nullptr;
        return ifFalse ? sema.makeConditional(loc, buffer->operand(0), ifTrue, ifFalse) : nullptr;
    }
    case ExprKind::Construct: {
        std::vector<Expr*> counters;
        for (size_t i = 0; i < buffer->operandCount; ++i)
            if (!counters.emplace_back(ofOperand(i)))
                return nullptr;
        return sema.makeComposite(loc, counterTypeFor(buffer->type), counters);
    }
    default: return nullptr;
    }
}

// A heap is one binding, seen through an unsized array for each type that is read from it.
Expr* Checker::readHeap(Expr* entry, const DeclaredType& resource) {
    const SourceLoc loc = entry->loc;
    auto known = std::ranges::find_if(heaps_, [&](const HeapVariable& heap) {
        return heap.element == resource.type && heap.isCoherent == resource.isCoherent;
    });
    if (known == heaps_.end()) {
        const bool isSampler = resource.type->is(TypeKind::Sampler);
        Declaration declaration{
            .name = intern(isSampler ? "SamplerDescriptorHeap" : "ResourceDescriptorHeap"), .loc = loc};
        declaration.type = {.type = types.array(resource.type, Type::Unsized),
                            .wrapper = resource.wrapper,
                            .isCoherent = resource.isCoherent};
        known =
            heaps_.insert(known, {resource.type, resource.isCoherent, declareUniform(declaration).variable});
    }
    Expr* index = entry->is(ExprKind::Construct) ? entry->operand(0) : sema.makeMember(loc, entry, 0);
    return asValue(sema.makeIndex(loc, sema.makeVariable(loc, known->variable), index));
}

// As DXC does, the resource, sampler and counter heaps take the first free bindings of set 0, in that order.
void Checker::bindHeaps() {
    if (heaps_.empty())
        return;
    std::unordered_set<int32_t> taken;
    for (const Variable* variable : module.globals)
        if (variable->qualifiers.set <= 0)
            taken.insert(variable->qualifiers.binding);
    std::array<std::vector<Variable*>, 3> groups;
    for (const HeapVariable& heap : heaps_) {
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

} // namespace shale::core::hlsl
