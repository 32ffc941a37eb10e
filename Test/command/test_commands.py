"""The streams, statuses and files of glslangValidator."""

import json
import os
import re
import struct

from support import BAD, GOOD, INCLUDING, MAGIC, NOT_GENERATED, CommandTest, needs_posix


class Streams(CommandTest):
    def test_checking_reports_on_the_standard_output(self):
        self.write({"library.vert": "#version 450\n"})
        self.assertEqual(self.call("good.frag", "library.vert"), (0, "", ""))
        status, output, log = self.call("bad.frag")
        self.assertEqual((status, log), (2, ""))
        self.assertRegex(output, r"\Abad.frag\nERROR: 0:3: 'first' : .*\nERROR: 1 compilation errors.  No code")
        self.assertIn("ERROR: 0:4:5: 'second'", self.call("-C", "--error-column", "bad.frag")[1])
        self.assertEqual(self.call("-s", "bad.frag"), (2, "", ""))

    def test_generating_reports_on_the_standard_error(self):
        self.assertEqual(self.call("-V", "good.frag"), (0, "", "good.frag\n"))
        self.assertEqual(self.read("frag.spv")[:4], MAGIC)
        self.assertEqual(self.call("good.frag", "--quiet", "--target-env", "vulkan1.1"), (0, "", ""))
        status, output, log = self.call("-V", "--stdin", "-S", "frag", input=BAD)
        self.assertEqual((status, output), (2, NOT_GENERATED))
        self.assertIn("ERROR: stdin:3: ", log)
        self.assertIn(f"/{self.folder.name}/bad.frag:3: ", self.call("-V", "--absolute-path", "bad.frag")[2])

    def test_link_errors(self):
        status, output, log = self.call("-V", "--stdin", "-S", "vert", input="#version 450\n")
        self.assertEqual((status, output), (3, NOT_GENERATED))
        self.assertIn("ERROR: Linking vertex stage: ", log)

    def test_usage_errors(self):
        for arguments in (["-V", "missing.frag"], ["-o", "x", "good.frag"], ["-q", "good.frag"], ["-V", "-G"], ["-o"],
                          ["-E", "-l", "good.frag"], ["--stdin"], ["--ssb", "x"], ["--vn", "a;b"], ["-S", "pixel"],
                          ["--target-env", "vulkan2.0"], ["--glsl-version", "451"], ["-V", "-S", "frag", "."],
                          ["-V", "good.frag", "-o", ""], ["-V", "good.frag", "--depfile", ""]):
            status, output, log = self.call(*arguments)
            self.assertEqual((status, output), (1, ""), arguments)
            self.assertTrue(re.match(r".*glslangValidator\S*: Error: ", log), log)
        self.assertIn("did you mean '--depfile'?", self.call("--depfiel")[2])
        status, output, log = self.call("shader.txt")
        self.assertEqual((status, "Usage: " in output, log), (1, True, ""))

    def test_versions_and_probes(self):
        output = self.succeed("--quiet", "--version", "--depfile", "unwritten")
        self.assertRegex(output, r"\AGlslang Version: 11:16.6.0\nShale ")
        self.assertEqual(self.succeed("-dumpversion"), "11:16.6.0\n")
        self.assertFalse((self.folder / "unwritten").exists())

    def test_limits_round_trip(self):
        self.write({"few.conf": self.succeed("-c").replace("MaxDrawBuffers 32", "MaxDrawBuffers 3"), "x.conf": "Max 1",
                    "a.frag": "#version 450\nfloat a[gl_MaxDrawBuffers == 3 ? 1 : -1];\n"})
        self.succeed("a.frag", "few.conf")
        self.assertEqual(self.call("a.frag")[0], 2)
        self.assertEqual(self.call("a.frag", "x.conf")[0], 1)


