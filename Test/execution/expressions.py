"""Random expressions with one meaning. Each is its text in both languages and a function that evaluates it.

Nothing is left undefined: divisors, shifts and indices are masked, and floats are whole numbers so small that
every operation on them is exact in 16 bits.
"""

import math
import operator
from collections import namedtuple

from shader_types import (
    BOOL,
    FLOAT,
    FLOATS,
    GLSL,
    HLSL,
    INT,
    INTEGERS,
    UINT,
    Array,
    Matrix,
    Scalar,
    Struct,
    Vector,
    each,
    like,
    literal,
    scalar_of,
    selector,
)

Expr = namedtuple("Expr", "shape texts run")
# `cell` gives the list and index that hold the value; a swizzle of several components has none.
Target = namedtuple("Target", "expr cell root")
LARGEST_FLOAT = 15
COMPARISONS = {
    "<": ("lessThan", operator.lt),
    ">": ("greaterThan", operator.gt),
    "<=": ("lessThanEqual", operator.le),
    ">=": ("greaterThanEqual", operator.ge),
    "==": ("equal", operator.eq),
    "!=": ("notEqual", operator.ne),
}
INTEGER_OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
}


def combine(shape, patterns, compute, *operands):
    """`patterns` is one format string or a pair; {t} in it is the result's type."""
    patterns = (patterns, patterns) if isinstance(patterns, str) else patterns
    texts = tuple(
        patterns[language].format(
            *(operand.texts[language] for operand in operands),
            t=shape.spell(language) if hasattr(shape, "spell") else "",
        )
        for language in (GLSL, HLSL)
    )
    return Expr(shape, texts, lambda state: compute(*[operand.run(state) for operand in operands]))


def componentwise(shape, patterns, compute, *operands):
    wrap = scalar_of(shape).wrap
    return combine(shape, patterns, lambda *values: each(lambda *numbers: wrap(compute(*numbers)), *values), *operands)


def constant(shape, value):
    return Expr(
        shape, (literal(shape, value, GLSL), literal(shape, value, HLSL)), lambda state: each(lambda x: x, value)
    )


def convert(shape, operand):
    return componentwise(shape, ("{t}({0})", "(({t})({0}))"), lambda x: x, operand)


def masked(operand, mask):
    return componentwise(operand.shape, "({0} & {1})", operator.and_, operand, constant(scalar_of(operand.shape), mask))


def bounded(operand):
    limits = [constant(scalar_of(operand.shape), float(sign * LARGEST_FLOAT)) for sign in (-1, 1)]
    return componentwise(
        operand.shape, "clamp({0}, {1}, {2})", lambda x, low, high: min(max(x, low), high), operand, *limits
    )


def truncating_quotient(dividend, divisor):
    return abs(dividend) // divisor * (1 if dividend >= 0 else -1)


def dot(left, right):
    return sum(x * y for x, y in zip(left, right))


