// Declares built-in variables, blocks and constants from their rows (GLSL 4.60, chapter 7).
#include "glslang/Support/Catalogue/Variables.h"
#include "glslang/GLSL/BuiltIns/BuiltIns.h"
#include "glslang/GLSL/Stage/Stage.h"
#include "glslang/Support/ScopedValue.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

constexpr Instruction Transpose{.opcodes = {uint16_t(spv::Op::Transpose)}};

const Type* withLength(Unit& unit, const Type* type, ArrayLength length, uint16_t traits) {
    const ResourceLimits& limits = unit.options.limits;
    const auto array = [&](const Type* element, int size) {
        return unit.types.array(element, static_cast<uint32_t>(std::max(size, 1)));
    };
    if (length.limit)
        type = array(type, limits.*length.limit);
    else if ((traits & IsSampleMask) != 0 && (unit.isEs() || unit.isSpirv()))
        type =
            unit.isEs() ? array(type, (limits.maxSamples + 31) / 32) : unit.types.array(type, Type::Unsized);
    else if (length.fixed != 0)
        type = length.fixed == Implicit ? unit.types.array(type, Type::Unsized) : array(type, length.fixed);
    return (traits & IsPerView) != 0 ? array(type, limits.maxMeshViewCountNV) : type;
}

Qualifiers builtInQualifiers(const Unit& unit, const Type* type, spv::BuiltIn builtIn, Precision precision,
                             uint16_t traits) {
    Qualifiers qualifiers{.builtIn = builtIn, .flags = Qualifier::Predeclared};
    const Type* element = type->withoutArrays();
    if (unit.isEs() && element->isPrimitive() && element->scalar != Scalar::Bool)
        qualifiers.precision = precision;
    qualifiers.flags.set(Qualifier::Patch, (traits & IsPatch) != 0);
    qualifiers.flags.set(Qualifier::PerPrimitive, (traits & IsPerPrimitive) != 0);
    qualifiers.flags.set(Qualifier::PerView, (traits & IsPerView) != 0);
    return qualifiers;
}

Struct* makeRecord(Unit& unit, Owner owner, Text name) {
    std::vector<const BuiltInMember*> rows;
    for (const BuiltInMember& row : allBuiltInMember())
        if (row.owner == owner &&
            (unit.has(row.availability) || (row.builtIn == spv::BuiltIn::PointSize && unit.isEs())))
            rows.push_back(&row);
    std::ranges::sort(rows, {}, &BuiltInMember::position);
    Struct* record = unit.types.declareStruct(unit.intern(name), {});
    for (const BuiltInMember* row : rows)
        record->members.push(unit.arena, makeBuiltInMember(unit, *row));
    unit.types.finishStruct(record);
    return record;
}

const Type* makeBlock(Unit& unit, Owner owner, Storage storage) {
    Struct* record = makeRecord(unit, owner, blockNameOf(owner));
    record->isBlock = true;
    record->qualifiers = {.storage = storage, .flags = Qualifier::Predeclared};
    return record->type;
}

Variable* addVariable(Unit& unit, SourceLoc loc, Name* name, const Type* type, Qualifiers qualifiers) {
    Variable* variable = unit.context.newVariable(name, type, loc, qualifiers);
    if (variable->storage() == Storage::Output) {
        variable->qualifiers.flags.set(Qualifier::Invariant,
                                       unit.outputsAreInvariant && !type->withoutArrays()->isBlock());
        // It was declared before any default layout of the shader's.
        ScopedValue initialDefaults(unit.defaults, {});
        resolveCapture(unit, {loc, name, type, variable->qualifiers});
    }
    if (variable->storage() != Storage::Const)
        unit.addGlobal(variable);
    if (name)
        unit.scopes.declareOuter(Scopes::BuiltInDepth, name, Symbol::Kind::Variable, {})->variable = variable;
    return variable;
}

Variable* declaredBuiltIn(const Name* name) {
    const Symbol* symbol = name->symbol;
    while (symbol && symbol->depth != Scopes::BuiltInDepth)
        symbol = symbol->shadowed;
    return symbol ? symbol->variable : nullptr;
}

// Two names can stand for one SPIR-V built-in, which a module may declare only once.
Variable* findSynonym(const Unit& unit, const BuiltInVariable& row) {
    for (const BuiltInVariable& other : allBuiltInVariable())
        if (other.builtIn == row.builtIn && other.storage == row.storage &&
            other.type.scalar == row.type.scalar && &other != &row)
            if (Variable* variable = declaredBuiltIn(unit.context.names.intern(nameOf(other)));
                variable && variable->qualifiers.builtIn == row.builtIn && variable->storage() == row.storage)
                return variable;
    return nullptr;
}

const Type* typeOfRow(Unit& unit, const BuiltInVariable& row) {
    return row.members == Owner::None ? typeFromRecipe(unit, row.type) : builtInStruct(unit, row.members);
}

