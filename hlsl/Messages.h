// Everything that the HLSL front end reports.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::hlsl::diag {

using Text = std::string_view;

// ---- Syntax
inline constexpr Error<Text> Expected{"hlsl-expected", "expected {}"};
inline constexpr Note<> SemicolonGoesHere{"hlsl-semicolon-goes-here",
                                          "the ';' is probably missing after this"};
inline constexpr Error<Text> UnexpectedEnd{"hlsl-unexpected-end", "expected {} before the end of the input"};
inline constexpr Error<Text, int64_t> NestedTooDeeply{"hlsl-nested-too-deeply",
                                                      "{} nest deeper than the limit of {} levels"};
inline constexpr Error<Text> GlslDirective{"hlsl-glsl-directive",
                                           "'#{}' is GLSL, and this file is read as HLSL"};
inline constexpr Warning<> UnknownMatrixPacking{
    "hlsl-unknown-matrix-packing",
    "expected 'pack_matrix(row_major)' or 'pack_matrix(column_major)'; using the latter"};
inline constexpr Error<Text> BadSuffix{"hlsl-bad-suffix", "'{}' is not a suffix that this number can have"};
inline constexpr Error<> BadCharacterLiteral{"hlsl-bad-character-literal",
                                             "a character literal holds one character"};
inline constexpr Error<Text> OnlyAtNamespaceScope{"hlsl-only-at-namespace-scope",
                                                  "{} cannot be declared inside a function or struct"};
inline constexpr Error<const Name*> UnknownRegister{"hlsl-unknown-register", "'{}' is no register or space"};
inline constexpr Error<> BadPackOffset{"hlsl-bad-pack-offset",
                                       "a packing offset is written as 'c3' or 'c3.y'"};
inline constexpr Error<Text> Unsupported{"hlsl-unsupported", "{} not supported on Vulkan"};

// ---- Names
inline constexpr Error<Text, const Name*> Undeclared{"hlsl-undeclared", "undeclared {} '{}'"};
inline constexpr Error<const Name*, Text, const Name*> UnknownMember{"hlsl-unknown-member",
                                                                     "'{}' has no {} named '{}'"};
inline constexpr Error<const Type*, const Name*> NoSuchMember{"hlsl-no-such-member",
                                                              "'{}' has no member named '{}'"};
inline constexpr Error<const Type*> HasNoMembers{"hlsl-has-no-members",
                                                 "'{}' has no members to name with '::'"};
inline constexpr Error<const Name*> Redefinition{"hlsl-redefinition", "'{}' is already defined"};
inline constexpr Error<const Name*> ConflictingDeclaration{
    "hlsl-conflicting-declaration", "this declaration of '{}' disagrees with the earlier one"};
inline constexpr Error<const Name*> NotAValue{"hlsl-not-a-value", "'{}' is not a value"};
inline constexpr Error<const Name*> FunctionNotCalled{"hlsl-function-not-called",
                                                      "'{}' is a function; call it with '()'"};
inline constexpr Error<const Name*> NeedsObject{"hlsl-needs-object", "'{}' is a member and needs an object"};
inline constexpr Error<> ThisOutsideMethod{"hlsl-this-outside-method",
                                           "'this' exists only in a member function that is not static"};
inline constexpr Error<const Name*> Needs16BitTypes{"hlsl-needs-16-bit-types",
                                                    "'{}' needs --hlsl-enable-16bit-types"};
inline constexpr Error<const Name*> NeedsDx9{
    "hlsl-needs-dx9", "'{}' needs --hlsl-dx9-compatible, which joins each sampler to a texture"};
inline constexpr Note<const Name*> DeclaredHere{"hlsl-declared-here", "'{}' is declared here"};
inline constexpr Note<const Name*, Text> GlslName{"hlsl-glsl-name", "GLSL's '{}' is '{}' in HLSL"};
inline constexpr Note<const Name*> DidYouMean{"hlsl-did-you-mean", "did you mean '{}'?"};

// ---- Constants
inline constexpr Error<Text> NotConstant{"hlsl-not-constant", "{} must be a constant"};
inline constexpr Error<> NotScalarConstant{"hlsl-not-scalar-constant",
                                           "a template argument must be a type or a scalar constant"};
inline constexpr Error<Text> NotIntegerConstant{"hlsl-not-integer-constant",
                                                "{} must be an integer constant"};
inline constexpr Error<Text, int64_t, int64_t> OutOfRange{"hlsl-out-of-range", "{} must be from {} to {}"};
inline constexpr Error<Text> AssertionFailed{"hlsl-assertion-failed", "static assertion failed: '{}'"};

// ---- Types
inline constexpr Error<const Type*> SignOnNonInteger{
    "hlsl-sign-on-non-integer", "'signed' and 'unsigned' apply to integers, not to '{}'"};
