"""Reads the tables that a structure tree declares (ISO 32000-2, 14.8.4.8), and checks them against the page."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from math import inf
from typing import NamedTuple

from pdfcore.catalog.records import StructureNode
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


class _Layout:
    """Places the cells of one table as HTML does: each at the first free column of its row."""

    def __init__(self) -> None:
        self.pages: dict[int, TaggedTable] = defaultdict(dict)
        self._row, self._column = -1, 0
        self._filled_to: dict[int, int] = {}

    def start_row(self) -> None:
        self._row, self._column = self._row + 1, 0

    def place(self, node: StructureNode, is_header: bool) -> TaggedCell:
        while self._filled_to.get(self._column, -1) >= self._row >= 0:
            self._column += 1
        first, bottom = self._column, self._row + node.row_span - 1
        self._column = min(first + node.col_span, MOST_COLUMNS)
        self._filled_to.update(dict.fromkeys(range(first, self._column), bottom))
        return TaggedCell(self._row, bottom, first, max(first, self._column - 1), is_header)


def tagged_tables(nodes: Sequence[StructureNode]) -> dict[int, list[TaggedTable]]:
    """Returns the tagged tables of each page. A table inside a cell counts as that cell's text."""
    layouts: list[_Layout] = []
    inside: dict[int | None, tuple[_Layout, TaggedCell | None, bool]] = {}
    for index, node in enumerate(nodes):
        if node.parent not in inside:
            if node.role == "Table":
                layouts.append(_Layout())
                inside[index] = layouts[-1], None, False
            continue
        layout, cell, in_head = inside[node.parent]
        if cell is None and node.role == "TR":
            layout.start_row()
        elif cell is None and node.role in ("TH", "TD"):
            cell = layout.place(node, in_head or node.role == "TH")
        inside[index] = layout, cell, in_head or node.role == "THead"
        if cell:
            for page_number, mcid in node.content:
                layout.pages[page_number][mcid] = cell
    by_page = defaultdict(list)
    for layout in layouts:
        for page_number, table in layout.pages.items():
            by_page[page_number].append(table)
    return dict(by_page)


def tagged_tables_on(source: PageSource, page_number: int) -> list[TaggedTable]:
    return source.keep("tagged tables", lambda: tagged_tables(source.structure_nodes())).get(page_number, [])


def text_box(words: list[Phrase]) -> BBox:
    return BBox(
        min(word.left for word in words),
        min(word.middle - HALF_LINE * word.size for word in words),
        max(word.right for word in words),
        max(word.middle + HALF_LINE * word.size for word in words),
    )


def tagged_grid(table: TaggedTable, words: list[Phrase], box: BBox) -> Grid | None:
    """Returns the grid that the tags describe.

    The result is None unless every word is in a cell, and the cells stand on the page in the rows and columns that the
    tags name.
    """
    texts: dict[TaggedCell, list[Phrase]] = defaultdict(list)
    for word in words:
        if word.mcid not in table:
            return None
        texts[table[word.mcid]].append(word)
    rows, columns = sorted({cell.top for cell in texts}), sorted({cell.first for cell in texts})
    if len(rows) < 2 or len(columns) < 2 or len(rows) * len(columns) > MOST_PLACES_PER_PHRASE * len(words):
        return None
    places = [(*_ranks(rows, c.top, c.bottom), *_ranks(columns, c.first, c.last), own) for c, own in texts.items()]
    xs = _borders([(first, last, p.left, p.right) for *_, first, last, own in places for p in own], len(columns))
    ys = _borders([(a, b, p.middle - OVERLAP, p.middle + OVERLAP) for a, b, *_, own in places for p in own], len(rows))
    starts = {(top, first): own for top, _, first, _, own in places}
    if xs is None or ys is None or len(starts) < len(places):
        return None
    spans = [Cell("", top, first, bottom - top + 1, last - first + 1) for top, bottom, first, last, _ in places]
    entries: list[list[Entry]] = [[] for _ in rows]
    for _, row, column, rowspan, colspan, *_ in Table.from_cells(spans).cells:
        phrases = tuple([phrase for line in phrases_by_line(starts.get((row, column), ())) for phrase in line])
        entries[row].append(Entry(column, column + colspan - 1, phrases, rowspan))
    header_rows = rows.index(min((cell.top for cell in texts if not cell.is_header), default=rows[0]))
    return Grid(
        [box.x0, *xs, box.x1], [box.y0, *ys, box.y1], list[Row](entries), header_rows, 0, False, usual_size(words)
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
