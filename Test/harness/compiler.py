"""Runs the compiler on a test and gathers its messages and its printed output."""

from __future__ import annotations

import json
import re
import struct
import subprocess
import tempfile
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import spirv_grammar
from directives import Message, Test

_TOOLS_CANNOT = ("spirv-tools-too-old", "spirv-tools-missing")
_NAMED_OPERANDS = {"Capability": (0, "Capability"), "Decorate": (1, "Decoration"),
                   "MemberDecorate": (2, "Decoration"), "ExecutionMode": (1, "ExecutionMode")}


@dataclass
class Outcome:
    status: int
    output: str
    messages: list[Message] = field(default_factory=list)
    crash: str = ""
    skipped: str = ""

    def has(self, ids: tuple[str, ...]) -> bool:
        return any(message.id in ids for message in self.messages)


@dataclass
class Compiler:
    path: Path
    grammar_dir: Path
    supplement: Path

    @cached_property
    def validator_year(self) -> int:
        text = subprocess.run([self.path, "--version"], capture_output=True, text=True, check=True).stdout
        found = re.search(r"SPIRV-Tools v(\d+)", text)
        return int(found[1]) if found else 0

    @cached_property
    def _names(self) -> dict[str, dict[int, str]]:
        grammar = spirv_grammar.read(self.grammar_dir, self.supplement)
        return {kind: {entry.value: name for name, entry in entries.items()} for kind, entries in grammar.items()}

    def run(self, test: Test, arguments: list[str]) -> Outcome:
        """Validates every module, unless the linked SPIRV-Tools cannot."""
        if self.validator_year >= test.validator_year:
            outcome = self._run(test, [*arguments, "--spirv-val", "--spirv-dis"])
            if not outcome.has(_TOOLS_CANNOT):
                return outcome
        outcome = self._run(test, arguments, outlines=True)
        outcome.skipped = "everything" if outcome.has(_TOOLS_CANNOT) else "validation"
        if self.validator_year == 0 and outcome.status == 0:
            outcome.skipped = "everything"
        return outcome

    def _run(self, test: Test, arguments: list[str], outlines: bool = False) -> Outcome:
        with tempfile.TemporaryDirectory() as folder:
            for sibling in test.path.parent.iterdir():
                Path(folder, sibling.name).symlink_to(sibling.resolve())
            program = self.path
            if "-spirv" in arguments:
                program = self.path.with_stem("shale-dxc")
                arguments = [*arguments, "-Fo", "out.spv"] if outlines else [a for a in arguments if a != "--spirv-dis"]
            command = [str(program), "--diagnostics-format=json", *arguments, test.path.name]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=120)
            modules = sorted(Path(folder).glob("*.spv")) if outlines else []
            listing = "".join(self._outline(module.read_bytes()) for module in modules)
        # A run that only checks reports on the standard output, after anything else that it prints.
        log = done.stderr or done.stdout[done.stdout.rfind("\n[") + 1:]
        output = done.stdout if done.stderr else done.stdout.removesuffix(log)
        try:
            messages = _read_messages(json.loads(log), test)
        except ValueError:
            return Outcome(done.returncode, output, crash=f"status {done.returncode}: {log[-2000:]}")
        statuses = (0, 2, 3) if program == self.path else (0, 1)
        crash = "" if done.returncode in statuses else f"status {done.returncode}: {output[-2000:]}"
        return Outcome(done.returncode, re.sub(r"(?m)^; .*\n", "", output) + listing, messages, crash)

    def _outline(self, module: bytes) -> str:
        """Opcodes, capabilities, extensions, decorations and modes: what needs no grammar of operands."""
        words = struct.unpack(f"<{len(module) // 4}I", module)
        lines = []
        at = 5
        while at < len(words):
            name = self._names["Op"].get(words[at] & 0xFFFF, "Unknown")
            operands = words[at + 1:at + (words[at] >> 16)]
            detail = ""
            if name == "Extension":
                text = struct.pack(f"<{len(operands)}I", *operands).rstrip(b"\0").decode()
                detail = f' "{text}"'
            elif name in _NAMED_OPERANDS:
                index, kind = _NAMED_OPERANDS[name]
                values = [str(value) for value in operands]
                values[index] = self._names[kind].get(operands[index], values[index])
                if values[index] == "BuiltIn":
                    values[-1] = self._names["BuiltIn"].get(operands[-1], values[-1])
                detail = " " + " ".join(values)
            lines.append(f"Op{name}{detail}\n")
            at += words[at] >> 16
        return "".join(lines)


def _read_messages(entries: list[dict[str, Any]], test: Test) -> list[Message]:
    """A line counts only if it is one of the test's own, which '#line' may have made it not be."""
    line_count = test.path.read_bytes().count(b"\n")
    messages = []
    for entry in entries:
        is_here = entry.get("file") == test.path.name and 0 < entry["line"] <= line_count
        messages.append(Message(entry["severity"], entry["message"], entry["line"] if is_here else None, entry["id"]))
        messages += _read_messages(entry.get("notes", []), test)
    return messages
