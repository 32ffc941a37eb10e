"""Runs the manual's examples, and holds its links and numbers against the project."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMMANDS = Path(os.environ["SHALE_COMMAND"]).parent
PAGES = [ROOT / "README.md", ROOT / "Test/README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    fenced = re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", page.read_text())
    return [text for named, text in fenced if named == language]


class Examples(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        guide = ROOT / "docs/getting-started.md"
        (glsl,), (hlsl,) = blocks(guide, "glsl"), blocks(guide, "hlsl")
        shutil.copytree(ROOT / "Examples/Shaders", self.folder / "Examples/Shaders")
        shutil.copytree(ROOT / "Examples/Shaders", self.folder / "shaders")
        whole = glsl.replace("STRENGTH", "0.5")
        for name, text in {"tint.frag": glsl, "shader.frag": whole, "lit.frag": whole, "lit.frag.hlsl": hlsl,
                           "lit.hlsl": hlsl + "float4 main(float2 uv : UV) : SV_Target { return Shade(uv); }"}.items():
            (self.folder / name).write_text(text)

    def shell(self, line):
        environment = {**os.environ, "PATH": f"{COMMANDS}{os.pathsep}{os.environ['PATH']}"}
        return subprocess.run(line, shell=True, cwd=self.folder, env=environment, capture_output=True, text=True)

    def test_every_command_succeeds(self):
        lines = [line.removeprefix("build/bin/") for page in PAGES for block in blocks(page, "sh")
                 for line in block.splitlines() if re.match(r"(build/bin/)?(glslangValidator|glslc|shale-dxc) ", line)]
        self.assertGreater(len(lines), 10)
        for line in lines:
            done = self.shell(line)
            if "built without SPIRV-Tools" not in done.stderr:
                self.assertEqual(done.returncode, 0, f"{line}\n{done.stdout}{done.stderr}")

    def test_the_error_reads_as_shown(self):
        shown, = blocks(ROOT / "docs/getting-started.md", "")
        self.assertIn(shown, self.shell("glslangValidator -V --diagnostics-format=rich tint.frag").stderr)

    def test_the_variants_file(self):
        variants, = blocks(ROOT / "docs/command-line.md", "")
        (self.folder / "list").write_text(variants)
        self.assertEqual(self.shell("glslangValidator -V --variants list").returncode, 0)
        self.assertEqual(sorted(path.name for path in self.folder.glob("*.spv")), ["lit.spv", "lit_shadow.spv"])


class Pages(unittest.TestCase):
    def test_the_diagnostics_page_is_current(self):
        done = subprocess.run([sys.executable, ROOT / "scripts/list_diagnostics.py", "--check"],
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page}: {path}")
                if anchor:
                    headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
                    anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
                    self.assertIn(anchor, anchors, page)

    def test_the_readme_lists_every_page(self):
        for page in ROOT.glob("docs/*.md"):
            self.assertIn(f"](docs/{page.name})", (ROOT / "README.md").read_text())

    def test_every_limit_is_documented(self):
        written = re.findall(r"(2\^)?(\d[\d,]*)", (ROOT / "docs/limits.md").read_text())
        documented = {2 ** int(digits.strip(",")) if power else int(digits.replace(",", ""))
                      for power, digits in written}
        header = (ROOT / "glslang/Support/Limits.h").read_text()
        for name, shifted, number in re.findall(r"(\w+) = (?:\S+ (<<) )?(\d+);", header):
            self.assertIn(1 << int(number) if shifted else int(number), documented, name)

    def test_the_chart_shows_the_table(self):
        chart = subprocess.run([sys.executable, ROOT / "scripts/plot_speed.py"], capture_output=True, text=True).stdout
        self.assertIn("Command, per GLSL file", chart)
        self.assertEqual((ROOT / "docs/speed.svg").read_text(), chart)

    def test_the_man_page_keeps_every_option(self):
        source = ROOT / "docs/command-line.md"
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder) / "page.1"
            subprocess.run([sys.executable, ROOT / "cmake/make_man_page.py", source, page, "--version=1"], check=True)
            text = page.read_text()
        for option in re.findall(r"`(-[^`\n]*)`", source.read_text()):
            self.assertIn("\\fB" + option.replace("-", "\\-") + "\\fP", text)
        self.assertNotRegex(text, r"[`|]|\]\(")
