// Completion and signature help. Each takes one compile with a marker at the cursor; the client filters.
#include "Library/Plumbing/Paths.h"
#include "Server/Features.h"

#include <algorithm>

namespace shale::lsp {
namespace {

namespace fs = std::filesystem;
using Wanted = IndexRequest::Cursor::Wanted;

// clang-format off
enum class ItemKind : uint8_t {
    Method = 2, Function = 3, Field = 5, Variable = 6, Module = 9, Property = 10, Keyword = 14, File = 17,
    Folder = 19, EnumMember = 20, Constant = 21, Struct = 22, TypeParameter = 25,
};
// clang-format on

ItemKind itemKindOf(SymbolKind kind) {
    switch (kind) {
    case SymbolKind::Macro: return ItemKind::Constant;
    case SymbolKind::Namespace:
    case SymbolKind::Extension: return ItemKind::Module;
    case SymbolKind::Type:
    case SymbolKind::Block: return ItemKind::Struct;
    case SymbolKind::Enumerator: return ItemKind::EnumMember;
    case SymbolKind::Member: return ItemKind::Field;
    case SymbolKind::TemplateParameter: return ItemKind::TypeParameter;
    case SymbolKind::Function: return ItemKind::Function;
    case SymbolKind::Method: return ItemKind::Method;
    case SymbolKind::Keyword: return ItemKind::Keyword;
    case SymbolKind::Attribute:
    case SymbolKind::Semantic: return ItemKind::Property;
    default: return ItemKind::Variable;
    }
}

// Locals come first, and built-ins last.
char rankOf(const Completion& completion) {
    if (completion.kind == SymbolKind::Local || completion.kind == SymbolKind::Parameter)
        return '0';
    return completion.isBuiltIn ? '2' : '1';
}

Json completeHeaderName(Session& session, Document& document, const Json& position,
                        const PartialHeaderName& header) {
    const size_t typedFolder = header.text.find_last_of("/\\") + 1;
    std::vector<std::string> directories = session.workspace.viewOf(document).unit.setup().includeDirectories;
    if (!header.angled)
        directories.push_back(files::nameOf(files::toPath(document.name).parent_path()));
    std::map<std::string, ItemKind> entries;
    for (const std::string& directory : directories) {
        std::error_code failure;
        fs::directory_iterator entry(
            files::toPath(directory) / files::toPath(header.text.substr(0, typedFolder)), failure);
        for (; !failure && entry != fs::end(entry); entry.increment(failure)) {
            const std::string name = files::nameOf(entry->path().filename());
            if (std::error_code unknown; entry->is_directory(unknown) && !name.starts_with('.'))
                entries.emplace(name + '/', ItemKind::Folder);
            else if (hasShaderExtension(name) && files::nameOf(entry->path()) != document.name)
                entries.emplace(name, ItemKind::File);
        }
    }
    // A file's name may hold characters that end a word for the client.
    const LineMap lines(document.text, session.workspace.encoding);
    const uint32_t end = lines.offsetOf(position);
    const Json range =
        lines.rangeOf(end - std::min(end, static_cast<uint32_t>(header.text.size() - typedFolder)), end);
    Json items = Json::array();
    for (const auto& [name, kind] : entries)
        items.push_back(
            {{"label", name}, {"kind", kind}, {"textEdit", {{"range", range}, {"newText", name}}}});
    return items;
}

// Most of the characters that open a list are also operators, after which none is wanted.
bool fitsTrigger(const Json& params, const std::vector<Completion>& completions) {
    const auto context = params.find("context");
    if (context == params.end() || !context->contains("triggerCharacter") || completions.empty())
        return true;
    const auto isKeyword = [](const Completion& one) { return one.kind == SymbolKind::Keyword; };
    const auto isBuiltInType = [](const Completion& one) {
        return one.isBuiltIn && one.kind == SymbolKind::Type;
    };
    return std::ranges::none_of(completions, isKeyword) || std::ranges::none_of(completions, isBuiltInType);
}

} // namespace

Json complete(Session& session, const Json& params) {
    Document& document = session.workspace.documentOf(params);
    const Json& position = params.at("position");
    const Index index = session.workspace.indexAtCursor(document, position, Wanted::Completions);
    if (const std::optional<PartialHeaderName> header = index.partialHeaderName())
        return completeHeaderName(session, document, position, *header);
    std::vector<Completion> completions = index.completions();
    Json items = Json::array();
    if (!fitsTrigger(params, completions))
        return items;
    for (Completion& completion : completions) {
        Json& item = items.emplace_back();
        item["kind"] = itemKindOf(completion.kind);
        item["sortText"] = rankOf(completion) + completion.name;
        item["label"] = std::move(completion.name);
        if (!completion.detail.empty())
            item["detail"] = std::move(completion.detail);
    }
    return items;
}

Json helpWithSignature(Session& session, const Json& params) {
    const std::optional<EnclosingCall> call =
        session.workspace
            .indexAtCursor(session.workspace.documentOf(params), params.at("position"), Wanted::EnclosingCall)
            .enclosingCall();
    if (!call)
        return nullptr;
    Json signatures = Json::array();
    for (const EnclosingCall::Signature& signature : call->signatures) {
        Json parameters = Json::array();
        for (const auto& [begin, end] : signature.parameters)
            parameters.emplace_back()["label"] = {begin, end};
        signatures.push_back({{"label", signature.text}, {"parameters", std::move(parameters)}});
    }
    const auto fitting = std::ranges::find_if(call->signatures, [&](const auto& signature) {
        return call->argument < signature.parameters.size();
    });
    return {{"signatures", std::move(signatures)},
            {"activeSignature", fitting == call->signatures.end() ? 0 : fitting - call->signatures.begin()},
            {"activeParameter", call->argument}};
}

} // namespace shale::lsp
