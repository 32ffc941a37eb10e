"""Headers, unsaved buffers and compile_flags.txt."""

import os
import unittest

from client import apply_edits
from support import ERROR, INFORMATION, WARNING, ServerTest

GLSL = '#version 450\n#include "inc/a.glsl"\nvoid main() { gl_Position = vec4(value); }\n'
HLSL = '#include "inc/a.hlsli"\nfloat4 main() : SV_Position { return value; }\n'
PROJECTS = (("s.vert", GLSL, "inc/a.glsl"), ("s.vert.hlsl", HLSL, "inc/a.hlsli"))


class Headers(ServerTest):
    def test_an_unsaved_header_rechecks_the_shader(self):
        for shader, text, header in PROJECTS:
            self.write({shader: text, header: "const float value = 1.0;\n"})
            self.open(shader)
            self.open(header)
            self.assertEqual(self.errors(shader), [])
            self.replace("value", "other")
            self.assertIn("'value'", self.errors(shader)[0])
            self.client.close(self.current)
            self.assertEqual(self.errors(shader), [])

    def test_a_header_need_not_be_saved_at_all(self):
        for shader, text, header in PROJECTS:
            self.open(shader, text)
            self.assertIn("cannot find", self.errors()[0])
            self.open(header, "const float value = 1.0;\n")
            self.assertEqual(self.errors(shader), [])

    def test_an_error_shows_in_the_header_and_at_its_include(self):
        for shader, text, header in PROJECTS:
            self.write({header: "const float value = 1.0;\r\n\r\nvoid f() { missing; }\r\n"})
            self.open(shader, text)
            [inner], [outer] = self.diagnostics(header, ERROR), self.diagnostics()
            self.assertEqual(inner["range"]["start"], {"line": 2, "character": 11})
            self.assertEqual(self.text_in(outer["range"]), f'"{header}"')
            self.assertEqual(outer["relatedInformation"][0]["location"]["uri"], self.uri(header))
            self.client.close(self.current)
            self.assertEqual(self.diagnostics(header) + self.diagnostics(), [])

    def test_a_change_on_disk_rechecks(self):
        self.write({"inc/a.glsl": ""})
        self.open("s.vert", GLSL)
        self.assertEqual(len(self.errors()), 1)
        self.write({"inc/a.glsl": "const float value = 1.0;\n"})
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": self.uri("inc/a.glsl"), "type": 2}]})
        self.assertEqual(self.errors(), [])

    def test_a_header_is_checked_in_a_closed_shader_that_includes_it(self):
        for shader, text, header in PROJECTS:
            inner = "inc/deep/" + header.replace("inc/a", "b")
            self.write({shader: text.replace("#include", "#define GIVEN 2.0\n#include"),
                        header: f'#include "{inner[4:]}"\n', inner: "const float value = GIVEN;\n"})
            self.open(inner)
            self.assertEqual(self.errors(), [])
            self.assertIn("#define GIVEN 2.0", self.hover("GIV|EN"))
            self.assertIn("GIVEN", self.completions("GIVEN", "|"))
            self.replace("GIVEN", "TAKEN")
            self.assertEqual(len(self.errors()), 1)

    def test_a_lone_header_finds_a_shader_that_is_saved_later(self):
        self.write({"inc/a.glsl": "const float value = GIVEN;\n"})
        self.open("inc/a.glsl")
        self.assertEqual(len(self.diagnostics(severity=INFORMATION)), 1)
        self.write({"s.vert": GLSL.replace("#include", "#define GIVEN 2.0\n#include")})
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": self.uri("s.vert"), "type": 1}]})
        self.assertEqual(self.diagnostics(), [])

    def test_a_lone_header_has_no_stage(self):
        headers = {"a.glsl": "shared float s;\nvoid f() { s = gl_LocalInvocationID.x; barrier(); }\n",
                   "b.glsl": "void f() { if (dFdx(gl_FragCoord.x) > 0.0) discard; }\n",
                   "c.glsl": "float f(float x) { return subgroupAdd(x); }\n",
                   "d.hlsli": "groupshared float s;\nfloat f(Texture2D t) { discard; return ddx(s); }\n"}
        for name, text in headers.items():
            self.open(name, text)
            self.assertEqual(self.diagnostics(), [], name)
            self.replace("{", "{ 1 = 2;")
            self.assertEqual(len(self.errors()), 1, name)

    def test_a_lone_header_does_not_drown(self):
        for name in ("a.glsl", "a.hlsli"):
            self.open(name, "Given make(Other a) { return GIVEN(a, b); }\nBINDING(0) Thing things;\n")
            [only] = self.diagnostics()
            self.assertEqual(only["severity"], INFORMATION)

    def test_renaming_reaches_every_open_shader(self):
        self.write({"inc/a.glsl": "const float value = 1.0;\n", "s.vert": GLSL, "t.vert": GLSL})
        self.open("t.vert")
        self.open("s.vert")
        changes = self.ask("rename", "val|ue", newName="size")["changes"]
        self.assertEqual({uri: apply_edits(self.texts[uri], edits) for uri, edits in changes.items()},
                         {uri: text.replace("value", "size") for uri, text in self.texts.items()})

    @unittest.skipUnless(os.name == "posix", "needs links and pipes")
    def test_links_and_pipes(self):
        self.write({"real/a.glsl": ""})
        (self.folder / "inc").symlink_to("real")
        os.mkfifo(self.folder / "pipe.h")
        self.open("real/a.glsl", "const float value = 1.0;\n")
        self.open("s.vert", GLSL)
        self.assertEqual(self.errors(), [])
        self.replace("void", '#include "pipe.h"\nvoid')
        self.assertIn("pipe.h", self.errors()[0])


