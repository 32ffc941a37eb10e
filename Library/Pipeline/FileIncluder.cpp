// What the library knows of the file system. A compile reads files only when it is given this includer.
#include "Library/Plumbing/Paths.h"
#include "glslang/Preprocessor/Decoding.h"

#include <algorithm>
#include <cerrno>
#include <map>
#include <mutex>
#include <shale/Shale.h>

namespace shale {
namespace {

bool isAbsolute(std::string_view path) {
    return path.starts_with('/') || (path.size() > 2 && path[1] == ':' && path[2] == '/');
}

std::string_view directoryOf(std::string_view path) {
    const size_t slash = path.find_last_of("/\\");
    return slash == path.npos ? "." : path.substr(0, slash);
}

} // namespace

std::optional<std::string> readFile(const std::string& path) {
    std::FILE* file = files::open(path, files::Access::Read);
    if (!file)
        return std::nullopt;
    const auto close = [](std::FILE* open) {
        const int reason = errno;
        std::fclose(open);
        errno = reason;
    };
    const std::unique_ptr<std::FILE, decltype(close)> owner(file, close);
    // One byte more than the size finds the end in one pass. Pipes have no size, so the buffer also grows.
    std::error_code unknown;
    const uintmax_t size = std::filesystem::file_size(files::toPath(path), unknown);
    std::string text(unknown ? 4096 : static_cast<size_t>(size) + 1, '\0');
    size_t length = 0;
    while ((length += std::fread(text.data() + length, 1, text.size() - length, file)) == text.size())
        text.resize(text.size() * 2);
    if (std::ferror(file))
        return std::nullopt;
    text.resize(length);
    return text;
}

std::string decodeText(std::string_view bytes) {
    core::Arena arena;
    return std::string(core::pp::decodeSource(arena, bytes));
}

// A file's name is its path with the dots resolved. Its identity is the first name that it was read by.
class FileIncluder::Cache {
public:
    explicit Cache(Reader read) : read_(std::move(read)) {}

    std::optional<File> find(const std::string& path) {
        const std::lock_guard lock(mutex_);
        const auto [found, isNew] = files_.try_emplace(path);
        std::optional<Entry>& entry = found->second;
        if (isNew)
            load(path, entry);
        if (!entry)
            return std::nullopt;
        return File{entry->name, entry->original->text, entry->original->name};
    }

private:
    struct Entry {
        std::string name;
        std::string text; // Only the original holds it.
        const Entry* original = nullptr;
    };

    // Only files with the same text can be one file, so the file system is seldom asked.
    void load(const std::string& path, std::optional<Entry>& slot) {
        std::optional<std::string> text = read_(path);
        if (!text)
            return;
        Entry& entry = slot.emplace(Entry{tidy(path)});
        for (auto [same, end] = originals_.equal_range(*text); same != end && !entry.original; ++same)
            if (areOneFile(same->second->name, path))
                entry.original = same->second;
        if (entry.original)
            return;
        entry.text = std::move(*text);
        entry.original = &entry;
        originals_.emplace(entry.text, &entry);
    }

    static bool areOneFile(const std::string& left, const std::string& right) {
        std::error_code failure;
        return std::filesystem::equivalent(files::toPath(left), files::toPath(right), failure);
    }

    // Through a symbolic link, ".." does not undo the step before it; such a path stays as it is.
    static std::string tidy(const std::string& path) {
        std::string name = files::nameOf(files::toPath(path).lexically_normal());
        if (path.find("..") != path.npos && !areOneFile(name, path))
            return path;
        return name;
    }

    Reader read_;
    std::mutex mutex_;
    std::map<std::string, std::optional<Entry>> files_;
    std::multimap<std::string_view, const Entry*> originals_; // By their text.
};

void makePathsAbsolute(std::vector<Diagnostic>& diagnostics) {
    for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.location && !diagnostic.location->file.empty()) {
            std::error_code failure;
            const std::filesystem::path path =
                std::filesystem::absolute(files::toPath(diagnostic.location->file), failure);
            if (!failure)
                diagnostic.location->file = files::nameOf(path.lexically_normal());
        }
        makePathsAbsolute(diagnostic.notes);
    }
}

FileIncluder::FileIncluder(std::vector<std::string> directories, Search search)
    : FileIncluder(std::move(directories), search, readFile) {}

FileIncluder::FileIncluder(std::vector<std::string> directories, Search search, Reader read)
    : directories_(std::move(directories)), search_(search),
      cache_(std::make_unique<Cache>(std::move(read))) {}

FileIncluder::~FileIncluder() = default;

std::optional<Includer::File> FileIncluder::include(const Request& request) {
    std::string header(request.header);
    std::ranges::replace(header, '\\', '/');
    if (header.find('\0') != header.npos)
        return std::nullopt;
    // glslang names a file in the current directory "./name", and glslc does not.
    const auto find = [this](const std::string& path) {
        std::optional<File> file = cache_->find(path);
        if (file && search_ == Search::EnclosingFiles && file->name.find('/') == std::string::npos)
            file->name.insert(0, "./");
        return file;
    };
    if (isAbsolute(header))
        return find(header);
    std::vector<std::string_view> places;
    if (!request.angled)
        places.push_back(directoryOf(request.includer));
    if (!request.angled && search_ == Search::EnclosingFiles)
        std::transform(request.enclosing.rbegin(), request.enclosing.rend(), std::back_inserter(places),
                       directoryOf);
    for (const std::string& directory : directories_)
        places.push_back(directory.empty() ? std::string_view(".") : directory);
    for (const std::string_view place : places)
        if (std::optional<File> file = find(std::string(place) + "/" + header))
            return file;
    return std::nullopt;
}

} // namespace shale
