"""Says in one line what a module does and needs."""

from __future__ import annotations

import re
from collections import Counter

from harness.instructions import Id, Instruction

_STRUCTURE = ("Function", "FunctionEnd", "Label", "Return", "SelectionMerge", "Branch")
_UNIVERSAL = ("Shader", "Matrix")


def summarize(module: list[Instruction]) -> str:
    """Results that are used once are written where they are used; loads and result types are left out."""
    shown: dict[Id | str | None, str] = {}
    uses = Counter(operand for instruction in module for operand in instruction.operands if isinstance(operand, Id))
    types: set[Id | None] = set()
    steps, needs = [], []
    is_in_function = False
    for instruction in module:
        opcode, result, operands = instruction.opcode, instruction.result, instruction.operands
        is_in_function |= opcode == "Function"
        if result and operands and operands[0] in types and not opcode.startswith("Type"):
            operands = operands[1:]
        parts = [shown.get(operand, "_") if isinstance(operand, Id) else operand for operand in operands]
        if opcode in ("Capability", "Extension"):
            needs += [part.strip('"') for part in parts if part not in _UNIVERSAL]
        elif opcode == "Name" and parts[1] != '""':
            shown[operands[0]] = parts[1].strip('"')
        elif opcode == "Decorate" and parts[1] == "BuiltIn":
            shown[operands[0]] = parts[2]
        elif opcode.startswith("Type"):
            types.add(result)
        elif opcode in ("Constant", "String", "ExtInstImport"):
            shown[result] = parts[0]
        elif opcode.startswith("Constant"):
            shown[result] = f"({', '.join(parts)})" if parts else opcode[8:].lower()
        elif opcode in ("Variable", "FunctionParameter"):
            shown.setdefault(result, opcode.removeprefix("Function").lower())
        elif opcode == "FunctionCall" and parts[0].endswith("main"):
            continue
        elif opcode == "Load":
            shown[result] = parts[0]
        elif opcode == "AccessChain":
            shown[result] = parts[0] + "".join(f"[{part}]" for part in parts[1:])
        elif opcode == "Store":
            steps.append(f"{parts[0]} = {parts[1]}")
        elif is_in_function and opcode not in _STRUCTURE:
            if opcode == "ExtInst":
                opcode, parts = ":".join(parts[:2]) if parts[1].isdigit() else parts[1], parts[2:]
            text = f"{opcode}({', '.join(parts)})"
            if result and uses[result] == 1:
                shown[result] = text
            elif result and uses[result]:
                shown[result] = f"t{len(steps)}"
                steps.append(f"{shown[result]} = {text}")
            else:
                steps.append(text)
    # Newer grammars have EXT names for the partitioned group operations.
    line = re.sub(r"(Partitioned\w+)NV", r"\1EXT", "; ".join(steps))
    return line + (" | " + " ".join(sorted(needs)) if needs else "")