Variable* variableOf(Unit& unit, SourceLoc loc, Name* name, const BuiltInVariable& row) {
    if (Variable* known = declaredBuiltIn(name))
        return known;
    if (Variable* synonym = row.builtIn == NoBuiltIn ? nullptr : findSynonym(unit, row))
        return unit.scopes.declareOuter(Scopes::BuiltInDepth, name, Symbol::Kind::Variable, {})->variable =
                   synonym;
    const bool isBlock = BlockOwners.has(row.members);
    const Type* element = isBlock ? makeBlock(unit, row.members, row.storage) : typeOfRow(unit, row);
    const Type* type = withLength(unit, element, row.length, row.traits);
    Qualifiers qualifiers = builtInQualifiers(unit, type, row.builtIn, row.precision, row.traits);
    qualifiers.storage = row.storage;
    if ((row.traits & IsFirstColor) != 0)
        qualifiers.location = 0;
    qualifiers.flags.set(Qualifier::Flat, unit.stage() == Stage::Fragment && row.storage == Storage::Input &&
                                              type->holds.has(Holds::Integer));
    Variable* variable = addVariable(unit, loc, name, type, qualifiers);
    if (isBlock)
        unit.builtInBlocks[static_cast<size_t>(row.members)] = variable;
    if (isBlock || (unit.stage() == Stage::Mesh && row.storage == Storage::Output))
        sizePerVertexArray(unit, loc, *variable);
    return variable;
}

Variable* constantOf(Unit& unit, SourceLoc loc, Name* name, const BuiltInConstant& row) {
    if (Variable* known = declaredBuiltIn(name))
        return known;
    const auto component = [&](Limit limit) {
        return unit.sema.makeInteger(loc, row.scalar, limit ? unit.options.limits.*limit : row.value);
    };
    Expr* value =
        row.y ? unit.sema.makeComposite(loc, unit.types.vector(row.scalar, 3),
                                        std::array{component(row.x), component(row.y), component(row.z)})
              : component(row.x);
    Qualifiers qualifiers = builtInQualifiers(unit, value->type, NoBuiltIn,
                                              row.y ? Precision::High : Precision::Medium, NoTraits);
    qualifiers.storage = Storage::Const;
    Variable* variable = addVariable(unit, loc, name, value->type, qualifiers);
    variable->initializer = value;
    return variable;
}

std::optional<NamedMemory> looseMember(Unit& unit, SourceLoc loc, Name* name, const BuiltInMember& row) {
    Variable*& block = unit.builtInBlocks[static_cast<size_t>(row.owner)];
    if (!block) {
        const Type* type =
            makeBlock(unit, row.owner, row.owner == Owner::FragmentInput ? Storage::Input : Storage::Output);
        block = addVariable(unit, loc, nullptr, type, type->record->qualifiers);
    }
    if (!block->type->isStruct() || !useBuiltInMember(unit, loc, *block->type->record, name))
        return std::nullopt;
    return NamedMemory{block, unit.types.findMember(block->type->record, name)};
}

Owner ownerOf(const Unit& unit, const Struct& block) {
    const auto found = std::ranges::find_if(unit.builtInBlocks, [&](const Variable* variable) {
        return variable && variable->type->withoutArrays() == block.type;
    });
    return found == unit.builtInBlocks.end() ? Owner::None
                                             : static_cast<Owner>(found - unit.builtInBlocks.begin());
}

Expr* useVariable(Unit& unit, SourceLoc loc, Name* name, const BuiltInVariable& row) {
    Sema& sema = unit.sema;
    if (row.builtIn == spv::BuiltIn::WorkgroupSize)
        return workgroupSize(unit, loc);
    // Vulkan lets that stage declare it, but not use it.
    if (row.builtIn == spv::BuiltIn::Layer && unit.stage() == Stage::TessControl)
        unit.require(loc, When::NotVulkan, name);
    Expr* value = sema.makeVariable(loc, variableOf(unit, loc, name, row));
    if ((row.traits & IsTransposed) != 0)
        return sema.makeInstruction(loc, &Transpose, unit.types.matrix(Scalar::Float, 3, 4), {&value, 1});
    if ((row.traits & IsPackedMask) != 0)
        return sema.makeBitcast(loc, sema.makeSlice(loc, value, 0, 2), unit.types.scalar(Scalar::Uint64));
    return value;
}

} // namespace

Text blockNameOf(Owner owner) {
    switch (owner) {
    case Owner::FragmentInput: return "gl_PerFragment";
    case Owner::MeshVertexEXT: return "gl_MeshPerVertexEXT";
    case Owner::MeshPrimitiveEXT: return "gl_MeshPerPrimitiveEXT";
    case Owner::MeshVertexNV: return "gl_MeshPerVertexNV";
    case Owner::MeshPrimitiveNV: return "gl_MeshPerPrimitiveNV";
    default: return "gl_PerVertex";
    }
}

const Type* builtInStruct(Unit& unit, Owner owner) {
    const Type*& type = unit.builtInStructs[static_cast<size_t>(owner)];
    if (!type)
        type = makeRecord(unit, owner,
                          nameOf(*std::ranges::find(allBuiltInStruct(), owner, &BuiltInStruct::members)))
                   ->type;
    return type;
}

