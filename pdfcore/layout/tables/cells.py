"""Finds the cells of a grid. A cell spans the borders that its text crosses, and those left undrawn around it."""

from bisect import bisect
from itertools import pairwise

from pdfcore.layout.lines import CROSS_COLUMN_SHIFT
from pdfcore.layout.tables.borders import Border
from pdfcore.layout.tables.rows import WIDEST_LEADING, Entry, PlacedLine, Rows, carries_on
from pdfcore.layout.tables.upright_page import NUMBER, Phrase

MOSTLY_DRAWN = 0.5  # share of a border's length; where less is drawn, a gap in it does not mean a span


class Area:
    """A cell under construction. Its ranges of rows and columns include their ends."""

    __slots__ = ("bottom", "first", "last", "phrases", "top")

    def __init__(self, top: int, bottom: int, first: int, last: int, phrases: list[Phrase]) -> None:
        self.top = top
        self.bottom = bottom
        self.first = first
        self.last = last
        self.phrases = phrases


def find_cells(columns: list[Border], rows: Rows) -> list[Area]:
    """Returns the cells row by row. Every position of the grid is in one of them."""
    height = rows.borders[-1].position - rows.borders[0].position
    ruled = [i for i, border in enumerate(columns[1:-1], 1) if border.is_ruled]
    mostly_ruled = [i for i in ruled if columns[i].drawn_length >= MOSTLY_DRAWN * height]
    centres = [(left.position + right.position) / 2 for left, right in pairwise(columns)]
    cells: list[Area] = []
    above: dict[int, Area] = {}
    for number, lines in enumerate(rows.lines):
        top, bottom = rows.borders[number : number + 2]
        in_header = number < rows.header_count
        entries = _merge_lines(lines)
        middle = (top.position + bottom.position) / 2
        if gaps := {i for i in (ruled if in_header else mostly_ruled) if not columns[i].is_drawn_at(middle)}:
            _span_gaps(entries, gaps)
        if number < rows.header_count - 1:
            _span_underlines(entries, bottom, centres)
        may_join = number and (in_header or (top.is_ruled and rows.are_ruled))
        current = {}
        for entry in _with_blanks(entries, len(centres)):
            area = above.get(entry.first) if may_join else None
            if (
                area
                and area.last == entry.last
                and not _is_closed(top, columns[entry.first], columns[entry.last + 1])
                and _belong_together(area, entry, lines, in_header)
            ):
                area.bottom = number
                area.phrases += entry.phrases
            else:
                cells.append(area := Area(number, number, entry.first, entry.last, entry.phrases))
            current[entry.first] = area
        above = current
    return cells


def _is_closed(border: Border, left: Border, right: Border) -> bool:
    return border.is_drawn_at((left.position + right.position) / 2)


def _merge_lines(lines: list[PlacedLine]) -> list[Entry]:
    """Merges the lines of a row into one entry for each cell."""
    if len(lines) == 1:
        return list(lines[0].entries.values())
    merged: list[Entry] = []
    for entry in sorted((entry for line in lines for entry in line.entries.values()), key=lambda entry: entry.first):
        if merged and entry.first <= merged[-1].last:
            merged[-1].last = max(merged[-1].last, entry.last)
            merged[-1].phrases += entry.phrases
        else:
            merged.append(Entry(entry.first, entry.last, list(entry.phrases)))
    return merged


def _span_gaps(entries: list[Entry], gaps: set[int]) -> None:
    """Widens each entry over the undrawn borders beside it, unless that leads to another entry."""
    for index, entry in enumerate(entries):
        first, last = entry.first, entry.last
        while first in gaps:
            first -= 1
        while last + 1 in gaps:
            last += 1
        _widen(entries, index, first, last)


def _span_underlines(entries: list[Entry], border: Border, centres: list[float]) -> None:
    """Widens each heading over the columns of the short rule under it."""
    for index, entry in enumerate(entries):
        phrase = entry.phrases[0]
        if stretch := border.stretch_at((phrase.left + phrase.right) / 2):
            first, last = bisect(centres, stretch[0]), bisect(centres, stretch[1]) - 1
            _widen(entries, index, min(first, entry.first), max(last, entry.last))


def _widen(entries: list[Entry], index: int, first: int, last: int) -> None:
    if (index == 0 or entries[index - 1].last < first) and (
        index == len(entries) - 1 or entries[index + 1].first > last
    ):
        entries[index].first, entries[index].last = first, last


def _with_blanks(entries: list[Entry], column_count: int) -> list[Entry]:
    """Adds an empty entry for each column that has none."""
    if len(entries) == column_count:
        return entries
    filled: list[Entry] = []
    column = 0
    for entry in entries:
        filled += [Entry(blank, blank, []) for blank in range(column, entry.first)]
        filled.append(entry)
        column = entry.last + 1
    return filled + [Entry(blank, blank, []) for blank in range(column, column_count)]


def _belong_together(area: Area, entry: Entry, lines: list[PlacedLine], in_header: bool) -> bool:
    """Tells whether `entry` continues the cell `area` above it, given that no rule separates them."""
    if not area.phrases or not entry.phrases or in_header:
        return True
    upper, lower = area.phrases[-1], entry.phrases[0]
    if lower.baseline - upper.baseline > WIDEST_LEADING * lower.size or upper.kind == lower.kind == NUMBER:
        return False
    is_level = any(
        len(line.entries) > 1 and abs(line.baseline - lower.baseline) < CROSS_COLUMN_SHIFT * lower.size / 2
        for line in lines
    )
    return carries_on(upper, lower) or not is_level