inline constexpr Error<const Name*, const Type*> BadElementType{"hlsl-bad-element-type",
                                                                "'{}' cannot hold '{}'"};
inline constexpr Error<const Type*> BadTexelType{
    "hlsl-bad-texel-type", "a texel is up to four numbers of one type, which '{}' is not"};
inline constexpr Error<const Type*> BadArrayElement{"hlsl-bad-array-element",
                                                    "there can be no array of '{}'"};
inline constexpr Error<const Name*> ArrayNeedsSize{"hlsl-array-needs-size",
                                                   "'{}' needs a size or an initializer"};
inline constexpr Error<const Type*> IncompleteType{"hlsl-incomplete-type",
                                                   "'{}' has no values here, being void or not yet defined"};
inline constexpr Error<const Type*> BadMemberType{"hlsl-bad-member-type",
                                                  "a member cannot have the type '{}'"};
inline constexpr Error<int64_t> TooManyMembers{"hlsl-too-many-members",
                                               "a struct or buffer can have at most {} members"};
inline constexpr Error<> MemberInitializer{"hlsl-member-initializer",
                                           "only a static member can have an initializer"};
inline constexpr Error<> BadBitField{
    "hlsl-bad-bit-field", "a bit field is an integer scalar, at least 1 bit wide and no wider than its type"};
inline constexpr Error<const Type*> BadBase{"hlsl-bad-base",
                                            "'{}' is not a defined struct, so it cannot be a base"};
inline constexpr Error<> SeveralBases{"hlsl-several-bases",
                                      "a struct can have only one base besides interfaces"};
inline constexpr Error<const Type*> BadEnumType{"hlsl-bad-enum-type",
                                                "an enum's type must be an integer, not '{}'"};

// ---- Variables
inline constexpr Error<> DirectionOutsideParameter{"hlsl-direction-outside-parameter",
                                                   "'in' and 'out' apply only to parameters"};
inline constexpr Warning<const Name*> UniformInitializerIgnored{
    "hlsl-uniform-initializer-ignored",
    "the initializer of '{}' is ignored, as it is neither static nor const"};
inline constexpr Error<const Type*> BadGroupShared{"hlsl-bad-group-shared",
                                                   "'{}' holds a resource and cannot be groupshared"};
inline constexpr Error<> BadSpecConstant{
    "hlsl-bad-spec-constant", "a specialization constant is a global scalar with a constant initializer"};
inline constexpr Error<int64_t> SpecIdReused{"hlsl-spec-id-reused", "the constant id {} is already taken"};
inline constexpr Error<const Type*> BlockNeedsStruct{
    "hlsl-block-needs-struct",
    "push constants and shader records must be structs without resources, not '{}'"};
inline constexpr Error<const Type*> TypeWithoutSize{"hlsl-type-without-size",
                                                    "'{}' has no size, so it cannot be in a buffer"};
inline constexpr Error<const Name*> MembersOverlap{"hlsl-members-overlap", "'{}' overlaps another member"};
inline constexpr Error<const Name*, int64_t> MemberMisaligned{"hlsl-member-misaligned",
                                                              "the offset of '{}' must be a multiple of {}"};
inline constexpr Error<> UniformRayQuery{"hlsl-uniform-ray-query", "a RayQuery must be local or static"};
inline constexpr Error<const Type*> TooManyVariables{"hlsl-too-many-variables",
                                                     "'{}' would be split into too many variables"};

// ---- Attributes
inline constexpr Warning<const Name*> UnknownAttribute{"hlsl-unknown-attribute",
                                                       "unknown attribute '{}' is ignored"};
inline constexpr Warning<const Name*> MisplacedAttribute{
    "hlsl-misplaced-attribute", "'{}' does not apply to this statement and is ignored"};
inline constexpr Error<const Name*> UnsupportedAttribute{"hlsl-unsupported-attribute",
                                                         "the attribute '{}' is not supported"};
inline constexpr Error<const Name*> AttributeArgumentCount{
    "hlsl-attribute-argument-count", "wrong number of arguments for the attribute '{}'"};
inline constexpr Error<const Name*, Text> BadAttributeArgument{"hlsl-bad-attribute-argument",
                                                               "this argument of '{}' must be {}"};
inline constexpr Error<const Name*, const Name*> UnknownAttributeValue{"hlsl-unknown-attribute-value",
                                                                       "'{}' does not take \"{}\""};

// ---- Functions and statements
inline constexpr Error<const Type*> BadParameterType{"hlsl-bad-parameter-type",
                                                     "this parameter cannot have the type '{}'"};
inline constexpr Error<> BadResultType{
    "hlsl-bad-result-type",
    "a function cannot return 'auto', a string, a RayQuery or an array without a size"};
