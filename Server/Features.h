// The requests. Each handler takes a request's parameters and gives its result, or throws ResponseError.
#pragma once

#include "Server/Workspace.h"

namespace shale::lsp {

struct Session {
    Workspace workspace;
    // What the client can show.
    bool takesMarkdown = false;
    bool takesNestedSymbols = false;
    std::map<std::string, Json> published; // The diagnostics that each URI has, if it has any.
};

// ---- Completion.cpp
Json complete(Session& session, const Json& params);
Json helpWithSignature(Session& session, const Json& params);

// ---- Diagnostics.cpp
// Checks what has changed since the last call, and tells the client.
void publishDiagnostics(Session& session);
Json listCodeActions(Session& session, const Json& params);

// ---- Hover.cpp
Json hover(Session& session, const Json& params);

// ---- References.cpp
Json findDefinition(Session& session, const Json& params);
Json findReferences(Session& session, const Json& params);
Json findHighlights(Session& session, const Json& params);
Json prepareRename(Session& session, const Json& params);
Json renameSymbol(Session& session, const Json& params);

// ---- Structure.cpp
Json listDocumentSymbols(Session& session, const Json& params);
Json listFoldingRanges(Session& session, const Json& params);
Json listSemanticTokens(Session& session, const Json& params);
Json semanticTokenLegend();

} // namespace shale::lsp
