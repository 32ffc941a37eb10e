#!/usr/bin/env python3
"""Times the language server on the engine workload, from a change to its answer, and watches its memory."""

import argparse
import itertools
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from engine_workload import ENTRY_POINTS, write_sources

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "server"))
from client import Client, position_at  # noqa: E402

TARGET_MILLISECONDS = 20
STATEMENT = "sum += light7(normal, sum.zyx, 0.5); "


def keystrokes(client, uri, text):
    """Types a statement into main and deletes it, for ever, so most states have an error. Yields the cursor."""
    start = position_at(text, text.rindex("}"))
    for count in itertools.cycle(range(len(STATEMENT) + 1)):
        cursor = {**start, "character": start["character"] + count}
        if count == len(STATEMENT):
            yield lambda: client.change(uri, "", start, cursor), start
        else:
            yield lambda: client.change(uri, STATEMENT[count], cursor), {**cursor, "character": cursor["character"] + 1}


def wait_for_diagnostics(client, uri):
    while client.receive().get("params", {}).get("version") != client.versions[uri]:
        pass


def time_diagnostics(client, uri, key):
    press, _ = key
    start = time.perf_counter()
    press()
    wait_for_diagnostics(client, uri)
    return (time.perf_counter() - start) * 1000


def time_completion(client, uri, key):
    """Until the reply's last byte. The server may check the change first, as it would with an editor."""
    press, cursor = key
    start = time.perf_counter()
    press()
    client.send({"id": "timed", "method": "textDocument/completion",
                 "params": {"textDocument": {"uri": uri}, "position": cursor}})
    while not client.receive_bytes().startswith(b'{"id":"timed"'):
        pass
    elapsed = time.perf_counter() - start
    client.settle()
    return elapsed * 1000


def resident_megabytes(client):
    status = Path(f"/proc/{client.process.pid}/status")
    return int(re.search(r"VmRSS:\s*(\d+)", status.read_text())[1]) / 1024 if status.exists() else float("nan")


def measure(server, folder, language, samples, edits):
    shader = folder / write_sources(folder, language)
    (folder / "compile_flags.txt").write_text("-DQUALITY=1\n")
    print(f"{language}, {sum(path.stat().st_size for path in folder.iterdir()) // 1000} KB:")
    client = Client(server)
    client.initialize(folder)
    uri, text = shader.as_uri(), shader.read_text()
    client.open(uri, text)
    wait_for_diagnostics(client, uri)
    if any(client.diagnostics.values()):
        sys.exit(f"the workload is not clean: {client.diagnostics}")
    keys = keystrokes(client, uri, text)
    for name, timer in (("diagnostics", time_diagnostics), ("completion", time_completion)):
        times = [timer(client, uri, next(keys)) for _ in range(samples)]
        print(f"{statistics.median(times):10.2f}  ms to {name} at the median (target {TARGET_MILLISECONDS}), "
              f"{statistics.quantiles(times, n=20)[-1]:.2f} at the 95th percentile")
    for edit in range(1, edits + 1):
        key = next(keys)
        (time_completion if edit % 10 == 0 else time_diagnostics)(client, uri, key)
        if edit % 10 == 5:
            client.ask("hover", uri, key[1])
        if edit in (max(edits // 10, 1), edits):
            print(f"{resident_megabytes(client):10.2f}  MB resident after {edit} more edits")
    client.shut_down()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="build/bin/shale-lsp")
    parser.add_argument("--samples", type=int, default=300, help="changes that are timed, for each answer")
    parser.add_argument("--edits", type=int, default=10000, help="changes over which memory is watched")
    options = parser.parse_args()
    for language in ENTRY_POINTS:
        with tempfile.TemporaryDirectory() as scratch:
            measure(options.server, Path(scratch).resolve(), language, options.samples, options.edits)


if __name__ == "__main__":
    main()
