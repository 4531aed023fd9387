"""Makes one table of the parts that stand on several pages."""

from collections.abc import Sequence
from typing import NamedTuple

from pdfcore.blocks import Block
from pdfcore.runs import Run, merged
from pdfcore.table import Cell, Table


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
    last_row = _ending_at(cells, range(len(cells)), row_count)
    for table, is_cut in parts[1:]:
        first_rows.append(row_count)
        shift, first_new = row_count - table.header_rows - is_cut, len(cells)
        for cell in table.cells:
            if cell.row < table.header_rows:
                continue
            moved = tuple.__new__(Cell, (cell.text, cell.row + shift, *cell[2:]))
            vars(moved).update(vars(cell))
            if moved.row < row_count:
                cells[last_row[cell.column]] = _completed(cells[last_row[cell.column]], cell)
                rests.append(moved)
            else:
                cells.append(moved)
        row_count = table.row_count + shift
        last_row = _ending_at(cells, [*last_row.values(), *range(first_new, len(cells))], row_count)
    return Joined(start._replace(cells=tuple(cells), row_count=row_count), first_rows, rests)


def _ending_at(cells: list[Cell], indexes: Sequence[int], row_count: int) -> dict[int, int]:
    """Returns, by column, those of the `indexes` whose cells reach the last row."""
    return {cells[index].column: index for index in indexes if cells[index].row + cells[index].rowspan == row_count}


def _completed(cell: Cell, rest: Cell) -> Cell:
    joint = "\n" if cell.text and rest.text else ""
    runs: tuple[Run, ...] = ()
    if cell.runs or rest.runs:
        pieces = (*(cell.runs or [Run(cell.text)]), Run(joint), *(rest.runs or [Run(rest.text)]))
        runs = merged([run for run in pieces if run.text])
    return cell._replace(text=cell.text + joint + rest.text, rowspan=cell.rowspan + rest.rowspan - 1, runs=runs)
