// hlsl/CMakeLists.txt turns the headers into string literals.
#include "hlsl/BuiltInHeaders.h"

namespace shale::core::hlsl {

std::optional<SourceText> BuiltInHeaders::resolve(const Request& request) {
    constexpr std::string_view Folder = "<built-in>/";
    const SourceText headers[] = {
#include "hlsl/Headers.inc"
    };
    if (application_ && !request.includer.starts_with(Folder))
        if (std::optional<SourceText> own = application_->resolve(request))
            return own;
    for (const SourceText& header : headers)
        if (header.name.substr(Folder.size()) == request.header)
            return header;
    return std::nullopt;
}

} // namespace shale::core::hlsl
