"""Finds the headings that the outline names."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pdfcore._patterns import LazyPattern
from pdfcore.catalog.records import TOCEntry
from pdfcore.layout.blocks.builders import BlockBuilder
from pdfcore.layout.blocks.entries import is_contents_entry
from pdfcore.layout.patterns import TITLE_PREFIX

MOST_LINES = 4
MOST_ENTRIES = 200  # entries compared on one page; more are an index, and would take too long
LONGEST_LABEL = 24  # characters, such as "Chapter Twenty-Three: "
NEAR = 60.0  # points between a destination and its heading
_NOT_LETTERS = LazyPattern(r"[\W_]+")
_ASCII_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())
_MAY_BE_HEADINGS = frozenset({"paragraph", "list_item", "code", "heading"})


class Entry(NamedTuple):
    """An entry of the outline, prepared for comparison with the page's text."""

    title: str  # letters and digits alone, in lower case
    bare_title: str  # without a label such as "Chapter 3"
    level: int
    y: float | None


def _letters(text: str) -> str:
    if text.isascii():  # several times as quick as the pattern
        return text.encode().translate(None, _ASCII_NOT_LETTERS).decode().lower()
    return _NOT_LETTERS.sub("", text).casefold()


def _keys(text: str) -> tuple[str, str]:
    """Returns the letters of a title, with and without a label such as "Chapter 3"."""
    whole = _letters(text)
    label = TITLE_PREFIX.match(text)
    return whole, (label and _letters(text[label.end() :])) or whole


def entries_by_page(toc: Sequence[TOCEntry]) -> dict[int, list[TOCEntry]]:
    pages = defaultdict(list)
    for entry in toc:
        if entry.page_number is not None:
            pages[entry.page_number].append(entry)
    return dict(pages)


def _may_have_summary(builder: BlockBuilder) -> bool:
    """Tells whether a summary may follow the title on its line, as in a reference manual."""
    return builder.is_ruled or builder.lines[0].gap > builder.lines[0].size


def _fit(entry: Entry, builder: BlockBuilder, whole: str, bare: str) -> tuple[bool, bool, float] | None:
    """Returns a key that is greater the better the builder matches the entry, or None if it does not match."""
    first = builder.lines[0]
    is_near = entry.y is not None and -first.size < first.baseline - entry.y < NEAR
    if whole == entry.title or bare in (entry.title, entry.bare_title) or whole == entry.bare_title:
        return is_near, True, first.size
    if is_near and _may_have_summary(builder) and whole.startswith(entry.title):
        return is_near, False, first.size
    return None


def mark_outlined(builders: Sequence[BlockBuilder], toc: Sequence[TOCEntry]) -> None:
    """Makes a heading of the builder that fits each entry best."""
    longest = 2 * max([len(entry.title) for entry in toc]) + LONGEST_LABEL  # its letters may be spaced out
    candidates = [
        (builder, *_keys(text))
        for builder in builders
        if len(builder.lines) <= MOST_LINES and builder.kind in _MAY_BE_HEADINGS and not builder.column.hidden
        if len(text := builder.text) <= longest or _may_have_summary(builder)
    ]
    for title, level, _, dest in toc[:MOST_ENTRIES]:
        entry = Entry(*_keys(title), level + 1, dest.y if dest else None)
        fits = [
            (fit, -index)
            for index, (builder, whole, bare) in enumerate(candidates)
            if entry.bare_title in whole and entry.title and (fit := _fit(entry, builder, whole, bare))
        ]
        if not fits:
            continue
        builder = candidates.pop(-max(fits)[1])[0]
        if builder.is_ruled or not is_contents_entry(builder.lines[-1]):
            builder.kind, builder.level, builder.marker = "heading", entry.level, ""
