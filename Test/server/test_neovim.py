"""A real editor: headless Neovim applies a fix, looks around and renames."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from samples import DIALECTS
from support import SERVER


@unittest.skipUnless(shutil.which("nvim"), "needs Neovim")
class Neovim(unittest.TestCase):
    def test_an_editing_session(self):
        for dialect, (name, text, header, flags) in DIALECTS.items():
            with self.subTest(dialect), tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch)
                for file, content in ((name, text.replace("*= inner", "*= inenr * inner")), ("light.h", header),
                                      ("compile_flags.txt", flags)):
                    (folder / file).write_text(content)
                homes = {f"XDG_{kind}_HOME": scratch for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
                script = Path(__file__).with_name("neovim.lua").resolve()
                subprocess.run(["nvim", "--headless", "--clean", "-n", "-c", "lua dofile(vim.env.SCRIPT)"], check=True,
                               cwd=folder, stdin=subprocess.DEVNULL, capture_output=True,
                               env={**os.environ, **homes, "SHALE_SERVER": SERVER, "SCRIPT": str(script),
                                    "SHADER": name, "REPORT": "report.json"})
                report = json.loads((folder / "report.json").read_text())
                self.assertIsNone(report.get("problem"))
                self.assertEqual(report["fault"], "inenr")
                self.assertIn("float inner", report["hover"])
                self.assertIn("float inner", text.split("\n")[report["definition"]])
                self.assertIn("texel", report["completions"])
                self.assertEqual((folder / name).read_text(),
                                 text.replace("*= inner", "*= inner * inner").replace("inner", "renamed"))
