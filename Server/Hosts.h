// Looks on disk for a shader that includes a header.
#pragma once

#include "Server/Setup.h"

namespace shale::lsp {

// Reading a pipe or a device might never end.
std::optional<std::string> readRegularFile(const std::string& name);

// A few shaders whose '#include' lines lead to a file of the header's name, the nearest first. Only compiling
// them shows whether they reach it.
std::vector<std::string> findLikelyHosts(const SourceFile& header,
                                         const std::vector<std::string>& workspaceFolders);

} // namespace shale::lsp
