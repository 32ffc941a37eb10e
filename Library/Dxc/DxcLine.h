// What DXC's options collect before they can be settled.
#pragma once

#include "Library/Plumbing/OptionTable.h"

#include <shale/Dxc.h>

namespace shale::cli {

struct DxcLine : ArgumentReader, DxcArguments {
    bool targetsSpirv = false;
    bool asksForDebugInfo = false;            // -Zi, which -fspv-debug overrules.
    std::optional<DebugInfo> chosenDebugInfo; // By -fspv-debug.
    bool choseSourceText = false;
    std::string moduleEntryPoint;
};

OptionTable<DxcLine> dxcOptions();

} // namespace shale::cli
