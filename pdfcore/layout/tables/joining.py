"""Joins the parts of a table that runs over pages."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from operator import attrgetter, itemgetter
from typing import NamedTuple

from pdfcore._native._objects import PageData, column_extents
from pdfcore._native.content import TABLES
from pdfcore._patterns import LazyPattern
from pdfcore.geometry import BBox
from pdfcore.layout.lines import page_extent
from pdfcore.layout.params import DEFAULT_PARAMS
from pdfcore.layout.patterns import DIGITS, LABELLED_PAGE_NUMBER, PAGE_NUMBER, has_table_label
from pdfcore.layout.source import PageSource
from pdfcore.layout.tables.cut_rows import cells_of_rows, is_cut_row, is_numeric
from pdfcore.layout.tables.finder import FoundTable, find_tables
from pdfcore.limits import Deadline
from pdfcore.table import Table
from pdfcore.table_parts import Part, join_parts

MARGIN = 0.08  # share of the page's height, at top and foot, where any text is taken for a header or footer
FOOT = 0.7  # a table that ends above this depth had room to go on
SAME_WIDTH = 0.05  # share of a table's width by which a ruled border may move from page to page
MOST_TITLE_SEGMENTS = 8  # above a table that says "continued"; with more, it is the text that continues
FILLED_COLUMNS = 0.7  # share of a table's columns that a further part must have text in

_BOX = attrgetter("bbox")
_CONTINUED = LazyPattern(
    r"(?:^|[-–—(,:] ?)(?:table )?(?:cont(?:inued|inuación|'d|’d|d?\.)|fortsetzung|suite\b|続き|续).{0,30}$"
    r"|\bcontinued\W*$",
    re.IGNORECASE,
)


class OuterSegment(NamedTuple):
    """A segment of text outside a page's tables, and how far down the page it stands."""

    text: str
    depth: float
    """The depth runs from 0 at the top of the page to 1 at its foot."""


class PageParts(NamedTuple):
    """A page's tables, and what stands before the first and after the last."""

    page_number: int
    tables: list[Table]
    before: list[OuterSegment]
    after: list[OuterSegment]
    end: float
    """The depth at which the last table ends."""
    angles: tuple[int, int]
    """The angles of the first table and of the last."""
    extents: list[tuple[float, float]]
    """The left and right of the text in each column of the first table; empty if it is turned or has spans."""


def page_parts(data: PageData, found: list[FoundTable]) -> PageParts:
    """Returns what `join_tables` needs to know about one page and the tables `found` on it."""
    if not found:
        return PageParts(data.page_number, [], [], [], 0, (0, 0), [])
    taken = list(chain.from_iterable([table.segments for table in found]))
    ranges = {angle: (first, end) for _, angle, first, end in data.directions()}

    def beyond(table: FoundTable, is_after: bool) -> tuple[list[OuterSegment], float]:
        """Returns the free segments at the table's angle that stand before or after it, and its depth on that side."""
        ids = ranges.get(table.angle, (0, 0))  # the user's own lines are upright even where no text is
        return data.outer_segments(ids, table.segments, taken, page_extent(data, table.angle), is_after, OuterSegment)

    before, _ = beyond(found[0], False)
    after, end = beyond(found[-1], True)
    tables = [table.table for table in found]
    angles = found[0].angle, found[-1].angle
    return PageParts(data.page_number, tables, before, after, end, angles, _text_extents(found[0]))


def _text_extents(found: FoundTable) -> list[tuple[float, float]]:
    count = found.table.column_count
    if found.angle or len(found.table.cells) < count * found.table.row_count:
        return []
    return column_extents(found.phrases, count)


def document_tables(source: PageSource, deadline: Deadline) -> list[Table]:
    """Returns the tables of all pages, with those that run over pages joined."""
    pages = (source.read(index, TABLES, deadline, DEFAULT_PARAMS.word_margin) for index in range(source.page_count))
    return list(join_tables(page_parts(data, find_tables(data, deadline, source=source)) for data in pages))


def join_tables(pages: Iterable[PageParts]) -> Iterator[Table]:
    """Yields each table, joined, as soon as its last part has been read."""
    return (join_parts(parts).table for parts in tables_in_parts(pages))


def tables_in_parts(pages: Iterable[PageParts]) -> Iterator[list[Part]]:
    """Yields the parts of each table. Each table of the pages is in one part, in their order."""
    parts: list[Part] = []
    previous = None
    for page in pages:
        if parts and previous and (widened := _with_blank_columns(page, parts[0].table)):
            page = widened if _runs_on(previous, widened, parts[0].table) else page
        for index, table in enumerate(page.tables):
            if parts and index == 0 and previous and _runs_on(previous, page, parts[0].table):
                _add_part(parts, table)
                continue
            if parts:
                yield parts
            parts = [Part(table, False)]
        previous = page
    if parts:
        yield parts


def _add_part(parts: list[Part], table: Table) -> None:
    """Adds a later part. Its header is what it repeats of the first part, which is then a header there too."""
    start = parts[0].table
    repeated = _repeated_rows(start, table)
    if repeated > start.header_rows:
        parts[0] = Part(start._replace(header_rows=repeated), False)
    table = table._replace(header_rows=repeated)
    parts.append(Part(table, is_cut_row(parts[-1].table, table)))


