"""Reads .def files: lines, blocks, and every statement but 'fn'."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from spirv_grammar import Grammar
from table_functions import FunctionReader
from table_model import ALWAYS, Record, Switch, TableError, Tables
from table_syntax import Tokens, read_condition, read_scalar_set


class Line(NamedTuple):
    place: str
    text: str

    @property
    def keyword(self) -> str:
        return self.text.split()[0]

    @property
    def rest(self) -> str:
        return self.text[len(self.keyword):].strip()


def read_lines(path: Path) -> list[Line]:
    lines = []
    pending = ""
    for number, raw in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        # "#1" is an operand, not a comment.
        text = pending + re.sub(r"(^|\s)#(?![\d{]).*", "", raw).strip()
        pending = text[:-1] + " " if text.endswith("\\") else ""
        if text and not pending:
            lines.append(Line(f"{path}:{number}", text))
    return lines


def block_end(lines: list[Line], start: int) -> int:
    depth = 0
    for index in range(start, len(lines)):
        depth += {"for": 1, "with": 1, "end": -1}.get(lines[index].keyword, 0)
        if depth == 0:
            return index
    raise SystemExit(f"{lines[start].place}: error: this block has no 'end'")


def repetitions(header: Line, body: list[Line]) -> list[Line]:
    names, _, groups = header.rest.partition(" in ")
    result = []
    for group in groups.split(","):
        values = [value.strip('"') for value in re.findall(r'"[^"]*"|\S+', group)]
        if len(values) != len(names.split()):
            raise SystemExit(f"{header.place}: error: '{group.strip()}' has the wrong number of values")
        for place, text in body:
            for name, value in zip(names.split(), values):
                text = text.replace("{" + name + "}", value)
            result.append(Line(place, text))
    return result


class TableReader:
    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.tables = Tables()

    def read_block(self, lines: list[Line], inherited: list[str]) -> None:
        index = 0
        while index < len(lines):
            line = lines[index]
            if line.keyword in ("for", "with"):
                end = block_end(lines, index)
                body = lines[index + 1:end]
                if line.keyword == "for":
                    self.read_block(repetitions(line, body), inherited)
                else:
                    self.read_block(body, [*inherited, line.rest])
                index = end
            else:
                try:
                    self.read_statement(line, inherited)
                except TableError as error:
                    raise SystemExit(f"{line.place}: error: {error}\n    {line.text}") from error
            index += 1

    def read_statement(self, line: Line, inherited: list[str]) -> None:
        tables = self.tables
        tokens = Tokens(line.rest)
        if line.keyword == "fn":
            tables.functions += FunctionReader(tables, self.grammar, tokens).read(inherited)
        elif line.keyword in tables.records:
            self.read_record(line, inherited)
        elif line.keyword == "record":
            tables.records[line.rest] = []
        elif line.keyword == "include":
            tables.includes.append(line.rest)
        elif line.keyword == "flag":
            tables.switches.update({name: Switch(name, False) for name in line.rest.split()})
        elif line.keyword == "extension":
            self.read_extension(tokens, inherited)
        elif line.keyword in ("when", "set"):
            name = tokens.take()
            tokens.expect("=")
            if name in tables.named_conditions and line.keyword == "when":
                raise TableError(f"'{name}' is already declared")
            if line.keyword == "when":
                tables.named_conditions[name] = read_condition(tokens, tables)
            else:
                tables.sets[name] = read_scalar_set(tokens, tables)
            tokens.expect("")
        else:
            raise TableError(f"unknown statement '{line.keyword}'")

    def read_availability(self, own: Tokens, inherited: list[str]) -> int:
        result = ALWAYS
        for tokens in [*map(Tokens, inherited), own]:
            if tokens.accept("if"):
                result = self.tables.condition("And", result, read_condition(tokens, self.tables))
        return result

    def read_extension(self, tokens: Tokens, inherited: list[str]) -> None:
        extension = Switch(tokens.take(), True)
        extension.availability = self.read_availability(tokens, inherited)
        if tokens.accept("implies"):
            while tokens.peek():
                extension.implies.append(tokens.take().removeprefix("GL_"))
        tokens.expect("")
        self.tables.switches[extension.name.removeprefix("GL_")] = extension

    def read_record(self, line: Line, inherited: list[str]) -> None:
        head, _, initializer = line.rest.partition("=")
        tokens = Tokens(head)
        names = [tokens.take()]
        while tokens.peek() not in ("if", ""):
            names.append(tokens.take())
        availability = self.read_availability(tokens, inherited)
        tokens.expect("")
        self.tables.records[line.keyword] += [Record(name, availability, initializer.strip()) for name in names]
