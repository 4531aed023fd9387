"""Tells tables from the other things that make a grid: charts, frames, lists, contents pages and formulas."""

import re
from itertools import pairwise

from pdfcore.tables.cells import Area
from pdfcore.tables.grid import Grid
from pdfcore.tables.sheet import LONG_CELL, Sheet

MOST_ARTWORK = 0.1  # of a table's area under curves: a few icons, or one slanted line in a corner
FILLED_RULED, FILLED_UNRULED = 0.25, 0.5  # the least share of the cells that hold text
MOSTLY = 0.7
PROSE_LINES = 12  # in each of two cells side by side: a page in columns, within a frame

_MARKER = re.compile(r"\W|[(\[]?(\d{1,3}|[A-Za-z]|[ivxIVX]{2,4})[.)\]]|\d{1,2}(\.\d{1,2})+\.?|o")
_PAGE_NUMBER = re.compile(r"\d{1,4}|[ivxl]{1,6}")


def is_table(sheet: Sheet, grid: Grid, is_marked: bool) -> bool:
    filled = [cell for cell in grid.cells if cell.phrases]
    rows: dict[int, list[Area]] = {}
    for cell in filled:
        rows.setdefault(cell.top, []).append(cell)
    full_rows = [row for row in rows.values() if len(row) > 1]
    if len(rows) < 2 or not full_rows or sheet.artwork_share(grid.box) > MOST_ARTWORK:
        return False
    if grid.ruled_columns and grid.has_ruled_rows:
        return len(filled) >= max(3, FILLED_RULED * len(grid.cells))
    if len(filled) < (FILLED_RULED if is_marked else FILLED_UNRULED) * len(grid.cells):
        return False
    if len(full_rows) < (1 if is_marked else min(sheet.settings.min_words_vertical, 3)):
        return False
    return bool(grid.ruled_columns) or not (_is_list(full_rows) or _is_contents(full_rows) or _is_prose(full_rows))


def _text(cell: Area) -> str:
    return " ".join(phrase.text for phrase in cell.phrases)


def _is_list(rows: list[list[Area]]) -> bool:
    items = sum(len(row) == 2 and bool(_MARKER.fullmatch(_text(row[0]))) for row in rows)
    return items >= MOSTLY * len(rows)


def _is_contents(rows: list[list[Area]]) -> bool:
    """Titles, with page numbers that only rise."""
    ends = [_text(row[-1]).lstrip(". ") for row in rows if len(row) <= 3 and any(map(str.isalpha, _text(row[-2])))]
    pages = [end for end in ends if _PAGE_NUMBER.fullmatch(end)]
    numbers = [int(page) for page in pages if page.isdecimal()]
    rises = sum(before <= after for before, after in pairwise(numbers))
    return len(pages) >= max(MOSTLY * len(rows), len(rows) - 2 * (len(rows) // 8)) and rises >= 0.9 * (len(numbers) - 1)


def _is_prose(rows: list[list[Area]]) -> bool:
    phrases = [phrase for row in rows for cell in row for phrase in cell.phrases]
    long = sum(phrase.right - phrase.left >= LONG_CELL * phrase.size for phrase in phrases)
    return long >= MOSTLY * len(phrases)
