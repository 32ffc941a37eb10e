"""A GLSL shader for each call. Argument N is the variable `aN`, or a constant."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from rows import STAGES, Argument, Call, Environment, Shader, Solver, Type, calls, choose, read_choices, read_tables

from built_in_probes import TYPE_EXTENSIONS, declare_resource
from probes import STAGE_PRELUDES

ENDINGS = dict(zip(STAGES, "vert tesc tese geom frag comp rgen rint rahit rchit rmiss rcall task mesh".split()))
VULKAN = ("-V", "--target-env", "vulkan1.3")
# The first that has the row is used: a version, whether it is ESSL, the tables' flags and the command's.
SETTINGS = [(460, False, "vulkan spirv", VULKAN), (320, True, "vulkan spirv", VULKAN), (460, False, "spirv", ("-G",)),
            (460, False, "vulkan spirv relaxedRules", (*VULKAN, "-R", "--amb")),
            (460, False, "vulkan spirv lenient", VULKAN), (120, False, "", ()), (100, True, "", ()),
            (300, True, "", ())]
STAGE_ORDER = ["fragment", "compute", *STAGES]

SCALARS = {"half": ("float16_t", "f16"), "float": ("float", ""), "bfloat16": ("bfloat16_t", "bf16"),
           **{name: (name, name[0]) for name in ("bool", "int", "uint", "double")},
           **{f"{name}{bits}": (f"{name}{bits}_t", f"{name[0]}{bits}") for name in ("int", "uint")
              for bits in (8, 16, 64)}}
PATTERNS = {
    "@" + name: spelling for spelling, names in {
        "sampler2D": "Sampler Mipmapped MipmappedSampler ColorSampler Old2D Planar", "sampler2DArray": "Old2DArray",
        "sampler2DShadow": "ShadowSampler OldShadow2D", "samplerCubeArrayShadow": "CubeArrayShadow",
        "sampler2DMS": "Multisampled", "sampler2DRect": "SingleLevel Unmipmapped OldRect", "sampler1D": "Old1D",
        "sampler3D": "Old3D", "samplerCube": "OldCube", "sampler1DShadow": "OldShadow1D",
        "sampler2DRectShadow": "OldShadowRect", "sampler1DArray": "Old1DArray",
        "sampler1DArrayShadow": "OldShadow1DArray", "sampler2DArrayShadow": "OldShadow2DArray",
        "image2D": "Image AnyImage", "image2DMS": "MultisampledImage", "subpassInput": "Subpass",
        "subpassInputMS": "MultisampledSubpass", "attachmentEXT": "TileImage", "atomic_uint": "Counter",
        "accelerationStructureEXT": "Scene", "rayQueryEXT": "Query", "hitObjectNV": "HitNV", "hitObjectEXT": "HitEXT",
        "VECTOR": "CooperativeFloats CooperativeVector", "yuvCscStandardEXT": "YuvStandard", "vec4": "Projective",
        "gl_TextureFootprint2DNV": "Footprint", "vec2": "Layered", "ivec2": "Position Offset Size",
    }.items() for name in names.split()}
OPENGL_ONLY = ("@Counter", "@SingleLevel", "@Unmipmapped")
WORDS = {"ACCUMULATOR": "coopmat<float16_t, 3, 16, 16, 2>", "MATRIX_A": "coopmat<float16_t, 3, 16, 16, 0>",
         "MATRIX_B": "coopmat<float16_t, 3, 16, 16, 1>", "MATRIX_NV": "fcoopmatNV<16, 3, 16, 16>",
         "VECTOR": "coopvecNV<float16_t, 8>"}
CONSTANTS = {"Scope": "1", "StorageSemantics": "0", "Semantics": "0", "Offset": "ivec2(1, 2)", "Component": "2",
             "Offsets": "ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3))", "ClusterSize": "4u"}
# Declared if the pattern is found in the roles or the call.
HELPERS = {
    r"Payload\b": "layout(location = 1) rayPayloadEXT vec4 payload;",
    r"\bCallable\b": "layout(location = 1) callableDataEXT vec4 callable;",
    r"traceNV": "layout(location = 1) rayPayloadNV vec4 payload;",
    r"executeCallableNV": "layout(location = 1) callableDataNV vec4 callable;",
    r"HitAttributes.*NV\(": "layout(location = 1) hitObjectAttributeNV vec2 attributes;",
    r"HitAttributes.*EXT\(": "layout(location = 1) hitObjectAttributeEXT vec2 attributes;",
    r"\bcombine\b": "float16_t combine(const in float16_t x, const in float16_t y) { return x; }",
    r"\bchange\b": "float16_t change(const in uint i, const in uint j, const in float16_t x) { return x; }",
    r"InvocationInterlock": "layout(pixel_interlock_ordered) in;",
}
MORE_EXTENSIONS = {r"fcoopmatNV": "GL_NV_cooperative_matrix", r"\bcoopmat|coopmatNV": "GL_KHR_memory_scope_semantics",
                   r"coopmatNV": "GL_EXT_shader_explicit_arithmetic_types_float16",
                   r"samplerCubeArrayShadow": "GL_EXT_texture_shadow_lod"}
CHOICES = read_choices("glsl_arguments.txt")


def spell(type_: Type, call: Call, earlier: list[str]) -> str:
    name, first = type_.name, earlier[0] if earlier else ""
    if name.startswith("$"):
        return earlier[int(name[1:])]
    if name in ("@Texel", "@Gathered", "@Datum"):
        if name == "@Datum":
            return {"u": "uint", "i": "int"}[first[0]] if "image" in first[1:] else "float"
        return "float" if "Shadow" in first and name == "@Texel" else "vec4"
    if name in ("@Coordinate", "@Direction"):
        count = int(next(iter(re.findall(r"\d", first)), 3))
        if name == "@Coordinate":
            count = max(count + ("Array" in first), 2) + 1 if "Shadow" in first else count + ("Array" in first)
        return f"vec{count}".replace("vec1", "float")
    if name.startswith("@") or name in ("void", "any", "string"):
        return PATTERNS.get(name, name)
    scalar, prefix = SCALARS.get(name, (f"float{name}_t", f"f{name}"))
    if type_.is_matrix:
        scalar = f"{prefix}mat{type_.columns}x{type_.size}"
    elif type_.size > 1:
        scalar = f"{prefix}vec{type_.size}" if type_.size <= 4 else f"vector<{scalar}, {type_.size}>"
    return scalar + (f"[{type_.length}]" if type_.length else "")


def constant_for(argument: Argument, spelt: str, call: Call) -> str | None:
    if "Barrier" in call.row.name and argument.role != "None":
        order = "2" if call.row.name.endswith("Wait") else "4"
        return {"Scope": "3", "StorageSemantics": "64"}.get(argument.role, order)
    if argument.role in CONSTANTS:
        return CONSTANTS[argument.role]
    return f"{spelt}(1)" if argument.is_constant else None


def declare(spelt: str, name: str, argument: Argument | None, environment: Environment) -> str:
    if "attachmentEXT" in spelt:
        return f"layout(location = 0) tileImageEXT highp {spelt} {name};"
    if re.search("sampler|image|subpass|acceleration|tensorARM|atomic_uint", spelt):
        return declare_resource(spelt, name) if "spirv" in environment.flags else f"uniform {spelt} {name};"
    if spelt.startswith("buffer "):
        return f"layout(binding = 0) buffer B{name} {{ {spelt[7:]} {name}[]; }};"
    if " in " in f" {spelt}":
        return f"layout(location = 0) {spelt} {name};"
    if argument and argument.passing.endswith("Reference") and not re.match("rayQuery|hitObject", spelt):
        return f"layout(binding = 0) buffer B{name} {{ {spelt} {name}; }};"
    return f"{spelt} {name};"


def write(call: Call, environment: Environment, extensions: frozenset[str], texel: str) -> tuple[str, str]:
    """The signature and the shader."""
    chosen = choose(CHOICES, call)
    types: list[str] = []
    values, lines = [], []
    for position in range(max(len(call.arguments), max(chosen, default=-1) + 1)):
        argument = call.arguments[position] if position < len(call.arguments) else None
        spelt = spell(argument.type, call, types) if argument else "any"
        choice = chosen.get(position, "")
        if choice.endswith("in"):
            spelt = f"{choice} {spelt}"
        elif choice and not choice.startswith("="):
            spelt = choice
        spelt = texel + spelt if position == 0 else spelt
        types.append(spelt)
        value = choice[1:] if choice.startswith("=") else argument and constant_for(argument, spelt, call)
        values.append(value or f"a{position}")
        if not value:
            lines.append(declare(WORDS.get(spelt, spelt), f"a{position}", argument, environment))
    result = spell(call.result, call, types)
    statement = f"{call.row.name}({', '.join(values)});"
    if call.row.name.startswith("createTensor"):
        result = "t" + call.row.name[7:] + f"<{', '.join(values)}>"
    if result != "void":
        lines.append(f"{WORDS.get(result, result)} result;")
        statement = "result = " + statement
    if "InvocationInterlock" in statement:
        statement = "beginInvocationInterlockARB(); endInvocationInterlockARB();"
    roles = " ".join(argument.role for argument in call.arguments)
    lines += [line for pattern, line in HELPERS.items() if re.search(pattern, f"{roles} {statement}")]
    text = "\n".join([*lines, f"void main() {{ {statement} }}\n"])

    extensions |= {name for pattern, name in (TYPE_EXTENSIONS | MORE_EXTENSIONS).items() if re.search(pattern, text)}
    prelude = re.sub(r"layout\(location = 1\).*", "", STAGE_PRELUDES[ENDINGS[environment.stage]])
    if extensions & {"GL_NV_ray_tracing", "GL_NV_mesh_shader"}:
        prelude = re.sub(r"#extension.*", "", prelude)
        extensions -= {"GL_EXT_ray_query"}
        text = text.replace("accelerationStructureEXT", "accelerationStructureNV")
    elif "GL_EXT_ray_tracing" in prelude and "rayQuery" not in text:
        extensions -= {"GL_EXT_ray_query"}
    head = [f"#version {environment.version}{' es' * (environment.is_es and environment.version > 100)}",
            *(f"#extension {name} : require" for name in sorted(extensions)), prelude]
    if environment.is_es:
        head += [f"precision mediump {name};" for name in ("float", *re.findall(r"sampler\w+", text))]
    shown = [spelt if value.startswith("a") else value for spelt, value in zip(types, values)]
    return f"{result} {call.row.name}({', '.join(shown)})", "\n".join([*head, text])


def shaders(grammar: Path) -> Iterator[Shader]:
    tables = read_tables("glslang/GLSL", grammar)
    solver = Solver(tables)
    environments = [(Environment(stage, frozenset(flags.split()), version, is_es), command)
                    for version, is_es, flags, command in SETTINGS for stage in STAGE_ORDER]
    for call in calls(tables):
        needs_opengl = any(argument.type.name in OPENGL_ONLY for argument in call.arguments)
        for environment, command in environments:
            if needs_opengl and "vulkan" in environment.flags:
                continue
            if (extensions := solver.extensions_for(call.conditions, environment)) is not None:
                break
        else:
            raise SystemExit(f"no setting has a row of '{call.row.name}'")
        # An image's type picks the opcode of an atomic.
        for texel in ("i", "u") if call.row.name.startswith("imageAtomic") else ("",):
            title, text = write(call, environment, extensions, texel)
            yield Shader(title, text, ENDINGS[environment.stage], command, "spirv" in environment.flags)
