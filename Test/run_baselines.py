#!/usr/bin/env python3
"""The command that runs the tests under Test/baseline. See Test/README.md."""

import importlib
import sys
from pathlib import Path

if __name__ == "__main__":
    here = Path(__file__).resolve().parent
    sys.dont_write_bytecode = True
    sys.path += [str(here / "harness"), str(here.parent / "glslang/Support")]
    sys.exit(importlib.import_module("main").main())