class Outputs(CommandTest):
    def test_text_formats_hold_the_same_words(self):
        self.succeed("-V", "good.frag")
        self.succeed("-V", "good.frag", "-x", "-o", "a.hex")
        self.succeed("-V", "good.frag", "--vn", "code", "-o", "a.h")
        self.assertEqual(self.words_in("a.hex"), self.read("frag.spv"))
        self.assertEqual(self.words_in("a.h"), self.read("frag.spv"))
        self.assertRegex(self.read("a.h").decode(),
                         r"(?s)#pragma once\nconst uint32_t code\[\] = \{\n\t(0x\w{8},){8}\n.*\w\n\};\n\Z")

    def test_depfile_names_are_escaped(self):
        self.write({"my $1.frag": INCLUDING.format("a#b.h"), "a#b.h": "#include <c.h>", "lib/c.h": ""})
        self.succeed("-V", "my $1.frag", "-Ilib", "-o", "o ut", "--depfile", "d")
        self.assertEqual(self.read("d"), b"o\\ ut: my\\ $$1.frag ./a\\#b.h lib/c.h\n")

    def test_a_name_that_a_depfile_cannot_hold_is_an_error(self):
        for name in ("a;b", "a^b"):
            status, output, _ = self.call("-V", "good.frag", "-o", name, "--depfile", "d")
            self.assertEqual((status, self.exists(name), self.exists("d")), (1, False, False))
            self.assertIn("a depfile cannot express", output)

    def test_depfiles_name_limits_and_variants(self):
        self.write({"few.conf": "MaxLights 1", "list": "good.frag b.spv"})
        self.succeed("-V", "few.conf", "--variants", "list", "-MD")
        self.assertEqual(self.read("b.spv.d"), b"b.spv: good.frag few.conf list\n")

    def test_outputs_change_together_or_not_at_all(self):
        self.write({"out": "old"})
        self.assertEqual(self.call("-V", "bad.frag", "-o", "out")[0], 2)
        for other in (["--depfile", "missing/d"], ["--reflect-json", "."], ["--depfile", "./out"]):
            self.assertEqual(self.call("-V", "good.frag", "-o", "out", *other)[0], 1, other)
            self.assertEqual([path.read_text() for path in self.folder.glob("out*")], ["old"])

    def test_two_modules_cannot_share_a_file(self):
        self.write({"a.vert": "#version 450\nvoid main() {}\n"})
        status, output, _ = self.call("-V", "a.vert", "good.frag", "-o", "both")
        self.assertEqual((status, self.exists("both")), (1, False))
        self.assertIn("two outputs would be written to 'both'", output)

    def test_an_output_cannot_replace_what_is_read(self):
        files = {"a.frag": INCLUDING.format("a.h"), "a.h": "int x;\n", "a.conf": "MaxDrawBuffers 4\n"}
        self.write(files)
        for option in ("-o", "--depfile", "--reflect-json"):
            for name, text in files.items():
                status, output, _ = self.call("-V", "a.frag", "a.conf", option, "./" + name)
                self.assertEqual((status, self.read(name), self.exists("frag.spv")), (1, text.encode(), False))
                self.assertIn("the compile already uses that file", output)
        self.write({"out/a.frag": "old"})
        self.succeed("-V", "a.frag", "-o", "out/a.frag")

    @needs_posix
    def test_an_output_cannot_replace_a_source_through_a_link(self):
        (self.folder / "link").symlink_to("good.frag")
        self.assertEqual((self.call("-V", "good.frag", "-o", "link")[0], self.read("good.frag")), (1, GOOD.encode()))

    @needs_posix
    def test_an_output_may_have_the_longest_name(self):
        self.succeed("-V", "good.frag", "-o", "x" * 255)
        self.assertEqual(self.read("x" * 255)[:4], MAGIC)

    def test_a_depfile_needs_a_module(self):
        for arguments in (["--depfile", "d"], ["-l", "--depfile", "d"], ["-E", "-MD"]):
            status, _, log = self.call(*arguments, "good.frag")
            self.assertEqual((status, "no module is generated" in log), (1, True), arguments)

    @needs_posix
    def test_a_full_disk_leaves_the_old_output(self):
        import resource
        self.write({"out": "old"})
        (self.folder / "link").symlink_to("out")
        for name in ("out", "link"):
            status, output, _ = self.call("-V", "good.frag", "-o", name,
                                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64)))
            self.assertEqual((status, output[:7]), (1, "ERROR: "))
            self.assertEqual([path.read_text() for path in self.folder.glob("out*")], ["old"])

    @needs_posix
    def test_devices_are_written_through(self):
        self.write({"a.vert": "#version 450\nvoid main() {}\n", "log": "first\n"})
        self.succeed("-V", "a.vert", "good.frag", "-o", os.devnull)
        with open(self.folder / "log", "r+b") as log:
            self.succeed("-V", "good.frag", "-o", "/dev/stdout", stdout=log)
            self.assertEqual(log.read(4), MAGIC)

    def test_an_output_is_replaced_without_a_trace(self):
        self.write({"out": "old"})
        self.succeed("-V", "good.frag", "-o", "out")
        self.assertEqual([path.read_bytes()[:4] for path in self.folder.glob("out*")], [MAGIC])

    def test_unwritable_outputs(self):
        status, output, _ = self.call("-V", "good.frag", "-o", "missing/out")
        self.assertEqual(status, 1)
        self.assertIn("ERROR: Failed to open file: missing/out", output)

    @needs_posix
    def test_a_closed_pipe_is_a_failure(self):
        reader, writer = os.pipe()
        os.close(reader)
        status, _, log = self.call("-E", "good.frag", stdout=writer)
        os.close(writer)
        self.assertEqual((status, "cannot write" in log), (1, True))

    @needs_posix
    def test_a_link_stays_and_its_target_is_replaced(self):
        (self.folder / "sub").mkdir()
        (self.folder / "sub/link").symlink_to("../target")
        for _ in ("created", "replaced"):
            self.succeed("-V", "good.frag", "-o", "sub/link")
            self.assertEqual((self.read("target")[:4], (self.folder / "sub/link").is_symlink()), (MAGIC, True))

    @needs_posix
    def test_pragma_once_knows_a_file_by_any_path(self):
        self.write({"lib/once.h": "#pragma once\nint counter;\n", "lib/twin.h": "#pragma once\nint counter;\n",
                    "a.frag": INCLUDING.format('lib/once.h"\n#include <once.h>\n#include "link/once.h'),
                    "b.frag": INCLUDING.format('lib/once.h"\n#include "lib/twin.h')})
        (self.folder / "link").symlink_to("lib")
        self.succeed("-V", f"-I{self.folder}/lib", "a.frag")
        self.assertEqual(self.call("-V", "b.frag")[0], 2)

    def test_names_outside_ascii(self):
        self.write({"świat/影.frag": INCLUDING.format("ё.h"), "świat/ё.h": ""})
        self.succeed("-V", "świat/影.frag", "-o", "świat/影.spv", "-MD")
        self.assertEqual(self.read("świat/影.spv.d").decode(), "świat/影.spv: świat/影.frag świat/ё.h\n")

    def test_reflection(self):
        self.write({"a.comp": """#version 450
            layout(local_size_x_id = 3, local_size_y = 2) in;
            layout(constant_id = 7) const int Count = 5;
            layout(set = 1, binding = 2) buffer Data { mat3 turn; vec2 items[]; } data;
            void main() { data.items[Count] = data.turn[0].xy; }"""})
        self.succeed("-V", "-g0", "a.comp", "--reflect-json", "r")
        module, = json.loads(self.read("r"))["modules"]
        self.assertEqual(module["entryPoints"], [
            {"name": "main", "stage": "comp", "workgroupSize": [1, 2, 1], "workgroupSizeIds": [3, None, None]}])
        self.assertIn({"name": "Count", "type": "int", "id": 7, "size": 4, "defaultBits": 5},
                      module["specializationConstants"])
        data, = module["descriptors"]
        self.assertEqual([data[key] for key in ("name", "type", "set", "binding")], ["data", "storageBuffer", 1, 2])
        self.assertEqual(data["block"]["members"], [
            {"name": "turn", "type": "mat3", "offset": 0, "size": 48, "matrixStride": 16, "rowMajor": False},
            {"name": "items", "type": "vec2", "offset": 48, "size": 0, "arraySizes": [0], "arrayStride": 8}])


