// Instantiating templates. A template is kept as tokens, and an instance is those tokens parsed again in a
// scope that binds the parameters. As in C++, each step happens only when it is needed:
//
//     Box<float>            names the struct, which has no members yet
//     Box<float> box;       completes it: chooses a specialization and parses the members' declarations
//     box.get()             marks the function as called; its body is parsed at the end of the unit
//
// Whether a specialization or a function template fits is found by a trial: its arguments are deduced, its
// head is parsed with them, and any error is taken back and only rules it out (C++'s SFINAE).
#pragma once

#include "glslang/Sema/OverloadIndex.h"
#include "hlsl/Check/Checker.h"

#include <functional>

namespace shale::core::hlsl {

struct Parser;

// What TemplateIndex.cpp has filed of a long list of specializations or function templates.
struct FiledTemplates {
    uint32_t count = 0;
    std::vector<uint32_t> masks; // Each set of positions at which some of them spell a type or value out.
};

struct Instances {
    // An instance, under its arguments as they were written or as they are when complete.
    struct Entry {
        TemplateArguments arguments;
        Instance* instance;
    };

    explicit Instances(Arena& arena) : byArguments(arena), bySpelledArguments(arena) {}

    OverloadIndex<Template, Entry> byArguments;
    OverloadIndex<ArenaVector<Template*>, uint32_t> bySpelledArguments;
    std::unordered_map<const ArenaVector<Template*>*, FiledTemplates> filed;
    std::vector<Instance*> structs; // Those that have been completed.
    uint32_t count = 0;
    const Instance* exceeded = nullptr; // The first that went over a limit.
    bool isExplaining = false;          // A failure is being repeated for its message.
};

// Whether `attempt` gives true without an error. Its messages are taken back, after the first is put in
// `whyNot`.
bool runTrial(Parser& parser, const std::function<bool()>& attempt, std::string* whyNot = nullptr);

// Of a struct, alias or variable template. Null after an error.
Entity* instantiate(Parser& parser, Template& pattern, TemplateArguments given, SourceLoc loc);
void completeStruct(Parser& parser, Instance& instance);
Deduced instantiateFunction(Parser& parser, Template& pattern, const TemplateCall& call);
// At the end of the unit: the bodies that calls need, and the members that are defined outside their struct.
void parseWantedBodies(Parser& parser);

} // namespace shale::core::hlsl
