"""SPIR-V's enumerants: the installed grammar, completed by External/spirv-supplement.txt."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

BIT_KINDS = {
    "CooperativeMatrixOperands", "FunctionControl", "ImageOperands", "LoopControl", "MemoryAccess",
    "MemorySemantics", "SelectionControl", "TensorAddressingOperands", "TensorOperands",
}
VALUE_KINDS = {
    "AddressingModel", "BuiltIn", "Capability", "Decoration", "Dim", "ExecutionMode", "ExecutionModel",
    "FPEncoding", "GlslStd450", "GroupOperation", "ImageFormat", "LinkageType", "MemoryModel", "Op", "Scope",
    "SourceLanguage", "StorageClass",
}
NEVER_CORE = 0xFF


@dataclass
class Enumerant:
    value: int
    extensions: list[str] = field(default_factory=list)
    core_minor_version: int = 0
    capabilities: list[str] = field(default_factory=list)
    # Of an opcode: T for a result type and R for a result id, then i for an id, l for a literal and m for memory
    # operands. The last i or l repeats.
    operands: str = ""
    least_operands: int = 0

    def usual_capability(self) -> str | None:
        """The first that a shader can have. Later headers only append, so the answer does not depend on them."""
        return next((name for name in self.capabilities if name != "Kernel"), None)


Grammar = dict[str, dict[str, Enumerant]]


def _operand_letters(kind: str) -> str:
    special = {"IdResultType": "T", "IdResult": "R", "MemoryAccess": "m", "PairIdRefIdRef": "i",
               "ImageOperands": "li", "TensorOperands": "li", "TensorAddressingOperands": ""}
    return special.get(kind, "i" if kind.startswith("Id") else "l")


def _enumerant(value: int | str, entry: dict[str, Any]) -> Enumerant:
    extensions = entry.get("extensions", [])
    version = entry.get("version", "None" if extensions else "1.0")
    minor = NEVER_CORE if version == "None" else int(version.split(".")[1])
    operands = entry.get("operands", [])
    letters = "".join(_operand_letters(operand["kind"]) for operand in operands)
    least = sum("quantifier" not in operand and not operand["kind"].startswith("IdResult") for operand in operands)
    return Enumerant(int(str(value), 0), extensions, minor, entry.get("capabilities", []), letters, least)


def read_installed(grammar_dir: Path) -> Grammar:
    """Maps kind, then name, to the enumerant. Opcodes lose their "Op" prefix."""
    core = json.loads((grammar_dir / "spirv.core.grammar.json").read_text())
    extended = json.loads((grammar_dir / "extinst.glsl.std.450.grammar.json").read_text())
    grammar: Grammar = {"Op": {}}
    for entry in core["instructions"]:
        for name in [entry["opname"], *entry.get("aliases", [])]:
            grammar["Op"][name.removeprefix("Op")] = _enumerant(entry["opcode"], entry)
    for kind in core["operand_kinds"]:
        for entry in kind.get("enumerants", []):
            for name in [entry["enumerant"], *entry.get("aliases", [])]:
                grammar.setdefault(kind["kind"], {})[name] = _enumerant(entry["value"], entry)
    grammar["GlslStd450"] = {entry["opname"]: Enumerant(entry["opcode"]) for entry in extended["instructions"]}
    return grammar


def read_supplement(path: Path) -> Grammar:
    grammar: Grammar = {}
    for line in path.read_text().splitlines():
        if line and not line.startswith("#"):
            kind, name, value, *needs = line.split()
            operands = needs.pop(0) if kind == "Op" else ""
            extensions, capabilities = (needs, []) if kind == "Capability" else ([], needs)
            grammar.setdefault(kind, {})[name] = Enumerant(
                int(value, 0), extensions, NEVER_CORE, capabilities, operands)
    return grammar


def read(grammar_dir: Path, supplement: Path) -> Grammar:
    grammar = read_installed(grammar_dir)
    for kind, enumerants in read_supplement(supplement).items():
        grammar.setdefault(kind, {}).update(enumerants)
    return grammar
