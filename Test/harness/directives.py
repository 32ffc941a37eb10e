"""Reads and rewrites the comment lines that make a shader a test. Test/README.md describes them."""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

_DIRECTIVE = re.compile(r"// (ARGS|EXPECT|CHECK|VALIDATE)(-[A-Z0-9-]+)?:(.*)")
_MESSAGE = re.compile(r"(error|warning|note): (.*)")


@dataclass(frozen=True)
class Message:
    severity: str
    text: str
    line: int | None  # None outside the test's own file, and for EXPECT-ANYWHERE.
    id: str = ""

    def __str__(self) -> str:
        return f"{self.severity}: {self.text}" + ("" if self.line is None else f" (line {self.line})")

    def is_met_by(self, actual: Message) -> bool:
        return self.severity == actual.severity and self.text in actual.text and self.line in (None, actual.line)


@dataclass(frozen=True)
class Check:
    kind: str  # What follows "CHECK", such as "-NOT".
    text: str

    def pattern(self) -> re.Pattern[str]:
        pieces = re.split(r"\{\{(.*?)\}\}", " ".join(self.text.split()))
        return re.compile("".join(f"(?:{piece})" if i % 2 else re.escape(piece) for i, piece in enumerate(pieces)))


@dataclass
class Test:
    path: Path
    runs: list[list[str]] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    validator_year: int = 0

    @property
    def must_fail(self) -> bool:
        return self.path.name.startswith("fail_")

    @property
    def baseline(self) -> Path:
        return self.path.with_name(self.path.name + ".expected")


def _read_lines(path: Path) -> list[str]:
    return path.read_bytes().decode(errors="surrogateescape").split("\n")


def _stands_alone(line: str) -> bool:
    return line.lstrip().startswith("// EXPECT")


def read_test(path: Path) -> Test | None:
    """Returns None for a file without ARGS, such as a header. Raises ValueError for a malformed directive."""
    test = Test(path)
    code_line = 0
    for number, line in enumerate(_read_lines(path), 1):
        code_line = code_line if _stands_alone(line) else number
        found = _DIRECTIVE.search(line)
        if not found:
            continue
        name, kind, text = found[1], found[2] or "", found[3].strip()
        message = _MESSAGE.fullmatch(text)
        if name == "ARGS" and not kind:
            test.runs.append(shlex.split(text))
        elif name == "EXPECT" and kind in ("", "-ANYWHERE") and message:
            test.messages.append(Message(message[1], message[2], None if kind else code_line))
        elif name == "CHECK" and text and re.fullmatch(r"|-NOT|-THEN|-COUNT-\d+", kind):
            test.checks.append(Check(kind, text))
        elif name == "VALIDATE" and kind == "-FROM":
            test.validator_year = int(text)
        else:
            raise ValueError(f"{path}:{number}: malformed directive")
    return test if test.runs else None


def rewrite_messages(test: Test, messages: list[Message]) -> None:
    """Replaces the EXPECT comments. Each new one stands on a line of its own, after the line it is about."""
    lines = []
    for number, line in enumerate(_read_lines(test.path), 1):
        if not _stands_alone(line):
            lines.append(re.sub(r"\s*// EXPECT.*", "", line))
        indent = line[:len(line) - len(line.lstrip())]
        lines += [f"{indent}// EXPECT: {m.severity}: {m.text}" for m in messages if m.line == number]
    if lines and not lines[-1]:
        lines.pop()
    lines += [f"// EXPECT-ANYWHERE: {m.severity}: {m.text}" for m in messages if m.line is None]
    test.path.write_bytes(("\n".join(lines) + "\n").encode(errors="surrogateescape"))
