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


def need_rows(grammar: Grammar, kind: str) -> list[str]:
    rows = {}
    for enumerant in grammar[kind].values():
        capability = enumerant.usual_capability()
        if kind == "Op" and len(set(enumerant.capabilities) - {"Kernel"}) > 1:
            continue  # The choice depends on the operands, and is the author's.
        if capability and capability not in ("Shader", "Matrix"):
            rows[enumerant.value] = f"{{{enumerant.value}, {grammar['Capability'][capability].value}}},"
    return [f"constexpr NeedRow needsOf{kind}[] = {{", *(rows[value] for value in sorted(rows)), "};"]


def requirement_tables(grammar: Grammar) -> str:
    lines = capability_rows(grammar)
    for kind in ("BuiltIn", "Decoration", "ExecutionMode", "ImageFormat", "Op", "StorageClass"):
        lines += need_rows(grammar, kind)
    return "\n".join([*lines, ""])


def main() -> None:
    grammar_dir, supplement, output = map(Path, sys.argv[1:])
    grammar = spirv_grammar.read(grammar_dir, supplement)
    output.mkdir(parents=True, exist_ok=True)
    (output / "Spirv.h").write_text(enumerant_header(grammar))
    (output / "SpirvCapabilities.inc").write_text(requirement_tables(grammar))


if __name__ == "__main__":
    main()
