"""Writes shale.js with the WebAssembly code in it, so that the package is one module that fetches nothing."""

import argparse
import base64
import gzip
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("template", "wasm", "output"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--version", required=True)
    options = parser.parse_args()
    text = options.template.read_text(encoding="utf-8").replace("@VERSION@", options.version)
    # Base64 hides repeats from a compressor, so the code is compressed first.
    code = base64.b64encode(gzip.compress(options.wasm.read_bytes(), mtime=0)).decode()
    options.output.write_text(text.replace("@WASM@", code), encoding="utf-8")


if __name__ == "__main__":
    main()
