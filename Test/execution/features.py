"""Random statements that use what the two languages spell differently: member functions, templates, resources,
images, shared memory and wave operations. GLSL gets a plain equivalent of what only HLSL has.

All lanes of the workgroup work on the same values, so one run of the Python model stands for each. A statement that
makes lanes differ brings them back to one value before it ends.
"""

from collections import namedtuple
from dataclasses import dataclass, field

from expressions import masked
from shader_types import BOOL, GLSL, HLSL, INT, UINT, Array, declare

Statement = namedtuple("Statement", "texts run")
LANES = 4
SIDE = 4

DECLARATIONS = (
    """layout(binding = 2) uniform texture2D textures[2];
layout(binding = 3) uniform sampler nearest;
layout(binding = 5, r32ui) uniform uimage2D integers;
layout(binding = 11) buffer Squares { uint squares[]; };
shared uint slots[4];
#define lane gl_LocalInvocationIndex
vec4 fetch(texture2D image, uint x) { return texelFetch(image, ivec2(x, 0), 0); }
""",
    """[[vk::binding(2)]] Texture2D textures[2];
[[vk::binding(3)]] SamplerState nearest;
[[vk::binding(5)]] RWTexture2D<uint> integers;
[[vk::binding(11)]] RWStructuredBuffer<uint> squares;
groupshared uint slots[4];
static uint lane;
static Texture2D heldTexture;
static RWStructuredBuffer<uint> heldBuffer;
float4 fetch(Texture2D image, uint x) { return image.Load(int3(x, 0, 0)); }
template <typename T> struct Box {
    T value;
    int changes;
    T exchange(T next) { T old = value; value = next; ++changes; return old; }
};
template <typename T> Box<T> boxed(T value) { Box<T> box; box.value = value; box.changes = 0; return box; }
template <typename T> void assign(out T target, T value) { target = value; }
template <typename T> T either(bool takesFirst, T first, T second) { if (takesFirst) return first; return second; }
template <bool Flips, typename T> T unless(bool flag, T one, T other) { return either(flag == Flips, one, other); }
""",
)

# Ways for a resource to get into the variable {to}, past a resource {decoy} of the same type {T}.
DETOURS = (
    "{T} {to} = {source};",
    "{T} {to} = {decoy};\n{to} = {source};",
    "{T} {to};\nassign({to}, {source});",
    "{T} {to} = either(false, {decoy}, {source});",
    "{T} {to} = boxed({source}).value;",
    "Box<{T} > {to}Box = boxed({decoy});\n{to}Box.exchange({source});\n{T} {to} = {to}Box.exchange({decoy});",
    "{T} {to}Pair[2] = {{{decoy}, {source}}};\n{T} {to} = {to}Pair[1];",
    "{held} = {source};\n{T} {to} = {held};\n{held} = {decoy};",
    "{T} {to} = {decoy};\nif (lane > 1) {to} = {source}; else {to} = {source};",
)


@dataclass
class World:
    """What functions share. Each lane has a column of the integer image."""

    rows: list = field(default_factory=lambda: [0] * SIDE)

    @property
    def integers(self):
        return [value for value in self.rows for _ in range(LANES)]


def fields_of(record):
    """Each member, or each element of one that is an array, as its path, its selector and its type."""
    for i, part in enumerate(record.parts):
        if isinstance(part, Array):
            yield from (((i, k), f"m{i}[{k}]", part.element) for k in range(part.length))
        else:
            yield (i,), f"m{i}", part


def setters(record, language):
    """For HLSL, members of the struct; for GLSL, functions that follow it."""
    receiver, prefix = (f"inout {record.name} self, ", "self.") if language == GLSL else ("", "")
    return "".join(f"void set{n}({receiver}{declare(shape, 'value', language)}) {{ {prefix}{selector} = value; }}\n"
                   for n, (_, selector, shape) in enumerate(fields_of(record)))


def spell(patterns, run, *operands, **words):
    patterns = (patterns, patterns) if isinstance(patterns, str) else patterns
    return Statement(tuple(patterns[language].format(*(operand.texts[language] for operand in operands), **words) + "\n"
                           for language in (GLSL, HLSL)), run)