class Messages(CommandTest):
    def on_terminal(self, *arguments, **environment):
        import pty
        controller, terminal = pty.openpty()
        self.call(*arguments, stderr=terminal, env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment})
        text = os.read(controller, 65536).decode()
        os.close(controller)
        os.close(terminal)
        return text

    @needs_posix
    def test_a_terminal_gets_the_rich_form(self):
        self.assertIn("\x1b[1;31merror: ", self.on_terminal("-V", "bad.frag"))
        plain = self.on_terminal("-V", "bad.frag", NO_COLOR="1")
        self.assertNotIn("\x1b", plain)
        self.assertIn("    4 |     second;\r\n      |     ^~~~~~\r\n", plain)
        self.assertIn("[1/1]", self.on_terminal("-V", "-j1", "good.frag"))

    def test_notes_trace_macros_and_includes(self):
        self.write({"a.frag": INCLUDING.format("a.h"), "a.h": "#define M missing\nfloat f() { return M; } // \x1b[2J"})
        log = self.call("-V", "--diagnostics-format=rich", "a.frag")[2]
        self.assertRegex(log, r"(?s)a.h:2:20: error: .*a.h:1:9: note: in the expansion of macro 'M'")
        self.assertIn("a.frag:3:2: note: included from here", log)
        self.assertNotIn("\x1b", log)

    def test_notes_follow_the_chain_of_macros_as_they_were_defined(self):
        self.write({"a.frag": "#version 450\n#define INNER(x) (x * missing)\n#define UNRELATED 1.0\n"
                              "#define OUTER(x) UNRELATED + INNER(x)\nfloat a = OUTER(2.0);\n"
                              "float b = OUTER(own);\n#undef INNER\nvoid main() {}\n"})
        in_body, in_argument = json.loads(self.call("-V", "--diagnostics-format=json", "a.frag")[2])
        self.assertEqual((in_body["line"], in_body["column"]), (5, 11))
        self.assertEqual([(note["line"], note["arguments"]) for note in in_body["notes"]],
                         [(2, ["INNER"]), (4, ["OUTER"])])
        self.assertEqual((in_argument["line"], in_argument["column"], in_argument["notes"]), (6, 17, []))

    def test_json_and_sarif_are_one_document(self):
        # Windows allows no quotation mark in a file's name.
        name, uri = ("q é.frag", "q%20%C3%A9.frag") if self.program.suffix else ('q "é.frag', "q%20%22%C3%A9.frag")
        self.write({name: BAD})
        first = json.loads(self.call("-V", "-j2", "--diagnostics-format", "json", name, "warns.frag")[2])[0]
        self.assertEqual([first[key] for key in ("file", "line", "column", "endColumn")], [name, 3, 5, 10])
        result = json.loads(self.call("-V", "--diagnostics-format=sarif", name)[2])["runs"][0]["results"][0]
        self.assertEqual(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], uri)

    def test_sarif_counts_utf16_units_and_escapes_braces(self):
        self.write({"a.frag": "#version 450\n/* é😀 */ #error {0}\n"})
        run, = json.loads(self.call("-V", "--diagnostics-format=sarif", "a.frag")[2])["runs"]
        result = run["results"][0]
        self.assertEqual((run["columnKind"], result["message"]["text"]), ("utf16CodeUnits", "#error {{0}}"))
        self.assertEqual(result["locations"][0]["physicalLocation"]["region"],
                         {"startLine": 2, "startColumn": 12, "endLine": 2, "endColumn": 17})

    def test_ranges_cover_the_innermost_construct(self):
        for name, options, prelude in (("a.frag", [], "#version 450\nstruct S { float m; };"),
                                       ("a.frag.hlsl", ["-e", "main"], "\nstruct S { float m; };")):
            line = "void main() { S s; float x = 1.0 + (s.m + 2.0) * s; x = abs(s, 1) + missing; }"
            self.write({name: f"{prelude}\n{line}\n"})
            reported = json.loads(self.call("-V", "-C", *options, "--diagnostics-format=json", name)[2])
            marked = [line[entry["range"]["column"] - 1:entry["range"]["endColumn"] - 1] for entry in reported]
            self.assertEqual(marked, ["(s.m + 2.0) * s", "abs(s, 1)", "missing"])
            self.assertIn("|" + " " * 36 + "~" * 12 + "^~~\n",
                          self.call("-V", *options, "--diagnostics-format=rich", name)[2])

    def test_warning_options(self):
        self.assertIn("WARNING: 0:2: ", self.succeed("warns.frag"))
        self.assertEqual(self.call("-Werror", "warns.frag")[0], 2)
        self.assertEqual(self.succeed("-Werror", "-Wno-reserved-macro", "warns.frag"), "")
        self.assertEqual(self.succeed("-w", "warns.frag"), "")


