// What the walker tells the optimizer that SPIR-V has no words for. Notes are instructions with private
// opcodes, written only into words that are going to be lifted.
//
//   NoteLocation LOC             The instructions from here on come from this SourceLoc.
//   NoteInline OPCODE FORM       The next instruction is the user's own SPIR-V. FORM is an InlineForm.
//   RefusedValue NUMBER          A value. The shader is in error if anything depends on it.
//   RefusedEffect NUMBER         The shader is in error if this can be reached.
#pragma once

#include "SPIRV/Module/Grammar.h"

namespace shale::core::spirv {

// How to read an instruction that the grammar may not know, or that the user may have got wrong.
struct InlineForm {
    LiteralMask literals;
    bool hasType = false;
    bool hasResult = false;

    uint32_t encode() const { return uint32_t{literals.bits()} << 2 | word(hasType) << 1 | word(hasResult); }
    static InlineForm decode(uint32_t bits) {
        return {LiteralMask(bits >> 2), (bits & 2) != 0, (bits & 1) != 0};
    }
};

} // namespace shale::core::spirv
