#!/usr/bin/env python3
"""Prints docs/extensions.md from the tables."""

from __future__ import annotations

import re
import sys
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.dont_write_bytecode = True
sys.path[:0] = [str(HERE.parent / "Builtins"), str(HERE.parent / "Support")]

from table_model import Tables  # noqa: E402
from table_reader import Line, TableReader, read_lines  # noqa: E402

NAMES_SHOWN = 3
PROPERTIES = "op|ext|lower|needs|unary|binary|effects|highp|mediump|lowp"
INTRODUCTION = """# GLSL extensions

Shale knows these {count} extensions; `#extension` reports any other as not supported. An extension's macro is defined
in the profiles shown. The last column gives the first keywords, types, layout qualifiers, variables and functions that
it makes available; one without any changes rules only.

`glslang/GLSL/list_extensions.py` writes this page from the tables in `glslang/GLSL/Tables/`.

| Extension | Macro in | Also enables | Names |
|---|---|---|---|"""


class NameReader(TableReader):
    """Reads a function as a name with a condition, which needs no SPIR-V grammar."""

    def read_statement(self, line: Line, inherited: list[str]) -> None:
        def condition(text: str) -> str:
            found = re.search(rf"\bif (.*?)(?= (?:{PROPERTIES})\b|$)", text)
            return f"if {found[1]}" if found else ""

        if line.keyword == "fn":
            name = re.split(r"[<(]", line.rest)[0]
            line = Line(line.place, f"Function {name} {condition(line.rest.partition('->')[2])} =")
        super().read_statement(line, [condition(text) for text in inherited])


def read_tables() -> Tables:
    order = re.search(r"set\(sources ([^)]*)\)", (HERE / "CMakeLists.txt").read_text())
    assert order
    reader = NameReader({})
    reader.tables.records["Function"] = []
    for stem in order[1].split():
        reader.read_block(read_lines(HERE / "Tables" / f"{stem}.def"), [])
    return reader.tables


def main() -> None:
    tables = read_tables()
    conditions = list(tables.conditions)

    @cache
    def leaves(index: int) -> frozenset[tuple[str, int]]:
        kind, first, second = conditions[index]
        if kind in ("And", "Or"):
            return leaves(first) | leaves(second)
        return frozenset() if kind == "Not" else frozenset([(kind, first)])

    def profiles(index: int) -> str:
        versions = dict(leaves(index))
        return ", ".join(f"{name} {versions[kind]}+" if versions.get(kind) else name
                         for kind, name in (("Desktop", "GLSL"), ("Es", "ESSL")) if kind in versions) or "GLSL, ESSL"

    rows = []
    for index, switch in enumerate(tables.switches.values()):
        names = list(dict.fromkeys(row.name for records in tables.records.values() for row in records
                                   if ("Switch", index) in leaves(row.availability)))
        shown = ", ".join(f"`{name}`" for name in names[:NAMES_SHOWN])
        more = f" and {len(names) - NAMES_SHOWN} more" if len(names) > NAMES_SHOWN else ""
        implied = ", ".join(f"`{name}`" for name in switch.implies)
        if switch.is_extension:
            rows.append(f"| `{switch.name}` | {profiles(switch.availability)} | {implied} | {shown}{more} |")
    print("\n".join([INTRODUCTION.format(count=len(rows)), *sorted(rows)]))


if __name__ == "__main__":
    main()
