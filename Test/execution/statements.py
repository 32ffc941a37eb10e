"""Random statements and functions. Running a statement gives None, or the jump that ended it."""

from collections import namedtuple

from expressions import INTEGER_OPERATORS, Expressions, componentwise, masked
from features import Features, Statement
from shader_types import BOOL, GLSL, HLSL, INT, UINT, Matrix, Scalar, Struct, Vector, declare, each, literal, scalar_of

Function = namedtuple("Function", "name result parameters texts run")
COUNTERS = ("c0", "c1")
DEPTH = 2


def compose(pattern, run, *parts):
    return Statement(tuple(pattern.format(*(part.texts[language] for part in parts)) for language in (GLSL, HLSL)), run)


def sequence(statements):
    def run(state):
        return next(filter(None, (statement.run(state) for statement in statements)), None)

    return compose("{}" * len(statements), run, *statements)


def store(cell, value):
    holder, key = cell
    holder[key] = value


def hinted(hint, statement):
    """Both languages have the attributes unroll, loop, flatten and branch."""
    if not hint:
        return statement
    return Statement((f"[[{hint}]] {statement.texts[GLSL]}", f"[{hint}] {statement.texts[HLSL]}"), statement.run)


class Statements:
    """Makes the body of one function, which may call the earlier `functions`."""

    def __init__(self, random, structs, functions, readable, world):
        self.random = random
        self.structs = structs
        self.functions = functions
        self.expressions = Expressions(random)
        self.expressions.readable = dict(readable)
        self.writable = {}
        self.names = 0
        self.result = None
        self.features = Features(self, world)

    def shape(self):
        matrix = Matrix(self.random.randint(2, 4), self.random.randint(2, 4))
        return self.random.choice([self.expressions.primitive()] * 4 + [matrix, self.random.choice(self.structs)])

    def expr(self, shape, has_effects=True):
        self.expressions.counters = list(COUNTERS) if has_effects and self.random.random() < 0.5 else []
        return self.expressions.make(shape, DEPTH)

    def name(self, shape, is_writable=True):
        self.names += 1
        name = f"v{self.names}"
        self.expressions.readable[name] = shape
        if is_writable:
            self.writable[name] = shape
        return name

    def declaration(self, shape=None):
        shape = shape or self.shape()
        initial = self.expressions.leaf(shape, 1) if isinstance(shape, Struct) else self.expr(shape)
        name = self.name(shape)
        texts = tuple(f"{declare(shape, name, language)} = {initial.texts[language]};\n" for language in (GLSL, HLSL))
        return Statement(texts, lambda state: store((state, name), initial.run(state)))

    def target(self, wanted=None, avoid=()):
        self.expressions.counters = []
        names = [name for name in self.writable if name not in avoid]
        found = (
            self.expressions.target(name, self.writable[name], 1, wanted)
            for name in self.random.sample(names, len(names))
        )
        return next(filter(None, found), None)

    def assignment(self):
        target = self.target()
        shape = target.expr.shape
        if isinstance(shape, Vector) and self.random.random() < 0.5:
            return self.swizzled_assignment(target)
        if isinstance(shape, Struct):
            # The variable that the target is part of always offers a value of its type.
            sources = (self.target(shape) for _ in range(20))
            value = next(filter(None, sources), target).expr
        else:
            value = self.expr(shape)
        symbol, new = "", value
        if isinstance(shape, (Scalar, Vector)) and scalar_of(shape).kind in "iu" and self.random.random() < 0.5:
            symbol = self.random.choice(list(INTEGER_OPERATORS))
            new = componentwise(shape, "", INTEGER_OPERATORS[symbol], target.expr, value)
        return compose(
            f"{{0}} {symbol}= {{1}};\n", lambda state: store(target.cell(state), new.run(state)), target.expr, value
        )

    def swizzled_assignment(self, target):
        vector = target.expr.shape
        picks = self.random.sample(range(vector.size), self.random.randint(2, vector.size))
        value = self.expr(Vector(vector.scalar, len(picks)))

        def run(state):
            holder, key = target.cell(state)
            for pick, number in zip(picks, value.run(state)):
                holder[key][pick] = number

        return compose("{0}." + "".join("xyzw"[pick] for pick in picks) + " = {1};\n", run, target.expr, value)

    def call(self):
        function = self.random.choice(self.functions)
        targets, arguments = {}, []
        for position, (shape, is_inout) in enumerate(function.parameters):
            if is_inout:
                if not (target := self.target(shape, [other.root for other in targets.values()])):
                    return self.declaration(shape)
                targets[position] = target
            arguments.append(targets[position].expr if is_inout else self.expr(shape, has_effects=False))
        name = self.name(function.result)

        def run(state):
            cells = {position: target.cell(state) for position, target in targets.items()}
            state[name], finals = function.run([argument.run(state) for argument in arguments])
            for position, cell in cells.items():
                store(cell, finals[position])

        return Statement(
            tuple(
                f"{declare(function.result, name, language)} = {function.name}("
                f"{', '.join(argument.texts[language] for argument in arguments)});\n"
                for language in (GLSL, HLSL)
            ),
            run,
        )

    def block(self, depth, jumps, before=lambda: None):
        readable, writable = dict(self.expressions.readable), dict(self.writable)
        before()
        statements = [self.statement(depth, jumps) for _ in range(self.random.randint(1, 2))]
        if jumps and self.random.random() < 0.3:
            statements.append(self.jump(self.random.choice(jumps)))
        self.expressions.readable, self.writable = readable, writable
        return sequence(statements)

    def jump(self, kind):
        if kind != "return":
            return compose(f"{kind};\n", lambda state: kind)
        if not self.result:
            value = self.expr(UINT)
            return compose("outputs[0] = {0};\nreturn;\n",
                           lambda state: store((state, "result"), value.run(state)) or kind, value)
        value = self.expr(self.result)
        return compose("return {0};\n", lambda state: store((state, "result"), value.run(state)) or kind, value)

    def branch(self, depth, jumps):
        condition, first, second = self.expr(BOOL), self.block(depth, jumps), self.block(depth, jumps)
        statement = compose("if ({0}) {{\n{1}}} else {{\n{2}}}\n",
                            lambda state: (first if condition.run(state) else second).run(state),
                            condition, first, second)
        return hinted(self.random.choice([None, None, "flatten", "branch"]), statement)

    def loop(self, depth, jumps):
        count, index = self.random.randint(1, 3), f"v{self.names + 1}"
        body = self.block(depth, [*jumps, "break", "continue"], lambda: self.name(INT, is_writable=False))

        def run(state):
            for state[index] in range(count):
                if (jump := body.run(state)) in ("break", "return"):
                    return jump if jump == "return" else None
            return None

        first, pattern = self.random.choice([
            (None, f"for (int {index} = 0; {index} < {count}; ++{index}) {{{{\n{{0}}}}}}\n"),
            (-1, f"while (++{index} < {count}) {{{{\n{{0}}}}}}\n"),
            (0, f"do {{{{\n{{0}}}}}} while (++{index} < {count});\n"),
        ])
        statement = hinted(self.random.choice([None, "unroll", "unroll", "loop"]), compose(pattern, run, body))
        return statement if first is None else compose(f"int {index} = {first};\n{{0}}", run, statement)

    def switch(self, depth, jumps):
        selector = masked(self.expr(INT), 3)
        labels = self.random.sample([0, 1, 2, None], 3)
        cases = [self.block(depth, [*jumps, "break", "break"]) for _ in labels]

        def run(state):
            chosen = selector.run(state)
            start = labels.index(chosen) if chosen in labels else labels.index(None) if None in labels else len(labels)
            jump = sequence(cases[start:]).run(state)
            return None if jump == "break" else jump

        body = "".join(
            f"{'default' if label is None else f'case {label}'}: {{{{\n{{{i}}}}}}}\n"
            for i, label in enumerate(labels, 1)
        )
        return compose("switch ({0}) {{\n" + body + "}}\n", run, selector, *cases)

    def statement(self, depth, jumps):
        if depth > 0 and self.random.random() < 0.4:
            return self.random.choice([self.branch, self.loop, self.switch])(depth - 1, jumps)
        if self.random.random() < 0.25:
            return self.features.statement()
        calls = [self.call] if self.functions else []
        return self.random.choice([self.declaration, *calls, *[self.assignment] * (2 if self.writable else 0)])()

    def body(self, count, jumps):
        counters = compose(
            "".join(f"int {name} = 0;\n" for name in COUNTERS), lambda state: state.update(dict.fromkeys(COUNTERS, 0))
        )
        return sequence([counters, self.declaration(), *(self.statement(2, jumps) for _ in range(count))])

    def function(self, name):
        self.result = self.expressions.primitive()
        parameters = [(self.expressions.primitive(), False), (self.shape(), True), (self.expressions.primitive(), True)]
        names = [self.name(shape) for shape, _ in parameters]
        body = sequence([self.body(1, ["return"]), self.jump("return")])

        def run(arguments):
            state = dict(zip(names, (each(lambda x: x, argument) for argument in arguments)))
            body.run(state)
            return state["result"], [state[parameter] for parameter in names]

        def text(language):
            listed = ", ".join(
                "inout " * is_inout + declare(shape, parameter, language)
                for (shape, is_inout), parameter in zip(parameters, names)
            )
            return f"{declare(self.result, name, language)}({listed}) {{\n{body.texts[language]}}}\n"

        return Function(name, self.result, parameters, (text(GLSL), text(HLSL)), run)


def constant_declaration(shape, name, value, language):
    storage = "static const" if language == HLSL else "const"
    return f"{storage} {declare(shape, name, language)} = {literal(shape, value, language)};\n"
