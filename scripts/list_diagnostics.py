#!/usr/bin/env python3
"""Writes docs/diagnostics.md from the catalogue. With --check, only tells whether the page is current."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs/diagnostics.md"
LITERAL = r'"((?:[^"\\]|\\.)*)"'
ENTRY = re.compile(rf'constexpr (\w+)<[^;{{]*>\s+\w+\{{\s*"(?P<id>[a-z0-9-]+)",(?P<format>(?:\s*{LITERAL})+)')
INTRODUCTION = """# Diagnostics

Every message has a stable id, which JSON and SARIF output carry and `-Wno-ID` takes. A mistake has one id in both
languages; an id that starts with `hlsl-` arises only in HLSL. In a message, `…` stands for an argument.

| Kind | Is reported |
|---|---|
| error | always, and fails the compile |
| warning | unless `-w` or `-Wno-ID` is given; `-Werror` makes it an error |
| pedantic | as a warning under `-Wpedantic`, and as an error when a shader is only checked, with no SPIR-V target |
| lint | as a warning under [`-Wall`](command-line.md#likely-mistakes) |
| note | with the message before it, in the rich, JSON and SARIF formats |

`scripts/list_diagnostics.py` writes this page from `glslang/Support/Catalogue/`.
"""


def as_cell(literals: str) -> str:
    text = re.sub(r"\\(.)", r"\1", "".join(re.findall(LITERAL, literals)))
    return re.sub(r"[\\|*_<\[`]", r"\\\g<0>", text.replace("{}", "…"))


def section(header: Path) -> Iterator[str]:
    source = header.read_text(encoding="utf-8")
    wordings: dict[tuple[str, str], list[str]] = {}
    for entry in ENTRY.finditer(source):
        wordings.setdefault((entry["id"], entry[1].lower()), []).append(as_cell(entry["format"]))
    yield f"\n## {header.stem}\n\n{source.splitlines()[0].removeprefix('// ')}\n\n"
    yield "| Id | Kind | Message |\n|---|---|---|\n"
    for (name, kind), messages in sorted(wordings.items()):
        yield f"| `{name}` | {kind} | {'<br>'.join(messages)} |\n"


def main() -> int:
    headers = sorted(ROOT.glob("glslang/Support/Catalogue/*.h"))
    page = INTRODUCTION + "".join(line for header in headers for line in section(header))
    if sys.argv[1:] != ["--check"]:
        PAGE.write_bytes(page.encode())
    elif PAGE.read_text(encoding="utf-8") != page:
        sys.exit("docs/diagnostics.md is stale; run scripts/list_diagnostics.py")
    return 0


if __name__ == "__main__":
    sys.exit(main())
