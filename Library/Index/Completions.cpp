// Turns what the front end has offered at the marker into completions, or into the signatures of one callee.
#include "Library/Index/Answers.h"
#include "Library/Index/Speller.h"
#include "glslang/Preprocessor/Macros.h"

#include <unordered_set>

namespace shale::indexing {
namespace {

using Offer = core::SourceIndex::Offer;

// Those at the marker, or if the preprocessor never came there, those at the end.
std::vector<std::pair<const core::Name*, const core::Macro*>> offeredMacros(IndexedCompile& compile) {
    const core::SourceIndex::Cursor& cursor = compile.rows().cursor;
    if (!cursor.takesMacros ||
        (cursor.place != Marking::Place::Code && cursor.place != Marking::Place::Macro))
        return {};
    core::SourceIndex::Cursor settled{.macros = cursor.macros, .hasMacros = cursor.hasMacros};
    settled.noteMacros(compile.context().names);
    return std::move(settled.macros);
}

std::optional<SymbolId> symbolOf(IndexedCompile& compile, const SymbolTable& table, const Offer& offer) {
    return table.find(offer.declaration, compile.context().names.intern(offer.name));
}

// Finds the parameters in the text of a template, at the commas that no bracket holds.
EnclosingCall::Signature splitHead(std::string head, std::string_view name) {
    EnclosingCall::Signature signature{std::move(head)};
    const std::string& text = signature.text;
    size_t depth = 0;
    size_t begin = 0;
    for (size_t i = text.find('(', text.find(name)); i < text.size(); ++i) {
        const bool isOpening = text[i] == '(' || text[i] == '<' || text[i] == '[';
        const bool isClosing = text[i] == ')' || text[i] == '>' || text[i] == ']';
        if (depth == 1 && (isClosing || text[i] == ',') && i > begin)
            signature.parameters.emplace_back(static_cast<uint32_t>(begin), static_cast<uint32_t>(i));
        depth += isOpening ? 1 : 0;
        if (depth == 1 && (isOpening || text[i] == ','))
            begin = text.find_first_not_of(' ', i + 1);
        if (isClosing && --depth == 0)
            break;
    }
    return signature;
}

void addSignatures(IndexedCompile& compile, const SymbolTable& table, const Offer& offer,
                   EnclosingCall& call) {
    const Speller speller(compile);
    const std::optional<SymbolId> id = symbolOf(compile, table, offer);
    if (!id)
        return;
    const DeclarationRow& row = *table.declarationOf(*id);
    const Symbol& symbol = table.symbols()[*id];
    if (row.function) {
        call.signatures.push_back(Speller::join(offer.name, speller.signature(*row.function, row.typeName)));
    } else if (symbol.kind == SymbolKind::Function || symbol.kind == SymbolKind::Method) {
        call.signatures.push_back(splitHead(headOf(compile, symbol), offer.name));
    } else if (symbol.kind == SymbolKind::Type && row.type && row.type->isStruct() &&
               compile.language() == Language::Glsl) {
        core::SpelledSignature constructor;
        for (const core::Member& member : row.type->record->members)
            constructor.parameters.push_back(speller.typed(member.type, member.name->text()));
        call.signatures.push_back(Speller::join(offer.name, constructor));
    }
}

} // namespace

std::vector<Completion> listCompletions(IndexedCompile& compile, const SymbolTable& table) {
    const Marking& marking = compile.marking();
    const Speller speller(compile);
    std::vector<Completion> completions;
    for (const std::string_view keyword : marking.keywords)
        completions.push_back({SymbolKind::Keyword, std::string(keyword), {}, true});
    // A parser that has not come to the '.' offers all names in scope, and none of them is a member.
    if (!marking.place || (marking.followsDot && compile.rows().cursor.takesMacros))
        return completions;

    // The first of a name hides the others, as a macro does a declaration, and that a built-in.
    std::unordered_set<std::string_view> taken{MarkerWord};
    for (const auto& [name, macro] : offeredMacros(compile))
        if (taken.insert(name->text()).second)
            completions.push_back(
                {SymbolKind::Macro, std::string(name->text()), speller.macro(name, *macro), !macro->loc});
    for (const Offer& offer : compile.rows().cursor.offers) {
        std::optional<SymbolId> id;
        if (offer.declaration)
            id = symbolOf(compile, table, offer);
        if ((offer.declaration && !id) || !offer.name.starts_with(marking.typedScope) ||
            !taken.insert(offer.name).second)
            continue;
        Completion completion{static_cast<SymbolKind>(offer.kind),
                              std::string(offer.name.substr(marking.typedScope.size())),
                              {},
                              !id};
        if (id) {
            const UseRow use{.type = offer.type};
            completion.kind = table.symbols()[*id].kind;
            completion.detail = speller.declaration(*table.declarationOf(*id), &use);
        } else if (offer.type && completion.kind != SymbolKind::Method) {
            completion.detail = speller.typed(offer.type, offer.name);
        }
        completions.push_back(std::move(completion));
    }
    return completions;
}

std::optional<EnclosingCall> findEnclosingCall(IndexedCompile& compile, const SymbolTable& table) {
    using Kind = core::SourceIndex::Kind;
    const Marking& marking = compile.marking();
    EnclosingCall call{.argument = marking.argument};
    for (const auto& [name, macro] : offeredMacros(compile)) {
        if (name->text() != marking.callee || macro->kind != core::Macro::Kind::Function)
            continue;
        core::SpelledSignature signature;
        for (const core::Name* parameter : macro->parameters)
            signature.parameters.emplace_back(parameter->text());
        call.signatures.push_back(Speller::join(marking.callee, signature));
        return call;
    }
    const Offer* builtIn = nullptr;
    for (const Offer& offer : compile.rows().cursor.offers) {
        if (offer.name == marking.callee && offer.declaration)
            addSignatures(compile, table, offer, call);
        else if (offer.name == marking.callee && (offer.kind == Kind::Function || offer.kind == Kind::Method))
            builtIn = &offer;
    }
    if (builtIn)
        for (const auto& signature : compile.rows().builtIns->signatures(marking.callee, builtIn->type))
            call.signatures.push_back(Speller::join(marking.callee, signature));
    return call.signatures.empty() ? std::nullopt : std::optional(std::move(call));
}

} // namespace shale::indexing
