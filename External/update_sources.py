#!/usr/bin/env python3
"""Checks out the dependencies that known_good.json pins. The build prefers them to the system's."""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent


def check_out(folder: Path, url: str, revision: str) -> None:
    """Fetches only the pinned revision. Git refuses to overwrite local changes."""
    folder.mkdir(parents=True, exist_ok=True)
    for command in (["init"], ["fetch", "--depth=1", "--", url, revision], ["checkout", "--detach", "FETCH_HEAD"]):
        subprocess.run(["git", "-C", str(folder), command[0], "--quiet", *command[1:]], check=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pins", type=Path, default=HERE.parent / "known_good.json")
    parser.add_argument("--into", type=Path, default=HERE)
    options = parser.parse_args()
    for dependency in json.loads(options.pins.read_text())["dependencies"]:
        print(f"{dependency['folder']}: {dependency['revision']}", flush=True)
        try:
            check_out(options.into / dependency["folder"], dependency["url"], dependency["revision"])
        except (OSError, subprocess.CalledProcessError) as error:
            print(f"cannot check out {dependency['folder']}: {error}", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
