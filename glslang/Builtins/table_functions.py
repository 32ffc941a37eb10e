"""Reads 'fn' statements."""

from __future__ import annotations

import re
from dataclasses import replace

from spirv_grammar import Grammar
from table_model import (
    ALWAYS,
    FIRST_VARIABLE,
    Function,
    Instruction,
    Parameter,
    ScalarSet,
    TableError,
    Tables,
    TypePattern,
)
from table_syntax import SCALARS, Tokens, read_condition, read_scalar_set

MAX_OPERANDS = 12
MAX_PARAMETERS = 20
PASSING = {"out": "Out", "inout": "InOut", "ref": "Reference", "inref": "ReadOnlyReference"}
TRAITS = {"splat": "SplatsScalars", "pair": "ReturnsPair", "output": "ResultIsOutput", "effects": "HasEffects"}
PRECISIONS = {"lowp": "Low", "mediump": "Medium", "highp": "High"}
PREFIXES = {"": "float", "i": "int", "u": "uint", "b": "bool", "d": "double", "u8": "uint8", "u16": "uint16"}
ARGUMENT_OPERANDS = {"Argument", "ArgumentWord", "Semantics", "ArgumentType", "MemoryAccess", "ElementPointer"}


class FunctionReader:
    """Reads one statement, which gives one row for each number of optional parameters."""

    def __init__(self, tables: Tables, grammar: Grammar, tokens: Tokens) -> None:
        self.tables = tables
        self.grammar = grammar
        self.tokens = tokens
        self.scalars: dict[str, ScalarSet] = {}
        self.sizes: dict[str, tuple[int, int]] = {}
        self.instruction_set = ""
        self.opcodes: list[int] = []
        self.usual_capability: str | None = None
        self.capabilities: list[str] = []
        self.operands: list[tuple[str, int]] = [("Rest", 0)]
        self.traits: set[str] = set()
        self.typed_by = 0

    def read(self, inherited: list[str]) -> list[Function]:
        name = self.tokens.take()
        if self.tokens.accept("<"):
            self.read_variables()
        parameters, required, is_variadic = self.read_parameters()
        result = self.read_type() if self.tokens.accept("->") else TypePattern("Void")
        row = Function(name, ALWAYS, (), is_variadic, result, list(self.scalars.values()), list(self.sizes.values()))
        own = self.tokens
        for self.tokens in [*map(Tokens, inherited), own]:
            while self.tokens.peek():
                self.read_property(row)
        if not self.opcodes and row.operator == "None" and not row.lowering:
            raise TableError(f"'{name}' has no instruction, operator or lowering")
        prefixes = [tuple(parameters[:count]) for count in range(required, len(parameters) + 1)]
        return [replace(row, parameters=prefix, instruction=self.instruction(row, prefix)) for prefix in prefixes]

    def read_variables(self) -> None:
        tokens = self.tokens
        while not tokens.accept(">"):
            name = tokens.take()
            if not tokens.accept(":"):
                self.sizes[name] = (1, 0)
            elif tokens.peek().isdigit():
                least = tokens.number()
                tokens.expect("..")
                self.sizes[name] = (least, tokens.number() if tokens.peek().isdigit() else 0)
            elif not tokens.accept("shape"):
                self.scalars[name] = read_scalar_set(tokens, self.tables)
            tokens.accept(",")
        if len(self.scalars) > 2 or len(self.sizes) > 3:
            raise TableError("too many variables")

    def read_parameters(self) -> tuple[list[Parameter], int, bool]:
        tokens = self.tokens
        tokens.expect("(")
        parameters: list[Parameter] = []
        required = 0
        is_variadic = False
        while not tokens.accept(")"):
            if tokens.accept("..."):
                is_variadic = True
            elif tokens.accept("["):
                parameters.append(self.read_parameter())
                tokens.expect("]")
            else:
                parameters.append(self.read_parameter())
                required = len(parameters)
            if tokens.peek() != ")":
                tokens.expect(",")
        if len(parameters) > MAX_PARAMETERS:
            raise TableError("too many parameters")
        return parameters, required, is_variadic

    def read_parameter(self) -> Parameter:
        tokens = self.tokens
        is_constant = tokens.accept("const")
        passing = PASSING[tokens.take()] if tokens.peek() in PASSING else "In"
        pattern = self.read_type()
        role = self.tables.enumerator("Role", tokens.take()) if tokens.peek().isidentifier() else 0
        return Parameter(pattern, passing, is_constant, role)

    def read_type(self) -> TypePattern:
        pattern = self.read_element_type()
        if self.tokens.accept("["):
            pattern = replace(pattern, array_length=self.tokens.number())
            self.tokens.expect("]")
        return pattern

    def read_element_type(self) -> TypePattern:
        word = self.tokens.take()
        if word in ("void", "string", "any"):
            return TypePattern(word.capitalize())
        if word == "@":
            return TypePattern("Custom", self.tables.enumerator("Pattern", self.tokens.take()))
        if word == "$":
            return TypePattern("SameAsArgument", self.tokens.number())
        if word in ("vec", "mat", "shaped"):
            return self.read_generic_type(word)
        if match := re.fullmatch(r"(u8|u16|[iubd]?)vec(\d)", word):
            return TypePattern("Vector", SCALARS.index(PREFIXES[match[1]]), int(match[2]))
        if match := re.fullmatch(r"(d?)mat(\d)(?:x(\d))?", word):
            return TypePattern("Matrix", SCALARS.index(PREFIXES[match[1]]), int(match[3] or match[2]), int(match[2]))
        return TypePattern("Vector", self.scalar(word))

    def read_generic_type(self, word: str) -> TypePattern:
        self.tokens.expect("<")
        scalar = self.scalar(self.tokens.take())
        dimensions = []
        while self.tokens.accept(","):
            dimensions.append(self.tokens.take())
        self.tokens.expect(">")
        if len(dimensions) != (2 if word == "mat" else 1):
            raise TableError(f"wrong number of arguments for '{word}'")
        if word == "shaped":
            return TypePattern("Shaped", scalar)
        if word == "vec":
            return TypePattern("Vector", scalar, self.size(dimensions[0]))
        return TypePattern("Matrix", scalar, self.size(dimensions[1]), self.size(dimensions[0]))

    def scalar(self, word: str) -> int:
        if word in self.scalars:
            return FIRST_VARIABLE + list(self.scalars).index(word)
        if word in SCALARS:
            return SCALARS.index(word)
        raise TableError(f"unknown type '{word}'")

    def size(self, word: str) -> int:
        if word in self.sizes:
            return FIRST_VARIABLE + list(self.sizes).index(word)
        if word.isdigit():
            return int(word)
        raise TableError(f"unknown size '{word}'")

    def read_property(self, row: Function) -> None:
        tokens = self.tokens
        word = tokens.take()
        if word == "if":
            row.availability = self.tables.condition("And", row.availability, read_condition(tokens, self.tables))
        elif word in ("op", "ext"):
            self.read_opcodes(word)
        elif word == "needs":
            self.capabilities = []
            while tokens.peek() in self.grammar["Capability"]:
                self.capabilities.append(tokens.take())
        elif word in ("unary", "binary"):
            row.operator = tokens.take()
        elif word == "lower":
            row.lowering = self.tables.enumerator("Lowering", tokens.take())
        elif word == "tag":
            row.tag = tokens.number()
        elif word == "by":
            self.typed_by = tokens.number()
        elif word in TRAITS:
            self.traits.add(TRAITS[word])
        elif word in PRECISIONS:
            row.precision = PRECISIONS[word]
        else:
            raise TableError(f"unexpected '{word}'")

    def read_opcodes(self, keyword: str) -> None:
        tokens = self.tokens
        self.instruction_set = "Core" if keyword == "op" else "GlslStd450"
        if tokens.peek(1) == ":":
            self.instruction_set = tokens.take()
            tokens.take()
        known = self.grammar["Op" if keyword == "op" else "GlslStd450"]
        self.opcodes = []
        while not self.opcodes or tokens.accept("/"):
            if tokens.peek().isdigit():
                self.opcodes.append(tokens.number())
                continue
            name = tokens.take()
            if name not in known:
                raise TableError(f"unknown instruction '{name}'")
            self.opcodes.append(known[name].value)
            # An atomic's capability follows from its type, and the emitter adds it.
            if not name.startswith("Atomic"):
                self.usual_capability = known[name].usual_capability()
        if tokens.accept("("):
            self.operands = []
            while not tokens.accept(")"):
                self.operands.append(self.read_operand())
                tokens.accept(",")

    def read_operand(self) -> tuple[str, int]:
        tokens = self.tokens
        word = tokens.take()
        if word == "$":
            return self.read_argument_operand(tokens.number())
        if word in ("#", "="):
            return ("ArgumentWord" if word == "#" else "Word", tokens.number())
        if word in ("type", "memory"):
            tokens.expect("$")
            return ("ArgumentType" if word == "type" else "MemoryAccess", tokens.number())
        if word == "device":
            return ("DeviceScope", 0)
        if re.fullmatch(r"u\d\w*", word):
            return ("Uint", int(word[1:], 0))
        raise TableError(f"unknown operand '{word}'")

    def read_argument_operand(self, argument: int) -> tuple[str, int]:
        tokens = self.tokens
        if tokens.accept(".."):
            return ("Rest", argument)
        if tokens.peek() not in ("|", "["):
            return ("Argument", argument)
        is_element = tokens.take() == "["
        tokens.expect("$")
        tokens.expect(str(argument + 1))
        if is_element:
            tokens.expect("]")
        return ("ElementPointer" if is_element else "Semantics", argument)

    def instruction(self, row: Function, parameters: tuple[Parameter, ...]) -> Instruction | None:
        if not self.opcodes:
            return None
        pointers = sum(1 << i for i, parameter in enumerate(parameters) if parameter.passing != "In")
        written = sum(
            1 << i for i, parameter in enumerate(parameters) if parameter.passing in ("Out", "InOut", "Reference")
        )
        traits = self.traits | ({"HasEffects"} if written or row.result.kind == "Void" else set())
        operands = [
            (kind, value)
            for kind, value in self.operands
            if kind not in ARGUMENT_OPERANDS or value < len(parameters) or row.is_variadic or row.lowering
        ]
        implied = [self.usual_capability] if self.usual_capability not in (None, "Shader", "Matrix") else []
        capabilities = self.capabilities or [name for name in implied if name]
        if len(operands) > MAX_OPERANDS or len(capabilities) > 2:
            raise TableError("too many operands or capabilities")
        opcodes = (self.opcodes + self.opcodes[-1:] * 3)[:4]
        return Instruction(
            self.instruction_set,
            tuple(sorted(traits)),
            self.typed_by,
            tuple(opcodes),
            tuple(capabilities),
            pointers,
            written,
            tuple(operands),
        )
