// How a file is compiled: by the nearest compile_flags.txt, by its name, and for the rest by defaults.
#pragma once

#include <shale/Shale.h>

namespace shale::lsp {

struct SourceFile {
    std::string name;
    std::string text;
    std::string languageId; // The editor's, if the file is open.
};

enum class Role : uint8_t {
    Shader,       // By its name or its '#version'.
    LikelyShader, // HLSL that has the marks of an entry point, and may still be included by another file.
    Header,
};

struct Setup {
    Options options;
    Language language = Language::Glsl;
    Stage stage = Stage::Fragment;
    bool hasStage = false; // Otherwise `stage` is a guess, and there need be no entry point.
    std::vector<std::string> includeDirectories;
    FileIncluder::Search search = FileIncluder::Search::EnclosingFiles;
    std::string problem; // With the flags, which are then not used.
};

Role roleOf(const SourceFile& file);
// Those that shaders and their headers have.
const std::vector<std::string_view>& shaderExtensions();
bool hasShaderExtension(std::string_view name);
// The folder of the nearest compile_flags.txt. Empty if there is none.
std::string findFlagsFolder(const std::string& name);

// The ways to compile the file, the likeliest first. There are several only where the flags leave it open.
std::vector<Setup> setupsFor(const SourceFile& file);

} // namespace shale::lsp
