"""A whole random program: its source in either language, its input buffer, and the output that it must write."""

import random
import struct

from expressions import Expressions
from features import DECLARATIONS, LANES, World, setters
from shader_types import GLSL, HLSL, INT, Array, Matrix, Struct, declare, lay_out, leaves
from statements import COUNTERS, Statements, constant_declaration

GLSL_HEADER = """#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
"""


def output_words(scalar, number, text):
    """How one scalar is written out, as pairs of an expression and the word that it gives."""
    if scalar.kind == "f":
        return [(f"uint(int({text}))", int(number) % 2**32)]
    words = [(f"uint({text})", number and int(number) % 2**32)]
    return words + [(f"uint({text} >> 32)", (number >> 32) % 2**32)] * (scalar.bits == 64)


class Program:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.packing = self.random.choice(["std430", "scalar"])
        self.structs = []
        for name in ("Inner", "Data"):
            self.structs.append(Struct(name, tuple(self.member() for _ in range(self.random.randint(2, 4)))))
        self.data = Expressions(self.random).value(self.structs[-1])
        self.world = World()
        self.functions = []
        for number in range(self.random.randint(0, 2)):
            self.functions.append(
                Statements(self.random, self.structs[:1], list(self.functions), {}, self.world).function(f"f{number}")
            )

        main = Statements(self.random, self.structs[:1], self.functions, {"data": self.structs[-1]}, self.world)
        self.body = main.body(4, ["return"] if self.random.random() < 0.15 else [])
        state = {"data": self.data}
        returns_early = self.body.run(state)
        shown = {"data": self.structs[-1], **main.writable, **dict.fromkeys(COUNTERS, INT)}
        self.outputs = [
            word
            for name, shape in shown.items()
            for leaf in leaves(shape, state.get(name), name)
            for word in output_words(leaf[0], leaf[1] or 0, leaf[2])
        ]
        self.expected = [int(word) for _, word in self.outputs]
        if returns_early:
            self.expected = [state["result"]] + [0] * (len(self.outputs) - 1)

    def member(self):
        primitive = Expressions(self.random).primitive()
        matrix = Matrix(self.random.randint(2, 3), self.random.randint(2, 3))
        shape = self.random.choice([primitive, primitive, primitive, matrix, *self.structs])
        return Array(shape, 2) if self.random.random() < 0.2 else shape

    def input(self, language):
        memory = bytearray()
        packing = "padded" if (self.packing, language) == ("scalar", HLSL) else self.packing
        lay_out(self.structs[-1], self.data, packing, memory)
        memory.extend(bytes(-len(memory) % 4))
        return [word for (word,) in struct.iter_unpack("<I", memory)]

    def arguments(self, language):
        if language == GLSL:
            return []
        layout = "-fvk-use-gl-layout" if self.packing == "std430" else "-fvk-use-scalar-layout"
        return ["-D", "-HV", "2021", "--hlsl-enable-16bit-types", "-Zpr", layout]

    def source(self, language, is_folded):
        """With `is_folded` the data is a constant, and otherwise it is read from the input buffer."""
        text = GLSL_HEADER if language == GLSL else ""
        for record in self.structs:
            members = "".join(f"    {declare(part, f'm{i}', language)};\n" for i, part in enumerate(record.parts))
            methods = setters(record, language) if record is self.structs[0] else ""
            inside, after = ("", methods) if language == GLSL else (methods, "")
            text += f"struct {record.name} {{\n{members}{inside}}};\n{after}"
        if language == GLSL:
            text += f"layout(binding = 0, {self.packing}) buffer Input {{ Data inputs[]; }};\n"
            text += "layout(binding = 1) buffer Output { uint outputs[]; };\n"
        else:
            text += "[[vk::binding(0)]] StructuredBuffer<Data> inputs;\n"
            text += "[[vk::binding(1)]] RWStructuredBuffer<uint> outputs;\n"
        text += DECLARATIONS[language]
        if is_folded:
            text += constant_declaration(self.structs[-1], "data", self.data, language)
        text += "".join(function.texts[language] for function in self.functions)
        if language == GLSL:
            text += f"layout(local_size_x = {LANES}) in;\nvoid main() {{\n"
        else:
            text += f"[numthreads({LANES}, 1, 1)]\nvoid main(uint index : SV_GroupIndex) {{\nlane = index;\n"
        text += "" if is_folded else "Data data = inputs[0];\n"
        text += self.body.texts[language]
        return text + "".join(f"outputs[{i}] = {value};\n" for i, (value, _) in enumerate(self.outputs)) + "}\n"
