"""What the commands must get right on Windows, natively or under Wine."""

import os
import select
import subprocess
import unittest
import zipfile
from pathlib import Path

from support import DXC, EMULATOR, GOOD, INCLUDING, MAGIC, VALIDATOR, CommandTest


class Windows(CommandTest):
    def with_drive(self, name):
        path = str(self.folder.resolve() / name)
        return ("Z:" if EMULATOR else "") + path.replace("/", "\\")

    def test_backslashes_and_drives_in_includes_and_depfiles(self):
        self.write({"src/a.frag": INCLUDING.format("sub\\b.h"), "src/sub/b.h": "#include <c.h>", "lib/c.h": ""})
        self.succeed("-V", "src\\a.frag", "-I", self.with_drive("lib"), "-o", self.with_drive("out"), "--depfile", "d")
        header = self.with_drive("lib/c.h").replace("\\", "/")
        self.assertEqual(self.read("d").decode(), f"{self.with_drive('out')}: src\\a.frag src/sub/b.h {header}\n")
        self.assertEqual(self.read("out")[:4], MAGIC)

    def test_pragma_once_ignores_letter_case(self):
        self.write({"a.frag": INCLUDING.format('Once.h"\n#include "ONCE.H'), "once.h": "#pragma once\nint counter;\n"})
        self.succeed("-V", "a.frag")

    def test_the_standard_streams_are_binary(self):
        # The constant's bytes are line ends, and Ctrl-Z would end the input in text mode.
        text = GOOD.replace("vec4(1)", "vec4(uintBitsToFloat(0x0A0D0A0Au)) /* \x1a */")
        self.write({"a.frag": text})
        self.succeed("-V", "a.frag")
        done = subprocess.run([*EMULATOR, VALIDATOR, "-V", "--stdin", "-S", "frag", "-o", "-"], input=text.encode(),
                              capture_output=True, check=True)
        self.assertEqual(done.stdout, self.read("frag.spv"))

    @unittest.skipUnless(EMULATOR, "only Wine makes a console of a terminal")
    def test_a_console_gets_colour_and_whole_characters(self):
        import pty
        self.write({"a.frag": "#version 450\n#error é影\n"})
        controller, terminal = pty.openpty()
        self.addCleanup(os.close, controller)
        self.addCleanup(os.close, terminal)
        self.call("-V", "a.frag", stderr=terminal, env={**os.environ, "NO_COLOR": ""})
        # The console may draw after the program has ended. The caret is the last thing on it.
        shown = b""
        while b"^" not in shown and select.select([controller], [], [], 120)[0]:
            shown += os.read(controller, 65536)
        self.assertRegex(shown.decode(errors="replace"), r"\x1b\[1;31merror.*é影")

    def test_the_null_device(self):
        self.succeed("-V", "good.frag", "-o", "NUL")
        self.assertEqual(sorted(path.suffix for path in self.folder.iterdir()), [".frag"] * 3)

    def test_the_zip_holds_the_commands_and_libraries(self):
        build = Path(os.environ["SHALE_BUILD"])
        subprocess.run(["cpack", "--config", build / "CPackConfig.cmake", "-B", self.folder], capture_output=True,
                       check=True)
        with zipfile.ZipFile(next(self.folder.glob("*.zip"))) as archive:
            names = {Path(name).name.removeprefix("lib") for name in archive.namelist()}
        self.assertLessEqual({VALIDATOR.name, "glslang.exe", "glslc.exe", DXC.name, "shaderc_shared.dll"}, names)
