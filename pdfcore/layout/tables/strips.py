"""Chooses the strips of a page in which tables are looked for: as wide as a stack of rules, or as a column of the page.

A strip holds no text from beside a table, so that the model sees each row as one line.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from pdfcore.geometry import BBox, enclosing
from pdfcore.layout.lines import CROSS_COLUMN_SHIFT
from pdfcore.layout.tables.page_columns import page_columns
from pdfcore.layout.tables.regions import MOST_REGIONS, SAME_END, is_grid, is_named
from pdfcore.layout.tables.upright_page import LONG_CELL, NUMBER, WORDS, Phrase, RuleGroup, UprightPage, phrases_by_line

BOOK_RULES = 3  # over a table, under its header, and at its foot
LEVEL_LINES = 0.6  # share of a stack's rows that need text beside them, for it to be a part of a wider table


class Strip(NamedTuple):
    """Segments that stand one above the other."""

    segments: list[int]
    rules: list[BBox]
    """The grids and rules that gave it its width, one of which a table must touch. A column of the page has none."""
    stacks: Sequence[BBox] = ()
    """All the page's stacks of rules, if it has its width from one."""
    crosses_prose: bool = False
    """Whether it has columns of running text side by side, which may yet be the long cells of a table."""
    is_named: bool = False
    """Whether its rules have a table's caption above them, as even a blank form may."""


def strips(page: UprightPage, own: range, groups: list[RuleGroup]) -> Iterator[Strip]:
    """Yields the strips, each without the text that tables have taken from those before it."""
    stacks = _stacks(groups)
    boxes = [enclosing(stack) for stack in stacks]
    for stack, box in zip(stacks, boxes, strict=True):
        page.deadline.check()
        inside = page.free(page.within(box))
        if len(inside) < 2:
            continue
        named = 1 < len(stack) <= BOOK_RULES and is_named(page, box, page.whole(inside[:1])[0].size)
        if (named or stack[0].height or page.runs(inside, 1)) and not is_part_of_rows(page, box, boxes):
            yield Strip(page.free(page.within(BBox(box.x0, -inf, box.x1, inf))), stack, boxes, is_named=named)
    rest = page.free(page.within(BBox(-inf, -inf, inf, inf)))
    rest = rest[bisect(rest, own.start - 1) : bisect(rest, own.stop - 1)]
    if _has_rows(page, rest):
        columns = page_columns(page.data, rest)
        yield Strip(rest, [], crosses_prose=columns != [rest])
        for column in map(page.free, columns) if columns != [rest] else ():
            if _has_rows(page, column):
                yield Strip(column, [])


def _has_rows(page: UprightPage, segments: list[int]) -> bool:
    """Tells whether more lines have gaps than a running header and a footer do, or two that line up."""
    rows = [run.rows for run in page.runs(segments, 1)]
    return len(rows) > 2 or sum(rows) > len(rows)


def _stacks(groups: list[RuleGroup]) -> list[list[BBox]]:
    """Groups the grids and horizontal rules that have the same left and right ends. The widest stack is first."""
    pieces: list[tuple[float, float, float, float]] = []
    for group in groups:
        if group.verticals and is_grid(group):
            pieces.append(group.box)
        else:
            pieces += [(start, y, end, y) for y, start, end in group.horizontals]
    if len(pieces) > MOST_REGIONS:
        pieces = sorted(pieces, key=lambda p: ((p[0] - p[2]) * (p[3] - p[1]), p[0] - p[2]))[:MOST_REGIONS]
    stacks: list[list[tuple[float, float, float, float]]] = []
    for piece in sorted(pieces, key=lambda piece: piece[0] - piece[2]):
        left, _, right, _ = piece
        for stack in reversed(stacks):
            if -SAME_END <= stack[0][0] - left <= SAME_END and -SAME_END <= stack[0][2] - right <= SAME_END:
                stack.append(piece)
                break
        else:
            stacks.append([piece])
    return [list(map(BBox._make, stack)) for stack in stacks if len(stack) > 1 or stack[0][3] > stack[0][1]]


def is_part_of_rows(page: UprightPage, box: BBox, stacks: Sequence[BBox]) -> bool:
    """Tells whether the box has only some columns of a table, as the rules over the figures of a statement do."""
    inside = page.free(page.within(box))
    beside = set(page.free(page.within(BBox(-inf, box.y0, inf, box.y1)))).difference(inside)
    if not beside:
        return False
    rows = [line for line in phrases_by_line(page.phrases(inside)) if len(line) > 1]
    if not rows:
        return True
    others = [other for other in stacks if not other.overlap(box)]
    lines = phrases_by_line(page.phrases(sorted(beside)))
    baselines = [line[0].baseline for line in lines]
    level = 0
    for row in rows:
        slack = CROSS_COLUMN_SHIFT * row[0].size / 2
        if near := lines[bisect(baselines, row[0].baseline - slack) : bisect(baselines, row[0].baseline + slack)]:
            level += any(_is_cell_of(row, phrase, near[0], others) for phrase in near[0])
    return level >= LEVEL_LINES * len(rows)


def _is_cell_of(row: list[Phrase], phrase: Phrase, beside: list[Phrase], others: list[BBox]) -> bool:
    """Tells whether a phrase beside the rules belongs to the row between them, as its label or as more figures."""
    if phrase.right > row[0].left:
        return phrase.kind == NUMBER == beside[0].kind
    if phrase.kind != NUMBER:
        return row[0].kind != WORDS
    is_near = row[0].kind != WORDS or row[0].left - phrase.right < LONG_CELL * phrase.size
    return is_near and not any(other.contains((phrase.left + 1, phrase.middle)) for other in others)
