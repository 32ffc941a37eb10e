"""Writes tables as C++: a header of enumerations and accessors, and a source file of constant arrays."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeVar

from table_model import Function, Instruction, Parameter, TableError, Tables, TypePattern

NO_WORD = 0xFFFE
Item = TypeVar("Item")


def hash_text(text: str) -> int:
    """Mirrors hashText in Support/InternTable.h."""
    digest = 0
    for byte in text.encode():
        digest = digest * 257 + byte
    return digest * 0x9E3779B97F4A7C15 >> 32 & 0xFFFFFFFF


def braces(*items: object) -> str:
    return "{" + ", ".join(str(item).lower() if isinstance(item, bool) else str(item) for item in items) + "}"


def array(element: str, name: str, rows: Iterable[object]) -> str:
    items = [f"    {row},\n" for row in rows]
    if len(items) >= NO_WORD:
        raise TableError(f"'{name}' has outgrown its 16-bit indices")
    return f"constexpr std::array<{element}, {len(items)}> {name}{{{{\n{''.join(items)}}}}};"


def share(pool: dict[tuple[Item, ...], int], run: tuple[Item, ...]) -> int:
    """The position of a run of items in the concatenation of all distinct runs."""
    if run not in pool:
        last = next(reversed(pool), None)
        pool[run] = 0 if last is None else pool[last] + len(last)
    return pool[run]


def enumerator(name: str) -> str:
    return f"N{name}" if name[0].isdigit() else name


def type_pattern(pattern: TypePattern) -> str:
    return braces(
        f"TypePattern::Kind::{pattern.kind}", pattern.scalar, pattern.size, pattern.columns, pattern.array_length
    )


def parameter_row(parameter: Parameter) -> str:
    return braces(type_pattern(parameter.type), f"Passing::{parameter.passing}", parameter.is_constant, parameter.role)


def instruction_row(instruction: Instruction) -> str:
    capabilities = [f"spv::Capability::{name}" for name in (*instruction.capabilities, "Absent", "Absent")[:2]]
    operands = [braces(f"InstructionOperand::Kind::{kind}", value) for kind, value in instruction.operands]
    return braces(
        f"InstructionSet::{instruction.instruction_set}",
        braces(*(f"InstructionTrait::{trait}" for trait in instruction.traits)),
        instruction.typed_by,
        braces(*instruction.opcodes),
        braces(*capabilities),
        instruction.pointer_arguments,
        instruction.written_arguments,
        braces(braces(*operands)),
    )


class TableWriter:
    def __init__(self, tables: Tables, namespace: str, include_path: str) -> None:
        self.tables = tables
        self.namespace = f"shale::core::{namespace}"
        self.include_path = include_path
        names = [row.name for row in tables.functions] + [switch.name for switch in tables.switches.values()]
        names += [row.name for rows in tables.records.values() for row in rows]
        self.words = {name: index for index, name in enumerate(dict.fromkeys(names))}
        self.text_of: dict[str, str] = {}
        offset = 0
        for word in self.words:
            self.text_of[word] = braces(offset, len(word))
            offset += len(word)

    def header(self) -> str:
        tables = self.tables
        lines = [
            "// Generated from the .def tables.",
            "#pragma once",
            '#include "glslang/Builtins/Rows.h"',
            "#include <optional>",
            f"namespace {self.namespace} {{",
            f"enum class Switch : uint16_t {braces(*map(enumerator, tables.switches))};",
            f"inline constexpr size_t SwitchCount = {len(tables.switches)};",
            "static_assert(SwitchCount <= Environment::MaxSwitches);",
        ]
        lines += [f"enum class {name} : uint8_t {braces(*values)};" for name, values in tables.enums.items()]
        lines += [
            f'inline constexpr std::string_view {name}Names = "{" ".join(tables.enums[name])}";'
            for name in ("Pattern", "Role")
        ]
        lines += [
            "struct When {",
            *(
                f"    static constexpr ConditionId {name}{{{value}}};"
                for name, value in tables.named_conditions.items()
            ),
            "};",
        ]
        lines += [
            "AvailabilityTables availabilityTables();",
            "FunctionTables functionTables();",
            "std::span<const FunctionRow> findFunctions(Name* name);",
            "std::span<const FunctionRow> findFunctions(std::string_view name);",
            "std::string_view nameOf(const FunctionRow& row);",
            "std::optional<Switch> findExtension(std::string_view name);",
        ]
        for kind in tables.records:
            lines += [
                f"struct {kind};",
                f"std::span<const {kind}> find{kind}(Name* name);",
                f"std::span<const {kind}> find{kind}(std::string_view name);",
                f"std::span<const {kind}> all{kind}();",
                f"std::string_view nameOf(const {kind}& row);",
            ]
        return "\n".join([*lines, "}", ""])

    def source(self) -> str:
        lines = [
            "// Generated from the .def tables.",
            f'#include "{self.include_path}"',
            *(f"#include {path}" for path in self.tables.includes),
            f"namespace {self.namespace} {{",
        ]
        lines += self.word_table() + self.availability_tables() + self.function_tables()
        for kind in self.tables.records:
            lines += self.record_table(kind)
        return "\n".join([*lines, "}", ""])

    def word_table(self) -> list[str]:
        slots = [NO_WORD] * (1 << (2 * len(self.words)).bit_length())
        for word, index in self.words.items():
            slot = hash_text(word) % len(slots)
            while slots[slot] != NO_WORD:
                slot = (slot + 1) % len(slots)
            slots[slot] = index
        return [
            'constexpr char text[] = ""',
            *(f'    "{word}"' for word in self.words),
            ";",
            array("TableText", "words", self.text_of.values()),
            array("uint16_t", "slots", slots),
            "static uint16_t wordOf(std::string_view name) {",
            "    return WordTable{text, words, slots}.find(name, hashText(name));",
            "}",
            "static uint16_t wordOf(Name* name) {",
            "    if (name->word == Name::NotLookedUp)",
            "        name->word = WordTable{text, words, slots}.find(name->text(), name->hash());",
            "    return name->word;",
            "}",
        ]

    def lookup(self, element: str, function: str, rows: str, names: Sequence[str]) -> list[str]:
        """The rows are in the order of their words, so a word's rows end where the next word's start."""
        starts = [0] * (len(self.words) + 1)
        for name in names:
            starts[self.words[name] + 1] += 1
        for index in range(len(self.words)):
            starts[index + 1] += starts[index]
        lines = [array("uint16_t", f"{rows}Starts", starts)]
        for parameter in ("Name*", "std::string_view"):
            lines += [
                f"std::span<const {element}> {function}({parameter} name) {{",
                f"    return rowsOfWord<{element}>({rows}, {rows}Starts, wordOf(name));",
                "}",
            ]
        return lines

    def availability_tables(self) -> list[str]:
        switches = self.tables.switches
        position = {name: index for index, name in enumerate(switches)}
        rows = []
        implied: list[int] = []
        for switch in switches.values():
            rows.append(
                braces(
                    self.text_of[switch.name],
                    switch.is_extension,
                    f"ConditionId{{{switch.availability}}}",
                    len(implied),
                    len(switch.implies),
                )
            )
            if unknown := [name for name in switch.implies if name not in position]:
                raise TableError(f"{switch.name} implies the unknown extension {unknown[0]}")
            implied += [position[name] for name in switch.implies]
        conditions = (
            braces(f"Condition::Kind::{kind}", first, second) for kind, first, second in self.tables.conditions
        )
        cases = (
            f"    case {self.words[switch.name]}: return Switch{{{position[name]}}};"
            for name, switch in switches.items()
            if switch.is_extension
        )
        return [
            array("Condition", "conditions", conditions),
            array("SwitchRow", "switches", rows),
            array("uint16_t", "implied", implied),
            "AvailabilityTables availabilityTables() { return {text, conditions, switches, implied}; }",
            "std::optional<Switch> findExtension(std::string_view name) {",
            "    switch (wordOf(name)) {",
            *cases,
            "    default: return std::nullopt;",
            "    }",
            "}",
        ]

    def function_tables(self) -> list[str]:
        parameters: dict[tuple[Parameter, ...], int] = {}
        choices: dict[tuple[tuple[int, int], ...], int] = {}
        instructions: dict[Instruction, int] = {}

        def function_row(row: Function) -> str:
            scalars = [braces(share(choices, run), len(run)) for run in row.scalars]
            instruction = (
                instructions.setdefault(row.instruction, len(instructions))
                if row.instruction
                else "FunctionRow::NoInstruction"
            )
            return braces(
                self.text_of[row.name],
                f"ConditionId{{{row.availability}}}",
                share(parameters, row.parameters),
                len(row.parameters),
                row.is_variadic,
                type_pattern(row.result),
                f"Precision::{row.precision}",
                braces(braces(*scalars)),
                braces(braces(*(braces(*size) for size in row.sizes))),
                f"Op::{row.operator}",
                instruction,
                row.lowering,
                row.tag,
            )

        functions = sorted(self.tables.functions, key=lambda row: self.words[row.name])
        return [
            array("FunctionRow", "functions", [function_row(row) for row in functions]),
            array("ParameterRow", "parameters", (parameter_row(item) for run in parameters for item in run)),
            array(
                "ScalarChoice",
                "choices",
                (
                    braces(f"Scalar{{{scalar}}}", f"ConditionId{{{condition}}}")
                    for run in choices
                    for scalar, condition in run
                ),
            ),
            array("Instruction", "instructions", map(instruction_row, instructions)),
            "FunctionTables functionTables() { return {functions, parameters, choices, instructions}; }",
            "std::string_view nameOf(const FunctionRow& row) { return {text + row.name.offset, row.name.length}; }",
            *self.lookup("FunctionRow", "findFunctions", "functions", [row.name for row in functions]),
        ]

    def record_table(self, kind: str) -> list[str]:
        records = sorted(self.tables.records[kind], key=lambda row: self.words[row.name])
        name = f"rowsOf{kind}"
        rows = (
            braces(
                f"{'.availability = ' if row.initializer.startswith('.') else ''}ConditionId{{{row.availability}}}",
                row.initializer,
            )
            for row in records
        )
        return [
            array(kind, name, rows),
            array("uint16_t", f"{name}Words", (self.words[row.name] for row in records)),
            f"std::span<const {kind}> all{kind}() {{ return {name}; }}",
            f"std::string_view nameOf(const {kind}& row) {{",
            f"    const TableText word = words[{name}Words[static_cast<size_t>(&row - {name}.data())]];",
            "    return {text + word.offset, word.length};",
            "}",
            *self.lookup(kind, f"find{kind}", name, [row.name for row in records]),
        ]
