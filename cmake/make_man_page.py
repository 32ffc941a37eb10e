#!/usr/bin/env python3
"""Turns docs/command-line.md into a man page, so that the options are described in one place."""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

HEAD = """.TH GLSLANGVALIDATOR 1 "" "Shale {version}"
.nh
.ad l
.SH NAME
glslangValidator, glslang, glslc \\- compile GLSL, ESSL and HLSL to SPIR\\-V
.SH SYNOPSIS
.B glslangValidator
[\\fIoption\\fP]... [\\fIfile\\fP]...
.SH DESCRIPTION"""


def literal(text: str) -> str:
    escaped = text.replace("\\", "\\e").replace("-", "\\-")
    return "\\&" + escaped if escaped.startswith((".", "'")) else escaped


def prose(text: str) -> str:
    without_links = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", text)
    return re.sub(r"`([^`]*)`", r"\\fB\1\\fP", literal(without_links))


def table(rows: list[str]) -> Iterator[str]:
    """A row becomes a paragraph tagged with its first cell. From the third on, a cell follows its heading."""
    headings, _, *body = ([cell.strip() for cell in row.strip("|").split(" | ")] for row in rows)
    for tag, description, *others in body:
        yield from (".TP", prose(tag), prose(description))
        for heading, cell in zip(headings[2:], others):
            yield from (".br", prose(f"{heading}: {cell}"))


def convert(markdown: str) -> Iterator[str]:
    for block in re.findall(r"(?ms)^```.*?^```$|^[^\n]+(?:\n[^\n]+)*", markdown):
        lines = block.splitlines()
        if block.startswith("```"):
            yield from (".PP", ".EX", *map(literal, lines[1:-1]), ".EE")
        elif block.startswith("## "):
            yield ".SH " + literal(block[3:].upper())
        elif block.startswith("|"):
            yield from table(lines)
        elif not block.startswith("# "):
            yield from (".PP", prose(" ".join(lines)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--version", required=True)
    options = parser.parse_args()
    lines = [HEAD.format(version=options.version), *convert(options.source.read_text(encoding="utf-8"))]
    options.output.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