class Flags(ServerTest):
    def check(self, flags, name, text):
        self.write({"compile_flags.txt": flags, "my inc/h.h": ""})
        self.open("below/" + name, "#include <h.h>\n#if N != 2\n#error\n#endif\n".join(text.split("@")))
        found = [one["message"] for one in self.diagnostics()]
        self.client.close(self.current)
        return found

    def test_each_spelling(self):
        glsl = "#version 450\n#extension GL_GOOGLE_include_directive : enable\n@void main() {}\n"
        hlsl = "@float4 PS() : SV_Target { return 0; }\n"
        for flags, name, text in (("-Imy inc\n-DN=2\n", "a.vert", glsl),
                                  ('# A comment.\r\n-I "my inc" -DN=2 --target-env=vulkan1.2\r\n', "a.vert", glsl),
                                  ("-V\n-Imy inc\n-DN=2\n--target-env\nvulkan1.1\n", "a.vert", glsl),
                                  ("-spirv\n-T\nps_6_0\n-I\nmy inc\n-D\nN=2\n", "a.vert", glsl),
                                  ('-T ps_6_0 -E PS -I "my inc" -D N=2 -HV 2018', "a.hlsl", hlsl),
                                  ('-D -V -e PS "-Imy inc" -DN=2', "a.frag", hlsl),
                                  ('-x hlsl -fshader-stage=frag -fentry-point=PS "-Imy inc" -DN=2', "a.txt", hlsl)):
            self.assertEqual(self.check(flags, name, text), [], flags)
            self.assertEqual(len(self.check(flags.replace("N=2", "N=3"), name, text)), 1, flags)

    def test_the_dialect_is_the_commands(self):
        text = "#ifdef __hlsl_dx_compiler\n#error dxc\n#endif\nfloat4 main() : SV_Position { return 0; }\n"
        for flags, expected in (("", ["#error dxc"]), ("dxc", ["#error dxc"]), ("glslc", []), ("-V -D", [])):
            self.assertEqual(self.check(flags, "a.vert.hlsl", text), expected, flags)

    def test_the_target_is_guessed_unless_it_is_named(self):
        opengl = "#version 330\nuniform mat4 m;\nin vec4 p;\nvoid main() { gl_Position = m * p; }\n"
        vulkan = "#version 450\nvoid main() { gl_Position = vec4(gl_VertexIndex); }\n"
        self.assertEqual(self.check("", "a.vert", opengl) + self.check("", "a.vert", vulkan), [])
        self.assertNotEqual(self.check("--target-env=vulkan1.1", "a.vert", opengl), [])
        self.assertNotEqual(self.check("glslangValidator", "a.vert", vulkan), [])

    def test_stages_and_entry_points_without_flags(self):
        self.assertEqual(self.check("", "a.hlsl", "float4 VS() : SV_Position { return 0; }\n"), [])
        self.assertEqual(self.check("", "a.frag.hlsl", "float4 PS() : SV_Target { return 0; }\n"), [])
        pragma = "#version 450\n#pragma shader_stage(vertex)\nvoid main() { gl_Position = vec4(0); }\n"
        self.assertEqual(self.check("", "a.glsl", pragma), [])
        self.assertEqual(len(self.check("", "a.glsl", pragma.replace("vertex", "compute"))), 1)

    def test_bad_flags_are_reported(self):
        self.write({"compile_flags.txt": "--no-such-flag\n"})
        self.open("a.vert", "#version 450\nvoid main() {}\n")
        [warning] = self.diagnostics()
        self.assertEqual(warning["severity"], WARNING)
        self.assertRegex(warning["message"], "compile_flags.txt: .*--no-such-flag")
