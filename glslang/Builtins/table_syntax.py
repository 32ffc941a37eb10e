"""The tokens of a statement, and the parts that several kinds of statement share."""

from __future__ import annotations

import re

from table_model import ALWAYS, NEVER, ScalarSet, TableError, Tables

SCALARS = ("bool int8 uint8 int16 uint16 int uint int64 uint64 half float double "
           "bfloat16 e5m2 e4m3 e3m2 e2m3 e2m1 ue8m0 mxint8").split()
STAGES = ("vertex tesscontrol tesseval geometry fragment compute "
          "raygen intersection anyhit closesthit miss callable task mesh").split()


class Tokens:
    def __init__(self, text: str) -> None:
        self._tokens: list[str] = re.findall(r"\w+|->|\.\.\.?|\S", text)
        self._next = 0

    def peek(self, ahead: int = 0) -> str:
        position = self._next + ahead
        return self._tokens[position] if position < len(self._tokens) else ""

    def take(self) -> str:
        token = self.peek()
        if not token:
            raise TableError("unexpected end of line")
        self._next += 1
        return token

    def accept(self, token: str) -> bool:
        if self.peek() != token:
            return False
        self._next += 1
        return True

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise TableError(f"expected '{token or 'end of line'}', not '{self.peek()}'")

    def number(self) -> int:
        token = self.take()
        if not token[0].isdigit():
            raise TableError(f"expected a number, not '{token}'")
        return int(token, 0)


def read_condition(tokens: Tokens, tables: Tables) -> int:
    result = _read_conjunction(tokens, tables)
    while tokens.accept("|"):
        result = tables.condition("Or", result, _read_conjunction(tokens, tables))
    return result


def _read_conjunction(tokens: Tokens, tables: Tables) -> int:
    result = _read_atom(tokens, tables)
    while tokens.accept("&"):
        result = tables.condition("And", result, _read_atom(tokens, tables))
    return result


def _read_atom(tokens: Tokens, tables: Tables) -> int:
    word = tokens.take()
    if word == "!":
        return tables.condition("Not", _read_atom(tokens, tables))
    if word == "(":
        inner = read_condition(tokens, tables)
        tokens.expect(")")
        return inner
    if word in ("desktop", "es"):
        return tables.condition(word.capitalize(), tokens.number() if tokens.peek().isdigit() else 0)
    if word in ("always", "never"):
        return ALWAYS if word == "always" else NEVER
    if word in STAGES:
        return tables.condition("Stage", STAGES.index(word))
    if word in tables.named_conditions:
        return tables.named_conditions[word]
    if word in tables.switches:
        return tables.condition("Switch", list(tables.switches).index(word))
    raise TableError(f"unknown condition '{word}'")


def read_scalar_set(tokens: Tokens, tables: Tables) -> ScalarSet:
    """A member's own condition binds tighter than '|', so one with alternatives needs parentheses or a name."""
    choices: list[tuple[int, int]] = []
    while True:
        word = tokens.take()
        if word not in SCALARS and word not in tables.sets:
            raise TableError(f"unknown scalar or set '{word}'")
        members = tables.sets.get(word) or ((SCALARS.index(word), ALWAYS),)
        condition = _read_conjunction(tokens, tables) if tokens.accept("if") else ALWAYS
        choices += [(scalar, tables.condition("And", own, condition)) for scalar, own in members]
        if not tokens.accept("|"):
            return tuple(choices)
