// The bounds that keep time, memory and stack in hand on any input. docs/limits.md lists them for users.
#pragma once

#include <cstdint>

namespace shale::core::limits {

inline constexpr uint32_t Errors = 1000;
inline constexpr uint32_t Warnings = 100;
inline constexpr uint32_t NotesPerDiagnostic = 12;
inline constexpr uint32_t MacrosPerDiagnostic = 6;
inline constexpr uint32_t TracedExpansions = 1U << 20;
inline constexpr uint32_t DiagnosticArgumentLength = 400;

inline constexpr uint32_t TokenLength = 1024;
inline constexpr uint32_t IncludeDepth = 200;
inline constexpr uint32_t Inclusions = 1U << 16;
inline constexpr uint32_t MacroParameters = 1024;
inline constexpr uint32_t MacroArgumentNesting = 200;
// Tokens that expansion copies or produces, for one call written in the source and for a whole unit.
inline constexpr uint32_t TokensPerMacroCall = 1U << 21;
inline constexpr uint32_t ExpandedTokens = 1U << 25;

// Chains of binary operators and of 'else if' are flat: they do not count as nesting.
inline constexpr uint32_t ExpressionNesting = 256;
inline constexpr uint32_t TreeNesting = 2 * ExpressionNesting;
inline constexpr uint32_t StatementNesting = 256;
inline constexpr uint32_t TypeNesting = 128;
inline constexpr uint32_t ParserStack = 1U << 20;

// HLSL's structs, namespaces and template arguments within each other.
inline constexpr uint32_t HlslDeclarationNesting = 128;
// Instances of HLSL templates: in a chain where each asks for the next, and in all.
inline constexpr uint32_t HlslInstantiationDepth = 64;
inline constexpr uint32_t HlslInstances = 1U << 16;

// Scalars in one type, with every array counted in full.
inline constexpr uint64_t TypeScalars = uint64_t{1} << 31;
// Scalars in a value that has to be taken apart, as for a comparison or a copy between layouts.
inline constexpr uint32_t ExpandedScalars = 1U << 18;
// Copies of functions, one for each set of resources that they are called with.
inline constexpr uint32_t FunctionSpecializations = 1U << 16;
// The size of a module past which calls are inlined only where they must be, and what unrolling may add.
inline constexpr uint32_t InlinedInstructions = 1U << 19;
inline constexpr uint32_t UnrolledInstructions = 1U << 19;
// What run-time indices into flattened arrays of resources may cost.
inline constexpr uint32_t ResourceBranches = 1U << 14;

// As in glslang, unless the limits on sets and bindings are relaxed.
inline constexpr uint32_t LastBinding = 65534;

// Variables and members that reflection goes through.
inline constexpr uint32_t ListedResources = 1U << 20;

// SPIR-V's universal limits, section 2.17.
inline constexpr uint32_t StructMembers = 16383;
inline constexpr uint32_t FunctionParameters = 255;
inline constexpr uint32_t SwitchCases = 16383;
inline constexpr uint32_t ControlFlowNesting = 1023;
inline constexpr uint32_t GlobalVariables = 65535;
inline constexpr uint32_t LocalVariables = 524287;
inline constexpr uint32_t InstructionWords = 65535;
inline constexpr uint32_t IdBound = 4194303;

} // namespace shale::core::limits
