"""Tells whether the end of a page cut a row of a table in two."""

from bisect import bisect_left
from operator import attrgetter

from pdfcore.table import Cell, Table
from pdfcore.table_parts import ending_at

USUALLY = 0.8  # share of the rows that must have a first cell, for a row without one to be the rest of another

_STOPS = (".", "!", "?", "。", ".)", ".”", '."')
_ROW = attrgetter("row")


def cells_of_rows(table: Table, first: int, end: int) -> tuple[Cell, ...]:
    """Returns the cells that start in the rows from `first` up to `end`."""
    return table.cells[bisect_left(table.cells, first, key=_ROW) : bisect_left(table.cells, end, key=_ROW)]


def is_numeric(text: str | None) -> bool:
    """Tells whether a cell has more digits than letters."""
    return text is not None and sum(map(str.isdigit, text)) > sum(map(str.isalpha, text))


def is_cut_row(upper: Table, lower: Table) -> bool:
    """Tells whether the first row under the header of `lower` is the rest of the last row of `upper`."""
    ending = ending_at(upper.cells, upper.row_count, upper.column_count)
    last = [upper.cells[ending[column]] for column in sorted(ending)]
    first = cells_of_rows(lower, lower.header_rows, lower.header_rows + 1)
    if [(cell.column, cell.colspan) for cell in last] != [(cell.column, cell.colspan) for cell in first]:
        return False
    if min(cell.row for cell in last) < upper.header_rows or not any(cell.text for cell in first):
        return False
    pairs = [(above, below) for above, below in zip(last, first, strict=True) if above.text and below.text]
    if any(is_numeric(above.text) and is_numeric(below.text) for above, below in pairs):
        return False
    for above, below in pairs:  # lower case goes on with a sentence, in a column whose cells start otherwise
        if below.text[0].islower() and not above.text.endswith(_STOPS) and " " in above.text:
            others = _other_cells(upper, lower, below.column, [*first, *last])
            if not any([cell.text[:1].islower() for cell in [*others, above]]):
                return not first[0].text or below.column == 0
    if first[0].text or not last[0].text:
        return False
    keys = [*_other_cells(upper, lower, 0, [*first, *last]), last[0]]
    is_keyed = sum(bool(cell.text) and cell.rowspan == 1 for cell in keys) >= USUALLY * len(keys)
    is_bold = all(cell.runs and cell.runs[0].bold for cell in first if cell.text)  # a total, or the label of a section
    return is_keyed and not is_bold


def _other_cells(upper: Table, lower: Table, column: int, known: list[Cell]) -> list[Cell]:
    """Returns the cells of a column under the headers of both tables, but for those `known`."""
    body = [cell for table in (upper, lower) for cell in cells_of_rows(table, table.header_rows, table.row_count)]
    return [cell for cell in body if cell.column == column and cell not in known]
