// Runs the preprocessor, the parser and the wrapping of entry points, and answers the preprocessor's
// questions.
#include "hlsl/FrontEnd.h"

#include "glslang/Preprocessor/Preprocessor.h"
#include "glslang/Support/Catalogue/Syntax.h"
#include "hlsl/BuiltInHeaders.h"
#include "hlsl/Check/InitializerOrder.h"
#include "hlsl/Check/Resources.h"
#include "hlsl/Check/StageUses.h"
#include "hlsl/Index/Recording.h"
#include "hlsl/Parse/Parser.h"
#include "hlsl/Pragmas.h"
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
    Directives(Context& context, const Options& options, Pragmas* pragmas)
        : context_(context), options_(options), pragmas_(pragmas) {}

    void onVersion(SourceLoc loc, int, Name*, bool) override {
        context_.diagnostics.report(loc, diag::GlslDirective, "version");
    }
    void onExtension(SourceLoc, Name*, Name*) override {}
    void onPragma(SourceLoc loc, std::span<const Token> tokens) override {
        if (pragmas_)
            pragmas_->applyDirective(loc, tokens);
    }
    bool allows(PreprocessorFeature) override { return true; }
    std::optional<int> predefinedValue(Name* name) override;
    bool hasFeature(std::string_view name) override { return name == "hlsl_vk_buffer_pointer"; }

private:
    std::optional<int> dxcValue(std::string_view name) const;

    Context& context_;
    const Options& options_;
    Pragmas* pragmas_; // Null when only preprocessing.
};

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
    dialect.hasQueries = options.hlsl.dialect.definesDxcMacros;
    dialect.ignoresLineDirectives = options.hlsl.ignoresLineDirectives;
    return dialect;
}

void readTokens(Context& context, const SourceInput& input, const Options& options, TokenStream& tokens) {
    if (options.hlsl.packsRowMajor)
        tokens.setDefaultMatrixOrder(MatrixOrder::ColumnMajor);
    Pragmas pragmas(context, options.hlsl.dialect, tokens);
    Directives directives(context, options, &pragmas);
    Preprocessor preprocessor(servicesOf(context), input, dialectFor(options), directives);
    if (!input.strings.empty())
        tokens.reserveFor(input.strings.back().text.size());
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
    Parser parser(std::move(tokens), checker);
    parseUnit(parser);
    orderInitializers(checker);
    addEntryPoints(checker, parser.tokens.at(std::max(parser.tokens.position(), 1U) - 1).loc);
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
