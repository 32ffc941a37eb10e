// Turns the advice in a diagnostic's notes into edits.
#include "Library/Index/Answers.h"
#include "glslang/Support/Catalogue/Names.h"
#include "glslang/Support/Catalogue/Preprocessor.h"

#include <algorithm>

namespace shale::indexing {
namespace {

// The misspelt word is an argument of the message. It is the token that is pointed at, or later on its line.
std::optional<TextRange> findMisspelt(IndexedCompile& compile, const Diagnostic& diagnostic) {
    const std::optional<uint32_t> file = diagnostic.location && diagnostic.location->stringNumber >= 0
                                             ? compile.findFile(diagnostic.location->trueFile)
                                             : std::nullopt;
    if (!file)
        return std::nullopt;
    const Outline& outline = compile.outline(*file);
    const std::span<const WrittenToken> tokens = outline.tokens();
    const size_t lineEnd = compile.files()[*file].text.find('\n', diagnostic.location->offset);
    for (size_t i = outline.find(diagnostic.location->offset); i < tokens.size() && tokens[i].begin < lineEnd;
         ++i)
        if (tokens[i].kind == TokenKind::Identifier &&
            std::ranges::count(diagnostic.arguments, outline.spelling(i)) != 0)
            return TextRange{*file, tokens[i].begin, tokens[i].end};
    return std::nullopt;
}

Fix addExtension(IndexedCompile& compile, const std::string& extension) {
    const std::string directive = "#extension " + extension + " : require";
    const Outline& outline = compile.outline(0);
    Fix fix{"Add '" + directive + "'", {}, directive + '\n'};
    if (outline.spelling(0) == "#" && outline.spelling(1) == "version") {
        const std::string_view text = compile.files()[0].text;
        const auto lineEnd =
            static_cast<uint32_t>(std::min(text.find('\n', outline.tokens()[1].end), text.size()));
        fix.range = {0, lineEnd, lineEnd};
        fix.text = '\n' + directive;
    }
    return fix;
}

} // namespace

std::vector<Fix> listFixes(IndexedCompile& compile, const Diagnostic& diagnostic) {
    namespace diag = core::diag;
    std::vector<Fix> fixes;
    if (diagnostic.id == diag::IncludeUnavailable.id)
        fixes.push_back(addExtension(compile, "GL_GOOGLE_include_directive"));
    for (const Diagnostic& note : diagnostic.notes) {
        if (note.id == diag::AddExtension.id) {
            fixes.push_back(addExtension(compile, note.arguments.back()));
        } else if (note.id == diag::DidYouMean.id || note.id == diag::GlslName.id) {
            if (const std::optional<TextRange> word = findMisspelt(compile, diagnostic))
                fixes.push_back({"Change to '" + note.arguments.back() + "'", *word, note.arguments.back()});
        }
    }
    return fixes;
}

} // namespace shale::indexing
