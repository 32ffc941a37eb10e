"""A use of each function, variable and constant that `glslangValidator --dump-builtin-symbols` lists."""

from __future__ import annotations

import re
from collections.abc import Iterator

from probes import MOST_EXTENSIONS, TABLES, Probe, Setting

PREFIXES = {"float": "", "int": "i", "uint": "u", "bool": "b", "double": "d", "bfloat16_t": "bf16"}
_EXPLICIT = "GL_EXT_shader_explicit_arithmetic_types_"
TYPE_EXTENSIONS = {
    r"\b(u?int8_t|[iu]8vec)": _EXPLICIT + "int8", r"\b(u?int16_t|[iu]16vec)": _EXPLICIT + "int16",
    r"\b(u?int64_t|[iu]64vec)": _EXPLICIT + "int64", r"\b(float16_t|f16vec|f16mat)": _EXPLICIT + "float16",
    r"\b(bfloat16_t|bf16vec)": "GL_EXT_bfloat16", r"\bf16(sampler|image|texture|subpass)":
    "GL_AMD_gpu_shader_half_float_fetch", r"\b[iu]64image": "GL_EXT_shader_image_int64",
    r"\bvector<": "GL_EXT_long_vector", r"\bcoopmat<": "GL_KHR_cooperative_matrix",
    r"\bcoopvecNV": "GL_NV_cooperative_vector", r"rayQueryEXT|accelerationStructure": "GL_EXT_ray_query",
    r"__explicitInterpAMD": "GL_AMD_shader_explicit_vertex_parameter",
    r"attachmentEXT": "GL_EXT_shader_tile_image", r"\btensorARM": "GL_ARM_tensors",
    r"hitObjectNV": "GL_NV_shader_invocation_reorder", r"hitObjectEXT": "GL_EXT_shader_invocation_reorder",
    r"tensor(Layout|View)NV": "GL_NV_cooperative_matrix2", r"gl_TextureFootprint": "GL_NV_shader_texture_footprint",
    **{rf"\bf(loat)?{name}": f"GL_EXT_float_{name}" for name in "e5m2 e4m3 e3m2 e2m3 e2m1 ue8m0 mxint8".split()},
}
# The listing leaves out the parameters of these types.
GENERIC_TYPES = {
    "coopmat": "coopmat<float, 3, 16, 16, 2>", "coopvecNV": "coopvecNV<float, 8>", "tensorARM": "tensorARM<int, 4>",
    "tensorLayoutNV": "tensorLayoutNV<2>", "tensorViewNV": "tensorViewNV<2>",
    "accelerationStructureNV": "accelerationStructureEXT",
}
LONG_VECTOR_ELEMENTS = ("float", "int", "uint", "bool", "double", "float16_t", "uint16_t", "int64_t", "uint64_t")
_QUALIFIERS = re.compile(r"\b(global|const|in|out|inout|coherent|volatile|nontemporal|readonly|writeonly|highp|mediump|"
                         r"lowp|uniform|flat|smooth|patch|temp|perprimitive\w*|perviewNV)\b|layout\([^)]*\)|"
                         r"^\s*(gl_\w+|fragColor)")
_RESOURCE = re.compile(r"sampler|image|texture\d|texture[CB]|subpass|accelerationStructure|tensorARM|atomic_uint")
# Types that some versions lack, where naming one is a syntax error.
_VERSIONED = {r"\b(double|dvec|dmat)": (400, None), r"CubeArray": (400, 320), r"image|atomic_uint": (420, 310),
              r"2DMS": (150, 310), r"2DMSArray|Buffer": (150, 320), r"1D|Rect|image2DMS": (140, None)}


def spell_type(listed: str, element: str = "float") -> str | None:
    """'in highp 3-component vector of uint x' is 'uvec3'."""
    text = _QUALIFIERS.sub("", listed).strip()
    if found := re.match(r"(?:unsized 1|(\d+))-element array of (.*)", text):
        inner = spell_type(found[2], element)
        return inner and f"{inner}[{found[1] or 8}]"
    if found := re.match(r"(\d)(?:-component vector|X(\d) matrix) of (\w+)", text):
        prefix = PREFIXES.get(found[3], re.sub(r"^(.)(?:loat|int|nt)(.*)_t", r"\1\2", found[3]))
        return f"{prefix}mat{found[1]}x{found[2]}" if found[2] else f"{prefix}vec{found[1]}"
    if found := re.match(r"vector<(\d+)> (\w+)", text):
        return f"vector<{found[2]}, {found[1]}>"
    if found := re.match(r"structure of (\w+)", text):
        return found[1]
    word = text.split()[0] if text else "unknown"
    if word == "vector":
        return f"vector<{element}, 5>"
    return None if word in ("unknown", "block", "structure") else GENERIC_TYPES.get(word, word)


def exists_in(setting: Setting, text: str) -> bool:
    number = int(setting.version.split()[0])
    return all(least[setting.is_es] and number >= least[setting.is_es]
               for pattern, least in _VERSIONED.items() if re.search(pattern, text))


def declare_resource(spelt: str, name: str) -> str:
    layout = "binding = 0"
    if "subpass" in spelt:
        layout += ", input_attachment_index = 0"
    elif found := re.match(r"(\w*)image", spelt):
        layout += ", " + {"": "r32f", "f16": "r16f", "i": "r32i", "u": "r32ui", "i64": "r64i", "u64": "r64ui"}[found[1]]
    precision = "" if re.match("acceleration|tensor|f16|.64", spelt) else "highp "
    return f"layout({layout}) uniform {precision}{spelt} {name};"


