// The part of the programs that knows the operating system.
#pragma once

#include <cstdio>
#include <string>

namespace shale::cli {

// Sets up the standard streams and the allocator. A closed pipe or a limit on file sizes becomes a failed
// write and not the end of the process, and line ends are never translated.
void prepareProcess();
// A hint that a compile will soon need megabytes.
void prepareForLargeInput();

bool isTerminal(std::FILE* stream);
// Returns whether this terminal understands colours and other escape sequences.
bool enableEscapes(std::FILE* terminal);

// Whether the name is a device's although the file system does not list it, as Windows's NUL.
bool isDeviceName(const std::string& path);
// A quicker way to rename a file over one that exists. Returns false where there is none.
bool replaceByExchange(const std::string& from, const std::string& to);

} // namespace shale::cli
