#!/usr/bin/env python3
"""Gathers the functions that ordinary shaders run, so that a process pages in less of the library.

The kernel maps a program 64 KiB at a time, and a small compile would touch nearly every such piece for a few of its
functions. `apply` renames the sections of those in a static library to ones that GNU ld places side by side. That takes
6% off the command's time and 15% off a program's first compile. A name that the list lacks, or that no longer exists,
only loses some of that; `record` renews the list, and needs Valgrind.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import tempfile
import textwrap
from collections import Counter
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LIST = ROOT / "cmake/CommonFunctions.txt"
# In this order, what each language runs is one stretch.
GROUPS = ("GLSL", "both", "HLSL")
# A function is common if this many of a language's test shaders run it.
LEAST_SHADERS = 5


def short_name(signature: str) -> str:
    """Overloads, instances and lambdas share one. A library's code goes by the first of our types in it, if any."""
    signature = re.sub(r"\(anonymous namespace\)::|'\d+$|operator(\(\)|[^\w\s(]+)", "", signature)
    name = signature
    while (bare := re.sub(r"<[^<>]*>|\([^()]*\)|\[[^][]*\]|\{[^{}]*\}| const\b", "", name)) != name:
        name = bare
    name = name.split()[-1].rstrip(":")
    if not name.startswith("shale::"):
        own_type = re.search(r"shale(::\w+)*::(\w+)", signature)
        return "std::" + own_type[2] if own_type else name
    return name.removeprefix("shale::").removeprefix("core::")


def function_sections(objdump: str, library: Path) -> dict[str, str]:
    symbols = subprocess.run([objdump, "-tC", library], capture_output=True, text=True, check=True).stdout
    found = re.findall(r" F (\.text\._Z\S+)\s+\w+ (?:\.hidden )?(.+)", symbols)
    return {section: short_name(signature) for section, signature in found}


def apply(options: argparse.Namespace) -> None:
    ranks = {}
    for group, scope, names in re.findall(r"^(\w+) (\S*): (.*(?:\n .*)*)", LIST.read_text(), re.MULTILINE):
        ranks.update({f"{scope}::{name}".lstrip(":"): GROUPS.index(group) for name in names.split()})
    with tempfile.TemporaryDirectory() as folder:
        renames = Path(folder, "renames")
        renames.write_text("".join(f"--rename-section {section}=.text.sorted.{ranks[name]}{section}\n"
                                   for section, name in function_sections(options.objdump, options.library).items()
                                   if name in ranks))
        subprocess.run([options.objcopy, f"@{renames}", options.library], check=True)


def functions_run(compiler: Path, shader: Path) -> set[str]:
    """Empty for a shader that does not compile by itself."""
    with tempfile.TemporaryDirectory() as folder:
        flags = ["-V", "--target-env", "vulkan1.2", "--amb", "--aml", "-e", "main"]
        flags += ["-O"] if shader.suffix == ".hlsl" else []
        command = [str(compiler), *flags, str(shader), "-o", f"{folder}/module"]
        if subprocess.run(command, capture_output=True, check=False).returncode != 0:
            return set()
        profile = Path(folder, "profile")
        tracer = ["valgrind", "--tool=callgrind", "--compress-strings=no", f"--callgrind-out-file={profile}"]
        subprocess.run([*tracer, *command], capture_output=True, check=True)
        return {short_name(signature) for signature in re.findall(r"^fn=(.*::.*)", profile.read_text(), re.MULTILINE)}


def record(options: argparse.Namespace) -> None:
    counts: dict[bool, Counter[str]] = {False: Counter(), True: Counter()}
    for shader in [*ROOT.glob("Test/baseline/**/*"), *ROOT.glob("Test/execution/shaders/*")]:
        if {".vert", ".frag", ".comp"} & set(shader.suffixes) and shader.stat().st_size < 10_000:
            counts[shader.suffix == ".hlsl"].update(functions_run(options.compiler, shader))
    glsl, hlsl = ({name for name, count in counts[is_hlsl].items() if count >= LEAST_SHADERS} for is_hlsl in counts)
    lines = [f"# The functions that ordinary shaders run, by language and scope. Written by {Path(__file__).name}."]
    for group, names in zip(GROUPS, (glsl - hlsl, glsl & hlsl, hlsl - glsl)):
        for scope, members in groupby(sorted(name.rpartition("::") for name in names), lambda parts: parts[0]):
            lines += textwrap.wrap(f"{group} {scope}: {' '.join(parts[2] for parts in members)}", 120,
                                   subsequent_indent="    ")
    LIST.write_text("\n".join(lines) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    actions = parser.add_subparsers(required=True)
    applying = actions.add_parser("apply")
    applying.add_argument("--objdump", required=True)
    applying.add_argument("--objcopy", required=True)
    applying.add_argument("library", type=Path)
    applying.set_defaults(act=apply)
    recording = actions.add_parser("record")
    recording.add_argument("compiler", type=Path, help="a release build of glslangValidator")
    recording.set_defaults(act=record)
    options = parser.parse_args()
    options.act(options)


if __name__ == "__main__":
    main()