class Expressions:
    def __init__(self, random):
        self.random = random
        self.readable = {}  # Name to type.
        self.counters = []  # Integer variables that the statement being made may still change once, and never reads.

    def value(self, shape):
        if not isinstance(shape, Scalar):
            return [self.value(part) for part in shape.parts]
        if shape.kind == "b":
            return self.random.random() < 0.5
        if shape.kind == "f" or self.random.random() < 0.4:
            return shape.wrap(self.random.randint(-LARGEST_FLOAT, LARGEST_FLOAT))
        return shape.wrap(self.random.choice([1 << (shape.bits - 1), -1, self.random.getrandbits(shape.bits)]))

    def scalar(self):
        return self.random.choice([BOOL, INT, UINT, FLOAT, *INTEGERS, *FLOATS])

    def primitive(self):
        return self.random.choice([self.scalar(), Vector(self.scalar(), self.random.randint(2, 4))])

    def target(self, name, shape, depth, wanted=None):
        """A variable or a random part of it; with `wanted`, a part of that type, or None."""
        expr = Expr(shape, (name, name), lambda state: each(lambda x: x, state[name]))
        found = Target(expr, lambda state: (state, name), name)
        while found.expr.shape != wanted and not isinstance(found.expr.shape, Scalar):
            if wanted is None and not isinstance(found.expr.shape, Array) and self.random.random() < 0.3:
                break
            found = self.part(found, depth)
        return found if wanted in (None, found.expr.shape) else None

    def part(self, whole, depth):
        shape = whole.expr.shape
        count = len(shape.parts)
        position = self.random.randrange(count)
        if isinstance(shape, Struct) or depth <= 0 or self.random.random() < 0.6:
            index, pattern = constant(INT, position), "{0}" + selector(shape, position)
        else:
            counters, self.counters = self.counters, []
            index = componentwise(UINT, "({0} % {1})", operator.mod, self.make(UINT, depth - 1), constant(UINT, count))
            pattern, self.counters = "{0}[{1}]", counters

        def cell(state):
            holder, key = whole.cell(state)
            return holder[key], index.run(state)

        return Target(combine(shape.parts[position], pattern, operator.getitem, whole.expr, index), cell, whole.root)

    def leaf(self, shape, depth):
        names = list(self.readable)
        for name in self.random.sample(names, len(names)):
            if found := self.target(name, self.readable[name], depth, shape):
                return found.expr
        return constant(shape, self.value(shape))

    def make(self, shape, depth):
        if depth <= 0 or self.random.random() < 0.1:
            return self.leaf(shape, depth)
        if isinstance(shape, Matrix):
            return self.matrix(shape, depth - 1)
        by_kind = {"b": self.boolean, "f": self.floating}.get(scalar_of(shape).kind, self.integer)
        return self.random.choice([by_kind, by_kind, by_kind, self.rearranged, self.converted])(shape, depth - 1)

    def converted(self, shape, depth):
        source = self.make(like(shape, self.scalar()), depth)
        source_kind, kind = scalar_of(source.shape).kind, scalar_of(shape).kind
        if kind == "f" and source_kind in "iu":
            source = masked(source, LARGEST_FLOAT)
        if kind == "u" and source_kind == "f":
            source = componentwise(source.shape, "abs({0})", abs, source)
        return convert(shape, source)

    def rearranged(self, shape, depth):
        scalar, size = scalar_of(shape), getattr(shape, "size", 1)
        choice = self.random.randrange(3)
        if choice == 0:
            condition, first, second = self.make(BOOL, depth), self.make(shape, depth), self.make(shape, depth)
            texts = combine(shape, "({0} ? {1} : {2})", None, condition, first, second).texts
            return Expr(shape, texts, lambda state: (first if condition.run(state) else second).run(state))
        if choice == 1 or size == 1:
            source = self.make(Vector(scalar, self.random.randint(2, 4)), depth)
            picks = [self.random.randrange(source.shape.size) for _ in range(size)]
            return combine(
                shape,
                "{0}." + "".join("xyzw"[pick] for pick in picks),
                lambda value: [value[pick] for pick in picks] if size > 1 else value[picks[0]],
                source,
            )
        cut = self.random.randint(1, size - 1)
        halves = [self.make(Vector(scalar, count) if count > 1 else scalar, depth) for count in (cut, size - cut)]
        return combine(
            shape,
            "{t}({0}, {1})",
            lambda *values: [x for value in values for x in (value if isinstance(value, list) else [value])],
            *halves,
        )

    def counter_step(self):
        name = self.counters.pop()
        text, step, yields_old = self.random.choice(
            [(f"{name}++", 1, True), (f"--{name}", -1, False), (f"{name} += 5", 5, False)]
        )

        def run(state):
            old, state[name] = state[name], INT.wrap(state[name] + step)
            return old if yields_old else state[name]

        return Expr(INT, (f"({text})",) * 2, run)

    def integer(self, shape, depth):
        scalar = scalar_of(shape)
        if shape == INT and self.counters:
            return self.counter_step()
        left = self.make(shape, depth)
        choice = self.random.choice([*INTEGER_OPERATORS, "/", "%", "<<", ">>", "~", "negate", "min", "max"])
        if choice in ("~", "negate"):
            return componentwise(
                shape, *(("(~{0})", operator.invert) if choice == "~" else ("(-{0})", operator.neg)), left
            )
        right = self.make(self.random.choice([shape, scalar]), depth)
        if choice in ("min", "max"):
            return componentwise(shape, choice + "({0}, {1})", min if choice == "min" else max, left, right)
        if choice in ("/", "%"):
            right = componentwise(right.shape, "({0} | {1})", operator.or_, masked(right, 127), constant(scalar, 1))
            if choice == "%":
                return componentwise(shape, "({0} % {1})", operator.mod, masked(left, 0x7FFF), right)
            return componentwise(shape, "({0} / {1})", truncating_quotient, left, right)
        if choice in ("<<", ">>"):
            shift = operator.lshift if choice == "<<" else operator.rshift
            return componentwise(shape, f"({{0}} {choice} {{1}})", shift, left, masked(right, scalar.bits - 1))
        return componentwise(shape, f"({{0}} {choice} {{1}})", INTEGER_OPERATORS[choice], left, right)

    def floating(self, shape, depth):
        scalar = scalar_of(shape)
        choice = self.random.choice(["+", "-", "*", "floor", "abs", "product"])
        if choice == "product" and shape == scalar:
            vector = Vector(scalar, self.random.randint(2, 4))
            return bounded(combine(shape, "dot({0}, {1})", dot, self.make(vector, depth), self.make(vector, depth)))
        if choice == "product" and scalar == FLOAT:
            count = self.random.randint(2, 4)
            return bounded(
                combine(
                    shape,
                    ("({0} * {1})", "mul({1}, {0})"),
                    lambda m, v: [dot(row, v) for row in zip(*m)],
                    self.make(Matrix(count, shape.size), depth),
                    self.make(Vector(FLOAT, count), depth),
                )
            )
        left = self.make(shape, depth)
        if choice == "floor":
            return componentwise(shape, "floor({0} / {1})", lambda x, y: math.floor(x / y), left, constant(scalar, 4.0))
        if choice in INTEGER_OPERATORS:
            right = self.make(self.random.choice([shape, scalar]), depth)
            return bounded(componentwise(shape, f"({{0}} {choice} {{1}})", INTEGER_OPERATORS[choice], left, right))
        return componentwise(shape, "abs({0})", abs, left)

    def matrix(self, shape, depth):
        if self.random.random() < 0.4:
            return combine(
                shape,
                "transpose({0})",
                lambda m: [list(row) for row in zip(*m)],
                self.make(Matrix(shape.size, shape.count), depth),
            )
        columns = [self.make(part, depth) for part in shape.parts]
        return combine(
            shape,
            "{t}(" + ", ".join(f"{{{i}}}" for i in range(shape.count)) + ")",
            lambda *values: list(values),
            *columns,
        )

    def boolean(self, shape, depth):
        choice = self.random.choice(["compare", "compare", "!", "&&", "||", "any", "all"])
        if choice == "!":
            return componentwise(
                shape, ("(!{0})" if shape == BOOL else "not({0})", "(!{0})"), operator.not_, self.make(shape, depth)
            )
        if choice == "compare" or shape != BOOL:
            symbol, (function, compare) = self.random.choice(list(COMPARISONS.items()))
            operand, infix = like(shape, self.random.choice(INTEGERS + FLOATS)), f"({{0}} {symbol} {{1}})"
            return componentwise(
                shape,
                (infix if shape == BOOL else function + "({0}, {1})", infix),
                compare,
                self.make(operand, depth),
                self.make(operand, depth),
            )
        if choice in ("any", "all"):
            return combine(
                BOOL,
                choice + "({0})",
                any if choice == "any" else all,
                self.make(Vector(BOOL, self.random.randint(2, 4)), depth),
            )
        left, right = self.make(BOOL, depth), self.make(BOOL, depth)
        texts = combine(BOOL, f"({{0}} {choice} {{1}})", None, left, right).texts
        return Expr(
            BOOL, texts, lambda state: right.run(state) if left.run(state) == (choice == "&&") else choice == "||"
        )