inline constexpr Error<int64_t> TooManyParameters{"hlsl-too-many-parameters",
                                                  "a function can have at most {} parameters"};
inline constexpr Error<int64_t> TooManyDefaults{
    "hlsl-too-many-defaults", "default arguments need other default arguments more than {} times"};
inline constexpr Error<> DefaultArgumentMissing{"hlsl-default-argument-missing",
                                                "a parameter after one with a default needs a default too"};
inline constexpr Error<const Name*> NoSuchMemberFunction{"hlsl-no-such-member-function",
                                                         "no declaration of '{}' has these parameters"};
inline constexpr Error<> InstructionWithBody{"hlsl-instruction-with-body",
                                             "a function with vk::ext_instruction cannot have a body"};
inline constexpr Error<const Name*> NeverReturns{"hlsl-never-returns", "'{}' never returns a value"};
inline constexpr Error<const Type*> ReturnNeedsValue{"hlsl-return-needs-value",
                                                     "this function must return a '{}'"};
inline constexpr Error<> ReturnTakesNoValue{"hlsl-return-takes-no-value",
                                            "a void function cannot return a value"};
inline constexpr Error<> BreakOutsideLoop{"hlsl-break-outside-loop",
                                          "'break' must be inside a loop or switch"};
inline constexpr Error<> ContinueOutsideLoop{"hlsl-continue-outside-loop",
                                             "'continue' must be inside a loop"};
inline constexpr Error<> LabelOutsideSwitch{"hlsl-label-outside-switch",
                                            "a label must stand in a switch, outside any branch or loop"};
inline constexpr Error<const Type*> BadSelector{"hlsl-bad-selector", "a switch needs a scalar, not '{}'"};
inline constexpr Error<const Type*> ConditionNotScalar{
    "hlsl-condition-not-scalar", "a condition must be a scalar, not '{}'; use any() or all()"};

// ---- Calls
inline constexpr Error<const Name*, Text> NoMatchingFunction{"hlsl-no-matching-function",
                                                             "no overload of '{}' takes ({})"};
inline constexpr Error<const Name*, Text> AmbiguousCall{
    "hlsl-ambiguous-call", "more than one overload of '{}' fits ({}) equally well"};
inline constexpr Note<const Name*> Candidate{"hlsl-candidate", "this '{}' fits"};
inline constexpr Note<const Name*, Text> CandidateArgumentCount{"hlsl-candidate-argument-count",
                                                                "'{}' takes {}"};
inline constexpr Note<const Name*, const Type*, int64_t, const Type*> CandidateArgument{
    "hlsl-candidate-argument", "this '{}' takes '{}' as argument {}, not '{}'"};
inline constexpr Note<const Name*> CandidateTemplate{
    "hlsl-candidate-template",
    "the template arguments of this '{}' cannot be deduced, or do not fit its declaration"};
inline constexpr Note<const Type*, int64_t, const Type*> NearestOverload{
    "hlsl-nearest-overload", "the nearest overload takes '{}' as argument {}, not '{}'"};
inline constexpr Error<const Type*> NotCallable{"hlsl-not-callable", "a '{}' cannot be called"};
inline constexpr Error<const Name*> MeshOutputsPassed{
    "hlsl-mesh-outputs-passed", "'{}' has mesh outputs, so it can only be an entry point"};
inline constexpr Error<> BadAtomicTarget{
    "hlsl-bad-atomic-target",
    "an atomic operation needs a whole scalar in groupshared memory, a buffer or a texture"};
inline constexpr Error<> CounterNotFound{"hlsl-counter-not-found",
                                         "cannot tell which counter belongs to this buffer"};
inline constexpr Error<> BadAlignment{"hlsl-bad-alignment", "an alignment must be a power of two"};

// ---- Expressions
inline constexpr Error<const Type*, const Type*> CannotConvert{"hlsl-cannot-convert",
                                                               "cannot convert '{}' to '{}'"};
inline constexpr Error<const Type*, const Type*> CannotCast{"hlsl-cannot-cast", "cannot cast '{}' to '{}'"};
inline constexpr Warning<const Type*, const Type*> ImplicitTruncation{"hlsl-implicit-truncation",
                                                                      "'{}' is implicitly truncated to '{}'"};
inline constexpr Error<const Type*, int64_t, int64_t> WrongElementCount{"hlsl-wrong-element-count",
                                                                        "'{}' takes {} elements, not {}"};
inline constexpr Warning<const Type*> ShortInitializer{"hlsl-short-initializer",
                                                       "too few elements for '{}'; the rest are zero"};
inline constexpr Error<const Type*, int64_t> TooLargeToFill{
    "hlsl-too-large-to-fill", "this fills or takes apart '{}', which is possible only up to {} scalars"};
