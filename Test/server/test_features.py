"""Each feature, in GLSL and in both dialects of HLSL."""

import json
import os
import subprocess

from client import ResponseError, apply_edits
from samples import DIALECTS, TEMPLATES
from support import ERROR, WARNING, ServerTest


def in_each_dialect(test):
    def run(self):
        for dialect in DIALECTS:
            with self.subTest(dialect):
                self.open_sample(dialect)
                test(self)
            self.client.close(self.uri(self.name))
    return run


class SampleTest(ServerTest):
    def open_sample(self, dialect):
        name, text, header, flags = DIALECTS[dialect]
        self.name, self.header = f"{dialect}/{name}", f"{dialect}/light.h"
        self.write({self.name: text, self.header: header, f"{dialect}/compile_flags.txt": flags})
        self.open(self.name)
        self.is_glsl = dialect == "glsl"
        self.vec = "vec" if self.is_glsl else "float"

    def fixed(self):
        """The text after the one quick fix of the one error."""
        [error] = self.diagnostics(severity=ERROR)
        [action] = self.ask("codeAction", range=error["range"], context={"diagnostics": [error]})
        return apply_edits(self.texts[self.current], action["edit"]["changes"][self.current])


class Diagnostics(SampleTest):
    @in_each_dialect
    def test_errors_come_and_go(self):
        self.assertEqual(self.diagnostics(), [])
        self.replace("texel *= inner", "texel *= outer")
        [error] = self.diagnostics(severity=ERROR)
        self.assertEqual((self.text_in(error["range"]), error["code"]), ("outer", "undeclared"))
        self.replace("outer", "inner")
        self.assertEqual(self.diagnostics(), [])

    @in_each_dialect
    def test_a_note_elsewhere_is_related_information(self):
        self.replace("texel *= inner;", "float inner = 2.0; texel *= inner;")
        [error] = self.diagnostics(severity=ERROR)
        [note] = error["relatedInformation"]
        self.assertEqual(self.marked(note["location"])[1], "float |inner = DIMMED(uv.x);")

    @in_each_dialect
    def test_line_directives_move_nothing(self):
        self.replace("        texel *= inner", '#line 500 "other"\n        texel *= outer')
        [error] = self.diagnostics(severity=ERROR)
        self.assertEqual(self.text_in(error["range"]), "outer")

    @in_each_dialect
    def test_a_misspelt_name_has_a_fix(self):
        original = self.texts[self.current]
        for right, wrong in (("*= inner", "*= inenr"), ("sun.color", "sun.colour"), ("* falloff(", "* fallof(")):
            self.replace(right, wrong)
            self.assertEqual(self.fixed(), original)
            self.replace(wrong, right)

    def test_a_missing_extension_has_a_fix(self):
        self.open("a.frag", "#version 450\nvoid main() { demote; }\n")
        fixed = self.fixed()
        self.assertEqual(fixed.split("\n")[1], "#extension GL_EXT_demote_to_helper_invocation : require")
        self.client.change(self.current, fixed)
        self.assertEqual(self.diagnostics(), [])

    def test_link_errors_are_shown(self):
        self.open("a.vert", "#version 450\nvoid f();\nvoid main() { f(); }\n")
        self.assertIn("'f'", self.errors()[0])

    def test_the_warnings_of_wall_are_on_until_the_flags_say_otherwise(self):
        shaders = {"a.vert": "#version 450\nvoid main() { float spare; gl_Position = vec4(0); }\n",
                   "a.vert.hlsl": "float4 main() : SV_Position { float spare; return 0; }\n"}
        for name, text in shaders.items():
            self.open(name, text)
            [warning] = self.diagnostics(severity=WARNING)
            self.assertEqual((self.text_in(warning["range"]), warning["tags"]), ("spare", [1]))
        for flags, severities in (("-Werror", [WARNING]), ("-Wall -Werror", [ERROR]), ("-Wno-unused-variable", [])):
            self.write({"compile_flags.txt": "glslc " + flags})
            self.client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": self.uri("compile_flags.txt")}]})
            for name in shaders:
                self.assertEqual([one["severity"] for one in self.diagnostics(name)], severities, flags)


