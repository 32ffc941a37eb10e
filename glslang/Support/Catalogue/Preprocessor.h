// Characters, tokens, directives, includes and macros.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

// Characters and tokens.
inline constexpr Error<> UnterminatedComment{"unterminated-comment", "comment is never closed with '*/'"};
inline constexpr Error<> UnterminatedLiteral{"unterminated-literal", "missing closing quote"};
inline constexpr Error<Text> StrayCharacter{"stray-character", "unexpected character {}"};
inline constexpr Error<> StrayHash{"stray-hash",
                                   "a preprocessor directive must be the first thing on its line"};
inline constexpr Error<int64_t> TokenTooLong{"token-too-long", "name or number is longer than {} characters"};
inline constexpr Error<> SourceTooLarge{"source-too-large", "the source and its includes exceed 4 GiB"};
inline constexpr Error<> ContinuationUnavailable{
    "line-continuation-unavailable",
    "line continuation needs #version 420, #version 300 es or GL_ARB_shading_language_420pack"};
inline constexpr Warning<> ContinuationTolerated{"line-continuation",
                                                 "line continuation is not part of this language version"};
inline constexpr Warning<> ContinuationInComment{
    "comment-continuation", "this language version has no line continuation, so the comment ends here"};

// Numbers.
inline constexpr Error<Text> MalformedNumber{"malformed-number", "malformed number '{}'"};
inline constexpr Error<Text, int64_t> BadDigit{"bad-digit", "'{}' is not a digit in base {}"};
inline constexpr Error<Text, int64_t> IntegerTooLarge{"integer-too-large", "'{}' does not fit in {} bits"};

// Directives.
inline constexpr Error<Text> UnknownDirective{"unknown-directive", "unknown directive '#{}'"};
inline constexpr Error<Text> ExtraTokens{"directive-extra-tokens", "unexpected tokens after '#{}'"};
inline constexpr Warning<Text> ExtraTokensIgnored{"extra-tokens", "tokens after '#{}' are ignored"};
inline constexpr Error<Text> UserError{"error-directive", "#error {}"};
inline constexpr Warning<Text> UserWarning{"warning-directive", "#warning {}"};
inline constexpr Error<> BadVersionDirective{
    "bad-version-directive", "'#version' takes a number and an optional profile, as in '#version 450'"};
inline constexpr Error<> BadExtensionDirective{"bad-extension-directive",
                                               "expected '#extension NAME : BEHAVIOUR'"};
inline constexpr Error<> NamedLineUnavailable{
    "named-line-unavailable",
    "a file name in '#line' needs '#extension GL_GOOGLE_cpp_style_line_directive : enable'"};

// Includes.
inline constexpr Error<> IncludeUnavailable{
    "include-unavailable", "'#include' needs '#extension GL_GOOGLE_include_directive : enable'"};
inline constexpr Error<> BadInclude{"bad-include-directive", "'#include' expects \"FILE\" or <FILE>"};
inline constexpr Error<Text> IncludeNotFound{"include-not-found", "cannot find or read included file '{}'"};
inline constexpr Error<Text, Text> IncludeRefused{"include-not-found", "cannot include '{}': {}"};
inline constexpr Error<int64_t> IncludeTooDeep{
    "include-too-deep", "includes nest more than {} deep; does a file include itself?"};
inline constexpr Error<int64_t> TooManyIncludes{"too-many-includes", "files are included more than {} times"};

// Conditionals.
inline constexpr Error<Text> WithoutIf{"conditional-without-if", "'#{}' without '#if'"};
inline constexpr Error<Text> AfterElse{"conditional-after-else", "'#{}' after '#else'"};
inline constexpr Error<> MissingEndif{"missing-endif", "missing '#endif'"};
inline constexpr Note<> ConditionalOpenedHere{"conditional-opened-here", "the conditional starts here"};
inline constexpr Error<Text> ExpectedInExpression{"bad-preprocessor-expression",
                                                  "expected {} in preprocessor expression"};
inline constexpr Error<> DivisionByZeroInCondition{"preprocessor-division-by-zero",
                                                   "division by zero in preprocessor expression"};
inline constexpr Error<int64_t> ConditionTooDeep{"preprocessor-expression-too-deep",
                                                 "preprocessor expression nests more than {} deep"};
inline constexpr Error<const Name*> UndefinedInEs{"undefined-macro-in-es",
                                                  "'{}' is not defined, which ESSL does not take as 0"};
inline constexpr Warning<const Name*> UndefinedIsZero{"undefined-macro", "'{}' is not defined; taken as 0"};
inline constexpr Error<> DefinedFromMacro{"defined-from-macro", "'defined' cannot come out of a macro"};

// Macro definitions.
inline constexpr Error<Text> ExpectedMacroName{"expected-macro-name", "'#{}' expects a macro name"};
inline constexpr Error<const Name*> ReservedMacroName{"reserved-macro-name",
                                                      "'{}' is reserved and cannot be defined or undefined"};
inline constexpr Warning<const Name*> DoubleUnderscore{"reserved-macro",
                                                       "names that contain '__', such as '{}', are reserved"};
inline constexpr Error<> BadParameterList{"bad-macro-parameters", "malformed list of macro parameters"};
inline constexpr Error<const Name*> DuplicateParameter{"duplicate-macro-parameter",
                                                       "macro parameter '{}' is named twice"};
inline constexpr Error<const Name*> MacroRedefinition{"macro-redefinition",
                                                      "macro '{}' is redefined differently"};
inline constexpr Warning<const Name*> MacroRedefined{"macro-redefined",
                                                     "macro '{}' is redefined differently"};
inline constexpr Note<> PreviousDefinition{"previous-macro-definition", "the previous definition is here"};
inline constexpr Error<> AmbiguousHashes{"ambiguous-hashes", "'###' is neither '##' nor '#'"};

// Macro expansion.
inline constexpr Error<const Name*> UnterminatedCall{"unterminated-macro-call",
                                                     "the call of macro '{}' has no closing ')'"};
inline constexpr Error<const Name*, int64_t, int64_t> MacroArgumentCount{
    "macro-argument-count", "macro '{}' takes {} argument(s), not {}"};
inline constexpr Note<const Name*> MacroDefinedHere{"macro-defined-here", "macro '{}' is defined here"};
inline constexpr Error<const Name*> MisplacedPaste{"misplaced-paste",
                                                   "'##' cannot start or end the body of macro '{}'"};
inline constexpr Error<Text> InvalidPaste{"invalid-paste", "pasting gives '{}', which is not one token"};
inline constexpr Warning<Text> PasteIgnored{"paste-ignored", "pasting gives '{}', which stays two tokens"};
inline constexpr Error<> PastingUnavailable{"pasting-unavailable",
                                            "this language version has no '##' operator"};
inline constexpr Error<int64_t> MacroCallsTooDeep{"macro-calls-too-deep",
                                                  "macro calls nest more than {} deep in arguments"};
inline constexpr Error<int64_t> ExpansionTooLarge{"macro-expansion-too-large",
                                                  "macro expansion exceeds {} tokens"};
inline constexpr Error<> StringifyingUnavailable{"stringifying-unavailable",
                                                 "this language version has no '#' operator"};

} // namespace shale::core::diag
