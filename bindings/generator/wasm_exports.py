"""Writes the list of what the WebAssembly module exports, as Emscripten reads it."""

import wasm
from c_header import Header

OUTPUT = "web/native/exports.txt"


def generate(header: Header) -> str:
    names = [*wasm.functions(header), "goap_web_callbacks", "malloc", "free"]
    return "".join(f"_{name}\n" for name in names)
