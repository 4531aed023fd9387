"""Finds the columns of a table, from its vertical rules and from the gutters of white that run down its text."""

import re
from bisect import bisect
from itertools import pairwise

from pdfcore.layout.tables.borders import Border
from pdfcore.layout.tables.upright_page import LEADER, NUMBER, PREFIX, Phrase, UprightPage

NARROWEST_GUTTER = 0.25  # ems; less is an accident of two ragged edges
DEEPEST_VALLEY = 0.5  # the lines that may cross a gutter, as a share of those in the columns beside it
SHARED_LINES = 0.5  # share of a ruled column's lines that must have text on both sides of a gutter inside it
ALIGNED = 0.1  # ems between edges that were set at one tab
OVERHANG = 0.15  # ems that text may reach over a border

# A number, but not a list's "1."; a dash is left out, as it may be centred where numbers are not.
_AMOUNT = re.compile(r"\d[^.]*$")


def cut_at_rules(page: UprightPage, phrases: list[Phrase], borders: list[Border]) -> list[Phrase]:
    """Splits each phrase that a drawn border runs through."""
    xs = [border.position for border in borders]
    cut = []
    for phrase in phrases:
        if phrase.end - phrase.first > 1 and (crossed := borders[bisect(xs, phrase.left) : bisect(xs, phrase.right)]):
            cut += cut_at(page, phrase, [border.position for border in crossed if border.is_drawn_at(phrase.middle)])
        else:
            cut.append(phrase)
    return cut


def cut_at(page: UprightPage, phrase: Phrase, xs: list[float]) -> list[Phrase]:
    """Splits a phrase between its words, at the positions `xs`."""
    if not xs:
        return [phrase]
    parts: list[Phrase] = []
    place = -1
    for word in page.words([phrase.segment]):
        if phrase.first <= word.first < phrase.end:
            before, place = place, bisect(xs, (word.left + word.right) / 2)
            if place == before:
                word = parts.pop().followed_by(word)
            parts.append(word)
    return parts or [phrase]


def cut_where_aligned(page: UprightPage, phrases: list[Phrase], others: list[Phrase], xs: list[float]) -> list[Phrase]:
    """Splits the phrases that cross the gutters at `xs`, if at each gutter their words line up with `others`."""
    crossing = {p for p in phrases if p.end - p.first > 1 and bisect(xs, p.left) != bisect(xs, p.right)}
    if not crossing:
        return phrases
    lefts, rights = sorted([other.left for other in others]), sorted([other.right for other in others])

    def is_edge(edges: list[float], x: float, em: float) -> bool:
        return bisect(edges, x + ALIGNED * em) - bisect(edges, x - ALIGNED * em) >= 2

    cut = [phrase for phrase in phrases if phrase not in crossing]
    for phrase in sorted(crossing):
        words = sorted(word for word in page.words([phrase.segment]) if phrase.first <= word.first < phrase.end)
        places = [
            (before.right + after.left) / 2
            for before, after in pairwise(words)
            if is_edge(lefts, after.left, after.size)
            or (before.kind == NUMBER and is_edge(rights, before.right, before.size))
        ]
        fits = len(places) == bisect(xs, phrase.right) - bisect(xs, phrase.left)
        cut += cut_at(page, phrase, places if fits else [])
    return sorted(cut)


def add_gutters(lines: list[list[Phrase]], borders: list[Border], seams: list[float]) -> list[Border]:
    """Returns the ruled `borders`, together with those that only gutters in the text show.

    `seams` are further borders, which are too narrow to be found as gutters.
    """
    if len(borders) == 2:
        gutters = [x for x in _gutters(lines) if all(abs(x - seam) > lines[0][0].size for seam in seams)]
        return [borders[0], *map(Border, sorted(gutters + seams)), borders[1]]
    xs = [border.position for border in borders[1:-1]]
    columns: list[list[list[Phrase]]] = [[] for _ in borders[1:]]
    for line in lines:
        last = -1
        for phrase in line:
            column = bisect(xs, phrase.left + OVERHANG * phrase.size)
            if column < len(xs) and phrase.right - OVERHANG * phrase.size > xs[column]:
                continue
            if column != last:
                columns[column].append([])
            columns[column][-1].append(phrase)
            last = column
    found = [borders[0]]
    for column_lines, border in zip(columns, borders[1:], strict=True):
        if sum(len(line) > 1 for line in column_lines) >= max(2, SHARED_LINES * len(column_lines)):
            found += [Border(x) for x in _gutters(column_lines) if _parts_ruled_column(column_lines, x)]
        found.append(border)
    return found


