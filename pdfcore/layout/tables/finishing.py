"""Turns the grids that were found on a page into tables, in the coordinates of the page."""

from pdfcore._native._objects import rounded_places
from pdfcore.layout.source import PageSource
from pdfcore.layout.tables.captions import find_caption
from pdfcore.layout.tables.grid import Find
from pdfcore.layout.tables.straddling import assign_straddling_words
from pdfcore.layout.tables.styles import CELL_SPACING, add_links, add_styles
from pdfcore.layout.tables.upright_page import Phrase, UprightPage
from pdfcore.table import Cell, Table, with_caption

Finished = tuple[Table, list[int], int, float, list[tuple[Phrase, ...]]]
"""The fields of a `FoundTable`."""


def finish(page: UprightPage, finds: list[Find], source: PageSource | None, keeps_overhang: bool) -> list[Finished]:
    """Makes the cells of each grid, with their styles and links, and finds its caption."""
    assign_straddling_words(page, finds, keeps_overhang)
    data = page.data
    links = source.web_links(data, page.deadline) if source else None
    boxes = [grid.box for grid, _, _ in finds]
    finished = []
    for (own_box, xs, ys, rows, header_rows, _, _, size), segments, _ in finds:
        cells, phrases = data.table_cells(rows, *page.page_axes(xs, ys), CELL_SPACING, Cell)
        add_styles(data, cells, phrases)
        box = page.to_page(*rounded_places(own_box, False))
        if links and links.may_touch(box):
            add_links(data, cells, phrases, links, page.deadline)
        table = tuple.__new__(Table, (tuple(cells), len(ys) - 1, len(xs) - 1, header_rows, box, data.page_number))
        table = with_caption(table, find_caption(page, own_box, size, boxes))
        finished.append((table, segments, page.angle, size, phrases))
    return finished