inline constexpr Error<Text, const Type*> BadOperand{"hlsl-bad-operand", "'{}' does not apply to '{}'"};
inline constexpr Error<Text, const Type*, const Type*> BadOperands{"hlsl-bad-operands",
                                                                   "'{}' does not apply to '{}' and '{}'"};
inline constexpr Note<> UseMul{"hlsl-use-mul", "'*' works per component; the matrix product is mul()"};
inline constexpr Error<Text, Text> ShortCircuitNeedsScalars{"hlsl-short-circuit-needs-scalars",
                                                            "in HLSL 2021 '{}' needs scalars; use {}()"};
inline constexpr Error<Text> NotAssignable{"hlsl-not-assignable", "cannot write to this: {}"};
inline constexpr Error<const Name*, const Type*> BadSwizzle{"hlsl-bad-swizzle",
                                                            "'{}' selects no components of '{}'"};
inline constexpr Error<const Type*> NotSubscriptable{"hlsl-not-subscriptable", "'{}' cannot be indexed"};
inline constexpr Error<> MustBeIndexed{"hlsl-must-be-indexed",
                                       "this array can be used only one element at a time"};
inline constexpr Error<const Type*> BadIndex{"hlsl-bad-index", "an index must be a scalar, not '{}'"};
inline constexpr Error<int64_t, const Type*> IndexOutOfRange{"hlsl-index-out-of-range",
                                                             "index {} is outside '{}'"};

// ---- Templates
inline constexpr Error<> MisplacedTemplate{
    "hlsl-misplaced-template",
    "a template cannot be declared in a function, or directly after another template header"};
inline constexpr Error<const Name*> NotATemplate{"hlsl-not-a-template",
                                                 "'{}' is not a template, so it cannot be specialized"};
inline constexpr Error<Text> TemplateArgumentsDoNotFit{
    "hlsl-template-arguments-do-not-fit", "the arguments of '{}' do not fit the template's parameters"};
inline constexpr Error<Text> InstanceNeedsItself{"hlsl-instance-needs-itself",
                                                 "'{}' is needed for its own definition"};
inline constexpr Error<int64_t, int64_t> TooManyInstances{
    "hlsl-too-many-instances", "templates are instantiated more than {} levels deep, or more than {} times"};
inline constexpr Note<Text> InInstance{"hlsl-in-instance", "in '{}', instantiated here"};

// ---- Entry points
inline constexpr Error<const Name*> MissingEntryPoint{
    "hlsl-missing-entry-point", "the entry point '{}' is not defined; name another with -e"};
inline constexpr Error<> EmptyLibrary{"hlsl-empty-library",
                                      "a library needs a function with a [shader] attribute or 'export'"};
inline constexpr Error<Text, Text> EntryPointNeeds{"hlsl-entry-point-needs", "a {} shader needs {}"};
inline constexpr Error<const Name*> MissingPatchFunction{"hlsl-missing-patch-function",
                                                         "the patch constant function '{}' is not defined"};
inline constexpr Error<const Type*> PatchMismatch{
    "hlsl-patch-mismatch", "'{}' differs from the patch that the hull shader's entry point has"};
inline constexpr Error<int64_t> WrongVertexCount{"hlsl-wrong-vertex-count",
                                                 "this primitive needs an array of {} vertices"};
inline constexpr Error<> MisplacedMeshParameter{
    "hlsl-misplaced-mesh-parameter",
    "only a mesh shader has 'vertices', 'primitives', 'indices' and 'payload', and one parameter of each"};
inline constexpr Error<> PrimitiveCountsDiffer{"hlsl-primitive-counts-differ",
                                               "the 'primitives' and 'indices' arrays must be equally long"};
inline constexpr Error<int64_t> WrongIndexCount{"hlsl-wrong-index-count",
                                                "this topology takes {} indices for each primitive"};
inline constexpr Error<const Type*> BadVaryingType{"hlsl-bad-varying-type",
                                                   "'{}' cannot be an input or output of this stage"};
inline constexpr Error<Text, const Type*> BadSystemValueType{"hlsl-bad-system-value-type",
                                                             "'{}' cannot have the type '{}'"};
inline constexpr Warning<const Name*> UnknownSystemValue{
    "hlsl-unknown-system-value", "'{}' is no system value, so it is given a location"};
inline constexpr Warning<const Name*> SystemValueNeedsProfile{
    "hlsl-system-value-needs-profile",
    "'{}' is given a location, as in glslang; -T or -HV makes it the built-in"};
inline constexpr Error<const Name*, int64_t, const Name*> LocationReused{
    "hlsl-location-reused", "'{}' uses location {}, which '{}' already has"};

} // namespace shale::core::hlsl::diag