class Hover(SampleTest):
    @in_each_dialect
    def test_types_and_comments(self):
        self.assertIn(f"\n{self.vec}4 texel\n", self.hover("te|xel *= inner"))
        self.assertIn(f"\n{self.vec}3 rgb\n", self.hover("texel.r|gb"))
        self.assertRegex(self.hover("sun.co|lor"), rf"(?s)\n{self.vec}3 color\n.*\nLinear\.$")
        self.assertRegex(self.hover("rgb) * fall|off"), r"(?s)\nfloat falloff\(Light light, float away\)\n.*"
                         r"How much of a light arrives.\nIt falls off with the distance.$")
        self.assertRegex(self.hover("color * fall|off"), r"\nfloat falloff\(float away\)\n```$")
        self.assertIn("float reach;", self.hover("Li|ght sun"))
        self.assertIn(f"{self.vec}3 base", self.hover("ba|se);"))
        self.assertIsNone(self.ask("hover", " *|= inner"))

    @in_each_dialect
    def test_constants_and_macros(self):
        self.assertRegex(self.hover("DIM|MED"), r"(?s)#define DIMMED\(x\) \(SQUARE\(x\) \* dimming\).*"
                         r"Expands to:.*\( ?\( ?\(uv ?\. ?x\) \* \(uv ?\. ?x\) ?\) \* dimming\)")
        self.open(self.header)
        self.assertIn("const float dimming = 0.25", self.hover("* dim|ming)"))
        self.client.close(self.current)

    @in_each_dialect
    def test_offsets_and_bindings(self):
        offset = 16 if self.is_glsl else 4
        self.assertIn(f"offset {offset}, size 12", self.hover("e|ye;"))
        self.assertIn("set 1, binding 2", self.hover("S|cene"))
        self.assertIn("set 0, binding 3", self.hover("al|bedo"))

    @in_each_dialect
    def test_it_survives_errors(self):
        self.replace("texel *= inner;", "texel *= inner + missing; texel = (;")
        self.assertIn("float inner", self.hover("*= in|ner"))
        self.assertIn("shade(", self.hover("(sh|ade(texel.rgb"))

    def test_offsets_are_those_of_the_module(self):
        self.write({"compile_flags.txt": "-spirv -T ps_6_0 -fvk-use-dx-layout -fvk-b-shift 10 all",
                    "a.hlsl": "struct P { float a; float3x3 b; float2 c[2]; float d; };\n"
                              "ConstantBuffer<P> p : register(b1);\nfloat4 main() : SV_Target { return p.d; }\n"})
        command = [os.environ["SHALE_COMMAND"].replace("glslangValidator", "shale-dxc"), "a.hlsl", "-Fo", "a.spv"]
        subprocess.run([*command, "@compile_flags.txt", "--reflect-json", "a.json"], cwd=self.folder, check=True)
        reflection = json.loads((self.folder / "a.json").read_text())
        [resource] = reflection["modules"][0]["descriptors"]
        self.open("a.hlsl")
        self.assertIn(f"ConstantBuffer<P> p\n```\n\nset 0, binding {resource['binding']}", self.hover("|p.d"))
        self.assertEqual(resource["binding"], 11)
        for member, place in zip(resource["block"]["members"], ("|a;", "|b;", "|c[", "|d;")):
            self.assertIn(f"offset {member['offset']},", self.hover(place))

    def test_glsl_built_ins(self):
        self.open_sample("glsl")
        self.assertRegex(self.hover("tex|ture("), r"(?s)^```glsl\nvec4 texture\(sampler2D, vec2\)\n.*bias")
        self.assertIn("vec4 gl_FragCoord", self.hover("gl_Frag|Coord"))
        self.assertIn("location 4", self.hover("albedo, u|v"))
        self.replace("texel *= inner", "texel *= dFdxFine(inner) * gl_MaxDrawBuffers")
        self.assertRegex(self.hover("dFdx|Fine"), r"(?s)vecN dFdxFine\(vecN\).*version 450 or .*derivative\\_control")
        self.assertIn("gl_MaxDrawBuffers = 8", self.hover("gl_Max|"))

    def test_hlsl_built_ins(self):
        self.open_sample("dxc")
        self.assertIn("```hlsl\nfloat4 Sample(SamplerState, float2)\n", self.hover(".Sam|ple("))
        self.assertIn("floatN saturate(floatN)", self.hover("satu|rate"))

    def test_templates(self):
        self.open("a.comp.hlsl", TEMPLATES)
        self.assertEqual(self.diagnostics(), [])
        self.assertIn("float twice(float value)", self.hover("::tw|ice"))
        self.assertIn("template <typename T> T twice(T value)", self.hover("T tw|ice"))
        self.assertIn("Mode Exact = 1", self.hover("::Ex|act"))
        self.assertIn("float energy()", self.hover("one.en|ergy"))
        self.assertIn("offset 0, size 4", self.hover("].we|ight"))

    def test_text_stays_text(self):
        self.open("a.vert", '#version 450\n// # <b>[x](http://y) `z`\n// 1. two\n#define M "```"\nvoid main() {}\n')
        self.assertEqual(self.hover("define |M"), '````glsl\n#define M "```"\n````\n\n'
                         r"\# \<b\>\[x\](http\://y) \`z\`" "\n" r"1\. two")


