// The command's standard streams and output files.
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shale::cli {

// Both give nothing, with errno set, on failure. They also prepare the heap for as much as has been read.
std::optional<std::string> readSource(const std::string& path);
std::optional<std::string> readStandardInput();
bool writeStream(std::FILE* stream, std::string_view bytes);

struct OutputError {
    std::string message;
};

// The files of one job, which change together or not at all. Each is written beside its destination and then
// takes its place in one step; a symbolic link stays, and its target is replaced. A device or pipe cannot be
// replaced, and is written when all else is ready. Both functions throw OutputError.
class OutputFiles {
public:
    // No output may replace one of `filesInUse`, which must outlive this.
    explicit OutputFiles(const std::vector<std::string>& filesInUse) : filesInUse_(filesInUse) {}
    OutputFiles(const OutputFiles&) = delete;
    OutputFiles& operator=(const OutputFiles&) = delete;
    ~OutputFiles();

    void add(const std::string& path, std::string_view bytes);
    void commit();

private:
    struct Replacement {
        std::string destination;
        std::string temporary;
        bool exists;
    };
    struct DeviceWrite {
        std::string path;
        std::string bytes;
    };

    const std::vector<std::string>& filesInUse_;
    std::vector<Replacement> replacements_;
    std::vector<DeviceWrite> deviceWrites_;
};

} // namespace shale::cli
