// What the library knows of the file system. A compile reads files only when it is given this includer.
#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <map>
#include <mutex>
#include <shale/Shale.h>

namespace shale {
namespace {

bool isAbsolute(std::string_view path) {
    return path.starts_with('/') || (path.size() > 2 && path[1] == ':' && path[2] == '/');
}

// glslang names a file beside the source "./name".
std::string_view directoryOf(std::string_view path) {
    const size_t slash = path.find_last_of("/\\");
    return slash == path.npos ? "." : path.substr(0, slash);
}

} // namespace

std::optional<std::string> readFile(const std::string& path) {
    std::FILE* file = std::fopen(path.c_str(), "rb");
    if (!file)
        return std::nullopt;
    const auto close = [](std::FILE* open) {
        const int reason = errno;
        std::fclose(open);
        errno = reason;
    };
    const std::unique_ptr<std::FILE, decltype(close)> owner(file, close);
    std::setvbuf(file, nullptr, _IONBF, 0);
    // One byte more than the size finds the end in one pass. Pipes have no size, so the buffer also grows.
    std::error_code unknown;
    const uintmax_t size = std::filesystem::file_size(path, unknown);
    std::string text(unknown ? 4096 : size + 1, '\0');
    size_t length = 0;
    while ((length += std::fread(text.data() + length, 1, text.size() - length, file)) == text.size())
        text.resize(text.size() * 2);
    if (std::ferror(file))
        return std::nullopt;
    text.resize(length);
    return text;
}

// A file's name is its path with the dots resolved, so that "a/../b.h" and "b.h" are one to '#pragma once'.
class FileIncluder::Cache {
public:
    std::optional<File> find(const std::string& path) {
        const std::lock_guard lock(mutex_);
        auto found = files_.find(path);
        if (found == files_.end())
            found = files_.emplace(path, load(path)).first;
        if (!found->second)
            return std::nullopt;
        return File{found->second->name, found->second->text};
    }

private:
    struct Entry {
        std::string name;
        std::string text;
    };

    static std::optional<Entry> load(const std::string& path) {
        std::optional<std::string> text = readFile(path);
        if (!text)
            return std::nullopt;
        return Entry{tidy(path), std::move(*text)};
    }

    // Through a symbolic link, ".." does not undo the step before it; such a path stays as it is.
    static std::string tidy(const std::string& path) {
        std::string name = std::filesystem::path(path).lexically_normal().generic_string();
        std::error_code failure;
        if (path.find("..") != path.npos && !std::filesystem::equivalent(name, path, failure))
            return path;
        return name.find('/') == name.npos ? "./" + name : name;
    }

    std::mutex mutex_;
    std::map<std::string, std::optional<Entry>> files_;
};

void makePathsAbsolute(std::vector<Diagnostic>& diagnostics) {
    for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.location && !diagnostic.location->file.empty()) {
            std::error_code failure;
            const std::filesystem::path path = std::filesystem::absolute(diagnostic.location->file, failure);
            if (!failure)
                diagnostic.location->file = path.lexically_normal().string();
        }
        makePathsAbsolute(diagnostic.notes);
    }
}

FileIncluder::FileIncluder(std::vector<std::string> directories)
    : directories_(std::move(directories)), cache_(std::make_unique<Cache>()) {}

FileIncluder::~FileIncluder() = default;

std::optional<Includer::File> FileIncluder::include(const Request& request) {
    std::string header(request.header);
    std::ranges::replace(header, '\\', '/');
    if (header.find('\0') != header.npos)
        return std::nullopt;
    if (isAbsolute(header))
        return cache_->find(header);
    std::vector<std::string_view> places;
    if (!request.angled) {
        places.push_back(directoryOf(request.includer));
        std::transform(request.enclosing.rbegin(), request.enclosing.rend(), std::back_inserter(places),
                       directoryOf);
    }
    for (const std::string& directory : directories_)
        places.push_back(directory.empty() ? std::string_view(".") : directory);
    for (const std::string_view place : places)
        if (std::optional<File> file = cache_->find(std::string(place) + "/" + header))
            return file;
    return std::nullopt;
}

} // namespace shale
