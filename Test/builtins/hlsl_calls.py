"""An HLSL shader for each call. Argument N is the variable `aN`, or a constant; a method's object is `a0`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from rows import Argument, Call, Environment, Shader, Solver, Type, calls, choose, read_choices, read_tables

# The flags of each kind of object. A method is called on the first that has it.
OBJECTS = {
    "": "free", "vk::": "vk", "Texture2D<float4>": "texture dim2", "TextureCube<float4>": "texture cube",
    "Texture2DMS<float4>": "texture dim2 multisampled", "RWTexture2D<float4>": "rwtexture dim2",
    "RWTexture2DMS<float4>": "rwtexture dim2 multisampled", "SubpassInput<float4>": "subpass",
    "SubpassInputMS<float4>": "subpass multisampled", "RWStructuredBuffer<float4>": "rwstructured",
    "AppendStructuredBuffer<float4>": "append", "ConsumeStructuredBuffer<float4>": "consume",
    "RWByteAddressBuffer": "rwbytes", "PointStream<Vertex>": "stream", "RayQuery<0>": "rayquery",
    "vk::BufferPointer<Payload>": "pointer",
}
VALIDATOR = ("-V", "--target-env", "vulkan1.3", "-Od", "--amb", "--aml")
DXC = ("-spirv", "-fspv-target-env=vulkan1.3", "-fcgl", "-T", "PROFILE")
# The first that has the row is used: the tables' flags, and the command's.
SETTINGS = {"spirv16": VALIDATOR, "spirv16 native16": (*VALIDATOR, "--hlsl-enable-16bit-types"),
            "spirv16 dx9": (*VALIDATOR, "--hlsl-dx9-compatible"), "": (*VALIDATOR, "--target-env", "vulkan1.2"),
            "spirv16 dxc": DXC, "spirv16 dxc ignoresNaN": DXC, "spirv16 dxc native16": (*DXC, "-enable-16bit-types")}
ENTRY_POINTS = {
    "fragment": ("frag", "void main(PARAMETERS)"), "compute": ("comp", "[numthreads(4, 1, 1)] void main()"),
    "geometry": ("geom", "[maxvertexcount(1)] void main(point Vertex v[1], inout PointStream<Vertex> a0)"),
    "task": ("task", "[numthreads(1, 1, 1)] void main()"),
    "mesh": ("mesh", '[numthreads(1, 1, 1)] [outputtopology("line")] '
                     "void main(out vertices Vertex v[2], out indices uint2 i[1])"),
    "closesthit": ("rchit", "void main(inout Payload p, Payload h)"), "intersection": ("rint", "void main()"),
    "anyhit": ("rahit", "void main(inout Payload p, Payload h)"),
}
HELPERS = {
    "Payload": "struct Payload { float4 data; };", "Vertex": "struct Vertex { float4 position : SV_Position; };",
    "Matrix": "using Matrix = vk::SpirvOpaqueType<4456, float, vk::integral_constant<uint, 3>, "
              "vk::integral_constant<uint, 16>, vk::integral_constant<uint, 16>, vk::integral_constant<uint, 2> >;",
}
PATTERNS = {"@Sampler": "SamplerState", "@AnySampler": "SamplerState", "@Comparer": "SamplerComparisonState",
            "@Offset": "int2", "@Position": "int2", "@MipPosition": "int3", "@Gathered": "float4", "@Texel": "float4",
            "@Loaded": "uint", "@Stored": "uint", "@Scene": "RaytracingAccelerationStructure", "@Ray": "RayDesc"}
CHOICES = read_choices("hlsl_arguments.txt")


def spell(type_: Type, earlier: list[str]) -> str:
    name = type_.name
    if name.startswith("$"):
        return earlier[int(name[1:])]
    if name in ("@Coordinate", "@Direction"):
        return "float3" if "Cube" in earlier[0] else "float2"
    if name == "@Element":
        return re.findall(r"<(\w+)>", earlier[0])[0]
    name = PATTERNS.get(name, re.sub(r"(16|64)$", r"\1_t", name))
    if type_.is_matrix:
        return f"{name}{type_.columns}x{type_.size}"
    return name + (str(type_.size) if type_.size > 1 else "")


def declare(spelt: str, name: str, argument: Argument | None) -> str:
    if re.match(r"(?i)sampler|\w*Texture|\w+Buffer|Raytracing|groupshared", spelt):
        return f"{spelt} {name};"
    if spelt.startswith("Subpass"):
        return f"[[vk::input_attachment_index(0)]] {spelt} {name};"
    if argument and argument.passing == "Reference":
        return f"RWStructuredBuffer<{spelt}> {name};"
    return f"static {spelt} {name};"


def write(call: Call, owner: str, entry_point: str) -> tuple[str, str]:
    """The signature and the shader."""
    is_method = owner not in ("", "vk::")
    chosen = choose(CHOICES, call) | ({0: owner} if is_method else {})
    types: list[str] = []
    values, lines, statements = [], [], []
    for position in range(max(len(call.arguments), max(chosen, default=-1) + 1)):
        argument = call.arguments[position] if position < len(call.arguments) else None
        spelt = spell(argument.type, types) if argument else "any"
        choice, value = chosen.get(position, ""), f"a{position}"
        if choice.startswith("="):
            value, spelt = choice[1:], spelt.replace("any", "float2")
        elif argument and argument.role.startswith("Offset"):
            value = f"int2({position}, 1)"
        elif argument and argument.is_constant:
            value = "4"
        else:
            spelt = choice or spelt
            if spelt.startswith("RayQuery"):
                statements.append(f"{spelt} a0;")
            elif "Stream" not in spelt:
                lines.append(declare(spelt, value, argument))
                value += "[0]" * (f"Buffer<{spelt}>" in lines[-1])
        types.append(spelt)
        values.append(value)
    name = call.row.name + "<Payload>" * call.row.name.endswith("pointer_cast")
    if call.row.name == "GetDimensions" and call.row.is_variadic:
        lines.append("static uint a1, a2;")
        types, values = [*types, "uint", "uint"], [*values, "a1", "a2"]
    statement = f"a0.{name}({', '.join(values[1:])});" if is_method else f"{owner}{name}({', '.join(values)});"
    result = spell(call.result, types)
    if result != "void":
        lines.append(f"static {result} result;")
        statement = "result = " + statement
    if name.startswith("__"):  # For the headers, which are inside the namespace.
        lines.append(f"namespace vk {{ void call() {{ {statement.replace('vk::', '')} }} }}")
        statement = "vk::call();"
    parameters = {"smooth": "float2 smooth : A", "flat": "nointerpolation float2 flat : A"}.get("".join(values[:1]), "")
    text = "\n".join([*lines, entry_point.replace("PARAMETERS", parameters), "{", *statements, statement, "}\n"])
    shown = [spelt if re.match(r"a\d", value) else value for spelt, value in zip(types, values)]
    helpers = [line for word, line in HELPERS.items() if re.search(rf"\b{word}\b", text)]
    return f"{result} {call.row.name}({', '.join(shown)})", "\n".join([*helpers, text])


def stage_for(call: Call, owner: str, solver: Solver) -> str:
    if "Stream" in owner:
        return "geometry"
    if call.row.name.startswith(("Interlocked", "Barrier", "ext_execution_mode_id")):
        return "compute"
    rules = [rule.availability for rule in solver.tables.records["StageRule"]
             if rule.name == call.row.name and "RayQuery" not in owner]
    return next(stage for stage in ENTRY_POINTS
                if solver.extensions_for(rules, Environment(stage, frozenset(["dxc"]))) is not None)


def shaders(grammar: Path) -> Iterator[Shader]:
    tables = read_tables("hlsl", grammar)
    solver = Solver(tables)
    environments = [(Environment("", frozenset(f"{flags} {kind}".split())), flags, owner)
                    for flags in SETTINGS for owner, kind in OBJECTS.items()]
    for call in calls(tables):
        for environment, flags, owner in environments:
            is_possible = "dx9" in flags or not call.row.name.startswith("tex")
            if is_possible and solver.extensions_for(call.conditions, environment) is not None:
                break
        else:
            raise SystemExit(f"no setting has a row of '{call.row.name}'")
        ending, entry_point = ENTRY_POINTS[stage_for(call, owner, solver)]
        title, text = write(call, owner, entry_point)
        profile = "cs_6_8" if ending == "comp" else "ps_6_8"
        yield Shader(title + " in shale-dxc" * ("dxc" in flags), text, ending + ".hlsl",
                     tuple(flag.replace("PROFILE", profile) for flag in SETTINGS[flags]))
