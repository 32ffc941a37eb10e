// The protocol's life cycle, the synchronization of documents, and the way from a request to its handler.
#pragma once

#include "Server/Features.h"

namespace shale::lsp {

class Server {
public:
    // Returns the exit status, which is 0 only after a 'shutdown'.
    int run();

private:
    enum class Phase : uint8_t { Starting, Serving, ShutDown };

    void handle(const Json& message);
    Json answer(const std::string& method, const Json& params);
    void apply(const std::string& method, const Json& params);
    Json initialize(const Json& params);
    void watchFiles() const;
    void edit(const Json& params);
    void catchUp();

    Session session_;
    Phase phase_ = Phase::Starting;
    bool canWatchFiles_ = false;
    bool isBehind_ = false; // Something has changed since the diagnostics were published.
};

} // namespace shale::lsp
