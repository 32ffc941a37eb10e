// Lays out a symbol's description, as Markdown or as plain text.
#include "Server/Features.h"

namespace shale::lsp {
namespace {

std::string listSignatures(const std::vector<std::string>& signatures) {
    constexpr size_t MostShown = 16;
    std::string text;
    for (size_t i = 0; i < std::min(signatures.size(), MostShown); ++i)
        text.append(i == 0 ? "" : "\n").append(signatures[i]);
    if (signatures.size() > MostShown)
        text += "\n// and " + std::to_string(signatures.size() - MostShown) + " more";
    return text;
}

std::string listNumbers(const Description& description) {
    const std::pair<std::string_view, std::optional<uint32_t>> numbers[] = {
        {"offset", description.offset},   {"size", description.size},         {"set", description.set},
        {"binding", description.binding}, {"location", description.location},
    };
    std::string text;
    for (const auto& [name, number] : numbers)
        if (number)
            text.append(text.empty() ? "" : ", ").append(name).append(" ").append(std::to_string(*number));
    return text;
}

} // namespace

Json hover(Session& session, const Json& params) {
    const View view = session.workspace.viewOf(session.workspace.documentOf(params));
    const Occurrence* occurrence = view.index().occurrenceAt(view.file, view.offsetOf(params.at("position")));
    if (!occurrence)
        return nullptr;
    const Description description = view.index().describe(*occurrence);
    const std::string_view language = view.unit.setup().language == Language::Hlsl ? "hlsl" : "glsl";
    std::string text;
    const auto addCode = [&](const std::string& code) {
        text.append(text.empty() ? "" : "\n\n")
            .append(session.takesMarkdown ? markdownCode(code, language) : code);
    };
    const auto addText = [&](const std::string& words) {
        if (!words.empty())
            text.append("\n\n").append(session.takesMarkdown ? markdownText(words) : words);
    };

    const bool isMacro = view.index().symbols()[occurrence->symbol].kind == SymbolKind::Macro;
    const bool hasValue = !description.value.empty();
    addCode(listSignatures(description.signatures) + (hasValue && !isMacro ? " = " + description.value : ""));
    if (hasValue && isMacro && !description.signatures[0].ends_with(' ' + description.value)) {
        addText("Expands to:");
        addCode(description.value);
    }
    addText(listNumbers(description));
    addText(description.availability.empty() ? "" : "Needs " + description.availability + '.');
    addText(description.comment);
    return {{"contents", {{"kind", session.takesMarkdown ? "markdown" : "plaintext"}, {"value", text}}},
            {"range", view.unit.rangeOf(occurrence->range)}};
}

} // namespace shale::lsp
