"""What glslc does differently from glslangValidator."""

import json
import struct

from support import GLSLC, GOOD, MAGIC, CommandTest, needs_posix, needs_spirv_tools

HLSL = "float4 {}() : SV_Target {{ return 1; }}"


class Glslc(CommandTest):
    program = GLSLC

    def faults(self, *arguments):
        log = self.call("--diagnostics-format=json", *arguments)[2]
        return [(entry.get("line"), entry["id"]) for entry in json.loads(log)]

    def test_output_names_and_formats(self):
        self.assertEqual(self.call("good.frag"), (0, "", ""))
        self.write({"sub/plain.glsl": GOOD})
        self.succeed("-c", "good.frag", "-fshader-stage=fragment", "sub/plain.glsl")
        self.succeed("good.frag", "-mfmt=c", "-o", "a.inc")
        for module in (self.read("good.frag.spv"), self.read("plain.spv"), self.words_in("a.inc")):
            self.assertEqual(module, self.read("a.spv"))
        self.assertRegex(self.succeed("good.frag", "-mfmt=num", "-o", "-"), r"\A(0x\w{8},){4}\n")
        self.assertEqual(self.call("good.frag", "bad.frag")[0], 1)

    def test_includes_pragma_and_dependencies(self):
        self.write({"a.glsl": '#version 450\n#pragma shader_stage(compute)\n#include "b.h"\n',
                    "lib/b.h": "void main() {}"})
        self.assertEqual(self.call("a.glsl", "-I", "lib", "-MD", "-MF", "d", "-o", "out"), (0, "", ""))
        self.assertEqual(self.read("d"), b"out: a.glsl lib/b.h\n")
        self.assertEqual(self.succeed("-M", "-Ilib", "a.glsl"), "a.spv: a.glsl lib/b.h\n")

    def test_messages(self):
        status, output, log = self.call("bad.frag")
        self.assertEqual((status, output), (1, ""))
        self.assertRegex(log, r"\Abad.frag:3: error: 'first' : .*\nbad.frag:4: error: .*\n2 errors generated.\n\Z")
        log = self.call("-fshader-stage=comp", "-", input="#version 450\n#extension GL_X_none : require\n")[2]
        self.assertIn("extension not supported: GL_X_none", log)

    def test_messages_are_counted_once(self):
        log = self.call("-c", "bad.frag", "warns.frag", "good.frag")[2]
        self.assertEqual((log.count("generated"), log.splitlines()[-1]), (1, "1 warning and 2 errors generated."))

    def test_the_pragma_names_the_ray_tracing_stages(self):
        text = "#version 460\n#extension GL_EXT_ray_tracing : require\n#pragma shader_stage({})\nvoid main() {{}}\n"
        for name, extension in (("raygen", "rgen"), ("intersect", "rint"), ("anyhit", "rahit"), ("closest", "rchit"),
                                ("miss", "rmiss"), ("callable", "rcall")):
            self.write({"a.glsl": text.format(name)})
            self.succeed("--target-env=vulkan1.2", "a.glsl")
            self.succeed("--target-env=vulkan1.2", f"-fshader-stage={extension}", "a.glsl", "-o", "b.spv")
            self.assertEqual(self.read("a.spv"), self.read("b.spv"), name)

    def test_reserved_macros(self):
        self.assertEqual(self.call("-Werror", "-D__ENGINE__", "good.frag"), (0, "", ""))
        self.assertRegex(self.call("-DGL_OWN", "good.frag")[2], r"\Aglslc: error: .*reserved")

    def test_the_id_bound_in_either_base(self):
        statuses = [self.call(f"-fmax-id-bound={bound}", "good.frag")[0]
                    for bound in ("0x3fffff", "4294967295", "0x4", "4294967296", "0x", "99x")]
        self.assertEqual(statuses, [0, 0, 1, 1, 1, 1])

    def test_only_the_classic_extensions_stay_in_a_name(self):
        self.write({"trace.rgen": "#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() {}\n"})
        self.succeed("-c", "--target-env=vulkan1.2", "trace.rgen")
        self.succeed("-c", "-fshader-stage=frag", "-", input=GOOD)
        self.assertEqual(sorted(path.name for path in self.folder.glob("*.spv")), ["-.spv", "trace.spv"])

    def test_dependencies_are_for_the_file_that_c_writes(self):
        self.succeed("-MD", "good.frag")
        self.assertEqual((self.exists("a.spv"), self.read("good.frag.spv.d")), (True, b"good.frag.spv: good.frag\n"))
        self.assertEqual(self.succeed("-M", "-E", "-S", "warns.frag"), "warns.frag.spv: warns.frag\n")

    def test_includes_are_not_looked_for_beside_enclosing_files(self):
        self.write({"a.frag": '#version 450\n#include "sub/b.h"\nvoid main() {}\n', "sub/b.h": '#include "c.h"',
                    "c.h": "#error wrong header", "lib/c.h": "const int right = 1;"})
        self.write({"flat.frag": self.succeed("-E", "-Ilib", "a.frag")})
        self.assertRegex(self.read("flat.frag"), rb"(?s)#version 450\n#extension GL_GOOGLE_include_dir.*int right")

    def test_language_and_entry_point_are_for_the_inputs_that_follow(self):
        self.write({"one.frag": HLSL.format("One"), "two.frag": HLSL.format("Two")})
        self.succeed("-c", "good.frag", "-x", "hlsl", "-fentry-point=One", "one.frag", "-fentry-point=Two", "two.frag")
        for name, entry in (("good", b"main"), ("one", b"One"), ("two", b"Two")):
            self.assertIn(entry, self.read(f"{name}.frag.spv"))

    def test_the_flag_beats_the_pragma_which_beats_the_name(self):
        def model(*arguments):
            self.succeed(*arguments)
            words = struct.unpack(f"<{len(self.read('a.spv')) // 4}I", self.read("a.spv"))
            return words[words.index(5 << 16 | 15) + 1]

        self.write({"a.frag": '#version 450\n#include "stage.h"\nvoid main() {}\n',
                    "stage.h": "# pragma shader_stage ( vertex )"})
        self.assertEqual((model("a.frag"), model("-fshader-stage=compute", "a.frag")), (0, 5))

    def test_faulty_stage_pragmas(self):
        for text, line, fault in (("#pragma shader_stage(pixel)", 2, "bad-stage-pragma"),
                                  ("int a;\n#pragma shader_stage(vertex)", 3, "bad-stage-pragma"),
                                  ("#pragma shader_stage(vert)\n#pragma shader_stage(frag)", 3, "bad-stage-pragma"),
                                  ("", 1, "stage-missing")):
            self.write({"a.glsl": f"#version 450\n{text}\nvoid main() {{}}\n"})
            self.assertEqual(self.faults("a.glsl"), [(line, fault)])

    @needs_posix
    def test_any_file_name_stays_within_its_line_directive(self):
        name = 'a"\n#error b\\'
        self.write({name: '#version 450\n#include "a.h"\nvoid main() {}\n', "a.h": "int x;\n"})
        self.succeed("-E", "-I.", name, "-o", "out.frag")
        self.assertIn(b'#line 3 "a??#error b?"\n', self.read("out.frag"))
        self.succeed("out.frag")

    def test_a_bad_macro_is_placed_on_the_command_line(self):
        self.assertRegex(self.call("good.frag", "-D1x")[2], r"\A<command line>:\d+: error: ")

    def test_conflicting_options(self):
        self.write({"sub/good.frag": GOOD})
        for arguments in (["-M", "-MD"], ["-MT", "x"], ["-mfmt=c", "-E"], ["-c", "-o", "x", "warns.frag"],
                          ["-c", "sub/good.frag"], ["-o", ""], ["-c", "-fshader-stage=frag", "-", "-"],
                          ["-E", "--reflect-json", "x"], ["-M", "-j2"], ["-E", "--out-dir", "x"], ["-E", "-MD", "-j2"]):
            status, _, log = self.call("good.frag", *arguments)
            self.assertEqual((status, log[:14]), (1, "glslc: error: "), arguments)
        self.assertEqual(list(self.folder.glob("*.spv")), [])

    @needs_spirv_tools
    def test_assembly_goes_round(self):
        self.succeed("-S", "good.frag")
        self.succeed("good.frag.spvasm")
        self.assertEqual(self.read("a.spv")[:4], MAGIC)
        self.assertEqual(self.succeed("-E", "good.frag.spvasm"), "")
        self.write({"bad.spvasm": "OpCapability Shader\nOpNonsense\n"})
        self.assertEqual(self.faults("bad.spvasm"), [(2, "bad-assembly")])
