"""Writes Spirv.h (enumerants) and SpirvTables.inc (the operands of opcodes, and what needs which capability).

Usage: generate_spirv.py GRAMMAR_DIR SUPPLEMENT OUTPUT_DIR
"""

from __future__ import annotations

import sys
from pathlib import Path

import spirv_grammar
from spirv_grammar import Enumerant, Grammar

# Instructions of Shale's own, which never reach a module. SPIRV/Module/Notes.h and SPIRV/Optimize/Form/Program.h
# say what they mean.
PRIVATE_OPCODES = {
    "NoteLocation": "l", "NoteInline": "l", "RefusedValue": "TRl", "RefusedEffect": "l",
    "Inline": "l", "Replaced": "", "DebugDeclare": "i", "DebugValue": "i",
}
FIRST_PRIVATE_OPCODE = 0xFFF0
# The opcodes of SPIR-V 1.6 itself lie below this, and are found without a search.
COMMON_OPCODES = 404
LITERAL_MASK_BITS = 16


def enumerant_header(grammar: Grammar) -> str:
    lines = ["// Generated from the SPIR-V grammar.", "#pragma once", "#include <cstdint>",
             "namespace shale::core::spv {"]
    for kind in sorted(spirv_grammar.VALUE_KINDS):
        lines.append(f"enum class {kind} : uint16_t {{")
        for name, enumerant in grammar[kind].items():
            lines.append(f"    {kind if name[0].isdigit() else ''}{name} = {enumerant.value},")
        lines += ["    Absent = 0xFFFF,", "};"]
    for kind in sorted(spirv_grammar.BIT_KINDS):
        lines.append(f"struct {kind} {{ enum : uint32_t {{")
        lines += [f"    {name} = {enumerant.value:#x}," for name, enumerant in grammar[kind].items()]
        lines.append("}; };")
    return "\n".join([*lines, "}", ""])


def standing(name: str) -> int:
    return 2 if "KHR" in name else 1 if "EXT" in name else 0


def capability_rows(grammar: Grammar) -> list[str]:
    """One row per value, in order, with its most widely standardized extension and its least."""
    rows = {}
    for name in sorted(grammar["Capability"], key=standing):
        capability = grammar["Capability"][name]
        extensions = sorted({extension for alias in grammar["Capability"].values() if alias.value == capability.value
                             for extension in alias.extensions}, key=lambda extension: (standing(extension), extension))
        usual, vendor = (extensions[-1], extensions[0]) if extensions else ("", "")
        if standing(vendor) != 0 or vendor == usual:
            vendor = ""
        text = f"{name}\\0{usual}\\0{vendor}"
        rows[capability.value] = f'{{{capability.value}, {capability.core_minor_version}, "{text}"}},'
    return ["constexpr CapabilityRow capabilityRows[] = {", *(rows[value] for value in sorted(rows)), "};"]


def enabler_rows(grammar: Grammar, kind: str) -> list[str]:
    choices: dict[int, list[int]] = {}
    for enumerant in grammar[kind].values():
        if enumerant.usual_capability() not in (None, "Shader", "Matrix"):
            names = (name for name in enumerant.capabilities if name != "Kernel")
            choices[enumerant.value] = list(dict.fromkeys(grammar["Capability"][name].value for name in names))
    rows = (f"{{{value}, spv::Capability{{{choice}}}}}," for value in sorted(choices) for choice in choices[value])
    return [f"constexpr Enabler {kind[0].lower()}{kind[1:]}Enablers[] = {{", *rows, "};"]


def shape_row(opcode: Enumerant) -> str:
    letters = opcode.operands.lstrip("TR")
    repeated = letters.ljust(LITERAL_MASK_BITS, letters[-1:] or "i")[:LITERAL_MASK_BITS]
    literals = sum(1 << position for position, letter in enumerate(repeated) if letter == "l")
    flags = ", ".join(str(letter in opcode.operands).lower() for letter in "TR")
    return (f"{{spv::Op{{{opcode.value}}}, LiteralMask({literals}), {opcode.least_operands}, "
            f"{max(letters.find('m'), 0)}, {flags}}},")


def shape_rows(grammar: Grammar) -> list[str]:
    opcodes = {opcode.value: opcode for opcode in grammar["Op"].values()}
    indices = {value: index for index, value in enumerate(sorted(opcodes))}
    return ["constexpr OpcodeShape opcodeShapes[] = {", *(shape_row(opcodes[value]) for value in indices), "};",
            "constexpr uint16_t commonShapeIndices[] = {",
            *(f"{indices.get(value, 0)}," for value in range(COMMON_OPCODES)), "};"]


def tables(grammar: Grammar) -> str:
    lines = capability_rows(grammar) + shape_rows(grammar)
    for kind in ("BuiltIn", "Decoration", "ExecutionMode", "ImageFormat", "Op", "StorageClass"):
        lines += enabler_rows(grammar, kind)
    return "\n".join([*lines, ""])


def main() -> None:
    grammar_dir, supplement, output = map(Path, sys.argv[1:])
    grammar = spirv_grammar.read(grammar_dir, supplement)
    for value, (name, operands) in enumerate(PRIVATE_OPCODES.items(), FIRST_PRIVATE_OPCODE):
        grammar["Op"][name] = Enumerant(value, operands=operands)
    output.mkdir(parents=True, exist_ok=True)
    (output / "Spirv.h").write_text(enumerant_header(grammar))
    (output / "SpirvTables.inc").write_text(tables(grammar))


if __name__ == "__main__":
    main()