class Features:
    """`body` is the Statements that these go into."""

    def __init__(self, body, world):
        self.body = body
        self.random = body.random
        self.world = world

    def statement(self):
        return self.random.choice([self.set_by_methods, self.exchanged, self.selected, self.texture_read,
                                   self.buffer_read, self.image_access, self.through_shared_memory, self.wave])()

    def expr(self, shape):
        return self.body.expr(shape, has_effects=False)

    def result(self, shape, patterns, compute, *operands, **words):
        """The patterns declare the variable {v}, of type {t}."""
        name = self.body.name(shape)
        patterns = (patterns, patterns) if isinstance(patterns, str) else patterns
        typed = [pattern.replace("{t}", shape.spell(language)) for language, pattern in enumerate(patterns)]
        return spell(typed, lambda state: state.update({name: compute(*(each.run(state) for each in operands))}),
                     *operands, v=name, **words)

    def set_by_methods(self):
        record = self.body.structs[0]
        fields = list(fields_of(record))
        calls = range(len(fields))

        def compute(*values):
            parts = [[] for _ in record.parts]
            for (path, _, _), value in zip(fields, values):
                parts[path[0]] = value if len(path) == 1 else [*parts[path[0]], value]
            return parts

        patterns = ("{t} {v};" + "".join(f"\nset{n}({{v}}, {{{n}}});" for n in calls),
                    "{t} {v};" + "".join(f"\n{{v}}.set{n}({{{n}}});" for n in calls))
        return self.result(record, patterns, compute, *(self.expr(shape) for _, _, shape in fields))

    def exchanged(self):
        shape = self.body.expressions.primitive()
        hlsl = "Box<{t} > {v}Box = boxed<{t} >({0});\n{v}Box.exchange({1});\n{t} {v} = {v}Box.exchange({0});"
        return self.result(shape, ("{t} {v} = {1};", hlsl), lambda _, second: second,
                           self.expr(shape), self.expr(shape))

    def selected(self):
        shape, flips = self.body.expressions.primitive(), self.random.random() < 0.5
        patterns = ("{t} {v} = {0} == {flips} ? {1} : {2};", "{t} {v} = unless<{flips}, {t} >({0}, {1}, {2});")
        return self.result(shape, patterns, lambda flag, first, second: first if flag == flips else second,
                           self.expr(BOOL), self.expr(shape), self.expr(shape), flips=str(flips).lower())

    def detours(self, type_name, source, decoy, held):
        """HLSL statements, as a pattern, and the name that holds the resource after them."""
        text = ""
        for step in range(self.random.randint(0, 3)):
            name = f"r{self.body.names}_{step}"
            text += self.random.choice(DETOURS).format(T=type_name, to=name, source=source, decoy=decoy, held=held)
            text, source = text + "\n", name
        return text.replace("{", "{{").replace("}", "}}"), source

    def texture_read(self):
        layer = self.random.randrange(2)
        before, name = self.detours("Texture2D", f"textures[{layer}]", f"textures[{1 - layer}]", "heldTexture")
        reads = self.random.choice([
            ("fetch(textures[{layer}], {0})", "fetch({name}, {0})"),
            ("textureLod(sampler2D(textures[{layer}], nearest), vec2({0} + 0.5, 0.5) / 4, 0)",
             "{name}.SampleLevel(nearest, float2({0} + 0.5, 0.5) / 4, 0)"),
        ])
        patterns = (f"int {{v}} = int(dot({reads[GLSL]}, vec4(1, 0, 0, 10)));",
                    f"{before}int {{v}} = int(dot({reads[HLSL]}, float4(1, 0, 0, 10)));")
        return self.result(INT, patterns, lambda x: x + 10 * layer, masked(self.expr(UINT), 3), layer=layer, name=name)

    def buffer_read(self):
        before, name = self.detours("RWStructuredBuffer<uint>", "squares", "outputs", "heldBuffer")
        return self.result(UINT, ("uint {v} = squares[{0}];", before + "uint {v} = {name}[{0}];"), lambda i: i * i,
                           masked(self.expr(UINT), 63), name=name)

    def image_access(self):
        rows = self.world.rows
        patterns, combine = self.random.choice([
            (("uint {v} = imageLoad(integers, ivec2(lane, {0})).x;\n"
              "imageStore(integers, ivec2(lane, {0}), uvec4({1}));",
              "uint {v} = integers[uint2(lane, {0})];\nintegers[uint2(lane, {0})] = {1};"), lambda _, new: new),
            (("uint {v} = imageAtomicAdd(integers, ivec2(lane, {0}), {1});",
              "uint {v};\nInterlockedAdd(integers[uint2(lane, {0})], {1}, {v});"), lambda old, new: old + new),
        ])

        def compute(row, value):
            old, rows[row] = rows[row], UINT.wrap(combine(rows[row], value))
            return old

        return self.result(UINT, patterns, compute, masked(self.expr(UINT), SIDE - 1), self.expr(UINT))

    def through_shared_memory(self):
        pattern = "slots[lane] = {0} + lane;\nSYNC();\nuint {v} = slots[lane ^ 1u] - (lane ^ 1u);\nSYNC();"
        patterns = [pattern.replace("SYNC", name) for name in ("barrier", "GroupMemoryBarrierWithGroupSync")]
        return self.result(UINT, patterns, lambda value: value, self.expr(UINT))

    def wave(self):
        """The same sum in and around a branch that only some lanes take."""
        active = self.random.randint(1, LANES - 1)
        pattern = ("uint {v}Term = {0};\nuint {v} = SUM({v}Term);\nif (lane < {active}u) {v} += SUM({v}Term);\n"
                   "{v} = FIRST({v});")
        patterns = [pattern.replace("SUM", total).replace("FIRST", first) for total, first in
                    (("subgroupAdd", "subgroupBroadcastFirst"), ("WaveActiveSum", "WaveReadLaneFirst"))]
        return self.result(UINT, patterns, lambda value: UINT.wrap(value * (LANES + active)), self.expr(UINT),
                           active=active)
