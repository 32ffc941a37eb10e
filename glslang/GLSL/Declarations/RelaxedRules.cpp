// What OpenGL has and Vulkan lacks. Resources in structs become variables of their own, and with
// GL_EXT_vulkan_glsl_relaxed ('-R') loose uniforms and atomic counters become members of blocks.
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/Support/Catalogue/Resources.h"
#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

const Type* withElement(Unit& unit, const Type* type, const Type* element) {
    return type->isArray()
               ? unit.types.array(withElement(unit, type->element, element), type->size, type->sizeExpr)
               : element;
}

// As in glslang, an 'int' keeps the place of each opaque member.
const Type* withoutOpaqueMembers(Unit& unit, const Type* type) {
    const Type* element = type->withoutArrays();
    if (!type->holds.has(Holds::Opaque) || !element->isStruct())
        return type->holds.has(Holds::Opaque) ? withElement(unit, type, unit.types.scalar(Scalar::Int))
                                              : type;
    Struct* record = unit.types.declareStruct(element->record->name, element->record->loc);
    for (Member member : element->record->members) {
        if (member.type->withoutArrays()->isOpaque())
            member.name = unit.intern(std::string("/*").append(member.name->text()).append("*/"));
        member.type = withoutOpaqueMembers(unit, member.type);
        record->members.push(unit.arena, member);
    }
    return withElement(unit, type, unit.types.finishStruct(record));
}

std::string pathOfPart(const std::string& path, const Type* type, uint32_t index) {
    return type->isStruct() ? path + "." + std::string(type->record->members[index].name->text())
                            : path + "[" + std::to_string(index) + "]";
}

bool canSplit(const Type* type) {
    return type->withoutArrays()->isStruct() && type->holds.has(Holds::Opaque) &&
           !type->holds.has(Holds::UnsizedArray) && type->scalarCount <= limits::GlobalVariables;
}

// The value of type `type` whose plain parts are in `stored`. Each opaque part becomes a uniform named
// `path`.
Expr* rejoinOpaqueMembers(Unit& unit, SourceLoc loc, const Type* type, Expr* stored, const std::string& path,
                          Precision precision) {
    Sema& sema = unit.sema;
    if (!type->holds.has(Holds::Opaque))
        return stored;
    if (type->isOpaque()) {
        Variable* variable = unit.context.newVariable(unit.intern(path), type, loc,
                                                      {.storage = Storage::Uniform, .precision = precision});
        checkResource(unit, {loc, variable->name, type, variable->qualifiers});
        unit.addGlobal(variable);
        return sema.makeVariable(loc, variable);
    }
    ExprList parts;
    for (uint32_t i = 0; i < type->partCount(); ++i) {
        const Member* member = type->isStruct() ? &type->record->members[i] : nullptr;
        parts.push(unit.arena, rejoinOpaqueMembers(unit, loc, type->part(i), sema.makePart(loc, stored, i),
                                                   pathOfPart(path, type, i),
                                                   member ? member->qualifiers.precision : precision));
    }
    return sema.makeComposite(loc, type, parts);
}

// The same for a struct of nothing but resources, whose bindings follow one another. Null if it holds
// anything else.
Expr* splitResources(Unit& unit, SourceLoc loc, const Type* type, const std::string& path, Qualifiers& next) {
    if (type->withoutArrays()->isOpaque()) {
        Variable* variable = unit.context.newVariable(unit.intern(path), type, loc, next);
        checkResource(unit, {loc, variable->name, type, variable->qualifiers});
        unit.addGlobal(variable);
        next.binding += next.binding == Unset ? 0 : 1;
        return unit.sema.makeVariable(loc, variable);
    }
    if (!type->holds.has(Holds::Opaque))
        return nullptr;
    const std::span<Expr*> parts = unit.arena.makeArray<Expr*>(type->partCount());
    for (uint32_t i = 0; i < parts.size(); ++i)
        if (!(parts[i] = splitResources(unit, loc, type->part(i), pathOfPart(path, type, i), next)))
            return nullptr;
    return unit.sema.makeComposite(loc, type, parts);
}

Variable* gatheringBlock(Unit& unit, SourceLoc loc, Name* name, Qualifiers qualifiers) {
    const auto hasName = [name](const Variable* block) { return block->type->record->name == name; };
    if (const auto known = std::ranges::find_if(unit.gatheredBlocks, hasName);
        known != unit.gatheredBlocks.end())
        return *known;
    qualifiers.matrixOrder = MatrixOrder::ColumnMajor;
    applyBlockBacking(unit, name, qualifiers);
    qualifiers.packing = qualifiers.storage == Storage::Uniform ? Packing::Std140 : Packing::Std430;
    Struct* record = unit.types.declareStruct(name, loc);
    record->isBlock = true;
    record->qualifiers = qualifiers;
    Variable* block = unit.context.newVariable(nullptr, record->type, loc, qualifiers);
    unit.addGlobal(block);
    return unit.gatheredBlocks.emplace_back(block);
}

