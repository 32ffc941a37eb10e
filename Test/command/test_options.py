"""Runs each command with and without each of its options, in every spelling, as option_effects.py lists them."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import option_effects
from support import ABOUT, DXC, GLSLC, GOOD, MAGIC, CommandTest

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "Test/harness"), str(ROOT / "glslang/Support")]
from instructions import Decoder  # noqa: E402
from listing import listing  # noqa: E402

DECODER = Decoder(Path(os.environ["SHALE_GRAMMAR"]), ROOT / "External/spirv-supplement.txt")
ENTRY = re.compile(r"(?m)^  (-[^\s,]+(?:,\s+-[^\s,]+)*)")
JOINED_OPERAND = re.compile(r"\[VERSION\]$|(?<=[-=W])(NAME|TARGET|VERSION)$")


class ValidatorOptions(CommandTest):
    effects = option_effects.VALIDATOR
    manual = "docs/command-line.md"

    def setUp(self):
        super().setUp()
        shutil.copytree(Path(__file__).with_name("shaders"), self.folder, dirs_exist_ok=True)
        self.given = set(self.folder.rglob("*"))
        self.seen = {}
        self.entries = [[JOINED_OPERAND.sub("", name) for name in re.split(r",\s+", names)]
                        for names in ENTRY.findall(self.succeed("--help"))]

    def observe(self, line):
        """All that a command line gives, as one text."""
        if line not in self.seen:
            status, output, log = self.call(*shlex.split(line), input=GOOD)
            text = f"status {status}\n{output}{log}"
            for path in sorted(path for path in self.folder.rglob("*") if path.is_file() and path not in self.given):
                data = path.read_bytes()
                text += f"file {path.relative_to(self.folder).as_posix()}\n"
                is_module = data.startswith(MAGIC)
                text += f"SPIR-V 1.{data[5]}\n{listing(DECODER.decode(data))}" if is_module else data.decode()
                path.unlink()
            self.seen[line] = text
        return self.seen[line]

    def with_option(self, option, rest):
        return self.observe(rest.format(option) if "{}" in rest else f"{rest} {option}")

    def spelling_in(self, option):
        word = shlex.split(option)[0]
        return max((name for names in self.entries for name in names if word.startswith(name)), key=len)

    def test_each_option_has_its_effect(self):
        for option, rest, pattern in self.effects:
            with self.subTest(option=option, rest=rest):
                given, left_out = self.with_option(option, rest), self.with_option("", rest)
                if "SPIRV-Tools" not in ABOUT and "without SPIRV-Tools" in given + left_out:
                    continue
                if pattern is option_effects.SAME:
                    self.assertEqual(given, left_out)
                    continue
                if pattern.startswith("!"):
                    self.assertEqual(given[:8], left_out[:8], given)
                    given, left_out = left_out, given
                self.assertRegex(given, pattern.removeprefix("!"))
                self.assertNotRegex(left_out, pattern.removeprefix("!"))

    def test_each_spelling_has_a_row_or_acts_as_one_that_has(self):
        rows = {self.spelling_in(option): (option, rest) for option, rest, _ in self.effects}
        for names in self.entries:
            tested = [name for name in names if name in rows]
            self.assertTrue(tested, f"option_effects.py has no row for {names[0]}")
            option, rest = rows[tested[-1]]
            for name in set(names) - set(tested):
                with self.subTest(name):
                    operands = option.removeprefix(tested[-1])
                    respelt = name + " " * name.startswith("--") + operands
                    self.assertEqual(self.with_option(respelt, rest).replace(name, tested[-1]),
                                     self.with_option(option, rest).replace(name, tested[-1]))

    def test_the_manual_names_each_option(self):
        manual = "".join((ROOT / page).read_text() for page in (self.manual, "docs/command-line.md"))
        for names in self.entries:
            family = re.sub(r"-f\w+-binding-base", "-f*-binding-base", names[0])
            self.assertTrue(any(f"`{name}" in manual for name in (family, *names)), names)


class GlslcOptions(ValidatorOptions):
    program = GLSLC
    effects = option_effects.GLSLC


class DxcOptions(ValidatorOptions):
    program = DXC
    effects = option_effects.DXC
    manual = "docs/dxc.md"
