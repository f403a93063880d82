#!/usr/bin/env python3
"""Writes the declarations of goap.h for each language that wraps the C library."""

import argparse
import sys
from pathlib import Path

import csharp
import typescript
import wasm_callbacks
import wasm_exports
from c_header import read_header

# A back end is a module with a path `OUTPUT`, within bindings/, and a function `generate`.
BACK_ENDS = (csharp, typescript, wasm_callbacks, wasm_exports)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only fail if a file is out of date")
    check = parser.parse_args().check
    bindings = Path(__file__).resolve().parent.parent
    header = read_header((bindings / "c/include/goap/goap.h").read_text(encoding="utf-8"))
    for back_end in BACK_ENDS:
        path, text = bindings / back_end.OUTPUT, back_end.generate(header)
        if not check:
            path.write_text(text, encoding="utf-8", newline="\n")
        elif path.read_text(encoding="utf-8") != text:
            print(f"{path} is out of date; run {__file__}", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