Variable* uniformBlock(Unit& unit, SourceLoc loc) {
    const Options& options = unit.options;
    Name* name =
        unit.intern(options.globalBlockName.empty() ? "gl_DefaultUniformBlock" : options.globalBlockName);
    return gatheringBlock(
        unit, loc, name,
        {.storage = Storage::Uniform, .set = options.globalBlockSet, .binding = options.globalBlockBinding});
}

Variable* counterBlock(Unit& unit, SourceLoc loc, int32_t binding) {
    const GlslOptions& options = unit.options.glsl;
    Name* name =
        unit.intern(std::string(options.atomicCounterBlockName) + "_" + std::to_string(std::max(binding, 0)));
    return gatheringBlock(unit, loc, name,
                          {.storage = Storage::Buffer,
                           .set = options.atomicCounterSet,
                           .binding = unit.options.mapsBindings ? Unset : binding});
}

} // namespace

bool tryGatherIntoBlock(Unit& unit, SourceLoc loc, Name* name, const Type* type, const Qualifiers& qualifiers,
                        const Initializer* initializer) {
    const bool isCounter = type->withoutArrays()->is(TypeKind::AtomicCounter);
    if (!unit.isOn(Switch::relaxedRules) || qualifiers.storage != Storage::Uniform || type->isInvalid() ||
        (type->withoutArrays()->isOpaque() && !isCounter))
        return false;
    const bool isSplit = !isCounter && type->holds.has(Holds::Opaque);
    if (isSplit && !canSplit(type))
        return false;
    // The extension ignores the value, but an array still takes its size from it.
    if (const Expr* value = initializer ? checkInitializer(unit, type, *initializer) : nullptr;
        value && !value->isInvalid()) {
        type = value->type;
        unit.report(loc, diag::InitializerIgnored, name);
    }
    if (qualifiers.location != Unset)
        unit.report(loc, diag::LocationIgnored, name);
    Variable* block = isCounter ? counterBlock(unit, loc, qualifiers.binding) : uniformBlock(unit, loc);
    Member member{.name = name,
                  .type = isCounter ? withElement(unit, type, unit.types.scalar(Scalar::Uint))
                                    : withoutOpaqueMembers(unit, type),
                  .loc = loc};
    member.qualifiers = {.precision = qualifiers.precision, .matrixOrder = MatrixOrder::ColumnMajor};
    if (isCounter)
        member.qualifiers.flags = {Qualifier::Coherent, Qualifier::Volatile};
    if (!checkNewName(unit, loc, name))
        return true;
    Struct* record = block->type->record;
    const uint32_t index = record->members.size();
    record->members.push(unit.arena, member);
    Symbol* symbol =
        unit.scopes.declare(name, isSplit ? Symbol::Kind::SplitStruct : Symbol::Kind::BlockMember, loc);
    if (isSplit) {
        Expr* stored = unit.sema.makeMember(loc, unit.sema.makeVariable(loc, block), index);
        symbol->value =
            rejoinOpaqueMembers(unit, loc, type, stored, std::string(name->text()), Precision::None);
        unit.module.allowsResourceValues = true;
    } else {
        symbol->variable = block;
        symbol->memberIndex = static_cast<uint16_t>(index);
    }
    return true;
}

bool trySplitResources(Unit& unit, SourceLoc loc, Name* name, const Type* type, Qualifiers qualifiers) {
    if (!unit.isVulkan() || qualifiers.storage != Storage::Uniform || !canSplit(type))
        return false;
    Expr* value = splitResources(unit, loc, type, std::string(name->text()), qualifiers);
    if (value && checkNewName(unit, loc, name)) {
        unit.scopes.declare(name, Symbol::Kind::SplitStruct, loc)->value = value;
        unit.module.allowsResourceValues = true;
    }
    return value != nullptr;
}

void applyBlockBacking(Unit& unit, const Name* block, Qualifiers& qualifiers) {
    for (const BlockBacking& backing : unit.options.glsl.blockBackings) {
        if (backing.block != block->text())
            continue;
        qualifiers.storage = backing.kind == BlockBacking::Kind::Uniform  ? Storage::Uniform
                             : backing.kind == BlockBacking::Kind::Buffer ? Storage::Buffer
                                                                          : Storage::PushConstant;
        if (qualifiers.storage == Storage::PushConstant)
            qualifiers.set = qualifiers.binding = Unset;
        if (qualifiers.storage == Storage::Uniform && qualifiers.packing == Packing::Std430)
            qualifiers.packing = Packing::Std140;
    }
}

} // namespace shale::core::glsl
