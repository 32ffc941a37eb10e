"""What the tests of the commands share."""

import os
import re
import shlex
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

VALIDATOR = Path(os.environ["SHALE_COMMAND"])
# What runs the programs of a cross build.
EMULATOR = shlex.split(os.environ.get("SHALE_EMULATOR", ""))
GLSLC = VALIDATOR.with_stem("glslc")
DXC = VALIDATOR.with_stem("shale-dxc")
MAGIC = struct.pack("<I", 0x07230203)
GOOD = "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(1); }\n"
BAD = "#version 450\nvoid main() {\n    first;\n    second;\n}\n"
WARNS = "#version 450\n#define A__B\nvoid main() {}\n"
INCLUDING = '#version 450\n#extension GL_GOOGLE_include_directive : enable\n#include "{}"\nvoid main() {{}}\n'
NOT_GENERATED = "SPIR-V is not generated for failed compile or link\n"
ABOUT = subprocess.run([*EMULATOR, VALIDATOR, "--version"], capture_output=True, text=True, check=True).stdout

needs_spirv_tools = unittest.skipUnless("SPIRV-Tools" in ABOUT, "this build has no SPIRV-Tools")
needs_posix = unittest.skipIf(VALIDATOR.suffix in (".exe", ".js"), "this needs POSIX's links, pipes and terminals")


class CommandTest(unittest.TestCase):
    program = VALIDATOR

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.write({"good.frag": GOOD, "bad.frag": BAD, "warns.frag": WARNS})

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(text.encode() if isinstance(text, str) else text)

    def read(self, name):
        return (self.folder / name).read_bytes()

    def exists(self, name):
        return (self.folder / name).exists()

    def call(self, *arguments, **settings):
        settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": "", **settings}
        done = subprocess.run([*EMULATOR, self.program, *arguments], cwd=self.folder, encoding="utf-8",
                              errors="replace", **settings)
        return done.returncode, done.stdout, done.stderr

    def succeed(self, *arguments, **settings):
        status, output, log = self.call(*arguments, **settings)
        self.assertEqual(status, 0, f"{log}{output}")
        return output

    def words_in(self, name):
        words = [int(word, 16) for word in re.findall(rb"0x[0-9a-f]{8}", self.read(name))]
        return struct.pack(f"<{len(words)}I", *words)
