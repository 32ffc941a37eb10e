// Lookup in the generated word table.
#include "glslang/Builtins/Rows.h"

namespace shale::core {

uint16_t WordTable::find(std::string_view spelling, uint32_t hash) const {
    const size_t mask = slots.size() - 1;
    for (size_t slot = hash & mask; slots[slot] != NoWord; slot = (slot + 1) & mask) {
        const TableText word = words[slots[slot]];
        if (std::string_view(text + word.offset, word.length) == spelling)
            return slots[slot];
    }
    return NoWord;
}

} // namespace shale::core
