// Runs the preprocessor, the parser and the wrapping of entry points, and answers the preprocessor's
// questions.
#include "hlsl/FrontEnd.h"

#include "glslang/Preprocessor/Preprocessor.h"
#include "glslang/Support/Catalogue/Syntax.h"
#include "hlsl/BuiltInHeaders.h"
#include "hlsl/Check/Resources.h"
#include "hlsl/Check/StageUses.h"
#include "hlsl/Index/Recording.h"
#include "hlsl/Parse/Parser.h"
#include "hlsl/Spelling.h"
#include "hlsl/Stage/EntryPoints.h"

namespace shale::core::hlsl {

namespace {

struct PredefinedMacro {
    std::string_view name;
    int value;
};

// Direct3D's numbers for the kinds of shader.
constexpr int LibraryStage = 6;

int stageNumber(Stage stage) {
    switch (stage) {
    case Stage::Fragment: return 0;
    case Stage::Vertex: return 1;
    case Stage::Geometry: return 2;
    case Stage::TessControl: return 3;
    case Stage::TessEvaluation: return 4;
    case Stage::Compute: return 5;
    case Stage::Mesh: return 13;
    case Stage::Task: return 14;
    default: return LibraryStage;
    }
}

class Directives final : public PreprocessorClient {
public:
    Directives(Context& context, const Options& options, TokenStream* tokens)
        : context_(context), options_(options), tokens_(tokens) {}

    void onVersion(SourceLoc loc, int, Name*, bool) override {
        context_.diagnostics.report(loc, diag::GlslDirective, "version");
    }
    void onExtension(SourceLoc, Name*, Name*) override {}
    void onPragma(SourceLoc loc, std::span<const Token> tokens) override;
    bool allows(PreprocessorFeature) override { return true; }
    std::optional<int> predefinedValue(Name* name) override;

private:
    std::optional<int> dxcValue(std::string_view name) const;

    Context& context_;
    const Options& options_;
    TokenStream* tokens_;
};

bool isWord(const Token& token, std::string_view lowerCase) {
    return token.is(TokenKind::Identifier) && toLowerCase(token.name->text()) == lowerCase;
}

void setMatrixPacking(Context& context, TokenStream& tokens, SourceLoc loc, bool isRowMajor,
                      bool isColumnMajor) {
    if (!isRowMajor && !isColumnMajor)
        context.diagnostics.report(loc, diag::UnknownMatrixPacking);
    tokens.setMatrixOrder(isRowMajor ? MatrixOrder::ColumnMajor : MatrixOrder::RowMajor);
}

void Directives::onPragma(SourceLoc loc, std::span<const Token> tokens) {
    if (!tokens_ || tokens.empty() || !isWord(tokens[0], "pack_matrix"))
        return;
    const bool hasArgument =
        tokens.size() >= 4 && tokens[1].is(TokenKind::LeftParen) && tokens[3].is(TokenKind::RightParen);
    setMatrixPacking(context_, *tokens_, loc, hasArgument && isWord(tokens[2], "row_major"),
                     hasArgument && isWord(tokens[2], "column_major"));
}

std::optional<int> Directives::predefinedValue(Name* name) {
    const std::string_view text = name->text();
    const Target& target = options_.target;
    if (text == "GL_GOOGLE_include_directive" || text == "GL_GOOGLE_cpp_style_line_directive")
        return 1;
    if (text == "__HLSL_ENABLE_16_BIT" && options_.hlsl.enables16BitTypes)
        return 1;
    if (options_.hlsl.dialect.definesDxcMacros && (target.isSpirv() || !text.starts_with("__spirv")))
        return dxcValue(text);
    return std::nullopt;
}

std::optional<int> Directives::dxcValue(std::string_view name) const {
    const HlslOptions& hlsl = options_.hlsl;
    const int major = hlsl.shaderModel != 0 ? std::min(hlsl.shaderModel / 10, 6) : 6;
    const PredefinedMacro macros[] = {
        {"__spirv__", 1},
        {"__SPIRV_MAJOR_VERSION__", 1},
        {"__SPIRV_MINOR_VERSION__", options_.target.spirvMinor},
        {"__hlsl_dx_compiler", 1},
        // The release whose behaviour the dialect follows.
        {"__DXC_VERSION_MAJOR", 1},
        {"__DXC_VERSION_MINOR", 9},
        {"__DXC_VERSION_RELEASE", 2607},
        {"__DXC_VERSION_COMMITS", 0},
        {"__HLSL_VERSION", languageVersionOf(hlsl)},
        {"__SHADER_TARGET_MAJOR", major},
        {"__SHADER_TARGET_MINOR", std::max(hlsl.shaderModel - major * 10, 0)},
        {"__SHADER_TARGET_STAGE", hlsl.isLibrary ? LibraryStage : stageNumber(options_.stage)},
        {"__SHADER_STAGE_PIXEL", stageNumber(Stage::Fragment)},
        {"__SHADER_STAGE_VERTEX", stageNumber(Stage::Vertex)},
        {"__SHADER_STAGE_GEOMETRY", stageNumber(Stage::Geometry)},
        {"__SHADER_STAGE_HULL", stageNumber(Stage::TessControl)},
        {"__SHADER_STAGE_DOMAIN", stageNumber(Stage::TessEvaluation)},
        {"__SHADER_STAGE_COMPUTE", stageNumber(Stage::Compute)},
        {"__SHADER_STAGE_MESH", stageNumber(Stage::Mesh)},
        {"__SHADER_STAGE_AMPLIFICATION", stageNumber(Stage::Task)},
        {"__SHADER_STAGE_LIBRARY", LibraryStage},
    };
    for (const PredefinedMacro& macro : macros)
        if (macro.name == name)
            return macro.value;
    return std::nullopt;
}

Preprocessor::Services servicesOf(Context& context) {
    return {context.arena, context.names, context.sources, context.diagnostics, context.index};
}

PreprocessorDialect dialectFor(const Options& options) {
    PreprocessorDialect dialect{.cExtensions = true, .relaxedErrors = options.relaxedErrors};
    dialect.expandsBeforePasting = options.hlsl.dialect.expandsBeforePasting;
    dialect.ignoresLineDirectives = options.hlsl.ignoresLineDirectives;
    return dialect;
}

// Takes '_Pragma("...")' out of the tokens, wherever a macro has put it.
class PragmaOperators {
public:
    PragmaOperators(Context& context, TokenStream& tokens) : context_(context), tokens_(tokens) {}

