"""Runs the compiler on a test and gathers its messages and its printed output."""

from __future__ import annotations

import json
import os
import re
import shlex
import subprocess
import tempfile
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from directives import Message, Test
from instructions import Decoder
from listing import listing

_TOOLS_CANNOT = ("not-validated", "spirv-tools-too-old", "spirv-tools-missing")
# What runs the programs of a cross build.
EMULATOR = shlex.split(os.environ.get("SHALE_EMULATOR", ""))
# For telling a hang. An unoptimized build under qemu is hundreds of times slower than a release.
_SECONDS_ALLOWED = 1200 if EMULATOR else 120
_STAGES = ("vert", "tesc", "tese", "geom", "frag")


@dataclass
class Outcome:
    status: int
    output: str
    messages: list[Message] = field(default_factory=list)
    crash: str = ""
    skipped: str = ""
    has_module: bool = False

    def has(self, ids: tuple[str, ...]) -> bool:
        return any(message.id in ids for message in self.messages)


@dataclass
class Compiler:
    path: Path
    decoder: Decoder

    @cached_property
    def validator_year(self) -> int:
        text = subprocess.run([*EMULATOR, self.path, "--version"], capture_output=True, text=True, check=True).stdout
        found = re.search(r"SPIRV-Tools v(\d+)", text)
        return int(found[1]) if found else 0

    def run(self, test: Test, arguments: list[str]) -> Outcome:
        """Validates every module, unless the linked SPIRV-Tools cannot."""
        if test.path.suffix == ".spvasm":
            return self._run_passes(test, arguments) if self.validator_year else Outcome(0, "", skipped="everything")
        if self.validator_year >= max(test.validator_year, 1):
            outcome = self._run(test, [*arguments, "--spirv-val"])
            if not outcome.has(_TOOLS_CANNOT):
                return outcome
        outcome = self._run(test, arguments)
        outcome.skipped = "everything" if outcome.has(_TOOLS_CANNOT) else "validation"
        return outcome

    def _run_passes(self, test: Test, arguments: list[str]) -> Outcome:
        done, modules = _execute(self.path.with_stem("shale-passes"), arguments, test)
        if done.returncode != 0:
            return Outcome(done.returncode, "", crash=done.stderr)
        return Outcome(0, listing(self.decoder.decode(modules[0])), has_module=True)

    def _run(self, test: Test, arguments: list[str]) -> Outcome:
        program = self.path
        if "-spirv" in arguments:
            program = self.path.with_stem("shale-dxc")
            arguments = [*arguments, "-Fo", "out.spv"]
        done, modules = _execute(program, ["--diagnostics-format=json", *arguments], test)
        # A run that only checks reports on the standard output, after anything else that it prints.
        log = done.stderr or done.stdout[done.stdout.rfind("\n[") + 1:]
        output = done.stdout if done.stderr else done.stdout.removesuffix(log)
        try:
            messages = _read_messages(json.loads(log), test)
        except ValueError:
            return Outcome(done.returncode, output, crash=f"status {done.returncode}: {log[-2000:]}")
        statuses = (0, 2, 3) if program == self.path else (0, 1)
        crash = "" if done.returncode in statuses else f"status {done.returncode}: {output[-2000:]}"
        listings = "\n".join(listing(self.decoder.decode(module)) for module in modules)
        return Outcome(done.returncode, output + listings, messages, crash, has_module=bool(modules))


def _execute(program: Path, arguments: list[str], test: Test) -> tuple[subprocess.CompletedProcess[str], list[bytes]]:
    with tempfile.TemporaryDirectory() as folder:
        for sibling in test.path.parent.iterdir():
            if sibling.suffix != ".expected":
                Path(folder, sibling.name).symlink_to(sibling.resolve())
        done = subprocess.run([*EMULATOR, str(program), *arguments, test.path.name], cwd=folder, capture_output=True,
                              encoding="utf-8", errors="replace", timeout=_SECONDS_ALLOWED)
        return done, [module.read_bytes() for module in sorted(Path(folder).glob("*.spv"), key=_pipeline_order)]


def _pipeline_order(module: Path) -> tuple[int, str]:
    return _STAGES.index(module.stem) if module.stem in _STAGES else len(_STAGES), module.name


def _read_messages(entries: list[dict[str, Any]], test: Test) -> list[Message]:
    """A line counts only if it is one of the test's own, which '#line' may have made it not be."""
    line_count = test.path.read_bytes().count(b"\n")
    messages = []
    for entry in entries:
        is_here = entry.get("file") == test.path.name and 0 < entry["line"] <= line_count
        messages.append(Message(entry["severity"], entry["message"], entry["line"] if is_here else None, entry["id"]))
        messages += _read_messages(entry.get("notes", []), test)
    return messages
