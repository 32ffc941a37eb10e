#!/usr/bin/env python3
"""Compiles generated probes with Shale and with glslang, and lists the verdicts that differ unexplained."""

from __future__ import annotations

import argparse
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

sys.dont_write_bytecode = True

import rule_probes  # noqa: E402
from built_in_probes import built_in_probes  # noqa: E402
from judges import Judge, Verdict  # noqa: E402
from probes import ROOT, STAGE_PRELUDES, Probe, Setting  # noqa: E402

SKIPPED = 77
GLSLANG_VERSION = "16.6."
# What glslang says of a probe that clashes with another in the same file.
_NEIGHBOURS = re.compile("overlapping|previously set|already used|Only one|must be the same|cannot change")
CHUNK = 300  # Few enough probes for Shale's limit on errors.


def batches(glslang: Judge, is_full: bool) -> Iterator[tuple[str, Setting, Iterator[Probe]]]:
    def built_ins(setting: Setting, detail: str, only_own: bool) -> Iterator[Probe]:
        yield from built_in_probes(setting, glslang.listing(setting), detail, only_own)

    compute, es_compute = Setting("460", "comp"), Setting("320 es", "comp")
    yield "built-ins", Setting("460", "frag"), built_ins(Setting("460", "frag"), "types" if is_full else "names", False)
    yield "attributes", compute, rule_probes.attribute_probes(compute)
    for extensions in rule_probes.ARITHMETIC_EXTENSIONS:
        yield "conversions", compute, rule_probes.conversion_probes(compute, extensions)
    yield "qualifiers", compute, rule_probes.qualifier_probes(compute)
    yield "layouts", compute, rule_probes.layout_probes(compute)
    if not is_full:
        return
    for setting in (Setting("460", stage) for stage in STAGE_PRELUDES if stage != "frag"):
        yield "built-ins", setting, built_ins(setting, "types", True)
    older = [Setting(version, "frag") for version in ("140", "330", "400", "420", "450", "310 es", "320 es")]
    for setting in [*older, Setting("450", "frag", "opengl4.5"), Setting("450", "frag", "vulkan1.0")]:
        yield "built-ins", setting, built_ins(setting, "names", False)
    for setting in (Setting(version, stage) for version in ("420", "320 es") for stage in list(STAGE_PRELUDES)[:6]):
        if setting.stage != "frag" and setting != Setting("420", "comp"):
            yield "built-ins", setting, built_ins(setting, "names", True)
    for extensions in rule_probes.ARITHMETIC_EXTENSIONS:
        if all(name.startswith("GL_EXT") for name in extensions):
            yield "conversions", es_compute, rule_probes.conversion_probes(es_compute, extensions)
    stages = [Setting("460", stage) for stage in ("vert", "tesc", "tese", "geom", "frag", "mesh")]
    for setting in [*stages, es_compute, Setting("320 es", "vert"), Setting("320 es", "frag")]:
        yield "qualifiers", setting, rule_probes.qualifier_probes(setting)
    for setting in stages:
        yield "layouts", setting, rule_probes.layout_probes(setting)


def read_explanations() -> list[re.Pattern[str]]:
    """The patterns of differences.txt. Each stands under words that docs/glsl.md must have."""
    page = " ".join((ROOT / "docs/glsl.md").read_text().split())
    patterns = []
    for line in Path(__file__).with_name("differences.txt").read_text().splitlines():
        if line.startswith(" "):
            patterns.append(re.compile(line.strip()))
        elif line and not line.startswith("#") and line not in page:
            sys.exit(f"docs/glsl.md does not say: {line}")
    return patterns


def difference(theirs: Verdict, ours: Verdict) -> str | None:
    if ours.kind == "invalid":
        return "invalid"
    if ours.kind == "error":
        return "refused" if theirs.kind in ("silent", "warning") else None
    if theirs.kind == "error":
        return None if ours.kind == "warning" or _NEIGHBOURS.search(theirs.message) else "accepted"
    return "warned" if (theirs.kind, ours.kind) == ("silent", "warning") else None


def compare(shale: Judge, glslang: Judge, setting: Setting, probes: list[Probe],
            explanations: list[re.Pattern[str]], confirms: bool) -> Iterator[str]:
    def describe(probe: Probe, theirs: Verdict, ours: Verdict) -> str | None:
        kind = difference(theirs, ours)
        text = f"{kind} {probe.subject} | {setting} | {ours.message} | {theirs.message} | {probe}"
        return text if kind and not any(pattern.match(text) for pattern in explanations) else None

    theirs = glslang.judge(setting, probes, to_the_end=False)
    # What glslang refuses, Shale must at least report under -Wpedantic.
    judges = {False: shale, True: Judge(shale.command, shale.validator, flags=("-Wpedantic",))}
    ours = {}
    # A probe that one compiler refuses can still change how the next is read, so those are kept apart.
    for is_refused in (False, True):
        part = [probe for probe in probes if (theirs[probe].kind == "error") == is_refused]
        for start in range(0, len(part), CHUNK):
            ours |= judges[is_refused].judge(setting, part[start:start + CHUNK], to_the_end=not is_refused)
    suspects = {(probe.subject, difference(theirs[probe], ours[probe])): probe for probe in reversed(probes)
                if describe(probe, theirs[probe], ours[probe])}
    for probe in suspects.values():
        # Alone, a probe meets no neighbour, and glslang's module is validated too.
        alone = judges[theirs[probe].kind == "error"].judge(setting, [probe], to_the_end=True)[probe]
        if describe(probe, theirs[probe], alone):
            reference = glslang.judge(setting, [probe], to_the_end=True)[probe] if confirms else theirs[probe]
            if text := describe(probe, reference, alone):
                yield text


def find_glslang() -> Path | None:
    prefix = os.environ.get("SHALE_REFERENCE")
    found = shutil.which("glslangValidator", path=Path(prefix, "bin") if prefix else None)
    if not found or not Path(found).with_name("spirv-val").exists():
        return None
    version = Judge(Path(found), Path()).run(Setting("450", "vert"), "", "--version")[1]
    return Path(found) if f":{GLSLANG_VERSION}" in version and "Shale" not in version else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", type=Path, default=ROOT / "build/bin/glslangValidator")
    parser.add_argument("--full", action="store_true", help="every version and stage, which takes minutes")
    parser.add_argument("--match", default="", help="only the batches whose title has this regular expression")
    parser.add_argument("--cache", type=Path, help="a folder that keeps glslang's answers between runs")
    parser.add_argument("--unconfirmed", action="store_true", help="do not try each difference alone with glslang")
    options = parser.parse_args()
    reference = find_glslang()
    if not reference:
        print(f"skipped: glslang {GLSLANG_VERSION}x and spirv-val are neither on the PATH nor under SHALE_REFERENCE")
        return SKIPPED
    validator = reference.with_name("spirv-val")
    shale, glslang = Judge(options.compiler.resolve(), validator), Judge(reference, validator, options.cache)
    explanations = read_explanations()
    total = unexplained = 0
    for title, setting, generated in batches(glslang, options.full):
        if re.search(options.match, f"{title} {setting}"):
            probes = sorted(dict.fromkeys(generated), key=lambda probe: probe.extensions)
            total += len(probes)
            for text in compare(shale, glslang, setting, probes, explanations, not options.unconfirmed):
                print(text, flush=True)
                unexplained += 1
    print(f"{total} probes, {unexplained} unexplained differences")
    return 1 if unexplained or not total else 0


if __name__ == "__main__":
    sys.exit(main())
