"""The types and values of generated programs, their spellings in both languages, and their buffer layouts.

A value is a Python number, or a list: a vector's components, a matrix's columns, an array's or struct's parts.
"""

import struct
from dataclasses import dataclass

GLSL, HLSL = 0, 1


@dataclass(frozen=True)
class Scalar:
    name: str
    prefix: str
    kind: str  # 'b'ool, 'i'nt, 'u'int or 'f'loat
    bits: int
    suffixes: tuple = ("", "")

    def spell(self, language):
        return self.name

    def wrap(self, number):
        if self.kind == "b":
            return bool(number)
        if self.kind == "f":
            return float(number)
        number = int(number) % (1 << self.bits)
        return number - (1 << self.bits) if self.kind == "i" and number >> (self.bits - 1) else number

    def pack(self, number):
        codes = {"f": {16: "e", 32: "f", 64: "d"}, "i": {16: "h", 32: "i", 64: "q"}}
        code = codes["f" if self.kind == "f" else "i"][self.bits]
        return struct.pack("<" + (code.upper() if self.kind == "u" else code), number)


BOOL = Scalar("bool", "b", "b", 32)
INT = Scalar("int", "i", "i", 32)
UINT = Scalar("uint", "u", "u", 32, ("u", "u"))
UINT64 = Scalar("uint64_t", "u64", "u", 64, ("ul", "ull"))
FLOAT = Scalar("float", "", "f", 32)
INTEGERS = [
    INT,
    UINT,
    Scalar("int16_t", "i16", "i", 16),
    Scalar("uint16_t", "u16", "u", 16),
    Scalar("int64_t", "i64", "i", 64, ("l", "ll")),
    UINT64,
]
FLOATS = [FLOAT, Scalar("double", "d", "f", 64), Scalar("float16_t", "f16", "f", 16)]


@dataclass(frozen=True)
class Vector:
    scalar: Scalar
    size: int

    @property
    def parts(self):
        return [self.scalar] * self.size

    def spell(self, language):
        return f"{self.scalar.prefix}vec{self.size}" if language == GLSL else f"vector<{self.scalar.name}, {self.size}>"


@dataclass(frozen=True)
class Matrix:
    """m[i] is a vector of `size` in both languages: a column in GLSL and a row in HLSL."""

    count: int
    size: int
    scalar = FLOAT

    @property
    def parts(self):
        return [Vector(FLOAT, self.size)] * self.count

    def spell(self, language):
        return f"{'mat' if language == GLSL else 'float'}{self.count}x{self.size}"


@dataclass(frozen=True)
class Array:
    element: object
    length: int

    @property
    def parts(self):
        return [self.element] * self.length


@dataclass(frozen=True)
class Struct:
    name: str
    parts: tuple

    def spell(self, language):
        return self.name


def scalar_of(shape):
    return shape if isinstance(shape, Scalar) else shape.scalar


def like(shape, scalar):
    return Vector(scalar, shape.size) if isinstance(shape, Vector) else scalar


def declare(shape, name, language):
    while isinstance(shape, Array):
        name, shape = f"{name}[{shape.length}]", shape.element
    return f"{shape.spell(language)} {name}"


def selector(shape, index):
    return f".m{index}" if isinstance(shape, Struct) else f"[{index}]"


def each(function, *values):
    """Applies a function to corresponding scalars. A lone scalar goes with every component."""
    lists = [value for value in values if isinstance(value, list)]
    if not lists:
        return function(*values)
    return [
        each(function, *(value[i] if isinstance(value, list) else value for value in values))
        for i in range(len(lists[0]))
    ]


def leaves(shape, value, text):
    """Each scalar of a value, as its type, its number and the expression that selects it."""
    if isinstance(shape, Scalar):
        yield shape, value, text
        return
    for index, part in enumerate(shape.parts):
        yield from leaves(part, value and value[index], text + selector(shape, index))


def literal(shape, value, language):
    """An expression, or for an aggregate the braced list that can initialize one."""
    if isinstance(shape, Scalar):
        if shape.kind == "b":
            return str(value).lower()
        if shape.kind == "f":
            return f"{shape.name}({value})"
        # The least integer has no literal of its own.
        suffix = shape.suffixes[language]
        return f"{shape.name}({value}{suffix})" if value >= 0 else f"{shape.name}(-{-value - 1}{suffix} - 1{suffix})"
    parts = ", ".join(literal(part, item, language) for part, item in zip(shape.parts, value))
    return f"{shape.spell(language)}({parts})" if isinstance(shape, (Vector, Matrix)) else f"{{{parts}}}"


def alignment(shape, packing):
    if isinstance(shape, Scalar):
        return shape.bits // 8
    if isinstance(shape, Vector) and packing == "std430":
        return shape.scalar.bits // 8 * (2 if shape.size == 2 else 4)
    return max(alignment(part, packing) for part in shape.parts)


def lay_out(shape, value, packing, memory):
    """Appends a value to a bytearray by the std430 or scalar rules, or as "padded": scalar with padded structs."""

    def align():
        memory.extend(bytes(-len(memory) % alignment(shape, packing)))

    align()
    if isinstance(shape, Scalar):
        memory.extend((UINT if shape.kind == "b" else shape).pack(value))
        return
    for part, item in zip(shape.parts, value):
        lay_out(part, item, packing, memory)
    if packing != "scalar" and not isinstance(shape, Vector):
        align()
