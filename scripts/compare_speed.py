#!/usr/bin/env python3
"""Times Shale and glslang on your own shaders, one process for each compile, as a build runs them.

Example: scripts/compare_speed.py --glslang /usr/bin/glslangValidator shaders/*.frag -- -V -Iinclude
"""

from __future__ import annotations

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def best_time(command: list[str], runs: int) -> float | None:
    """The least of several runs, which other work on the machine disturbs least. None if the compile fails."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        if subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) != 0:
            return None
        times.append(time.perf_counter() - start)
    return min(times)


def milliseconds(seconds: float | None) -> str:
    return "fails" if seconds is None else f"{seconds * 1000:.1f} ms"


def main() -> int:
    own, flags = sys.argv[1:], ["-V"]
    if "--" in own:
        own, flags = own[:own.index("--")], own[own.index("--") + 1:]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shale", default=str(Path(__file__).resolve().parent.parent / "build/bin/glslangValidator"))
    parser.add_argument("--glslang", required=True, help="the glslangValidator to compare with")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("shaders", nargs="+")
    options = parser.parse_args(own)

    ratios = []
    print(f"{'glslang':>10} {'Shale':>10} {'ratio':>7}")
    with tempfile.TemporaryDirectory() as scratch:
        for shader in options.shaders:
            theirs, ours = (best_time([compiler, *flags, shader, "-o", f"{scratch}/out.spv"], options.runs)
                            for compiler in (options.glslang, options.shale))
            ratio = ""
            if theirs and ours:
                ratios.append(theirs / ours)
                ratio = f"{ratios[-1]:.0f}x"
            print(f"{milliseconds(theirs):>10} {milliseconds(ours):>10} {ratio:>7}  {shader}")
    if ratios:
        print(f"Geometric mean over the {len(ratios)} that both compile: {statistics.geometric_mean(ratios):.0f}x")
    return 0 if ratios else 1


if __name__ == "__main__":
    sys.exit(main())
