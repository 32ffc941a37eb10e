"""The project's own scripts."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class ScriptTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def script(self, name, *arguments):
        return subprocess.run([sys.executable, ROOT / name, *arguments], capture_output=True, text=True)


class UpdateSources(ScriptTest):
    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
        return subprocess.check_output(["git", "-C", self.folder / "origin", *identity, *arguments], text=True).strip()

    def update(self, revision):
        pin = {"folder": "dependency", "url": (self.folder / "origin").as_uri(), "revision": revision}
        pins = self.write("pins.json", json.dumps({"dependencies": [pin]}))
        return self.script("External/update_sources.py", "--pins", pins, "--into", self.folder).returncode

    def test_follows_tags_and_commits(self):
        for version in ("one", "two"):
            self.write("origin/file", version)
            for command in (["init", "-q"], ["add", "."], ["commit", "-m", version], ["tag", version]):
                self.git(*command)
        for revision, text in (("one", "one"), (self.git("rev-parse", "HEAD"), "two")):
            self.assertEqual(self.update(revision), 0)
            self.assertEqual((self.folder / "dependency/file").read_text(), text)
        self.assertEqual(self.update("three"), 1)


class CheckIncludes(ScriptTest):
    def test_refuses_upward_and_sideways_includes(self):
        self.write("hlsl/A.cpp", '#include "glslang/Support/Arena.h"\n#include "glslang/GLSL/FrontEnd.h"\n')
        self.write("StandAlone/B.cpp", '#include <vector>\n#include "Library/Pipeline/StageBuild.h"\n')
        done = self.script("scripts/check_includes.py", self.folder)
        self.assertEqual(done.returncode, 1)
        self.assertIn("hlsl may not include glslang/GLSL/FrontEnd.h", done.stdout)
        self.assertIn("2 includes point the wrong way", done.stdout)


class BaselineHarness(ScriptTest):
    def status(self, name, body, *options):
        path = self.write(name, f"#version 450\n// ARGS: -E\n{body}\n") if body else self.folder / name
        return self.script("Test/run_baselines.py", "--build", os.environ["SHALE_BUILD"], "--compiler",
                           os.environ["SHALE_COMMAND"], path, *options).returncode

    def test_every_kind_of_check_can_fail(self):
        self.assertEqual(self.status("a.vert", "a\nb\n// CHECK: {{[ax]}}\n// CHECK-THEN: b\n// CHECK-NOT: q"), 0)
        for checks in ("CHECK: q", "CHECK-NOT: a", "CHECK-COUNT-2: a", "CHECK: b\n// CHECK-THEN: a",
                       "EXPECT: warning: any", "CHECK-NEVER: a"):
            self.assertEqual(self.status("a.vert", f"a\nb\n// {checks}"), 1, checks)

    def test_update_writes_expectations_but_cannot_bless_a_failure(self):
        self.assertEqual(self.status("a.vert", "#error no", "--update"), 1)
        self.assertEqual(self.status("fail_a.vert", "fine", "--update"), 1)
        self.assertEqual(self.status("fail_a.vert", "#error no"), 1)
        self.assertEqual(self.status("fail_a.vert", None, "--update"), 0)
        self.assertIn("#error no\n// EXPECT: error: #error no\n", (self.folder / "fail_a.vert").read_text())
        baseline = self.write("b.vert.expected", "")
        self.assertEqual(self.status("b.vert", "text"), 1)
        self.assertEqual(self.status("b.vert", None, "--update"), 0)
        self.assertEqual(baseline.read_text(), "#version 450\n\ntext\n")

    def test_a_listing_changes_only_where_the_module_does(self):
        def listing(first):
            self.write("a.comp", "#version 450\n// ARGS: -V\nshared float x;\n"
                       f"void last() {{ x = x * 0.5; }}\nvoid main() {{ {first} last(); }}\n")
            baseline = self.write("a.comp.expected", "")
            self.assertEqual(self.status("a.comp", None), 1)
            self.assertEqual(self.status("a.comp", None, "--update"), 0)
            return baseline.read_text().split("\n\n")

        short, long = listing(""), listing("x = float(int(x) + 7);")
        self.assertIn("  %3 = OpFMul %float %2 %float_0_5\n", short[2])
        self.assertEqual(short[2], long[2])
        self.assertNotEqual(short[1], long[1])
        self.assertLess(set(short[0].splitlines()), set(long[0].splitlines()))
