"""Writes the TypeScript declarations of goap.h, as the WebAssembly module has it."""

import re
from collections.abc import Iterator

import wasm
from c_header import Constant, Header, Signature, Struct, Type

OUTPUT = "web/src/wasm/declarations.ts"

# The enums that games see, as unions of strings. An enum is found by its first constant, and has
# the prefix that its constants lose.
_UNIONS = {
    "GOAP_OK": ("Status", "GOAP_"),
    "GOAP_FACT": ("IdKind", "GOAP_"),
    "GOAP_MODE_BEST": ("Mode", "GOAP_MODE_"),
    "GOAP_PLAN_FOUND": ("PlanStatus", "GOAP_PLAN_"),
    "GOAP_XYZ": ("Axes", "GOAP_"),
    "GOAP_MOVING": ("MoveStatus", "GOAP_"),
    "GOAP_REASON_NONE": ("Reason", "GOAP_REASON_"),
    "GOAP_EVENT_GOAL_CHOSEN": ("EventKind", "GOAP_EVENT_"),
    "GOAP_SHAPE_LINE": ("ShapeKind", "GOAP_SHAPE_"),
    "GOAP_SQUAD_ANSWER_NONE": ("SquadAnswer", "GOAP_SQUAD_ANSWER_"),
}

# How structs.ts reads and writes a field of each type.
_FIELD_KINDS = {
    "uint32_t": "u32",
    "int32_t": "i32",
    "float": "f32",
    "double": "f64",
    "int64_t": "whole",
    "uint64_t": "u64",
    "goap_time": "time",
    "goap_entity": "entity",
    "goap_vec3": "point",
    "goap_big": "big",
    "goap_value": "value",
}

_START = "// From goap.h, by bindings/generator/generate.py. Edit the header, and run that again.\n"


def generate(header: Header) -> str:
    return "\n".join(_lines(header)) + "\n"


def _camel_case(name: str) -> str:
    return re.sub(r"_(.)", lambda match: match[1].upper(), name)


def _lines(header: Header) -> Iterator[str]:
    yield _START
    for enum in header.enums:
        for each in enum:
            yield f"export const {each.name} = {each.value}{'n' * (each.type == 'int64_t')};"
        if enum[0].name in _UNIONS:
            yield from _union(enum)
    yield ""
    for struct, layout in wasm.layouts(header):
        yield from _layout(header, struct, layout)
    yield "export interface Functions {"
    for name, signature in wasm.functions(header).items():
        yield f"  {name}: {_function(header, signature, skipped=0)};"
    yield "}\n\n/** Without their first parameter, `user`. */\nexport interface Callbacks {"
    callbacks = wasm.callbacks(header)
    for name, signature in callbacks.items():
        yield f"  {name}: {_function(header, signature, skipped=1)};"
    yield "}\n\nexport const CALLBACKS = ["
    yield from (f'  "{name}",' for name in callbacks)
    yield "] as const;"


def _union(enum: list[Constant]) -> Iterator[str]:
    name, prefix = _UNIONS[enum[0].name]
    yield f"export const {name} = {{"
    for each in enum:
        if each.comment and "goap_" not in each.comment.lower():
            yield f"  /** {each.comment} */"
        yield f"  {each.name.removeprefix(prefix).lower()}: {each.value},"
    yield f"}} as const;\nexport type {name} = keyof typeof {name};"


def _field_kind(header: Header, c_type: Type) -> str | None:
    """None for an array or a union, which has only an offset."""
    if c_type.length or c_type.members:
        return None
    plain = wasm.resolved(header, c_type)
    if plain.pointers:
        return "text" if (plain.name, plain.pointers) == ("char", 1) else "u32"
    return _FIELD_KINDS.get(c_type.name) or _FIELD_KINDS[plain.name]


def _layout(header: Header, struct: Struct, layout: wasm.Layout) -> Iterator[str]:
    fields = [each for each in struct.fields if each.name != "reserved"]
    offsets = (f"{_camel_case(each.name)}: {layout.offsets[each.name]}" for each in fields)
    kinds = (
        f'{_camel_case(each.name)}: "{kind}"'
        for each in fields
        if (kind := _field_kind(header, each.type))
    )
    yield f"export const {struct.name} = {{\n  bytes: {layout.size},"
    yield f"  at: {{ {', '.join(offsets)} }},"
    yield f"  kinds: {{ {', '.join(kinds)} }},"
    yield "} as const;\n"


def _function(header: Header, signature: Signature, skipped: int) -> str:
    def passed_as(c_type: Type) -> str:
        plain = wasm.resolved(header, c_type)
        if plain.pointers:
            return "number"
        return {"void": "void", "int64_t": "bigint", "uint64_t": "bigint"}.get(plain.name, "number")

    parameters = (
        f"{_camel_case(each.name)}: {passed_as(each.type)}"
        for each in signature.parameters[skipped:]
    )
    return f"({', '.join(parameters)}) => {passed_as(signature.result)}"