class Navigation(SampleTest):
    def definition(self, place):
        [location] = self.ask("definition", place)
        return self.marked(location)

    def references(self, place, declarations=True):
        locations = self.ask("references", place, context={"includeDeclaration": declarations})
        return sorted(self.marked(location) for location in locations)

    def renamed(self, place, name):
        changes = self.ask("rename", place, newName=name)["changes"]
        return {uri.rpartition("/")[2]: apply_edits(self.texts[uri], edits) for uri, edits in changes.items()}

    @in_each_dialect
    def test_definitions(self):
        self.assertEqual(self.definition("*= in|ner")[1], "float |inner = DIMMED(uv.x);")
        self.assertEqual(self.definition("DIM|MED"), ("light.h", "#define |DIMMED(x) (SQUARE(x) * dimming)"))
        self.assertEqual(self.definition("sun.co|lor"), ("light.h", f"{self.vec}3 |color; // Linear."))
        self.assertEqual(self.definition("color * fall|off")[1], "float |falloff(float away) { return 1.0 / away; }")
        self.assertIn("3 base) { return", self.definition("(sh|ade(texel.rgb")[1])
        self.assertEqual(self.definition('"lig|ht.h"'), ("light.h", "|#ifndef LIGHT_H"))
        self.assertEqual(self.ask("definition", "texel.r|gb"), [])

    @in_each_dialect
    def test_references_reach_into_macros_and_headers(self):
        self.open(self.header)
        self.assertEqual(self.references("float dim|ming", False),
                         [("light.h", "#define DIMMED(x) (SQUARE(x) * |dimming)")])
        self.assertEqual(len(self.references("define SQ|UARE")), 3)
        self.assertEqual([name[:3] for name, _ in self.references("struct Li|ght")], ["lig", "lig", "lit"])
        self.assertEqual(len(self.ask("documentHighlight", "struct Li|ght")), 2)
        self.client.close(self.current)

    @in_each_dialect
    def test_renaming(self):
        text, header = self.texts[self.current], self.texts[self.uri(self.header)]
        own = self.name.rpartition("/")[2]
        self.assertEqual(self.text_in(self.ask("prepareRename", "sun.co|lor")), "color")
        self.assertEqual(self.renamed("sun.co|lor", "tint"),
                         {own: text.replace("color", "tint"), "light.h": header.replace("color", "tint")})
        self.assertEqual(self.renamed("color * fall|off", "fade"),
                         {own: text.replace("color * falloff", "color * fade"),
                          "light.h": header.replace("falloff(float", "fade(float")})
        self.assertEqual(self.client.notifications, [])

    @in_each_dialect
    def test_renaming_tells_what_it_leaves(self):
        [text] = self.renamed("(sh|ade(texel.rgb", "lit").values()
        self.assertEqual((text.count("lit("), text.count("shade(skipped)")), (3, 1))
        line = text[:text.index("skipped")].count("\n") + 1
        self.assertRegex(self.client.notifications.pop()["params"]["message"], rf"skipped code: lit\S+:{line}$")

    @in_each_dialect
    def test_renaming_refuses_to_break_the_shader(self):
        for place, name, reason in (("in|ner =", "texel", "refers to"), ("in|ner =", "2x", "identifier"),
                                    ("in|ner =", "if", "cause an error"), ("e|ye;", "exposure", "cause an error"),
                                    ("texel.r|gb", "x", "not declared"), (" *|= inner", "x", "no name")):
            with self.assertRaisesRegex(ResponseError, reason):
                self.ask("rename", place, newName=name)

    def test_names_that_a_macro_makes(self):
        self.open("a.vert", "#version 450\n#define DECLARE(n) float n##Scale = 2.0\n#define HALVE(v) (v * factor)\n"
                            "float f(float factor) { return HALVE(1.0); }\n"
                            "void main() { float factor = 0.5; DECLARE(x); gl_Position = vec4(HALVE(xScale)); }\n")
        self.assertIn("|DECLARE(x);", self.definition("xS|cale")[1])
        self.assertEqual(len(self.ask("definition", "* fac|tor")), 2)
        for place, reason in (("xS|cale", "pasted"), ("fac|tor = 0.5", "cause an error")):
            with self.assertRaisesRegex(ResponseError, reason):
                self.ask("rename", place, newName="other")

    def test_templates_and_classes(self):
        self.open("a.comp.hlsl", TEMPLATES)
        self.assertIn("T |twice(T value)", self.definition("::tw|ice")[1])
        self.assertIn("T |top()", self.definition("stack.t|op")[1])
        self.assertIn("int |N>", self.definition("items[|N - 1")[1])
        for place, name in (("].we|ight", "weight"), ("::St|ack", "Stack"), ("ma|th::twice", "math"),
                            ("::Ex|act", "Exact"), ("return it|ems", "items"), ("::Mo|de mode", "Mode")):
            self.assertEqual(self.renamed(place, "other"), {"a.comp.hlsl": TEMPLATES.replace(name, "other")})