def constants_for(name: str, count: int) -> list[int]:
    """Integer arguments are 1, but for memory semantics and scopes."""
    ending = []
    if re.match("(image)?[aA]tomic", name) and count >= (6 if name.endswith("Swap") else 4):
        ending = [0] * (4 if name.endswith("Swap") and count > 6 else 2)
    elif re.match("controlBarrier|memoryBarrier$", name) and count:
        ending = [3, 3, 64, 2 if name.endswith("Wait") else 4][-count:]
    return [1] * (count - len(ending)) + ending


def call(name: str, result: str, parameters: list[str], element: str) -> tuple[str, str] | None:
    declarations, locals_, arguments = [], [], []
    for position, (listed, constant) in enumerate(zip(parameters, constants_for(name, len(parameters)))):
        spelt = spell_type(listed, element)
        argument = f"a@_{position}"
        if not spelt:
            return None
        if "attachmentEXT" in spelt:
            declarations.append(f"layout(location = #) tileImageEXT highp {spelt} {argument};")
        elif _RESOURCE.search(spelt):
            declarations.append(declare_resource(spelt, argument))
        elif "coherent" in listed:
            declarations.append(f"layout(binding = 0) buffer B@_{position} {{ {spelt} {argument}; }};")
        elif name.startswith("interpolateAt") and position == 0:
            mode = "__explicitInterpAMD" if name.endswith("AMD") else ""
            declarations.append(f"layout(location = #) {mode} in {spelt} {argument};")
        elif not re.search(r"\b(in)?out\b", listed) and re.fullmatch(r"u?int|bool|[iu]vec\d", spelt):
            argument = f"{spelt}({constant})"
        elif spelt == "ivec2[4]":
            argument = "ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3))"
        else:
            locals_.append(f"{spelt} {argument};")
        arguments.append(argument)
    spelt = spell_type(result, element)
    receiver = f"{spelt} r = " if spelt and not re.match("void|vector|coop|tensor", spelt) else ""
    return " ".join(declarations), " ".join([*locals_, f"{receiver}{name}({', '.join(arguments)});"])


def uses(name: str, listed: str) -> Iterator[tuple[str, str, str]]:
    """The subject, declarations and statements of each probe for one line of the listing."""
    if found := re.match(rf"(.*?) {name}\((.*)\)", re.sub(r"structure\{[^}]*\}", "structure", listed)):
        parameters = [part for part in found[2].split(",") if part.strip()]
        is_long = any(re.search(r"(?<!component )vector(?!<)", part) for part in parameters)
        for element in LONG_VECTOR_ELEMENTS if is_long else ["float"]:
            # glslang lists this one without its parameters, and crashes on such a call.
            if name != "saturatedConvertEXT" and (made := call(name, found[1], parameters, element)):
                yield name, *made
    elif found := re.match(r"(.*?)block\{(.*)\}", listed):
        index = "[gl_InvocationID]" if name == "gl_out" else "[0]"
        for member in found[2].split(","):
            field = member.split()[-1]
            yield from accesses(field, f"{name}{index}.{field}", member)
    else:
        yield from accesses(name, name, listed)


def accesses(subject: str, place: str, listed: str) -> Iterator[tuple[str, str, str]]:
    if spelt := spell_type(listed):
        place += "[0]" * spelt.count("[")
        spelt = spelt.split("[")[0]
        yield subject, "", f"{spelt} r = {place};"
        if "const" not in listed:
            yield subject, "", f"{spelt} r; {place} = r;"


def shape_of(name: str, listed: str, detail: str) -> str:
    """Of the lines that have the same shape, only the first is probed."""
    if detail == "names":
        return name + listed.partition("<GL_")[2]
    if detail == "types":
        listed = re.sub(r"\d-component|\dX\d", "N", listed)
        if _RESOURCE.search(listed):
            listed = re.sub(r"\b[iu](sampler|texture)|\bu(?:64)?(image)|\bu?int\b|\bfloat\b", r"\1\2", listed)
    return name + listed


def built_in_probes(setting: Setting, listing: str, detail: str, only_own: bool) -> Iterator[Probe]:
    """Each use is tried with only what its types need, with each extension listed for it, and with most.

    `detail` is 'names', 'types' or 'overloads'. `only_own` leaves out what all stages have."""
    if only_own:
        listing = listing.partition("LEVEL 1")[2].partition("LEVEL 0")[0]
    listed_names = set(re.findall(r"(?m)^(\w+):", listing))
    seen = set()
    for name, listed in re.findall(r"(?m)^(\w+): (.*)$", listing):
        extensions = re.findall(r"GL_\w+", listed.partition("<GL_")[1] + listed.partition("<GL_")[2])
        for number, (subject, declarations, statements) in enumerate(uses(name, listed.partition(" <GL_")[0])):
            text = declarations + statements
            shape = shape_of(name, listed, detail), number
            if shape in seen or not exists_in(setting, text):
                continue
            needed = tuple(extension for pattern, extension in TYPE_EXTENSIONS.items() if re.search(pattern, text))
            if needed and int(setting.version.split()[0]) < (320 if setting.is_es else 450):
                continue
            seen.add(shape)
            for more in [(), *((extension,) for extension in extensions[:3] if extension != "GL_NV_mesh_shader")]:
                yield Probe(subject, declarations, statements, tuple(sorted({*needed, *more})))
            if "attachmentEXT" not in text:
                yield Probe(subject, declarations, statements, MOST_EXTENSIONS)
    # The listing does not name the members of blocks that have no instance name.
    for name in sorted({row.name for row in TABLES.records["BuiltInMember"] if row.name[:3] == "gl_"} - listed_names):
        for place in (name, name + "[0]"):
            yield from (Probe(name, "", f"{place} = {place};", extensions) for extensions in ((), MOST_EXTENSIONS))
