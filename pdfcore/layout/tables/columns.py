"""Finds the columns of a table, from its vertical rules and from the gutters of white that run down its text."""

from bisect import bisect
from itertools import accumulate, pairwise
from operator import attrgetter, or_
from typing import NamedTuple

from pdfcore._native._objects import crossing_phrases, table_gutters
from pdfcore.layout.lines import CROSS_COLUMN_SHIFT
from pdfcore.layout.tables.borders import Border, undrawn
from pdfcore.layout.tables.entries import OVERHANG
from pdfcore.layout.tables.upright_page import NUMBER, Phrase, UprightPage

# In ems.
NARROWEST_GUTTER = 0.25  # less is an accident of two ragged edges
WIDE_GUTTER = 0.55  # a narrower one under a single heading is a space that happens to line up
ALIGNED = 0.1  # between edges that were set at one tab

DEEPEST_VALLEY = 0.5  # the lines that may cross a gutter, as a share of those in the columns beside it
SHARED_LINES = 0.5  # share of a ruled column's lines that must have text on both sides of a gutter inside it
FEWEST_SHARED = 3  # such lines, if they are a heading and its numbers

_VALLEYS = (CROSS_COLUMN_SHIFT, NARROWEST_GUTTER, OVERHANG, DEEPEST_VALLEY)
_LEFT, _RIGHT, _POSITION = attrgetter("left"), attrgetter("right"), attrgetter("position")
_PLACE = attrgetter("left", "right", "baseline", "size", "text", "kind", "bold", "segment", "first")


class _Strand(NamedTuple):
    """The text between two valleys of the projection profile. Each set has a bit for each line."""

    x: float
    """Of the valley after it."""
    width: float
    filled: int
    """The lines with several cells that have one here."""
    numbers: int
    crossing: int
    """The lines whose text crosses the valley after it."""


def cut_at_rules(page: UprightPage, phrases: list[Phrase], borders: list[Border]) -> list[Phrase]:
    """Splits each phrase that a drawn border runs through."""
    xs = list(map(_POSITION, borders))
    if not (crossing := crossing_phrases(phrases, xs, 2)):
        return phrases
    parts = {}
    for index in crossing:
        phrase = phrases[index]
        crossed = borders[bisect(xs, phrase.left) : bisect(xs, phrase.right)]
        parts[index] = cut_at(page, phrase, [b.position for b in crossed if b.is_drawn_at(phrase.middle)])
    return spliced(phrases, parts)


def spliced(phrases: list[Phrase], parts: dict[int, list[Phrase]]) -> list[Phrase]:
    """Returns the phrases with each that has `parts` replaced by them. The keys are rising indexes."""
    cut, start = [], 0
    for index, own in parts.items():
        cut += phrases[start:index] + own
        start = index + 1
    return cut + phrases[start:]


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


def cut_where_aligned(
    page: UprightPage, phrases: list[Phrase], columns: list[Border], crossed: list[float], header_end: float
) -> list[Phrase]:
    """Splits the phrases that cross the gutters at `crossed`, where their words line up with the other phrases."""
    if not (crossing := crossing_phrases(phrases, crossed, 2)):
        return phrases
    xs = [border.position for border in columns[1:-1]]
    lefts, rights = sorted(map(_LEFT, phrases)), sorted(map(_RIGHT, phrases))

    def is_edge(edges: list[float], x: float, em: float) -> bool:
        return bisect(edges, x + ALIGNED * em) - bisect(edges, x - ALIGNED * em) >= 2

    cut = spliced(phrases, {index: [] for index in crossing})
    for phrase in sorted([phrases[index] for index in crossing], key=_PLACE):
        is_partial = phrase.middle < header_end and not (phrase.left < xs[0] < xs[-1] < phrase.right)
        if is_partial and sum([abs(p.baseline - phrase.baseline) < p.size / 2 for p in phrases]) < 2:
            cut.append(phrase)  # a heading that is alone over some of the columns names a group
            continue
        words = sorted([w for w in page.words([phrase.segment]) if phrase.first <= w.first < phrase.end], key=_PLACE)
        are_numbers = all(word.kind == NUMBER for word in words)
        places = [
            (before.right + after.left) / 2
            for before, after in pairwise(words)
            if is_edge(lefts, after.left, after.size)
            or ((before.kind == NUMBER or phrase.middle < header_end) and is_edge(rights, before.right, before.size))
            or (are_numbers and bisect(xs, before.right - before.size / 2) < bisect(xs, after.left + after.size / 2))
        ]
        fits = len(places) == bisect(xs, phrase.right) - bisect(xs, phrase.left)
        cut += cut_at(page, phrase, places if fits else [])
    return cut