Member makeBuiltInMember(Unit& unit, const BuiltInMember& row) {
    const Type* type = withLength(unit, typeFromRecipe(unit, row.type), row.length, row.traits);
    Member member{.name = unit.intern(nameOf(row)),
                  .type = type,
                  .qualifiers = builtInQualifiers(unit, type, row.builtIn, Precision::High, row.traits)};
    member.qualifiers.flags.set(Qualifier::Predeclared, BlockOwners.has(row.owner));
    member.qualifiers.flags.set(Qualifier::Invariant,
                                unit.outputsAreInvariant && row.owner == Owner::VertexOutput);
    return member;
}

const BuiltInMember* findMemberRow(Owner owner, Name* name) {
    const auto rows = findBuiltInMember(name);
    const auto row = std::ranges::find(rows, owner, &BuiltInMember::owner);
    return row == rows.end() ? nullptr : &*row;
}

const BuiltInMember* findLooseMemberRow(const Unit& unit, Name* name) {
    if (unit.stage() == Stage::TessControl)
        return nullptr;
    return findMemberRow(unit.stage() == Stage::Fragment ? Owner::FragmentInput : Owner::VertexOutput, name);
}

bool useBuiltInMember(Unit& unit, SourceLoc loc, Struct& block, Name* name) {
    const BuiltInMember* row = findMemberRow(ownerOf(unit, block), name);
    if (!row)
        return true;
    if (!unit.require(loc, row->availability, name))
        return false;
    if (unit.types.findMember(&block, name) != Unset)
        return true;
    if (block.loc) {
        unit.report(loc, diag::MemberNotRedeclared, name, block.name);
        return false;
    }
    block.members.push(unit.arena, makeBuiltInMember(unit, *row));
    unit.types.finishStruct(&block);
    return true;
}

Expr* useBuiltInVariable(Unit& unit, SourceLoc loc, Name* name) {
    if (!name->text().starts_with("gl_"))
        return useYuvStandard(unit, loc, name);
    const auto variables = findBuiltInVariable(name);
    const BuiltInMember* member = findLooseMemberRow(unit, name);
    const bool prefersMember =
        member && !unit.firstAvailable(variables) && (variables.empty() || unit.has(member->availability));
    if (prefersMember) {
        const auto place = unit.require(loc, member->availability, name)
                               ? looseMember(unit, loc, name, *member)
                               : std::nullopt;
        return place ? unit.sema.makeMember(loc, unit.sema.makeVariable(loc, place->variable),
                                            static_cast<uint32_t>(place->member))
                     : unit.sema.makeInvalid();
    }
    if (!variables.empty()) {
        const BuiltInVariable* row = unit.requireRow(loc, variables, name);
        return unit.has(row->availability) || unit.options.relaxedErrors ? useVariable(unit, loc, name, *row)
                                                                         : unit.sema.makeInvalid();
    }
    const auto constants = findBuiltInConstant(name);
    if (constants.empty())
        return nullptr;
    const BuiltInConstant* available = unit.firstAvailable(constants);
    const BuiltInConstant& row = available ? *available : constants[0];
    unit.tolerate(loc, row.availability, quoted(name->text()));
    return unit.sema.makeVariable(loc, constantOf(unit, loc, name, row));
}

std::optional<NamedMemory> findNamedMemory(Unit& unit, SourceLoc loc, Name* name) {
    if (const Symbol* symbol = name->symbol;
        symbol && (symbol->kind == Symbol::Kind::Variable || symbol->kind == Symbol::Kind::BlockMember))
        return NamedMemory{symbol->variable,
                           symbol->kind == Symbol::Kind::Variable ? Unset : symbol->memberIndex};
    if (const BuiltInVariable* row = unit.firstAvailable(findBuiltInVariable(name));
        row && row->storage != Storage::Const)
        return NamedMemory{variableOf(unit, loc, name, *row)};
    if (const BuiltInConstant* row = unit.firstAvailable(findBuiltInConstant(name)))
        return NamedMemory{constantOf(unit, loc, name, *row)};
    const BuiltInMember* member = findLooseMemberRow(unit, name);
    return member && unit.has(member->availability) ? looseMember(unit, loc, name, *member) : std::nullopt;
}

bool checkBuiltInArrayLimit(Unit& unit, SourceLoc loc, Text name, int64_t length) {
    const ResourceLimits& limits = unit.options.limits;
    int64_t most = INT64_MAX;
    if (name.starts_with("gl_ClipDistance"))
        most = limits.maxClipDistances;
    else if (name.starts_with("gl_CullDistance"))
        most = limits.maxCullDistances;
    else if (name == "gl_TexCoord")
        most = limits.maxTextureCoords;
    else if (name.starts_with("gl_SampleMask"))
        most = (limits.maxSamples + 31) / 32;
    if (length > most)
        unit.report(loc, diag::BuiltInArrayTooLong, name, most);
    return length <= most;
}

} // namespace shale::core::glsl
