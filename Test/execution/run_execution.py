#!/usr/bin/env python3
"""Runs compiled shaders on lavapipe and checks the values that they write. Test/README.md has the details."""

import argparse
import functools
import os
import re
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from programs import Program
from shader_types import GLSL, HLSL

SKIPPED = 77
LEVELS = ([], ["-O"], ["-Os"])
TEXELS = 16
# Nearly all the time goes into compiling for lavapipe, where LLVM's own optimizer would double it.
DRIVER_SETTINGS = {"GALLIVM_PERF": "nopt", "LP_NUM_THREADS": "0", "MESA_SHADER_CACHE_DISABLE": "true"}


@dataclass
class Case:
    name: str
    source: str
    arguments: list
    inputs: list
    outputs: list
    integers: list = field(default_factory=list)  # The first texels of the two storage images.
    colors: list = field(default_factory=list)

    @property
    def stages(self):
        return ["vert", "frag"] if ".draw" in self.name else ["comp"]


class Executor:
    def __init__(self, options, scratch):
        self.options = options
        self.scratch = scratch
        self.process = None
        # Variants of one program often compile to the same words.
        self.execute = functools.lru_cache(maxsize=2 * len(LEVELS))(self.execute)

    def start(self):
        self.process = subprocess.Popen(
            [self.options.executor], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
            env={**DRIVER_SETTINGS, **os.environ},
        )
        return self.process.stdout.readline() == "ready\n"

    def execute(self, request):
        self.process.stdin.write(request + "\n")
        self.process.stdin.flush()
        return [int(word) for word in self.process.stdout.readline().split()]

    def check(self, case):
        """Returns what went wrong, or None."""
        module = self.scratch / "module.spv"
        request = [len(case.outputs), len(case.inputs), *case.inputs]
        for stage in case.stages:
            command = [self.options.compiler, "--quiet", "-V", "--stdin", "-S", stage, f"-D{stage.upper()}=1",
                       "-o", module, *["--spirv-val"] * (not self.options.without_tools), *case.arguments]
            compiled = subprocess.run(command, input=case.source, capture_output=True, text=True, check=False)
            if compiled.returncode != 0:
                return f"status {compiled.returncode}: {compiled.stderr}{compiled.stdout}"
            words = [word for (word,) in struct.iter_unpack("<I", module.read_bytes())]
            request += [len(words), *words]
        answer = self.execute(" ".join(map(str, request)))
        if not answer:
            self.start()
            return "the driver crashed"
        images = answer[len(case.outputs):]
        wrong = [
            f"{name}[{i}] is {got}, not {wanted}"
            for name, actual in (("outputs", answer), ("integers", images), ("colors", images[TEXELS:]))
            for i, (got, wanted) in enumerate(zip(actual, getattr(case, name)))
            if got != wanted
        ]
        return "; ".join(wrong[:4]) or None


def words_after(keyword, source):
    """Integers stand for themselves, and numbers with a point for the bits of a float."""
    numbers = " ".join(re.findall(rf"// {keyword}:(.*)", source)).split()
    return [
        struct.unpack("<I", struct.pack("<f", float(number)))[0] if "." in number else int(number, 0) % 2**32
        for number in numbers
    ]


def written_cases(options):
    for path in options.shaders or sorted(Path(__file__).parent.glob("shaders/*")):
        source = path.read_text(encoding="utf-8")
        arguments = " ".join(re.findall(r"// ARGS:(.*)", source)).split() + ["-D"] * (path.suffix == ".hlsl")
        data = [words_after(keyword, source) for keyword in ("INPUT", "OUTPUT", "INTEGERS", "COLORS")]
        for level in LEVELS:
            yield Case(" ".join([path.name, *level]), source, arguments + level, *data)


def generated_cases(options):
    variants = [(is_folded, level) for level in LEVELS for is_folded in (False, True)]
    for seed in range(options.seed, options.seed + options.count):
        program = Program(seed)
        # The two targets differ in how structs are copied and selected.
        target = ["--target-env", "vulkan1.1" if seed // len(variants) % 2 else "vulkan1.2"]
        for language in (GLSL, HLSL):
            in_turn = variants[(seed + language) % len(variants)]
            for is_folded, level in variants if options.every_variant else [in_turn]:
                name = f"seed{seed}{'-folded' * is_folded}{''.join(level)}.comp.{('glsl', 'hlsl')[language]}"
                yield Case(name, program.source(language, is_folded), target + level + program.arguments(language),
                           program.input(language), program.expected, program.world.integers)


def keep(case, folder):
    """Writes a failing case in the form of a written shader."""
    lines = {"ARGS": case.arguments, "INPUT": case.inputs, "OUTPUT": case.outputs, "INTEGERS": case.integers}
    folder.mkdir(parents=True, exist_ok=True)
    comments = "".join(f"// {keyword}: {' '.join(map(str, items))}\n" for keyword, items in lines.items())
    (folder / case.name).write_text(case.source + comments, encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shaders", nargs="*", type=Path, help="written shaders to run instead of all")
    parser.add_argument("--compiler", default="build/bin/glslangValidator")
    parser.add_argument("--executor", default="build/Test/execution/shale-execute")
    parser.add_argument("--count", type=int, default=0, help="run this many generated programs instead of shaders/")
    parser.add_argument("--seed", type=int, default=0, help="of the first program")
    parser.add_argument(
        "--every-variant", action="store_true", help="run each program all six ways, not one way in turn"
    )
    parser.add_argument("--without-tools", action="store_true", help="the compiler cannot validate")
    parser.add_argument("--keep", type=Path, help="a folder for the sources that fail")
    options = parser.parse_args()

    runs = failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        executor = Executor(options, Path(scratch))
        if not executor.start():
            return SKIPPED
        for case in (generated_cases if options.count else written_cases)(options):
            runs += 1
            if problem := executor.check(case):
                failures += 1
                print(f"{case.name}: {problem}", flush=True)
                if options.keep and options.count:
                    keep(case, options.keep)
        executor.process.communicate()
    modules = executor.execute.cache_info().misses
    print(f"{runs - failures} of {runs} runs gave the expected values, from {modules} different modules")
    return 1 if failures or not runs else 0


if __name__ == "__main__":
    sys.exit(main())
