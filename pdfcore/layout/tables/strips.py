"""Chooses the strips of a page in which tables are looked for: as wide as a stack of rules, or as a column of the page.

A strip holds no text from beside a table, so that the model sees each row as one line.
"""

from bisect import bisect
from collections.abc import Iterator
from math import inf
from operator import itemgetter
from typing import NamedTuple

from pdfcore._native._objects import count_level_rows, rule_stacks
from pdfcore.geometry import BBox
from pdfcore.layout.lines import CROSS_COLUMN_SHIFT
from pdfcore.layout.tables.page_columns import page_columns
from pdfcore.layout.tables.regions import GRID_SETTINGS, MOST_REGIONS, is_named
from pdfcore.layout.tables.upright_page import LONG_CELL, RuleGroup, UprightPage

BOOK_RULES = 3  # over a table, under its header, and at its foot
LEVEL_LINES = 0.6  # share of a stack's rows that need text beside them, for it to be a part of a wider table

_BOX = itemgetter(0)


class Strip(NamedTuple):
    """Segments that stand one above the other."""

    segments: list[int]
    rules: list[BBox]
    """The grids and rules that gave it its width, one of which a table must touch. A column of the page has none."""
    stacks: tuple[BBox, ...] = ()
    """All the page's stacks of rules, if it has its width from one."""
    crosses_prose: bool = False
    """Whether it has columns of running text side by side, which may yet be the long cells of a table."""
    first_inside: int | None = None
    """The first segment between its rules, if they are as few as those of a table in a book."""


def has_caption(page: UprightPage, box: BBox, first_inside: int | None) -> bool:
    """Tells whether the few rules in the box have a table's caption above them, as even a blank form may."""
    return first_inside is not None and is_named(page, box, page.whole([first_inside])[0].size)


def likely_strips(page: UprightPage, own: range, groups: list[RuleGroup]) -> Iterator[Strip]:
    """Yields the strips that the settings allow, if the model sees a table in them or a caption may name one."""
    if page.settings.vertical_strategy.startswith("lines"):
        return
    needs_rules = page.settings.horizontal_strategy.startswith("lines")
    for strip in strips(page, own, groups):
        if (strip.rules or not needs_rules) and (page.spans(strip.segments) or strip.first_inside is not None):
            yield strip


def strips(page: UprightPage, own: range, groups: list[RuleGroup]) -> Iterator[Strip]:
    """Yields the strips, each without the text that tables have taken from those before it."""
    stacks = rule_stacks(groups, GRID_SETTINGS, MOST_REGIONS, BBox) if groups else []
    boxes = tuple(map(_BOX, stacks))
    for box, stack in stacks:
        page.deadline.check()
        inside = page.free_within(box)
        if len(inside) < 2:
            continue
        first = inside[0] if 1 < len(stack) <= BOOK_RULES else None
        may_be_table = stack[0].height or page.row_counts(inside) or has_caption(page, box, first)
        if may_be_table and not is_part_of_rows(page, box, boxes, inside):
            yield Strip(page.free_within((box.x0, -inf, box.x1, inf)), stack, boxes, first_inside=first)
    rest = page.free_within((-inf, -inf, inf, inf))
    if len(own) < page.data.body_count:
        rest = rest[bisect(rest, own.start - 1) : bisect(rest, own.stop - 1)]
    if _has_rows(page, rest):
        columns = page_columns(page.data, rest)
        is_divided = columns != [rest]
        yield Strip(rest, [], (), is_divided)
        for column in map(page.free, columns) if is_divided else ():
            if _has_rows(page, column):
                yield Strip(column, [])


def _has_rows(page: UprightPage, segments: list[int]) -> bool:
    """Tells whether more lines have gaps than a running header and a footer do, or two that line up."""
    rows = page.row_counts(segments)
    return len(rows) > 2 or sum(rows) > len(rows)


def is_part_of_rows(page: UprightPage, box: BBox, stacks: tuple[BBox, ...], inside: list[int]) -> bool:
    """Tells whether the box has only some columns of a table, as the rules over the figures of a statement do.

    `inside` are its free segments. Its rows then have their labels, or more figures, beside it.
    """
    level_with = page.free_within((-inf, box.y0, inf, box.y1))
    if level_with == inside or not (beside := sorted(set(level_with).difference(inside))):
        return False
    phrases = page.phrases(inside), page.phrases(beside)
    rows, level = count_level_rows(*phrases, box, stacks, CROSS_COLUMN_SHIFT, LONG_CELL)
    return level >= LEVEL_LINES * rows
