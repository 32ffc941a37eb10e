// GLSL's rules for declarations (GLSL 4.60, chapter 4). A declaration that fails still declares its name.
#pragma once

#include "glslang/GLSL/Parser/Syntax.h"

namespace shale::core::glsl {

// A variable, or a member of a block, that is being declared.
struct Declared {
    SourceLoc loc;
    const Name* name;
    const Type* type;
    Qualifiers& qualifiers;
};

// ---- Types.cpp
const Type* typeFromRecipe(Unit& unit, const TypeRecipe& recipe);
const Type* checkTypeName(Unit& unit, SourceLoc loc, const Name* name);
// Reports a word that stands where a type must, and lets later uses of it pass in silence.
void reportUnknownType(Unit& unit, SourceLoc loc, Name* name);
const Type* checkArrayType(Unit& unit, SourceLoc loc, const Type* element, const ArraySizes& sizes);
// The same for sizes that follow the type's name.
const Type* checkArrayTypeName(Unit& unit, SourceLoc loc, const Type* element, const ArraySizes& sizes);

// Reports an array that lacks a size. Only the outermost may, and only if `outerMayBeOpen`.
bool checkSizesAreGiven(Unit& unit, SourceLoc loc, const Name* name, const Type* type, bool outerMayBeOpen);
MemberList* beginMembers(Unit& unit, SourceLoc loc, Name* name, Specifiers* block);
MemberList* addMember(Unit& unit, MemberList* list, Specifiers* specifiers, const Declarator& declarator);
// Applies the rules that structs and blocks share, and adds the member to `record`.
Member& checkMember(Unit& unit, Struct& record, const MemberDeclaration& declaration);
const Type* finishMembers(Unit& unit, Struct& record);
const Type* checkStruct(Unit& unit, const MemberList& head, const MemberList& body);

// ---- Qualifiers.cpp
inline constexpr QualifierSet InterpolationQualifiers{
    Qualifier::Smooth, Qualifier::Flat, Qualifier::NoPerspective, Qualifier::ExplicitInterpolation};
inline constexpr QualifierSet AuxiliaryQualifiers{Qualifier::Centroid, Qualifier::Sample, Qualifier::Patch};
inline constexpr QualifierSet InterfaceQualifiers =
    InterpolationQualifiers | AuxiliaryQualifiers |
    QualifierSet{Qualifier::PerVertex, Qualifier::PerPrimitive, Qualifier::PerView, Qualifier::PerTask};
inline constexpr QualifierSet ParameterQualifiers{Qualifier::ByReference, Qualifier::Literal};

// `specifiers` is null for the first.
Specifiers* addQualifier(Unit& unit, Specifiers* specifiers, const WrittenQualifier& qualifier);
Specifiers* addType(Unit& unit, Specifiers* specifiers, SourceLoc loc, TypeSpecifier type);
// The keyword of one of the flags.
Text spellQualifier(QualifierSet flags);
void reportMisplaced(Unit& unit, SourceLoc loc, Text qualifier, Text place);
// Reports the first of `forbidden` that is present, as not belonging on `place`.
void forbidQualifiers(Unit& unit, SourceLoc loc, const Qualifiers& qualifiers, QualifierSet forbidden,
                      Text place);
// The same for those that glslang lets pass and that do no harm. It takes them away.
void dropQualifiers(Unit& unit, SourceLoc loc, Qualifiers& qualifiers, QualifierSet harmless, Text place);
// Reports a storage qualifier, a layout, 'subroutine' or 'invariant'.
void forbidGlobalQualifiers(Unit& unit, const Specifiers& specifiers, Text place);
// The written qualifiers with the storage that they have at the current scope and stage.
Qualifiers resolveStorage(Unit& unit, const Specifiers& specifiers);
void checkInvariant(Unit& unit, SourceLoc loc, const Qualifiers& qualifiers);
void addDecoration(Unit& unit, Qualifiers& qualifiers, spv::Decoration decoration, Arguments operands = {},
                   bool usesIds = false);
bool hasDecoration(const Qualifiers& qualifiers, spv::Decoration decoration);

// ---- Layouts.cpp
Item* checkLayoutValue(Unit& unit, SourceLoc loc, Name* name, Expr* value);
void addLayout(Unit& unit, Specifiers& specifiers, const Item& item);
// Reports layouts that do not belong on this `form` of declaration, which is one of the LayoutPlaces, with
// the storage of `settled`. The harmless ones are taken away.
bool checkLayoutPlaces(Unit& unit, Specifiers& specifiers, LayoutPlace form, Qualifiers& settled);
// For a `place` that takes no layout at all.
void dropHarmlessLayouts(Unit& unit, Specifiers& specifiers, Qualifiers& settled, Text place);
void dropAllLayouts(Unit& unit, Specifiers& specifiers, Text place);

// ---- Precision.cpp
void checkDefaultPrecision(Unit& unit, SourceLoc loc, WordToken keyword, TypeSpecifier type);
// The written precision or the default; None where precision has no meaning.
Precision checkPrecision(Unit& unit, SourceLoc loc, const Type* type, Precision written);
bool obeysPrecision(const Unit& unit);

// ---- Variables.cpp
// With a SPIR-V target, '__' is overlooked where glslang is silent: in a function, a struct and its members.
enum class Underscores : uint8_t { Reported, Overlooked };
// Reports a reserved name, or one that the current scope has. True if the name can be declared.
bool checkNewName(Unit& unit, SourceLoc loc, Name* name, Underscores underscores = Underscores::Reported);
void checkReservedName(Unit& unit, SourceLoc loc, const Name* name, Underscores underscores);
void declareVariable(Unit& unit, Variable* variable);
void declareInvalid(Unit& unit, SourceLoc loc, Name* name);
Specifiers* checkVariable(Unit& unit, Specifiers* specifiers, const Declarator& declarator,
                          const Initializer* initializer);
Stmt* finishDeclarators(Unit& unit, const Specifiers& specifiers);

// ---- Defaults.cpp: declarations that declare no variable
void checkEmptyDeclaration(Unit& unit, SourceLoc loc);
void checkTypeDeclaration(Unit& unit, Specifiers& specifiers);
void checkDefaultQualifiers(Unit& unit, Specifiers& specifiers);
Specifiers* checkRequalification(Unit& unit, Specifiers* specifiers, SourceLoc loc, Name* name);

// ---- Interface.cpp
// The rules for an input or output, or for a member of an input or output block.
void checkStageInterface(Unit& unit, const Declared& declared, bool isMember);
void checkMeshViews(Unit& unit, const Declared& declared, const Type*& type, bool isMember);

// ---- Resources.cpp
// The rules for opaque types, images' formats and memory qualifiers, whatever the storage.
void checkOpaqueUse(Unit& unit, const Declared& declared);
void checkImageQualifiers(Unit& unit, const Declared& declared, bool isMember = false);
// The rules for uniform variables and for uniform and buffer blocks.
void checkResource(Unit& unit, const Declared& declared);
void reportLayoutMissing(Unit& unit, SourceLoc loc, const Name* name, Text layout);
void checkDefaultCounterOffset(Unit& unit, const Specifiers& specifiers);
uint64_t elementCount(const Type* type);

// ---- Locations.cpp
void claimLocations(Unit& unit, const Declared& declared, bool isMember);
// Gives every member a location if one has its own, and claims them.
void assignBlockLocations(Unit& unit, const Declared& block);
BufferUse& bufferUse(std::vector<BufferUse>& buffers, int32_t number);
// False if the range overlaps one that was claimed before.
bool claimRange(Unit& unit, BufferUse& buffer, ByteRange range);

// ---- TransformFeedback.cpp
void applyDefaultCapture(Unit& unit, const Specifiers& specifiers);
// Fills in the stream and buffer of an output, and the offsets of a block's members, and checks them.
void resolveCapture(Unit& unit, const Declared& declared);
// Hands the declared strides on to finishCapture.
void recordCaptureStrides(Unit& unit);
void finishCapture(Context& context, Module& module, const Options& options);

// ---- Blocks.cpp
// The block that a reference of this name points at, declared if it is not yet.
Struct* declareReference(Unit& unit, SourceLoc loc, Name* name);
// `instance` has no name if the block has none.
void checkBlock(Unit& unit, const MemberList& head, const MemberList& body, const Declarator& instance);

// ---- Heaps.cpp
bool isInHeap(const Qualifiers& qualifiers);
// A 'resourceheap' or 'samplerheap' block, as against an array of descriptors.
bool isHeapBlock(const Qualifiers& qualifiers);
void addHeapOffset(Unit& unit, Qualifiers& qualifiers, const Item& item);
void moveIntoHeap(Unit& unit, Variable& variable);
void declareBufferType(Unit& unit, const Struct& record, const Declarator& instance);
// Gives the specifiers of a member whose type is a block that is defined in place.
Specifiers* checkInlineBlock(Unit& unit, Specifiers* specifiers, const MemberList& body,
                             const Declarator& member);

// ---- Functions.cpp
Prototype* addParameter(Unit& unit, Prototype* prototype, Specifiers& specifiers,
                        const Declarator& declarator);
void checkPrototype(Unit& unit, Prototype& prototype);
Function* beginFunction(Unit& unit, Prototype& prototype);
void finishFunction(Unit& unit, Function* function, Stmt* body);
// The function that stands for a subroutine type; null for any other type.
Function* subroutineShape(const Type* type);

// ---- Overloads.cpp
void addOverload(Unit& unit, ArenaVector<Function*>& overloads, Function* function);
// Each gives the overload with exactly these parameter types, or null.
Function* findRedeclared(const Unit& unit, const ArenaVector<Function*>& overloads, const Function& function);
Function* findExactOverload(const Unit& unit, const ArenaVector<Function*>& overloads, Arguments arguments);
// Includes every overload that the arguments can be converted to fit.
std::vector<Function*> likelyOverloads(const Unit& unit, const ArenaVector<Function*>& overloads,
                                       Arguments arguments);

// ---- Intrinsics.cpp: GL_EXT_spirv_intrinsics
void addSpirvQualifier(Unit& unit, Specifiers& specifiers, const WrittenQualifier& qualifier);
const Type* checkSpirvType(Unit& unit, SourceLoc loc, std::span<const Item> items);
void markVariadic(Unit& unit, SourceLoc loc, Function& function);

// The function itself, or for a variadic one a copy with a parameter for every argument.
Function* withArgumentCount(Unit& unit, Function* function, Arguments arguments);

// ---- RelaxedRules.cpp: GL_EXT_vulkan_glsl_relaxed
// Declares a loose uniform or atomic counter as a member of a block. False if it stays a variable.
bool tryGatherIntoBlock(Unit& unit, SourceLoc loc, Name* name, const Type* type, const Qualifiers& qualifiers,
                        const Initializer* initializer);
// Declares each resource in a uniform struct on its own. False if the struct stays a variable.
bool trySplitResources(Unit& unit, SourceLoc loc, Name* name, const Type* type, Qualifiers qualifiers);
// Applies '--set-block-storage'.
void applyBlockBacking(Unit& unit, const Name* block, Qualifiers& qualifiers);

} // namespace shale::core::glsl
