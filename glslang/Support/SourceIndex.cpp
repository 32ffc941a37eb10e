// What happens when the marker of an index's cursor is met.
#include "glslang/Support/SourceIndex.h"

#include <utility>

namespace shale::core {

bool SourceIndex::Cursor::claim(const Name* name) {
    return name && name == marker && place == Place::Code && !std::exchange(isAnswered, true);
}

void SourceIndex::Cursor::noteMacros(const NameTable& names) {
    if (std::exchange(hasMacros, true))
        return;
    names.forEach([this](const Name* name) {
        if (name->macro)
            macros.emplace_back(name, name->macro);
    });
}

} // namespace shale::core
