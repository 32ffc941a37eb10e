"""Holds what the compiler did against what a test expects."""

from __future__ import annotations

import difflib

from compiler import Outcome
from directives import Message, Test


def outcome_faults(test: Test, outcome: Outcome) -> list[str]:
    """What no update can put right."""
    if outcome.crash:
        return [outcome.crash]
    if outcome.has(("invalid-module",)) or (outcome.status != 0) != test.must_fail:
        verdict = "compiles, but its name starts with fail_" if outcome.status == 0 else "does not compile"
        return [verdict, *map(str, outcome.messages)]
    return []


def message_faults(test: Test, outcome: Outcome) -> list[str]:
    """Every error and warning must be expected. Notes need not be."""
    unmatched: list[Message] = list(outcome.messages)
    faults = []
    for expected in sorted(test.messages, key=lambda message: (message.line is None, -len(message.text))):
        found = next((actual for actual in unmatched if expected.is_met_by(actual)), None)
        if found:
            unmatched.remove(found)
        else:
            faults.append(f"missing {expected}")
    return faults + [f"unexpected {message}" for message in unmatched if message.severity != "note"]


def check_faults(test: Test, outcome: Outcome) -> list[str]:
    lines = [" ".join(line.split()) for line in outcome.output.splitlines()]
    faults = []
    previous = -1
    for check in test.checks:
        pattern = check.pattern()
        found = [number for number, line in enumerate(lines) if pattern.search(line)]
        if check.kind == "-THEN":
            found = [number for number in found if number > previous]
        if check.kind == "-NOT":
            passed = not found
        elif check.kind.startswith("-COUNT-"):
            passed = len(found) == int(check.kind.removeprefix("-COUNT-"))
        else:
            passed = bool(found)
        if not passed:
            faults.append(f"CHECK{check.kind}: {check.text} ({len(found)} matching lines)")
        elif found:
            previous = found[0]
    return faults


def baseline_faults(test: Test, output: str) -> list[str]:
    if not test.baseline.exists():
        return [f"{test.baseline.name} is missing; --update writes it"]
    expected = test.baseline.read_bytes().decode().splitlines()
    return list(difflib.unified_diff(expected, output.splitlines(), test.baseline.name, "now", lineterm=""))


def whole_output(test: Test, outcomes: list[Outcome]) -> str:
    """A later run is shown as its difference from the first."""
    text = outcomes[0].output
    for arguments, outcome in zip(test.runs[1:], outcomes[1:]):
        changes = list(difflib.unified_diff(outcomes[0].output.splitlines(), outcome.output.splitlines(), n=0))[2:]
        if changes:
            text += f"\n; With {' '.join(arguments)}\n"
            text += "".join(f"{line}\n" for line in changes if not line.startswith("@@"))
    return text
