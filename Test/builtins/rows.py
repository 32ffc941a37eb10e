"""The rows of a front end's tables, the types that each is tried with, and what makes it available."""

from __future__ import annotations

import itertools
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SUPPLEMENT = ROOT / "External/spirv-supplement.txt"
sys.path += [str(ROOT / folder) for folder in ("glslang/Builtins", "glslang/Support", "Test", "Test/comparison")]

import spirv_grammar  # noqa: E402
from table_model import FIRST_VARIABLE, Function, Tables, TypePattern  # noqa: E402
from table_reader import TableReader, read_lines  # noqa: E402
from table_syntax import SCALARS, STAGES  # noqa: E402

# The opcode depends on a scalar's kind, so one of each kind is tried: the first of these that the row takes.
KINDS = [kind.split() for kind in ("float double half bfloat16", "int int64 int16 int8", "uint uint64 uint16 uint8",
                                   "bool")]


def read_tables(folder: str, grammar: Path) -> Tables:
    build_file = (ROOT / folder / "CMakeLists.txt").read_text()
    stems = re.findall(r"Tables/(\w+)\.def", build_file) or re.findall(r"set\(sources ([^)]*)\)", build_file)[0].split()
    reader = TableReader(spirv_grammar.read(grammar, SUPPLEMENT))
    for stem in stems:
        reader.read_block(read_lines(ROOT / folder / f"Tables/{stem}.def"), [])
    return reader.tables


@dataclass(frozen=True)
class Type:
    """A pattern with its variables bound. `name` is a scalar, 'void', 'string', 'any', '@Pattern' or '$0'."""

    name: str
    size: int = 1
    columns: int = 1
    length: int = 0
    is_matrix: bool = False


@dataclass(frozen=True)
class Argument:
    type: Type
    passing: str
    is_constant: bool
    role: str


@dataclass
class Call:
    row: Function
    arguments: list[Argument]
    result: Type
    conditions: list[int]


@dataclass
class Shader:
    title: str  # Begins the line of the baseline.
    text: str
    ending: str
    flags: tuple[str, ...]
    is_spirv: bool = True


@dataclass(frozen=True)
class Environment:
    stage: str
    flags: frozenset[str]
    version: int = 0
    is_es: bool = False


@dataclass
class Solver:
    tables: Tables
    known: dict[tuple[int, Environment], frozenset[str] | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.conditions = list(self.tables.conditions)
        self.switches = list(self.tables.switches.values())

    def extensions_for(self, conditions: list[int], environment: Environment) -> frozenset[str] | None:
        """Few extensions that make all the conditions true; None if there are none."""
        needed: frozenset[str] = frozenset()
        for condition in conditions:
            if (condition, environment) not in self.known:
                self.known[condition, environment] = self._solve(condition, environment)
            if (more := self.known[condition, environment]) is None:
                return None
            needed |= more
        return needed

    def _solve(self, condition: int, environment: Environment) -> frozenset[str] | None:
        kind, first, second = self.conditions[condition]
        if kind == "And":
            return self.extensions_for([first, second], environment)
        if kind == "Or":
            options = [self.extensions_for([side], environment) for side in (first, second)]
            return min((option for option in options if option is not None), key=len, default=None)
        if kind == "Switch" and self.switches[first].is_extension:
            more = self.extensions_for([self.switches[first].availability], environment)
            return None if more is None else more | {self.switches[first].name}
        if kind == "Switch":
            holds = self.switches[first].name in environment.flags
        elif kind == "Not":
            holds = self.extensions_for([first], environment) != frozenset()
        elif kind == "Stage":
            holds = STAGES[first] == environment.stage
        elif kind in ("Desktop", "Es"):
            holds = environment.is_es == (kind == "Es") and environment.version >= first
        else:
            holds = kind == "Always"
        return frozenset() if holds else None


def _bind(tables: Tables, pattern: TypePattern, scalars: list[str], sizes: list[int]) -> Type:
    def size(number: int) -> int:
        return sizes[number - FIRST_VARIABLE] if number >= FIRST_VARIABLE else number

    if pattern.kind == "Custom":
        return Type("@" + tables.enums["Pattern"][pattern.scalar])
    if pattern.kind == "SameAsArgument":
        return Type(f"${pattern.scalar}")
    if pattern.kind in ("Void", "String", "Any"):
        return Type(pattern.kind.lower())
    name = scalars[pattern.scalar - FIRST_VARIABLE] if pattern.scalar >= FIRST_VARIABLE else SCALARS[pattern.scalar]
    if pattern.kind == "Shaped":
        return Type(name, 2)
    return Type(name, size(pattern.size), size(pattern.columns), pattern.array_length, pattern.kind == "Matrix")


def calls(tables: Tables) -> Iterator[Call]:
    for row in tables.functions:
        sizes = [min(max(least, 2 + i), most or 4) for i, (least, most) in enumerate(row.sizes)]
        choices = []
        for members in row.scalars:
            conditions = {SCALARS[scalar]: condition for scalar, condition in reversed(members)}
            names = [name for kind in KINDS for name in [name for name in kind if name in conditions][:1]]
            choices.append([(name, conditions[name]) for name in names or conditions])
        for chosen in itertools.product(*choices):
            scalars = [name for name, _ in chosen]
            arguments = [Argument(_bind(tables, parameter.type, scalars, sizes), parameter.passing,
                                  parameter.is_constant, tables.enums["Role"][parameter.role])
                         for parameter in row.parameters]
            yield Call(row, arguments, _bind(tables, row.result, scalars, sizes),
                       [row.availability, *(condition for _, condition in chosen)])


def read_choices(file: str) -> list[tuple[re.Pattern[str], list[str]]]:
    lines = Path(__file__).with_name(file).read_text().splitlines()
    rows = [line.split(None, 1) for line in lines if line and not line.startswith("#")]
    return [(re.compile(names), [part.strip() for part in parts.split(";")]) for names, parts in rows]


def choose(choices: list[tuple[re.Pattern[str], list[str]]], call: Call) -> dict[int, str]:
    """The arguments that the file gives by hand, by position. The first line to give one decides."""
    return {position: part for names, parts in reversed(choices) if names.fullmatch(call.row.name)
            for position, part in enumerate(parts)
            if part != "-" and (call.row.is_variadic or position < len(call.arguments))}
