"""Runs baseline tests, or updates what they expect."""

from __future__ import annotations

import argparse
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import judge
from compiler import Compiler
from directives import Test, read_test, rewrite_messages
from instructions import Decoder

ROOT = Path(__file__).resolve().parents[2]
_DIAGNOSTIC = re.compile(r'\b(?:Error|Warning|Pedantic|Lint)<[^;{]*>\s+\w+\{\s*"([a-z0-9-]+)"')


@dataclass
class Report:
    faults: list[str] = field(default_factory=list)
    skipped: str = ""
    ids: set[str] = field(default_factory=set)


def run_test(compiler: Compiler, test: Test, update: bool) -> Report:
    outcomes = [compiler.run(test, arguments) for arguments in test.runs]
    report = Report(skipped=min(filter(None, (outcome.skipped for outcome in outcomes)), default=""),
                    ids={message.id for outcome in outcomes for message in outcome.messages})
    judged = [(arguments, outcome) for arguments, outcome in zip(test.runs, outcomes)
              if outcome.skipped != "everything"]
    can_update = update and not any(judge.outcome_faults(test, outcome) for _, outcome in judged)
    if can_update and judged and judge.message_faults(test, judged[0][1]):
        rewrite_messages(test, [message for message in judged[0][1].messages if message.severity != "note"])
        test = read_test(test.path) or test
        judged = [(arguments, compiler.run(test, arguments)) for arguments, _ in judged]
    for arguments, outcome in judged:
        faults = judge.outcome_faults(test, outcome) or [*judge.message_faults(test, outcome),
                                                         *judge.check_faults(test, outcome)]
        report.faults += [f"with {' '.join(arguments) or 'no options'}:", *faults] if faults else []

    makes_module = any(outcome.has_module for outcome in outcomes)
    if len(judged) == len(outcomes) and (test.baseline.exists() or makes_module):
        output = judge.whole_output(test, [outcome for _, outcome in judged])
        if can_update:
            test.baseline.write_bytes(output.encode())
        report.faults += judge.baseline_faults(test, output)
    return report


def run_optimized(compiler: Compiler, test: Test) -> Report:
    """Whatever compiles must also compile to a valid module under each recipe, and with debug information."""
    report = Report()
    arguments = test.runs[0]
    if test.must_fail or test.path.suffix == ".spvasm" or not compiler.run(test, arguments).has_module:
        return report
    extras = [["-Os"], ["-O", "-gV"]]
    if "-spirv" in arguments:
        lists_extensions = any(argument.startswith("-fspv-extension") for argument in arguments)
        extras = [["-O3", "-fspv-debug=line" if lists_extensions else "-fspv-debug=vulkan-with-source"]]
    for extra in extras:
        faults = judge.outcome_faults(test, compiler.run(test, [*arguments, *extra]))
        report.faults += [f"with {' '.join(arguments + extra)}:", *faults] if faults else []
    return report


def find_tests(paths: list[Path]) -> list[Test]:
    files = sorted(file for path in paths for file in (path.rglob("*") if path.is_dir() else [path]))
    return [test for file in files if file.is_file() and file.suffix != ".expected" and (test := read_test(file))]


def untested_diagnostics(reported: set[str]) -> list[str]:
    """Those that no baseline test brings about and no other test names."""
    sources = ROOT.glob("glslang/Support/Catalogue/*.h")
    defined = {name for file in sources for name in _DIAGNOSTIC.findall(file.read_text())}
    others = "".join(file.read_text() for file in [*ROOT.glob("Test/unit/*.cpp"), *ROOT.glob("Test/command/*.py")])
    return sorted(name for name in defined - reported if f'"{name}"' not in others)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT / "Test/baseline"], help="tests or folders")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--compiler", type=Path, help="the command, if it is not BUILD/bin/glslangValidator")
    parser.add_argument("--update", action="store_true", help="rewrite EXPECT comments and .expected files")
    parser.add_argument("--optimized", action="store_true", help="only check that each module survives optimizing")
    parser.add_argument("--most-untested", type=int, metavar="N",
                        help="list the diagnostics without a test, and fail if there are more than N")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    cache = (options.build / "CMakeCache.txt").read_text()
    grammar_dir = Path(re.findall(r"(?m)^SHALE_SPIRV_GRAMMAR_DIR:\w+=(.*)$", cache)[0])
    command = (options.compiler or options.build / "bin/glslangValidator").resolve()
    compiler = Compiler(command, Decoder(grammar_dir, ROOT / "External/spirv-supplement.txt"))
    tests = find_tests(options.paths)
    with ThreadPoolExecutor(max_workers=4) as pool:
        run = run_optimized if options.optimized else partial(run_test, update=options.update)
        reports = list(pool.map(partial(run, compiler), tests))

    for test, report in zip(tests, reports):
        if report.faults:
            print(f"FAIL {test.path}", *report.faults, sep="\n    ")
        elif report.skipped:
            print(f"SKIP {test.path}: {report.skipped}, which needs a newer SPIRV-Tools")
    failed = sum(bool(report.faults) for report in reports)
    skipped = sum(report.skipped == "everything" for report in reports)
    print(f"{len(tests) - failed - skipped} passed, {failed} failed, {skipped} skipped")
    if options.most_untested is not None:
        untested = untested_diagnostics({name for report in reports for name in report.ids})
        print(f"{len(untested)} diagnostics have no test:", *untested)
        failed += len(untested) > options.most_untested
    return 1 if failed or not tests else 0
