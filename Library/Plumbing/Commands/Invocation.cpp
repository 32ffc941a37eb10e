// What the name of an input says about it.
#include "Library/Plumbing/Commands/Invocation.h"

#include <cerrno>
#include <system_error>

namespace shale::cli {

std::string describeUnreadable(const std::string& path) {
    const std::error_code reason(errno, std::generic_category());
    return "unable to open input file '" + path + "': " + reason.message();
}

std::string_view fileNameOf(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

std::string_view extensionOf(std::string_view path) {
    const std::string_view name = fileNameOf(path);
    const size_t dot = name.rfind('.');
    return dot == name.npos ? "" : name.substr(dot + 1);
}

std::string_view withoutExtension(std::string_view path) {
    return fileNameOf(path).find('.') == path.npos ? path : path.substr(0, path.rfind('.'));
}

std::optional<Stage> Input::stageByName() const {
    const std::string_view extension = extensionOf(path);
    const bool namesLanguage = extension == "glsl" || extension == "hlsl";
    return stageFromExtension(namesLanguage ? extensionOf(withoutExtension(path)) : extension);
}

Language Input::settledLanguage() const {
    return language.value_or(extensionOf(path) == "hlsl" ? Language::Hlsl : Language::Glsl);
}

} // namespace shale::cli
