// What there is to say about one occurrence of a name.
#include "Library/Index/Answers.h"
#include "Library/Index/Speller.h"
#include "glslang/Preprocessor/Macros.h"
#include "glslang/Sema/Scopes.h"

#include <algorithm>

namespace shale::indexing {
namespace {

// Cuts a long text at the end of a line, or failing that between two characters.
std::string shortened(std::string_view text) {
    constexpr size_t Longest = 1200;
    if (text.size() <= Longest)
        return std::string(text);
    size_t end = std::min(text.rfind('\n', Longest), Longest);
    while (end != 0 && (text[end] & 0xC0) == 0x80)
        --end;
    return std::string(text.substr(0, end)) + " ...";
}

const core::Constant* valueOf(const core::Variable* variable) {
    const bool isConstant =
        variable && variable->initializer && variable->initializer->isConstant() &&
        (variable->storage() == core::Storage::Const || variable->storage() == core::Storage::SpecConstant);
    return isConstant ? variable->initializer->constant : nullptr;
}

void describeBuiltInFunction(IndexedCompile& compile, const UseRow& use, Description& description) {
    const std::string_view name = use.name->text();
    const auto add = [&](const core::SpelledSignature& signature) {
        std::string text = Speller::join(name, signature).text;
        if (std::ranges::find(description.signatures, text) == description.signatures.end())
            description.signatures.push_back(std::move(text));
    };
    const auto& calls = compile.rows().builtInCalls;
    // All that one expansion of a macro calls has the same location.
    if (const auto call = std::ranges::find(calls, use.loc, &core::SourceIndex::BuiltInCall::loc);
        call != calls.end() && !compile.context().sources.expansionAt(use.loc))
        add(Speller(compile).signature(*call));
    for (const core::SpelledSignature& signature : compile.rows().builtIns->signatures(name, use.type))
        add(signature);
}

Description describeBuiltIn(IndexedCompile& compile, SymbolKind kind, const UseRow& use) {
    const Speller speller(compile);
    Description description;
    if (kind == SymbolKind::Macro) {
        description.signatures = {speller.macro(use.name, *use.name->macro)};
        return description;
    }
    if (kind == SymbolKind::Function || kind == SymbolKind::Method)
        describeBuiltInFunction(compile, use, description);
    else
        description.signatures = {speller.typed(use.type, use.name->text())};
    description.availability = compile.rows().builtIns->availability(use.name->text());
    const core::Symbol* symbol = use.name->symbol;
    if (kind == SymbolKind::Global && symbol && symbol->depth == core::Scopes::BuiltInDepth)
        if (const core::Constant* value = valueOf(symbol->variable))
            description.value = speller.constant(*value);
    return description;
}

} // namespace

std::string headOf(IndexedCompile& compile, const Symbol& symbol) {
    if (!symbol.definition)
        return std::string(symbol.name);
    const Outline& outline = compile.outline(symbol.definition->file);
    const TextRange extent = outline.declarationAround(*symbol.definition, symbol.kind);
    std::string head;
    const std::span<const WrittenToken> tokens = outline.tokens();
    for (size_t i = outline.find(extent.begin); i < tokens.size() && tokens[i].end <= extent.end; ++i) {
        if (tokens[i].kind == TokenKind::LeftBrace || tokens[i].kind == TokenKind::Semicolon)
            break;
        head.append(head.empty() || tokens[i - 1].end == tokens[i].begin ? "" : " ")
            .append(outline.spelling(i));
    }
    return shortened(head);
}

Description describe(IndexedCompile& compile, const SymbolTable& table, const Occurrence& occurrence) {
    const Symbol& symbol = table.symbols()[occurrence.symbol];
    const DeclarationRow* row = table.declarationOf(occurrence.symbol);
    const UseRow* use = table.useOf(occurrence);
    const Speller speller(compile);
    Description description;
    if (row)
        description.signatures = {speller.declaration(*row, use)};
    else if (use)
        description = describeBuiltIn(compile, symbol.kind, *use);

    if (symbol.kind == SymbolKind::Macro && use) {
        const Outline& outline = compile.outline(occurrence.range.file);
        const bool takesArguments = row && row->macro->kind == core::Macro::Kind::Function;
        if (!outline.isInDirective(occurrence.range.begin))
            description.value = shortened(compile.expansionOf(
                takesArguments ? outline.withArguments(occurrence.range) : occurrence.range));
    }
    if (!row)
        return description;

    if (const core::Constant* value = row->value ? row->value : valueOf(row->variable))
        description.value = speller.constant(*value);
    addPlacement(compile, *row, description);
    std::string& signature = description.signatures[0];
    if (symbol.definition) {
        const Outline& outline = compile.outline(symbol.definition->file);
        const TextRange extent = outline.declarationAround(*symbol.definition, symbol.kind);
        description.comment = shortened(outline.commentFor(extent));
        if (signature.empty() && (symbol.kind == SymbolKind::Type || symbol.kind == SymbolKind::Block))
            signature = shortened(compile.textOf(extent));
    }
    if (signature.empty())
        signature = headOf(compile, symbol);
    return description;
}

} // namespace shale::indexing
