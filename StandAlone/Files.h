// The command's input and output. Each function that can fail leaves the reason in errno.
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace shale::cli {

std::optional<std::string> readStandardInput();

// A regular file is replaced in one step, so that it never holds part of the bytes. A device, pipe or
// symbolic link is written through.
bool writeFile(const std::string& path, std::string_view bytes);
bool writeStream(std::FILE* stream, std::string_view bytes);

bool isTerminal(std::FILE* stream);
// Makes a closed pipe or a file size limit a failed write and not the end of the process, and keeps the
// standard streams from translating line ends.
void prepareStreams();

} // namespace shale::cli