class Batch(CommandTest):
    def test_one_bad_shader_does_not_stop_the_others(self):
        names = [f"{number:02}.frag" for number in range(40)]
        self.write({name: BAD if number % 2 else GOOD for number, name in enumerate(names)})
        status, _, log = self.call("-V", "-j", "8", "--out-dir", "out/new", "-MD", *names)
        self.assertEqual(status, 2)
        self.assertEqual(re.findall(r"ERROR: (\S+):3:", log), names[1::2])
        self.succeed("-V", "good.frag")
        for name in names[::2]:
            self.assertEqual(self.read(f"out/new/{name}.spv"), self.read("frag.spv"))
            self.assertEqual(self.read(f"out/new/{name}.spv.d").decode(), f"out/new/{name}.spv: {name}\n")

    def test_variants_share_headers(self):
        self.write({"a.comp": INCLUDING.format("a.h"), "a.h": "layout(local_size_x = N) in;",
                    "list": '# input, output, macros\na.comp two.spv N=2\r\n\na.comp "s ix.spv" "-DN=2 * 3" X\n'})
        self.succeed("-V", "-j2", "--variants", "list")
        for name, size in (("two.spv", 2), ("s ix.spv", 6)):
            self.assertIn(struct.pack("<4I", 17, size, 1, 1), self.read(name))

    def test_lists_are_read_however_they_were_saved(self):
        for encoding, line_end in (("utf-8", "\r"), ("utf-8-sig", "\r\n"), ("utf-16", "\n")):
            self.write({"a.frag": "#version 450\nfloat a[gl_MaxDrawBuffers == N ? 1 : -1];\nvoid main() {}",
                        "list": f"# note{line_end}a.frag {encoding}.spv N=3{line_end}".encode(encoding),
                        "a.conf": f"MaxDrawBuffers 3{line_end}MaxLights 1".encode(encoding)})
            self.succeed("-V", "a.conf", "-DN=overruled", "--variants", "list")
            self.assertEqual(self.read(f"{encoding}.spv")[:4], MAGIC)

    def test_refuses_ambiguous_plans(self):
        self.write({"sub/good.frag": GOOD, "list": "good.frag\n"})
        self.assertIn("two compiles would write", self.call("-V", "-j2", "good.frag", "sub/good.frag")[2])
        self.assertIn("list:1: expected", self.call("-V", "--variants", "list")[2])
        self.assertEqual(self.call("-V", "-j2", "good.frag", "-o", "x")[0], 1)
