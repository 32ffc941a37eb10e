"""One-line shaders that each try one thing, and the files that hold thousands of them."""

from __future__ import annotations

import itertools
import re
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "glslang/GLSL"))

from list_extensions import read_tables  # noqa: E402

TABLES = read_tables()
# These exclude others, ask for declarations of their own, or switch checks off.
_UNSOCIABLE = re.compile("NV_mesh_shader|NV_ray_tracing$|spirv_intrinsics|compute_shader_derivatives|tile_image|"
                         "bindless|NV_gpu_shader5|micromap_ray_query_mode|shader_include|GOOGLE")
MOST_EXTENSIONS = tuple(switch.name for switch in TABLES.switches.values()
                        if switch.is_extension and not _UNSOCIABLE.search(switch.name))

_MESH = "#extension GL_EXT_mesh_shader : enable\n"
_RAYS = "#extension GL_EXT_ray_tracing : enable\n"
_PAYLOAD = "layout(location = 1) rayPayloadEXT vec4 payload;"
_CALLABLE = "layout(location = 1) callableDataEXT vec4 callable;"
STAGE_PRELUDES = {
    "vert": "", "frag": "", "comp": "layout(local_size_x = 4) in;",
    "tesc": "layout(vertices = 1) out;", "tese": "layout(triangles) in;",
    "geom": "layout(points) in; layout(points, max_vertices = 1) out;",
    "task": _MESH + "layout(local_size_x = 1) in;",
    "mesh": _MESH + "layout(local_size_x = 1) in; layout(points, max_vertices = 1, max_primitives = 1) out;",
    "rgen": _RAYS + _PAYLOAD + _CALLABLE, "rchit": _RAYS + _PAYLOAD + _CALLABLE, "rmiss": _RAYS + _PAYLOAD + _CALLABLE,
    "rahit": _RAYS, "rint": _RAYS, "rcall": _RAYS + _CALLABLE,
}


@dataclass(frozen=True)
class Setting:
    version: str
    stage: str
    target: str = "vulkan1.3"

    @property
    def is_es(self) -> bool:
        return self.version.endswith("es")

    def __str__(self) -> str:
        return f"{self.version.replace(' ', '')} {self.stage} {self.target}"


@dataclass(frozen=True)
class Probe:
    """In the text, `@` stands for a number that no other probe of the file has, and `#` for a location."""

    subject: str  # Probes of one subject are likely to differ for one reason.
    declarations: str = ""
    statements: str = ""
    extensions: tuple[str, ...] = ()
    shared: str = ""  # Declarations that a file needs only once.

    def __str__(self) -> str:
        enabled = "most extensions" if len(self.extensions) > 20 else " ".join(self.extensions)
        return f"{self.declarations} {{ {self.statements} }} [{enabled}]".strip()


def write_shader(setting: Setting, probes: list[Probe]) -> tuple[str, dict[int, Probe]]:
    """The text, and the probe on each line."""
    prelude = STAGE_PRELUDES[setting.stage]
    lines = [f"#version {setting.version}", *prelude.splitlines()]
    if setting.is_es:
        lines.append("precision highp float;")
    on_line = {}
    enabled: tuple[str, ...] = ()
    declared = {""}
    locations = itertools.cycle(range(1000))
    for number, probe in enumerate(probes):
        if probe.extensions != enabled:
            lines += [f"#extension {name} : disable" for name in enabled if name not in prelude]
            lines += [f"#extension {name} : enable" for name in probe.extensions]
            enabled = probe.extensions
        if probe.shared not in declared:
            declared.add(probe.shared)
            lines.append(probe.shared)
        text = f"{probe.declarations} void probe@() {{ {probe.statements} }}"
        if "#" in text:
            text = text.replace("#", str(20 + 4 * next(locations)))
        lines.append(text.replace("@", str(number + 2)))
        on_line[len(lines)] = probe
    lines.append("void main() { " + " ".join(f"probe{number + 2}();" for number in range(len(probes))) + " }")
    return "\n".join(lines) + "\n", on_line