def _with_blank_columns(page: PageParts, start: Table) -> PageParts | None:
    """Returns the page with the columns of `start` that are empty in its first table restored, or None.

    Without rules or a header, nothing on the page itself shows an empty column.
    """
    if not FILLED_COLUMNS * start.column_count <= len(page.extents) < start.column_count:
        return None
    if not (columns := _columns_under(start, page)):
        return None
    xs = _places(start, 0)
    table = page.tables[0]
    filled = {(cell.row, columns[cell.column]): cell for cell in table.cells}
    cells = tuple(
        filled.get((first.row, column), first._replace(text="", runs=()))._replace(
            column=column, bbox=BBox(x0, box.y0, x1, box.y1)
        )
        for first in table.cells[:: table.column_count]
        if (box := first.bbox)
        for column, (x0, x1) in enumerate(pairwise(xs))
    )
    return page._replace(tables=[table._replace(cells=cells, column_count=start.column_count), *page.tables[1:]])


def _columns_under(table: Table, page: PageParts) -> list[int]:
    """Maps each column of the page's first table to the column of `table` that it fits in.

    The list is empty unless each fits in a different one.
    """
    xs = _places(table, 0)
    if len(xs) != table.column_count + 1:
        return []
    slack = SAME_WIDTH * (xs[-1] - xs[0]) / 2
    inner = xs[1:-1]
    columns = [bisect(inner, (left + right) / 2) for left, right in page.extents]
    # The outer borders are only where the text happened to end.
    limits = [2 * xs[0] - xs[1], *inner, 2 * xs[-1] - xs[-2]]
    fits = all(
        limits[column] - slack <= left and right <= limits[column + 1] + slack
        for column, (left, right) in zip(columns, page.extents, strict=True)
    )
    return columns if fits and len(set(columns)) == len(columns) else []


def _runs_on(previous: PageParts, page: PageParts, start: Table) -> bool:
    """Tells whether the first table of `page` continues the last of `previous`, whose first part is `start`."""
    if not previous.tables or page.page_number != previous.page_number + 1 or previous.angles[1] != page.angles[0]:
        return False
    upper, lower = previous.tables[-1], page.tables[0]
    if upper.column_count != lower.column_count:
        return False
    repeats_header = _repeated_rows(start, lower) > 0
    if not (repeats_header or _have_same_columns(upper, lower, page)):
        return False
    if len(page.before) <= MOST_TITLE_SEGMENTS and any(_CONTINUED.search(text) for text, _ in page.before):
        return True
    if any(has_table_label(text) and text not in dict(previous.before) for text, _ in page.before):
        return False
    if not repeats_header and (previous.end < FOOT or _starts_anew(start, lower)):
        return False
    return _are_furniture(page.before, previous.before) and _are_furniture(previous.after, page.after)


def _are_furniture(texts: list[OuterSegment], on_other_page: list[OuterSegment]) -> bool:
    """Tells whether all the texts are headers, footers, page numbers or notes such as "continued"."""
    repeated = {_without_page_number(text) for text, _ in on_other_page}
    return all(
        not MARGIN < depth < 1 - MARGIN
        or text.isdecimal()
        or PAGE_NUMBER.fullmatch(text)
        or _without_page_number(text) in repeated
        or _CONTINUED.search(text)
        for text, depth in texts
    )


def _without_page_number(text: str) -> str:
    """Other numbers stay, since the next page may be the same form for another account."""
    return LABELLED_PAGE_NUMBER.sub("", text)


def _have_same_columns(upper: Table, lower: Table, page: PageParts) -> bool:
    """Tells whether two parts of a table have their columns in the same places.

    Each is measured from its own edge, as facing pages have different margins. A border without a rule moves with the
    text, so it may differ by half a column.
    """
    if _columns_under(upper, page):
        return True
    ours, theirs = (_borders(table, page.angles[0]) for table in (upper, lower))
    if len(ours) != len(theirs):
        return False
    slack = SAME_WIDTH * ours[-1]
    widths = [
        max(after - before for before, after in pair) for pair in zip(pairwise(ours), pairwise(theirs), strict=True)
    ]
    return all(abs(a - b) <= max(slack, width / 2) for a, b, width in zip(ours[1:], theirs[1:], widths, strict=True))


def _borders(table: Table, angle: int) -> list[float]:
    places = _places(table, 1 if angle % 180 else 0)
    return [place - places[0] for place in places]


def _places(table: Table, axis: int) -> list[float]:
    return sorted(set(chain.from_iterable(map(itemgetter(axis, axis + 2), filter(None, map(_BOX, table.cells))))))


def _starts_anew(start: Table, part: Table) -> bool:
    """Tells whether `part` has a header of its own: words in its first row, where both tables have numbers."""
    rows, above = part.rows, start.rows[-1]
    return (
        len(rows) > 1
        and any(
            first and not DIGITS.search(first) and is_numeric(second) and is_numeric(last)
            for first, second, last in zip(rows[0], rows[1], above, strict=True)
        )
        and not any(map(is_numeric, rows[0]))
    )


def _repeated_rows(start: Table, part: Table) -> int:
    """Returns how many rows at the top of `part` repeat the header of `start`."""
    count = max(start.header_rows, 1)
    ours, theirs = cells_of_rows(start, 0, count), cells_of_rows(part, 0, count)
    is_repeat = len(ours) == len(theirs) and all(
        (a.row, a.column, a.text.split()) == (b.row, b.column, b.text.split()) and b.row + b.rowspan <= count
        for a, b in zip(ours, theirs, strict=True)
    )
    return count if is_repeat else 0
