// Syntax and literals.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<Text, Text> BadLiteralSuffix{"literal-suffix", "'{}' is not a suffix of {} literal"};
inline constexpr Error<Text> BadSuffix{"literal-suffix", "'{}' is not a suffix that this number can have"};
inline constexpr Pedantic<Text> MixedCaseSuffix{"literal-suffix-case",
                                                "the letters of the suffix '{}' must have the same case"};
inline constexpr Error<Text, int64_t> LiteralTooWide{"literal-too-wide", "'{}' does not fit in {} bits"};
inline constexpr Error<> UnknownEscape{
    "unknown-escape", "a backslash in this string begins no escape sequence; write '\\\\' for a backslash"};
inline constexpr Error<Text> BinaryLiteral{"literal-binary", "'{}' : GLSL has no binary literals"};
inline constexpr Error<Text> UnexpectedToken{"syntax-error", "syntax error, unexpected {}"};
inline constexpr Error<Text> Expected{"syntax-error", "expected {}"};
inline constexpr Error<Text> UnexpectedEnd{"syntax-error", "expected {} before the end of the input"};
inline constexpr Error<Text, Text> UnexpectedTokenExpecting{"syntax-error-expecting",
                                                            "syntax error, unexpected {}, expected {}"};
inline constexpr Error<const Name*> ReservedWord{"reserved-word", "'{}' is a reserved word"};
inline constexpr Error<> ParserTooDeep{"parser-too-deep", "the code is nested too deeply to be parsed"};

// ---- HLSL only
inline constexpr Note<> SemicolonGoesHere{"hlsl-semicolon-goes-here",
                                          "the ';' is probably missing after this"};
inline constexpr Error<Text, int64_t> NestedTooDeeply{"hlsl-nested-too-deeply",
                                                      "{} nest deeper than the limit of {} levels"};
inline constexpr Error<Text> GlslDirective{"hlsl-glsl-directive",
                                           "'#{}' is GLSL, and this file is read as HLSL"};
inline constexpr Warning<> UnknownMatrixPacking{
    "hlsl-unknown-matrix-packing",
    "expected 'pack_matrix(row_major)' or 'pack_matrix(column_major)'; using the latter"};
inline constexpr Error<> BadCharacterLiteral{"hlsl-bad-character-literal",
                                             "a character literal holds one character"};
inline constexpr Error<Text> OnlyAtNamespaceScope{"hlsl-only-at-namespace-scope",
                                                  "{} cannot be declared inside a function or struct"};
inline constexpr Error<> InlineNamespace{
    "hlsl-inline-namespace", "HLSL has no inline namespaces; follow an ordinary one with 'using namespace'"};
inline constexpr Error<Text> Unsupported{"hlsl-unsupported", "{} not supported on Vulkan"};

} // namespace shale::core::diag
