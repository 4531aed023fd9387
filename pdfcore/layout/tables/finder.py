"""Finds the tables of a page."""

from typing import NamedTuple

from pdfcore._native._objects import PageData
from pdfcore.layout.params import DEFAULT_SETTINGS, TableSettings
from pdfcore.layout.source import PageSource
from pdfcore.layout.tables.grid import Grid
from pdfcore.layout.tables.search import FEWEST_SEGMENTS, Search
from pdfcore.layout.tables.straddling import assign_straddling_words
from pdfcore.layout.tables.tags import tagged_tables_on
from pdfcore.layout.tables.upright_page import PREFIX, Phrase, UprightPage, phrases_by_line
from pdfcore.limits import Deadline
from pdfcore.table import Cell, Table

MOST_SEGMENTS = 15_000  # ten times those of a dense page of statistics; the search takes a second for so many
PARAGRAPH_STEP = 1.9  # ems; a wider step between baselines starts a new paragraph in a cell


class FoundTable(NamedTuple):
    """A table, and the page's text that went into it."""

    table: Table
    segments: list[int]
    """The table's segments, including its typed rules, which are in no cell. No segment is in two tables."""
    angle: int
    font_size: float
    phrases: list[list[Phrase]]
    """The phrases of each of the table's cells."""


def find_tables(
    data: PageData,
    deadline: Deadline,
    settings: TableSettings = DEFAULT_SETTINGS,
    source: PageSource | None = None,
    *,
    keeps_all_text: bool = False,
) -> list[FoundTable]:
    """Returns the tables of a page that was read with its words and shapes, from the top.

    With `source`, its structure tree is consulted where the page leaves doubt. The user's own lines cut off the words
    of a segment that lie outside them; with `keeps_all_text` those words go to the nearest cell instead.
    """
    if "explicit" in (settings.vertical_strategy, settings.horizontal_strategy):
        return _follow_user(data, deadline, settings, keeps_all_text)
    if data.segment_count > MOST_SEGMENTS:
        if source is not None:
            message = f"the text is in more than {MOST_SEGMENTS} pieces, so no tables were looked for"
            source.warn("tables_skipped", message, data.page_number)
        return []
    found: list[FoundTable] = []
    taken: set[int] = set()
    for _, angle, first, end in sorted(data.directions(), reverse=True):
        if angle % 90 == 0 and end - first >= FEWEST_SEGMENTS:
            page = UprightPage(data, angle, settings, deadline, taken)
            search = Search(page, range(first, end))
            search.follow_page()
            if source is not None and settings.is_automatic and data.has_marked_text():
                search.follow_tags(lambda: tagged_tables_on(source, data.page_number))
            assign_straddling_words(page, search.found, keeps_overhang=True)
            found += [_finish(page, *find) for find in search.found]
    return found


def _follow_user(data: PageData, deadline: Deadline, settings: TableSettings, keeps_overhang: bool) -> list[FoundTable]:
    """Returns the tables that the user's explicit lines make."""
    page = UprightPage(data, 0, settings, deadline, set())
    search = Search(page, range(data.segment_count))
    search.follow_user([page.from_page(box) for found in find_tables(data, deadline) if (box := found.table.bbox)])
    assign_straddling_words(page, search.found, keeps_overhang)
    return [_finish(page, *find) for find in search.found]


def _finish(page: UprightPage, grid: Grid, segments: list[int]) -> FoundTable:
    """Turns a grid into a table, in the coordinates of the page."""
    xs, ys = ([round(place, 3) for place in places] for places in (grid.xs, grid.ys))
    page_number = page.data.page_number
    cells = []
    size = 0.0
    for area in grid.cells:
        text = ""
        if area.phrases:
            size = area.phrases[0].size
            text = area.phrases[0].text if len(area.phrases) == 1 else _join(area.phrases)
        box = page.to_page(xs[area.first], ys[area.top], xs[area.last + 1], ys[area.bottom + 1])
        rowspan, colspan = area.bottom - area.top + 1, area.last - area.first + 1
        cells.append(Cell(text, area.top, area.first, rowspan, colspan, box, page_number))
    box = page.to_page(xs[0], ys[0], xs[-1], ys[-1])
    table = Table(tuple(cells), len(ys) - 1, len(xs) - 1, grid.header_rows, box, page_number)
    return FoundTable(table, segments, page.angle, size, [area.phrases for area in grid.cells])


def _join(phrases: list[Phrase]) -> str:
    """Returns the text of a cell, with a line break after each line and a blank line between paragraphs."""
    lines = phrases_by_line(phrases)
    text = ""
    above = None
    for line in lines:
        if above:
            is_apart = line[0].baseline - above.baseline > PARAGRAPH_STEP * above.size or line[0].kind == PREFIX
            text += "\n\n" if is_apart else "\n"
        text += " ".join([phrase.text for phrase in line])
        above = line[0]
    return text
