// Built-in variables, which are declared when they are first named, and calls of built-in functions.
#pragma once

#include "glslang/Builtins/Overloads.h"
#include "glslang/GLSL/Declarations/Declarations.h"

#include <optional>

namespace shale::core::glsl {

// What a name designates: a variable, or a member of a block that has no instance name.
struct NamedMemory {
    Variable* variable;
    int32_t member = Unset;

    Member& asMember() const { return variable->type->record->members[static_cast<size_t>(member)]; }
    const Type*& type() const { return member == Unset ? variable->type : asMember().type; }
    Qualifiers& qualifiers() const { return member == Unset ? variable->qualifiers : asMember().qualifiers; }
    uint32_t usedLength() const { return member == Unset ? variable->usedLength : asMember().usedLength; }
    bool isUsed() const { return member == Unset ? variable->is(VariableFlag::Used) : asMember().isUsed; }
};

// ---- Variables.cpp
// Null if the name is no built-in variable or constant of any version.
Expr* useBuiltInVariable(Unit& unit, SourceLoc loc, Name* name);
// Checks that a member of a predeclared block is available, and adds it if an extension has just brought it.
bool useBuiltInMember(Unit& unit, SourceLoc loc, Struct& block, Name* name);
// A variable of the user's or an available built-in one, without counting as a use of it.
std::optional<NamedMemory> findNamedMemory(Unit& unit, SourceLoc loc, Name* name);
const Type* builtInStruct(Unit& unit, Owner owner);
const BuiltInMember* findMemberRow(Owner owner, Name* name);
Member makeBuiltInMember(Unit& unit, const BuiltInMember& row);
// The row of a member that is named without its block, in this stage.
const BuiltInMember* findLooseMemberRow(const Unit& unit, Name* name);
Text blockNameOf(Owner owner);
// Holds an implicitly sized built-in array to its implementation limit.
bool checkBuiltInArrayLimit(Unit& unit, SourceLoc loc, Text name, int64_t length);

// ---- Redeclarations.cpp
// False if the name is not that of a built-in variable that can be redeclared.
bool tryRedeclareBuiltIn(Unit& unit, Specifiers& specifiers, const Declared& declared);
// The same for the one built-in constant that can be given another value, gl_EnableOpacityMicromapEXT.
bool tryRedeclareMicromapSwitch(Unit& unit, const Declared& declared, const Initializer& initializer);
// None for a block of the user's own. Otherwise `qualifiers` become those of the predeclared block.
Owner findRedeclaredBlock(Unit& unit, const MemberList& head, Qualifiers& qualifiers,
                          const Declarator& instance);
// A member whose extension is off is left out of the redeclared block.
bool isMemberAvailable(Unit& unit, Owner owner, const Declarator& member);
void adoptBuiltInMember(Unit& unit, Owner owner, Member& member);
void replaceBuiltInBlock(Unit& unit, Owner owner, Variable& variable);

// ---- Patterns.cpp
const Signature* findBuiltInOverload(Unit& unit, std::span<const FunctionRow> rows, Arguments arguments);
std::vector<Signature> listBuiltInOverloads(Unit& unit, std::span<const FunctionRow> rows,
                                            Arguments arguments);

// A call of a built-in function whose inputs have been converted.
struct BuiltInCall {
    SourceLoc loc;
    Signature signature;
    std::span<Expr*> arguments;

    Text name() const { return nameOf(*signature.row); }
    Lowering lowering() const { return Lowering{signature.row->lowering}; }
    Role role(size_t position) const { return Role{signature.parameters[position].role}; }
    // The first argument with that role, or null.
    Expr* find(Role wanted) const {
        for (size_t i = 0; i < signature.parameters.size(); ++i)
            if (role(i) == wanted)
                return arguments[i];
        return nullptr;
    }
};

// ---- Functions.cpp
Expr* callBuiltIn(Unit& unit, SourceLoc loc, const Signature& signature, Arguments arguments);
// Reports that an argument of the call is not as it must be.
Expr* refuseArgument(Unit& unit, const BuiltInCall& call, Text argument, Text requirement);
// Gives the call an instruction of its own, which can be changed.
Instruction& ownInstruction(Unit& unit, BuiltInCall& call);

// ---- ArgumentRoles.cpp
// Checks and rewrites the arguments that have a role outside texturing. False after an error.
bool checkArgumentRoles(Unit& unit, BuiltInCall& call);

// ---- Textures.cpp
Expr* lowerTextureCall(Unit& unit, BuiltInCall& call);
// GL_AMD_gpu_shader_half_float_fetch passes a shadow lookup's reference after a 16-bit coordinate, not inside
// it. This gives the arguments of the ordinary form.
Arguments mergeHalfShadowCoordinate(Unit& unit, SourceLoc loc, const FunctionRow& row, Arguments arguments);

// ---- Yuv.cpp
// Null if the name is not that of a conversion standard.
Expr* useYuvStandard(Unit& unit, SourceLoc loc, const Name* name);
Expr* lowerYuvConversion(Unit& unit, const BuiltInCall& call);

// ---- Images.cpp
Expr* lowerImageCall(Unit& unit, BuiltInCall& call);
Expr* lowerFragmentFetch(Unit& unit, BuiltInCall& call);
Expr* lowerFootprint(Unit& unit, BuiltInCall& call);
// Makes the access; a sparse one yields its residency code and stores the texel to the call's output.
Expr* finishTextureAccess(Unit& unit, const BuiltInCall& call, TextureAccess access);

} // namespace shale::core::glsl
