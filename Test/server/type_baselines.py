#!/usr/bin/env python3
"""Types baseline shaders into the server a few characters at a time, with hover and completion at each step."""

import argparse
import json
import random
import sys
from pathlib import Path

from client import Client, ResponseError, position_at

BASELINES = Path(__file__).resolve().parents[1] / "baseline"
STAGES = {".vert", ".tesc", ".tese", ".geom", ".frag", ".comp", ".task", ".mesh", ".rgen", ".rint", ".rahit",
          ".rchit", ".rmiss", ".rcall"}
SAMPLE = 4  # Of each language.
LONGEST_IN_SAMPLE = 1500
REQUEST_FAILED = -32803


def ask_quickly(client, method, uri, position):
    """Decoding thousands of completions would take longer than making them."""
    client.send({"id": "quick", "method": method, "params": {"textDocument": {"uri": uri}, "position": position}})
    while not (body := client.receive_bytes()).startswith(b'{"id":"quick"'):
        message = json.loads(body)
        if message.get("method") != "textDocument/publishDiagnostics":
            raise ResponseError(message.get("error") or {"code": 0, "message": str(message)})


def look_at_everything(client, uri):
    for method in ("documentSymbol", "foldingRange"):
        client.ask(method, uri)
    data = client.ask("semanticTokens/full", uri)["data"]
    line = column = 0
    for down, across, *_ in zip(*[iter(data)] * 5):
        line, column = line + down, across + (0 if down else column)
        for method in ("hover", "definition"):
            client.ask(method, uri, {"line": line, "character": column})
    whole = {"start": {"line": 0, "character": 0}, "end": {"line": 1 << 30, "character": 0}}
    client.ask("codeAction", uri, range=whole, context={"diagnostics": []})
    try:
        client.ask("rename", uri, {"line": line, "character": column}, newName="renamed")
    except ResponseError as error:
        if error.code != REQUEST_FAILED:
            raise


def type_in(client, path, most):
    """Returns the number of steps."""
    uri = path.as_uri()
    text = path.read_text(encoding="utf-8", errors="replace")
    lengths = random.Random(path.name)
    client.open(uri, "")
    typed = steps = 0
    while typed < len(text):
        end = min(typed + lengths.randint(1, most), len(text))
        client.change(uri, text[typed:end], position_at(text, typed))
        typed, steps = end, steps + 1
        try:
            for method in ("completion", "hover", "signatureHelp"):
                ask_quickly(client, "textDocument/" + method, uri, position_at(text, typed))
        except (EOFError, OSError, ResponseError) as error:
            raise RuntimeError(f"after {typed} characters: {error}") from error
    look_at_everything(client, uri)
    client.close(uri)
    return steps


def choose_shaders(paths, takes_all):
    shaders = sorted(file for path in paths or [BASELINES] for file in [path.resolve(), *path.resolve().rglob("*")]
                     if file.is_file() and file.suffix in STAGES | {".hlsl", ".glsl"})
    if paths or takes_all:
        return shaders
    short = [file for file in shaders if file.stat().st_size <= LONGEST_IN_SAMPLE]
    languages = [[file for file in short if (file.suffix == ".hlsl") == is_hlsl] for is_hlsl in (False, True)]
    return [file for files in languages for file in files[::len(files) // SAMPLE][:SAMPLE]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="shaders or folders; by default a small sample")
    parser.add_argument("--server", default="build/bin/shale-lsp")
    parser.add_argument("--all", action="store_true", help="every baseline shader")
    parser.add_argument("--most", type=int, default=12, help="characters in one step")
    options = parser.parse_args()

    shaders = choose_shaders(options.paths, options.all)
    steps = failures = 0
    for path in shaders:
        client = Client(options.server)
        try:
            client.initialize()
            steps += type_in(client, path, options.most)
            if (status := client.shut_down()) != 0:
                raise RuntimeError(f"the server has ended with status {status}")
        except (RuntimeError, EOFError, OSError, ResponseError) as error:
            print(f"FAIL {path}: {error}", flush=True)
            failures += 1
            client.process.kill()
            client.process.wait()
    print(f"{len(shaders)} shaders typed in {steps} steps, {failures} failed")
    return 1 if failures or not shaders else 0


if __name__ == "__main__":
    sys.exit(main())