def _parts_ruled_column(lines: list[list[Phrase]], x: float) -> bool:
    """Tells whether the gutter at `x` divides a ruled column in two.

    The gap after the numbers of a list does not, nor does one that justified lines share by chance.
    """
    parted = [line for line in lines if line[0].right <= x <= line[-1].left]
    if len(parted) < max(2, SHARED_LINES * len(lines)):
        return False
    crossing = sum(phrase.left < x < phrase.right for line in lines for phrase in line)
    numbers = sum(line[-1].kind == NUMBER for line in parted)
    has_heading = any(line in parted for line in lines[:3] if line[-1].kind != NUMBER)
    return (2 * numbers > len(parted) and (has_heading or not crossing)) or (not crossing and len(parted) == len(lines))


def _extents(line: list[Phrase]) -> list[tuple[float, float]]:
    """Returns the left and right of each cell of a line.

    A bullet, a currency sign or a leader is no cell of its own.
    """
    extents: list[tuple[float, float]] = []
    joins = False
    for phrase in line:
        if phrase.kind == LEADER and phrase.right - phrase.left > 2 * phrase.size:
            continue
        if joins or (extents and phrase.left - extents[-1][1] < NARROWEST_GUTTER * phrase.size):
            extents[-1] = extents[-1][0], max(extents[-1][1], phrase.right)
        else:
            extents.append((phrase.left, phrase.right))
        joins = phrase.kind == PREFIX and not joins and len(line) - 2 <= 2 * sum(p.kind != PREFIX for p in line)
    return extents


def _gutters(lines: list[list[Phrase]]) -> list[float]:
    """Returns the x of each gutter: the valleys of the projection profile, which counts the lines with text at each x.

    Lines of one cell are left out, as they say nothing about columns.
    """
    rows = [extents for line in lines if len(line) > 1 and len(extents := _extents(line)) > 1]
    if not rows:
        return []
    margin = NARROWEST_GUTTER * lines[0][0].size / 2
    steps = [(left - margin, 1) for row in rows for left, _ in row]
    steps += [(right + margin, -1) for row in rows for _, right in row]
    steps.sort()
    valleys: list[tuple[float, float]] = []
    depth = peak = floor = 0
    lowest = (0.0, 0.0)
    for (x, step), (next_x, _) in pairwise(steps):
        depth += step
        if floor <= DEEPEST_VALLEY * min(peak, depth) and depth > floor and peak:
            valleys.append(lowest)
            peak = floor = depth
        elif depth > peak:
            peak = floor = depth
        elif depth < floor or (depth == floor and next_x - x > lowest[1] - lowest[0]):
            floor, lowest = depth, (x, next_x)
    singles = [line[0] for line in lines if len(line) == 1]
    return _between_real_columns([_clear_place(*valley, singles) for valley in valleys], rows, lines)


def _clear_place(left: float, right: float, singles: list[Phrase]) -> float:
    """Returns the middle of the part of a valley that no line of one cell reaches into."""
    left = max([left, *(phrase.right for phrase in singles if phrase.left < left < phrase.right < right)])
    right = min([right, *(phrase.left for phrase in singles if left < phrase.left < right < phrase.right)])
    return (left + right) / 2


def _between_real_columns(
    xs: list[float], rows: list[list[tuple[float, float]]], lines: list[list[Phrase]]
) -> list[float]:
    """Drops each gutter whose two columns never share a line.

    They are one column, such as a left-aligned heading over right-aligned numbers. Two columns of numbers that take
    turns, as debits and credits do, stay apart.
    """
    members: list[set[int]] = [set() for _ in range(len(xs) + 1)]
    for number, row in enumerate(rows):
        for left, right in row:
            column = bisect(xs, left)
            if column == len(xs) or right <= xs[column]:
                members[column].add(number)
    kept = []
    before = members[0]
    numeric: set[int] | None = None
    for column, (x, after) in enumerate(zip(xs, members[1:], strict=True)):
        is_one = before.isdisjoint(after)
        if is_one and _take_turns(before, after):
            numeric = _numeric_columns(xs, lines) if numeric is None else numeric
            is_one = not {column, column + 1} <= numeric
        if is_one:
            before |= after
        else:
            kept.append(x)
            before = after
    return kept


def _take_turns(rows: set[int], others: set[int]) -> bool:
    """Tells whether two sets of rows are interleaved."""
    return bool(rows and others) and min(rows) < max(others) and min(others) < max(rows)


def _numeric_columns(xs: list[float], lines: list[list[Phrase]]) -> set[int]:
    """Returns the columns that have a number in every cell."""
    phrases = [phrase for line in lines if len(line) > 1 for phrase in line]
    others = {bisect(xs, p.left) for p in phrases if p.kind != NUMBER or not _AMOUNT.search(p.text)}
    return set(range(len(xs) + 1)) - others
