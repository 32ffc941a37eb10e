// Compiles at run time the shader that the build has embedded, and requires the same words.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <shale/Shale.h>

#if __has_include("tint.frag.h")
#include "tint.frag.h"
#else
const uint32_t tint_frag[] = {0};
#endif

int main(int count, char** arguments) {
    const std::string path = count > 1 ? arguments[1] : "";
    const std::string text = shale::readFile(path).value_or("");
    shale::FileIncluder includer;
    shale::Options options;
    options.includer = &includer;
    options.macros = {{"STRENGTH", "0.5"}};
    options.validates = !shale::spirvToolsVersion().empty();
    const shale::Result result = shale::compile({shale::Stage::Fragment, text, path}, options);
    std::fputs(shale::render(result.diagnostics).c_str(), stderr);
    if (!result)
        return 1;
    const std::vector<uint32_t>& words = result.modules[0].words;
    return std::equal(words.begin(), words.end(), std::begin(tint_frag), std::end(tint_frag)) ? 0 : 2;
}
