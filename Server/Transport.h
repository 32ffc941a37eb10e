// JSON-RPC messages on the standard streams, each behind a 'Content-Length' header.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>
#include <thread>

namespace shale::lsp {

using Json = nlohmann::json;

enum class ErrorCode : int32_t {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    InternalError = -32603,
    ServerNotInitialized = -32002,
    RequestFailed = -32803,
};

// Thrown by a handler, and sent as the reply.
struct ResponseError {
    ErrorCode code;
    std::string message;
};

// Reads ahead on a thread of its own, so that the server can tell whether more edits are waiting.
class Inbox {
public:
    Inbox();
    Inbox(const Inbox&) = delete;
    Inbox& operator=(const Inbox&) = delete;
    ~Inbox();

    // Nothing once the input has ended, or 'exit' has been taken. What is not JSON comes as a discarded
    // value.
    std::optional<Json> take();
    bool isEmpty();

private:
    void readAll();

    std::mutex mutex_;
    std::condition_variable arrival_;
    std::deque<Json> messages_;
    bool hasEnded_ = false;
    std::thread reader_;
};

bool isExit(const Json& message);
void send(Json message);
void notify(std::string_view method, Json params);

} // namespace shale::lsp
