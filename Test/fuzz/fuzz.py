#!/usr/bin/env python3
"""Runs one fuzz target, seeded with the project's own test shaders. Further arguments go to libFuzzer."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

STAGES = "vert tesc tese geom frag comp task mesh rgen rint rahit rchit rmiss rcall".split()


def write_seeds(target, corpus, dictionary):
    words = set()
    tests = Path(__file__).resolve().parent.parent
    for number, path in enumerate(sorted([*tests.glob("baseline/*/*/*"), *tests.glob("execution/shaders/*")])):
        stage = next((part for part in path.name.split(".")[1:] if part in STAGES), None)
        if not stage or path.suffix == ".expected" or not path.is_file():
            continue
        text = re.sub(rb" *// (CHECK|EXPECT).*\n?", b"", path.read_bytes())
        if target == "preprocessor" or (target == "glsl") == (b"#version" in text):
            (corpus / f"seed{number}").write_bytes(f"//{stage}\n".encode() + text)
            words.update(re.findall(rb"#?[A-Za-z_]\w{2,40}", text))
    dictionary.write_bytes(b"".join(b'"%s"\n' % word for word in sorted(words)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=["preprocessor", "glsl", "hlsl"])
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--build", type=Path, default=Path("build-fuzz"))
    options, rest = parser.parse_known_args()

    folder = options.build / "fuzzing" / options.target
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    write_seeds(options.target, folder / "corpus", folder / "words")
    return subprocess.call([options.build / f"Test/fuzz/shale-fuzz-{options.target}", folder / "corpus",
                            f"-dict={folder / 'words'}", f"-artifact_prefix={folder}/", "-max_len=4096", "-timeout=20",
                            f"-max_total_time={int(options.minutes * 60)}", *rest])


if __name__ == "__main__":
    sys.exit(main())
