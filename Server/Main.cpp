// shale-lsp: the Language Server Protocol on the standard streams.
#include "Library/Plumbing/Commands/System.h"
#include "Server/Server.h"

#include <cstdio>
#include <span>

int main(int count, char** values) {
    constexpr const char* Usage =
        "Usage: shale-lsp [--stdio | --version | --help]\n\n"
        "A language server for GLSL and HLSL. An editor starts it, and speaks to it on the\n"
        "standard streams. A shader's options come from the nearest compile_flags.txt.\n";
    shale::cli::prepareProcess();
    for (const std::string_view argument :
         std::span(values, static_cast<size_t>(count)).subspan(count > 0 ? 1 : 0)) {
        if (argument == "--stdio")
            continue;
        if (argument == "--version")
            return std::puts(("shale-lsp " + std::string(shale::version())).c_str()) < 0 ? 1 : 0;
        const bool asksForHelp = argument == "--help" || argument == "-h";
        std::fputs(Usage, asksForHelp ? stdout : stderr);
        return asksForHelp ? 0 : 1;
    }
    return shale::lsp::Server().run();
}
