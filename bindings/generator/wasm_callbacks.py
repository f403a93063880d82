"""Writes the C that lets the WebAssembly module call JavaScript, and checks TypeScript's layouts."""

from collections.abc import Iterator

import wasm
from c_header import Header, Type

OUTPUT = "web/native/callbacks.c"

_START = """\
/* From goap.h, by bindings/generator/generate.py. Edit the header, and run that again. */
/* clang-format off */

#include <stddef.h>

#include "goap/goap.h"

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(#name)))
"""


def generate(header: Header) -> str:
    return "\n".join(_lines(header)) + "\n"


def _type(c_type: Type) -> str:
    return c_type.name + "*" * c_type.pointers


def _lines(header: Header) -> Iterator[str]:
    yield _START
    callbacks = wasm.callbacks(header)
    for name, signature in callbacks.items():
        parameters = ", ".join(f"{_type(each.type)} {each.name}" for each in signature.parameters)
        yield f"FROM_HOST({name}) {_type(signature.result)} host_{name}({parameters});"
    yield "\ntypedef void (*callback)(void);\n"
    yield "/* In the order of CALLBACKS in declarations.ts. */"
    yield "const callback* goap_web_callbacks(void);"
    yield "const callback* goap_web_callbacks(void) {\n  static const callback table[] = {"
    yield from (f"    (callback)host_{name}," for name in callbacks)
    yield "  };\n  return table;\n}\n"
    for struct, layout in wasm.layouts(header):
        yield f'_Static_assert(sizeof({struct.name}) == {layout.size}, "");'
        for field, offset in layout.offsets.items():
            yield f'_Static_assert(offsetof({struct.name}, {field}) == {offset}, "");'
