"""Writes a static library that holds another's code and a private copy of SPIRV-Tools.

The copy's symbols are renamed, so that a program can link any version of SPIRV-Tools beside it.
"""

from __future__ import annotations

import argparse
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

SUFFIX = ".shale"
# Instances of standard templates on standard types are the same in every library and stay shared.
STANDARD = re.compile(r"(DW\.ref\.)?(_Z(T[VISH]|GV|Z)*N?K?(St|S[a-z]|9__gnu_cxx)|_Z[nd][wla]|__)")


def private_symbols(nm: str, archives: list[Path]) -> set[str]:
    listing = subprocess.run([nm, "--defined-only", "-P", *archives], capture_output=True, text=True, check=True)
    rows = (line.split() for line in listing.stdout.splitlines() if not line.endswith(":"))
    # 'n' marks the signature of a group of sections, which has to be renamed with the symbols in it.
    names = {row[0] for row in rows if len(row) > 1 and (row[1].isupper() or row[1] in "un")}
    return {name for name in names if "spv" in name.lower() or not (STANDARD.match(name) or name.startswith("."))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for tool in ("--ar", "--nm", "--objcopy"):
        parser.add_argument(tool, required=True)
    parser.add_argument("--library", type=Path, required=True)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("tools", type=Path, nargs="+")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        renames = Path(folder, "renames")
        renames.write_text("".join(f"{name} {name}{SUFFIX}\n" for name in private_symbols(options.nm, options.tools)))
        script = ["create bundle.a"]
        for index, archive in enumerate([options.library, *options.tools]):
            copy = Path(folder, f"{index}.a")
            subprocess.run([options.objcopy, f"--redefine-syms={renames}", archive, copy], check=True)
            script.append(f"addlib {copy.name}")
        script += ["save", "end"]
        subprocess.run([options.ar, "-M"], input="\n".join(script), text=True, cwd=folder, check=True)
        shutil.copyfile(Path(folder, "bundle.a"), options.output)


if __name__ == "__main__":
    main()
