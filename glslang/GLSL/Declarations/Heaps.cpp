// Resources in descriptor heaps (GL_EXT_descriptor_heap and GL_EXT_structured_descriptor_heap). They are
// checked as ordinary uniforms and blocks first, marked by the heap's BuiltIn, and moved into the heap when
// declared.
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/GLSL/Statements/Statements.h"
#include "glslang/Support/Catalogue/Resources.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

// Whether every descriptor in a type is a sampler, or none is.
bool suitsHeap(const Type* type, bool isSamplerHeap) {
    type = type->withoutArrays();
    if (type->isStruct() && type->holds.has(Holds::Opaque))
        return std::ranges::all_of(type->record->members, [=](const Member& member) {
            return suitsHeap(member.type, isSamplerHeap);
        });
    if (isSamplerHeap || !type->isOpaque())
        return !type->isOpaque() || type->is(TypeKind::Sampler);
    return type->is(TypeKind::Image) || type->is(TypeKind::Buffer) ||
           type->is(TypeKind::AccelerationStructure) || type->is(TypeKind::Tensor);
}

const Type* withBuffers(Unit& unit, const Type* type) {
    if (type->isArray())
        return unit.types.array(withBuffers(unit, type->element), type->size, type->sizeExpr);
    return type->isBlock() ? unit.types.buffer(type, type->record->name) : type;
}

} // namespace

bool isInHeap(const Qualifiers& qualifiers) {
    return qualifiers.builtIn == spv::BuiltIn::ResourceHeapEXT ||
           qualifiers.builtIn == spv::BuiltIn::SamplerHeapEXT;
}

bool isHeapBlock(const Qualifiers& qualifiers) {
    return isInHeap(qualifiers) && qualifiers.storageClass == spv::StorageClass::UniformConstant;
}

void addHeapOffset(Unit& unit, Qualifiers& qualifiers, const Item& item) {
    Expr* offset = item.value;
    if (offset && offset->isInvalid())
        return;
    const Qualifiers source = offset ? accessQualifiers(offset) : Qualifiers{};
    const bool isFixed = source.storage == Storage::Uniform || source.storage == Storage::PushConstant ||
                         source.has(Qualifier::ReadOnly);
    if (!offset || !(offset->type->isScalarOf(Scalar::Int) || offset->type->isScalarOf(Scalar::Uint)) ||
        offset->hasEffects() || !(isFixed || offset->isConstantOrSpecializable()))
        return unit.report(item.loc, diag::BadHeapOffset);
    addDecoration(unit, qualifiers, spv::Decoration::OffsetIdEXT, {&offset, 1}, true);
}

void moveIntoHeap(Unit& unit, Variable& variable) {
    Qualifiers& qualifiers = variable.qualifiers;
    const Type* element = variable.type->withoutArrays();
    const Name* name = variable.name || !element->isBlock() ? variable.name : element->record->name;
    const auto refuse = [&](Text reason) {
        unit.report(variable.loc, diag::BadHeapDeclaration, name, reason);
    };
    const bool isWhole = isHeapBlock(qualifiers);
    for (const Decoration* entry = qualifiers.decorations; entry; entry = entry->next)
        if (entry->decoration == spv::Decoration::OffsetIdEXT)
            variable.initializer = entry->operands[0];
    if (!isInHeap(qualifiers))
        return refuse("it has 'descriptor_stride' but not 'descriptor_heap'");
    if (!isWhole) {
        if (element->isBlock())
            element->record->qualifiers.builtIn = spv::BuiltIn::Absent;
        if (element->is(TypeKind::Sampler))
            qualifiers.builtIn = spv::BuiltIn::SamplerHeapEXT;
        variable.type = withBuffers(unit, variable.type);
    }
    if (qualifiers.binding != Unset || qualifiers.set != Unset)
        refuse("it has a 'set' or a 'binding'");
    else if (variable.type->isArray() == isWhole)
        refuse(isWhole ? "it is an array" : "it is not an array");
    else if (!isWhole && variable.initializer)
        refuse("only a 'resourceheap' or 'samplerheap' block has a 'heap_offset'");
    else if (!suitsHeap(variable.type, qualifiers.builtIn == spv::BuiltIn::SamplerHeapEXT) ||
             (!isWhole && !variable.type->withoutArrays()->isOpaque()))
        refuse("that heap does not hold such descriptors");
    qualifiers.storage = Storage::Explicit;
    qualifiers.flags.add(Qualifier::Immutable);
    variable.usedLength = IndexedAtRunTime;
}

void declareBufferType(Unit& unit, const Struct& record, const Declarator& instance) {
    if (instance.name)
        reportMisplaced(unit, instance.loc, "buffer_type", "a block with an instance name");
    if (checkNewName(unit, record.loc, record.name))
        unit.scopes.declare(record.name, Symbol::Kind::Type, record.loc)->type =
            unit.types.buffer(record.type, record.name);
}

Specifiers* checkInlineBlock(Unit& unit, Specifiers* specifiers, const MemberList& body,
                             const Declarator& member) {
    Specifiers* result = addType(unit, nullptr, member.loc, {unit.types.invalid(), false});
    if (!unit.require(member.loc, When::HeapBlocks, "a block inside a block"))
        return result;
    // No source can spell the type's name.
    Name* name = unit.intern(std::string(member.name->text()) + "@" + std::to_string(unit.types.count()));
    if (specifiers->findLayout(LayoutKind::BufferReference))
        declareReference(unit, member.loc, name);
    else
        addLayout(unit, *specifiers, {.loc = member.loc, .name = unit.intern("buffer_type")});
    enterFrame(unit, member.loc, Frame::Kind::Members, false);
    checkBlock(unit, {member.loc, name, specifiers}, body, {});
    if (name->symbol && name->symbol->kind == Symbol::Kind::Type)
        result->type = name->symbol->type;
    return result;
}

} // namespace shale::core::glsl
