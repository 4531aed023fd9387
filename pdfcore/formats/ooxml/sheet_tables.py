"""Finds the tables on a sheet. Only rows and columns that hold something count, whatever size the sheet claims."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from pdfcore.blocks import Block, Run, table_block
from pdfcore.formats.budget import Budget
from pdfcore.formats.content import styles_of
from pdfcore.runs import text_of
from pdfcore.table import Cell, Table, with_runs

Grid: TypeAlias = dict[int, dict[int, str]]
"""The text of the cells that have any, by row and then by column."""
Styled: TypeAlias = dict[tuple[int, int], tuple[Run, ...]]
"""The runs of the cells that have a style or a link, by row and column."""


class Range(NamedTuple):
    """Merged cells, from the first row and column to the last."""

    top: int
    left: int
    bottom: int
    right: int


def sheet_blocks(grid: Grid, styled: Styled, merges: list[Range], page_number: int, budget: Budget) -> Iterator[Block]:
    # A file may give a cell twice, and then the last counts.
    styled = {at: runs for at, runs in styled.items() if text_of(runs) == grid.get(at[0], {}).get(at[1])}
    spans = {(merge.top, merge.left): merge for merge in merges}

    def is_title(row: int) -> bool:
        return len(grid[row]) == 1 and (row, *grid[row]) not in spans

    for rows in _bands(grid, spans):
        # Lone cells above a wider row are titles. A merged one may head the columns below it, so it stays.
        titles = next((index for index, row in enumerate(rows) if not is_title(row)), 0)
        if len(rows) == 1 and len(grid[rows[0]]) == 1:
            titles = 1
        for row in rows[:titles]:
            for column, text in grid[row].items():
                yield Block("paragraph", text, page_number, runs=styled.get((row, column), ()))
        if rows[titles:]:
            yield table_block(_table(grid, styled, rows[titles:], spans, budget), page_number)


def _bands(grid: Grid, spans: dict[tuple[int, int], Range]) -> list[list[int]]:
    """The rows of each table. An empty row ends a table, unless the rows after it go on in the same columns."""
    runs: list[list[int]] = []
    reach = -2
    for row in sorted(grid):
        if row > reach + 1:
            runs.append([])
        runs[-1].append(row)
        reach = max(reach, row, *(spans[row, column].bottom for column in grid[row] if (row, column) in spans))
    bands: list[list[int]] = []
    previous = None
    for rows in runs:
        extent = (min(min(grid[row]) for row in rows), max(max(grid[row]) for row in rows))
        if extent == previous and extent[0] < extent[1]:
            bands[-1] += rows
        else:
            bands.append(rows)
        previous = extent
    return bands


def _table(grid: Grid, styled: Styled, rows: list[int], spans: dict[tuple[int, int], Range], budget: Budget) -> Table:
    columns = sorted({column for row in rows for column in grid[row]})
    budget.check_records(len(rows) * len(columns), "a table")
    cells = []
    for number, row in enumerate(rows):
        budget.deadline.check()
        for column, text in grid[row].items():
            place = bisect_left(columns, column)
            height = width = 1
            if span := spans.get((row, column)):
                height = max(bisect_right(rows, span.bottom) - number, 1)
                width = max(bisect_right(columns, span.right) - place, 1)
            cell = tuple.__new__(Cell, (text.replace("\n", "\n\n"), number, place, height, width, None, None))
            if runs := styled.get((row, column)):
                cell = with_runs(cell, styles_of(cell.text, runs) if "\n" in text else runs)
            cells.append(cell)
    return Table.from_cells(cells, header_rows=min(len(rows) - 1, 1))
