#!/usr/bin/env python3
"""Times what an engine's build does: one small shader under 200 KB of headers, with many sets of defines."""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

HEADERS = 10
FUNCTIONS_PER_HEADER = 48
FUNCTION = """// The light that source {n} adds, before shadowing.
vec3 light{n}(vec3 normal, vec3 towards, float roughness) {{
    float alpha = SQUARE(roughness);
    float facing = max(dot(normal, normalize(towards)), 0.0);
#if QUALITY % 3 == {quality}
    facing *= smoothstep(0.0, alpha, facing) / (SQUARE(alpha) + 0.{n}1);
#endif
    if (facing < 0.{n}1)
        return normal * alpha;
    return towards.zyx * pow(facing, alpha);
}}
"""
ENTRY_POINTS = {
    "glsl": "#version 450\n#extension GL_GOOGLE_include_directive : require\n{includes}"
            "layout(location = 0) in vec3 normal;\nlayout(location = 0) out vec3 sum;\nvoid main() {{\n{body}}}\n",
    "hlsl": "{includes}void main(vec3 normal : NORMAL, out vec3 sum : SV_Target) {{\n{body}}}\n",
}


def write_sources(folder, language):
    """Each header includes all before it, behind guards. Returns the shader's name."""
    def write(name, text):
        (folder / name).write_text(text.replace("vec3", "float3") if language == "hlsl" else text)

    includes = ""
    for header in range(HEADERS):
        numbers = range(header * FUNCTIONS_PER_HEADER, (header + 1) * FUNCTIONS_PER_HEADER)
        functions = "".join(FUNCTION.format(n=n, quality=n % 3) for n in numbers)
        write(f"{header}.h", f"#ifndef H{header}\n#define H{header}\n#define SQUARE(x) ((x) * (x))\n"
                             f"{includes}{functions}#endif\n")
        includes += f'#include "{header}.h"\n'
    body = "    sum = normal;\n" + "".join(f"    sum += light{n}(normal, sum, QUALITY);\n" for n in range(0, 400, 80))
    write(f"lit.frag.{language}", ENTRY_POINTS[language].format(includes=includes, body=body))
    return f"lit.frag.{language}"


def milliseconds(commands, folder):
    start = time.perf_counter()
    for command in commands:
        subprocess.run(command, cwd=folder, check=True)
    return (time.perf_counter() - start) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shale", type=Path, default=Path("build/bin/glslangValidator"))
    parser.add_argument("--glslang", type=Path, help="a glslangValidator to compare with")
    parser.add_argument("--variants", type=int, default=1000, help="in a batch; a tenth as many get a process each")
    options = parser.parse_args()

    flags = ["-V", "--quiet", "-e", "main"]
    for language in ENTRY_POINTS:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            shader = write_sources(folder, language)
            size = sum(path.stat().st_size for path in folder.iterdir())
            print(f"{language}, {size // 1000} KB; milliseconds for each variant:")
            singles = range(max(options.variants // 10, 1))
            for name, compiler in (("glslang", options.glslang), ("Shale", options.shale)):
                if compiler:
                    commands = [[compiler.absolute(), *flags, f"-DQUALITY={n}", shader] for n in singles]
                    print(f"{milliseconds(commands, folder) / len(singles):10.2f}  {name}, a process each")
            (folder / "list").write_text("".join(f"{shader} {n}.spv QUALITY={n}\n" for n in range(options.variants)))
            for threads in sorted({1, os.cpu_count()}):
                batch = [options.shale.absolute(), *flags, f"-j{threads}", f"--out-dir=j{threads}", "--variants=list"]
                print(f"{milliseconds([batch], folder) / options.variants:10.2f}  Shale, a batch with -j {threads}")


if __name__ == "__main__":
    main()
