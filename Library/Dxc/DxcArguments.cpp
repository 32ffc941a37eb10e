// DXC's defaults, and what its options mean together.
#include "Library/Dxc/DxcLine.h"

namespace shale {
namespace cli {
namespace {

// "/Data/lit.hlsl" would also read as the option "/D" with a value.
bool isAbsoluteInput(std::string_view argument) {
    if (argument.ends_with(".hlsl"))
        return true;
    const bool mayHoldPath = argument.starts_with("/I") || argument.starts_with("/F") ||
                             argument.starts_with("/MF") || argument.find('=') != argument.npos;
    return argument.find('/', 1) != argument.npos && !mayHoldPath;
}

void readArgument(DxcLine& line) {
    const std::string_view argument = line.take();
    if (argument.size() > 1 && argument.starts_with('-')) {
        if (!dxcOptions().apply(argument, line))
            dxcOptions().reject(argument);
    } else if (!argument.starts_with('/') || isAbsoluteInput(argument) ||
               !dxcOptions().apply(argument, line)) {
        if (!argument.empty())
            line.inputs.emplace_back(argument);
    }
}

void setDefaults(Options& options) {
    options.hlsl.dialect = HlslOptions::Dialect::Dxc;
    options.hlsl.languageVersion = 2021;
    options.optimization = Optimization::Performance;
    options.mapping.assignsBindings = true;
}

void settle(DxcLine& line) {
    constexpr int OldestShaderModel = 60;
    Options& options = line.options;
    if (!line.targetsSpirv && line.action == DxcArguments::Action::Compile)
        throw UsageError{"Shale does not write DXIL; add -spirv for SPIR-V"};
    if (!line.targetsSpirv)
        options.macros.insert(options.macros.begin(), {"__spirv__", std::nullopt});
    if (options.mapping.requiresRegisterBindings && !options.mapping.registerShifts.empty())
        throw UsageError{"-fvk-bind-register cannot be used with the shifts"};
    if (line.stage)
        options.hlsl.shaderModel = std::max(options.hlsl.shaderModel, OldestShaderModel);
    if (!line.moduleEntryPoint.empty()) {
        options.sourceEntryPoint = options.entryPoint;
        options.entryPoint = line.moduleEntryPoint;
    }
    if (line.chosenDebugInfo) {
        options.debugInfo = *line.chosenDebugInfo;
        options.embedsSource = line.choseSourceText;
    } else if (line.asksForDebugInfo) {
        options.debugInfo = DebugInfo::Lines;
    }
}

} // namespace
} // namespace cli

std::optional<DxcArguments> parseDxcArguments(const std::vector<std::string>& arguments, std::string& error) {
    const cli::Arguments views(arguments.begin(), arguments.end());
    cli::DxcLine line;
    cli::setDefaults(line.options);
    try {
        for (line.rest = views; !line.rest.empty();)
            cli::readArgument(line);
        cli::settle(line);
    } catch (cli::UsageError& failure) {
        error = std::move(failure.message);
        return std::nullopt;
    }
    return std::move(static_cast<DxcArguments&>(line));
}

std::string describeDxcArguments() {
    return cli::dxcOptions().describe();
}

} // namespace shale
