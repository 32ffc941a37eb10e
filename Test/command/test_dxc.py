"""shale-dxc's spellings, outputs, messages and batches."""

import re

from support import DXC, MAGIC, CommandTest, needs_posix, needs_spirv_tools

SHADER = """#include "tint.hlsli"
float4 Shade() : SV_Target { return Tint * STRENGTH; }
float4 Place() : SV_Position { return STRENGTH; }
"""
PIXEL = ["-spirv", "-T", "ps_6_0", "-E", "Shade", "-D", "STRENGTH", "-I", "lib", "lit.hlsl"]


class Dxc(CommandTest):
    program = DXC

    def setUp(self):
        super().setUp()
        self.write({"lit.hlsl": SHADER, "lib/tint.hlsli": "static const float4 Tint = 0.5;",
                    "cut.hlsl": "float2 main() : SV_Target {\n    return float4(1, 2, 3, 4);\n}\n"})
        self.assertEqual(self.call(*PIXEL, "-Fo", "lit.spv"), (0, "", ""))
        self.module = self.read("lit.spv")
        self.assertEqual(self.module[:4], MAGIC)

    def test_every_spelling_gives_the_same_module(self):
        self.write({"args": '# flags\r\n-spirv -T ps_6_0\r\n"-DSTRENGTH=(2 - 1)" -E Shade\r\n'.encode("utf-16")})
        for line in ("/spirv /Tps_6_0 /EShade /DSTRENGTH=1 /Ilib lit.hlsl /Foout /all_resources_bound",
                     "--spirv lit.hlsl /T ps_6_0 /E Shade /D STRENGTH /I lib /Fo out -HV2021 -O3 -nologo -Vd",
                     "@args -I./lib lit.hlsl -Foout -fspv-target-env=vulkan1.0 -Wno-c++11-extensions"):
            self.succeed(*line.split())
            self.assertEqual(self.read("out"), self.module, line)
            (self.folder / "out").unlink()

    def test_what_build_scripts_get_away_with(self):
        status, _, messages = self.call("-spirv", "-T ps_6_0", "-E Shade", "true", *PIXEL[5:], "-Fo", "out")
        self.assertEqual((status, self.read("out")), (0, self.module))
        self.assertIn("warning: 'true' is neither an option nor a file", messages)
        self.assertIn("several inputs", self.call("cut.hlsl", *PIXEL)[2])

    @needs_posix
    def test_an_absolute_path_is_no_option(self):
        self.assertIn("'/Data/missing.fx'", self.call(*PIXEL[:-1], "/Data/missing.fx")[2])
        self.succeed(*PIXEL[:-3], f"/I{self.folder}/lib", f"{self.folder}/lit.hlsl", f"/Fo{self.folder}/out")
        self.assertEqual(self.read("out"), self.module)

    def test_the_header_holds_the_bytes(self):
        for arguments, name in ((["-Fh", "a.h"], "g_Shade"), (["-Fo", "out", "-Fh", "a.h", "-Vn", "code"], "code")):
            self.succeed(*PIXEL, *arguments)
            text = self.read("a.h").decode()
            self.assertTrue(text.startswith(f"const unsigned char {name}[] = {{\n  0x03, 0x02, 0x23, 0x07,"), text)
            self.assertEqual(bytes.fromhex("".join(re.findall(r"0x(\w\w)", text))), self.module)

    @needs_spirv_tools
    def test_disassembly_is_printed_when_no_file_is_named(self):
        printed = self.succeed(*PIXEL)
        self.assertIn("OpEntryPoint Fragment", printed)
        self.assertEqual(self.succeed(*PIXEL, "-Fc", "a.txt", "-Fo", "out"), "")
        self.assertEqual((self.read("a.txt").decode(), self.read("out")), (printed, self.module))

    def test_preprocessing(self):
        for arguments, name in ((["-P"], "lit.i"), (["-P", "-Fi", "a.pp"], "a.pp"), (["-P", "b.pp"], "b.pp")):
            self.succeed("-Ilib", "lit.hlsl", "-DSTRENGTH=7", *arguments)
            self.assertIn(b"return Tint * 7;", self.read(name))

    def test_dependencies(self):
        self.assertEqual(self.succeed(*PIXEL, "-M"), "lit.hlsl: lit.hlsl lib/tint.hlsli\n")
        self.write({"args": "-MD"})
        self.succeed(*PIXEL, "-Fo", "out", "@args")
        self.assertEqual(self.read("lit.d"), b"out: lit.hlsl lib/tint.hlsli args\n")

    def test_response_files_nest(self):
        self.write({"outer": "@inner -Fo out", "inner": " ".join(PIXEL), "loop": "@loop @loop"})
        self.assertEqual((self.call("@outer"), self.read("out")), ((0, "", ""), self.module))
        status, _, log = self.call(*PIXEL, "@loop")
        self.assertEqual((status, "nested more than 16 deep" in log), (1, True))

    def test_the_error_file_replaces_no_other(self):
        for name in ("lit.hlsl", "lib/tint.hlsli", "lit.spv"):
            for arguments in (PIXEL, [*PIXEL, "-DSTRENGTH=undeclared"]):
                before = self.read(name)
                status, _, log = self.call(*arguments, "-Fo", "lit.spv", "-Fe", name)
                self.assertEqual((status, self.read(name)), (1, before), arguments)
                self.assertIn("the compile already uses that file", log)

    def test_an_output_that_is_not_written_is_reported(self):
        self.assertIn("warning: -P writes no -Fo", self.call(*PIXEL, "-P", "-Fo", "out")[2])
        self.assertIn("warning: -Fi is written only with -P", self.call(*PIXEL, "-Fi", "text", "-Fo", "out")[2])
        self.assertIn("error: --reflect-json", self.call(*PIXEL, "-P", "--reflect-json", "out")[2])
        _, rule, log = self.call(*PIXEL, "-M", "-Fh", "lit.h")
        self.assertIn("warning: -M writes no -Fh", log)
        self.assertRegex(rule, r"\Alit.h: ")

    def test_an_output_needs_a_name(self):
        for flag in ("-Fo", "-Fh", "-Fc", "-Fe", "-Fi", "-MF", "--out-dir", "--reflect-json"):
            with self.subTest(flag):
                status, output, log = self.call(*PIXEL, flag, "")
                self.assertEqual((status, output), (1, ""))
                self.assertIn("the name is empty", log)

    def test_messages_and_statuses(self):
        status, output, log = self.call(*PIXEL[:5], "-Ilib", "lit.hlsl", "-Fo", "lit.spv")
        self.assertEqual((status, output, self.read("lit.spv")), (1, "", self.module))
        self.assertRegex(log, r"\Alit.hlsl:2:44: error: .*STRENGTH.*\n.*return Tint \* STRENGTH")
        cut = ["-spirv", "-T", "ps_6_0", "cut.hlsl", "-Fo", "out"]
        self.assertEqual(self.call(*cut, "-WX", "-Fe", "log"), (1, "", ""))
        self.assertRegex(self.read("log"), rb"\Acut.hlsl:2:\d+: error: ")

    def test_usage_errors(self):
        for arguments, message in ((PIXEL[1:], "Shale does not write DXIL"),
                                   (["-spirv", "lit.hlsl"], "needs a profile"),
                                   (PIXEL[:-1], "no input file"),
                                   ([*PIXEL, "cut.hlsl"], "several inputs"),
                                   ([*PIXEL, "-T", "xs_6_0"], "expected a profile"),
                                   ([*PIXEL, "-fspv-reflekt"], "did you mean '-fspv-reflect'"),
                                   ([*PIXEL, "-Fh", "a.h", "-Vn", "a;b"], "C identifier"),
                                   ([*PIXEL, "@missing"], "unable to open"),
                                   ([*PIXEL, *"-vkbr t0 0 1 1 -fvk-t-shift 1 0".split()], "cannot be used with")):
            status, output, log = self.call(*arguments)
            self.assertEqual((status, output), (1, ""), arguments)
            self.assertRegex(log, f"\\Ashale-dxc: error: .*{message}")

    def test_variants_have_options_of_their_own(self):
        self.write({"list": "lit.hlsl ps.spv -T ps_6_0 -E Shade STRENGTH\n"
                            "lit.hlsl vs.spv /Tvs_6_0 -EPlace -DSTRENGTH=2",
                    "bad": "lit.hlsl ps.spv -Iother"})
        self.succeed("-spirv", "-Ilib", "--variants", "list", "--out-dir", "out", "-j2", "-MD")
        self.assertEqual(self.read("out/ps.spv"), self.module)
        self.assertIn(b"Place", self.read("out/vs.spv"))
        self.assertEqual(self.read("out/vs.spv.d"), b"out/vs.spv: lit.hlsl lib/tint.hlsli list\n")
        self.assertIn("bad:1: a variant cannot", self.call("-spirv", "--variants", "bad")[2])
        self.succeed(*PIXEL, "--out-dir", "out")
        self.assertEqual(self.read("out/lit.hlsl.spv"), self.module)
