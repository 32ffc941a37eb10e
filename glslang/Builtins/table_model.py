"""What the .def files of one front end say, once read. README.md describes the language."""

from __future__ import annotations

from dataclasses import dataclass, field

ALWAYS = 0
NEVER = 1
FIRST_VARIABLE = 0x80


class TableError(Exception):
    """A mistake in a .def file."""


@dataclass
class Switch:
    name: str
    is_extension: bool
    availability: int = ALWAYS
    implies: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class TypePattern:
    kind: str
    scalar: int = 0
    size: int = 1
    columns: int = 1
    array_length: int = 0


@dataclass(frozen=True)
class Parameter:
    type: TypePattern
    passing: str = "In"
    is_constant: bool = False
    role: int = 0


@dataclass(frozen=True)
class Instruction:
    instruction_set: str
    traits: tuple[str, ...]
    typed_by: int
    opcodes: tuple[int, ...]
    capabilities: tuple[str, ...]
    pointer_arguments: int
    written_arguments: int
    operands: tuple[tuple[str, int], ...]


ScalarSet = tuple[tuple[int, int], ...]  # Pairs of scalar and availability.


@dataclass
class Function:
    name: str
    availability: int
    parameters: tuple[Parameter, ...]
    is_variadic: bool
    result: TypePattern
    scalars: list[ScalarSet]
    sizes: list[tuple[int, int]]
    precision: str = "None"
    operator: str = "None"
    instruction: Instruction | None = None
    lowering: int = 0
    tag: int = 0


@dataclass
class Record:
    name: str
    availability: int
    initializer: str


@dataclass
class Tables:
    includes: list[str] = field(default_factory=list)
    switches: dict[str, Switch] = field(default_factory=dict)
    conditions: dict[tuple[str, int, int], int] = field(
        default_factory=lambda: {("Always", 0, 0): ALWAYS, ("Never", 0, 0): NEVER})
    named_conditions: dict[str, int] = field(default_factory=dict)
    sets: dict[str, ScalarSet] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)
    records: dict[str, list[Record]] = field(default_factory=dict)
    enums: dict[str, list[str]] = field(
        default_factory=lambda: {"Pattern": ["None"], "Role": ["None"], "Lowering": ["None"]})

    def condition(self, kind: str, first: int = 0, second: int = 0) -> int:
        if kind == "And" and ALWAYS in (first, second):
            return first + second
        return self.conditions.setdefault((kind, first, second), len(self.conditions))

    def enumerator(self, enum: str, name: str) -> int:
        names = self.enums[enum]
        if name not in names:
            names.append(name)
        return names.index(name)
