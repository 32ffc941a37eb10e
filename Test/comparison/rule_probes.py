"""Every layout qualifier, qualifier, attribute and conversion between scalars, where it belongs and where not."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator

from probes import MOST_EXTENSIONS, TABLES, Probe, Setting

# `$` stands for the qualifier.
PLACES = {
    "default input": ("$ in;", ""),
    "default output": ("$ out;", ""),
    "default uniform": ("$ uniform;", ""),
    "default buffer": ("$ buffer;", ""),
    "input": ("layout(location = #) $ in vec2 v@{in};", "vec2 r = v@{in0};"),
    "output": ("layout(location = #) $ out vec2 v@{out};", "v@{out0} = vec2(1);"),
    "input block": ("layout(location = #) $ in B@ { vec2 m; } v@{in};", "vec2 r = v@{in0}.m;"),
    "output block": ("layout(location = #) $ out B@ { vec2 m; } v@{out};", "v@{out0}.m = vec2(1);"),
    "input member": ("layout(location = #) in B@ { $ vec2 m; } v@{in};", "vec2 r = v@{in0}.m;"),
    "output member": ("layout(location = #) out B@ { $ vec2 m; } v@{out};", "v@{out0}.m = vec2(1);"),
    "uniform block": ("layout(binding = 0) $ uniform B@ { mat2 v@; };", "mat2 r = v@;"),
    "buffer block": ("layout(binding = 0) $ buffer B@ { mat2 v@; };", "mat2 r = v@;"),
    "uniform member": ("layout(binding = 0) uniform B@ { $ mat2 v@; };", "mat2 r = v@;"),
    "buffer member": ("layout(binding = 0) buffer B@ { $ mat2 v@; };", "mat2 r = v@;"),
    "sampler": ("layout(binding = 0) $ uniform sampler2D v@;", "textureSize(v@, 0);"),
    "image": ("layout(binding = 0, r32f) $ uniform highp image2D v@;", "imageSize(v@);"),
    "shared": ("$ shared float v@;", "v@ = 1.0;"),
    "global": ("$ float v@;", "v@ = 1.0;"),
    "constant": ("$ const float v@ = 1.0;", "float r = v@;"),
    "local": ("", "$ float v = 1.0;"),
    "parameter": ("void f@($ float v) {}", "float r; f@(r);"),
    "result": ("$ float f@() { return 1.0; }", "f@();"),
    "struct": ("$ struct S@ { float m; };", "S@ r;"),
    "struct member": ("struct S@ { $ float m; };", "S@ r;"),
    "declared output": ("layout(location = #) out vec2 v@{out}; $ v@;", "v@{out0} = vec2(1);"),
}
_INTERFACE = re.compile("input|output")
QUALIFIERS = ("smooth flat noperspective centroid sample patch invariant precise highp mediump const coherent volatile "
              "restrict readonly writeonly devicecoherent nonprivate nontemporal nonuniformEXT perprimitiveEXT "
              "pervertexEXT in out inout uniform").split()
_TAKES_VALUE = re.compile(r"::(Location|Component|Index|Set|Binding|Offset|Align|Xfb\w+|Stream|InputAttachment|"
                          r"ConstantId|\w+Align|\w+WithValue|ViewCount|\w+Size|HeapOffset|LocalSizeId|TileShad\w+),")
SCALARS = {
    "bool": "", "int": "", "uint": "", "float": "", "double": "",
    "int8_t": "8bit_storage|types(_int8)?$|NV_gpu", "uint8_t": "8bit_storage|types(_int8)?$|NV_gpu",
    "int16_t": "16bit_storage|types$|int16|NV_gpu", "uint16_t": "16bit_storage|types$|int16|NV_gpu",
    "int64_t": "types$|int64|NV_gpu", "uint64_t": "types$|int64|NV_gpu",
    "float16_t": "16bit_storage|types$|_float16|half_float|NV_gpu", "bfloat16_t": "bfloat16", "floate4m3_t": "e4m3",
    "floate5m2_t": "e5m2", "floatue8m0_t": "ue8m0",
}
_EXPLICIT = "GL_EXT_shader_explicit_arithmetic_types"
_STORAGE = ("GL_EXT_shader_16bit_storage", "GL_EXT_shader_8bit_storage")
ARITHMETIC_EXTENSIONS = [
    (), _STORAGE, (_EXPLICIT,), ("GL_ARB_gpu_shader_int64",), ("GL_NV_gpu_shader5",),
    ("GL_EXT_shader_implicit_conversions",), ("GL_AMD_gpu_shader_half_float", *_STORAGE),
    ("GL_AMD_gpu_shader_int16", *_STORAGE), ("GL_AMD_gpu_shader_half_float", "GL_AMD_gpu_shader_int16"),
    *((f"{_EXPLICIT}_{name}", *_STORAGE) for name in "int8 int16 int32 int64 float16".split()),
    ("GL_EXT_bfloat16", "GL_EXT_float_e4m3"),
    (_EXPLICIT, "GL_EXT_bfloat16", "GL_EXT_float_e4m3", "GL_EXT_float_e5m2", "GL_EXT_float_ue8m0"),
]
# `a` has the type A, and `b` the type B.
CONVERSIONS = {
    "assignment": ("", "a = b;"),
    "constructor": ("", "a = A(b);"),
    "constant": ("", "a = A(B(1));"),
    "sum": ("", "a = a + b;"),
    "compound assignment": ("", "a *= b;"),
    "comparison": ("", "bool r = a < b;"),
    "equality": ("", "bool r = a == b;"),
    "shift": ("", "a = a << b;"),
    "mask": ("", "a &= b;"),
    "choice": ("", "bool c; a = c ? a : b;"),
    "argument": ("void f@(A x) {}", "f@(b);"),
    "result": ("A f@() { return b; }", "a = f@();"),
}
ATTRIBUTED = {"loop": ("", "$ for (int i = 0; i < 2; ++i) {}"), "branch": ("", "bool c; $ if (c) {}"),
              "switch": ("", "int i; $ switch (i) { case 0: break; }"), "function": ("void f@() $ {}", "f@();")}


def placed(setting: Setting, qualifier: str, subject: str, extensions: tuple[str, ...]) -> Iterator[Probe]:
    arrays = {"{in}": "[]" if setting.stage in ("tesc", "tese", "geom") else "",
              "{out}": "[]" if setting.stage in ("tesc", "mesh") else ""}
    arrays["{in0}"] = arrays["{in}"] and "[0]"
    arrays["{out0}"] = arrays["{out}"] and ("[gl_InvocationID]" if setting.stage == "tesc" else "[0]")
    for place, texts in PLACES.items():
        # What is neither an input nor an output is alike in all stages.
        if bool(_INTERFACE.search(place)) != (setting.stage == "comp") or place == "default input":
            declarations, statements = (re.sub(r"\{(in|out)0?\}", lambda found: arrays[found[0]], text)
                                        .replace("$", qualifier) for text in texts)
            yield Probe(f"{subject} on {place}", declarations, statements, extensions)


def layout_probes(setting: Setting) -> Iterator[Probe]:
    kinds = set()
    for row in TABLES.records["LayoutName"]:
        # One stands for all formats, and one for all blend equations.
        kind = row.initializer.split(",")[0] if re.search("::(Format|BlendEquation)", row.initializer) else row.name
        if kind.lower() in kinds:
            continue
        kinds.add(kind.lower())
        takes_value = bool(_TAKES_VALUE.search(row.initializer))
        for extensions in ((), MOST_EXTENSIONS):
            for value in (" = 0", " = 1", " = 16") if takes_value else ("",):
                yield from placed(setting, f"layout({row.name}{value})", f"layout {row.name}", extensions)
        wrong = row.name if takes_value else f"{row.name} = 1"
        yield Probe(f"layout {row.name} with a wrong value", f"layout({wrong}) in;", "", MOST_EXTENSIONS)


def qualifier_probes(setting: Setting) -> Iterator[Probe]:
    for qualifier in QUALIFIERS:
        is_keyword = {"noperspective": not setting.is_es, "pervertexEXT": setting.stage == "frag"}
        if is_keyword.get(qualifier, True):
            yield from placed(setting, qualifier, qualifier, MOST_EXTENSIONS)
    types = "bool int uvec2 double mat2 float[2] int[2] float[2][2] uint8_t int16_t float16_t int64_t S@ S@[2]".split()
    for spelt, (place, texts) in itertools.product(types, PLACES.items()):
        if _INTERFACE.search(place) and "vec2" in texts[0] and (spelt != "double" or not setting.is_es):
            for probe in placed(setting, "", f"type {spelt}", MOST_EXTENSIONS):
                if probe.subject.endswith(f" on {place}") and "declared" not in place:
                    text = probe.declarations.replace("vec2", spelt)
                    uses = probe.statements.replace("vec2(1)", "r").replace("vec2 r", "r")
                    yield Probe(probe.subject, "struct S@ { int m; }; " + text, f"{spelt} r; {uses}", MOST_EXTENSIONS)


def attribute_probes(_: Setting) -> Iterator[Probe]:
    names = [row.name for row in TABLES.records["AttributeName"]] + ["unknown"]
    for extensions in (("GL_EXT_control_flow_attributes",), MOST_EXTENSIONS):
        for name, (place, texts) in itertools.product(names, ATTRIBUTED.items()):
            for arguments in ("", "(2)", "(0)", "(-1)", "(2u)", "(1.5)", "(true)"):
                if "inline" not in name or (extensions, place, arguments) == (MOST_EXTENSIONS, "function", ""):
                    yield Probe(f"attribute {name}{arguments} on {place}",
                                *(text.replace("$", f"[[{name}{arguments}]]") for text in texts), extensions)


def conversion_probes(setting: Setting, extensions: tuple[str, ...]) -> Iterator[Probe]:
    """glslang keeps an extension's conversions once it is disabled, so each set needs a file of its own."""
    types = [name for name, pattern in SCALARS.items() if (name != "double" or not setting.is_es) and
             (not pattern or any(re.search(pattern, extension) for extension in extensions))]
    block = "layout(binding = 0) buffer Data { " + "".join(f"{name} stored_{name}; " for name in types) + "};"
    for a, b, (kind, texts) in itertools.product(types, types, CONVERSIONS.items()):
        words = {"A": a, "B": b, "a": f"stored_{a}", "b": f"stored_{b}"}
        yield Probe(f"{kind} to {a} from {b}", *(re.sub(r"\b[ABab]\b", lambda found: words[found[0]], text)
                                                 for text in texts), extensions, block)
