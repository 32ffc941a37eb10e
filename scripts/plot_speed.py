#!/usr/bin/env python3
"""Prints docs/speed.svg, the chart of the times in the first table of docs/performance.md."""

from __future__ import annotations

import math
import re
from pathlib import Path

PAGE = Path(__file__).resolve().parent.parent / "docs/performance.md"
ROW = re.compile(r"(?m)^\| ([^|]+) \| [\d,.]+ ms \| [\d,.]+ ms \| ([\d.]+)x \|")
LEFT, TOP, ROW_HEIGHT, DECADE = 230, 34, 24, 160
DECADES = 3


def chart(ratios: list[tuple[str, str]]) -> str:
    bottom = TOP + ROW_HEIGHT * len(ratios)
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + DECADES * DECADE + 30}" height="{bottom + 28}" '
             'font-family="sans-serif" font-size="13" fill="#222">',
             '<rect width="100%" height="100%" fill="#fff"/>',
             f'<text x="{LEFT}" y="20" font-weight="bold">Times as fast as glslang (logarithmic scale)</text>']
    for power in range(DECADES + 1):
        x = LEFT + power * DECADE
        lines += [f'<path d="M{x} {TOP}V{bottom}" stroke="#ddd"/>',
                  f'<text x="{x}" y="{bottom + 17}" text-anchor="middle" fill="#666">{10 ** power}x</text>']
    for index, (name, ratio) in enumerate(ratios):
        y = TOP + index * ROW_HEIGHT
        width = round(math.log10(float(ratio)) * DECADE)
        lines += [f'<text x="{LEFT - 8}" y="{y + 16}" text-anchor="end">{name}</text>',
                  f'<rect x="{LEFT}" y="{y + 4}" width="{width}" height="{ROW_HEIGHT - 8}" fill="#3b6e8f"/>',
                  f'<text x="{LEFT + width + 6}" y="{y + 16}">{ratio}x</text>']
    return "\n".join([*lines, "</svg>"])


if __name__ == "__main__":
    print(chart(ROW.findall(PAGE.read_text())))
