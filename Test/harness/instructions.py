"""Takes a module apart into instructions and operands, by the SPIR-V grammar and its supplement."""

from __future__ import annotations

import json
import struct
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import spirv_grammar

_HEADER_WORDS = 5
_LETTER_KINDS = {"T": "IdResultType", "R": "IdResult", "i": "IdRef", "l": "LiteralInteger", "m": "MemoryAccess"}
# The supplement does not say which literals are enumerants, nor that OpTypeFloat has gained an operand.
_SHAPES = {
    "TypeFloat": ["IdResult", "LiteralInteger", "FPEncoding"],
    "TypeUntypedPointerKHR": ["IdResult", "StorageClass"],
    "TypeBufferEXT": ["IdResult", "StorageClass"],
    "UntypedVariableKHR": ["IdResultType", "IdResult", "StorageClass", "IdRef"],
    "MemberDecorateIdEXT": ["IdRef", "LiteralInteger", "Decoration"],
    "CooperativeMatrixLoadTensorNV": ["IdResultType", "IdResult", *["IdRef"] * 3, "MemoryAccess", "LiteralInteger",
                                      "IdRef"],
    "CooperativeMatrixStoreTensorNV": [*["IdRef"] * 3, "MemoryAccess", "LiteralInteger", "IdRef"],
}
_TAKE_IDS = ("DecorateId", "MemberDecorateIdEXT", "ExecutionModeId")
_SET_FILES = {
    "GLSL.std.450": "glsl.std.450",
    "NonSemantic.DebugPrintf": "nonsemantic.debugprintf",
    "NonSemantic.Shader.DebugInfo.100": "nonsemantic.shader.debuginfo.100",
    **{f"SPV_AMD_{name}": f"spv-amd-{name.replace('_', '-')}"
       for name in ("gcn_shader", "shader_ballot", "shader_explicit_vertex_parameter", "shader_trinary_minmax")},
}


class Id(int):
    """An operand that refers to a result. Any other operand is the text that shows it."""


@dataclass
class Instruction:
    opcode: str  # Without "Op".
    result: Id | None = None
    operands: list[Id | str] = field(default_factory=list)  # The result type comes first.


def _rank(name: str) -> tuple[int, str]:
    """Of an enumerant's aliases the most standard is shown, whichever the installed grammar puts first."""
    is_vendors = name.endswith(("NV", "AMD", "GOOGLE", "INTEL", "QCOM", "ARM"))
    return 3 if is_vendors else 2 * name.endswith("EXT") + name.endswith("KHR"), name


def _number(words: deque[int], scalar: Instruction) -> str:
    width = int(scalar.operands[0])
    bits = words.popleft() | (words.popleft() << 32 if width == 64 else 0)
    if scalar.opcode == "TypeInt":
        bits %= 1 << width
        return str(bits - (bits >> width - 1 << width) if scalar.operands[1] == "1" else bits)
    if len(scalar.operands) > 1:
        return hex(bits)
    code, digits = {16: ("e", 5), 32: ("f", 9), 64: ("d", 17)}[width]
    value = struct.unpack(f"<{code}", bits.to_bytes(width // 8, "little"))[0]
    return f"{value:.{digits}g}" if value == value else f"nan({bits:#x})"


def _text(words: deque[int]) -> str:
    data = bytearray()
    while not data.endswith(b"\0"):
        data += struct.pack("<I", words.popleft())
    return '"' + data.rstrip(b"\0").decode(errors="replace").replace("\\", "\\\\").replace('"', '\\"') + '"'


class Decoder:
    def __init__(self, grammar_dir: Path, supplement: Path) -> None:
        core = json.loads((grammar_dir / "spirv.core.grammar.json").read_text())
        self.names: dict[str, dict[int, str]] = {
            kind: {entries[name].value: name for name in sorted(entries, key=_rank, reverse=True)}
            for kind, entries in spirv_grammar.read(grammar_dir, supplement).items()}
        self.masks = {kind["kind"] for kind in core["operand_kinds"] if kind["category"] == "BitEnum"}
        self.parameters: dict[tuple[str, int], list[str]] = {
            (kind["kind"], int(str(entry["value"]), 0)): self._kinds(entry.get("parameters", []))
            for kind in core["operand_kinds"] for entry in kind.get("enumerants", [])}
        self.shapes = {entry["opcode"]: self._kinds(entry.get("operands", [])) for entry in core["instructions"]}
        for opcode in spirv_grammar.read_supplement(supplement)["Op"].values():
            self.shapes[opcode.value] = [_LETTER_KINDS[letter] for letter in opcode.operands]
        self.shapes.update({value: _SHAPES[name] for value, name in self.names["Op"].items() if name in _SHAPES})
        self.sets = {
            f'"{name}"': {entry["opcode"]: entry["opname"] for entry in json.loads(
                (grammar_dir / f"extinst.{file}.grammar.json").read_text())["instructions"]}
            for name, file in _SET_FILES.items()}

    @staticmethod
    def _kinds(operands: list[dict[str, Any]]) -> list[str]:
        return [operand["kind"] for operand in operands]

    def decode(self, module: bytes) -> list[Instruction]:
        words = struct.unpack(f"<{len(module) // 4}I", module)
        instructions = []
        definitions: dict[Id | str | None, Instruction] = {}
        at = _HEADER_WORDS
        while at < len(words):
            opcode, count = words[at] & 0xFFFF, words[at] >> 16
            instruction = Instruction(self.names["Op"].get(opcode, str(opcode)))
            rest = deque(words[at + 1:at + count])
            self._read(instruction, self.shapes.get(opcode, ["LiteralInteger"]), rest, definitions)
            instructions.append(instruction)
            definitions[instruction.result] = instruction
            at += count
        return instructions

    def _read(self, instruction: Instruction, shape: list[str], words: deque[int],
              definitions: dict[Id | str | None, Instruction]) -> None:
        """Operands beyond the shape are like its last, or after an enumerant are ids or literals by the opcode."""
        operands, kinds, kind = instruction.operands, deque(shape), "LiteralInteger"
        while words:
            if kinds:
                kind = kinds.popleft()
            elif kind in self.names:
                kind = "IdRef" if instruction.opcode in _TAKE_IDS else "LiteralInteger"
            if kind == "IdResult":
                instruction.result = Id(words.popleft())
            elif kind.startswith("Id") or kind == "PairIdRefIdRef":
                operands.append(Id(words.popleft()))
            elif kind == "LiteralString":
                operands.append(_text(words))
            elif kind == "LiteralContextDependentNumber":
                operands.append(_number(words, definitions[operands[0]]))
            elif kind == "PairLiteralIntegerIdRef":
                selector_type = definitions[definitions[operands[0]].operands[0]]
                operands += [_number(words, selector_type), Id(words.popleft())]
            elif kind == "LiteralExtInstInteger":
                number = words.popleft()
                operands.append(self.sets.get(str(definitions[operands[1]].operands[0]), {}).get(number, str(number)))
            elif kind == "LiteralSpecConstantOpInteger":
                number = words.popleft()
                operands.append(self.names["Op"][number])
                kinds = deque(self.shapes[number][2:])
            elif kind in self.names:
                value = words.popleft()
                parts = [1 << i for i in range(32) if value >> i & 1] if kind in self.masks and value else [value]
                operands.append("|".join(self.names[kind].get(part, str(part)) for part in parts))
                kinds.extendleft(reversed([one for part in parts for one in self.parameters.get((kind, part), [])]))
            else:
                operands.append(str(words.popleft()))
