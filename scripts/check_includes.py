#!/usr/bin/env python3
"""Checks that includes point one way: each folder includes only itself and the layers under it."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path

PUBLIC = "Library/include"
# What a layer may include directly; it may also include whatever those may.
LAYERS: dict[str, list[str]] = {
    "glslang/Support": [],
    "glslang/Preprocessor": ["glslang/Support"],
    "glslang/Scalar": ["glslang/Support"],
    "glslang/AST": ["glslang/Scalar"],
    "glslang/Builtins": ["glslang/AST"],
    "glslang/Sema": ["glslang/Builtins"],
    "glslang/GLSL": ["glslang/Sema", "glslang/Preprocessor"],
    "glslang/Link": ["glslang/AST"],
    "glslang/Lint": ["glslang/AST"],
    "hlsl": ["glslang/Sema", "glslang/Preprocessor"],
    "SPIRV/Module": ["glslang/Support"],
    "SPIRV/GlslangToSpv": ["glslang/AST", "SPIRV/Module"],
    "SPIRV/Optimize": ["glslang/Scalar", "SPIRV/Module"],
    "SPIRV/Tools": ["SPIRV/Module"],
    PUBLIC: [],
    "Library/Plumbing": [PUBLIC],
    "Library": ["Library/Plumbing", "glslang/GLSL", "glslang/Link", "glslang/Lint", "hlsl", "SPIRV/GlslangToSpv",
                "SPIRV/Optimize", "SPIRV/Tools", PUBLIC],
    "StandAlone": ["Library/Plumbing"],
    "Server": ["Library/Plumbing"],
    "Web": ["Library/Plumbing"],
    "Examples": [PUBLIC],
}
# Within the HLSL front end, a folder may include only those before it.
HLSL_FOLDERS = ["hlsl/Check/", "hlsl/Intrinsics/", "hlsl/Stage/", "hlsl/Parse/"]
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)


def layer_of(path: str) -> str | None:
    return next((layer for layer in LAYERS if path.startswith(layer + "/")), None)


def reachable(layer: str) -> set[str]:
    return {layer}.union(*(reachable(lower) for lower in LAYERS[layer]))


def included_layer(root: Path, file: Path, header: str) -> str | None:
    """None for a system header. A generated header counts as part of the folder that its path names."""
    for base in (file.parent, root / PUBLIC):
        if (base / header).is_file():
            return layer_of((base / header).resolve().relative_to(root).as_posix())
    return layer_of(header)


def points_up_in_hlsl(path: str, header: str) -> bool:
    own, included = ([i for i, folder in enumerate(HLSL_FOLDERS) if name.startswith(folder)] for name in (path, header))
    return bool(own and included and included > own)


def violations(root: Path) -> Iterator[str]:
    for folder in LAYERS:
        for file in sorted((root / folder).rglob("*")):
            path = file.relative_to(root).as_posix()
            # The headers directly in SPIRV/ only lead to the installed ones, for projects that bundle glslang.
            if file.parent == root / "SPIRV":
                continue
            if file.suffix in (".h", ".c", ".cpp", ".y", ".def") and layer_of(path) == folder:
                for header in INCLUDE.findall(file.read_text()):
                    if included_layer(root, file, header) not in {None, *reachable(folder)}:
                        yield f"{path}: {folder} may not include {header}"
                    elif points_up_in_hlsl(path, header):
                        yield f"{path}: {Path(path).parent.as_posix()} may not include {header}"


def main() -> int:
    root = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent.parent).resolve()
    found = list(violations(root))
    print(*found, f"{len(found)} includes point the wrong way", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
