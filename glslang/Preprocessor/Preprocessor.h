// The preprocessor as the two front ends see it: source in, expanded tokens out.
#pragma once

#include "glslang/Preprocessor/Token.h"
#include "glslang/Support/Diagnostics.h"
#include "glslang/Support/SourceInput.h"

#include <memory>

namespace shale::core {

class SourceIndex;

// The fixed differences between the languages' preprocessors.
struct PreprocessorDialect {
    // C's additions: variadic macros, character literals, '#warning', __FILE__ as a
    // string, redefinition with a warning, 'true' and 'false' in '#if'. Without them, '^^' is a token.
    bool cExtensions = false;
    // Defining or undefining GL_* is an error, and names with "__" are reserved.
    bool reservesGlNames = false;
    bool isEs = false;          // ESSL's stricter rules, such as no undefined macro in an evaluated '#if'.
    int version = 0;            // The value of __VERSION__, which is undefined when this is 0.
    bool relaxedErrors = false; // Faults that are harmless become warnings.
    // The operands of '##' are expanded first, as FXC and glslang's HLSL do.
    bool expandsBeforePasting = false;
    bool ignoresLineDirectives = false;
    bool hasQueries = false; // Clang's __has_include, __has_feature and __has_extension.
};

// What a language may allow only in some versions or with an extension.
enum class PreprocessorFeature : uint8_t {
    Include,
    NamedLineDirective,
    LineContinuation,
    TokenPasting,
    ReservedMacroNames, // Macros may be named GL_* or contain "__", as with GL_EXT_spirv_intrinsics.
};

// The front end's side. Directives are delivered in order, when the parser asks for the token after them.
class PreprocessorClient {
public:
    // `isFirst` says that only comments and white space came before the directive.
    virtual void onVersion(SourceLoc loc, int version, Name* profile, bool isFirst) = 0;
    virtual void onExtension(SourceLoc loc, Name* extension, Name* behaviour) = 0;
    // Every pragma but 'once', unexpanded and without the word 'pragma'.
    virtual void onPragma(SourceLoc loc, std::span<const Token> tokens) = 0;
    virtual bool allows(PreprocessorFeature feature) = 0;
    // The value of a predefined macro. Asked at most once per name, so that nothing is defined up front, and
    // only for names that start with "GL_", "__" or "VULKAN".
    virtual std::optional<int> predefinedValue(Name* name) = 0;
    virtual bool hasFeature(std::string_view /*name*/) { return false; }

protected:
    ~PreprocessorClient() = default;
};

// The first '#version' of a unit, found ahead of preprocessing because it decides the dialect.
struct VersionDirective {
    int version = 0;
    std::string profile;
    bool isFirst = false;       // Only comments and white space come before it.
    bool isOnFirstLine = false; // Not even a comment or a line end does, as ESSL 3.00 demands.
};
std::optional<VersionDirective> findVersionDirective(const SourceInput& input);

class Preprocessor {
public:
    struct Services {
        Arena& arena;
        NameTable& names;
        SourceManager& sources;
        Diagnostics& diagnostics;
        SourceIndex* index = nullptr;
    };

    Preprocessor(Services services, const SourceInput& input, const PreprocessorDialect& dialect,
                 PreprocessorClient& client);
    Preprocessor(const Preprocessor&) = delete;
    Preprocessor& operator=(const Preprocessor&) = delete;
    ~Preprocessor();

    // Reads one token and, while there is room, the inert ones after it: reading those early has no effect
    // that a parser could notice, and a tight loop does it faster. Returns how many. End comes alone: at the
    // end of input, ever after, and once the diagnostics say to stop.
    size_t read(std::span<Token> out);

    // Consumes all input and appends it as text that keeps its line numbers, for '-E'.
    void printAll(std::string& out);

private:
    class Engine;

    std::unique_ptr<Engine> engine_;
};

} // namespace shale::core
