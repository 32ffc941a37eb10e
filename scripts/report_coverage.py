#!/usr/bin/env python3
"""Reports line coverage by folder, after the tests have run in a build of the 'coverage' preset."""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PRODUCT = ("glslang", "hlsl", "SPIRV", "Library", "StandAlone", "Server")

Lines = dict[int, bool]  # Whether each line that has code was run.


def read_counters(build: Path, gcov: str) -> dict[Path, Lines]:
    """A line counts as run if any object file or template instance ran it."""
    files: dict[Path, Lines] = defaultdict(dict)
    for notes in sorted(build.resolve().rglob("*.gcno")):
        if "CompilerId" in notes.parent.name:
            continue
        output = subprocess.run([gcov, "--json-format", "--stdout", notes], capture_output=True, check=True).stdout
        report = json.loads(output)
        for file in report["files"]:
            path = Path(report["current_working_directory"], file["file"]).resolve()
            if path.is_relative_to(ROOT) and path.relative_to(ROOT).parts[0] in PRODUCT:
                lines = files[path.relative_to(ROOT)]
                for line in file["lines"]:
                    lines[line["line_number"]] = lines.get(line["line_number"], False) or line["count"] > 0
    return files


def percent(lines: list[bool]) -> float:
    return 100 * sum(lines) / len(lines)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build-coverage")
    parser.add_argument("--gcov", default="gcov", help="the one that belongs to the compiler")
    parser.add_argument("--missed", type=Path, metavar="PATH", help="also list the lines under PATH that never ran")
    parser.add_argument("--least", type=float, default=0, metavar="PERCENT", help="fail below this total")
    options = parser.parse_args()

    files = read_counters(options.build, options.gcov)
    folders: dict[str, list[bool]] = defaultdict(list)
    for path, lines in sorted(files.items()):
        folders["/".join(path.parent.parts[:2])] += lines.values()
        missed = [str(number) for number in sorted(lines) if not lines[number]]
        if missed and options.missed and path.is_relative_to(options.missed):
            print(f"{path}: {' '.join(missed)}")
    total = [ran for lines in folders.values() for ran in lines]
    if not total:
        sys.exit(f"{options.build} has no counters; build and test the 'coverage' preset first")
    for folder, ran in [*sorted(folders.items()), ("total", total)]:
        if ran:
            print(f"{folder:<24} {sum(ran):>6} of {len(ran):>6} lines {percent(ran):6.1f}%")
    return 1 if percent(total) < options.least else 0


if __name__ == "__main__":
    sys.exit(main())
