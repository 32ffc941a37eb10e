"""Prints a module in SPIR-V's assembly syntax, with ids that stay the same when other parts of the module change.

An id is called by its OpName, or else by what it is: a type or a constant by its spelling, and any other declaration
by its opcode and a checksum of its operands. What remains is numbered from 1 in each function. A function's ids mean
nothing outside it, so their names and decorations are printed in the function, before the instruction.
"""

from __future__ import annotations

import re
import zlib
from collections import defaultdict

from instructions import Id, Instruction

_LONGEST_SPELLING = 48
_INTEGERS = {"8": "char", "16": "short", "32": "int", "64": "long"}
_FLOATS = {"16": "half", "32": "float", "64": "double"}
_ANNOTATIONS = ("Name", "Decorate", "DecorateId", "DecorateString")
_PATTERNS = {
    "TypeVoid": "void", "TypeBool": "bool", "TypeSampler": "sampler", "TypeVector": "v{1}{0}",
    "TypeMatrix": "mat{1}{0}", "TypeArray": "_arr_{0}_{1}", "TypeRuntimeArray": "_runtimearr_{0}",
    "TypePointer": "_ptr_{0}_{1}", "TypeUntypedPointerKHR": "_ptr_{0}", "TypeSampledImage": "sampled_{0}",
    "TypeImage": "image{1}_{0}_{2}{3}{4}{5}_{6}", "TypeFunction": "fn_{all}", "TypeStruct": "_struct_{all}",
    "ConstantTrue": "true", "ConstantFalse": "false", "ConstantNull": "null_{0}", "Undef": "undef_{0}",
    "String": "string_{0}",
}


class _Names:
    def __init__(self, declarations: list[Instruction], given: dict[int, str]) -> None:
        self.definitions = {each.result: each for each in declarations if each.result is not None}
        self.of: dict[int, str] = {}
        self.taken: set[str] = set()
        self.repeats: dict[str, int] = defaultdict(int)
        for target, name in given.items():
            if target in self.definitions:
                self.add(target, name)
        for result in self.definitions:
            self.global_name(result)

    def add(self, target: int, wanted: str) -> None:
        name = base = re.sub(r"\W", "_", wanted, flags=re.ASCII) or "_"
        while name in self.taken:
            name = f"{base}_{self.repeats[base]}"
            self.repeats[base] += 1
        self.taken.add(name)
        self.of[target] = name

    def global_name(self, target: Id) -> str:
        if target not in self.of and target in self.definitions:
            self.of[target] = "forward"  # A pointer type may lead back to itself.
            self.add(target, self._spell(self.definitions[target]))
        return self.of.get(target, "local")

    def _spell(self, declaration: Instruction) -> str:
        opcode = declaration.opcode
        parts = [self.global_name(each) if isinstance(each, Id) else each.strip('"') for each in declaration.operands]
        if opcode == "TypeInt":
            return "u" * (parts[1] == "0") + _INTEGERS[parts[0]]
        if opcode == "TypeFloat":
            return _FLOATS[parts[0]] if len(parts) == 1 else parts[1]
        if opcode == "ExtInstImport":
            return "set_" + re.findall("[A-Za-z]+", parts[0])[-1].lower()
        if opcode == "Constant":
            return f"{parts[0]}_{parts[1].replace('-', 'n')}"
        whole = "_".join(parts)
        if opcode == "ConstantComposite":
            spelling = "_".join([parts[0], *(part.partition("_")[2] or part for part in parts[1:])])
        else:
            spelling = _PATTERNS.get(opcode, "").format(*parts, all=whole)
        if 0 < len(spelling) <= _LONGEST_SPELLING or opcode in ("TypePointer", "TypeArray", "TypeRuntimeArray"):
            return spelling
        kind = parts[2].removeprefix("Debug") if opcode == "ExtInst" else opcode
        return f"{kind.lower()}_{zlib.crc32(whole.encode()) % 0x10000:04x}"

    def enter_function(self, body: list[Instruction], given: dict[int, str], global_names: frozenset[str]) -> None:
        self.taken = set(global_names)
        self.repeats.clear()
        results = [each.result for each in body if each.result is not None and each.result not in self.of]
        for result in results:
            if result in given:
                self.add(result, given[result])
        for number, result in enumerate((each for each in results if each not in given), 1):
            self.add(result, str(number))

    def show(self, instruction: Instruction) -> str:
        operands = (f"%{self.of.get(each, 'undefined')}" if isinstance(each, Id) else each
                    for each in instruction.operands)
        result = "" if instruction.result is None else f"%{self.of[instruction.result]} = "
        return " ".join([f"{result}Op{instruction.opcode}", *operands])


def listing(instructions: list[Instruction]) -> str:
    head: list[Instruction] = []
    functions: list[list[Instruction]] = []
    for instruction in instructions:
        if instruction.opcode == "Function":
            functions.append([])
        (functions[-1] if functions else head).append(instruction)

    given = {int(each.operands[0]): str(each.operands[1])[1:-1] for each in head if each.opcode == "Name"}
    for each in head:
        if each.opcode == "Decorate" and each.operands[1] == "BuiltIn":
            given.setdefault(int(each.operands[0]), f"gl_{each.operands[2]}")
    names = _Names(head + [body[0] for body in functions], given)
    global_names = frozenset(names.taken)
    for body in functions:
        names.enter_function(body, given, global_names)

    lines = []
    annotations = defaultdict(list)
    for each in head:
        if each.opcode in _ANNOTATIONS and each.operands[0] not in names.definitions:
            annotations[each.operands[0]].append(each)
        else:
            lines.append(names.show(each))
    for body in functions:
        lines.append("")
        for each in body:
            indent = "" if each.opcode in ("Function", "FunctionEnd", "Label") else "  "
            lines += [indent + names.show(one) for one in [*annotations.pop(each.result, []), each]]
    lines += [names.show(one) for orphans in annotations.values() for one in orphans]
    return "\n".join(lines) + "\n"
