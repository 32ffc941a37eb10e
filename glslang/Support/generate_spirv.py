"""Writes Spirv.h (enumerants) and SpirvCapabilities.inc (what each capability needs).

Usage: generate_spirv.py GRAMMAR_DIR SUPPLEMENT OUTPUT_DIR
"""

from __future__ import annotations

import sys
from pathlib import Path

import spirv_grammar
from spirv_grammar import Grammar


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


def capability_rows(grammar: Grammar) -> str:
    """One row per value, in order. Of a capability's aliases, the most widely standardized one counts."""
    def standing(name: str) -> int:
        return 2 if "KHR" in name else 1 if "EXT" in name else 0

    rows = {}
    for name in sorted(grammar["Capability"], key=standing):
        capability = grammar["Capability"][name]
        extension = max(capability.extensions, key=standing, default="")
        rows[capability.value] = f'{{{capability.value}, {capability.core_minor_version}, "{name}", "{extension}"}},\n'
    return "".join(rows[value] for value in sorted(rows))


def main() -> None:
    grammar_dir, supplement, output = map(Path, sys.argv[1:])
    grammar = spirv_grammar.read(grammar_dir, supplement)
    output.mkdir(parents=True, exist_ok=True)
    (output / "Spirv.h").write_text(enumerant_header(grammar))
    (output / "SpirvCapabilities.inc").write_text(capability_rows(grammar))


if __name__ == "__main__":
    main()
