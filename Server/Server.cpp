// Messages are handled in order. Diagnostics wait until no edit does, so a burst of keys costs one compile.
#include "Server/Server.h"

#include <algorithm>

namespace shale::lsp {
namespace {

struct RequestHandler {
    std::string_view method;
    Json (*handle)(Session&, const Json&);
    bool compilesByItself = false; // It is answered ahead of the diagnostics, which it does not need.
};

constexpr RequestHandler Requests[] = {
    {"textDocument/codeAction", listCodeActions},
    {"textDocument/completion", complete, true},
    {"textDocument/definition", findDefinition},
    {"textDocument/documentHighlight", findHighlights},
    {"textDocument/documentSymbol", listDocumentSymbols},
    {"textDocument/foldingRange", listFoldingRanges},
    {"textDocument/hover", hover},
    {"textDocument/prepareRename", prepareRename},
    {"textDocument/references", findReferences},
    {"textDocument/rename", renameSymbol},
    {"textDocument/semanticTokens/full", listSemanticTokens},
    {"textDocument/signatureHelp", helpWithSignature, true},
};

// Null if any part of the path is missing. Nothing of the client's is copied, since it may nest without
// bound.
const Json& optionalField(const Json& object, std::initializer_list<const char*> path) {
    static const Json missing;
    const Json* value = &object;
    for (const char* key : path) {
        const auto found = value->find(key);
        if (found == value->end())
            return missing;
        value = &*found;
    }
    return *value;
}

bool lists(const Json& array, std::string_view word) {
    return array.is_array() && std::any_of(array.begin(), array.end(), [word](const Json& item) {
               return item.is_string() && item.get_ref<const std::string&>() == word;
           });
}

int64_t versionOf(const Json& params) {
    const Json& version = optionalField(params, {"textDocument", "version"});
    return version.is_number_integer() ? version.get<int64_t>() : 0;
}

Json capabilities(Encoding encoding) {
    constexpr int Incremental = 2;
    Json all{{"positionEncoding", encoding == Encoding::Utf8 ? "utf-8" : "utf-16"}};
    all["textDocumentSync"] = {{"openClose", true}, {"change", Incremental}, {"save", true}};
    all["completionProvider"]["triggerCharacters"] = Json::array({".", ":", "#", "\"", "<", "/"});
    all["signatureHelpProvider"]["triggerCharacters"] = Json::array({"(", ","});
    all["codeActionProvider"]["codeActionKinds"] = Json::array({"quickfix"});
    all["renameProvider"]["prepareProvider"] = true;
    all["semanticTokensProvider"] = {{"legend", semanticTokenLegend()}, {"full", true}};
    for (const char* provider :
         {"hoverProvider", "definitionProvider", "referencesProvider", "documentHighlightProvider",
          "documentSymbolProvider", "foldingRangeProvider"})
        all[provider] = true;
    return all;
}

// The half of a surrogate pair that an edit leaves becomes U+FFFD, which is one unit too.
void replaceRange(std::string& text, const Json& range, std::string inserted, Encoding encoding) {
    constexpr std::string_view Half = "\xEF\xBF\xBD";
    constexpr uint32_t BytesOfPair = 4;
    const LineMap lines(text, encoding);
    uint32_t begin = lines.offsetOf(range.at("start"));
    const uint32_t end = std::max(begin, lines.offsetOf(range.at("end")));
    if (lines.splitsPair(range.at("start"))) {
        begin -= BytesOfPair;
        inserted.insert(0, Half);
    }
    if (lines.splitsPair(range.at("end")))
        inserted += Half;
    text.replace(begin, end - begin, inserted);
}

// Runs a step, and gives what went wrong in it.
template <class Step>
std::optional<ResponseError> attempt(Step step) {
    try {
        step();
        return std::nullopt;
    } catch (const ResponseError& error) {
        return error;
    } catch (const Json::exception& error) {
        return ResponseError{ErrorCode::InvalidParams, error.what()};
    } catch (const std::exception& error) {
        return ResponseError{ErrorCode::InternalError, error.what()};
    }
}

void sendError(const Json& id, const ResponseError& error) {
    send({{"id", id}, {"error", {{"code", error.code}, {"message", error.message}}}});
}

// A notification has no reply to carry an error.
void logError(const std::optional<ResponseError>& error) {
    if (error)
        notify("window/logMessage", {{"type", 1}, {"message", error->message}});
}

} // namespace

int Server::run() {
    Inbox inbox;
    while (const std::optional<Json> message = inbox.take()) {
        if (isExit(*message))
            break;
        handle(*message);
        if (inbox.isEmpty())
            catchUp();
    }
    return phase_ == Phase::ShutDown ? 0 : 1;
}

void Server::handle(const Json& message) {
    if (message.is_discarded())
        return sendError(nullptr,
                         {ErrorCode::ParseError, "the message is not JSON behind a Content-Length header"});
    const Json& id = optionalField(message, {"id"});
    const Json& method = optionalField(message, {"method"});
    const Json& params = optionalField(message, {"params"});
    const bool hasValidId = id.is_string() || id.is_number_integer();
    if (method.is_null() && (message.contains("result") || message.contains("error")))
        return; // The reply to the one request that the server makes.
    if (!method.is_string() || (message.contains("id") && !hasValidId))
        return sendError(hasValidId ? id : Json(),
                         {ErrorCode::InvalidRequest, "the message is not a request"});

    const auto& name = method.get_ref<const std::string&>();
    if (!hasValidId)
        return logError(attempt([&] { apply(name, params); }));
    if (const auto error = attempt([&] { send({{"id", id}, {"result", answer(name, params)}}); }))
        sendError(id, *error);
}

Json Server::answer(const std::string& method, const Json& params) {
    if (phase_ == Phase::Starting && method == "initialize")
        return initialize(params);
    if (phase_ == Phase::Starting)
        throw ResponseError{ErrorCode::ServerNotInitialized, "'initialize' must come first"};
    if (phase_ == Phase::ShutDown || method == "initialize")
        throw ResponseError{ErrorCode::InvalidRequest, "'" + method + "' comes too late"};
    const auto handler = std::ranges::find(Requests, method, &RequestHandler::method);
    if (handler == std::end(Requests) || !handler->compilesByItself)
        catchUp();
    if (method == "shutdown") {
        phase_ = Phase::ShutDown;
        return nullptr;
    }
    if (handler == std::end(Requests))
        throw ResponseError{ErrorCode::MethodNotFound, "there is no method '" + method + "'"};
    return handler->handle(session_, params);
}

void Server::apply(const std::string& method, const Json& params) {
    Workspace& workspace = session_.workspace;
    if (phase_ != Phase::Serving)
        return;
    if (method == "initialized")
        return watchFiles();
    if (method == "textDocument/didOpen") {
        const Json& document = params.at("textDocument");
        workspace.open(document.at("uri").get<std::string>(), document.at("text").get<std::string>(),
                       document.value("languageId", ""), versionOf(params));
    } else if (method == "textDocument/didChange") {
        edit(params);
    } else if (method == "textDocument/didClose") {
        workspace.close(params.at("textDocument").at("uri").get<std::string>());
    } else if (method == "textDocument/didSave") {
        workspace.noteChangeOnDisk(params.at("textDocument").at("uri").get<std::string>());
    } else if (method == "workspace/didChangeWatchedFiles") {
        for (const Json& change : params.at("changes"))
            workspace.noteChangeOnDisk(change.at("uri").get<std::string>());
    } else {
        return;
    }
    isBehind_ = true;
}

Json Server::initialize(const Json& params) {
    const Json& client = optionalField(params, {"capabilities"});
    Workspace& workspace = session_.workspace;
    if (lists(optionalField(client, {"general", "positionEncodings"}), "utf-8"))
        workspace.encoding = Encoding::Utf8;
    session_.takesMarkdown =
        lists(optionalField(client, {"textDocument", "hover", "contentFormat"}), "markdown");
    session_.takesNestedSymbols = optionalField(client, {"textDocument", "documentSymbol",
                                                         "hierarchicalDocumentSymbolSupport"}) == true;
    canWatchFiles_ =
        optionalField(client, {"workspace", "didChangeWatchedFiles", "dynamicRegistration"}) == true;

    const auto addFolder = [&workspace](const Json& uri) {
        if (uri.is_string())
            workspace.folders.push_back(nameOfUri(uri.get_ref<const std::string&>()));
    };
    addFolder(optionalField(params, {"rootUri"}));
    for (const Json& folder : optionalField(params, {"workspaceFolders"}))
        addFolder(optionalField(folder, {"uri"}));
    phase_ = Phase::Serving;
    return {{"capabilities", capabilities(workspace.encoding)},
            {"serverInfo", {{"name", "shale-lsp"}, {"version", version()}}}};
}

void Server::watchFiles() const {
    if (!canWatchFiles_)
        return;
    Json registration{{"id", "files"}, {"method", "workspace/didChangeWatchedFiles"}};
    std::string extensions;
    for (const std::string_view extension : shaderExtensions())
        extensions.append(extensions.empty() ? "" : ",").append(extension);
    for (const std::string& pattern : {"**/*.{" + extensions + '}', std::string("**/compile_flags.txt")})
        registration["registerOptions"]["watchers"].emplace_back()["globPattern"] = pattern;
    Json request{{"id", "watch"}, {"method", "client/registerCapability"}};
    request["params"]["registrations"].push_back(std::move(registration));
    send(std::move(request));
}

// A malformed change leaves the document as it was.
void Server::edit(const Json& params) {
    Document& document = session_.workspace.documentOf(params);
    std::string text = document.text;
    for (const Json& change : params.at("contentChanges")) {
        const auto& inserted = change.at("text").get_ref<const std::string&>();
        const Json& range = optionalField(change, {"range"});
        if (range.is_null()) {
            text = inserted;
            continue;
        }
        replaceRange(text, range, inserted, session_.workspace.encoding);
    }
    document.text = std::move(text);
    document.version = versionOf(params);
    session_.workspace.noteEdit(document.path);
}

void Server::catchUp() {
    if (std::exchange(isBehind_, false))
        logError(attempt([this] { publishDiagnostics(session_); }));
}

} // namespace shale::lsp
