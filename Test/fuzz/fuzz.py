#!/usr/bin/env python3
"""Runs one fuzz target, seeded with the project's own test shaders. Further arguments go to libFuzzer."""

import argparse
import re
import runpy
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

GENERATED_PROGRAMS = 100
LONGEST_INPUT = 16384
STAGES = "vert tesc tese geom frag comp task mesh rgen rint rahit rchit rmiss rcall".split()
PROFILES = {"vert": "vs", "tesc": "hs", "tese": "ds", "geom": "gs", "frag": "ps", "comp": "cs", "task": "as",
            "mesh": "ms"}


def baseline_seeds(tests: Path) -> Iterator[tuple[str, bytes]]:
    """Each seed is a heading, which Fuzz.cpp describes, and a text. HLSL is a seed in both dialects."""
    for path in sorted([*tests.glob("baseline/*/*/*"), *tests.glob("execution/shaders/*")]):
        if path.suffix == ".expected" or not path.is_file():
            continue
        text = re.sub(rb" *// (CHECK|EXPECT).*\n?", b"", path.read_bytes())
        stage = next((part for part in path.name.split(".")[1:] if part in STAGES), None)
        headings = [line.decode() for line in re.findall(rb"// ARGS: (-spirv.*)", text)]
        if path.suffix == ".hlsl" and not headings:
            named = re.search(rb"// ARGS:.* -T (\w+)", text)
            profile = named[1].decode() if named else PROFILES.get(stage, "lib") + "_6_8"
            headings = [f"-spirv -T {profile} -fspv-target-env=vulkan1.3"]
        for heading in filter(None, [stage, *headings]):
            yield heading, text


def extension_seeds(tests: Path) -> Iterator[tuple[str, bytes]]:
    uses = runpy.run_path(str(tests / "extensions/test_extensions.py"))
    for use in uses["read_uses"]():
        target = "// -V vulkan1.3\n" if "vulkan" in use.others else ""
        yield use.stage, (target + uses["source_of"](use, True)).encode()


def generated_seeds(tests: Path) -> Iterator[tuple[str, bytes]]:
    sys.dont_write_bytecode = True
    sys.path.append(str(tests / "execution"))
    make_program = runpy.run_path(str(tests / "execution/programs.py"))["Program"]
    for program in map(make_program, range(GENERATED_PROGRAMS)):
        for language in (0, 1):
            arguments = " ".join(program.arguments(language))
            text = f"// -V vulkan1.2 {arguments}\n{program.source(language, False)}".encode()
            if len(text) < LONGEST_INPUT // 2:
                yield "comp", text


def write_seeds(target: str, corpus: Path, dictionary: Path) -> None:
    words = set()
    tests = Path(__file__).resolve().parent.parent
    seeds = [*baseline_seeds(tests), *extension_seeds(tests), *generated_seeds(tests)]
    for number, (heading, text) in enumerate(seeds):
        if target == "preprocessor" or (target == "glsl") == (b"#version" in text):
            (corpus / f"seed{number}").write_bytes(f"//{heading}\n".encode() + text)
            words.update(re.findall(rb"#?[A-Za-z_]\w{2,40}", text))
    dictionary.write_bytes(b"".join(b'"%s"\n' % word for word in sorted(words)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=["preprocessor", "glsl", "hlsl"])
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--build", type=Path, default=Path("build-fuzz"))
    options, rest = parser.parse_known_args()

    folder = options.build / "fuzzing" / options.target
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    write_seeds(options.target, folder / "corpus", folder / "words")
    return subprocess.call([options.build / f"Test/fuzz/shale-fuzz-{options.target}", folder / "corpus",
                            f"-dict={folder / 'words'}", f"-artifact_prefix={folder}/", f"-max_len={LONGEST_INPUT}",
                            "-timeout=20", f"-max_total_time={int(options.minutes * 60)}", *rest])


if __name__ == "__main__":
    sys.exit(main())
