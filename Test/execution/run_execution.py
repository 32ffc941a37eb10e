#!/usr/bin/env python3
"""Runs compiled shaders on lavapipe and checks the values that they write. Test/README.md has the details."""

import argparse
import re
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from programs import Program
from shader_types import GLSL, HLSL

SKIPPED = 77


class Executor:
    def __init__(self, options, scratch):
        self.options = options
        self.scratch = scratch
        self.process = None

    def start(self):
        self.process = subprocess.Popen(
            [self.options.executor], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        return self.process.stdout.readline() == "ready\n"

    def check(self, source, arguments, inputs, expected):
        """Returns what went wrong, or None."""
        module = self.scratch / "module.spv"
        tools = [] if self.options.without_tools else ["--spirv-val"]
        command = [self.options.compiler, "--quiet", "-V", "--stdin", "-S", "comp", "-o", module, *tools, *arguments]
        compiled = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
        if compiled.returncode != 0:
            return f"status {compiled.returncode}: {compiled.stderr}{compiled.stdout}"
        words = [word for (word,) in struct.iter_unpack("<I", module.read_bytes())]
        print(len(expected), len(inputs), *inputs, *words, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer:
            self.start()
            return "the driver crashed"
        wrong = [
            f"outputs[{i}] is {got}, not {wanted}"
            for i, (got, wanted) in enumerate(zip(map(int, answer.split()), expected))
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
    for path in sorted(Path(__file__).parent.glob("shaders/*")):
        source = path.read_text(encoding="utf-8")
        arguments = " ".join(re.findall(r"// ARGS:(.*)", source)).split() + ["-D"] * (path.suffix == ".hlsl")
        for extra in [[]] if options.without_tools else [[], ["-O"]]:
            yield f"{path.name} {' '.join(extra)}", source, arguments + extra, words_after(
                "INPUT", source
            ), words_after("OUTPUT", source)


def generated_cases(options):
    variants = [
        (is_folded, is_optimized)
        for is_optimized in (False, True)
        for is_folded in (False, True)
        if not (is_optimized and options.without_tools)
    ]
    for seed in range(options.seed, options.seed + options.count):
        program = Program(seed)
        for language in (GLSL, HLSL):
            for is_folded, is_optimized in (
                variants if options.every_variant else [variants[(seed + language) % len(variants)]]
            ):
                # The two targets differ in how structs are copied and selected.
                arguments = [
                    "--target-env",
                    "vulkan1.1" if seed // len(variants) % 2 else "vulkan1.2",
                    *["-O"] * is_optimized,
                ]
                name = f"seed{seed}{'-folded' * is_folded}{'-O' * is_optimized}.comp.{('glsl', 'hlsl')[language]}"
                yield name, program.source(language, is_folded), arguments + program.arguments(
                    language
                ), program.input, program.expected


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default="build/bin/glslangValidator")
    parser.add_argument("--executor", default="build/Test/execution/shale-execute")
    parser.add_argument("--count", type=int, default=0, help="run this many generated programs instead of shaders/")
    parser.add_argument("--seed", type=int, default=0, help="of the first program")
    parser.add_argument(
        "--every-variant", action="store_true", help="run each program all four ways, not one way in turn"
    )
    parser.add_argument("--without-tools", action="store_true", help="the compiler cannot validate or optimize")
    parser.add_argument("--keep", type=Path, help="a folder for the sources that fail")
    options = parser.parse_args()

    runs = failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        executor = Executor(options, Path(scratch))
        if not executor.start():
            return SKIPPED
        for name, source, *case in (generated_cases if options.count else written_cases)(options):
            runs += 1
            if problem := executor.check(source, *case):
                failures += 1
                print(f"{name}: {problem}", flush=True)
                if options.keep:
                    options.keep.mkdir(parents=True, exist_ok=True)
                    (options.keep / name).write_text(f"// ARGS: {' '.join(case[0])}\n{source}", encoding="utf-8")
        executor.process.communicate()
    print(f"{runs - failures} of {runs} runs gave the expected values")
    return 1 if failures or not runs else 0


if __name__ == "__main__":
    sys.exit(main())