class Completion(SampleTest):
    def assert_offers(self, old, new, present, absent=""):
        offered = self.completions(old, new)
        self.assertEqual([name for name in present.split() if name not in offered], [], new)
        self.assertEqual([name for name in absent.split() if name in offered], [], new)
        return offered

    def signatures(self, old, new):
        """The active signature with its active parameter, and how many there are."""
        found = self.ask_typing("signatureHelp", old, new)
        signature = found["signatures"][found["activeSignature"]]
        begin, end = signature["parameters"][found["activeParameter"]]["label"]
        return signature["label"], signature["label"][begin:end], len(found["signatures"])

    @in_each_dialect
    def test_names_in_scope(self):
        offered = self.assert_offers("texel *= inner;", "texel *= in|", "inner texel uv shade Light SQUARE dot if",
                                     "base away reach skipped")
        self.assertEqual(offered["shade"]["detail"], f"{self.vec}3 shade({self.vec}3 base)")
        self.assertLess(offered["texel"]["sortText"], offered["albedo"]["sortText"])
        self.assertLess(offered["shade"]["sortText"], offered["dot"]["sortText"])
        self.assert_offers("#if 0", "|\n#if 0", "texel", "inner")
        self.assert_offers("DIMMED(uv.x)", "DIMMED(|)", "texel uv")
        self.assert_offers("texel *= inner;", "texel *= * (|", "inner")

    @in_each_dialect
    def test_members_and_swizzles(self):
        self.assertEqual(set(self.completions("sun.color *", "sun.| *")), {"color", "reach"})
        self.assert_offers("texel *= inner;", "texel.|", "x w xyz rgba", "texel")
        self.assert_offers("DIMMED(uv.x)", "DIMMED(uv.|)", "x xy", "z")

    @in_each_dialect
    def test_places_without_any(self):
        for new in ("// te|", "/* | */", "texel *= 1.|", "float |", "texel *= * uv.|"):
            self.assertEqual(self.completions("texel *= inner;", new), {}, new)
        divided = self.completions("*= inner;", "/|", context={"triggerKind": 2, "triggerCharacter": "/"})
        self.assertEqual(divided, {})

    @in_each_dialect
    def test_directives_and_headers(self):
        self.write({self.header.replace("light.h", name): "" for name in ("more/a-b.h", "more/notes.txt")})
        self.assert_offers("#if 0", "#|", "define include", "texel")
        self.assert_offers("#if 0", "#ifdef |", "LIGHT_H", "texel")
        self.assert_offers('#include "light.h"', '#ifdef |\n#endif\n#include "light.h"', "", "LIGHT_H")
        self.assertEqual(set(self.completions('"light.h"', '"|')), {"light.h", "more/"})
        [item] = self.completions('"light.h"', '"more/a-|"').values()
        span = item["textEdit"]["range"]
        self.assertEqual((item["label"], span["end"]["character"] - span["start"]["character"]), ("a-b.h", 2))

    @in_each_dialect
    def test_signature_help(self):
        self.assertEqual(self.signatures("texel *= inner;", "falloff(light, max(1, 2) + |"),
                         ("float falloff(Light light, float away)", "float away", 2))
        self.assertEqual(self.signatures("DIMMED(uv.x)", "DIMMED((uv.x|))"), ("DIMMED(x)", "x", 1))
        self.assertEqual(self.signatures("texel *= inner;", "inner = smoothstep(0, 1, |);")[1], f"{self.vec}N")
        self.assertIsNone(self.ask_typing("signatureHelp", "texel *= inner;", "if (|"))

    def test_glsl(self):
        self.open_sample("glsl")
        self.assert_offers("texel *= inner;", "|", "gl_FragCoord dFdxFine", "gl_Position subgroupAdd")
        self.assert_offers("set = 0, binding = 3", "set = 0, |", "binding std430", "uv local_size_x")
        self.assert_offers("GL_GOOGLE_include_directive", "GL_|", "GL_EXT_buffer_reference", "SQUARE")
        self.assert_offers(": require", ": |", "enable")
        self.assert_offers("texel *= inner;", "scene.|", "eye sun")
        self.assertEqual(self.signatures("texel *= inner;", "Light(uv.xxx, |")[:2],
                         ("Light(vec3 color, float reach)", "float reach"))
        self.open("old.vert", "#version 120\nvoid main() { gl_Position = vec4(0); }\n")
        self.assertEqual(self.errors(), [])
        self.assert_offers("vec4(0)", "|", "gl_Vertex ftransform", "gl_FragCoord fma uvec2")

    def test_hlsl(self):
        for dialect in ("hlsl", "dxc"):
            self.open_sample(dialect)
            self.assert_offers("texel *= inner;", "albedo.|", "Sample Load GetDimensions", "Append dot")
            self.assert_offers("TEXCOORD0", "|", "SV_POSITION TEXCOORD", "dot")
            self.assert_offers("Texture2D<", "[[vk::|]] Texture2D<", "binding", "unroll")
            self.assert_offers("texel *= inner;", "[|", "unroll vk::binding", "texel")
            self.assert_offers("texel *= inner;", "texel[|", "inner", "unroll")
            self.assertEqual(self.signatures("texel *= inner;", "albedo.SampleLevel(smooth, uv, |")[1], "float lod")

    def test_templates_and_classes(self):
        self.open("a.comp.hlsl", TEMPLATES)
        self.assertEqual(set(self.completions("one.energy()", "one.|")), {"weight", "velocity", "energy"})
        self.assertEqual(set(self.completions("math::twice", "math::|")), {"Mode", "twice", "Stack"})
        self.assertEqual(set(self.completions("Mode::Exact", "Mode::|")), {"Fast", "Exact"})
        self.assertEqual(self.completions("stack.top()", "stack.|")["items"]["detail"], "float items[2]")
        self.assert_offers("dot(velocity", "dot(|", "weight energy")
        self.assertEqual(self.signatures("twice(stack.top())", "twice<int>(|)")[1], "T value")


