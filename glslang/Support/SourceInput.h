// The text that a caller hands to a compile, and the only door to further text.
#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace shale::core {

struct SourceText {
    std::string_view name; // May be empty.
    std::string_view text; // Raw bytes: any line ends, with or without a byte order mark.
};

class IncludeResolver {
public:
    struct Request {
        std::string_view header;   // As written between the quotes or angle brackets.
        std::string_view includer; // The name of the file that holds the directive.
        bool angled = false;
        unsigned depth = 1;
    };

    // The result's name identifies the file, for '#pragma once'. Both views outlive the compile.
    virtual std::optional<SourceText> resolve(const Request& request) = 0;

protected:
    ~IncludeResolver() = default;
};

struct SourceInput {
    std::span<const SourceText> strings; // Together they form one translation unit.
    std::string_view preamble;           // Read as if it stood just after '#version'.
    IncludeResolver* includes = nullptr; // Null refuses every '#include'.
};

} // namespace shale::core
