// The conversions are those of std::filesystem.
#include "Library/Plumbing/Paths.h"

#include <cerrno>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#endif

namespace shale::files {

#ifdef _WIN32

// A name that is not UTF-8 names no file.
std::filesystem::path toPath(std::string_view name) {
    try {
        return std::u8string(name.begin(), name.end());
    } catch (const std::system_error&) {
        return {};
    }
}

std::string nameOf(const std::filesystem::path& path) {
    const std::u8string name = path.generic_u8string();
    return {name.begin(), name.end()};
}

// Not every Windows runtime knows fopen's "x".
static std::FILE* openBuffered(const std::string& name, Access access) {
    constexpr int Flags[] = {_O_RDONLY, _O_WRONLY | _O_CREAT | _O_TRUNC, _O_WRONLY | _O_CREAT | _O_EXCL};
    const int descriptor =
        _wopen(toPath(name).c_str(), Flags[static_cast<size_t>(access)] | _O_BINARY, _S_IREAD | _S_IWRITE);
    return descriptor < 0 ? nullptr : _fdopen(descriptor, access == Access::Read ? "rb" : "wb");
}

#else

std::filesystem::path toPath(std::string_view name) {
    return name;
}

std::string nameOf(const std::filesystem::path& path) {
    return path.native();
}

static std::FILE* openBuffered(const std::string& name, Access access) {
    constexpr const char* Modes[] = {"rb", "wb", "wbx"};
    return std::fopen(name.c_str(), Modes[static_cast<size_t>(access)]);
}

#endif

std::FILE* open(const std::string& name, Access access) {
    std::FILE* file = openBuffered(name, access);
    if (file)
        std::setvbuf(file, nullptr, _IONBF, 0);
    return file;
}

bool writeAndClose(std::FILE* file, std::string_view bytes) {
    if (!file)
        return false;
    const bool written = bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    const int reason = errno;
    const bool closed = std::fclose(file) == 0;
    if (!written)
        errno = reason;
    return written && closed;
}

} // namespace shale::files