class Structure(SampleTest):
    def tree(self, symbols):
        return [(one["name"], self.tree(one["children"])) if "children" in one else one["name"] for one in symbols]

    def tokens(self):
        legend = self.server["semanticTokensProvider"]["legend"]
        data = self.ask("semanticTokens/full")["data"]
        lines = self.texts[self.current].split("\n")
        found, line, column = set(), 0, 0
        for down, across, length, kind, bits in zip(*[iter(data)] * 5):
            line, column = line + down, across + (0 if down else column)
            modifiers = [name for i, name in enumerate(legend["tokenModifiers"]) if bits >> i & 1]
            found.add((lines[line][column:column + length], legend["tokenTypes"][kind], *modifiers))
        return found

    @in_each_dialect
    def test_document_symbols(self):
        symbols = self.ask("documentSymbol")
        rest = ["scene", "albedo", "uv", "result"] if self.is_glsl else ["albedo", "smooth"]
        self.assertEqual(self.tree(symbols), [("Scene", ["exposure", "eye", "sun"]), *rest, "main", "shade"])
        self.assertEqual(self.text_in(symbols[-1]["range"]), self.texts[self.current].split("\n")[-2])
        self.assertEqual(self.text_in(symbols[0]["selectionRange"]), "Scene")

    def test_nested_symbols(self):
        self.open("a.comp.hlsl", TEMPLATES)
        self.assertEqual(self.tree(self.ask("documentSymbol")), [
            ("math", [("Mode", ["Fast", "Exact"]), "twice", ("Stack", ["items", "top"])]), ("Base", ["weight"]),
            ("Particle", ["velocity", "energy"]), "particles", "main"])

    @in_each_dialect
    def test_semantic_tokens(self):
        built_in = ("texture", "function") if self.is_glsl else ("Sample", "method")
        self.assertLessEqual({("texel = shade(skipped);", "comment"), ("inner", "variable", "declaration"),
                              ("DIMMED", "macro"), ("Light", "type"), ("color", "property"), ("base", "parameter"),
                              ("falloff", "function"), (*built_in, "defaultLibrary")}, self.tokens())

    @in_each_dialect
    def test_folding(self):
        lines = self.texts[self.current].split("\n")
        folds = {(lines[one["startLine"]].strip(), lines[one["endLine"] + 1].strip())
                 for one in self.ask("foldingRange")}
        self.assertLessEqual({("{", "}"), ("#if 0", "#endif")}, folds)
