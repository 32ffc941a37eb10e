// Follows '#include' lines backwards by the last part of their names, outwards from the header's folder.
#include "Server/Hosts.h"

#include "Library/Plumbing/Commands/Invocation.h"
#include "Library/Plumbing/Paths.h"

#include <map>
#include <set>

namespace shale::lsp {
namespace {

namespace fs = std::filesystem;

constexpr size_t MostEntries = 20000;
constexpr size_t MostHosts = 8;

class IncludeGraph {
public:
    // `scanned` is a folder inside it that has been added.
    void addFolder(const fs::path& folder, const fs::path& scanned) {
        std::error_code failure;
        fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                               failure);
        for (; !failure && entry != fs::end(entry) && entries_++ < MostEntries; entry.increment(failure)) {
            const std::string name = files::nameOf(entry->path());
            if (entry->path() == scanned || cli::fileNameOf(name).starts_with('.'))
                entry.disable_recursion_pending();
            else if (hasShaderExtension(name))
                addFile({name, readRegularFile(name).value_or("")});
        }
    }

    std::vector<std::string> shadersAbove(const std::string& header) {
        std::vector<std::string> shaders;
        std::vector<std::string> reached{header};
        std::set<std::string> seen{header};
        for (size_t i = 0; i < reached.size() && shaders.size() < MostHosts; ++i) {
            for (const auto& [name, isShader] : includers_[std::string(cli::fileNameOf(reached[i]))]) {
                if (!seen.insert(name).second)
                    continue;
                reached.push_back(name);
                if (isShader && shaders.size() < MostHosts)
                    shaders.push_back(name);
            }
        }
        return shaders;
    }

private:
    void addFile(const SourceFile& file) {
        const std::string text = decodeText(file.text);
        const bool isShader = roleOf(file) != Role::Header;
        for (size_t at = text.find("include"); at != text.npos; at = text.find("include", at + 1)) {
            const size_t begin = text.find_first_of("\"<\n", at);
            const size_t end = begin == text.npos || text[begin] == '\n'
                                   ? text.npos
                                   : text.find_first_of("\">\n", begin + 1);
            if (end != text.npos)
                includers_[std::string(
                               cli::fileNameOf(std::string_view(text).substr(begin + 1, end - begin - 1)))]
                    .emplace(file.name, isShader);
        }
    }

    // From the name of a file to the paths that include it, with whether each is a shader.
    std::map<std::string, std::map<std::string, bool>> includers_;
    size_t entries_ = 0;
};

} // namespace

std::optional<std::string> readRegularFile(const std::string& name) {
    std::error_code failure;
    return fs::is_regular_file(files::toPath(name), failure) ? readFile(name) : std::nullopt;
}

std::vector<std::string> findLikelyHosts(const SourceFile& header,
                                         const std::vector<std::string>& workspaceFolders) {
    const fs::path path = files::toPath(header.name);
    if (!path.is_absolute())
        return {};
    // The search ends at the outermost of the folders that mark the project. What looks like a shader mostly
    // is one, so it is looked for only in its own folder.
    std::vector<std::string> tops;
    if (roleOf(header) == Role::Header) {
        tops = workspaceFolders;
        tops.push_back(findFlagsFolder(header.name));
    }
    size_t topLength = files::nameOf(path.parent_path()).size();
    for (const std::string& top : tops)
        if (!top.empty() && header.name.starts_with(top.ends_with('/') ? top : top + '/'))
            topLength = std::min(topLength, top.find_last_not_of('/') + 1);

    IncludeGraph graph;
    for (fs::path scanned = path; scanned.has_relative_path(); scanned = scanned.parent_path()) {
        if (files::nameOf(scanned.parent_path()).size() < topLength)
            break;
        graph.addFolder(scanned.parent_path(), scanned);
        if (std::vector<std::string> shaders = graph.shadersAbove(header.name); !shaders.empty())
            return shaders;
    }
    return {};
}

} // namespace shale::lsp
