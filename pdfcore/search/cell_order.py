"""The order of a page's text inside its tables, cell by cell, as Markdown has it."""

from bisect import bisect_left, bisect_right
from itertools import product

from pdfcore._native._objects import PageData
from pdfcore.layout.lines import one_on_each_line
from pdfcore.layout.tables.finder import FoundTable, find_tables
from pdfcore.limits import Deadline
from pdfcore.records import TextLine


def tables_by_cell(data: PageData, deadline: Deadline) -> list[list[int]]:
    """The items of each table of a page that was read with `content.TABLES`."""
    return [_cell_by_cell(data, found) for found in find_tables(data, deadline)]


def _cell_by_cell(data: PageData, found: FoundTable) -> list[int]:
    """Sorts the items of a table by the cell in which each starts."""
    boxes = [cell.bbox for cell in found.table.cells if cell.bbox]
    xs, ys = sorted({box.x0 for box in boxes}), sorted({box.y0 for box in boxes})
    cells = {
        place: index
        for index, (x0, y0, x1, y1) in enumerate(boxes)
        for place in product(
            range(bisect_right(xs, x0), bisect_left(xs, x1) + 1), range(bisect_right(ys, y0), bisect_left(ys, y1) + 1)
        )
    }
    items = sorted(found.segments)
    keys = {}
    for item, line in zip(items, data.lines(one_on_each_line(items), TextLine), strict=True):
        x, y = line.bbox.center()
        x = min(x, line.bbox.x0 + line.font_size)
        keys[item] = cells.get((max(bisect_right(xs, x), 1), max(bisect_right(ys, y), 1)), len(boxes))
    return sorted(items, key=keys.__getitem__)
