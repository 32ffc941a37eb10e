// The text that a caller hands to a compile, and the only door to further text.
#pragma once

#include "glslang/Support/Source.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace shale::core {

struct SourceText {
    std::string_view name;          // May be empty.
    std::string_view text;          // Raw bytes: any line ends, with or without a byte order mark.
    std::string_view identity = {}; // For '#pragma once', if the file has several names.
};

class IncludeResolver {
public:
    struct Request {
        std::string_view header;   // As written between the quotes or angle brackets.
        std::string_view includer; // The name of the file that holds the directive.
        bool angled = false;
        unsigned depth = 1;
        std::string* failure = nullptr; // Takes the reason for finding nothing.
    };

    // The result's views outlive the compile.
    virtual std::optional<SourceText> resolve(const Request& request) = 0;

protected:
    ~IncludeResolver() = default;
};

// For a pragma that the caller defines, as glslc does 'shader_stage'.
class PragmaListener {
public:
    // `text` is what follows the word 'pragma'. `followsCode` is known only while the source is printed.
    virtual void onPragma(SourceLoc loc, std::string_view text, bool followsCode) = 0;

protected:
    ~PragmaListener() = default;
};

struct SourceInput {
    std::span<const SourceText> strings; // Together they form one translation unit.
    std::string_view preamble;           // Read as if it stood just after '#version'.
    IncludeResolver* includes = nullptr; // Null refuses every '#include'.
    PragmaListener* pragmas = nullptr;
    bool printsPreambleFirst = false; // Printed text has it even before '#version', as shaderc expects.
};

} // namespace shale::core
