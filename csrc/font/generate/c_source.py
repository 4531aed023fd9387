"""Arrays as C source. They are lists of numbers, as compilers limit the length and the values of a string literal."""

from collections.abc import Iterable

LINE_WIDTH = 112
SEQUENCE = 1 << 24


def c_file(origin: str, *parts: str) -> str:
    header = f"/* Written by csrc/font/generate; do not edit. See NOTICE for the terms of the sources:\n * {origin}. */"
    return "\n\n".join([f'{header}\n#include "font/tables.h"', "// clang-format off", *parts]) + "\n"


def numbers(bits: int, name: str, values: Iterable[int]) -> str:
    lines = [""]
    for value in values:
        if len(lines[-1]) + len(str(value)) >= LINE_WIDTH:
            lines.append("")
        lines[-1] += f"{value},"
    return f"const uint{bits}_t {name}[] = {{\n" + "".join(f"    {line}\n" for line in lines) + "};"


def constant(name: str, value: int) -> str:
    return f"const uint32_t {name} = {value};"


def records(c_type: str, name: str, rows: Iterable[Iterable[object]]) -> str:
    lines = "".join(f"    {{{', '.join(map(str, row))}}},\n" for row in rows)
    return f"const {c_type} {name}[] = {{\n{lines}}};"


def spellings(stem: str, texts: Iterable[str]) -> str:
    """The two arrays `stem`_spellings and `stem`_sequences."""
    values: list[int] = []
    sequences: list[int] = []
    places: dict[str, int] = {}
    for text in texts:
        if len(text) > 1 and text not in places:
            places[text] = len(sequences)
            sequences += [len(text), *map(ord, text)]
        values.append(SEQUENCE + places[text] if len(text) > 1 else ord(text or "\0"))
    return f"{numbers(32, f'{stem}_spellings', values)}\n\n{numbers(32, f'{stem}_sequences', sequences)}"
