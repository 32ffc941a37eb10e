// Generates SPIR-V from a parsed shader or from one stage of a linked program.
#pragma once

#include "../Public/ShaderLang.h"
#include "Logger.h"

namespace glslang {

struct SpvOptions {
    bool generateDebugInfo = false;
    bool stripDebugInfo = false;
    // Set, it turns off the next two. HLSL is legalized unless EShMsgHlslLegalization was given as well.
    bool disableOptimizer = true;
    bool optimizeSize = false;
    bool optimizePerformance = false;
    bool disassemble = false; // Prints to the standard output.
    bool validate = false;
    bool emitNonSemanticShaderDebugInfo = false;
    bool emitNonSemanticShaderDebugSource = false;
    // The rest is accepted and not read. TShader::setCompileOnly decides whether there is an entry point.
    bool compileOnly = false;
    bool optimizerAllowExpandedIDBound = false;
    const char* compilerSignature = nullptr;
    const char* commandLineArguments = nullptr;
    const char* currentWorkingDirectory = nullptr;
};

// Appends the module to `spirv`. `parse` and `link` have reported whatever would prevent that; if they
// failed, nothing is appended and the logger hears why.
GLSLANG_EXPORT void GlslangToSpv(const TIntermediate& intermediate, std::vector<unsigned>& spirv,
                                 spv::SpvBuildLogger* logger, SpvOptions* options = nullptr);
GLSLANG_EXPORT void GlslangToSpv(const TIntermediate& intermediate, std::vector<unsigned>& spirv,
                                 SpvOptions* options = nullptr);

GLSLANG_EXPORT void GetSpirvVersion(std::string& text);
// Changes with each release of Shale and differs from all of glslang's, so it is a sound cache key.
GLSLANG_EXPORT int GetSpirvGeneratorVersion();

// Write a module to a file: as bytes, or as hexadecimal text, which is a C array if it has a name.
GLSLANG_EXPORT bool OutputSpvBin(const std::vector<unsigned>& spirv, const char* path);
GLSLANG_EXPORT bool OutputSpvHex(const std::vector<unsigned>& spirv, const char* path,
                                 const char* variableName);

} // namespace glslang
