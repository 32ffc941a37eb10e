// A program's active resources as the objects and types of glslang's reflection.
#pragma once

#include "glslang/Link/Reflection/ActiveResources.h"

#include <deque>
#include <glslang/Include/Types.h>
#include <map>

namespace shale {

// It copies all that it needs, so it does not depend on the trees that it was read from.
class ProgramReflection {
public:
    using Objects = std::vector<glslang::TObjectReflection>;

    explicit ProgramReflection(const core::ActiveResources& resources);
    ProgramReflection(const ProgramReflection&) = delete;
    ProgramReflection& operator=(const ProgramReflection&) = delete;

    Objects uniforms;
    Objects uniformBlocks;
    Objects bufferVariables;
    Objects bufferBlocks;
    Objects inputs;
    Objects outputs;
    Objects atomicCounters;

private:
    Objects convert(const core::ActiveResources::List& list);
    glslang::TType& describeType(const core::Type* type, const glslang::TQualifier& qualifier);
    const glslang::TTypeList& membersOf(const core::Struct& record);

    std::deque<glslang::TType> types_;
    std::map<const core::Struct*, glslang::TTypeList> members_;
};

} // namespace shale
