// Once for Windows, and once for everything else.
#include "Library/Plumbing/Commands/System.h"

#include <cstdlib>
#include <string_view>

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

namespace shale::cli {
namespace {

HANDLE handleOf(std::FILE* stream) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

} // namespace

// A stream without a buffer is written a byte at a time, and a console decodes each write by itself. The
// console's code page outlives the process, so it is put back.
void prepareProcess() {
    constexpr size_t BufferSize = 1 << 16;
    for (std::FILE* stream : {stdin, stdout, stderr}) {
        _setmode(_fileno(stream), _O_BINARY);
        std::setvbuf(stream, nullptr, _IOFBF, BufferSize);
    }
    if (isTerminal(stdout) || isTerminal(stderr)) {
        static const UINT usersCodePage = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
        std::atexit([] { SetConsoleOutputCP(usersCodePage); });
    }
}

void prepareForLargeInput() {}

bool isTerminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handleOf(stream), &mode) != 0;
}

bool enableEscapes(std::FILE* terminal) {
    DWORD mode = 0;
    return GetConsoleMode(handleOf(terminal), &mode) != 0 &&
           SetConsoleMode(handleOf(terminal), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

bool isDeviceName(const std::string& path) {
    return _stricmp(path.c_str(), "NUL") == 0 || _stricmp(path.c_str(), "CON") == 0 ||
           path.starts_with(R"(\\.\)");
}

bool replaceByExchange(const std::string&, const std::string&) {
    return false;
}

} // namespace shale::cli

#else

#include <csignal>
#include <fcntl.h>
#include <unistd.h>
#ifdef __EMSCRIPTEN__
#include <emscripten/em_asm.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#include <memory>
#include <sys/mman.h>
#endif

namespace shale::cli {

void prepareProcess() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    // Page faults are a quarter of a large compile's time, so freed memory is kept for the next allocation.
    constexpr int Reserve = 64 << 20;
    mallopt(M_TOP_PAD, Reserve);
    mallopt(M_MMAP_THRESHOLD, Reserve / 2);
    mallopt(M_TRIM_THRESHOLD, 4 * Reserve);
#endif
}

// Advice about a block outlives the block, and the allocator hands its memory out again. Only the stretch
// before the first huge page is kept, so that it is not what comes next. That takes 10 to 20% off a compile
// of 20 KB or more. It would slow a small one, because each huge page is cleared whole.
void prepareForLargeInput() {
#ifdef __GLIBC__
    constexpr size_t HugePage = size_t{2} << 20;
    size_t bytes = 15 * HugePage;
    void* block = std::malloc(bytes);
    void* start = block;
    if (!block)
        return;
    std::align(HugePage, HugePage, start, bytes);
    madvise(start, bytes / HugePage * HugePage, MADV_HUGEPAGE);
    const auto unaligned = static_cast<size_t>(static_cast<char*>(start) - static_cast<char*>(block));
    [[maybe_unused]] static void* volatile kept = std::realloc(block, unaligned);
#endif
}

bool isTerminal(std::FILE* stream) {
#ifdef __EMSCRIPTEN__
    // Emscripten's isatty takes every standard stream for a terminal.
    return EM_ASM_INT(return require("tty").isatty($0), fileno(stream)) != 0;
#else
    return isatty(fileno(stream)) != 0;
#endif
}

bool enableEscapes(std::FILE*) {
    const char* kind = std::getenv("TERM");
    return !kind || std::string_view(kind) != "dumb";
}

bool isDeviceName(const std::string&) {
    return false;
}

// Renaming over a file makes ext4 start writing the new one to disk, which takes as long as a small compile.
// Exchanging the two names is as atomic and leaves that to the system's own pace. It was measured to gain 18%
// on the benchmark's command row.
bool replaceByExchange([[maybe_unused]] const std::string& from, [[maybe_unused]] const std::string& to) {
#if defined(__GLIBC__) && defined(RENAME_EXCHANGE)
    if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_EXCHANGE) == 0) {
        unlink(from.c_str());
        return true;
    }
#endif
    return false;
}

} // namespace shale::cli

#endif
