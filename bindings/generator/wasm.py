"""What the WebAssembly module has of goap.h, and where a struct's fields lie in its memory."""

from collections.abc import Iterator
from dataclasses import dataclass

from c_header import Header, Signature, Struct, Type

_FILES = "A page has no files, and Node has its own functions for them."
_BUILDER = "A domain is text or a plain object, which can say all that a builder can."
_ARITHMETIC = "BigNumber gets the same bits from JavaScript's doubles, without a call."

# The functions and callbacks that the package does without, and why. A test of the package fails
# unless it uses every other one.
_LEFT_OUT = {
    "goap_builder_": _BUILDER,
    "goap_save_file": _FILES,
    "goap_restore_file": _FILES,
    "goap_write_file": _FILES,
    "goap_read_file": _FILES,
    "goap_keep_file": _FILES,
    "goap_big_from_parts": _ARITHMETIC,
    "goap_big_add": _ARITHMETIC,
    "goap_big_subtract": _ARITHMETIC,
    "goap_big_multiply": _ARITHMETIC,
    "goap_big_divide": _ARITHMETIC,
    "goap_big_compare": _ARITHMETIC,
    "goap_big_abs": _ARITHMETIC,
    "goap_agents_set": "A call from JavaScript is cheap, so an agent is set by itself.",
    "goap_objects_tags": "Tags go by their names, and a kind's tag has the kind's name.",
    "goap_world_order_name": "Orders go by their names.",
    "goap_close": "The one instance lasts as long as the module.",
    "goap_set_allocator": "The module has a memory of its own.",
    "goap_allocator_": "The module has a memory of its own.",
    "goap_set_misuse_handler": "A mistake is an Error, which has the stack.",
    "goap_misuse_handler": "A mistake is an Error, which has the stack.",
    "goap_crowd_options_parallel_for": "There are no threads.",
}

_POINTER_SIZE = 4
_SCALAR_SIZES = {
    "uint8_t": 1,
    "int32_t": 4,
    "uint32_t": 4,
    "float": 4,
    "int64_t": 8,
    "uint64_t": 8,
    "double": 8,
}


@dataclass
class Layout:
    size: int
    alignment: int
    offsets: dict[str, int]


def _is_kept(name: str) -> bool:
    """An entry that ends with an underscore stands for all names that begin with it."""
    return not any(name == key or key.endswith("_") and name.startswith(key) for key in _LEFT_OUT)


def functions(header: Header) -> dict[str, Signature]:
    return {name: each for name, each in header.functions.items() if _is_kept(name)}


def callbacks(header: Header) -> dict[str, Signature]:
    """Each is named for its typedef, or else for its struct and its field."""
    types = header.aliases | {
        f"{struct.name}_{field.name}": field.type
        for struct in header.structs
        for field in struct.fields
    }
    return {
        name: each.signature for name, each in types.items() if each.signature and _is_kept(name)
    }


def resolved(header: Header, c_type: Type) -> Type:
    while not c_type.pointers and c_type.name in header.aliases:
        c_type = header.aliases[c_type.name]
    return c_type


def layouts(header: Header) -> Iterator[tuple[Struct, Layout]]:
    known: dict[str, Layout] = {}

    def measure(declared: Type) -> tuple[int, int]:
        c_type = resolved(header, declared)
        if c_type.pointers:
            size = alignment = _POINTER_SIZE
        elif c_type.members:
            sizes, alignments = zip(*(measure(member.type) for member in c_type.members))
            size, alignment = max(sizes), max(alignments)
        elif c_type.name in known:
            size, alignment = known[c_type.name].size, known[c_type.name].alignment
        else:
            size = alignment = _SCALAR_SIZES[c_type.name]
        return size * (declared.length or 1), alignment

    for struct in header.structs:
        layout = known[struct.name] = Layout(0, 1, {})
        for field in struct.fields:
            size, alignment = measure(field.type)
            layout.offsets[field.name] = layout.size + -layout.size % alignment
            layout.size = layout.offsets[field.name] + size
            layout.alignment = max(layout.alignment, alignment)
        layout.size += -layout.size % layout.alignment
        yield struct, layout
