"""Prints unicode_tables.h, from the Unicode data that comes with Python."""

import itertools
import sys
import textwrap
import unicodedata

CHARACTERS = [chr(code) for code in range(sys.maxunicode + 1)]


def table(comment, name, rows):
    text = " ".join("{%s}," % ",".join(f"0x{number:X}" for number in row) for row in rows)
    lines = textwrap.fill(text, 100, initial_indent="    ", subsequent_indent="    ")
    return f"// {comment}\ninline constexpr char32_t {name}[][3] = {{\n{lines}\n}};\n"


splits = []
joins = []
for character in CHARACTERS:
    decomposition = unicodedata.decomposition(character)
    if not decomposition or decomposition.startswith("<"):
        continue
    first, second, *_ = [int(part, 16) for part in decomposition.split()] + [0]
    if unicodedata.is_normalized("NFC", character):
        joins.append((ord(character), first, second))
    else:
        splits.append((ord(character), first, second))

classes = []
for rank, run in itertools.groupby(CHARACTERS, unicodedata.combining):
    codes = [ord(character) for character in run]
    if rank != 0:
        classes.append((codes[-1], codes[0], rank))

print(f"""\
// Made by unicode_tables.py, from Unicode {unicodedata.unidata_version}. Each table is sorted.

#ifndef GOAP_WORLDSTATE_SRC_UNICODE_TABLES_H_
#define GOAP_WORLDSTATE_SRC_UNICODE_TABLES_H_

namespace goap::internal {{

// clang-format off
{table("A character, and the two that it is composed of.", "kComposites", joins)}
{table("A character that is always replaced, and by which two. The second may be 0.", "kReplaced", splits)}
{table("The last and the first of a run of marks, and their combining class.", "kMarks", classes)}\
// clang-format on

}}  // namespace goap::internal

#endif  // GOAP_WORLDSTATE_SRC_UNICODE_TABLES_H_""")
