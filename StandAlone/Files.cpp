// The part of the command that knows the operating system.
#include "StandAlone/Files.h"

#include <cerrno>
#include <csignal>
#include <filesystem>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace shale::cli {
namespace {

bool writeAndClose(std::FILE* file, std::string_view bytes) {
    if (!file)
        return false;
    std::setvbuf(file, nullptr, _IONBF, 0);
    const bool written = writeStream(file, bytes);
    const int reason = errno;
    const bool closed = std::fclose(file) == 0;
    if (!written)
        errno = reason;
    return written && closed;
}

// Exclusive creation keeps other threads and processes off the same name.
std::FILE* createTemporary(const std::string& path, std::string& name) {
    constexpr int Attempts = 1000;
    for (int attempt = 0; attempt < Attempts; ++attempt) {
        name = path + ".tmp" + std::to_string(attempt);
        if (std::FILE* file = std::fopen(name.c_str(), "wbx"); file || errno != EEXIST)
            return file;
    }
    return nullptr;
}

// Renaming over a file makes ext4 start writing the new one to disk, which takes as long as a small compile.
// Exchanging the two names is as atomic, and leaves that to the system's own pace.
bool swapIn([[maybe_unused]] const std::string& temporary, [[maybe_unused]] const std::string& path) {
#if defined(__GLIBC__) && defined(RENAME_EXCHANGE)
    if (renameat2(AT_FDCWD, temporary.c_str(), AT_FDCWD, path.c_str(), RENAME_EXCHANGE) == 0) {
        unlink(temporary.c_str());
        return true;
    }
#endif
    return false;
}

} // namespace

std::optional<std::string> readStandardInput() {
    std::string text;
    char buffer[16384];
    while (const size_t count = std::fread(buffer, 1, sizeof buffer, stdin))
        text.append(buffer, count);
    return std::ferror(stdin) ? std::nullopt : std::optional(std::move(text));
}

bool writeFile(const std::string& path, std::string_view bytes) {
    namespace fs = std::filesystem;
    std::error_code failure;
    const fs::file_status status = fs::symlink_status(path, failure);
    const bool isWritable = (status.permissions() & fs::perms::owner_write) != fs::perms::none;
    if (fs::exists(status) && !(fs::is_regular_file(status) && isWritable))
        return writeAndClose(std::fopen(path.c_str(), "wb"), bytes);

    std::string temporary;
    std::FILE* file = createTemporary(path, temporary);
    if (!file)
        return false;
    if (writeAndClose(file, bytes)) {
        if (fs::exists(status) && swapIn(temporary, path))
            return true;
        fs::rename(temporary, path, failure);
        if (!failure)
            return true;
        errno = failure.value();
    }
    const int reason = errno;
    std::remove(temporary.c_str());
    errno = reason;
    return false;
}

bool writeStream(std::FILE* stream, std::string_view bytes) {
    return bytes.empty() ||
           (std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() && std::fflush(stream) == 0);
}

#ifdef _WIN32

bool isTerminal(std::FILE* stream) {
    return _isatty(_fileno(stream)) != 0;
}

void prepareStreams() {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
}

#else

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

void prepareStreams() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

#endif

} // namespace shale::cli
