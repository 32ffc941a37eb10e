"""Finds what a compiler says of each of many probes, in few runs."""

from __future__ import annotations

import hashlib
import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from probes import Probe, Setting, write_shader

_MESSAGE = re.compile(r"(?m)^(ERROR|WARNING): (?:[^:\n]*:(\d+): )?(.*)$")
_VALIDATOR_FLAGS = ["--scalar-block-layout", "--allow-offset-texture-operand"]


@dataclass(frozen=True)
class Verdict:
    kind: str  # "silent", "warning", "error", or "invalid" for a module that the validator rejects.
    message: str = ""


class Judge:
    def __init__(self, command: Path, validator: Path, cache: Path | None = None, flags: tuple[str, ...] = ()) -> None:
        self.command, self.validator, self.cache, self.flags = command, validator, cache, flags

    def run(self, setting: Setting, text: str, *options: str) -> tuple[int, str, str]:
        """The status, all that was printed, and what the validator has against the module."""
        key = hashlib.sha1(repr((setting, text, options)).encode()).hexdigest()
        if self.cache and (self.cache / key).exists():
            return tuple(json.loads((self.cache / key).read_text()))
        with tempfile.TemporaryDirectory() as folder:
            source, module = Path(folder, "probes." + setting.stage), Path(folder, "probes.spv")
            source.write_text(text)
            target = ["-G"] if setting.target == "opengl4.5" else ["-V", "--target-env", setting.target]
            done = subprocess.run([self.command, *target, "-C", *self.flags, *options, source.name, "-o", module],
                                  cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                                  errors="replace")
            fault = ""
            if done.returncode == 0 and not options:
                fault = subprocess.run([self.validator, "--target-env", setting.target, *_VALIDATOR_FLAGS, module],
                                       capture_output=True, text=True, errors="replace").stderr
        if self.cache:
            (self.cache / key).write_text(json.dumps([done.returncode, done.stdout, fault]))
        return done.returncode, done.stdout, fault

    def listing(self, setting: Setting) -> str:
        return self.run(setting, write_shader(setting, [])[0], "--dump-builtin-symbols")[1]

    def judge(self, setting: Setting, probes: list[Probe], to_the_end: bool) -> dict[Probe, Verdict]:
        """With `to_the_end`, the probes that pass are compiled again until they give a valid module."""
        if not probes:
            return {}
        text, on_line = write_shader(setting, probes)
        status, output, fault = self.run(setting, text)
        verdicts = {}
        last_line = 0
        for severity, line, message in _MESSAGE.findall(output):
            probe = on_line.get(int(line or 0))
            if probe and (probe not in verdicts or verdicts[probe].kind != "error"):
                verdicts[probe] = Verdict(severity.lower(), message)
            if severity == "ERROR" and "compilation terminated" not in message:
                last_line = max(last_line, int(line or 0))
        refused = {probe: verdict for probe, verdict in verdicts.items() if verdict.kind == "error"}
        silent = {probe: Verdict("silent") for probe in probes}
        if refused and to_the_end:
            return self.judge(setting, [probe for probe in probes if probe not in refused], True) | refused
        if refused:
            # glslang stops at a syntax error.
            rest = [probe for line, probe in on_line.items() if line > last_line] if "syntax error" in output else []
            return silent | verdicts | self.judge(setting, rest, False)
        if status >= 0 and (not to_the_end or status == 0 and not fault):
            return silent | verdicts
        if len(probes) == 1:
            problem = fault or next((found[2] for found in _MESSAGE.findall(output) if found[0] == "ERROR"), output)
            return {probes[0]: Verdict("invalid" if fault or status < 0 else "error", " ".join(problem.split())[:200])}
        half = len(probes) // 2
        return self.judge(setting, probes[:half], to_the_end) | self.judge(setting, probes[half:], to_the_end)
