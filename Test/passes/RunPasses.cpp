// Runs named passes over a module in assembly language, and writes out.spv:
//
//     shale-passes [--passes=NAME,...] FILE.spvasm
//
// The module is validated before and after, and the form is verified after each pass. A line
// `#include "FILE"` stands for that file, so that tests can share their declarations.
#include "SPIRV/Optimize/Form/Lift.h"
#include "SPIRV/Optimize/Passes/Passes.h"
#include "SPIRV/Tools/Tools.h"
#include "glslang/Support/Limits.h"

#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <sstream>

namespace {

using namespace shale::core;
using namespace shale::core::ssa;

void require(bool holds, const std::string& complaint) {
    if (!holds)
        throw std::runtime_error(complaint);
}

void require(const spirv::ToolOutcome& failure, const std::string& step) {
    require(!failure, step + ": " + (failure ? failure->message : ""));
}

std::string readAssembly(const std::string& path) {
    std::ifstream file(path);
    require(file.is_open(), "cannot read " + path);
    std::string text;
    const std::string directive = "#include \"";
    for (std::string line; std::getline(file, line);)
        text += line.starts_with(directive)
                    ? readAssembly(line.substr(directive.size(), line.rfind('"') - directive.size()))
                    : line + "\n";
    return text;
}

void runPass(const std::string& name, Program& program) {
    const Settings settings;
    std::vector<Fault> faults;
    size_t budget = limits::UnrolledInstructions;
    const std::map<std::string, std::function<void(Program&)>> passes = {
        {"unify-returns",
         [](Program& whole) {
             for (Function& function : whole.functions)
                 unifyReturns(whole, function);
         }},
        {"inline", [](Program& whole) { require(inlineCalls(whole, Inlining::All), "too much to inline"); }},
        {"inline-where-smaller",
         [](Program& whole) { require(inlineCalls(whole, Inlining::WhereSmaller), "too much to inline"); }},
        {"localize", localizePrivateVariables},
        {"split", splitVariables},
        {"promote", promoteVariables},
        {"forward-copies", forwardArrayCopies},
        {"narrow-loads", narrowLoads},
        {"simplify", simplify},
        {"propagate-constants", propagateConstants},
        {"remove-dead-code", removeDeadCode},
        {"simplify-control-flow", simplifyControlFlow},
        {"convert-ifs", convertIfs},
        {"unroll", [&](Program& whole) { unrollLoops(whole, {.whereAsked = true}, budget); }},
        {"tighten", tightenControlFlow},
        {"resolve-resources", resolveResources},
        {"non-uniform", propagateNonUniform},
        {"prune",
         [&](Program& whole) {
             pruneGlobals(whole, settings, faults);
             settleCapabilities(whole, settings);
         }},
    };
    require(passes.contains(name), "no pass is called " + name);
    passes.at(name)(program);
    const std::optional<std::string> fault = verify(program);
    require(!fault, "after " + name + ": " + fault.value_or(""));
}

void run(const std::string& path, const std::string& names) {
    const Target target{.client = Client::Vulkan, .vulkanMinor = 1, .spirvMinor = 3};
    std::vector<uint32_t> words;
    require(spirv::assemble(readAssembly(path), target, words), "assembling");
    // What is still to be resolved is not valid yet.
    if (names.find("resolve-resources") == names.npos)
        require(spirv::validate(words, target), "the input");
    Program program;
    lift(std::move(words), program);
    std::istringstream list(names);
    for (std::string name; std::getline(list, name, ',');)
        runPass(name, program);
    words = lower(program);
    require(spirv::validate(words, target), "the output");
    std::ofstream("out.spv", std::ios::binary)
        .write(reinterpret_cast<const char*>(words.data()),
               static_cast<std::streamsize>(words.size() * sizeof(uint32_t)));
}

} // namespace

int main(int count, char** arguments) {
    const std::string option = "--passes=";
    try {
        const bool hasPasses = count == 3 && std::string(arguments[1]).starts_with(option);
        require(count == 2 || hasPasses, "usage: shale-passes [--passes=NAME,...] FILE.spvasm");
        run(arguments[count - 1], hasPasses ? arguments[1] + option.size() : "");
        return 0;
    } catch (const std::runtime_error& error) {
        std::cerr << error.what() << "\n";
        return 1;
    }
}
