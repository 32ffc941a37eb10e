// Framing. After a malformed frame, reading goes on at the next header.
#include "Server/Transport.h"

#include <charconv>
#include <cstdio>

namespace shale::lsp {
namespace {

constexpr size_t LongestMessage = size_t{256} << 20;

// In lower case. Of a very long line only the end is kept, since a header may follow garbage.
std::optional<std::string> readHeaderLine() {
    constexpr size_t Kept = 1024;
    std::string line;
    for (int c = std::getchar(); c != '\n'; c = std::getchar()) {
        if (c == EOF)
            return std::nullopt;
        if (line.size() == 2 * Kept)
            line.erase(0, Kept);
        if (c != '\r' && c != ' ' && c != '\t')
            line += static_cast<char>(std::tolower(c));
    }
    return line;
}

// Empty for a frame that cannot be read, and nothing at the end of the input.
std::optional<std::string> readFrame() {
    constexpr std::string_view Field = "content-length:";
    size_t length = 0;
    for (bool hasHeader = false;;) {
        const std::optional<std::string> line = readHeaderLine();
        if (!line)
            return std::nullopt;
        if (line->empty() && hasHeader)
            break;
        hasHeader |= !line->empty();
        if (const size_t field = line->rfind(Field); field != std::string::npos)
            std::from_chars(line->data() + field + Field.size(), line->data() + line->size(), length);
    }
    std::string body(length <= LongestMessage ? length : 0, '\0');
    if (std::fread(body.data(), 1, body.size(), stdin) != body.size())
        return std::nullopt;
    return body;
}

// 0 unless a '\u' escape stands there.
unsigned escapedUnit(std::string_view text, size_t offset) {
    unsigned unit = 0;
    if (const std::string_view escape = text.substr(offset, 6);
        escape.size() == 6 && escape.starts_with("\\u"))
        std::from_chars(escape.data() + 2, escape.data() + escape.size(), unit, 16);
    return unit;
}

// JSON may escape half of a surrogate pair, and an editor's buffer may hold one, but UTF-8 has no form for
// it. U+FFFD is as wide in both encodings, so the client's positions stay right.
std::string replaceLoneSurrogates(std::string body) {
    for (size_t at = body.find('\\'); at != std::string::npos; at = body.find('\\', at + 2)) {
        const unsigned half = escapedUnit(body, at) & 0xFC00;
        if (half == 0xD800 && (escapedUnit(body, at + 6) & 0xFC00) == 0xDC00)
            at += 6;
        else if (half == 0xD800 || half == 0xDC00)
            body.replace(at + 2, 4, "FFFD");
    }
    return body;
}

} // namespace

Inbox::Inbox() : reader_([this] { readAll(); }) {}

Inbox::~Inbox() {
    reader_.join();
}

void Inbox::readAll() {
    for (bool isLast = false; !isLast;) {
        std::optional<std::string> body = readFrame();
        Json message = body ? Json::parse(replaceLoneSurrogates(std::move(*body)), nullptr, false) : Json();
        isLast = !body || isExit(message);
        const std::lock_guard lock(mutex_);
        if (body)
            messages_.push_back(std::move(message));
        hasEnded_ = isLast;
        arrival_.notify_one();
    }
}

std::optional<Json> Inbox::take() {
    std::unique_lock lock(mutex_);
    arrival_.wait(lock, [this] { return hasEnded_ || !messages_.empty(); });
    if (messages_.empty())
        return std::nullopt;
    std::optional<Json> message(std::in_place, std::move(messages_.front()));
    messages_.pop_front();
    return message;
}

bool Inbox::isEmpty() {
    const std::lock_guard lock(mutex_);
    return messages_.empty();
}

bool isExit(const Json& message) {
    const auto method = message.find("method");
    return method != message.end() && method->is_string() && *method == "exit";
}

// A file on disk need not be UTF-8, but what is sent has to be.
void send(Json message) {
    message["jsonrpc"] = "2.0";
    const std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
    const std::string frame = "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
    std::fwrite(frame.data(), 1, frame.size(), stdout);
    std::fflush(stdout);
}

void notify(std::string_view method, Json params) {
    send({{"method", method}, {"params", std::move(params)}});
}

} // namespace shale::lsp
