"""Reads the tables that a structure tree declares (ISO 32000-2, 14.8.4.8), and checks them against the page."""

from bisect import bisect
from itertools import accumulate, chain
from math import inf
from typing import NamedTuple

from pdfcore._native._objects import group_by_mcid, tagged_cells, word_bounds
from pdfcore.geometry import BBox
from pdfcore.layout.source import PageSource
from pdfcore.layout.tables.entries import Entry, Row
from pdfcore.layout.tables.grid import MOST_PLACES_PER_PHRASE, Grid, usual_size
from pdfcore.layout.tables.upright_page import Phrase, phrases_by_line
from pdfcore.table import Cell, Table

MOST_COLUMNS = 256  # a wider table does not fit a page
OVERLAP = 1.0  # points by which the text of neighbouring rows or columns may overlap
HALF_LINE = 0.5  # ems


class TaggedCell(NamedTuple):
    """A cell of a tagged table. Its ranges of rows and columns include their ends."""

    top: int
    bottom: int
    first: int
    last: int
    is_header: bool


TaggedTable = dict[int, TaggedCell]
"""The part of a table on one page: the cell of each piece of marked content."""


def tagged_tables_on(source: PageSource, page_number: int) -> list[TaggedTable]:
    """Returns the tagged tables of a page. A table inside a cell counts as that cell's text."""
    by_page = source.keep("tagged tables", lambda: tagged_cells(source.table_nodes(), MOST_COLUMNS, TaggedCell))
    return by_page.get(page_number, [])


def text_box(words: list[Phrase]) -> BBox:
    return BBox._make(word_bounds(words, HALF_LINE))


def tagged_grid(table: TaggedTable, words: list[Phrase], box: BBox) -> Grid | None:
    """Returns the grid that the tags describe.

    The result is None unless every word is in a cell, and the cells stand on the page in the rows and columns that the
    tags name.
    """
    groups = group_by_mcid(words, table)
    if None in groups:
        return None
    texts = {cell: own for cell, own in groups.items() if cell}
    rows, columns = sorted({cell.top for cell in texts}), sorted({cell.first for cell in texts})
    if len(rows) < 2 or len(columns) < 2 or len(rows) * len(columns) > MOST_PLACES_PER_PHRASE * len(words):
        return None
    places = [(*_ranks(rows, c.top, c.bottom), *_ranks(columns, c.first, c.last), own) for c, own in texts.items()]
    boxes = [(top, bottom, first, last, *word_bounds(own, 0)) for top, bottom, first, last, own in places]
    xs = _borders([(first, last, x0, x1) for _, _, first, last, x0, _, x1, _ in boxes], len(columns))
    ys = _borders([(top, bottom, y0 - OVERLAP, y1 + OVERLAP) for top, bottom, _, _, _, y0, _, y1 in boxes], len(rows))
    starts = {(top, first): own for top, _, first, _, own in places}
    if xs is None or ys is None or len(starts) < len(places):
        return None
    spans = [Cell("", top, first, bottom - top + 1, last - first + 1) for top, bottom, first, last, _ in places]
    entries: list[list[Entry]] = [[] for _ in rows]
    for _, row, column, rowspan, colspan, *_ in Table.from_cells(spans).cells:
        phrases = tuple(chain.from_iterable(phrases_by_line(starts.get((row, column), ()))))
        entries[row].append(Entry(column, column + colspan - 1, phrases, rowspan))
    header_rows = rows.index(min((cell.top for cell in texts if not cell.is_header), default=rows[0]))
    return Grid(
        box, [box.x0, *xs, box.x1], [box.y0, *ys, box.y1], list[Row](entries), header_rows, 0, False, usual_size(words)
    )


def _ranks(used: list[int], first: int, last: int) -> tuple[int, int]:
    """Renumbers a range of rows or columns, counting only the `used` ones, in which some text starts."""
    return bisect(used, first) - 1, bisect(used, last) - 1


def _borders(texts: list[tuple[int, int, float, float]], count: int) -> list[float] | None:
    """Returns the borders between `count` rows or columns, or None if their texts are out of order.

    Each of `texts` is a first and a last row or column, and where the text starts and ends on the page.
    """
    starts, ends = [inf] * count, [-inf] * count
    for first, last, start, end in texts:
        starts[first], ends[last] = min(starts[first], start), max(ends[last], end)
    gaps = list(zip(accumulate(ends, max), starts[1:], strict=False))
    if any(end > start + OVERLAP for end, start in gaps):
        return None
    borders = [(end + start) / 2 if end > -inf else start for end, start in gaps]
    return borders if borders == sorted(borders) else None
