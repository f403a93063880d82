"""Reads goap.h into plain records, from which each language's declarations are written."""

from __future__ import annotations

import operator
import re
from dataclasses import dataclass, field

from pycparser import CParser, c_ast

_FIXED_WIDTH = ("uint8_t", "int32_t", "uint32_t", "int64_t", "uint64_t")
_OPERATORS = {"+": operator.add, "<<": operator.lshift}


@dataclass
class Type:
    name: str  # Without `const` and `struct`. Empty for a union and for a pointer to a function.
    pointers: int = 0
    length: int | None = None  # Of an array.
    signature: Signature | None = None  # Of a pointer to a function.
    members: list[Variable] = field(default_factory=list)  # Of a union.


@dataclass
class Variable:
    """A field or a parameter."""

    name: str
    type: Type
    comment: str


@dataclass
class Signature:
    result: Type
    parameters: list[Variable]


@dataclass
class Struct:
    name: str
    fields: list[Variable]
    comment: str


@dataclass
class Constant:
    name: str
    value: int
    type: str  # One of the fixed-width types.
    comment: str


@dataclass
class Header:
    """Everything is in the order of declaration."""

    enums: list[list[Constant]] = field(default_factory=list)  # A macro is an enum of its own.
    aliases: dict[str, Type] = field(default_factory=dict)
    structs: list[Struct] = field(default_factory=list)
    functions: dict[str, Signature] = field(default_factory=dict)


def read_header(text: str) -> Header:
    reader = _Reader(_comments_by_line(text))
    for node in CParser().parse(_plain_c(text)).ext[len(_FIXED_WIDTH) :]:
        reader.add(node)
    return reader.header


def _comments_by_line(text: str) -> dict[int, str]:
    """A comment describes the code before it on its line, or else the line after it."""
    comments = {}
    for match in re.finditer(r"^(.*?)/\*((?s:.*?))\*/", text, re.MULTILINE):
        line = text.count("\n", 0, match.end()) + (1 if match[1].strip() else 2)
        comments[line] = re.sub(r"\s*\n\s*\*\s*", " ", match[2]).strip()
    return comments


def _plain_c(text: str) -> str:
    """Does the preprocessor's work, but keeps each line's number, and numeric macros as enums."""
    for unwanted in (r"(?s)/\*.*?\*/", r"(?s)#ifdef __cplusplus.*?#endif"):
        text = re.sub(unwanted, lambda match: "\n" * match[0].count("\n"), text)
    text = re.sub(r"INT64_C\((\d+)\)", r"\1LL", text)
    text = re.sub(r"(?m)^#define (GOAP_\w+) ([-(\d].*)", r"enum { \1 = \2 };", text)
    text = re.sub(r"(?m)^#.*|\bGOAP_(API|NODISCARD)\b", "", text)
    return "".join(f"typedef int {name};" for name in _FIXED_WIDTH) + text


def _evaluate(node: c_ast.Node) -> tuple[int, bool]:
    """The value of a constant expression, and whether it has 64 bits."""
    if isinstance(node, c_ast.Constant):
        return int(node.value.removesuffix("LL"), 0), node.value.endswith("LL")
    if isinstance(node, c_ast.UnaryOp) and node.op == "-":
        value, wide = _evaluate(node.expr)
        return -value, wide
    (left, left_wide), (right, right_wide) = _evaluate(node.left), _evaluate(node.right)
    return _OPERATORS[node.op](left, right), left_wide or right_wide


class _Reader:
    def __init__(self, comments: dict[int, str]) -> None:
        self.header = Header()
        self._comments = comments

    def add(self, node: c_ast.Node) -> None:
        declared = node.type
        if isinstance(declared, c_ast.Enum):
            self.header.enums.append(self._constants(declared))
        elif isinstance(declared, c_ast.FuncDecl):
            self.header.functions[node.name] = self._signature(declared)
        elif isinstance(declared.type, c_ast.Struct):
            fields = [self._variable(member) for member in declared.type.decls]
            self.header.structs.append(Struct(node.name, fields, self._comment(declared.type)))
        else:
            self.header.aliases[node.name] = self._type(declared)

    def _comment(self, node: c_ast.Node) -> str:
        return self._comments.get(node.coord.line, "")

    def _constants(self, enum: c_ast.Enum) -> list[Constant]:
        constants = []
        value = -1
        for item in enum.values.enumerators:
            value, wide = _evaluate(item.value) if item.value else (value + 1, False)
            type_name = "int64_t" if wide else "int32_t" if value < 0 else "uint32_t"
            # The comment of an enum that has only one line is about all of it.
            comment = self._comment(item) if item.coord.line != enum.coord.line else ""
            constants.append(Constant(item.name, value, type_name, comment))
        return constants

    def _variable(self, node: c_ast.Decl) -> Variable:
        return Variable(node.name, self._type(node.type), self._comment(node))

    def _signature(self, node: c_ast.FuncDecl) -> Signature:
        # The `void` of an empty list is a parameter without a name.
        parameters = [self._variable(each) for each in node.args.params if each.name]
        return Signature(self._type(node.type), parameters)

    def _type(self, node: c_ast.Node) -> Type:
        if isinstance(node, c_ast.IdentifierType):
            return Type(" ".join(node.names))
        if isinstance(node, c_ast.Struct):
            return Type(node.name)
        if isinstance(node, c_ast.Union):
            return Type("", members=[self._variable(member) for member in node.decls])
        if isinstance(node, c_ast.FuncDecl):
            return Type("", signature=self._signature(node))
        inner = self._type(node.type)
        if isinstance(node, c_ast.PtrDecl):
            inner.pointers += 1
        elif isinstance(node, c_ast.ArrayDecl):
            inner.length = _evaluate(node.dim)[0]
        return inner
