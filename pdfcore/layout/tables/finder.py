"""Finds the tables of a page."""

from collections.abc import Iterable
from typing import NamedTuple

from pdfcore._native._objects import PageData, rounded_places
from pdfcore.geometry import BBox
from pdfcore.layout.line_numbers import find_line_numbers, items_of
from pdfcore.layout.params import DEFAULT_SETTINGS, TableSettings
from pdfcore.layout.source import PageSource
from pdfcore.layout.tables.captions import find_caption
from pdfcore.layout.tables.search import FEWEST_SEGMENTS, Find, Search
from pdfcore.layout.tables.straddling import assign_straddling_words
from pdfcore.layout.tables.styles import CELL_SPACING, add_links, add_styles
from pdfcore.layout.tables.tags import tagged_tables_on
from pdfcore.layout.tables.upright_page import Phrase, UprightPage
from pdfcore.limits import Deadline
from pdfcore.table import Cell, Table, with_caption

MOST_SEGMENTS = 15_000  # ten times those of a dense page of statistics; the search takes a second for so many


class FoundTable(NamedTuple):
    """A table, and the page's text that went into it."""

    table: Table
    segments: list[int]
    """The table's segments, including its typed rules, which are in no cell. No segment is in two tables."""
    angle: int
    font_size: float
    phrases: list[tuple[Phrase, ...]]
    """The phrases of each of the table's cells."""


def find_tables(
    data: PageData,
    deadline: Deadline,
    settings: TableSettings = DEFAULT_SETTINGS,
    source: PageSource | None = None,
    *,
    keeps_all_text: bool = False,
    apart: Iterable[int] | None = None,
) -> list[FoundTable]:
    """Returns the tables of a page that was read with its words and shapes, from the top.

    With `source`, its structure tree is consulted where the page leaves doubt. The user's own lines cut off the words
    of a segment that lie outside them; with `keeps_all_text` those words go to the nearest cell instead.
    The items `apart`, by default the page's line numbers, are in no table.
    """
    taken = items_of(find_line_numbers(data)) if apart is None else set(apart)
    if "explicit" in (settings.vertical_strategy, settings.horizontal_strategy):
        return _with_links(data, _follow_user(data, deadline, settings, keeps_all_text), source, deadline)
    if data.segment_count > MOST_SEGMENTS:
        if source is not None:
            message = f"the text is in more than {MOST_SEGMENTS} pieces, so no tables were looked for"
            source.warn("tables_skipped", message, data.page_number)
        return []
    found: list[FoundTable] = []
    for _, angle, first, end in sorted(data.directions(), reverse=True):
        if angle % 90 == 0 and end - first >= FEWEST_SEGMENTS:
            page = UprightPage(data, angle, settings, deadline, taken)
            search = Search(page, range(first, end))
            search.follow_page()
            if source is not None and settings.is_automatic and data.has_marked_text():
                search.follow_tags(lambda: tagged_tables_on(source, data.page_number))
            if finds := search.found:
                assign_straddling_words(page, finds, keeps_overhang=True)
                found += _finish_all(page, finds)
    return _with_links(data, found, source, deadline)


def _with_links(
    data: PageData, found: list[FoundTable], source: PageSource | None, deadline: Deadline
) -> list[FoundTable]:
    if not (found and source and (links := source.web_links(data, deadline))):
        return found
    return [one._replace(table=add_links(data, one.table, one.phrases, links, deadline)) for one in found]


def _follow_user(data: PageData, deadline: Deadline, settings: TableSettings, keeps_overhang: bool) -> list[FoundTable]:
    """Returns the tables that the user's explicit lines make."""
    page = UprightPage(data, 0, settings, deadline, set())
    search = Search(page, range(data.body_count))
    search.follow_user([page.from_page(box) for found in find_tables(data, deadline) if (box := found.table.bbox)])
    assign_straddling_words(page, search.found, keeps_overhang)
    return _finish_all(page, search.found)


def _finish_all(page: UprightPage, finds: list[Find]) -> list[FoundTable]:
    boxes = [find.grid.box for find in finds]
    return [_finish(page, find, box, boxes) for find, box in zip(finds, boxes, strict=True)]


def _finish(page: UprightPage, find: Find, own_box: BBox, boxes: list[BBox]) -> FoundTable:
    """Turns a grid into a table, in the coordinates of the page. `boxes` are those of all the page's tables."""
    grid, segments, _ = find
    cells, phrases = page.data.table_cells(grid.rows, *page.page_axes(grid.xs, grid.ys), CELL_SPACING, Cell)
    add_styles(page.data, cells, phrases)
    box = page.to_page(*rounded_places(own_box, False))
    fields = tuple(cells), len(grid.ys) - 1, len(grid.xs) - 1, grid.header_rows, box, page.data.page_number
    table = with_caption(tuple.__new__(Table, fields), find_caption(page, own_box, grid.size, boxes))
    return FoundTable(table, segments, page.angle, grid.size, phrases)
