"""Compiles the uses in uses.txt with and without their extension, and holds docs/extensions.md to the tables."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs/extensions.md"


class Use(NamedTuple):
    extension: str
    is_optional: bool
    version: str
    stage: str
    others: list
    text: str


def read_uses():
    for line in Path(__file__).with_name("uses.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            names, setting, text = line.split(" | ", 2)
            version, stage, *others = setting.split()
            for name in names.split():
                yield Use(name.lstrip("~"), name.startswith("~"), version.replace("es", " es"), stage, others, text)


def source_of(use, is_enabled):
    extensions = [name for name in use.others if name != "vulkan"] + [use.extension] * is_enabled
    declarations, body = use.text.split("@")
    return "\n".join([f"#version {use.version}", *(f"#extension GL_{name} : require" for name in extensions),
                      declarations, f"void main() {{{body} }}\n"])


def compile_use(use, is_enabled, environment="vulkan1.3", options=()):
    target = ["--target-env", environment, "--amb", "--aml", *options] if "vulkan" in use.others else ["-l"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "empty.h").touch()
        Path(folder, f"use.{use.stage}").write_text(source_of(use, is_enabled))
        return subprocess.run([os.environ["SHALE_COMMAND"], *target, f"use.{use.stage}"], cwd=folder,
                              capture_output=True, text=True, check=False)


class Uses(unittest.TestCase):
    def test_a_use_compiles_with_its_extension(self):
        for use in read_uses():
            with self.subTest(use.extension):
                result = compile_use(use, True)
                self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_a_use_is_refused_without_its_extension(self):
        for use in read_uses():
            with self.subTest(use.extension):
                strictly = [] if use.is_optional else ["-Wpedantic", "-Werror"]
                self.assertEqual(compile_use(use, False, options=strictly).returncode, 0 if use.is_optional else 2)

    def test_the_validator_rejects_no_use_for_any_vulkan(self):
        for use in read_uses():
            for minor in range(5) if "vulkan" in use.others else ():
                with self.subTest(use.extension, minor=minor):
                    result = compile_use(use, True, f"vulkan1.{minor}", ["--spirv-val", "--diagnostics-format=json"])
                    self.assertGreaterEqual(result.returncode, 0)
                    self.assertNotIn("invalid-module", result.stdout + result.stderr)

    def test_every_extension_has_a_use(self):
        used = {use.extension for use in read_uses()}
        self.assertEqual(set(re.findall(r"^\| `GL_(\w+)`", PAGE.read_text(), re.MULTILINE)) - used, set())


class Page(unittest.TestCase):
    def test_the_page_is_current(self):
        generated = subprocess.run([sys.executable, "-B", ROOT / "glslang/GLSL/list_extensions.py"],
                                   capture_output=True, text=True, check=True).stdout
        self.assertEqual(PAGE.read_text(), generated, "run glslang/GLSL/list_extensions.py > docs/extensions.md")
