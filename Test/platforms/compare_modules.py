#!/usr/bin/env python3
"""Checks that builds for several platforms give the same bytes for every baseline shader, with and without -O.

Each build is named by its folder. The first is the one that the others are held against.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.dont_write_bytecode = True
sys.path.append(str(ROOT / "Test/harness"))
from directives import read_test  # noqa: E402


def command_lines():
    """Those of the baseline tests that may give a module, each with the test's folder."""
    for path in sorted((ROOT / "Test/baseline").rglob("*")):
        test = read_test(path) if path.is_file() and path.suffix != ".expected" else None
        for arguments in test.runs if test and not path.name.startswith("fail_") else []:
            # Not every build has SPIRV-Tools.
            if not any(re.fullmatch(r"-E|--spirv-.*|--optimizer.*|-H", word) for word in arguments):
                for level in ("-O0", "-O3") if "-spirv" in arguments else (None, "-O"):
                    yield path.parent, [*arguments, *filter(None, [level]), path.name]


class Build:
    def __init__(self, folder):
        self.name = folder.name
        *self.emulator, command = (folder / "command.txt").read_text().splitlines()
        self.command = Path(command)

    def modules(self, source_folder, arguments):
        program = self.command
        if "-spirv" in arguments:
            program, arguments = program.with_stem("shale-dxc"), [*arguments, "-Fo", "out.spv"]
        with tempfile.TemporaryDirectory() as folder:
            for sibling in source_folder.iterdir():
                Path(folder, sibling.name).symlink_to(sibling)
            done = subprocess.run([*self.emulator, program, *arguments], cwd=folder, input=b"",
                                  capture_output=True, timeout=1200)
            return done.returncode, {path.name: path.read_bytes() for path in Path(folder).glob("*.spv")}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", nargs="+", type=Path)
    reference, *others = (Build(folder) for folder in parser.parse_args().builds)
    differences = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        lines = list(command_lines())
        expected = [(line, outcome) for line, outcome in zip(lines, pool.map(lambda x: reference.modules(*x), lines))
                    if outcome[1]]
        for build in others:
            outcomes = pool.map(lambda each: build.modules(*each[0]), expected)
            differing = [line for (line, wanted), outcome in zip(expected, outcomes) if outcome != wanted]
            for folder, arguments in differing:
                print(f"{build.name} differs in {folder.relative_to(ROOT)}: {' '.join(arguments)}")
            print(f"{build.name}: {len(expected) - len(differing)} of {len(expected)} compiles give the bytes of",
                  reference.name, flush=True)
            differences += len(differing)
    return 1 if differences or not expected else 0


if __name__ == "__main__":
    sys.exit(main())
