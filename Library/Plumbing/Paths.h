// File names are UTF-8 on every system. On Windows, narrow names would go through the user's code page.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace shale::files {

std::filesystem::path toPath(std::string_view name);
// With forward slashes.
std::string nameOf(const std::filesystem::path& path);

enum class Access : uint8_t { Read, Write, CreateNew };

// Binary and unbuffered. Null, with errno set, on failure.
std::FILE* open(const std::string& name, Access access);
// Returns false, with errno set, if the file is null or not all bytes reached it.
bool writeAndClose(std::FILE* file, std::string_view bytes);

} // namespace shale::files
