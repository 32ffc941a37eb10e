// Shale's native interface. There is nothing to initialize and no shared state: any number of threads may
// call at once. No input makes a call print, exit or throw.
#pragma once

#include "Diagnostics.h"
#include "Reflection.h"

#include <functional>
#include <memory>

namespace shale {

enum class Status : uint8_t { Success, CompileError, LinkError };

struct Module {
    Stage stage = Stage::Vertex;
    std::vector<uint32_t> words;
    Reflection reflection;
};

struct Result {
    Status status = Status::Success;
    std::vector<Module> modules; // One for each stage, in the order of Stage. None unless all succeeded.
    std::vector<Diagnostic> diagnostics;
    std::vector<std::string> includedFiles; // Each once, by the includer's names.
    std::string text;                       // The preprocessed source, and the listings that were asked for.
    std::string resourceListing;

    explicit operator bool() const { return status == Status::Success; }
};

SHALE_API Result compile(const Source& source, const Options& options = {});
// Merges the sources of each stage, checks the stages against each other, and compiles each.
SHALE_API Result link(const std::vector<Source>& sources, const Options& options = {});
// Checks one translation unit by itself: it needs no entry point, and nothing is generated.
SHALE_API Result check(const Source& source, const Options& options = {});
SHALE_API Result preprocess(const Source& source, const Options& options = {});
// Turns SPIR-V's assembly language into a module, with SPIRV-Tools. It is not validated.
SHALE_API Result assemble(const Source& source, const Target& target = {});

// Looks for "header" beside the including file, then as `Search` says, then in the directories; and for
// <header> in the directories. It reads each file once and keeps it, and may be shared between threads.
class SHALE_API FileIncluder final : public Includer {
public:
    enum class Search : uint8_t {
        EnclosingFiles, // Beside the files that enclose the including one, as glslang and DXC do.
        IncludingFile,  // Nowhere else, as glslc does.
    };

    explicit FileIncluder(std::vector<std::string> directories = {}, Search search = Search::EnclosingFiles);
    // `read` stands in for readFile, as for an editor whose buffers are newer than the files.
    using Reader = std::function<std::optional<std::string>(const std::string& path)>;
    FileIncluder(std::vector<std::string> directories, Search search, Reader read);
    ~FileIncluder() override;

    std::optional<File> include(const Request& request) override;

private:
    class Cache;
    std::vector<std::string> directories_;
    Search search_;
    std::unique_ptr<Cache> cache_;
};

// The whole of a file. Nothing, with errno set, if it cannot be read. Paths are UTF-8, also on Windows.
SHALE_API std::optional<std::string> readFile(const std::string& path);
// Text as the compiler reads it: UTF-8 with '\n' line ends, from any encoding that a source may have.
SHALE_API std::string decodeText(std::string_view bytes);

enum class ModuleFormat : uint8_t {
    Binary,
    Hex,         // glslang's rows of eight words.
    CArray,      // The same as a C header. The variable's name must pass isCIdentifier.
    Numbers,     // glslc's rows of four.
    Initializer, // The same in braces.
    ByteArray,   // DXC's C header, an array of unsigned char.
};
SHALE_API std::string formatModule(const std::vector<uint32_t>& words, ModuleFormat format,
                                   std::string_view variableName = {});
SHALE_API bool isCIdentifier(std::string_view name);

struct DisassemblyOptions {
    bool usesColour = false;
    bool showsOffsets = false;
};
// SPIRV-Tools' text for a module. On failure `error` says why.
SHALE_API std::optional<std::string> disassemble(const std::vector<uint32_t>& words, std::string& error,
                                                 const DisassemblyOptions& options = {});

// The reflection of each module, as one JSON document.
SHALE_API std::string reflectionToJson(const std::vector<Module>& modules);

// The text of a .conf file: pairs of a name and a number. On failure `error` says why.
SHALE_API std::optional<std::vector<Limit>> parseLimits(std::string_view text, std::string& error);
// All limits in that form, with the changes applied to the defaults.
SHALE_API std::string defaultLimitsText(const std::vector<Limit>& changes = {});

// The usual file extension, such as "frag", and the way back.
SHALE_API std::string_view stageExtension(Stage stage);
SHALE_API std::optional<Stage> stageFromExtension(std::string_view extension);
// By that extension, or in glslc's words, such as "fragment".
SHALE_API std::optional<Stage> stageFromName(std::string_view name);

SHALE_API std::string_view version();
// Of the linked SPIRV-Tools; empty if there is none.
SHALE_API std::string_view spirvToolsVersion();

} // namespace shale
