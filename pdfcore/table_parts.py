"""Makes one table of the parts that stand on several pages."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from pdfcore._native._objects import shift_cells
from pdfcore.blocks import Block
from pdfcore.runs import Run, merged
from pdfcore.table import Cell, Table

_ROW = attrgetter("row")


class Part(NamedTuple):
    """A table on one page. The header of a later part is only a repeat."""

    table: Table
    is_cut: bool
    """Whether its first row under the header is the rest of the last row before it, with cells in the same columns."""


class Joined(NamedTuple):
    """A table made of parts."""

    table: Table
    first_rows: list[int]
    """The first row that starts in each part."""
    rests: list[Cell]
    """The cells that were added to those of the page before, each with the number of the row that it completes."""


def join_blocks(blocks: Sequence[Block]) -> Joined:
    """Joins the block of a table with those that continue it."""
    return join_parts([Part(block.table, block.continuation == "space") for block in blocks if block.table])


def join_parts(parts: Sequence[Part]) -> Joined:
    """Joins the parts, without the repeated headers and with each cut row made whole."""
    start = parts[0].table
    if len(parts) == 1:
        return Joined(start, [0], [])
    cells, row_count = list(start.cells), start.row_count
    first_rows, rests = [0], []
    for table, is_cut in parts[1:]:
        first_rows.append(row_count)
        shift = row_count - table.header_rows - is_cut
        moved = shift_cells(table.cells, table.header_rows, shift)
        cut = bisect_left(moved, row_count, key=_ROW)
        last_row = ending_at(cells, row_count, table.column_count) if cut else {}
        for cell in moved[:cut]:
            cells[last_row[cell.column]] = _completed(cells[last_row[cell.column]], cell)
        rests += moved[:cut]
        cells += moved[cut:]
        row_count = table.row_count + shift
    return Joined(start._replace(cells=tuple(cells), row_count=row_count), first_rows, rests)


def ending_at(cells: Sequence[Cell], row_count: int, column_count: int) -> dict[int, int]:
    """Returns, by column, the indexes of the cells that reach the last row."""
    ending = {}
    for index in reversed(range(len(cells))):
        if (cell := cells[index]).row + cell.rowspan == row_count:
            ending[cell.column] = index
            if (column_count := column_count - cell.colspan) <= 0:
                break
    return ending


def _completed(cell: Cell, rest: Cell) -> Cell:
    joint = "\n" if cell.text and rest.text else ""
    runs: tuple[Run, ...] = ()
    if cell.runs or rest.runs:
        pieces = (*(cell.runs or [Run(cell.text)]), Run(joint), *(rest.runs or [Run(rest.text)]))
        runs = merged([run for run in pieces if run.text])
    return cell._replace(text=cell.text + joint + rest.text, rowspan=cell.rowspan + rest.rowspan - 1, runs=runs)