def add_gutters(
    phrases: list[Phrase], borders: list[Border], seams: list[float], header_end: float
) -> tuple[list[Border], list[float]]:
    """Returns the ruled `borders` with those that only gutters in the text show, and the gutters that text crosses.

    `seams` are further borders, which are too narrow to be found as gutters.
    """
    ruled = list(map(_POSITION, borders[1:-1]))
    header_lines, columns = table_gutters(phrases, ruled, header_end, _VALLEYS, _Strand)
    if not columns and not seams:
        return borders, []
    em, header = phrases[0].size, (1 << header_lines) - 1
    found: list[tuple[float, int]] = []
    for line_count, strands in columns:
        found += _gutters(strands, header, em, line_count if ruled else 0)
    if not found and not seams:
        return borders, []
    xs = [x for x, _ in found if not seams or all([abs(x - seam) > em for seam in seams])] + seams
    return sorted([*borders, *map(undrawn, xs)]) if xs else borders, [x for x, crossing in found if crossing]


def _gutters(strands: list[_Strand], header: int, em: float, ruled_lines: int) -> list[tuple[float, int]]:
    """Returns the valleys that part columns, each with the lines that cross it.

    `header` is the set of the header's lines. `ruled_lines` counts those of the ruled column that the strands are in.
    """
    xs, widths, filled, numbers, crossing = zip(*strands, strict=True)
    lefts = list(accumulate(filled, or_)) if ruled_lines else []
    rights = list(accumulate(reversed(filled), or_))[::-1] if ruled_lines else []
    kept = []
    before, numbers_before = filled[0], numbers[0]
    for index, crossed in enumerate(crossing[:-1]):
        after = filled[index + 1]
        are_numbers = not (before & ~numbers_before | after & ~numbers[index + 1]) & ~header
        if not before & after:  # such as a left-aligned heading over right-aligned numbers
            parts = are_numbers and _take_turns(before & ~header, after & ~header)
        elif widths[index] >= WIDE_GUTTER * em or (before & header and after & header):
            parts = True
        else:
            parts = are_numbers if crossed & header else not (before | after) & header
        if parts and ruled_lines:
            parts = _parts_ruled_column(lefts[index] & rights[index + 1], numbers[-1], crossed, header, ruled_lines)
        if parts:
            kept.append((xs[index], crossed))
            before = numbers_before = 0
        before, numbers_before = before | after, numbers_before | numbers[index + 1]
    return kept


def _take_turns(rows: int, others: int) -> bool:
    """Tells whether two sets of rows are interleaved, as debits and credits are."""
    return bool(rows and others) and rows & -rows < others and others & -others < rows


def _parts_ruled_column(parted: int, numbers: int, crossing: int, header: int, line_count: int) -> bool:
    """Tells whether a gutter divides a ruled column in two, by the sets of lines that it parts and that cross it.

    The gap after the numbers of a list does not, nor does one that justified lines share by chance.
    """
    count = parted.bit_count()
    is_numeric = 2 * (parted & numbers).bit_count() >= count - 1 > 0
    is_shared = count >= min(FEWEST_SHARED, SHARED_LINES * line_count)
    if is_numeric and is_shared and parted & header and not crossing & ~header:
        return True
    if count < max(2, SHARED_LINES * line_count):
        return False
    has_heading = bool(parted & -parted & ~numbers)
    return (is_numeric and (has_heading or not crossing)) or (not crossing and count == line_count)
