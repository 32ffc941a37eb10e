"""Turns a front end's .def files into OUTPUT.h and OUTPUT.cpp. Needs glslang/Support on the Python path."""

from __future__ import annotations

import argparse
from pathlib import Path

import spirv_grammar
from table_model import TableError
from table_reader import TableReader, read_lines
from table_writer import TableWriter


def write_if_changed(path: Path, text: str) -> None:
    """Leaves an unchanged header alone, so that editing a row rebuilds one file."""
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grammar", type=Path, required=True, help="the folder of SPIR-V's JSON grammars")
    parser.add_argument("--supplement", type=Path, required=True)
    parser.add_argument("--namespace", required=True)
    parser.add_argument("--root", type=Path, required=True, help="the include folder for generated files")
    parser.add_argument("--output", required=True, help="the path below the root, without an ending")
    parser.add_argument("sources", type=Path, nargs="+")
    arguments = parser.parse_args()

    reader = TableReader(spirv_grammar.read(arguments.grammar, arguments.supplement))
    for source in arguments.sources:
        reader.read_block(read_lines(source), [])
    writer = TableWriter(reader.tables, arguments.namespace, f"{arguments.output}.h")
    output: Path = arguments.root / arguments.output
    output.parent.mkdir(parents=True, exist_ok=True)
    try:
        output.with_suffix(".cpp").write_text(writer.source(), encoding="utf-8")
    except TableError as error:
        raise SystemExit(f"error: {error}") from error
    write_if_changed(output.with_suffix(".h"), writer.header())


if __name__ == "__main__":
    main()
