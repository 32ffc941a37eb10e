// Temporary files, and the renames that put them in place.
#include "StandAlone/Files.h"

#include "Library/Plumbing/Commands/Invocation.h"
#include "Library/Plumbing/Commands/System.h"
#include "Library/Plumbing/Paths.h"

#include <atomic>
#include <cerrno>
#include <shale/Shale.h>

namespace shale::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failToWrite(const std::string& path, std::error_code reason) {
    throw OutputError{"Failed to open file: " + path + " (" + reason.message() + ")"};
}

std::error_code lastError() {
    return {errno, std::generic_category()};
}

struct Destination {
    std::string path;
    fs::file_status status;
};

// A link in /proc or /dev, such as /dev/stdout, stands for an open file and not for its name, so it is not
// followed.
Destination followLinks(const std::string& name) {
    constexpr int LongestChain = 40;
    Destination end{name};
    for (int links = 0; links < LongestChain; ++links) {
        const fs::path path = files::toPath(end.path);
        std::error_code missing;
        end.status = fs::symlink_status(path, missing);
        if (!fs::is_symlink(end.status) || end.path.starts_with("/proc/") || end.path.starts_with("/dev/fd/"))
            break;
        end.path = files::nameOf(path.parent_path() / fs::read_symlink(path, missing));
    }
    return end;
}

// The names are compared first, so that an ordinary compile makes no system call for each header.
bool isSameFile(const std::string& left, const std::string& right) {
    std::error_code missing;
    return fileNameOf(left) == fileNameOf(right) &&
           fs::equivalent(files::toPath(left), files::toPath(right), missing);
}

// Exclusive creation keeps other threads and processes off the same name.
std::FILE* createTemporary(const std::string& path, std::string& name) {
    constexpr int Attempts = 1000;
    constexpr size_t LongestWithSuffix = 248; // File systems allow 255 bytes.
    const size_t length = fileNameOf(path).size();
    const std::string stem = length <= LongestWithSuffix ? path : path.substr(0, path.size() - length);
    for (int attempt = 0; attempt < Attempts; ++attempt) {
        name = stem + ".tmp" + std::to_string(attempt);
        if (std::FILE* file = files::open(name, files::Access::CreateNew); file || errno != EEXIST)
            return file;
    }
    return nullptr;
}

// A compile takes some twenty times its sources in memory, and most of an engine's are headers.
void countSource(size_t bytes) {
    constexpr size_t Small = size_t{16} * 1024;
    static std::atomic<size_t> total = 0;
    if (const size_t before = total.fetch_add(bytes); before <= Small && before + bytes > Small)
        prepareForLargeInput();
}

} // namespace

std::optional<std::string> readSource(const std::string& path) {
    std::optional<std::string> text = readFile(path);
    countSource(text ? text->size() : 0);
    return text;
}

std::optional<std::string> readStandardInput() {
    std::string text;
    char buffer[16384];
    while (const size_t count = std::fread(buffer, 1, sizeof buffer, stdin))
        text.append(buffer, count);
    countSource(text.size());
    return std::ferror(stdin) ? std::nullopt : std::optional(std::move(text));
}

bool writeStream(std::FILE* stream, std::string_view bytes) {
    return bytes.empty() ||
           (std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() && std::fflush(stream) == 0);
}

OutputFiles::~OutputFiles() {
    std::error_code nothingMoreToDo;
    for (const Replacement& replacement : replacements_)
        fs::remove(files::toPath(replacement.temporary), nothingMoreToDo);
}

void OutputFiles::add(const std::string& path, std::string_view bytes) {
    const auto [destination, status] = followLinks(path);
    const bool exists = fs::exists(status);
    if (fs::is_directory(status))
        failToWrite(path, std::make_error_code(std::errc::is_a_directory));
    if (isDeviceName(path) || (exists && !fs::is_regular_file(status))) {
        deviceWrites_.push_back({path, std::string(bytes)});
        return;
    }
    if (exists && (status.permissions() & fs::perms::owner_write) == fs::perms::none)
        failToWrite(path, std::make_error_code(std::errc::permission_denied));
    for (const std::string& used : filesInUse_)
        if (exists && (isSameFile(used, path) || isSameFile(used, destination)))
            throw OutputError{"'" + path +
                              "' cannot be an output, because the compile already uses that file"};
    for (const Replacement& earlier : replacements_)
        if (files::toPath(earlier.destination).lexically_normal() ==
            files::toPath(destination).lexically_normal())
            throw OutputError{"two outputs would be written to '" + path + "'"};

    std::string temporary;
    std::FILE* file = createTemporary(destination, temporary);
    if (file)
        replacements_.push_back({destination, temporary, exists});
    if (!files::writeAndClose(file, bytes))
        failToWrite(path, lastError());
}

// The first file comes last: it is the one by which a build tool tells that the job was done.
void OutputFiles::commit() {
    for (const DeviceWrite& write : deviceWrites_)
        if (!files::writeAndClose(files::open(write.path, files::Access::Write), write.bytes))
            failToWrite(write.path, lastError());
    for (; !replacements_.empty(); replacements_.pop_back()) {
        const Replacement& next = replacements_.back();
        if (next.exists && replaceByExchange(next.temporary, next.destination))
            continue;
        std::error_code failure;
        fs::rename(files::toPath(next.temporary), files::toPath(next.destination), failure);
        if (failure)
            failToWrite(next.destination, failure);
    }
}

} // namespace shale::cli
