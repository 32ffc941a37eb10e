#!/usr/bin/env python3
"""Calls every row of the built-in tables, validates each module, and compares what it does with the baseline."""

from __future__ import annotations

import argparse
import difflib
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

sys.dont_write_bytecode = True

from rows import SUPPLEMENT, Shader  # noqa: E402

import glsl_calls  # noqa: E402
import hlsl_calls  # noqa: E402
from harness.instructions import Decoder  # noqa: E402
from summary import summarize  # noqa: E402

LANGUAGES = {"glsl": glsl_calls.shaders, "hlsl": hlsl_calls.shaders}
# The baseline is the same whichever SPIRV-Tools is installed, or none.
NOT_VALIDATED = ("not-validated", "spirv-tools-too-old", "spirv-tools-missing")
# Of a row that is there only to say that Vulkan cannot do it, or not all of it.
REFUSALS = ("hlsl-unsupported", "hlsl-buffer-status-unset")


def messages(compiler: Path, folder: Path, arguments: list[str]) -> list[dict[str, str]]:
    done = subprocess.run([compiler, "--diagnostics-format=json", *arguments], cwd=folder, capture_output=True,
                          text=True)
    if done.returncode < 0:
        raise SystemExit(f"{compiler} crashed: {done.stderr}")
    return [message for message in json.loads(done.stdout or done.stderr) if message["id"] not in NOT_VALIDATED]


def compile_all(compiler: Path, shaders: list[Shader], folder: Path) -> Iterator[dict[str, str]]:
    """Shader N becomes N.spv."""
    batches = defaultdict(list)
    for number, shader in enumerate(shaders):
        (folder / f"{number}.{shader.ending}").write_text(shader.text)
        batches[shader.flags, shader.is_spirv].append((f"{number}.{shader.ending}", f"{number}.spv"))
    for (flags, is_spirv), files in batches.items():
        if "-spirv" in flags:
            dxc = compiler.with_name("shale-dxc" + compiler.suffix)
            for source, module in files:
                yield from messages(dxc, folder, [*flags, "--spirv-val", source, "-Fo", module])
        elif is_spirv:
            (folder / "batch").write_text("".join(f"{source} {module}\n" for source, module in files))
            yield from messages(compiler, folder, [*flags, "--spirv-val", "--variants", "batch"])
        else:
            yield from messages(compiler, folder, [source for source, _ in files])


def run(compiler: Path, decoder: Decoder, shaders: list[Shader], folder: Path) -> tuple[list[str], list[str]]:
    """The lines of the baseline, and what went wrong."""
    reported = list(compile_all(compiler, shaders, folder))
    refusals = {message["file"]: message["message"] for message in reported if message["id"] in REFUSALS}
    faults = [f"{message.get('file', '')}: {message['message']}"
              for message in reported if message["id"] not in REFUSALS]
    lines = []
    for number, shader in enumerate(shaders):
        source, module = f"{number}.{shader.ending}", folder / f"{number}.spv"
        if module.exists():
            lines.append(f"{shader.title}: {summarize(decoder.decode(module.read_bytes()))}\n")
        elif source in refusals or not shader.is_spirv:
            lines.append(f"{shader.title}: {refusals.get(source, 'is only checked')}\n")
        else:
            faults.append(f"no module from {source}, {shader.title}")
    return lines, faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("--compiler", type=Path, required=True, help="Shale's glslangValidator")
    parser.add_argument("--grammar", type=Path, required=True, help="the folder of SPIR-V's JSON grammars")
    parser.add_argument("--keep", type=Path, help="an empty folder in which to leave the shaders and modules")
    parser.add_argument("--update", action="store_true", help="rewrite the baseline")
    arguments = parser.parse_args()
    shaders = list(LANGUAGES[arguments.language](arguments.grammar))
    with tempfile.TemporaryDirectory() as folder:
        lines, faults = run(arguments.compiler.resolve(), Decoder(arguments.grammar, SUPPLEMENT), shaders,
                            arguments.keep or Path(folder))
    baseline = Path(__file__).with_name(f"{arguments.language}.expected")
    if arguments.update:
        baseline.write_bytes("".join(lines).encode())
    changes = list(difflib.unified_diff(baseline.read_text().splitlines(True), lines, baseline.name, "now", n=0))
    print("".join(changes), *faults, f"{len(shaders)} calls, {len(faults)} faults", sep="\n")
    return 1 if changes or faults else 0


if __name__ == "__main__":
    sys.exit(main())