    // Whether the token belongs to one.
    bool take(const Token& token) {
        constexpr TokenKind Operand[] = {TokenKind::LeftParen, TokenKind::String, TokenKind::RightParen};
        if (taken_ == 0) {
            taken_ = token.is(TokenKind::Identifier) && token.name == keyword_ ? 1 : 0;
            return taken_ != 0;
        }
        if (!token.is(Operand[taken_ - 1])) {
            context_.diagnostics.report(token.loc, diag::Expected, "a string in parentheses after '_Pragma'");
            taken_ = 0;
            return false;
        }
        if (token.is(TokenKind::String))
            apply(token);
        taken_ = (taken_ + 1) % (std::size(Operand) + 1);
        return true;
    }

private:
    void apply(const Token& string) {
        std::string text = toLowerCase(string.name->text());
        std::erase(text, ' ');
        if (text == "once")
            context_.diagnostics.report(string.loc, diag::Expected,
                                        "'#pragma once', which '_Pragma' cannot stand for");
        else if (text.starts_with("pack_matrix"))
            setMatrixPacking(context_, tokens_, string.loc, text == "pack_matrix(row_major)",
                             text == "pack_matrix(column_major)");
    }

    Context& context_;
    TokenStream& tokens_;
    const Name* keyword_ = context_.names.intern("_Pragma");
    size_t taken_ = 0;
};

void readTokens(Context& context, const SourceInput& input, const Options& options, TokenStream& tokens) {
    if (options.hlsl.packsRowMajor)
        tokens.setMatrixOrder(MatrixOrder::ColumnMajor);
    Directives directives(context, options, &tokens);
    Preprocessor preprocessor(servicesOf(context), input, dialectFor(options), directives);
    if (!input.strings.empty())
        tokens.reserveFor(input.strings.back().text.size());
    PragmaOperators pragmas(context, tokens);
    std::array<Token, 64> run;
    do {
        for (const Token& token : std::span(run).first(preprocessor.read(run)))
            if (!pragmas.take(token))
                tokens.append(token);
    } while (!run[0].is(TokenKind::End));
}

} // namespace

Module* parse(Context& context, const SourceInput& input, const Options& options) {
    context.diagnostics.setTypeSpeller(spellType);
    TokenStream tokens;
    BuiltInHeaders headers(input);
    readTokens(context, headers.input(), options, tokens);

    Checker checker(context, options);
    Parser parser(tokens, checker);
    parseUnit(parser);
    addEntryPoints(checker, tokens.at(std::max(tokens.position(), 1U) - 1).loc);
    finishStageUses(checker);
    finishResources(checker);
    ifIndexing(checker, finishIndex);
    return &checker.module;
}

void preprocess(Context& context, const SourceInput& input, const Options& options, std::string& out) {
    Directives directives(context, options, nullptr);
    BuiltInHeaders headers(input);
    Preprocessor(servicesOf(context), headers.input(), dialectFor(options), directives).printAll(out);
}

} // namespace shale::core::hlsl
